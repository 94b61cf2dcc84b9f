"""What a seat plays for: card points in place of a `scoring` function. It needs attrs alone."""

import random
from collections.abc import Mapping, Sequence
from functools import lru_cache
from statistics import median_low, mode
from typing import NamedTuple

import attrs

import pyhearts as ph
from pyhearts.core.cards import HEARTS, card_set, mask_of
from pyhearts.core.presets import DOUBLER, gong_zhu, gong_zhu_score
from pyhearts.core.rules import MAX_POINTS
from pyhearts.core.scoring import score_row, shooter_of

_SAMPLES = 9
_USUAL_PILE = ph.CardSet("KH")  # At Gong Zhu, about a seat's share of the points.


class Costs(NamedTuple):
    """What a `scoring` function typically charges a seat for what it takes."""

    cards: Mapping[ph.Card, int]  # For each card, beside the commonest kind.
    trick: int  # For a trick of the commonest kind.

    def is_mostly_for_cards(self, rules: ph.Rules) -> bool:
        """Whether, as in Hearts, taking is bad on the whole, and more for cards than for tricks."""
        return 0 <= self.trick * rules.hand_size < sum(self.cards.values())


@lru_cache(maxsize=64)
def goal_of(rules: ph.Rules, exposed: int = 0) -> ph.Rules:
    """The same rules, with a safe moon for one that is chosen and card points for a function."""
    if rules.scoring is None:
        return attrs.evolve(rules, moon="safe") if rules.moon == "choice" else rules
    costs = costs_of(rules, exposed)
    points = dict(costs.cards)
    plain = attrs.evolve(rules, scoring=None, exposable=())
    if rules.scoring is gong_zhu and max(points.values()) > 0:  # Its moon is in `moon_rules`.
        return attrs.evolve(plain, card_points=points, moon="none", team_moon=not rules.teams)
    if costs.trick and not costs.is_mostly_for_cards(rules):
        # Each card takes its share of a trick's cost. Scaling them all keeps the numbers whole.
        points = {card: _capped(n * rules.players + costs.trick) for card, n in points.items()}
    everything = _scores([rules.deck.mask] + [0] * (rules.players - 1), rules, exposed)
    has_moon = everything[0] < everything[1]
    if max(points.values()) <= 0:
        points[max(points, key=points.__getitem__)] = 1  # Rules need a penalty card.
        has_moon = False
    return attrs.evolve(plain, card_points=points, moon="add" if has_moon else "none")


@lru_cache(maxsize=64)
def moon_rules(rules: ph.Rules, exposed: int = 0) -> ph.Rules:
    """The rules that tell who may shoot. At Gong Zhu, that is to have all 13 hearts in one pile."""
    goal = goal_of(rules, exposed)
    hearts = card_set(HEARTS)
    if rules.scoring is gong_zhu and hearts <= rules.deck:
        return attrs.evolve(goal, card_points=dict.fromkeys(hearts, 1), moon="add")
    return goal


@lru_cache(maxsize=64)
def costs_of(rules: ph.Rules, exposed: int = 0) -> Costs:
    """A user's function is called on about a thousand made-up hands, to find them."""
    if rules.scoring is gong_zhu:
        return Costs({card: _gong_zhu_cost(card, card_set(exposed)) for card in rules.deck}, 0)
    if rules.hand_size == 1:  # There are no two piles between which to swap cards.
        return Costs({card: rules.points(card) for card in rules.deck}, 0)
    rng = random.Random(0)
    other = min(rules.deck)
    costs = {other: 0}
    for card in rules.deck - [other]:
        swaps = (_cost_of_swap(card, other, rules, exposed, rng) for _ in range(_SAMPLES))
        costs[card] = median_low(swaps)
    usual = mode(costs.values())
    costs = {card: _capped(n - usual) for card, n in costs.items()}
    plainest = sorted(costs, key=lambda card: abs(costs[card]))[: rules.players]
    trick = median_low(_cost_of_trick(plainest, rules, exposed, rng) for _ in range(_SAMPLES))
    return Costs(costs, trick - sum(costs[card] for card in plainest))


def _gong_zhu_cost(card: ph.Card, exposed: ph.CardSet) -> int:
    """What a card scores alone, or what 10♣ adds to a usual pile."""
    pile = _USUAL_PILE if card is DOUBLER else ph.CardSet()
    cost = gong_zhu_score(pile | [card], exposed) - gong_zhu_score(pile, exposed)
    # The lowest hearts score nothing, but a seat that goes for them all must not lose one.
    return max(cost, 1) if card.suit is ph.Suit.HEARTS else cost


def _cost_of_swap(
    card: ph.Card, other: ph.Card, rules: ph.Rules, exposed: int, rng: random.Random
) -> int:
    """How much more seat 0 scores with `card` than with `other`, in one random share of tricks."""
    cards = rng.sample(list(rules.deck - [card, other]), len(rules.deck) - 2)
    cards.insert(0, card)
    cards.insert(rules.players, other)
    piles = _shared_out(cards, rules, rng)
    both = mask_of((card, other))
    swapped = [pile ^ both if pile & both else pile for pile in piles]
    return _scores(piles, rules, exposed)[0] - _scores(swapped, rules, exposed)[0]


def _cost_of_trick(
    trick: Sequence[ph.Card], rules: ph.Rules, exposed: int, rng: random.Random
) -> int:
    """How much more seat 0 scores if it takes this trick than if seat 1 does."""
    rest = list(rules.deck - trick)
    piles = _shared_out(rng.sample(rest, len(rest)), rules, rng)
    ours = [piles[0] | mask_of(trick), *piles[1:]]
    theirs = [piles[0], piles[1] | mask_of(trick), *piles[2:]]
    return _scores(ours, rules, exposed)[0] - _scores(theirs, rules, exposed)[0]


def _shared_out(cards: Sequence[ph.Card], rules: ph.Rules, rng: random.Random) -> list[int]:
    """The piles, if the cards fall in this order: a trick each to seats 0 and 1, then to any."""
    size = rules.players
    piles = [0] * size
    for number, first in enumerate(range(0, len(cards), size)):
        taker = number if number < 2 else rng.randrange(size)
        piles[taker] |= mask_of(cards[first : first + size])
    return piles


def _capped(points: int) -> int:
    return max(-MAX_POINTS, min(points, MAX_POINTS))


def _scores(piles: list[int], rules: ph.Rules, exposed: int) -> tuple[int, ...]:
    shooter = shooter_of(tuple(piles), rules)
    return score_row(tuple(piles), rules, (0,) * rules.players, 0, shooter, None, exposed).scores
