import json
import shlex

import pytest
from distributed import Client, LocalCluster

from pyhearts.arena import BotError, Match, workers
from pyhearts.cli import main
from tests.arena.cast import ENGINE, SMALL, Crasher, Low, Raiser, survivors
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


def test_engines_on_workers_are_ended(several, tmp_path):
    engine = shlex.join([*ENGINE, "none", str(tmp_path)])
    result = Match([engine, Low, Low, Low], SMALL).play(2, workers=several)
    assert result.margin(engine, "Low").high == 0
    assert survivors(tmp_path) == []


def test_a_bot_that_kills_its_worker_stops_the_match():
    assert "A worker process died in deal 1" in refusal(Match([Crasher, Low]).play, 2, workers=2)


def test_the_command_plays_on_a_scheduler(client, capsys):
    address = client.scheduler.address
    command = ["arena", "random", "heuristic", "--deals=2", "--seed=1", "--json=-"]
    assert main([*command, "--scheduler", address]) == 0
    expected = Match(["random", "heuristic"], seed=1).play(2).to_dict()
    assert json.loads(capsys.readouterr().out)["margins"] == expected["margins"]
