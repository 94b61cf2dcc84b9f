"""The engine protocol, which docs/formats.md specifies: a line of JSON each way."""

import json
import os
import warnings
import weakref
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, Self

import pyhearts as ph
from pyhearts._base.text import quote
from pyhearts.arena.processes import Process
from pyhearts.bots.protocol import (
    check_owes_exposure,
    check_owes_moon_choice,
    check_owes_pass,
    playable,
)
from pyhearts.core.arguments import in_order, seed_or_new
from pyhearts.core.scoring import MOON_CHOICES
from pyhearts.records.messages import view_without_rules
from pyhearts.records.rules_json import rules_to_dict

TIME_LIMIT = 10.0
REQUESTS = {
    ph.Phase.PASSING: "pass",
    ph.Phase.EXPOSING: "expose",
    ph.Phase.PLAYING: "card",
    ph.Phase.MOON_CHOICE: "moon",
}

_LONGEST_TIME_LIMIT = 86_400
_SECONDS_TO_LOAD = 5.0
_SECONDS_TO_EXIT = 1.0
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

    Warns:
        UserWarning: A game needs version 2 of the protocol, and the engine does not say it has it.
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
        self._seed = seed_or_new(seed) % _SEEDS
        self._agent = EngineAgent(words, Path.cwd(), check_time_limit(time_limit), quiet=False)
        self._is_started = False
        self._has_warned = False

    def choose_pass(self, view: ph.View) -> list[str]:
        """The engine's pass."""
        check_owes_pass(view)
        return list(self._choose(view))

    def choose_exposure(self, view: ph.View) -> list[str]:
        """The cards that the engine exposes."""
        check_owes_exposure(view)
        return list(self._choose(view))

    def choose_card(self, view: ph.View) -> str:
        """The engine's card."""
        playable(view)
        return str(self._choose(view))

    def choose_moon(self, view: ph.View) -> str:
        """The engine's choice after a moon."""
        check_owes_moon_choice(view)
        return str(self._choose(view))

    def close(self) -> None:
        """End the program, and any that it started."""
        self._agent.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _choose(self, view: ph.View) -> Any:
        if not self._is_started:
            self._agent.start(self._seed, view.rules, is_position=bool(view.gone))
            self._is_started = True
        if not self._has_warned and (doubt := self._agent.doubt(view.rules, bool(view.gone))):
            self._has_warned = True
            warnings.warn(f"The engine {doubt}", stacklevel=3)
        return self._agent.choose(view)


class Connection:
    """Requests to a process, which is ended as soon as it fails. Errors call it `subject`."""

    def __init__(self, subject: str, launch: Callable[[], Process], longest_reply: int) -> None:
        self._subject = subject
        self._longest_reply = longest_reply
        self._id = 0
        try:
            self.process = launch()
        except (OSError, ValueError) as error:
            raise EngineError(f"{subject} cannot be started: {error}.") from None
        self._end = weakref.finalize(self, self.process.end, 0)

    @property
    def is_open(self) -> bool:
        return self._end.alive

    def request(self, kind: str, **fields: object) -> bytes:
        """The next request, as a line."""
        self._id += 1
        return json.dumps({"id": self._id, "type": kind, **fields}).encode() + b"\n"

    def ask(self, request: bytes, seconds: float, kind: str, too_slow: str) -> dict[str, Any]:
        """The next reply. `too_slow` says what went wrong if it does not come in time."""
        if not self.is_open:
            raise EngineError(f"{self._subject} has been closed.")
        try:
            line = self.process.ask(request, seconds, self._longest_reply)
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

    def _read(self, line: bytes) -> dict[str, Any]:
        if len(line) == self._longest_reply and not line.endswith(b"\n"):
            raise self.failure(f"printed a line of more than {self._longest_reply:,} bytes")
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


class Agent:
    """A bot as the arena drives it, wherever it runs. It plays one deal after another.

    Attributes:
        connection: To its process, if it has one.
        class_name: That of a Python bot. It is `None` for as long as the bot cannot be loaded.
        stand_in: The bot that plays in its place, under the rules of the last `start`.
        warning: What the user should know of it under those rules.
        files: The files of code that it is known to have run.
        slow_imports: Those of its imports that can be done once for all its processes.
    """

    connection: Connection | None = None
    class_name: str | None = None
    stand_in: str | None = None
    warning: str | None = None
    files: tuple[str, ...] = ()
    slow_imports: tuple[str, ...] = ()

    def start(self, seed: int, rules: ph.Rules) -> None:
        """Begins a deal, with a new bot."""
        raise NotImplementedError

    def choose(self, view: ph.View) -> Any:
        """The move that the view's seat owes, which the rules have yet to check."""
        raise NotImplementedError

    def cpu_seconds(self) -> float:
        """The time that it has thought for since `start`."""
        raise NotImplementedError

    def printed(self) -> str:
        """The end of what it has printed, if that was held back."""
        return self.connection.process.printed.decode(errors="replace") if self.connection else ""

    def close(self) -> None:
        if self.connection is not None:
            self.connection.close()


class EngineAgent(Agent):
    connection: Connection
    class_name = ""

    def __init__(
        self,
        command: Sequence[str],
        folder: Path,
        time_limit: float,
        quiet: bool,
        files: tuple[str, ...] = (),
    ) -> None:
        self.connection = Connection(
            "The engine", lambda: Process.run(command, folder, quiet), longest_reply=65_536
        )
        self.files = files
        self._time_limit = time_limit
        self._extra_seconds = _SECONDS_TO_LOAD

    def start(self, seed: int, rules: ph.Rules, is_position: bool = False) -> None:
        protocol = 2 if _needs_protocol_2(rules, is_position) else 1
        reply = self._ask("start", protocol=protocol, seed=seed, time_limit=self._time_limit)
        self._knows_protocol_2 = reply.get("protocol") == 2
        self.warning = self.doubt(rules, is_position)
        self._cpu_before = self.connection.process.cpu_seconds()

    def doubt(self, rules: ph.Rules, is_position: bool) -> str | None:
        """The rest of a sentence about the engine, if it may not know this game."""
        if self._knows_protocol_2 or not (unknown := _needs_protocol_2(rules, is_position)):
            return None
        return (
            f"does not say that it knows protocol 2, so it may misjudge {', '.join(unknown)}. "
            "It is still sent its legal moves."
        )

    def choose(self, view: ph.View) -> Any:
        if view.phase is ph.Phase.PASSING:
            move = self._move(view, view.hand - view.rules.unpassable, count=len(view.pass_route))
            if _is_a_list_of_text(move):
                return move
            duty = "pass a list of cards"
        elif view.phase is ph.Phase.EXPOSING:
            move = self._move(view, view.hand & view.rules.exposable)
            if _is_a_list_of_text(move):
                return move
            duty = "expose a list of cards"
        elif view.phase is ph.Phase.PLAYING:
            move = self._move(view, ph.legal_moves(view))
            if isinstance(move, str):
                return move
            duty = 'play a card such as "QS"'
        else:
            return self._move(view, MOON_CHOICES)
        raise self.connection.failure(f"must {duty}, but its move was {quote(move)}")

    def cpu_seconds(self) -> float:
        """Any thinking out of turn counts too."""
        return max(self.connection.process.cpu_seconds() - self._cpu_before, 0.0)

    def _move(self, view: ph.View, legal: Iterable[object], **more: object) -> object:
        fields = {"legal": list(map(str, legal)), **more, "view": view_as_data(view)}
        reply = self._ask(REQUESTS[view.phase], **fields)
        if view.phase is ph.Phase.EXPOSING:
            return reply.get("move", [])  # So an engine need not know of this request.
        if "move" not in reply:
            raise self.connection.failure(f'replied without a "move": {quote(reply)}')
        return reply["move"]

    def _ask(self, kind: str, **fields: object) -> dict[str, Any]:
        seconds = self._time_limit + self._extra_seconds
        self._extra_seconds = 0
        too_slow = f"did not answer a {kind} request within {seconds:g} s (is its output flushed?)"
        return self.connection.ask(self.connection.request(kind, **fields), seconds, kind, too_slow)


def _is_a_list_of_text(move: object) -> bool:
    return isinstance(move, list) and all(isinstance(card, str) for card in move)


def view_as_data(view: ph.View) -> dict[str, Any]:
    """As `records.to_dict` gives it, but a user's function need have no name."""
    return {**view_without_rules(view), "rules": rules_to_dict(view.rules, for_display=True)}


def _needs_protocol_2(rules: ph.Rules, is_position: bool) -> list[str]:
    """The things in a game that version 1 of the protocol does not have."""
    in_play = {
        "the kitty": rules.kitty,
        "teams": rules.teams,
        "the safe moon": rules.moon == "safe",
        "the scatter pass": "scatter" in (rules.pass_cycle or ()),
        "unpassable cards": rules.unpassable,
        "the scoring function": rules.scoring,
        "exposed cards": rules.exposable,
        "the opening by the last queen": rules.opening == "last_queen",
        "the restrict function": rules.restrict,
        "a hand that began as a position": is_position,
    }
    return [name for name, is_used in in_play.items() if is_used]


def check_time_limit(seconds: float) -> float:
    if not 0 < seconds <= _LONGEST_TIME_LIMIT:
        raise ph.HeartsError(f"A time limit must be above 0 and at most a day, not {seconds}.")
    return float(seconds)
