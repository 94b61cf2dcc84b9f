"""Spreads jobs over cores or machines, and hands their results back in order."""

import contextlib
import io
import marshal
import math
import os
import pickle
import pkgutil
import random
import sys
from base64 import b64decode, b64encode
from collections import deque
from collections.abc import Callable, Collection, Generator, Iterable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from functools import partial
from itertools import islice
from queue import SimpleQueue
from types import CodeType, FunctionType
from typing import TYPE_CHECKING, Any, BinaryIO, Protocol, TypeAlias, TypeVar

import cloudpickle

import pyhearts as ph
from pyhearts.arena.processes import Process, Surroundings
from pyhearts.core.arguments import whole_number

if TYPE_CHECKING:
    from distributed import Client

J = TypeVar("J")
T = TypeVar("T")
Workers: TypeAlias = "int | Client"

_MOST_WORKERS = 1024
_JOBS_AHEAD = 8  # For each worker. It bounds the results that wait for their turn.
_WORKER_DIED = "A worker process died. Memory may have run out."


def check_workers(workers: Workers) -> Workers:
    if hasattr(workers, "submit") and not isinstance(workers, int):
        return workers
    return whole_number(workers, "workers", 1, _MOST_WORKERS)


def spread(play: Callable[[J], T], jobs: Iterable[J], workers: Workers) -> Generator[T, None, None]:
    """The result of each job. An error is raised in its job's turn, whichever is met first."""
    if workers == 1:
        yield from map(play, jobs)
        return

    # It is nested so that it is sent as code, and all else as bytes. A Dask scheduler then needs
    # nothing of ours, and a worker that lacks something reports it rather than stalling.
    def task(packed: bytes, job: J) -> bytes:
        try:
            play = pickle.loads(packed)
        except Exception as error:
            return pickle.dumps(("unloadable", f"{type(error).__name__}: {error}"))
        try:
            return bytes(cloudpickle.dumps(("done", play(job))))
        except ValueError as error:
            return bytes(cloudpickle.dumps(("failed", error)))

    packed = pickled(play)
    executor = _Cores(workers) if isinstance(workers, int) else _Cluster(workers)
    outcomes = _in_order(executor, (partial(task, packed, job) for job in jobs))
    with contextlib.closing(outcomes):
        for status, value in map(pickle.loads, outcomes):
            if status == "unloadable":
                raise ph.HeartsError(
                    f"A worker cannot load the bots or the rules ({value}). Each worker needs "
                    "pyhearts, and the module of any function in the rules."
                )
            if status == "failed":
                raise value
            yield value


class _Executor(Protocol):
    def size(self) -> int:
        """How many tasks it can run at once."""

    def submit(self, task: Callable[[], bytes]) -> Any:
        """A future, whose `result` waits for the task."""

    def running(self, unfinished: Collection[Any]) -> contextlib.AbstractContextManager[None]:
        """Words its own failures as a `HeartsError`, and at the end drops what is unfinished."""


def _in_order(
    executor: _Executor, tasks: Iterator[Callable[[], bytes]]
) -> Generator[bytes, None, None]:
    pending: deque[Any] = deque()
    with executor.running(pending):
        while True:
            room = _JOBS_AHEAD * executor.size() - len(pending)
            pending.extend(map(executor.submit, islice(tasks, max(room, 0))))
            if not pending:
                return
            yield pending[0].result()
            pending.popleft()


class _Cores:
    """Processes on this machine. They are new, so none has an older copy of a user's module."""

    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._threads = ThreadPoolExecutor(workers)  # Each only waits for a process.
        self._processes: list[Process] = []
        self._idle: SimpleQueue[Process] = SimpleQueue()
        self._surroundings = Surroundings.here()
        share = max((os.cpu_count() or 1) // workers, 1)
        for library in ("OMP", "OPENBLAS", "MKL", "NUMBA"):
            self._surroundings.variables.setdefault(f"{library}_NUM_THREADS", str(share))

    def size(self) -> int:
        return self._workers

    def submit(self, task: Callable[[], bytes]) -> Any:
        if len(self._processes) < self._workers:
            self._processes.append(Process.run_python(serve_tasks, self._surroundings))
            self._idle.put(self._processes[-1])
        return self._threads.submit(self._run, cloudpickle.dumps(task))

    @contextlib.contextmanager
    def running(self, unfinished: Collection[Any]) -> Iterator[None]:
        try:
            yield
        finally:
            self._threads.shutdown(wait=False, cancel_futures=True)
            for process in self._processes:
                process.end(grace=0 if unfinished else 1)

    def _run(self, task: bytes) -> bytes:
        process = self._idle.get()
        try:
            line = process.ask(b64encode(task) + b"\n", math.inf, sys.maxsize)
        finally:
            self._idle.put(process)
        if not (line and line.endswith(b"\n")):
            raise ph.HeartsError(_WORKER_DIED)
        return b64decode(line)


def serve_tasks(requests: BinaryIO, replies: BinaryIO) -> None:
    """The program of a worker on this machine."""
    for line in requests:
        task = pickle.loads(b64decode(line))
        replies.write(b64encode(task()) + b"\n")
        replies.flush()


class _Cluster:
    """A Dask cluster, whose workers may come and go."""

    def __init__(self, client: "Client") -> None:
        self._client: Any = client  # Its methods have no annotations.
        self._submitted = 0

    def size(self) -> int:
        return max(sum(self._client.nthreads().values()), 1)

    def submit(self, task: Callable[[], bytes]) -> Any:
        self._submitted += 1
        return self._client.submit(task, pure=False, priority=-self._submitted)

    @contextlib.contextmanager
    def running(self, unfinished: Collection[Any]) -> Iterator[None]:
        from distributed import KilledWorker

        try:
            yield
        except KilledWorker as error:
            raise ph.HeartsError(_WORKER_DIED) from error
        except Exception as error:
            if isinstance(error, CancelledError | OSError) or self._client.status != "running":
                raise ph.HeartsError("The connection to the Dask scheduler was lost.") from error
            raise
        finally:
            for future in unfinished:
                future.release()


def pickled(value: object) -> bytes:
    """Bots and rules as bytes for another process, those from a script or a notebook included."""
    try:
        _Packer(file := io.BytesIO()).dump(value)
    except (pickle.PicklingError, TypeError, RuntimeError) as error:
        raise ph.HeartsError(
            f"A bot or a function in the rules cannot be sent to another process ({error}). "
            "Define it at the top level of a module that can be imported, or give in_process=True."
        ) from None
    return file.getvalue()


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: Any) -> Any:
        # After `from random import choice`, a bot must still draw from the seeded generator.
        if value is random._inst:
            return pkgutil.resolve_name, ("random:_inst",)
        if isinstance(value, CodeType):  # cloudpickle drops its file's name, which tracebacks need.
            return marshal.loads, (marshal.dumps(value),)
        if isinstance(value, type | FunctionType):
            module = sys.modules.get(value.__module__)
            if module is not None and not _can_be_imported(value.__module__):
                cloudpickle.register_pickle_by_value(module)
        return super().reducer_override(value)


def _can_be_imported(module: str) -> bool:
    """False for one that was loaded from a path, as pytest may load a file of tests."""
    package = module.partition(".")[0]
    return any(finder.find_spec(package, None) for finder in sys.meta_path)
