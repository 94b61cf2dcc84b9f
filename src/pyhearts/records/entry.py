"""One entry of the record book."""

import datetime

from attrs import field, frozen

import pyhearts as ph
from pyhearts._base.text import N_
from pyhearts.records.saved_games import loads
from pyhearts.render import Translator, wording

ASSISTED = N_("with an undo or a hint")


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
    return f"{line}  {tr(ASSISTED)}" if entry.assisted else line


def entry_count(count: int, tr: Translator) -> str:
    return tr.plural("{n:,} entry", "{n:,} entries", count)
