import copy

import attrs
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pettingzoo.test import api_test, render_test, seed_test

import pyhearts as ph
from pyhearts import encoding, render, testing
from pyhearts.bots import RandomBot
from pyhearts.envs import aec_env, gym_env, vector_env
from tests.support.environments import any_legal

# Two cards a seat: a third of these hands are moons, with a choice to make.
MOONS = ph.Rules(
    removed=ph.Rules().deck - "2C 3C AC 2D 3D 2H AH QS", pass_count=1, moon="choice", target=40
)
HOUSE = ph.Rules(
    kitty="first_points", teams=2, moon="safe", pass_cycle=("scatter", 1), unpassable="QS 2C"
)
episodes = st.sampled_from(["hand", "game"])
few = settings(max_examples=settings().max_examples // 3)


def short(rules):
    return attrs.evolve(rules, max_hands=min(rules.max_hands or 3, 3))


def summed_scores(game):
    return np.sum([row.scores for row in game.sheet], axis=0)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("rules", [ph.Rules(), MOONS, ph.Rules(players=6), HOUSE])
@pytest.mark.parametrize("episode", ["hand", "game"])
def test_pettingzoos_checkers_pass(rules, episode):
    api_test(aec_env(rules, episode=episode), num_cycles=80)
    seed_test(lambda: aec_env(rules, episode=episode), num_cycles=20)


def test_pettingzoos_render_checker_passes():
    render_test(lambda render_mode: aec_env(render_mode=render_mode))


def run_aec(env):
    rewards = np.zeros(len(env.possible_agents))
    for agent in env.agent_iter():
        seen, reward, ended, _, _ = env.last()
        assert env.observation_space(agent).contains(seen)
        rewards[env.possible_agents.index(agent)] += reward
        env.step(None if ended else env.action_space(agent).sample(seen["action_mask"]))
    return rewards


def run_gym(env):
    total, ended = 0, False
    while not ended:
        seen, reward, ended, _, info = env.step(any_legal(env))
        assert env.observation_space.contains(seen)
        assert info["action_mask"].any() != ended
        total += reward
    return total


def seeded(env, seed):
    env.reset(seed=seed)
    for space in getattr(env, "action_spaces", {0: env.action_space}).values():
        space.seed(seed)
    return env


@few
@given(testing.rule_sets(house_rules=True).map(short), episodes)
def test_rewards_sum_to_minus_the_cores_scores(rules, episode):
    agents = seeded(aec_env(rules, episode=episode), 1)
    assert np.array_equal(run_aec(agents), -summed_scores(agents.game))
    learner = seeded(gym_env(rules, RandomBot, episode=episode), 1)
    assert run_gym(learner) == -summed_scores(learner.game)[0]
    for env in agents, learner:
        assert (
            env.game.phase is ph.Phase.GAME_OVER if episode == "game" else len(env.game.sheet) == 1
        )


def test_a_scatter_goes_round_the_table_in_the_order_picked():
    state = ph.new_game(HOUSE, seed=1)
    low, middle, high = list(state.hands[0] - HOUSE.unpassable)[:3]
    agents, learner, many = aec_env(HOUSE), gym_env(HOUSE), vector_env(1, HOUSE)
    for env in agents, learner, many:
        env.reset(options={"state": state})
        for card in middle, high, low:
            env.step([card.index] if env is many else card.index)
    for game in agents.game, learner.game, many.batch.state(0):
        assert ph.view(game, 0).passed_to == {middle: 1, high: 2, low: 3}


def test_an_unpassable_card_is_masked_and_refused_as_soon_as_it_is_picked():
    state = next(s for n in range(99) if "QS" in (s := ph.new_game(HOUSE, seed=n)).hands[0])
    queen = ph.Card("QS").index
    for env, action in (gym_env(HOUSE), queen), (vector_env(1, HOUSE), [queen]):
        env.reset(options={"state": state})
        assert not env.action_masks().ravel()[queen]
        with pytest.raises(ph.IllegalMoveError) as caught:
            env.step(action)
        assert caught.value.reason is ph.Reason.MAY_NOT_BE_PASSED


def doubled(result):
    return [2 * score for score in result.scores]


def test_a_scoring_function_gives_the_rewards_and_the_compiled_environment_refuses_it():
    rules = ph.Rules(scoring=doubled, moon="none")
    assert run_aec(seeded(aec_env(rules), 1)).sum() == -52
    plain = gym_env(ph.Rules(moon="none"), RandomBot)
    assert run_gym(seeded(gym_env(rules, RandomBot), 2)) == 2 * run_gym(seeded(plain, 2)) < 0
    with pytest.raises(ph.RulesError, match="cannot call a `scoring` function"):
        vector_env(2, rules)


def test_moons_are_rewarded_and_episodes_go_on_through_the_pass_cycle():
    agents, learner = seeded(aec_env(MOONS), 0), seeded(gym_env(MOONS, RandomBot), 0)
    for env, run in (agents, run_aec), (learner, run_gym):
        moons, offsets = set(), set()
        for _ in range(80):
            rewards, row = run(env), env.game.sheet[-1]
            assert np.array_equal(-rewards, row.scores if env is agents else row.scores[0])
            if row.shooter is not None:
                moons.add(row.scores[row.shooter])
            offsets.add(env.game.pass_offset)
            env.reset()
        assert {-15, 0} <= moons
        assert offsets == {0, 1, 2, 3}


@few
@given(testing.rule_sets(house_rules=True).map(short) | st.just(MOONS), episodes)
def test_vector_rewards_sum_to_minus_the_cores_scores(rules, episode):
    env = seeded(vector_env(3, rules, episode=episode), 1)
    summed, finished = np.zeros(3), 0
    while finished < 4:
        seen, rewards, ended, _, info = env.step(any_legal(env))
        assert env.observation_space.contains(seen)
        assert np.array_equal(info["action_mask"].any(axis=1), ~ended)
        summed += rewards
        for game in np.flatnonzero(ended):
            state = env.batch.state(game)
            assert np.array_equal(seen[game], encoding.encode(ph.view(state, 0)))
            if episode == "hand":
                assert summed[game] == -state.sheet[-1].scores[0]
            elif rules.reset_on_target is None:
                assert (summed[game], state.phase) == (-state.totals[0], ph.Phase.GAME_OVER)
            summed[game], finished = 0, finished + 1


def test_vector_opponents_play_by_the_policy_that_is_given():
    def lowest(observations, masks):
        assert (observations[:, :52] >= masks[:, :52]).all()
        return masks.argmax(axis=1)

    env = vector_env(2, opponents=lowest)
    seeded(env, 3)
    dealt = env.batch.state(1).hands
    for _ in range(3):
        env.step(any_legal(env))
    assert ph.view(env.batch.state(1), 2).passed == ph.CardSet(list(dealt[2])[:3])


@few
@given(
    testing.states(phases=["passing", "playing"], house_rules=True, positions=True),
    st.randoms(use_true_random=True),
)
def test_an_observation_holds_nothing_hidden(state, rng):
    seat = rng.randrange(state.rules.players)
    other = ph.sample_state(ph.view(state, seat), rng)
    envs = aec_env(state.rules), aec_env(state.rules)
    for env, game in zip(envs, (state, other), strict=True):
        env.reset(options={"state": game})
    first, second = (env.observe(f"player_{seat}") for env in envs)
    assert all(np.array_equal(first[part], second[part]) for part in first)


def test_a_half_made_pass_shows_to_its_own_seat_alone():
    env = seeded(aec_env(), 0)
    before = [env.observe(agent)["observation"] for agent in env.agents]
    env.step(any_legal(env))
    after = [env.observe(agent)["observation"] for agent in env.agents]
    assert list(map(np.array_equal, before, after)) == [False, True, True, True]


@pytest.mark.parametrize("steps", [0, 1, 4])
def test_an_illegal_action_is_an_error_and_changes_nothing(steps):
    env, many = seeded(gym_env(), 0), seeded(vector_env(2), 0)
    for _ in range(steps):
        env.step(any_legal(env))
        many.step(any_legal(many))
    game, mask, observations = env.game, env.action_masks(), many.batch.observe()
    for action in [*np.flatnonzero(~mask), -1, 54, None, 1.0]:
        with pytest.raises(ph.HeartsError):
            env.step(action)
    with pytest.raises(ph.IllegalMoveError, match="Game 1"):
        many.step([many.action_masks()[0].argmax(), many.action_masks()[1].argmin()])
    assert env.game == game
    assert np.array_equal(env.action_masks(), mask)
    assert np.array_equal(many.batch.observe(), observations)


def test_the_error_for_an_illegal_action_names_its_cause_and_both_remedies():
    for env, action in (aec_env(), 52), (gym_env(), 52), (vector_env(1), [52]):
        env.reset(seed=0)
        with pytest.raises(ph.IllegalMoveError, match=r"no moon .* action mask.* illegal_reward"):
            env.step(action)


@given(testing.games(house_rules=True))
def test_the_observation_space_holds_the_end_of_every_hand(last):
    """The strategy's games have the moons, suns, resets and ties that random play misses."""
    space = aec_env(last.rules).observation_space("player_0")["observation"]
    for state in ph.replay(last):
        if state.is_scored:
            assert space.contains(encoding.encode(ph.view(state, 0)))


def test_a_step_outside_an_episode_is_an_error():
    for env in aec_env(), gym_env():
        with pytest.raises(ph.IllegalMoveError, match=r"call reset\(\)\.$"):
            env.step(0)


def test_a_seed_fixes_the_deals_and_the_opponents_and_a_copy_goes_its_own_way():
    first, second = (seeded(gym_env(opponents=RandomBot), 5) for _ in range(2))
    third = copy.deepcopy(first)
    assert run_gym(first) == run_gym(second) == run_gym(third)
    assert first.game == second.game == third.game
    assert seeded(gym_env(), 5).game.hands != seeded(gym_env(), 6).game.hands
    one, other = (seeded(vector_env(2, ph.Rules(pass_cycle=(0,))), 5) for _ in range(2))
    assert np.array_equal(one.batch.observe(), other.batch.observe())


def test_the_learners_are_shown_their_own_hands_alone():
    env, many = (
        seeded(e, 0) for e in (gym_env(render_mode="ansi"), vector_env(1, render_mode="ansi"))
    )
    assert env.render() == render.text(ph.view(env.game, 0))
    assert many.render() == (render.text(ph.view(many.batch.state(0), 0)),)


@pytest.mark.parametrize(
    "make",
    [
        lambda: aec_env(episode="trick"),
        lambda: aec_env().observe("South"),
        lambda: gym_env(render_mode="rgb_array"),
        lambda: gym_env(opponents=[RandomBot]),
        lambda: vector_env(2, illegal_reward=float("nan")),
        lambda: vector_env(2, autoreset_mode="never"),
        lambda: vector_env(0),
    ],
)
def test_bad_arguments_are_refused(make):
    with pytest.raises(ph.HeartsError):
        make()
