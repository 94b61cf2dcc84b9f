"""`pyhearts play`: its options, and the folder in which it keeps a player's files."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from attrs import evolve

import pyhearts as ph
from pyhearts import records
from pyhearts._base.extras import needs_extra
from pyhearts._command_line import (
    Commands,
    add_language,
    add_rules,
    add_seed,
    chosen_rules,
    has_rules,
)
from pyhearts.records.rules_text import as_keyword
from pyhearts.render.wording import split_names
from pyhearts.terminal.preferences import PACES, STRENGTHS, Preferences

if TYPE_CHECKING:
    from pyhearts.terminal.app import HeartsApp


def add_to(commands: Commands) -> None:
    parser = commands.add_parser(
        "play",
        help="play against bots in the terminal",
        description="Play Hearts against bots. The game is saved after every move.",
        epilog="Every option but the seed is remembered, and can be changed in the game.",
    )
    add_rules(parser)
    parser.add_argument(
        "--names", metavar="NAMES", help='yours first, then clockwise, as in "Ann, Bob, Cy, Di"'
    )
    parser.add_argument(
        "--strength",
        type=as_keyword,
        choices=STRENGTHS,
        metavar="LEVEL",
        help="of the opponents: 1 to 8, or easy, medium, hard or expert (at first: 5)",
    )
    parser.add_argument(
        "--pace", type=as_keyword, choices=PACES, help="of the play (at first: normal)"
    )
    add_language(parser, None, "at first: the system's")
    add_seed(parser, "the deals and the bots' choices in the next new game")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    with needs_extra("ui", "The terminal game"):
        import pyhearts.terminal.app  # noqa: F401 (a missing extra is the first thing to report)
    _with_arguments(Preferences(), arguments)  # Refuses a mistyped option before a file is touched.
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise ph.HeartsError("play needs a terminal. To watch a game through a pipe, use demo.")
    return build_app(arguments).run_in_terminal()


def build_app(arguments: argparse.Namespace) -> "HeartsApp":
    from pyhearts.terminal.app import HeartsApp
    from pyhearts.terminal.options_form import Choices
    from pyhearts.terminal.storage import Storage

    storage = Storage(data_folder())
    preferences = _with_arguments(storage.load_preferences(), arguments)
    book = records.RecordBook(default_book())
    choices = Choices(preferences, arguments.seed)
    return HeartsApp(storage, book, choices, renames=arguments.names is not None)


def _with_arguments(preferences: Preferences, arguments: argparse.Namespace) -> Preferences:
    # The three options for the rules go together: one from another day might not fit the rest.
    if has_rules(arguments):
        chosen_rules(arguments)  # Refuses options that contradict each other.
        preferences = evolve(
            preferences,
            preset=arguments.rules or Preferences().preset,
            players=arguments.players,
            house_rules=arguments.house_rules or "",
        )
    return evolve(
        preferences,
        names=preferences.names if arguments.names is None else split_names(arguments.names),
        strength=arguments.strength or preferences.strength,
        pace=arguments.pace or preferences.pace,
        language=arguments.language or preferences.language,
    )


def data_folder() -> Path:
    """The user's folder for pyhearts, which may not exist yet."""
    with needs_extra("ui", "Finding your data folder"):
        import platformdirs
    return platformdirs.user_data_path("pyhearts", appauthor=False)


def default_book() -> Path:
    """The record book that `pyhearts play` keeps."""
    return data_folder() / "records.sqlite"
