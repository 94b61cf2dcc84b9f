import pytest

import pyhearts as ph
from pyhearts.records.rules_text import read_rules


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        ("", {}),
        ("moon=choice target=50", {"moon": "choice", "target": 50}),
        (" Moon = 'Choice', TARGET=50; ", {"moon": "choice", "target": 50}),
        ("queen-breaks-hearts=yes sun=True", {"queen_breaks_hearts": True, "sun": True}),
        ("moon=none max_hands=null", {"moon": "none"}),
        ("pass_cycle=[1, 0] no_tricks_bonus=-5", {"pass_cycle": (1, 0), "no_tricks_bonus": -5}),
        ("pass_cycle=0", {"pass_cycle": (0,)}),
        ("pass_cycle=+1, -1 2 max_hands=None", {"pass_cycle": (1, -1, 2)}),
        ("pass_cycle=(1,) removed=none", {"pass_cycle": (1,)}),
        ("card_points={'QS': 13}", {"card_points": {"QS": 13}}),
        ("removed=2c, 2d 2h 2♠", {"removed": "2C 2D 2H 2S"}),
        ('card_points={"QS": 13, "JD": -10}', {"card_points": {"QS": 13, "JD": -10}}),
    ],
)
def test_house_rules_are_read_as_people_type_them(text, changes):
    assert read_rules("windows", None, text) == ph.Rules(**changes)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("choice", "Write house rules as in"),
        ("mon=add", "'mon' is not an option"),
        ("target=", "target must be a whole number"),
        ("target=5 target=6", "set 'target' twice"),
        ("card_points=" + "[" * 900, "card_points must map"),
        ("pass_cycle=left", "pass_cycle must be"),
        ("x" * 1001, "at most 1,000 characters"),
    ],
)
def test_house_rules_that_cannot_be_read_say_why(text, cause):
    with pytest.raises(ph.HeartsError, match=cause):
        read_rules("windows", None, text)


def test_a_preset_for_three_can_be_played_by_five():
    rules = read_rules("black_maria", 5, "")
    assert (rules.players, rules.hand_size, rules.points("KS")) == (5, 10, 10)
