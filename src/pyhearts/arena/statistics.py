"""Means with 95% intervals, ratings and the sequential test, from the table of hands.

Each deal is one observation, and only sums of them are kept.
"""

import math
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any, Literal, NamedTuple, TypeAlias

from attrs import field, frozen

import pyhearts as ph
from pyhearts.arena.hands import MOST_FAULTS_LOGGED, Counts, PlayedDeal, count_by_bot

Matrix: TypeAlias = Any  # A NumPy array.
Ratio: TypeAlias = tuple[int, int]
"""Two columns of the observations, such as points and hands: the sum of one over the other's."""

# A spread can be judged from this many unusual deals, or from this share of a short match.
_ENOUGH_DEALS = 10
_ENOUGH_SHARE = 0.6
# An early variance that is low by chance would end the sequential test with a wrong answer. So it
# is raised, which costs about this many more deals and keeps the test's error rates.
_CAUTION = 20
_COLUMNS = ("points", "hands", "wins", "games")  # A match's sums have these for each bot.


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
    """How some deals' values are distributed, as far as an interval needs it.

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
        count = self.powers[0]
        tally = self.tally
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
        kurtosis both are the usual one. benchmarks/stress/intervals.py measures both.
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

    def estimate_share(self, share: float, variance: float) -> Estimate:
        """A mean from 0 to 1, with Wilson's interval, which holds up near both ends."""
        if self.powers[0] < 2:
            return Estimate(share, 0.0, 1.0)
        # How many independent games the deals are worth. If too few differed to tell, as in a
        # clean sweep, each counts as one game.
        per_game = 1 / self.powers[0]
        if self.can_tell:
            error = min(self.standard_errors(variance))  # Wilson's allows for the skew itself.
            per_game = min(error**2 / (share * (1 - share)), per_game)
        pull = self.student**2 * per_game
        centre = (share + pull / 2) / (1 + pull)
        reach = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
        return Estimate(share, max(centre - reach, 0.0), min(centre + reach, 1.0))


def outer_square(row: Sequence[float]) -> Matrix:
    """That of `[1, *row]`. A sum of these has the rows' count, their sums and their products."""
    import numpy as np  # It is slow to load, and a bot's process does not need it.

    return np.outer([1.0, *row], [1.0, *row])


def mean_of_ratios(sums: Matrix, signs: Mapping[Ratio, int]) -> tuple[float, float]:
    """A signed sum of ratios, and its variance by the delta method: games differ in length."""
    count, *totals = sums[0].tolist()
    mean = 0.0
    slopes = [0.0] * len(totals)
    for (top, bottom), sign in signs.items():
        ratio = sign * totals[top] / totals[bottom]
        mean += ratio
        slopes[top] += sign / totals[bottom]
        slopes[bottom] -= ratio / totals[bottom]
    squares = max(float(slopes @ sums[1:, 1:] @ slopes), 0)
    return mean, squares * count / max(count - 1, 1)


@frozen
class Sprt:
    """A sequential probability ratio test of the first bot's margin over the second.

    Attributes:
        h0: A margin, in points a hand, at which the first bot should fail the test.
        h1: A higher margin, at which it should pass. Between the two, either may happen.
        alpha: The chance of accepting `h1` if the margin is `h0`.
        beta: The chance of accepting `h0` if the margin is `h1`.
    """

    h0: float = field(converter=float)
    h1: float = field(converter=float)
    alpha: float = field(default=0.05, converter=float)
    beta: float = field(default=0.05, converter=float)

    def __attrs_post_init__(self) -> None:
        if not -1e15 < self.h0 < self.h1 < 1e15:
            raise ph.HeartsError(
                f"h0 must be below h1, and both finite, but they are {self.h0:g} and {self.h1:g}."
            )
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


def decision(test: Sprt, ratio: float) -> Literal["h0", "h1"] | None:
    low, high = bounds(test)
    if ratio <= low:
        return "h0"
    return "h1" if ratio >= high else None


@frozen
class MatchTally:
    """The sums of bots that all play every deal. Ctrl-C cannot leave it with half a deal."""

    sums: Matrix
    totals: tuple[Counts, ...]
    point_shapes: tuple[Shape, ...]
    win_shapes: tuple[Shape, ...]
    margin_shapes: Mapping[tuple[int, int], Shape]

    @classmethod
    def empty(cls, bots: int) -> "MatchTally":
        shapes = (Shape(),) * bots
        pairs = dict.fromkeys(combinations(range(bots), 2), Shape())
        return cls(0, (Counts(),) * bots, shapes, shapes, pairs)

    def plus(self, deal: PlayedDeal) -> "MatchTally":
        counts = count_by_bot(deal).values()
        points = [each.points_a_hand for each in counts]
        row = [getattr(each, column) for each in counts for column in _COLUMNS]
        return MatchTally(
            self.sums + outer_square(row),
            tuple(map(Counts.plus, self.totals, counts)),
            tuple(map(Shape.plus, self.point_shapes, points)),
            tuple(map(Shape.plus, self.win_shapes, [each.wins / each.games for each in counts])),
            {
                (bot, over): shape.plus(points[over] - points[bot])
                for (bot, over), shape in self.margin_shapes.items()
            },
        )

    @property
    def deals(self) -> int:
        return self.totals[0].deals

    def points(self, bot: int) -> Estimate:
        ratio = _ratio(bot, "points", "hands")
        return self.point_shapes[bot].estimate(*mean_of_ratios(self.sums, {ratio: 1}))

    def won(self, bot: int) -> Estimate:
        ratio = _ratio(bot, "wins", "games")
        return self.win_shapes[bot].estimate_share(*mean_of_ratios(self.sums, {ratio: 1}))

    def margin(self, bot: int, over: int) -> Estimate:
        if bot > over:
            theirs = self.margin(over, bot)
            return Estimate(0 - theirs.mean, -theirs.high, -theirs.low)  # `-0.0` would show.
        return self.margin_shapes[bot, over].estimate(*self._margin_and_variance(bot, over))

    def never_differed(self, bot: int, over: int) -> bool:
        return set(self.margin_shapes[min(bot, over), max(bot, over)].tally) == {0}

    def log_likelihood_ratio(self, test: Sprt) -> float:
        if not self.deals:
            return 0.0
        shape = self.margin_shapes[0, 1]
        return log_likelihood_ratio(test, shape, *self._margin_and_variance(0, 1))

    def _margin_and_variance(self, bot: int, over: int) -> tuple[float, float]:
        signs = {_ratio(over, "points", "hands"): 1, _ratio(bot, "points", "hands"): -1}
        return mean_of_ratios(self.sums, signs)


def _ratio(bot: int, top: str, bottom: str) -> Ratio:
    first = bot * len(_COLUMNS)
    return first + _COLUMNS.index(top), first + _COLUMNS.index(bottom)


@frozen
class LeagueTally:
    """The sums of bots at tables that change. It is replaced whole, a block at a time.

    A bot's lead on a deal is its table's mean points a hand, less its own.

    Attributes:
        blocks: How many blocks it has.
        deals: How many deals, at all the tables together.
        totals: Each bot's counts.
        logs: Each bot's first faults.
        shapes: Those of each bot's leads.
        tables: For each set of bots that has met, the sum of the `outer_square`s of their leads.
    """

    blocks: int
    deals: int
    totals: Sequence[Counts]
    logs: Sequence[Sequence[str]]
    shapes: Sequence[Shape]
    tables: Mapping[tuple[int, ...], Matrix]

    @classmethod
    def empty(cls, bots: int) -> "LeagueTally":
        return cls(0, 0, [Counts()] * bots, [()] * bots, [Shape()] * bots, {})

    def plus(self, block: Sequence[PlayedDeal]) -> "LeagueTally":
        totals = list(self.totals)
        logs = list(self.logs)
        shapes = list(self.shapes)
        tables = dict(self.tables)
        for deal in block:
            counts = count_by_bot(deal)
            mean = sum(each.points_a_hand for each in counts.values()) / len(counts)
            leads = {bot: mean - each.points_a_hand for bot, each in counts.items()}
            table = tuple(leads)
            tables[table] = tables.get(table, 0) + outer_square(list(leads.values()))
            for bot, lead in leads.items():
                totals[bot] = totals[bot].plus(counts[bot])
                shapes[bot] = shapes[bot].plus(lead)
            for game in deal:
                for bot, conduct in zip(game.seating, game.conduct, strict=True):
                    logs[bot] = [*logs[bot], *conduct.log][:MOST_FAULTS_LOGGED]
        return LeagueTally(self.blocks + 1, self.deals + len(block), totals, logs, shapes, tables)

    def ratings(self) -> list[Estimate]:
        """The points a hand that each bot saves against the average bot.

        They are a least-squares fit, in which a bot's lead is its rating less its table's mean
        rating. The variance is the sandwich estimate, with each deal as one cluster.
        """
        import numpy as np

        bots = len(self.totals)
        tables = np.array(list(self.tables))
        sums = np.array(list(self.tables.values()))
        size = tables.shape[1]
        pairs = tables[:, :, None], tables[:, None, :]

        normal = np.zeros((bots, bots))
        np.add.at(normal, pairs, sums[:, :1, :1] * (np.eye(size) - 1 / size))
        inverse = np.linalg.pinv(normal, rtol=1e-9, hermitian=True)
        ratings = inverse @ np.bincount(tables.ravel(), sums[:, 0, 1:].ravel(), bots)

        # A deal's residuals are `to_residuals @ [1, *leads]`.
        fitted = ratings[tables] - ratings[tables].mean(axis=1, keepdims=True)
        identities = np.tile(np.eye(size), (len(tables), 1, 1))
        to_residuals = np.concatenate([-fitted[:, :, None], identities], axis=2)
        squares = np.zeros((bots, bots))
        np.add.at(squares, pairs, to_residuals @ sums @ to_residuals.mT)
        variances = np.diag(inverse @ squares @ inverse)

        # Bots can be compared only if a chain of meetings joins them all.
        is_joined = np.linalg.matrix_rank(normal, rtol=1e-9, hermitian=True) == bots - 1
        observed = self.deals * (size - 1)
        scale = observed / (observed - bots + 1) if is_joined and observed >= bots else 0
        # Rounded, so that bots that are exactly level come out so. A variance of 0 has no interval.
        ratings = ratings.round(12) + 0.0
        variances = variances.round(12).clip(min=0) * scale
        return list(map(Shape.estimate, self.shapes, ratings.tolist(), variances.tolist()))
