"""The quick and the exact playouts, and what their outcomes are worth."""

import random

import numpy as np
import pytest
from hypothesis import given, settings

import pyhearts as ph
from pyhearts.core.scoring import score_row, shooter_of
from pyhearts.search.endings import ExactPlayouts
from pyhearts.search.goal import goal_of
from pyhearts.search.quick_playouts import QuickPlayouts
from pyhearts.search.race import playouts_for
from pyhearts.search.utility import win_chances
from pyhearts.testing import states
from tests.support.small_games import SOUTH, south_after, table


def mean_scores(kind, view, deals=1):
    playouts, cards = kind(view, random.Random(0)), ph.legal_moves(view)
    played = playouts.play([playouts.plans([card])[0] for card in cards], playouts.deals(deals))
    return dict(zip(map(str, cards), played.scores[..., SOUTH].mean(axis=1), strict=True))


@settings(max_examples=100)
@given(states(phases=["passing", "playing"], house_rules=True, positions=True))
def test_a_playout_is_scored_as_the_core_scores_its_piles(state):
    rules, view = state.rules, ph.view(state, state.waiting_for[0])
    playouts = playouts_for(view, random.Random(0))
    outcomes = playouts.play(playouts.shortlist(ph.legal_moves(view))[-1:], playouts.deals(1))
    piles = tuple(outcomes.piles[0, 0].tolist())
    assert sum(piles) | state.gone.mask == rules.deck.mask
    shooter = shooter_of(piles, rules)
    assert outcomes.shooters[0, 0] == (-1 if shooter is None else shooter)
    if shooter is None or rules.moon != "choice":
        row = score_row(piles, rules, state.totals, state.hand_index, shooter, None)
        assert tuple(outcomes.scores[0, 0]) == row.scores


@pytest.mark.parametrize("kind", [QuickPlayouts, ExactPlayouts])
def test_scores_average_over_the_deals_that_fit(kind):
    # A spade is led to the last trick, and South's ace takes the queen, only if seat 1 holds it.
    view = south_after("KS 2S", "AS 3S", "KS QS", "2S 3D", moon="none")
    assert mean_scores(kind, view, 2000) == {"3S": pytest.approx(13 / 2, abs=0.6), "AS": 0}


@pytest.mark.parametrize("kind", [QuickPlayouts, ExactPlayouts])
@pytest.mark.parametrize(("moon", "score"), [("add", 0), ("safe", -13), ("choice", -13)])
def test_a_moon_which_would_lose_the_game_is_subtracted(kind, moon, score):
    view = south_after("QS 2S", "AS 3S", "QS 2D", "2S 3D", totals=(50, 90, 0), moon=moon)
    assert mean_scores(kind, view)["AS"] == score


def best_scores(state):
    """Every result that play can reach, if each seat does the best for its side."""
    if not (cards := ph.legal_moves(state)):
        return {state.sheet[-1].scores}
    sides = state.rules.teams or state.rules.players

    def margin(scores):
        return sum(scores[:sides]) - sides * scores[state.turn]

    results = [best_scores(ph.play_card(state, card)) for card in cards]
    assured = max(min(map(margin, each)) for each in results)
    return {scores for each in results for scores in each if margin(scores) >= assured}


@pytest.mark.parametrize(
    "options",
    [{}, {"teams": 2}, {"no_tricks_bonus": -5}, {"card_points": {"QS": 13, "AH": 1, "JD": -10}}],
)
def test_an_ending_is_played_as_a_plain_search_of_the_core_plays_it(options):
    rng = random.Random(0)
    deck = ["2C", "3C", "4C", "JD", "QD", "KD", "2H", "KH", "AH", "QS", "KS", "AS"]
    for _ in range(12):
        rng.shuffle(deck)
        hands = [" ".join(deck[seat::4]) for seat in range(4)]
        state = table(*hands, opening="left_of_dealer", points_on_first_trick=True, **options)
        view, cards = ph.view(state, SOUTH), ph.legal_moves(state)
        playouts = ExactPlayouts(view, rng)
        outcomes = playouts.play(playouts.plans(cards), np.array([[h.mask for h in state.hands]]))
        for card, scores in zip(cards, outcomes.scores[:, 0].tolist(), strict=True):
            assert tuple(scores) in best_scores(ph.play_card(state, card))


def test_the_playouts_learn_what_a_scoring_function_makes_of_each_card():
    def kings_and_a_jack(result):
        return [20 * len(pile & "KC KH") - 7 * ("JD" in pile) for pile in result.piles]

    goal = goal_of(ph.Rules(scoring=kings_and_a_jack))
    assert goal == ph.Rules(card_points={"KC": 20, "KH": 20, "JD": -7}, moon="none")
    assert goal_of(ph.Rules(scoring=lambda result: result.scores)) == ph.Rules()


def test_the_playouts_duck_every_trick_if_a_scoring_function_charges_for_tricks():
    goal = goal_of(ph.Rules(scoring=lambda result: [len(pile) // 4 for pile in result.piles]))
    assert {goal.points(card) for card in ph.Card} == {1}


def test_partners_share_their_chance_to_win():
    totals = np.array([[0, 0, 0, 0], [40, 100, 40, 100], [40, 60, 40, 60]])
    level, over, ahead = win_chances(ph.Rules(teams=2), totals, np.array([0, 8, 4])).tolist()
    assert (level, over) == ([0.5] * 4, [1, 0, 1, 0])
    assert 0.5 < ahead[0] == ahead[2] == pytest.approx(1 - ahead[1])


@pytest.mark.parametrize(
    ("totals", "options", "winners"),
    [
        ([25, 110, 25, 25], {}, [1, 0, 1, 1]),
        ([30, 30, 40, 50], {"max_hands": 4, "ties": "play_on"}, [1, 1, 0, 0]),
        ([104, 104, 104, 104], {"teams": 2}, [1, 1, 1, 1]),
    ],
)
def test_all_who_tie_at_the_games_end_have_won(totals, options, winners):
    assert win_chances(ph.Rules(**options), np.array([totals]), np.array([4])).tolist() == [winners]
