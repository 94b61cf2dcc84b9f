"""The moves that are worth a search."""

from collections.abc import Iterable
from itertools import combinations, islice, permutations
from typing import NamedTuple

import pyhearts as ph
from pyhearts.bots.heuristic import HeuristicBot
from pyhearts.bots.search.playout_view import values_of
from pyhearts.bots.search.simulation import most_dangerous
from pyhearts.core.passing import is_scatter
from pyhearts.core.scoring import possible_shooters
from pyhearts.core.views import known_piles
from pyhearts.fast.rules import pack_for_play
from pyhearts.search.goal import goal_of

# Passes are drawn from this many more cards than a pass holds, up to this many passes.
_SPARE_CARDS, _MOST_PASSES = 3, 20
_MOST_ORDERS = 6  # Of the likeliest scatter.


class Candidate(NamedTuple):
    cards: tuple[ph.Card, ...]  # A pass in the order of its route, or the one card to play.
    shoots: bool  # Whether the seat then goes for the moon.


def with_each_plan(view: ph.View, choices: Iterable[tuple[ph.Card, ...]]) -> list[Candidate]:
    """Each choice to duck and, if the moon is still open, to shoot."""
    goal = goal_of(view.rules)
    may_shoot = view.seat in possible_shooters(known_piles(view), goal)
    plans = (False, True) if may_shoot else (False,)
    return [Candidate(cards, shoots) for cards in choices for shoots in plans]


def likely_passes(view: ph.View) -> list[Candidate]:
    """Dangerous cards in several mixes, passes that empty a suit, and a shooter's passes."""
    goal = goal_of(view.rules)
    hand = view.hand
    size = len(view.pass_route)
    ranked = _by_danger(view)
    mixes = list(islice(combinations(ranked[: size + _SPARE_CARDS], size), _MOST_PASSES))
    for suit in map(hand.of_suit, ph.Suit):
        if len(suit) <= size and not suit & goal.unpassable:
            emptying = suit | [card for card in ranked if card not in suit][: size - len(suit)]
            mixes.append(tuple(card for card in ranked if card in emptying))
    passes = [cards[::-1] for cards in mixes]  # The worst card goes furthest round.
    passes += islice(permutations(passes[0]), _MOST_ORDERS)
    passes.append(tuple(HeuristicBot().choose_pass(view)))
    candidates = [Candidate(cards, False) for cards in passes]
    if goal.moon != "none":
        passable = hand - goal.unpassable
        for weakest_first in (
            sorted(passable, key=lambda card: card.rank),
            sorted(passable, key=lambda card: card.rank + 2 * len(hand.of_suit(card.suit))),
            sorted(passable, key=lambda card: card.rank - 5 * (card in goal.penalty_cards)),
        ):
            candidates.append(Candidate(tuple(weakest_first[:size]), True))
    if not is_scatter(view.pass_route):
        candidates = [Candidate(tuple(ph.CardSet(cards)), shoots) for cards, shoots in candidates]
    return list(dict.fromkeys(candidates))


def _by_danger(view: ph.View) -> list[ph.Card]:
    """The cards that may be passed, in the order in which the playout policy would pass them."""
    rules = pack_for_play(view.rules)
    values = values_of(goal_of(view.rules))
    ranked = []
    kept = view.hand.mask
    while card := most_dangerous(rules, values, view.hand.mask, kept):
        ranked.append(ph.Card.from_index(card.bit_length() - 1))
        kept ^= card
    return ranked
