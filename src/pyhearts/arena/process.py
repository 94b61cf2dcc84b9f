"""A child process that answers a request with a line, and is never left behind."""

import contextlib
import math
import os
import queue
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NoReturn

import psutil

LONGEST_LINE = 65_536

_KEPT_OUTPUT = 2_000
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


class Process:
    """Runs a program in a folder, with pipes to its standard input and output.

    If it is `quiet`, its standard error is held back, and the end of that is kept in `printed`.
    """

    def __init__(
        self,
        command: Sequence[str],
        folder: Path | None = None,
        quiet: bool = False,
        variables: Mapping[str, str] | None = None,
    ) -> None:
        if folder is None or not folder.is_dir():  # Another machine may lack the user's folder.
            folder = Path.cwd()
        self._child = _reaper.start(
            [find_program(command[0], folder) or command[0], *command[1:]],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE if quiet else None,
            cwd=folder,
            env={**os.environ, **(variables or {})},
        )
        self.printed = b""
        self._members: list[psutil.Process] = []
        self._search_again = -math.inf
        self._questions: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._answers: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        # Writing can block as well as reading, and Windows cannot poll a pipe: so, threads.
        threading.Thread(target=self._relay, daemon=True).start()
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    def ask(self, request: bytes, seconds: float) -> bytes | None:
        """The next line of its output: empty if that has ended, or `None` if time ran out."""
        self._questions.put(request)
        try:
            return self._answers.get(timeout=max(seconds, 0))
        except queue.Empty:
            return None

    def exit_code(self, wait: float) -> int | None:
        """`None` if it is still running after `wait` seconds."""
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._child.wait(wait)
        return self._child.returncode

    def cpu_seconds(self) -> float:
        """The CPU time used so far by the program and by those that it started."""
        # Finding them reads the system's whole list of processes, which takes longer than a hand.
        if time.monotonic() > self._search_again:
            self._members, self._search_again = self._family(), time.monotonic() + 1
        total = 0.0
        for member in self._members:
            with contextlib.suppress(psutil.Error):
                times = member.cpu_times()
                total += times.user + times.system + times.children_user + times.children_system
        return total

    def end(self, grace: float) -> None:
        """Close its input, and after `grace` seconds kill whatever is left."""
        family = self._family()
        try:
            self._questions.put(None)
            self.exit_code(grace)
        finally:
            if sys.platform != "win32":
                with contextlib.suppress(OSError):
                    os.killpg(self._child.pid, signal.SIGKILL)
            for member in family:
                with contextlib.suppress(psutil.Error):
                    member.kill()
            self._child.wait()
            _reaper.forget(self._child.pid)
        self._listener.join(1)  # For its last words.

    def _family(self) -> list[psutil.Process]:
        if self._child.returncode is not None:
            return []  # Its number may belong to another process by now.
        try:
            head = psutil.Process(self._child.pid)
            return [head, *head.children(recursive=True)]
        except psutil.Error:
            return []

    def _relay(self) -> None:
        to_child, from_child = self._child.stdin, self._child.stdout
        assert to_child is not None
        assert from_child is not None
        with from_child, contextlib.suppress(OSError), to_child:
            while (question := self._questions.get()) is not None:
                # If it has gone, its last words or the end of its output will say so.
                with contextlib.suppress(OSError):
                    to_child.write(question)
                    to_child.flush()
                self._answers.put(from_child.readline(LONGEST_LINE))

    def _listen(self) -> None:
        if (errors := self._child.stderr) is not None:
            with errors:
                while piece := os.read(errors.fileno(), LONGEST_LINE):
                    self.printed = (self.printed + piece)[-_KEPT_OUTPUT:]


def exit_now() -> NoReturn:
    """Ends this process from any thread, but not before the reaper knows of every child."""
    with _reaper.lock:
        os._exit(1)


class _Reaper:
    """Keeps reaper.py running for as long as there is a process to watch."""

    def __init__(self) -> None:
        self.lock = threading.RLock()  # The garbage collector may end an engine at any point.
        self._watched = 0

    def start(self, command: Sequence[str], **options: Any) -> subprocess.Popen[bytes]:
        with self.lock:
            if not self._watched:
                script = [sys.executable, "-I", "-S", str(Path(__file__).with_name("reaper.py"))]
                self._child = subprocess.Popen(script, 0, stdin=subprocess.PIPE, **_OWN_GROUP)
                if sys.platform != "win32":
                    self._child.wait()  # It is safe once it has left us for an orphan of its own.
            self._watched += 1
            try:
                child = subprocess.Popen(command, **options, **_OWN_GROUP)
            except BaseException:
                self.forget(0)
                raise
            self._tell(child.pid)
            return child

    def forget(self, pid: int) -> None:
        with self.lock:
            self._tell(-pid)
            self._watched -= 1
            if not self._watched:
                self._child.communicate()  # The end of its input ends it.

    def _tell(self, number: int) -> None:
        assert self._child.stdin is not None
        with contextlib.suppress(OSError, ValueError):
            self._child.stdin.write(b"%d\n" % number)


_reaper = _Reaper()
if sys.platform != "win32":  # A forked process has engines of its own, and needs its own reaper.
    os.register_at_fork(after_in_child=lambda: _Reaper.__init__(_reaper))
