"""Checks that a review is true, against real scores and against far longer searches.

Run: python -m benchmarks.review costs luck expert errors reasons time

- costs: RandomBot, HeuristicBot and NeuralBot play the same deals in turn among three NeuralBots.
  The gaps between their reviewed costs should match the gaps between their real scores.
- luck: the mean luck of all four seats among NeuralBots, which should be 0.
- expert: the share of ExpertBot's own choices that are graded mistakes or blunders.
- errors: how often `evaluate` is within two standard errors of the truth, and its bias.
- reasons: what the reasons name, over 200 mistakes and blunders by levels 2 to 5.
- time: the CPU time that one seat's hand takes to review.
"""

import argparse
import time
from collections import Counter
from itertools import combinations, count, takewhile

import numpy as np
from joblib import Parallel, delayed
from scipy.stats import binomtest

import pyhearts as ph
from pyhearts import analysis, bots
from pyhearts.analysis.comparison import Comparison
from pyhearts.analysis.reviews import PLAYOUTS
from pyhearts.knowledge.inference import distinct_cards
from pyhearts.search.playouts import Deadline

SEATED = [bots.RandomBot, bots.HeuristicBot, bots.NeuralBot]
FIRST_DEAL = 1_000_000


def played_hand(bot, deal, rules=ph.Rules()):
    """One hand, with the bot in seat 0. The deals take each direction of the pass in turn."""
    hands = ph.new_game(rules, seed=FIRST_DEAL + deal).hands
    state = ph.from_hands(hands, rules, hand_index=deal % 4)
    return bots.advance(state, [bot] + [bots.NeuralBot()] * (rules.players - 1))


def in_time(most, options):
    """The numbers up to `most`, or as many as `--minutes` allows."""
    deadline = time.monotonic() + 60 * options.minutes
    return takewhile(lambda _: time.monotonic() < deadline, range(most))


def mean_and_error(values):
    """With half the width of the 95% interval."""
    return np.mean(values), 1.96 * np.std(values, ddof=1) / len(values) ** 0.5


def shown(values):
    return "{:.2f} ± {:.2f}".format(*mean_and_error(values))


def seat_each_bot(options, deal):
    """For each bot, the totals of this deal, and its review if it is one of those reviewed."""
    found = []
    for kind in SEATED:
        state, hands = played_hand(kind(seed=deal), deal), ()
        if deal % options.review_every == 0:
            hands = analysis.review(state, 0, seed=deal, playouts=options.playouts).hands
        found.append((state.totals, [(hand.cost, hand.luck) for hand in hands]))
    return found


def costs(options):
    scores, results, reviewed, luck = ({kind: [] for kind in SEATED} for _ in range(4))
    jobs = (delayed(seat_each_bot)(options, deal) for deal in in_time(options.deals, options))
    for found in Parallel(options.workers)(jobs):
        for kind, (totals, hands) in zip(SEATED, found, strict=True):
            scores[kind].append(totals[0])
            results[kind].append(totals[0] - np.mean(totals))
            reviewed[kind] += [cost for cost, _ in hands]
            luck[kind] += [chance for _, chance in hands]
    print(f"{len(scores[kind])} deals, of which {len(reviewed[kind])} were reviewed")
    for kind in SEATED:
        print(f"{kind.__name__}: cost {shown(reviewed[kind])}, luck {shown(luck[kind])}")
    for one, other in combinations(SEATED, 2):
        gap = np.subtract(reviewed[one], reviewed[other])
        print(f"{one.__name__} less {other.__name__}: reviewed cost {shown(gap)}")
        for name, real in [("score", scores), ("score less the table's mean", results)]:
            real_gap = np.subtract(real[one], real[other])
            (top, top_error), (bottom, bottom_error) = map(mean_and_error, (gap, real_gap))
            # Taking the two as independent widens the interval a little: they share some deals.
            error = np.hypot(top_error, top / bottom * bottom_error) / abs(bottom)
            print(f"  {name} {shown(real_gap)}, ratio {top / bottom:.2f} ± {error:.2f}")


def luck_of_the_table(options, deal):
    state = played_hand(bots.NeuralBot(), deal)
    reviews = (analysis.review(state, n, seed=deal, playouts=options.playouts) for n in range(4))
    return np.mean(
        [(hand.deal, hand.cost, hand.luck) for each in reviews for hand in each.hands], 0
    )


def mean_luck(options):
    """The seats of a deal share their luck, so the interval is of the deals' means."""
    jobs = (delayed(luck_of_the_table)(options, deal) for deal in in_time(options.tables, options))
    deals, costs, lucks = np.transpose(Parallel(options.workers)(jobs))
    print(f"{len(deals)} deals: deal {shown(deals)}, cost {shown(costs)}, luck {shown(lucks)}")


def expert(options):
    grades = []
    for deal in in_time(options.hands, options):
        state = played_hand(bots.ExpertBot(seed=deal), deal)
        found = analysis.review(state, 0, seed=deal, playouts=options.playouts)
        grades += [decision.grade for decision in found.decisions]
    for kinds in (["mistake", "blunder"], ["inaccuracy"]):
        count = sum(grade in kinds for grade in grades)
        low, high = binomtest(count, len(grades)).proportion_ci()
        share = f"{count / len(grades):.2%} ({low:.2%} to {high:.2%})"
        print(f"ExpertBot, {' or '.join(kinds)}: {count} of {len(grades)} choices, {share}")


def errors(options):
    """Each view is judged many times at a review's precision, and once with many more deals."""
    covered, biases = [], []
    for deal in in_time(options.views, options):
        moves = ph.replay_moves(played_hand(bots.HeuristicBot(), deal))
        views = [ph.view(state, 0) for state, move in moves if move.seat == 0]
        views = [view for view in views if len(distinct_cards(view)) > 1]
        view = views[deal % len(views)]
        cards = list(distinct_cards(view))
        budget = options.playouts * len(cards) // 2
        longer = Comparison(view, 99, 6 * budget, Deadline()).measure(cards, Deadline())
        truth = {card: sample.losses.mean() for card, sample in longer.items()}
        rows = []
        for seed in range(3):
            best, *others = analysis.evaluate(view, seed=seed, playouts=budget)
            for each in (other for other in others if other.choice in truth):
                error = each.cost - max(truth[each.choice] - truth[best.choice], 0)
                # The longer search has six times the deals, and so adds a sixth to the variance.
                rows.append((abs(error) <= 2 * each.stderr * (7 / 6) ** 0.5 + 1e-9, error))
        share, bias = np.mean(rows, axis=0)
        covered.append(100 * share)
        biases.append(bias)
    print(f"{len(covered)} views: {shown(covered)} % within two errors, bias {shown(biases)}")


def timing(options):
    for rules in [ph.Rules(), ph.Rules(players=3), ph.Rules(teams=2)]:
        seconds = []
        for deal in range(options.timed + 1):
            state = played_hand(bots.RandomBot(seed=deal), deal, rules)
            began = time.process_time()
            found = analysis.review(state, 0, seed=deal, playouts=options.playouts)
            seconds.append(time.process_time() - began)
        del seconds[0]  # It loads the compiled code.
        table = f"{rules.players} players, teams={rules.teams}, stand-in {found.hands[0].stand_in}"
        print(f"{table}: {np.mean(seconds):.2f} s a hand, and at most {max(seconds):.2f} s")


def reasons(options):
    faults = []
    for deal in count(options.first_deal):
        state = played_hand(bots.at_level(2 + deal // 4 % 4, seed=deal), deal)
        decisions = analysis.review(state, 0, seed=deal, playouts=options.playouts).decisions
        faults += [each for each in decisions if each.grade in ("mistake", "blunder")]
        if len(faults) >= options.faults:
            break
    for cause, times in Counter(each.cause for each in faults).most_common():
        example = next(each.reason for each in faults if each.cause is cause)
        print(f"{cause}: {times} of {len(faults)}. {example}")
    return faults


CHECKS = {
    "costs": costs,
    "luck": mean_luck,
    "expert": expert,
    "errors": errors,
    "reasons": reasons,
    "time": timing,
}


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("checks", nargs="+", choices=CHECKS)
    parser.add_argument("--playouts", type=int, default=PLAYOUTS)
    parser.add_argument("--deals", type=int, default=4000, help="for the real scores")
    parser.add_argument("--review-every", type=int, default=21, help="odd, to meet every pass")
    parser.add_argument("--tables", type=int, default=200, help="deals, for the luck")
    parser.add_argument("--hands", type=int, default=60, help="for ExpertBot")
    parser.add_argument("--views", type=int, default=60, help="for the errors")
    parser.add_argument("--faults", type=int, default=200, help="for the reasons")
    parser.add_argument("--first-deal", type=int, default=0, help="for the reasons")
    parser.add_argument("--timed", type=int, default=8, help="hands to time at each table")
    parser.add_argument("--minutes", type=float, default=np.inf, help="the most for each check")
    parser.add_argument("--workers", type=int, default=1, help="processes, for costs and luck")
    options = parser.parse_args(argv)
    for check in options.checks:
        CHECKS[check](options)


if __name__ == "__main__":
    main()
