import csv
import json
import re
import shlex
import signal
import sys
from pathlib import Path

import pytest

from benchmarks import league as benchmark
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


@pytest.mark.skipif(sys.platform == "win32", reason="It sends POSIX signals")
def test_after_ctrl_c_and_a_kill_the_same_command_finishes_the_same_league(tmp_path, capsys):
    bots = [f"{fault}={shlex.join([*ENGINE, fault, '.'])}" for fault in ("waits", "illegal")]
    arguments = [*bots, "--players=3", "--deals=2", "--workers=1", "--time-limit=100"]
    (tmp_path / "gate").write_text("2")
    err = benchmark.stop_after(1, signal.SIGINT, tmp_path, *arguments)
    assert err.endswith("To go on, give the same command again.\n")
    (tmp_path / "gate").write_text("3")
    err = benchmark.stop_after(2, signal.SIGKILL, tmp_path, *arguments)
    assert (err[:8], survivors(tmp_path)) == ("Resuming", [])
    (tmp_path / "gate").unlink()
    assert main(["league", *arguments, "--hands-csv=resumed.csv"]) == 0
    out, err = capsys.readouterr()
    seed = re.search(r"seed (\d+)", out)[1]
    assert main(["league", *arguments, "--hands-csv=whole.csv", f"--seed={seed}"]) == 0
    assert (err[:8], "Resuming" in capsys.readouterr().err) == ("Resuming", False)
    assert Path("resumed.csv").read_text() == Path("whole.csv").read_text()
