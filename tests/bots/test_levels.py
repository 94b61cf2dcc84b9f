"""The eight levels, and the beginner into whose habits the weak ones lapse."""

import subprocess
import sys
from functools import partial

import pytest

import pyhearts as ph
from pyhearts import bots
from pyhearts.bots import at_level
from pyhearts.testing import check_bot
from tests.support.small_games import SOUTH, WEST, refusal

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
    for sent in ("3", True, 3.0, None):
        assert refusal(at_level, sent).startswith("HeartsError: The level must be")
    for level in range(1, 8):
        assert refusal(at_level, level, seed=-1).startswith("DealError: A seed must be")


@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_a_weak_level_plays_legally_under_every_option(level):
    check_bot(partial(at_level, level), house_rules=True, hands=120 if level == 1 else 30)


@pytest.mark.parametrize("level", [2, 6])
def test_a_seed_fixes_the_lapses_even_if_a_bot_is_built_for_each_move(level):
    def hand(seed):
        return bots.advance(ph.new_game(seed=1), [at_level(level, seed=seed)] * 4)

    state = ph.new_game(seed=1)
    while state.waiting_for:
        state = bots.act(state, state.waiting_for[0], at_level(level, seed=1))
    assert state == hand(1) != hand(2)


def test_each_weak_level_forgets_less_often_than_the_one_below():
    # All the other clubs are gone, so a club is sure to take whatever is thrown on it.
    dealt = "3C 4C 5C 6C KC QC AC 9D TD 2H 3H 2S 3S"
    plays = "2C 7C 8C AC  KC 9C TC JC"
    view = ph.view_from(SOUTH, dealt, NO_PASS, opener=WEST, plays=plays)
    clubs_led = [
        sum(at_level(level, seed=seed).choose_card(view).suit == "C" for seed in range(200))
        for level in range(1, 6)
    ]
    assert clubs_led == pytest.approx([200, 150, 100, 50, 0], abs=20)


def test_the_beginner_passes_the_queen_and_keeps_the_spades_that_will_catch_her():
    view = ph.view_from(SOUTH, "2C 3C 4C 5C 2D 3D 4D 2H 9H KH QS KS AS")
    assert at_level(1).choose_pass(view) == ph.CardSet("QS KH 9H")


@pytest.mark.parametrize(
    ("second_trick", "rules", "card"),
    [
        ("2S", NO_PASS, "KS"),  # Not the queen on its own trick.
        ("AS", NO_PASS, "QS"),
        ("5D 6D", NO_PASS, "QS"),
        ("5D 4D", ph.Rules(pass_cycle=(0,), teams=2), "3C"),  # North is its partner.
    ],
)
def test_the_beginner_gives_the_queen_only_to_an_opponent(second_trick, rules, card):
    dealt = "3C 4C 5C 6C 7C 2H 3H 4H 5H 6H 7H QS KS"
    first_trick = "2C AC 8C 7C" if "D" in second_trick else "2C 8C AC 7C"
    view = ph.view_from(SOUTH, dealt, rules, opener=WEST, plays=f"{first_trick} {second_trick}")
    assert str(at_level(1).choose_card(view)) == card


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
    assert len(lines) == 8
    assert lines[:highest] == ["plays"] * highest
    assert all(f"needs {missing}: pip install" in line for line in lines[highest:])
