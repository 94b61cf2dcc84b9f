"""Observations of an array of games, in the layout of `pyhearts.encoding`."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pyhearts.fast import position, scoring
from pyhearts.fast.bits import NOBODY, Masks
from pyhearts.fast.games import PLAYING, Games, position_in, received_in, route_in
from pyhearts.fast.jit import inlined, kernel, set_bits, trailing_zeros
from pyhearts.fast.rules import PackedRules

_ABSENT = -1


class Starts(NamedTuple):
    """Where each part of the layout begins. Those with a default come with a house rule."""

    hand: int
    passed: int
    received: int
    table: int
    led: int
    trick_number: int
    played_by: int
    showed_out: int
    points: int
    tricks: int
    totals: int
    leader: int
    pass_offset: int
    phase: int
    hearts_broken: int
    kitty: int = _ABSENT
    kitty_taker: int = _ABSENT
    scatter: int = _ABSENT
    passed_to: int = _ABSENT
    received_from: int = _ABSENT


def starts_of(layout: dict[str, slice]) -> Starts:
    return Starts(**{name: part.start for name, part in layout.items()})


@kernel
def observe(
    rules: PackedRules, games: Games, seats: Masks, start: Starts, out: NDArray[np.float32]
) -> None:
    players = rules.players
    for number in range(len(games)):
        game = games[number]
        me = seats[number]
        row = out[number]
        at = position_in(game)
        route = route_in(game)
        received = received_in(game, me)
        for index in range(len(row)):
            row[index] = 0
        _mark(row, start.hand, position.held(at, me))
        _mark(row, start.passed, game.passes[me])
        _mark(row, start.received, received)
        _mark(row, start.table, at.table)

        gone = position.gone(at)
        played = set_bits(position.played(rules, at))
        tricks_gone = set_bits(gone) // players if gone else 0
        _mark(row, start.trick_number, gone, tricks_gone / rules.hand_size)
        for trick in range((played + players - 1) // players):
            row[start.led + game.plays[trick * players]] = 1
            for index in range(trick * players, min(played, (trick + 1) * players)):
                card = game.plays[index]
                seat = _from(me, position.holder(at, 1 << card), players)
                row[start.played_by + 52 * seat + card] = 1
                row[start.trick_number + card] = (tricks_gone + trick + 1) / rules.hand_size

        for seat in range(players):
            near = _from(me, seat, players)
            cards = position.taken(rules, at, seat)
            counted = cards | (at.kitty if seat == at.kitty_taker and not at.in_hands else 0)
            _mark(row, start.showed_out + 4 * near, position.void_suits(at, seat))
            row[start.points + near] = scoring.points_in(rules, counted) / rules.moon_value
            row[start.tricks + near] = (set_bits(cards) + players - 1) // players / rules.hand_size
            row[start.totals + near] = game.totals[seat] / rules.target
            if start.scatter != _ABSENT:
                _mark(row, start.passed_to + 52 * near, game.passes[me] & game.exchanged[seat])
                _mark(row, start.received_from + 52 * near, received & game.passes[seat])
        if game.phase == PLAYING:
            leader = _from(set_bits(at.table), at.turn, players)
            row[start.leader + _from(me, leader, players)] = 1
        row[start.pass_offset + route.offset] = 1
        row[start.phase + game.phase] = 1
        row[start.hearts_broken] = position.hearts_broken(rules, at)
        if at.kitty_taker != NOBODY:
            row[start.kitty_taker + _from(me, at.kitty_taker, players)] = 1
            _mark(row, start.kitty, at.kitty if at.kitty_taker == me or not at.in_hands else 0)
        if route.stride:
            row[start.scatter] = 1


@inlined
def _from(origin: int, seat: int, players: int) -> int:
    """How far clockwise `seat` is from `origin`."""
    return seat - origin + (players if seat < origin else 0)


@inlined
def _mark(row: NDArray[np.float32], start: int, bits: int, value: float = 1.0) -> None:
    while bits:
        row[start + trailing_zeros(bits)] = value
        bits &= bits - 1
