"""Seats a program that speaks the engine protocol, which docs/engine-protocol.md specifies."""

import json
import os
import random
import warnings
from collections.abc import Iterable, Sequence
from typing import Any, Self

import pyhearts as ph
from pyhearts._base.text import quote
from pyhearts.arena.connection import Connection
from pyhearts.arena.entrants import Command, Entrant
from pyhearts.arena.messages import ViewWriter
from pyhearts.bots.protocol import check_owes_moon_choice, check_owes_pass, playable
from pyhearts.core.arguments import check_seed, in_order
from pyhearts.core.scoring import MOON_CHOICES

TIME_LIMIT = 10.0

_SECONDS_TO_LOAD = 5.0
_LONGEST_TIME_LIMIT = 86_400
_SEEDS = 2**32  # Any language can read one, and any generator take it.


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
        self._time_limit = check_time_limit(time_limit)
        seed = random.SystemRandom().randrange(_SEEDS) if seed is None else check_seed(seed)
        self._connection = Connection("The engine", words)
        self._start(seed, [])

    def choose_pass(self, view: ph.View) -> list[str]:
        """The engine's pass."""
        check_owes_pass(view)
        passable = view.hand - view.rules.unpassable
        move = self._move("pass", view, passable, count=len(view.pass_route))
        if not (isinstance(move, list) and all(isinstance(card, str) for card in move)):
            raise self._connection.failure(
                f"must pass a list of cards, but its move was {quote(move)}"
            )
        return move

    def choose_card(self, view: ph.View) -> str:
        """The engine's card."""
        move = self._move("card", view, playable(view))
        if not isinstance(move, str):
            raise self._connection.failure(
                f'must play a card such as "QS", but its move was {quote(move)}'
            )
        return move

    def choose_moon(self, view: ph.View) -> str:
        """The engine's choice after a moon."""
        check_owes_moon_choice(view)
        return str(self._move("moon", view, MOON_CHOICES))

    def close(self) -> None:
        """End the program, and any that it started."""
        self._connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _start(self, seed: int, new_things: Sequence[str]) -> None:
        self._seed, self._protocol, self._writer = seed, 2 if new_things else 1, ViewWriter()
        reply = self._ask(
            "start", protocol=self._protocol, seed=seed % _SEEDS, time_limit=self._time_limit
        )
        if new_things and reply.get("protocol") != 2:
            self._warn(
                f"does not say that it knows protocol 2, so it may misjudge {', '.join(new_things)}"
                ". It is still sent its legal moves."
            )

    def _warn(self, what: str) -> None:
        warnings.warn(f"The engine {what}", stacklevel=5)

    def _move(self, kind: str, view: ph.View, legal: Iterable[object], **more: object) -> object:
        if self._protocol == 1 and (new := _new_options(view.rules) or _new_start(view)):
            self._start(self._seed, new)
        reply = self._ask(kind, self._writer.write(view), legal=list(map(str, legal)), **more)
        if "move" not in reply:
            raise self._connection.failure(f'replied without a "move": {quote(reply)}')
        return reply["move"]

    def _ask(self, kind: str, view: str = "", **fields: object) -> dict[str, Any]:
        number = self._connection.next_id()
        seconds = self._time_limit + (_SECONDS_TO_LOAD if number == 1 else 0)
        request = json.dumps({"id": number, "type": kind, **fields})
        if view:
            request = f'{request[:-1]}, "view": {view}}}'
        too_slow = f"did not answer a {kind} request within {seconds:g} s (is its output flushed?)"
        return self._connection.ask(f"{request}\n".encode(), seconds, kind, too_slow)


class SeatedEngine(Engine):
    """An engine in a match or a league, which plays one deal after another."""

    stand_in = None

    def __init__(self, entrant: Entrant, rules: ph.Rules, time_limit: float, quiet: bool) -> None:
        assert isinstance(entrant.maker, Command)
        self._name, self._rules, self._time_limit = entrant.name, rules, time_limit
        self.warning: str | None = None
        self._connection = Connection("The engine", entrant.maker.words, entrant.folder, quiet)
        self.connection = self._connection

    def start(self, seed: int) -> None:
        self._start(seed, _new_options(self._rules))
        self._cpu_before = self._connection.process.cpu_seconds()

    def cpu_seconds(self) -> float:
        """The time used since `start`, any thinking out of turn included."""
        return max(self._connection.process.cpu_seconds() - self._cpu_before, 0.0)

    def _warn(self, what: str) -> None:
        self.warning = f"{self._name} {what}"  # The user may not see a worker's own warnings.


def _new_options(rules: ph.Rules) -> list[str]:
    """The house rules in play that version 1 of the protocol does not have."""
    in_play = {
        "the kitty": rules.kitty,
        "teams": rules.teams,
        "the safe moon": rules.moon == "safe",
        "the scatter pass": "scatter" in (rules.pass_cycle or ()),
        "unpassable cards": rules.unpassable,
        "the scoring function": rules.scoring,
    }
    return [name for name, is_used in in_play.items() if is_used]


def _new_start(view: ph.View) -> list[str]:
    return ["a hand that began as a position"] if view.gone else []


def check_time_limit(seconds: object) -> float:
    if type(seconds) is bool or not isinstance(seconds, int | float):
        raise ph.HeartsError(f"A time limit is a number of seconds, not {quote(seconds)}.")
    if not 0 < seconds <= _LONGEST_TIME_LIMIT:
        raise ph.HeartsError(f"A time limit must be above 0 and at most a day, not {seconds}.")
    return float(seconds)
