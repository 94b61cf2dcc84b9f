"""A result as a picture."""

import math
import textwrap
from collections.abc import Sequence

from pyhearts._base.extras import needs_extra
from pyhearts.arena.estimates import Estimate
from pyhearts.arena.report import heading, printable, ranked_pairs
from pyhearts.arena.results import Result

with needs_extra("arena", "A plot"):
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

_RED = "#b3202c"
_INCHES_A_ROW, _ROWS_OF_FRAME = 0.42, 1.7


def draw(result: Result) -> Figure:
    """A panel for the points, one for the margins and, after whole games, one for the wins."""
    points = [(printable(each.name), each.points) for each in result.standings]
    margins = [(f"{bot} over {other}", margin) for bot, other, margin in ranked_pairs(result)]
    wins = [(printable(each.name), each.won) for each in result.standings if each.won]
    heights = [len(rows) for rows in (points, margins, wins) if rows]
    inches = 0.4 + _INCHES_A_ROW * (sum(heights) + _ROWS_OF_FRAME * len(heights))
    figure = Figure(figsize=(7.5, inches), dpi=120, layout="constrained")
    figure.suptitle(heading(result), fontsize="medium")
    panels = figure.subplots(len(heights), height_ratios=heights)
    _panel(panels[0], "Points a hand (fewer is better)", points, ".2f")
    _panel(panels[1], "Margin, in points a hand", margins, ".2f")
    panels[1].axvline(0, color="0.3", linewidth=1)
    if wins:
        _panel(panels[2], "Games won", wins, ".1%")
        panels[2].xaxis.set_major_formatter(PercentFormatter(1))
    return figure


def _panel(axes: Axes, title: str, rows: Sequence[tuple[str, Estimate]], spec: str) -> None:
    for row, (_, estimate) in enumerate(rows):
        if math.isfinite(estimate.high):
            axes.plot([estimate.low, estimate.high], [row, row], color=_RED, linewidth=2)
        axes.plot(estimate.mean, row, "o", color=_RED)
        label = format(estimate.mean, spec)
        axes.annotate(label, (estimate.mean, row), (0, 6), textcoords="offset points", ha="center")
    names = [textwrap.fill(name, 32, max_lines=2, placeholder="…") for name, _ in rows]
    axes.set_yticks(range(len(rows)), names, parse_math=False)
    axes.set_ylim(len(rows) - 0.6, -0.7)
    axes.margins(x=0.08)
    axes.set_title(title, loc="left", fontsize="medium", fontweight="bold")
    axes.tick_params(left=False)
    axes.grid(axis="x", color="0.92")
    axes.spines[["top", "right", "left"]].set_visible(False)
