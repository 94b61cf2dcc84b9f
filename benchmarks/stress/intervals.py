"""How often the intervals cover the truth, and how often the sequential test is wrong.

A long match is played once, as a population whose mean is the truth. Shorter matches are then drawn
from its deals. SciPy's interval, which is Student's, is tried on the same draws. None of these
matches is one to which the intervals' constants were fitted; the made-up population is.

Run: python -m benchmarks.stress.intervals
"""

import argparse
import csv
import math
import random
import runpy
import tempfile
from collections import Counter
from functools import partial, reduce
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from statistics import fmean, pstdev

from scipy import stats

import pyhearts as ph
from pyhearts.arena import League, Match, Sprt
from pyhearts.arena.hands import Conduct, PlayedGame, PlayedHand, count_by_bot
from pyhearts.arena.statistics import LeagueTally, Shape, decision, log_likelihood_ratio

EXAMPLES = Path(__file__).parents[2] / "docs/examples"
Careful = runpy.run_path(str(EXAMPLES / "careful.py"))["Careful"]
Ducker = runpy.run_path(str(EXAMPLES / "ducker.py"))["Ducker"]
SIZES = (10, 20, 50, 100, 200, 500)


class Twin(Careful):
    """Passes the queen from a short suit. That is all, so about one deal in 20 differs."""

    def choose_pass(self, view):
        cards = super().choose_pass(view)
        queen = ph.Card.QUEEN_OF_SPADES
        if queen in view.hand - ph.CardSet(cards) and len(view.hand.of_suit("S")) <= 2:
            cards[-1] = queen
        return cards


def game_of(deal, seating, scores):
    hand = PlayedHand("hold", scores, None, None)
    return PlayedGame(deal, seating, [hand], (), [Conduct(0, 0, 0, ())] * len(seating))


def played_deals(play):
    """The deals of a match or a league, from its CSV. Bots are numbered as they first appear."""
    with tempfile.TemporaryDirectory() as folder:
        play(hands_csv=(path := Path(folder, "hands.csv")))
        rows = list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))
    names = list(dict.fromkeys(row["bot"] for row in rows))
    deals = []
    for deal, its_rows in groupby(rows, itemgetter("deal")):
        deals.append([])
        for _, seats in groupby(its_rows, itemgetter("seating")):
            pairs = [(names.index(seat["bot"]), int(seat["score"])) for seat in seats]
            deals[-1].append(game_of(deal, *zip(*pairs, strict=True)))
    return deals


def populations(bots, deals, rules=ph.Rules()):
    """The first bot's points a hand on each deal of a real match, and its margin on each."""
    match = Match(bots, rules, seed=26, in_process=True)
    counts = list(map(count_by_bot, played_deals(partial(match.play, deals))))
    return {
        "points": [deal[0].points_a_hand for deal in counts],
        "margin": [(deal[1].points - deal[0].points) / deal[0].hands for deal in counts],
    }


def one_sided(rng):
    """A harder case than bots give: 9% of deals differ, all one way, and a few by a moon."""
    return [0.0] * 9100 + [rng.choice([1, 1, 2, 3, 4, 6, 13, 13, 52]) / 6 for _ in range(900)]


def mean_and_variance(shape):
    count, total, squares, *_ = shape.powers
    return total / count, max(squares - total**2 / count, 0) / count / max(count - 1, 1)


def coverage(population, size, matches, rng):
    """How many matches are `shown` an interval, and in how many of those `ours` covers the truth.

    `scipy` is the same for SciPy's interval. By itself that never declines to give one, so
    `scipy_alone` counts among all the matches.
    """
    truth = fmean(population)
    outcomes = Counter()
    for _ in range(matches):
        shape = reduce(Shape.plus, rng.choices(population, k=size), Shape())
        mean, variance = mean_and_variance(shape)
        ours = shape.estimate(mean, variance)
        low, high = stats.t.interval(0.95, size - 1, mean, math.sqrt(variance) or 1e-12)
        outcomes["scipy_alone"] += low <= truth <= high
        if math.isfinite(ours.high):
            outcomes["shown"] += 1
            outcomes["ours"] += ours.low <= truth <= ours.high
            outcomes["scipy"] += low <= truth <= high
    return outcomes


def error_rate(population, test, true, matches, rng):
    """The share of tests that accept the wrong hypothesis, and the mean number of deals played."""
    wrong = deals = 0
    for _ in range(matches):
        shape = Shape()
        answer = None
        while answer is None:
            shape = shape.plus(rng.choice(population))
            ratio = log_likelihood_ratio(test, shape, *mean_and_variance(shape))
            answer = decision(test, ratio)
        wrong += answer != true
        deals += shape.powers[0]
    return wrong / matches, deals / matches


def league_coverage(deals, bots, size, leagues, rng):
    """The share of ratings that cover the truth, in leagues of `size` deals drawn from these."""
    truths = LeagueTally.empty(bots).plus(deals).ratings()
    covered = []
    for _ in range(leagues):
        found = LeagueTally.empty(bots).plus(rng.choices(deals, k=size)).ratings()
        for truth, rating in zip(truths, found, strict=True):
            if math.isfinite(rating.high):
                covered.append(rating.low <= truth.mean <= rating.high)
    return fmean(covered)


def report(name, population, matches, rng):
    truth = fmean(population)
    usual = Counter(population).most_common(1)[0][1] / len(population)
    print(f"\n{name}: {truth:.3f}, and {1 - usual:.0%} of deals differ from the usual one")
    print("deals   shown   of those, ours covers   SciPy's   of all, SciPy's")
    for size in SIZES:
        found = coverage(population, size, matches, rng)
        shown = found["shown"]
        ours = scipy = ""
        if shown >= 100:
            ours, scipy = (f"{found[kind] / shown:.1%}" for kind in ("ours", "scipy"))
        alone = found["scipy_alone"] / matches
        print(f"{size:5} {shown / matches:7.1%} {ours:>23} {scipy:>9} {alone:17.1%}")
    if name.endswith("margin"):
        gap = pstdev(population) / 4
        for true, h0 in [("h0", truth), ("h1", truth - gap)]:
            rate, deals = error_rate(population, Sprt(h0, h0 + gap), true, matches // 2, rng)
            print(f"SPRT, gap {gap:.2f}, {true} true: wrong {rate:.1%}, {deals:.0f} deals")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=2000)
    parser.add_argument("--matches", type=int, default=2000)
    options = parser.parse_args()
    rng = random.Random(1)
    matches = {
        "Twin against Careful": ([Twin, Careful], ph.Rules()),
        "Careful against Ducker": ([Careful, Ducker], ph.Rules()),
        "Ducker against random, Omnibus": ([Ducker, "random"], ph.Rules.preset("omnibus")),
    }
    for name, (bots, rules) in matches.items():
        for figure, population in populations(bots, options.deals, rules).items():
            report(f"{name}, {figure}", population, options.matches, rng)
    report("A made-up one-sided margin", one_sided(rng), options.matches, rng)

    bots = [Twin, Careful, Ducker, "random", partial(Careful, daring=0.2)]
    deals = played_deals(League(bots, deals=options.deals // 2, seed=26, in_process=True).play)
    print(f"\nThe ratings of a league of {len(bots)}")
    for size in (15, 30, 60, 250):
        covered = league_coverage(deals, len(bots), size, options.matches // 5, rng)
        print(f"{size:5} deals in all: ours covers {covered:.1%}")


if __name__ == "__main__":
    main()
