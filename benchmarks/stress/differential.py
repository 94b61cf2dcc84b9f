"""Random games and positions under random rules, on the compiled engine and again on the core.

Run: python -m benchmarks.stress.differential --hands 1000000
"""

import argparse
import random
from collections import Counter

import numpy as np

import pyhearts as ph
from pyhearts import encoding, fast
from pyhearts.core.cards import cards_in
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


def play_core(state, steps):
    picked = []
    for seat, legal, action in steps:
        if seat < 0:
            break
        if (turn := state.turn) is not None:
            assert (seat, cards_in(legal)) == (turn, ph.legal_moves(state))
            state = ph.play_card(state, CARDS[action])
        elif action >= encoding.ADD:
            choice = "add" if action == encoding.ADD else "subtract"
            state = ph.choose_moon(state, choice, seat=seat)
        else:
            if not picked:
                passable = state.hands[seat].mask & ~state.rules.unpassable.mask
            assert legal == passable
            picked.append(CARDS[action])
            passable ^= 1 << action
            if len(picked) == len(state.pass_route):
                state, picked = ph.apply_pass(state, seat, picked), []
    return state


def cut(state, steps, chance):
    """A position from some way through these steps, at times without its worthless taken cards."""
    rules, cards = state.rules, len(state.rules.deck)
    state = play_core(
        state, steps[: rules.players * len(state.pass_route) + chance.randrange(cards)]
    )
    may_omit = not (rules.sun or rules.no_tricks_bonus) and chance.random() < 0.5
    return ph.from_position(
        state.hands,
        rules,
        leader=state.leader,
        table=state.table,
        taken=[pile & rules.card_points if may_omit else pile for pile in state.taken],
        hand_index=state.hand_index,
        totals=state.totals,
    )


def was_subtracted(state):
    """If the moon added, the shooter's side would score its cards' points less the moon's value."""
    row = state.sheet[-1]
    points = sum(state.points[seat] for seat in state.rules.team(row.shooter))
    return row.scores[row.shooter] < points - state.rules.moon_value


def features_of(state, as_position):
    rules, row = state.rules, state.sheet[-1]
    moon = row.shooter is not None
    safe = moon and rules.moon == "safe"
    return {
        "hands": 1,
        "games": state.phase is ph.Phase.GAME_OVER,
        "positions": as_position,
        "with a kitty": rules.kitty is not None,
        "in teams": rules.teams is not None,
        "with a scatter": len(set(state.pass_route)) > 1,
        "with unpassable cards": bool(rules.unpassable and state.pass_route),
        "moons": moon,
        "moons in teams": moon and rules.teams is not None,
        "safe moons": safe,
        "safe moons subtracted": safe and was_subtracted(state),
    }


def compare(seed):
    """Some hands under one rule set. Returns a count of what they held."""
    chance, rng = random.Random(seed), np.random.default_rng(seed)
    rules = variant(chance.choice, chance, house_rules=True)
    batch, states, seen = fast.Batch(GAMES, rules, seed=seed), [None] * GAMES, Counter()
    for _ in range(HANDS_A_GAME):
        deals = (map(ph.CardSet.from_mask, masks) for masks in batch.hands.tolist())
        states = [
            ph.next_hand(state, hands) if state else ph.from_hands(hands, rules)
            for state, hands in zip(states, deals, strict=True)
        ]
        steps, scores = play_compiled(batch, rng)
        if as_positions := not rules.kitty and chance.random() < 0.25:
            states = [cut(*game, chance) for game in zip(states, steps, strict=True)]
            batch = fast.Batch.from_states(states, seed=chance.getrandbits(64))
            steps, scores = play_compiled(batch, rng)
        totals, over = batch.totals.tolist(), batch.game_over.tolist()
        for game, state in enumerate(map(play_core, states, steps)):
            assert not state.waiting_for
            assert scores[game] == list(state.sheet[-1].scores)
            assert totals[game] == list(state.totals)
            assert over[game] == (state.phase is ph.Phase.GAME_OVER)
            states[game] = None if over[game] else state
            seen.update(features_of(state, as_positions))
        batch.deal()
    return seen


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=1_000_000)
    parser.add_argument("--first-seed", type=int, default=0, help="each rule set takes the next")
    arguments, seen = parser.parse_args(), Counter()
    while seen["hands"] < arguments.hands:
        seed = arguments.first_seed + seen["rule sets"]
        print(f"seed {seed}", end="\r")
        seen += compare(seed) + Counter({"rule sets": 1})
    print("They agree on", ", ".join(f"{count:,} {name}" for name, count in seen.items()))
