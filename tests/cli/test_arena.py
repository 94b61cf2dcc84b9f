import contextlib
import errno
import json
import math
import os
import re
import shlex
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import psutil
import pytest

import pyhearts as ph
from pyhearts import records
from pyhearts.arena import Match
from pyhearts.cli.command import main
from tests.arena.cast import ENGINE, Raiser, survivors

posix = pytest.mark.skipif(sys.platform == "win32", reason="It sends POSIX signals")


@pytest.fixture
def arena(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def run(line):
        code = main(["arena", *shlex.split(line)])
        return code, *capfd.readouterr()

    return run


def stopped(folder, arguments, is_ready, stop):
    """The exit code and the output of a match that is stopped once it is under way."""
    command = [sys.executable, "-m", "pyhearts", "arena", "--deals=1000000", *arguments]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, cwd=folder, start_new_session=True, **pipes) as match:
        try:
            deadline = time.monotonic() + 120
            while not is_ready():
                assert match.poll() is None
                assert time.monotonic() < deadline
                time.sleep(0.05)
            stop(match.pid)
            out, err = match.communicate(timeout=60)
        finally:
            match.kill()
    return match.returncode, out, err


def are_hanging(folder, engines):
    return (folder / "hanging").exists() and len((folder / "hanging").read_text()) >= engines


def ctrl_c(pid):
    os.killpg(pid, signal.SIGINT)


def test_it_prints_a_table_and_writes_json_a_plot_and_the_games(arena):
    code, out, err = arena(
        "heuristic random --deals 8 --seed 1 --json r.json --plot r.png --save g"
    )
    data = json.loads(Path("r.json").read_text())
    points, margin = data["standings"][0]["points"], data["margins"][0]
    shown = "{mean:.2f} ({low:.2f} to {high:.2f})".format_map
    assert (code, err) == (0, "")
    assert out.startswith("8 deals in 6 seatings, seed 1. Intervals are 95%.")
    assert f"heuristic {shown(points)} 96 " in " ".join(out.split())
    assert out.endswith(f"heuristic beats random by {shown(margin)} points a hand.\n")
    assert Path("r.png").read_bytes().startswith(b"\x89PNG")
    assert len(list(Path("g").iterdir())) == 8 * 6


@pytest.mark.parametrize("where", ["", "--in-process"])
def test_printed_json_is_free_of_what_a_bot_prints(arena, where):
    Path("chatty_bot.py").write_text(
        "from pyhearts.bots import RandomBot\nprint('hi')\n"
        "def make(seed):\n    print('hi')\n    return RandomBot(seed=seed)\n"
    )
    code, out, err = arena(f"chatty_bot:make random --deals 2 --json - {where}")
    assert (code, json.loads(out)["margins"][0]["mean"], err[:3]) == (0, 0, "hi\n")
    assert json.loads(out).get("in_process") == (True if where else None)


def test_rules_are_a_preset_with_changes(arena):
    line = "random random --deals 2 --whole-games --rules omnibus"
    _, out, _ = arena(f"{line} --house-rules pass_cycle=0,target=9,sun=yes,moon=subtract --json -")
    rules = json.loads(out)["rules"]
    assert (rules["card_points"]["JD"], rules["pass_cycle"], rules["target"]) == (-10, [0], 9)
    assert (rules["sun"], rules["moon"]) == (True, "subtract")
    _, out, _ = arena(line)
    assert out.count("50.0% (") == 2
    assert out.endswith("random and random #2 are level on every deal.\n")


def test_a_failing_bot_is_named_with_a_saved_game_that_reproduces_it(arena):
    code, out, err = arena("tests.arena.cast:Raiser random --seed 5")
    assert (code, out[:7]) == (1, "3 deals")
    assert err.startswith("pyhearts: Raiser failed as ")
    assert "0 // view.pass_offset" in err
    assert "is saved in 5-00004-failed.json" in err
    state = records.load("5-00004-failed.json")
    with pytest.raises(ZeroDivisionError):
        Raiser().choose_card(ph.view(state, state.turn))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("random", "needs from 2 to 4 bots"),
        ("random no-such-bot", "'no-such-bot' is not a bot"),
        ("random random --deals 0", "deals must be a whole number from 1"),
        ("heuristic,playouts=5 random", "unexpected keyword argument 'playouts'"),
        ("random random --house-rules passing=0", "'passing' is not an option"),
        ("random random --house-rules target", "Write house rules as in"),
        ("random random --house-rules target=x", "target must be a whole number"),
        ("random random --plot out.doc", ".png, .svg, .pdf"),
        ("random random --json missing/out.json", "No such file"),
        ("random random --json a.csv --hands-csv a.csv", "the same name"),
        ("random random --alpha 0.1", "give --sprt too"),
        ("random random --time-limit 0 --json out.json", "above 0"),
    ],
)
def test_a_mistake_is_refused_before_any_play_and_leaves_no_file(arena, line, message):
    code, out, err = arena(line)
    assert (code, out, message in err, err.count("\n")) == (1, "", True, 1)
    assert list(Path().iterdir()) == []


def test_a_terminal_gets_a_progress_bar(arena, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    assert "3/3" in arena("random random --deals 3")[2]


@posix
@pytest.mark.parametrize(
    ("workers", "stop"), [(1, lambda pid: os.kill(pid, signal.SIGTERM)), (2, ctrl_c)]
)
def test_a_stopped_match_reports_the_deals_that_were_finished(tmp_path, workers, stop):
    arguments = f"heuristic random --seed 1 --workers {workers} --json out.json --save .".split()
    code, out, err = stopped(tmp_path, arguments, (tmp_path / "1-00003-AABB.json").exists, stop)
    data = json.loads((tmp_path / "out.json").read_text())
    assert (code, err) == (130, f"Stopped after {data['deals']} of 1,000,000 deals.\n")
    assert out.startswith(f"{data['deals']} deals in 6 seatings")
    whole = Match(["heuristic", "random"], seed=1).play(data["deals"])
    assert data["margins"] == whole.to_dict()["margins"]


@posix
@pytest.mark.parametrize("workers", [1, 2])
def test_ctrl_c_ends_an_engine_that_is_thinking(tmp_path, workers):
    engine = shlex.join([*ENGINE, "hangs", str(tmp_path)])
    arguments = [engine, "random", "--time-limit=100", f"--workers={workers}"]
    outcome = stopped(tmp_path, arguments, partial(are_hanging, tmp_path, workers), ctrl_c)
    assert outcome == (130, "", "Stopped after 0 of 1,000,000 deals.\n")
    assert survivors(tmp_path) == []


@posix
def test_ctrl_c_does_not_reach_workers_that_are_still_starting(tmp_path):
    def starting():
        for process in psutil.Process().children(recursive=True):
            with contextlib.suppress(psutil.Error):
                is_worker = "arena.workers" in " ".join(process.cmdline())
                if is_worker and process.cwd() == str(tmp_path) and process.cpu_times().user > 0.05:
                    return True
        return False

    code, _, err = stopped(tmp_path, ["heuristic", "random", "--workers=2"], starting, ctrl_c)
    assert code == 130
    assert re.fullmatch(r"Stopped after \d+ of 1,000,000 deals.\n", err)


@posix
@pytest.mark.parametrize("workers", [1, 2])
def test_no_worker_or_engine_outlives_a_match_that_is_killed(tmp_path, workers):
    def kill(pid):
        for process in psutil.Process(pid).children(recursive=True):
            (tmp_path / f"{process.pid}.pid").touch()
        os.kill(pid, signal.SIGKILL)

    engine = shlex.join([*ENGINE, "hangs", str(tmp_path)])
    arguments = [engine, "random", "--time-limit=100", f"--workers={workers}"]
    stopped(tmp_path, arguments, partial(are_hanging, tmp_path, workers), kill)
    assert survivors(tmp_path) == []


def test_a_sequential_test_stops_the_match_and_gives_its_answer(arena):
    code, out, _ = arena("heuristic random --sprt -4 4 --beta 0.1 --deals 1000 --seed 1")
    assert (code, int(out.split()[0]) < 30) == (0, True)
    assert f"its bounds are {math.log(0.1 / 0.95):.2f} and {math.log(0.9 / 0.05):.2f}." in out
    assert out.endswith("H1 is accepted: the margin of heuristic over random is more than -4.\n")


@pytest.mark.parametrize(("flag", "name"), [("json", "a"), ("plot", "a.svg"), ("hands-csv", "a")])
def test_on_a_full_disk_the_file_that_was_there_is_kept(arena, monkeypatch, flag, name):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    Path(name).write_text("before")
    monkeypatch.setattr(os, "fsync", full)
    code, out, err = arena(f"random random --deals 1 --{flag} {name}")
    assert (code, err) == (1, f"pyhearts: {name} cannot be written: No space left on device.\n")
    assert (out[:6], Path(name).read_text(), len(list(Path().iterdir()))) == ("1 deal", "before", 1)
