"""Random playouts in bulk."""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import pyhearts as ph
from pyhearts.core.arguments import MAX_PLAYERS, check_kind, whole_number
from pyhearts.fast import scoring
from pyhearts.fast.bits import NOBODY, Masks, draw, draw_card, key_of, skip, suit_of
from pyhearts.fast.jit import inlined, set_bits, threaded_kernel
from pyhearts.fast.position import Position, held_or_played, piles_at, position_of, sent_so_far
from pyhearts.fast.rules import (
    MOON_IS_CHOSEN,
    PackedRoute,
    PackedRules,
    default_opener,
    legal_follows,
    legal_leads,
    opener,
    pack_route,
    pack_rules,
    seat_with,
    send,
    winning_card,
    wins_kitty,
)
from pyhearts.fast.scoring import PackedPiles

MAX_ROWS = 10**9
_MAX_THREADS = 1024
# Playouts go in pieces, so that threads share them evenly and Ctrl-C is heard.
_PIECE = 1 << 16
# A trick is one long chain of instructions, each waiting on the last. Taking the same trick in
# several games, one after another, gives the processor independent work to overlap.
_GAMES = 32
# Each playout owns a run of draws: one for each trick, the moon's choice, then the passes.
_MOON_DRAW = 17
_PASS_DRAWS = 18
_DRAWS = 128


class _Passes(NamedTuple):
    route: PackedRoute  # Its size is 0 if no pass is owed.
    hands: Masks  # With the passes that have been chosen moved.
    choices: Masks  # The cards that each seat may pass, or 0 if it has.
    default_opener: int


def playouts(state: ph.GameState, n: int, *, seed: int, threads: int = 1) -> NDArray[np.int32]:
    """The hand's scores after each of `n` playouts, in which every move is uniformly random.

    Passes still owed, and a shooter's choice, are random too.

    Args:
        state: Any state of a hand. For one that is scored, every row is its score.
        n: The number of playouts, up to 10**9.
        seed: From 0 to 2**128 - 1. It alone fixes the result, whatever the number of threads.
        threads: How many threads share the work.

    Returns:
        An array of shape `(n, players)`.

    Raises:
        RulesError: The rules have a `scoring` or a `restrict` function.
    """
    check_kind(state, ph.GameState)
    rules = pack_rules(state.rules, state.hand_index)
    n = whole_number(n, "n", 0, MAX_ROWS)
    key = key_of(seed)
    threads = whole_number(threads, "threads", 1, _MAX_THREADS)
    scores = np.empty((n, state.rules.players), np.int32)
    if state.is_scored:
        scores[:] = state.sheet[-1].scores
        return scores
    if state.was_quit:
        raise ph.HeartsError("This hand has no score: the game was quit before it ended.")
    totals = np.array(state.totals, np.int64)
    start = rules, position_of(state), _passes_owed(state), totals, state.hand_index, key

    def run(first: int) -> None:
        _play_out(*start, first, scores[first : first + _PIECE])

    pieces = range(0, n, _PIECE)
    if threads == 1 or len(pieces) == 1:
        for first in pieces:
            run(first)
    else:
        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(run, pieces))
    return scores


def _passes_owed(state: ph.GameState) -> _Passes:
    hands, choices = np.zeros((2, state.rules.players), np.int64)
    if state.phase is not ph.Phase.PASSING:
        return _Passes(pack_route(()), hands, choices, default_opener(state))
    hands[:] = sent_so_far(state)
    dealt = state.hands
    for seat in state.waiting_for:
        choices[seat] = dealt[seat].mask & ~state.rules.unpassable.mask
    return _Passes(pack_route(state.pass_route), hands, choices, default_opener(state))


@threaded_kernel
def _play_out(
    rules: PackedRules,
    start: Position,
    passes: _Passes,
    totals: Masks,
    hand_index: int,
    key: int,
    first: int,
    scores: NDArray[np.int32],
) -> None:
    # Each game's hands stand twice in its row, so that the seats after a leader need no modulo.
    hands = np.empty((_GAMES, 16), np.int64)
    piles = np.zeros((_GAMES, 16), np.int64)
    leaders = np.empty(_GAMES, np.int64)
    unplayed = np.empty(_GAMES, np.int64)
    kitties = np.empty(_GAMES, np.int64)
    piles_before = np.empty(MAX_PLAYERS, np.int64)
    players = rules.players
    cards_left = set_bits(start.in_hands | start.table)
    kitty = start.kitty if start.kitty_taker == NOBODY else 0
    for seat in range(players):
        piles_before[seat] = scoring.pile_of(piles_at(rules, start), seat)
        for game in range(_GAMES):
            hands[game, seat] = hands[game, seat + players] = held_or_played(start, seat)

    for base in range(0, len(scores), _GAMES):
        games = min(_GAMES, len(scores) - base)
        base_key = skip(key, (first + base) * _DRAWS)
        for game in range(games):
            leaders[game] = start.turn
            unplayed[game] = start.in_hands | start.kitty
            kitties[game] = kitty
            for seat in range(players):
                piles[game, seat] = piles_before[seat]
            if passes.route.size:
                _pass(rules, passes, skip(base_key, game * _DRAWS + _PASS_DRAWS), hands[game])
                leaders[game] = opener(rules, hands[game], start.in_hands, passes.default_opener)

        for trick in range(rules.hand_size - cards_left // players, rules.hand_size):
            begun = start.table if (rules.hand_size - trick) * players == cards_left else 0
            common = rules, skip(base_key, trick), games, hands, piles, leaders, unplayed
            # Leaving the defaults compiles a copy of the loop with them as constants.
            if trick and not begun and players == 4:
                _play_trick(*common)
            else:
                _play_trick(*common, players, trick == 0, begun, start.led)
            if not kitty:
                continue
            for game in range(games):
                # While the kitty waits, no earlier trick in the pile has a card that wins it.
                pile = piles[game, leaders[game]]
                if wins_kitty(rules, pile, trick + 1 == rules.hand_size):
                    piles[game, leaders[game]] = pile | kitties[game]
                    kitties[game] = 0

        for game in range(games):
            end = _piles_of_game(piles, game)
            moon = scoring.moon_cards(rules, end)
            # Most hands need only this loop, which is compiled without the moon's branches.
            if not moon and rules.sides == players:
                for seat in range(players):
                    own = piles[game, seat]
                    scores[base + game, seat] = scoring.side_score(rules, own, 0, False)
                continue
            subtract = scoring.must_subtract(rules, end, totals, hand_index)
            if rules.moon == MOON_IS_CHOSEN:
                subtract = (draw(base_key, game * _DRAWS + _MOON_DRAW) & 64) != 0
            for seat in range(players):
                scores[base + game, seat] = scoring.seat_score(rules, end, seat, subtract)


@inlined
def _piles_of_game(piles: Masks, game: int) -> PackedPiles:
    ones = piles[game, 1] | piles[game, 3] | piles[game, 5]
    twos = piles[game, 2] | piles[game, 3]
    fours = piles[game, 4] | piles[game, 5]
    return PackedPiles(piles[game, 0] | ones | twos | fours, ones, twos, fours)


@inlined
def _pass(rules: PackedRules, passes: _Passes, key: int, hands: Masks) -> None:
    route = passes.route
    for seat in range(rules.players):
        hands[seat] = passes.hands[seat]
    for seat in range(rules.players):
        choices = passes.choices[seat]
        cards_owed = route.size if choices else 0
        for place in range(cards_owed):
            card, _ = draw_card(choices, draw(key, seat * route.size + place))
            send(rules, route, hands, seat, place, card)
            choices ^= card
    for seat in range(rules.players):
        hands[seat + rules.players] = hands[seat]


@inlined
def _play_trick(
    rules: PackedRules,
    key: int,
    games: int,
    hands: Masks,
    piles: Masks,
    leaders: Masks,
    unplayed: Masks,
    players: int = 4,
    first_trick: bool = False,
    begun: int = 0,
    led: int = 0,
) -> None:
    """One trick in each game. `begun` is the cards already on the table, if any."""
    for game in range(games):
        fraction = draw(key, game * _DRAWS)
        live = unplayed[game]
        seat = leaders[game]
        table = begun
        followers = players - set_bits(begun)
        # Each `& 15` tells the compiler that an index is not negative.
        if not begun:
            choices = legal_leads(rules, hands[game, seat & 15] & live, first_trick, live)
            table, fraction = draw_card(choices, fraction)
            seat += 1
            followers = players - 1
        suit = led if begun else suit_of(table)
        for later in range(followers):
            hand = hands[game, ((seat & 7) + later) & 15] & live
            card, fraction = draw_card(legal_follows(rules, hand, first_trick, suit), fraction)
            table |= card
        winner = seat_with(winning_card(table, suit), hands[game], players)
        piles[game, winner & 15] |= table
        leaders[game] = winner
        unplayed[game] = live & ~table
