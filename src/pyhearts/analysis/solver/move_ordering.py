"""Which card to try first. It changes only the time that a search takes."""

from pyhearts.analysis.solver.goals import Goal
from pyhearts.fast.bits import suit_of
from pyhearts.fast.jit import inlined, set_bits, trailing_zeros
from pyhearts.fast.position import Position, held
from pyhearts.fast.rules import PackedRules, winning_card


@inlined
def promise(rules: PackedRules, goal: Goal, at: Position, card: int) -> int:
    """How likely the card is to settle the search for the seat in turn. More is better.

    A side wants the other to take the trick, with points in it, and wants to be rid of high cards.
    """
    suit, is_ours = suit_of(card), bool(card & goal.ours)
    own = held(at, at.turn) & suit
    rivals = at.in_hands & suit & (~goal.ours if is_ours else goal.ours)
    height, guards = set_bits(rivals & card - 1), set_bits(own & card - 1)
    points: int = goal.points[trailing_zeros(card) & 63]
    cost = 40 if points > 1 else 8 * points if points >= 0 else -16
    taker, voids = _outcome_if_all_duck(rules, at, card)
    we_take = bool(taker & goal.ours)
    if goal.for_moon:  # Now each side wants the trick, and to keep its high cards.
        return (40 + cost if we_take == is_ours else -cost) - 2 * height - guards

    value = 40 + cost if we_take != is_ours else -cost
    if at.table and not card & at.led:
        shed = 6 * height - 4 * guards if is_ours else 3 * set_bits(at.in_hands & suit & card - 1)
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
    best, voids, seat = winning_card(at.table | card, led), 0, at.turn
    for _ in range(rules.players - 1 - set_bits(at.table)):
        seat = seat + 1 if seat + 1 < rules.players else 0
        cards = held(at, seat) & led
        best, voids = max(best, cards & -cards), voids + (cards == 0)
    return best, voids
