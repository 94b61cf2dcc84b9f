from pyhearts.records.settings import read_settings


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
