"""Deals that fit a view, in bulk."""

from itertools import accumulate, pairwise
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import pyhearts as ph
from pyhearts.core.arguments import MAX_PLAYERS, whole_number
from pyhearts.fast.bits import FRACTION_BITS, Masks, draw, key_of
from pyhearts.fast.jit import threaded_kernel
from pyhearts.fast.random_playouts import MAX_ROWS
from pyhearts.knowledge.inference import deal_constraints

Weights = NDArray[np.float64]

_DEALS_AT_ONCE = 16
# Each deal owns a run of draws: one for each card, and the last for its case.
_CASE_DRAW = 63
_DRAWS = 64
EVEN = np.ones((52, MAX_PLAYERS + 1))


class _Plan(NamedTuple):
    """How to deal one case of `deal_constraints`. The holders are the seats, and then any kitty."""

    known: Masks  # For each holder, the cards that nobody else can have.
    cards: Masks  # The other cards, a bit each.
    holders: Masks  # Those with room for any.
    strides: Masks
    cuts: Masks


def sample_deals(view: ph.PublicView, n: int, *, seed: int) -> NDArray[np.int64]:
    """`n` deals of the unplayed cards, uniform over those that fit the view, as `sample_state` is.

    Args:
        view: What a seat or a spectator knows, in any phase.
        n: The number of deals, up to 10**9.
        seed: From 0 to 2**128 - 1. It fixes the result.

    Returns:
        An array of shape `(n, players)`: each seat's hand as a `CardSet.mask`, the viewer's too.
            Under rules with a kitty, it is the unplayed cards that a row leaves out.
    """
    return weighted_deals(view, whole_number(n, "n", 0, MAX_ROWS), key_of(seed), EVEN)


def weighted_deals(view: ph.PublicView, n: int, key: int, weights: Weights) -> NDArray[np.int64]:
    """Deals that fit the view, each as likely as the product of its `weights[card, holder]`.

    The weights are above 0. They have a column for each seat, and the next is for any kitty.
    """
    cases = [case for case in deal_constraints(view) if case[0]]
    shares = [float(count) for count, _, _ in cases]
    if weights is not EVEN and len(cases) > 1:
        shares = [_plan(possible, sizes, weights)[1] for _, possible, sizes in cases]
    running = [0.0, *accumulate(shares)]
    bounds = pairwise(int(share / running[-1] * 2**FRACTION_BITS) for share in running)
    deals = np.empty((n, view.rules.players), np.int64)
    for (_, possible, sizes), (low, high) in zip(cases, bounds, strict=True):
        _deal(_plan(possible, sizes, weights)[0], low, high, key, deals)
    return deals


def _plan(possible: list[int], sizes: list[int], weights: Weights) -> tuple[_Plan, float]:
    """A case's plan, and the sum of the weights of its deals."""
    may_hold = (np.array(_narrowed(possible, sizes)) >> np.arange(52)[:, None]) & 1
    weights = weights[:, : len(sizes)] * may_hold
    places = may_hold.sum(axis=1)
    bits = 1 << np.arange(52)
    is_known = places == 1
    is_open = places > 1
    room = sizes - may_hold[is_known].sum(axis=0)
    holders = np.flatnonzero(room)
    strides = np.cumprod([1, *(room[holders] + 1)])
    cuts, ways = _cuts(weights[is_open], holders, strides)
    plan = _Plan(bits[is_known] @ may_hold[is_known], bits[is_open], holders, strides, cuts)
    return plan, ways * prod(weights[is_known].sum(axis=1).tolist())


def _narrowed(possible: list[int], sizes: list[int]) -> list[int]:
    """The cards that each holder has in some deal: none of a group that needs all it may hold."""
    groups = [(0, 0, 0)]
    for holder, (own, size) in enumerate(zip(possible, sizes, strict=True)):
        groups += [(who | (1 << holder), cards | own, room + size) for who, cards, room in groups]
    for who, cards, room in groups:
        if cards.bit_count() == room:
            possible = [own if (who >> at) & 1 else own & ~cards for at, own in enumerate(possible)]
    return possible


@threaded_kernel
def _cuts(weights: Weights, holders: Masks, strides: Masks) -> tuple[Masks, float]:
    """How to share a random fraction among the holders, to place the next card.

    The room left is one number, with a digit for each holder, so it also tells how many cards are
    left. Each holder's share is that of the ways to finish the deal if it gets the card. The number
    of ways to make the whole deal comes second.
    """
    ways = np.zeros(strides[-1])
    ways[0] = 1
    cuts = np.empty((len(ways), len(holders)), np.int64)
    digits = np.zeros(len(holders), np.int64)
    shares = np.zeros(len(holders))
    left = 0
    for room in range(1, len(ways)):
        place = 0
        while (digits[place] + 1) * strides[place] == strides[place + 1]:
            left -= digits[place]
            digits[place] = 0
            place += 1
        digits[place] += 1
        left += 1
        for place in range(len(holders)):
            if digits[place]:
                ways[room] += weights[left - 1, holders[place]] * ways[room - strides[place]]
            shares[place] = ways[room]
        for place in range(len(holders)):
            cuts[room, place] = shares[place] / max(ways[room], 1e-300) * 2.0**FRACTION_BITS
    return cuts, ways[-1]


@threaded_kernel
def _deal(plan: _Plan, low: int, high: int, key: int, deals: Masks) -> None:
    """Fill the rows whose draw for a case is from `low` up to `high`."""
    known, cards, holders, strides, cuts = plan
    rows = np.empty(_DEALS_AT_ONCE, np.int64)
    rooms = np.empty(_DEALS_AT_ONCE, np.int64)
    hands = np.empty((_DEALS_AT_ONCE, MAX_PLAYERS + 2), np.int64)
    next_row = 0
    while next_row < len(deals):
        count = 0
        while count < _DEALS_AT_ONCE and next_row < len(deals):
            rows[count] = next_row
            rooms[count] = len(cuts) - 1
            for seat in range(deals.shape[1]):
                hands[count, seat] = known[seat]
            count += low <= draw(key, next_row * _DRAWS + _CASE_DRAW) < high
            next_row += 1
        for card in range(len(cards) - 1, -1, -1):
            for deal in range(count):
                fraction = draw(key, rows[deal] * _DRAWS + card)
                place = 0
                for cut in range(len(holders) - 1):
                    place += fraction >= cuts[rooms[deal], cut]
                rooms[deal] -= strides[place]
                hands[deal, holders[place] & 7] |= cards[card]
        for deal in range(count):
            for seat in range(deals.shape[1]):
                deals[rows[deal], seat] = hands[deal, seat]
