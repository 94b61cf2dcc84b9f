"""One table: who sits where, what a browser may ask, and what it is told. It does no I/O."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, StringConstraints, TypeAdapter, ValidationError

import pyhearts as ph
from pyhearts import bots, records


class Message(BaseModel, extra="forbid"):
    """No message names a seat: that comes from the link with which the browser connected."""


class Name(Message):
    type: Literal["name"]
    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=20)]


class Signal(Message):
    type: Literal["ready", "replace_absent"]


class Pass(Message):
    type: Literal["pass"]
    cards: list[str]


class Play(Message):
    type: Literal["play"]
    card: str


class Moon(Message):
    type: Literal["moon"]
    choice: Literal["add", "subtract"]


MESSAGES = TypeAdapter(Annotated[Name | Signal | Pass | Play | Moon, Field(discriminator="type")])


class Table:
    def __init__(self, state: ph.GameState) -> None:
        self.state = state
        self.game = 0  # How many games have been started: 0 while people are arriving.
        self.seat_names = [state.rules.seat_name(s).capitalize() for s in range(len(state.totals))]
        self.names = list(self.seat_names)
        self.people: set[int] = set()  # A bot plays each other seat.
        self.present: list[int] = []  # A seat for each open browser.
        self.ready: set[int] = set()
        self.bot = bots.HeuristicBot()

    def arrive(self, seat: int) -> None:
        self.people.add(seat)
        self.present.append(seat)

    def leave(self, seat: int) -> None:
        """The seat is kept, since its browser may only be reloading."""
        self.present.remove(seat)

    def handle(self, seat: int, text: str | bytes) -> None:
        """Do what the person in `seat` asks, or raise a `HeartsError` and change nothing."""
        try:
            message = MESSAGES.validate_json(text)
        except ValidationError as error:
            fault = error.errors()[0]
            place = "".join(f"{part}: " for part in fault["loc"])
            raise ph.HeartsError(f"Malformed message: {place}{fault['msg']}.") from None
        match message:
            case Name(name=name):
                self.names[seat] = name
            case Signal(type="ready"):
                if self.game and self.state.waiting_for:
                    raise ph.HeartsError("The hand is not over.")
                self.ready.add(seat)
                self._deal_if_ready()
            case Signal(type="replace_absent"):
                self.people = set(self.present)
                self._deal_if_ready()
            case _ if not self.game:
                raise ph.HeartsError("The game has not started.")
            case Pass(cards=cards):
                self.state = ph.apply_pass(self.state, seat, cards)
            case Play(card=card):
                self.state = ph.play_card(self.state, card, seat=seat)
            case Moon(choice=choice):
                self.state = ph.choose_moon(self.state, choice, seat=seat)

    def _deal_if_ready(self) -> None:
        if not self.people <= self.ready:
            return
        self.ready.clear()
        if self.state.phase is ph.Phase.HAND_OVER:
            self.state = ph.next_hand(self.state)
            return
        if self.state.phase is ph.Phase.GAME_OVER:
            self.state = ph.new_game(self.state.rules)
        self.game += 1

    def bots_to_move(self) -> list[int]:
        return [seat for seat in self.state.waiting_for if self.game and seat not in self.people]

    def move_bots(self) -> None:
        """One move for each bot that owes one, so that people can follow the play."""
        for seat in self.bots_to_move():
            self.state = bots.act(self.state, seat, self.bot)

    def update(self, seat: int, since: int) -> dict[str, Any]:
        """All that a browser is ever told of the game. The state itself stays here."""
        view = ph.view(self.state, seat)
        return {
            "type": "update",
            "view": records.to_dict(view),
            "events": [records.to_dict(event) for event in ph.events(self.state, seat, since)],
            "legal": [str(card) for card in ph.legal_moves(view)],
            "seat_names": self.seat_names,
            "names": self.names,
            "people": sorted(self.people),
            "present": sorted(set(self.present)),
            "ready": sorted(self.ready),
            "started": self.game > 0,
        }
