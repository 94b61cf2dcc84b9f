"""What a league has shown: a table of ratings, as text, CSV, JSON and a plot."""

import math
from typing import TYPE_CHECKING, Any

from attrs import astuple, field, frozen

import pyhearts as ph
from pyhearts.arena import report, spreadsheets
from pyhearts.arena.estimates import Estimate
from pyhearts.records.files import FilePath, as_path, write_file
from pyhearts.records.rules_json import rules_to_dict

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_COLUMNS = "rank name rating low high points deals hands moons faults stand_in file"


@frozen
class LeagueStanding:
    """How one bot did in a league.

    Attributes:
        name: The bot's name in this league.
        file: The Python file that it came from, if it was entered as one.
        rating: The points a hand that it saves against the league's average bot. Higher is better.
        points: Its mean score a hand, whoever the opponents were.
        deals: The deals that it played.
        hands: The hands that it played, counting each of its seats.
        moons: How many times it shot the moon.
        faults: The moves that it failed to make, for which random ones were played.
        cpu_seconds_per_move: The one figure that the seed does not fix, so `==` leaves it out.
        stand_in: The bot that really played, if this one cannot be started or does not know the
            rules in play.
        log: Its faults, as text for its author. `==` leaves it out too.
    """

    name: str
    file: str | None
    rating: Estimate
    points: float
    deals: int
    hands: int
    moons: int
    faults: int
    cpu_seconds_per_move: float = field(eq=False)
    stand_in: str | None
    log: str = field(eq=False, repr=False)


@frozen
class LeagueResult:
    """A league, as far as it has been played. `print` shows it as a table.

    Attributes:
        rules: The rules played.
        seed: The seed that plays the same league again.
        deals: How many deals every bot has played. A few may have one more, to fill a table.
        seatings: How many times each deal was played.
        standings: One for each bot, best first.
    """

    rules: ph.Rules
    seed: int
    deals: int
    seatings: int
    standings: tuple[LeagueStanding, ...]

    def to_dict(self) -> dict[str, Any]:
        """The result as plain data for `json`. An end that an interval lacks is `None`."""
        standings = [report.plain(each) for each in self.standings]
        return {
            "rules": rules_to_dict(self.rules, for_display=True),
            "seed": str(self.seed),  # JavaScript would round a large number.
            "deals": self.deals,
            "seatings": self.seatings,
            "standings": [{k: v for k, v in each.items() if k != "log"} for each in standings],
        }

    def to_csv(self, path: FilePath) -> None:
        """Write a row for each bot, best first. The same league gives the same file."""
        rows = (
            [
                *(rank, spreadsheets.as_text(each.name)),
                *(f"{figure:z.4f}" for figure in (*astuple(each.rating), each.points)),
                *(each.deals, each.hands, each.moons, each.faults),
                *(spreadsheets.as_text(text or "") for text in (each.stand_in, each.file)),
            ]
            for rank, each in enumerate(self.standings, 1)
        )
        texts = (_label(each) + (each.file or "") for each in self.standings)
        header = spreadsheets.header(_COLUMNS, texts)
        write_file(as_path(path), header + spreadsheets.encoded(rows))

    def plot(self) -> "Figure":
        """A Matplotlib figure of the ratings, with their intervals."""
        from pyhearts.arena.plot import Panel, draw  # Matplotlib is slow to load.

        rows = [
            (
                _label(each) + (f", {report.counted(each.faults, 'fault')}" if each.faults else ""),
                each.rating,
            )
            for each in self.standings
        ]
        title = "Rating, in points a hand (higher is better)"
        return draw(self._heading(), [Panel(title, rows, marks_zero=True)])

    def __str__(self) -> str:
        titles = ["", "bot", "rating", "points a hand", "moons", "faults", "CPU a move"]
        rows = (
            [
                *(str(rank), _label(each), str(each.rating), f"{each.points:z.2f}"),
                *(f"{each.moons:,}", f"{each.faults:,}"),
                report.duration(each.cpu_seconds_per_move) if each.cpu_seconds_per_move else "",
            ]
            for rank, each in enumerate(self.standings, 1)
        )
        notes = ["A rating is the points a hand that a bot saves against the league's average."]
        if any(math.isinf(each.rating.high) for each in self.standings):
            notes.append("Where it has no interval, too few deals differed to tell.")
        if any(each.faults for each in self.standings):
            notes.append("A fault is a move that the bot failed to make, so it was made at random.")
        return "\n".join([self._heading(), "", *report.table(titles, rows), "", *notes])

    def _heading(self) -> str:
        played = f"{report.counted(self.deals, 'deal')} each in {self.seatings} seatings"
        return f"{len(self.standings)} bots, {played}, seed {self.seed}. Intervals are 95%."


def _label(standing: LeagueStanding) -> str:
    return report.label(standing.name, standing.stand_in)
