"""What NeuralBot's choices in the last six tricks cost, by a search with the network in each seat.

Run: python -m benchmarks.late_choices [WEIGHTS ...]

The choices come from hands among NeuralBots with the shipped weights, and each set of weights faces
them all. Some deals find each one's best card, and many others measure what the chosen card loses.
"""

import argparse
import random

import numpy as np

import pyhearts as ph
from benchmarks.network_games import interval
from pyhearts import bots
from pyhearts.knowledge.inference import distinct_cards
from pyhearts.network.weights import load_network
from pyhearts.search.network_playouts import NetworkPlayouts

TRICKS = 6
DEALS_TO_FIND, DEALS_TO_MEASURE = 24, 200
LARGE = 5


def late_views(seed):
    state = ph.new_game(seed=seed)
    state = ph.from_hands(state.hands, hand_index=seed % 4)
    for each in ph.replay(bots.advance(state, [bots.NeuralBot()] * 4)):
        if each.turn is not None and len(each.hands[each.turn]) <= TRICKS:
            view = ph.view(each, each.turn)
            if len(distinct_cards(view)) > 1:
                yield view


def costs(view, chosen, rng):
    """The points that each chosen card loses, with each score measured from the table's mean."""
    search = NetworkPlayouts(view, rng, load_network(None))

    def losses(cards, deals):
        scores = search.play(search.plans(cards), search.deals(deals)).scores
        means = (scores[..., view.seat] - scores.mean(axis=2)).mean(axis=1)
        return dict(zip(cards, means, strict=True))

    rough = losses(list(distinct_cards(view)), DEALS_TO_FIND)
    best = min(rough, key=rough.get)
    if all(rough[card] == rough[best] for card in chosen):
        return best, [0.0] * len(chosen)
    exact = losses(list({best, *chosen}), DEALS_TO_MEASURE)
    return best, [exact[card] - exact[best] for card in chosen]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", nargs="*", help="to measure beside the shipped ones")
    parser.add_argument("--hands", type=int, default=500)
    parser.add_argument("--seed", type=int, default=3100)
    parser.add_argument("--show", action="store_true", help="print each large mistake")
    options = parser.parse_args()
    players = [bots.NeuralBot(weights=path) for path in [None, *options.weights]]
    rng = random.Random(options.seed)
    hands = []
    for _ in range(options.hands):
        rows = [[0.0] * len(players)]
        for view in late_views(rng.getrandbits(64)):
            chosen = [bot.choose_card(view) for bot in players]
            best, row = costs(view, chosen, rng)
            rows.append(row)
            if options.show and max(row) >= LARGE:
                print(ph.render.text(view), *chosen, "best:", best, np.round(row, 1), sep="\n")
        hands.append(np.array(rows))
    print(f"{sum(len(rows) - 1 for rows in hands):,} choices")
    for column, name in enumerate(["shipped", *options.weights]):
        lost = interval(np.array([rows[:, column].sum() / 4 for rows in hands]), ".2f")
        large = sum((rows[:, column] >= LARGE).sum() for rows in hands)
        print(f"{name}: loses {lost} a hand, and {large} choices cost {LARGE} points or more")


if __name__ == "__main__":
    main()
