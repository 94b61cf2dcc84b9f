"""Whole games as NumPy records: the loops that move them, and conversion to and from a state."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

import pyhearts as ph
from pyhearts.core.arguments import MAX_PLAYERS
from pyhearts.core.cards import mask_of
from pyhearts.core.game import hand_steps
from pyhearts.core.state import log_of
from pyhearts.encoding import ACTIONS, ADD, PHASES, SUBTRACT
from pyhearts.fast import position, scoring
from pyhearts.fast.bits import NOBODY, Masks, draw_cards, skip
from pyhearts.fast.jit import inlined, kernel, set_bits
from pyhearts.fast.position import Position, position_of, sent_so_far
from pyhearts.fast.rules import (
    MOON_IS_CHOSEN,
    PackedRoute,
    PackedRules,
    pack_for_play,
    pack_route,
    read_route,
    route_of,
    send,
)

Game: TypeAlias = Any
Games: TypeAlias = NDArray[Any]
Flags: TypeAlias = NDArray[np.bool_]

PASSING, PLAYING, MOON_CHOICE, HAND_OVER, GAME_OVER = range(len(PHASES))
FROM_A_DEAL = -1

GAME = np.dtype(
    [
        ("phase", np.int64),
        ("turn", np.int64),
        ("position", np.int64, len(Position._fields)),
        ("hand_index", np.int64),
        ("key", np.int64),
        ("dealt", np.int64, MAX_PLAYERS),
        ("passes", np.int64, MAX_PLAYERS),
        ("exchanged", np.int64, MAX_PLAYERS),  # The deal, with the cards passed so far moved.
        ("totals", np.int64, MAX_PLAYERS),
        ("totals_before", np.int64, MAX_PLAYERS),
        ("plays", np.int8, 52),
        ("route", np.int8, len(PackedRoute._fields)),
        ("subtracted", np.int8),
        ("given_plays", np.int8),  # How many cards a position had on the table, or FROM_A_DEAL.
    ],
    align=True,
)


@kernel
def deal(rules: PackedRules, games: Games, where: Flags, anew: Flags) -> None:
    """Deal the next hand in the games `where`, which is the first of a new game in those `anew`."""
    for number in range(len(games)):
        if not where[number]:
            continue
        game = games[number]
        left = rules.deck
        game.hand_index = 0 if anew[number] else game.hand_index + 1
        for seat in range(rules.players):
            if anew[number]:
                game.totals[seat] = 0
            game.totals_before[seat] = game.totals[seat]
            game.dealt[seat] = draw_cards(left, rules.hand_size, game.key, seat * rules.hand_size)
            left ^= game.dealt[seat]
        game.key = skip(game.key, 52)
        _begin(rules, game)


@kernel
def begin_hands(rules: PackedRules, games: Games) -> None:
    """Start each game's hand from the cards that the caller has put in `dealt`."""
    for number in range(len(games)):
        _begin(rules, games[number])


@kernel
def fill_masks(rules: PackedRules, games: Games, masks: Flags) -> None:
    for number in range(len(games)):
        allowed = allowed_in(rules, games[number])
        for action in range(ACTIONS):
            masks[number, action] = (allowed >> action) & 1


@kernel
def step(
    rules: PackedRules, games: Games, actions: Masks, where: Flags, rewards: NDArray[np.float32]
) -> int:
    """Take the actions and return -1; or take none, and return the first game with a bad one."""
    for number in range(len(games)):
        if where[number] and not _is_allowed(rules, games[number], actions[number]):
            return number
    for number in range(len(games)):
        if where[number] and act(rules, games[number], actions[number]):
            settle(rules, games[number], rewards[number])
    return -1


@inlined
def position_in(game: Game) -> Position:
    at = game.position
    return Position(
        at[0], at[1], at[2], at[3], at[4], at[5], at[6], at[7], at[8], at[9], at[10], at[11], at[12]
    )


@inlined
def route_in(game: Game) -> PackedRoute:
    return read_route(game.route)


@inlined
def received_in(game: Game, seat: int) -> int:
    """The cards passed to a seat, which it gets only when all have passed."""
    return 0 if game.phase == PASSING else game.exchanged[seat] & ~game.dealt[seat]


@inlined
def store(game: Game, at: Position) -> None:
    for field, value in enumerate(at):
        game.position[field] = value


@inlined
def allowed_in(rules: PackedRules, game: Game) -> int:
    if game.phase == PASSING:
        return rules.passable & game.dealt[game.turn] & ~game.passes[game.turn]  # type: ignore[no-any-return]
    if game.phase == PLAYING:
        return position.legal(rules, position_in(game))
    return (1 << ADD) | (1 << SUBTRACT) if game.phase == MOON_CHOICE else 0


@inlined
def _is_allowed(rules: PackedRules, game: Game, action: int) -> bool:
    return 0 <= action < ACTIONS and ((allowed_in(rules, game) >> action) & 1) == 1


@inlined
def act(rules: PackedRules, game: Game, action: int) -> bool:
    """Take a legal action, and tell whether the hand is now to be scored, with `settle`."""
    game.subtracted = action == SUBTRACT
    if game.phase == MOON_CHOICE:
        return True
    if game.phase == PASSING:
        route = route_in(game)
        place = set_bits(game.passes[game.turn])
        send(rules, route, game.exchanged, game.turn, place, 1 << action)
        game.passes[game.turn] |= 1 << action
        while game.turn < rules.players and set_bits(game.passes[game.turn]) == route.size:
            game.turn += 1
        if game.turn < rules.players:
            return False
        at = position.opening(rules, game.exchanged, game.hand_index)
    else:
        at = position_in(game)
        game.plays[set_bits(position.played(rules, at))] = action
        at = position.after(rules, at, 1 << action)
    store(game, at)
    game.phase = PLAYING
    game.turn = at.turn
    if not at.in_hands and rules.moon == MOON_IS_CHOSEN:
        shooter = scoring.shooter(rules, position.piles_at(rules, at))
        if shooter != NOBODY:
            game.phase = MOON_CHOICE
            game.turn = shooter
    return game.phase == PLAYING and not at.in_hands


@inlined
def settle(rules: PackedRules, game: Game, rewards: NDArray[np.float32]) -> None:
    piles = position.piles_at(rules, position_in(game))
    game.subtracted |= scoring.must_subtract(rules, piles, game.totals, game.hand_index)
    for seat in range(rules.players):
        score = scoring.seat_score(rules, piles, seat, game.subtracted != 0)
        rewards[seat] = -score
        game.totals[seat] = scoring.new_total(rules, game.totals[seat], score)
    over = scoring.ends_game(rules, game.totals, game.hand_index + 1)
    game.phase = GAME_OVER if over else HAND_OVER
    game.turn = NOBODY


@inlined
def _begin(rules: PackedRules, game: Game) -> None:
    for seat in range(rules.players):
        game.passes[seat] = 0
        game.exchanged[seat] = game.dealt[seat]
    route = route_of(rules, game.hand_index)
    at = position.opening(rules, game.dealt, game.hand_index)
    game.route[0], game.route[1], game.route[2] = route
    game.given_plays = FROM_A_DEAL
    store(game, at)
    game.phase, game.turn = (PASSING, 0) if route.size else (PLAYING, at.turn)


def write_game(game: Game, state: ph.GameState) -> None:
    if state.was_quit:
        raise ph.HeartsError("A game that was quit cannot go into a batch.")
    players = state.rules.players
    log = log_of(state)
    before = next(hand_steps(state))[0] if state.is_scored else state
    game["phase"] = PHASES.index(state.phase)
    game["turn"] = state.waiting_for[0] if state.waiting_for else NOBODY
    game["position"] = position_of(state)
    game["hand_index"] = state.hand_index
    game["route"] = pack_route(log.route)
    game["subtracted"] = log.moon_choice == "subtract"
    game["given_plays"] = log.position.on_table if log.position else FROM_A_DEAL
    game["totals"][:players] = state.totals
    game["totals_before"][:players] = before.totals
    game["plays"][: len(log.plays)] = list(log.plays)
    game["dealt"][:players] = log.dealt
    game["exchanged"][:players] = sent_so_far(state)
    game["passes"][:players] = list(map(mask_of, log.passes))


def read_game(game: Game, rules: ph.Rules) -> ph.GameState:
    at = Position(*game["position"].tolist())
    played = int(position.played(pack_for_play(rules), at)).bit_count()
    plays = list(map(ph.Card.from_index, game["plays"][:played].tolist()))
    state = _first_state(game, rules, at, plays)
    players = rules.players
    route = state.pass_route
    given = len(state.table)
    for seat, cards in enumerate(game["passes"][:players].tolist()):
        if route and cards.bit_count() == len(route):
            receivers = dict.fromkeys((seat + distance) % players for distance in route)
            parts = (ph.CardSet.from_mask(cards & game["exchanged"][to]) for to in receivers)
            state = ph.apply_pass(state, seat, [card for part in parts for card in part])
    for card in plays[given:]:
        state = ph.play_card(state, card)
    if state.phase is ph.Phase.MOON_CHOICE and game["phase"] >= HAND_OVER:
        state = ph.choose_moon(state, "subtract" if game["subtracted"] else "add")
    return state


def _first_state(game: Game, rules: ph.Rules, at: Position, plays: list[ph.Card]) -> ph.GameState:
    hands = list(map(ph.CardSet.from_mask, game["dealt"][: rules.players]))
    index = game["hand_index"]
    totals = game["totals_before"][: rules.players]
    seed = int(game["key"]) % 2**64
    if game["given_plays"] == FROM_A_DEAL:
        return ph.from_hands(hands, rules, hand_index=index, totals=totals, seed=seed)
    table = plays[: game["given_plays"]]
    piles = (position.taken(pack_for_play(rules), at, seat) for seat in range(rules.players))
    return ph.from_position(
        [hand - table for hand in hands],
        rules,
        leader=position.holder(at, 1 << plays[0].index) if plays else at.turn,
        table=table,
        taken=[ph.CardSet.from_mask(pile & position.gone(at)) for pile in piles],
        hand_index=index,
        totals=totals,
        seed=seed,
    )
