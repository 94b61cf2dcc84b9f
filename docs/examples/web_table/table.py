"""One table: who sits where, what a browser may ask, and what it is told. It does no I/O."""

import json
import unicodedata
from typing import Any

import pyhearts as ph
from pyhearts import bots, records, render

LONGEST_NAME = 20


class Table:
    def __init__(self, state: ph.GameState) -> None:
        self.state = state
        self.game = 0  # How many games have been started: 0 while people are arriving.
        self.names = [""] * state.rules.players  # A blank name shows as the seat's own.
        self.people: set[int] = set()  # A bot plays each other seat.
        self.present: list[int] = []  # A seat for each open browser.
        self.ready: set[int] = set()
        self.bot = bots.HeuristicBot()

    def arrive(self, seat: int | None) -> None:
        """Here and below, the seat of a spectator is `None`."""
        if seat is not None:
            self.people.add(seat)
            self.present.append(seat)

    def leave(self, seat: int | None) -> None:
        """The seat is kept, since its browser may only be reloading."""
        if seat is not None:
            self.present.remove(seat)

    def handle(self, seat: int | None, text: str | bytes, language: str = "en") -> None:
        """Do what the person in `seat` asks, or raise a `HeartsError` and change nothing.

        No message names a seat: that comes from the link with which the browser connected.
        """
        tr = render.Translator(language)
        if seat is None:
            raise ph.HeartsError(tr("A spectator can only watch."))
        try:
            message = json.loads(text)
        except (ValueError, RecursionError):
            raise ph.HeartsError("Malformed message: it is not JSON.") from None
        match message:
            case {"type": "name", "name": str(name), **others} if not others:
                self._rename(seat, name.strip(), tr)
            case {"type": "ready", **others} if not others:
                if self.game and self.state.waiting_for:
                    raise ph.HeartsError(tr("The hand is not over."))
                self.ready.add(seat)
                self._deal_if_ready()
            case {"type": "replace_absent", **others} if not others:
                self.people = set(self.present)
                self._deal_if_ready()
            case {"type": "pass" | "play" | "moon"} if not self.game:
                raise ph.HeartsError(tr("The game has not started."))
            case {"type": "pass", "cards": list(cards), **others} if not others:
                self.state = ph.apply_pass(self.state, seat, cards)
            case {"type": "play", "card": str(card), **others} if not others:
                self.state = ph.play_card(self.state, card, seat=seat)
            case {"type": "moon", "choice": "add" | "subtract" as choice, **others} if not others:
                self.state = ph.choose_moon(self.state, choice, seat=seat)
            case _:
                raise ph.HeartsError("Malformed message: its type is unknown, or its keys wrong.")

    def _rename(self, seat: int, name: str, tr: render.Translator) -> None:
        if len(name) > LONGEST_NAME or not _letters(name):
            raise ph.HeartsError(tr("A name has 1 to {most} characters.", most=LONGEST_NAME))
        for language in render.LANGUAGES:  # A seat without a name has another in each language.
            others = list(render.seat_names(self.state.rules, self.names, language=language))
            del others[seat]
            if _letters(name) in map(_letters, others):
                raise ph.HeartsError(tr("Another seat has that name."))
        self.names[seat] = name

    def _deal_if_ready(self) -> None:
        if not self.people <= self.ready:
            return
        self.ready.clear()
        self.game = max(self.game, 1)
        if self.state.phase is ph.Phase.HAND_OVER:
            # A saved game that was dealt with real cards has no seed from which to deal.
            hands = ph.new_game(self.state.rules).hands if self.state.seed is None else None
            self.state = ph.next_hand(self.state, hands)
        elif self.state.phase is ph.Phase.GAME_OVER:
            self.state = ph.new_game(self.state.rules)
            self.game += 1

    def bots_to_move(self) -> list[int]:
        return [seat for seat in self.state.waiting_for if self.game and seat not in self.people]

    def pause(self, pace: float) -> float:
        """The seconds before the bots move: longer while there is a finished trick to read."""
        return pace * (2 if self.state.tricks and not self.state.table else 1)

    def move_bots(self) -> None:
        """One move for each bot that owes one, so that people can follow the play."""
        for seat in self.bots_to_move():
            self.state = bots.act(self.state, seat, self.bot)

    def update(self, seat: int | None, since: int, language: str = "en") -> dict[str, Any]:
        """The game as one seat may know it. The state itself stays here."""
        view, rules = ph.view(self.state, seat), self.state.rules
        legal = ph.legal_moves(view) if isinstance(view, ph.View) else ()
        return {
            "type": "update",
            "view": records.to_dict(view),
            "events": [records.to_dict(event) for event in ph.events(self.state, seat, since)],
            "legal": [str(card) for card in legal],
            "seat_names": render.seat_names(rules, language=language),
            "names": render.seat_names(rules, self.names, language=language),
            "people": sorted(self.people),
            "present": sorted(set(self.present)),
            "ready": sorted(self.ready),
            "started": self.game > 0,
        }

    def seating(self) -> dict[str, Any]:
        """What must be kept beside the saved game, for the table to go on after a restart."""
        return {"names": list(self.names), "people": sorted(self.people), "game": self.game}

    def restore(self, seating: object) -> None:
        seats = range(self.state.rules.players)
        match seating:
            case {"names": list(names), "people": list(people), "game": int(game)} if (
                len(names) == len(seats)
                and all(isinstance(name, str) for name in names)
                and all(type(seat) is int and seat in seats for seat in people)
            ):
                self.names, self.people, self.game = names, set(people), game
            case _:
                raise ph.HeartsError("The seating is damaged, or is that of another game.")


def _letters(name: str) -> str:
    """What tells two names apart: not their case or width, nor spaces or marks that do not show."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return "".join(char for char in plain if char.isprintable() and char != " ")
