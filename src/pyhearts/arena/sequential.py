"""The test that lets a match stop as soon as it has its answer."""

import math
from numbers import Real
from typing import Literal

from attrs import field, frozen

import pyhearts as ph
from pyhearts._base.text import quote
from pyhearts.arena.estimates import Shape

# An early variance that is low by chance would end the test with a wrong answer. So it is raised,
# which costs about this many more deals and keeps the error rates that the stress run measures.
_CAUTION = 20


def _number(value: float) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not abs(value) < 1e15:
        raise ph.HeartsError(f"A sequential test needs numbers, not {quote(value)}.")
    return float(value)


@frozen
class Sprt:
    """A sequential probability ratio test of the first bot's margin over the second.

    Attributes:
        h0: A margin, in points a hand, at which the first bot should fail the test.
        h1: A higher margin, at which it should pass. Between the two, either may happen.
        alpha: The chance of accepting `h1` if the margin is `h0`.
        beta: The chance of accepting `h0` if the margin is `h1`.
    """

    h0: float = field(converter=_number)
    h1: float = field(converter=_number)
    alpha: float = field(default=0.05, converter=_number)
    beta: float = field(default=0.05, converter=_number)

    def __attrs_post_init__(self) -> None:
        if self.h0 >= self.h1:
            raise ph.HeartsError(f"h0 must be below h1, but they are {self.h0:g} and {self.h1:g}.")
        if not (0 < self.alpha < 0.5 and 0 < self.beta < 0.5):
            raise ph.HeartsError("alpha and beta must each be above 0 and below 0.5.")


def log_likelihood_ratio(test: Sprt, shape: Shape, margin: float, variance: float) -> float:
    """The evidence for `h1` over `h0`. It is 0 while too few deals have differed to tell.

    The margin's likelihood is Student's, with the standard errors that its interval has.
    """
    deals = shape.powers[0]
    below, above = shape.standard_errors(variance * (1 + _CAUTION / deals))
    against_h0, against_h1 = (
        math.log1p(((margin - h) / (below if h < margin else above)) ** 2 / max(deals - 1, 1))
        for h in (test.h0, test.h1)
    )
    return deals / 2 * (against_h0 - against_h1)


def bounds(test: Sprt) -> tuple[float, float]:
    """Wald's limits: the ratios at which `h0`, and `h1`, are accepted."""
    return math.log(test.beta / (1 - test.alpha)), math.log((1 - test.beta) / test.alpha)


def accepted(test: Sprt, ratio: float) -> Literal["h0", "h1"] | None:
    low, high = bounds(test)
    return "h0" if ratio <= low else "h1" if ratio >= high else None
