"""The size of a state, and the time, memory and file that saving 10 to 10,000 hands takes."""

import gc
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


def bytes_per_state(deals=20):
    """What it costs to keep each state of a playout."""
    choose = random.Random(0).choice
    states = [ph.new_game(ph.Rules(pass_cycle=(0,)), seed=seed) for seed in range(deals)]
    kept = [None] * (52 * deals)
    gc.collect()  # It empties Python's lists of free objects, which would hide new ones.
    tracemalloc.start()
    for number, state in enumerate(states):
        for card in range(52):
            kept[52 * number + card] = state = ph.play_card(state, choose(ph.legal_moves(state)))
    size, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return size / len(kept)


def main():
    bytes_per_state()  # To fill the core's memos.
    print(f"a kept state: {bytes_per_state():.0f} bytes")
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
