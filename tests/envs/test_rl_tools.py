"""What Gymnasium, PettingZoo, Stable-Baselines3 and TorchRL expect of an environment."""

import copy
import pickle
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium import spaces
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode
from pettingzoo.test.state_test import test_state as check_state
from pettingzoo.test.state_test import test_state_space as check_state_space
from pettingzoo.utils import TerminateIllegalWrapper

import pyhearts as ph
from pyhearts import encoding, render
from pyhearts.bots import RandomBot
from pyhearts.envs import aec_env, gym_env, vector_env
from tests.support.environments import any_legal

ID = "pyhearts/Hearts-v0"
HOLD = ph.Rules(pass_cycle=(0,))
HOUSE = ph.Rules(kitty="last_trick", teams=2, pass_cycle=("scatter",), unpassable="QS")
NEVER_LEGAL = encoding.ADD  # Under Windows rules.


@pytest.mark.parametrize("options", [{}, {"rules": HOLD}, {"rules": HOUSE}, {"episode": "game"}])
def test_gymnasiums_checker_passes_with_an_illegal_reward(options):
    with warnings.catch_warnings(action="error"):
        check_env(gymnasium.make(ID, illegal_reward=-30, **options).unwrapped)


def test_without_one_the_checkers_illegal_action_is_an_error_like_any_other():
    with pytest.raises(ph.IllegalMoveError, match="illegal_reward"):
        check_env(gymnasium.make(ID).unwrapped)


def test_the_action_spaces_are_gymnasiums_own():
    for space, plain in [
        (gym_env().action_space, spaces.Discrete(54)),
        (aec_env().action_space("player_1"), spaces.Discrete(54)),
        (vector_env(2).action_space, spaces.MultiDiscrete([54, 54])),
    ]:
        assert type(space) is type(plain)
        assert space == plain


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_the_single_action_space_of_make_vec_draws_every_action(mode):
    games = gymnasium.make_vec(ID, 2, vectorization_mode=mode)
    games.reset(seed=1)
    games.single_action_space.seed(0)
    drawn = {games.single_action_space.sample() for _ in range(1000)}
    games.close()
    assert drawn == set(range(54))


@pytest.mark.parametrize("rules", [ph.Rules(), ph.Rules.preset("omnibus", target=50)])
def test_the_observation_space_is_the_one_that_saved_models_hold(rules):
    low = np.zeros(encoding.size(), np.float32)
    high = np.ones_like(low)
    for name in "points", "totals":
        low[encoding.layout()[name]], high[encoding.layout()[name]] = -1e16, 1e16
    assert gym_env(rules).observation_space == spaces.Box(low, high)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("make", [gym_env, aec_env, lambda: vector_env(2)])
def test_a_copied_environment_plays_on_and_leaves_the_first_as_it_was(make, clone):
    def phase(env):
        return (env.batch.state(0) if hasattr(env, "batch") else env.game).phase

    first = make()
    first.reset(seed=1)
    second = clone(first)
    for _ in range(12):
        second.step(any_legal(second))
    assert (phase(first), phase(second)) == ("passing", "playing")


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"vectorization_mode": "async"},
        {"wrappers": [gymnasium.wrappers.RecordEpisodeStatistics]},
    ],
)
def test_make_vec_samples_by_its_masks_and_refuses_an_illegal_one(options):
    games = gymnasium.make_vec(ID, 2, opponents=RandomBot, **options)
    _, info = games.reset(seed=1)
    ended = []
    for _ in range(18):
        actions = games.action_space.sample(tuple(info["action_mask"]))
        _, _, terminated, _, info = games.step(actions)
        ended.append(terminated.all())
    assert np.flatnonzero(ended).tolist() == [15]  # Three cards passed, and thirteen played.
    with warnings.catch_warnings(action="ignore"), pytest.raises(ph.IllegalMoveError) as caught:
        games.step(np.array([NEVER_LEGAL] * 2))
    assert "illegal_reward" in str(caught.value)
    assert caught.value.reason is ph.Reason.WRONG_PHASE
    assert caught.value.phase is ph.Phase.PASSING
    games.close(terminate=True)


def test_an_illegal_action_can_end_the_episode_with_a_penalty():
    env = gym_env(illegal_reward=-30)
    env.reset(seed=1)
    with pytest.raises(ph.HeartsError, match="An action must be"):
        env.step(54)
    _, reward, ended, truncated, info = env.step(NEVER_LEGAL)
    assert (reward, ended, truncated, info["illegal_action"]) == (-30, True, False, True)
    assert not info["action_mask"].any()
    with pytest.raises(ph.IllegalMoveError, match="reset"):
        env.step(0)
    assert env.reset()[1]["action_mask"].sum() == 13


def last_rewards(env):
    rewards = {}
    for agent in env.agent_iter(10):
        _, rewards[agent], terminated, truncated, _ = env.last()
        assert terminated or truncated
        env.step(None)
    assert not env.agents
    return [rewards[agent] for agent in env.possible_agents]


def test_only_the_agent_that_acted_illegally_pays_with_our_option_or_pettingzoos_wrapper():
    for env in aec_env(illegal_reward=-30), TerminateIllegalWrapper(aec_env(), -30):
        env.reset(seed=1)
        for _ in range(3):
            env.step(any_legal(env))
        env.step(NEVER_LEGAL)
        assert last_rewards(env) == [0, -30, 0, 0]


@pytest.mark.parametrize("stopped", [1, 4])
def test_a_truncated_agent_ends_the_episode_for_all(stopped):
    env = aec_env()
    env.reset(seed=1)
    env.truncations |= dict.fromkeys(env.agents[:stopped], True)
    assert last_rewards(env) == [0, 0, 0, 0]


def test_the_global_state_shows_every_hand():
    env = aec_env(illegal_reward=-30)  # The checker draws its actions without a mask.
    check_state_space(env)
    check_state(env, 5)
    env.reset(seed=1)
    hands = env.state().reshape(4, -1)[:, encoding.layout()["hand"]]
    assert [np.flatnonzero(row).tolist() for row in hands] == [
        [card.index for card in hand] for hand in env.game.hands
    ]


def test_an_illegal_action_forfeits_its_own_game_alone():
    many = vector_env(2, illegal_reward=-30)
    many.reset(seed=1)
    _, rewards, ended, _, info = many.step([many.action_masks()[0].argmax(), NEVER_LEGAL])
    assert (rewards.tolist(), ended.tolist()) == ([0, -30], [False, True])
    assert info["illegal_action"].tolist() == [False, True]
    assert info["action_mask"].sum(axis=1).tolist() == [12, 0]
    _, rewards, ended, _, info = many.step(many.action_masks().argmax(axis=1))
    assert (rewards.any(), ended.any()) == (False, False)
    assert info["action_mask"].sum(axis=1).tolist() == [11, 13]
    with pytest.raises(ph.HeartsError, match="actions are 0 to 53"):
        many.step([54, 54])


def play_lowest(many, steps):
    return [many.step(many.action_masks().argmax(axis=1)) for _ in range(steps)]


@pytest.mark.parametrize("seed", [None, 2, [2, 3, None]])
def test_a_reset_mask_leaves_the_other_games_alone(seed):
    many = vector_env(3)
    many.reset(seed=1)
    before = play_lowest(many, 5)[-1][0]
    after, _ = many.reset(seed=seed, options={"reset_mask": np.array([False, True, True])})
    assert np.array_equal(before[0], after[0])
    assert after[:, encoding.layout()["hand"]].sum(axis=1).tolist() == [11, 13, 13]


def test_a_game_with_its_own_seed_does_not_depend_on_the_others():
    runs = []
    for seeds in [7, 8, 7], [8, None]:
        many = vector_env(len(seeds))
        many.reset(seed=seeds)
        runs.append(np.stack([*(step[0] for step in play_lowest(many, 20)), many.reset()[0]], 1))
    assert np.array_equal(runs[0][0], runs[0][2])
    assert np.array_equal(runs[0][1], runs[1][0])
    assert not np.array_equal(runs[0][0], runs[0][1])


def test_each_autoreset_mode_starts_the_same_next_hand_at_its_own_time():
    later, same, never = games = [vector_env(2, autoreset_mode=mode) for mode in AutoresetMode]
    for many, mode in zip(games, AutoresetMode, strict=True):
        assert many.autoreset_mode is many.metadata["autoreset_mode"] is mode
        many.reset(seed=1)
    ends = [play_lowest(many, 16)[-1] for many in games]
    assert all(end[2].all() and np.array_equal(end[1], ends[0][1]) for end in ends)
    assert np.array_equal(np.stack(ends[1][4]["final_obs"]), ends[0][0])
    with pytest.raises(ph.IllegalMoveError, match="Game 0 has ended"):
        never.step([0, 0])
    following = later.step([0, 0])[0]
    assert np.array_equal(ends[1][0], following)
    assert np.array_equal(never.reset(options={"reset_mask": [True, True]})[0], following)
    assert same.batch.state(0).hand_index == 1


def test_the_human_mode_prints_the_learners_view(capsys):
    env = gym_env(render_mode="human")
    env.reset(seed=7)
    assert capsys.readouterr().out == render.text(ph.view(env.game, 0)) + "\n"
