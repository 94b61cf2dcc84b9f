import random

import numpy as np
import pytest
from hypothesis import given, settings

import pyhearts as ph
from pyhearts.bots import SearchBot, act, advance
from pyhearts.bots.search.playouts import sampled_outcomes
from pyhearts.core.scoring import score_row, shooter_of
from pyhearts.search.goal import goal_of
from pyhearts.search.utility import win_chances
from pyhearts.testing import check_bot, states
from tests.support.small_games import ONE_SUIT_EACH, SOUTH, play, play_out, table


def after(plays, *hands, totals=None, **options):
    """South's view of a three-handed ending that seat 1 opens."""
    free = {"opening": "left_of_dealer", "points_on_first_trick": True, "must_break_hearts": False}
    return ph.view(
        play(table(*hands, hand_index=1, totals=totals, **free, **options), plays), SOUTH
    )


def choice(view):
    return str(SearchBot(seed=0, playouts=400).choose_card(view))


def queen_led(totals=None):
    return after("QS 2S", "AS 3S", "QS 2D", "2S 3D", totals=totals, moon="none")


def test_it_plays_legally_under_every_option():
    check_bot(lambda: SearchBot(seed=0, playouts=10), hands=60, house_rules=True)


@settings(max_examples=60)
@given(states(house_rules=True, positions=True))
def test_it_moves_from_any_state_and_scores_its_playouts_as_the_core_does(state):
    seat, rules = next(iter(state.waiting_for), None), state.rules
    if seat is not None:
        assert act(state, seat, SearchBot(seed=0, playouts=10)) != state
    if (cards := ph.legal_moves(state)) and rules.moon != "choice":
        outcomes = sampled_outcomes(ph.view(state, seat), cards[:1], 1, random.Random(0))
        piles = tuple(outcomes.piles[0, 0].tolist())
        assert sum(piles) | state.gone.mask == rules.deck.mask
        shooter = shooter_of(piles, rules)
        row = score_row(piles, rules, state.totals, state.hand_index, shooter, None)
        assert tuple(outcomes.scores[0, 0]) == row.scores
        assert outcomes.shooters[0, 0] == (-1 if shooter is None else shooter)


def test_it_ducks_the_queen():
    assert choice(queen_led()) == "3S"


def test_it_takes_the_queen_rather_than_let_the_game_end_in_another_seats_win():
    assert choice(queen_led(totals=(50, 90, 49))) == "AS"


def test_it_lets_the_game_end_when_it_is_ahead():
    assert choice(queen_led(totals=(49, 90, 50))) == "3S"


def test_it_takes_the_queen_to_shoot_the_moon():
    assert choice(after("QS 2S", "AS 3S AH", "QS 2H 2D", "2S 3H 4C")) == "AS"


@pytest.mark.parametrize(("moon", "card"), [("add", "AH"), ("none", "3H")])
def test_it_takes_hearts_only_to_stop_a_moon(moon, card):
    assert choice(after("AS QS 2S KH 2H", "2S AH 3H", "AS KH 2D", "QS 2H 4C", moon=moon)) == card


def test_it_passes_a_bare_queen_and_the_spades_above_her():
    view = ph.view_from(SOUTH, "2C 3C 5C 7C 2D 4D 6D 2H 3H 5H QS KS AS")
    assert SearchBot(seed=0).choose_pass(view) == ph.CardSet("QS KS AS")


def test_it_passes_the_losers_from_a_hand_for_the_moon():
    view = ph.view_from(SOUTH, "AC 2D 3D 9H TH JH QH KH AH 2C QS KS AS")
    assert SearchBot(seed=0).choose_pass(view) >= "2D 3D"


def test_expected_points_are_the_hands_score_for_each_legal_card():
    points = SearchBot(seed=0, playouts=50).expected_points(queen_led())
    assert points == {ph.Card("3S"): 0, ph.Card("AS"): 13}


def test_expected_points_average_over_the_deals_that_fit():
    # A spade is led to the last trick, and South's ace takes the queen, only if seat 1 holds it.
    view = after("KS 2S", "AS 3S", "KS QS", "2S 3D", moon="none")
    points = SearchBot(seed=0, playouts=4000).expected_points(view)
    assert points == {
        ph.Card("3S"): pytest.approx(13 / 2, abs=0.6),
        ph.Card("AS"): pytest.approx(0),
    }


def test_expected_points_play_a_short_ending_properly():
    # North holds 2♥ K♥ A♥ Q♠, and can always give South the lead in time to throw the queen.
    view = ph.view_from(
        SOUTH,
        "5C 6C 9C 3D TD KD 3H 8H JH QH 4S 6S TS",
        hand_index=1,
        passed="TD KD QH",
        received="7H TH AS",
        opener=3,
        plays="""2C 9C AC TC  7S 9S 3S AS  6S 5H KS 2S  JS QH TS JC  8S 6H 4S 8C  9D 6D 3D 8D
            5S QC 6C QD  9H 7C 8H KC  4H 4C""",
    )
    points = SearchBot(seed=0).expected_points(view)
    assert {str(card): n for card, n in points.items()} == {"3H": 15, "7H": 17, "TH": 17, "JH": 17}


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
        outcomes = sampled_outcomes(view, cards, np.array([[h.mask for h in state.hands]]), rng)
        for card, scores in zip(cards, outcomes.scores[:, 0].tolist(), strict=True):
            assert tuple(scores) in best_scores(ph.play_card(state, card))


def points_are_good(result):
    return [-score for score in result.scores]


def test_it_goes_by_a_scoring_function():
    hands = "AS 3S", "QS 2D", "2S 3D"
    view = after("QS 2S", *hands, moon="none", scoring=points_are_good)
    assert choice(view) == "AS"
    points = SearchBot(seed=0, playouts=50).expected_points(view)
    assert points == {ph.Card("3S"): 0, ph.Card("AS"): -13}


def test_a_scoring_function_is_given_the_totals():
    def drop_fifty(result):
        return [n - 50 * (t + n == 50) for t, n in zip(result.totals, result.scores, strict=True)]

    for total, card in [(37, "AS"), (36, "3S")]:
        options = {"moon": "none", "scoring": drop_fifty, "totals": (total, 0, 0)}
        assert choice(after("QS 2S", "AS 3S", "QS 2D", "2S 3D", **options)) == card


def test_its_playouts_learn_what_a_scoring_function_makes_of_each_card():
    def kings_and_a_jack(result):
        return [20 * len(pile & "KC KH") - 7 * ("JD" in pile) for pile in result.piles]

    goal = goal_of(ph.Rules(scoring=kings_and_a_jack))
    assert goal == ph.Rules(card_points={"KC": 20, "KH": 20, "JD": -7}, moon="none")
    assert goal_of(ph.Rules(scoring=lambda result: result.scores)) == ph.Rules()


@pytest.mark.parametrize(("moon", "score"), [("add", 0), ("safe", -13), ("choice", -13)])
def test_it_foresees_that_a_moon_which_would_lose_the_game_is_subtracted(moon, score):
    view = after("QS 2S", "AS 3S", "QS 2D", "2S 3D", totals=(50, 90, 0), moon=moon)
    assert SearchBot(seed=0, playouts=50).expected_points(view)[ph.Card("AS")] == score


def test_partners_share_their_chance_to_win():
    totals = np.array([[0, 0, 0, 0], [40, 100, 40, 100], [40, 60, 40, 60]])
    level, over, ahead = win_chances(ph.Rules(teams=2), totals, np.array([0, 8, 4])).tolist()
    assert (level, over) == ([0.5] * 4, [1, 0, 1, 0])
    assert 0.5 < ahead[0] == ahead[2] == pytest.approx(1 - ahead[1])


@pytest.mark.parametrize(
    ("totals", "chosen"), [((0, 0, 0, 0), "add"), ((60, 80, 20, 40), "subtract")]
)
def test_it_subtracts_a_moon_only_where_adding_would_hurt(totals, chosen):
    state = play_out(
        ph.from_hands(ONE_SUIT_EACH, ph.Rules(moon="choice"), hand_index=3, totals=totals)
    )
    assert SearchBot(seed=0).choose_moon(ph.view(state, SOUTH)) == chosen


def test_a_seed_fixes_its_play():
    def hand(seed):
        return advance(ph.new_game(seed=1), [SearchBot(seed=seed, playouts=40)] * 4)

    assert hand(1) == hand(1) != hand(2)


def test_it_refuses_a_bad_budget_and_a_move_that_it_does_not_owe():
    with pytest.raises(ph.HeartsError, match="playouts"):
        SearchBot(playouts=0)
    with pytest.raises(ph.HeartsError, match="not the turn"):
        SearchBot().expected_points(ph.view(ph.new_game(seed=0), 0))
    with pytest.raises(ph.HeartsError, match="No pass"):
        SearchBot().choose_pass(queen_led())
