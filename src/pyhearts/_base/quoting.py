"""Puts a caller's values, and lists of words, into a message."""

from collections.abc import Iterable

_LONGEST_QUOTE = 80


def quote(value: object) -> str:
    """A caller's value for a message: short, and with control characters escaped."""
    try:
        text = repr(value)
    except (ValueError, RecursionError):  # An int of thousands of digits, or deep nesting.
        return f"a huge {type(value).__name__}"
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
