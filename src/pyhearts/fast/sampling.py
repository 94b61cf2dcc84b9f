"""Deals that fit a view, in bulk."""

import numpy as np
from numpy.typing import NDArray

import pyhearts as ph
from pyhearts._base.arguments import whole_number
from pyhearts.fast.bits import FRACTION_BITS, draw, key_of
from pyhearts.fast.compiling import threaded_kernel
from pyhearts.fast.mask_rules import Masks
from pyhearts.fast.packed_rules import MAX_PLAYERS
from pyhearts.fast.random_playouts import MAX_ROWS

Weights = NDArray[np.float64]

_DEALS_AT_ONCE = 16


def sample_deals(view: ph.View, n: int, *, seed: int) -> NDArray[np.int64]:
    """`n` deals of the unplayed cards, uniform over those that fit the view, as `sample_state` is.

    Args:
        view: What a seat knows, in any phase.
        n: The number of deals, up to 10**9.
        seed: From 0 to 2**128 - 1. It fixes the result.

    Returns:
        An array of shape `(n, players)`: each seat's hand as a `CardSet.mask`, the viewer's too.
    """
    n, key = whole_number(n, "n", 0, MAX_ROWS), key_of(seed)
    return weighted_deals(view, n, key, np.ones((52, MAX_PLAYERS)))


def weighted_deals(view: ph.View, n: int, key: int, weights: Weights) -> NDArray[np.int64]:
    """Deals that fit the view, each as likely as the product of its `weights[card, seat]`."""
    # All that a view reveals has the form "this seat cannot hold that card". So the deals that
    # fit are those that put each card where its chance is not 0, and fill each hand.
    chances = ph.card_probabilities(view)
    known = np.zeros(view.rules.players, np.int64)
    room = np.array(view.hand_sizes, np.int64)
    cards, may_hold = [], []
    for card, chance in chances.items():
        seats = [seat for seat, share in enumerate(chance) if share]
        if len(seats) == 1:
            known[seats[0]] |= 1 << card.index
            room[seats[0]] -= 1
        else:
            cards.append(card.index)
            may_hold.append([share > 0 for share in chance])
    deals = np.empty((n, view.rules.players), np.int64)
    deals[:] = known
    if cards:
        seats_with_room = np.flatnonzero(room)
        strides = np.cumprod([1, *(room[seats_with_room] + 1)])
        cuts = _cuts(weights[cards, : len(room)] * may_hold, seats_with_room, strides)
        _deal(1 << np.array(cards, np.int64), seats_with_room, strides, cuts, key, deals)
    return deals


@threaded_kernel
def _cuts(weights: Weights, seats: Masks, strides: Masks) -> Masks:
    """How to share a random fraction among the seats, to place the next card.

    The room left in the hands is one number, whose digits are the seats, and it also tells how many
    cards are left. Each seat's share is that of the ways to finish the deal if it gets the card.
    """
    ways = np.zeros(strides[-1])
    ways[0] = 1
    cuts = np.empty((len(ways), len(seats)), np.int64)
    digits, shares, left = np.zeros(len(seats), np.int64), np.zeros(len(seats)), 0
    for room in range(1, len(ways)):
        place = 0
        while (digits[place] + 1) * strides[place] == strides[place + 1]:
            left -= digits[place]
            digits[place] = 0
            place += 1
        digits[place] += 1
        left += 1
        for place in range(len(seats)):
            if digits[place]:
                ways[room] += weights[left - 1, seats[place]] * ways[room - strides[place]]
            shares[place] = ways[room]
        for place in range(len(seats)):
            cuts[room, place] = shares[place] / max(ways[room], 1e-300) * 2.0**FRACTION_BITS
    return cuts


@threaded_kernel
def _deal(cards: Masks, seats: Masks, strides: Masks, cuts: Masks, key: int, deals: Masks) -> None:
    rooms = np.empty(_DEALS_AT_ONCE, np.int64)
    for base in range(0, len(deals), _DEALS_AT_ONCE):
        for row in range(_DEALS_AT_ONCE):
            rooms[row] = len(cuts) - 1
        for card in range(len(cards) - 1, -1, -1):
            for row in range(min(_DEALS_AT_ONCE, len(deals) - base)):
                fraction, place = draw(key, (base + row) * 64 + card), 0
                for cut in range(len(seats) - 1):
                    place += fraction >= cuts[rooms[row], cut]
                rooms[row] -= strides[place]
                deals[base + row, seats[place]] |= cards[card]
