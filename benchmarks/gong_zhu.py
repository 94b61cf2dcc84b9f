"""How well the bots play Gong Zhu, on duplicate deals.

Run: python -m benchmarks.gong_zhu match search heuristic --deals 400
     python -m benchmarks.gong_zhu exposing search heuristic --deals 600
"""

import argparse
import random
import time
from statistics import fmean, stdev

import pyhearts as ph
from pyhearts import bots

RULES = ph.Rules.preset("gong_zhu")
SEATS = range(RULES.players)
BOTS = {"random": "RandomBot", "heuristic": "HeuristicBot", "search": "SearchBot"}


def lead(state, table, seats):
    """How many fewer points each of these seats scores in the hand than each of the others."""
    scores = bots.advance(state, table).sheet[-1].scores
    others = fmean(scores[seat] for seat in SEATS if seat not in seats)
    return others - fmean(scores[seat] for seat in seats)


def match(first, second, dealt, seed):
    """The first bot's lead. The two sit alternately, and then change places."""
    leads = []
    for seats in (0, 2), (1, 3):
        table = [(first if seat in seats else second)(seed=seed + seat) for seat in SEATS]
        leads.append(lead(dealt, table, seats))
    return fmean(leads)


def exposing(first, second, dealt, seed):
    """What the first bot gains by its exposing, alone in each seat among three of the second."""
    gains = []
    for seat in SEATS:
        cards = first(seed=seed).choose_exposure(ph.view(dealt, seat))
        if not cards:  # Both hands would be the same.
            gains.append(0)
            continue
        leads = []
        for exposed in cards, ():
            table = [(first if each == seat else second)(seed=seed + each) for each in SEATS]
            leads.append(lead(ph.expose(dealt, seat, exposed), table, [seat]))
        gains.append(leads[0] - leads[1])
    return fmean(gains)


def main(arguments=None):
    measures = {"match": match, "exposing": exposing}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("bots", nargs=2, choices=BOTS)
    parser.add_argument("--deals", type=int, default=400)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args(arguments)
    first, second = (getattr(bots, BOTS[name]) for name in given.bots)
    rng = random.Random(given.seed)
    found = []
    for _ in range(given.deals):
        hands = ph.new_game(RULES, seed=rng.getrandbits(64)).hands
        dealt = ph.from_hands(hands, RULES, hand_index=rng.randrange(4))
        found.append(measures[given.measure](first, second, dealt, rng.getrandbits(64)))
    error = 1.96 * stdev(found) / len(found) ** 0.5
    print(
        f"{given.measure} {' '.join(given.bots)}: {fmean(found):+.1f} ± {error:.1f} points a hand "
        f"(95%, {given.deals} deals, {time.process_time():.0f} s of CPU)"
    )


if __name__ == "__main__":
    main()
