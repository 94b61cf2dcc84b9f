"""The errors that plumbing raises. The core adds those of the game."""


class HeartsError(ValueError):
    """Bad input of any kind, and the parent of the library's other errors."""


class RecordError(HeartsError):
    """A saved game or a record that cannot be read or written."""


# Tracebacks name one home for all of the library's errors.
HeartsError.__module__ = RecordError.__module__ = "pyhearts.core.errors"
