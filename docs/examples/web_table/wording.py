"""Every word on the page, in the language of the browser that asks. `render` has most of them."""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any

from table import Table

import pyhearts as ph
from pyhearts import render


def fixed_words() -> dict[str, dict[str, Any]]:
    """For each language, the words that never change. The page has them before it connects."""
    return {tr.language: _fixed_words(tr) for tr in map(render.Translator, render.LANGUAGES)}


def _fixed_words(tr: render.Translator) -> dict[str, Any]:
    return {
        "title": tr.in_context("the game", "Hearts"),
        "your_move": tr("Your move – Hearts"),
        "loading": tr("Loading…"),
        "lost": tr("The server is not answering. Reconnecting…"),
        "no_seat": tr("This link is not a seat at this table. Ask the host for yours."),
        "other_tab": tr("The game goes on in another tab. Reload to play it here."),
        "not_loaded": tr("The game could not be loaded. Reload to try again."),
        "not_kept": tr("This browser cannot keep the game, so a reload will lose it."),
        "not_opened": tr("The game that was kept cannot be opened, so this is a new one."),
        "hand": tr("Your cards"),
        "name": tr("Your name"),
        "language": tr("Language"),
        "scores": tr("Scores"),
        "total": tr("Total"),
        "log": tr("This hand"),
        "rules": tr("Rules"),
        "players": tr("Players"),
        "house_rules": tr("House rules"),
        "new_game": tr("New game"),
        "play": tr.in_context("button", "Play this card"),
        "cards": {str(card): render.card_name(card, language=tr.language) for card in ph.Card},
    }


class Wording:
    """The table as it stands, for one seat. It is worded from that seat's view, never the state."""

    def __init__(self, table: Table, seat: int | None, language: str) -> None:
        self.table, self.seat, self.tr = table, seat, render.Translator(language)
        self.view = ph.view(table.state, seat)
        self.rules = self.view.rules
        names = render.seat_names(self.rules, table.names, language=language)
        self.names = [_left_to_right(name) for name in names]
        self.owed = self.view.phase if table.game and seat in self.view.waiting_for else None
        route = self.view.pass_route if self.owed is ph.Phase.PASSING else ()
        self.receivers = [((seat or 0) + step) % self.rules.players for step in route]

    def text(self, events: Sequence[ph.Event]) -> dict[str, Any]:
        """`events` are those of this hand."""
        tr, told = self.tr, [event for event in events if not isinstance(event, ph.CardPlayed)]
        log = [self._log_line(event) for event in told] if self.table.game else []
        return {
            "status": self._status(log),
            "buttons": self._buttons(),
            "passes": [
                {"to": seat, "prompt": tr("Choose a card for {name}.", name=self.names[seat])}
                for seat in self.receivers
            ],
            "unpassable": tr("{cards} may not be passed.", cards=_symbols(self.rules.unpassable)),
            "plates": [self._plate(seat) for seat in range(self.rules.players)],
            "kitty": self._kitty(),
            "log": log,
            "rules": render.describe_rules(self.rules, self.names, language=tr.language),
        }

    def _status(self, log: list[str]) -> str:
        tr, table = self.tr, self.table
        if self.seat in table.ready:
            return tr("Waiting for {names}.", names=self._listed(table.people - table.ready))
        if not table.game and self.seat is None:
            return tr("The game has not started.")
        if not table.game:
            return tr("Start when everyone is here. Bots play the empty seats.")
        match self.owed:
            case ph.Phase.PASSING:
                size = len(self.receivers)
                return tr.plural("Choose {n} card to pass.", "Choose {n} cards to pass.", size)
            case ph.Phase.PLAYING:
                return tr("Your turn.") if self.view.table else tr("Your lead.")
            case ph.Phase.MOON_CHOICE:
                return tr("You shot the moon!")
        if self.view.waiting_for:
            return tr("Waiting for {names}.", names=self._listed(self.view.waiting_for))
        if self.view.phase is ph.Phase.HAND_OVER and self.view.sheet[-1].shooter is None:
            return tr("The hand is over.")
        return log[-1]  # Who shot the moon, or who won the game.

    def _buttons(self) -> dict[str, str]:
        """The label of each button that the seat may press now."""
        tr, table, buttons = self.tr, self.table, {}
        if self.seat is None:
            return {}
        if self.seat not in table.ready:
            if not table.game:
                buttons["ready"] = tr.in_context("button", "Start")
            elif self.view.phase is ph.Phase.HAND_OVER:
                buttons["ready"] = tr("Next hand")
            elif self.view.phase is ph.Phase.GAME_OVER:
                buttons["ready"] = tr("New game")
        if len(set(self.receivers)) == 1:
            buttons["pass"] = tr("Pass to {name}", name=self.names[self.receivers[0]])
        elif self.receivers:
            buttons["pass"] = tr("Pass these cards")
        if self.owed is ph.Phase.MOON_CHOICE:
            buttons |= {"add": tr("Add to the others"), "subtract": tr("Subtract from mine")}
        if absent := table.people - set(table.present):
            buttons["replace_absent"] = tr("Let a bot play for {names}", names=self._listed(absent))
        return buttons

    def _plate(self, seat: int) -> dict[str, Any]:
        tr, view, team = self.tr, self.view, self.rules.team(seat)
        roles = [tr("partner")] if self.seat in team and self.seat != seat else []
        if seat not in self.table.people:
            roles.append(tr("bot"))
        elif seat not in self.table.present:
            roles.append(tr("away"))
        # A moon, a bonus or a partner makes the score differ from the points that were taken.
        points = view.sheet[-1].scores[seat] if view.is_scored else view.points[seat]
        return {
            "roles": roles,
            "points": tr.plural("{n} point", "{n} points", points),
            "team": min(team) if self.rules.teams else None,
        }

    def _kitty(self) -> str:
        tr, taker = self.tr, self.view.kitty_taker
        if not (size := self.rules.cards_in_kitty):
            return ""
        cards = _symbols(self.view.kitty) or tr.plural("{n} card", "{n} cards", size)
        if taker is None:
            return tr("Kitty: {cards}, face down.", cards=cards)
        return tr("Kitty: {cards}, taken by {name}.", cards=cards, name=self.names[taker])

    def _log_line(self, event: ph.Event) -> str:
        sentence = render.describe_event(event, self.rules, self.names, language=self.tr.language)
        if isinstance(event, ph.TrickTaken):
            return f"{sentence}\n{_symbols(event.trick.cards)}"
        return sentence

    def _listed(self, seats: Iterable[int]) -> str:
        return self.tr.listed(self.names[seat] for seat in sorted(seats))


def _symbols(cards: Iterable[ph.Card]) -> str:
    return " ".join(card.symbol for card in cards)


def _left_to_right(name: str) -> str:
    """The mark keeps a name in Arabic or Hebrew from turning round the words that follow it."""
    right_to_left = any(unicodedata.bidirectional(char) in ("R", "AL") for char in name)
    return name + "\N{LEFT-TO-RIGHT MARK}" if right_to_left else name
