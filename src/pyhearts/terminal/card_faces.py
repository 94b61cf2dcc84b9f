"""Cards in terminal cells: solid in colour, and outlined without it."""

from enum import Enum
from typing import NamedTuple

import pyhearts as ph
from pyhearts.terminal.canvas import BLACK, FELT, GOLD, GROOVE, RED, Canvas, Pen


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
        self.paper, self.red, self.black, self.outline = paper, red, black, outline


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
    x, y, width, height = box.x + 1, box.y + 1, box.width - 2, box.height - 2
    rank, margin = card.rank.symbol, int(width >= 5)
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
