"""The picture of a score sheet."""

from collections.abc import Iterable, Iterator, Sequence

import pyhearts as ph
from pyhearts.render import card_art, wording
from pyhearts.render.markup import element, label, picture, placed, text_width, tooltip
from pyhearts.render.wording import Position

_PAPER, _RULE, _INK, _FADED, _LIT = "#fffdf6", "#d9d3c0", "#1b1d24", "#666a73", "#fcefc4"
_MARGIN, _FIRST_ROW, _ROW = 18, 104, 25
_NARROWEST, _WIDEST_NAME = 88, 150
_CRESCENT = "M2-6.7A7 7 0 1 0 6.7 2A5.4 5.4 0 0 1 2-6.7Z"


def score_sheet_svg(state: ph.GameState | ph.View, names: Iterable[str] | None = None) -> str:
    """A picture of the score sheet, as SVG text.

    Each player has a column of running totals, with the old ones struck out. A crescent marks a
    moon, and a crown a winner.

    Args:
        state: The game, or any seat's view of it.
        names: A name for each seat, in place of the seats' own.
    """
    wording.check_position(state)
    called = wording.seat_names(state.rules, names)
    rows = [(str(number), row) for number, row in wording.numbered_rows(state)]
    rows = rows or [("", ph.SheetRow((0,) * len(called), state.totals, None))]
    left = _MARGIN + max(40, text_width(rows[-1][0], 13))
    column = _column_width(called, [row for _, row in rows])
    width = left + column * len(called) + _MARGIN
    height = _FIRST_ROW + _ROW * len(rows)
    middles = [left + column * (seat + 0.5) for seat in range(len(called))]

    parts = [
        element(
            "rect", x=1, y=1, width=width - 2, height=height - 2, rx=10, fill=_PAPER, stroke=_RULE
        ),
        label(width / 2, 30, _title(state), 17, _INK, bold=True),
        label(_MARGIN, 74, "Hand", 13, _FADED, anchor="start"),
    ]
    for seat, name in enumerate(called):
        won = seat in state.winners
        parts.append(placed(middles[seat], 0, _column(name, won, column, height)))
    parts.append(element("path", d=f"M{_MARGIN} 83H{width - _MARGIN:.0f}", stroke=_INK))
    for place, (number, row) in enumerate(rows):
        cells = _row(number, row, middles, state.winners, is_last=place == len(rows) - 1)
        parts.append(placed(0, _FIRST_ROW + _ROW * place, cells))
    return picture(width, height, _description(state, called), parts)


def _column_width(names: Sequence[str], rows: Sequence[ph.SheetRow]) -> float:
    name = min(max(text_width(name, 15) for name in names) + 14, _WIDEST_NAME)
    digits = max(len(str(total)) for row in rows for total in row.totals)
    return max(_NARROWEST, name, text_width("0" * digits, 16) + 50)


def _title(position: Position) -> str:
    if position.phase is not ph.Phase.GAME_OVER:
        return "Score Sheet"
    return "Score Sheet: Game Over"


def _description(position: Position, names: Sequence[str]) -> str:
    totals = ", ".join(map("{} {}".format, names, position.totals))
    over = position.phase is ph.Phase.GAME_OVER
    return f"Score sheet: {totals}." + (f" {wording.status(position, names)}" if over else "")


def _column(name: str, won: bool, width: float, height: float) -> Iterator[str]:
    if won:
        yield element(
            "rect", x=2 - width / 2, y=40, width=width - 4, height=height - 52, rx=7, fill=_LIT
        )
        crown = element("path", d=card_art.CROWN, fill=card_art.GOLD, stroke="#9a7014")
        yield placed(0, 52, [tooltip("Winner"), crown], 0.8)
    yield label(0, 74, name, 15, card_art.RED if won else _INK, bold=True, room=width - 12)


def _row(
    number: str,
    row: ph.SheetRow,
    middles: Sequence[float],
    winners: Sequence[int],
    *,
    is_last: bool,
) -> Iterator[str]:
    if number:
        yield label(_MARGIN, 0, number, 13, _FADED, anchor="start")
    for seat, (x, total) in enumerate(zip(middles, row.totals, strict=True)):
        half = text_width(str(total), 16) / 2 + 2
        if is_last:
            yield label(x, 0, str(total), 16, card_art.RED if seat in winners else _INK, bold=True)
        else:
            yield label(x, 0, str(total), 16, _FADED)
            # A line of our own, since not every viewer of SVG can strike text out.
            yield element("line", x1=x - half, x2=x + half, y1=-4, y2=-7, stroke=_FADED)
        if seat == row.shooter:
            moon = element("path", d=_CRESCENT, fill="#27488f")
            yield placed(x + half + 11, -6, [tooltip("Shot the moon"), moon], 0.85)
