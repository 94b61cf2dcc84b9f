import contextlib
import csv
import json
import random
import re
import shlex
from collections import Counter
from itertools import combinations

import attrs
import numpy as np
import pytest

import pyhearts as ph
from benchmarks.stress import intervals
from pyhearts import records
from pyhearts.arena import League, Match, hosted_bot, players
from pyhearts.arena.entrants import read_entrant
from pyhearts.arena.journal import Journal
from pyhearts.arena.ratings import rate
from pyhearts.arena.seatings import LARGEST_DIVISION, league_blocks
from tests.arena.cast import ENGINE, SMALL, Low, survivors
from tests.arena.test_engine import requests
from tests.support.small_games import refusal

# Teams make two seatings a deal, and so half as many processes.
PAIRS = attrs.evolve(SMALL, teams=2)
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
    player = players.LeaguePlayer(read_entrant(bot), rules, time_limit, can_load=True)
    state = ph.new_game(rules, seed=1)
    player.sit_down(state, 0, 7, 1)
    try:
        while state.waiting_for:
            seat = state.waiting_for[0]
            state = players.act(state, seat, Low()) if seat else player.move(state)
    finally:
        player.close()
    return player.conduct()


@pytest.mark.parametrize(("bots", "places"), [(2, 4), (3, 4), (5, 4), (12, 2), (30, 4), (95, 6)])
def test_every_bot_gets_its_deals_and_meets_the_others_evenly(bots, places):
    blocks = list(league_blocks(bots, places, 60, seed=1))
    tables = [table for block in blocks for table in block]
    played = Counter(bot for table in tables for bot in set(table))
    assert {len(set(table)) for table in tables} == {min(bots, places)}
    assert (len(played), min(played.values()), max(played.values()) <= 61) == (bots, 60, True)
    assert max(len({bot for table in block for bot in table}) for block in blocks) <= 40
    if bots <= LARGEST_DIVISION:
        met = Counter(pair for table in tables for pair in combinations(sorted(set(table)), 2))
        assert len(met) == bots * (bots - 1) // 2
        assert max(met.values()) - min(met.values()) <= 6


def test_a_rating_allows_for_the_opponents_that_a_bot_has_met():
    skills, rng = [3, 1, 0, 0, -1, -3], random.Random(1)
    tables = [(0, 1, 2, 3)] * 9 + [(2, 3, 4, 5)] * 2
    deals = [
        {bot: luck - skills[bot] for bot in table} for table in tables for luck in [rng.random()]
    ]
    assert [each.mean for each in rate(deals, 6)] == pytest.approx(skills)


def test_bots_that_no_chain_of_meetings_joins_get_no_interval():
    rng = random.Random(1)
    deals = [{bot: rng.random() for bot in table} for table in [(0, 1), (2, 3)] * 20]
    assert {each.high for each in rate(deals, 4)} == {np.inf}
    assert max(each.high for each in rate([*deals, {1: 0.5, 2: 0.6}], 4)) < np.inf


def test_the_ratings_cover_the_truth_95_times_in_100():
    assert 0.02 <= intervals.league_coverage(12, 20, 60, random.Random(1)) <= 0.07


@pytest.mark.parametrize(
    ("line", "faults", "told"),
    [
        ("print('x' * 200_000); os.write(1, b'{}')", 0, ""),
        ("if len(view.hand) == 2: print('bye'); os._exit(3)", 1, "code 3.*printed:\n  bye"),
        ("if len(view.hand) == 2: sys.exit('\\x1b[2J')", 1, r"SystemExit: \[2J\n.*line 8"),
        ("if len(view.hand) == 2: return 'AS'", 1, "It chose 'AS'"),
        ("return input()", 3, "EOFError"),
        ("return None", 3, "It chose None, which is not a move"),
    ],
)
def test_a_fault_costs_one_move_and_is_logged(line, faults, told, tmp_path):
    conduct = one_hand(student(tmp_path, "ann", line))
    assert (conduct.faults, len(conduct.log)) == (faults, faults)
    assert re.search(told, "".join(conduct.log), re.DOTALL)


def test_the_log_has_the_position_of_a_card_and_the_view_of_a_pass(tmp_path):
    passing = attrs.evolve(SMALL, pass_cycle=(1,))
    first, second, *_ = one_hand(student(tmp_path, "ann", "1 / 0"), rules=passing).log
    view = records.view_from_dict(json.loads(first.partition("View: ")[2]))
    assert view == ph.view(ph.new_game(passing, seed=1), 0)
    position = records.position_from_text(second.partition("Position: ")[2])
    assert (position.turn, len(position.hands[0] & view.hand)) == (0, 2)


def test_a_bot_that_hangs_is_told_where_and_may_waste_only_so_much_time(tmp_path, monkeypatch):
    monkeypatch.setattr(players, "MOST_PROCESSES_LOST", 1)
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
    player = players.LeaguePlayer(read_entrant(Low), rules, 1, can_load=False)
    phases = set()
    for seed in range(20):
        state = ph.new_game(rules, seed=seed)
        while state.waiting_for:
            phases.add(state.phase)
            player.sit_down(state, state.waiting_for[0], seed, 1)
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


@pytest.mark.filterwarnings("ignore:.*protocol 2")
def test_a_league_resumes_from_its_folder_and_plays_only_what_is_left(tmp_path):
    def league(**more):
        bots = [engine("a", "none", tmp_path), engine("b", "illegal", tmp_path)]
        return League(bots, PAIRS, **{"deals": 12, "folder": tmp_path / "kept", **more})

    def stop_in_the_second_block(done, total):
        if done > 20:
            raise KeyboardInterrupt

    first = league()
    with pytest.raises(KeyboardInterrupt):
        first.play(on_progress=stop_in_the_second_block)
    assert (first.resumes, first.result().deals, league(deals=13).resumes) == (False, 10, False)
    (journal,) = (tmp_path / "kept").glob("*.progress")
    kept = journal.read_bytes()
    whole = league(seed=first.seed, folder=None).play(hands_csv=tmp_path / "whole.csv")
    journal.write_bytes(kept[:-1])  # The third job of four is cut short.
    again, before = league(), len(requests(tmp_path))
    result = again.play(hands_csv=tmp_path / "again.csv")
    assert (again.resumes, result, journal.exists()) == (True, whole, False)
    assert [each.log for each in result.standings] == [each.log for each in whole.standings]
    assert (tmp_path / "again.csv").read_bytes() == (tmp_path / "whole.csv").read_bytes()
    assert len(requests(tmp_path)) - before == 2 * 4  # Two jobs were played, by four processes.


def test_an_edited_bot_makes_another_league(tmp_path):
    before = read_entrant(student(tmp_path, "ann")).digest()
    assert read_entrant(student(tmp_path, "ann")).digest() == before
    assert read_entrant(student(tmp_path, "ann", "print()")).digest() != before


def test_a_league_names_a_bot_that_plays_in_anothers_place():
    bot = hosted_bot.HostedBot(
        read_entrant(type("Picky", (Low,), {"stand_in": lambda *_: "Spare"})), SMALL, 30
    )
    bot.start(1)
    bot.close()
    assert (bot.class_name, bot.stand_in) == ("Picky", "Spare")


@pytest.mark.parametrize(
    ("bots", "options", "message"),
    [
        (["random"], {}, "needs from 2 to 1,000 bots, not 1"),
        (["nobody/*.py"], {}, "'nobody/*.py' is not a bot"),
        (["./"], {}, "'./' is a folder. Give a league './*.py'."),
        (["random", "nobody.py:Bot"], {}, "There is no file"),
        (["random"] * 2, {"deals": 0}, "deals must be a whole number"),
        (["random"] * 2, {"time_limit": 0}, "must be above 0"),
        (["random"] * 2, {"rules": "omnibus"}, "rules must be a Rules"),
    ],
)
def test_a_league_that_cannot_be_played_is_refused(bots, options, message):
    assert message in refusal(League, bots, **options)


def test_a_damaged_line_of_the_progress_is_dropped_with_all_after_it(tmp_path):
    plan = Match([Low, Low], SMALL)._plan
    jobs = [plan.play([(deal, (0, 1, 0, 1))]) for deal in (1, 2, 3)]
    (journal := Journal(path := tmp_path / "progress")).begin(7)
    for job in jobs:
        journal.add(job)
    whole = path.read_bytes()
    for place in range(whole.index(b"\n") + 1, len(whole), 13):
        for damaged in (whole[:place], whole[:place] + b"\0" + whole[place + 1 :]):
            path.write_bytes(damaged)
            kept = jobs[: whole[:place].count(b"\n") - 1]
            assert (journal.seed(), list(journal.jobs())) == (7, kept)
            journal.add(jobs[0])
            assert list(journal.jobs()) == [*kept, jobs[0]]


@pytest.mark.filterwarnings("ignore:.*protocol 2")
def test_without_a_folder_play_goes_on_from_the_last_finished_block(tmp_path):
    def stop(done, total):
        if done > 20:
            raise KeyboardInterrupt

    league = League([engine("a", "none", tmp_path)] * 2, PAIRS, deals=11)
    with pytest.raises(KeyboardInterrupt):
        league.play(on_progress=stop)
    assert [each.hands for each in league.play().standings] == [11 * 4] * 2
