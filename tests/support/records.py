"""Games for the tests of saved games and of the record book."""

import itertools
import random
from pathlib import Path

import pyhearts as ph
from tests.support.small_games import ONE_SUIT_EACH

SAMPLES = Path(__file__).parents[1] / "records" / "samples"
NO_PASS = ph.Rules(pass_cycle=(0,))


def holds(new, old):
    """Whether a JSON value is the old one, but for more keys in its objects."""
    if type(new) is not type(old):
        return False
    if isinstance(old, dict):
        return all(key in new and holds(new[key], old[key]) for key in old)
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def move(state, rng):
    """The state after a random move, or after the next deal."""
    if state.phase is ph.Phase.PASSING:
        seat = rng.choice(state.waiting_for)
        cards = rng.sample(list(state.hands[seat] - state.rules.unpassable), len(state.pass_route))
        return ph.apply_pass(state, seat, cards)
    if state.phase is ph.Phase.EXPOSING:
        view = ph.view(state, rng.choice(state.waiting_for))
        return ph.apply_move(state, rng.choice(list(ph.available_moves(view))))
    if state.phase is ph.Phase.PLAYING:
        return ph.play_card(state, rng.choice(ph.legal_moves(state)))
    if state.phase is ph.Phase.MOON_CHOICE:
        return ph.choose_moon(state, rng.choice(["add", "subtract"]))
    return ph.next_hand(state)


def after(state, moves, seed=0):
    rng = random.Random(seed)
    for _ in range(moves):
        if state.phase is ph.Phase.GAME_OVER:
            break
        state = move(state, rng)
    return state


def played_out(state, seed=0):
    """The state after this hand's last card."""
    rng = random.Random(seed)
    while state.phase in (ph.Phase.PASSING, ph.Phase.EXPOSING, ph.Phase.PLAYING):
        state = move(state, rng)
    return state


def perfect(seed=0):
    """South shoots four moons. The seed varies the order of the cards."""
    return _moons_to_the_end(played_out(ph.from_hands(ONE_SUIT_EACH, NO_PASS), seed))


def victory():
    """South takes nothing in an ordinary hand, then shoots the moon to the end."""
    hands = (played_out(ph.new_game(NO_PASS, seed=seed)) for seed in itertools.count())
    return _moons_to_the_end(next(state for state in hands if state.totals[0] == 0))


def _moons_to_the_end(state):
    while state.phase is ph.Phase.HAND_OVER:
        state = played_out(ph.next_hand(state, ONE_SUIT_EACH))
    return state
