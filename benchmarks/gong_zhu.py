"""How well the bots play Gong Zhu, on duplicate deals.

Run: python -m benchmarks.gong_zhu search heuristic --deals 300 --seed 1
"""

import argparse
import random
import time
from statistics import fmean, stdev

import pyhearts as ph
from pyhearts import bots

RULES = ph.Rules.preset("gong_zhu")


class Unexposing:
    """Plays as the bot that it is given, but exposes nothing."""

    def __init__(self, bot):
        self.choose_pass = bot.choose_pass
        self.choose_card = bot.choose_card


BOTS = {
    "random": lambda seed: bots.RandomBot(seed=seed),
    "heuristic": lambda seed: bots.HeuristicBot(),
    "heuristic-unexposing": lambda seed: Unexposing(bots.HeuristicBot()),
    "search": lambda seed: bots.SearchBot(seed=seed),
    "search-unexposing": lambda seed: Unexposing(bots.SearchBot(seed=seed)),
}


def leads(first, second, deals, seed, rules=RULES):
    """For each deal, how many fewer points a seat of the first bot scores than one of the second.

    The bots sit alternately, and then change places.
    """
    rng = random.Random(seed)
    for _ in range(deals):
        hands = ph.new_game(rules, seed=rng.getrandbits(64)).hands
        dealt = ph.from_hands(hands, rules, hand_index=rng.randrange(4))
        lead = 0
        for signs in (-1, 1, -1, 1), (1, -1, 1, -1):
            table = [(first if sign < 0 else second)(rng.getrandbits(64)) for sign in signs]
            scores = bots.advance(dealt, table).sheet[-1].scores
            lead += sum(sign * score for sign, score in zip(signs, scores, strict=True))
        yield lead / 4


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", choices=BOTS)
    parser.add_argument("second", choices=BOTS)
    parser.add_argument("--deals", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args(arguments)
    found = list(leads(BOTS[given.first], BOTS[given.second], given.deals, given.seed))
    error = 1.96 * stdev(found) / len(found) ** 0.5
    print(
        f"{given.first} leads {given.second} by {fmean(found):.1f} ± {error:.1f} points a hand "
        f"(95%, {given.deals} deals, {time.process_time():.0f} s of CPU)."
    )


if __name__ == "__main__":
    main()
