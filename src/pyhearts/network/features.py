"""The network's inputs: one row for the situation, and one for each card that could be chosen.

They count cards as a player would, which saves a small network most of its training. `NeuralBot`
runs this code as it stands, and `tables` compiles it, so it keeps to what Numba accepts. Rows start
as zeros. Any change here needs new weights.
"""

from typing import Any, TypeAlias

from pyhearts.network.information_set import PLAYERS, InfoSet

Row: TypeAlias = Any  # A list of floats, or a row of an array.

SITUATION_SIZE, CARD_SIZE, SECRETS_SIZE = 272, 48, 48

SUIT = 0x1FFF
DECK = (1 << 52) - 1
HEARTS = SUIT << 26
QUEEN = 1 << 49
OVER_QUEEN = 3 << 50
UNDER_QUEEN = 0x3FF << 39
_PENALTIES = HEARTS | QUEEN
_ACE_OF_HEARTS = 1 << 38


def count(mask: int) -> int:
    return mask.bit_count()


def length(mask: int) -> int:
    return mask.bit_length()


def unseen(info: InfoSet) -> int:
    """The cards in the other hands."""
    played = info.played
    return DECK & ~(info.hand | played[0] | played[1] | played[2] | played[3])


def choices(info: InfoSet) -> int:
    """The legal cards, keeping only the highest of any that differ in nothing but name."""
    if info.passing:
        return info.legal
    live = unseen(info) | info.table | info.hand
    kept, left = info.legal, info.legal
    while left:
        card = left & -left
        left ^= card
        higher = live & (SUIT << (length(card) - 1) // 13 * 13) & -(card << 1)
        if higher & -higher & info.legal & ~QUEEN and card != QUEEN:
            kept ^= card
    return kept


def describe_situation(info: InfoSet, row: Row) -> None:
    out, cards = unseen(info), info.hand
    while cards:
        row[length(cards & -cards) - 1] = 1.0
        cards &= cards - 1
    for suit in range(4):
        describe_suit(info, out, suit, row, 52 + 24 * suit)
    for seat in range(1, PLAYERS):
        describe_opponent(info, out, seat, row, 148 + 30 * (seat - 1))

    at, on_table = 238, count(info.table)
    if info.passing:
        row[at + count(info.passed)] = 1.0
    else:
        row[at + 3 + on_table] = 1.0
    row[at + 7 + info.pass_offset] = 1.0
    if info.winning:
        suit = (length(info.winning) - 1) // 13
        row[at + 11 + suit] = 1.0
        row[at + 15] = count((out & SUIT << 13 * suit) >> length(info.winning)) / 4
        row[at + 16] = count(info.table & HEARTS) / 2
        row[at + 17] = info.table & QUEEN != 0
    takers = 0
    for seat in range(PLAYERS):
        takers += info.taken[seat] & _PENALTIES != 0
    row[at + 18 + min(takers, 2)] = 1.0
    own = info.taken[0]
    row[at + 21] = count(own & HEARTS) / 4
    row[at + 22] = own & QUEEN != 0
    row[at + 23] = takers == 1 and own & _PENALTIES != 0
    row[at + 24] = count(info.hand) / 8
    row[at + 25] = count(info.hand) == 13
    row[at + 26] = (out | info.hand) & HEARTS != HEARTS
    row[at + 27] = out & QUEEN != 0
    row[at + 28] = count(out & OVER_QUEEN) / 2
    row[at + 29] = count(info.hand & UNDER_QUEEN) / 3 if (out | info.hand) & QUEEN else 0.0
    row[at + 30] = info.received & QUEEN != 0
    row[at + 31] = info.received & OVER_QUEEN != 0
    row[at + 32] = info.passed & QUEEN != 0
    row[at + 33] = info.bold


def describe_suit(info: InfoSet, out: int, suit: int, row: Row, at: int) -> None:
    mine, theirs = info.hand >> 13 * suit & SUIT, out >> 13 * suit & SUIT
    row[at + min(count(mine), 5)] = 1.0
    row[at + 6 + min((count(theirs) + 1) // 2, 4)] = 1.0
    row[at + 11] = count(mine) / 4
    row[at + 12] = count(theirs) / 8
    from_low = from_high = mine | theirs
    for place in range(min(count(from_low), 4) if mine else 0):
        high = 1 << length(from_high) - 1
        row[at + 13 + place] = from_low & -from_low & mine != 0
        row[at + 17 + place] = high & mine != 0
        from_low &= from_low - 1
        from_high ^= high
    received = info.received >> 13 * suit & SUIT
    row[at + 21] = count(received) / 2
    row[at + 22] = length(received & -received) / 13
    row[at + 23] = count(info.passed >> 13 * suit & SUIT) / 2


def describe_opponent(info: InfoSet, out: int, seat: int, row: Row, at: int) -> None:
    played, taken = info.played[seat], info.taken[seat]
    known = info.passed & out if seat == info.pass_offset else 0
    for suit in range(4):
        row[at + suit] = info.voids >> 4 * seat + suit & 1
        cards = played >> 13 * suit & SUIT
        if cards:
            row[at + 4 + suit] = length(cards) / 13
            row[at + 8 + suit] = (14 - length(cards & -cards)) / 13
            row[at + 12 + suit] = length(cards & info.discards >> 13 * suit) / 13
        if known:
            row[at + 16 + suit] = count(known >> 13 * suit & SUIT) / 2
    row[at + 20] = known & QUEEN != 0
    row[at + 21] = known & OVER_QUEEN != 0
    row[at + 22] = known & _ACE_OF_HEARTS != 0
    row[at + 23] = count(taken & HEARTS) / 4
    row[at + 24] = taken & QUEEN != 0
    row[at + 25] = count(taken) / 16
    gone = _PENALTIES & ~(out | info.hand | info.table)
    row[at + 26] = gone != 0 and gone & ~taken == 0
    row[at + 27] = played & info.winning != 0
    row[at + 28] = count(played & info.discards & HEARTS) / 2
    row[at + 29] = played & info.discards != 0


def describe_card(info: InfoSet, out: int, index: int, row: Row) -> None:
    suit, card = index // 13, 1 << index
    mine, theirs = info.hand & SUIT << 13 * suit, out & SUIT << 13 * suit
    above, below = count(theirs >> index), count(theirs & card - 1)
    guards, held = count(mine & card - 1), count(mine)
    row[suit] = 1.0
    row[4 + min(above, 3)] = 1.0
    row[8 + min(below, 4)] = 1.0
    row[13 + min(guards, 3)] = 1.0
    row[17 + min(held - 1, 3)] = 1.0
    row[21] = index % 13 / 6 - 1
    row[22] = above / 4
    row[23] = below / 4
    row[24] = guards / 3
    row[25] = held / 3
    row[26] = mine >> index == 1
    rest = mine ^ card
    if rest:
        second = rest & rest - 1
        row[27] = count(theirs & (rest & -rest) - 1) / 3
        row[28] = count(theirs & (second & -second) - 1) / 4 if second else 0.0
        row[29] = count(theirs >> length(rest)) / 4
    if card == QUEEN:
        row[30] = 1.0
    elif suit == 3 and (out | mine | info.table) & QUEEN:
        row[31 + (card > QUEEN) + (2 if mine & QUEEN else 0)] = 1.0

    best = info.winning
    if info.passing:
        row[35] = 1.0
    elif not best:
        row[36] = 1.0
    elif not best & SUIT << 13 * suit:
        row[37] = 1.0
    elif card > best:
        row[38] = 1.0
        row[39] = above == 0 or count(info.table) == PLAYERS - 1
        row[40] = mine & card - 1 & -best == 0
    else:
        row[41] = 1.0
        row[42] = (mine & best - 1) >> index == 1
    still_to_play = PLAYERS - 1 - count(info.table)
    voids = info.voids >> 4 + suit & 0x111
    row[43] = count(voids & (1 << 4 * still_to_play) - 1)
    row[44] = count(voids) / 2
    row[45] = count(theirs & info.passed & -card)
    row[46] = count(theirs & info.passed & card - 1)
    row[47] = info.received & card != 0


def describe_secrets(hand: int, live: int, row: Row, at: int) -> None:
    """An opponent's hand, for the value alone: only training and search, which deal it, have it."""
    for suit in range(4):
        cards, others = hand >> 13 * suit & SUIT, (live & ~hand) >> 13 * suit & SUIT
        if cards:
            row[at + suit] = 0.5 + count(cards) / 3
            row[at + 4 + suit] = count(others & (cards & -cards) - 1) / 3
            row[at + 8 + suit] = 1 / (1 + count(others >> length(cards)))
    if live & QUEEN:
        row[at + 12] = hand & QUEEN != 0
        row[at + 13] = count(hand & OVER_QUEEN)
        row[at + 14] = 1 / (1 + count(hand & UNDER_QUEEN)) if hand & (QUEEN | OVER_QUEEN) else 0.0
    row[at + 15] = count(hand & 0x7 << 26) / 2
