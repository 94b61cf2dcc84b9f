"""`pyhearts review` and `pyhearts solve`: what choices cost, and the value of each card."""

import argparse
import json
from pathlib import Path
from typing import TYPE_CHECKING

import pyhearts as ph
from pyhearts import records, render
from pyhearts._command_line import Commands, add_language, add_seed, progress_bar
from pyhearts.core.arguments import whole_number
from pyhearts.records.files import as_path, writing
from pyhearts.records.games import load_with_names
from pyhearts.records.settings import read_seat
from pyhearts.render.wording import split_names

if TYPE_CHECKING:
    from pyhearts.analysis import Review

_BESIDE_THE_GAME = object()


def add_review(commands: Commands) -> None:
    parser = commands.add_parser(
        "review",
        help="say what each choice in a saved game cost",
        description="Judge one seat's choices in a saved game, by what it knew at the time.",
    )
    add = parser.add_argument
    add("file", metavar="FILE", help="a saved game, such as demo --save writes")
    add("--seat", default="0", help="whose choices: a number from 0, or a name (default: 0, South)")
    add("--hand", type=int, metavar="N", help="only this hand, counting from 1")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print the review as JSON")
    output.add_argument(
        "--html",
        nargs="?",
        const=_BESIDE_THE_GAME,
        metavar="PAGE",
        help="write a page with charts and pictures (default: FILE with the ending .html)",
    )
    add(
        "--names",
        metavar="NAMES",
        help='from seat 0 clockwise, as in "Ann, Bob, Cy, Di" (default: those saved with the game)',
    )
    add("--playouts", type=int, metavar="N", help="the budget for each choice: more is surer")
    add_seed(parser, "the deals that are tried")
    add_language(parser)
    parser.set_defaults(run=_review)


def _review(arguments: argparse.Namespace) -> None:
    if arguments.names is None:
        state, saved_names = load_with_names(arguments.file)
        given = saved_names or ()
    else:
        state = records.load(arguments.file)
        given = split_names(arguments.names)
    tr = render.Translator(arguments.language)
    given += ("",) * (state.rules.players - len(given))
    names = render.seat_names(state.rules, given, language=tr.language)
    seat = read_seat(arguments.seat, state.rules.players, names)
    from pyhearts.analysis.review_page import review_page
    from pyhearts.analysis.review_text import review_lines

    if arguments.json:
        print(json.dumps(_judge(state, seat, arguments).to_dict(), indent=2))
        return
    if arguments.html is None:
        for line in review_lines(_judge(state, seat, arguments), names, tr):
            print(line)
        return
    game = Path(arguments.file)
    is_named = arguments.html is not _BESIDE_THE_GAME
    page = as_path(arguments.html) if is_named else game.with_suffix(".html")
    if page.exists() and page.samefile(game):
        raise ph.HeartsError(f"The page would replace the game {game}: give --html another path.")
    with writing(page) as file:  # First, so that a bad path does not waste the review.
        review = _judge(state, seat, arguments)
        file.write(review_page(review, state.rules, names, tr).encode())
    print(tr("Wrote {path}.", path=page))


def _judge(state: ph.GameState, seat: int, arguments: argparse.Namespace) -> "Review":
    from pyhearts.analysis import review

    options = {} if arguments.playouts is None else {"playouts": arguments.playouts}
    if arguments.hand is not None:
        first = next(ph.replay(state)).hand_index + 1
        last = state.hand_index + 1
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


def add_solve(commands: Commands) -> None:
    parser = commands.add_parser(
        "solve",
        help="solve a position with all cards seen",
        description="Print the lowest score that the seat in turn can make sure of with each card.",
    )
    parser.add_argument(
        "position", metavar="POSITION", nargs="+", help="a position as one line of text"
    )
    parser.add_argument(
        "--time-limit",
        type=float,
        metavar="SECONDS",
        help="give up after this long (default: never)",
    )
    add_language(parser)
    parser.set_defaults(run=_solve)


def _solve(arguments: argparse.Namespace) -> None:
    state = records.position_from_text(" ".join(arguments.position))
    from pyhearts import analysis

    tr = render.Translator(arguments.language)
    names = render.seat_names(state.rules, language=arguments.language)
    print(render.text(state, language=tr.language), end="\n\n", flush=True)
    values = analysis.solve(state, time_limit=arguments.time_limit)
    print(tr("The lowest score that {name} can make sure of:", name=names[state.waiting_for[0]]))
    for card in sorted(values, key=values.__getitem__):
        print(f"  {card.symbol:>3} {values[card]:>4}", flush=True)

    for card in analysis.best_line(state, time_limit=arguments.time_limit):
        state = ph.play_card(state, card)
    print("\n" + tr("A line of best play:"))
    for trick in state.tricks:
        cards = " ".join(f"{card.symbol:>3}" for card in trick.cards)
        taken = render.describe_event(
            ph.TrickTaken(trick), state.rules, names, language=tr.language
        )
        print(f"  {cards}   {taken}")
