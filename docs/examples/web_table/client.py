"""One browser at the table: its seat, its language, and how much of the game it has been told."""

from typing import Any

from table import Table
from wording import Wording

import pyhearts as ph
from pyhearts import render


class Client:
    def __init__(self, table: Table, seat: int | None, language: str) -> None:
        self.table, self.seat = table, seat
        self.language = render.Translator(language).language
        self.game = table.game
        self.events_sent = 0
        self.events_before_hand = 0

    def ask(self, text: str | bytes) -> dict[str, Any] | None:
        """Gives a message to the table. The answer is `None`, or a refusal to send back."""
        try:
            self.table.handle(self.seat, text, self.language)
        except ph.HeartsError as error:
            sentence = render.message(error, language=self.language, names=self.table.names)
            return {"type": "error", "message": sentence}
        return None

    def update(self) -> dict[str, Any]:
        """All that a browser is ever told of the game."""
        if self.game != self.table.game:
            self.game, self.events_sent, self.events_before_hand = self.table.game, 0, 0
        update = self.table.update(self.seat, self.events_sent, self.language)
        self.events_sent += len(update["events"])
        wording = Wording(self.table, self.seat, self.language)
        return update | {"text": wording.text(self._events_of_hand())}

    def _events_of_hand(self) -> tuple[ph.Event, ...]:
        events = ph.events(self.table.state, self.seat, self.events_before_hand)
        deal = max(index for index, event in enumerate(events) if isinstance(event, ph.HandDealt))
        self.events_before_hand += deal
        return events[deal:]
