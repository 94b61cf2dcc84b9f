"""The bots at each level, and the thread in which they think while the screen answers."""

import asyncio
import os
import random
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from typing import TypeVar

import pyhearts as ph
from pyhearts import bots
from pyhearts.bots.levels import FIRST_NETWORK_LEVEL, LEVELS

T = TypeVar("T")

_THREAD_NAME = "pyhearts bot"
_COMPILE = "from pyhearts.search.race import compile_search; compile_search()"


def in_background(think: Callable[[], T]) -> asyncio.Future[T]:
    """Like `asyncio.to_thread`, except that the end of the app does not wait for the thread."""
    answer = Future[T]()
    answer.set_running_or_notify_cancel()

    def run() -> None:
        try:
            answer.set_result(think())
        except Exception as error:
            answer.set_exception(error)

    threading.Thread(target=run, name=_THREAD_NAME).start()
    return asyncio.wrap_future(answer)


class _Compiler:
    """Compiles the search in another process. In a thread, it would make the screen stutter."""

    def __init__(self) -> None:
        self._starting = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None

    def wait(self) -> None:
        """Starts it if need be. Whatever it fails to leave on disk is compiled when it is used."""
        if getattr(sys, "frozen", False):  # There is no Python to start.
            return
        with self._starting:
            self._process = self._process or subprocess.Popen(
                [sys.executable, "-P", "-c", _COMPILE],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
        self._process.wait()

    def stop(self) -> None:
        if self._process:
            self._process.kill()


compiler = _Compiler()


def exit_if_a_bot_is_thinking(code: int) -> None:
    """A bot that is compiling cannot be stopped, and would hold up a player who has quit.

    A daemon thread will not do: it may crash in the compiler as the interpreter shuts down.
    """
    compiler.stop()
    if any(thread.name == _THREAD_NAME for thread in threading.enumerate()):
        sys.stdout.flush()
        os._exit(code)


def moves(state: ph.GameState, level: int, seats: Iterable[int]) -> list[ph.Move]:
    """The move that each of these seats owes."""
    # A bot for each move, seeded by the moment: a resumed game goes on as it would have.
    moment = f"{state.seed} {state.hand_index} {state.phase} {len(state.tricks)}"
    seeds = {seat: random.Random(f"{moment} {seat}").getrandbits(64) for seat in seats}
    if level == LEVELS[-1] or has_a_stand_in(level, state.rules):
        compiler.wait()
    return [
        bots.decide(bots.at_level(level, seed=seed), ph.view(state, seat))
        for seat, seed in seeds.items()
    ]


def has_a_stand_in(level: int, rules: ph.Rules) -> bool:
    """Whether this level's network hands over to a weaker bot, which knows these rules."""
    return level >= FIRST_NETWORK_LEVEL and bots.NeuralBot().stand_in(rules) is not None
