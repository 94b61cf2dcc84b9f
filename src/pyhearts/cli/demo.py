"""`pyhearts demo`: a whole game among bots."""

import argparse
import random
from pathlib import Path

from pyhearts import bots, records, render
from pyhearts.cli.options import Commands, add_rules, add_seed, chosen_rules


def add_to(commands: Commands) -> None:
    parser = commands.add_parser(
        "demo",
        help="watch bots play a whole game",
        description="Bots play a whole game. Prints every deal, pass and trick, and the sheet.",
    )
    add_seed(parser, "the game")
    add_rules(parser)
    parser.add_argument(
        "--save", type=Path, metavar="FILE", help="also write the game, for `pyhearts replay`"
    )
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    # A short seed, so that a game worth a second look is easy to ask for again.
    seed = random.randrange(10**6) if arguments.seed is None else arguments.seed
    rules = chosen_rules(arguments)
    state = bots.play_game([bots.HeuristicBot()] * rules.players, rules, seed=seed)
    if arguments.save is not None:
        # Before printing, so that a reader who closes the pipe does not cost the file.
        records.save(state, arguments.save)
    print(f"Hearts to {state.rules.target}, seed {seed}. In each trick, > marks the lead.\n")
    for line in render.transcript(state):
        print(line)
