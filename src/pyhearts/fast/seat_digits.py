"""A seat for each card, as three masks: the ones, twos and fours of the seat's number.

A mask for each seat would need indexing, which keeps a value out of the processor's registers.
"""

from collections.abc import Iterable

from pyhearts.fast.compiling import inlined

NOBODY = -1
NO_SEAT = 7  # The digits of a card that no seat has had.

Digits = tuple[int, int, int]


@inlined
def cards_of(seat: int, ones: int, twos: int, fours: int) -> int:
    return (ones ^ (seat & 1) - 1) & (twos ^ (seat >> 1 & 1) - 1) & (fours ^ (seat >> 2) - 1)


@inlined
def seat_of(bit: int, ones: int, twos: int, fours: int) -> int:
    return (ones & bit != 0) + 2 * (twos & bit != 0) + 4 * (fours & bit != 0)


@inlined
def marked(cards: int, seat: int, ones: int, twos: int, fours: int) -> Digits:
    """The digits with this seat for some cards whose digits are all 0."""
    return ones | cards & -(seat & 1), twos | cards & -(seat >> 1 & 1), fours | cards & -(seat >> 2)


def digits_of(masks: Iterable[int], seatless: int) -> Digits:
    """From each seat's cards, and those of no seat."""
    digits = seatless, seatless, seatless
    for seat, cards in enumerate(masks):
        digits = marked(cards, seat, *digits)
    return digits
