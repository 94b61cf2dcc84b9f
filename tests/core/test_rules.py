import attrs
import numpy as np
import pytest

from pyhearts import Card, CardSet, Rules
from pyhearts.core.presets import gong_zhu
from pyhearts.core.rules import RuleOptions
from tests.support.small_games import refusal

DECK = CardSet(Card)
HEARTS = {f"{rank}H": 1 for rank in "23456789TJQKA"}
WINDOWS_POINTS = {**HEARTS, "QS": 13}


def test_the_default_is_windows_hearts():
    windows = Rules(
        players=4,
        removed=None,
        pass_cycle=None,
        pass_count=3,
        opening="lowest_club",
        points_on_first_trick=False,
        must_break_hearts=True,
        queen_breaks_hearts=False,
        hearts_instead_of_queen=False,
        card_points=WINDOWS_POINTS,
        no_tricks_bonus=0,
        moon="add",
        sun=False,
        target=100,
        reset_on_target=None,
        ties="share",
        max_hands=None,
    )
    assert Rules() == Rules.preset("windows") == windows
    assert repr(windows) == "Rules()"


def test_each_preset_is_its_changes_from_windows():
    spots = {card: rank for rank, card in enumerate(HEARTS, 2)}
    assert {name: Rules.preset(name) for name in Rules.PRESETS} == {
        "windows": Rules(),
        "omnibus": Rules(card_points={**WINDOWS_POINTS, "JD": -10}),
        "hooligan": Rules(card_points={**WINDOWS_POINTS, "7C": 7}),
        "spot": Rules(card_points={**spots, "QS": 25}, target=500),
        "black_maria": Rules(
            players=3,
            removed="2C",
            card_points={**WINDOWS_POINTS, "KS": 10, "AS": 7},
            pass_cycle=[-1],
            opening="left_of_dealer",
            points_on_first_trick=True,
            must_break_hearts=False,
            moon="none",
        ),
        "gong_zhu": Rules(
            card_points={
                **dict.fromkeys(list(HEARTS)[3:9], 10),
                "JH": 20,
                "QH": 30,
                "KH": 40,
                "AH": 50,
            }
            | {"QS": 100, "JD": -100},
            pass_cycle=[0],
            opening="last_queen",
            points_on_first_trick=True,
            must_break_hearts=False,
            moon="none",
            target=1000,
            exposable="QS JD AH TC",
            scoring=gong_zhu,
        ),
    }


def test_a_preset_takes_further_changes():
    assert Rules.preset("spot", target=50) == attrs.evolve(Rules.preset("spot"), target=50)


@pytest.mark.parametrize(
    ("players", "removed", "hand_size", "offsets"),
    [
        (3, "2D", 17, [1, 2, 0]),
        (4, "", 13, [1, 3, 2, 0]),
        (5, "2C 2D", 10, [1, 4, 2, 3, 0]),
        (6, "2C 3C 2D 2S", 8, [1, 5, 2, 4, 3, 0]),
    ],
)
def test_the_deck_and_the_passes_follow_the_size_of_the_table(players, removed, hand_size, offsets):
    rules = attrs.evolve(Rules(), players=players)
    assert (rules.removed, rules.pass_cycle) == (None, None)
    assert (rules.deck, rules.hand_size) == (DECK - removed, hand_size)
    assert [rules.pass_offset(index) for index in range(2 * players)] == offsets * 2


def test_the_deal_goes_round_and_only_where_the_rules_name_a_dealer():
    rules = Rules.preset("black_maria")
    assert [rules.dealer(index) for index in range(4)] == [2, 0, 1, 2]
    assert Rules().dealer(0) is None


def test_a_pass_cycle_repeats():
    assert [Rules(pass_cycle=[-3, 0, 3]).pass_offset(index) for index in range(4)] == [1, 0, 3, 1]


def test_a_penalty_card_is_in_the_deck_and_worth_more_than_nothing():
    rules = Rules(players=3, removed="2H", card_points={"2H": 1, "3H": 1, "4H": 0, "JD": -10})
    assert rules.penalty_cards == CardSet("3H")
    assert [rules.points(card) for card in (Card("3H"), "4H", "j♦", "QS")] == [1, 0, -10, 0]


def test_card_points_read_back_as_a_read_only_mapping():
    given = {"QS": 13, "2C": 0, Card("JD"): -10}
    points = Rules(card_points=given).card_points
    given.clear()
    assert list(points.items()) == [(Card("JD"), -10), (Card("QS"), 13)]
    assert points == {Card("QS"): 13, Card("JD"): -10} != Rules().card_points != points
    assert (len(points), points["q♠"], points.get("2C"), points.get(7)) == (2, 13, None, None)
    with pytest.raises(TypeError):
        points["QS"] = 0


def test_the_repr_shows_what_differs_from_windows():
    rules = Rules(players=3, removed=["2C"], card_points={"QS": 5})
    assert repr(rules) == "Rules(players=3, removed=CardSet('2C'), card_points={'QS': 5})"


def test_numpy_numbers_become_plain_ints():
    rules = Rules(players=np.int8(4), pass_cycle=np.array([1]), card_points={"QS": np.int64(1)})
    assert {type(rules.players), type(rules.pass_cycle[0]), type(rules.points("QS"))} == {int}


def test_seats_have_compass_names_at_a_table_of_four_only():
    assert [Rules().seat_name(seat) for seat in range(4)] == ["South", "West", "North", "East"]
    assert Rules(players=3).seat_name(2) == Rules(players=5).seat_name(2) == "seat 2"


@pytest.mark.parametrize(
    ("option", "low", "high"),
    [
        ("players", 3, 6),
        ("pass_count", 1, 17),
        ("no_tricks_bonus", -(10**6), 10**6),
        ("target", 1, 10**15),
        ("max_hands", 1, 10**15),
    ],
)
def test_each_number_has_its_range(option, low, high):
    for value in (low, high):
        assert getattr(Rules(**{"players": 3, option: value}), option) == value
    for value in (low - 1, high + 1, True, "4", 4.0):
        assert refusal(Rules, **{option: value}) == (
            f"RulesError: {option} must be a whole number from {low:,} to {high:,}, not {value!r}."
        )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"target": None}, "target must be a whole number"),
        ({"reset_on_target": "50"}, "reset_on_target must be a whole number"),
        ({"opening": "2C"}, "opening must be 'lowest_club', 'any_club', 'left_of_dealer' or"),
        ({"moon": None}, "moon must be 'add', 'subtract', 'choice', 'none' or 'safe', not None."),
        ({"ties": "draw"}, "ties must be 'share' or 'play_on', not 'draw'."),
        ({"sun": "false"}, "sun must be True or False, not 'false'."),
        ({"points_on_first_trick": 1}, "points_on_first_trick must be True or False, not 1."),
        ({"must_break_hearts": 0}, "must_break_hearts must be True or False, not 0."),
        ({"queen_breaks_hearts": None}, "queen_breaks_hearts must be True or False, not None."),
        ({"hearts_instead_of_queen": ""}, "hearts_instead_of_queen must be True or False"),
        ({"removed": "2C"}, "51 cards cannot be dealt evenly to 4 players: change `removed`."),
        ({"removed": DECK}, "0 cards cannot be dealt evenly to 4 players"),
        ({"players": 3, "removed": ""}, "52 cards cannot be dealt evenly to 3 players"),
        ({"pass_cycle": []}, "pass_cycle is empty: use (0,) for a game without passing."),
        ({"pass_cycle": [4]}, "With 4 players, an offset in pass_cycle must be a whole number"),
        ({"pass_cycle": [-4]}, "With 4 players, an offset in pass_cycle must be a whole number"),
        ({"pass_cycle": {1, 2}}, "pass_cycle must be given in order, as a list or a tuple"),
        ({"pass_cycle": 1}, "pass_cycle must be given in order, as a list or a tuple, not as 1."),
        ({"pass_cycle": [1] * 1001}, "pass_cycle can have at most 1,000 items."),
        ({"pass_count": 14}, "pass_count is 14, but a hand holds only 13."),
        ({"players": 3, "removed": DECK.of_suit("C")}, "opening='lowest_club' needs a club"),
        ({"card_points": {"JD": -10}}, "No card in the deck is worth more than 0"),
        ({"players": 3, "card_points": {"2D": 1}}, "No card in the deck is worth more than 0"),
        ({"card_points": ["QS"]}, "card_points must map cards to points, and ['QS'] does not."),
        ({"card_points": {"QS": 1, "q♠": 2}}, "card_points names Q♠ twice."),
        (
            {"card_points": {"QS": 0.5}},
            "The points for Q♠ must be a whole number from -1,000,000 to 1,000,000, not 0.5.",
        ),
        ({"reset_on_target": 100}, "reset_on_target is 100, but must be below the target, 100."),
    ],
)
def test_rules_that_cannot_be_played_are_refused_with_the_cause(options, message):
    assert refusal(Rules, **options).startswith(f"RulesError: {message}")


def test_rules_at_the_edge_of_playable_are_taken():
    assert Rules(players=3, removed=DECK.of_suit("C"), opening="left_of_dealer").hand_size == 13
    assert Rules(pass_count=13, reset_on_target=99, pass_cycle=[1] * 1000).pass_offset(999) == 1


def test_an_unknown_preset_or_option_is_refused_with_the_known_ones():
    assert refusal(Rules.preset, "spades") == (
        "RulesError: A preset must be 'windows', 'omnibus', 'hooligan', 'spot', 'black_maria' or "
        "'gong_zhu', not 'spades'."
    )
    assert refusal(Rules.preset, "spot", deck="2C").startswith(
        "RulesError: 'deck' is not an option: use players, removed, pass_cycle,"
    )


def test_a_card_removed_twice_and_a_hand_before_the_first_are_refused():
    assert refusal(Rules, players=3, removed=["2C", "2C"]) == "CardError: 2♣ is named twice."
    assert refusal(Rules().pass_offset, -1).startswith("HeartsError: hand_index must be a whole")


@pytest.mark.parametrize(
    ("rules", "moon_value", "offsets"),
    [
        (Rules(), 26, (1, 3, 2, 0)),
        (Rules.preset("omnibus", players=5), 26, (1, 4, 2, 3, 0)),
        (Rules.preset("black_maria"), 43, (2,)),
        (Rules(removed="2H 3H 4H 5H", pass_cycle=(0, -1)), 22, (0, 3)),
    ],
)
def test_rules_answer_the_moons_value_and_the_cycle_of_passes(rules, moon_value, offsets):
    assert rules.moon_value == moon_value
    assert tuple(map(rules.pass_offset, range(2 * len(offsets)))) == 2 * offsets


def test_a_type_checker_knows_every_option_of_a_preset():
    assert list(RuleOptions.__annotations__) == [
        each.name for each in attrs.fields(Rules) if each.init
    ]
