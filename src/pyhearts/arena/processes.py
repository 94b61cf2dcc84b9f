"""A child process that answers a request with a line, and is never left behind."""

import contextlib
import functools
import gc
import importlib
import io
import json
import math
import os
import select
import shutil
import signal
import socket
import subprocess
import sys
import threading
import time
import weakref
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import IO, Any, BinaryIO, NamedTuple, Self, TypeVar

import psutil

T = TypeVar("T")

_KEPT_OUTPUT = 2_000
# Windows cannot fork, and on macOS the system's libraries do not survive it.
_CAN_FORK = sys.platform == "linux"
_CAN_POLL = hasattr(select, "poll")
# In a group of its own, Ctrl-C does not reach a process, and all that it starts can be found.
_OWN_GROUP: dict[str, Any] = {
    "start_new_session": True,
    "creationflags": getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
}


def find_program(name: str, folder: Path) -> str | None:
    """The file that a shell in `folder` would run. Windows does not itself look for a `.cmd`."""
    path = folder / name
    places: list[Path | None] = [path.parent]
    if path.name == name:  # `None` is the PATH, and only Windows looks in the folder as well.
        places = [folder, None] if sys.platform == "win32" else [None]
    found = (shutil.which(path.name, path=place) for place in places)
    return next((str(Path(each).absolute()) for each in found if each), None)


class Surroundings(NamedTuple):
    """What a new interpreter is to have. A fork server has only those of the time it began."""

    folder: str
    search_path: list[str]
    variables: dict[str, str]

    @classmethod
    def here(cls) -> Self:
        return cls(str(Path.cwd()), list(map(os.path.abspath, sys.path)), dict(os.environ))


class Process:
    """A running program, with pipes to its standard input and output.

    If it is `quiet`, its standard error is held back, and the end of that is kept in `printed`.
    """

    @classmethod
    def run(cls, command: Sequence[str], folder: Path, quiet: bool) -> Self:
        if not folder.is_dir():  # Another machine may lack the user's folder.
            folder = Path.cwd()
        program = find_program(command[0], folder) or command[0]
        _reaper(os.getpid())  # First, so that the program is unwatched for only a moment.
        return cls(subprocess.Popen([program, *command[1:]], cwd=folder, **_pipes(quiet)))

    @classmethod
    def run_python(
        cls,
        serve: Callable[[BinaryIO, BinaryIO], None],
        surroundings: Surroundings,
        quiet: bool = False,
        imports: Sequence[str] = (),
    ) -> Self:
        """Calls `serve` in a new interpreter, which shares no memory with this one."""
        setup = f"import {', '.join([__name__, serve.__module__, *imports])}"
        main = f"{__name__}.serve_with({serve.__module__}.{serve.__name__})"
        if _CAN_FORK:
            process = cls(_fork_server(setup, main).fork(quiet))
        else:
            process = cls(_start_python(f"{setup}; {main}", **_pipes(quiet)))
        process._unsent = json.dumps(surroundings).encode() + b"\n"
        return process

    def __init__(self, child: "subprocess.Popen[bytes] | _ForkedChild") -> None:
        self._reaper = _reaper(os.getpid())
        _tell(self._reaper, child.pid)
        self.printed = b""
        self._child = child
        self._members: list[psutil.Process] = []
        self._search_again = -math.inf
        self._unsent = b""
        self._unread = b""
        assert child.stdin is not None
        assert child.stdout is not None
        self._input = child.stdin
        self._output = child.stdout
        if _CAN_POLL:
            os.set_blocking(self._input.fileno(), False)
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    def ask(self, request: bytes, seconds: float, longest: int) -> bytes | None:
        """The next line of its output: empty if that has ended, or `None` if time ran out."""
        deadline = time.monotonic() + seconds
        request = self._unsent + request
        self._unsent = b""
        return _within(seconds, lambda: self._exchange(request, longest, deadline))

    def exit_code(self, wait: float) -> int | None:
        """`None` if it is still running after `wait` seconds."""
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._child.wait(wait)
        return self._child.returncode

    def cpu_seconds(self) -> float:
        """The CPU time used so far by the program and by those that it started."""
        # Finding them reads the system's whole list of processes, which takes longer than a hand.
        if time.monotonic() > self._search_again:
            self._members = self._family()
            self._search_again = time.monotonic() + 1
        total = 0.0
        for member in self._members:
            with contextlib.suppress(psutil.Error):
                times = member.cpu_times()
                total += times.user + times.system + times.children_user + times.children_system
        return total

    def end(self, grace: float) -> None:
        """Closes its input, and after `grace` seconds kills whatever is left."""
        family = self._family()
        try:
            _within(grace, self._input.close)
            self.exit_code(grace)
        finally:
            if sys.platform != "win32":
                with contextlib.suppress(OSError):
                    os.killpg(self._child.pid, signal.SIGKILL)
            for member in family:
                with contextlib.suppress(psutil.Error):
                    member.kill()
            self._child.wait()
            _tell(self._reaper, -self._child.pid)
        _within(0, self._output.close)
        self._listener.join(1)  # For its last words.

    def _family(self) -> list[psutil.Process]:
        if self._child.returncode is not None:
            return []  # Its number may belong to another process by now.
        try:
            head = psutil.Process(self._child.pid)
            return [head, *head.children(recursive=True)]
        except psutil.Error:
            return []

    def _exchange(self, request: bytes, longest: int, deadline: float) -> bytes | None:
        # If it has gone, its last words or the end of its output will say so.
        with contextlib.suppress(OSError):
            while request:
                if not _is_ready(self._input, deadline - time.monotonic()):
                    return None
                request = request[os.write(self._input.fileno(), request) :]
        while b"\n" not in self._unread and len(self._unread) < longest:
            if not _is_ready(self._output, deadline - time.monotonic()):
                return None
            if not (piece := os.read(self._output.fileno(), 2**16)):
                break
            self._unread += piece
        end = self._unread.find(b"\n", 0, longest) + 1 or longest
        line = self._unread[:end]
        self._unread = self._unread[end:]
        return line

    def _listen(self) -> None:
        if (errors := self._child.stderr) is not None:
            with errors:
                while piece := os.read(errors.fileno(), 2**16):
                    self.printed = (self.printed + piece)[-_KEPT_OUTPUT:]


def _is_ready(pipe: IO[bytes], seconds: float) -> bool:
    """Waits until a pipe can be used. Where that cannot be asked, `_within` keeps the time."""
    if not _CAN_POLL:
        return True
    poller = select.poll()
    poller.register(pipe, select.POLLOUT if pipe.writable() else select.POLLIN)
    return bool(poller.poll(None if seconds == math.inf else 1000 * max(seconds, 0)))


def _within(seconds: float, use_pipes: Callable[[], T]) -> T | None:
    """Windows cannot poll a pipe, so there a thread does the waiting, and may be left behind."""
    if _CAN_POLL:
        return use_pipes()
    outcome: list[T] = []

    def run() -> None:
        with contextlib.suppress(OSError, ValueError):  # The pipes were closed when time ran out.
            outcome.append(use_pipes())

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    thread.join(None if seconds == math.inf else max(seconds, 0))
    return outcome[0] if outcome else None


def _pipes(quiet: bool) -> dict[str, Any]:
    pipe = subprocess.PIPE
    return {"stdin": pipe, "stdout": pipe, "stderr": pipe if quiet else None, **_OWN_GROUP}


def _start_python(program: str, **options: Any) -> subprocess.Popen[bytes]:
    program = f"import sys; sys.path[:] = sys.argv[1:]; del sys.argv[1:]; {program}"
    command = [sys.executable, "-c", program, *map(os.path.abspath, sys.path)]
    # The order of a set would otherwise differ in each process, and with it some bots' play.
    return subprocess.Popen(command, env={**os.environ, "PYTHONHASHSEED": "0"}, **options)


def serve_with(serve: Callable[[BinaryIO, BinaryIO], None]) -> None:
    """A new interpreter's program. `serve` is given the pipes of its requests and its replies."""
    # A user's `print` and `input` must not touch the pipes.
    requests = os.fdopen(os.dup(0), "rb")
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr = io.TextIOWrapper(
        io.FileIO(2, "w", closefd=False), "utf-8", "backslashreplace", write_through=True
    )
    if line := requests.readline():  # It may be ended before any request.
        folder, sys.path[:], variables = json.loads(line)
        importlib.invalidate_caches()
        os.environ.clear()
        os.environ.update(variables)
        if Path(folder).is_dir():  # Another machine may lack the user's folder.
            os.chdir(folder)
    try:
        serve(requests, replies)
    except BrokenPipeError:  # The arena has gone.
        os._exit(1)


def _tell(pipe: int, number: int) -> None:
    with contextlib.suppress(OSError):
        os.write(pipe, b"%d\n" % number)


@functools.cache
def _reaper(_owner: int) -> int:
    """The pipe to this process's reaper.py, which stays open for as long as the process lives."""
    theirs, ours = os.pipe()
    script = [sys.executable, "-I", "-S", str(Path(__file__).with_name("reaper.py"))]
    silent = subprocess.DEVNULL
    reaper = subprocess.Popen(script, stdin=theirs, stdout=silent, stderr=silent, **_OWN_GROUP)
    os.close(theirs)
    if sys.platform != "win32":
        reaper.wait()  # It is safe once it has left us for an orphan of its own.
    return ours


class _ForkServer:
    """An interpreter that has done some imports and nothing else, and forks a copy on request.

    That is many times quicker than starting one. `multiprocessing` has such a server too, but its
    copies run the user's script again, and a Dask worker may not use it.
    """

    def __init__(self, setup: str, main: str) -> None:
        self._socket, theirs = socket.socketpair()
        program = f"{setup}; {__name__}.serve_forks(); {main}"
        with theirs:
            self.child = _start_python(
                program, stdin=theirs.fileno(), stdout=subprocess.DEVNULL, **_OWN_GROUP
            )
        weakref.finalize(self, self.child.wait)
        weakref.finalize(self, self._socket.close)
        weakref.finalize(self, self.child.kill)  # The last of these is called first.

    def fork(self, quiet: bool) -> "_ForkedChild":
        their_stdin, stdin = os.pipe()
        stdout, their_stdout = os.pipe()
        stderr, their_stderr = os.pipe() if quiet else (None, os.dup(2))
        status, their_status = os.pipe()
        theirs = [their_status, their_stdin, their_stdout, their_stderr]
        try:
            socket.send_fds(self._socket, [b"f"], theirs)
        finally:
            for descriptor in theirs:
                os.close(descriptor)
        return _ForkedChild(status, stdin, stdout, stderr)


_fork_servers: dict[tuple[int, str, str], _ForkServer] = {}


def _fork_server(setup: str, main: str) -> _ForkServer:
    key = os.getpid(), setup, main
    server = _fork_servers.get(key)
    if server is None or server.child.poll() is not None:
        server = _fork_servers[key] = _ForkServer(setup, main)
    return server


class _ForkedChild:
    """Stands for a `Popen`. `status` gives a line with its number, and one with its exit code."""

    def __init__(self, status: int, stdin: int, stdout: int, stderr: int | None) -> None:
        self._status = os.fdopen(status, "rb", buffering=0)
        self.stdin = os.fdopen(stdin, "wb")
        self.stdout = os.fdopen(stdout, "rb")
        self.stderr = None if stderr is None else os.fdopen(stderr, "rb")
        self.returncode: int | None = None
        if not (line := self._status.readline()):
            raise OSError("Python failed to start")
        self.pid = int(line)

    def wait(self, timeout: float = math.inf) -> None:
        if self.returncode is None and _is_ready(self._status, timeout):
            with self._status:
                self.returncode = int(self._status.readline() or 1)


def serve_forks() -> None:
    """The fork server's loop. It returns in each copy, which then has the pipes of its request."""
    gc.freeze()  # The copies' collectors then leave the shared memory alone.
    requests = socket.socket(fileno=os.dup(0))
    while descriptors := socket.recv_fds(requests, 1, 4)[1]:
        if not os.fork():
            requests.close()
            _fork_and_watch(*descriptors)
            return
        for descriptor in descriptors:
            os.close(descriptor)
        with contextlib.suppress(ChildProcessError):
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass
    os._exit(0)


def _fork_and_watch(status: int, *streams: int) -> None:
    """Returns in a new process. This one stays behind, since only a parent learns an exit code."""
    if pid := os.fork():
        for stream in streams:
            os.close(stream)
        _tell(status, os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
        os._exit(0)
    os.setsid()
    _tell(status, os.getpid())
    os.close(status)
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
