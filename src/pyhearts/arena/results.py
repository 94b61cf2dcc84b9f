"""What a match or a league has shown: as values, a table, JSON, CSV, a plot and logs of faults."""

import io
import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, permutations
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import attrs
from attrs import field, frozen

import pyhearts as ph
from pyhearts.arena.hands import MOST_FAULTS_LOGGED, csv_header, csv_lines, csv_text
from pyhearts.arena.runner import Plan
from pyhearts.arena.statistics import Estimate, LeagueTally, MatchTally, Sprt, bounds, decision
from pyhearts.core.arguments import one_of
from pyhearts.records.files import FilePath, as_path, reporting, write_file
from pyhearts.records.json_values import Json
from pyhearts.records.rules_json import rules_to_dict
from pyhearts.render.wording import printable, printable_lines

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_LEAGUE_COLUMNS = "rank name rating low high points deals hands moons faults stand_in file"
_IN_PROCESS = "The bots ran in one process with no time limit, so they could share what they saw."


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
        in_process: Whether the bots ran in the caller's process. `==` leaves it out.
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
    in_process: bool = field(default=False, eq=False)

    @property
    def accepted(self) -> Literal["h0", "h1"] | None:
        """The sequential test's answer, or `None` if there is none yet."""
        return None if self.sprt is None else decision(self.sprt, self.llr)

    def margin(self, bot: str, over: str) -> Estimate:
        """The points a hand of `over` less those of `bot`: above 0 if `bot` is the better.

        Its interval comes from the differences deal by deal, so it is the one to judge by.
        """
        one_of(bot, "bot", tuple(standing.name for standing in self.standings))
        margins = {other: margin for name, other, margin in self._margins if name == bot}
        return margins[one_of(over, "over", tuple(margins))]

    def to_dict(self) -> dict[str, Json]:
        """The result as plain data for `json`. An end that an interval lacks is `None`."""
        data = _as_data(self, whole_games=self.whole_games)
        data["margins"] = [
            {"bot": bot, "over": over, **_plain(margin)} for bot, over, margin in self._margins
        ]
        if self.sprt is not None:
            data["sprt"] = {**_plain(self.sprt), "llr": self.llr, "accepted": self.accepted}
        return data

    def plot(self) -> "Figure":
        """A Matplotlib figure of the standings and the margins, with their intervals."""
        from pyhearts.arena.plot import Panel, draw_panels  # Matplotlib is slow to load.

        points = [(_label(each), each.points) for each in self.standings]
        margins = [(f"{bot} over {other}", margin) for bot, other, margin in self._ranked_pairs()]
        panels = [
            Panel("Points a hand (fewer is better)", points),
            Panel("Margin, in points a hand", margins, marks_zero=True),
        ]
        if wins := [(_label(each), each.won) for each in self.standings if each.won]:
            panels.append(Panel("Games won", wins, is_share=True))
        return draw_panels(self._heading(), panels)

    def __str__(self) -> str:
        won = ["games won"] if self.whole_games else []
        titles = ["bot", "points a hand", *won, "hands", "moons", "CPU a move"]
        rows = (
            [
                _label(each),
                str(each.points),
                *([] if each.won is None else [f"{each.won:.1%}"]),
                f"{each.hands:,}",
                f"{each.moons:,}",
                _duration(each.cpu_seconds_per_move),
            ]
            for each in self.standings
        )
        verdicts = [*(_verdict(*pair) for pair in self._ranked_pairs()), *self._test_verdict()]
        return _report(self._heading(), titles, rows, verdicts)

    def _heading(self) -> list[str]:
        played = _counted(self.deals, "game" if self.whole_games else "deal")
        intervals = "Intervals are 95%." if self.deals > 1 else "An interval needs more."
        lines = [f"{played} in {self.seatings} seatings, seed {self.seed}. {intervals}"]
        return [*lines, _IN_PROCESS] if self.in_process else lines

    def _ranked_pairs(self) -> Iterator[tuple[str, str, Estimate]]:
        """Each pair of bots with the better first, by their names for showing, and its margin."""
        ranked = sorted(self.standings, key=lambda standing: standing.points.mean)
        for better, worse in combinations(ranked, 2):
            yield _label(better), _label(worse), self.margin(better.name, worse.name)

    def _test_verdict(self) -> Iterator[str]:
        if (test := self.sprt) is None:
            return
        low, high = bounds(test)
        limits = f"{low:.2f} and {high:.2f}"
        yield f"SPRT: the log-likelihood ratio is {self.llr:z.2f}, and its bounds are {limits}."
        margin = "the margin of {} over {}".format(*map(_label, self.standings))
        yield {
            "h1": f"H1 is accepted: {margin} is more than {test.h0:g}.",
            "h0": f"H0 is accepted: {margin} is less than {test.h1:g}.",
            None: "The test has no answer yet: it needs more deals.",
        }[self.accepted]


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


def match_result(
    plan: Plan,
    tally: MatchTally,
    *,
    seatings: int,
    sprt: Sprt | None,
    is_same: Callable[[int, int], bool],
    in_process: bool,
) -> Result:
    def margin(bot: int, over: int) -> Estimate:
        # Two different bots may yet differ on the next deal, but a bot and itself will not.
        if is_same(bot, over) and tally.deals > 1 and tally.never_differed(bot, over):
            return Estimate(0.0, 0.0, 0.0)
        return tally.margin(bot, over)

    names = plan.names
    standings = (
        Standing(
            name=names[bot],
            hands=total.hands,
            points=tally.points(bot),
            won=tally.won(bot) if plan.whole_games else None,
            moons=total.moons,
            cpu_seconds_per_move=total.cpu_seconds_per_move,
            stand_in=plan.competitors[bot].stand_in,
        )
        for bot, total in enumerate(tally.totals)
    )
    pairs = permutations(range(len(names)), 2)
    return Result(
        rules=plan.rules,
        seed=plan.seed,
        whole_games=plan.whole_games,
        deals=tally.deals,
        seatings=seatings,
        standings=tuple(standings),
        margins=tuple((names[bot], names[over], margin(bot, over)) for bot, over in pairs),
        sprt=sprt,
        llr=0.0 if sprt is None else tally.log_likelihood_ratio(sprt),
        in_process=in_process,
    )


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
        deals_left: How many more each has to play. It is 0 once the league is finished.
        in_process: Whether the bots ran in the caller's process. `==` leaves it out.
    """

    rules: ph.Rules
    seed: int
    deals: int
    seatings: int
    standings: tuple[LeagueStanding, ...]
    deals_left: int = 0
    in_process: bool = field(default=False, eq=False)

    def to_dict(self) -> dict[str, Json]:
        """The result as plain data for `json`. An end that an interval lacks is `None`."""
        data = _as_data(self)
        if self.deals_left:
            data["deals_left"] = self.deals_left
        return data

    def to_csv(self, path: FilePath) -> None:
        """Write a row for each bot, best first. The same league gives the same file."""
        rows = (
            [
                rank,
                csv_text(each.name),
                *(f"{figure:z.4f}" for figure in (*attrs.astuple(each.rating), each.points)),
                *(each.deals, each.hands, each.moons, each.faults),
                csv_text(each.stand_in or ""),
                csv_text(each.file or ""),
            ]
            for rank, each in enumerate(self.standings, 1)
        )
        texts = (_label(each) + (each.file or "") for each in self.standings)
        write_file(as_path(path), csv_header(_LEAGUE_COLUMNS, texts) + csv_lines(rows))

    def plot(self) -> "Figure":
        """A Matplotlib figure of the ratings, with their intervals."""
        from pyhearts.arena.plot import Panel, draw_panels  # Matplotlib is slow to load.

        rows = []
        for each in self.standings:
            faults = f", {_counted(each.faults, 'fault')}" if each.faults else ""
            rows.append((_label(each) + faults, each.rating))
        title = "Rating, in points a hand (higher is better)"
        return draw_panels(self._heading(), [Panel(title, rows, marks_zero=True)])

    def __str__(self) -> str:
        titles = ["", "bot", "rating", "points a hand", "moons", "faults", "CPU a move"]
        rows = (
            [
                str(rank),
                _label(each),
                str(each.rating),
                f"{each.points:z.2f}",
                f"{each.moons:,}",
                f"{each.faults:,}",
                _duration(each.cpu_seconds_per_move) if each.cpu_seconds_per_move else "",
            ]
            for rank, each in enumerate(self.standings, 1)
        )
        notes = ["A rating is the points a hand that a bot saves against the league's average."]
        if any(math.isinf(each.rating.high) for each in self.standings):
            notes.append("Where it has no interval, too few deals differed to tell.")
        if any(each.faults for each in self.standings):
            notes.append("A fault is a move that the bot failed to make, so it was made at random.")
        return _report(self._heading(), titles, rows, notes)

    def _heading(self) -> list[str]:
        played = f"{_counted(self.deals, 'deal')} each in {self.seatings} seatings"
        lines = [f"{len(self.standings)} bots, {played}, seed {self.seed}. Intervals are 95%."]
        if self.deals_left:
            left = _counted(self.deals_left, "more deal")
            lines.append(f"The league is not finished: each bot has up to {left} to play.")
        return [*lines, _IN_PROCESS] if self.in_process else lines


def league_result(
    plan: Plan, tally: LeagueTally, files: Sequence[str | None], target: int, in_process: bool
) -> LeagueResult:
    standings = [
        LeagueStanding(
            name=plan.competitors[bot].name,
            file=files[bot],
            rating=rating,
            points=total.points_a_hand,
            deals=total.deals,
            hands=total.hands,
            moons=total.moons,
            faults=total.faults,
            cpu_seconds_per_move=total.cpu_seconds_per_move,
            stand_in=plan.competitors[bot].stand_in,
            log=_log(plan, tally, bot),
        )
        for bot, (total, rating) in enumerate(zip(tally.totals, tally.ratings(), strict=True))
    ]
    standings.sort(key=lambda standing: -standing.rating.mean)
    deals = min(standing.deals for standing in standings)
    return LeagueResult(
        rules=plan.rules,
        seed=plan.seed,
        deals=deals,
        seatings=len(plan.rules._sides),
        standings=tuple(standings),
        deals_left=max(target - deals, 0),
        in_process=in_process,
    )


def write_logs(folder: Path, plan: Plan, tally: LeagueTally) -> None:
    """A file for each faulty bot of a league, to hand to its author."""
    with reporting(folder, "made"):
        folder.mkdir(parents=True, exist_ok=True)
    uses = Counter[str]()
    for bot, name in enumerate(plan.names):
        stem = re.sub(r"[^\w-]+", "_", name)[:50]
        key = stem.casefold()  # Some systems ignore the case of a file's name.
        uses[key] += 1
        number = f".{uses[key]}" if uses[key] > 1 else ""
        path = folder / f"{stem}-faults{number}.log"
        if log := _log(plan, tally, bot):
            write_file(path, log.encode())
        else:  # A log from an earlier league would blame a bot that has been mended.
            with reporting(path, "deleted"):
                path.unlink(missing_ok=True)


def _log(plan: Plan, tally: LeagueTally, bot: int) -> str:
    """It is empty if the bot has had no fault."""
    competitor = plan.competitors[bot]
    name = printable(competitor.name)
    if competitor.failure:
        heading = f"{name} cannot be started, so all its moves were random."
        return printable_lines(f"{heading}\n{competitor.failure}\n")
    if faults := tally.totals[bot].faults:
        heading = f"{name} had {_counted(faults, 'fault')}. Up to {MOST_FAULTS_LOGGED} are shown."
        return "\n\n".join([heading, *tally.logs[bot]]) + "\n"
    return ""


def _report(
    heading: Sequence[str],
    titles: Sequence[str],
    rows: Iterable[Sequence[str]],
    notes: Sequence[str],
) -> str:
    """The column "bot" is set to the left, and the figures to the right."""
    # Imported here, since a bot's process imports the arena and has no use for them.
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for title in titles:
        grid.add_column(title, justify="left" if title == "bot" else "right")
    for row in rows:
        grid.add_row(*map(Text, row))
    text = io.StringIO()
    # Wide enough that no name or figure is ever cut short.
    Console(file=text, width=10_000, color_system=None, force_jupyter=False).print(grid)
    table = [line.rstrip() for line in text.getvalue().splitlines()]
    return "\n".join([*heading, "", *table, "", *notes])


def _as_data(result: Result | LeagueResult, **more: object) -> dict[str, Any]:
    data = {
        "rules": rules_to_dict(result.rules, for_display=True),
        "seed": str(result.seed),  # JavaScript would round a large number.
        **more,
        "deals": result.deals,
        "seatings": result.seatings,
        "standings": [_plain(each) for each in result.standings],
    }
    if result.in_process:
        data["in_process"] = True
    return data


def _plain(value: attrs.AttrsInstance) -> dict[str, Any]:
    """Its fields for `json`, but for a log, and with `None` for an end that an interval lacks."""

    def finite(_owner: object, _field: object, value: object) -> object:
        return None if isinstance(value, float) and math.isinf(value) else value

    return attrs.asdict(value, filter=attrs.filters.exclude("log"), value_serializer=finite)


def _label(standing: Standing | LeagueStanding) -> str:
    """A bot's name for showing, with that of any bot that really played."""
    name = printable(standing.name)
    return f"{name} (played by {printable(standing.stand_in)})" if standing.stand_in else name


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _duration(seconds: float) -> str:
    if seconds < 0.001:
        return f"{seconds * 1e6:.0f} µs"
    return f"{seconds * 1e3:.1f} ms" if seconds < 1 else f"{seconds:.2f} s"
