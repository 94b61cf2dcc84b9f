"""Random games under random rules, on the compiled engine and again on the core.

Run: python -m tests.stress.differential --hands 1000000
"""

import argparse
import random
from collections import Counter
from functools import lru_cache

import numpy as np

import pyhearts as ph
from pyhearts import encoding, fast
from pyhearts.testing.variants import variant

GAMES, HANDS_A_GAME = 32, 8
CARDS = tuple(ph.Card)
BITS = 1 << np.arange(encoding.ACTIONS)
RANKS = np.arange(encoding.ACTIONS) % 13


def play_compiled(batch, rng):
    """For each game, every step of one hand: the seat, its legal actions and its choice."""
    steps, rewards = [], 0
    # A seat that plays high among seats that play low shoots the moons that chance would not.
    greedy, bias = rng.integers(batch.rules.players, size=GAMES), rng.choice([0, 0, 1], GAMES)
    while not batch.hand_over.all():
        turn, legal = batch.turn, batch.action_mask()
        liking = np.where(turn == greedy, bias, -bias)[:, None] * RANKS + rng.random(legal.shape)
        liking[:, encoding.ADD :] = rng.random((GAMES, 2))
        actions = np.where(legal, liking, -np.inf).argmax(axis=1)
        rewards = rewards + batch.step(actions, where=turn >= 0)
        steps.append((turn, legal @ BITS, actions))
    return np.transpose(steps, (2, 0, 1)).tolist(), (-rewards).tolist()


@lru_cache(2**16)
def cards_in(mask):
    return tuple(ph.CardSet.from_mask(mask))


def play_core(state, steps):
    picked = []
    for seat, legal, action in steps:
        if seat < 0:
            break
        if state.turn is not None:
            assert (seat, cards_in(legal)) == (state.turn, ph.legal_moves(state))
            state = ph.play_card(state, CARDS[action])
        elif action >= encoding.ADD:
            state = ph.choose_moon(
                state, "add" if action == encoding.ADD else "subtract", seat=seat
            )
        else:
            picked.append(CARDS[action])
            if len(picked) == state.rules.pass_count:
                state, picked = ph.apply_pass(state, seat, picked), []
    return state


def compare(seed):
    """Some hands under one rule set. Returns a count of what they held."""
    chance, rng = random.Random(seed), np.random.default_rng(seed)
    rules = variant(chance.choice, chance)
    batch, states, seen = fast.Batch(GAMES, rules, seed=seed), [None] * GAMES, Counter()
    for _ in range(HANDS_A_GAME):
        deals = batch._games["dealt"][:, : rules.players].tolist()
        steps, scores = play_compiled(batch, rng)
        totals, over = batch.totals.tolist(), batch.game_over.tolist()
        for game, state in enumerate(states):
            hands = map(ph.CardSet.from_mask, deals[game])
            state = ph.next_hand(state, hands) if state else ph.from_hands(hands, rules)
            state = play_core(state, steps[game])
            assert not state.waiting_for
            assert (scores[game], totals[game]) == (
                list(state.sheet[-1].scores),
                list(state.totals),
            )
            assert over[game] == (state.phase is ph.Phase.GAME_OVER)
            states[game] = None if over[game] else state
            seen.update(hands=1, moons=state.sheet[-1].shooter is not None, games=over[game])
        batch.deal()
    return seen


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=1_000_000)
    wanted, seen = parser.parse_args().hands, Counter()
    while seen["hands"] < wanted:
        print(f"seed {seen['rule sets']}", end="\r")
        seen += compare(seen["rule sets"]) + Counter({"rule sets": 1})
    print("They agree on", ", ".join(f"{count:,} {name}" for name, count in seen.items()))
