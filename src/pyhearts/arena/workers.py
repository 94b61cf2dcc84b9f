"""Spreads jobs over cores or machines, and hands their results back in order."""

import contextlib
import os
import pickle
import signal
import sys
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

import psutil

import pyhearts as ph
from pyhearts.arena.process import exit_now
from pyhearts.core.arguments import whole_number

if TYPE_CHECKING:
    from distributed import Client

J = TypeVar("J")
T = TypeVar("T")
_Task: TypeAlias = Callable[[bytes, Any], bytes]

_MOST_WORKERS = 1024
# These bound the finished jobs that can wait for their turn, and so the memory.
_ROUND_PER_CORE, _AHEAD_PER_THREAD = 500, 8


class WorkerDiedError(ph.HeartsError):
    """A worker process ended in the middle of a job."""


def check_workers(workers: "int | Client") -> "int | Client":
    if hasattr(workers, "submit") and not isinstance(workers, int):
        return workers
    return whole_number(workers, "workers", 1, _MOST_WORKERS)


def spread(
    play: Callable[[J], T], jobs: Iterable[J], workers: "int | Client"
) -> Generator[T, None, None]:
    """The result of each job. An error is raised in its job's turn, whichever is met first."""
    if workers == 1:
        yield from map(play, jobs)
        return

    # It is nested so that it is sent as code, and all else as bytes. A Dask scheduler then needs
    # nothing of ours, and a worker that lacks something reports it rather than stalling.
    def task(packed: bytes, job: J) -> bytes:
        import pickle

        import cloudpickle

        try:
            play = pickle.loads(packed)
        except Exception as error:
            return pickle.dumps(("unloadable", f"{type(error).__name__}: {error}"))
        try:
            return bytes(cloudpickle.dumps(("done", play(job))))
        except ValueError as error:
            return bytes(cloudpickle.dumps(("failed", error)))

    if isinstance(workers, int):
        outcomes = _on_cores(task, pack(play), iter(jobs), workers)
    else:
        outcomes = _on_cluster(task, pack(play), iter(jobs), workers)
    with contextlib.closing(outcomes):
        for status, value in map(pickle.loads, outcomes):
            if status == "unloadable":
                raise ph.HeartsError(
                    f"A worker cannot load the bots or the rules ({value}). Each worker needs "
                    "pyhearts, and the modules of the bots and of any scoring function."
                )
            if status == "failed":
                raise value
            yield value


def pack(value: object) -> bytes:
    """Bots and rules as bytes for another process, those from a script or a notebook included."""
    import cloudpickle

    try:
        return bytes(cloudpickle.dumps(value))
    except (pickle.PicklingError, TypeError) as error:
        raise ph.HeartsError(
            f"A bot or the scoring function cannot be sent to another process ({error}). "
            "Define it at the top level of a module that can be imported."
        ) from None


def _on_cores(
    task: _Task, packed: bytes, jobs: Iterator[Any], workers: int
) -> Generator[bytes, None, None]:
    from concurrent.futures import BrokenExecutor

    import joblib

    while batch := list(islice(jobs, _ROUND_PER_CORE * workers)):
        with joblib.parallel_config("loky", initializer=_set_up_worker, initargs=(os.getpid(),)):
            parallel = joblib.Parallel(workers, return_as="generator")
        with contextlib.ExitStack() as ending:
            with _ctrl_c_held_back():
                outcomes = parallel(joblib.delayed(task)(packed, job) for job in batch)
                ending.callback(_abandon, outcomes)
            try:
                for outcome in outcomes:  # noqa: UP028 (`yield from` would close it with a warning)
                    yield outcome
            except BrokenExecutor as error:
                raise WorkerDiedError from error


def _set_up_worker(parent_pid: int) -> None:
    # Ctrl-C is for the parent to handle: it kills the workers, and their engines with them.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_after, args=(parent_pid,), daemon=True).start()


def _exit_after(pid: int) -> None:
    with contextlib.suppress(psutil.NoSuchProcess):
        parent = psutil.Process(pid)
        while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.5)
    exit_now()


@contextlib.contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """Workers that are started in here are deaf to it even while they load."""
    if sys.platform == "win32":
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # Starting it later would let the signal through again.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _abandon(outcomes: Generator[T, None, None]) -> None:
    with warnings.catch_warnings(action="ignore"):  # That jobs were left unfinished.
        outcomes.close()


def _on_cluster(
    task: _Task, packed: bytes, jobs: Iterator[Any], client: "Client"
) -> Generator[bytes, None, None]:
    """With Dask, whose workers may come and go."""
    from distributed import KilledWorker

    dask: Any = client  # Its methods have no annotations.
    unsent = enumerate(jobs)
    pending: deque[Any] = deque()
    try:
        while True:
            room = _AHEAD_PER_THREAD * max(sum(dask.nthreads().values()), 1) - len(pending)
            for number, job in islice(unsent, max(room, 0)):
                # Dask would search a list of tuples for tasks, but leaves a partial alone.
                pending.append(
                    dask.submit(partial(task, packed, job), pure=False, priority=-number)
                )
            if not pending:
                return
            try:
                yield pending[0].result()
            except KilledWorker as error:
                raise WorkerDiedError from error
            pending.popleft()
    finally:
        dask.cancel(list(pending))
