"""Hints, and the review of a hand. Both take seconds, so ask for them in a thread."""

from typing import NamedTuple

import pyhearts as ph
from pyhearts.render import Translator
from pyhearts.render.internal import wording
from pyhearts.terminal import opponents


class Hint(NamedTuple):
    cards: tuple[ph.Card, ...]
    words: str


def hint(view: ph.View, tr: Translator) -> Hint:
    """The pass or the card that the strongest bot would choose, knowing only this view."""
    bot = opponents.STRENGTHS["expert"](0)
    if view.phase is ph.Phase.PASSING:
        cards = tuple(map(ph.Card, bot.choose_pass(view)))
        return Hint(cards, tr("Hint: pass {cards}.", cards=wording.symbols(cards)))
    card = ph.Card(bot.choose_card(view))
    return Hint((card,), tr("Hint: play {card}.", card=card.symbol))


def warm_up(strength: str) -> None:
    """Compile what the opponents and a hint need, by asking both about a deal that nobody sees."""
    state = ph.new_game(seed=0)
    for move in opponents.passes(state, strength, state.waiting_for):
        state = ph.apply_move(state, move)
    state = opponents.after_move(opponents.after_move(state, strength), strength)
    hint(ph.view(state, state.waiting_for[0]), Translator())
