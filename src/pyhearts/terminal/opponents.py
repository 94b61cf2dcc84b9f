"""The bots at each level, and the thread in which they think while the screen answers."""

import asyncio
import os
import random
import sys
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from typing import TypeVar

import pyhearts as ph
from pyhearts import bots
from pyhearts.bots.levels import FIRST_NETWORK_LEVEL

T = TypeVar("T")

IMPORTING = threading.Lock()
"""Held while Numba may be imported, which can fail if two threads do it at once."""

_THREAD_NAME = "pyhearts bot"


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


def exit_if_a_bot_is_thinking(code: int) -> None:
    """A bot that is compiling cannot be stopped, and would hold up a player who has quit.

    A daemon thread will not do: it may crash in the compiler as the interpreter shuts down.
    """
    if any(thread.name == _THREAD_NAME for thread in threading.enumerate()):
        sys.stdout.flush()
        os._exit(code)


def moves(state: ph.GameState, level: int, seats: Iterable[int]) -> list[ph.Move]:
    """The move that each of these seats owes."""
    # A bot for each move, seeded by the moment: a resumed game goes on as it would have.
    moment = f"{state.seed} {state.hand_index} {state.phase} {len(state.tricks)}"
    seeds = {seat: random.Random(f"{moment} {seat}").getrandbits(64) for seat in seats}
    return [bots.decide(_bot(level, seed), ph.view(state, seat)) for seat, seed in seeds.items()]


def has_a_stand_in(level: int, rules: ph.Rules) -> bool:
    """Whether this level's network hands over to a weaker bot, which knows these rules."""
    return bool(getattr(_bot(level, 0), "stand_in", lambda _: None)(rules))


def _bot(level: int, seed: int) -> bots.Bot:
    if level >= FIRST_NETWORK_LEVEL:
        with IMPORTING:
            bots.ExpertBot  # noqa: B018 (it brings in the compiled engine, which a stand-in needs)
    return bots.at_level(level, seed=seed)
