"""A null-window alpha-beta search. Its stack is an array, so that it can pause and go on."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pyhearts.analysis.solver import transpositions
from pyhearts.analysis.solver.goals import Goal, final_value, prospects
from pyhearts.analysis.solver.move_ordering import promise
from pyhearts.analysis.solver.transpositions import Table
from pyhearts.fast.bits import Masks
from pyhearts.fast.games import position_in, store
from pyhearts.fast.jit import inlined, pick, set_bits, threaded_kernel, trailing_zeros
from pyhearts.fast.position import Position, after, held, legal
from pyhearts.fast.rules import PackedRules, distinct_cards, winning_card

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
def search(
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
    at, lead = position_in(frame), -1
    if not at.in_hands:
        return final_value(rules, goal, at)
    if not at.table:
        lowest, highest, banked, past = prospects(rules, goal, at)
        if lowest <= target < highest:
            one, check = transpositions.key_of(words, at.in_hands, past)
            frame.key[0], frame.key[1], frame.banked = one, check, banked
            low, high, lead = transpositions.recall(table, one, check)
            lowest, highest = max(lowest, banked + low), min(highest, banked + high)
        if not lowest <= target < highest:
            return highest if highest <= target else lowest

    # Of the cards on the table, only the one that is winning can tell two others apart.
    live = at.in_hands | (winning_card(at.table, at.led) if at.table else 0)
    cards = frame.untried = distinct_cards(rules, legal(rules, at), live)
    frame.best = UNSETTLED if cards & goal.ours else -UNSETTLED
    hand = held(at, at.turn)
    while cards & cards - 1 or (cards and cards != frame.untried):
        card = cards & -cards
        cards ^= card
        did_best = set_bits(hand & card - 1) == lead
        frame.promise[trailing_zeros(card) & 63] = (
            1 << 20 if did_best else promise(rules, goal, at, card)
        )
    return UNSETTLED


@inlined
def _most_promising(frame: Any) -> int:
    cards = frame.untried
    best = trailing_zeros(cards) & 63
    while cards & cards - 1:
        cards &= cards - 1
        card = trailing_zeros(cards) & 63
        best = pick(frame.promise[card] >= frame.promise[best], card, best) & 63
    return 1 << best


@inlined
def _back_up(goal: Goal, table: Table, frame: Any, value: int, target: int, nodes: int) -> int:
    """Takes in the bound for the card just tried. Returns the frame's own, once that is settled."""
    is_ours = frame.card & goal.ours != 0
    best: int = min(frame.best, value) if is_ours else max(frame.best, value)
    frame.best, succeeds = best, (value <= target) == is_ours
    if frame.untried and not succeeds:
        return UNSETTLED
    at = position_in(frame)
    if not at.table:
        lead = set_bits(held(at, at.turn) & frame.card - 1) if succeeds else -1
        bound, work = best - frame.banked, nodes - frame.nodes_before
        transpositions.remember(
            table, frame.key[0], frame.key[1], bound, best <= target, lead, work
        )
    return best
