import pytest

import pyhearts as ph
from pyhearts.records.settings import read_seat, read_settings


def test_a_setting_is_a_literal_or_else_text():
    assert read_settings("a=1, b=[1,-1],c=0.5,d=true,e=None,f=2C 2D,g=,h={'JD':-10}") == {
        "a": 1,
        "b": [1, -1],
        "c": 0.5,
        "d": True,
        "e": None,
        "f": "2C 2D",
        "g": "",
        "h": {"JD": -10},
    }


def test_only_a_comma_outside_braces_ends_a_setting():
    assert read_settings("a=run --depth=3,b={'x,y=z': 1}") == {
        "a": "run --depth=3",
        "b": {"x,y=z": 1},
    }


def test_a_round_thousand_is_a_number_and_not_a_pair():
    assert read_settings("a=10,000,b=1,500,c=1,0") == {"a": 10_000, "b": (1, 500), "c": (1, 0)}


@pytest.mark.parametrize(
    ("text", "players", "names", "seat"),
    [
        ("1", 4, (), 1),
        (" North", 4, (), 2),
        ("Ｅ", 4, (), 3),
        ("Seat 4", 5, (), 4),
        ("bo", 3, ("Ann", "Bo", "Cy"), 1),
        ("west", 4, ("West", "Bo", "Cy", "Di"), 0),
        ("2", 3, ("2", "Bo", "Cy"), 2),
    ],
)
def test_a_seat_is_a_number_then_a_players_name_then_a_point_of_the_compass(
    text, players, names, seat
):
    assert read_seat(text, players, names) == seat


@pytest.mark.parametrize(
    ("text", "names", "cause"),
    [
        ("west", (), "a seat is a number from 0 to 2, not 'west'"),
        ("3", ("Ann", "Bo", "Cy"), "a seat is Ann, Bo, Cy or a number from 0 to 2, not '3'"),
        ("Al", ("Al", "al", "Cy"), "Several seats are called 'Al'"),
    ],
)
def test_what_names_no_one_seat_is_refused(text, names, cause):
    with pytest.raises(ph.HeartsError, match=cause):
        read_seat(text, 3, names)
