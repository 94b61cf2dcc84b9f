"""Observations of an array of games, in the layout of `pyhearts.encoding`."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pyhearts.fast import mask_rules, position
from pyhearts.fast.compiling import inlined, kernel
from pyhearts.fast.games import PASSING, PLAYING, Games, position_in
from pyhearts.fast.instructions import set_bits, trailing_zeros
from pyhearts.fast.mask_rules import Masks
from pyhearts.fast.packed_rules import PackedRules


class Starts(NamedTuple):
    """Where each part of the layout begins."""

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


@kernel
def observe(
    rules: PackedRules, games: Games, seats: Masks, start: Starts, out: NDArray[np.float32]
) -> None:
    players = rules.players
    for number in range(len(games)):
        game, me, row = games[number], seats[number], out[number]
        at = position_in(game)
        for index in range(len(row)):
            row[index] = 0
        _mark(row, start.hand, position.held(at, me))
        _mark(row, start.passed, game.passes[me])
        if game.phase != PASSING:
            _mark(row, start.received, game.passes[_from(game.pass_offset, me, players)])
        _mark(row, start.table, at.table)

        played = set_bits(rules.deck & ~at.in_hands)
        for trick in range((played + players - 1) // players):
            lead = game.plays[trick * players]
            row[start.led + lead] = 1
            for index in range(trick * players, min(played, (trick + 1) * players)):
                card = game.plays[index]
                seat = _from(me, position.holder(at, 1 << card), players)
                row[start.played_by + 52 * seat + card] = 1
                row[start.trick_number + card] = (trick + 1) / rules.hand_size
                if card // 13 != lead // 13:
                    row[start.showed_out + 4 * seat + lead // 13] = 1

        for seat in range(players):
            near, cards = _from(me, seat, players), position.taken(rules, at, seat)
            row[start.points + near] = mask_rules.points_in(rules, cards) / rules.moon_value
            row[start.tricks + near] = set_bits(cards) // players / rules.hand_size
            row[start.totals + near] = game.totals[seat] / rules.target
        if game.phase == PLAYING:
            row[start.leader + _from(me, _from(set_bits(at.table), at.turn, players), players)] = 1
        row[start.pass_offset + game.pass_offset] = 1
        row[start.phase + game.phase] = 1
        row[start.hearts_broken] = mask_rules.hearts_broken(rules, at.in_hands)


@inlined
def _from(origin: int, seat: int, players: int) -> int:
    """How far clockwise `seat` is from `origin`."""
    return seat - origin + (players if seat < origin else 0)


@inlined
def _mark(row: NDArray[np.float32], start: int, cards: int) -> None:
    while cards:
        row[start + trailing_zeros(cards)] = 1
        cards &= cards - 1
