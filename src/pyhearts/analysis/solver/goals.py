"""What a search is for, and what is sure about that between two tricks without searching."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np

import pyhearts as ph
from pyhearts.core.cards import mask_of
from pyhearts.fast.bits import SUIT, draw, seat_of
from pyhearts.fast.jit import inlined
from pyhearts.fast.position import Position, hearts_broken, held, piles_at
from pyhearts.fast.rules import MAX_PLAYERS, NO_MOON, PackedRules
from pyhearts.fast.scoring import (
    PackedPiles,
    are_partners,
    cards_for_moon,
    moon_cards,
    must_subtract,
    points_in,
    side_cards,
    side_score,
)

Goal: TypeAlias = Any
"""A record, since arrays in a tuple would be reference-counted at every call."""

_GOAL = np.dtype(
    [
        ("seat", np.int64),  # Its side wants a low value, and the others a high one.
        ("for_moon", np.int64),  # The value is 0 for its moon and else 1, in place of its score.
        ("ours", np.int64),  # The cards that its side holds or has played.
        ("bonus_cards", np.int64),
        ("is_safe_moon", np.int64),
        ("hand_index", np.int64),
        ("totals", np.int64, MAX_PLAYERS),
        ("points", np.int64, 64),
    ],
    align=True,
)
_OPEN, _SPOILT = 6, 7  # In place of the seat that alone has taken penalty cards.


def goal_of(state: ph.GameState, seat: int, *, for_moon: bool) -> Goal:
    rules, team = state.rules, state.rules.team(seat)
    goal = np.zeros(1, np.dtype((np.record, _GOAL)))[0]
    goal.seat, goal.for_moon, goal.hand_index = seat, for_moon, state.hand_index
    goal.ours = sum(state.hands[member].mask for member in team)
    goal.ours |= mask_of(card for player, card in state.plays if player in team)
    goal.bonus_cards = (rules.deck & rules.card_points).mask & ~rules.penalty_cards.mask
    goal.is_safe_moon = rules.moon == "safe"
    goal.totals[: rules.players] = state.totals
    goal.points[:52] = list(map(rules.points, ph.Card))
    return goal


class Prospects(NamedTuple):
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
        return int(moon & cards_for_moon(rules, piles, goal.seat) == 0)
    subtract = moon & ours != 0  # A shooter who may choose lowers our score only if it is ours.
    if goal.is_safe_moon:
        subtract = must_subtract(rules, piles, goal.totals, goal.hand_index)
    return side_score(rules, ours, moon, subtract)


@inlined
def prospects(rules: PackedRules, goal: Goal, at: Position) -> Prospects:
    piles = piles_at(rules, at)
    left = rules.deck & ~piles.cards
    taker = _sole_taker(rules, piles)
    past = at.turn | taker << 3 | hearts_broken(rules, at) << 6 | (left & at.kitty != 0) << 7
    if goal.for_moon:
        is_open = taker == _OPEN or taker == _unit(rules, goal.seat)
        return Prospects(
            int(not is_open), int(not is_open or left & rules.penalty_cards != 0), 0, past
        )

    ours = side_cards(rules, piles, goal.seat)
    banked = points_in(rules, ours)
    most_gained = points_in(rules, left & goal.bonus_cards) if goal.bonus_cards else 0
    can_duck = piles.cards != 0 and _can_lose_every_trick(rules, goal, at)
    lowest = banked + most_gained
    highest = banked + (0 if can_duck else points_in(rules, left & rules.penalty_cards))
    if not ours and rules.no_tricks_bonus:
        past |= 1 << 8
        lowest, highest = min(lowest, rules.no_tricks_bonus), max(highest, rules.no_tricks_bonus)
    if taker == _SPOILT:
        return Prospects(lowest, highest, banked, past)

    may_be_sun = rules.sun and cards_for_moon(rules, piles, at.turn) == piles.cards
    past |= may_be_sun << 9
    if goal.is_safe_moon:  # Whether it adds depends on every side's bonus cards.
        bonuses = piles.cards & goal.bonus_cards
        for digit in (piles.cards, piles.ones, piles.twos, piles.fours):
            past = draw(past, digit & bonuses)
    if not left & rules.penalty_cards:
        lowest, highest = 1 << 40, -1 << 40  # The moon is certain.
    gained = points_in(rules, ours & goal.bonus_cards)
    for is_ours in (False, True):
        if taker == _OPEN or are_partners(rules, taker, goal.seat) == is_ours:
            cards = rules.penalty_cards if is_ours else 0
            for moon in (rules.penalty_cards, rules.deck if may_be_sun else rules.penalty_cards):
                for subtract in (is_ours, is_ours != goal.is_safe_moon):
                    score = gained + side_score(rules, cards, moon, subtract)
                    lowest, highest = min(lowest, score + most_gained), max(highest, score)
    return Prospects(lowest, highest, banked, past)


@inlined
def _unit(rules: PackedRules, seat: int) -> int:
    """One number for the seats whose cards count together for a moon."""
    return seat % rules.sides if rules.team_moon else seat


@inlined
def _sole_taker(rules: PackedRules, piles: PackedPiles) -> int:
    penalties = piles.cards & rules.penalty_cards
    if rules.moon == NO_MOON:
        return _SPOILT
    if not penalties:
        return _OPEN
    seat = seat_of(penalties & -penalties, piles.ones, piles.twos, piles.fours)
    return _SPOILT if penalties & ~cards_for_moon(rules, piles, seat) else _unit(rules, seat)


@inlined
def _can_lose_every_trick(rules: PackedRules, goal: Goal, at: Position) -> bool:
    """Whether they lead and, in each suit, the nth lowest card of each of us is below their nth."""
    if are_partners(rules, at.turn, goal.seat):
        return False
    for seat in range(goal.seat % rules.sides, rules.players, rules.sides):
        hand = held(at, seat)
        for shift in (0, 13, 26, 39):
            own, theirs = (
                hand >> shift & SUIT,
                (at.in_hands & ~goal.ours) >> shift & SUIT,
            )
            while own and theirs:
                if own & -own > theirs & -theirs:
                    return False
                own, theirs = own & own - 1, theirs & theirs - 1
    return True
