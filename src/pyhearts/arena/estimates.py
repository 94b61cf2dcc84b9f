"""Means with 95% intervals, from running sums in which each deal is one observation."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TypeAlias

from attrs import frozen

Ratio: TypeAlias = tuple[int, int]
"""Two columns of the observations, such as points and hands: the sum of one over the other's."""


@frozen
class Estimate:
    """A mean and its 95% interval. After a single deal, the interval is all that is possible.

    Attributes:
        mean: The value measured.
        low: The interval's lower end.
        high: The interval's upper end.
    """

    mean: float
    low: float
    high: float

    def __format__(self, spec: str) -> str:
        spec = spec or "z.2f"
        if math.isinf(self.high):
            return format(self.mean, spec)
        return f"{self.mean:{spec}} ({self.low:{spec}} to {self.high:{spec}})"

    def __str__(self) -> str:
        return format(self)


@frozen
class Moments:
    """The sums of some columns of whole numbers, and of their products. Exact, in flat memory."""

    count: int
    sums: tuple[int, ...]
    products: tuple[tuple[int, ...], ...]

    @classmethod
    def empty(cls, columns: int) -> "Moments":
        return cls(0, (0,) * columns, ((0,) * columns,) * columns)

    def plus(self, row: Sequence[int]) -> "Moments":
        def add(sums: Sequence[int], times: int) -> tuple[int, ...]:
            return tuple(total + times * value for total, value in zip(sums, row, strict=True))

        return Moments(self.count + 1, add(self.sums, 1), tuple(map(add, self.products, row)))

    def mean(self, ratio: Ratio, less: Ratio | None = None) -> Estimate:
        """A ratio, or the paired difference of two, with Student's interval."""
        mean, variance = self._delta_method({ratio: 1} if less is None else {ratio: 1, less: -1})
        reach = self._t() * math.sqrt(variance) if self.count > 1 else math.inf
        return Estimate(float(mean), mean - reach, mean + reach)

    def share(self, ratio: Ratio) -> Estimate:
        """A ratio from 0 to 1, with Wilson's interval, which holds up near both ends."""
        share, variance = self._delta_method({ratio: 1})
        if self.count < 2:
            return Estimate(float(share), 0.0, 1.0)
        # How many independent games the deals are worth. A clean sweep cannot tell, so it
        # counts as one game a deal.
        per_game = variance / (share * (1 - share)) if 0 < share < 1 else 1 / self.count
        pull = self._t() ** 2 * per_game
        centre = (share + pull / 2) / (1 + pull)
        reach = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
        return Estimate(float(share), max(centre - reach, 0.0), min(centre + reach, 1.0))

    def _delta_method(self, signs: Mapping[Ratio, int]) -> tuple[Fraction, Fraction]:
        """A signed sum of ratios, and its variance. Games differ in length, so both parts vary."""
        value = Fraction()
        slopes: list[tuple[int, Fraction]] = []
        for (top, bottom), sign in signs.items():
            ratio = Fraction(sign * self.sums[top], self.sums[bottom])
            value += ratio
            slopes += [
                (top, Fraction(sign, self.sums[bottom])),
                (bottom, -ratio / self.sums[bottom]),
            ]
        squares = sum(
            (a * b * self.products[i][j] for i, a in slopes for j, b in slopes), Fraction()
        )
        return value, squares * self.count / max(self.count - 1, 1)

    def _t(self) -> float:
        # Imported here, since workers never need it and it is slow to load.
        from scipy.special import stdtrit

        return float(stdtrit(self.count - 1, 0.975))
