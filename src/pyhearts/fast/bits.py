"""Masks of cards, random choices among them, and a seat for each card.

Random numbers are SplitMix64's: a hash of a counter. So any playout's numbers can be had without
those before it, and a result does not depend on how the work is shared among threads.

A seat for each card is kept as three masks, its digits: the ones, twos and fours of the seat's
number. A mask for each seat would need indexing, which keeps a value out of the registers.
"""

import hashlib
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from pyhearts.core.arguments import SEED_BYTES, check_seed
from pyhearts.fast.jit import (
    bit_length,
    block,
    inlined,
    nth_bit,
    pick,
    set_bits,
    signed_like,
    trailing_zeros,
)

Masks = NDArray[np.int64]
Digits = tuple[int, int, int]

SUIT = 0x1FFF

# A draw is a fraction of this many bits, which leaves room to multiply it by a number of cards.
FRACTION_BITS = 57
_FRACTION = (1 << FRACTION_BITS) - 1

NOBODY = -1
NO_SEAT = 7  # The digits of a card that no seat has had.


@block
def count(mask: int) -> int:
    """The number of cards in a mask."""
    return set_bits(mask)


@block
def lowest(mask: int) -> int:
    """The lowest card index in a mask, or -1 if it is empty."""
    return pick(mask != 0, trailing_zeros(mask), -1)


@block
def highest(mask: int) -> int:
    """The highest card index in a mask, or -1 if it is empty."""
    return bit_length(mask) - 1


@block
def random_card(mask: int, rng: int) -> tuple[int, int]:
    """A card index drawn evenly from a mask, or -1 if it is empty; and the next `rng`.

    `rng` is any int to begin with, of which the low 64 bits count:
    `card, rng = random_card(mask, rng)`.
    """
    bit, _ = draw_card(mask, draw(rng, 0))
    return pick(bit != 0, trailing_zeros(bit), -1), signed_like(skip(rng, 1), rng)


def key_of(seed: int) -> int:
    """Where a seed's random numbers start."""
    digest = hashlib.sha256(check_seed(seed).to_bytes(SEED_BYTES)).digest()
    return int.from_bytes(digest[:8], signed=True)


@inlined
def skip(key: int, steps: int) -> int:
    """The key that lies this many draws further on."""
    return np.int64(np.uint64(key) + np.uint64(steps) * np.uint64(0x9E3779B97F4A7C15))  # type: ignore[return-value]


@inlined
def draw(key: int, number: int) -> int:
    """A key's random fraction with this number."""
    word = np.uint64(skip(key, number + 1))
    word = (word ^ (word >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    word = (word ^ (word >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64(word >> np.uint64(64 - FRACTION_BITS))  # type: ignore[return-value]


@inlined
def draw_below(bound: int, fraction: int) -> tuple[int, int]:
    """A number below `bound`, and the rest of the fraction, which serves for a whole trick."""
    scaled = fraction * bound
    return scaled >> FRACTION_BITS, scaled & _FRACTION


@inlined
def draw_card(mask: int, fraction: int) -> tuple[int, int]:
    """One bit of a mask, and the rest of the fraction."""
    n, rest = draw_below(set_bits(mask), fraction)
    return nth_bit(mask, n), rest


@inlined
def draw_cards(mask: int, wanted: int, key: int, number: int) -> int:
    """Several bits of a mask, using the key's draws from `number` on."""
    left = mask
    for step in range(wanted):
        left ^= draw_card(left, draw(key, number + step))[0]
    return mask ^ left


@inlined
def suit_number(cards: int) -> int:
    """From 0 for clubs to 3 for spades, for some cards of one suit."""
    return (trailing_zeros(cards) * 5) >> 6  # Below 52, this divides by 13.


@inlined
def suit_of(bit: int) -> int:
    """All the cards of this card's suit."""
    return SUIT << (13 * suit_number(bit))


@inlined
def top_bit(mask: int) -> int:
    """The highest bit of a mask that is not empty."""
    return 1 << (bit_length(mask | 1) - 1)


@inlined
def cards_of(seat: int, ones: int, twos: int, fours: int) -> int:
    """The cards whose digits are this seat's."""
    # A digit of 0 gives -1, which turns its mask over.
    same_ones = ones ^ ((seat & 1) - 1)
    same_twos = twos ^ (((seat >> 1) & 1) - 1)
    same_fours = fours ^ ((seat >> 2) - 1)
    return same_ones & same_twos & same_fours


@inlined
def seat_of(bit: int, ones: int, twos: int, fours: int) -> int:
    return ((ones & bit) != 0) + 2 * ((twos & bit) != 0) + 4 * ((fours & bit) != 0)


@inlined
def marked(cards: int, seat: int, ones: int, twos: int, fours: int) -> Digits:
    """The digits with this seat for some cards whose digits are all 0."""
    return (
        ones | (cards & -(seat & 1)),
        twos | (cards & -((seat >> 1) & 1)),
        fours | (cards & -(seat >> 2)),
    )


def digits_of(masks: Iterable[int], seatless: int) -> Digits:
    """From each seat's cards, and those of no seat."""
    digits = seatless, seatless, seatless
    for seat, cards in enumerate(masks):
        digits = marked(cards, seat, *digits)
    return digits
