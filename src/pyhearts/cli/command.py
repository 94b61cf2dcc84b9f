"""The `pyhearts` command, and its subcommands."""

import argparse
from collections.abc import Sequence

import pyhearts as ph
from pyhearts._command_line import Parser, run_command
from pyhearts.cli import arena, demo, league, play, records, replay, review, solve

# Each module has `add_to(commands)`, and imports an extra only when it runs.
_SUBCOMMANDS = [demo, play, replay, review, solve, arena, league, records]


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit code."""
    return run_command(build_parser(), argv)


def build_parser() -> argparse.ArgumentParser:
    parser = Parser(prog="pyhearts", description="The card game Hearts.")
    parser.add_argument("--version", action="version", version=f"pyhearts {ph.__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for subcommand in _SUBCOMMANDS:
        subcommand.add_to(commands)
    return parser
