import subprocess
import sys
import warnings

import pytest
from hypothesis import given, settings

import pyhearts as ph
from pyhearts import testing
from pyhearts.bots import ExpertBot, HeuristicBot, NeuralBot, SearchBot, advance
from pyhearts.network.model import POSITIONS, Network, traits
from pyhearts.network.weights import load_network, save_network

pytestmark = pytest.mark.filterwarnings("ignore:.*plays in the place of")

DEALT = "4C 5C 7C 2D 3D 9D TD 2H 4H 8H 3S 9S AS"
UNTRAINED = ph.Rules(pass_count=9)


def at_any_table(rules):
    bot = NeuralBot()
    bot._network = Network(bot._network.weights, traits(rules) | {POSITIONS})
    return bot


def test_it_plays_legally_under_its_own_rules_and_all_others():
    testing.check_bot(NeuralBot, ph.Rules(), hands=20)
    testing.check_bot(NeuralBot, hands=10, house_rules=True)


def test_search_bot_stands_in_only_where_the_network_was_not_trained():
    for bot in NeuralBot(), ExpertBot():
        assert (bot.stand_in(ph.Rules(target=50)), bot.stand_in(UNTRAINED)) == (None, "SearchBot")
    views = [ph.view(ph.new_game(UNTRAINED, seed=1), seat) for seat in range(4)]
    passes = list(map(NeuralBot(seed=3).choose_pass, views))
    assert passes == [SearchBot(seed=3).choose_pass(view) for view in views]
    assert passes != list(map(HeuristicBot().choose_pass, views))


def test_it_takes_the_queen_when_a_scoring_function_makes_points_good():
    rules = ph.Rules(pass_cycle=(0,), scoring=lambda hand: [-score for score in hand.scores])
    view = ph.view_from(0, DEALT, rules, opener=1, plays="2C AC 3C 7C QS 4S")
    assert NeuralBot().choose_card(view) == ph.Card("AS")


def test_it_warns_once_of_a_stand_in_and_says_why():
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        advance(ph.new_game(seed=1), [bot := NeuralBot()] * 4)
        advance(ph.new_game(UNTRAINED, seed=1), [bot] * 4)
    assert [str(warning.message) for warning in caught] == [
        "SearchBot plays in the place of NeuralBot, whose weights were not trained for "
        "players=4 pass_route=1,1,1,1,1,1,1,1,1."
    ]


def test_weights_that_never_met_a_position_do_not_play_from_one(tmp_path):
    save_network(Network(load_network(None).weights, traits(ph.Rules())), tmp_path / "w.npz")
    taken = [ph.Rules().penalty_cards, "", "", ""]
    state = ph.from_position(["6C 9D", "3C 3D", "4C 4D", "5C 5D"], leader=0, taken=taken)
    with pytest.warns(UserWarning, match="not trained for hands that start from a position"):
        NeuralBot(weights=tmp_path / "w.npz").choose_card(ph.view(state, 0))


@settings(max_examples=40)
@given(testing.states(phases="playing", house_rules=True, positions=True))
def test_the_policy_covers_the_legal_cards_and_favours_the_one_played(state):
    view = ph.view(state, state.turn)
    for bot in NeuralBot(), at_any_table(state.rules):
        policy = bot.policy(view)
        assert tuple(policy) == ph.legal_moves(view)
        assert sum(policy.values()) == pytest.approx(1)
        assert max(policy, key=policy.get) == bot.choose_card(view)


def test_the_highest_of_equivalent_cards_gets_their_whole_chance():
    hand = "4C 5C 7C 2D 3D 4D 5D 6D 2H 4H JS QS KS"
    policy = NeuralBot().policy(ph.view_from(0, hand, hand_index=3, opener=1, plays="2C 3C 6C 7C"))
    assert ph.CardSet(card for card in policy if policy[card]) == ph.CardSet("5C 6D JS QS KS")


@settings(max_examples=40)
@given(testing.states(house_rules=True, positions=True))
def test_the_beliefs_fit_all_that_the_view_shows(state):
    view = ph.view(state, 1)
    beliefs, exact = at_any_table(state.rules).beliefs(view), ph.card_probabilities(view)
    assert ph.CardSet(beliefs) == view.outstanding
    for card, chances in beliefs.items():
        assert [chance > 0 for chance in chances] == [chance > 0 for chance in exact[card]]
        assert sum(chances) == pytest.approx(1) or sum(exact[card]) < 1 - 1e-9
    for seat in {*range(state.rules.players)} - {1}:
        held = sum(chances[seat] for chances in beliefs.values())
        assert held == pytest.approx(view.hand_sizes[seat], abs=0.02)


def test_it_believes_that_the_seat_that_hunts_the_queen_does_not_hold_her():
    plays = "2C KC 3C 7C 8C 6C 5C AC JS 2S 4S 3S TS 5S 6S"
    view, queen = ph.view_from(0, DEALT, hand_index=3, opener=1, plays=plays), ph.Card("QS")
    assert NeuralBot().beliefs(view)[queen][1] < ph.card_probabilities(view)[queen][1] / 2


def test_it_drops_the_queen_under_the_ace():
    view = ph.view_from(
        0, DEALT.replace("AS", "QS"), hand_index=3, opener=1, plays="2C AC 3C 7C 4S AS"
    )
    assert NeuralBot().choose_card(view) == ph.Card("QS")


def test_it_needs_neither_numba_nor_torch_nor_sqlite():
    code = """
import sys
sys.modules["numba"] = sys.modules["torch"] = sys.modules["sqlite3"] = None
from pyhearts import Rules
from pyhearts.bots import NeuralBot, play_game
print(play_game([NeuralBot()] * 4, seed=1).phase, NeuralBot().stand_in(Rules(pass_count=9)))
"""
    assert (
        subprocess.check_output([sys.executable, "-c", code], text=True)
        == "game_over HeuristicBot\n"
    )
