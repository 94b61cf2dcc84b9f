"""A grid of terminal cells to paint on, which remembers what a click on each would mean."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple, TypeAlias

from rich.cells import cell_len, split_graphemes
from rich.segment import Segment
from rich.style import Style

import pyhearts as ph

Target: TypeAlias = ph.Card | str
"""A card of the hand, or the name of an action."""

# Chosen to stay apart when a terminal rounds them to 256 colours.
FELT, SHADE, GROOVE, WOOD = "#15632d", "#0c2814", "#3f8f55", "#45260f"
WHITE, PALE, CREAM, GOLD, ALERT = "#ffffff", "#b9dcc2", "#ecd9bd", "#ffd45e", "#ffb3a3"
RED, BLACK, BLUE = "#cc1428", "#16181d", "#2a4fa8"


class Pen(NamedTuple):
    ink: str
    paper: str = FELT
    effect: str = ""


class Canvas:
    """Text goes on as cells, never as markup. What falls outside the grid is dropped."""

    def __init__(self, width: int, height: int, *, colour: bool) -> None:
        self.width, self.height, self.colour = width, height, colour
        self._cells = [[(" ", Pen(WHITE))] * width for _ in range(height)]
        self._targets: list[tuple[range, range, Target]] = []

    def write(self, x: int, y: int, text: str, pen: Pen) -> None:
        if not 0 <= y < self.height:
            return
        row, cells = self._cells[y], _in_cells(text)
        first, end = max(x, 0), min(x + len(cells), self.width)
        if first >= end:
            return
        # A wide character that loses either of its halves gives way to a space.
        if not row[first][0]:
            row[first - 1] = (" ", row[first - 1][1])
        if end < self.width and not row[end][0]:
            row[end] = (" ", row[end][1])
        row[first:end] = [(cell, pen) for cell in cells[first - x : end - x]]

    def centre(self, middle: int, y: int, text: str, pen: Pen) -> None:
        self.write(middle - cell_len(text) // 2, y, text, pen)

    def halves(self, x: int, y: int, width: int, upper: str, lower: str) -> None:
        """Cells in two colours. Of the half blocks, only the lower leaves no seam in most fonts."""
        self.write(x, y, (" " if upper == lower else "▄") * width, Pen(lower, upper))

    def slab(self, x: int, y: int, width: int, height: int, paper: str) -> None:
        """A rectangle that leaves half a row of felt above it and below."""
        for row in range(height):
            upper, lower = paper if row else FELT, paper if row < height - 1 else FELT
            self.halves(x, y + row, width, upper, lower)

    def offer(self, x: int, y: int, width: int, height: int, target: Target) -> None:
        self._targets.append((range(x, x + width), range(y, y + height), target))

    def target_at(self, x: int, y: int) -> Target | None:
        under = (target for xs, ys, target in reversed(self._targets) if x in xs and y in ys)
        return next(under, None)

    def segments(self, y: int) -> Iterator[Segment]:
        for pen, cells in groupby(self._cells[y], lambda cell: cell[1]):
            yield Segment("".join(text for text, _ in cells), _style(pen))


@lru_cache(maxsize=1024)
def _in_cells(text: str) -> tuple[str, ...]:
    """What each cell holds: a character with its accents, or nothing after a wide one."""
    graphemes, _ = split_graphemes(text)
    return tuple(
        "" if cell else text[start:end] for start, end, cells in graphemes for cell in range(cells)
    )


@cache
def _style(pen: Pen) -> Style:
    return Style.parse(f"{pen.effect} {pen.ink} on {pen.paper}")
