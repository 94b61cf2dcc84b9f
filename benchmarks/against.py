"""The import, the core's step and the compiled engine, beside those of an older checkout.

Run: python -m benchmarks.against PATH

A worker process for each checkout does the same jobs on Windows Hearts, taking turns. The change is
the median of the rounds' ratios of CPU time. The workers are started anew several times, since a
process can be lucky in where its code lies. On Linux, `taskset -c 0` before the command keeps both
on one core, which steadies the ratios.
"""

import argparse
import hashlib
import os
import random
import subprocess
import sys
import time
from collections import defaultdict
from functools import partial
from pathlib import Path

import numpy as np
from numba import njit

import pyhearts as ph
from benchmarks.timing import import_time, medians, paired_times
from pyhearts import encoding, fast

ROOT = Path(__file__).parents[1]


def core_playouts(start, n):
    """Through `legal_moves` and `play_card`, which checks every card."""
    choose = random.Random(0).choice
    scores = []
    for _ in range(n):
        state = start
        while cards := ph.legal_moves(state):
            state = ph.play_card(state, choose(cards))
        scores.append(state.totals)
    return scores


@njit
def own_playouts(rules, start, n, rng):
    total = 0
    for _ in range(n):
        position = start
        while position.in_hands:
            card, rng = fast.random_card(fast.legal_mask(rules, position), rng)
            position = fast.play(rules, position, card)
        for seat in range(4):
            total += seat * fast.score(rules, position, seat)
    return total


def batch_hand(n):
    batch, out = fast.Batch(n, seed=0), np.empty((n, encoding.size()), np.float32)
    for _ in range(64):
        batch.observe(out=out)
        batch.step(batch.action_mask().argmax(axis=1))
    return batch.observe()


def jobs():
    """Each job's name, how many things it does, and a function of that number."""
    dealt = late = ph.new_game(ph.Rules(pass_cycle=(0,)), seed=1)
    for _ in range(30):
        late = ph.play_card(late, ph.legal_moves(late)[-1])
    passing, packed, view = ph.new_game(seed=1), fast.pack(dealt), ph.view(late, 0)
    return [
        ("a checked playout in the core", 50, lambda n: core_playouts(dealt, n)),
        ("playouts of a dealt hand", 20_000, lambda n: fast.playouts(dealt, n, seed=0)),
        ("playouts with the pass", 20_000, lambda n: fast.playouts(passing, n, seed=0)),
        ("playouts, 30 cards in", 40_000, lambda n: fast.playouts(late, n, seed=0)),
        ("playouts in your own @njit", 10_000, lambda n: own_playouts(*packed, n, 0)),
        ("sampled deals, 30 cards in", 20_000, lambda n: fast.sample_deals(view, n, seed=0)),
        ("a hand in a Batch, observed", 512, batch_hand),
    ]


def work():
    """Does the job whose number is on each line, and answers with its time and a digest."""
    known = jobs()
    for line in sys.stdin:
        _, count, job = known[int(line)]
        start = time.process_time()
        result = job(count)
        seconds = time.process_time() - start
        print(seconds / count, hashlib.sha256(np.array(result)).hexdigest(), flush=True)


def environment(checkout):
    """Both checkouts must import from bytecode, or one would be timed as it compiles."""
    env = os.environ | {"PYTHONPATH": str(checkout.resolve() / "src")}
    env.pop("PYTHONDONTWRITEBYTECODE", None)
    return env


def start_worker(checkout):
    command = [sys.executable, "-c", "from benchmarks.against import work; work()"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen(command, cwd=ROOT, env=environment(checkout), text=True, **pipes)


def ask(worker, number, digests):
    print(number, file=worker.stdin, flush=True)
    seconds, digest = worker.stdout.readline().split()
    digests.add(digest)
    return float(seconds)


def change(pairs, unit, scale):
    now, before, ratio = medians(pairs)
    return f"{now * scale:,.0f} {unit}, against {before * scale:,.0f} {unit}: {ratio - 1:+.1%}"


def compare(older, workers, rounds):
    imports = (partial(import_time, "pyhearts", environment(path)) for path in (ROOT, older))
    print(f"import pyhearts: {change(paired_times(*imports, rounds), 'ms', 1e3)}", flush=True)
    names = [name for name, _, _ in jobs()]
    pairs = defaultdict(list)
    digests = defaultdict(set)
    for _ in range(workers):
        with start_worker(ROOT) as ours, start_worker(older) as theirs:
            for number, name in enumerate(names):
                asks = (partial(ask, worker, number, digests[name]) for worker in (ours, theirs))
                pairs[name] += paired_times(*asks, rounds)
    for name in names:
        results = "the same results" if len(digests[name]) == 1 else "OTHER RESULTS"
        print(f"{name}: {change(pairs[name], 'ns', 1e9)}, with {results}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path, help="the folder that holds the older src/")
    parser.add_argument("--workers", type=int, default=6, help="how often they are started")
    parser.add_argument("--rounds", type=int, default=50, help="for each pair of workers")
    arguments = parser.parse_args()
    if not (arguments.checkout / "src" / "pyhearts").is_dir():
        parser.error(f"{arguments.checkout} has no src/pyhearts.")
    compare(arguments.checkout, arguments.workers, arguments.rounds)
