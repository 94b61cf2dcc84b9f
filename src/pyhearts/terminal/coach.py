"""Hints, and the review of a hand. Both take seconds, so ask for them in a thread."""

from functools import lru_cache
from typing import NamedTuple

import pyhearts as ph
from pyhearts.core.moves import cards_of
from pyhearts.render import Translator, wording
from pyhearts.terminal.opponents import compiler
from pyhearts.terminal.scene import YOU, Mistake, exposure_label

_SEED = 0  # So that asking twice gives the same review.
_SECONDS_A_HINT = 1.0


class Hint(NamedTuple):
    cards: tuple[ph.Card, ...]
    words: str


@lru_cache(maxsize=1)  # So that asking twice gives the same hint.
def hint(view: ph.View, tr: Translator) -> Hint:
    """The best move by what this view shows, and why it is best."""
    compiler.wait()
    from pyhearts.analysis import evaluate

    best = evaluate(view, seed=_SEED, time_limit=_SECONDS_A_HINT, language=tr.language)[0]
    cards = cards_of(best.choice)
    if view.phase is ph.Phase.PASSING:
        advice = tr("Hint: pass {cards}.", cards=wording.symbols(cards))
    elif view.phase is ph.Phase.EXPOSING:
        advice = tr("Hint: {choice}.", choice=exposure_label(cards, tr))
    else:
        advice = tr("Hint: play {card}.", card=cards[0].symbol)
    return Hint(cards, tr.sentences(advice, best.reason))


def mistakes(state: ph.GameState, tr: Translator) -> list[Mistake]:
    """The player's choices that were not good, in the last hand that was scored."""
    compiler.wait()
    from pyhearts.analysis import Grade, review
    from pyhearts.analysis.review_text import grade_name

    hand_index = state.history[-1].hand_index
    found = []
    judged = review(state, YOU, seed=_SEED, hand_index=hand_index, language=tr.language)
    for each in judged.decisions:
        if each.grade is not Grade.GOOD:
            # A move that costs no points may still cost chances to win, as its reason says.
            cost = tr("It cost {cost:.1f} points.", cost=each.cost) if each.cost else ""
            grade = grade_name(each.grade, tr)
            words = tr.sentences(cost, each.reason)
            found.append(
                Mistake(each.view, cards_of(each.played), cards_of(each.best), grade, words)
            )
    return found


def warm_up() -> None:
    """Makes ready what the strongest opponents, a hint and a review need."""
    compiler.wait()
    import pyhearts.analysis  # noqa: F401
    from pyhearts.search.race import compile_search

    compile_search()
