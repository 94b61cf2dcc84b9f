"""The file from which a stopped league resumes: its seed, and then a line for each job played.

Lines are only added, each with a checksum, so a kill can spoil no more than the last. The file is
deleted when the league ends, and only the release that wrote it reads it.
"""

import json
import os
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pyhearts.arena.deals import Hand, Played
from pyhearts.arena.players import Conduct
from pyhearts.records.files import reporting, write_file


class Journal:
    def __init__(self, path: Path) -> None:
        self._path = path

    def seed(self) -> int | None:
        """That of the league that was begun here, if one was."""
        return next((value for value, _ in self._lines()), None)

    def begin(self, seed: int) -> None:
        with reporting(self._path.parent, "made"):
            self._path.parent.mkdir(parents=True, exist_ok=True)
        write_file(self._path, _line(seed), private=True)

    def jobs(self) -> Iterator[list[Played]]:
        """The jobs that were played. Whatever follows the last whole one is then cut off."""
        whole = 0
        for value, size in self._lines():
            if whole:
                yield [_played(*game) for game in value]
            whole += size
        with reporting(self._path, "written"):
            os.truncate(self._path, whole)

    def add(self, job: list[Played]) -> None:
        with reporting(self._path, "written"), self._path.open("ab") as file:
            file.write(_line(job))

    def delete(self) -> None:
        with reporting(self._path, "deleted"):
            self._path.unlink(missing_ok=True)

    def _lines(self) -> Iterator[tuple[Any, int]]:
        with reporting(self._path, "read"):
            if not self._path.exists():
                return
            with self._path.open("rb") as file:
                for line in file:
                    if line != _signed(text := line.partition(b" ")[2].removesuffix(b"\n")):
                        return
                    yield json.loads(text), len(line)


def _line(value: object) -> bytes:
    return _signed(json.dumps(value, separators=(",", ":")).encode())


def _signed(text: bytes) -> bytes:
    return b"%08x %s\n" % (zlib.crc32(text, 1), text)


def _played(deal: int, seating: Any, hands: Any, winners: Any, conduct: Any, _: None) -> Played:
    hands = tuple(Hand(direction, tuple(scores), *seats) for direction, scores, *seats in hands)
    conduct = tuple(Conduct(*each)._replace(log=tuple(each[-1])) for each in conduct)
    return Played(deal, tuple(seating), hands, tuple(winners), conduct)
