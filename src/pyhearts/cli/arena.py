"""`pyhearts arena`: a match among bots, with error bars."""

import argparse
import contextlib
import json
import signal
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import pyhearts as ph
from pyhearts._base.extras import needs_extra
from pyhearts.cli.options import Commands, add_rules, add_seed, chosen_rules

if TYPE_CHECKING:
    from distributed import Client

    from pyhearts.arena import BotError, Match, Result

_PICTURES = (".png", ".svg", ".pdf")
_STANDARD_OUTPUT = Path("-")
_SECONDS_A_FRAME = 0.1


def add_to(commands: Commands) -> None:
    parser = commands.add_parser(
        "arena",
        help="measure bots against each other",
        description="Plays each deal in every seating of the bots, and reports their points a "
        "hand with 95% intervals. Ctrl-C reports the deals played so far.",
        epilog="Example: pyhearts arena mybot.py:MyBot search,playouts=500 --deals 500",
    )
    add = parser.add_argument
    add(
        "bots",
        nargs="+",
        metavar="BOT",
        help="a built-in name such as heuristic, module:Class, file.py:Class, or an engine's "
        "command line in quotes. Options follow a comma, and NAME= in front renames it. Two bots "
        "get two seats each; name one three times for one against three",
    )
    add("--deals", type=int, default=200, metavar="N", help="how many (default: 200)")
    add("--whole-games", action="store_true", help="play each deal as a game, not as one hand")
    add_seed(parser, "the deals and the bots' seeds")
    add_rules(parser)
    where = parser.add_mutually_exclusive_group().add_argument
    where("--workers", type=int, default=1, metavar="N", help="processes to use (default: 1)")
    where("--scheduler", metavar="ADDRESS", help="play on the Dask cluster at this address")
    add(
        "--time-limit",
        type=float,
        default=10,
        metavar="SECONDS",
        help="for each reply of an engine (default: 10)",
    )
    add("--json", type=Path, metavar="FILE", help="write the result as JSON; - prints it")
    add("--plot", type=Path, metavar="FILE", help="draw the result, as .png, .svg or .pdf")
    add("--save", type=Path, metavar="FOLDER", help="save every game")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    from pyhearts import arena

    _check_outputs(arguments)
    sys.path.append(str(Path.cwd()))  # As `python -m` would, for module:Class.
    with contextlib.redirect_stdout(sys.stderr):  # Loading a bot may print.
        match = arena.Match(
            arguments.bots,
            chosen_rules(arguments),
            seed=arguments.seed,
            whole_games=arguments.whole_games,
            time_limit=arguments.time_limit,
        )
    try:
        with _stoppable(), _workers(arguments) as workers, _progress(arguments.deals) as advance:
            match.play(arguments.deals, workers=workers, save=arguments.save, on_deal=advance)
    except arena.BotError as error:
        raise ph.HeartsError(_keep_evidence(error, match, arguments.save)) from None
    except KeyboardInterrupt:
        print(f"Stopped after {match.deals:,} of {arguments.deals:,} deals.", file=sys.stderr)
        raise
    finally:
        if match.deals:
            _report(match.result(), arguments)


def _check_outputs(arguments: argparse.Namespace) -> None:
    """Finds a mistyped path now, rather than after hours of play."""
    if arguments.plot and arguments.plot.suffix.lower() not in _PICTURES:
        raise ph.HeartsError(f"The name of a plot must end in one of {', '.join(_PICTURES)}.")
    for path in (arguments.json, arguments.plot):
        if path not in (None, _STANDARD_OUTPUT):
            was_there = path.exists()
            path.open("a").close()
            if not was_there:
                path.unlink()


@contextlib.contextmanager
def _stoppable() -> Iterator[None]:
    """Lets `kill` stop a match in the background as Ctrl-C does."""
    with contextlib.ExitStack() as restoring:
        for number in (signal.SIGINT, signal.SIGTERM):
            before = signal.signal(number, signal.default_int_handler)
            restoring.callback(signal.signal, number, before)
        yield


def _workers(arguments: argparse.Namespace) -> "contextlib.AbstractContextManager[int | Client]":
    if arguments.scheduler is None:
        return contextlib.nullcontext(arguments.workers)
    with needs_extra("arena", "A cluster"):
        from distributed import Client
    try:
        return Client(arguments.scheduler)  # type: ignore[no-untyped-call]
    except ValueError as error:
        raise ph.HeartsError(f"That is not the address of a Dask scheduler: {error}.") from None


@contextlib.contextmanager
def _progress(deals: int) -> Iterator[Callable[[], None]]:
    with needs_extra("arena", "The arena"):
        from rich import progress
        from rich.console import Console

    console = Console(stderr=True)
    # It is drawn between deals, since a thread of its own would be timed as a bot's thinking.
    with progress.Progress(
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        "deals, time left",
        progress.TimeRemainingColumn(),
        console=console,
        auto_refresh=False,
        transient=True,
        speed_estimate_period=600,
        disable=not console.is_terminal,
    ) as bar:
        task = bar.add_task("", total=deals)
        drawn = time.monotonic()

        def advance() -> None:
            nonlocal drawn
            bar.advance(task)
            if time.monotonic() > drawn + _SECONDS_A_FRAME:
                bar.refresh()
                drawn = time.monotonic()

        yield advance


def _report(result: "Result", arguments: argparse.Namespace) -> None:
    as_json = json.dumps(result.to_dict(), indent=2)
    try:
        print(as_json if arguments.json == _STANDARD_OUTPUT else result, flush=True)
    finally:  # Ctrl-C also ends the `tee` that it may be printing to.
        if arguments.json not in (None, _STANDARD_OUTPUT):
            arguments.json.write_text(as_json + "\n", encoding="utf-8")
        if arguments.plot:
            result.plot().savefig(arguments.plot)


def _keep_evidence(error: "BotError", match: "Match", folder: Path | None) -> str:
    """Saves the game in which a bot failed, and says what happened."""
    from pyhearts import records
    from pyhearts.arena.internal import printable

    path = (folder or Path()) / f"{match.seed}-{error.deal:05}-failed.json"
    try:
        records.save(error.state, path)
        kept = f"The game up to that move is saved in {path}."
    except (OSError, ph.RecordError) as failure:
        kept = f"The game could not be saved: {failure}"
    lines = "\n".join([str(error), *getattr(error, "__notes__", []), kept]).split("\n")
    lines.append(f"The bot had seat {error.seat} and seed {error.seed}, in --seed {match.seed}.")
    return "\n".join(map(printable, lines))
