"""What each bot costs a server, and how well a time limit is kept.

Run: python -m benchmarks.server

Each bot is measured in a new process, so run `pyhearts compile` first.
"""

import resource
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from statistics import mean

PLAYERS = "HeuristicBot", "NeuralBot", "SearchBot", "ExpertBot", "evaluate"
LIMITS = 0.02, 0.1, 0.2, 1


def choices(hands):
    """The views from which there was a choice of cards, among HeuristicBots."""
    import pyhearts as ph
    from pyhearts import bots

    for seed in range(hands):
        for state in ph.replay(bots.advance(ph.new_game(seed=seed), [bots.HeuristicBot()] * 4)):
            if len(ph.legal_moves(state)) > 1:
                yield ph.view(state, state.turn)


def chooser(name, **options):
    from pyhearts import bots

    if name != "evaluate":
        return getattr(bots, name)(seed=0, **options).choose_card
    from pyhearts import analysis

    analysis.evaluate(next(choices(1)), playouts=1, time_limit=1)
    return partial(analysis.evaluate, seed=0, **options)


def seconds(clock, work, *arguments):
    began = clock()
    work(*arguments)
    return clock() - began


def costs(name):
    began = time.process_time()
    choose = chooser(name)
    ready = time.process_time() - began
    times = [1000 * seconds(time.process_time, choose, view) for view in choices(3)]
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return (
        f"{name}: ready after {ready:.2f} s; a card takes {mean(times):.2f} ms, "
        f"and at most {max(times):.1f}; {megabytes:.0f} MB"
    )


def overruns(name):
    views = list(choices(1))[::3]
    for limit in LIMITS:
        choose = chooser(name, time_limit=limit, playouts=100_000)
        shares = [seconds(time.perf_counter, choose, view) / limit for view in views]
        print(f"{name}, {limit} s: takes {mean(shares):.0%} of it, and at most {max(shares):.0%}")


if __name__ == "__main__":
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as processes:
        print(*processes.map(costs, PLAYERS), sep="\n", flush=True)
    for player in PLAYERS[2:]:
        overruns(player)
