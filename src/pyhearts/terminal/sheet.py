"""The score sheet in terminal cells."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

import pyhearts as ph
from pyhearts.render.internal import wording
from pyhearts.terminal.canvas import BLUE, RED, clipped

_ROOM = 60  # What the smallest window leaves for the players' columns.
_FADED = "#6b6f78"


def sheet_heading(view: ph.View, names: Sequence[str]) -> Text:
    column = _column(names)
    line = Text("Hand", _FADED)
    for seat, name in enumerate(names):
        style = f"bold {RED}" if seat in view.winners else "bold #16181d"
        line.append(_right(clipped(name, column - 1), column), style)
    return Text.assemble(line, " \n", ("─" * (line.cell_len + 1), _FADED))


def sheet_rows(view: ph.View, names: Sequence[str]) -> Text:
    """Running totals as Windows has them, the old ones struck out, and the last hand's scores."""
    column, lines = _column(names), []
    for number, row in wording.numbered_rows(view):
        is_last = row is view.sheet[-1]
        line = Text.assemble((f"{number:>4}", _FADED))
        for seat, total in enumerate(row.totals):
            mark = ("★ " if is_last and seat in view.winners else "") + "☾ " * (seat == row.shooter)
            line.append(_right(mark, column - len(str(total))), f"bold {BLUE}")
            line.append(str(total), _total_style(view, seat) if is_last else f"strike {_FADED}")
        lines.append(line + Text(" "))
    if not lines:
        return Text("No hand has been scored yet.", _FADED)
    scores = "".join(
        _right(f"{score:+}" if score else "·", column) for score in view.sheet[-1].scores
    )
    return Text("\n").join([*lines, Text(f"    {scores} ", _FADED)])


def _total_style(view: ph.View, seat: int) -> str:
    if seat in view.winners:
        return f"bold {RED}"
    return f"bold {BLUE}" if view.totals[seat] == min(view.totals) else "bold"


def _column(names: Sequence[str]) -> int:
    return min(max(10, *(cell_len(name) + 2 for name in names)), _ROOM // len(names))


def _right(text: str, width: int) -> str:
    return " " * (width - cell_len(text)) + text
