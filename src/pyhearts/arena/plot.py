"""Estimates as a picture: a dot and an interval for each, in one panel or several."""

import math
import textwrap
import warnings
from collections.abc import Sequence
from typing import Any, NamedTuple

from pyhearts._base.extras import needs_extra
from pyhearts._base.text import quote
from pyhearts.arena.statistics import Estimate

with needs_extra("arena", "A plot"):
    from matplotlib import font_manager, rcParams
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

_RED = "#b3202c"
_INCHES_A_ROW = 0.42
_INCHES_A_LINE = 0.2
_ROWS_OF_FRAME = 1.7
# Matplotlib's own font has no Chinese, Japanese or Korean. These come with the usual systems.
_MORE_FAMILIES = (
    *("Noto Sans CJK JP", "Noto Sans CJK SC", "Source Han Sans", "WenQuanYi Zen Hei"),
    *("Microsoft YaHei", "Yu Gothic", "Malgun Gothic"),
    *("Hiragino Sans", "Hiragino Sans GB", "Arial Unicode MS"),
)
_ABOVE: dict[str, Any] = {
    "textcoords": "offset points",
    "ha": "center",
    "bbox": {"color": "white", "pad": 0},
}


class Panel(NamedTuple):
    title: str
    rows: Sequence[tuple[str, Estimate]]
    marks_zero: bool = False
    is_share: bool = False


def draw_panels(heading: Sequence[str], panels: Sequence[Panel]) -> Figure:
    heights = [len(panel.rows) for panel in panels]
    title = [line for text in heading for line in textwrap.wrap(text, 90)]
    inches = _INCHES_A_LINE * (len(title) + 1)
    inches += _INCHES_A_ROW * (sum(heights) + _ROWS_OF_FRAME * len(heights))
    figure = Figure(figsize=(7.5, inches), dpi=120, layout="constrained")
    figure.suptitle("\n".join(title), fontsize="medium")
    installed = font_manager.get_font_names()
    families = [*rcParams["font.family"], *(each for each in _MORE_FAMILIES if each in installed)]
    missing = {letter for panel in panels for name, _ in panel.rows for letter in name}
    for family in families:
        path = font_manager.findfont(font_manager.FontProperties(family=[family]))
        font = font_manager.get_font(path)
        missing = {letter for letter in missing if not font.get_char_index(ord(letter))}
    if missing:
        warnings.warn(
            f"No font of the plot has {quote(''.join(sorted(missing)))}, so it shows such "
            "letters as codes. Install Noto Sans CJK, or add to Matplotlib's font.family.",
            stacklevel=3,
        )
    codes = {ord(letter): ascii(letter)[1:-1] for letter in missing}
    grid = figure.subplots(len(heights), height_ratios=heights, squeeze=False)
    for (axes,), panel in zip(grid, panels, strict=True):
        names = [name.translate(codes) for name, _ in panel.rows]
        names = [textwrap.fill(name, 32, max_lines=2, placeholder="…") for name in names]
        axes.set_yticks(range(len(names)), names, parse_math=False, fontfamily=families)
        _draw_panel(axes, panel)
    return figure


def _draw_panel(axes: Axes, panel: Panel) -> None:
    for row, (_, estimate) in enumerate(panel.rows):
        if math.isfinite(estimate.high):
            axes.plot([estimate.low, estimate.high], [row, row], color=_RED, linewidth=2)
        # A hollow dot has no interval, which must not be taken for a narrow one.
        fill = _RED if math.isfinite(estimate.high) else "white"
        axes.plot(estimate.mean, row, "o", color=_RED, markerfacecolor=fill)
        label = format(estimate.mean, ".1%" if panel.is_share else "z.2f")
        label += "" if math.isfinite(estimate.high) else " (no interval)"
        axes.annotate(label, (estimate.mean, row), (0, 6), **_ABOVE)
    if panel.marks_zero:
        axes.axvline(0, color="0.6", linewidth=1, zorder=1.8)
    if panel.is_share:
        axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.set_ylim(len(panel.rows) - 0.6, -0.7)
    axes.margins(x=0.08)
    axes.set_title(panel.title, loc="left", fontsize="medium", fontweight="bold")
    axes.tick_params(left=False)
    axes.grid(axis="x", color="0.92")
    axes.spines[["top", "right", "left"]].set_visible(False)
