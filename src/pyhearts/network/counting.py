"""Counts cards as a player would: the tricks that a suit must lose, and who will take this one.

Like `features`, it runs both as it stands and compiled.
"""

from math import comb
from typing import Any

import numpy as np

from pyhearts.network.inputs import SLOTS


def count(mask: int) -> int:
    return mask.bit_count()


def length(mask: int) -> int:
    return mask.bit_length()


def _chances_to_take() -> Any:
    """By inclusion and exclusion, over the sets of seats that hold higher cards and no lower."""
    chances, cards = np.zeros((SLOTS + 1, SLOTS + 1, 13, 13)), np.arange(13)
    chances[0] = 1
    for holders in range(1, SLOTS + 1):
        miss = [(1 - seats / holders) ** cards for seats in range(holders + 1)]
        for stuck in range(holders + 1):
            all_hold = sum((-1) ** n * comb(stuck, n) * miss[n] for n in range(stuck + 1))
            are_stuck = (-1) ** stuck * np.outer(all_hold, miss[stuck])
            for later in range(stuck, holders + 1):
                chances[holders, later] += comb(later, stuck) * are_stuck
    return chances


CHANCE_TO_TAKE = _chances_to_take()
"""That a card takes the trick, if every later seat ducks when it can.

Its axes are the seats that may hold the suit, those of them that have still to play, and the unseen
cards above and below this one. Each unseen card is as likely to be with one holder as with another.
"""


def losers(mine: int, theirs: int, longest: int) -> int:
    """The tricks lost by leading a suit from the top, if no other seat has over `longest` of it."""
    winners = count(mine >> length(theirs))
    return max(min(count(mine) - winners, longest - winners, count(theirs & -(mine & -mine))), 0)


def prospects(mine: int, theirs: int, holders: int) -> tuple[int, int, float]:
    """A suit's losers at worst, its likely losers, and the chance that it cannot lose the lead."""
    if not (mine and theirs and holders):
        return 0, 0, 1.0
    unseen, below = count(theirs), count(theirs & (mine & -mine) - 1)
    worst = losers(mine, theirs, unseen)
    likely = losers(mine, theirs, min(unseen // holders + 1, unseen)) if worst else 0
    return worst, likely, float(CHANCE_TO_TAKE[holders, holders, unseen - below, below])


COMPILED = (losers, prospects)
