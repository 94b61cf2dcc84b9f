"""How a move turned out on each of some deals, and what can be concluded from that."""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

import pyhearts as ph

Choice: TypeAlias = ph.Card | ph.MoonChoice | tuple[ph.Card, ...]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

# A smaller gain in the chance to win is within the error of the model that gives such chances.
_LEAST_WIN_GAIN = 0.02


class Sample(NamedTuple):
    """Each array has an item for each deal. Samples that are compared share their deals."""

    choice: Choice
    scores: Floats  # The seat's score for the hand.
    losses: Floats  # That score less the table's mean.
    piles: NDArray[np.int64]  # The cards that the seat's side took, as masks.
    own_moons: Flags
    rival_moons: Flags
    wins: Floats | None  # The chance to win the game, if this hand could end it.


class Estimate(NamedTuple):
    mean: float
    stderr: float

    def __abs__(self) -> "Estimate":
        return Estimate(abs(self.mean), self.stderr)

    def is_clear(self, errors: float = 2) -> bool:
        """Whether it is above zero by more than so many standard errors."""
        return self.mean > errors * self.stderr + 1e-9


def difference(first: Floats | Flags, second: Floats | Flags) -> Estimate:
    """The mean of `first - second`. Taking it deal by deal cancels much of the luck."""
    gaps = np.subtract(first, second, dtype=np.float64)
    stderr = gaps.std(ddof=1) / len(gaps) ** 0.5 if np.ptp(gaps) else 0
    return Estimate(float(gaps.mean()), float(stderr))


def cost_of(move: Sample, best: Sample) -> Estimate:
    """The points that `move` loses, which are none unless they exceed their standard error.

    Cutting off only what is below zero would charge a move that is as good as the best 0.4
    standard errors on average. This charges it 0.24, and is within 0.1 for a move that is worse.
    """
    cost = difference(move.losses, best.losses)
    return cost if cost.is_clear(1) else Estimate(0.0, cost.stderr)


def win_gain(move: Sample, other: Sample) -> float:
    """How much more often `move` wins the game than `other`, or 0 unless it clearly does."""
    if move.wins is None or other.wins is None:
        return 0.0
    gain = difference(move.wins, other.wins)
    return gain.mean if gain.is_clear() and gain.mean >= _LEAST_WIN_GAIN else 0.0


def is_clearly_better(move: Sample, other: Sample) -> bool:
    """By the chance to win where that clearly differs, and otherwise by points."""
    if win_gain(other, move):
        return False
    return bool(win_gain(move, other)) or difference(other.losses, move.losses).is_clear()


def leader(samples: list[Sample]) -> Sample:
    """The one that loses the fewest points, unless another clearly wins the game more often."""
    cheapest = min(samples, key=lambda sample: sample.losses.mean())
    return max([cheapest, *samples], key=lambda sample: win_gain(sample, cheapest))
