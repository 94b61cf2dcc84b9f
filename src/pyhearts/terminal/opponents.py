"""The bots at each strength, and the thread in which they think while the screen answers."""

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


def _compiled(name: str, seed: int) -> bots.Bot:
    with IMPORTING:
        kind: Callable[..., bots.Bot] = getattr(bots, name)
    return kind(seed=seed)


# From the weakest to the strongest. Each is imported when it is first asked.
STRENGTHS: dict[str, Callable[[int], bots.Bot]] = {
    "easy": lambda seed: bots.RandomBot(seed=seed),
    "medium": lambda seed: bots.HeuristicBot(seed=seed),
    "hard": lambda seed: _compiled("SearchBot", seed),
    "expert": lambda seed: _compiled("ExpertBot", seed),
}


def moves(state: ph.GameState, strength: str, seats: Iterable[int]) -> list[ph.Move]:
    """The move that each of these seats owes."""
    return [bots.decide(_bot(strength, state, seat), ph.view(state, seat)) for seat in seats]


def has_a_stand_in(strength: str, rules: ph.Rules) -> bool:
    """Whether these opponents hand over to weaker ones, who know these rules."""
    return bool(getattr(STRENGTHS[strength](0), "stand_in", lambda _: None)(rules))


def _bot(strength: str, state: ph.GameState, seat: int) -> bots.Bot:
    # A bot for each move, seeded by the moment: a resumed game goes on as it would have.
    moment = f"{state.seed} {state.hand_index} {state.phase} {len(state.tricks)} {seat}"
    return STRENGTHS[strength](random.Random(moment).getrandbits(64))
