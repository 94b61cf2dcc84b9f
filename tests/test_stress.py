"""A little of each long run, and threads that share a state."""

import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

import pyhearts as ph
from benchmarks.stress import differential, fuzz
from pyhearts import records
from pyhearts.core import cards as card_module


@pytest.mark.parametrize("seed", range(8))
def test_the_compiled_engine_agrees_with_the_core(seed):
    assert differential.compare(seed)["hands"] == differential.GAMES * differential.HANDS_A_GAME


@pytest.mark.parametrize("parser", fuzz.PARSERS)
def test_damaged_input_is_read_or_refused_with_our_own_error(parser):
    outcomes = fuzz.fuzz(parser, 300)
    assert outcomes["read"]
    assert outcomes["refused"]


def test_threads_that_share_a_state_get_what_each_would_alone(monkeypatch):
    shared = ph.new_game(ph.Rules(pass_cycle=(0,)), seed=3)

    def work(seed):
        rng, state, seen = Random(seed), shared, [hash(shared)]
        while cards := ph.legal_moves(state):
            if len(seen) % 9 == 0:
                state = ph.sample_state(ph.view(state, state.turn), rng)
            state = ph.play_card(state, rng.choice(cards))
            seen.append((cards, ph.view(state, 0)))
        return seen, ph.events(state, 1), records.dumps(state)

    monkeypatch.setattr(
        card_module, "_holdings", {0: ()}
    )  # So that the threads race to fill the memo.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(8) as pool:
            together = list(pool.map(work, range(32)))
    finally:
        sys.setswitchinterval(interval)
    assert together == list(map(work, range(32)))
    assert shared == ph.new_game(shared.rules, seed=3)
