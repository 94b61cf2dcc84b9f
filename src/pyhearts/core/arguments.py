"""Checks on the plain values that people type and send: numbers, words, lists and seeds."""

import math
import operator
import os
from collections.abc import Iterable, Mapping, Set
from itertools import islice
from numbers import Real
from typing import Any, TypeVar

from pyhearts._base.text import N_, a_kind, either, phrase, quote
from pyhearts.core.errors import DealError, HeartsError

T = TypeVar("T")

# Totals and hand numbers stay exact in JavaScript's numbers and in 64-bit integers.
MAX_NUMBER = 10**15
SEED_BYTES = 16
MIN_PLAYERS, MAX_PLAYERS = 3, 6


def whole_number(
    value: Any, name: str, low: int, high: int, error: type[HeartsError] | None = None
) -> int:
    """`value` as a plain int from `low` to `high`. NumPy's ints pass; `True` does not.

    Give `error` for a value that people type or send. A wrong type is then that error too, and
    otherwise a `TypeError`.
    """
    number = value if type(value) is int else _as_int(value)
    if number is not None and low <= number <= high:
        return number
    fault = error or (TypeError if number is None else HeartsError)
    message = N_("{name} must be a whole number from {low:,} to {high:,}, not {value}.")
    raise fault(phrase(message, name=name, low=low, high=high, value=quote(value)))


def check_seed(seed: object) -> int:
    """`seed` as a plain int, if it is one that the library takes."""
    number = _as_int(seed)
    if number is None or not 0 <= number < 256**SEED_BYTES:
        raise DealError(f"A seed must be a whole number from 0 to 2**128 - 1, not {quote(seed)}.")
    return number


def seed_or_new(seed: object) -> int:
    """The same, but for `None` one that is drawn from the system."""
    return int.from_bytes(os.urandom(SEED_BYTES)) if seed is None else check_seed(seed)


def check_time_limit(seconds: object) -> float:
    """`seconds` as a float, which is infinite for no limit."""
    if seconds is None:
        return math.inf
    if not isinstance(seconds, Real):
        raise TypeError(f"time_limit must be a number of seconds, not {quote(seconds)}.")
    if not float(seconds) > 0:
        raise HeartsError(f"time_limit must be seconds above 0, not {quote(seconds)}.")
    return float(seconds)


def _as_int(value: Any) -> int | None:
    try:
        return None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        return None


def one_of(
    value: object, name: str, options: tuple[T, ...], error: type[HeartsError] = HeartsError
) -> T:
    """The option that `value` names."""
    for option in options:
        if isinstance(value, type(option)) and value == option:
            return option
    message = N_("{name} must be {options}, not {value}.")
    raise error(phrase(message, name=name, options=list(map(repr, options)), value=quote(value)))


def check_kind(value: object, *kinds: type) -> None:
    """Refuses a value that is of none of these classes. It names the class, and shows no card."""
    if not isinstance(value, kinds):
        raise TypeError(f"This needs {either(map(a_kind, kinds))}, not {a_kind(type(value))}.")


def in_order(
    values: Iterable[T], name: str, most: int, error: type[HeartsError] | None = None
) -> tuple[T, ...]:
    """`values` as a tuple of at most `most`, where their order matters.

    `error` is for values that people type or send, as in `whole_number`.
    """
    if type(values) not in (list, tuple) and not _has_an_order(values):
        fault = error or TypeError
        raise fault(f"{name} must be given in order, as a list or a tuple, not as {quote(values)}.")
    items = tuple(islice(values, most + 1))
    if len(items) > most:
        raise (error or HeartsError)(f"{name} can have at most {most:,} items.")
    return items


def _has_an_order(values: object) -> bool:
    return isinstance(values, Iterable) and not isinstance(values, str | bytes | Set | Mapping)
