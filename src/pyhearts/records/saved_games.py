"""A game as text, and as a file."""

from typing import Any

import pyhearts as ph
from pyhearts._base.text import a_kind
from pyhearts.core.arguments import check_kind
from pyhearts.records import json_text
from pyhearts.records.files import MEGABYTE, FilePath, as_path, read_file, write_file
from pyhearts.records.game_reader import MAX_HANDS, check_length, game_from_dict, located
from pyhearts.records.game_writer import game_to_dict
from pyhearts.records.rules_json import Scoring

MAX_BYTES = 32 * MEGABYTE

# No hand needs 250 commas and brackets. Counting them refuses a flood of values unparsed.
_MAX_MARKS = 250 * MAX_HANDS


def dumps(state: ph.GameState) -> str:
    """The whole game up to `state`, as JSON. It holds every secret: all hands, and the seed.

    It is in format 1, which every release reads, unless the game needs format 2.

    Raises:
        RecordError: The game is longer than the 10,000 hands that `loads` takes, or its `scoring`
            function has no name, as a lambda has none.
    """
    return json_text.lay_out(checked_dict(state)) + "\n"


def loads(text: str | bytes, *, scoring: Scoring | None = None) -> ph.GameState:
    """The state that a saved game leads to, with every move checked by the rules.

    Args:
        text: The saved game.
        scoring: The game's `scoring` function, if it has one. The text holds only its name.

    Raises:
        RecordError: The text is no saved game, holds an illegal move, is in a newer format, or
            is past 10,000 hands or 32 MB. Or `scoring` is not the function that it names.
    """
    if not isinstance(text, str | bytes):
        raise ph.RecordError(f"This needs the text of a saved game, not {a_kind(type(text))}.")
    return game_from_dict(parse(text, "Saved game"), "Saved game", scoring)


def save(state: ph.GameState, path: FilePath) -> None:
    """Write the game to a file. If that fails or is cut off, the file stays as it was.

    Raises:
        RecordError: The file cannot be written, or `dumps` would refuse the game.
    """
    write_file(as_path(path), dumps(state).encode())


def load(path: FilePath, *, scoring: Scoring | None = None) -> ph.GameState:
    """The game in a file, which may be UTF-8, UTF-16 or UTF-32. `scoring` is as for `loads`.

    Raises:
        RecordError: The file cannot be read, or `loads` would refuse its text.
    """
    path = as_path(path)
    return game_from_dict(parse(read_file(path, MAX_BYTES), str(path)), str(path), scoring)


def checked_dict(state: ph.GameState) -> dict[str, Any]:
    """The JSON values of a game, if it is short enough to be read back."""
    check_kind(state, ph.GameState)
    check_length(len(state.sheet) + (not state.is_scored))
    return game_to_dict(state)


def parse(text: str | bytes, source: str) -> object:
    """The JSON value of a text that is within the limits of a saved game."""
    with located(source):
        if len(text) > MAX_BYTES:
            raise ph.RecordError(f"It is too large: the most is {MAX_BYTES // MEGABYTE} MB.")
        marks = map(text.count, ",[{") if isinstance(text, str) else map(text.count, b",[{")
        if sum(marks) > _MAX_MARKS:
            raise ph.RecordError(f"It holds too much: the most is {MAX_HANDS:,} hands.")
        return json_text.parse(text)
