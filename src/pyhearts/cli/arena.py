"""`pyhearts arena`: a match among bots, with error bars."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

import pyhearts as ph
from pyhearts._command_line import Commands, add_rules, add_seed, chosen_rules, progress_bar, tell
from pyhearts.cli import contests

if TYPE_CHECKING:
    from pyhearts.arena import BotError, Match, Sprt


def add_to(commands: Commands) -> None:
    parser = commands.add_parser(
        "arena",
        help="measure bots against each other",
        description="Plays each deal in every seating of the bots, and reports their points a "
        "hand with 95% intervals. Ctrl-C reports the deals played so far.",
        epilog="Example: pyhearts arena mybot.py search,playouts=500 --deals 500",
    )
    add = parser.add_argument
    add(
        "bots",
        nargs="+",
        metavar="BOT",
        help="a built-in name such as heuristic, file.py, file.py:Class, module:Class, or an "
        "engine's command line in quotes. Options follow a comma, and NAME= in front renames it. "
        "Two bots get two seats each; name one three times for one against three",
    )
    add("--deals", type=int, default=200, metavar="N", help="how many (default: 200)")
    add("--whole-games", action="store_true", help="play each deal as a game, not as one hand")
    add(
        "--sprt",
        type=float,
        nargs=2,
        metavar=("H0", "H1"),
        help="stop as soon as a sequential test can tell whether the first bot's margin is H0 or "
        "H1 points a hand; --deals is then the most that are played",
    )
    add("--alpha", type=float, metavar="P", help="its chance of a wrong H1 (default: 0.05)")
    add("--beta", type=float, metavar="P", help="its chance of a wrong H0 (default: 0.05)")
    add_seed(parser, "the deals and the bots' seeds")
    add_rules(parser)
    contests.add_workers(parser, default=1)
    add(
        "--time-limit",
        type=float,
        default=10,
        metavar="SECONDS",
        help="for a move of an engine or of your own bot (default: 10)",
    )
    contests.add_outputs(parser)
    add("--save", type=Path, metavar="FOLDER", help="save every game")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    from pyhearts import arena

    contests.check_outputs(arguments)
    with contests.running():
        with contests.prints_aside():
            match = arena.Match(
                arguments.bots,
                chosen_rules(arguments),
                seed=arguments.seed,
                whole_games=arguments.whole_games,
                time_limit=arguments.time_limit,
                sprt=_sequential_test(arguments),
                in_process=arguments.in_process,
            )
        try:
            _play(match, arguments)
        except arena.BotError as error:
            raise ph.HeartsError(_keep_evidence(error, match, arguments.save)) from None
        except KeyboardInterrupt as stop:
            stopped = f"Stopped after {match.deals:,} of {arguments.deals:,} deals."
            tell(" ".join([stopped, *getattr(stop, "__notes__", [])]))
            raise
        finally:
            if match.deals:
                contests.report(match.result(), arguments)


def _sequential_test(arguments: argparse.Namespace) -> "Sprt | None":
    from pyhearts.arena import Sprt

    rates = {name: p for name in ("alpha", "beta") if (p := getattr(arguments, name)) is not None}
    if arguments.sprt is None and rates:
        raise ph.HeartsError("--alpha and --beta are for a sequential test: give --sprt too.")
    return None if arguments.sprt is None else Sprt(*arguments.sprt, **rates)


def _play(match: "Match", arguments: argparse.Namespace) -> None:
    deals = arguments.deals
    with (
        contests.prints_aside(),
        contests.workers(arguments) as workers,
        progress_bar("deals", deals) as show,
    ):
        match.play(
            deals,
            workers=workers,
            save=arguments.save,
            hands_csv=arguments.hands_csv,
            on_deal=lambda: show(match.deals, deals),
        )


def _keep_evidence(error: "BotError", match: "Match", folder: Path | None) -> str:
    """Saves the game in which a bot failed, and says what happened."""
    from pyhearts import records

    path = (folder or Path()) / f"{match.seed}-{error.deal:05}-failed.json"
    try:
        records.save(error.state, path)
        kept = f"The game up to that move is saved in {path}."
    except (OSError, ph.RecordError) as failure:
        kept = f"The game could not be saved: {failure}"
    seeds = f"The bot had seat {error.seat} and seed {error.seed}, in --seed {match.seed}."
    return "\n".join([str(error), *getattr(error, "__notes__", []), kept, seeds])
