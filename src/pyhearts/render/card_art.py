"""Our playing cards. Each is drawn from its top left corner, and every shape on it is a path."""

from collections.abc import Iterator, Sequence

import pyhearts as ph
from pyhearts.render.markup import element, placed, tooltip

WIDTH, HEIGHT = 70, 98
CHIP_WIDTH, CHIP_HEIGHT = 31, 19
STEP = 21  # What shows of a card under the next.
RED, BLACK, GOLD = "#c4182c", "#1b1d24", "#e9b63c"

# Each shape fills a square of 20 around the origin.
_SUITS = {
    ph.Suit.CLUBS: "M-3.4-2.2A4.7 4.7 0 1 1 3.4-2.2A4.7 4.7 0 1 1 1 4.2Q1.2 8 4 10H-4"
    "Q-1.2 8-1 4.2A4.7 4.7 0 1 1-3.4-2.2Z",
    ph.Suit.DIAMONDS: "M0-10Q3.4-4.4 8 0Q3.4 4.4 0 10Q-3.4 4.4-8 0Q-3.4-4.4 0-10Z",
    ph.Suit.HEARTS: "M0 9.5C-3 4.5-9.5 1-9.5-4C-9.5-10-1.5-11 0-4.5C1.5-11 9.5-10 9.5-4"
    "C9.5 1 3 4.5 0 9.5Z",
    ph.Suit.SPADES: "M0-10C3-5.5 9-2.5 9 2.2C9 7 3 7.8 .9 4Q1.2 8 4 10H-4Q-1.2 8-.9 4"
    "C-3 7.8-9 7-9 2.2C-9-2.5-3-5.5 0-10Z",
}
# Strokes around the origin, 10 high. Many toolkits draw no text in an SVG, so a rank is not text.
_RANKS = {
    "2": "M-3.2-2.4C-3.2-6 3.2-6 3.2-2.2C3.2 .4-3 2-3.3 5H3.4",
    "3": "M-3-3.2C-2-6 3-5.6 3-2.6Q3-.3-.4-.3Q3.4-.3 3.4 2.3C3.4 5.8-2.4 6-3.3 3",
    "4": "M1.8 5V-5L-3.8 2.4H3.8",
    "5": "M2.9-5H-2.2L-2.9-.3C-.5-2.4 3.3-1.4 3.3 1.7C3.3 5.7-2.2 6-3.2 3.2",
    "6": "M2.7-3.9C.6-6.2-3.3-5-3.3 1.8A3.3 3.3 0 0 0 3.3 1.8A3.3 3.3 0 0 0-3.3 1.8",
    "7": "M-3.3-5H3.4Q-.4-.6-1 5",
    "8": "M0-.4C-3.9-.4-3.9-5 0-5S3.9-.4 0-.4C-4.5-.4-4.5 5 0 5S4.5-.4 0-.4Z",
    "9": "M-2.7 3.9C-.6 6.2 3.3 5 3.3-1.8A3.3 3.3 0 0 0-3.3-1.8A3.3 3.3 0 0 0 3.3-1.8",
    "10": "M-6.2-3.3L-3.8-5V5M3.2-5C-.7-5-.7 5 3.2 5S7.1-5 3.2-5Z",
    "J": "M2.5-5V2C2.5 6-3 6-3 2.2",
    "Q": "M0-5C-5.6-5-5.6 5 0 5S5.6-5 0-5ZM.8 2L4.4 5.8",
    "K": "M-3.3-5V5M3.4-5L-3.3 1.6M-.9-.7L3.7 5",
    "A": "M-4.2 5L0-5L4.2 5M-2.9 2.2H2.9",
}
CROWN = "M-9 7L-11-5L-5 0L0-9L5 0L11-5L9 7Z"
_EMBLEMS = {
    ph.Rank.JACK: "M0-10Q4-7 8-7V0Q8 7 0 11Q-8 7-8 0V-7Q-4-7 0-10ZM0-10V11M-8 0H8",
    ph.Rank.QUEEN: "M-8 7L-11-4L-6 1L-5-7L-2 0L0-9L2 0L5-7L6 1L11-4L8 7Z",
    ph.Rank.KING: CROWN,
}
# The heights of the pips, from -1 to 1: in each of the side columns, and down the middle.
_PIPS: dict[int, tuple[tuple[float, ...], tuple[float, ...]]] = {
    2: ((), (-1, 1)),
    3: ((), (-1, 0, 1)),
    4: ((-1, 1), ()),
    5: ((-1, 1), (0,)),
    6: ((-1, 0, 1), ()),
    7: ((-1, 0, 1), (-0.5,)),
    8: ((-1, 0, 1), (-0.5, 0.5)),
    9: ((-1, -0.33, 0.33, 1), (0,)),
    10: ((-1, -0.33, 0.33, 1), (-0.67, 0.67)),
}


def face(card: ph.Card, *, covered: bool = False) -> str:
    """A card, face up. One that the next card covers needs only its corner."""
    corner = [_rank(card, 10.5, 12.5, 1), _pip(card, 10.5, 28, 0.56)]
    parts = [tooltip(card.symbol), _blank(), *corner]
    if not covered:
        turned = element("g", corner, transform=f"rotate(180 {WIDTH // 2} {HEIGHT // 2})")
        parts += [turned, placed(WIDTH / 2, HEIGHT / 2, _middle(card))]
    return element("g", parts, fill=_ink(card))


def chip(card: ph.Card) -> str:
    """A card's rank and suit alone, for a list that has no room for whole cards."""
    paper = element("rect", width=CHIP_WIDTH, height=CHIP_HEIGHT, rx=3, fill="#fffefa")
    parts = [tooltip(card.symbol), paper, _rank(card, 10, 9.5, 0.85), _pip(card, 23, 9.5, 0.5)]
    return element("g", parts, fill=_ink(card))


def back(*, covered: bool = False) -> str:
    """A card, face down."""
    parts = [
        _blank(),
        element("rect", x=4, y=4, width=WIDTH - 8, height=HEIGHT - 8, rx=4, fill="#27488f"),
    ]
    if not covered:
        frame = element(
            "rect", x=-26, y=-40, width=52, height=80, rx=2, fill="none", stroke="#9db4e8"
        )
        heart = element("path", d=_SUITS[ph.Suit.HEARTS], fill="#9db4e8", transform="scale(1.3)")
        parts.append(placed(WIDTH / 2, HEIGHT / 2, [frame, heart]))
    return "".join(parts)


def fan(cards: Sequence[ph.Card | None]) -> Iterator[str]:
    """Cards in an overlapping row. `None` is a card that lies face down."""
    for place, card in enumerate(cards):
        covered = place < len(cards) - 1
        drawn = back(covered=covered) if card is None else face(card, covered=covered)
        yield placed(place * STEP, 0, [drawn])


def fan_width(count: int) -> int:
    return WIDTH + STEP * max(count - 1, 0)


def outline(stroke: str) -> str:
    """The place where a card would lie."""
    return element(
        "rect", width=WIDTH, height=HEIGHT, rx=6, fill="none", stroke=stroke, stroke_dasharray="5 4"
    )


def _ink(card: ph.Card) -> str:
    return RED if card.suit in (ph.Suit.DIAMONDS, ph.Suit.HEARTS) else BLACK


def _blank() -> str:
    return element("rect", width=WIDTH, height=HEIGHT, rx=6, fill="#fffefa", stroke="#7d828c")


def _middle(card: ph.Card) -> list[str]:
    if card.rank is ph.Rank.ACE:
        return [_pip(card, 0, 0, 1.7)]
    if card.rank in _EMBLEMS:
        panel = element(
            "rect", x=-15, y=-35, width=30, height=70, rx=3, fill="#fbf0d2", stroke=GOLD
        )
        emblem = element("path", d=_EMBLEMS[card.rank], fill=GOLD, stroke="#9a7014")
        return [panel, placed(0, -15, [emblem]), _pip(card, 0, 12, 1.15)]
    sides, middle = _PIPS[card.rank]
    spots = [(x, y) for y in sides for x in (-9, 9)] + [(0, y) for y in middle]
    return [_pip(card, x, 29 * y, -0.57 if y > 0 else 0.57) for x, y in spots]


def _rank(card: ph.Card, x: float, y: float, scale: float) -> str:
    strokes = element(
        "path",
        d=_RANKS[card.rank.symbol],
        fill="none",
        stroke=_ink(card),
        stroke_width=2,
        stroke_linecap="round",
        stroke_linejoin="round",
    )
    return placed(x, y, [strokes], scale)


def _pip(card: ph.Card, x: float, y: float, scale: float) -> str:
    return placed(x, y, [element("path", d=_SUITS[card.suit])], scale)
