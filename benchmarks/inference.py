"""Inference: the first look at a view, a further sample from it, and a poll for new events.

Positions come from random games, and from a search for the slowest: deals with long suits, under
rules that reveal the most.

Run: python -m benchmarks.inference
"""

import random
import statistics
import time
import timeit
from itertools import takewhile

import pyhearts as ph
from pyhearts.knowledge.inference import _infer
from tests.support.random_games import lopsided_deal, states_from

GAMES = 10
SEARCHED_HANDS = 300
SAMPLES = 20


def median_time(job, rounds):
    return statistics.median(timeit.repeat(job, timer=time.process_time, repeat=rounds, number=1))


def views_in(states):
    return [ph.view(state, state.turn) for state in states if state.turn is not None]


def usual_views(players, rng):
    games = (ph.new_game(ph.Rules(players=players), seed=seed) for seed in range(GAMES))
    return [view for game in games for view in views_in(states_from(game, rng))][::7]


def hard_views(players, rng):
    """The early positions with the largest tables, out of many hands full of voids."""
    views = []
    for _ in range(SEARCHED_HANDS):
        penalties = dict.fromkeys(rng.sample(list(ph.Card), rng.randint(14, 44)), 1)
        changes = rng.choice([{}, {"card_points": penalties}])
        rules = ph.Rules(players=players, pass_cycle=(0,), opening="left_of_dealer", **changes)
        states = states_from(ph.from_hands(lopsided_deal(rules, rng), rules), rng)
        views += views_in(takewhile(lambda state: len(state.tricks) < 5, states))
    return sorted(views, key=lambda view: len(_infer(view).cases[0].deals._ways_from))[-10:]


def first_look(view):
    def job():
        _infer.cache_clear()
        ph.count_deals(view)
        ph.card_probabilities(view)

    return median_time(job, rounds=5)


def further_sample(view, rng):
    seconds = median_time(lambda: [ph.sample_state(view, rng) for _ in range(SAMPLES)], rounds=3)
    return seconds / SAMPLES


def poll(hands):
    """The time to fetch the last card's event, at the end of a game of this many hands."""
    first = ph.new_game(ph.Rules(target=10**9, max_hands=hands), seed=0)
    for state in states_from(first, random.Random(0)):
        if state.turn is not None:
            last = state
    cursor = len(ph.events(last, 0)) - 1
    return median_time(lambda: ph.events(last, 0, cursor), rounds=100)


def main():
    rng = random.Random(0)
    for players in (3, 4, 5, 6):
        usual = usual_views(players, rng)
        looks = [first_look(view) for view in usual]
        slowest = max(*looks, *map(first_look, hard_views(players, rng)))
        sample = statistics.median(further_sample(view, rng) for view in usual[::10])
        print(
            f"{players} players: count and probabilities {statistics.median(looks) * 1e3:.2f} ms "
            f"(median), {slowest * 1e3:.2f} ms (slowest); a further sample {sample * 1e6:.0f} us"
        )
    for hands in (10, 1000):
        print(f"the newest event after {hands} hands: {poll(hands) * 1e6:.0f} us")


if __name__ == "__main__":
    main()
