"""Reads the command line, runs a subcommand, and turns its errors into exit codes."""

import argparse
import sys
from collections.abc import Sequence
from typing import Any

import pyhearts as ph
from pyhearts._base.streams import noticing_a_closed_pipe, write_in_utf8
from pyhearts.cli import arena, demo, league, play, records, replay, review, solve

# Each module has `add_to(commands)`, and imports an extra only when it runs.
_SUBCOMMANDS = [demo, play, replay, review, solve, arena, league, records]

_FAILED, _INTERRUPTED, _PIPE_CLOSED = 1, 130, 141


class _Parser(argparse.ArgumentParser):
    """Takes no shortened flag, which the next new flag could make ambiguous."""

    def __init__(self, **options: Any) -> None:
        super().__init__(allow_abbrev=False, **options)


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit code."""
    write_in_utf8()
    arguments = build_parser().parse_args(argv)
    try:
        with noticing_a_closed_pipe():
            code: int | None = arguments.run(arguments)
    except BrokenPipeError:
        return _PIPE_CLOSED
    except (ph.HeartsError, OSError, ModuleNotFoundError) as error:
        print(f"pyhearts: {error}", file=sys.stderr)
        return _FAILED
    except KeyboardInterrupt:
        return _INTERRUPTED
    return code or 0


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="pyhearts", description="The card game Hearts.")
    parser.add_argument("--version", action="version", version=f"pyhearts {ph.__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for subcommand in _SUBCOMMANDS:
        subcommand.add_to(commands)
    return parser
