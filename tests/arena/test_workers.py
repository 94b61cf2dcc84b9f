import io
import json
import pickle
import shlex
import sys
from types import ModuleType

import attrs
import pytest
from distributed import Client, LocalCluster
from distributed.protocol.pickle import dumps

import pyhearts as ph
from pyhearts.arena import BotError, League, Match, workers
from pyhearts.cli.command import main
from tests.arena.cast import ENGINE, SMALL, Crasher, High, Low, Raiser, survivors
from tests.support.small_games import refusal


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        yield client


@pytest.fixture(params=["joblib", "dask"])
def several(request, monkeypatch):
    monkeypatch.setattr(workers, "_ROUND_PER_CORE", 8)  # So that a match takes several rounds.
    return 2 if request.param == "joblib" else request.getfixturevalue("client")


def test_the_result_and_the_games_do_not_depend_on_the_workers(several, tmp_path):
    def play(workers, folder):
        match = Match(["random", "heuristic"], SMALL, seed=1)
        result = match.play(20, workers=workers, save=folder)
        return result, {path.name: path.read_text() for path in folder.iterdir()}

    assert play(several, tmp_path / "several") == play(1, tmp_path / "one")


def test_the_first_failure_is_reported_whichever_worker_meets_one_first(several):
    match = Match([Raiser, Low], seed=1)
    with pytest.raises(BotError, match="deal 4") as caught:
        match.play(10**9, workers=several)
    assert (match.deals, caught.value.state.pass_offset) == (3, 0)
    assert "0 // view.pass_offset" in caught.value.__notes__[0]


def test_engines_on_workers_start_in_the_users_folder_and_are_ended(several, tmp_path, monkeypatch):
    Match([Low, High], SMALL).play(2, workers=several)  # The workers are now running elsewhere.
    monkeypatch.chdir(tmp_path)
    engine = shlex.join([*ENGINE, "none", "."])
    result = Match([engine, Low, Low, Low], SMALL).play(2, workers=several)
    assert result.margin(engine, "Low").mean == 0
    assert survivors(tmp_path) == []


def test_a_scoring_function_reaches_the_workers(several):
    rules = attrs.evolve(SMALL, scoring=lambda hand: [100] * 4)
    assert Match([Low, High], rules).play(2, workers=several).standings[0].points.mean == 100


def test_a_bot_that_a_worker_cannot_import_is_reported(several, monkeypatch):
    monkeypatch.setitem(sys.modules, "only_here", module := ModuleType("only_here"))
    module.Mine = type("Mine", (Low,), {"__module__": "only_here"})
    message = refusal(Match([module.Mine, Low], SMALL).play, 2, workers=several)
    assert "A worker cannot load the bots or the rules (ModuleNotFoundError" in message


def test_the_scheduler_is_sent_nothing_that_needs_pyhearts(client, monkeypatch):
    sent, submit = [], client.submit
    monkeypatch.setattr(
        client, "submit", lambda task, **more: sent.append(task) or submit(task, **more)
    )
    Match([Low, High], SMALL).play(1, workers=client)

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


def test_a_bot_that_kills_its_worker_stops_the_match():
    assert "A worker process died in deal 1" in refusal(Match([Crasher, Low]).play, 2, workers=2)


def test_the_command_plays_on_a_scheduler(client, capsys):
    address = client.scheduler.address
    command = ["arena", "random", "heuristic", "--deals=2", "--seed=1", "--json=-"]
    assert main([*command, "--scheduler", address]) == 0
    expected = Match(["random", "heuristic"], seed=1).play(2).to_dict()
    assert json.loads(capsys.readouterr().out)["margins"] == expected["margins"]
