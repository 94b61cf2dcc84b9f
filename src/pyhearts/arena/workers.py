"""Spreads deals over cores or machines, and hands them back in order."""

import signal
import sys
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, contextmanager
from itertools import islice
from multiprocessing import resource_tracker
from typing import TYPE_CHECKING, Any, TypeVar

import pyhearts as ph

if TYPE_CHECKING:
    from distributed import Client

T = TypeVar("T")

# These bound the finished deals that can wait for their turn, and so the memory.
_ROUND_PER_CORE, _AHEAD_PER_THREAD = 500, 8

_CRASH = "A worker process died in deal {} or soon after: a bot crashed it, or memory ran out."


def on_cores(play: Callable[[int], T], deals: range, workers: int) -> Generator[T, None, None]:
    """With joblib, or in this process if there is one worker."""
    if workers == 1:
        yield from map(play, deals)
        return
    import joblib

    due = deals.start
    # Ctrl-C is for this process to handle: it kills the workers, and their engines with them.
    deaf = {"initializer": signal.signal, "initargs": (signal.SIGINT, signal.SIG_IGN)}
    while batch := range(due, min(due + _ROUND_PER_CORE * workers, deals.stop)):
        with joblib.parallel_config("loky", **deaf):
            parallel = joblib.Parallel(workers, return_as="generator")
        with ExitStack() as ending:
            with _ctrl_c_held_back():
                outcomes = parallel(map(joblib.delayed(play), batch))
                ending.callback(_abandon, outcomes)
            try:
                for outcome in outcomes:
                    yield outcome
                    due += 1
            except BrokenExecutor as error:
                raise ph.HeartsError(_CRASH.format(due)) from error


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """Workers that are started in here are deaf to it even while they load."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # Starting it later would let the signal through again.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _abandon(outcomes: Generator[T, None, None]) -> None:
    with warnings.catch_warnings(action="ignore"):  # That deals were left unfinished.
        outcomes.close()


def on_cluster(
    play: Callable[[int], T], deals: range, client: "Client"
) -> Generator[T, None, None]:
    """With Dask, whose workers may come and go."""
    from distributed import KilledWorker

    dask: Any = client  # Its methods have no annotations.
    unsent = iter(deals)
    pending: deque[Any] = deque()
    try:
        for due in deals:
            room = _AHEAD_PER_THREAD * max(sum(dask.nthreads().values()), 1) - len(pending)
            for deal in islice(unsent, max(room, 0)):
                pending.append(dask.submit(play, deal, pure=False, priority=-deal))
            try:
                yield pending[0].result()
            except KilledWorker as error:
                raise ph.HeartsError(_CRASH.format(due)) from error
            pending.popleft()
    finally:
        dask.cancel(list(pending))
