"""The running sums of a match or a league, in which each deal is one observation."""

import operator
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from attrs import astuple, frozen

from pyhearts.arena.deals import Played
from pyhearts.arena.estimates import Estimate, Moments, Ratio, Shape

_WHOLE_WIN = 60  # Divides evenly among any number of tied seats.


class Counts(NamedTuple):
    """What one bot did, summed over its seats. Wins and games are in parts of `_WHOLE_WIN`."""

    points: int = 0
    hands: int = 0
    wins: int = 0
    games: int = 0
    moons: int = 0
    faults: int = 0
    moves: int = 0
    cpu_seconds: float = 0.0

    def plus(self, other: "Counts") -> "Counts":
        return Counts(*map(operator.add, self, other))

    @property
    def points_a_hand(self) -> float:
        return self.points / self.hands

    @property
    def cpu_seconds_per_move(self) -> float:
        return self.cpu_seconds / max(self.moves, 1)


_COLUMNS = ("points", "hands", "wins", "games")
_columns_of = operator.attrgetter(*_COLUMNS)


def count(deal: Sequence[Played]) -> dict[int, Counts]:
    """Each bot's counts over all the seatings of a deal, in the order of the bots' numbers."""
    counts = dict.fromkeys(
        sorted({bot for game in deal for bot in game.seating}), Counts(games=_WHOLE_WIN * len(deal))
    )
    for game in deal:
        for seat, (bot, conduct) in enumerate(zip(game.seating, game.conduct, strict=True)):
            counts[bot] = counts[bot].plus(
                Counts(
                    points=sum(hand.scores[seat] for hand in game.hands),
                    hands=len(game.hands),
                    wins=_WHOLE_WIN // len(game.winners) if seat in game.winners else 0,
                    moons=sum(hand.shooter == seat for hand in game.hands),
                    faults=conduct.faults,
                    moves=conduct.moves,
                    cpu_seconds=conduct.cpu_seconds,
                )
            )
    return counts


@frozen
class Tally:
    """A match's sums. It is replaced whole, so Ctrl-C never leaves half a deal."""

    moments: Moments
    totals: tuple[Counts, ...]
    point_shapes: tuple[Shape, ...]
    win_shapes: tuple[Shape, ...]
    margin_shapes: Mapping[tuple[int, int], Shape]

    @classmethod
    def empty(cls, bots: int) -> "Tally":
        shapes, pairs = (Shape(),) * bots, dict.fromkeys(combinations(range(bots), 2), Shape())
        return cls(Moments.empty(bots * len(_COLUMNS)), (Counts(),) * bots, shapes, shapes, pairs)

    def plus(self, deal: Sequence[Counts]) -> "Tally":
        points = [counts.points_a_hand for counts in deal]
        return Tally(
            self.moments.plus([value for counts in deal for value in _columns_of(counts)]),
            tuple(map(Counts.plus, self.totals, deal)),
            tuple(map(Shape.plus, self.point_shapes, points)),
            tuple(map(Shape.plus, self.win_shapes, [each.wins / each.games for each in deal])),
            {
                (bot, over): shape.plus(points[over] - points[bot])
                for (bot, over), shape in self.margin_shapes.items()
            },
        )

    def points(self, bot: int) -> Estimate:
        return self.point_shapes[bot].estimate(*self.moments.mean(_points(bot)))

    def won(self, bot: int) -> Estimate:
        return self.moments.share(_ratio(bot, "wins", "games"), self.win_shapes[bot])

    def margin(self, bot: int, over: int) -> Estimate:
        if bot > over:
            mean, low, high = astuple(self.margin(over, bot))
            return Estimate(0 - mean, -high, -low)
        return self.margin_shapes[bot, over].estimate(*self.margin_and_variance(bot, over))

    def margin_and_variance(self, bot: int, over: int) -> tuple[float, float]:
        return self.moments.mean(_points(over), less=_points(bot))

    def never_differed(self, bot: int, over: int) -> bool:
        return set(self.margin_shapes[min(bot, over), max(bot, over)].tally) == {0}


def _points(bot: int) -> Ratio:
    return _ratio(bot, "points", "hands")


def _ratio(bot: int, top: str, bottom: str) -> Ratio:
    first = bot * len(_COLUMNS)
    return first + _COLUMNS.index(top), first + _COLUMNS.index(bottom)
