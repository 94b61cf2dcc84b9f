"""Many games in one file: a line of JSON for its format, and then one for each game."""

import gzip
import io
import json
import os
import shutil
import stat
import zlib
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO

import pyhearts as ph
from pyhearts.core.custom_rules import Restrict
from pyhearts.records.files import FilePath, as_path, create, located, reporting, writing
from pyhearts.records.games import (
    FORMAT_OF_MANY,
    GZIP_MAGIC,
    MAX_BYTES,
    check_format,
    game_from_dict,
    game_to_dict,
    parse,
)
from pyhearts.records.rules_json import (
    FUNCTION_OPTIONS,
    Functions,
    Scoring,
    is_users,
    named_function,
)

VERSION = 1

_GZIP_WINDOW = 16 + zlib.MAX_WBITS


class _SourceError(Exception):
    """Carries an `OSError` of the caller's iterator past what would blame it on the file."""


class _CutShortError(ph.RecordError):
    """The file's writing, or its copying, never finished."""


class _GzipWriter:
    """Unlike a `GzipFile`, it writes no trailer after a failure, so the file shows as cut short."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._compressor = zlib.compressobj(wbits=_GZIP_WINDOW)

    def write(self, line: bytes) -> None:
        self._file.write(self._compressor.compress(line))
        self._file.write(self._compressor.flush(zlib.Z_SYNC_FLUSH))
        self._file.flush()

    def finish(self) -> None:
        self._file.write(self._compressor.flush())


class _PlainWriter:
    """Until it has finished, the file ends with the start of a line, and so shows as cut short."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._can_go_back = stat.S_ISREG(os.fstat(file.fileno()).st_mode)  # A pipe cannot.

    def write(self, line: bytes) -> None:
        self._file.write(line)
        if self._can_go_back:
            self._file.write(b"{")
            self._file.seek(-1, os.SEEK_CUR)
        self._file.flush()

    def finish(self) -> None:
        if self._can_go_back:
            self._file.truncate()


def save_many(states: Iterable[ph.GameState], path: FilePath) -> int:
    """Write games to one file as they come, and return how many there were.

    If the writing is cut off, a new file keeps the games so far. A file that was already there is
    replaced only at the end, unless it too was cut short and holds fewer games.

    Args:
        states: The games.
        path: The file, which is compressed if its name ends in `.gz`. A new one is for its owner
            alone.

    Raises:
        RecordError: The file cannot be written, `dumps` would refuse a game, or two games name
            different functions of yours for `scoring`, or for `restrict`.
    """
    path = as_path(path)
    lines = _lines_for(states, path)
    try:
        first = list(islice(lines, 1))  # A run that fails at once makes no file.
        return _write_games(chain(first, lines), path)
    except _SourceError as carrier:
        raise carrier.args[0] from carrier.args[0].__cause__


def load_many(
    path: FilePath, *, scoring: Scoring | None = None, restrict: Restrict | None = None
) -> Iterator[ph.GameState]:
    """The games that `save_many` wrote, one at a time, with every move checked by the rules.

    Args:
        path: The file, compressed or not. It may be several such files, joined end to end.
        scoring: The `scoring` function of those games that have one of yours.
        restrict: Likewise, their `restrict` function.

    Raises:
        RecordError: At once, if the file cannot be read or is of another kind. If it is cut short,
            after every whole game in it has been given. If it is damaged, when that is found.
    """
    path = as_path(path)
    values = _values_in(path)
    next(values)  # The header, so that a file of another kind is refused now.
    return _read_games(values, path, {"scoring": scoring, "restrict": restrict})


def _lines_for(states: Iterable[ph.GameState], path: Path) -> Iterator[bytes]:
    earlier: dict[str, object] = {}
    try:
        for number, state in enumerate(states, 1):
            with located(f"{path}, game {number}"):
                data = game_to_dict(state)
                for option, name in _functions_named(data["rules"]).items():
                    if earlier.setdefault(option, name) != name:
                        raise ph.RecordError(
                            f"Its {option} function is {name!r}, but an earlier game's is "
                            f"{earlier[option]!r}, and a file is read with one."
                        )
            yield _line(data)
    except OSError as error:
        raise _SourceError(error) from None


def _functions_named(options: object) -> dict[str, object]:
    """The names of the user's own functions among a game's options."""
    named = options if isinstance(options, dict) else {}
    return {option: named[option] for option in FUNCTION_OPTIONS if is_users(named.get(option))}


def _line(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode() + b"\n"


def _write_games(lines: Iterable[bytes], path: Path) -> int:
    with reporting(path, "written"), ExitStack() as stack:
        try:
            file = stack.enter_context(create(path, private=True))
            is_new = True
        except FileExistsError:
            file = stack.enter_context(writing(path, private=True))
            is_new = False
        writer = _GzipWriter(file) if path.name.lower().endswith(".gz") else _PlainWriter(file)
        games = 0
        try:
            writer.write(_line({"format": FORMAT_OF_MANY, "version": VERSION}))
            for line in lines:
                writer.write(line)
                games += 1
        except BaseException:
            # What an earlier failure left must not cost a retry the games that it got further by.
            if not _is_at(file, path) and _is_cut_short_of(games, path):
                _copy(file, path)
            raise
        writer.finish()
        if is_new and not _is_at(file, path):  # Another call has replaced it meanwhile.
            _copy(file, path)
    return games


def _is_at(file: BinaryIO, path: Path) -> bool:
    return path.exists() and os.path.samestat(os.fstat(file.fileno()), path.stat())


def _is_cut_short_of(games: int, path: Path) -> bool:
    try:
        deque(islice(_values_in(path), 1 + games), maxlen=0)
    except ph.RecordError as error:
        return isinstance(error, _CutShortError)
    return False


def _copy(file: BinaryIO, path: Path) -> None:
    file.seek(0)
    with writing(path, private=True) as copy:
        shutil.copyfileobj(file, copy)


def _read_games(
    values: Iterator[object], path: Path, functions: Functions
) -> Iterator[ph.GameState]:
    rules: ph.Rules | None = None
    last_options = None
    unused = dict(functions)
    for number, value in enumerate(values, 1):
        options = value.get("rules") if isinstance(value, dict) else None
        needed = {option: functions[option] for option in _functions_named(options)}
        # Games under the same rules share them, since building them is slow.
        same_rules = rules if options == last_options else None
        state = game_from_dict(value, f"{path}, game {number}", needed, same_rules)
        rules = state.rules
        last_options = options
        unused = {key: given for key, given in unused.items() if given != getattr(rules, key)}
        yield state
    if rules:
        with located(str(path)):
            for option, given in unused.items():
                named_function(option, None, given)


def _values_in(path: Path) -> Iterator[object]:
    """The JSON value of the file's header, and then that of each game."""
    games = 0
    with reporting(path, "read"), path.open("rb") as file:
        lines = _lines_in(file)
        try:
            yield _read_header(next(lines, ""), path)
            for line in lines:
                value = _parse_line(line, f"{path}, game {games + 1}")
                if isinstance(value, dict) and value.get("format") == FORMAT_OF_MANY:
                    _read_header(line, path)  # Here another file was joined on.
                else:
                    games += 1
                    yield value
        except EOFError:
            whole = f"{games:,} whole game{'' if games == 1 else 's'}"
            raise _CutShortError(f"{path} is cut short, after {whole}.") from None
        except (zlib.error, gzip.BadGzipFile) as error:
            fault = f"{path} is damaged ({error}), as was found after game {games:,}."
            raise ph.RecordError(fault) from None


def _lines_in(file: io.BufferedReader) -> Iterator[str]:
    """Each line that is not blank. One that is too long is given in part, for `parse` to refuse."""
    stream = gzip.GzipFile(fileobj=file) if file.peek().startswith(GZIP_MAGIC) else file
    # A strict decoder would fail a buffer early, and so withhold the games just before a fault.
    with io.TextIOWrapper(stream, json.detect_encoding(stream.peek(4)), "replace") as text:
        while line := text.readline(MAX_BYTES + 1):
            if len(line) > MAX_BYTES or not line.isspace():
                yield line


def _read_header(line: str, path: Path) -> object:
    if not line:
        raise _CutShortError(f"{path} is empty.")
    if f'"{FORMAT_OF_MANY}"' not in line:
        raise ph.RecordError(f"{path} is not a file from save_many. One saved game is for load.")
    header = parse(line, str(path))
    with located(str(path)):
        check_format(header, FORMAT_OF_MANY, VERSION, "a file of many games")
    return header


def _parse_line(line: str, source: str) -> object:
    try:
        return parse(line, source)
    except ph.RecordError:
        if len(line) <= MAX_BYTES and not line.endswith("\n"):
            raise EOFError from None
        raise
