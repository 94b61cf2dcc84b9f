"""Runs a bot in Python: in this process, or in a host, which is a process of its own.

A host speaks the engine protocol, with three differences. Its first request is `load`. A view is
sent as a pickle, which is many times quicker to read than JSON and can hold a user's function.
And before its reply it may send lines with "compiling" or "busy_at". Replies are plain JSON, so
nothing that a bot returns is ever unpickled.
"""

import base64
import enum
import functools
import io
import json
import os
import pickle
import random
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, BinaryIO

import pyhearts as ph
from pyhearts.arena.engine import REQUESTS, Agent, Connection, EngineError
from pyhearts.arena.entrants import Entrant
from pyhearts.arena.processes import Process, Surroundings
from pyhearts.bots.loop import decide

_SECONDS_TO_LOAD = 20.0
_SECONDS_TO_COMPILE = 300.0
_LONGEST_TEXT = 2_500
_LONGEST_REPLY = 2**24  # It may list all the files of a large library.
# These take a second or so to import, and a process may safely fork afterwards.
_SLOW_IMPORTS = ("numpy", "numba", "torch")


class LocalAgent(Agent):
    """A bot that is built and timed in this process."""

    def __init__(self, entrant: Entrant) -> None:
        self._entrant = entrant

    def start(self, seed: int, rules: ph.Rules) -> None:
        if self.class_name is None:
            self.class_name = self._entrant.load()
        self._bot = self._entrant.build(seed)
        self._seconds = 0.0
        ask = getattr(self._bot, "stand_in", None)
        name = ask(rules) if callable(ask) else None
        self.stand_in = name if isinstance(name, str) else None

    def choose(self, view: ph.View) -> Any:
        before = _thinking_time()
        move = decide(self._bot, view).choice
        self._seconds += _thinking_time() - before
        return move

    def cpu_seconds(self) -> float:
        return self._seconds


class GuestAgent(LocalAgent):
    """A user's bot in the user's own process. It draws from `random` as it would in a host."""

    def start(self, seed: int, rules: ph.Rules) -> None:
        self._luck = random.Random(seed).getstate()
        self._with_its_luck(super().start, seed, rules)

    def choose(self, view: ph.View) -> Any:
        return self._with_its_luck(super().choose, view)

    def _with_its_luck(self, function: Callable[..., Any], *arguments: object) -> Any:
        callers = random.getstate()
        random.setstate(self._luck)
        try:
            return function(*arguments)
        finally:
            self._luck = random.getstate()
            random.setstate(callers)


class HostedError(ph.HeartsError):
    """What went wrong in a host. Its arguments are what `describe` gave there."""


class HostedAgent(Agent):
    """A bot in a host, under a time limit. `packed` is its entrant and the rules, as a pickle."""

    connection: Connection

    def __init__(
        self,
        packed: bytes,
        folder: Path,
        time_limit: float,
        quiet: bool,
        search_path: list[str],
        slow_imports: tuple[str, ...] = (),
    ) -> None:
        # On another machine, pyhearts may be elsewhere, and the user's modules where they were.
        here = Surroundings.here()
        search_path = list(dict.fromkeys(here.search_path + search_path))
        surroundings = Surroundings(str(folder), search_path, here.variables)
        launch = functools.partial(Process.run_python, serve_bot, surroundings, quiet, slow_imports)
        self.connection = Connection("The bot", launch, _LONGEST_REPLY)
        self._packed = base64.b64encode(packed).decode()
        self._time_limit = time_limit

    def start(self, seed: int, rules: ph.Rules) -> None:
        seconds = self._time_limit + _SECONDS_TO_LOAD
        if self.class_name is None:
            reply = self._ask("load", seconds, packed=self._packed, time_limit=self._time_limit)
            self.class_name = reply["name"]
            self.slow_imports = tuple(reply["slow_imports"])
        self.stand_in = self._ask("start", seconds, seed=seed)["stand_in"]
        self._seconds = 0.0
        # A pickler remembers what it has written, so each trick is sent once in a deal.
        self._written = io.BytesIO()
        self._pickler = pickle.Pickler(self._written)
        self._pickler.dispatch_table = {ph.Rules: lambda _: (_hosts_rules, ())}

    def choose(self, view: ph.View) -> Any:
        self._pickler.dump(view)
        pickled = base64.b64encode(self._written.getvalue()).decode()
        self._written.seek(0)
        self._written.truncate()
        reply = self._ask(REQUESTS[view.phase], self._time_limit, view=pickled)
        self._seconds = reply["cpu"]
        return reply["move"]

    def cpu_seconds(self) -> float:
        return self._seconds

    def _ask(self, kind: str, seconds: float, **fields: object) -> dict[str, Any]:
        request = self.connection.request(kind, **fields)
        # The time limit waits while Numba compiles, which has a longer limit of its own.
        limits = {False: seconds, True: _SECONDS_TO_COMPILE}
        left = dict(limits)
        is_compiling = False
        busy_at = ""
        while True:
            doing = "finish compiling" if is_compiling else f"answer a {kind} request"
            too_slow = f"did not {doing} within {limits[is_compiling]:g} s"
            began = time.monotonic()
            try:
                reply = self.connection.ask(request, left[is_compiling], kind, too_slow)
            except EngineError as error:
                raise HostedError(str(error), busy_at) from None
            if "files" in reply:
                self.files += tuple(reply["files"])
            if "error" in reply:
                raise HostedError(*reply["error"])
            if "compiling" not in reply and "busy_at" not in reply:
                return reply
            left[is_compiling] -= time.monotonic() - began
            is_compiling = reply.get("compiling", is_compiling)
            busy_at = reply.get("busy_at", busy_at)
            request = b""


def serve_bot(requests: BinaryIO, replies: BinaryIO) -> None:
    """The host's program."""
    _Host(replies).serve(requests)


class _Host:
    rules: ph.Rules

    def __init__(self, replies: BinaryIO) -> None:
        self._replies = replies
        self._lock = threading.RLock()
        self._id = self._answered = 0
        self._modules = set(sys.modules)
        _thinking_time.on_compiling = lambda starts: self._reply(compiling=starts)

    def serve(self, requests: BinaryIO) -> None:
        for request in map(json.loads, requests):
            self._id = request["id"]
            try:
                _thinking_time()  # From here on, it hears of any compiling.
                reply = self._answer(request)
            except BaseException as error:  # Even `exit()` costs the bot just this move.
                cause, frames = describe(error)
                reply = {"error": [cause[:_LONGEST_TEXT], frames[-_LONGEST_TEXT:]]}
            if len(sys.modules) != len(self._modules):
                reply["files"] = self._new_files()
            with self._lock:
                self._reply(**reply)
                self._answered = self._id

    def _answer(self, request: dict[str, Any]) -> dict[str, Any]:
        if request["type"] == "load":
            return self._load(request)
        if request["type"] == "start":
            _seed_the_generators(request["seed"])
            self._agent.start(request["seed"], self.rules)
            self._unread = io.BytesIO()
            self._unpickler = pickle.Unpickler(self._unread)
            return {"stand_in": self._agent.stand_in}
        self._unread.seek(0)
        self._unread.write(base64.b64decode(request["view"]))
        self._unread.seek(0)
        view = self._unpickler.load()
        choice = self._agent.choose(view)
        move = list(map(str, choice)) if isinstance(choice, tuple) else str(choice)
        return {"move": move, "cpu": self._agent.cpu_seconds()}

    def _load(self, request: dict[str, Any]) -> dict[str, Any]:
        threading.Thread(target=self._watch, args=(request["time_limit"],), daemon=True).start()
        variables = dict(os.environ)
        _seed_the_generators(0)
        entrant, _Host.rules = pickle.loads(base64.b64decode(request["packed"]))
        self._agent = LocalAgent(entrant)
        name = entrant.load()
        new = sys.modules.keys() - self._modules
        slow = [each for each in new if each in _SLOW_IMPORTS or each.startswith("pyhearts.")]
        # A bot that sets a variable may mean it for a library that it imports next.
        sets_variables = os.environ != variables
        return {"name": name, "slow_imports": [] if sets_variables else sorted(slow)}

    def _new_files(self) -> list[str]:
        """Those of the modules that were imported since the last call, but for Python's own."""
        modules = sys.modules.copy()
        new = [
            getattr(modules[name], "__dict__", {}).get("__file__")
            for name in modules.keys() - self._modules
            if name.partition(".")[0] not in sys.stdlib_module_names
        ]
        self._modules = set(modules)
        return sorted(str(Path(file).absolute()) for file in new if isinstance(file, str))

    def _watch(self, time_limit: float) -> None:
        """Tells where a slow bot has got to, which its author will want if it is then killed."""
        while True:
            request = self._id
            time.sleep(time_limit / 3)
            with self._lock:
                if self._answered < request:
                    frame = sys._current_frames()[threading.main_thread().ident or 0]
                    stack = _bots_own_frames(traceback.extract_stack(frame)[1:])
                    self._reply(busy_at=stack[-_LONGEST_TEXT:])

    def _reply(self, **fields: object) -> None:
        with self._lock:
            self._replies.write(json.dumps({"id": self._id, **fields}).encode() + b"\n")
            self._replies.flush()


def _hosts_rules() -> ph.Rules:
    """What a view's rules are unpickled as, so that they need be sent only once."""
    return _Host.rules


def _seed_the_generators(seed: int) -> None:
    """Many first bots draw from these, and take no seed."""
    random.seed(seed)
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(seed)


def describe(error: BaseException) -> tuple[str, str]:
    """What went wrong, and the bot's part of the traceback: as text, which a process can send."""
    if isinstance(error, HostedError):
        return error.args[0], error.args[1]
    is_refusal = isinstance(error, ph.HeartsError)
    frames = _bots_own_frames(traceback.extract_tb(error.__traceback__), is_refusal)
    if is_refusal and not frames:
        return str(error), ""
    return "".join(traceback.format_exception_only(error)).strip(), frames


def _bots_own_frames(frames: Iterable[traceback.FrameSummary], is_refusal: bool = False) -> str:
    """These frames as a traceback has them, less those of the arena and the rules."""
    package = Path(ph.__file__).parent
    # The library's refusals say all in their sentence. Any other error in a built-in bot is a bug.
    parts = [""] if is_refusal else ["arena", "core", "bots/loop.py", "bots/protocol.py"]
    ours = [*map(package.joinpath, parts), Path(enum.__file__)]  # Reading a card goes through it.
    own = [
        frame
        for frame in frames
        if not frame.filename.startswith(("<attrs ", "<frozen "))
        and not any(map(Path(frame.filename).is_relative_to, ours))
    ]
    return "".join(traceback.format_list(own)).rstrip()


class _ThinkingClock(threading.local):
    """CPU time that stands still while Numba compiles a function, or loads one from its cache."""

    def __init__(self) -> None:
        self.on_compiling: Callable[[bool], None] = lambda _: None
        # In a Dask worker, other threads may be playing other deals.
        is_alone = threading.current_thread() is threading.main_thread()
        self._cpu = time.process_time if is_alone else time.thread_time
        self._depth = 0
        self._left_out = 0.0

    def __call__(self) -> float:
        if "numba" in sys.modules:  # It is slow to import, and most bots do without it.
            _listen_to_numba()
        return self._cpu() - self._left_out

    def compiling(self, starts: bool) -> None:
        was_compiling = self._depth > 0
        self._depth = max(self._depth + (1 if starts else -1), 0)
        if was_compiling != (self._depth > 0):
            self._left_out += -self._cpu() if starts else self._cpu()
            self.on_compiling(starts)


_thinking_time = _ThinkingClock()


@functools.cache
def _listen_to_numba() -> None:
    from numba.core import event

    class Listener(event.Listener):
        def on_start(self, _: object) -> None:
            _thinking_time.compiling(True)

        def on_end(self, _: object) -> None:
            _thinking_time.compiling(False)

    event.register("numba:compiler_lock", Listener())  # type: ignore[no-untyped-call]
