"""The record book as one HTML page, with no script and no other file."""

from base64 import b64encode
from collections.abc import Sequence
from html import escape
from importlib import resources

import pyhearts as ph
from pyhearts import render
from pyhearts.records.entry import ASSISTED, RecordEntry, entry_count
from pyhearts.records.game_reader import located
from pyhearts.records.saved_games import dumps
from pyhearts.render import wording
from pyhearts.render.markup import html_page

_GROUP = 10


def book_page(entries: Sequence[RecordEntry], tr: render.Translator) -> str:
    groups = [entries[first : first + _GROUP] for first in range(0, len(entries), _GROUP)]
    links = " ".join(f'<a href="#from-{group[0].number}">{_span(group)}</a>' for group in groups)
    style = resources.files(__package__).joinpath("book_page.css").read_text(encoding="utf-8")
    title, index = tr("Hearts record book"), tr("Groups of ten")
    header = f'<p>{_tally(entries, tr)}</p>\n<nav aria-label="{index}">{links}</nav>'
    body = f"<main>\n{''.join(_group(group, tr) for group in groups)}</main>"
    return html_page(title, style, tr.language, header=header, body=body)


def _tally(entries: Sequence[RecordEntry], tr: render.Translator) -> str:
    if not entries:
        return tr("No entries yet.")
    perfects = sum(entry.achievement is ph.Achievement.PERFECT for entry in entries)
    return tr("{entries}, {n:,} Perfect.", entries=entry_count(len(entries), tr), n=perfects)


def _span(group: Sequence[RecordEntry]) -> str:
    first, last = group[0].number, group[-1].number
    return f"{first:03}" if first == last else f"{first:03}–{last:03}"


def _group(group: Sequence[RecordEntry], tr: render.Translator) -> str:
    return (
        f'<section id="from-{group[0].number}">\n<h2>{_span(group)}</h2>\n'
        f"<ol>\n{''.join(_item(entry, tr) for entry in group)}</ol>\n</section>\n"
    )


def _item(entry: RecordEntry, tr: render.Translator) -> str:
    with located(f"Entry {entry.number}"):
        game = entry.game
        sheet = "" if game is None else _sheet(entry, game, tr)
    mark = f'<p class="assisted">{tr(ASSISTED)}</p>' if entry.assisted else ""
    kind = wording.achievement_name(entry.achievement, tr)
    return (
        f'<li class="{entry.achievement}"><p><span class="number">{entry.number:03}</span> '
        f"<b>{kind}</b> <time>{entry.date}</time></p>{mark}{sheet}</li>\n"
    )


def _sheet(entry: RecordEntry, game: ph.GameState, tr: render.Translator) -> str:
    """The score sheet, which fills the window while its `details` is open, and the game."""
    names = render.seat_names(game.rules, entry.names, language=tr.language)
    picture = _data_url("image/svg+xml", render.score_sheet_svg(game, names, language=tr.language))
    totals = wording.by_side(game.totals, game.rules, names, tr)
    words, link = tr("Score sheet: {totals}.", totals=totals), tr("Saved game")
    return (
        f'<details><summary><img src="{picture}" alt="{escape(words)}"></summary>'
        f'</details><a download="hearts-{entry.number:03}.json" '
        f'href="{_data_url("application/json", dumps(game))}">{link}</a>'
    )


def _data_url(media_type: str, text: str) -> str:
    return f"data:{media_type};base64,{b64encode(text.encode()).decode()}"
