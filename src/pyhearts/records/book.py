"""The record book: every Victory and every Perfect, numbered and dated, in an SQLite file."""

import datetime
import hashlib
import json
import logging
import os
import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import pyhearts as ph
from pyhearts._base.text import quote
from pyhearts.core.arguments import check_kind, in_order
from pyhearts.records.entries import RecordEntry, book_page
from pyhearts.records.files import (
    FilePath,
    as_path,
    check_version,
    create,
    located,
    reporting,
    write_file,
)
from pyhearts.records.games import dumps
from pyhearts.records.json_values import any_text, list_of, parse_json
from pyhearts.records.log import LogEntry, read_log
from pyhearts.records.rules_json import FUNCTION_OPTIONS, is_users, recorded_name
from pyhearts.render import Translator

_SCHEMA_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"pyHr")
_PATIENCE_SECONDS = 30
# Closing a file drops every lock that the process has on it, another thread's included.
_CREATING = threading.Lock()

# A played entry is known by its game and seat, an imported one by what its line in the log says.
_SCHEMA = """
CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    achievement TEXT NOT NULL CHECK (achievement IN ('victory', 'perfect')),
    date TEXT NOT NULL,
    log_number INTEGER,
    game TEXT,
    game_digest TEXT,
    seat INTEGER,
    names TEXT,
    assisted INTEGER NOT NULL DEFAULT 0,
    UNIQUE (log_number, achievement, date),
    UNIQUE (game_digest, seat),
    CHECK ((log_number IS NULL) != (game IS NULL))
)
"""
_ADD_MARKS = "ALTER TABLE entries ADD COLUMN assisted INTEGER NOT NULL DEFAULT 0"

# Within a day: the log's entries by their numbers there, then the games as they were entered.
_NUMBERED = """
SELECT row_number() OVER (ORDER BY date, log_number IS NULL, log_number, id) AS number, id
FROM entries
"""
_ENTRIES = f"""
SELECT number, achievement, date, seat, names, log_number, game, {{assisted}}
FROM ({_NUMBERED}) JOIN entries USING (id)
"""
_THIS_GAME = "WHERE game_digest = ? AND seat = ?"
_IMPORT = """
INSERT INTO entries (log_number, achievement, date) VALUES (?, ?, ?) ON CONFLICT DO NOTHING
"""


class RecordBook:
    """A book of Victories and Perfects, kept in an SQLite file.

    Each call is one transaction, and no file stays open between calls. So threads and processes
    can share a book, a kill loses nothing that a call has entered, and there is nothing to close.

    Args:
        path: The book's file. It is made, with its folder, when the first entry is added, and is
            for its owner alone.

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
        with _reading(self.path) as book:
            return self._select(book, "ORDER BY number") if book else []

    def add(
        self,
        state: ph.GameState,
        seat: int,
        *,
        names: Iterable[str] | None = None,
        date: datetime.date | None = None,
        assisted: bool = False,
    ) -> RecordEntry | None:
        """Enter what `seat` earned in a game, if anything.

        Args:
            state: The game's last state.
            seat: Whose result to enter.
            names: The players' names, seat by seat, for the score sheet.
            date: The day of the game. Today, unless given.
            assisted: Whether the seat had an undo or a hint. Once given, the mark stays.

        Returns:
            The entry, or `None` if the seat earned nothing. A game that is already in the book
                for this seat is not entered again: the entry that it has is returned.
        """
        achievement = ph.achievement(state, seat)
        names_json = _names_json(names, state.rules)
        day = datetime.date.isoformat(date or datetime.date.today())  # Of a datetime too, the day.
        for option in FUNCTION_OPTIONS:
            if is_users(recorded_name(option, getattr(state.rules, option), for_display=True)):
                raise ph.RecordError(
                    f"The record book cannot keep a game under a `{option}` function of yours, "
                    "since it could not read the game back without the function."
                )
        if achievement is None:
            return None
        game = dumps(state)
        key = (_digest(game), int(seat))
        with _writing(self.path) as book:
            book.execute(
                "INSERT INTO entries (achievement, date, names, game, game_digest, seat) "
                "VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                (achievement.value, day, names_json, game, *key),
            )
            if assisted:
                book.execute(f"UPDATE entries SET assisted = 1 {_THIS_GAME}", key)
            return self._select(book, _THIS_GAME, *key)[0]

    def remove(self, entry: RecordEntry) -> None:
        """Take an entry out of the book for good, with its game. The later ones move up.

        The entry is found by what it holds, not by its number, which may have moved since.

        Raises:
            RecordError: The entry is not in the book.
        """
        check_kind(entry, RecordEntry)  # Its number is the likely slip.
        held = (
            entry.achievement.value,
            str(entry.date),
            entry.log_number,
            entry._saved,
            entry.seat,
        )
        if self.path.exists():
            with _writing(self.path) as book:
                same = "(achievement, date, log_number, game, seat) IS (?, ?, ?, ?, ?)"
                if book.execute(f"DELETE FROM entries WHERE {same}", held).rowcount:
                    return
        raise ph.RecordError(f"{self.path} has no entry {quote(str(entry))}.")

    def import_log(self, path: FilePath, *, report: Callable[[str], object] | None = None) -> int:
        """Add the entries of a log kept by hand, and return how many of them were new.

        Args:
            path: The log.
            report: Is given a sentence for each line that names a kind or holds a date but is no
                entry, and for each log number that comes again with another date or kind. Unless
                it is given, they are logged as warnings, which Python prints by default.

        Raises:
            RecordError: The log has no entry, or has entries whose dates are impossible or
                ambiguous. The message names those lines, and nothing is added.
        """
        if report is None:
            report = logging.getLogger("pyhearts.records").warning
        lines, skipped = read_log(as_path(path))
        with _writing(self.path) as book:
            added = [line for line in lines if book.execute(_IMPORT, _columns(line)).rowcount]
            imported = self._select(book, "WHERE log_number IS NOT NULL ORDER BY number")
        for sentence in [*skipped, *_repeated_numbers(imported, added)]:
            report(sentence)
        return len(added)

    def export_html(self, path: FilePath, *, language: str = "en") -> None:
        """Write the whole book as one HTML page, which needs no other file."""
        page = as_path(path)
        with reporting(page, "written"):
            if page.exists() and self.path.exists() and page.samefile(self.path):
                raise ph.RecordError(f"{page} is the record book itself: export to another file.")
        write_file(page, book_page(self.entries(), Translator(language)).encode())

    def _select(self, book: sqlite3.Connection, clause: str, *values: object) -> list[RecordEntry]:
        query = _ENTRIES.format(assisted="assisted" if _has_marks(book) else "0")
        return [self._entry(*row) for row in book.execute(f"{query} {clause}", values)]

    def _entry(self, number: int, *columns: Any) -> RecordEntry:
        kind, day, seat, names, log_number, game, assisted = columns
        try:
            achievement = ph.Achievement(kind)
            date = datetime.date.fromisoformat(day)
            names = None if names is None else list_of(any_text)(parse_json(names), "names")
        except (TypeError, ValueError) as error:
            raise ph.RecordError(f"{self.path}, entry {number} is damaged: {error}") from None
        return RecordEntry(number, achievement, date, seat, names, log_number, game, bool(assisted))

    def __repr__(self) -> str:
        return f"RecordBook({str(self.path)!r})"


def _columns(line: LogEntry) -> tuple[int, str, str]:
    return line.number, line.achievement.value, line.date.isoformat()


def _repeated_numbers(entries: list[RecordEntry], added: list[LogEntry]) -> Iterator[str]:
    """A sentence for each log number that was just added, and that several entries now have."""
    sharing: dict[int | None, list[RecordEntry]] = {line.number: [] for line in added}
    for entry in entries:
        if entry.log_number in sharing:
            sharing[entry.log_number].append(entry)
    for number, same in sharing.items():
        if len(same) > 1:
            named = " and ".join(
                f"entry {each.number} ({each.achievement.title()}, {each.date})" for each in same
            )
            yield f"Number {number} of the log is now {named}. Remove any that is wrong."


def _names_json(names: Iterable[str] | None, rules: ph.Rules) -> str | None:
    if names is None:
        return None
    names = in_order(names, "names", 52, ph.RecordError)
    if len(names) != rules.players or not all(isinstance(name, str) for name in names):
        raise ph.RecordError(
            f"names must be {rules.players} strings, one a seat, not {quote(names)}."
        )
    return json.dumps(names)


def _digest(game: str) -> str:
    """Names a game by its deals and moves, which every version of the format holds alike."""
    hands = json.loads(game)["hands"]
    for hand in hands:
        del hand["scores"]
    return hashlib.sha256(json.dumps(hands, sort_keys=True).encode()).hexdigest()


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection | None]:
    """The book, or `None` if nothing was ever entered in it. Reading creates no file."""
    with reporting(path, "read"):
        exists = path.exists()
    if not exists:
        yield None
        return
    with _transaction(path, "BEGIN", "read") as book:
        yield book if _holds_a_book(book, path) else None


@contextmanager
def _writing(path: Path) -> Iterator[sqlite3.Connection]:
    """The book, made if need be. All that the block writes is kept, or none of it."""
    with reporting(path, "written"):
        path.parent.mkdir(parents=True, exist_ok=True)
        with _CREATING, suppress(FileExistsError):  # SQLite would make a file that anyone can read.
            create(Path(os.path.realpath(path)), private=True).close()
    # Taking the lock first makes a second writer wait; asking for it after a read would fail.
    with _transaction(path, "BEGIN IMMEDIATE", "written") as book:
        if not _holds_a_book(book, path):
            book.execute(_SCHEMA)
            book.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
            book.execute(f"PRAGMA user_version = {_SCHEMA_VERSION}")
        if not _has_marks(book):
            book.execute(_ADD_MARKS)
        yield book


def _has_marks(book: sqlite3.Connection) -> bool:
    """Whether the book has the `assisted` column, which a book from 1.0.0 lacks."""
    return any(name == "assisted" for _, name, *_ in book.execute("PRAGMA table_info(entries)"))


@contextmanager
def _transaction(path: Path, begin: str, verb: str) -> Iterator[sqlite3.Connection]:
    try:
        # An absolute path, since SQLite would keep a book named ":memory:" nowhere.
        book = sqlite3.connect(path.absolute(), timeout=_PATIENCE_SECONDS, isolation_level=None)
        with closing(book), book:
            book.execute(begin)
            yield book
    except sqlite3.Error as error:
        raise ph.RecordError(f"{path} cannot be {verb} as a record book: {error}.") from error


def _holds_a_book(book: sqlite3.Connection, path: Path) -> bool:
    """Whether this is a book, and not a blank database. Any other is refused untouched."""
    [application] = book.execute("PRAGMA application_id").fetchone()
    [version] = book.execute("PRAGMA user_version").fetchone()
    [tables] = book.execute("SELECT count(*) FROM sqlite_master").fetchone()
    if not (application or version or tables):
        return False
    if application != _APPLICATION_ID:
        raise ph.RecordError(f"{path} is a database, but not a record book.")
    with located(str(path)):
        check_version(version, _SCHEMA_VERSION)
    return True
