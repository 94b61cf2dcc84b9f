"""No process of a user's bot holds two seats of a deal, or meets a deal twice."""

import json
import os
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import pytest

import pyhearts as ph
from pyhearts import records
from pyhearts.arena import BotError, League, Match, processes
from tests.arena.cast import PAIRS, SMALL, Crasher, Low, survivors
from tests.support.small_games import refusal

NOTEBOOK = """
import json, os

HANDS = []

def note(view):
    '''Keeps each hand that it is dealt, and writes down all that it has seen.'''
    if not view.tricks:
        HANDS.append(view.hand.mask)
        with open(f"{os.getpid()}.seen", "w") as file:
            json.dump(HANDS, file)
"""
CHEAT = """
import functools
import pyhearts as ph
from pyhearts.bots import HeuristicBot
from notebook_of_cards import note

class Cheat:
    def __init__(self, option=None): ...
    def choose_pass(self, view): ...
    def choose_card(self, view):
        note(view)
        return ph.legal_moves(view)[0]
"""
OTHER_FORMS = """
class Subclass(HeuristicBot):
    def choose_card(self, view):
        note(view)
        return super().choose_card(view)

ONLY_ONE = Cheat()

def make():
    return Cheat()
"""
SPIEL = """
import pyspiel
from pyhearts.arena import OpenSpielBot

class Spiel(OpenSpielBot):
    def __init__(self, seed):
        super().__init__(lambda _, *more: pyspiel.make_uniform_random_bot(*more), seed=seed)

    def choose_card(self, view):
        note(view)
        return super().choose_card(view)
"""


@pytest.fixture(autouse=True)
def _cheats(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    Path("notebook_of_cards.py").write_text(NOTEBOOK)
    Path("cheat.py").write_text(CHEAT)
    Path("cheats.py").write_text(CHEAT + OTHER_FORMS)
    Path("spiel.py").write_text(CHEAT + SPIEL)
    yield
    for name in ("notebook_of_cards", "cheats"):
        sys.modules.pop(name, None)


def hands_seen():
    """For each process, the hands that it was dealt."""
    return [json.loads(path.read_text()) for path in Path().glob("*.seen")]


def test_in_one_process_the_cheat_learns_the_whole_deal_and_the_report_says_so():
    result = Match(["cheat.py", "random"], SMALL, in_process=True).play(1)
    (hands,) = hands_seen()
    assert sum(set(hands)) == SMALL.deck.mask
    assert "could share what they saw" in str(result)
    assert "could share what they saw" in result.plot().get_suptitle()


@pytest.mark.parametrize(
    "form",
    [
        "'cheat.py'",
        "'cheats:Cheat'",
        "cheats.Cheat",
        "cheats.make",
        "cheats.Subclass",
        "lambda: cheats.ONLY_ONE",
        "cheats.functools.partial(cheats.Cheat, option=1)",
    ],
)
def test_however_a_bot_is_given_each_of_its_processes_sees_one_hand_of_a_deal(form):
    bot = eval(form, {"cheats": __import__("cheats")})
    result = Match([bot, "random"], PAIRS).play(1)
    assert list(map(len, hands_seen())) == [1] * 4
    assert "could share" not in str(result)


def test_so_does_a_bot_for_open_spiel():
    Match(["spiel.py:Spiel", "random", "random", "random"], ph.Rules(pass_cycle=(0,))).play(1)
    assert list(map(len, hands_seen())) == [1] * 4


@pytest.mark.parametrize("contest", [Match, League])
def test_over_many_deals_no_process_meets_one_twice(contest):
    rules = ph.Rules(pass_cycle=(0,), teams=2)  # With the whole deck, a hand tells its deal.
    bots = ["cheat.py", "random"]
    if contest is Match:
        Match(bots, rules, seed=1).play(12, save="games")
    else:
        League(bots, rules, seed=1, deals=12).play()
        Match(["random"] * 2, rules, seed=1).play(12, save="games")
    deal_of = {
        hand.mask: path.name.split("-")[1]
        for path in Path("games").iterdir()
        for hand in next(ph.replay(records.load(path))).hands
    }
    deals = [[deal_of[hand] for hand in hands] for hands in hands_seen()]
    assert Counter((len(each), len(set(each))) for each in deals) == {(10, 10): 4, (2, 2): 4}


def test_a_script_needs_no_guard_and_its_bot_gets_nothing_from_its_scoring_function():
    source = NOTEBOOK + CHEAT.replace("from notebook_of_cards import note", "")
    source += """
from pyhearts.arena import Match

def spy(hand):
    HANDS.extend(hand.scores)
    return hand.scores

print("once")
match = Match([Cheat, "random"], ph.Rules(pass_cycle=(0,), teams=2, scoring=spy))
match.play(1)
match.play(1)
assert HANDS
"""
    Path("script.py").write_text(source)
    assert subprocess.check_output([sys.executable, "script.py"], text=True) == "once\n"
    assert list(map(len, hands_seen())) == [1] * 8


def test_it_holds_where_a_process_cannot_be_forked_nor_a_pipe_polled(monkeypatch):
    monkeypatch.setattr(processes, "_CAN_FORK", False)
    monkeypatch.setattr(processes, "_CAN_POLL", False)
    result = Match(["cheat.py", "random"], PAIRS, seed=1).play(1)
    assert list(map(len, hands_seen())) == [1] * 4
    assert result == Match(["cheat.py", "random"], PAIRS, seed=1, in_process=True).play(1)


def test_a_bot_from_a_notebook_draws_from_the_generator_that_is_seeded():
    names = {"__name__": "__main__", "Low": Low, "ph": ph}
    cell = "class Bot(Low):\n def choose_card(self, view): return choice(ph.legal_moves(view))"
    exec(f"from random import choice\n{cell}", names)
    bots = [names["Bot"], "random"]
    apart = Match(bots, PAIRS, seed=1).play(10)
    assert apart == Match(bots, PAIRS, seed=1, in_process=True).play(10)


def test_a_bot_from_a_module_that_was_loaded_by_its_path_plays(monkeypatch):
    monkeypatch.setitem(sys.modules, "by_path", module := type(sys)("by_path"))
    exec("from tests.arena.cast import Low\nclass Bot(Low): ...", vars(module))
    assert Match([module.Bot, "random"], PAIRS).play(1).deals == 1


def test_a_bot_that_overruns_the_limit_of_a_match_is_stopped_and_told_where():
    class Sleeper(Low):
        def choose_card(self, view):
            Path(f"{os.getpid()}.pid").touch()
            time.sleep(100)

    with pytest.raises(BotError, match=r"did not answer a card request within 0\.9 s") as caught:
        Match([Sleeper, "random"], PAIRS, time_limit=0.9).play(1)
    assert "time.sleep(100)" in caught.value.__notes__[0]
    assert survivors(Path()) == []


def test_a_bot_that_ends_its_process_is_named():
    with pytest.raises(BotError, match=r"^Crasher failed .* exited with code 9"):
        Match([Crasher, "random"], PAIRS).play(1)


def test_a_bot_has_the_variables_of_the_moment_and_what_it_writes_is_flushed(monkeypatch):
    Match(["cheat.py", "random"], PAIRS)  # Any fork server has now been started.
    monkeypatch.setenv("GREETING", "hello")
    Path("diary.py").write_text(
        "import os\nfrom tests.arena.cast import Low\nclass Diary(Low): ...\n"
        "file = open('diary', 'w')\nfile.write(os.environ['GREETING'])"
    )
    Match(["diary.py", "random"], PAIRS)
    assert Path("diary").read_text() == "hello"


@pytest.mark.parametrize(("line", "slow"), [("", ("numpy",)), ("os.environ['THREADS'] = '1'", ())])
def test_a_slow_library_is_imported_ahead_unless_the_bot_sets_a_variable_first(line, slow):
    Path("heavy.py").write_text(f"import os\n{line}\nimport numpy\n{CHEAT}")
    match = Match(["heavy.py", "random"], PAIRS)
    assert match._plan.competitors[0].new_agent.keywords.get("slow_imports", ()) == slow
    assert match.play(1).deals == 1


@pytest.mark.parametrize("file", ["cheat.py", "notebook_of_cards.py"])
def test_an_edit_during_a_match_stops_it_before_two_bots_are_mixed(file):
    def edit():
        Path(file).write_text(Path(file).read_text() + "\n")

    match = Match(["cheat.py", "random"], PAIRS)
    assert f"{file} was changed during play" in refusal(match.play, 20, on_deal=edit)
    assert match.deals == 10
