import sys
from functools import partial

import pytest

from pyhearts import bots
from pyhearts.arena import Match
from pyhearts.arena.entrants import read_entrant, split_for_windows
from tests.arena.cast import SMALL, High, Low, QuickMatch
from tests.support.small_games import refusal

SOURCE = """
from dataclasses import dataclass
from neighbour import INDEX
import pyhearts as ph

@dataclass
class Mine:
    seed: "int" = 0
    index: int = INDEX

    def choose_pass(self, view): ...
    def choose_card(self, view): return ph.legal_moves(view)[self.index]  # ♠
"""


@pytest.fixture
def mine(tmp_path):
    (tmp_path / "neighbour.py").write_text("INDEX = 0")
    path = tmp_path / "my bot.py"
    path.write_text(SOURCE, encoding="utf-8-sig", newline="\r\n")
    return path


def points(bot):
    return QuickMatch([bot, "random"], SMALL, seed=1).play(4).standings[0].points


def test_each_class_in_bots_is_built_in_by_its_short_name():
    assert type(read_entrant("heuristic").build(1)) is bots.HeuristicBot
    assert type(read_entrant("Random").build(1)) is bots.RandomBot
    assert "(heuristic, " in refusal(read_entrant, "heuristik").replace("expert, ", "")


def test_each_level_is_built_in():
    assert type(read_entrant("Level7").build(1)) is bots.NeuralBot
    assert points("level5") == points("heuristic") != points("level1")
    assert points("level2,seed=3") == points(partial(bots.at_level, level=2, seed=3))
    assert read_entrant("level1").is_ours
    assert "level1 to level8" in refusal(read_entrant, "level9")


def test_a_class_plays_the_same_however_it_is_named(mine):
    assert points(Low) == points("tests.arena.cast:Low") == points(f"{mine}:Mine")
    assert points(High) == points(f"{mine}:Mine,index=-1") != points(Low)


def test_a_file_that_was_edited_is_loaded_again(mine):
    points(f"{mine}:Mine")
    mine.write_text(SOURCE.replace("= INDEX", "= -1"), encoding="utf-8")
    assert points(f"{mine}:Mine") == points(High)


def test_a_seed_among_the_options_overrides_the_arenas(mine):
    assert read_entrant(f"{mine}:Mine").build(5).seed == 5
    assert read_entrant(f"{mine}:Mine,seed=2").build(5).seed == 2


def test_a_name_shows_the_options_unless_another_is_given(mine):
    given = [f"{mine}:Mine,index=-1", f"v2={mine}:Mine", partial(bots.RandomBot, seed=3)]
    assert [read_entrant(bot).name for bot in given] == ["Mine,index=-1", "v2", "RandomBot,seed=3"]


def test_two_bots_of_one_name_are_kept_apart():
    result = QuickMatch([Low, type("Low", (High,), {})], SMALL).play(1)
    assert [each.name for each in result.standings] == ["Low", "Low #2"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "'' is not a bot"),
        ("mybot.py", "file.py:Class"),
        ("no_such_module:Bot", "No module named 'no_such_module'"),
        ("no_such_file.py:Bot", "No such file"),
        ("tests.arena.cast:Lwo", "has no class named Lwo"),
        ("random,500", "write it as key=value"),
        ("random,seed=1,seed=2", "seed is set twice"),
        ("engine 'unclosed", "No closing quotation"),
    ],
)
def test_text_that_names_no_bot_is_refused(text, message):
    assert message in refusal(Match, [text, Low])


def test_a_file_that_does_not_run_is_refused_with_its_fault(mine):
    mine.write_text("class Mine:\npass")
    assert "IndentationError" in refusal(Match, [f"{mine}:Mine", Low])
    mine.write_text("x = 1\ny = z")
    assert "line 2" in refusal(Match, [f"{mine}:Mine", Low])


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (r"C:\Users\O'Neil\engine.cmd -v", [r"C:\Users\O'Neil\engine.cmd", "-v"]),
        (r'py "C:\O\'Neil Jr\e.py" --x="a b"', ["py", r"C:\O\'Neil Jr\e.py", "--x=a b"]),
        (r"'C:\Program Files\node.exe' e.js", [r"C:\Program Files\node.exe", "e.js"]),
    ],
)
def test_on_windows_backslashes_and_apostrophes_belong_to_the_path(command, words):
    assert split_for_windows(command) == words


def test_the_path_of_a_program_needs_no_quotes(tmp_path):
    program = tmp_path / "O'Neil and son.cmd"
    program.touch(0o755)
    assert read_entrant(str(program)).maker.words == (str(program),)


def names(*bots):
    return [each.name for each in QuickMatch(bots, SMALL).play(1).standings]


def test_a_file_with_one_bot_class_needs_no_class(mine):
    imports = "from pyhearts.bots import RandomBot\nclass Helper: ...\n"
    mine.write_text(f"{imports}{SOURCE}\nclass Better(Mine): ...", encoding="utf-8")
    assert names(mine, f"{mine},index=-1", f"v2={mine}") == ["Better", "Better,index=-1", "v2"]
    assert points(f"{mine},index=-1") == points(High)
    mine.write_text(f"{SOURCE}\nclass A(Mine): ...\nclass B(Mine): ...", encoding="utf-8")
    assert "has the bots A, B: name one" in refusal(Match, [mine, Low])
    mine.write_text(imports)
    assert "has no class with choose_pass and choose_card" in refusal(Match, [mine, Low])
    mine.write_text(SOURCE.replace("choose_card", "chose_card"), encoding="utf-8")
    assert refusal(Match, [mine, Low]).endswith("choose_card. Mine has no choose_card.")


def test_bots_whose_classes_share_a_name_are_named_for_their_files_and_then_folders(mine):
    files = [mine.parent / name for name in ["a=b,c.py", "ann/bot.py", "bob/bot.py"]]
    for file in files:
        file.parent.mkdir(exist_ok=True)
        file.write_text("from tests.arena.cast import Low\nclass Mine(Low): ...")
    assert names(*files, Low) == ["a=b,c", "ann/bot", "bob/bot", "Low"]
    assert names(f"{files[1]}:Mine", f"{files[2]}:Mine") == ["Mine", "Mine #2"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows runs no script by itself")
def test_a_python_file_that_the_system_can_run_is_an_engine(mine):
    mine.chmod(0o755)  # As every file is on some shared drives.
    assert not read_entrant(mine).is_engine
    mine.write_text("#!/usr/bin/env python3")
    assert read_entrant(mine).is_engine


@pytest.mark.parametrize(
    "text", ["a\0.py", "a\ud800.py:Bot", "python a\0.py", "ann=a\0.py"], ids=ascii
)
def test_a_bots_name_that_no_system_could_take_is_refused(text):
    assert "no file has such characters" in refusal(read_entrant, text)


def test_only_the_built_in_classes_themselves_are_ours():
    ours = ["search,playouts=5", "pyhearts.bots:RandomBot", partial(bots.RandomBot, seed=1)]
    theirs = [Low, type("RandomBot", (bots.RandomBot,), {}), lambda: bots.RandomBot()]
    assert [read_entrant(bot).is_ours for bot in ours + theirs] == [True] * 3 + [False] * 3
