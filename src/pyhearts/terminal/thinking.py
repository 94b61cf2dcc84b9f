"""Lets a bot think in a thread, so that the screen goes on answering."""

import asyncio
import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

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
