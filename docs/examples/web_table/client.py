"""One browser at the table: its seat, its language, and how much of the game it has been told."""

from typing import Any

from table import TOP_LEVEL, BadNameError, Table
from wording import Wording

import pyhearts as ph
from pyhearts import records, render


class Client:
    def __init__(self, table: Table, seat: int | None, language: str) -> None:
        self.table, self.seat = table, seat
        self.language = render.Translator(language).language
        self.game = table.game
        self.events_sent = 0
        self.log: list[ph.Event] = []  # What has happened in this hand, but for single cards.

    def ask(self, text: str | bytes) -> dict[str, Any] | None:
        """Gives a message to the table. The answer is `None`, or a refusal to send back."""
        try:
            self.table.handle(self.seat, text, self.language)
        except ph.HeartsError as error:
            facts = records.to_dict(error) if isinstance(error, ph.IllegalMoveError) else {}
            if isinstance(error, BadNameError):
                facts = {"field": "name"}
            names = self.table.names_in(self.language)
            sentence = render.message(error, names, language=self.language)
            return {"type": "error"} | facts | {"message": sentence}
        return None

    def update(self) -> dict[str, Any]:
        """All that a browser is ever told of the game. The state itself stays here."""
        table = self.table
        if self.game != table.game:
            self.game, self.events_sent = table.game, 0
        view = ph.view(table.state, self.seat)
        events = ph.events(table.state, self.seat, self.events_sent)
        self.events_sent += len(events)
        for event in events:
            if isinstance(event, ph.HandDealt):
                self.log.clear()
            if not isinstance(event, ph.CardPlayed):
                self.log.append(event)
        return {
            "type": "update",
            "view": records.to_dict(view),
            "events": [records.to_dict(event) for event in events],
            "started": table.game > 0,
            "level": table.level,
            "top_level": TOP_LEVEL,
            "text": Wording(table, view, self.language).text(self.log),
        }
