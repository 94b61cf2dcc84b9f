import pytest
from hypothesis import given

import pyhearts as ph
from pyhearts.records.rules_text import read_rules, rules_from_text, rules_to_text
from pyhearts.testing import rule_sets

HEARTS = dict.fromkeys(ph.CardSet("♥ AKQJT98765432"), 1)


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
        (r'card_points={"Q\u2660": 13}', {"card_points": {"QS": 13}}),
        ("card_points={QS=13} sun=on", {"card_points": {"QS": 13}, "sun": True}),
        ("card_points=QS:1,000 10♦: +2,2H:1", {"card_points": {"QS": 1000, "TD": 2, "2H": 1}}),
        ("card_points=AH:5, hearts:1", {"card_points": {**HEARTS, ph.Card("AH"): 5}}),
        ("target=1,000, max_hands=1 000", {"target": 1000, "max_hands": 1000}),
        ("target=1_000 no_tricks_bonus=+5", {"target": 1000, "no_tricks_bonus": 5}),
        ("ｔａｒｇｅｔ＝５０、no_tricks_bonus=−5", {"target": 50, "no_tricks_bonus": -5}),
        ("ties=play-on opening=Left of dealer", {"ties": "play_on", "opening": "left_of_dealer"}),
        ("\ufeffsun=1\r\nmust_break_hearts=off\r\n", {"sun": True, "must_break_hearts": False}),
        ("\u200etar\xadget=50\u2060", {"target": 50}),
        ("moon=off max_hands=no ties=“share”", {"moon": "none"}),
        ("pass_cycle=left,right,across,hold", {"pass_cycle": (1, -1, 2, 0)}),
        ("pass_cycle=['Left', 'no pass', 'none']", {"pass_cycle": (1, 0, 0)}),
        ("pass_cycle=across players=6", {"pass_cycle": (3,), "players": 6}),
        ("pass_cycle=off", {"pass_cycle": (0,)}),
        ("pass_cycle=none kitty=no teams=none unpassable=none scoring=none", {}),
        ("kitty=first-trick kitty_size=8", {"kitty": "first_trick", "kitty_size": 8}),
        ("teams=2 team_moon=no moon=safe", {"teams": 2, "team_moon": False, "moon": "safe"}),
        ("pass_cycle=left,scatter,hold", {"pass_cycle": (1, "scatter", 0)}),
        ("unpassable=QS KS AS", {"unpassable": "QS KS AS"}),
        ("unpassable=♠AKQ kitty=Last Trick", {"unpassable": "QS KS AS", "kitty": "last_trick"}),
        ('removed=["2C", "2D"] players=5', {"removed": "2C 2D", "players": 5}),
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
        ("target=5 target=6", "target is set twice"),
        ("card_points=" + "[" * 900, "Write card_points as in"),
        ("card_points=QS:1.5", "Write card_points as in"),
        ("card_points=QS:13 q♠:5", "names 'q♠' twice"),
        ("card_points=QX:13", "'qx' is not a card"),
        ("target=1,00", "not '1,00'"),
        ("sun=maybe", "sun must be yes or no, not 'maybe'"),
        ("pass_cycle=", "pass_cycle is empty"),
        ("pass_cycle=up", "a pass is left, right, hold, scatter, across or a number"),
        ("players=5 pass_cycle=across", "With 5 players, a pass is .* not 'across'"),
        ("scoring=my_rules:score", "scoring is a Python function, so it cannot be typed"),
        ("x" * 10_001, "at most 10,000 characters"),
    ],
    ids=lambda text: text[:30],
)
def test_house_rules_that_cannot_be_read_say_why(text, cause):
    with pytest.raises((ph.RulesError, ph.CardError), match=cause):
        read_rules("windows", None, text)


def test_a_preset_for_three_can_be_played_by_five():
    rules = read_rules("black_maria", 5, "")
    assert (rules.players, rules.hand_size, rules.points("KS")) == (5, 10, 10)
    assert read_rules("black_maria", None, "players=5") == rules


@pytest.mark.parametrize(
    ("rules", "text"),
    [
        (ph.Rules(), ""),
        (ph.Rules.preset("spot"), "spot"),
        (ph.Rules.preset("omnibus", sun=True, target=50), "omnibus sun=yes target=50"),
        (ph.Rules.preset("black_maria", players=5, removed=None), "black_maria players=5"),
        (ph.Rules.preset("black_maria", removed=None), "black_maria removed=none"),
        (ph.Rules(players=5, removed="2C 2S"), "players=5 removed=2C,2S"),
        (ph.Rules(kitty="first_points", unpassable="QS"), "kitty=first_points unpassable=QS"),
        (ph.Rules(pass_cycle=("scatter",), teams=2), "pass_cycle=scatter teams=2"),
        (ph.Rules(removed=""), "removed=[]"),
        (ph.Rules(pass_cycle=(1, -1, 2, -2, 0)), "pass_cycle=left,right,across,-2,hold"),
        (ph.Rules(card_points={**HEARTS, ph.Card("2H"): 0}), "card_points=hearts:1,2H:0"),
    ],
)
def test_rules_are_written_as_what_differs_from_the_nearest_preset(rules, text):
    assert rules_to_text(rules) == text
    assert rules_from_text(text) == rules


def test_a_scoring_function_is_shown_and_never_read_back_as_the_usual_scores():
    text = rules_to_text(ph.Rules(scoring=lambda hand: hand.scores))
    assert text == "scoring=<lambda>"
    with pytest.raises(ph.RulesError, match="cannot be typed"):
        rules_from_text(text)


def test_a_line_may_name_its_preset_as_people_do():
    assert rules_from_text(" Black Maria, target=50") == ph.Rules.preset("black_maria", target=50)


@given(rule_sets(house_rules=True))
def test_every_rule_set_reads_back_from_its_line(rules):
    assert rules_from_text(rules_to_text(rules)) == rules


def test_the_longest_rule_set_reads_back_from_its_line():
    points = {card: (-1) ** card.index * (10**6 - card.index) for card in ph.Card}
    rules = ph.Rules(pass_cycle=("scatter",) * 1000, card_points=points, target=10**15)
    assert rules_from_text(rules_to_text(rules)) == rules
