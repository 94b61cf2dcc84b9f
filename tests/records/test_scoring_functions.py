"""A record names its `scoring` and `restrict` functions, and its reader is handed them."""

import functools
import json
import re

import pytest

import pyhearts as ph
from pyhearts import records
from pyhearts.records.rules_json import rules_to_dict
from tests.support.records import after, played_out
from tests.support.small_games import ONE_SUIT_EACH


def doubled(result):
    return [2 * score for score in result.scores]


def halved(result):
    return [score // 2 for score in result.scores]


def game(scoring):
    return after(ph.new_game(ph.Rules(scoring=scoring, target=500), seed=1), 70)


def through_a_file(state, path, **given):
    records.save(state, path)
    return records.load(path, **given).rules


def through_a_file_of_many(state, path, **given):
    records.save_many([state], path)
    [loaded] = records.load_many(path, **given)
    return loaded.rules


def through_text(state, _, **given):
    return records.loads(records.dumps(state), **given).rules


def through_a_view(state, _, **given):
    return records.view_from_dict(records.to_dict(ph.view(state, 0)), **given).rules


def through_an_event(state, _, **given):
    return records.event_from_dict(records.to_dict(ph.events(state)[0]), **given).rules


def through_a_position(state, _, **given):
    return records.position_from_text(records.position_to_text(state), **given).rules


@pytest.fixture(
    params=[
        through_a_file,
        through_a_file_of_many,
        through_text,
        through_a_view,
        through_an_event,
        through_a_position,
    ]
)
def read_back(request, tmp_path):
    return lambda state, **given: request.param(state, tmp_path / "game", **given)


@pytest.fixture
def trip(read_back):
    return lambda saved, **given: read_back(game(saved), **given)


def test_the_reader_is_handed_the_function(trip):
    assert trip(doubled, scoring=doubled) == ph.Rules(scoring=doubled, target=500)


@pytest.mark.parametrize(
    ("saved", "given", "message"),
    [
        (doubled, None, "scored by a function named 'doubled': read it from Python, with that as"),
        (doubled, halved, "scored by a function named 'doubled', not by 'halved'"),
        (None, doubled, "No scoring function is used .*, so leave out scoring=doubled"),
        (lambda result: result.scores, None, "by its name, and <lambda> has none"),
        (functools.partial(doubled), None, "by its name, and functools.partial.* has none"),
    ],
)
def test_a_missing_needless_other_or_nameless_function_is_refused(trip, saved, given, message):
    with pytest.raises(ph.RecordError, match=message):
        trip(saved, scoring=given)


def test_a_restrict_function_is_handed_over_in_the_same_way(read_back):
    def no_limit(context):
        return None

    state = after(ph.new_game(ph.Rules(restrict=no_limit), seed=1), 10)
    assert read_back(state, restrict=no_limit) == state.rules
    with pytest.raises(ph.RecordError, match=r"named 'no_limit': read it .* as restrict="):
        read_back(state)
    with pytest.raises(ph.RecordError, match="No restrict function is used here"):
        read_back(game(None), restrict=no_limit)
    with pytest.raises(ph.RecordError, match="A restrict function is recorded by its name"):
        read_back(after(ph.new_game(ph.Rules(restrict=lambda context: None)), 10))


def test_the_functions_name_does_not_stand_for_it(trip):
    with pytest.raises(TypeError, match="scoring= takes the function itself"):
        trip(doubled, scoring="doubled")


def test_a_loaded_game_is_scored_by_the_function():
    state = records.loads(records.dumps(game(doubled)), scoring=doubled)
    assert state == game(doubled)
    assert sum(state.totals) == 52


@pytest.mark.parametrize("trip", [through_a_file, through_a_file_of_many, through_text])
def test_a_function_that_was_edited_since_the_save_is_refused(trip, tmp_path):
    def edited(result):
        return [3 * score for score in result.scores]

    edited.__name__ = "doubled"
    moon = played_out(ph.from_hands(ONE_SUIT_EACH, ph.Rules(scoring=doubled, pass_cycle=(0,))))
    cause = "hand 1: The saved scores are [0, 52, 52, 52], but doubled now gives [0, 78, 78, 78]."
    with pytest.raises(ph.RecordError, match=re.escape(cause)):
        trip(moon, tmp_path / "game", scoring=edited)


def test_a_client_may_give_the_function_with_every_event():
    for event in ph.events(game(doubled), 0):
        assert records.event_from_dict(records.to_dict(event), scoring=doubled) == event


def test_a_file_of_many_games_may_name_one_function_in_only_some_of_them(tmp_path):
    games, path = [game(None), game(doubled), game(None), game(doubled)], tmp_path / "games"
    records.save_many(games, path)
    assert list(records.load_many(path, scoring=doubled)) == games
    with pytest.raises(ph.RecordError, match="game 5: Its scoring function is 'halved', but an"):
        records.save_many([*games, game(halved)], path)


def test_rules_that_are_only_shown_may_have_a_lambda():
    rules = ph.Rules(scoring=lambda result: result.scores)
    assert rules_to_dict(rules, for_display=True)["scoring"] == "<lambda>"


def test_a_name_in_a_file_is_never_looked_up():
    data = json.loads(records.dumps(game(doubled)))
    assert data["rules"]["scoring"] == "doubled"
    data["rules"]["scoring"] = f"{__name__}.doubled"
    with pytest.raises(ph.RecordError, match="scored by a function named"):
        records.loads(json.dumps(data))
