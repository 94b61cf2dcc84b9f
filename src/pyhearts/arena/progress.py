"""The file from which a stopped league resumes, and the fingerprints of the code that played it.

The file is an SQLite database, which a kill cannot spoil and only one run can hold. It is deleted
when the league ends, and only the release that wrote it reads it.
"""

import contextlib
import dis
import hashlib
import importlib.util
import json
import os
import random
import sqlite3
import sys
import warnings
import zlib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import pyhearts as ph
from pyhearts.arena.hands import Conduct, Job, PlayedGame, PlayedHand
from pyhearts.records.files import reporting
from pyhearts.render.wording import printable_lines

_TABLES = """
CREATE TABLE IF NOT EXISTS league (seed TEXT);
CREATE TABLE IF NOT EXISTS fingerprints (subject TEXT PRIMARY KEY, fingerprint TEXT);
CREATE TABLE IF NOT EXISTS jobs (job TEXT PRIMARY KEY, games BLOB);
"""


class Fingerprints:
    """The code that results depend on. A subject is a file's path, or what a message calls it."""

    def __init__(self, files: Iterable[str], values: Mapping[str, object]) -> None:
        self.known = {subject: value_fingerprint(value) for subject, value in values.items()}
        self.check_files(files)

    def now(self, subject: str) -> str:
        """Its fingerprint when play began, or else that of the file as it is."""
        if subject not in self.known:
            self.known[subject] = _file_fingerprint(subject)
        return self.known[subject]

    def check_files(self, files: Iterable[str]) -> dict[str, str]:
        """Their fingerprints. Each new process reads them again, so an edit would mix two bots."""
        found = {file: _file_fingerprint(file) for file in sorted(files)}
        for file, current in found.items():
            if self.known.setdefault(file, current) != current:
                raise ph.HeartsError(
                    f"{file} was changed during play, so play has stopped: the deals that were "
                    "finished have the code as it was."
                )
        return found


class Progress:
    """The jobs that a league has played, each under its deals and seatings."""

    def __init__(self, folder: Path, league: object, fingerprints: Fingerprints) -> None:
        """`league` is what was asked for. Each league in a folder has a file of its own."""
        self._path = folder / f"{value_fingerprint(league)}.progress"
        self._fingerprints = fingerprints

    def stopped_seed(self) -> int | None:
        """That of this league, if it was stopped here and can go on. A warning says why not."""
        folder = self._path.parent
        if self._path.exists():
            try:
                with self._locked():
                    seed = self._seed()
                    changed = self._changed()
                if changed is None:
                    return seed
                reason = f"{changed} has changed since the league in {folder} was stopped"
            except _DamagedError:
                self.delete()
                reason = f"{self._path} was damaged"
        elif others := sorted(folder.glob("*.progress")):
            reason = f"{others[0]} is the progress of a league with other bots, rules or options"
        else:
            return None
        warnings.warn(printable_lines(f"This league starts afresh: {reason}."), stacklevel=3)
        return None

    @contextlib.contextmanager
    def playing(self, seed: int) -> Iterator[None]:
        """Holds the file against any other run, and begins it anew unless it can go on."""
        with self._locked():
            if self._seed() is None or self._changed() is not None:
                with self._database:
                    for table in ("league", "fingerprints", "jobs"):
                        self._database.execute(f"DELETE FROM {table}")
                    self._database.execute("INSERT INTO league VALUES (?)", [str(seed)])
                    self._add_fingerprints(self._fingerprints.known)
            elif self._seed() != seed:
                raise ph.HeartsError(
                    f"Another run has begun this league in {self._path.parent}. "
                    "Give it again to resume that one."
                )
            yield

    def games_of(self, job: Job) -> list[PlayedGame] | None:
        query = "SELECT games FROM jobs WHERE job = ?"
        for (games,) in self._database.execute(query, [value_fingerprint(job)]).fetchall():
            with contextlib.suppress(zlib.error):  # A job that fails its checksum is played again.
                return [_read_game(*game) for game in json.loads(zlib.decompress(games))]
        return None

    def add(self, job: Job, games: list[PlayedGame], code: Mapping[str, str]) -> None:
        row = value_fingerprint(job), zlib.compress(json.dumps(games).encode())
        with self._database:
            self._database.execute("REPLACE INTO jobs VALUES (?, ?)", row)
            self._add_fingerprints(code)

    def delete(self) -> None:
        with reporting(self._path, "deleted"):
            self._path.unlink(missing_ok=True)

    @contextlib.contextmanager
    def _locked(self) -> Iterator[None]:
        with reporting(self._path, "made"):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.touch(mode=0o600)  # The seed gives away every hand.
        try:
            with contextlib.closing(sqlite3.connect(self._path, timeout=1)) as self._database:
                self._database.executescript(
                    f"PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; {_TABLES} COMMIT;"
                )
                if self._database.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                    raise _DamagedError(f"{self._path} is damaged.")
                yield
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", None)
            if code == sqlite3.SQLITE_BUSY:
                running = f"This league is already being played in {self._path.parent}."
                raise ph.HeartsError(f"{running} Wait for that run, or stop it.") from None
            is_damaged = code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
            kind = _DamagedError if is_damaged else ph.RecordError
            raise kind(f"{self._path} cannot be used: {error}.") from error

    def _seed(self) -> int | None:
        row = self._database.execute("SELECT seed FROM league").fetchone()
        return None if row is None else int(row[0])

    def _changed(self) -> str | None:
        """The first thing that is no longer as it was when the jobs were played."""
        for written, then in self._database.execute("SELECT * FROM fingerprints").fetchall():
            subject: str = json.loads(written)
            if self._fingerprints.now(subject) != then:
                return subject
        return None

    def _add_fingerprints(self, code: Mapping[str, str]) -> None:
        # As JSON, since SQLite refuses a path that is not valid Unicode.
        rows = [(json.dumps(subject), value) for subject, value in code.items()]
        self._database.executemany("REPLACE INTO fingerprints VALUES (?, ?)", rows)


class _DamagedError(ph.RecordError):
    pass


def _read_game(
    deal: int, seating: Any, hands: Any, winners: Any, conduct: Any, _state: None
) -> PlayedGame:
    hands = [PlayedHand(*hand) for hand in hands]
    return PlayedGame(deal, tuple(seating), hands, winners, [Conduct(*each) for each in conduct])


def value_fingerprint(value: object) -> str:
    """Changes when a value does, or any code that it leads to. It is the same in every process."""
    return hashlib.sha256(ascii(_described(value, {})).encode()).hexdigest()[:16]


def _file_fingerprint(path: str | None) -> str:
    if not (path and os.path.isfile(path) and os.access(path, os.R_OK)):  # noqa: PTH113 (it never raises)
        return ""
    with Path(path).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]


def _described(value: Any, seen: dict[int, object]) -> object:
    """A value as nested lists. A pickle would not do: it differs in each process."""
    if value is None or type(value) in (str, bytes, int, float, bool):
        return value
    if type(value) in (set, frozenset):
        return sorted(ascii(_described(each, dict(seen))) for each in value)
    if type(value) is tuple:
        return [_described(part, seen) for part in value]
    if isinstance(value, CodeType):
        return _described((value.co_code, value.co_consts, value.co_names), seen)
    if id(value) in seen:
        return "seen before"
    seen[id(value)] = value  # Kept, so that no other object takes its id.
    return [_described(part, seen) for part in _parts_of(value)]


def _parts_of(value: Any) -> list[object]:
    if type(value) is list:
        return value
    if isinstance(value, ModuleType):
        parts: list[object] = [value.__name__, _file_fingerprint(vars(value).get("__file__"))]
        if not _is_library(value.__name__):
            code = ModuleType | FunctionType | type
            parts += [each for each in vars(value).values() if isinstance(each, code)]
        return parts
    if isinstance(value, type | FunctionType) and _is_library(value.__module__):
        return [value.__qualname__, sys.modules.get(value.__module__), *_closure_of(value)]
    if isinstance(value, type):
        # The others are Python's own records, such as where in its file the class is.
        members = {
            name: member
            for name, member in vars(value).items()
            if callable(member) or not name.startswith(("__", "_abc_"))
        }
        return [value.__qualname__, value.__bases__, members]
    if isinstance(value, FunctionType):
        defaults = value.__defaults__, value.__kwdefaults__
        used = _globals_used(value.__code__, value.__globals__)
        return [value.__code__, defaults, *_closure_of(value), *used]
    if isinstance(value, random.Random):
        return []  # Its state is luck, and not code.
    if isinstance(value, property):
        return [value.fget]
    if isinstance(value, classmethod) or (callable(value) and hasattr(value, "__wrapped__")):
        return [value.__wrapped__]
    try:
        reduced = value.__reduce_ex__(4)
    except Exception:  # It is a lock, a file or the like.
        return [type(value)]
    if isinstance(reduced, str):
        return [reduced]
    return [list(part) if isinstance(part, Iterator) else part for part in reduced]


def _closure_of(value: object) -> Iterator[object]:
    for cell in getattr(value, "__closure__", None) or ():
        with contextlib.suppress(ValueError):  # It is empty.
            yield cell.cell_contents


def _globals_used(code: CodeType, names: Mapping[str, object]) -> Iterator[object]:
    """The values that code reads from its module, and the files of the modules that it imports."""
    for step in dis.get_instructions(code):
        if isinstance(step.argval, CodeType):
            yield from _globals_used(step.argval, names)
        elif step.opname == "LOAD_GLOBAL":
            yield names.get(step.argval)
        elif step.opname == "IMPORT_NAME":
            with contextlib.suppress(ImportError, ValueError):
                spec = importlib.util.find_spec(step.argval)
                yield _file_fingerprint(spec.origin if spec else None)


def _is_library(module: str | None) -> bool:
    """Whether it was installed, so that its file says enough of it."""
    package = (module or "").partition(".")[0]
    if package == "__main__":  # Under `python -m`, its file may be a tool's and not the user's.
        return False
    if package == "pyhearts" or package in sys.stdlib_module_names:
        return True
    return "-packages" in (getattr(sys.modules.get(package), "__file__", None) or "")
