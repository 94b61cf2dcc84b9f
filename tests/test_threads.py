"""What the manual says may be shared among threads."""

import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import pyhearts as ph
from pyhearts import analysis, bots, fast, records, render

THREADS = 4


@pytest.fixture(autouse=True)
def _switching_often():
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(usual)


def together(work):
    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(work, range(THREADS)))


def turns(rules):
    """New objects each time, of which nothing has been asked yet."""
    state = bots.advance(ph.new_game(rules, seed=1), [bots.RandomBot(seed=1)] * rules.players)
    return [
        (each, ph.view(each, each.waiting_for[0])) for each in ph.replay(state) if each.waiting_for
    ]


def test_states_views_and_functions_give_every_thread_what_they_give_one():
    def answers(state, view):
        return (
            ph.apply_move(state, next(ph.available_moves(view))),
            ph.card_probabilities(view),
            ph.sample_state(view, random.Random(1)),
            records.to_dict(view),
            records.loads(records.dumps(state)),
            render.text(view, language="ja"),
            fast.sample_deals(view, 5, seed=1).tolist(),
            fast.playouts(state, 5, seed=1).tolist(),
        )

    shared = turns(ph.Rules(target=77))[::4]
    found = together(lambda _: [answers(*turn) for turn in shared])
    assert found == [[answers(*turn) for turn in turns(ph.Rules(target=77))[::4]]] * THREADS


def test_analysis_and_bots_of_their_own_keep_to_their_seeds():
    shared = turns(ph.Rules())

    def answers(seed):
        state, view = shared[24]
        return (
            analysis.evaluate(view, seed=seed, playouts=60),
            analysis.solve(shared[-20][0]),
            bots.advance(state, [bots.ExpertBot(seed=seed, playouts=20)] * 4),
            bots.advance(state, [bots.SearchBot(seed=seed, playouts=100)] * 4),
        )

    assert together(answers) == list(map(answers, range(THREADS)))


@pytest.mark.parametrize("level", [5, 7])
def test_a_bot_without_chance_plays_the_same_at_many_tables_at_once(level):
    bot = bots.at_level(level)

    def hand(seed):
        return bots.advance(ph.new_game(seed=seed), [bot] * 4)

    assert together(hand) == list(map(hand, range(THREADS)))


def test_every_other_bot_plays_legally_at_many_tables_at_once():
    seats = [
        bots.RandomBot(),
        bots.at_level(2),
        bots.SearchBot(playouts=50),
        bots.ExpertBot(playouts=8),
    ]
    hands = together(lambda seed: bots.advance(ph.new_game(seed=seed), seats))
    assert [hand.phase for hand in hands] == [ph.Phase.HAND_OVER] * THREADS


FIRST_USE = """
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pyhearts import bots

uses = [
    lambda: bots.SearchBot,
    lambda: bots.ExpertBot,
    lambda: bots.NeuralBot,
    lambda: import_module("pyhearts.fast").Batch,
    lambda: import_module("pyhearts.analysis").evaluate,
]
with ThreadPoolExecutor(len(uses)) as pool:
    print(*(each.__name__ for each in pool.map(lambda use: use(), uses)))
"""


def test_threads_may_be_the_first_to_use_the_compiled_parts_at_once():
    printed = subprocess.check_output([sys.executable, "-c", FIRST_USE], text=True, timeout=120)
    assert printed.split() == ["SearchBot", "ExpertBot", "NeuralBot", "Batch", "evaluate"]
