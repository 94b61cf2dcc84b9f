"""The record book as one HTML page, with no script and no other file."""

from base64 import b64encode
from collections.abc import Sequence
from html import escape
from importlib import resources

import pyhearts as ph
from pyhearts import render
from pyhearts.records.entry import ASSISTED, RecordEntry
from pyhearts.records.game_reader import located
from pyhearts.records.saved_games import dumps
from pyhearts.render.internal import seat_names

_GROUP = 10


def book_page(entries: Sequence[RecordEntry]) -> str:
    groups = [entries[first : first + _GROUP] for first in range(0, len(entries), _GROUP)]
    links = " ".join(f'<a href="#from-{group[0].number}">{_span(group)}</a>' for group in groups)
    style = resources.files(__package__).joinpath("book_page.css").read_text(encoding="utf-8")
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Hearts record book</title>
<style>
{style}</style>
</head>
<body>
<header>
<h1>Hearts record book</h1>
<p>{_tally(entries)}</p>
<nav aria-label="Groups of ten">{links}</nav>
</header>
<main>
{"".join(map(_group, groups))}</main>
</body>
</html>
"""


def _tally(entries: Sequence[RecordEntry]) -> str:
    if not entries:
        return "No entries yet."
    perfects = sum(entry.achievement is ph.Achievement.PERFECT for entry in entries)
    count = "1 entry" if len(entries) == 1 else f"{len(entries):,} entries"
    return f"{count}, {perfects:,} Perfect."


def _span(group: Sequence[RecordEntry]) -> str:
    first, last = group[0].number, group[-1].number
    return f"{first:03}" if first == last else f"{first:03}–{last:03}"


def _group(group: Sequence[RecordEntry]) -> str:
    return (
        f'<section id="from-{group[0].number}">\n<h2>{_span(group)}</h2>\n'
        f"<ol>\n{''.join(map(_item, group))}</ol>\n</section>\n"
    )


def _item(entry: RecordEntry) -> str:
    with located(f"Entry {entry.number}"):
        game = entry.game
        sheet = "" if game is None else _sheet(entry, game)
    mark = f'<p class="assisted">{ASSISTED}</p>' if entry.assisted else ""
    return (
        f'<li class="{entry.achievement}"><p><span class="number">{entry.number:03}</span> '
        f"<b>{entry.achievement.title()}</b> <time>{entry.date}</time></p>{mark}{sheet}</li>\n"
    )


def _sheet(entry: RecordEntry, game: ph.GameState) -> str:
    """The score sheet, which fills the window while its `details` is open, and the game."""
    picture = _data_url("image/svg+xml", render.score_sheet_svg(game, entry.names))
    names = seat_names(game.rules, entry.names)
    totals = ", ".join(f"{name} {total}" for name, total in zip(names, game.totals, strict=True))
    return (
        f'<details><summary><img src="{picture}" alt="Score sheet: {escape(totals)}"></summary>'
        f'</details><a download="hearts-{entry.number:03}.json" '
        f'href="{_data_url("application/json", dumps(game))}">Saved game</a>'
    )


def _data_url(media_type: str, text: str) -> str:
    return f"data:{media_type};base64,{b64encode(text.encode()).decode()}"
