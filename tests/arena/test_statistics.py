import math
import random
from functools import partial, reduce

import numpy as np
import pytest
from scipy import stats

import pyhearts as ph
from benchmarks.stress import intervals
from pyhearts.arena import Estimate, Match, Sprt
from pyhearts.arena.runner import league_tables
from pyhearts.arena.statistics import LeagueTally, MatchTally, Shape, mean_of_ratios, outer_square
from tests.arena.cast import SMALL, High, Low, QuickMatch
from tests.support.small_games import refusal


def sums(rows):
    return sum(map(outer_square, rows))


def shape(values):
    return reduce(Shape.plus, values, Shape())


def mean(rows):
    return shape(a / b for a, b in rows).estimate(*mean_of_ratios(sums(rows), {(0, 1): 1}))


def share_of(rows):
    return shape(a / b for a, b in rows).estimate_share(*mean_of_ratios(sums(rows), {(0, 1): 1}))


def covers(estimate, truth):
    return estimate.low <= truth <= estimate.high


def test_without_heavy_tails_a_mean_and_a_paired_margin_have_students_intervals():
    rng = random.Random(1)
    ours = [rng.randrange(100) for _ in range(30)]
    theirs = [points + rng.randrange(20) for points in ours]
    both = sums([(a, 12, b, 12) for a, b in zip(ours, theirs, strict=True)])
    ours, theirs = np.array(ours) / 12, np.array(theirs) / 12
    points = shape(ours).estimate(*mean_of_ratios(both, {(0, 1): 1}))
    margin = shape(theirs - ours).estimate(*mean_of_ratios(both, {(2, 3): 1, (0, 1): -1}))
    expected = stats.ttest_1samp(ours, 0), stats.ttest_rel(theirs, ours)
    for found, test in zip([points, margin], expected, strict=True):
        assert (found.low, found.high) == pytest.approx(tuple(test.confidence_interval()))


@pytest.mark.parametrize("size", [5, 20, 100, 200])
def test_a_small_tweak_is_covered_93_times_in_100_or_too_few_are_said_to_differ(size):
    rng = random.Random(size)
    matches = 1000 if size == 200 else 200
    found = intervals.coverage(intervals.one_sided(rng), size, matches, rng)
    assert found["shown"] - found["ours"] <= 0.07 * matches < matches - found["scipy_alone"]
    assert found["shown"] > 0.95 * matches or size < 200


def test_the_margin_of_real_near_twins_is_covered():
    margins = intervals.populations([intervals.Twin, intervals.Careful], 250, ph.Rules(players=3))
    found = intervals.coverage(margins["margin"], 600, 300, random.Random(1))
    assert 0 < np.mean(np.array(margins["margin"]) != 0) < 0.1
    assert found["ours"] >= 0.93 * found["shown"] >= 100


def test_bots_that_have_not_yet_differed_are_not_said_to_be_level_for_certain():
    result = QuickMatch([Low, type("Twin", (Low,), {})], SMALL, seed=1).play(20)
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
    assert "both finite" in refusal(Sprt, 0, math.nan)
    assert "alpha and beta must" in refusal(Sprt, 0, 1, beta=5)
    assert "two bots, not 3" in refusal(Match, [Low, High, "random"], sprt=Sprt(0, 1))
    assert "needs a Sprt" in refusal(Match, [Low, High], sprt=(0, 1))


def test_the_intervals_of_real_deals_cover_the_truth_and_are_no_wider_than_they_need_be():
    # A long match is the whole population, so its mean is the truth for matches drawn from it.
    match = QuickMatch([Low, High, High, High], SMALL, seed=1)
    deals = intervals.played_deals(partial(match.play, 100))
    truth = match.result().margin("Low", "High").mean
    rng = random.Random(1)
    found = [
        reduce(MatchTally.plus, rng.choices(deals, k=30), MatchTally.empty(2)).margin(0, 1)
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


def ratings(deals, bots):
    """Each deal has the points of each bot at its table."""
    games = [[intervals.game_of(0, tuple(deal), tuple(deal.values()))] for deal in deals]
    return LeagueTally.empty(bots).plus(games).ratings()


def test_a_rating_allows_for_the_opponents_that_a_bot_has_met():
    skills = [3, 1, 0, 0, -1, -3]
    tables = [(0, 1, 2, 3)] * 9 + [(2, 3, 4, 5)] * 2
    deals = [{bot: luck - skills[bot] for bot in table} for luck, table in enumerate(tables)]
    assert [each.mean for each in ratings(deals, 6)] == pytest.approx(skills)


def test_between_two_bots_a_ratings_interval_is_half_that_of_the_paired_test():
    rng = random.Random(1)
    deals = [{0: rng.random(), 1: 1 + rng.random()} for _ in range(50)]
    paired = stats.ttest_rel(*zip(*((deal[1], deal[0]) for deal in deals), strict=True))
    first, _ = ratings(deals, 2)
    assert (2 * first.low, 2 * first.high) == pytest.approx(tuple(paired.confidence_interval()))


def test_bots_that_no_chain_of_meetings_joins_get_no_interval():
    rng = random.Random(1)
    deals = [{bot: rng.random() for bot in table} for table in [(0, 1), (2, 3)] * 20]
    assert {each.high for each in ratings(deals, 4)} == {np.inf}
    assert max(each.high for each in ratings([*deals, {1: 0.5, 2: 0.6}], 4)) < np.inf


def test_the_ratings_cover_the_truth_95_times_in_100():
    rng = random.Random(1)
    covered = []
    for seed in range(60):
        skills = [rng.uniform(-4, 4) for _ in range(12)]
        tables = [table for block in league_tables(12, 4, 20, seed) for table in block]
        deals = [{bot: rng.expovariate(1 / 3) - skills[bot] for bot in table} for table in tables]
        covered += map(covers, ratings(deals, 12), skills - np.mean(skills))
    assert 0.93 <= np.mean(covered) <= 0.98
