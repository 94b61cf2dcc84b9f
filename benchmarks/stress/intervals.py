"""How often the intervals cover the truth, and how often the sequential test is wrong.

Real deals are played once, as a population whose mean is the truth. Matches are then drawn from it.

Run: python -m benchmarks.stress.intervals
"""

import argparse
import math
import random
from collections import Counter
from functools import reduce
from itertools import pairwise
from statistics import fmean, pstdev

import pyhearts as ph
from pyhearts.arena import Match, Sprt, sequential
from pyhearts.arena.estimates import Shape
from pyhearts.arena.ratings import rate
from pyhearts.arena.seatings import league_blocks
from pyhearts.bots import HeuristicBot, RandomBot

SIZES = (2, 3, 5, 10, 20, 50, 100, 200, 500, 1000)


class Slips(HeuristicBot):
    """Now and then it plays a random card, so that about 9% of deals differ."""

    def __init__(self, seed):
        self.rng = random.Random(seed)

    def choose_card(self, view):
        slips = self.rng.random() < 0.009
        return self.rng.choice(ph.legal_moves(view)) if slips else super().choose_card(view)


def margins(opponent, deals):
    """The margin of `HeuristicBot` on each deal."""
    match, sums = Match([HeuristicBot, opponent], seed=17), [0]

    def note():
        ours, theirs = match._tally.totals
        sums.append(theirs.points - ours.points)

    match.play(deals, on_deal=note)
    return [(after - before) / 12 for before, after in pairwise(sums)]


def one_sided(rng):
    """A harder case than bots give: 9% of deals differ, all one way, and a few by a moon."""
    return [0.0] * 9100 + [rng.choice([1, 1, 2, 3, 4, 6, 13, 13, 52]) / 6 for _ in range(900)]


def mean_and_variance(shape):
    count, total, squares, *_ = shape.powers
    return total / count, max(squares - total**2 / count, 0) / count / max(count - 1, 1)


def coverage(population, size, matches, rng):
    """The shares of matches that say too few differed, that miss, and in which Student's misses."""
    truth, outcomes = fmean(population), Counter()
    for _ in range(matches):
        shape = reduce(Shape.plus, rng.choices(population, k=size), Shape())
        mean, variance = mean_and_variance(shape)
        found = shape.estimate(mean, variance)
        outcomes["too few"] += math.isinf(found.high)
        outcomes["missed"] += not found.low <= truth <= found.high
        outcomes["student"] += abs(mean - truth) > shape.student * math.sqrt(variance)
    return [outcomes[name] / matches for name in ("too few", "missed", "student")]


def error_rate(population, test, true, matches, rng):
    """The share of tests that accept the wrong hypothesis, and the mean number of deals played."""
    wrong = deals = 0
    for _ in range(matches):
        shape, answer = Shape(), None
        while answer is None:
            shape = shape.plus(rng.choice(population))
            ratio = sequential.log_likelihood_ratio(test, shape, *mean_and_variance(shape))
            answer = sequential.accepted(test, ratio)
        wrong, deals = wrong + (answer != true), deals + shape.powers[0]
    return wrong / matches, deals / matches


def league_coverage(bots, deals, leagues, rng):
    """The share of ratings that miss, where a bot's points are its skill and skewed luck."""
    missed = 0
    for _ in range(leagues):
        skills = [rng.uniform(-4, 4) for _ in range(bots)]
        played = [
            {bot: rng.expovariate(1 / 3) - skills[bot] for bot in table}
            for block in league_blocks(bots, 4, deals, rng.getrandbits(32))
            for table in block
        ]
        for skill, found in zip(skills, rate(played, bots), strict=True):
            missed += not found.low <= skill - fmean(skills) <= found.high
    return missed / leagues / bots


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=3000)
    parser.add_argument("--matches", type=int, default=2000)
    options, rng = parser.parse_args(), random.Random(1)
    populations = {
        "a small tweak": margins(Slips, options.deals),
        "a one-sided tweak": one_sided(rng),
        "random play": margins(RandomBot, options.deals // 3),
    }
    for name, population in populations.items():
        truth, differ = fmean(population), fmean(map(bool, population))
        print(f"\nAgainst {name}: {differ:.0%} of deals differ, and the margin is {truth:.3f}")
        print("deals  too few  covered  of those shown  by Student's alone")
        for size in SIZES:
            few, missed, student = coverage(population, size, options.matches, rng)
            shown = f"{1 - missed / (1 - few):.1%}" if few < 0.98 else ""
            print(f"{size:5} {few:8.1%} {1 - missed:8.1%} {shown:>15} {1 - student:19.1%}")
        for gap in (pstdev(population) * share for share in (0.25, 1)):
            for true, h0 in [("h0", truth), ("h1", truth - gap)]:
                test = Sprt(h0, h0 + gap)
                rate, deals = error_rate(population, test, true, options.matches, rng)
                print(f"SPRT, gap {gap:.2f}, {true} true: wrong {rate:.1%}, {deals:.0f} deals")
    print("\nA league's ratings")
    for bots, deals in [(2, 20), (5, 5), (5, 20), (12, 3), (12, 10), (30, 20), (30, 200), (90, 25)]:
        missed = league_coverage(bots, deals, options.matches * 2 // bots, rng)
        print(f"{bots:3} bots, {deals:3} deals each: covered {1 - missed:.1%}", flush=True)


if __name__ == "__main__":
    main()
