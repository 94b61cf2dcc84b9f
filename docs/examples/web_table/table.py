"""One table: who sits where, and what a browser may ask. It does no I/O."""

import json
import unicodedata
from functools import cache
from importlib.util import find_spec
from typing import Any

import pyhearts as ph
from pyhearts import bots, records, render

LONGEST_NAME = 20
TOP_LEVEL = 8 if find_spec("numba") else 7 if find_spec("numpy") else 5
_bot_at = cache(bots.at_level)


class BadNameError(ph.HeartsError):
    """The page shows this refusal beside the name."""


class Table:
    def __init__(self, state: ph.GameState, info: dict[str, Any] | None = None) -> None:
        self.state = state
        self.info = info or {}  # What was saved with the game, and will be again.
        self.game = 0  # How many games have been started: 0 while people are arriving.
        self.names = _checked_names(self.info.get("names"), state.rules.players)
        self.people: set[int] = set()  # A bot plays each other seat.
        self.present: list[int] = []  # A seat for each open browser.
        self.ready: set[int] = set()
        self.level = 5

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

        The seat comes from the link with which the browser connected, and never from a message.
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
            case {"type": "level", "level": level, **others} if not others:
                self.level = _checked_level(level)
            case {"type": "ready", **others} if not others:
                if self.game and self.state.waiting_for:
                    raise ph.HeartsError(tr("The hand is not over."))
                self.ready.add(seat)
                self._deal_if_ready()
            case {"type": "replace_absent", **others} if not others:
                self.people = set(self.present)
                self._deal_if_ready()
            case {"type": "move" | "claim"} if not self.game:
                raise ph.HeartsError(tr("The game has not started."))
            case {"type": "move"}:
                self.state = ph.apply_move(self.state, records.move_from_dict(message, seat=seat))
            case {"type": "claim", **others} if not others:
                self._claim(seat, tr)
            case _:
                raise ph.HeartsError("Malformed message: its type is unknown, or its keys wrong.")

    def _claim(self, seat: int, tr: render.Translator) -> None:
        if not (line := ph.claim_line(ph.view(self.state, seat))):
            raise ph.HeartsError(tr("You can claim on your lead, if you are sure of every trick."))
        for lead in line:
            self.state = ph.play_card(self.state, lead)
            while self.state.table:  # No choice of the others' makes any difference.
                self.state = ph.play_card(self.state, ph.legal_moves(self.state)[0])

    def _rename(self, seat: int, name: str, tr: render.Translator) -> None:
        if len(name) > LONGEST_NAME or not _letters(name):
            raise BadNameError(tr("A name has 1 to {most} characters.", most=LONGEST_NAME))
        for language in render.LANGUAGES:  # A seat without a name has another in each language.
            others = list(self.names_in(language))
            del others[seat]
            if _letters(name) in map(_letters, others):
                raise BadNameError(tr("Another seat has that name."))
        self.names[seat] = name

    def names_in(self, language: str) -> tuple[str, ...]:
        """Only four seats have names of their own. People count any others from 1."""
        tr, names = render.Translator(language), self.names
        if len(names) != 4:
            names = [name or tr("Player {n}", n=n) for n, name in enumerate(names, 1)]
        return render.seat_names(self.state.rules, names, language=language)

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
            self.info = {}
            self.game += 1

    def bots_to_move(self) -> list[int]:
        return [seat for seat in self.state.waiting_for if self.game and seat not in self.people]

    def pause(self, pace: float) -> float:
        """The seconds before the bots move: longer while there is a finished trick to read."""
        return pace * (2 if self.state.tricks and not self.state.table else 1)

    def seating(self) -> dict[str, Any]:
        """What must be kept beside the saved game, for the table to go on after a restart."""
        return {"people": sorted(self.people), "game": self.game, "level": self.level}

    def restore(self, seating: object) -> None:
        players = self.state.rules.players
        match seating:
            case {"people": list(people), "game": int(game), **others} if all(
                type(seat) is int and 0 <= seat < players for seat in people
            ):
                # A seating from version 1 has the names, which its saved game lacks, and no level.
                self.level = _checked_level(others.get("level", self.level))
                self.names = _checked_names(others.get("names", self.names), players)
                self.people, self.game = set(people), game
            case _:
                raise ph.HeartsError("The seating is damaged, or is that of another game.")


def after_bots(state: ph.GameState, seats: list[int], level: int) -> ph.GameState:
    """One move for each of these seats, so that people can follow the play."""
    for seat in seats:
        state = bots.act(state, seat, _bot_at(level))
    return state


def _checked_level(level: object) -> int:
    if type(level) is not int or not 1 <= level <= TOP_LEVEL:
        raise ph.HeartsError(f"The levels that can run here are 1 to {TOP_LEVEL}, not {level!r}.")
    return level


def _checked_names(names: Any, players: int) -> list[str]:
    """A blank name shows as the seat's own."""
    names = [""] * players if names is None else names
    if not isinstance(names, list) or list(map(type, names)) != [str] * players:
        raise ph.HeartsError(f"The names that were saved must be {players} strings, one a seat.")
    return list(names)


def _letters(name: str) -> str:
    """What tells two names apart: not their case or width, nor spaces or marks that do not show."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return "".join(char for char in plain if char.isprintable() and char != " ")
