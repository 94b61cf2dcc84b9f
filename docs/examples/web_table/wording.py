"""Every word on the page, in the language of the browser that asks. `render` has most of them."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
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
        "in_progress": tr("A new game would end the one that you are playing."),
        "give_up": tr("End it, and start anew"),
        "hand": tr("Your cards"),
        "name": tr("Your name"),
        "language": tr("Language"),
        "level": tr("Level of the bots"),
        "scores": tr("Scores"),
        "total": tr("Total"),
        "log": tr("This hand"),
        "rules": tr("Rules"),
        "players": tr("Players"),
        "usual": tr("as the rules have it"),
        "windows": tr("Windows: the usual game"),
        "omnibus": tr("Omnibus: J♦ scores -10"),
        "hooligan": tr("Hooligan: 7♣ scores 7"),
        "spot": tr("Spot: hearts score their rank"),
        "black_maria": tr("Black Maria: A♠ K♠ score too"),
        "gong_zhu": tr("Gong Zhu: Chinese Hearts"),
        "house_rules": tr("House rules"),
        "new_game": tr("New game"),
        "play": tr.in_context("button", "Play this card"),
        "cards": {str(card): render.card_name(card, language=tr.language) for card in ph.Card},
    }


class Wording:
    """The table as it stands, for one seat. It is worded from that seat's view, never the state."""

    def __init__(self, table: Table, view: ph.PublicView, language: str) -> None:
        self.table, self.view, self.tr = table, view, render.Translator(language)
        self.seat = view.seat if isinstance(view, ph.View) else None
        self.rules = view.rules
        self.plain_names = table.names_in(language)
        self.names = [_left_to_right(name) for name in self.plain_names]

    def text(self, events: Sequence[ph.Event]) -> dict[str, Any]:
        tr, table, view = self.tr, self.table, self.view
        log = [self._log_line(event) for event in events] if table.game else []
        if table.game and isinstance(view, ph.View) and view.seat in view.waiting_for:
            request = self._request(view)
        else:
            request = {"status": self._status(log), "buttons": self._ready_button()}
        if self.seat is not None and (absent := table.people - set(table.present)):
            label = tr("Let a bot play for {names}", names=self._listed(absent))
            request["buttons"]["replace_absent"] = label
        return request | {
            "name": "" if self.seat is None else table.names[self.seat],
            "plates": [self._plate(seat) for seat in range(self.rules.players)],
            "notes": list(self._notes()),
            "log": log,
            "rules": render.describe_rules(self.rules, self.names, language=tr.language),
        }

    def _request(self, view: ph.View) -> dict[str, Any]:
        """How the seat is asked for the move that it owes."""
        tr = self.tr
        match view.phase:
            case ph.Phase.PASSING:
                return self._pass_request(view)
            case ph.Phase.EXPOSING:
                return self._exposure_request(view)
            case ph.Phase.MOON_CHOICE:
                buttons = {"add": tr("Add to the others"), "subtract": tr("Subtract from mine")}
                return {"status": tr("You shot the moon!"), "buttons": buttons}
        buttons = {"claim": tr("The rest are mine")} if len(ph.claim_line(view)) > 1 else {}
        return {"status": tr("Your turn.") if view.table else tr("Your lead."), "buttons": buttons}

    def _pass_request(self, view: ph.View) -> dict[str, Any]:
        tr, unpassable = self.tr, self.rules.unpassable
        receivers = [(view.seat + step) % self.rules.players for step in view.pass_route]
        status = tr.plural("Choose {n} card to pass.", "Choose {n} cards to pass.", len(receivers))
        selection = {
            "cards": [str(card) for card in view.hand - unpassable],
            "refusal": tr("{cards} may not be passed.", cards=_symbols(unpassable)),
            "places": [{}] * len(receivers),
        }
        label = tr("Pass to {name}", name=self.names[receivers[0]])
        if len(set(receivers)) > 1:  # In a scatter, each card is asked for in turn.
            label = tr("Pass these cards")
            selection["places"] = [
                {"to": seat, "prompt": tr("Choose a card for {name}.", name=self.names[seat])}
                for seat in receivers
            ]
        return {"status": status, "buttons": {"send": label}, "selection": selection}

    def _exposure_request(self, view: ph.View) -> dict[str, Any]:
        tr, cards = self.tr, view.hand & self.rules.exposable
        status = tr("Choose any cards to expose.") if cards else tr("You have no card to expose.")
        selection = {
            "cards": [str(card) for card in cards],
            "refusal": tr("Only {cards} may be exposed.", cards=_symbols(self.rules.exposable)),
            "places": [{}] * len(cards),
            "if_empty": tr("Expose nothing"),
        }
        return {"status": status, "buttons": {"send": tr("Expose")}, "selection": selection}

    def _status(self, log: list[str]) -> str:
        tr, table = self.tr, self.table
        if self.seat in table.ready:
            return tr("Waiting for {names}.", names=self._listed(table.people - table.ready))
        if not table.game and self.seat is None:
            return tr("The game has not started.")
        if not table.game:
            return tr("Start when everyone is here. Bots play the empty seats.")
        if self.view.waiting_for:
            return tr("Waiting for {names}.", names=self._listed(self.view.waiting_for))
        if self.view.phase is ph.Phase.HAND_OVER and self.view.sheet[-1].shooter is None:
            return tr("The hand is over.")
        return log[-1]  # Who shot the moon, or who won the game.

    def _ready_button(self) -> dict[str, str]:
        tr, table = self.tr, self.table
        if self.seat is None or self.seat in table.ready or (table.game and self.view.waiting_for):
            return {}
        if not table.game:
            return {"ready": tr.in_context("button", "Start")}
        is_over = self.view.phase is ph.Phase.GAME_OVER
        return {"ready": tr("New game") if is_over else tr("Next hand")}

    def _plate(self, seat: int) -> dict[str, Any]:
        tr, view, team = self.tr, self.view, self.rules.team(seat)
        roles = {
            tr.in_context("on a name plate", "you"): seat == self.seat,
            tr("partner"): seat != self.seat and self.seat in team,
            tr("bot"): seat not in self.table.people,
            tr("away"): seat in self.table.people and seat not in self.table.present,
            tr("dealer"): seat == self.rules.dealer(view.hand_index),
        }
        return {
            "name": self.plain_names[seat],
            "roles": [role for role, has_it in roles.items() if has_it],
            "points": render.describe_seat(view, seat, language=tr.language)[0],
            "total": tr("Total {points}", points=view.totals[seat]) if view.is_scored else "",
            "team": min(team) if self.rules.teams else None,
        }

    def _notes(self) -> Iterator[str]:
        """What lies on the table beside the trick: the kitty, and the cards that are face up."""
        tr, view, taker = self.tr, self.view, self.view.kitty_taker
        if self.seat is None:
            yield tr("You are watching.")
        if size := self.rules.cards_in_kitty:
            cards = _symbols(view.kitty) or tr.plural("{n} card", "{n} cards", size)
            if taker is None:
                yield tr("Kitty: {cards}, face down.", cards=cards)
            else:
                yield tr("Kitty: {cards}, taken by {name}.", cards=cards, name=self.names[taker])
        if view.opener is not None and not view.plays:
            yield tr("{name} will lead.", name=self.names[view.opener])
        for seat, name in enumerate(self.names):
            if lines := render.describe_seat(view, seat, language=tr.language)[1:]:
                yield tr("{name}: {cards}", name=name, cards=tr.series(lines))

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
