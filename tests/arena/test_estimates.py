import random
from functools import reduce
from itertools import combinations

import numpy as np
import pytest
from scipy import stats

import pyhearts as ph
from pyhearts.arena import Estimate, Match
from pyhearts.arena.estimates import Moments
from pyhearts.bots import advance
from tests.arena.cast import High, Low
from tests.support.small_games import rules_for


def moments(rows):
    return reduce(Moments.plus, rows, Moments.empty(len(rows[0])))


def covers(estimate, truth):
    return estimate.low <= truth <= estimate.high


def test_a_mean_and_a_paired_margin_have_students_intervals():
    rng = random.Random(1)
    ours = [rng.randrange(100) for _ in range(9)]
    theirs = [points + rng.randrange(20) for points in ours]
    sums = moments([(a, 12, b, 12) for a, b in zip(ours, theirs, strict=True)])
    ours, theirs = np.array(ours) / 12, np.array(theirs) / 12
    mean, margin = sums.mean((0, 1)), sums.mean((2, 3), less=(0, 1))
    assert (mean.low, mean.high) == pytest.approx(stats.ttest_1samp(ours, 0).confidence_interval())
    assert (margin.low, margin.high) == pytest.approx(
        stats.ttest_rel(theirs, ours).confidence_interval()
    )


def test_the_intervals_of_real_matches_cover_the_truth_95_times_in_100():
    # Nine cards make only 1,680 deals, so the truth can be had by playing them all.
    rules = rules_for("2C 5C 2H", "3C 6C 3H", "4C 7C 4H", points_on_first_trick=True, moon="none")
    low = np.mean(
        [
            advance(state, [Low() if other == seat else High() for other in range(3)]).totals[seat]
            for south in combinations(rules.deck, 3)
            for west in combinations(rules.deck - south, 3)
            for state in [ph.from_hands([south, west, rules.deck - south - west], rules)]
            for seat in range(3)
        ]
    )
    high = (3 - low) / 2
    results = [Match([Low, High, High], rules, seed=seed).play(20) for seed in range(200)]
    points = np.mean([covers(result.standings[0].points, low) for result in results])
    margins = np.mean([covers(result.margin("Low", "High"), high - low) for result in results])
    # Over 200 matches, chance moves a true 95% by up to 3.5 points.
    assert 0.915 <= points <= 0.985
    assert 0.915 <= margins <= 0.985


def test_points_a_hand_are_covered_when_bad_games_are_also_short():
    rng = random.Random(2)

    def game():
        hands = rng.choice([6, 14])
        return (100 if hands == 6 else 40) + rng.randint(-30, 30), hands

    found = [moments([game() for _ in range(40)]).mean((0, 1)) for _ in range(1000)]
    assert 0.93 <= np.mean([covers(each, 70 / 10) for each in found]) <= 0.97


@pytest.mark.parametrize(("share", "most"), [(0.5, 0.975), (0.9, 0.99), (0.99, 1)])
def test_the_share_won_is_covered_though_the_seatings_of_a_deal_go_alike(share, most):
    rng = random.Random(3)

    def deal():
        chance = rng.betavariate(share, 1 - share)
        return sum(rng.random() < chance for _ in range(6)), 6

    found = [moments([deal() for _ in range(30)]).share((0, 1)) for _ in range(600)]
    assert 0.93 <= np.mean([covers(each, share) for each in found]) <= most


def test_a_clean_sweep_is_not_reported_as_certain():
    sweep = moments([(6, 6)] * 1000).share((0, 1))
    wilson = stats.binomtest(1000, 1000).proportion_ci(method="wilson")
    assert (sweep.low, sweep.mean, sweep.high) == pytest.approx((wilson.low, 1, 1), abs=1e-4)


def test_one_deal_gives_no_interval():
    assert moments([(3, 2)]).mean((0, 1)) == Estimate(1.5, -np.inf, np.inf)
    assert moments([(1, 2)]).share((0, 1)) == Estimate(0.5, 0, 1)


def test_an_estimate_is_formatted_as_its_numbers_would_be():
    assert str(Estimate(0.5, 0.25, 0.75)) == "0.50 (0.25 to 0.75)"
    assert f"{Estimate(0.5, 0.25, 0.75):.0%}" == "50% (25% to 75%)"
    assert str(Estimate(2, -np.inf, np.inf)) == "2.00"
