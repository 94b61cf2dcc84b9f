"""Whole games as NumPy records, and the loops that move an array of them."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

import pyhearts as ph
from pyhearts.encoding import ACTIONS, ADD, SUBTRACT
from pyhearts.fast import mask_rules, position
from pyhearts.fast.bits import draw_cards, skip
from pyhearts.fast.compiling import inlined, kernel
from pyhearts.fast.instructions import set_bits
from pyhearts.fast.mask_rules import Masks
from pyhearts.fast.packed_rules import MAX_PLAYERS, MOON_IS_CHOSEN, PackedRules
from pyhearts.fast.position import Position

Game: TypeAlias = Any
Games: TypeAlias = NDArray[Any]
Flags: TypeAlias = NDArray[np.bool_]

PHASES = tuple(ph.Phase)
PASSING, PLAYING, MOON_CHOICE, HAND_OVER, GAME_OVER = range(len(PHASES))
NOBODY = -1

GAME = np.dtype(
    [
        ("phase", np.int64),
        ("turn", np.int64),
        ("position", np.int64, len(Position._fields)),
        ("hand_index", np.int64),
        ("pass_offset", np.int64),
        ("subtracted", np.int64),
        ("key", np.int64),
        ("dealt", np.int64, MAX_PLAYERS),
        ("passes", np.int64, MAX_PLAYERS),
        ("totals", np.int64, MAX_PLAYERS),
        ("totals_before", np.int64, MAX_PLAYERS),
        ("plays", np.int8, 52),
    ],
    align=True,
)


@kernel
def deal(rules: PackedRules, games: Games, where: Flags, anew: Flags) -> None:
    """Deal the next hand in the games `where`, which is the first of a new game in those `anew`."""
    for number in range(len(games)):
        if not where[number]:
            continue
        game, left = games[number], rules.deck
        game.hand_index = 0 if anew[number] else game.hand_index + 1
        for seat in range(rules.players):
            game.totals[seat] = game.totals_before[seat] = 0 if anew[number] else game.totals[seat]
            game.dealt[seat] = draw_cards(left, rules.hand_size, game.key, seat * rules.hand_size)
            game.passes[seat] = 0
            left ^= game.dealt[seat]
        game.key = skip(game.key, 52)
        game.pass_offset = rules.pass_offsets[game.hand_index % rules.cycle_length]
        store(game, position.opening(rules, game.dealt, game.hand_index))
        game.phase = PASSING if game.pass_offset else PLAYING
        game.turn = 0 if game.pass_offset else game.position[0]


@kernel
def fill_masks(rules: PackedRules, games: Games, masks: Flags) -> None:
    for number in range(len(games)):
        allowed = allowed_in(rules, games[number])
        for action in range(ACTIONS):
            masks[number, action] = allowed >> action & 1


@kernel
def step(
    rules: PackedRules, games: Games, actions: Masks, where: Flags, rewards: NDArray[np.float32]
) -> int:
    """Take the actions and return -1; or take none, and return the first game with a bad one."""
    for number in range(len(games)):
        action = actions[number]
        if where[number] and not (
            0 <= action < ACTIONS and allowed_in(rules, games[number]) >> action & 1
        ):
            return number
    hands = np.empty(MAX_PLAYERS, np.int64)
    for number in range(len(games)):
        if where[number] and act(rules, games[number], actions[number], hands):
            settle(rules, games[number], rewards[number])
    return -1


@inlined
def position_in(game: Game) -> Position:
    at = game.position
    return Position(at[0], at[1], at[2], at[3], at[4], at[5], at[6], at[7], at[8], at[9])


@inlined
def store(game: Game, at: Position) -> None:
    for field, value in enumerate(at):
        game.position[field] = value


@inlined
def allowed_in(rules: PackedRules, game: Game) -> int:
    if game.phase == PASSING:
        return game.dealt[game.turn] & ~game.passes[game.turn]  # type: ignore[no-any-return]
    if game.phase == PLAYING:
        return position.legal(rules, position_in(game))
    return 1 << ADD | 1 << SUBTRACT if game.phase == MOON_CHOICE else 0


@inlined
def act(rules: PackedRules, game: Game, action: int, hands: Masks) -> bool:
    """Take a legal action, and tell whether the hand is now to be scored."""
    game.subtracted = action == SUBTRACT
    if game.phase == MOON_CHOICE:
        return True
    if game.phase == PASSING:
        game.passes[game.turn] |= 1 << action
        while game.turn < rules.players and set_bits(game.passes[game.turn]) == rules.pass_count:
            game.turn += 1
        if game.turn < rules.players:
            return False
        for seat in range(rules.players):
            hands[seat] = game.dealt[seat]
        mask_rules.exchange(rules, hands, game.passes, game.pass_offset)
        at = position.opening(rules, hands, game.hand_index)
    else:
        at = position_in(game)
        game.plays[set_bits(rules.deck & ~at.in_hands)] = action
        at = position.after(rules, at, 1 << action)
    store(game, at)
    game.phase, game.turn = PLAYING, at.turn
    if not at.in_hands and rules.moon == MOON_IS_CHOSEN and position.shooter(rules, at) >= 0:
        game.phase, game.turn = MOON_CHOICE, position.shooter(rules, at)
    return game.phase == PLAYING and not at.in_hands


@inlined
def settle(rules: PackedRules, game: Game, rewards: NDArray[np.float32]) -> None:
    for seat in range(rules.players):
        score = position.final_score(rules, position_in(game), seat, game.subtracted != 0)
        rewards[seat] = -score
        game.totals[seat] = mask_rules.new_total(rules, game.totals[seat], score)
    over = mask_rules.ends_game(rules, game.totals, game.hand_index + 1)
    game.phase, game.turn = GAME_OVER if over else HAND_OVER, NOBODY
