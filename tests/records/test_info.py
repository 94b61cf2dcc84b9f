"""A saved game keeps the details that its user gives it."""

import datetime
import json
import re
from types import MappingProxyType

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pyhearts as ph
from pyhearts import records
from pyhearts.records.games import load_with_names

GAME = ph.new_game(seed=1)
JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**128), 2**128)
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text(st.characters()),
    lambda items: st.lists(items, max_size=3) | st.dictionaries(st.text(), items, max_size=3),
    max_leaves=10,
)


def nested(depth):
    return {"a": nested(depth - 1)} if depth else 0


@given(st.dictionaries(st.text(), JSON, max_size=4))
def test_any_json_mapping_comes_back_as_it_was_and_leaves_the_game_alone(info):
    text = records.dumps(GAME, info=info)
    assert repr(records.loads_info(text)) == repr(info)  # A repr tells 1 from 1.0 and from True.
    assert records.loads(text) == GAME


def test_a_file_keeps_it_even_if_it_reads_like_a_part_of_the_format(tmp_path):
    info = {"format": "pyhearts-games", 'a "quoted"\nkey': 2.0, "names": ("花子", "B", "C", "D")}
    records.save(GAME, tmp_path / "game", info=MappingProxyType(info))
    assert records.load_info(tmp_path / "game") == info | {"names": ["花子", "B", "C", "D"]}
    assert load_with_names(tmp_path / "game") == (GAME, info["names"])


def test_a_game_without_it_has_an_empty_one_and_no_names(tmp_path):
    records.save(GAME, tmp_path / "game")
    assert records.load_info(tmp_path / "game") == {}
    assert load_with_names(tmp_path / "game") == (GAME, None)


def test_it_is_read_without_the_games_functions():
    def doubled(result):
        return [2 * score for score in result.scores]

    text = records.dumps(ph.new_game(ph.Rules(scoring=doubled)), info={"round": 3})
    assert records.loads_info(text) == {"round": 3}


@pytest.mark.parametrize(
    ("info", "message"),
    [
        ({"on": datetime.date(2004, 6, 6)}, "'info.on' is datetime.date(2004, 6, 6), which JSON"),
        ({"odds": [0.5, float("nan")]}, "'info.odds[1]' is nan"),
        ({"seats": {0: "Ann"}}, "A key of 'info.seats' must be text, not 0"),
        ({"id": 10**60}, "'info.id' is too long a number"),
        ({"notes": "x" * 2**20}, "info is too large: the most is 1 MB"),
        (nested(21), "is nested too deeply"),
    ],
)
def test_what_would_not_come_back_is_refused_and_the_file_stays(info, message, tmp_path):
    records.save(GAME, tmp_path / "game", info=nested(20))
    with pytest.raises(ph.RecordError, match=re.escape(message)):
        records.save(GAME, tmp_path / "game", info=info)
    assert records.load_info(tmp_path / "game") == nested(20)


def test_a_mapping_that_holds_itself_is_refused():
    info = {}
    info["self"] = info
    with pytest.raises(ph.RecordError, match="nested too deeply"):
        records.dumps(GAME, info=info)


def test_what_is_no_mapping_is_a_type_error():
    with pytest.raises(TypeError, match="needs a Mapping, not a list"):
        records.dumps(GAME, info=["Ann"])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"info": ["Ann"]}, "Saved game: info must be an object"),
        ({"info": nested(21)}, "nested too deeply"),
        ({"info": {"notes": [0] * 2**19}}, "info is too large"),
        ({"format": "chess"}, "This is not a saved game"),
        ({"version": 4}, "upgrade pyhearts"),
    ],
)
def test_a_faulty_file_is_refused(change, message):
    with pytest.raises(ph.RecordError, match=message):
        records.loads_info(json.dumps(json.loads(records.dumps(GAME)) | change))


@pytest.mark.parametrize(
    ("names", "message"),
    [
        ("Ann Bob", "info.names must be a list"),
        (["Ann"], "info.names must have 4 items, not 1"),
        (["Ann", "Bob", "Cy", 4], "info.names[3] must be text"),
    ],
)
def test_the_commands_refuse_names_that_are_not_one_a_seat(names, message, tmp_path):
    records.save(GAME, tmp_path / "game", info={"names": names})
    with pytest.raises(ph.RecordError, match=re.escape(message)):
        load_with_names(tmp_path / "game")
