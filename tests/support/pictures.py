"""Games that can be checked by eye."""

import pyhearts as ph
from pyhearts import bots
from tests.support.small_games import play

HANDS = ["2C 5C", "2H 3H", "3C 4C", "QS 2D"]
REMOVED = ph.CardSet(ph.Card) - " ".join(HANDS)


def tiny(**options):
    rules = ph.Rules(**{"removed": REMOVED, "pass_cycle": (0,), "pass_count": 1} | options)
    return ph.from_hands(HANDS, rules)


def split(**options):
    """North takes a heart, and South the other with the queen."""
    return play(tiny(**options), "2C 2H 3C 2D 4C QS 5C 3H")


def moon(**options):
    """South takes both tricks."""
    start = ph.from_hands(["4C 5C", "2H 3H", "2C 3C", "QS 2D"], tiny(**options).rules)
    return play(start, "2C 2D 4C 2H 5C 3H 3C QS")


def random_game(players, seed=1, **options):
    rules = ph.Rules(players=players, **options)
    return bots.play_game([bots.RandomBot(seed=seed)] * players, rules, seed=seed)
