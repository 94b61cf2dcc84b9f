"""What single choices cost, by many playouts with the network in each seat.

Run: python -m benchmarks.choices late [--weights FILE]
     python -m benchmarks.choices expert --release FOLDER

    late    NeuralBot's choices in the last six tricks, against the best card that a search finds
    expert  ExpertBot's choices against those of the release whose `pyhearts` package is in FOLDER

The choices come from hands among NeuralBots. This is far more exact than a match of the same
length, but it takes the network's play for the truth.
"""

import argparse
import json
import os
import random
import subprocess
import sys

import numpy as np

import pyhearts as ph
from benchmarks.network_games import interval
from pyhearts import bots
from pyhearts.knowledge.inference import distinct_cards
from pyhearts.network.weights import load_network
from pyhearts.search.network_playouts import NetworkPlayouts

LATE_TRICKS = 6
DEALS_TO_FIND, DEALS_TO_MEASURE = 24, 300
LARGE = 5

RELEASES_CHOICES = """
import json, sys
import pyhearts as ph
from pyhearts.bots import ExpertBot
bot = ExpertBot(seed=1)
print(*(bot.choose_card(ph.view_from(**facts)) for facts in json.load(sys.stdin)))
"""


def hands(options):
    """For each hand, the views from which there was a real choice of cards."""
    for number in range(options.hands):
        dealt = ph.new_game(seed=10**6 * options.seed + number).hands
        end = bots.advance(ph.from_hands(dealt, hand_index=number % 4), [bots.NeuralBot()] * 4)
        views = (ph.view(each, each.turn) for each in ph.replay(end) if each.turn is not None)
        yield [view for view in views if len(distinct_cards(view)) > 1]


def losses(view, cards, deals, rng):
    """For each card, the points that the seat scores above the table's mean."""
    search = NetworkPlayouts(view, rng, load_network(None))
    scores = search.play(search.plans(cards), search.deals(deals)).scores
    return (scores[..., view.seat] - scores.mean(axis=2)).mean(axis=1)


def cost(view, card, other, rng):
    if card == other:
        return 0.0
    return np.subtract(*losses(view, [card, other], DEALS_TO_MEASURE, rng))


def late(options, rng):
    bot = bots.NeuralBot(weights=options.weights)
    costs = []
    for views in hands(options):
        costs.append([])
        for view in views:
            if len(view.hand) <= LATE_TRICKS:
                cards = list(distinct_cards(view))
                chosen = bot.choose_card(view)
                cards.sort(key=lambda card: card != chosen)  # It wins a tie.
                best = cards[losses(view, cards, DEALS_TO_FIND, rng).argmin()]
                costs[-1].append(cost(view, chosen, best, rng))
    every = np.concatenate(costs)
    lost = interval(np.array([sum(hand) / 4 for hand in costs]), ".2f")
    large = (every >= LARGE).sum()
    print(f"A seat loses {lost} a hand. Of {len(every):,} choices, {large} cost {LARGE} or more.")


def facts_of(view):
    """As `view_from` takes them in every release."""
    own = [card for seat, card in view.plays if seat == view.seat]
    return {
        "seat": view.seat,
        "dealt": str((view.hand | own | view.passed) - view.received),
        "hand_index": view.hand_index,
        "passed": str(view.passed),
        "received": str(view.received),
        "opener": view.plays[0][0] if view.plays else view.seat,
        "plays": " ".join(str(card) for _, card in view.plays),
    }


def expert(options, rng):
    by_hand = list(hands(options))
    printed = subprocess.check_output(
        [sys.executable, "-P", "-c", RELEASES_CHOICES],
        input=json.dumps([facts_of(view) for views in by_hand for view in views]),
        env=os.environ | {"PYTHONPATH": options.release},
        text=True,
    )
    theirs = map(ph.Card, printed.split())
    bot = bots.ExpertBot(seed=2, weights=options.weights)
    gains = [
        sum(cost(view, next(theirs), bot.choose_card(view), rng) for view in views) / 4
        for views in by_hand
    ]
    print(f"A seat gains {interval(np.array(gains), '.2f')} a hand on the release's ExpertBot.")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("row", choices=["late", "expert"])
    parser.add_argument("--weights", help="instead of the shipped ones")
    parser.add_argument("--release")
    parser.add_argument("--hands", type=int, default=200)
    parser.add_argument("--seed", type=int, default=3100)
    options = parser.parse_args()
    if options.row == "expert" and not options.release:
        parser.error("This row needs --release.")
    {"late": late, "expert": expert}[options.row](options, random.Random(options.seed))


if __name__ == "__main__":
    main()
