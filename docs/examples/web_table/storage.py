"""Keeps the served table on disk: an ordinary saved game, and beside it the links."""

import json
import os
import tempfile
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout
from table import Table

import pyhearts as ph
from pyhearts import records

Seats = dict[str, int | None]
"""The seat to which each link's secret leads: `None` for the spectators' link."""


class Storage:
    def __init__(self, path: Path) -> None:
        # The system frees the lock when this server ends, however it ends.
        self.lock = FileLock(f"{path.resolve()}.lock", timeout=0)
        try:
            self.lock.acquire()
        except Timeout:
            raise ph.HeartsError(f"Another server is using {path}. Stop it first.") from None
        self.game_path = path
        self.seats_path = path.with_name(f"{path.name}.seats")
        self.saved_state: ph.GameState | None = None
        self.saved_info: dict[str, object] = {}
        self.saved_seats = ""

    def load(self, new_game: ph.GameState) -> tuple[Table, Seats]:
        """The table that was kept, or else a new one, which has no links yet."""
        if not self.game_path.exists():
            return Table(new_game), {}
        table = Table(records.load(self.game_path), records.load_info(self.game_path))
        if not self.seats_path.exists():
            return table, {}
        try:
            kept = json.loads(self.seats_path.read_bytes())
            table.restore(kept)
            seats = [*range(table.state.rules.players), None]
            return table, dict(zip(map(str, kept["secrets"]), seats, strict=True))
        except (ValueError, KeyError, TypeError, RecursionError) as error:
            advice = "Delete it to go on with the game under new links"
            raise ph.HeartsError(f"{self.seats_path} cannot be read ({error}). {advice}.") from None

    def save(self, table: Table, seats: Seats) -> None:
        """Writes what has changed. If that is cut off, each file stays as it was."""
        info = table.info | {"names": list(table.names)}
        if table.state is not self.saved_state:
            self._keep_finished_game()
        if table.state is not self.saved_state or info != self.saved_info:
            records.save(table.state, self.game_path, info=info)
            self.saved_state, self.saved_info = table.state, info
        if (text := json.dumps(table.seating() | {"secrets": list(seats)})) != self.saved_seats:
            # Only its owner can read a temporary file, and so the secrets.
            with tempfile.NamedTemporaryFile("w", dir=self.seats_path.parent, delete=False) as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            Path(file.name).replace(self.seats_path)
            self.saved_seats = text

    def _keep_finished_game(self) -> None:
        """The next game is about to take its file, so it goes to `game-1.json` or the like."""
        if self.saved_state and self.saved_state.phase is ph.Phase.GAME_OVER:
            paths = (self.game_path.with_stem(f"{self.game_path.stem}-{n}") for n in count(1))
            free = next(path for path in paths if not path.exists())
            records.save(self.saved_state, free, info=self.saved_info)
            self.saved_state = None
