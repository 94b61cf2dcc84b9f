"""`save_many` and `load_many`: the file's size, the time, and the memory as the file grows.

Run: python -m benchmarks.many_games --hands 1000000 [--whole-games]
"""

import argparse
import random
import resource
import tempfile
import time
from pathlib import Path

import pyhearts as ph
from pyhearts import records
from tests.support.records import after

# So far apart, a game that comes again is no easier to compress: gzip looks back only 32 kB.
DIFFERENT_HANDS = 2_000


def games(hands, whole_games):
    """Random play from 128-bit seeds. A game of one hand is the worst case for size."""
    rng, pool = random.Random(0), []
    rules = ph.Rules(max_hands=None if whole_games else 1)
    while sum(len(game.sheet) for game in pool) < DIFFERENT_HANDS:
        pool.append(after(ph.new_game(rules, seed=rng.getrandbits(128)), 10**6, len(pool)))
    return pool * max(hands // DIFFERENT_HANDS, 1)


def reporting(job, states, hands):
    """Passes the games on, and prints a line at each quarter of the way."""
    start, done, reports = time.process_time(), 0, 0
    for state in states:
        yield state
        done += len(state.sheet)
        if done * 4 // hands > reports:
            reports += 1
            each = (time.process_time() - start) / done * 1e3
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3  # Linux gives kB.
            print(f"{job} {done:10,} hands  {each:.3f} ms a hand  peak {peak:.1f} MB", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=20_000)
    parser.add_argument("--whole-games", action="store_true")
    arguments = parser.parse_args()
    states = games(arguments.hands, arguments.whole_games)
    hands = sum(len(state.sheet) for state in states)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "games.jsonl.gz")
        records.save_many(reporting("save", states, hands), path)
        size = path.stat().st_size
        print(f"{size / 1e6:.1f} MB on disk, {size / hands:.0f} bytes a hand", flush=True)
        loaded = reporting("load", records.load_many(path), hands)
        assert all(one == other for one, other in zip(loaded, states, strict=True))


if __name__ == "__main__":
    main()
