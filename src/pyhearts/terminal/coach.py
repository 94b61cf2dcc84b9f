"""Hints, and the review of a hand. Both take seconds, so ask for them in a thread."""

from importlib import import_module
from typing import NamedTuple

import pyhearts as ph
from pyhearts import bots
from pyhearts.render import Translator, wording
from pyhearts.terminal import opponents
from pyhearts.terminal.opponents import IMPORTING
from pyhearts.terminal.scene import YOU, Mistake, exposure_label

_SEED = 0  # So that asking twice gives the same answer.


class Hint(NamedTuple):
    cards: tuple[ph.Card, ...]
    words: str


def hint(view: ph.View, tr: Translator) -> Hint:
    """The best move by what this view shows, and why it is best."""
    _import_the_search()
    from pyhearts.analysis import evaluate

    best = evaluate(view, seed=_SEED, language=tr.language)[0]
    cards = _cards(best.choice)
    if view.phase is ph.Phase.PASSING:
        advice = tr("Hint: pass {cards}.", cards=wording.symbols(cards))
    elif view.phase is ph.Phase.EXPOSING:
        advice = tr("Hint: {choice}.", choice=exposure_label(cards, tr))
    else:
        advice = tr("Hint: play {card}.", card=cards[0].symbol)
    return Hint(cards, tr.sentences(advice, best.reason))


def mistakes(state: ph.GameState, tr: Translator) -> list[Mistake]:
    """The player's choices that were not good, in the last hand that was scored."""
    _import_the_search()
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
            found.append(Mistake(each.view, _cards(each.played), _cards(each.best), grade, words))
    return found


def warm_up(rules: ph.Rules, strength: int) -> None:
    """Compile what the opponents, a hint and a review need, on a deal that nobody sees."""
    start = ph.new_game(rules, seed=_SEED)
    played = bots.advance(start, [bots.RandomBot(seed=_SEED)] * rules.players)
    if start.turn is None:
        opponents.moves(start, strength, [YOU])
    in_play = next(each for each in ph.replay(played) if each.table)
    opponents.moves(in_play, strength, in_play.waiting_for)
    _import_the_search()
    from pyhearts.analysis import review

    review(played, YOU, seed=_SEED, playouts=6)


def _import_the_search() -> None:
    with IMPORTING:
        import_module("pyhearts.analysis")
        bots.ExpertBot  # noqa: B018 (it brings in the compiled engine)


def _cards(choice: ph.Card | ph.MoonChoice | tuple[ph.Card, ...]) -> tuple[ph.Card, ...]:
    if isinstance(choice, ph.Card):
        return (choice,)
    return choice if isinstance(choice, tuple) else ()
