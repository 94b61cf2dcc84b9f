"""One person against bots, in the browser itself. `connection.js` calls this under Pyodide."""

import json

from client import Client
from table import Table, after_bots

import pyhearts as ph
from pyhearts import records, render

SEAT = 0


class Solo:
    """Its messages, both ways, are the JSON text that a server's would be."""

    def __init__(self) -> None:
        self._sit_at(Table(ph.new_game()), "en")

    def _sit_at(self, table: Table, language: str) -> None:
        self.table = table
        table.arrive(SEAT)
        if not table.game:
            table.handle(SEAT, '{"type": "ready"}')  # There is nobody to wait for.
        self.connect(language)

    def connect(self, language: str) -> None:
        self.client = Client(self.table, SEAT, language)

    def update(self) -> str:
        return json.dumps(self.client.update())

    def ask(self, message: str) -> str:
        return json.dumps(self.client.ask(message) or self.client.update())

    def pause(self, pace: float) -> float | None:
        """The seconds before the bots move, if they have a move."""
        return self.table.pause(pace) if self.table.bots_to_move() else None

    def move_bots(self) -> str:
        table = self.table
        table.state = after_bots(table.state, table.bots_to_move(), table.level)
        return self.update()

    def new_game(self, typed_rules: str, is_sure: bool) -> list[str]:
        """Starts one, or else says why it has not: by the key of a fixed word, or in a sentence."""
        try:
            table = Table(ph.new_game(records.rules_from_text(typed_rules)))
        except ph.HeartsError as error:
            return ["", render.message(error, language=self.client.language)]
        view = ph.view(self.table.state, SEAT)
        has_begun = view.sheet or view.plays or view.passed
        if has_begun and view.phase is not ph.Phase.GAME_OVER and not is_sure:
            return ["in_progress"]
        table.names[SEAT] = self.table.names[SEAT]
        table.level = self.table.level
        self._sit_at(table, self.client.language)
        return []

    def typed_rules(self) -> str:
        return records.rules_to_text(self.table.state.rules)

    def save(self) -> str:
        game = records.dumps(self.table.state, info=self.table.info | {"names": self.table.names})
        return json.dumps(self.table.seating() | {"saved_game": game})

    def load(self, text: str) -> str:
        """Takes up the game that `save` gave. If it cannot, the answer is why."""
        try:
            kept = json.loads(text)
            table = Table(records.loads(kept["saved_game"]), records.loads_info(kept["saved_game"]))
            table.restore(kept)
        except (ValueError, KeyError, TypeError) as error:
            return str(error)
        self._sit_at(table, self.client.language)
        return ""
