"""The record book's SQLite file: its schema, its version, and its transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import pyhearts as ph
from pyhearts.records.files import reporting

SCHEMA_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"pyHr")
_PATIENCE_SECONDS = 30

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
    UNIQUE (log_number, achievement, date),
    UNIQUE (game_digest, seat),
    CHECK ((log_number IS NULL) != (game IS NULL))
)
"""
# Release 1.0 names the columns that it uses, so it can share a book that has one more.
_ADD_MARKS = "ALTER TABLE entries ADD COLUMN assisted INTEGER NOT NULL DEFAULT 0"


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection | None]:
    """The book, or `None` if nothing was ever entered in it. Reading creates no file."""
    with reporting(path, "read"):
        exists = path.exists()
    if not exists:
        yield None
        return
    with _transaction(path, "BEGIN", "read") as database:
        yield database if _holds_a_book(database, path) else None


@contextmanager
def writing(path: Path) -> Iterator[sqlite3.Connection]:
    """The book, made if need be. All that the block writes is kept, or none of it."""
    with reporting(path, "written"):
        path.parent.mkdir(parents=True, exist_ok=True)
    # Taking the lock first makes a second writer wait; asking for it after a read would fail.
    with _transaction(path, "BEGIN IMMEDIATE", "written") as database:
        if not _holds_a_book(database, path):
            database.execute(_SCHEMA)
            database.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
            database.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
        if not has_marks(database):
            database.execute(_ADD_MARKS)
        yield database


def has_marks(database: sqlite3.Connection) -> bool:
    """Whether the book has the `assisted` column, which one that only 1.0 has written lacks."""
    return any(name == "assisted" for _, name, *_ in database.execute("PRAGMA table_info(entries)"))


@contextmanager
def _transaction(path: Path, begin: str, verb: str) -> Iterator[sqlite3.Connection]:
    try:
        # An absolute path, since SQLite would keep a book named ":memory:" nowhere.
        database = sqlite3.connect(path.absolute(), timeout=_PATIENCE_SECONDS, isolation_level=None)
        with closing(database), database:
            database.execute(begin)
            yield database
    except sqlite3.Error as error:
        raise ph.RecordError(f"{path} cannot be {verb} as a record book: {error}.") from error


def _holds_a_book(database: sqlite3.Connection, path: Path) -> bool:
    """Whether this is a book, and not a blank database. Any other is refused untouched."""
    [application] = database.execute("PRAGMA application_id").fetchone()
    [version] = database.execute("PRAGMA user_version").fetchone()
    [tables] = database.execute("SELECT count(*) FROM sqlite_master").fetchone()
    if not (application or version or tables):
        return False
    if application != _APPLICATION_ID:
        raise ph.RecordError(f"{path} is a database, but not a record book.")
    if version > SCHEMA_VERSION:
        raise ph.RecordError(
            f"{path} is a record book of version {version}, which is newer than the "
            f"{SCHEMA_VERSION} that pyhearts {ph.__version__} reads: upgrade pyhearts."
        )
    return True
