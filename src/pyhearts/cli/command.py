"""Reads the command line, runs a subcommand, and turns its errors into exit codes."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from typing import Any

import pyhearts as ph
from pyhearts.cli import arena, demo, play, records, replay

# Each module has `add_to(commands)`, and imports an extra only when it runs.
_SUBCOMMANDS = [demo, play, replay, arena, records]

_FAILED, _INTERRUPTED, _PIPE_CLOSED = 1, 130, 141


class _Parser(argparse.ArgumentParser):
    """Takes no shortened flag, which the next new flag could make ambiguous."""

    def __init__(self, **options: Any) -> None:
        super().__init__(allow_abbrev=False, **options)


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit code."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pipe on Windows, or a C locale, would otherwise fail on the first suit sign.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = build_parser().parse_args(argv)
    try:
        code: int | None = arguments.run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes once more on exit, and would complain of the same pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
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
