"""The solver's table of bounds on what is still to be scored from the start of a trick.

A position's *shape* is how many cards of each suit and worth each seat holds. A search also gives
the *relevant* cards: in each suit, all from the lowest that took a trick by its rank. Its bound
holds in every position of that shape whose relevant cards lie in the same order, whatever the small
cards are. This is Ginsberg's partition search, as bridge solvers use it.

The entries of a shape are in one chain, with the last that was of use first. Each has a Zobrist
hash of 64 bits, so a search of a billion nodes has about one chance in a billion of a false match.
"""

from typing import Any, TypeAlias

import numpy as np

import pyhearts as ph
from pyhearts.fast.bits import SUIT, Masks, draw
from pyhearts.fast.jit import inlined, kernel, set_bits, trailing_zeros
from pyhearts.fast.rules import PackedRules

Table: TypeAlias = Any
"""A record, since arrays would be reference-counted at every node."""
Key: TypeAlias = Any

UNSETTLED = 1 << 60

_ENTRY = np.dtype(
    [
        ("check", np.int64),
        ("bound", np.int32),
        ("next", np.int32),  # Entry 0 is not used, and ends a chain.
        ("first_relevant", np.uint8, 4),  # For each suit, a place among the cards that are left.
        ("is_upper", np.bool_),
    ],
    align=True,
)
_MOST_CHAINS = 2**19
_MOST_ENTRIES = 61 * 2**20 // _ENTRY.itemsize
_SHAPE = 52  # The rows of the Zobrist words that follow those of the places.
_CHAIN = 53
_TABLE = np.dtype(
    [
        ("chain_count", np.int64),
        ("room", np.int64),
        ("used", np.int64),
        ("words", np.int64, (_CHAIN + 1, 64)),  # One seat's cards of a suit and worth share theirs.
        ("chains", np.int32, _MOST_CHAINS),  # The first entry of each.
        ("entries", _ENTRY, _MOST_ENTRIES + 1),
    ],
    align=True,
)
KEY = np.dtype(
    [
        ("chain", np.int64),
        ("whole", np.int64),  # The hash of the shape, with `before` at the end of each suit.
        ("before", np.int64, 64),  # For each place, the hash of the cards before it.
        ("card_at", np.uint8, 64),
    ],
    align=True,
)


def new_table(state: ph.GameState, rules: PackedRules) -> Table:
    """Only the pages of memory that it touches cost time, so a small search has few chains."""
    table = np.zeros(1, np.dtype((np.record, _TABLE)))[0]
    table.chain_count = min(16 << (sum(map(len, state.hands)) // 3), _MOST_CHAINS)
    table.room = _MOST_ENTRIES
    kinds = np.zeros(64, np.int64)
    for seat, hand in enumerate(state.hands):
        for card in hand:
            alike = int(rules.alike[card.index]) or 1 << card.index
            kinds[card.index] = 8 * alike.bit_length() + seat
    _draw_words(kinds, table.words)
    return table


@kernel
def _draw_words(kinds: Masks, words: Masks) -> None:
    for row in range(len(words)):
        for card in range(64):
            number = 2 * (512 * row + kinds[card])
            words[row, card] = (draw(0, number) << 7) ^ draw(0, number + 1)


@inlined
def set_key(key: Key, table: Table, cards: int, past: int) -> None:
    """For the position with these cards left. `past` is all else that its value depends on."""
    shape = np.uint64(draw(1, past))
    chain = np.uint64(draw(2, past))
    before = 0
    place = 0
    left = cards
    # Each `& 63` tells the compiler that an index is not negative.
    while left:
        card = trailing_zeros(left) & 63
        left &= left - 1
        shape += np.uint64(table.words[_SHAPE, card])
        chain += np.uint64(table.words[_CHAIN, card])
        before ^= table.words[place & 63, card]
        key.card_at[place & 63] = card
        place += 1
        key.before[place & 63] = before
    key.card_at[place & 63] = 63  # No card.
    key.chain = np.int64(chain) & (table.chain_count - 1)
    key.whole = np.int64(shape)
    for end in (13, 26, 39, 52):
        key.whole ^= key.before[set_bits(cards & ((1 << end) - 1)) & 63]


@inlined
def _check(key: Key, entry: Any) -> int:
    """The hash of the position's shape, and of its cards that the entry takes to be relevant."""
    check: int = key.whole
    for suit in range(4):
        check ^= key.before[entry.first_relevant[suit]]
    return check


@inlined
def recall(table: Table, key: Key, target: int) -> tuple[int, int]:
    """A bound that settles `target`, or UNSETTLED; and the lowest relevant card of each suit."""
    previous = 0
    number = table.chains[key.chain]
    while number:
        entry = table.entries[number]
        if _check(key, entry) == entry.check and (entry.bound <= target) == entry.is_upper:
            if previous:
                table.entries[previous].next = entry.next
                entry.next = table.chains[key.chain]
                table.chains[key.chain] = number
            relevant = 0
            for suit in range(4):  # The place may be past the suit's last card.
                relevant |= (1 << key.card_at[entry.first_relevant[suit]]) & (SUIT << (13 * suit))
            return np.int64(entry.bound), relevant  # type: ignore[return-value]
        previous = number
        number = entry.next
    return UNSETTLED, 0


@inlined
def remember(table: Table, key: Key, cards: int, relevant: int, bound: int, upper: bool) -> None:
    """A table that is full starts again."""
    if table.used == table.room:
        table.used = 0
        for chain in range(table.chain_count):
            table.chains[chain] = 0
    table.used += 1
    entry = table.entries[table.used]
    for suit in range(4):
        first = (relevant & (SUIT << (13 * suit))) | (1 << (13 * (suit + 1)))
        entry.first_relevant[suit] = set_bits(cards & ((first & -first) - 1))
    entry.check = _check(key, entry)
    entry.bound = bound
    entry.is_upper = upper
    entry.next = table.chains[key.chain]
    table.chains[key.chain] = table.used
