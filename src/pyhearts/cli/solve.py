"""`pyhearts solve`: a position, the value of each card, and a line of best play."""

import argparse

import pyhearts as ph
from pyhearts import records, render
from pyhearts._command_line import Commands, add_language


def add_to(commands: Commands) -> None:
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
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    state = records.position_from_text(" ".join(arguments.position))
    from pyhearts import analysis

    tr, names = (
        render.Translator(arguments.language),
        render.seat_names(state.rules, language=arguments.language),
    )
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
