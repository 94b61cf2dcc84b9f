"""`reset(options={"state": ...})`."""

import numpy as np
import pytest

import pyhearts as ph
from pyhearts import encoding
from pyhearts.bots import RandomBot, act
from pyhearts.envs import aec_env, gym_env, vector_env
from tests.support.environments import any_legal

RULES = ph.Rules(max_hands=2)
HEARTS = ["", "2H 3H 4H 5H 6H 7H 8H", "9H TH JH QH KH AH", ""]
# West leads the queen or the three. South, with the ace and the king, takes both tricks.
ENDGAME = ph.from_position(["AS KS", "QS 3S", "4S 5S", "6S 7S"], RULES, leader=1, taken=HEARTS)
MAKERS = [aec_env, gym_env, lambda rules: vector_env(2, rules)]


def after(moves, state):
    for _ in range(moves):
        state = act(state, state.waiting_for[0], RandomBot(seed=1))
    return state


def test_a_position_is_played_out_and_scored_with_what_was_taken_before():
    agents, learner = aec_env(RULES), gym_env(RULES)
    agents.reset(options={"state": ENDGAME})
    assert agents.agent_selection == "player_1"
    for _ in range(8):
        agents.step(any_legal(agents))
    assert list(agents.rewards.values()) == [-13, -7, -6, 0]
    learner.reset(options={"state": ENDGAME})
    steps = [learner.step(any_legal(learner))[1:3] for _ in range(2)]
    assert steps == [(0, False), (-13, True)]
    many = vector_env(1, RULES)
    many.reset(options={"state": ENDGAME})
    steps = [many.step(any_legal(many))[1:3] for _ in range(2)]
    assert np.array_equal(steps, [[[0], [False]], [[-13], [True]]])


@pytest.mark.parametrize("episode", ["hand", "game"])
def test_the_environment_deals_on_after_a_state_that_has_no_seed(episode):
    deals = []
    for _ in range(2):
        env = gym_env(RULES, episode=episode)
        env.reset(seed=1, options={"state": ENDGAME})
        if [env.step(any_legal(env))[2] for _ in range(2)][-1]:
            env.reset()
        assert (env.game.hand_index, env.game.totals) == (1, (13, 7, 6, 0))
        deals.append(env.game.hands)
    assert deals[0] == deals[1]


def test_each_game_of_a_vector_starts_from_its_own_state_or_all_from_one():
    states = [ph.new_game(RULES, seed=seed) for seed in (1, 2)]
    seen = [encoding.encode(ph.view(state, 0)) for state in states]
    many = vector_env(2, RULES)
    assert np.array_equal(many.reset(options={"state": states})[0], seen)
    options = {"state": states[0], "reset_mask": [False, True]}
    assert np.array_equal(many.reset(options=options)[0], [seen[0], seen[0]])


@pytest.mark.parametrize("make", MAKERS)
@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"start": ENDGAME}, "An option of reset must be .*'state', not 'start'"),
        ({"state": ph.new_game(seed=1)}, "other rules"),
        ({"state": after(8, ENDGAME)}, "its hand is over"),
    ],
)
def test_an_option_that_cannot_be_used_is_refused(make, options, cause):
    with pytest.raises(ph.HeartsError, match=cause):
        make(RULES).reset(options=options)


@pytest.mark.parametrize("make", MAKERS)
def test_a_view_is_refused_for_a_state(make):
    with pytest.raises(TypeError, match="needs a GameState"):
        make(RULES).reset(options={"state": ph.view(ENDGAME, 0)})


@pytest.mark.parametrize("make", MAKERS[1:])
def test_a_state_in_which_the_learner_has_played_its_last_card_is_refused(make):
    with pytest.raises(ph.HeartsError, match="no move left"):
        make(RULES).reset(options={"state": after(5, ENDGAME)})


@pytest.mark.parametrize(
    "arguments",
    [
        {"seed": [1]},
        {"seed": [1, -1]},
        {"seed": "12"},
        {"options": {"reset_mask": [0, 1]}},
        {"options": {"reset_mask": True}},
        {"options": {"state": [ENDGAME]}},
    ],
)
def test_a_list_that_does_not_fit_the_games_is_refused_and_changes_nothing(arguments):
    many = vector_env(2, RULES)
    before, _ = many.reset(seed=1)
    with pytest.raises(ph.HeartsError):
        many.reset(**arguments)
    assert np.array_equal(many.batch.observe(0), before)
