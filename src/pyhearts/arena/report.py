"""A result as text."""

import io
from collections.abc import Iterator
from itertools import combinations

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from pyhearts.arena.estimates import Estimate
from pyhearts.arena.results import Result


def as_text(result: Result) -> str:
    """The heading, the standings and the verdict on each pair of bots."""
    text = io.StringIO()
    # Wide enough that no name or figure is ever cut short.
    Console(file=text, width=10_000, color_system=None, force_jupyter=False).print(_table(result))
    rows = [row.rstrip() for row in text.getvalue().splitlines()]
    verdicts = [_verdict(*pair) for pair in ranked_pairs(result)]
    return "\n".join([heading(result), "", *rows, "", *verdicts])


def heading(result: Result) -> str:
    unit = "game" if result.whole_games else "deal"
    played = f"{result.deals:,} {unit}s" if result.deals > 1 else f"1 {unit}"
    intervals = "Intervals are 95%." if result.deals > 1 else "An interval needs more."
    return f"{played} in {result.seatings} seatings, seed {result.seed}. {intervals}"


def ranked_pairs(result: Result) -> Iterator[tuple[str, str, Estimate]]:
    """Each pair of bots with the better first, by their names for showing, and its margin."""
    ranked = sorted(result.standings, key=lambda standing: standing.points.mean)
    for better, worse in combinations([standing.name for standing in ranked], 2):
        yield printable(better), printable(worse), result.margin(better, worse)


def printable(name: str) -> str:
    """A name with any control characters spelled out."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in name)


def _table(result: Result) -> Table:
    table = Table("bot", box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    won = ["games won"] if result.whole_games else []
    for title in ["points a hand", *won, "hands", "moons", "CPU a move"]:
        table.add_column(title, justify="right")
    for each in result.standings:
        won = [] if each.won is None else [f"{each.won:.1%}"]
        time = _duration(each.cpu_seconds_per_move)
        cells = [printable(each.name), f"{each.points}", *won, f"{each.hands:,}", f"{each.moons:,}"]
        table.add_row(*map(Text, cells), time)
    return table


def _verdict(better: str, worse: str, margin: Estimate) -> str:
    if margin.low > 0:
        return f"{better} beats {worse} by {margin} points a hand."
    if margin.low == margin.high:
        return f"{better} and {worse} are level on every deal."
    return f"{better} leads {worse} by {margin} points a hand, which may be chance."


def _duration(seconds: float) -> str:
    if seconds < 0.001:
        return f"{seconds * 1e6:.0f} µs"
    return f"{seconds * 1e3:.1f} ms" if seconds < 1 else f"{seconds:.2f} s"
