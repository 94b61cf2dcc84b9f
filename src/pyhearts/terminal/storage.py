"""The terminal game's files, in the user's data folder.

Each unfinished game has a file of its own, so a new game never overwrites another.
"""

import json
import secrets
import time
from pathlib import Path

import attrs

import pyhearts as ph
from pyhearts import records
from pyhearts._base.files import MEGABYTE, move, read_file, reporting, write_file
from pyhearts._base.quoting import quote
from pyhearts.records import json_text
from pyhearts.records.internal import NewerFormatError
from pyhearts.terminal.preferences import Preferences


class Storage:
    """Keeps the game in play and the preferences.

    Attributes:
        troubles: A sentence for each file that could not be read, saying where it is kept.
    """

    def __init__(self, folder: Path) -> None:
        self.troubles: list[str] = []
        self._folder = folder
        self._games = folder / "unfinished"
        self._options = folder / "options.json"
        self._game = self._new_file()

    def load_game(self) -> ph.GameState | None:
        """The game that was last played and not put away. Saving goes on in its file."""
        for path in sorted(self._games.glob("*.json"), key=_modified, reverse=True):
            try:
                state = records.load(path)
                if state.seed is None:
                    raise ph.RecordError(f"{path} has no seed to deal the next hand from.")
            except NewerFormatError as error:
                self.troubles.append(f"{error}\nThe file is left as it is.")
            except ph.RecordError as error:
                self._set_aside(path, str(error))
            else:
                self._game = path
                return state
        return None

    def save_game(self, state: ph.GameState) -> None:
        with reporting(self._games, "made"):
            self._games.mkdir(parents=True, exist_ok=True)
        records.save(state, self._game)

    def put_away(self, state: ph.GameState) -> None:
        """Keep a game that is over as the last game, and offer it no more."""
        self.save_game(state)
        with reporting(self._game, "moved"):
            move(self._game, self._folder / "last-game.json")

    def begin_game(self) -> None:
        self._game = self._new_file()

    def load_preferences(self) -> Preferences:
        if self._options.is_file():
            try:
                return _preferences(json_text.parse(read_file(self._options, MEGABYTE)))
            except ph.HeartsError as error:
                self._set_aside(self._options, f"{self._options}: {error}")
        return Preferences()

    def save_preferences(self, preferences: Preferences) -> None:
        with reporting(self._folder, "made"):
            self._folder.mkdir(parents=True, exist_ok=True)
        text = json.dumps(attrs.asdict(preferences), indent=2, ensure_ascii=False)
        write_file(self._options, f"{text}\n".encode())

    def _new_file(self) -> Path:
        return self._games / f"{time.strftime('%Y-%m-%d')}-{secrets.token_hex(4)}.json"

    def _set_aside(self, path: Path, fault: str) -> None:
        kept = path.with_name(f"{path.name}.{secrets.token_hex(3)}.damaged")
        with reporting(path, "set aside"):
            move(path, kept)
        self.troubles.append(f"{fault}\nThe file is kept, renamed to {kept.name}.")


def _preferences(data: object) -> Preferences:
    if not isinstance(data, dict):
        raise ph.RecordError(f"The options must be a JSON object, not {quote(data)}.")
    if unknown := data.keys() - attrs.fields_dict(Preferences).keys():
        raise ph.RecordError(f"{quote(min(unknown))} is not an option.")
    return Preferences(**data)


def _modified(path: Path) -> int:
    return path.lstat().st_mtime_ns
