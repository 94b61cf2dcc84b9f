import pytest
from hypothesis import given, settings

import pyhearts as ph
from pyhearts.bots import SearchBot, act, advance
from pyhearts.testing import check_bot, states
from tests.support.small_games import ONE_SUIT_EACH, SOUTH, play_out, south_after


def choice(view):
    return str(SearchBot(seed=0, playouts=400).choose_card(view))


def queen_led(totals=None):
    return south_after("QS 2S", "AS 3S", "QS 2D", "2S 3D", totals=totals, moon="none")


def test_it_plays_legally_under_every_option():
    check_bot(lambda: SearchBot(seed=0, playouts=10), hands=60, house_rules=True)


@settings(max_examples=60)
@given(states(house_rules=True, positions=True))
def test_it_moves_from_any_state(state):
    for seat in state.waiting_for[:1]:
        assert act(state, seat, SearchBot(seed=0, playouts=10)) != state


def test_it_ducks_the_queen():
    assert choice(queen_led()) == "3S"


def test_it_takes_the_queen_rather_than_let_the_game_end_in_another_seats_win():
    assert choice(queen_led(totals=(50, 90, 49))) == "AS"


def test_it_lets_the_game_end_when_it_is_ahead():
    assert choice(queen_led(totals=(49, 90, 50))) == "3S"


def test_it_takes_the_queen_to_shoot_the_moon():
    assert choice(south_after("QS 2S", "AS 3S AH", "QS 2H 2D", "2S 3H 4C")) == "AS"


@pytest.mark.parametrize(("moon", "card"), [("add", "AH"), ("none", "3H")])
def test_it_takes_hearts_only_to_stop_a_moon(moon, card):
    assert (
        choice(south_after("AS QS 2S KH 2H", "2S AH 3H", "AS KH 2D", "QS 2H 4C", moon=moon)) == card
    )


def test_it_passes_a_bare_queen_and_the_spades_above_her():
    view = ph.view_from(SOUTH, "2C 3C 5C 7C 2D 4D 6D 2H 3H 5H QS KS AS")
    assert SearchBot(seed=0).choose_pass(view) == ph.CardSet("QS KS AS")


def test_it_passes_the_losers_from_a_hand_for_the_moon():
    view = ph.view_from(SOUTH, "AC 2D 3D 9H TH JH QH KH AH 2C QS KS AS")
    assert SearchBot(seed=0).choose_pass(view) >= "2D 3D"


def test_it_plays_a_short_ending_by_the_exact_search():
    # North is known to hold 2♥ K♥ A♥ Q♠, and can always give South the lead in time to throw the
    # queen. The quick policy does not see that, and takes this trick.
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
    assert choice(view) == "3H"


def points_are_good(result):
    return [-score for score in result.scores]


def test_it_goes_by_a_scoring_function():
    hands = "AS 3S", "QS 2D", "2S 3D"
    view = south_after("QS 2S", *hands, moon="none", scoring=points_are_good)
    assert choice(view) == "AS"


def test_a_scoring_function_is_given_the_totals():
    def drop_fifty(result):
        return [n - 50 * (t + n == 50) for t, n in zip(result.totals, result.scores, strict=True)]

    for total, card in [(37, "AS"), (36, "3S")]:
        options = {"moon": "none", "scoring": drop_fifty, "totals": (total, 0, 0)}
        assert choice(south_after("QS 2S", "AS 3S", "QS 2D", "2S 3D", **options)) == card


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
        SearchBot().choose_card(ph.view(ph.new_game(seed=0), 0))
    with pytest.raises(ph.HeartsError, match="No pass"):
        SearchBot().choose_pass(queen_led())
