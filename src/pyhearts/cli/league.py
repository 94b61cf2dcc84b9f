"""`pyhearts league`: ratings for any number of bots, some of which may be faulty."""

import argparse
import contextlib
from pathlib import Path
from typing import TYPE_CHECKING

from pyhearts._command_line import Commands, add_rules, add_seed, chosen_rules, progress_bar, tell
from pyhearts.cli import contests

if TYPE_CHECKING:
    from pyhearts.arena import LeagueResult

_FOLDER = Path("pyhearts-league")


def add_to(commands: Commands) -> None:
    parser = commands.add_parser(
        "league",
        help="rate any number of bots",
        description="Plays a balanced schedule of duplicate deals, and rates each bot in points a "
        "hand with a 95% interval. Your bots have processes of their own. If one hangs, crashes or "
        "plays illegally, a random move is played and the fault is logged. This is not a sandbox. "
        "To resume a league that was stopped, give the same command again.",
        epilog="Example: pyhearts league class/*.py heuristic --csv ratings.csv",
    )
    add = parser.add_argument
    add(
        "bots",
        nargs="+",
        metavar="BOT",
        help="a file.py with one bot class in it, or any other bot that `pyhearts arena` takes",
    )
    add("--deals", type=int, default=200, metavar="N", help="for each bot (default: 200)")
    add_seed(parser, "the deals, the tables and the bots' seeds")
    add_rules(parser)
    contests.add_workers(parser, default=None)
    add("--time-limit", type=float, default=2, metavar="SECONDS", help="for a move (default: 2)")
    add("--csv", type=Path, metavar="FILE", help="write a row for each bot, best first")
    contests.add_outputs(parser)
    add(
        "--folder",
        type=Path,
        default=_FOLDER,
        help=f"for the logs of faults, and the progress (default: {_FOLDER})",
    )
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    from pyhearts.arena import League

    contests.check_outputs(arguments, arguments.csv)
    with contests.running():
        with contests.prints_aside():
            league = League(
                arguments.bots,
                chosen_rules(arguments),
                deals=arguments.deals,
                seed=arguments.seed,
                time_limit=arguments.time_limit,
                folder=arguments.folder,
                in_process=arguments.in_process,
            )
        if league.resumes:
            tell(f"Resuming the league that was stopped in {arguments.folder}.")
        try:
            with (
                contests.prints_aside(),
                contests.workers(arguments) as workers,
                progress_bar("hands") as show,
            ):
                league.play(workers=workers, hands_csv=arguments.hands_csv, on_progress=show)
        except KeyboardInterrupt:
            stopped = f"Stopped after {league.deals:,} of {arguments.deals:,} deals for each bot."
            advice = "" if arguments.in_process else " To go on, give the same command again."
            tell(stopped + advice)
            raise
        finally:
            if league.deals:
                _report(league.result(), arguments)
    if arguments.folder == _FOLDER:
        with contextlib.suppress(OSError):  # It stays if it has any logs.
            _FOLDER.rmdir()


def _report(result: "LeagueResult", arguments: argparse.Namespace) -> None:
    try:
        contests.report(result, arguments)
    finally:
        if arguments.csv:
            result.to_csv(arguments.csv)
    if any(standing.log for standing in result.standings):
        tell(f"Each faulty bot has a log in {arguments.folder}.")
