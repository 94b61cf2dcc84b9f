"""The picture of a table, or of a set of cards."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence

import pyhearts as ph
from pyhearts.render import card_art, wording
from pyhearts.render.markup import element, label, picture, placed, shortened
from pyhearts.render.wording import Position

_WIDTH, _HEIGHT = 960, 680
_MIDDLE_X, _MIDDLE_Y = 480, 340
_FELT, _SHADE, _WHITE, _PALE = "#17663f", "#0e4a2d", "#ffffff", "#bfe0cc"
_PLATE_WIDTH, _PLATE_HEIGHT = 190, 44
_SMALL, _LARGE = 0.86, 1.15

# Clockwise from the bottom: the top middle of each name plate, with its hand below it.
_SEATS = {
    3: [(480, 486), (230, 66), (730, 66)],
    4: [(480, 486), (184, 262), (480, 44), (776, 262)],
    5: [(480, 486), (170, 290), (280, 66), (680, 66), (790, 290)],
    6: [(480, 486), (170, 330), (170, 130), (480, 44), (790, 130), (790, 330)],
}
# The middle of each seat's card in the trick, from the middle of the table.
_TRICK = {
    3: [(0, 58), (-58, -52), (58, -52)],
    4: [(0, 58), (-84, 0), (0, -58), (84, 0)],
    5: [(0, 66), (-92, 40), (-46, -66), (46, -66), (92, 40)],
    6: [(0, 70), (-88, 54), (-88, -54), (0, -70), (88, -54), (88, 54)],
}


def svg(
    position: ph.GameState | ph.View | ph.CardSet, /, names: Iterable[str] | None = None
) -> str:
    """A picture of the table, as SVG text.

    Args:
        position: A state has every hand open, with seat 0 at the bottom. A view has its own seat
            at the bottom, and the other hands face down. A `CardSet` is drawn as a row of cards.
        names: A name for each seat, in place of the seats' own.
    """
    if isinstance(position, ph.CardSet):
        return _row_of_cards(position)
    if not isinstance(position, ph.GameState | ph.View):
        kind = type(position).__name__
        raise ph.HeartsError(f"This needs a GameState, a View or a CardSet, not a {kind}.")
    called = wording.seat_names(position.rules, names)
    description = f"{wording.heading(position)}. {wording.status(position, called)}"
    return picture(_WIDTH, _HEIGHT, description, _table(position, called))


def _row_of_cards(cards: ph.CardSet) -> str:
    drawn = card_art.fan(list(cards)) if cards else [card_art.outline("#7d828c")]
    width, height = card_art.fan_width(len(cards)) + 2, card_art.HEIGHT + 2
    return picture(width, height, wording.symbols(cards) or "No cards", [placed(1, 1, drawn)])


def _table(position: Position, names: Sequence[str]) -> Iterator[str]:
    players = len(names)
    bottom = position.seat if isinstance(position, ph.View) else 0
    yield element("rect", width=_WIDTH, height=_HEIGHT, rx=22, fill="#5b3a20")
    yield element("rect", x=8, y=8, width=_WIDTH - 16, height=_HEIGHT - 16, rx=15, fill=_FELT)
    yield label(28, 38, wording.heading(position), 17, _WHITE, anchor="start", bold=True)
    if position.phase is ph.Phase.PLAYING:
        hearts = "Hearts are broken" if position.hearts_broken else "Hearts are not broken"
        yield label(_WIDTH - 28, 38, hearts, 15, _PALE, anchor="end")
    for place, (x, y) in enumerate(_SEATS[players]):
        seat = (bottom + place) % players
        yield placed(x, y, _plate(position, seat, names[seat]))
        yield _fan(x, y + _PLATE_HEIGHT + 8, _hand(position, seat), _SMALL if place else _LARGE)
    yield placed(_MIDDLE_X, _MIDDLE_Y, _middle(position, names, bottom))
    yield from _corners(position, names)


def _hand(position: Position, seat: int) -> Sequence[ph.Card | None]:
    if isinstance(position, ph.GameState):
        return list(position.hands[seat])
    return list(position.hand) if seat == position.seat else [None] * position.hand_sizes[seat]


def _plate(position: Position, seat: int, name: str) -> Iterator[str]:
    marked = seat in position.waiting_for or seat in position.winners
    yield element(
        "rect",
        x=-_PLATE_WIDTH / 2,
        width=_PLATE_WIDTH,
        height=_PLATE_HEIGHT,
        rx=10,
        fill=_SHADE,
        stroke=card_art.GOLD if marked else "none",
        stroke_width=2.5,
    )
    room = _PLATE_WIDTH - 16
    yield label(0, 19, name, 16, _WHITE, bold=True, room=room)
    score = f"taken {position.points[seat]}, total {position.totals[seat]}"
    yield label(0, 36, score, 13, _PALE, room=room)
    if seat in position.winners:
        yield placed(0, -12, [element("path", d=card_art.CROWN, fill=card_art.GOLD)], 1.2)


def _middle(position: Position, names: Sequence[str], bottom: int) -> Iterator[str]:
    if position.phase is not ph.Phase.PLAYING:
        yield from _announcement(position, names)
        return
    played = wording.seats_and_cards(position.leader, position.table, len(names))
    for place, (x, y) in enumerate(_TRICK[len(names)]):
        seat = (bottom + place) % len(names)
        if seat in played:
            drawn = card_art.face(played[seat])
        else:
            drawn = card_art.outline(card_art.GOLD if seat == position.turn else "#3d8562")
        yield placed(x - card_art.WIDTH / 2, y - card_art.HEIGHT / 2, [drawn])


def _announcement(position: Position, names: Sequence[str]) -> Iterator[str]:
    if position.phase is ph.Phase.PASSING:
        cards = wording.counted(position.rules.pass_count, "card")
        sentence = f"Pass {wording.pass_direction(position)}: {cards}"
    else:
        sentence = wording.status(position, [shortened(name, 20, 150) for name in names])
    lines = textwrap.wrap(sentence, 24)
    for number, line in enumerate(lines):
        yield label(0, 26 * number - 13 * len(lines) + 20, line, 20, _WHITE, room=320)


def _corners(position: Position, names: Sequence[str]) -> Iterator[str]:
    if isinstance(position, ph.View) and position.passed:
        yield from _aside(112, 502, "Passed", list(position.passed))
        if position.received:
            yield from _aside(112, 588, "Received", list(position.received))
    if position.tricks:
        last = position.tricks[-1]
        yield from _aside(_WIDTH - 112, 588, f"Last trick: {names[last.winner]}", last.cards)


def _aside(x: float, y: float, caption: str, cards: Sequence[ph.Card]) -> Iterator[str]:
    yield label(x, y, caption, 13, _PALE, room=180)
    yield _fan(x, y + 6, cards, min(0.66, 180 / card_art.fan_width(len(cards))))


def _fan(middle: float, top: float, cards: Sequence[ph.Card | None], scale: float) -> str:
    left = middle - scale * card_art.fan_width(len(cards)) / 2
    return placed(left, top, card_art.fan(cards), scale)
