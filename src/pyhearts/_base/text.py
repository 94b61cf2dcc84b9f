"""Puts a caller's values into a message, and cleans the text that people paste."""

import unicodedata
from collections.abc import Iterable

_LONGEST_QUOTE = 80

# Soft hyphens, marks of width and direction, emoji selectors and the BOM.
_UNSEEN = [0xAD, *range(0x200B, 0x2010), 0x2060, 0xFE0E, 0xFE0F, 0xFEFF]
_DASHES = [*range(0x2010, 0x2016), 0x2212]
_CLEAN = dict.fromkeys(_UNSEEN) | dict.fromkeys(_DASHES, "-")


def cleaned(text: str) -> str:
    """Pasted text with ordinary letters and hyphens, and without the marks that cannot be seen."""
    return unicodedata.normalize("NFKC", text).translate(_CLEAN)


def quote(value: object) -> str:
    """A caller's value for a message: short, and with control characters escaped."""
    text = repr(value)
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."


def either(words: Iterable[str]) -> str:
    """Alternatives as a sentence has them: "a, b or c"."""
    *first, last = words
    return f"{', '.join(first)} or {last}" if first else last


def a_kind(kind: type) -> str:
    """A class's name with its article: "a list", "an int"."""
    return f"{'an' if kind.__name__[0] in 'aeioAEIO' else 'a'} {kind.__name__}"


def function_name(function: object) -> str:
    """What a message calls a caller's function."""
    return str(getattr(function, "__name__", None) or quote(function))


class Phrase(str):
    """English words that keep their message and its fields, so that they can be translated later.

    A field that is a list is a list of alternatives.
    """

    message: str
    fields: dict[str, object]


def phrase(message: str, /, **fields: object) -> Phrase:
    filled = {key: either(each) if type(each) is list else each for key, each in fields.items()}
    words = Phrase(message.format(**filled))
    words.message = message
    words.fields = fields
    return words


def N_(message: str) -> str:  # noqa: N802 (gettext's name)
    """Marks a message for the catalogues, where it is translated later."""
    return message
