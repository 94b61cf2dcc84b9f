"""Checks on the plain values that callers hand in: numbers, words and sequences."""

import operator
from collections.abc import Iterable, Mapping, Set
from itertools import islice
from typing import Any, TypeVar

from pyhearts._base.errors import HeartsError
from pyhearts._base.quoting import a_kind, either, quote

T = TypeVar("T")

# Totals and hand numbers stay exact in JavaScript's numbers and in 64-bit integers.
MAX_NUMBER = 10**15


def whole_number(
    value: Any, name: str, low: int, high: int, error: type[HeartsError] = HeartsError
) -> int:
    """`value` as a plain int from `low` to `high`. NumPy's ints pass; `True` does not."""
    try:
        number = None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        number = None
    if number is None or not low <= number <= high:
        raise error(f"{name} must be a whole number from {low:,} to {high:,}, not {quote(value)}.")
    return number


def one_of(
    value: object, name: str, options: tuple[T, ...], error: type[HeartsError] = HeartsError
) -> T:
    """The option that `value` names."""
    for option in options:
        if isinstance(value, type(option)) and value == option:
            return option
    raise error(f"{name} must be {either(map(repr, options))}, not {quote(value)}.")


def check_kind(value: object, *kinds: type, error: type[HeartsError] = HeartsError) -> None:
    """Refuses a value that is of none of these classes."""
    if not isinstance(value, kinds):
        raise error(f"This needs {either(map(a_kind, kinds))}, not {a_kind(type(value))}.")


def in_order(
    values: Iterable[T], name: str, most: int, error: type[HeartsError] = HeartsError
) -> tuple[T, ...]:
    """`values` as a tuple of at most `most`, where their order matters."""
    if isinstance(values, str | bytes | Set | Mapping) or not is_iterable(values):
        raise error(f"{name} must be given in order, as a list or a tuple, not as {quote(values)}.")
    items = tuple(islice(values, most + 1))
    if len(items) > most:
        raise error(f"{name} can have at most {most:,} items.")
    return items


def is_iterable(value: Any) -> bool:
    # A NumPy array of no dimensions is an `Iterable` by its type, and yet refuses to be iterated.
    return isinstance(value, Iterable) and getattr(value, "ndim", None) != 0
