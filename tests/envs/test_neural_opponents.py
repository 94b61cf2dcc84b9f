import pickle

import numpy as np
import pytest

import pyhearts as ph
from pyhearts import envs
from pyhearts.bots import ExpertBot, NeuralBot
from pyhearts.network.model import Network, rate_cards, traits
from pyhearts.network.weights import load_network, save_network


def bot_trained_for(rules, folder):
    shipped = load_network(None)
    save_network(Network(shipped.weights, traits(rules), shipped.ending), folder / "weights.npz")
    return NeuralBot(weights=folder / "weights.npz")


@pytest.mark.parametrize(
    "rules",
    [ph.Rules(), ph.Rules(players=5, kitty="first_trick", pass_cycle=["scatter"])],
    ids=repr,
)
def test_batched_opponents_make_the_moves_that_the_network_likes_from_their_views(rules, tmp_path):
    env = envs.vector_env(3, rules, bot_trained_for(rules, tmp_path))
    env, ended = pickle.loads(pickle.dumps(env)), np.zeros(3, bool)
    env.reset(seed=1)
    while not ended.all():
        ended = env.step(env.action_masks().argmax(axis=1))[2]
    moves = [move for game in range(3) for move in ph.replay_moves(env.batch.state(game))]
    assert len(moves) == 3 * rules.players * (1 + rules.hand_size)
    for before, move in moves:
        cards = move.choice if isinstance(move.choice, tuple) else (move.choice,)
        view, picked = ph.view(before, move.seat), ()
        for _ in cards:
            picked += (rate_cards(load_network(None), view, picked).favourite,)
        assert move.seat == 0 or sorted(picked) == sorted(cards)


def test_no_network_plays_a_batch_for_which_it_was_not_trained(tmp_path):
    with pytest.raises(ph.HeartsError, match="not trained for players=4 pass_route"):
        envs.vector_env(2, ph.Rules(pass_count=9), NeuralBot)
    with pytest.raises(TypeError, match="or NeuralBot"):
        envs.vector_env(2, opponents=ExpertBot)
    taken = [ph.Rules().penalty_cards, "", "", ""]
    position = ph.from_position(["6C 9D", "3C 3D", "4C 4D", "5C 5D"], leader=0, taken=taken)
    env = envs.vector_env(2, opponents=bot_trained_for(ph.Rules(), tmp_path))
    with pytest.raises(ph.HeartsError, match="not trained for hands that start from a position"):
        env.reset(options={"state": position})
