"""Means with 95% intervals, from running sums in which each deal is one observation."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from attrs import frozen

Ratio: TypeAlias = tuple[int, int]
"""Two columns of the observations, such as points and hands: the sum of one over the other's."""

# A spread can be judged from this many unusual deals, or from this share of a short match.
_ENOUGH_DEALS, _ENOUGH_SHARE = 10, 0.6


@frozen
class Estimate:
    """A mean and its 95% interval. If too few deals differed to tell, the interval is infinite.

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


class Shape(NamedTuple):
    """How some deals' values are distributed, as far as an interval needs it. In flat memory.

    Two similar bots are level on most deals and far apart on a few. Student's interval is too
    narrow for that, since a sample that has missed the rare deals looks surer than it is.

    Attributes:
        powers: The sums of the values to the powers 0 to 4.
        tally: How often each value came, until there are so many that none can be the usual one.
    """

    powers: tuple[float, ...] = (0.0,) * 5
    tally: Mapping[float, int] = {}

    def plus(self, value: float) -> "Shape":
        powers = tuple([total + value**power for power, total in enumerate(self.powers)])
        if len(self.tally) > _ENOUGH_DEALS:
            return Shape(powers, self.tally)
        key = round(value, 9)
        return Shape(powers, {**self.tally, key: self.tally.get(key, 0) + 1})

    @property
    def can_tell(self) -> bool:
        """Whether enough deals differed from the usual one to show how much deals differ."""
        count, tally = self.powers[0], self.tally
        if not 1 < len(tally) <= _ENOUGH_DEALS:
            return len(tally) > 1
        usual = max(tally.values())
        return usual == 1 or count - usual >= min(_ENOUGH_DEALS, _ENOUGH_SHARE * count)

    @property
    def student(self) -> float:
        """How many standard errors a 95% interval reaches, by Student's distribution."""
        # Imported here, since workers never need it and it is slow to load.
        from scipy.special import stdtrit

        return float(stdtrit(self.powers[0] - 1, 0.975))

    def standard_errors(self, variance: float) -> tuple[float, float]:
        """Below and above a mean of these values, which has this variance. Both may be infinite.

        As in Wilson's interval, the variance is taken to grow with the distance from the mean:
        on both sides if the tails are heavy, and more on the side of the skew. Without excess
        kurtosis both are the usual one. The weights were fitted to benchmarks/stress/intervals.py.
        """
        count = self.powers[0]
        _, mean, m2, m3, m4 = (total / max(count, 1) for total in self.powers)
        if not (self.can_tell and variance and (spread := m2 - mean**2) > 0):
            return math.inf, math.inf
        skew = (m3 - 3 * mean * m2 + 2 * mean**3) / spread**1.5
        kurtosis = (m4 - 4 * mean * m3 + 6 * mean**2 * m2 - 3 * mean**4) / spread**2
        tails = math.sqrt(max(kurtosis + 8 / count - 3, 0))  # A small sample understates it.
        step = self.student / math.sqrt(count)
        pulls = (step * max(0.15 * tails, min(side * skew, tails)) for side in (-1, 1))
        below, above = (math.sqrt(variance) * (pull + math.hypot(pull, 1)) for pull in pulls)
        return below, above

    def estimate(self, mean: float, variance: float) -> Estimate:
        below, above = self.standard_errors(variance)
        reach = 1 if math.isinf(above) else self.student
        return Estimate(mean, mean - reach * below, mean + reach * above)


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

    def mean(self, ratio: Ratio, less: Ratio | None = None) -> tuple[float, float]:
        """A ratio, or the paired difference of two, and the variance of that."""
        mean, variance = self._delta_method({ratio: 1} if less is None else {ratio: 1, less: -1})
        return float(mean), float(variance)

    def share(self, ratio: Ratio, shape: Shape) -> Estimate:
        """A ratio from 0 to 1, with Wilson's interval, which holds up near both ends."""
        share, variance = self.mean(ratio)
        if self.count < 2:
            return Estimate(share, 0.0, 1.0)
        # How many independent games the deals are worth. If too few differed to tell, as in a
        # clean sweep, each counts as one game.
        per_game = 1 / self.count
        if shape.can_tell:
            error = min(shape.standard_errors(variance))  # Wilson's allows for the skew itself.
            per_game = min(error**2 / (share * (1 - share)), per_game)
        pull = shape.student**2 * per_game
        centre = (share + pull / 2) / (1 + pull)
        reach = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
        return Estimate(share, max(centre - reach, 0.0), min(centre + reach, 1.0))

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
