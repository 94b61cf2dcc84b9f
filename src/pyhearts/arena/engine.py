"""Seats a program that speaks the engine protocol, which docs/engine-protocol.md specifies."""

import json
import os
import random
import weakref
from collections.abc import Sequence
from typing import Any, NoReturn, Self

import pyhearts as ph
from pyhearts import records
from pyhearts._base.arguments import in_order
from pyhearts._base.quoting import quote
from pyhearts.arena.process import LONGEST_LINE, Process
from pyhearts.bots.internal import check_owes_moon_choice, check_owes_pass, playable
from pyhearts.core import check_seed

PROTOCOL = 1
TIME_LIMIT = 10.0

_SECONDS_TO_LOAD, _SECONDS_TO_EXIT = 5.0, 1.0
_LONGEST_TIME_LIMIT = 86_400
_SEEDS = 2**32  # Any language can read one, and any generator take it.


class EngineError(ph.HeartsError):
    """An engine could not start, ran out of time, died or broke the protocol."""


class Engine:
    """A program as a bot. Use it in a `with` block, which ends the program.

    Args:
        command: The program and its arguments. No shell is involved.
        seed: Sent to the engine, to fix its choices. `None` draws one from the system.
        time_limit: The seconds that it has for each reply.

    Raises:
        EngineError: From any method, if the engine fails. The program is ended first.
    """

    def __init__(
        self,
        command: Sequence[str | os.PathLike[str]],
        *,
        seed: int | None = None,
        time_limit: float = TIME_LIMIT,
    ) -> None:
        words = [str(word) for word in in_order(command, "An engine's command", 10_000)]
        if not words:
            raise ph.HeartsError("An engine's command is empty.")
        self._time_limit = check_time_limit(time_limit)
        seed = random.SystemRandom().randrange(_SEEDS) if seed is None else check_seed(seed)
        self._requests = 0
        try:
            self._process = Process(words)
        except (OSError, ValueError) as error:
            raise EngineError(f"The engine cannot be started: {error}.") from None
        self._end = weakref.finalize(self, self._process.end, 0)
        self._start(seed)

    def choose_pass(self, view: ph.View) -> list[str]:
        """The engine's pass."""
        check_owes_pass(view)
        move = self._move("pass", view, list(view.hand), count=view.rules.pass_count)
        if not (isinstance(move, list) and all(isinstance(card, str) for card in move)):
            self._fail(f"must pass a list of cards, but its move was {quote(move)}")
        return move

    def choose_card(self, view: ph.View) -> str:
        """The engine's card."""
        move = self._move("card", view, playable(view))
        if not isinstance(move, str):
            self._fail(f'must play a card such as "QS", but its move was {quote(move)}')
        return move

    def choose_moon(self, view: ph.View) -> str:
        """The engine's choice after a moon."""
        check_owes_moon_choice(view)
        return str(self._move("moon", view, ["add", "subtract"]))

    def close(self) -> None:
        """End the program, and any that it started."""
        if self._end.detach():
            self._process.end(_SECONDS_TO_EXIT)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _start(self, seed: int) -> None:
        self._ask("start", protocol=PROTOCOL, seed=seed % _SEEDS, time_limit=self._time_limit)

    def _cpu_seconds(self) -> float:
        return self._process.cpu_seconds()

    def _move(self, kind: str, view: ph.View, legal: Sequence[object], **more: object) -> object:
        reply = self._ask(kind, legal=list(map(str, legal)), **more, view=records.to_dict(view))
        if "move" not in reply:
            self._fail(f'replied without a "move": {quote(reply)}')
        return reply["move"]

    def _ask(self, kind: str, **fields: object) -> dict[str, Any]:
        if not self._end.alive:
            raise EngineError("The engine has been closed.")
        seconds = self._time_limit + (0 if self._requests else _SECONDS_TO_LOAD)
        self._requests += 1
        request = json.dumps({"id": self._requests, "type": kind, **fields}) + "\n"
        try:
            line = self._process.ask(request.encode(), seconds)
        except KeyboardInterrupt:
            self._end()
            raise
        if not line:
            self._fail(self._why_silent(line is None, f"a {kind} request", seconds))
        return self._read(line)

    def _why_silent(self, timed_out: bool, request: str, seconds: float) -> str:
        code = self._process.exit_code(0 if timed_out else _SECONDS_TO_EXIT)
        if code is not None:
            how = f"was killed by signal {-code}" if code < 0 else f"exited with code {code}"
            return f"{how} before it answered {request}"
        if timed_out:
            return f"did not answer {request} within {seconds:g} s (is its output flushed?)"
        return f"closed its output before it answered {request}"

    def _read(self, line: bytes) -> dict[str, Any]:
        if len(line) == LONGEST_LINE and not line.endswith(b"\n"):
            self._fail(f"printed a line of more than {LONGEST_LINE:,} bytes")
        try:
            reply = json.loads(line)
        except (ValueError, RecursionError):
            reply = None
        shown = quote(line.decode(errors="replace").rstrip("\r\n"))
        if not isinstance(reply, dict):
            self._fail(f"printed {shown}, which is not a JSON object (log to standard error)")
        if reply.get("id") != self._requests:
            self._fail(f'printed {shown}, where a reply with "id": {self._requests} was due')
        return reply

    def _fail(self, what: str) -> NoReturn:
        self._end()
        raise EngineError(f"The engine {what}.")


def check_time_limit(seconds: object) -> float:
    if type(seconds) is bool or not isinstance(seconds, int | float):
        raise ph.HeartsError(f"A time limit is a number of seconds, not {quote(seconds)}.")
    if not 0 < seconds <= _LONGEST_TIME_LIMIT:
        raise ph.HeartsError(f"A time limit must be above 0 and at most a day, not {seconds}.")
    return float(seconds)
