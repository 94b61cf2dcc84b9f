"""The transposition table: bounds on what is still to be scored from the start of a trick.

A position is keyed on relative ranks. Only the order, the holder and the worth of the cards that
are left count, so positions that differ in which low cards were played share an entry. The key is
a Zobrist hash of which over 70 bits are checked, so a false match is not to be expected in any
number of searches that a computer can make.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

import pyhearts as ph
from pyhearts.fast.bits import Masks, draw
from pyhearts.fast.jit import inlined, kernel, leading_zeros, trailing_zeros
from pyhearts.fast.rules import PackedRules

Table: TypeAlias = NDArray[Any]

_ENTRY = np.dtype([("check", np.int64), ("lowest", np.int32), ("highest", np.int32)])
_BUCKET = 4  # A bucket is one line of the processor's cache.
_MOST_ENTRIES = 64 * 2**20 // _ENTRY.itemsize
_UNBOUNDED = 2**31 - 1
# The low bits of `check` hold the lead that did best, and the logarithm of the work done.
_LEAD_BITS, _WORK_BITS = 5, 5
_NOTES = (1 << _LEAD_BITS + _WORK_BITS) - 1


def new_table(cards_left: int) -> Table:
    """Large enough for the search, and no larger, since a fresh page of memory costs time."""
    return np.zeros(min(1 << max(cards_left // 2 + 1, 8), _MOST_ENTRIES), _ENTRY)


def zobrist_words(state: ph.GameState, rules: PackedRules) -> Masks:
    """Two random words for each card in each place among the cards that are left."""
    kinds = np.zeros(64, np.int64)
    for seat, hand in enumerate(state.hands):
        for card in hand:
            alike = int(rules.alike[card.index]) or 1 << card.index
            kinds[card.index] = 8 * alike.bit_length() + seat
    return _words(kinds)


@kernel
def _words(kinds: Masks) -> Masks:
    words = np.empty((52, 64, 2), np.int64)
    for place in range(52):
        for card in range(64):
            for half in range(2):
                number = (place * 512 + kinds[card]) * 4 + 2 * half
                words[place, card, half] = draw(0, number) << 7 ^ draw(0, number + 1)
    return words


@inlined
def key_of(words: Masks, cards: int, past: int) -> tuple[int, int]:
    one, other, place = draw(1, past), draw(2, past) << 7, 0
    while cards:
        card = trailing_zeros(cards) & 63
        one, other = one ^ words[place & 63, card, 0], other ^ words[place & 63, card, 1]
        cards, place = cards & cards - 1, place + 1
    return one, other & ~_NOTES


@inlined
def find(table: Table, one: int, check: int) -> int:
    """The entry with this key or, if there is none, the one in its bucket that cost least."""
    first = ((one & 0xFFFFFFFF) * (len(table) // _BUCKET) >> 32) * _BUCKET
    cheapest = first
    for entry in range(first, first + _BUCKET):
        if table[entry].check & ~_NOTES == check:
            return entry
        if table[entry].check & _NOTES < table[cheapest].check & _NOTES:
            cheapest = entry
    return cheapest


@inlined
def recall(table: Table, one: int, check: int) -> tuple[int, int, int]:
    """The bounds that are known, and the place in its hand of the best lead, or -1."""
    entry = table[find(table, one, check)]
    if entry.check & ~_NOTES != check:
        return -_UNBOUNDED, _UNBOUNDED, -1
    return entry.lowest, entry.highest, (entry.check & (1 << _LEAD_BITS) - 1) - 1


@inlined
def remember(
    table: Table, one: int, check: int, bound: int, is_upper: bool, lead: int, nodes: int
) -> None:
    entry = table[find(table, one, check)]
    notes = entry.check & _NOTES
    if entry.check & ~_NOTES != check:
        entry.lowest, entry.highest, notes = -_UNBOUNDED, _UNBOUNDED, 0
    if is_upper:
        entry.highest = min(entry.highest, bound)
    else:
        entry.lowest = max(entry.lowest, bound)
    work = max(min(64 - leading_zeros(nodes), (1 << _WORK_BITS) - 1), notes >> _LEAD_BITS)
    entry.check = (
        check | work << _LEAD_BITS | (lead + 1 if lead >= 0 else notes & (1 << _LEAD_BITS) - 1)
    )
