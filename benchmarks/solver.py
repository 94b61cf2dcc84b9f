"""The solver's time for all the legal cards, at the lead to a trick in hands that bots played.

Run: python -m benchmarks.solver
"""

import argparse
import resource
import statistics
import time

from pyhearts import analysis
from tests.support.random_games import with_cards_left

POSITIONS = {6: 100, 8: 100, 10: 40, 11: 20, 12: 11, 13: 11}


def seconds_to_solve(state, time_limit):
    began = time.process_time()
    try:
        analysis.solve(state, time_limit=time_limit)
    except analysis.TimeLimitError:
        return float("inf")
    return time.process_time() - began


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cards", type=int, nargs="+", default=POSITIONS, choices=POSITIONS)
    parser.add_argument("--time-limit", type=float, default=60)
    arguments = parser.parse_args()
    analysis.solve(with_cards_left(0, 1))
    for cards in arguments.cards:
        states = [with_cards_left(2026 + number, cards) for number in range(POSITIONS[cards])]
        times = sorted(seconds_to_solve(state, arguments.time_limit) for state in states)
        solved = [seconds for seconds in times if seconds < float("inf")]
        print(
            f"{cards} cards a hand: median {statistics.median(times) * 1e3:,.1f} ms, slowest "
            f"{max(solved, default=0) * 1e3:,.0f} ms, {len(solved)} of {len(times)} solved in time",
            flush=True,
        )
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    main()
