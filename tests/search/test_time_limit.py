"""Time limits, on a clock that only playouts move, so that no test depends on the machine."""

import math
import time

import pytest

import pyhearts as ph
from pyhearts import analysis, bots
from pyhearts.search.network_playouts import NetworkPlayouts
from pyhearts.search.quick_playouts import QuickPlayouts

DEALT = "4C 5C 7C 2D 3D 9D TD 2H 4H 8H 3S 9S AS"
TO_PASS = ph.view(ph.new_game(seed=1), 0)
TO_PLAY = ph.view_from(0, DEALT, hand_index=3, opener=1, plays="2C AC 3C 7C 6S 4S")


class Clock:
    now = 0.0


@pytest.fixture
def clock(monkeypatch):
    """A batch takes 5 ms, and 1 ms more for each playout."""
    clock = Clock()

    def slowed(play):
        def timed(playouts, candidates, deals):
            clock.now += 0.005 + 0.001 * len(candidates) * len(deals)
            return play(playouts, candidates, deals)

        return timed

    analysis.evaluate(TO_PLAY, playouts=1, time_limit=1)  # Compiling plays a little too.
    monkeypatch.setattr(time, "perf_counter", lambda: clock.now)
    for kind in NetworkPlayouts, QuickPlayouts:
        monkeypatch.setattr(kind, "play", slowed(kind.play))
    return clock


@pytest.mark.parametrize("seconds", [0.2, 1.5])
@pytest.mark.parametrize(
    ("kind", "view"),
    [(bots.SearchBot, TO_PASS), (bots.SearchBot, TO_PLAY), (bots.ExpertBot, TO_PLAY)],
)
def test_a_bot_keeps_to_its_limit_whatever_its_budget(clock, kind, view, seconds):
    move = bots.decide(kind(seed=1, playouts=100_000, time_limit=seconds), view)
    assert move in list(ph.available_moves(view))
    assert 0 < clock.now <= seconds


@pytest.mark.filterwarnings("ignore:.*plays in the place of")
def test_the_bot_that_stands_in_has_the_same_limit(clock):
    state = ph.new_game(ph.Rules(card_points={"QD": 20}), seed=1)
    bots.ExpertBot(seed=1, playouts=100_000, time_limit=0.3).choose_pass(ph.view(state, 0))
    assert 0.15 < clock.now <= 0.3


@pytest.mark.filterwarnings("ignore:.*plays in the place of")
@pytest.mark.parametrize("level", [7, 8])
def test_a_level_hands_its_limit_on(clock, level):
    state = ph.new_game(ph.Rules(card_points={"QD": 20}), seed=1)
    bots.at_level(level, seed=1, time_limit=0.3).choose_pass(ph.view(state, 0))
    assert 0 < clock.now <= 0.3


@pytest.mark.parametrize("view", [TO_PASS, TO_PLAY])
def test_evaluate_uses_its_time_and_its_errors_shrink_with_more(clock, view):
    errors = []
    for seconds in 0.3, 4:
        clock.now = 0
        moves = analysis.evaluate(view, seed=1, playouts=100_000, time_limit=seconds)
        assert 0.4 * seconds < clock.now <= 1.2 * seconds
        errors.append(sum(move.stderr for move in moves))
    assert errors[0] > 1.5 * errors[1] > 0


def test_a_limit_that_is_too_short_still_gives_an_answer_with_its_error():
    assert bots.SearchBot(time_limit=1e-9).choose_card(TO_PLAY) in ph.legal_moves(TO_PLAY)
    assert bots.ExpertBot(time_limit=1e-9).choose_card(TO_PLAY) in ph.legal_moves(TO_PLAY)
    assert analysis.evaluate(TO_PLAY, seed=1, time_limit=1e-9)[-1].stderr > 0


@pytest.mark.parametrize("seconds", [0, -1, math.nan])
def test_a_limit_must_be_above_zero(seconds):
    for limited in (
        bots.SearchBot,
        bots.ExpertBot,
        lambda **limit: analysis.evaluate(TO_PLAY, **limit),
    ):
        with pytest.raises(ph.HeartsError, match="time_limit must be seconds above 0"):
            limited(time_limit=seconds)
