"""The record book's entries: as values, as lines of text, and as one HTML page."""

import datetime
from base64 import b64encode
from collections.abc import Sequence
from html import escape
from importlib import resources

from attrs import field, frozen

import pyhearts as ph
from pyhearts import render
from pyhearts._base.text import N_
from pyhearts.records.files import located
from pyhearts.records.games import dumps, loads
from pyhearts.render import Translator, wording
from pyhearts.render.markup import html_page

_ASSISTED = N_("with an undo or a hint")
_GROUP = 10


@frozen
class RecordEntry:
    """A Victory or a Perfect in a `RecordBook`. Its `str` is `"004  Perfect  2004-06-06"`.

    Attributes:
        number: Its place in the book, from 1, in date order. Adding an earlier entry moves it.
        achievement: What was earned.
        date: The day on which it was earned.
        seat: Who earned it, or `None` for an imported entry.
        names: The players' names, seat by seat, or `None` if the book was given none.
        log_number: Its number in the log from which it was imported, or else `None`.
        assisted: Whether the game was played with an undo or a hint.
    """

    number: int
    achievement: ph.Achievement
    date: datetime.date
    seat: int | None
    names: tuple[str, ...] | None
    log_number: int | None
    _saved: str | None = field(repr=False)
    assisted: bool = False

    @property
    def game(self) -> ph.GameState | None:
        """The game's last state, or `None` for an imported entry. Each read replays the game."""
        return None if self._saved is None else loads(self._saved)

    def __str__(self) -> str:
        return entry_line(self, Translator())


def entry_line(entry: RecordEntry, tr: Translator) -> str:
    line = f"{entry.number:03}  {wording.achievement_name(entry.achievement, tr)}  {entry.date}"
    return f"{line}  {tr(_ASSISTED)}" if entry.assisted else line


def entry_count(count: int, tr: Translator) -> str:
    return tr.plural("{n:,} entry", "{n:,} entries", count)


def book_page(entries: Sequence[RecordEntry], tr: Translator) -> str:
    groups = [entries[first : first + _GROUP] for first in range(0, len(entries), _GROUP)]
    links = " ".join(f'<a href="#from-{group[0].number}">{_span(group)}</a>' for group in groups)
    style = resources.files(__package__).joinpath("book_page.css").read_text(encoding="utf-8")
    title, index = tr("Hearts record book"), tr("Groups of ten")
    header = f'<p>{_tally(entries, tr)}</p>\n<nav aria-label="{index}">{links}</nav>'
    body = f"<main>\n{''.join(_group(group, tr) for group in groups)}</main>"
    return html_page(title, style, tr.language, header=header, body=body)


def _tally(entries: Sequence[RecordEntry], tr: Translator) -> str:
    if not entries:
        return tr("No entries yet.")
    perfects = sum(entry.achievement is ph.Achievement.PERFECT for entry in entries)
    return tr("{entries}, {n:,} Perfect.", entries=entry_count(len(entries), tr), n=perfects)


def _span(group: Sequence[RecordEntry]) -> str:
    first, last = group[0].number, group[-1].number
    return f"{first:03}" if first == last else f"{first:03}–{last:03}"


def _group(group: Sequence[RecordEntry], tr: Translator) -> str:
    return (
        f'<section id="from-{group[0].number}">\n<h2>{_span(group)}</h2>\n'
        f"<ol>\n{''.join(_item(entry, tr) for entry in group)}</ol>\n</section>\n"
    )


def _item(entry: RecordEntry, tr: Translator) -> str:
    with located(f"Entry {entry.number}"):
        game = entry.game
        sheet = "" if game is None else _sheet(entry, game, tr)
    mark = f'<p class="assisted">{tr(_ASSISTED)}</p>' if entry.assisted else ""
    kind = wording.achievement_name(entry.achievement, tr)
    return (
        f'<li class="{entry.achievement}"><p><span class="number">{entry.number:03}</span> '
        f"<b>{kind}</b> <time>{entry.date}</time></p>{mark}{sheet}</li>\n"
    )


def _sheet(entry: RecordEntry, game: ph.GameState, tr: Translator) -> str:
    """The score sheet, which fills the window while its popover is open, and the game."""
    names = render.seat_names(game.rules, entry.names, language=tr.language)
    picture = _data_url("image/svg+xml", render.score_sheet_svg(game, names, language=tr.language))
    totals = wording.by_side(game.totals, game.rules, names, tr)
    words, link = tr("Score sheet: {totals}.", totals=totals), tr("Saved game")
    saved = dumps(game, info=None if entry.names is None else {"names": entry.names})
    return (
        f'<div class="sheet"><div id="sheet-{entry.number}" popover>'
        f'<button popovertarget="sheet-{entry.number}"><img src="{picture}" alt="{escape(words)}">'
        f'</button></div></div><a download="hearts-{entry.number:03}.json" '
        f'href="{_data_url("application/json", saved)}">{link}</a>'
    )


def _data_url(media_type: str, text: str) -> str:
    return f"data:{media_type};base64,{b64encode(text.encode()).decode()}"
