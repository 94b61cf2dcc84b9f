"""The pieces from which a result is written as text or as JSON."""

import io
import math
from collections.abc import Iterable, Sequence
from typing import Any

import attrs

from pyhearts.render.wording import printable


def table(titles: Sequence[str], rows: Iterable[Sequence[str]]) -> list[str]:
    """The lines of a table. The column "bot" is set to the left, and the figures to the right."""
    # Imported here, since each bot of a league starts a process that imports the arena.
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for title in titles:
        grid.add_column(title, justify="left" if title == "bot" else "right")
    for row in rows:
        grid.add_row(*map(Text, row))
    text = io.StringIO()
    # Wide enough that no name or figure is ever cut short.
    Console(file=text, width=10_000, color_system=None, force_jupyter=False).print(grid)
    return [line.rstrip() for line in text.getvalue().splitlines()]


def label(name: str, stand_in: str | None) -> str:
    """A bot's name for showing, with that of any bot that really played."""
    return printable(name) + (f" (played by {printable(stand_in)})" if stand_in else "")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def duration(seconds: float) -> str:
    if seconds < 0.001:
        return f"{seconds * 1e6:.0f} µs"
    return f"{seconds * 1e3:.1f} ms" if seconds < 1 else f"{seconds:.2f} s"


def plain(value: attrs.AttrsInstance) -> dict[str, Any]:
    """Its fields for `json`, with `None` for an end that an interval lacks."""

    def finite(_owner: object, _field: object, value: object) -> object:
        return None if isinstance(value, float) and math.isinf(value) else value

    return attrs.asdict(value, value_serializer=finite)
