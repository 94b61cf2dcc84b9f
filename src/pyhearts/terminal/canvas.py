"""A grid of terminal cells to paint on, which remembers what a click on each would mean."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import NamedTuple, TypeAlias

from rich.cells import cell_len, set_cell_size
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
        length = cell_len(text)
        # Wide and combining characters go in one piece, so they must be painted last.
        narrow = text.isascii() or all(cell_len(char) == 1 for char in text)
        cells = list(text) if narrow else [text, *[""] * (length - 1)]
        for column, cell in enumerate(cells[:length], x):
            if 0 <= column < self.width:
                self._cells[y][column] = (cell, pen)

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


def clipped(text: str, room: int) -> str:
    """`text` in at most `room` cells."""
    return text if cell_len(text) <= room else set_cell_size(text, room - 1).rstrip() + "…"


@cache
def _style(pen: Pen) -> Style:
    return Style.parse(f"{pen.effect} {pen.ink} on {pen.paper}")
