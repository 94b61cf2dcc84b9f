import math
import random
from functools import reduce

import numpy as np
import pytest
from scipy import stats

from benchmarks.stress import intervals
from pyhearts.arena import Estimate, Match, Sprt
from pyhearts.arena.estimates import Moments, Shape
from pyhearts.arena.tally import Tally, count
from tests.arena.cast import SMALL, High, Low
from tests.support.small_games import refusal


def sums(rows):
    return reduce(Moments.plus, rows, Moments.empty(len(rows[0])))


def shape(values):
    return reduce(Shape.plus, values, Shape())


def mean(rows):
    return shape(a / b for a, b in rows).estimate(*sums(rows).mean((0, 1)))


def share_of(rows):
    return sums(rows).share((0, 1), shape(a / b for a, b in rows))


def covers(estimate, truth):
    return estimate.low <= truth <= estimate.high


def test_without_heavy_tails_a_mean_and_a_paired_margin_have_students_intervals():
    rng = random.Random(1)
    ours = [rng.randrange(100) for _ in range(30)]
    theirs = [points + rng.randrange(20) for points in ours]
    both = sums([(a, 12, b, 12) for a, b in zip(ours, theirs, strict=True)])
    ours, theirs = np.array(ours) / 12, np.array(theirs) / 12
    points = shape(ours).estimate(*both.mean((0, 1)))
    margin = shape(theirs - ours).estimate(*both.mean((2, 3), less=(0, 1)))
    expected = stats.ttest_1samp(ours, 0), stats.ttest_rel(theirs, ours)
    for found, test in zip([points, margin], expected, strict=True):
        assert (found.low, found.high) == pytest.approx(tuple(test.confidence_interval()))


@pytest.mark.parametrize("size", [5, 20, 100, 200])
def test_a_small_tweak_is_covered_93_times_in_100_or_too_few_are_said_to_differ(size):
    rng = random.Random(size)
    few, missed, missed_by_student = intervals.coverage(
        intervals.one_sided(rng), size, 1000 if size == 200 else 200, rng
    )
    assert missed <= 0.07 < missed_by_student
    assert few < 0.05 or size < 200


def test_bots_that_have_not_yet_differed_are_not_said_to_be_level_for_certain():
    result = Match([Low, type("Twin", (Low,), {})], SMALL, seed=1).play(20)
    assert result.margin("Low", "Twin") == Estimate(0, -math.inf, math.inf)
    assert str(result).endswith("are level so far, but too few deals differed to tell.")


@pytest.mark.parametrize("true", ["h0", "h1"])
def test_the_sequential_test_keeps_its_error_rates_for_a_small_tweak(true):
    rng = random.Random(4)
    population = intervals.one_sided(rng)
    h0 = np.mean(population) - (0.3 if true == "h1" else 0)
    wrong, _ = intervals.error_rate(population, Sprt(h0, h0 + 0.3), true, 150, rng)
    assert wrong <= 0.05


def test_the_sequential_test_is_not_hurried_by_a_lucky_start_on_skewed_deals():
    rng = random.Random(5)
    population = [-rng.gammavariate(4, 0.5) for _ in range(2000)]
    truth = np.mean(population)
    assert intervals.error_rate(population, Sprt(truth, truth + 0.5), "h0", 300, rng)[0] <= 0.05


@pytest.mark.parametrize(
    ("bots", "answer"), [(["heuristic", "random"], "h1"), (["random", "heuristic"], "h0")]
)
def test_a_match_stops_as_soon_as_its_sequential_test_has_an_answer(bots, answer):
    match = Match(bots, seed=1, sprt=Sprt(-4, 4))
    result = match.play(1000)
    assert (result.accepted, result.to_dict()["sprt"]["accepted"]) == (answer, answer)
    assert abs(result.llr) >= math.log(0.95 / 0.05)
    assert f"{answer.upper()} is accepted" in str(result)
    assert match.play(5) == result
    sooner = Match(bots, seed=1, sprt=Sprt(-4, 4)).play(result.deals - 1)
    assert (sooner.accepted, str(sooner).endswith("it needs more deals.")) == (None, True)


def test_a_sequential_test_that_makes_no_sense_is_refused():
    assert "h0 must be below h1" in refusal(Sprt, 1, 0)
    assert "needs numbers, not nan" in refusal(Sprt, 0, math.nan)
    assert "alpha and beta must" in refusal(Sprt, 0, 1, beta=5)
    assert "two bots, not 3" in refusal(Match, [Low, High, "random"], sprt=Sprt(0, 1))
    assert "needs a Sprt" in refusal(Match, [Low, High], sprt=(0, 1))


def test_the_intervals_of_real_deals_cover_the_truth_and_are_no_wider_than_they_need_be():
    # A long match is the whole population, so its mean is the truth for matches drawn from it.
    match, deals, rng = Match([Low, High, High, High], SMALL, seed=1), [], random.Random(1)
    match._count = lambda deal, count=match._count: (deals.append(deal), count(deal))
    truth = match.play(100).margin("Low", "High").mean
    counts = [list(count(deal).values()) for deal in deals]
    found = [
        reduce(Tally.plus, rng.choices(counts, k=30), Tally.empty(2)).margin(0, 1)
        for _ in range(100)
    ]
    assert np.mean([covers(each, truth) for each in found]) >= 0.93
    width = np.median([each.high - each.low for each in found])
    assert width / (2 * 1.96 * np.std([each.mean for each in found])) < 1.4


def test_points_a_hand_are_covered_when_bad_games_are_also_short():
    rng = random.Random(2)

    def game():
        hands = rng.choice([6, 14])
        return (100 if hands == 6 else 40) + rng.randint(-30, 30), hands

    found = [mean([game() for _ in range(40)]) for _ in range(500)]
    assert 0.93 <= np.mean([covers(each, 70 / 10) for each in found]) <= 0.97


@pytest.mark.parametrize(("share", "most"), [(0.5, 0.975), (0.9, 1), (0.99, 1)])
def test_the_share_won_is_covered_though_the_seatings_of_a_deal_go_alike(share, most):
    rng = random.Random(3)

    def deal():
        chance = rng.betavariate(share, 1 - share)
        return sum(rng.random() < chance for _ in range(6)), 6

    found = [share_of([deal() for _ in range(30)]) for _ in range(600)]
    assert 0.93 <= np.mean([covers(each, share) for each in found]) <= most


def test_a_clean_sweep_is_not_reported_as_certain():
    sweep = share_of([(6, 6)] * 1000)
    wilson = stats.binomtest(1000, 1000).proportion_ci(method="wilson")
    assert (sweep.low, sweep.mean, sweep.high) == pytest.approx((wilson.low, 1, 1), abs=1e-4)


def test_one_deal_gives_no_interval():
    assert mean([(3, 2)]) == Estimate(1.5, -np.inf, np.inf)
    assert share_of([(1, 2)]) == Estimate(0.5, 0, 1)


def test_an_estimate_is_formatted_as_its_numbers_would_be():
    assert str(Estimate(0.5, 0.25, 0.75)) == "0.50 (0.25 to 0.75)"
    assert f"{Estimate(0.5, 0.25, 0.75):.0%}" == "50% (25% to 75%)"
    assert str(Estimate(2, -np.inf, np.inf)) == "2.00"
