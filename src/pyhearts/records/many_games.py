"""Many games in one file: gzip, with a line of JSON for its format and then one for each game."""

import gzip
import json
import os
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import pyhearts as ph
from pyhearts.records.files import FilePath, as_path, create, located, reporting, writing
from pyhearts.records.games import MAX_BYTES, check_format, game_from_dict, game_to_dict, parse
from pyhearts.records.rules_json import Scoring, check_scoring

FORMAT = "pyhearts-games"
VERSION = 1

_GZIP_WINDOW = 16 + zlib.MAX_WBITS


def save_many(states: Iterable[ph.GameState], path: FilePath) -> int:
    """Write games to one compressed file as they come, and return how many there were.

    If the writing is cut off, a new file keeps the games so far. A file that was already there
    stays as it was, since it is replaced only at the end.

    Raises:
        RecordError: The file cannot be written, `dumps` would refuse a game, or two games name
            different `scoring` functions.
    """
    path = as_path(path)
    states = iter(states)
    # Unlike a `GzipFile`, this writes no trailer after a failure, so the file shows as cut short.
    compressor = zlib.compressobj(wbits=_GZIP_WINDOW)
    lines = 0
    try:
        with _open(path) as file:
            for data in _values(states, path):
                line = json.dumps(data, separators=(",", ":")).encode() + b"\n"
                file.write(compressor.compress(line) + compressor.flush(zlib.Z_SYNC_FLUSH))
                file.flush()
                lines += 1
            file.write(compressor.flush())
    except _SourceError as carrier:
        raise carrier.args[0] from carrier.args[0].__cause__
    return lines - 1


def load_many(path: FilePath, *, scoring: Scoring | None = None) -> Iterator[ph.GameState]:
    """The games that `save_many` wrote, one at a time, with every move checked by the rules.

    Args:
        path: The file.
        scoring: The `scoring` function of those games that have one.

    Raises:
        RecordError: At once, if the file cannot be read or is of another kind. If it is cut short,
            after every whole game in it has been given. If it is damaged, when that is found.
    """
    path = as_path(path)
    lines = _lines(path)
    header = next(lines, None)
    if header is None:
        raise ph.RecordError(f"{path} is empty.")
    data = parse(header, str(path))
    with located(str(path)):
        check_format(data, FORMAT, VERSION, "a file of many games")
    return _games(lines, path, scoring)


class _SourceError(Exception):
    """Carries an `OSError` of the caller's iterator past what would blame it on the file."""


def _values(states: Iterable[ph.GameState], path: Path) -> Iterator[dict[str, Any]]:
    yield {"format": FORMAT, "version": VERSION}
    scoring = None
    try:
        for number, state in enumerate(states, 1):
            with located(f"{path}, game {number}"):
                data = game_to_dict(state)
                named = data["rules"].get("scoring")
                scoring = scoring or named
                if named not in (None, scoring):
                    raise ph.RecordError(
                        f"It is scored by {named!r}, but an earlier game by {scoring!r}, and a "
                        "file is read with one function."
                    )
            yield data
    except OSError as error:
        raise _SourceError(error) from None


@contextmanager
def _open(path: Path) -> Iterator[BinaryIO]:
    is_new = not os.path.lexists(path)
    with reporting(path, "written"), (create if is_new else writing)(path, private=True) as file:
        yield file


def _lines(path: Path) -> Iterator[bytes]:
    count = 0
    with reporting(path, "read"), gzip.open(path) as file:
        try:
            # A longer line is given in part, for `parse` to refuse.
            while line := file.readline(MAX_BYTES + 1):
                count += 1
                yield line
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            games = max(count - 1, 0)
            if isinstance(error, EOFError):
                fault = f"is cut short, after {games:,} whole game{'s' * (games != 1)}"
            elif count:
                fault = f"is damaged ({error}), as was found after game {games:,}"
            else:
                fault = "is not a file from save_many, or is damaged. One saved game is for load"
            raise ph.RecordError(f"{path} {fault}.") from None


def _games(lines: Iterator[bytes], path: Path, scoring: Scoring | None) -> Iterator[ph.GameState]:
    last_options, rules, scoring_was_used = None, None, False
    for number, line in enumerate(lines, 1):
        source = f"{path}, game {number}"
        data = parse(line, source)
        options = (data.get("version"), data.get("rules")) if isinstance(data, dict) else (0, None)
        names_one = isinstance(options[1], dict) and options[1].get("scoring") is not None
        # Games under the same rules share them, since building them is slow.
        state = game_from_dict(
            data, source, scoring if names_one else None, rules if options == last_options else None
        )
        last_options, rules = options, state.rules
        scoring_was_used |= names_one
        yield state
    if rules and not scoring_was_used:
        with located(str(path)):
            check_scoring(None, scoring)
