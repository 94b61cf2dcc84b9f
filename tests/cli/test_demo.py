import re
from unittest import mock

import pytest

import pyhearts as ph
from pyhearts import bots, records, render
from pyhearts.cli.command import main

ENDLESS = ("--house-rules", 'card_points={"QS":13} moon=none target=26 reset_on_target=0')


def demo(capsys, *options):
    assert main(["demo", *options]) == 0
    return capsys.readouterr().out


@pytest.mark.parametrize("name", ph.Rules.PRESETS)
def test_the_demo_shows_and_saves_a_whole_game(capsys, tmp_path, name):
    shown = demo(capsys, "--seed", "7", "--rules", name, "--save", str(tmp_path / "game.json"))
    game = records.load(tmp_path / "game.json")
    assert (game.rules, game.seed, game.phase) == (ph.Rules.preset(name), 7, ph.Phase.GAME_OVER)
    assert shown.splitlines()[2:] == list(render.transcript(game))
    hands_with_a_pass = sum(bool(game.rules.pass_offset(hand)) for hand in range(len(game.sheet)))
    assert shown.count(" passes ") == hands_with_a_pass * game.rules.players
    assert shown.count(" takes it") == len(game.sheet) * game.rules.hand_size
    sheet = shown.partition("Score sheet\n")[2]
    assert " ".join(map(str, [len(game.sheet), *game.totals])) in " ".join(sheet.split())
    assert f"with {min(game.totals)} point" in sheet


@pytest.mark.parametrize("house", ["moon=choice teams=2", "kitty=last-trick pass_cycle=scatter"])
def test_the_demo_plays_house_rules(capsys, house):
    assert "Score sheet" in demo(capsys, "--seed", "7", "--hands", "3", "--house-rules", house)


def test_the_seed_that_the_demo_names_gives_the_same_game_again(capsys):
    shown = demo(capsys)
    seed = int(re.search(r"seed (\d+)", shown)[1])
    assert demo(capsys, "--seed", str(seed)) == shown
    assert demo(capsys, "--seed", str(seed + 1)).splitlines()[1:] != shown.splitlines()[1:]


def test_a_game_that_would_never_end_stops_and_says_so(capsys, tmp_path):
    shown = demo(capsys, *ENDLESS, "--save", str(tmp_path / "game.json")).splitlines()
    assert shown[-1] == "Stopped after hand 200, before the game's end. --hands N allows more."
    assert len(records.load(tmp_path / "game.json").sheet) == 200


def test_the_demo_prints_each_trick_before_the_next_is_played(capsys, monkeypatch):
    act, shown = bots.act, []

    def watched(state, seat, bot):
        shown.append(capsys.readouterr().out)
        assert "".join(shown).count(" takes it") == len(state.tricks)
        return act(state, seat, bot)

    monkeypatch.setattr(bots, "act", watched)
    assert "Stopped after hand 1," in demo(capsys, "--hands", "1")
    assert len(shown) == 4 + 52


@pytest.mark.parametrize(("stop", "hands"), [(OSError, 2), (KeyboardInterrupt, 0)])
def test_a_failed_output_saves_the_whole_game_and_ctrl_c_the_game_so_far(stop, hands, tmp_path):
    with mock.patch("pyhearts.cli.transcripts.print", side_effect=[None] * 9 + [stop], create=True):
        assert main(["demo", "--hands", "2", "--save", str(tmp_path / "game.json")]) != 0
    assert len(records.load(tmp_path / "game.json").sheet) == hands


def test_a_file_that_cannot_be_written_is_named_in_one_line(capsys, tmp_path):
    path = tmp_path / "no such folder" / "game.json"
    assert main(["demo", "--save", str(path)]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert line.startswith(f"pyhearts: {path} cannot be written")


def test_a_demo_in_japanese_has_no_english(capsys):
    assert main(["demo", "--language", "ja", "--house-rules", "max_hands=1"]) == 0
    assert not any(map(str.islower, capsys.readouterr().out))


def test_two_sizes_of_table_are_refused(capsys):
    assert main(["demo", "--players", "3", "--house-rules", "players=5"]) == 1
    assert "--players is 3, but the house rules have 5" in capsys.readouterr().err
