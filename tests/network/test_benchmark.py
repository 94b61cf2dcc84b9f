import sys
from pathlib import Path

import numpy as np
import pytest

import pyhearts as ph
from benchmarks import ablations, release_engine
from benchmarks import network as benchmark
from pyhearts.arena import Engine
from pyhearts.bots import NeuralBot, advance
from pyhearts.network.inputs import CARD, OTHER_SEAT, SITUATION
from pyhearts.network.weights import load_network


def test_a_release_plays_through_the_engine_protocol_as_it_does_directly():
    command = [sys.executable, release_engine.__file__, Path(ph.__file__).parents[1], "NeuralBot"]
    start, bot = ph.new_game(seed=1), NeuralBot()
    with Engine(command, time_limit=120) as engine:
        assert advance(start, [engine, bot, bot, bot]) == advance(start, [bot] * 4)


def test_a_network_is_exactly_level_with_itself_on_duplicate_deals(capsys):
    benchmark.main(["networks", "--deals", "8", "--release", str(Path(ph.__file__).parents[1])])
    assert capsys.readouterr().out == "networks: 0.00 (0.00 to 0.00)\n"


def test_a_network_wins_exactly_a_quarter_of_duplicate_games_against_itself(capsys):
    benchmark.main(
        ["network_games", "--deals", "2", "--release", str(Path(ph.__file__).parents[1])]
    )
    assert capsys.readouterr().out == "network_games: wins 25.0% (25.0% to 25.0%)\n"


def test_an_input_that_is_taken_away_counts_as_its_usual_value():
    network, rng = load_network(None), np.random.default_rng(0)
    usual = {"situation": rng.random(SITUATION.size), "card": rng.random(CARD.size)}
    cut = ablations.without(network, {OTHER_SEAT: "leads"}, usual)
    given = rng.random((1, SITUATION.size))
    meant = given.copy()
    for slot in range(3):
        at = SITUATION.others + slot * OTHER_SEAT.size + OTHER_SEAT.leads
        meant[0, at : at + 4] = usual["situation"][at : at + 4]
    assert cut.summarise(given) == pytest.approx(network.summarise(meant), abs=1e-4)
    assert cut.summarise(given) != pytest.approx(network.summarise(given), abs=1e-4)


def test_the_row_of_tables_says_where_another_bot_played(capsys):
    with pytest.warns(UserWarning, match="plays in the place of"):
        benchmark.main(
            ["tables", "--deals", "1", "--table", "pass_count=9", "--rival", "heuristic"]
        )
    line = capsys.readouterr().out
    assert line.startswith("tables: pass_count=9: ")
    assert line.endswith(", played by SearchBot\n")


def test_the_margin_without_moons_leaves_out_every_hand_that_had_one():
    hands = {"1": [0, 26, 26, 26], "2": [1, 3, 9, 13]}
    rows = [
        {"deal": deal, "seating": "1", "bot": "ab"[seat // 2], "score": n, "moon": str(int(not n))}
        for deal, scores in hands.items()
        for seat, n in enumerate(scores)
    ]
    assert benchmark.margin_without_moons(rows, "a").startswith("9.00")
