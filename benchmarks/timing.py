"""What the benchmarks share: a fair timer, and the same deal in OpenSpiel."""

import subprocess
import sys
import time
from statistics import median

import pyspiel


def timed(job, clock=time.process_time):
    """A function that does the job, and returns the seconds that it took."""

    def measure():
        start = clock()
        job()
        return clock() - start

    return measure


def median_time(job, rounds):
    return median(timed(job)() for _ in range(rounds))


def paired_times(ours, theirs, rounds):
    """The seconds of two measures in each round, after one round to warm up.

    They take turns to go first, so that neither gains by its place.
    """
    pairs = []
    for number in range(rounds + 1):
        order = (ours, theirs) if number % 2 else (theirs, ours)
        seconds = {measure: measure() for measure in order}
        pairs.append((seconds[ours], seconds[theirs]))
    return pairs[1:]


def medians(pairs):
    """Our median time, theirs, and the median of the pairs' ratios.

    A slow spell of the machine falls on both of a pair, so their ratio is steadier than the times.
    """
    ours, theirs = zip(*pairs, strict=True)
    return median(ours), median(theirs), median(mine / peer for mine, peer in pairs)


def import_time(module, env=None):
    """The CPU seconds that a new process takes to import a module."""
    code = f"import time; t = time.process_time(); import {module}; print(time.process_time() - t)"
    return float(subprocess.check_output([sys.executable, "-c", code], env=env))


def open_spiel_action(card):
    return 4 * (card.index % 13) + card.index // 13


def open_spiel_hand(state):
    """A freshly dealt Windows hand, as an OpenSpiel state."""
    theirs = pyspiel.load_game("hearts", {"qs_breaks_hearts": False}).new_initial_state()
    theirs.apply_action(state.pass_offset)
    for round_of_cards in zip(*state.hands, strict=True):
        for card in round_of_cards:
            theirs.apply_action(open_spiel_action(card))
    return theirs
