"""The CPU time of a bot's moves, without the time that Numba takes to compile its functions."""

import sys
import threading
import time
from collections.abc import Callable
from functools import cache


def has_the_process_to_itself() -> bool:
    """False in a Dask worker, where other threads may be playing other deals."""
    return threading.current_thread() is threading.main_thread()


class _Clock(threading.local):
    """Stands still while Numba compiles a function, or loads one from its cache."""

    def __init__(self) -> None:
        self.on_compiling: Callable[[bool], None] = lambda _: None
        self._cpu = time.process_time if has_the_process_to_itself() else time.thread_time
        self._depth, self._left_out = 0, 0.0

    def __call__(self) -> float:
        if "numba" in sys.modules:  # It is slow to import, and most bots do without it.
            _listen_to_numba()
        return self._cpu() - self._left_out

    def compiling(self, starts: bool) -> None:
        before, self._depth = self._depth, max(self._depth + (1 if starts else -1), 0)
        if bool(before) != bool(self._depth):
            self._left_out += -self._cpu() if starts else self._cpu()
            self.on_compiling(starts)


thinking_time = _Clock()


@cache
def _listen_to_numba() -> None:
    from numba.core import event

    class Listener(event.Listener):
        def on_start(self, _: object) -> None:
            thinking_time.compiling(True)

        def on_end(self, _: object) -> None:
            thinking_time.compiling(False)

    event.register("numba:compiler_lock", Listener())  # type: ignore[no-untyped-call]
