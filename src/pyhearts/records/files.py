"""Reads a file up to a limit, writes one whole or not at all, and says where a fault lies."""

import errno
import os
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO, TypeAlias

import pyhearts as ph
from pyhearts._base.text import quote
from pyhearts.core.arguments import MAX_NUMBER, whole_number

FilePath: TypeAlias = str | os.PathLike[str]

MEGABYTE = 2**20
_PIECE = 2**16
_PAUSES = (0.01, 0.02, 0.04, 0.08, 0.15, 0.2, 0.25, 0.25)


class NewerFormatError(ph.RecordError):
    """The file is sound, but a later release wrote it."""


def as_path(path: FilePath) -> Path:
    text = os.fspath(path)
    with suppress(UnicodeEncodeError):
        if text and b"\0" not in os.fsencode(text):
            return Path(text)
    raise ph.RecordError(f"{quote(path)} is not the path of a file.")


def check_version(version: object, newest: int) -> None:
    """Comes before any other check, since a newer format may differ in every other way."""
    if whole_number(version, "version", 1, MAX_NUMBER, ph.RecordError) > newest:
        raise NewerFormatError(
            f"It is in format version {version}, which is newer than the {newest} that "
            f"pyhearts {ph.__version__} reads: upgrade pyhearts."
        )


@contextmanager
def located(where: str) -> Iterator[None]:
    """Turns any refusal into a `RecordError` that starts with its place in a file or a text."""
    try:
        yield
    except ph.HeartsError as error:
        kind = NewerFormatError if isinstance(error, NewerFormatError) else ph.RecordError
        raise kind(f"{where}: {error}") from None


@contextmanager
def reporting(path: Path, verb: str) -> Iterator[None]:
    """Turns the system's refusal into a `RecordError` that names the file."""
    try:
        yield
    except OSError as error:
        raise ph.RecordError(f"{path} cannot be {verb}: {error.strerror or error}.") from error


def read_file(path: Path, most: int) -> bytes:
    """The file's bytes, if there are at most `most`."""
    data = read_up_to(path, most + 1)
    if len(data) > most:
        raise ph.RecordError(f"{path} is too large: the most is {most // MEGABYTE} MB.")
    return data


def read_up_to(path: Path, size: int) -> bytes:
    data = bytearray()
    with reporting(path, "read"), path.open("rb") as file:
        # In pieces, since one read would set aside `size` bytes for the smallest file.
        while piece := file.read(min(_PIECE, size - len(data))):
            data += piece
    return bytes(data)


def write_file(path: Path, data: bytes, *, private: bool = False) -> None:
    """Whatever stops this, the path holds either what it held before or all of `data`."""
    with writing(path, private=private) as file:
        file.write(data)


@contextmanager
def writing(path: Path, *, private: bool = False) -> Iterator[BinaryIO]:
    """A binary file that takes the path's place if the block ends well, and is dropped if not.

    Leave it open: to write text, encode it, or wrap the file in `codecs.getwriter("utf-8")`.

    Args:
        path: A file that is already there keeps its mode.
        private: Whether a new file is for its owner alone, as one that holds a game's seed must be.
    """
    with reporting(path, "written"):
        if path.exists() and not path.is_file():  # A pipe or a device must not be replaced.
            with path.open("wb") as file:
                yield file
        else:
            with _draft_of(Path(os.path.realpath(path)), private) as file:
                yield file


def create(path: Path, *, private: bool) -> BinaryIO:
    """A new file, open to write and to read. If the path is taken, it is a `FileExistsError`."""
    mode = 0o600 if private else 0o666
    return open(path, "x+b", opener=partial(os.open, mode=mode))


def move(source: Path, target: Path) -> None:
    """Renames a file over another.

    Windows refuses while any program has either open, as virus scanners and backup tools do for a
    moment after each write. So this tries for about a second.
    """
    for pause in _PAUSES:
        try:
            source.replace(target)
            return
        except PermissionError:
            time.sleep(pause)
    try:
        source.replace(target)
    except PermissionError as error:
        reason = f"{error.strerror}. Close any other program that has it open"
        raise PermissionError(error.errno, reason) from error


@contextmanager
def _draft_of(target: Path, private: bool) -> Iterator[BinaryIO]:
    existed = target.exists()
    if existed and not os.access(target, os.W_OK):  # A rename would overwrite it all the same.
        raise PermissionError(errno.EACCES, "It is read-only")
    draft = target.with_name(f".pyhearts-{secrets.token_hex(8)}.tmp")
    try:
        # Whoever opened a draft before it took a stricter mode could go on reading it.
        with create(draft, private=private or existed) as file:
            if existed:
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        move(draft, target)
    finally:
        with suppress(OSError):
            draft.unlink()
