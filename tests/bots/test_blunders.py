"""Blunders that a club player would not make, and like moves that are no blunders."""

import pytest
from hypothesis import given, settings

import pyhearts as ph
from pyhearts import bots
from pyhearts.bots.internal import without_blunders
from pyhearts.testing import states
from tests.support.small_games import EAST, NORTH, SOUTH, WEST


@pytest.fixture(params=["HeuristicBot", "SearchBot", "NeuralBot", "ExpertBot"])
def bot(request):
    return getattr(bots, request.param)(seed=0)


def allowed(view):
    return " ".join(map(str, without_blunders(view, ph.legal_moves(view))))


def ending(hands, leader, table, taker, rules=ph.Rules(), totals=None, east=""):
    """East has taken `east`, and `taker` every other penalty card that is gone."""
    taken = ["", "", "", east]
    taken[taker] = rules.penalty_cards - " ".join([*hands, table, east])
    state = ph.from_position(
        hands, rules, leader=leader, table=table, taken=taken, totals=totals, hand_index=3
    )
    return ph.view(state, SOUTH)


@settings(max_examples=100)
@given(states(house_rules=True, positions=True))
def test_some_legal_card_is_always_left(state):
    if cards := ph.legal_moves(state):
        assert set() < set(without_blunders(ph.view(state, state.turn), cards)) <= set(cards)


TENTH_TRICK = """2C AC QC 8C  AD KD 7D 6D  8D QD 5D 3D  JD KH QS AH  TD TH 7H JH  9D 9H AS 5H
    4D 8H KC 2H  2D 6H TS JS  JC 6C 7C TC  5C 4H 4C"""
SURE_STOPS = {
    "overtaking a trick with a heart": (
        ph.view_from(
            EAST,
            "3C 9C TC AC 8D AD 2H 5H JH AH 7S 9S JS",
            hand_index=3,
            opener=2,
            plays=TENTH_TRICK,
        ),
        "9C",
    ),
    "overtaking with the top heart before the others play": (
        ending(("AH 2H 2D", "4H 3D 4D", "5H 5D 6D", "QH AD"), EAST, "KH", EAST),
        "AH",
    ),
    "throwing a heart on another seat's trick": (
        ending(("2H KS AS", "AH KH", "3D 4D", "5D 6D"), WEST, "3C 9C 4C", WEST),
        "2H",
    ),
    "leading the top heart": (
        ending(("AH 2D 3C", "KH AD AC", "3H 4D 4C", "5D 5C 6C"), SOUTH, "", WEST),
        "AH",
    ),
    "taking the queen when she is the last penalty card": (
        ending(("AS 2S", "2D", "3D", "4D"), WEST, "KS QS 3S", WEST),
        "AS",
    ),
}


@pytest.mark.parametrize("stop", SURE_STOPS)
def test_a_moon_that_is_nearly_made_is_stopped_by(stop, bot):
    view, card = SURE_STOPS[stop]
    assert allowed(view) == str(bot.choose_card(view)) == card


def test_a_moon_need_not_be_stopped_once_it_is_spoilt_or_if_it_wins_us_the_game():
    position = ("AH 2H", "3D", "4D", "5D"), WEST, "KH 3H 4H", WEST
    assert allowed(ending(*position)) == "AH"
    assert allowed(ending(*position, east="5H")) == "2H AH"
    assert allowed(ending(*position, ph.Rules(moon="none"))) == "2H AH"
    assert allowed(ending(*position, totals=(10, 60, 80, 50))) == "2H AH"


def second_trick(totals, plays="4D 9D 7D", rules=ph.Rules()):
    dealt, plays = "2C QS 3S 5S 7S 8S 4H 8H JH 3C 6C 9C TC", f"2C AC KC QC {plays}"
    return ph.view_from(SOUTH, dealt, rules, hand_index=3, totals=totals, plays=plays)


@pytest.mark.parametrize("plays", ["4D 9D 7D", "2S KS 4S"])
def test_the_queen_does_not_end_the_game_while_another_seat_is_ahead(bot, plays):
    behind = second_trick((30, 55, 90, 25), plays)
    assert "QS" not in allowed(behind)
    assert str(bot.choose_card(behind)) != "QS"
    assert str(bot.choose_card(second_trick((10, 55, 90, 25), plays))) == "QS"


def test_the_queen_may_go_on_the_leader_or_on_a_seat_that_survives_her():
    assert "QS" in allowed(second_trick((30, 55, 25, 90)))
    assert "QS" in allowed(second_trick((30, 55, 86, 25)))
    assert "QS" in allowed(second_trick((30, 55, 87, 25), rules=ph.Rules(reset_on_target=50)))


def test_a_last_heart_does_not_end_the_game_while_another_seat_is_ahead(bot):
    hands = ("AH 3C", "3S", "4S", "5S")
    view = ending(hands, WEST, "3D 9D 4D", WEST, totals=(40, 50, 99, 20), east="2H")
    assert allowed(view) == str(bot.choose_card(view)) == "3C"


def test_it_takes_points_rather_than_lose_the_game_for_certain(bot):
    position = ("AH 2H", "3D", "4D", "5D"), WEST, "3H KH 4H", WEST
    view = ending(*position, totals=(40, 50, 97, 20), east="5H")
    assert allowed(view) == str(bot.choose_card(view)) == "AH"
    assert str(bot.choose_card(ending(*position, totals=(20, 50, 97, 40), east="5H"))) == "2H"


def test_a_partners_points_count_toward_the_end_of_the_game():
    rules, position = ph.Rules(teams=2), (("QS 3C", "3S", "4S", "5S"), WEST, "3D 9D 4D", NORTH)
    assert allowed(ending(*position, rules, totals=(80, 60, 80, 60), east="2H")) == "3C"
