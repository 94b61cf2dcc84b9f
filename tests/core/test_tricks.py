import itertools

import pytest

import pyhearts as ph
from tests.support.small_games import EAST, NORTH, SOUTH, WEST, play, refusal, table


@pytest.mark.parametrize(
    ("cards", "leader", "winner", "points"),
    [
        ("2C KC AC TC", SOUTH, NORTH, 0),
        ("2C KC AC TC", EAST, WEST, 0),
        ("2C AD AH AS", WEST, WEST, 1),
        ("9S QS 2H KS", NORTH, WEST, 14),
        ("5H 4H 3H 2H", EAST, EAST, 4),
    ],
)
def test_the_highest_card_of_the_suit_led_takes_the_trick(cards, leader, winner, points):
    played = tuple(map(ph.Card, cards.split()))
    assert ph.resolve_trick(cards, leader) == ph.Trick(leader, played, winner, points)


@pytest.mark.parametrize(
    ("cards", "winning"),
    [("", None), ("2C", "2C"), ("2C AC", "AC"), ("2C AC 2H", "AC"), ("2C AC 2H 3C", None)],
)
def test_the_winning_card_is_the_highest_so_far_of_the_suit_led(cards, winning):
    state = play(table("2C 2D", "AC 3D", "2H 3H", "3C 4D"), cards)
    assert state.winning_card == ph.view(state, EAST).winning_card == (winning and ph.Card(winning))


def test_south_leads_unless_told_and_points_follow_the_rules():
    trick = ph.resolve_trick(["2D", "JD", "2H", "3D"], rules=ph.Rules.preset("omnibus"))
    assert (trick.leader, trick.winner, trick.points) == (SOUTH, WEST, -9)


def test_the_winner_takes_the_points_and_leads_next():
    state = play(table("2C 2D", "AC 3D", "2H 3H", "3C 4D"), "2C AC 2H 3C")
    assert (state.leader, state.turn, state.table, state.points) == (WEST, WEST, (), (0, 1, 0, 0))


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        ("", "HeartsError: A trick has 3 cards, not 0."),
        ("2C 3C 4C 5C", "HeartsError: A trick has 3 cards, not 4."),
        ("2C 2D 4C", "HeartsError: The deck under these rules has no 2♦."),
        (["2C", "3C", "2C"], "CardError: 2♣ is named twice."),
        (
            ph.CardSet("2C 3C 4C"),
            "CardError: A trick's cards must be given in order, as a list or a tuple, "
            "not as CardSet('2C 3C 4C').",
        ),
        (itertools.repeat("2C"), "CardError: A trick's cards can have at most 52 items."),
    ],
)
def test_a_trick_is_one_card_of_the_deck_from_each_player_in_order(cards, message):
    assert refusal(ph.resolve_trick, cards, 0, ph.Rules(players=3)) == message
