"""The record book: every Victory and every Perfect, numbered and dated."""

import datetime
import hashlib
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pyhearts as ph
from pyhearts._base.arguments import in_order
from pyhearts._base.files import FilePath, as_path, reporting, write_file
from pyhearts._base.quoting import quote
from pyhearts.records import database
from pyhearts.records.book_page import book_page
from pyhearts.records.entry import RecordEntry
from pyhearts.records.log_reader import read_log
from pyhearts.records.saved_games import dumps

# Within a day: the log's entries by their numbers there, then the games as they were entered.
_NUMBERED = """
SELECT row_number() OVER (ORDER BY date, log_number IS NULL, log_number, id) AS number, id
FROM entries
"""
_ENTRIES = f"""
SELECT number, achievement, date, seat, names, log_number, game
FROM ({_NUMBERED}) JOIN entries USING (id)
"""


class RecordBook:
    """A book of Victories and Perfects, kept in an SQLite file.

    Each call is one transaction, and no file stays open between calls. So threads and processes
    can share a book, a kill loses nothing that a call has entered, and there is nothing to close.

    Args:
        path: The book's file. It is made, with its folder, when the first entry is added.

    Raises:
        RecordError: From any method, if the file cannot be used, is not a record book, or was
            made by a newer release.
    """

    def __init__(self, path: FilePath) -> None:
        self._path = as_path(path)

    @property
    def path(self) -> Path:
        """The book's file."""
        return self._path

    def entries(self) -> list[RecordEntry]:
        """Every entry, numbered from 1 in date order."""
        with database.reading(self.path) as book:
            rows = book.execute(f"{_ENTRIES} ORDER BY number") if book else ()
            return [self._entry(*row) for row in rows]

    def add(
        self,
        state: ph.GameState,
        seat: int,
        *,
        names: Iterable[str] | None = None,
        date: datetime.date | None = None,
    ) -> RecordEntry | None:
        """Enter what `seat` earned in a game, if anything.

        Args:
            state: The game's last state.
            seat: Whose result to enter.
            names: The players' names, seat by seat, for the score sheet.
            date: The day of the game. Today, unless given.

        Returns:
            The entry, or `None` if the seat earned nothing. A game that is already in the book
                for this seat is not entered again: the entry that it has is returned.
        """
        achievement = ph.achievement(state, seat)
        names_json, day = _names_json(names, state.rules), _day(date)
        if achievement is None:
            return None
        game = dumps(state)
        key = (_digest(game), int(seat))
        with database.writing(self.path) as book:
            book.execute(
                "INSERT INTO entries (achievement, date, names, game, game_digest, seat) "
                "VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                (achievement.value, day, names_json, game, *key),
            )
            row = book.execute(f"{_ENTRIES} WHERE game_digest = ? AND seat = ?", key).fetchone()
        return self._entry(*row)

    def import_log(self, path: FilePath) -> int:
        """Add the entries of a log kept by hand, and return how many of them were new.

        Raises:
            RecordError: The log has no entry, or has lines that look like entries and cannot be
                read. The message names those lines, and nothing is added.
        """
        lines = read_log(as_path(path))
        with database.writing(self.path) as book:
            return book.executemany(
                "INSERT INTO entries (log_number, achievement, date) VALUES (?, ?, ?) "
                "ON CONFLICT DO NOTHING",
                ((number, kind.value, date.isoformat()) for number, kind, date in lines),
            ).rowcount

    def export_html(self, path: FilePath) -> None:
        """Write the whole book as one HTML page, which needs no other file."""
        page = as_path(path)
        with reporting(page, "written"):
            if page.exists() and self.path.exists() and page.samefile(self.path):
                raise ph.RecordError(f"{page} is the record book itself: export to another file.")
        write_file(page, book_page(self.entries()).encode())

    def _entry(self, number: int, *columns: Any) -> RecordEntry:
        kind, day, seat, names, log_number, game = columns
        try:
            achievement, date = ph.Achievement(kind), datetime.date.fromisoformat(day)
            names = None if names is None else tuple(json.loads(names))
        except (TypeError, ValueError) as error:
            raise ph.RecordError(f"{self.path}, entry {number} is damaged: {error}.") from None
        return RecordEntry(number, achievement, date, seat, names, log_number, game)

    def __repr__(self) -> str:
        return f"RecordBook({str(self.path)!r})"


def _names_json(names: Iterable[str] | None, rules: ph.Rules) -> str | None:
    if names is None:
        return None
    names = in_order(names, "names", 52, ph.RecordError)
    if len(names) != rules.players or not all(isinstance(name, str) for name in names):
        raise ph.RecordError(
            f"names must be {rules.players} strings, one a seat, not {quote(names)}."
        )
    return json.dumps(names)


def _day(date: datetime.date | None) -> str:
    if date is None:
        date = datetime.date.today()
    if not isinstance(date, datetime.date):
        raise ph.RecordError(f"date must be a datetime.date, not {quote(date)}.")
    return datetime.date.isoformat(date)  # Of a datetime too, the day alone.


def _digest(game: str) -> str:
    """Names a game by its deals and moves, which every release writes alike."""
    hands = json.loads(game)["hands"]
    return hashlib.sha256(json.dumps(hands, sort_keys=True).encode()).hexdigest()
