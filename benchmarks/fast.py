"""The compiled engine on two threads, and its time to compile. benchmarks.against has its speed.

Run: python -m benchmarks.fast
"""

import tempfile
import timeit
from functools import partial
from statistics import median

import pyhearts as ph
from benchmarks.jobs import NO_PASS, seconds_in_new_process
from pyhearts import fast

BEFORE = "import pyhearts as ph; from pyhearts import fast; state = ph.new_game()"
FIRST_CALLS = {
    "playouts": "fast.playouts(state, 1, seed=0)",
    "Batch": "b = fast.Batch(1); b.step(b.action_mask().argmax(1)); b.observe()",
    "sample_deals": "fast.sample_deals(ph.view(state, 0), 1, seed=0)",
}


def wall_seconds(threads):
    dealt = ph.new_game(NO_PASS, seed=1)
    return timeit.timeit(partial(fast.playouts, dealt, 2**20, seed=0, threads=threads), number=1)


def main():
    ratio = median(wall_seconds(1) / wall_seconds(2) for _ in range(30))
    print(f"playouts on two threads: {ratio:.2f} times as fast as on one")
    for name, code in FIRST_CALLS.items():
        with tempfile.TemporaryDirectory() as cache:
            cold = seconds_in_new_process(code, BEFORE, NUMBA_CACHE_DIR=cache)
            warm = seconds_in_new_process(code, BEFORE, NUMBA_CACHE_DIR=cache)
        print(f"first call of {name}: {cold:.1f} s, and {warm:.2f} s once cached")


if __name__ == "__main__":
    main()
