"""The picture of a score sheet."""

from collections.abc import Iterable, Iterator, Sequence

import pyhearts as ph
from pyhearts.render import card_art, wording
from pyhearts.render.markup import element, label, picture, placed, shortened, text_width, tooltip
from pyhearts.render.translation import Translator
from pyhearts.render.wording import StateOrView, names_at

_PAPER, _RULE, _INK, _FADED, _LIT = "#fffdf6", "#d9d3c0", "#1b1d24", "#666a73", "#fcefc4"
_MARGIN, _FIRST_ROW, _ROW = 18, 104, 25
_NARROWEST, _WIDEST_NAME = 88, 150
_CRESCENT = "M2-6.7A7 7 0 1 0 6.7 2A5.4 5.4 0 0 1 2-6.7Z"


def score_sheet_svg(
    state: ph.GameState | ph.PublicView,
    names: Iterable[str] | None = None,
    *,
    language: str = "en",
) -> str:
    """A picture of the score sheet, as SVG text.

    Each player or team has a column of running totals, with the old ones struck out. A crescent
    marks a moon, and a crown a winner.

    Args:
        state: The game, or any view of it.
        names: A name for each seat, in place of the seats' own.
        language: One of `LANGUAGES`.
    """
    wording.check_position(state)
    tr = Translator(language)
    rules = state.rules
    called = names_at(rules.players, names, tr)
    # In a team's heading, one long name must leave room for its partners'.
    short = [shortened(name, 15, _WIDEST_NAME - 40) for name in called] if rules.teams else called
    sides = rules._sides
    headings = wording.side_names(rules, short, tr)
    rows = [(str(number), row) for number, row in wording.numbered_rows(state)]
    rows = rows or [("", ph.SheetRow((0,) * len(called), state.totals, None))]
    note = wording.scoring_note(rules, tr)
    left = _MARGIN + max(40, text_width(rows[-1][0], 13), text_width(tr("Hand"), 13))
    column = _column_width(headings, len(sides[0]), [row for _, row in rows])
    width = left + column * len(sides) + _MARGIN
    bottom = _FIRST_ROW + _ROW * len(rows)
    height = bottom + (_ROW if note else 0)
    middles = {side: left + column * (place + 0.5) for place, side in enumerate(sides)}

    over = state.phase is ph.Phase.GAME_OVER
    title = tr("Score Sheet: Game Over") if over else tr("Score Sheet")
    parts = [
        element(
            "rect", x=1, y=1, width=width - 2, height=height - 2, rx=10, fill=_PAPER, stroke=_RULE
        ),
        label(width / 2, 30, title, 17, _INK, bold=True),
        label(_MARGIN, 74, tr("Hand"), 13, _FADED, anchor="start"),
    ]
    for side, heading in zip(sides, headings, strict=True):
        won = side[0] in state.winners
        parts.append(placed(middles[side], 0, _column(heading, won, column, bottom, tr)))
    parts.append(element("path", d=f"M{_MARGIN} 83H{width - _MARGIN:.0f}", stroke=_INK))
    for place, (number, row) in enumerate(rows):
        cells = _row(number, row, middles, state.winners, tr, is_last=place == len(rows) - 1)
        parts.append(placed(0, _FIRST_ROW + _ROW * place, cells))
    if note:
        parts.append(label(width / 2, bottom + 8, note, 12, _FADED, room=width - 2 * _MARGIN))
    return picture(width, height, _description(state, called, tr), parts, tr.language)


def _column_width(headings: Sequence[str], members: int, rows: Sequence[ph.SheetRow]) -> float:
    name = min(max(text_width(each, 15) for each in headings) + 14, _WIDEST_NAME * members)
    digits = max(len(str(total)) for row in rows for total in row.totals)
    return max(_NARROWEST * members, name, text_width("0" * digits, 16) + 50)


def _description(position: StateOrView, names: Sequence[str], tr: Translator) -> str:
    totals = wording.by_side(position.totals, position.rules, names, tr)
    result = wording.status(position, names, tr) if position.phase is ph.Phase.GAME_OVER else ""
    return tr.sentences(tr("Score sheet: {totals}.", totals=totals), result)


def _column(name: str, won: bool, width: float, height: float, tr: Translator) -> Iterator[str]:
    if won:
        yield element(
            "rect", x=2 - width / 2, y=40, width=width - 4, height=height - 52, rx=7, fill=_LIT
        )
        crown = element("path", d=card_art.CROWN, fill=card_art.GOLD, stroke="#9a7014")
        yield placed(0, 52, [tooltip(tr("Winner")), crown], 0.8)
    yield label(0, 74, name, 15, card_art.RED if won else _INK, bold=True, room=width - 12)


def _row(
    number: str,
    row: ph.SheetRow,
    middles: dict[tuple[int, ...], float],
    winners: Sequence[int],
    tr: Translator,
    *,
    is_last: bool,
) -> Iterator[str]:
    if number:
        yield label(_MARGIN, 0, number, 13, _FADED, anchor="start")
    for side, x in middles.items():
        total = row.totals[side[0]]
        won = side[0] in winners
        half = text_width(str(total), 16) / 2 + 2
        if is_last:
            yield label(x, 0, str(total), 16, card_art.RED if won else _INK, bold=True)
        else:
            yield label(x, 0, str(total), 16, _FADED)
            # A line of our own, since not every viewer of SVG can strike text out. It would
            # hide a minus sign, so it starts after one.
            left = x - half + (text_width("-", 16) + 4) * (total < 0)
            yield element("line", x1=left, x2=x + half, y1=-4, y2=-7, stroke=_FADED)
        if row.shooter in side:
            moon = element("path", d=_CRESCENT, fill="#27488f")
            yield placed(x + half + 11, -6, [tooltip(tr("Shot the moon")), moon], 0.85)
