"""The play of one hand as a small immutable value. Nothing here checks its arguments."""

from typing import NamedTuple

from pyhearts.fast import mask_rules
from pyhearts.fast.bits import Masks, suit_number, suit_of
from pyhearts.fast.compiling import inlined
from pyhearts.fast.instructions import pick, set_bits
from pyhearts.fast.packed_rules import PackedRules
from pyhearts.fast.scoring import Piles
from pyhearts.fast.seat_digits import NO_SEAT, NOBODY, cards_of, marked, seat_of


class Position(NamedTuple):
    """A hand in play, from `pack`. It is a few ints, so keeping an old one costs nothing.

    Its other fields, and the order of all of them, may change from one release to the next.

    Attributes:
        turn: The seat to play.
        table: The cards of the trick in play, as a mask.
        led: All 13 cards of the suit led, or 0 before the lead.
        in_hands: The cards in all the hands. It is 0 when the hand is over.
        kitty: The cards that were dealt face down, or 0 under rules without a kitty.
    """

    turn: int
    table: int
    led: int
    in_hands: int
    kitty: int
    kitty_taker: int  # Or NOBODY.
    voids: int  # Bit 4 * seat + suit, for each suit that a seat has failed to follow.
    # For each card, the digits of the seat that holds or played it, and of the seat that took it.
    holder_1: int
    holder_2: int
    holder_4: int
    taker_1: int
    taker_2: int
    taker_4: int


@inlined
def held_or_played(at: Position, seat: int) -> int:
    return cards_of(seat, at.holder_1, at.holder_2, at.holder_4)


@inlined
def held(at: Position, seat: int) -> int:
    return at.in_hands & held_or_played(at, seat)


@inlined
def holder(at: Position, bit: int) -> int:
    """The seat that holds, or played, a card. It is NO_SEAT for one in the kitty or `gone`."""
    return seat_of(bit, at.holder_1, at.holder_2, at.holder_4)


@inlined
def taker(at: Position, bit: int) -> int:
    """The seat that took a card in a trick. It is NO_SEAT if a starting position did not say."""
    return seat_of(bit, at.taker_1, at.taker_2, at.taker_4)


@inlined
def gone(at: Position) -> int:
    """The cards that were already missing, if the hand began as a position."""
    return held_or_played(at, NO_SEAT) & ~at.kitty


@inlined
def played(rules: PackedRules, at: Position) -> int:
    """The cards of this hand's plays: the table's too, but not those `gone`."""
    return rules.deck & ~(at.in_hands | held_or_played(at, NO_SEAT))  # type: ignore[no-any-return]


@inlined
def in_tricks(rules: PackedRules, at: Position) -> int:
    """The cards of the finished tricks, with those `gone`."""
    return rules.deck & ~(at.in_hands | at.table | at.kitty)  # type: ignore[no-any-return]


@inlined
def taken(rules: PackedRules, at: Position, seat: int) -> int:
    """The cards in a seat's tricks, which never include the kitty."""
    return in_tricks(rules, at) & cards_of(seat, at.taker_1, at.taker_2, at.taker_4)


@inlined
def piles_at(rules: PackedRules, at: Position) -> Piles:
    """What has been taken, for scoring. It has the kitty as soon as that is won, seen or not."""
    kitty = 0 if at.kitty_taker == NOBODY else at.kitty
    digits = marked(kitty, at.kitty_taker, at.taker_1, at.taker_2, at.taker_4)
    return Piles(in_tricks(rules, at) | kitty, *digits)


@inlined
def void_suits(at: Position, seat: int) -> int:
    """The suits that a seat has failed to follow: bit 0 for clubs, up to bit 3 for spades."""
    return at.voids >> 4 * seat & 15


@inlined
def hearts_broken(rules: PackedRules, at: Position) -> bool:
    return mask_rules.hearts_broken(rules, at.in_hands | at.kitty)


@inlined
def legal(rules: PackedRules, at: Position) -> int:
    hand, first_trick = held(at, at.turn), in_tricks(rules, at) == 0
    if at.table:
        return mask_rules.legal_follows(rules, hand, first_trick, at.led)
    return mask_rules.legal_leads(rules, hand, first_trick, at.in_hands | at.kitty)


@inlined
def after(rules: PackedRules, at: Position, bit: int) -> Position:
    """The position after a card that is known to be legal, given as a mask."""
    table, led, in_hands = at.table | bit, at.led if at.table else suit_of(bit), at.in_hands ^ bit
    voids = at.voids | (bit & led == 0) << 4 * at.turn + suit_number(led)
    holders, takers = (at.holder_1, at.holder_2, at.holder_4), (at.taker_1, at.taker_2, at.taker_4)
    kitty_taker = at.kitty_taker
    if set_bits(table) < rules.players:
        turn = pick(at.turn + 1 == rules.players, 0, at.turn + 1)
    else:
        turn = holder(at, mask_rules.winning_card(table, led))
        takers = marked(table, turn, *takers)
        if at.kitty and kitty_taker == NOBODY and mask_rules.wins_kitty(rules, table, not in_hands):
            kitty_taker = turn
        table = led = 0
    return Position(turn, table, led, in_hands, at.kitty, kitty_taker, voids, *holders, *takers)


@inlined
def redealt(rules: PackedRules, at: Position, hands: Masks) -> Position:
    """The position with other hands. The unplayed cards that they leave out are the kitty."""
    kitty = unplayed = at.in_hands | at.kitty
    holders = at.holder_1 & ~unplayed, at.holder_2 & ~unplayed, at.holder_4 & ~unplayed
    for seat in range(rules.players):
        holders, kitty = marked(hands[seat], seat, *holders), kitty & ~hands[seat]
    holders, takers = marked(kitty, NO_SEAT, *holders), (at.taker_1, at.taker_2, at.taker_4)
    in_hands, won_by = unplayed ^ kitty, at.kitty_taker
    return Position(at.turn, at.table, at.led, in_hands, kitty, won_by, at.voids, *holders, *takers)


@inlined
def opening(rules: PackedRules, hands: Masks, hand_index: int) -> Position:
    """The position at the opening lead."""
    at = redealt(rules, Position(0, 0, 0, rules.deck, 0, NOBODY, 0, 0, 0, 0, 0, 0, 0), hands)
    return Position(mask_rules.opener(rules, hands, at.in_hands, hand_index), *at[1:])
