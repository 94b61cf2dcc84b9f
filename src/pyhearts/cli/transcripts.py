"""`pyhearts demo` and `pyhearts replay`: a game among bots, or a saved one, trick by trick."""

import argparse
import random
from collections import deque
from collections.abc import Iterator
from pathlib import Path

import pyhearts as ph
from pyhearts import bots, records, render
from pyhearts._command_line import Commands, add_language, add_rules, add_seed, chosen_rules
from pyhearts.core.arguments import MAX_NUMBER, whole_number
from pyhearts.core.presets import gong_zhu
from pyhearts.records.games import load_with_names
from pyhearts.render.plain_text import running_transcript


def add_demo(commands: Commands) -> None:
    parser = commands.add_parser(
        "demo",
        help="watch bots play a whole game",
        description="Bots play a whole game. Prints every deal, pass and trick, and the sheet.",
    )
    add_seed(parser, "the game")
    add_rules(parser)
    add_language(parser)
    parser.add_argument(
        "--hands",
        type=int,
        default=200,
        metavar="N",
        help="stop after this many hands, since some rules never end (default: %(default)s)",
    )
    parser.add_argument(
        "--save", type=Path, metavar="FILE", help="also write the game, for `pyhearts replay`"
    )
    parser.set_defaults(run=_demo)


def _demo(arguments: argparse.Namespace) -> None:
    # A short seed, so that a game worth a second look is easy to ask for again.
    seed = random.randrange(10**6) if arguments.seed is None else arguments.seed
    hands = whole_number(arguments.hands, "--hands", 1, MAX_NUMBER)
    state = ph.new_game(chosen_rules(arguments), seed=seed)
    bot = bots.HeuristicBot()

    def play() -> Iterator[ph.GameState]:
        nonlocal state
        yield state
        while state.phase is not ph.Phase.GAME_OVER and len(state.sheet) < hands:
            seats = state.waiting_for
            state = bots.act(state, seats[0], bot) if seats else ph.next_hand(state)
            yield state

    states = play()
    tr = render.Translator(arguments.language)
    names = render.seat_names(state.rules, language=tr.language)
    if state.rules.scoring is gong_zhu:
        title = tr("Gong Zhu to {target}, seed {seed}.", target=state.rules.target, seed=seed)
    else:
        title = tr("Hearts to {target}, seed {seed}.", target=state.rules.target, seed=seed)
    try:
        print(tr.sentences(title, tr("In each trick, > marks the lead.")), end="\n\n")
        for line in running_transcript(states, names, tr):
            print(line, flush=True)
    except OSError:
        if arguments.save is not None:
            deque(states, maxlen=0)  # A reader who closes the pipe still gets the whole game.
        raise
    finally:
        if arguments.save is not None:
            records.save(state, arguments.save)
    if state.phase is not ph.Phase.GAME_OVER:
        print(
            tr("Stopped after hand {n:,}, before the game's end. --hands N allows more.", n=hands)
        )


def add_replay(commands: Commands) -> None:
    parser = commands.add_parser(
        "replay",
        help="print a saved game, trick by trick",
        description="Print a saved game: every deal, pass and trick, then the score sheet.",
    )
    parser.add_argument("file", metavar="FILE", help="a saved game, such as demo --save writes")
    add_language(parser)
    parser.set_defaults(run=_replay)


def _replay(arguments: argparse.Namespace) -> None:
    state, names = load_with_names(arguments.file)
    for line in render.transcript(state, names, language=arguments.language):
        print(line)
