"""What a match has shown: each bot's standing, and the margins between them."""

import math
from collections.abc import Sequence
from itertools import permutations
from typing import TYPE_CHECKING, Any

import attrs
from attrs import field, frozen

import pyhearts as ph
from pyhearts._base.arguments import one_of
from pyhearts.arena.deals import Counts
from pyhearts.arena.estimates import Estimate, Moments, Ratio
from pyhearts.records.internal import rules_to_dict

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_COLUMNS = ("points", "hands", "wins", "games")


@frozen
class Standing:
    """How one bot did.

    Attributes:
        name: The bot's name in this match.
        hands: The hands that it played, counting each of its seats.
        points: Its mean score a hand, for one seat. Lower is better.
        won: The share of the games that went to one of its seats, with ties split. `None` unless
            whole games were played.
        moons: How many times it shot the moon.
        cpu_seconds_per_move: Over its passes and cards, forced ones included. It is the one
            figure that the seed does not fix, so `==` leaves it out.
    """

    name: str
    hands: int
    points: Estimate
    won: Estimate | None
    moons: int
    cpu_seconds_per_move: float = field(eq=False)


@frozen
class Result:
    """A match, as far as it has been played. `print` shows it as a table.

    Attributes:
        rules: The rules played.
        seed: The seed that plays the same match again.
        whole_games: Whether a deal was a whole game rather than one hand.
        deals: How many deals were played in full.
        seatings: How many times each was played.
        standings: One for each bot, in the order given.
    """

    rules: ph.Rules
    seed: int
    whole_games: bool
    deals: int
    seatings: int
    standings: tuple[Standing, ...]
    _margins: tuple[tuple[str, str, Estimate], ...] = field(repr=False)

    def margin(self, bot: str, over: str) -> Estimate:
        """The points a hand of `over` less those of `bot`: above 0 if `bot` is the better.

        Its interval comes from the differences deal by deal, so it is the one to judge by.
        """
        margins = {other: margin for name, other, margin in self._margins if name == bot}
        one_of(bot, "bot", tuple(standing.name for standing in self.standings))
        return margins[one_of(over, "over", tuple(margins))]

    def to_dict(self) -> dict[str, Any]:
        """The result as plain data for `json`. An end that an interval lacks is `None`."""

        def finite(_owner: object, _field: object, value: object) -> object:
            return None if isinstance(value, float) and math.isinf(value) else value

        return {
            "rules": rules_to_dict(self.rules),
            "seed": str(self.seed),  # JavaScript would round a large number.
            "whole_games": self.whole_games,
            "deals": self.deals,
            "seatings": self.seatings,
            "standings": [attrs.asdict(each, value_serializer=finite) for each in self.standings],
            "margins": [
                {"bot": bot, "over": over, **attrs.asdict(margin, value_serializer=finite)}
                for bot, over, margin in self._margins
            ],
        }

    def plot(self) -> "Figure":
        """A Matplotlib figure of the standings and the margins, with their intervals."""
        from pyhearts.arena.plot import draw

        return draw(self)

    def __str__(self) -> str:
        from pyhearts.arena.report import as_text

        return as_text(self)


@frozen
class Tally:
    """The running sums of a match. It is replaced whole, so Ctrl-C never leaves half a deal."""

    moments: Moments
    totals: tuple[Counts, ...]

    @classmethod
    def empty(cls, bots: int) -> "Tally":
        return cls(Moments.empty(bots * len(_COLUMNS)), (Counts(),) * bots)

    def plus(self, deal: Sequence[Counts]) -> "Tally":
        row = [getattr(counts, column) for counts in deal for column in _COLUMNS]
        return Tally(self.moments.plus(row), tuple(map(Counts.__add__, self.totals, deal)))

    def standings(self, names: Sequence[str], whole_games: bool) -> tuple[Standing, ...]:
        return tuple(
            Standing(
                name=name,
                hands=total.hands,
                points=self.moments.mean(_points(bot)),
                won=self.moments.share(_ratio(bot, "wins", "games")) if whole_games else None,
                moons=total.moons,
                cpu_seconds_per_move=total.cpu_seconds / total.moves,
            )
            for bot, (name, total) in enumerate(zip(names, self.totals, strict=True))
        )

    def margins(self, names: Sequence[str]) -> tuple[tuple[str, str, Estimate], ...]:
        return tuple(
            (names[bot], names[over], self.moments.mean(_points(over), less=_points(bot)))
            for bot, over in permutations(range(len(names)), 2)
        )


def _points(bot: int) -> Ratio:
    return _ratio(bot, "points", "hands")


def _ratio(bot: int, top: str, bottom: str) -> Ratio:
    first = bot * len(_COLUMNS)
    return first + _COLUMNS.index(top), first + _COLUMNS.index(bottom)
