"""The play of one hand as a small immutable value, and the blocks that work on it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pyhearts import HeartsError
from pyhearts.fast import mask_rules
from pyhearts.fast.bits import suit_of
from pyhearts.fast.compiling import block, inlined
from pyhearts.fast.instructions import pick, set_bits
from pyhearts.fast.mask_rules import Masks
from pyhearts.fast.packed_rules import MAX_PLAYERS, PackedRules


class Position(NamedTuple):
    """A hand in play, from `pack`. It is a few ints, so keeping an old one costs nothing.

    Its other fields, and the order of all of them, may change from one release to the next.

    Attributes:
        turn: The seat to play.
        table: The cards of the trick in play, as a mask.
        led: All 13 cards of the suit led, or 0 before the lead.
        in_hands: The cards not yet played. It is 0 when the hand is over.
    """

    turn: int
    table: int
    led: int
    in_hands: int
    # For each card, the binary digits of the seat that holds or played it, and of the seat that
    # took it. A mask for each seat would need indexing, which keeps a value out of the registers.
    holder_1: int
    holder_2: int
    holder_4: int
    taker_1: int
    taker_2: int
    taker_4: int


@block
def hand_of(position: Position, seat: int) -> int:
    """The cards that a seat holds, as a mask."""
    return held(position, seat) if 0 <= seat < MAX_PLAYERS else 0


@block
def taken_by(rules: PackedRules, position: Position, seat: int) -> int:
    """The cards in a seat's tricks, as a mask."""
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
        subtract: What a shooter chooses. It counts only under `moon="choice"`.

    Raises:
        HeartsError: The hand is not over, or the seat is not at the table.
    """
    if position.in_hands:
        raise HeartsError("The hand cannot be scored before its last card.")
    if seat < 0 or seat >= rules.players:
        raise HeartsError("That seat is not at the table.")
    return final_score(rules, position, seat, subtract)


@block
def with_hands(rules: PackedRules, position: Position, hands: NDArray[np.int64]) -> Position:
    """The position with the unplayed cards dealt anew, as in a row of `sample_deals`.

    Raises:
        HeartsError: `hands` does not share out the unplayed cards as the position needs.
    """
    if len(hands) != rules.players:
        raise HeartsError("hands must have one mask for each seat.")
    left = position.in_hands
    for seat in range(rules.players):
        if hands[seat] & ~left or set_bits(hands[seat]) != set_bits(held(position, seat)):
            raise HeartsError("hands must share out the unplayed cards, keeping each hand's size.")
        left &= ~hands[seat]
    return redealt(rules, position, hands)


@inlined
def _cards_of(seat: int, ones: int, twos: int, fours: int) -> int:
    return (ones ^ (seat & 1) - 1) & (twos ^ (seat >> 1 & 1) - 1) & (fours ^ (seat >> 2) - 1)


@inlined
def _seat_of(bit: int, ones: int, twos: int, fours: int) -> int:
    return (ones & bit != 0) + 2 * (twos & bit != 0) + 4 * (fours & bit != 0)


@inlined
def _mark(cards: int, seat: int, ones: int, twos: int, fours: int) -> tuple[int, int, int]:
    return ones | cards & -(seat & 1), twos | cards & -(seat >> 1 & 1), fours | cards & -(seat >> 2)


@inlined
def held_or_played(at: Position, seat: int) -> int:
    return _cards_of(seat, at.holder_1, at.holder_2, at.holder_4)


@inlined
def held(at: Position, seat: int) -> int:
    return at.in_hands & held_or_played(at, seat)


@inlined
def holder(at: Position, bit: int) -> int:
    """The seat that holds, or played, a card."""
    return _seat_of(bit, at.holder_1, at.holder_2, at.holder_4)


@inlined
def taker(at: Position, bit: int) -> int:
    """The seat that took a card."""
    return _seat_of(bit, at.taker_1, at.taker_2, at.taker_4)


@inlined
def in_tricks(rules: PackedRules, at: Position) -> int:
    return rules.deck & ~(at.in_hands | at.table)  # type: ignore[no-any-return]


@inlined
def taken(rules: PackedRules, at: Position, seat: int) -> int:
    return in_tricks(rules, at) & _cards_of(seat, at.taker_1, at.taker_2, at.taker_4)


@inlined
def legal(rules: PackedRules, at: Position) -> int:
    hand, first_trick = held(at, at.turn), in_tricks(rules, at) == 0
    if at.table:
        return mask_rules.legal_follows(rules, hand, first_trick, at.led)
    return mask_rules.legal_leads(rules, hand, first_trick, at.in_hands)


@inlined
def after(rules: PackedRules, at: Position, bit: int) -> Position:
    """`play`, for a card that is known to be legal, given as a mask."""
    table, led = at.table | bit, at.led if at.table else suit_of(bit)
    takers = at.taker_1, at.taker_2, at.taker_4
    if set_bits(table) < rules.players:
        turn = pick(at.turn + 1 == rules.players, 0, at.turn + 1)
    else:
        turn = holder(at, mask_rules.winning_card(table, led))
        takers = _mark(table, turn, *takers)
        table = led = 0
    return Position(
        turn, table, led, at.in_hands ^ bit, at.holder_1, at.holder_2, at.holder_4, *takers
    )


@inlined
def redealt(rules: PackedRules, at: Position, hands: Masks) -> Position:
    played = ~at.in_hands
    ones, twos, fours = at.holder_1 & played, at.holder_2 & played, at.holder_4 & played
    for seat in range(rules.players):
        ones, twos, fours = _mark(hands[seat], seat, ones, twos, fours)
    return Position(
        at.turn,
        at.table,
        at.led,
        at.in_hands,
        ones,
        twos,
        fours,
        at.taker_1,
        at.taker_2,
        at.taker_4,
    )


@inlined
def opening(rules: PackedRules, hands: Masks, hand_index: int) -> Position:
    """The position at the opening lead."""
    leader = mask_rules.opener(rules, hands, hand_index)
    return redealt(rules, Position(leader, 0, 0, rules.deck, 0, 0, 0, 0, 0, 0), hands)


@inlined
def shooter(rules: PackedRules, at: Position) -> int:
    """The seat that has taken every penalty card, or -1."""
    seat = taker(at, rules.penalty_cards & -rules.penalty_cards)
    return pick(mask_rules.shoots(rules, taken(rules, at, seat)), seat, -1)


@inlined
def final_score(rules: PackedRules, at: Position, seat: int, subtract: bool) -> int:
    moon = shooter(rules, at)
    shooters_cards = taken(rules, at, moon) if moon >= 0 else 0
    return mask_rules.seat_score(rules, taken(rules, at, seat), shooters_cards, subtract)
