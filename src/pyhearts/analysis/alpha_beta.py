"""The solver's compiled search: its goal, its table, its order of moves and its alpha-beta."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

import pyhearts as ph
from pyhearts.core.cards import mask_of
from pyhearts.fast.bits import SUIT, Masks, draw, suit_of
from pyhearts.fast.games import position_in, store
from pyhearts.fast.jit import (
    inlined,
    kernel,
    leading_zeros,
    pick,
    set_bits,
    threaded_kernel,
    trailing_zeros,
)
from pyhearts.fast.position import Position, after, hearts_broken, held, legal, piles_at
from pyhearts.fast.rules import MAX_PLAYERS, PackedRules, distinct_cards, winning_card
from pyhearts.fast.scoring import (
    are_partners,
    cards_for_moon,
    moon_cards,
    must_subtract,
    points_in,
    possible_shooters,
    side_cards,
    side_score,
)

Goal: TypeAlias = Any
"""A record, since arrays in a tuple would be reference-counted at every call."""

_GOAL = np.dtype(
    [
        ("seat", np.int64),  # Its side wants a low value, and the others a high one.
        ("for_moon", np.int64),  # If set, the value is 0 if it shoots the moon, and else 1.
        ("team", np.int64),  # A bit for each seat of its side.
        ("ours", np.int64),  # The cards that its side holds or has played.
        ("bonus_cards", np.int64),
        ("is_safe_moon", np.int64),
        ("hand_index", np.int64),
        ("totals", np.int64, MAX_PLAYERS),
        ("points", np.int64, 64),
    ],
    align=True,
)


def pack_goal(state: ph.GameState, seat: int, *, for_moon: bool) -> Goal:
    rules = state.rules
    team = state.rules.team(seat)
    goal = np.zeros(1, np.dtype((np.record, _GOAL)))[0]
    goal.seat = seat
    goal.for_moon = for_moon
    goal.hand_index = state.hand_index
    goal.team = sum(1 << member for member in team)
    goal.ours = sum(state.hands[member].mask for member in team)
    goal.ours |= mask_of(card for player, card in state.plays if player in team)
    goal.bonus_cards = rules._bonus_cards.mask
    goal.is_safe_moon = rules.moon == "safe"
    goal.totals[: rules.players] = state.totals
    goal.points[:52] = list(map(rules.points, ph.Card))
    return goal


class _Bounds(NamedTuple):
    """Positions with the same cards left and the same `past` have the same value less `banked`."""

    lowest: int
    highest: int
    banked: int
    past: int


@inlined
def final_value(rules: PackedRules, goal: Goal, at: Position) -> int:
    piles = piles_at(rules, at)
    ours = side_cards(rules, piles, goal.seat)
    moon = moon_cards(rules, piles)
    if goal.for_moon:
        return int((moon & cards_for_moon(rules, piles, goal.seat)) == 0)
    subtract = (moon & ours) != 0  # A shooter who may choose lowers our score only if it is ours.
    if goal.is_safe_moon:
        subtract = must_subtract(rules, piles, goal.totals, goal.hand_index)
    return side_score(rules, ours, moon, subtract)


@inlined
def _bounds(rules: PackedRules, goal: Goal, at: Position) -> _Bounds:
    piles = piles_at(rules, at)
    left = rules.deck & ~piles.cards
    shooters = possible_shooters(rules, piles)
    is_kitty_left = (left & at.kitty) != 0
    past = at.turn | (shooters << 3) | (hearts_broken(rules, at) << 9) | (is_kitty_left << 10)
    if goal.for_moon:
        is_lost = not (shooters >> goal.seat) & 1
        may_be_lost = is_lost or (left & rules.penalty_cards) != 0
        return _Bounds(int(is_lost), int(may_be_lost), 0, past)

    ours = side_cards(rules, piles, goal.seat)
    banked = points_in(rules, ours)
    most_gained = points_in(rules, left & goal.bonus_cards) if goal.bonus_cards else 0
    can_duck = piles.cards != 0 and _can_lose_every_trick(rules, goal, at)
    lowest = banked + most_gained
    highest = banked + (0 if can_duck else points_in(rules, left & rules.penalty_cards))
    if not ours and rules.no_tricks_bonus:
        past |= 1 << 11
        lowest = min(lowest, rules.no_tricks_bonus)
        highest = max(highest, rules.no_tricks_bonus)
    if not shooters:
        return _Bounds(lowest, highest, banked, past)

    # A moon is still possible, so the bounds must also cover every way that it could be scored.
    may_be_sun = rules.sun and cards_for_moon(rules, piles, at.turn) == piles.cards
    past |= may_be_sun << 12
    if goal.is_safe_moon:  # Whether it adds depends on every side's bonus cards.
        bonuses = piles.cards & goal.bonus_cards
        for digit in (piles.cards, piles.ones, piles.twos, piles.fours):
            past = draw(past, digit & bonuses)
    if not left & rules.penalty_cards:
        # The moon is certain, so the bounds without one do not count.
        lowest = 1 << 40
        highest = -lowest
    gained = points_in(rules, ours & goal.bonus_cards)
    largest_moon = rules.deck if may_be_sun else rules.penalty_cards
    for is_ours in (False, True):
        if shooters & (goal.team if is_ours else ~goal.team):
            cards = rules.penalty_cards if is_ours else 0
            for moon in (rules.penalty_cards, largest_moon):
                for subtract in (is_ours, is_ours != goal.is_safe_moon):
                    score = gained + side_score(rules, cards, moon, subtract)
                    lowest = min(lowest, score + most_gained)
                    highest = max(highest, score)
    return _Bounds(lowest, highest, banked, past)


@inlined
def _can_lose_every_trick(rules: PackedRules, goal: Goal, at: Position) -> bool:
    """Whether they lead and, in each suit, the nth lowest card of each of us is below their nth."""
    if are_partners(rules, at.turn, goal.seat):
        return False
    for seat in range(goal.seat % rules.sides, rules.players, rules.sides):
        hand = held(at, seat)
        for shift in (0, 13, 26, 39):
            own = (hand >> shift) & SUIT
            theirs = ((at.in_hands & ~goal.ours) >> shift) & SUIT
            while own and theirs:
                if (own & -own) > (theirs & -theirs):
                    return False
                own, theirs = own & (own - 1), theirs & (theirs - 1)
    return True


# The transposition table holds bounds on what is still to be scored from the start of a trick.
#
# A position is keyed on relative ranks. Only the order, the holder and the worth of the cards that
# are left count, so positions that differ in which low cards were played share an entry. The key is
# a Zobrist hash of which over 70 bits are checked, so a false match is not to be expected in any
# number of searches that a computer can make.
Table: TypeAlias = NDArray[Any]

_ENTRY = np.dtype([("check", np.int64), ("lowest", np.int32), ("highest", np.int32)])
_BUCKET = 4  # A bucket is one line of the processor's cache.
_MOST_ENTRIES = 64 * 2**20 // _ENTRY.itemsize
_UNBOUNDED = 2**31 - 1
# The low bits of `check` hold the lead that did best, and the logarithm of the work done.
_LEAD_BITS, _WORK_BITS = 5, 5
_NOTES = (1 << (_LEAD_BITS + _WORK_BITS)) - 1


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
                words[place, card, half] = (draw(0, number) << 7) ^ draw(0, number + 1)
    return words


@inlined
def zobrist_key(words: Masks, cards: int, past: int) -> tuple[int, int]:
    one = draw(1, past)
    other = draw(2, past) << 7
    place = 0
    while cards:
        card = trailing_zeros(cards) & 63
        one ^= words[place & 63, card, 0]
        other ^= words[place & 63, card, 1]
        cards &= cards - 1
        place += 1
    return one, other & ~_NOTES


@inlined
def _slot(table: Table, one: int, check: int) -> int:
    """The entry with this key or, if there is none, the one in its bucket that cost least."""
    first = (((one & 0xFFFFFFFF) * (len(table) // _BUCKET)) >> 32) * _BUCKET
    cheapest = first
    for entry in range(first, first + _BUCKET):
        if (table[entry].check & ~_NOTES) == check:
            return entry
        if (table[entry].check & _NOTES) < (table[cheapest].check & _NOTES):
            cheapest = entry
    return cheapest


@inlined
def recall(table: Table, one: int, check: int) -> tuple[int, int, int]:
    """The bounds that are known, and the place in its hand of the best lead, or -1."""
    entry = table[_slot(table, one, check)]
    if (entry.check & ~_NOTES) != check:
        return -_UNBOUNDED, _UNBOUNDED, -1
    return entry.lowest, entry.highest, (entry.check & ((1 << _LEAD_BITS) - 1)) - 1


@inlined
def remember(
    table: Table, one: int, check: int, bound: int, is_upper: bool, lead: int, nodes: int
) -> None:
    entry = table[_slot(table, one, check)]
    notes = entry.check & _NOTES
    if (entry.check & ~_NOTES) != check:
        entry.lowest = -_UNBOUNDED
        entry.highest = _UNBOUNDED
        notes = 0
    if is_upper:
        entry.highest = min(entry.highest, bound)
    else:
        entry.lowest = max(entry.lowest, bound)
    work = max(min(64 - leading_zeros(nodes), (1 << _WORK_BITS) - 1), notes >> _LEAD_BITS)
    lead_note = lead + 1 if lead >= 0 else notes & ((1 << _LEAD_BITS) - 1)
    entry.check = check | (work << _LEAD_BITS) | lead_note


@inlined
def promise(rules: PackedRules, goal: Goal, at: Position, card: int) -> int:
    """How likely the card is to settle the search for the seat in turn. More is better.

    It orders the cards, which changes only the time that a search takes. A side wants the other
    to take the trick, with points in it, and wants to be rid of high cards.
    """
    suit = suit_of(card)
    is_ours = bool(card & goal.ours)
    own = held(at, at.turn) & suit
    rivals = at.in_hands & suit & (~goal.ours if is_ours else goal.ours)
    height = set_bits(rivals & (card - 1))
    guards = set_bits(own & (card - 1))
    points: int = goal.points[trailing_zeros(card) & 63]
    cost = 40 if points > 1 else 8 * points if points >= 0 else -16
    taker, voids = _outcome_if_all_duck(rules, at, card)
    we_take = bool(taker & goal.ours)
    if goal.for_moon:  # Now each side wants the trick, and to keep its high cards.
        return (40 + cost if we_take == is_ours else -cost) - 2 * height - guards

    value = 40 + cost if we_take != is_ours else -cost
    if at.table and not card & at.led:
        shed = 6 * height - 4 * guards if is_ours else 3 * set_bits(at.in_hands & suit & (card - 1))
        return value + shed - 2 * set_bits(own)
    if at.table:
        return value + 2 * (height + guards)
    if is_ours:
        return value + 2 * (height - set_bits(own)) - 8 * voids * we_take
    lead = 8 * voids + 2 * guards if we_take else -4 * height - 20 * (rivals == 0)
    return value + lead


@inlined
def _outcome_if_all_duck(rules: PackedRules, at: Position, card: int) -> tuple[int, int]:
    """The card that takes the trick if the later seats play low, and how many cannot follow."""
    led = at.led if at.table else suit_of(card)
    best = winning_card(at.table | card, led)
    voids = 0
    seat = at.turn
    for _ in range(rules.players - 1 - set_bits(at.table)):
        seat = seat + 1 if seat + 1 < rules.players else 0
        cards = held(at, seat) & led
        best = max(best, cards & -cards)
        voids += cards == 0
    return best, voids


Stack: TypeAlias = NDArray[Any]

_FRAME = np.dtype(
    [
        ("position", np.int64, len(Position._fields)),
        ("untried", np.int64),
        ("card", np.int64),  # The one being tried.
        ("best", np.int64),
        ("key", np.int64, 2),
        ("banked", np.int64),
        ("nodes_before", np.int64),
        ("promise", np.int32, 64),  # By card.
    ],
    align=True,
)
UNSETTLED = 1 << 60


def new_stack() -> Stack:
    return np.zeros(53, _FRAME)


@threaded_kernel
def null_window_search(
    rules: PackedRules,
    goal: Goal,
    words: Masks,
    table: Table,
    stack: Stack,
    target: int,
    depth: int,
    nodes: int,
    pause_at: int,
) -> tuple[int, int, int]:
    """Whether the value of the position in `stack[0]` is at most `target`.

    Returns a bound on the value: an upper one if that is at most `target`, and else a lower one.
    At `pause_at` nodes it returns UNSETTLED, and the depth and the count from which to go on.
    """
    while nodes < pause_at:
        nodes += 1
        frame = stack[depth]
        frame.nodes_before = nodes
        value = _expand(rules, goal, words, table, frame, target)
        while value != UNSETTLED:
            if depth == 0:
                return value, 0, nodes
            depth -= 1
            frame = stack[depth]
            value = _back_up(goal, table, frame, value, target, nodes)
        card = frame.card = _most_promising(frame)
        frame.untried ^= card
        depth += 1
        store(stack[depth], after(rules, position_in(frame), card))
    return UNSETTLED, depth, nodes


@inlined
def _expand(
    rules: PackedRules, goal: Goal, words: Masks, table: Table, frame: Any, target: int
) -> int:
    """The bound that settles a new position, or else UNSETTLED, with its cards ready to try."""
    at = position_in(frame)
    lead = -1
    if not at.in_hands:
        return final_value(rules, goal, at)
    if not at.table:
        lowest, highest, banked, past = _bounds(rules, goal, at)
        if lowest <= target < highest:
            one, check = zobrist_key(words, at.in_hands, past)
            frame.key[0] = one
            frame.key[1] = check
            frame.banked = banked
            low, high, lead = recall(table, one, check)
            lowest = max(lowest, banked + low)
            highest = min(highest, banked + high)
        if not lowest <= target < highest:
            return highest if highest <= target else lowest

    # Of the cards on the table, only the one that is winning can tell two others apart.
    live = at.in_hands | (winning_card(at.table, at.led) if at.table else 0)
    cards = frame.untried = distinct_cards(rules, legal(rules, at), live)
    frame.best = UNSETTLED if cards & goal.ours else -UNSETTLED
    hand = held(at, at.turn)
    if set_bits(cards) == 1:
        return UNSETTLED  # There is nothing to put in order.
    while cards:
        card = cards & -cards
        cards ^= card
        did_best = set_bits(hand & (card - 1)) == lead
        frame.promise[trailing_zeros(card) & 63] = (
            1 << 20 if did_best else promise(rules, goal, at, card)
        )
    return UNSETTLED


@inlined
def _most_promising(frame: Any) -> int:
    cards = frame.untried
    best = trailing_zeros(cards) & 63
    while cards & (cards - 1):
        cards &= cards - 1
        card = trailing_zeros(cards) & 63
        best = pick(frame.promise[card] >= frame.promise[best], card, best) & 63
    return 1 << best


@inlined
def _back_up(goal: Goal, table: Table, frame: Any, value: int, target: int, nodes: int) -> int:
    """Takes in the bound for the card just tried. Returns the frame's own, once that is settled."""
    is_ours = (frame.card & goal.ours) != 0
    best: int = min(frame.best, value) if is_ours else max(frame.best, value)
    frame.best = best
    succeeds = (value <= target) == is_ours
    if frame.untried and not succeeds:
        return UNSETTLED
    at = position_in(frame)
    if not at.table:
        lead = set_bits(held(at, at.turn) & (frame.card - 1)) if succeeds else -1
        bound = best - frame.banked
        work = nodes - frame.nodes_before
        remember(table, frame.key[0], frame.key[1], bound, best <= target, lead, work)
    return best
