"""The score sheet in terminal cells, with a column for each player or team."""

from rich.cells import cell_len
from rich.text import Text

import pyhearts as ph
from pyhearts.render import wording
from pyhearts.render.cells import clipped
from pyhearts.terminal.canvas import BLUE, RED
from pyhearts.terminal.scene import Scene

_ROOM = 64  # What the smallest window leaves for the sheet.
_FADED = "#6b6f78"


def sheet_heading(scene: Scene) -> Text:
    view, tr, (margin, column) = scene.view, scene.tr, _widths(scene)
    line = Text(_right(tr("Hand"), margin), _FADED)
    for side in wording.sides(view.rules):
        style = f"bold {RED}" if side[0] in view.winners else "bold #16181d"
        names = (clipped(scene.names[seat], column // len(side) - 1) for seat in side)
        line.append(_right("/".join(names), column), style)
    return Text.assemble(line, " \n", ("─" * (line.cell_len + 1), _FADED))


def sheet_rows(scene: Scene) -> Text:
    """Running totals as Windows has them, the old ones struck out, and the last hand's scores."""
    view, (margin, column), lines = scene.view, _widths(scene), []
    sides = wording.sides(view.rules)
    for number, row in wording.numbered_rows(view):
        is_last = row is view.sheet[-1]
        line = Text.assemble((f"{number:>{margin}}", _FADED))
        for side in sides:
            seat, total = side[0], str(row.totals[side[0]])
            mark = "★ " * (is_last and seat in view.winners) + "☾ " * (row.shooter in side)
            line.append(_right(mark, column - len(total)), f"bold {BLUE}")
            line.append(total, _total_style(view, seat) if is_last else f"strike {_FADED}")
        lines.append(line + Text(" "))
    if not lines:
        return Text(scene.tr("No hand has been scored yet."), _FADED)
    last = (view.sheet[-1].scores[side[0]] for side in sides)
    scores = "".join(_right(f"{score:+}" if score else "·", column) for score in last)
    return Text("\n").join([*lines, Text(f"{' ' * margin}{scores} ", _FADED)])


def _total_style(view: ph.View, seat: int) -> str:
    if seat in view.winners:
        return f"bold {RED}"
    return f"bold {BLUE}" if view.totals[seat] == min(view.totals) else "bold"


def _widths(scene: Scene) -> tuple[int, int]:
    """Of the hands' numbers, and of each other column."""
    margin, sides = max(4, cell_len(scene.tr("Hand"))), wording.sides(scene.view.rules)
    seat = max(10, *(cell_len(name) + 2 for name in scene.names))
    return margin, min(seat * len(sides[0]), (_ROOM - margin) // len(sides))


def _right(text: str, width: int) -> str:
    return " " * (width - cell_len(text)) + text
