"""A game as text, and as a file."""

import pyhearts as ph
from pyhearts._base.arguments import check_kind
from pyhearts._base.files import MEGABYTE, FilePath, as_path, read_file, write_file
from pyhearts.records import json_text
from pyhearts.records.game_reader import MAX_HANDS, check_length, game_from_dict, located
from pyhearts.records.game_writer import game_to_dict

MAX_BYTES = 32 * MEGABYTE

# No hand needs 250 commas and brackets. Counting them refuses a flood of values unparsed.
_MAX_MARKS = 250 * MAX_HANDS


def dumps(state: ph.GameState) -> str:
    """The whole game up to `state`, as JSON. It holds every secret: all hands, and the seed.

    Raises:
        RecordError: The game is longer than the 10,000 hands that `loads` takes.
    """
    check_kind(state, ph.GameState, error=ph.RecordError)
    check_length(len(state.sheet))  # At once, before the replay that gives the exact count.
    data = game_to_dict(state)
    check_length(len(data["start"]["sheet"]) + len(data["hands"]))
    return json_text.lay_out(data) + "\n"


def loads(text: str | bytes) -> ph.GameState:
    """The state that a saved game leads to, with every move checked by the rules.

    Raises:
        RecordError: The text is no saved game, holds an illegal move, is in a newer format, or
            is past 10,000 hands or 32 MB.
    """
    if not isinstance(text, str | bytes):
        raise ph.RecordError(f"This needs the text of a saved game, not a {type(text).__name__}.")
    return _read(text, "Saved game")


def save(state: ph.GameState, path: FilePath) -> None:
    """Write the game to a file. If that fails or is cut off, the file stays as it was.

    Raises:
        RecordError: The file cannot be written, or the game is past 10,000 hands.
    """
    write_file(as_path(path), dumps(state).encode())


def load(path: FilePath) -> ph.GameState:
    """The game in a file, which may be UTF-8, UTF-16 or UTF-32.

    Raises:
        RecordError: The file cannot be read, or `loads` would refuse its text.
    """
    path = as_path(path)
    return _read(read_file(path, MAX_BYTES), str(path))


def _read(text: str | bytes, source: str) -> ph.GameState:
    with located(source):
        if len(text) > MAX_BYTES:
            raise ph.RecordError(f"It is too large: the most is {MAX_BYTES // MEGABYTE} MB.")
        marks = map(text.count, ",[{") if isinstance(text, str) else map(text.count, b",[{")
        if sum(marks) > _MAX_MARKS:
            raise ph.RecordError(f"It holds too much: the most is {MAX_HANDS:,} hands.")
        data = json_text.parse(text)
    return game_from_dict(data, source)
