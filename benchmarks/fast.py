"""The compiled engine beside OpenSpiel, and its time to compile.

Run: python -m benchmarks.fast
"""

import os
import random
import subprocess
import sys
import tempfile
import time

import numpy as np
import pyspiel

import pyhearts as ph
from benchmarks.against import own_playouts
from benchmarks.timing import medians, open_spiel_action, open_spiel_hand, paired_times, timed
from pyhearts import encoding, fast

ROUNDS = 60
DEALT = ph.new_game(ph.Rules(pass_cycle=(0,)), seed=1)
choose = random.Random(0).choice

FIRST_CALLS = {
    "playouts": "fast.playouts(state, 1, seed=0)",
    "Batch": "b = fast.Batch(1); b.step(b.action_mask().argmax(1)); b.observe()",
    "sample_deals": "fast.sample_deals(ph.view(state, 0), 1, seed=0)",
}
TIMED = """
import time, pyhearts as ph
from pyhearts import fast
state, start = ph.new_game(), time.perf_counter()
{}
print(time.perf_counter() - start)
"""


def compare(name, ours, our_count, theirs, their_count):
    jobs = (timed(job, time.perf_counter) for job in (ours, theirs))  # One row has two threads.
    pairs = paired_times(*jobs, ROUNDS)
    mine, peer, ratio = medians([(mine / our_count, peer / their_count) for mine, peer in pairs])
    print(f"{name}: {mine * 1e9:.0f} ns, against {peer * 1e9:.0f} ns: {1 / ratio:.1f} times")


def open_spiel_playouts(start, n):
    for _ in range(n):
        state = start.clone()
        while actions := state.legal_actions():
            state.apply_action(choose(actions))


def compare_playouts():
    start, packed = open_spiel_hand(DEALT), fast.pack(DEALT)
    baseline = (lambda: open_spiel_playouts(start, 100)), 100
    compare("playouts", lambda: fast.playouts(DEALT, 30_000, seed=0), 30_000, *baseline)
    compare("own @njit", lambda: own_playouts(*packed, 10_000, 0), 10_000, *baseline)
    two, one = (lambda n=n: fast.playouts(DEALT, 2**20, seed=0, threads=n) for n in (2, 1))
    compare("two threads", two, 2**20, one, 2**20)


def compare_batch(n=4096):
    """A whole hand with its pass. The actions are chosen beforehand, on both sides."""
    rng, recorded, actions = np.random.default_rng(0), fast.Batch(n, seed=0), []
    while not recorded.hand_over.any():
        actions.append((recorded.action_mask() * (1 + rng.random((n, encoding.ACTIONS)))).argmax(1))
        recorded.step(actions[-1])
    out = np.empty((n, encoding.size()), np.float32)

    def ours():
        batch = fast.Batch(n, seed=0)
        for chosen in actions:
            batch.action_mask()
            batch.observe(out=out)
            batch.step(chosen)

    start = open_spiel_hand(next(ph.replay(recorded.state(0))))
    moves = [open_spiel_action(ph.Card.from_index(chosen[0])) for chosen in actions]

    def theirs():
        for _ in range(10):
            state = start.clone()
            for move in moves:
                state.legal_actions()
                state.information_state_tensor()
                state.apply_action(move)

    compare("Batch step", ours, n * len(actions), theirs, 10 * len(moves))


def compare_sampling(played):
    state, theirs = DEALT, open_spiel_hand(DEALT)
    for _ in range(played):
        card = choose(ph.legal_moves(state))
        state = ph.play_card(state, card)
        theirs.apply_action(open_spiel_action(card))
    view, sampler = ph.view(state, state.turn), pyspiel.UniformProbabilitySampler(0.0, 1.0)
    compare(
        f"sampled deals, {played} cards in",
        lambda: fast.sample_deals(view, 20_000, seed=0),
        20_000,
        lambda: [theirs.resample_from_infostate(view.seat, sampler) for _ in range(200)],
        200,
    )


def time_compilation():
    for name, code in FIRST_CALLS.items():
        with tempfile.TemporaryDirectory() as cache:
            command = [sys.executable, "-c", TIMED.format(code)]
            env = {**os.environ, "NUMBA_CACHE_DIR": cache}
            cold, warm = (float(subprocess.check_output(command, env=env)) for _ in range(2))
        print(f"first call of {name}: {cold:.1f} s, and {warm:.2f} s once cached")


if __name__ == "__main__":
    compare_playouts()
    compare_batch()
    for played in 2, 22:
        compare_sampling(played)
    time_compilation()
