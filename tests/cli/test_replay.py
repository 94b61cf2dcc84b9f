import pyhearts as ph
from pyhearts import records
from pyhearts.cli.command import main
from tests.support.records import NO_PASS, perfect
from tests.support.small_games import ONE_SUIT_EACH


def replay(path, capsys):
    code = main(["replay", str(path)])
    printed = capsys.readouterr()
    return code, [" ".join(line.split()) for line in printed.out.splitlines()], printed.err


def test_a_game_is_printed_trick_by_trick_to_its_winner(tmp_path, capsys):
    records.save(perfect(), tmp_path / "game.json")
    code, lines, _ = replay(tmp_path / "game.json", capsys)
    assert code == 0
    assert sum("South takes it" in line for line in lines) == 4 * 13
    assert "South wins with 0 points." in lines


def test_the_players_are_called_by_the_names_that_were_saved(tmp_path, capsys):
    records.save(perfect(), tmp_path / "game.json", info={"names": ["Ann", "Bob", "", "Di"]})
    _, lines, _ = replay(tmp_path / "game.json", capsys)
    assert "Ann wins with 0 points." in lines
    assert "Trick Ann Bob North Di" in lines


def test_an_unfinished_game_is_printed_to_its_last_card(tmp_path, capsys):
    state = ph.play_card(ph.play_card(ph.from_hands(ONE_SUIT_EACH, NO_PASS), "2C"), "9D")
    records.save(state, tmp_path / "game.json")
    _, lines, _ = replay(tmp_path / "game.json", capsys)
    assert "1 >2♣ 9♦" in lines
    assert lines[-1] == "North to play."


def test_a_damaged_game_prints_nothing_but_its_fault(tmp_path, capsys):
    text = records.dumps(ph.play_card(ph.from_hands(ONE_SUIT_EACH, NO_PASS), "2C"))
    (tmp_path / "game.json").write_text(text.replace('["2C"]', '["3C"]'), encoding="utf-8")
    code, lines, error = replay(tmp_path / "game.json", capsys)
    assert (code, lines) == (1, [])
    assert error.endswith("game.json, hand 1, trick 1: South plays 3♣. South must open with 2♣.\n")


def test_a_missing_file_is_named(tmp_path, capsys):
    code, _, error = replay(tmp_path / "gone.json", capsys)
    assert code == 1
    assert "gone.json cannot be read" in error


def test_a_game_is_printed_in_the_language_asked_for(tmp_path, capsys):
    records.save(perfect(), tmp_path / "game.json")
    assert main(["replay", str(tmp_path / "game.json"), "--language", "zh-CN"]) == 0
    assert "南家以0分获胜。" in capsys.readouterr().out
