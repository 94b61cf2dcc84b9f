import re

import pytest

import pyhearts as ph
from pyhearts import records
from pyhearts.cli import main


def demo(capsys, *options):
    assert main(["demo", *options]) == 0
    return capsys.readouterr().out


@pytest.mark.parametrize("name", ph.Rules.PRESETS)
def test_the_demo_shows_and_saves_a_whole_game(capsys, tmp_path, name):
    shown = demo(capsys, "--seed", "7", "--rules", name, "--save", str(tmp_path / "game.json"))
    game = records.load(tmp_path / "game.json")
    assert (game.rules, game.seed, game.phase) == (ph.Rules.preset(name), 7, ph.Phase.GAME_OVER)
    hands_with_a_pass = sum(bool(game.rules.pass_offset(hand)) for hand in range(len(game.sheet)))
    assert shown.count(" passes ") == hands_with_a_pass * game.rules.players
    assert shown.count(" takes it") == len(game.sheet) * game.rules.hand_size
    sheet = shown.partition("Score sheet\n")[2]
    assert " ".join(map(str, [len(game.sheet), *game.totals])) in " ".join(sheet.split())
    assert f"with {min(game.totals)} point" in sheet


def test_the_seed_that_the_demo_names_gives_the_same_game_again(capsys):
    shown = demo(capsys)
    seed = int(re.search(r"seed (\d+)", shown)[1])
    assert demo(capsys, "--seed", str(seed)) == shown
    assert demo(capsys, "--seed", str(seed + 1)).splitlines()[1:] != shown.splitlines()[1:]


def test_a_file_that_cannot_be_written_is_named_in_one_line(capsys, tmp_path):
    path = tmp_path / "no such folder" / "game.json"
    assert main(["demo", "--save", str(path)]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert line.startswith(f"pyhearts: {path} cannot be written")
