"""`pyhearts demo`: a whole game among bots."""

import argparse
import random

from pyhearts.bots import RandomBot, play_game
from pyhearts.cli.options import Commands, add_rules, add_seed


def add_to(commands: Commands) -> None:
    parser = commands.add_parser("demo", help="watch bots play a whole game")
    add_seed(parser, "the deals and the bots' choices")
    add_rules(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    seed = random.randrange(10**6) if arguments.seed is None else arguments.seed
    seeds = random.Random(seed)
    bots = [RandomBot(seed=seeds.getrandbits(64)) for _ in range(arguments.rules.players)]
    print(f"Seed {seed}: totals {play_game(bots, arguments.rules, seed=seed).totals}")
