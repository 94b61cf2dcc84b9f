"""Plays sampled deals to their end, each seat by the playout policies."""

import numpy as np
from numpy.typing import NDArray

from pyhearts.bots.search import ducking, shooting
from pyhearts.bots.search.outcomes import Outcomes, Start, record
from pyhearts.bots.search.playout_view import Values, moon_prospect, playout_view
from pyhearts.fast import position
from pyhearts.fast.bits import FRACTION_BITS, NOBODY, Masks, draw, skip
from pyhearts.fast.jit import inlined, kernel, threaded_kernel, trailing_zeros
from pyhearts.fast.position import Position
from pyhearts.fast.rules import MAX_PLAYERS, PackedRules, send

# Real opponents are not the playout policy, so it must not be too easy to predict.
_NOISE = 0.4


@threaded_kernel
def simulate(
    rules: PackedRules,
    goal: PackedRules,
    values: Values,
    start: Start,
    moves: Masks,
    shoots: NDArray[np.bool_],
    deals: Masks,
    key: int,
    outcomes: Outcomes,
) -> None:
    """Fill `outcomes`, scored by `goal`. A row of `moves` is a pass in order, or else one card."""
    me = start.seat
    route = start.route
    before_my_pass = np.empty(MAX_PLAYERS, np.int64)
    hands = np.empty(MAX_PLAYERS, np.int64)
    for deal in range(len(deals)):
        if route.size:
            _pass_for_the_others(rules, values, start, deals[deal], before_my_pass)
        luck = skip(key, 64 * deal)  # The same for every move, so that it cancels out.
        for move in range(len(moves)):
            if route.size:
                for seat in range(rules.players):
                    hands[seat] = before_my_pass[seat]
                for place in range(route.size):
                    send(rules, route, hands, me, place, moves[move, place])
                at = position.opening(rules, hands, start.hand_index)
            else:
                at = position.redealt(rules, start.position, deals[deal])
                at = position.after(rules, at, moves[move, 0])
            shooter = me if shoots[move] else NOBODY
            while at.in_hands:
                card = position.legal(rules, at)
                if card & (card - 1):
                    card = _choose(rules, goal, values, at, card, shooter == at.turn, luck)
                at = position.after(rules, at, card)
            record(goal, start, position.piles_at(rules, at), outcomes, move, deal)


@kernel
def most_dangerous(rules: PackedRules, values: Values, dealt: int, kept: int) -> int:
    """The card that the playout policy would pass next, from what it has `kept` so far."""
    worst = 0
    most = -np.inf
    left = kept & rules.passable
    while left:
        card = left & -left
        left ^= card
        danger = ducking.danger(card, kept, rules.deck & ~dealt, values)
        if danger > most:
            worst = card
            most = danger
    return worst


@inlined
def _pass_for_the_others(
    rules: PackedRules, values: Values, start: Start, dealt: Masks, hands: Masks
) -> None:
    for seat in range(rules.players):
        hands[seat] = dealt[seat]
    for seat in range(rules.players):
        kept = dealt[seat]
        for left in range(0 if seat == start.seat else start.route.size):
            card = most_dangerous(rules, values, dealt[seat], kept)
            send(rules, start.route, hands, seat, start.route.size - 1 - left, card)
            kept ^= card


@inlined
def _choose(
    rules: PackedRules,
    goal: PackedRules,
    values: Values,
    at: Position,
    legal: int,
    shoots: bool,
    key: int,
) -> int:
    moon = moon_prospect(goal, at)
    seen = playout_view(rules, values, at, moon)
    weak = 0
    if (moon.seats >> at.turn) & 1:
        weak = shooting.losers(seen.hand, seen.out)
        shoots = shoots or seen.team_shoots or shooting.is_on(seen, values, weak, moon.share)
    else:
        shoots = False

    best = 0
    least = np.inf
    while legal:
        card = legal & -legal
        legal ^= card
        if shoots:
            cost = shooting.cost(card, seen, values, weak)
        else:
            cost = ducking.cost(card, seen, values, rules.players - 1)
        cost += draw(key, trailing_zeros(card)) * (_NOISE / 2.0**FRACTION_BITS)
        if cost < least:
            best = card
            least = cost
    return best
