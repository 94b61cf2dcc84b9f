import contextlib
import csv
import gc
import json
import re
import shlex
import tracemalloc
from collections import Counter
from itertools import combinations

import attrs
import pytest

import pyhearts as ph
from pyhearts import records
from pyhearts.arena import League, seats
from pyhearts.arena.entrants import read_entrant
from pyhearts.arena.runner import LARGEST_DIVISION, league_tables
from pyhearts.bots import act
from pyhearts.core.passing import transfers_between
from tests.arena.cast import ENGINE, PAIRS, SMALL, Low, survivors
from tests.arena.test_engine import requests
from tests.support.small_games import refusal

BOT = """
import os, sys, time
import pyhearts as ph

class MyBot:
    def choose_pass(self, view): ...
    def choose_card(self, view):
        {}
        return ph.legal_moves(view)[0]
"""


def engine(name, fault, folder):
    return f"{name}={shlex.join([*ENGINE, fault, str(folder)])}"


def student(folder, name, line="pass"):
    (path := folder / f"{name}.py").write_text(BOT.format(line), encoding="utf-8")
    return path


def one_hand(bot, time_limit=30, rules=SMALL):
    """How a league's player fares in one seat, where `Low` has the others."""
    on_fault = seats.OnFault.PLAY_AT_RANDOM
    competitor = seats.try_out(read_entrant(bot), rules, time_limit, on_fault, in_process=False)
    state = ph.new_game(rules, seed=1)
    with contextlib.closing(seats.Player(competitor, rules, time_limit, on_fault)) as player:
        player.sit_down(0, 7, 1)
        while state.waiting_for:
            seat = state.waiting_for[0]
            state = act(state, seat, Low()) if seat else player.move(state)
        return player.conduct()


@pytest.mark.parametrize(("bots", "places"), [(2, 4), (3, 4), (5, 4), (12, 2), (30, 4), (95, 6)])
def test_every_bot_gets_its_deals_and_meets_the_others_evenly(bots, places):
    blocks = list(league_tables(bots, places, 60, seed=1))
    tables = [table for block in blocks for table in block]
    played = Counter(bot for table in tables for bot in set(table))
    assert {len(set(table)) for table in tables} == {min(bots, places)}
    assert (len(played), min(played.values()), max(played.values()) <= 61) == (bots, 60, True)
    assert max(len({bot for table in block for bot in table}) for block in blocks) <= 40
    if bots <= LARGEST_DIVISION:
        met = Counter(pair for table in tables for pair in combinations(sorted(set(table)), 2))
        assert len(met) == bots * (bots - 1) // 2
        assert max(met.values()) - min(met.values()) <= 6


@pytest.mark.parametrize(
    ("line", "faults", "told"),
    [
        ("print('x' * 200_000); os.write(1, b'{}')", 0, ""),
        ("if len(view.hand) == 2: print('bye'); os._exit(3)", 1, "code 3.*printed:\n  bye"),
        ("if len(view.hand) == 2: sys.exit('\\x1b[2J')", 1, r"SystemExit: \[2J\n.*line 8"),
        ("if len(view.hand) == 2: return 'AS'", 1, "It chose 'AS'"),
        ("return input()", 3, "EOFError"),
        ("return None", 3, "None is not a card"),
    ],
)
def test_a_fault_costs_one_move_and_is_logged(line, faults, told, tmp_path):
    conduct = one_hand(student(tmp_path, "ann", line))
    assert (conduct.faults, len(conduct.log)) == (faults, faults)
    assert re.search(told, "".join(conduct.log), re.DOTALL)


@pytest.mark.parametrize("changes", [{}, {"kitty": "first_points", "kitty_size": 4}])
def test_the_view_in_a_log_gives_the_same_fault_again(changes, tmp_path):
    line = "if len(view.tricks) % 4 == 3: raise KeyError(str(view.tricks[0].cards[0]))"
    path = student(tmp_path, "ann", line)
    log = one_hand(path, rules=ph.Rules(pass_cycle=(0,), **changes)).log
    assert len(log) == 3
    for entry in log:
        view = records.view_from_dict(json.loads(re.search("^View: (.*)", entry, re.M)[1]))
        with pytest.raises(KeyError) as caught:
            read_entrant(path).build(0).choose_card(view)
        assert f"KeyError: {caught.value}" in entry


def test_a_log_does_not_grow_with_the_number_of_deals(tmp_path):
    bots = [student(tmp_path, "ann", "1 / 0"), "random"]
    result = League(bots, PAIRS, deals=30, in_process=True).play()
    (ann,) = (each for each in result.standings if each.faults)
    assert (ann.faults, ann.log.count("\nView: ")) == (30 * 4 * 3, 20)


def test_a_bot_that_hangs_is_told_where_and_may_waste_only_so_much_time(tmp_path, monkeypatch):
    monkeypatch.setattr(seats, "MOST_PROCESSES_LOST", 1)
    conduct = one_hand(student(tmp_path, "ann", "time.sleep(100)"), time_limit=0.9)
    fault, given_up = conduct.log
    assert (conduct.faults, "random moves were played" in given_up) == (3, True)
    assert "did not answer a card request within 0.9 s" in fault
    assert "time.sleep(100)" in fault


def test_the_time_limit_waits_while_numba_compiles(tmp_path):
    path = student(tmp_path, "ann", "with lock: time.sleep(1.2 * (len(view.hand) == 3))")
    lock = "from numba.core.compiler_lock import global_compiler_lock as lock"
    path.write_text(f"{lock}\n{path.read_text()}")
    assert one_hand(path, time_limit=1).faults == 0


def test_a_random_move_obeys_the_house_rules(tmp_path):
    rules = attrs.evolve(SMALL, pass_cycle=(1,), pass_count=2, unpassable="2C", moon="choice")
    broken = seats.Competitor("broken", None, True, failure="It cannot be loaded.")
    player = seats.Player(broken, rules, 1, seats.OnFault.PLAY_AT_RANDOM)
    phases = set()
    for seed in range(20):
        state = ph.new_game(rules, seed=seed)
        while state.waiting_for:
            phases.add(state.phase)
            player.sit_down(state.waiting_for[0], seed, 1)
            state = player.move(state)
    assert phases == {"passing", "playing", "moon_choice"}


@pytest.mark.filterwarnings("ignore:.*protocol 2")
def test_a_class_of_faulty_bots_is_rated_and_each_gets_its_log(tmp_path):
    student(tmp_path, "ann", "print(os.getpid(), view.hand, file=open('seen', 'a'))")
    student(tmp_path, "=张伟", "1 / 0")
    (tmp_path / "broken.py").write_text("import os; os._exit(1)")
    logs = tmp_path / "logs"
    logs.mkdir()
    (logs / "ann-faults.log").write_text("from last week")
    with contextlib.chdir(tmp_path), pytest.warns(UserWarning, match="^broken cannot be started"):
        league = League(["*.py", engine("eve", "dies", tmp_path)], PAIRS, deals=1, folder=logs)
    result = league.play()
    faults = {each.name: each.faults for each in result.standings}
    assert faults == {"ann": 0, "=张伟": 12, "broken": 12, "eve": 12}
    assert sorted(path.name for path in logs.iterdir()) == [
        f"{name}-faults.log" for name in ["_张伟", "broken", "eve"]
    ]
    assert "my last words" in (logs / "eve-faults.log").read_text()
    assert len({line.split()[0] for line in (tmp_path / "seen").read_text().splitlines()}) == 4
    assert survivors(tmp_path) == []

    result.to_csv(tmp_path / "ratings.csv")
    rows = list(csv.DictReader((tmp_path / "ratings.csv").read_text("utf-8-sig").splitlines()))
    assert {row["name"]: int(row["faults"]) for row in rows}["'=张伟"] == 12
    assert {row["name"]: (row["file"], row["stand_in"]) for row in rows} == {
        "ann": ("ann.py", ""),
        "'=张伟": ("'=张伟.py", ""),
        "broken": ("broken.py", "RandomBot"),
        "eve": ("", ""),
    }
    assert "broken (played by RandomBot)" in str(result)
    ratings = [float(row["rating"]) for row in rows]
    assert ratings == sorted(ratings, reverse=True)
    assert json.loads(json.dumps(result.to_dict(), allow_nan=False))["deals"] == 1
    assert "too few deals differed to tell" in str(result)


def test_no_process_meets_a_deal_twice_and_every_bot_holds_every_hand(tmp_path):
    folders = [tmp_path / name for name in "abcde"]
    for folder in folders:
        folder.mkdir()
    League([engine(each.name, "none", each) for each in folders], SMALL, deals=4, seed=1).play()
    for folder in folders:
        seeds = [[each["seed"] for each in log if "seed" in each] for log in requests(folder)]
        assert sorted(map(len, seeds)) == [1, 4, 4, 4, 4]  # The first is a trial before any play.
        # A seed stands for one seat of one deal.
        assert len({seed for log in seeds for seed in log}) == 1 + 4 * 4


@pytest.mark.parametrize(
    ("bots", "options", "message"),
    [
        (["random"], {}, "needs from 2 to 1,000 bots, not 1"),
        (["nobody/*.py"], {}, "'nobody/*.py' is not a bot"),
        (["./"], {}, "'./' is a folder. Give a league './*.py'."),
        (["random", "nobody.py:Bot"], {}, "There is no file"),
        (["random"] * 2, {"deals": 0}, "deals must be a whole number"),
        (["random"] * 2, {"time_limit": 0}, "must be above 0"),
        (["random"] * 2, {"rules": "omnibus"}, "TypeError: This needs a Rules"),
    ],
)
def test_a_league_that_cannot_be_played_is_refused(bots, options, message):
    assert message in refusal(League, bots, **options)


@pytest.mark.filterwarnings("ignore:.*protocol 2")
def test_without_a_folder_play_goes_on_from_the_last_finished_block(tmp_path):
    def stop(done, total):
        if done > 20:
            raise KeyboardInterrupt

    league = League([engine("a", "none", tmp_path)] * 2, PAIRS, deals=11)
    with pytest.raises(KeyboardInterrupt):
        league.play(on_progress=stop)
    stopped = league.result()
    assert "not finished: each bot has up to 1 more deal to play" in str(stopped)
    assert stopped.to_dict()["deals_left"] == 1
    finished = league.play()
    assert [each.hands for each in finished.standings] == [11 * 4] * 2
    assert ("not finished" in str(finished), "deals_left" in finished.to_dict()) == (False, False)


def test_memory_is_flat_in_the_number_of_deals():
    def kept(deals):
        league = League(["random"] * 5, PAIRS, deals=deals, seed=1)
        tracemalloc.start()
        league.play()
        transfers_between.cache_clear()  # It has a limit of its own.
        gc.collect()
        size, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return size

    kept(20)  # For the imports.
    assert kept(120) - kept(20) < 10_000  # That is 40 bytes for each further deal.
