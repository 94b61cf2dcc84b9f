"""What `pyhearts arena` and `pyhearts league` share: workers, stopping and reports."""

import argparse
import contextlib
import json
import logging
import signal
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import pyhearts as ph
from pyhearts._base.extras import needs_extra
from pyhearts._command_line import tell
from pyhearts.records.files import reporting, write_file, writing

if TYPE_CHECKING:
    from distributed import Client

    from pyhearts.arena import LeagueResult, Result

_PICTURES = (".png", ".svg", ".pdf")
_STANDARD_OUTPUT = Path("-")


def add_workers(parser: argparse.ArgumentParser, default: int | None) -> None:
    where = parser.add_mutually_exclusive_group().add_argument
    usual = default or "one for each core"
    where("--workers", type=int, default=default, metavar="N", help=f"how many (default: {usual})")
    where("--scheduler", metavar="ADDRESS", help="play on the Dask cluster at this address")
    where(
        "--in-process",
        action="store_true",
        help="run your bots in this process, for a debugger: with no time limit, and free to "
        "share what they see",
    )


def add_outputs(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--json", type=Path, metavar="FILE", help="write the result as JSON; - prints it")
    add("--plot", type=Path, metavar="FILE", help="draw the result, as .png, .svg or .pdf")
    add("--hands-csv", type=Path, metavar="FILE", help="write a row for each seat of each hand")


def check_outputs(arguments: argparse.Namespace, *more: Path | None) -> None:
    """Finds a mistyped path now, rather than after hours of play."""
    if arguments.plot and arguments.plot.suffix.lower() not in _PICTURES:
        raise ph.HeartsError(f"The name of a plot must end in one of {', '.join(_PICTURES)}.")
    if _STANDARD_OUTPUT in (tables := [arguments.hands_csv, *more]):
        raise ph.HeartsError("Only --json can be printed: give a CSV file a name.")
    paths = [p for p in [arguments.json, arguments.plot, *tables] if p and p != _STANDARD_OUTPUT]
    if len({path.resolve() for path in paths}) < len(paths):
        raise ph.HeartsError("Two of the outputs have the same name, so one would be lost.")
    for path in paths:
        was_there = path.exists()
        with reporting(path, "written"):
            path.open("a").close()
            if not was_there:
                path.unlink()


@contextlib.contextmanager
def running() -> Iterator[None]:
    """Lets `kill` stop play as Ctrl-C does, and shows each warning as one line."""
    sys.path.append(str(Path.cwd()))  # As `python -m` would, for module:Class.
    with contextlib.ExitStack() as restoring:
        for number in (signal.SIGINT, signal.SIGTERM):
            before = signal.signal(number, signal.default_int_handler)
            restoring.callback(signal.signal, number, before)
        restoring.enter_context(warnings.catch_warnings())
        warnings.showwarning = lambda message, *_: tell(f"pyhearts: {message}")
        yield


def prints_aside() -> contextlib.AbstractContextManager[object]:
    """What a bot prints in this process must not end up in the results."""
    return contextlib.redirect_stdout(sys.stderr)


@contextlib.contextmanager
def workers(arguments: argparse.Namespace) -> "Iterator[int | Client]":
    with needs_extra("arena", "The arena"):
        from dask.system import CPU_COUNT

    if arguments.in_process:
        yield 1
    elif arguments.scheduler is None:
        yield CPU_COUNT if arguments.workers is None else arguments.workers
    else:
        with _client(arguments.scheduler) as client:
            yield client


@contextlib.contextmanager
def _client(address: str) -> "Iterator[Client]":
    with needs_extra("arena", "The arena"):
        from distributed import Client

    try:
        client = Client(address)  # type: ignore[no-untyped-call]
    except ValueError as error:
        raise ph.HeartsError(f"That is not the address of a Dask scheduler: {error}.") from None
    logging.disable()  # Dask would log each try to reach a scheduler that has gone.
    try:
        with client:
            yield client
    finally:
        logging.disable(logging.NOTSET)


def report(result: "Result | LeagueResult", arguments: argparse.Namespace) -> None:
    as_json = json.dumps(result.to_dict(), indent=2)
    # Each is tried, whatever became of the others: Ctrl-C also ends a `tee` that it prints to.
    with contextlib.ExitStack() as files:
        if arguments.plot:
            files.callback(_write_plot, result, arguments.plot)
        if arguments.json not in (None, _STANDARD_OUTPUT):
            files.callback(write_file, arguments.json, f"{as_json}\n".encode())
        print(as_json if arguments.json == _STANDARD_OUTPUT else result, flush=True)


def _write_plot(result: "Result | LeagueResult", path: Path) -> None:
    with writing(path) as file:
        result.plot().savefig(file, format=path.suffix[1:].lower())
