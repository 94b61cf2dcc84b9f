"""What the seats of a playout play for: a scoring that compiled code can work out."""

import random
from functools import lru_cache
from statistics import median_low, mode

import attrs

import pyhearts as ph
from pyhearts.core.cards import mask_of
from pyhearts.core.scoring import score_row, shooter_of

_SAMPLES = 9
_MOST_POINTS = 10**6  # What `card_points` takes.


@lru_cache(maxsize=64)
def goal_of(rules: ph.Rules) -> ph.Rules:
    """The same rules, with a safe moon for one that is chosen and card points for a function."""
    if rules.scoring is None:
        return attrs.evolve(rules, moon="safe") if rules.moon == "choice" else rules
    # A hand of one trick has no two piles between which to swap cards.
    points = _estimate_card_points(rules) if rules.hand_size > 1 else dict(rules.card_points)
    everything = _scores([rules.deck.mask] + [0] * (rules.players - 1), rules)
    has_moon = everything[0] < everything[1]
    if max(points.values()) <= 0:
        points[max(points, key=points.__getitem__)], has_moon = 1, False  # Rules need a penalty.
    return attrs.evolve(rules, scoring=None, card_points=points, moon="add" if has_moon else "none")


def _estimate_card_points(rules: ph.Rules) -> dict[ph.Card, int]:
    """What the `scoring` function makes each card typically cost, beside the commonest kind."""
    rng = random.Random(0)
    other = min(rules.deck)
    costs = {other: 0}
    for card in rules.deck - [other]:
        costs[card] = median_low(_cost_of_swap(card, other, rules, rng) for _ in range(_SAMPLES))
    usual = mode(costs.values())
    return {card: max(-_MOST_POINTS, min(n - usual, _MOST_POINTS)) for card, n in costs.items()}


def _cost_of_swap(card: ph.Card, other: ph.Card, rules: ph.Rules, rng: random.Random) -> int:
    """How much more seat 0 scores with `card` than with `other`, in one random share of tricks."""
    size = rules.players
    piles = [0] * rules.players
    cards = rng.sample(list(rules.deck - [card, other]), len(rules.deck) - 2)
    cards.insert(0, card)
    cards.insert(size, other)
    for number, first in enumerate(range(0, len(cards), size)):
        piles[number if number < 2 else rng.randrange(size)] |= mask_of(cards[first : first + size])
    both = mask_of((card, other))
    swapped = [pile ^ both if pile & both else pile for pile in piles]
    return _scores(piles, rules)[0] - _scores(swapped, rules)[0]


def _scores(piles: list[int], rules: ph.Rules) -> tuple[int, ...]:
    shooter = shooter_of(tuple(piles), rules)
    return score_row(tuple(piles), rules, (0,) * rules.players, 0, shooter, None).scores
