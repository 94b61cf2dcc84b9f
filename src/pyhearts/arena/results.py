"""What a match has shown: each bot's standing, and the margins between them."""

import math
from collections.abc import Iterator
from itertools import combinations
from typing import TYPE_CHECKING, Any, Literal

from attrs import field, frozen

import pyhearts as ph
from pyhearts.arena import report, sequential
from pyhearts.arena.estimates import Estimate
from pyhearts.arena.sequential import Sprt
from pyhearts.core.arguments import one_of
from pyhearts.records.rules_json import rules_to_dict

if TYPE_CHECKING:
    from matplotlib.figure import Figure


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
        stand_in: The bot that really played, if this one does not know the rules in play.
    """

    name: str
    hands: int
    points: Estimate
    won: Estimate | None
    moons: int
    cpu_seconds_per_move: float = field(eq=False)
    stand_in: str | None = None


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
        sprt: The match's sequential test, if it has one.
        llr: That test's log-likelihood ratio, which is above 0 if `h1` is the likelier.
    """

    rules: ph.Rules
    seed: int
    whole_games: bool
    deals: int
    seatings: int
    standings: tuple[Standing, ...]
    _margins: tuple[tuple[str, str, Estimate], ...] = field(repr=False)
    sprt: Sprt | None = None
    llr: float = 0.0

    @property
    def accepted(self) -> Literal["h0", "h1"] | None:
        """The sequential test's answer, or `None` if there is none yet."""
        return None if self.sprt is None else sequential.accepted(self.sprt, self.llr)

    def margin(self, bot: str, over: str) -> Estimate:
        """The points a hand of `over` less those of `bot`: above 0 if `bot` is the better.

        Its interval comes from the differences deal by deal, so it is the one to judge by.
        """
        margins = {other: margin for name, other, margin in self._margins if name == bot}
        one_of(bot, "bot", tuple(standing.name for standing in self.standings))
        return margins[one_of(over, "over", tuple(margins))]

    def to_dict(self) -> dict[str, Any]:
        """The result as plain data for `json`. An end that an interval lacks is `None`."""
        data = {
            "rules": rules_to_dict(self.rules, for_display=True),
            "seed": str(self.seed),  # JavaScript would round a large number.
            "whole_games": self.whole_games,
            "deals": self.deals,
            "seatings": self.seatings,
            "standings": [report.plain(each) for each in self.standings],
            "margins": [
                {"bot": bot, "over": over, **report.plain(margin)}
                for bot, over, margin in self._margins
            ],
        }
        if self.sprt is not None:
            data["sprt"] = {**report.plain(self.sprt), "llr": self.llr, "accepted": self.accepted}
        return data

    def plot(self) -> "Figure":
        """A Matplotlib figure of the standings and the margins, with their intervals."""
        from pyhearts.arena.plot import Panel, draw  # Matplotlib is slow to load.

        points = [(_label(each), each.points) for each in self.standings]
        margins = [(f"{bot} over {other}", margin) for bot, other, margin in self._ranked_pairs()]
        panels = [
            Panel("Points a hand (fewer is better)", points),
            Panel("Margin, in points a hand", margins, marks_zero=True),
        ]
        if wins := [(_label(each), each.won) for each in self.standings if each.won]:
            panels.append(Panel("Games won", wins, is_share=True))
        return draw(self._heading(), panels)

    def __str__(self) -> str:
        won = ["games won"] if self.whole_games else []
        titles = ["bot", "points a hand", *won, "hands", "moons", "CPU a move"]
        table = report.table(titles, map(_cells, self.standings))
        verdicts = [_verdict(*pair) for pair in self._ranked_pairs()]
        return "\n".join([self._heading(), "", *table, "", *verdicts, *self._test_verdict()])

    def _heading(self) -> str:
        played = report.counted(self.deals, "game" if self.whole_games else "deal")
        intervals = "Intervals are 95%." if self.deals > 1 else "An interval needs more."
        return f"{played} in {self.seatings} seatings, seed {self.seed}. {intervals}"

    def _ranked_pairs(self) -> Iterator[tuple[str, str, Estimate]]:
        """Each pair of bots with the better first, by their names for showing, and its margin."""
        ranked = sorted(self.standings, key=lambda standing: standing.points.mean)
        for better, worse in combinations(ranked, 2):
            yield _label(better), _label(worse), self.margin(better.name, worse.name)

    def _test_verdict(self) -> Iterator[str]:
        if (test := self.sprt) is None:
            return
        low, high = sequential.bounds(test)
        limits = f"{low:.2f} and {high:.2f}"
        yield f"SPRT: the log-likelihood ratio is {self.llr:z.2f}, and its bounds are {limits}."
        margin = "the margin of {} over {}".format(*map(_label, self.standings))
        yield {
            "h1": f"H1 is accepted: {margin} is more than {test.h0:g}.",
            "h0": f"H0 is accepted: {margin} is less than {test.h1:g}.",
            None: "The test has no answer yet: it needs more deals.",
        }[self.accepted]


def _label(standing: Standing) -> str:
    return report.label(standing.name, standing.stand_in)


def _cells(each: Standing) -> list[str]:
    won = [] if each.won is None else [f"{each.won:.1%}"]
    time = report.duration(each.cpu_seconds_per_move)
    return [_label(each), f"{each.points}", *won, f"{each.hands:,}", f"{each.moons:,}", time]


def _verdict(better: str, worse: str, margin: Estimate) -> str:
    if margin.low > 0:
        return f"{better} beats {worse} by {margin} points a hand."
    if margin.low == margin.high:
        return f"{better} and {worse} are level on every deal."
    doubt = (
        "but too few deals differed to tell" if math.isinf(margin.high) else "which may be chance"
    )
    if margin.mean == 0:
        return f"{better} and {worse} are level so far, {doubt}."
    return f"{better} leads {worse} by {margin} points a hand, {doubt}."
