"""Estimates as a picture: a dot and an interval for each, in one panel or several."""

import contextlib
import math
import textwrap
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from pyhearts._base.extras import needs_extra
from pyhearts._base.text import quote
from pyhearts.arena.estimates import Estimate

with needs_extra("arena", "A plot"):
    from matplotlib import font_manager, rcParams
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.ft2font import FT2Font
    from matplotlib.ticker import PercentFormatter

_RED = "#b3202c"
_INCHES_A_ROW, _ROWS_OF_FRAME = 0.42, 1.7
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


def draw(title: str, panels: Sequence[Panel]) -> Figure:
    heights = [len(panel.rows) for panel in panels]
    inches = 0.4 + _INCHES_A_ROW * (sum(heights) + _ROWS_OF_FRAME * len(heights))
    figure = Figure(figsize=(7.5, inches), dpi=120, layout="constrained")
    figure.suptitle(title, fontsize="medium")
    letters = {letter for panel in panels for name, _ in panel.rows for letter in name}
    families, missing = _fonts_for(letters)
    if missing:
        warnings.warn(
            f"No installed font has {quote(''.join(sorted(missing)))}, so the plot shows such "
            "letters as codes. Install a font that has them, such as Noto Sans CJK.",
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


def _fonts_for(letters: set[str]) -> tuple[list[str], set[str]]:
    """The font families that between them have these letters, and the letters that none has."""
    families = list(rcParams["font.family"])
    missing = _lacking(font_manager.findfont(font_manager.FontProperties()), letters)
    # The system is asked, since Matplotlib's own list leaves out a font that is newly installed.
    for path in sorted(font_manager.findSystemFonts(), key=_plainest_first) if missing else ():
        with contextlib.suppress(OSError, RuntimeError):  # It cannot draw bitmap fonts, for one.
            if "LastResort" not in path and (left := _lacking(path, missing)) != missing:
                font_manager.fontManager.addfont(path)
                families.append(FT2Font(path).family_name)
                missing = left
        if not missing:
            break
    return families, missing


def _lacking(font: str, letters: set[str]) -> set[str]:
    glyph_of = FT2Font(font).get_char_index
    return {letter for letter in letters if not glyph_of(ord(letter))}


def _plainest_first(font: str) -> tuple[bool, bool, str]:
    name = Path(font).name.lower()
    return "bold" in name, "sans" not in name, name
