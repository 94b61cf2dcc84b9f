"""`pyhearts review`: what each of a seat's choices cost, as text or as a page."""

import argparse
import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import pyhearts as ph
from pyhearts import records, render
from pyhearts._base.text import either, quote
from pyhearts._command_line import Commands, add_language, add_seed, progress_bar
from pyhearts.core.arguments import whole_number
from pyhearts.records.files import as_path, writing

if TYPE_CHECKING:
    from pyhearts.analysis import Review

_BESIDE_THE_GAME = object()


def add_to(commands: Commands) -> None:
    parser = commands.add_parser(
        "review",
        help="say what each choice in a saved game cost",
        description="Judge one seat's choices in a saved game, by what it knew at the time.",
    )
    add = parser.add_argument
    add("file", metavar="FILE", help="a saved game, such as demo --save writes")
    add("--seat", default="0", help="whose choices: a number from 0, or a name (default: 0, South)")
    add("--hand", type=int, metavar="N", help="only this hand, counting from 1")
    add(
        "--html",
        nargs="?",
        const=_BESIDE_THE_GAME,
        metavar="PAGE",
        help="write a page with charts and pictures (default: FILE with the ending .html)",
    )
    add("--names", metavar="NAMES", help='from seat 0 clockwise, as in "Ann, Bob, Cy, Di"')
    add("--playouts", type=int, metavar="N", help="the budget for each choice: more is surer")
    add_seed(parser, "the deals that are tried")
    add_language(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    state, tr = records.load(arguments.file), render.Translator(arguments.language)
    given = re.split("[,，、]", arguments.names or "")
    given += [""] * (state.rules.players - len(given))
    names = render.seat_names(state.rules, given, language=tr.language)
    seat = _read_seat(arguments.seat, names, state.rules)
    from pyhearts.analysis.review_page import review_page
    from pyhearts.analysis.review_text import review_lines

    if arguments.html is None:
        for line in review_lines(_review(state, seat, arguments), names, tr):
            print(line)
        return
    game, is_named = Path(arguments.file), arguments.html is not _BESIDE_THE_GAME
    page = as_path(arguments.html) if is_named else game.with_suffix(".html")
    if page.exists() and page.samefile(game):
        raise ph.HeartsError(f"The page would replace the game {game}: give --html another path.")
    with writing(page) as file:  # First, so that a bad path does not waste the review.
        review = _review(state, seat, arguments)
        file.write(review_page(review, state.rules, names, tr).encode())
    print(tr("Wrote {path}.", path=page))


def _review(state: ph.GameState, seat: int, arguments: argparse.Namespace) -> "Review":
    from pyhearts.analysis import review

    options = {} if arguments.playouts is None else {"playouts": arguments.playouts}
    if arguments.hand is not None:
        first, last = next(ph.replay(state)).hand_index + 1, state.hand_index + 1
        options["hand_index"] = whole_number(arguments.hand, "--hand", first, last) - 1
    with progress_bar("choices") as show:
        return review(
            state,
            seat,
            seed=arguments.seed,
            language=arguments.language,
            on_progress=show,
            **options,
        )


def _read_seat(text: str, names: Sequence[str], rules: ph.Rules) -> int:
    numbers = [str(seat) for seat in range(rules.players)]
    for labels in (numbers, names, render.seat_names(rules)):
        seats = [n for n, label in enumerate(labels) if label.casefold() == text.strip().casefold()]
        if len(seats) > 1:
            raise ph.HeartsError(f"Several seats are called {quote(text)}: give --seat a number.")
        if seats:
            return seats[0]
    wanted = either([f"a number from 0 to {rules.players - 1}", *names])
    raise ph.HeartsError(f"--seat must be {wanted}, not {quote(text)}.")
