"""A grid of terminal cells that remembers what a click on each means, and cards painted on it."""

from collections.abc import Iterator
from enum import Enum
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
        self.width = width
        self.height = height
        self.colour = colour
        self._cells = [[(" ", Pen(WHITE))] * width for _ in range(height)]
        self._targets: list[tuple[range, range, Target]] = []

    def write(self, x: int, y: int, text: str, pen: Pen) -> None:
        if not 0 <= y < self.height:
            return
        row = self._cells[y]
        cells = _in_cells(text)
        first = max(x, 0)
        end = min(x + len(cells), self.width)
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
            upper = paper if row else FELT
            lower = paper if row < height - 1 else FELT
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


class Box(NamedTuple):
    """The cells of a card with its outline, whose sides are bare felt when there is colour."""

    x: int
    y: int
    width: int
    height: int


class Finish(Enum):
    """A card's paper, its red and black inks, and the outline that stands in for colour."""

    PLAIN = ("#fffefa", RED, BLACK, "╭─╮│╰╯")
    LIT = ("#ffeaa0", RED, BLACK, "╔═╗║╚╝")
    DIMMED = ("#86a08e", "#8a2230", "#27322c", "···:··")

    def __init__(self, paper: str, red: str, black: str, outline: str) -> None:
        self.paper = paper
        self.red = red
        self.black = black
        self.outline = outline


# By the width of the paper. Two rows of dots make one row of cells.
_LARGE_SUITS = {
    9: {
        ph.Suit.CLUBS: "..###.. ..###.. ##.#.## ####### ##.#.## ..###..",
        ph.Suit.DIAMONDS: "...#... ..###.. .#####. .#####. ..###.. ...#...",
        ph.Suit.HEARTS: ".##.##. ####### ####### .#####. ..###.. ...#...",
        ph.Suit.SPADES: "...#... ..###.. .#####. ####### ##.#.## ..###..",
    },
    8: {
        ph.Suit.CLUBS: "..##.. ..##.. ##..## ##..## ..##.. .####.",
        ph.Suit.DIAMONDS: "..##.. .####. ###### .####. ..##.. ......",
        ph.Suit.HEARTS: "##..## ###### ###### .####. ..##.. ......",
        ph.Suit.SPADES: "..##.. .####. ###### ###### ..##.. .####.",
    },
}
_HALF_BLOCKS = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


def paint_card(canvas: Canvas, box: Box, card: ph.Card, finish: Finish = Finish.PLAIN) -> None:
    if canvas.colour:
        canvas.slab(box.x + 1, box.y, box.width - 2, box.height, finish.paper)
    else:
        _paint_outline(canvas, box, finish.outline, Pen(FELT, FELT, _effect(canvas, finish)))
    ink = finish.red if card.suit in (ph.Suit.DIAMONDS, ph.Suit.HEARTS) else finish.black
    pen = Pen(ink, finish.paper, _effect(canvas, finish))
    x = box.x + 1
    y = box.y + 1
    width = box.width - 2
    height = box.height - 2
    rank = card.rank.symbol
    margin = int(width >= 5)
    canvas.write(x + margin, y, rank, pen)
    canvas.write(x + width - margin - len(rank), y + height - 1, rank, pen)
    if width in _LARGE_SUITS:
        canvas.write(x + margin + len(rank), y, card.suit.symbol, pen)
        _paint_dots(canvas, x + 1, y + 1, _LARGE_SUITS[width][card.suit].split(), pen)
    else:
        canvas.write(x + (width - 1) // 2, y + height // 2, card.suit.symbol, pen)


def paint_place(canvas: Canvas, box: Box, *, is_next: bool) -> None:
    """Paint the place where a card will go."""
    if is_next or canvas.colour:
        pen = Pen(GOLD if is_next else GROOVE, FELT, "" if canvas.colour else "dim")
        inner = box._replace(x=box.x + 1, width=box.width - 2)
        _paint_outline(canvas, inner, "╭╌╮╎╰╯", pen)


def _effect(canvas: Canvas, finish: Finish) -> str:
    if finish is Finish.DIMMED:
        return "" if canvas.colour else "dim"
    return "bold"


def _paint_outline(canvas: Canvas, box: Box, outline: str, pen: Pen) -> None:
    top_left, across, top_right, side, bottom_left, bottom_right = tuple(outline)
    inner = box.width - 2
    canvas.write(box.x, box.y, top_left + across * inner + top_right, pen)
    for y in range(box.y + 1, box.y + box.height - 1):
        canvas.write(box.x, y, side + " " * inner + side, pen)
    canvas.write(box.x, box.y + box.height - 1, bottom_left + across * inner + bottom_right, pen)


def _paint_dots(canvas: Canvas, left: int, top: int, dots: list[str], pen: Pen) -> None:
    paint = {"#": pen.ink, ".": pen.paper}
    for y, pair in enumerate(zip(dots[::2], dots[1::2], strict=True), top):
        for x, (upper, lower) in enumerate(zip(*pair, strict=True), left):
            if canvas.colour:
                canvas.halves(x, y, 1, paint[upper], paint[lower])
            else:
                canvas.write(x, y, _HALF_BLOCKS[upper + lower], pen)
