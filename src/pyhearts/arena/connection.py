"""Requests to a bot's process, and their replies: one JSON object a line, in time."""

import json
import weakref
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pyhearts as ph
from pyhearts._base.text import quote
from pyhearts.arena.process import LONGEST_LINE, Process

_SECONDS_TO_EXIT = 1.0


class EngineError(ph.HeartsError):
    """An engine could not start, ran out of time, died or broke the protocol."""


class Connection:
    """A process that is ended as soon as it fails. `subject` is what an error calls it."""

    def __init__(
        self,
        subject: str,
        command: Sequence[str],
        folder: Path | None = None,
        quiet: bool = False,
        variables: Mapping[str, str] | None = None,
    ) -> None:
        self._subject, self._id = subject, 0
        try:
            self.process = Process(command, folder, quiet, variables)
        except (OSError, ValueError) as error:
            raise EngineError(f"{subject} cannot be started: {error}.") from None
        self._end = weakref.finalize(self, self.process.end, 0)

    @property
    def is_open(self) -> bool:
        return self._end.alive

    def next_id(self) -> int:
        """The number of the next request, which its reply must have."""
        self._id += 1
        return self._id

    def ask(self, request: bytes, seconds: float, kind: str, too_slow: str) -> dict[str, Any]:
        """The next reply. `too_slow` says what went wrong if it does not come in time."""
        if not self.is_open:
            raise EngineError(f"{self._subject} has been closed.")
        try:
            line = self.process.ask(request, seconds)
        except KeyboardInterrupt:
            self._end()
            raise
        if line:
            return self._read(line)
        code = self.process.exit_code(0 if line is None else _SECONDS_TO_EXIT)
        if code is None and line is None:
            raise self.failure(too_slow)
        how = "closed its output"
        if code is not None:
            how = f"was killed by signal {-code}" if code < 0 else f"exited with code {code}"
        raise self.failure(f"{how} before it answered a {kind} request")

    def failure(self, what: str) -> EngineError:
        """Ends the process, and gives the error that says what it did."""
        self._end()
        return EngineError(f"{self._subject} {what}.")

    def close(self) -> None:
        """Ends the process, which has a moment to exit by itself."""
        if self._end.detach():
            self.process.end(_SECONDS_TO_EXIT)

    def kill(self) -> None:
        self._end()

    def _read(self, line: bytes) -> dict[str, Any]:
        if len(line) == LONGEST_LINE and not line.endswith(b"\n"):
            raise self.failure(f"printed a line of more than {LONGEST_LINE:,} bytes")
        try:
            reply = json.loads(line)
        except (ValueError, RecursionError):
            reply = None
        if isinstance(reply, dict) and reply.get("id") == self._id:
            return reply
        shown = quote(line.decode(errors="replace").rstrip("\r\n"))
        if isinstance(reply, dict):
            raise self.failure(f'printed {shown}, where a reply with "id": {self._id} was due')
        raise self.failure(f"printed {shown}, which is not a JSON object (log to standard error)")
