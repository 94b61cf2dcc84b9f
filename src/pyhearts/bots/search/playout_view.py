"""What a seat in a playout goes by: its own hand and public facts, never the other hands."""

from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np

import pyhearts as ph
from pyhearts.fast.internal import inlined, set_bits, suit_of

# Points are scaled to a hand of 26, so that the same weights serve every variant.
_USUAL_POINTS = 26
_BIG = 4.0


Values: TypeAlias = Any
"""What the rules make of the cards. A record, as arrays would be reference-counted."""

_VALUES = np.dtype(
    [
        ("points", np.float64, 64),  # By card index.
        ("scoring", np.int64),  # Every card that is worth something.
        ("big", np.int64),  # The penalty cards that hurt by themselves, as the queen does.
        ("small", np.int64),  # The other penalty cards.
        ("misses", np.float64, 128),  # The chance that an opponent holds none of so many cards.
    ]
)


class PlayoutView(NamedTuple):
    hand: int
    out: int  # The cards in the other hands.
    best: int  # The card that is taking the trick so far, or 0.
    on_table: float  # Points.
    later: int  # How many seats play after this one.
    later_voids: int  # Bit 4 * seat + suit, for those seats.
    is_guarded: bool  # No points can be thrown on this trick.
    threat: float  # From 0 to 1: how near another seat is to the moon.
    shooter_may_win: bool


@lru_cache(maxsize=64)
def values_of(rules: ph.Rules) -> Values:
    scale = _USUAL_POINTS / rules.moon_value
    values = np.zeros(1, _VALUES)[0]
    values["points"][:52] = [scale * rules.points(card) for card in ph.Card]
    big = ph.CardSet(card for card in rules.penalty_cards if scale * rules.points(card) >= _BIG)
    values["scoring"] = ph.CardSet(rules.card_points).mask
    values["big"], values["small"] = big.mask, (rules.penalty_cards - big).mask
    values["misses"] = (1 - 1 / (rules.players - 1)) ** np.arange(128)
    return values


@inlined
def rivals(card: int, out: int) -> tuple[int, int]:
    """How many of the cards `out` are above this one in its suit, and how many below."""
    in_suit = out & suit_of(card)
    return set_bits(in_suit & -card), set_bits(in_suit & card - 1)
