"""The picture of a table, of a set of cards, or of one card."""

from collections.abc import Iterable, Iterator, Sequence

import pyhearts as ph
from pyhearts.core.arguments import check_kind, whole_number
from pyhearts.core.passing import is_scatter
from pyhearts.core.scoring import scoring_cards
from pyhearts.render import card_art, wording
from pyhearts.render.cells import wrapped
from pyhearts.render.markup import element, label, picture, placed, shortened, tooltip
from pyhearts.render.translation import Translator
from pyhearts.render.wording import StateOrView, names_at

_WIDTH, _HEIGHT = 960, 680
_MIDDLE_X, _MIDDLE_Y = 480, 340
_FELT, _SHADE, _WHITE, _PALE = "#17663f", "#0e4a2d", "#ffffff", "#bfe0cc"
_PLATE_WIDTH, _PLATE_HEIGHT = 190, 44
_FRAME_HEIGHT = card_art.HEIGHT + 2  # With room for the outline.
_SMALL, _LARGE = 0.86, 1.15
TEAM_COLOURS = ("#8fc7ff", "#ffb37a", "#e2a8ff")
# The lists in the bottom left corner.
_LIST_X, _LIST_Y, _LIST_HEIGHT, _LIST_ROW, _LIST_NAME, _CHIPS_IN_A_ROW = 24, 502, 160, 23, 76, 4
_CHIP_STEP = card_art.CHIP_WIDTH + 3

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
    position: ph.GameState | ph.PublicView | ph.CardSet,
    /,
    names: Iterable[str] | None = None,
    *,
    language: str = "en",
) -> str:
    """A picture of the table, as SVG text.

    Args:
        position: A state has every hand open, with seat 0 at the bottom. A seat's view has that
            seat at the bottom, and the other hands face down. A spectator's has every hand face
            down. A `CardSet` is drawn as a row of cards.
        names: A name for each seat, in place of the seats' own.
        language: One of `LANGUAGES`.
    """
    tr = Translator(language)
    check_kind(position, ph.GameState, ph.View, ph.PublicView, ph.CardSet)
    if isinstance(position, ph.CardSet):
        return _row_of_cards(position, tr)
    called = names_at(position.rules.players, names, tr)
    description = wording.summary(position, called, tr)
    return picture(_WIDTH, _HEIGHT, description, _table(position, called, tr), tr.language)


def card_svg(card: ph.Card | str | None, /, *, width: int = 72, language: str = "en") -> str:
    """A picture of one card, as SVG text. It is made of shapes alone, so any toolkit can draw it.

    Args:
        card: The card, or `None` for a card's back.
        width: In pixels, up to 10,000. The height is 100 for each 72 of it.
        language: The language of its description, for screen readers.
    """
    tr = Translator(language)
    scale = whole_number(width, "width", 1, 10_000) / _frame_width(1)
    if card is None:
        drawn = card_art.back()
        description = tr("A card, face down")
    else:
        drawn = card_art.face(ph.Card(card))
        description = wording.card_name(card, language=language)
    parts = [placed(1, 1, [drawn])]
    return picture(_frame_width(1), _FRAME_HEIGHT, description, parts, tr.language, scale)


def _row_of_cards(cards: ph.CardSet, tr: Translator) -> str:
    drawn = card_art.fan(list(cards)) if cards else [card_art.outline("#7d828c")]
    description = wording.symbols(cards) or tr("No cards")
    parts = [placed(1, 1, drawn)]
    return picture(_frame_width(len(cards)), _FRAME_HEIGHT, description, parts, tr.language)


def _frame_width(cards: int) -> int:
    return card_art.fan_width(cards) + 2


def _table(position: StateOrView, names: Sequence[str], tr: Translator) -> Iterator[str]:
    players = len(names)
    bottom = position.seat if isinstance(position, ph.View) else 0
    yield element("rect", width=_WIDTH, height=_HEIGHT, rx=22, fill="#5b3a20")
    yield element("rect", x=8, y=8, width=_WIDTH - 16, height=_HEIGHT - 16, rx=15, fill=_FELT)
    yield label(28, 38, wording.heading(position, tr), 17, _WHITE, anchor="start", bold=True)
    if hearts := wording.hearts_phrase(position, tr):
        yield label(_WIDTH - 28, 38, hearts, 15, _PALE, anchor="end")
    for place, (x, y) in enumerate(_SEATS[players]):
        seat = (bottom + place) % players
        yield placed(x, y, _plate(position, seat, names, tr))
        yield _fan(x, y + _PLATE_HEIGHT + 8, _hand(position, seat), _SMALL if place else _LARGE)
    yield placed(_MIDDLE_X, _MIDDLE_Y, _middle(position, names, bottom, tr))
    yield from _left_corner(position, names, tr)
    yield from _right_corner(position, names, tr)


def _hand(position: StateOrView, seat: int) -> Sequence[ph.Card | None]:
    known = wording.known_hands(position)
    if isinstance(position, ph.PublicView) and seat not in known:
        return [None] * position.hand_sizes[seat]
    return list(known[seat])


def _plate(position: StateOrView, seat: int, names: Sequence[str], tr: Translator) -> Iterator[str]:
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
    yield label(0, 19, names[seat], 16, _WHITE, bold=True, room=room)
    points = wording.points_taken(position, seat)
    total = position.totals[seat]
    score = tr("taken {points}, total {total}", points=points, total=total)
    yield label(0, 36, score, 13, _PALE, room=room)
    if position.rules.teams:
        yield placed(-_PLATE_WIDTH / 2 - 14, _PLATE_HEIGHT / 2, _badge(position, seat, names, tr))
    if exposed := position.exposed[seat]:
        left = -(_LIST_NAME + _CHIP_STEP * len(exposed)) / 2
        yield placed(left, -31, _chips(0, tr("Exposed"), list(exposed), _CHIP_STEP))
    if seat in position.winners:
        crown = element("path", d=card_art.CROWN, fill=card_art.GOLD)
        yield placed(_PLATE_WIDTH / 2 + 20, _PLATE_HEIGHT / 2, [crown], 1.2)


def _badge(position: StateOrView, seat: int, names: Sequence[str], tr: Translator) -> Iterator[str]:
    """A team's letter, on its colour."""
    team = position.rules.team(seat)
    yield tooltip(tr.listed(names[member] for member in team))
    yield element("rect", x=-10, y=-10, width=20, height=20, rx=10, fill=TEAM_COLOURS[team[0]])
    yield label(0, 5, "ABC"[team[0]], 14, card_art.BLACK, bold=True)


def _middle(
    position: StateOrView, names: Sequence[str], bottom: int, tr: Translator
) -> Iterator[str]:
    if position.phase is not ph.Phase.PLAYING:
        yield from _announcement(position, names, tr)
        return
    played = wording.on_table(position)
    for place, (x, y) in enumerate(_TRICK[len(names)]):
        seat = (bottom + place) % len(names)
        if seat in played:
            drawn = card_art.face(played[seat])
        else:
            drawn = card_art.outline(card_art.GOLD if seat == position.turn else "#3d8562")
        yield placed(x - card_art.WIDTH / 2, y - card_art.HEIGHT / 2, [drawn])


def _announcement(position: StateOrView, names: Sequence[str], tr: Translator) -> Iterator[str]:
    short_names = [shortened(name, 20, 150) for name in names]
    if position.phase is ph.Phase.PASSING:
        route = position.pass_route
        passing = wording.capitalized(wording.pass_name(route, len(names), tr))
        words = tr("{passing}: {cards}", passing=passing, cards=wording.card_count(len(route), tr))
    elif position.phase is ph.Phase.EXPOSING:
        words = tr("Choosing what to expose")
    else:
        words = wording.status(position, short_names, tr)
    opening = wording.opener_note(position, short_names, tr)
    lines = [line for each in (words, opening) if each for line in wrapped(each, 24)]
    for number, line in enumerate(lines):
        yield label(0, 26 * number - 13 * len(lines) + 20, line, 20, _WHITE, room=320)


def _left_corner(position: StateOrView, names: Sequence[str], tr: Translator) -> Iterator[str]:
    """Gong Zhu's scoring cards, or those taken before a given position, or the viewer's pass."""
    caption = tr("Taken")
    piles = {seat: wording.gong_zhu_pile(position, seat) for seat in range(len(names))}
    if not any(piles.values()):
        caption = tr("Taken before")
        piles = wording.taken_before(position)
    if rows := list(_rows_of_scoring_cards(piles, position.rules, names)):
        parts = [label(0, 0, caption, 13, _PALE, anchor="start")]
        for row, (name, cards) in enumerate(rows):
            parts += _chips(row, name, cards, _CHIP_STEP)
        yield placed(_LIST_X, _LIST_Y, parts, min(1, _LIST_HEIGHT / (_LIST_ROW * len(rows) + 8)))
    elif isinstance(position, ph.View) and position.passed:
        if is_scatter(position.pass_route):
            yield placed(_LIST_X, _LIST_Y, _scatter(position, names, tr))
            return
        yield from _aside(112, 502, tr("Passed"), list(position.passed))
        if position.received:
            yield from _aside(112, 588, tr("Received"), list(position.received))


def _scatter(view: ph.View, names: Sequence[str], tr: Translator) -> Iterator[str]:
    """A row for each other seat, with the card that went there and the one that came back."""
    step = 70
    for column, caption in enumerate([tr("Passed"), tr("Received")][: 1 + bool(view.received)]):
        middle = _LIST_NAME + step * column + card_art.CHIP_WIDTH / 2
        yield label(middle, 0, caption, 12, _PALE, room=step - 2)
    passed, received = map(wording.cards_by_seat, (view.passed_to, view.received_from))
    for row, seat in enumerate(passed):
        yield from _chips(row, names[seat], passed[seat] + received.get(seat, []), step)


def _rows_of_scoring_cards(
    piles: dict[int, ph.CardSet], rules: ph.Rules, names: Sequence[str]
) -> Iterator[tuple[str, list[ph.Card]]]:
    for seat, pile in piles.items():
        cards = list(pile & scoring_cards(rules))
        for first in range(0, len(cards), _CHIPS_IN_A_ROW):
            yield "" if first else names[seat], cards[first : first + _CHIPS_IN_A_ROW]


def _chips(row: int, name: str, cards: Sequence[ph.Card], step: float) -> Iterator[str]:
    top = 8 + _LIST_ROW * row
    if name:
        yield label(0, top + 14, name, 13, _WHITE, anchor="start", room=_LIST_NAME - 4)
    for column, card in enumerate(cards):
        yield placed(_LIST_NAME + step * column, top, [card_art.chip(card)])


def _right_corner(position: StateOrView, names: Sequence[str], tr: Translator) -> Iterator[str]:
    if size := position.rules.cards_in_kitty:
        taker = position.kitty_taker
        caption = tr("Kitty") if taker is None else tr("Kitty: {name}", name=names[taker])
        yield from _aside(_WIDTH - 112, 502, caption, [*position.kitty] or [None] * size)
    if position.tricks:
        last = position.tricks[-1]
        caption = tr("Last trick: {name}", name=names[last.winner])
        yield from _aside(_WIDTH - 112, 588, caption, last.cards)


def _aside(x: float, y: float, caption: str, cards: Sequence[ph.Card | None]) -> Iterator[str]:
    yield label(x, y, caption, 13, _PALE, room=180)
    yield _fan(x, y + 6, cards, min(0.66, 180 / card_art.fan_width(len(cards))))


def _fan(middle: float, top: float, cards: Sequence[ph.Card | None], scale: float) -> str:
    left = middle - scale * card_art.fan_width(len(cards)) / 2
    return placed(left, top, card_art.fan(cards), scale)
