"""How strong and how quick NeuralBot and ExpertBot are, on duplicate deals with 95% intervals.

Run: python -m benchmarks.network ROW... --release FOLDER

    neural         against the release's NeuralBot, two seats against two
    networks       the same for the networks alone, on the compiled engine, which is far quicker
    expert         against the release's ExpertBot
    games          one NeuralBot against three of the release's, in whole games
    network_games  the same for the networks alone
    tables         NeuralBot against SearchBot, or --rival, under each preset and house rule
    time           the CPU time of a move

FOLDER holds the `pyhearts` package of the release to beat, which plays through the engine protocol.
"""

import argparse
import csv
import shlex
import sys
import tempfile
import time
from collections import defaultdict
from functools import partial
from pathlib import Path

import numpy as np

import pyhearts as ph
from benchmarks.network_games import favourites_of, games_won, interval
from pyhearts.arena import Match
from pyhearts.bots import ExpertBot, NeuralBot, act
from pyhearts.network.weights import load_network
from pyhearts.records.rules_text import rules_from_text
from pyhearts.training.tables import duel

TABLES = [
    *(name for name in ph.Rules.PRESETS if name != "gong_zhu"),
    "players=3",
    "players=5",
    "players=6",
    "teams=2",
    "kitty=first_points",
    "pass_cycle=scatter",
]


def ours(kind, options):
    return partial(kind, weights=options.weights)


def release_folder(options):
    if options.release is None:
        raise SystemExit("This row needs --release.")
    return options.release.resolve()


def released(name, options):
    script = Path(__file__).with_name("release_engine.py")
    return "release=" + shlex.join(
        map(str, [sys.executable, script, release_folder(options), name])
    )


def margins(bots, options, rules=ph.Rules()):
    """The first bot's margin over the second, on all hands and on those without a moon."""
    with tempfile.TemporaryDirectory() as folder:
        match = Match(bots, rules, seed=options.seed, time_limit=600)
        path = Path(folder, "hands.csv")
        result = match.play(options.deals, workers=options.workers, hands_csv=path)
        rows = list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))
    first, second = result.standings
    stand_in = f", played by {first.stand_in}" if first.stand_in else ""
    margin = result.margin(first.name, second.name)
    return f"{margin}; without a moon, {margin_without_moons(rows, first.name)}{stand_in}"


def margin_without_moons(rows, name):
    """A ratio of sums over the deals, with its interval by the delta method."""
    hands = defaultdict(list)
    for row in rows:
        hands[row["deal"], row["seating"]].append(row)
    deals = defaultdict(lambda: np.zeros(2))
    for (deal, _), seats in hands.items():
        if all(row["moon"] == "0" for row in seats):
            own, rivals = (
                np.mean([int(row["score"]) for row in seats if (row["bot"] == name) == is_own])
                for is_own in (True, False)
            )
            deals[deal] += rivals - own, 1
    gains, counts = np.array(list(deals.values())).T
    mean = gains.sum() / counts.sum()
    reach = 1.96 * np.sqrt(((gains - mean * counts) ** 2).sum()) / counts.sum()
    return f"{mean:.2f} ({mean - reach:.2f} to {mean + reach:.2f})"


def neural(options):
    yield margins([ours(NeuralBot, options), released("NeuralBot", options)], options)


def both_networks(options):
    (path,) = (release_folder(options) / "pyhearts").rglob("weights.npz")
    return load_network(options.weights), load_network(path)


def networks(options):
    yield interval(duel(*both_networks(options), ph.Rules(), options.deals, options.seed), ".2f")


def network_games(options):
    won = games_won(*map(favourites_of, both_networks(options)), options.deals, options.seed)
    yield f"wins {interval(won, '.1%')}"


def expert(options):
    yield margins([ours(ExpertBot, options), released("ExpertBot", options)], options)


def games(options):
    bots = [ours(NeuralBot, options), *[released("NeuralBot", options)] * 3]
    match = Match(bots, seed=options.seed, whole_games=True, time_limit=600)
    yield f"wins {match.play(options.deals, workers=options.workers).standings[0].won:.1%}"


def tables(options):
    for text in options.table or TABLES:
        bots = [ours(NeuralBot, options), options.rival]
        yield f"{text}: {margins(bots, options, rules_from_text(text))}"


def times(options):
    """In one game. A move counts if it has more than one legal choice, and a pass is one move."""
    for kind in NeuralBot, ExpertBot:
        bot, state, spent = ours(kind, options)(seed=0), ph.new_game(seed=options.seed), []
        while state.phase is not ph.Phase.GAME_OVER:
            if not state.waiting_for:
                state = ph.next_hand(state)
                continue
            is_choice, began = len(ph.legal_moves(state)) != 1, time.process_time()
            state = act(state, state.waiting_for[0], bot)
            spent += [1000 * (time.process_time() - began)] * is_choice
        yield f"{kind.__name__}: {np.mean(spent):.2f} ms a move, and at most {max(spent):.1f}"


ROWS = {row.__name__: row for row in (neural, networks, expert, games, network_games, tables)} | {
    "time": times
}


def main(argv=None):
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("rows", nargs="+", choices=ROWS)
    parser.add_argument("--release", type=Path)
    parser.add_argument("--weights", help="instead of the shipped ones")
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=2110)
    parser.add_argument("--workers", type=int, default=1, help="processes, for the bots' matches")
    parser.add_argument("--rival", default="search")
    parser.add_argument("--table", action="append", help="rules as text, instead of the usual list")
    options = parser.parse_args(argv)
    for row in options.rows:
        for line in ROWS[row](options):
            print(f"{row}: {line}", flush=True)


if __name__ == "__main__":
    main()
