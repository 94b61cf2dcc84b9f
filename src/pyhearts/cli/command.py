"""The `pyhearts` command, and its subcommands."""

import argparse
from collections.abc import Sequence

import pyhearts as ph
from pyhearts._command_line import Parser, run_command
from pyhearts.cli import analysis, arena, compiling, league, play, records, transcripts

# Each adds its subcommand, which imports an extra only when it runs.
_SUBCOMMANDS = [
    transcripts.add_demo,
    play.add_to,
    transcripts.add_replay,
    analysis.add_review,
    analysis.add_solve,
    arena.add_to,
    league.add_to,
    records.add_to,
    compiling.add_to,
]


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit code."""
    return run_command(build_parser(), argv)


def build_parser() -> argparse.ArgumentParser:
    parser: argparse.ArgumentParser = Parser(prog="pyhearts", description="The card game Hearts.")
    parser.add_argument("--version", action="version", version=f"pyhearts {ph.__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for add in _SUBCOMMANDS:
        add(commands)
    return parser
