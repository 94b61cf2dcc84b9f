"""A bot in Python that runs in a process of its own, under a time limit."""

import io
import pickle
import sys
import time
from typing import Any

import pyhearts as ph
from pyhearts.arena.connection import Connection, EngineError
from pyhearts.arena.entrants import Entrant
from pyhearts.arena.host import known_rules
from pyhearts.arena.workers import pack

SECONDS_TO_LOAD, SECONDS_TO_COMPILE = 20.0, 300.0

_PROGRAM = "import sys; sys.path[:] = sys.argv[1:]; del sys.argv[1:]; "
_PROGRAM += "from pyhearts.arena.host import serve; serve()"
# The order of a set would otherwise differ in each process, and with it some bots' play.
_VARIABLES = {"PYTHONHASHSEED": "0", "PYTHONUNBUFFERED": "1"}


class HostedBot:
    """Plays one deal after another in host.py. What it raises comes back as a `HeartsError`."""

    warning = None

    def __init__(self, entrant: Entrant, rules: ph.Rules, time_limit: float) -> None:
        self._time_limit, self._cpu = time_limit, 0.0
        self.stand_in: str | None = None
        command = [sys.executable, "-c", _PROGRAM, *map(str, sys.path)]
        self.connection = Connection("The bot", command, entrant.folder, True, _VARIABLES)
        self._to_load: bytes | None = pack((entrant, rules, time_limit))
        self.class_name = ""

    def start(self, seed: int) -> None:
        seconds = self._time_limit + SECONDS_TO_LOAD
        if self._to_load is not None:
            self.class_name = self._ask("load", self._to_load, seconds)["name"]
            self._to_load = None
        self.stand_in, self._cpu = self._ask("start", seed, seconds)["stand_in"], 0.0

    def choose_pass(self, view: ph.View) -> Any:
        return self._move("pass", view)

    def choose_card(self, view: ph.View) -> Any:
        return self._move("card", view)

    def choose_moon(self, view: ph.View) -> Any:
        return self._move("moon", view)

    def cpu_seconds(self) -> float:
        """The time of its moves since `start`."""
        return self._cpu

    def close(self) -> None:
        self.connection.kill()

    def _move(self, kind: str, view: ph.View) -> Any:
        reply = self._ask(kind, view, self._time_limit)
        self._cpu = reply["cpu"]
        return reply["move"]

    def _ask(self, kind: str, argument: object, seconds: float) -> dict[str, Any]:
        request = _pickled((self.connection.next_id(), kind, argument))
        # The time limit waits while Numba compiles, which has a longer limit of its own.
        limits = {False: seconds, True: SECONDS_TO_COMPILE}
        left, is_compiling, busy_at = dict(limits), False, ""
        while True:
            doing = "finish compiling" if is_compiling else f"answer a {kind} request"
            too_slow, began = f"did not {doing} within {limits[is_compiling]:g} s", time.monotonic()
            try:
                reply = self.connection.ask(request, left[is_compiling], kind, too_slow)
            except EngineError as error:
                raise ph.HeartsError(f"{error}\n{busy_at}".strip()) from None
            if "error" in reply:
                raise ph.HeartsError(reply["error"])
            if not reply.keys() & {"compiling", "busy_at"}:
                return reply
            left[is_compiling] -= time.monotonic() - began
            request, busy_at = b"", reply.get("busy_at", busy_at)
            is_compiling = bool(reply.get("compiling", is_compiling))


def _pickled(request: object) -> bytes:
    pickler = pickle.Pickler(file := io.BytesIO())
    pickler.dispatch_table = {ph.Rules: lambda _: (known_rules, ())}
    pickler.dump(request)
    return file.getvalue()
