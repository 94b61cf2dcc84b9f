"""Saving and loading games of 10 to 10,000 hands: time, memory and the file's size."""

import random
import tempfile
import time
import tracemalloc
from pathlib import Path

import pyhearts as ph
from pyhearts import records
from tests.support.records import move


def game_of(hands):
    rng, state = random.Random(1), ph.new_game(ph.Rules(target=10**9, max_hands=hands), seed=1)
    while state.phase is not ph.Phase.GAME_OVER:
        state = move(state, rng)
    return state


def mean_seconds(job, *arguments, rounds):
    """Processor time. A mean, since the best of many short runs would flatter the small games."""
    start = time.process_time()
    for _ in range(rounds):
        job(*arguments)
    return (time.process_time() - start) / rounds


def peak_bytes(job, *arguments):
    tracemalloc.start()
    job(*arguments)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def main():
    print("  hands  file MB  job   seconds  ms a hand  peak MB  kB a hand")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.json")
        for hands in (10, 100, 1_000, 10_000):
            state = game_of(hands)
            for job, *arguments in ((records.save, state, path), (records.load, path)):
                seconds = mean_seconds(job, *arguments, rounds=max(1, 2_000 // hands))
                peak = peak_bytes(job, *arguments)
                print(
                    f"{hands:7,} {path.stat().st_size / 1e6:8.2f}  {job.__name__} {seconds:8.3f} "
                    f"{seconds / hands * 1e3:10.3f} {peak / 1e6:8.1f} {peak / hands / 1e3:10.1f}",
                    flush=True,
                )
            assert records.load(path) == state


if __name__ == "__main__":
    main()
