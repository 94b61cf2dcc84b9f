import pytest

import pyhearts as ph
from pyhearts import bots
from pyhearts.arena import Engine, OpenSpielBot
from tests.arena.cast import ENGINE
from tests.support.small_games import ONE_SUIT_EACH, WEST, play_out, refusal

PLAYING = ph.from_hands(ONE_SUIT_EACH, hand_index=3)
OUT_OF_TURN = {
    "choose_pass": "No pass is owed by West.",
    "choose_card": "It is not the turn of West to play a card.",
    "choose_moon": "No choice of moon is owed by West.",
}


@pytest.fixture(
    params=[
        "RandomBot",
        "HeuristicBot",
        "SearchBot",
        "NeuralBot",
        "ExpertBot",
        "open_spiel",
        "engine",
    ]
)
def methods(request, tmp_path):
    if request.param == "engine":
        with Engine([*ENGINE, "none", tmp_path]) as bot:
            yield [getattr(bot, name) for name in OUT_OF_TURN]
    else:
        built_in = getattr(bots, request.param, None)
        bot = built_in() if built_in else OpenSpielBot(lambda game, player, seed: None)
        yield [getattr(bot, name) for name in OUT_OF_TURN if hasattr(bot, name)]


def test_a_bot_refuses_a_state_in_place_of_a_view(methods):
    assert {refusal(method, PLAYING) for method in methods} == {
        "TypeError: This needs a View, from view(state, seat), not a GameState."
    }


def test_a_bot_refuses_to_choose_a_move_that_its_seat_does_not_owe(methods):
    for method in methods:
        expected = OUT_OF_TURN[method.__name__]
        assert refusal(method, ph.view(PLAYING, WEST)) == f"HeartsError: {expected}"


@pytest.mark.parametrize("kind", ["HeuristicBot", "NeuralBot", "SearchBot", "ExpertBot"])
def test_no_bot_adds_a_sun_that_ends_the_game_with_another_seat_ahead(kind):
    rules, totals = ph.Rules(moon="choice", sun=True), (70, 60, 0, 0)  # To 70, 112, 52, 52.
    state = play_out(ph.from_hands(ONE_SUIT_EACH, rules, hand_index=3, totals=totals))
    assert getattr(bots, kind)(seed=0).choose_moon(ph.view(state, 0)) == "subtract"
