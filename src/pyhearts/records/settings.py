"""Reads what people type on one line: settings as `key=value`, whole numbers and seats."""

import ast
import re
from collections.abc import Callable, Sequence

from pyhearts._base.text import cleaned, either, phrase, quote
from pyhearts.core.errors import HeartsError
from pyhearts.core.rules import SEAT_NAMES

NUMBER = r"[-+]?(?:[0-9]{1,3}(?:[,_ ][0-9]{3}){1,9}|[0-9]{1,30})"
"""A pattern for a whole number, with or without its thousands set apart."""

_WORDS = {"true": True, "false": False}


def split_settings(
    text: str,
    *,
    commas_only: bool,
    advice: str = "To give a setting, write it as key=value",
    as_key: Callable[[str], str] = str,
    error: type[HeartsError] = HeartsError,
) -> dict[str, str]:
    """The text of each setting, by its key. Nothing within braces starts a setting.

    Args:
        text: Settings, such as `a=1, b=2`.
        commas_only: Whether only a comma ends a setting, so that a value may hold `--depth=3`.
        advice: What to say of text that comes before any key.
        as_key: Gives the key for a name as it was typed.
        error: What to raise.
    """
    name = r"(?:^|,)\s*(\w+)" if commas_only else r"(?<![\w-])([\w-]+)"
    in_braces = r"\{[^{}]*\}"
    names = [found for found in re.finditer(rf"{in_braces}|{name}\s*=", text) if found[1]]
    starts = [*(found.start() for found in names), len(text)]
    if stray := text[: starts[0]].strip():
        raise error(phrase("{advice}, not {value}.", advice=advice, value=quote(stray)))
    settings = {}
    for found, end in zip(names, starts[1:], strict=True):
        key = as_key(found[1])
        if key in settings:
            raise error(phrase("{name} is set twice in {value}.", name=key, value=quote(text)))
        settings[key] = text[found.end() : end].strip()
    return settings


def read_number(text: str) -> int | None:
    """The whole number that `text` is, if it is one."""
    return int(re.sub("[,_ ]", "", text)) if re.fullmatch(NUMBER, text) else None


def read_seat(text: str, players: int, names: Sequence[str] = ()) -> int:
    """The seat that `text` gives by its number, by one of `names`, or as in `west` or `W`."""
    numbers = [str(seat) for seat in range(players)]
    compass = compass_names(players)
    initials = [name[0] for name in compass]
    for labels in (numbers, names, compass, initials, [f"seat {seat}" for seat in numbers]):
        seats = [seat for seat, label in enumerate(labels) if _folded(label) == _folded(text)]
        if len(seats) > 1:
            raise HeartsError(f"Several seats are called {quote(text)}: give the seat's number.")
        if seats:
            return seats[0]
    known = either([*(names or compass), f"a number from 0 to {players - 1}"])
    raise HeartsError(f"With {players} players, a seat is {known}, not {quote(text)}.")


def compass_names(players: int) -> list[str]:
    """The seats' names as they are typed. Only a table of four has any."""
    return [name.lower() for name in SEAT_NAMES] if players == len(SEAT_NAMES) else []


def _folded(name: str) -> str:
    return cleaned(name).strip().casefold()


def read_settings(text: str) -> dict[str, object]:
    """Settings such as `playouts=500,name=x`. A value is a Python literal, or else text."""
    return {key: _literal(value) for key, value in split_settings(text, commas_only=True).items()}


def _literal(text: str) -> object:
    # Python would read 1,000 as (1, 0). But 1,500 may well be a pair, and stays one.
    if ",0" in text and (number := read_number(text)) is not None:
        return number
    try:
        return ast.literal_eval(text)
    except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        return _WORDS.get(text, text)
