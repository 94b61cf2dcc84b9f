"""The eight levels, and the beginner into whose habits the weak ones lapse."""

import subprocess
import sys
from functools import partial

import pytest

import pyhearts as ph
from pyhearts import bots
from pyhearts.bots import at_level
from pyhearts.testing import check_bot
from tests.support.small_games import refusal

NO_PASS = ph.Rules(pass_cycle=(0,))


@pytest.mark.parametrize(
    ("level", "name"), [(5, "HeuristicBot"), (7, "NeuralBot"), (8, "ExpertBot")]
)
def test_three_levels_are_bots_of_their_own(level, name):
    assert type(at_level(level)) is getattr(bots, name)


def test_a_bad_level_or_seed_is_refused():
    assert (
        refusal(at_level, 0) == "HeartsError: The level must be a whole number from 1 to 8, not 0."
    )
    assert refusal(at_level, 9).endswith("not 9.")
    with pytest.raises(TypeError, match="not '3'"):
        at_level("3")
    for level in range(1, 8):
        assert refusal(at_level, level, seed=-1).startswith("DealError: A seed must be")


@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_a_weak_level_plays_legally_under_every_option(level):
    check_bot(partial(at_level, level), house_rules=True, hands=120 if level == 1 else 30)


@pytest.mark.parametrize("level", [2, 6])
def test_a_seed_fixes_the_lapses(level):
    def hand(seed):
        return bots.advance(ph.new_game(seed=1), [at_level(level, seed=seed)] * 4).plays

    assert hand(1) == hand(1) != hand(2)


def test_level_6_tells_who_stands_in_for_the_network():
    gong_zhu = ph.Rules.preset("gong_zhu")
    assert at_level(6).stand_in(gong_zhu) == "SearchBot"
    assert at_level(6).stand_in(ph.Rules()) is at_level(4).stand_in(gong_zhu) is None


@pytest.mark.parametrize(("missing", "highest"), [("numpy", 5), ("numba", 7)])
def test_a_level_needs_no_more_than_it_says(missing, highest):
    code = f"""
import sys
sys.modules["{missing}"] = None
import pyhearts as ph
from pyhearts.bots import advance, at_level
for level in range(1, 9):
    try:
        for preset in ("windows", "gong_zhu"):
            advance(ph.new_game(ph.Rules.preset(preset), seed=1), [at_level(level)] * 4)
        print("plays")
    except ModuleNotFoundError as error:
        print(error)
"""
    output = subprocess.check_output([sys.executable, "-W", "ignore", "-c", code], text=True)
    lines = output.splitlines()
    assert lines[:highest] == ["plays"] * highest
    assert [f"needs {missing}: pip install" in line for line in lines[highest:]] == [True] * (
        8 - highest
    )
