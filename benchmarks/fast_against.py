"""The compiled engine on Windows Hearts, beside that of an older checkout.

Run: python -m benchmarks.fast_against PATH

A worker process for each checkout does the same jobs, taking turns. The change is the median of the
rounds' ratios of CPU time, so that a drift in the machine's speed matters little.
"""

import argparse
import hashlib
import os
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import numpy as np
from numba import njit

import pyhearts as ph
from pyhearts import encoding, fast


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


def start_worker(checkout):
    command = [sys.executable, __file__, "--worker", str(checkout)]
    env = os.environ | {"PYTHONPATH": str(checkout / "src"), "PYTHONSAFEPATH": "1"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen(command, env=env, text=True, **pipes)


def ask(worker, number):
    print(number, file=worker.stdin, flush=True)
    seconds, digest = worker.stdout.readline().split()
    return float(seconds), digest


def compare(older, rounds):
    with ExitStack() as stack:
        checkouts = Path(__file__).parents[1], older
        workers = [stack.enter_context(start_worker(path)) for path in checkouts]
        for number, (name, _, _) in enumerate(jobs()):
            runs = [[ask(worker, number) for worker in workers] for _ in range(rounds)]
            now, before = np.array([[seconds for seconds, _ in run] for run in runs]).T
            digests = {digest for run in runs for _, digest in run}
            results = "the same results" if len(digests) == 1 else "OTHER RESULTS"
            times = f"{np.median(now) * 1e9:.0f} ns, against {np.median(before) * 1e9:.0f} ns"
            print(f"{name}: {times}: {np.median(now / before) - 1:+.1%}, with {results}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path, help="the folder that holds the older src/")
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--worker", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if not (arguments.checkout / "src" / "pyhearts").is_dir():
        parser.error(f"{arguments.checkout} has no src/pyhearts.")
    work() if arguments.worker else compare(arguments.checkout, arguments.rounds)
