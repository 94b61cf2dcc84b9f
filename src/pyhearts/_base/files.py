"""Reads a file up to a limit, and writes one whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeAlias

from pyhearts._base.errors import RecordError
from pyhearts._base.quoting import quote

FilePath: TypeAlias = str | os.PathLike[str]

MEGABYTE = 2**20
_PIECE = 2**16


def as_path(path: FilePath) -> Path:
    text = os.fspath(path) if isinstance(path, os.PathLike) else path
    with suppress(UnicodeEncodeError):
        if isinstance(text, str) and text and b"\0" not in os.fsencode(text):
            return Path(text)
    raise RecordError(f"{quote(path)} is not the path of a file.")


@contextmanager
def reporting(path: Path, verb: str) -> Iterator[None]:
    """Turns the system's refusal into a `RecordError` that names the file."""
    try:
        yield
    except OSError as error:
        raise RecordError(f"{path} cannot be {verb}: {error.strerror or error}.") from error


def read_file(path: Path, most: int) -> bytes:
    """The file's bytes, if there are at most `most`."""
    data = bytearray()
    with reporting(path, "read"), path.open("rb") as file:
        # In pieces, since one read would set aside `most` bytes for the smallest file.
        while len(data) <= most and (piece := file.read(_PIECE)):
            data += piece
    if len(data) > most:
        raise RecordError(f"{path} is too large: the most is {most // MEGABYTE} MB.")
    return bytes(data)


def write_file(path: Path, data: bytes) -> None:
    """Whatever stops this, the path holds either what it held before or all of `data`."""
    with reporting(path, "written"):
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # A pipe or a device must not be replaced by a file.
        else:
            _replace(Path(os.path.realpath(path)), data)


def _replace(target: Path, data: bytes) -> None:
    if existed := target.exists():
        target.open("ab").close()  # A rename alone would overwrite a read-only file.
    draft = target.with_name(f".pyhearts-{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as file:
            if existed:
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
