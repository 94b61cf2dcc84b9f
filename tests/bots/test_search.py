import pytest

import pyhearts as ph
from pyhearts.bots import SearchBot, advance
from pyhearts.testing import check_bot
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
    check_bot(lambda: SearchBot(seed=0, playouts=10))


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
