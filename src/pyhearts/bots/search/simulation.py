"""Plays sampled deals to their end, each seat by the playout policies."""

import numpy as np
from numpy.typing import NDArray

from pyhearts.bots.search import ducking, shooting
from pyhearts.bots.search.playout_view import PlayoutView, Values
from pyhearts.fast import internal as engine
from pyhearts.fast.internal import (
    FRACTION_BITS,
    MAX_PLAYERS,
    NO_MOON,
    Masks,
    PackedRules,
    Position,
    draw,
    inlined,
    kernel,
    set_bits,
    skip,
    threaded_kernel,
    trailing_zeros,
)

_NOBODY, _SEVERAL = -1, -2
# Real opponents are not the playout policy, so it must not be too easy to predict.
_NOISE = 0.4
# A sole taker is a threat from this share of the penalty cards on; the queen adds to its share.
_HARMLESS_SHARE = 0.12
_BIG_SHARE = 0.05


@threaded_kernel
def simulate(
    rules: PackedRules,
    values: Values,
    start: Position,
    me: int,
    route: engine.Route,
    hand_index: int,
    moves: Masks,
    shoots: NDArray[np.bool_],
    deals: Masks,
    key: int,
    scores: Masks,
    moons: NDArray[np.bool_],
) -> None:
    """Fill `scores[move, deal, seat]`. A move is a pass if there is a route, or else a card."""
    hands, passes = np.empty(MAX_PLAYERS, np.int64), np.empty(MAX_PLAYERS, np.int64)
    for deal in range(len(deals)):
        for seat in range(rules.players if route.size else 0):
            passes[seat] = most_dangerous(rules, values, deals[deal, seat], route.size)
        for move in range(len(moves)):
            if route.size:
                passes[me], first = moves[move], 0
                for seat in range(rules.players):
                    hands[seat] = deals[deal, seat]
                for seat in range(rules.players):
                    engine.send_all(rules, route, hands, seat, passes[seat])
                at = engine.opening(rules, hands, hand_index)
            else:
                at, first = engine.redealt(rules, start, deals[deal]), moves[move]
            shooter = me if shoots[move] else _NOBODY
            # Every move meets the same luck, so that it cancels out of their differences.
            end = _play_out(rules, values, at, first, shooter, skip(key, 64 * deal))
            piles = engine.piles_at(rules, end)
            moons[move, deal] = engine.shooter(rules, piles) == me
            for seat in range(rules.players):
                scores[move, deal, seat] = engine.seat_score(rules, piles, seat, False)


@kernel
def most_dangerous(rules: PackedRules, values: Values, hand: int, wanted: int) -> int:
    """The cards that the playout policy would pass."""
    kept = hand
    for _ in range(wanted):
        worst, most, left = 0, -np.inf, kept
        while left:
            card = left & -left
            left ^= card
            risk = ducking.danger(card, kept, rules.deck & ~hand, values)
            if risk > most:
                worst, most = card, risk
        kept ^= worst
    return hand ^ kept


@inlined
def _play_out(
    rules: PackedRules, values: Values, at: Position, card: int, shooter: int, key: int
) -> Position:
    while at.in_hands:
        if not card:
            card = engine.legal(rules, at)
            if card & card - 1:
                card = _choose(rules, values, at, card, shooter == at.turn, key)
        at, card = engine.after(rules, at, card), 0
    return at


@inlined
def _choose(
    rules: PackedRules, values: Values, at: Position, legal: int, shoots: bool, key: int
) -> int:
    taker, share = _sole_taker(rules, at)
    seen = _playout_view(rules, values, at, taker, share)
    weak = 0
    if taker == at.turn or taker == _NOBODY:
        weak = shooting.losers(seen.hand, seen.out)
        shoots = shoots or shooting.is_on(seen, values, weak, share)
    else:
        shoots = False

    best, least = 0, np.inf
    while legal:
        card = legal & -legal
        legal ^= card
        if shoots:
            cost = shooting.cost(card, seen, values, weak)
        else:
            cost = ducking.cost(card, seen, values, rules.players - 1)
        cost += draw(key, trailing_zeros(card)) * (_NOISE / 2.0**FRACTION_BITS)
        if cost < least:
            best, least = card, cost
    return best


@inlined
def _sole_taker(rules: PackedRules, at: Position) -> tuple[int, float]:
    """The seat that has taken every penalty card so far, and its share of all of them."""
    gone = engine.in_tricks(rules, at) & rules.penalty_cards
    if rules.moon == NO_MOON or not gone:
        return _SEVERAL if rules.moon == NO_MOON else _NOBODY, 0.0
    seat = engine.taker(at, gone & -gone)
    if gone & ~engine.taken(rules, at, seat):
        return _SEVERAL, 0.0
    return seat, set_bits(gone) / set_bits(rules.penalty_cards)


@inlined
def _playout_view(
    rules: PackedRules, values: Values, at: Position, taker: int, share: float
) -> PlayoutView:
    hand, later = engine.held(at, at.turn), rules.players - 1 - set_bits(at.table)
    from_next = (at.voids | at.voids << 4 * rules.players) >> 4 * (at.turn + 1)
    best = engine.winning_card(at.table, at.led) if at.table else 0
    on_table, cards = 0.0, at.table & values.scoring
    while cards:
        on_table += values.points[trailing_zeros(cards) & 63]
        cards &= cards - 1
    threat = share - _HARMLESS_SHARE + _BIG_SHARE * (not (at.in_hands | at.table) & values.big)
    distance = taker - at.turn + (rules.players if taker < at.turn else 0)
    return PlayoutView(
        hand,
        at.in_hands & ~hand,
        best,
        on_table,
        later,
        from_next & (1 << 4 * later) - 1,
        not engine.in_tricks(rules, at) and not rules.may_start & rules.penalty_cards,
        max(threat, 0.0) if taker >= 0 and taker != at.turn else 0.0,
        distance <= later or engine.holder(at, best) == taker,
    )
