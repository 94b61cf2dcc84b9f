"""What `pyhearts arena` and `pyhearts league` share: workers, progress, stopping and reports."""

import argparse
import contextlib
import json
import signal
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import pyhearts as ph
from pyhearts._base.extras import needs_extra
from pyhearts.records.files import reporting, write_file, writing

if TYPE_CHECKING:
    from distributed import Client

    from pyhearts.arena import LeagueResult, Result

_PICTURES = (".png", ".svg", ".pdf")
_STANDARD_OUTPUT = Path("-")
_SECONDS_A_FRAME = 0.1


def add_workers(parser: argparse.ArgumentParser, default: int | None) -> None:
    where = parser.add_mutually_exclusive_group().add_argument
    usual = default or "one for each core"
    where("--workers", type=int, default=default, metavar="N", help=f"how many (default: {usual})")
    where("--scheduler", metavar="ADDRESS", help="play on the Dask cluster at this address")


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


def tell(text: str) -> None:
    """Prints to standard error, without anything in a bot's text that would steer a terminal."""
    from pyhearts.render.wording import printable_lines

    print(printable_lines(text), file=sys.stderr)


def workers(arguments: argparse.Namespace) -> "contextlib.AbstractContextManager[int | Client]":
    with needs_extra("arena", "The arena"):
        if arguments.scheduler is not None:
            from distributed import Client
        elif arguments.workers is None:
            import joblib

            return contextlib.nullcontext(joblib.cpu_count())
        else:
            return contextlib.nullcontext(arguments.workers)
    try:
        return Client(arguments.scheduler)  # type: ignore[no-untyped-call]
    except ValueError as error:
        raise ph.HeartsError(f"That is not the address of a Dask scheduler: {error}.") from None


@contextlib.contextmanager
def progress_bar(unit: str, total: int | None) -> Iterator[Callable[[int, int], None]]:
    """A function that takes the number done and the total, and shows them on a terminal."""
    with needs_extra("arena", "The arena"):
        from rich import progress
        from rich.console import Console

    console = Console(stderr=True)
    # It is drawn between deals, since a thread of its own would be timed as a bot's thinking.
    with progress.Progress(
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        f"{unit}, time left",
        progress.TimeRemainingColumn(),
        console=console,
        auto_refresh=False,
        transient=True,
        speed_estimate_period=600,
        disable=not console.is_terminal,
    ) as bar:
        task = bar.add_task("", total=total)
        drawn = time.monotonic()

        def show(done: int, total: int) -> None:
            nonlocal drawn
            bar.update(task, completed=done, total=total)
            if time.monotonic() > drawn + _SECONDS_A_FRAME:
                bar.refresh()
                drawn = time.monotonic()

        yield show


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
