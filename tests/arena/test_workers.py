import contextlib
import importlib
import io
import json
import os
import pickle
import shlex
import subprocess
import sys
import time

import attrs
import pytest
from distributed import Client, LocalCluster
from distributed.protocol.pickle import dumps

import pyhearts as ph
from pyhearts.arena import BotError, League, Match, processes
from pyhearts.cli.command import main
from tests.arena.cast import ENGINE, PAIRS, SMALL, Raiser, Unseeded, survivors
from tests.support.small_games import refusal


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        yield client


@pytest.fixture(params=["cores", "dask"])
def several(request):
    return 2 if request.param == "cores" else request.getfixturevalue("client")


def test_the_result_and_the_games_do_not_depend_on_the_workers(several, tmp_path):
    def play(workers, folder):
        match = Match(["random", "heuristic"], SMALL, seed=1)
        result = match.play(20, workers=workers, save=folder)
        return result, {path.name: path.read_text() for path in folder.iterdir()}

    assert play(several, tmp_path / "several") == play(1, tmp_path / "one")


def test_the_first_failure_is_reported_whichever_worker_meets_one_first(several):
    match = Match([Raiser, "random", "random", "random"], seed=1)
    with pytest.raises(BotError, match="deal 4") as caught:
        match.play(10**9, workers=several)
    assert (match.deals, caught.value.state.pass_offset) == (3, 0)
    assert "0 // view.pass_offset" in caught.value.__notes__[0]


def test_engines_on_workers_start_in_the_users_folder_and_are_ended(several, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    engine = shlex.join([*ENGINE, "none", "."])
    Match([engine, "random", "random", "random"], SMALL).play(2, workers=several)
    assert len(list(tmp_path.glob("*.pid"))) == 1 + 4
    assert survivors(tmp_path) == []


def test_a_scoring_function_reaches_the_workers(several):
    rules = attrs.evolve(SMALL, scoring=lambda hand: [100] * 4)
    assert Match(["random"] * 2, rules).play(2, workers=several).standings[0].points.mean == 100


def test_a_scoring_function_that_a_worker_cannot_import_is_reported(client, tmp_path, monkeypatch):
    (tmp_path / "only_here.py").write_text("def flat(hand): return [1] * 4")
    monkeypatch.syspath_prepend(tmp_path)
    rules = attrs.evolve(SMALL, scoring=importlib.import_module("only_here").flat)
    message = refusal(Match(["random"] * 2, rules).play, 2, workers=client)
    assert "A worker cannot load the bots or the rules (ModuleNotFoundError" in message


def test_a_bot_that_draws_from_random_plays_the_same_everywhere(several):
    def play(workers=1, **options):
        return Match([Unseeded, "random"], PAIRS, seed=1, **options).play(12, workers=workers)

    assert play(several) == play() == play(in_process=True)


def test_the_scheduler_is_sent_nothing_that_needs_pyhearts(client, monkeypatch):
    sent, submit = [], client.submit
    monkeypatch.setattr(
        client, "submit", lambda task, **more: sent.append(task) or submit(task, **more)
    )
    Match(["random"] * 2, SMALL).play(1, workers=client)

    class Bare(pickle.Unpickler):
        def find_class(self, module, name):
            assert not module.startswith(("pyhearts", "tests"))
            return super().find_class(module, name)

    assert callable(Bare(io.BytesIO(dumps(sent[0]))).load())


def test_a_league_does_not_depend_on_the_workers(several, tmp_path):
    def play(workers):
        bots = [f"{name}={shlex.join([*ENGINE, name, str(tmp_path)])}" for name in ("a", "illegal")]
        return League(bots, ph.Rules(players=3), deals=2, seed=1).play(workers=workers)

    assert play(several) == play(1)


def test_cores_work_where_a_process_cannot_be_forked_nor_a_pipe_polled(monkeypatch):
    monkeypatch.setattr(processes, "_CAN_FORK", False)
    monkeypatch.setattr(processes, "_CAN_POLL", False)
    results = [Match(["random", "heuristic"], SMALL, seed=1).play(5, workers=n) for n in (1, 2)]
    assert results[0] == results[1]


def test_a_worker_that_dies_stops_the_match():
    match = Match(["random"] * 2, attrs.evolve(SMALL, scoring=lambda hand: os._exit(9)))
    assert "A worker process died" in refusal(match.play, 2, workers=2)


def test_a_lost_scheduler_is_one_sentence_and_the_finished_hands_are_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT", "5s")  # It tries again so long.

    def start(*arguments, **options):
        process = subprocess.Popen([sys.executable, "-m", *arguments], cwd=tmp_path, **options)
        ending.enter_context(process)
        ending.callback(process.kill)
        return process

    def wait_for(name):
        deadline = time.monotonic() + 100
        while not ((path := tmp_path / name).exists() and path.read_text()):
            assert time.monotonic() < deadline
            time.sleep(0.05)
        return path.read_text()

    local = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
    quiet = {"stderr": subprocess.DEVNULL}
    with contextlib.ExitStack() as ending:
        scheduler = start("dask", "scheduler", *local, "--port=0", "--scheduler-file=at", **quiet)
        address = json.loads(wait_for("at"))["address"]
        start("dask", "worker", address, *local, "--nthreads=1", "--no-nanny", **quiet)
        arguments = "random heuristic --deals=100000 --seed=1 --save=. --hands-csv=hands.csv"
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        match = start("pyhearts", "arena", *arguments.split(), f"--scheduler={address}", **pipes)
        wait_for("1-00003-AABB.json")
        scheduler.kill()
        out, err = match.communicate(timeout=100)
    assert (match.returncode, err) == (
        1,
        "pyhearts: The connection to the Dask scheduler was lost.\n",
    )
    deals = int(out.split()[0])
    assert len((tmp_path / "hands.csv").read_text().splitlines()) == 1 + deals * 6 * 4 > 48


def test_the_command_plays_on_a_scheduler(client, capsys):
    address = client.scheduler.address
    command = ["arena", "random", "heuristic", "--deals=2", "--seed=1", "--json=-"]
    assert main([*command, "--scheduler", address]) == 0
    expected = Match(["random", "heuristic"], seed=1).play(2).to_dict()
    assert json.loads(capsys.readouterr().out)["margins"] == expected["margins"]
