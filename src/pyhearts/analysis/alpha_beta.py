"""The solver's compiled search: its goal, its bounds, its order of moves and its alpha-beta."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

import pyhearts as ph
from pyhearts.analysis.transpositions import KEY, UNSETTLED, Table, recall, remember, set_key
from pyhearts.core.arguments import MAX_PLAYERS
from pyhearts.core.cards import mask_of
from pyhearts.fast.bits import SUIT, draw, suit_of, top_bit
from pyhearts.fast.games import position_in, store
from pyhearts.fast.jit import inlined, pick, set_bits, threaded_kernel, trailing_zeros
from pyhearts.fast.position import Position, after, hearts_broken, held, legal, piles_at
from pyhearts.fast.rules import PackedRules, distinct_cards, winning_card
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
    relevant: int  # The cards on whose ranks `highest` rests.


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
def _bounds(rules: PackedRules, goal: Goal, at: Position, target: int) -> _Bounds:
    piles = piles_at(rules, at)
    left = rules.deck & ~piles.cards
    shooters = possible_shooters(rules, piles)
    is_kitty_left = (left & at.kitty) != 0
    past = at.turn | (shooters << 3) | (hearts_broken(rules, at) << 9) | (is_kitty_left << 10)
    if goal.for_moon:
        is_lost = not (shooters >> goal.seat) & 1
        may_be_lost = is_lost or (left & rules.penalty_cards) != 0
        return _Bounds(int(is_lost), int(may_be_lost), 0, past, 0)

    ours = side_cards(rules, piles, goal.seat)
    banked = points_in(rules, ours)
    most_gained = points_in(rules, left & goal.bonus_cards) if goal.bonus_cards else 0
    lowest = banked + most_gained
    highest = banked + points_in(rules, left & rules.penalty_cards)
    relevant = 0
    if piles.cards and banked <= target < highest and _can_lose_every_trick(rules, goal, at):
        highest = banked
        relevant = _their_cards_in_our_suits(goal, at)
    if not ours and rules.no_tricks_bonus:
        past |= 1 << 11
        lowest = min(lowest, rules.no_tricks_bonus)
        highest = max(highest, rules.no_tricks_bonus)
    if not shooters:
        return _Bounds(lowest, highest, banked, past, relevant)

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
    return _Bounds(lowest, highest, banked, past, relevant)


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


@inlined
def _their_cards_in_our_suits(goal: Goal, at: Position) -> int:
    suits = 0
    for shift in (0, 13, 26, 39):
        suits |= pick((at.in_hands & goal.ours & (SUIT << shift)) != 0, SUIT << shift, 0)
    return at.in_hands & suits & ~goal.ours  # type: ignore[no-any-return]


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
        ("distinct", np.int64),  # The legal cards, but for those that a higher one stands for.
        ("merged", np.int64),  # Those others.
        ("untried", np.int64),
        ("card", np.int64),  # The one being tried.
        ("best", np.int64),
        ("relevant", np.int64),  # In each suit, `best` rests on no rank below these cards.
        ("key", KEY),
        ("banked", np.int64),
        ("promise", np.int32, 64),  # By card.
    ],
    align=True,
)


def new_stack() -> Stack:
    return np.zeros(53, _FRAME)


@threaded_kernel
def null_window_search(
    rules: PackedRules,
    goal: Goal,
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
        value = _expand(rules, goal, table, frame, target)
        while value != UNSETTLED:
            if depth == 0:
                return value, 0, nodes
            relevant = frame.relevant
            depth -= 1
            frame = stack[depth]
            value = _back_up(rules, goal, table, frame, value, relevant, target)
        card = frame.card = _most_promising(frame)
        frame.untried ^= card
        depth += 1
        store(stack[depth], after(rules, position_in(frame), card))
    return UNSETTLED, depth, nodes


@inlined
def _expand(rules: PackedRules, goal: Goal, table: Table, frame: Any, target: int) -> int:
    """The bound that settles a new position, or else UNSETTLED, with its cards ready to try."""
    at = position_in(frame)
    frame.relevant = 0
    if not at.in_hands:
        return final_value(rules, goal, at)
    if not at.table:
        lowest, highest, banked, past, relevant = _bounds(rules, goal, at, target)
        if lowest > target:
            return lowest
        if highest <= target:
            frame.relevant = relevant
            return highest
        frame.banked = banked
        set_key(frame.key, table, at.in_hands, past)
        bound, frame.relevant = recall(table, frame.key, target - banked)
        if bound != UNSETTLED:
            return banked + bound

    # Of the cards on the table, only the one that is winning can tell two others apart.
    live = at.in_hands | (winning_card(at.table, at.led) if at.table else 0)
    choices = legal(rules, at)
    cards = frame.untried = frame.distinct = distinct_cards(rules, choices, live)
    frame.merged = choices ^ cards
    frame.best = UNSETTLED if cards & goal.ours else -UNSETTLED
    if set_bits(cards) == 1:
        return UNSETTLED  # There is nothing to put in order.
    while cards:
        card = cards & -cards
        cards ^= card
        frame.promise[trailing_zeros(card) & 63] = promise(rules, goal, at, card)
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
def _back_up(
    rules: PackedRules, goal: Goal, table: Table, frame: Any, value: int, relevant: int, target: int
) -> int:
    """Takes in the bound for the card just tried. Returns the frame's own, once that is settled."""
    at = position_in(frame)
    is_ours = (frame.card & goal.ours) != 0
    best: int = min(frame.best, value) if is_ours else max(frame.best, value)
    frame.best = best
    followed = (at.table | frame.card) & at.led
    if set_bits(at.table) + 1 == rules.players and set_bits(followed) > 1:
        relevant |= top_bit(followed)  # It took the trick by its rank.
    if (value <= target) == is_ours:
        frame.relevant = relevant
    else:
        _rule_out(rules, frame, relevant)
        if frame.untried:
            return UNSETTLED
    if not at.table:
        bound = best - frame.banked
        remember(table, frame.key, at.in_hands, frame.relevant, bound, best <= target)
    return best


@inlined
def _rule_out(rules: PackedRules, frame: Any, relevant: int) -> None:
    """Notes that the card just tried has failed, with any that would fail for the same reason."""
    card = frame.card
    suit = suit_of(card)
    in_suit = relevant & suit
    small = suit & ((in_suit & -in_suit) - 1)
    if card & small:
        frame.untried &= ~(small & rules.alike[trailing_zeros(card) & 63])
    else:  # The cards that it stands for are its equals only while they keep their ranks.
        relevant |= frame.merged & (card - 1) & -top_bit(frame.distinct & (card - 1))
    frame.relevant |= relevant
