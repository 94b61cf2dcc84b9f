"""`pyhearts replay`: a saved game, trick by trick."""

import argparse

from pyhearts import records, render
from pyhearts._command_line import Commands, add_language


def add_to(commands: Commands) -> None:
    parser = commands.add_parser(
        "replay",
        help="print a saved game, trick by trick",
        description="Print a saved game: every deal, pass and trick, then the score sheet.",
    )
    parser.add_argument("file", metavar="FILE", help="a saved game, such as demo --save writes")
    add_language(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    for line in render.transcript(records.load(arguments.file), language=arguments.language):
        print(line)
