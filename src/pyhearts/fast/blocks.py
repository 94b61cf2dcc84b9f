"""The public building blocks: the moves on a `Position`, with their arguments checked."""

import numpy as np
from numpy.typing import NDArray

from pyhearts import HeartsError
from pyhearts.fast.compiling import block
from pyhearts.fast.instructions import set_bits
from pyhearts.fast.packed_rules import MAX_PLAYERS, PackedRules
from pyhearts.fast.position import Position, after, held, legal, piles_at, redealt, taken
from pyhearts.fast.scoring import seat_score


@block
def hand_of(position: Position, seat: int) -> int:
    """The cards that a seat holds, as a mask."""
    return held(position, seat) if 0 <= seat < MAX_PLAYERS else 0


@block
def taken_by(rules: PackedRules, position: Position, seat: int) -> int:
    """The cards in a seat's tricks, as a mask. The kitty is never among them."""
    return taken(rules, position, seat) if 0 <= seat < MAX_PLAYERS else 0


@block
def legal_mask(rules: PackedRules, position: Position) -> int:
    """The cards that the seat in turn may play, as a mask. It is 0 when the hand is over."""
    return legal(rules, position)


@block
def play(rules: PackedRules, position: Position, card: int) -> Position:
    """The position after the seat in turn plays the card with this index.

    Raises:
        HeartsError: The card is not in `legal_mask`.
    """
    if card < 0 or card >= 52 or not legal(rules, position) >> card & 1:
        raise HeartsError("That card cannot be played: choose one from legal_mask.")
    return after(rules, position, 1 << card)


@block
def score(rules: PackedRules, position: Position, seat: int, subtract: bool = False) -> int:
    """A seat's score for the finished hand.

    Args:
        rules: From `pack`.
        position: The hand's last position.
        seat: Whose score.
        subtract: Whether a moon subtracts. It counts only under `moon="choice"` and `moon="safe"`,
            since a position knows neither the shooter's choice nor the totals.

    Raises:
        HeartsError: The hand is not over, or the seat is not at the table.
    """
    if position.in_hands:
        raise HeartsError("The hand cannot be scored before its last card.")
    if seat < 0 or seat >= rules.players:
        raise HeartsError("That seat is not at the table.")
    return seat_score(rules, piles_at(rules, position), seat, subtract)


@block
def with_hands(rules: PackedRules, position: Position, hands: NDArray[np.int64]) -> Position:
    """The position with the unplayed cards dealt anew, as in a row of `sample_deals`.

    Under rules with a kitty, it is the unplayed cards that `hands` leaves out.

    Raises:
        HeartsError: `hands` does not share out the unplayed cards as the position needs.
    """
    if len(hands) != rules.players:
        raise HeartsError("hands must have one mask for each seat.")
    left = position.in_hands | position.kitty
    for seat in range(rules.players):
        if hands[seat] & ~left or set_bits(hands[seat]) != set_bits(held(position, seat)):
            raise HeartsError("hands must share out the unplayed cards, keeping each hand's size.")
        left &= ~hands[seat]
    return redealt(rules, position, hands)
