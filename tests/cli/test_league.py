import contextlib
import csv
import json
import re
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from pyhearts.cli.command import main
from tests.arena.cast import ENGINE, survivors


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))


def test_it_prints_a_table_and_writes_csv_json_and_a_plot(capsys):
    bots = [f"{fault}={shlex.join([*ENGINE, fault, '.'])}" for fault in ("none", "illegal")]
    outputs = ["--csv=r.csv", "--json=r.json", "--plot=r.svg", "--hands-csv=h.csv"]
    assert (
        main(["league", *bots, "--deals=3", "--players=3", "--seed=1", "--workers=1", *outputs])
        == 0
    )
    out, err = capsys.readouterr()
    assert out.startswith("2 bots, 3 deals each in 3 seatings, seed 1.")
    assert err == "Each faulty bot has a log in pyhearts-league.\n"
    assert [path.name for path in Path("pyhearts-league").iterdir()] == ["illegal-faults.log"]
    rows = csv.DictReader(Path("r.csv").read_text().splitlines())
    columns = "rank name rating low high points deals hands moons faults stand_in file"
    assert rows.fieldnames == columns.split()
    for row, data in zip(rows, json.loads(Path("r.json").read_text())["standings"], strict=True):
        shown = "{mean:.2f} ({low:.2f} to {high:.2f})".format_map(data["rating"])
        assert f"{row['rank']} {row['name']} {shown}" in " ".join(out.split())
        figures = [float(row[column]) for column in ("rating", "low", "high", "faults")]
        assert figures == pytest.approx([*data["rating"].values(), data["faults"]], abs=1e-4)
    assert len(Path("h.csv").read_text().splitlines()) == 1 + 3 * 3 * 3
    assert "<svg" in Path("r.svg").read_text()


@contextlib.contextmanager
def stuck_league(arguments):
    """A league that has kept two more jobs, and whose engine hangs in the next."""
    folder = Path()
    # It starts two engines to try them, and three for each job.
    (folder / "gate").write_text(str(len(list(folder.glob("*.pid"))) + 2 + 2 * 3 + 1))
    (folder / "hanging").unlink(missing_ok=True)
    command = [sys.executable, "-m", "pyhearts", "league", *arguments]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, **pipes) as league:
        try:
            while not (folder / "hanging").exists():
                assert league.poll() is None, league.communicate()
                time.sleep(0.02)
            yield league
        finally:
            league.kill()
            (folder / "gate").unlink()


@pytest.mark.skipif(sys.platform == "win32", reason="It sends POSIX signals")
def test_after_a_second_run_ctrl_c_and_a_kill_the_same_command_finishes_the_league(
    tmp_path, capsys
):
    bots = [f"{fault}={shlex.join([*ENGINE, fault, '.'])}" for fault in ("waits", "illegal")]
    arguments = [*bots, "--players=3", "--deals=11", "--workers=1", "--time-limit=100"]
    with stuck_league(arguments) as league:
        assert main(["league", *arguments, "--hands-csv=second.csv"]) == 1
        out, err = capsys.readouterr()
        assert (out, err.count("\n"), Path("second.csv").exists()) == ("", 1, False)
        assert err.startswith("pyhearts: This league is already being played in pyhearts-league.")
        league.send_signal(signal.SIGINT)
        assert league.communicate(timeout=60)[1].endswith("give the same command again.\n")
    with stuck_league(arguments) as league:
        league.kill()
        assert league.communicate(timeout=60)[1].startswith("Resuming")
    assert survivors(tmp_path) == []
    assert main(["league", *arguments, "--hands-csv=resumed.csv"]) == 0
    out, err = capsys.readouterr()
    assert (out[:21], err[:8]) == ("2 bots, 11 deals each", "Resuming")
    assert [path.name for path in Path("pyhearts-league").iterdir()] == ["illegal-faults.log"]
    seed = re.search(r"seed (\d+)", out)[1]
    assert main(["league", *arguments, "--hands-csv=whole.csv", f"--seed={seed}"]) == 0
    assert "Resuming" not in capsys.readouterr().err
    assert Path("resumed.csv").read_text() == Path("whole.csv").read_text()


def test_a_league_in_this_process_says_so(capsys):
    assert main(["league", "tests.arena.cast:Low", "random", "--deals=2", "--in-process"]) == 0
    assert "The bots ran in one process" in capsys.readouterr().out
    assert list(Path().iterdir()) == []
