"""The play of one hand as a small immutable value, and the public blocks that move it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import pyhearts as ph
from pyhearts.core.arguments import MAX_PLAYERS, check_kind
from pyhearts.core.cards import mask_of
from pyhearts.core.errors import HeartsError
from pyhearts.core.passing import exchange
from pyhearts.core.state import log_of
from pyhearts.fast.bits import (
    NO_SEAT,
    NOBODY,
    SUIT,
    Masks,
    cards_of,
    digits_of,
    marked,
    seat_of,
    suit_number,
    suit_of,
)
from pyhearts.fast.jit import block, inlined, pick, set_bits
from pyhearts.fast.rules import (
    PackedRules,
    breaker_played,
    legal_follows,
    legal_leads,
    opener,
    pack_rules,
    winning_card,
    wins_kitty,
)
from pyhearts.fast.scoring import PackedPiles, seat_score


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
def piles_at(rules: PackedRules, at: Position) -> PackedPiles:
    """What has been taken, for scoring. It has the kitty as soon as that is won, seen or not."""
    kitty = 0 if at.kitty_taker == NOBODY else at.kitty
    digits = marked(kitty, at.kitty_taker, at.taker_1, at.taker_2, at.taker_4)
    return PackedPiles(in_tricks(rules, at) | kitty, *digits)


@inlined
def void_suits(at: Position, seat: int) -> int:
    """The suits that a seat has failed to follow: bit 0 for clubs, up to bit 3 for spades."""
    return (at.voids >> (4 * seat)) & 15


@inlined
def hearts_broken(rules: PackedRules, at: Position) -> bool:
    return breaker_played(rules, at.in_hands | at.kitty)


@inlined
def legal(rules: PackedRules, at: Position) -> int:
    hand = held(at, at.turn)
    first_trick = in_tricks(rules, at) == 0
    if at.table:
        return legal_follows(rules, hand, first_trick, at.led)
    return legal_leads(rules, hand, first_trick, at.in_hands | at.kitty)


@inlined
def after(rules: PackedRules, at: Position, bit: int) -> Position:
    """The position after a card that is known to be legal, given as a mask."""
    table = at.table | bit
    led = at.led if at.table else suit_of(bit)
    in_hands = at.in_hands ^ bit
    voids = at.voids | (((bit & led) == 0) << (4 * at.turn + suit_number(led)))
    holders = (at.holder_1, at.holder_2, at.holder_4)
    takers = (at.taker_1, at.taker_2, at.taker_4)
    kitty_taker = at.kitty_taker
    if set_bits(table) < rules.players:
        turn = pick(at.turn + 1 == rules.players, 0, at.turn + 1)
    else:
        turn = holder(at, winning_card(table, led))
        takers = marked(table, turn, *takers)
        if at.kitty and kitty_taker == NOBODY and wins_kitty(rules, table, not in_hands):
            kitty_taker = turn
        table = led = 0
    return Position(turn, table, led, in_hands, at.kitty, kitty_taker, voids, *holders, *takers)


@inlined
def redealt(rules: PackedRules, at: Position, hands: Masks) -> Position:
    """The position with other hands. The unplayed cards that they leave out are the kitty."""
    kitty = unplayed = at.in_hands | at.kitty
    holders = at.holder_1 & ~unplayed, at.holder_2 & ~unplayed, at.holder_4 & ~unplayed
    for seat in range(rules.players):
        holders = marked(hands[seat], seat, *holders)
        kitty &= ~hands[seat]
    holders = marked(kitty, NO_SEAT, *holders)
    takers = (at.taker_1, at.taker_2, at.taker_4)
    in_hands = unplayed ^ kitty
    won_by = at.kitty_taker
    return Position(at.turn, at.table, at.led, in_hands, kitty, won_by, at.voids, *holders, *takers)


@inlined
def opening(rules: PackedRules, hands: Masks, otherwise: int) -> Position:
    """The position at the opening lead. `otherwise` is as for `opener`."""
    at = redealt(rules, Position(0, 0, 0, rules.deck, 0, NOBODY, 0, 0, 0, 0, 0, 0, 0), hands)
    return Position(opener(rules, hands, at.in_hands, otherwise), *at[1:])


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
    if card < 0 or card >= 52 or not ((legal(rules, position) >> card) & 1):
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


_SUIT_NUMBERS = {suit: number for number, suit in enumerate(ph.Suit)}


def pack(source: ph.GameState | ph.View, /) -> tuple[PackedRules, Position]:
    """The rules and the position of a hand in play, for the compiled blocks.

    For a view, the other seats' cards and an unseen kitty are placeholders, which follow from the
    view alone: deal them with `with_hands`.

    Raises:
        HeartsError: No card is to be played.
        RulesError: The rules have a `scoring` or a `restrict` function.
    """
    check_kind(source, ph.GameState, ph.View)
    if source.phase is not ph.Phase.PLAYING:
        raise HeartsError(f"Only a hand in play can be packed, and the phase is {source.phase}.")
    return pack_rules(source.rules, source.hand_index).copy(), position_of(source)


def position_of(source: ph.GameState | ph.View) -> Position:
    """The position in any phase. During the pass, it has the hands as they were dealt."""
    if isinstance(source, ph.GameState):
        holders = [hand.mask for hand in source.hands]
        kitty = source.kitty.mask
    else:
        *holders, kitty = _placeholders(source)
    in_hands = sum(holders)
    gone = source.gone.mask
    takers = [pile.mask for pile in source.taken]
    for seat, card in source.plays:
        holders[seat] |= 1 << card.index
    voids = enumerate(source.voids)
    return Position(
        source.waiting_for[0] if source.waiting_for else 0,
        mask_of(source.table),
        SUIT << (13 * _SUIT_NUMBERS[source.table[0].suit]) if source.table else 0,
        in_hands,
        kitty,
        NOBODY if source.kitty_taker is None else source.kitty_taker,
        sum(1 << (4 * seat + _SUIT_NUMBERS[suit]) for seat, suits in voids for suit in suits),
        *digits_of(holders, gone | kitty),
        *digits_of(takers, gone & ~sum(takers)),
    )


def sent_so_far(state: ph.GameState) -> tuple[int, ...]:
    """Each seat's cards for this hand, with the passes that have been chosen moved."""
    log = log_of(state)
    return exchange(log.dealt, log.passes, log.route)


def _placeholders(view: ph.View) -> list[int]:
    """Each seat's cards and then the kitty, with the unseen cards shared out in order."""
    unseen = list(view.outstanding)
    sizes = [*view.hand_sizes, view.rules.cards_in_kitty]
    seen = {view.seat: view.hand.mask, view.rules.players: view.kitty.mask}
    room = [size - seen.get(holder, 0).bit_count() for holder, size in enumerate(sizes)]
    if sum(room) != len(unseen) or room[view.seat] or min(room) < 0:
        raise HeartsError("No deal fits this view: its hand sizes do not match the cards left.")
    shares = [mask_of(unseen.pop() for _ in range(size)) for size in room]
    return [seen.get(holder, 0) | share for holder, share in enumerate(shares)]
