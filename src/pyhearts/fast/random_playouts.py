"""Random playouts in bulk."""

from collections import deque
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

import pyhearts as ph
from pyhearts._base.arguments import check_kind, whole_number
from pyhearts.fast import mask_rules
from pyhearts.fast.bits import draw, draw_card, draw_cards, key_of, skip, suit_of
from pyhearts.fast.compiling import inlined, threaded_kernel
from pyhearts.fast.instructions import pick, set_bits
from pyhearts.fast.mask_rules import Masks
from pyhearts.fast.packed_rules import MAX_PLAYERS, PackedRules, pack_rules
from pyhearts.fast.packing import position_of
from pyhearts.fast.position import Position, held, held_or_played, taken

MAX_ROWS = 10**9
_MAX_THREADS = 1024
# Playouts go in pieces, so that threads share them evenly and Ctrl-C is heard.
_PIECE = 1 << 16
# A trick is one long chain of instructions, each waiting on the last. Taking the same trick in
# several games, one after another, gives the processor independent work to overlap.
_GAMES = 32
# Each playout owns a run of draws: one for each trick, the moon's choice, then the passes.
_MOON_DRAW, _PASS_DRAWS, _DRAWS = 17, 18, 128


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
    """
    check_kind(state, ph.GameState)
    n, key = whole_number(n, "n", 0, MAX_ROWS), key_of(seed)
    threads = whole_number(threads, "threads", 1, _MAX_THREADS)
    scores = np.empty((n, state.rules.players), np.int32)
    if not state.waiting_for:
        scores[:] = _settled_scores(state)
        return scores

    offset = state.pass_offset if state.phase is ph.Phase.PASSING else 0
    seats = range(state.rules.players if offset else 0)
    passes = np.array([ph.view(state, seat).passed.mask for seat in seats], np.int64)
    start = pack_rules(state.rules), position_of(state), passes, offset, state.hand_index, key

    def run(first: int) -> None:
        _play_out(*start, first, scores[first : first + _PIECE])

    if threads == 1 or n <= _PIECE:
        deque(map(run, range(0, n, _PIECE)), maxlen=0)
    else:
        with ThreadPoolExecutor(threads) as pool:
            deque(pool.map(run, range(0, n, _PIECE)), maxlen=0)
    return scores


def _settled_scores(state: ph.GameState) -> tuple[int, ...]:
    if state.phase is ph.Phase.GAME_OVER:
        before = deque(ph.replay(state), maxlen=2)[0]
        if before.waiting_for and before.sheet == state.sheet:
            raise ph.HeartsError("This hand has no score: the game was quit before it ended.")
    return state.sheet[-1].scores


@threaded_kernel
def _play_out(
    rules: PackedRules,
    start: Position,
    passes: Masks,
    offset: int,
    hand_index: int,
    key: int,
    first: int,
    scores: NDArray[np.int32],
) -> None:
    # Each game's hands stand twice in its row, so that the seats after a leader need no modulo.
    hands = np.empty((_GAMES, 16), np.int64)
    tricks = np.empty((_GAMES, 16), np.int64)
    leaders, in_hands = np.empty(_GAMES, np.int64), np.empty(_GAMES, np.int64)
    chosen, taken_before = np.empty(MAX_PLAYERS, np.int64), np.empty(MAX_PLAYERS, np.int64)
    players, cards_left = rules.players, set_bits(start.in_hands | start.table)
    for seat in range(players):
        taken_before[seat] = taken(rules, start, seat)
        for game in range(_GAMES):
            hands[game, seat] = hands[game, seat + players] = held_or_played(start, seat)

    for base in range(0, len(scores), _GAMES):
        games, base_key = min(_GAMES, len(scores) - base), skip(key, (first + base) * _DRAWS)
        for game in range(games):
            leaders[game], in_hands[game] = start.turn, start.in_hands
            for seat in range(players):
                tricks[game, seat] = taken_before[seat]
            if offset:
                own_key = skip(base_key, game * _DRAWS + _PASS_DRAWS)
                _pass(rules, start, passes, offset, own_key, chosen, hands[game])
                leaders[game] = mask_rules.opener(rules, hands[game], hand_index)

        for trick in range(rules.hand_size - cards_left // players, rules.hand_size):
            begun = start.table if (rules.hand_size - trick) * players == cards_left else 0
            common = rules, skip(base_key, trick), games, hands, tricks, leaders, in_hands
            # Leaving the defaults compiles a copy of the loop with them as constants.
            if trick and not begun and players == 4:
                _play_trick(*common)
            else:
                _play_trick(*common, players, trick == 0, begun, start.led)

        for game in range(games):
            shooters_cards = 0
            for seat in range(players):
                shooters_cards |= pick(
                    mask_rules.shoots(rules, tricks[game, seat]), tricks[game, seat], 0
                )
            subtract = shooters_cards != 0 and draw(base_key, game * _DRAWS + _MOON_DRAW) & 64 != 0
            for seat in range(players):
                own = tricks[game, seat]
                scores[base + game, seat] = mask_rules.seat_score(
                    rules, own, shooters_cards, subtract
                )


@inlined
def _pass(
    rules: PackedRules,
    start: Position,
    passes: Masks,
    offset: int,
    key: int,
    chosen: Masks,
    hands: Masks,
) -> None:
    for seat in range(rules.players):
        hands[seat], chosen[seat] = held(start, seat), passes[seat]
        if not passes[seat]:
            chosen[seat] = draw_cards(hands[seat], rules.pass_count, key, seat * rules.pass_count)
    mask_rules.exchange(rules, hands, chosen, offset)
    for seat in range(rules.players):
        hands[seat + rules.players] = hands[seat]


@inlined
def _play_trick(
    rules: PackedRules,
    key: int,
    games: int,
    hands: Masks,
    tricks: Masks,
    leaders: Masks,
    in_hands: Masks,
    players: int = 4,
    first_trick: bool = False,
    begun: int = 0,
    led: int = 0,
) -> None:
    """One trick in each game. `begun` is the cards already on the table, if any."""
    for game in range(games):
        fraction, live, seat = draw(key, game * _DRAWS), in_hands[game], leaders[game]
        table, followers = begun, players - set_bits(begun)
        # Each `& 15` tells the compiler that an index is not negative.
        if not begun:
            choices = mask_rules.legal_leads(
                rules, hands[game, seat & 15] & live, first_trick, live
            )
            table, fraction = draw_card(choices, fraction)
            seat, followers = seat + 1, players - 1
        suit = led if begun else suit_of(table)
        for later in range(followers):
            hand = hands[game, (seat & 7) + later & 15] & live
            card, fraction = draw_card(
                mask_rules.legal_follows(rules, hand, first_trick, suit), fraction
            )
            table |= card
        winner = mask_rules.seat_with(mask_rules.winning_card(table, suit), hands[game], players)
        tricks[game, winner & 15] |= table
        leaders[game], in_hands[game] = winner, live & ~table
