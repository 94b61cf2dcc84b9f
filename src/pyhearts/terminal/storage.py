"""The terminal game's files, in the user's data folder.

Each unfinished game has a file of its own, so a new game never overwrites another. A window locks
the game that it is playing, and the system frees that lock however the window ends.
"""

import json
import secrets
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

import attrs
from filelock import FileLock, Timeout

import pyhearts as ph
from pyhearts import records
from pyhearts.core.arguments import MAX_NUMBER, MAX_PLAYERS, MIN_PLAYERS
from pyhearts.records.files import (
    MEGABYTE,
    NewerFormatError,
    check_version,
    move,
    read_file,
    reporting,
    write_file,
)
from pyhearts.records.games import load_with_names
from pyhearts.records.json_values import (
    Check,
    Json,
    any_object,
    any_text,
    list_of,
    number_in,
    object_of,
    or_null,
    parse_json,
)
from pyhearts.terminal.preferences import Preferences
from pyhearts.terminal.statistics import Statistics

Settings = TypeVar("Settings", Preferences, Statistics)

_VERSION = 1  # Of the options and the statistics. A file without a "version" is of the first.
_PATIENCE = 5  # Seconds to wait for another window to write the statistics.
_COUNT = number_in(0, MAX_NUMBER)
_KEYS: dict[type, dict[str, Check]] = {
    Preferences: {
        **dict.fromkeys(["preset", "house_rules", "pace"], any_text),
        "strength": lambda value, _: value,  # A level or its name, which `Preferences` checks.
        "players": or_null(number_in(MIN_PLAYERS, MAX_PLAYERS)),
        "names": list_of(any_text),
        "language": or_null(any_text),
    },
    Statistics: {
        **dict.fromkeys(["games", "wins", "moons"], _COUNT),
        **dict.fromkeys(["longest_winning_streak", "longest_losing_streak"], _COUNT),
        "streak": number_in(-MAX_NUMBER, MAX_NUMBER),
        "places": list_of(_COUNT, most=MAX_PLAYERS),
        "last_game": any_text,
    },
}


class Trouble(NamedTuple):
    """A file that could not be read: why, and its new name, unless it was left as it is."""

    fault: str
    renamed_to: str | None = None


class Storage:
    """Keeps the game in play, the preferences and the statistics.

    Attributes:
        troubles: The files that could not be read.
        assisted: Whether the game in play has had an undo or a hint.
        names: Its players' own names, from the player's on. Any may be blank or left out.
    """

    names: tuple[str, ...]
    _info: dict[str, Json]  # Whatever else was saved with the game is kept too.

    def __init__(self, folder: Path) -> None:
        self.troubles: list[Trouble] = []
        self._games = folder / "unfinished"
        self._last_game = folder / "last-game.json"
        self._options = folder / "options.json"
        self._statistics = folder / "statistics.json"
        self._from_a_later_release: set[Path] = set()
        self._turn_to(self._new_path())

    def begin_game(self) -> None:
        self.close()
        self._turn_to(self._new_path())

    def close(self) -> None:
        """Let another window have the game in play."""
        self._lock.release(force=True)

    def load_game(self) -> ph.GameState | None:
        """The latest unfinished game that no other window has. Saving goes on in its file."""
        for path in sorted(self._games.glob("*.json"), key=_modified, reverse=True):
            self._turn_to(path)
            if not self._claim():
                continue
            try:
                state, names = load_with_names(path)
                self._info = records.load_info(path)
                if state.seed is None:
                    raise ph.RecordError(f"{path} has no seed to deal the next hand from.")
            except ph.RecordError as error:
                self._report(path, error, str(error))
                self.close()
            else:
                self.names = names or ()
                return state
        self.begin_game()
        return None

    def save_game(self, state: ph.GameState) -> None:
        _make_folder(self._games)
        with reporting(self._game, "locked"):
            self._lock.acquire()
        if self.assisted:  # First, so that an undo is never saved without its mark.
            with reporting(self._mark, "written"):
                self._mark.touch()
        players = state.rules.players
        names = [*self.names, *[""] * players][:players]
        records.save(state, self._game, info={**self._info, "names": names})

    def put_away(self, state: ph.GameState) -> None:
        """Keep a game that is over as the last game, and offer it no more."""
        self.save_game(state)
        with reporting(self._game, "moved"):
            move(self._game, self._last_game)
        self.discard_game()

    def discard_game(self) -> None:
        for path in filter(Path.exists, (self._game, self._mark)):
            with reporting(path, "removed"):
                path.unlink()
        self.close()
        with suppress(OSError):  # Another window may have it open, to see whether it is free.
            Path(self._lock.lock_file).unlink()

    def count(self, state: ph.GameState) -> None:
        """Add the game in play, which is over, to the statistics."""
        _make_folder(self._statistics.parent)
        # Or two windows whose games end together would each add to the same old numbers.
        lock = FileLock(self._statistics.with_suffix(".lock"), timeout=_PATIENCE)
        with reporting(self._statistics, "locked"), lock:
            self.save_statistics(self.load_statistics().after(state, self._game.name))

    def load_preferences(self) -> Preferences:
        return self._load(self._options, Preferences)

    def save_preferences(self, preferences: Preferences) -> None:
        self._save(self._options, attrs.asdict(preferences))

    def load_statistics(self) -> Statistics:
        return self._load(self._statistics, Statistics)

    def save_statistics(self, statistics: Statistics) -> None:
        self._save(self._statistics, {"version": _VERSION} | attrs.asdict(statistics))

    def _new_path(self) -> Path:
        return self._games / f"{time.strftime('%Y-%m-%d')}-{secrets.token_hex(4)}.json"

    def _turn_to(self, game: Path) -> None:
        self._game = game
        self._lock = FileLock(game.with_suffix(".lock"), timeout=0, thread_local=False)
        self._info = {}
        self.assisted = self._mark.exists()
        self.names = ()

    def _claim(self) -> bool:
        """Whether the game is this window's now. Another may have it, or have just ended it."""
        try:
            self._lock.acquire()
        except Timeout:
            return False
        except OSError:
            return True  # The folder cannot be written, which the first save will report.
        if not self._game.exists():
            self.discard_game()
        return self._game.exists()

    @property
    def _mark(self) -> Path:
        """An empty file beside the game's, which is a saved game like any other."""
        return self._game.with_suffix(".assisted")

    def _load(self, path: Path, kind: type[Settings]) -> Settings:
        if path.is_file() and path not in self._from_a_later_release:
            try:
                return from_json(read_file(path, MEGABYTE), kind)
            except ph.HeartsError as error:
                self._report(path, error, f"{path}: {error}")
        return kind()

    def _save(self, path: Path, data: dict[str, object]) -> None:
        if path in self._from_a_later_release:
            raise ph.RecordError(f"{path} is from a later release, and is left as it is.")
        _make_folder(path.parent)
        write_file(path, f"{json.dumps(data, indent=2, ensure_ascii=False)}\n".encode())

    def _report(self, path: Path, error: ph.HeartsError, fault: str) -> None:
        if isinstance(error, NewerFormatError):
            self._from_a_later_release.add(path)
            self.troubles.append(Trouble(fault))
            return
        kept = path.with_name(f"{path.name}.{secrets.token_hex(3)}.damaged")
        with reporting(path, "set aside"):
            move(path, kept)
        self.troubles.append(Trouble(fault, kept.name))


def from_json(text: str | bytes, kind: type[Settings]) -> Settings:
    data = any_object(parse_json(text), "")
    check_version(data.pop("version", _VERSION), _VERSION)
    return kind(**object_of(required={}, optional=_KEYS[kind])(data, ""))


def _make_folder(folder: Path) -> None:
    with reporting(folder, "made"):
        folder.mkdir(parents=True, exist_ok=True)


def _modified(path: Path) -> int:
    try:
        return path.lstat().st_mtime_ns
    except FileNotFoundError:  # Another window has just ended that game.
        return 0
