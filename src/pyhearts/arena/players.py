"""The bots at the table during one deal: built, timed and cleared away."""

import contextlib
import threading
import time
from collections.abc import Callable
from typing import TypeVar

import pyhearts as ph
from pyhearts.arena.engine import Engine
from pyhearts.arena.entrants import Command, Entrant
from pyhearts.bots import Bot

Move = TypeVar("Move")


def has_the_process_to_itself() -> bool:
    """False in a Dask worker, where other threads may be playing other deals."""
    return threading.current_thread() is threading.main_thread()


class Player:
    """One seat's worth of an entrant. It is a bot, which keeps count of its moves and time."""

    def __init__(self, entrant: Entrant, time_limit: float, closing: contextlib.ExitStack) -> None:
        self.entrant, self._time_limit, self._closing = entrant, time_limit, closing
        self.last_move: object = None
        self._engine: Engine | None = None
        self._clock = time.process_time if has_the_process_to_itself() else time.thread_time

    def sit_down(self, seed: int) -> None:
        """Begin a seating with nothing remembered. The time that this takes is not counted."""
        maker = self.entrant.maker
        if not isinstance(maker, Command):
            self._bot: Bot = self.entrant.build(seed)
        elif self._engine is None:
            engine = Engine(maker.words, seed=seed, time_limit=self._time_limit)
            self._bot = self._engine = self._closing.enter_context(engine)
        else:
            self._engine._start(seed)
        self.moves, self._spent = 0, 0.0
        self._engine_before = self._engine._cpu_seconds() if self._engine else 0.0

    def cpu_seconds(self) -> float:
        """The time used since it sat down. An engine's includes any thinking out of turn."""
        if self._engine is None:
            return self._spent
        return max(self._engine._cpu_seconds() - self._engine_before, 0.0)

    def choose_pass(self, view: ph.View) -> ph.Cards:
        return self._timed(self._bot.choose_pass, view)

    def choose_card(self, view: ph.View) -> ph.Card | str:
        return self._timed(self._bot.choose_card, view)

    def choose_moon(self, view: ph.View) -> str:
        return self._timed(getattr(self._bot, "choose_moon", lambda _: "add"), view)

    def _timed(self, choose: Callable[[ph.View], Move], view: ph.View) -> Move:
        before = self._clock()
        move = choose(view)
        self._spent += self._clock() - before
        self.moves += 1
        self.last_move = move
        return move
