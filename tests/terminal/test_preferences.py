import json
import shutil
from pathlib import Path

import pytest

import pyhearts as ph
from pyhearts.cli.command import build_parser
from pyhearts.cli.play import build_app
from pyhearts.render.wording import split_names
from pyhearts.terminal.preferences import Preferences, names_at
from pyhearts.terminal.storage import Storage


def seats_of(preferences, players):
    return names_at(players, preferences.names, preferences.translator())


def test_a_seat_without_a_name_gets_a_point_of_the_compass():
    preferences = Preferences(names=split_names(" Ann , ,花子、Di,Ed"))
    assert seats_of(preferences, 3) == ("Ann", "West", "花子")
    assert seats_of(preferences, 6) == ("Ann", "Southwest", "花子", "Di", "Ed", "Southeast")


def test_the_options_for_the_rules_replace_the_remembered_ones_together(folder):
    remembered = Preferences(players=3, house_rules="removed=2C", pace="fast", names=["Ann"])
    Storage(folder).save_preferences(remembered)
    app = build_app(build_parser().parse_args(["play", "--rules", "Spot"]))
    assert app.host.preferences == Preferences(preset="spot", pace="fast", names=["Ann"])


def test_a_choice_may_be_typed_in_any_case_width_or_spacing(folder):
    plain = Preferences(preset="black_maria", strength="hard", pace="fast")
    assert Preferences(preset="Black Maria", strength=" HARD ", pace="ｆａｓｔ") == plain
    flags = ["play", "--rules", "Black-Maria", "--strength", "Hard", "--pace", "FAST"]
    assert build_app(build_parser().parse_args(flags)).host.preferences == plain


@pytest.mark.parametrize(
    ("typed", "level"),
    [("2", 2), ("６", 6), ("easy", 1), ("medium", 5), ("hard", 7), ("expert", 8)],
)
def test_a_level_is_given_by_its_number_or_its_name(folder, typed, level):
    app = build_app(build_parser().parse_args(["play", "--strength", typed]))
    assert app.host.preferences.strength == level


def test_options_that_the_first_release_stored_still_open(folder):
    folder.mkdir()
    shutil.copy(Path(__file__).parent / "samples" / "options-1.json", folder / "options.json")
    kept = Storage(folder).load_preferences()
    assert kept.rules() == ph.Rules.preset("omnibus", players=5, moon="choice", pass_cycle=(1, 0))
    assert (kept.names, kept.strength, kept.pace) == (("Ann", "千代"), 8, "fast")


def test_every_option_is_stored_and_read_back(folder):
    chosen = Preferences(
        preset="spot",
        players=5,
        house_rules="sun=yes",
        names=["Ann"],
        strength=3,
        pace="fast",
        language="ja",
    )
    for preferences in chosen, Preferences():
        Storage(folder).save_preferences(preferences)
        storage = Storage(folder)
        assert (storage.load_preferences(), storage.troubles) == (preferences, [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_options_file_may_be_edited_in_notepad(folder, encoding):
    folder.mkdir()
    (folder / "options.json").write_text('{\r\n"names": ["Zoë"]\r\n}', encoding=encoding)
    assert Storage(folder).load_preferences() == Preferences(names=["Zoë"])


@pytest.mark.parametrize(
    "data",
    [
        [],
        {"colour": 1},
        {"names": "Ann"},
        {"names": [1]},
        {"pace": []},
        {"strength": 9},
        {"strength": True},
        {"preset": None},
        {"players": "4"},
        {"players": 9},
        {"house_rules": {}},
        {"language": "tlh"},
        {"version": "2"},
    ],
)
def test_options_of_the_wrong_shape_are_set_aside(folder, data):
    folder.mkdir()
    (folder / "options.json").write_text(json.dumps(data))
    storage = Storage(folder)
    assert storage.load_preferences() == Preferences()
    [kept], [trouble] = folder.iterdir(), storage.troubles
    assert trouble.renamed_to == kept.name
    assert json.loads(kept.read_text()) == data


def test_a_game_from_a_later_release_is_left_for_it(folder):
    Storage(folder).save_game(ph.new_game(seed=1))
    [path] = folder.glob("unfinished/*.json")
    path.write_text(later := json.dumps(json.loads(path.read_text()) | {"version": 99}))
    storage = Storage(folder)
    assert storage.load_game() is None
    assert "upgrade pyhearts" in storage.troubles[0].fault
    assert path.read_text() == later


@pytest.mark.parametrize("kind", ["preferences", "statistics"])
def test_options_and_statistics_from_a_later_release_are_left_for_it(folder, kind):
    folder.mkdir()
    path = folder / {"preferences": "options.json", "statistics": "statistics.json"}[kind]
    path.write_text(later := '{"version": 2, "colour": "blue"}')
    storage = Storage(folder)
    defaults = getattr(storage, f"load_{kind}")()
    assert "upgrade pyhearts" in storage.troubles[0].fault
    with pytest.raises(ph.RecordError, match="later release"):
        getattr(storage, f"save_{kind}")(defaults)
    assert [each.read_text() for each in folder.iterdir()] == [later]


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANG": "ja_JP.UTF-8"}, "ja"),
        ({"LANG": "ja_JP.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "xx:zh_CN:en"}, "zh"),
        ({"LANG": "xx_XX"}, "en"),
    ],
)
def test_the_language_is_the_systems_until_one_is_chosen(monkeypatch, variables, language):
    for name in "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG":
        monkeypatch.setenv(name, variables.get(name, ""))
    assert Preferences().translator().language == language
    assert Preferences(language="ZH").translator().language == "zh"


def test_two_sittings_at_once_keep_their_own_games(folder):
    first, second = ph.new_game(seed=1), ph.new_game(seed=2)
    Storage(folder).save_game(first)
    Storage(folder).save_game(second)
    storage, found = Storage(folder), set()
    while state := storage.load_game():
        found.add(state)
        storage.put_away(state)
    assert found == {first, second}
