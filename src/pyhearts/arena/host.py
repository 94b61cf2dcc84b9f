"""The program in which a league runs a bot in Python. hosted_bot.py is the other end.

Requests are pickles, which are quicker than the engine protocol and can carry a scoring function.
Replies are lines of JSON, so that nothing a bot returns is ever unpickled. Before its reply, a
request may get lines with "compiling" or "busy_at".
"""

import io
import json
import os
import pickle
import random
import sys
import threading
import time
import traceback
from collections.abc import Iterable, Set
from itertools import islice
from typing import Any

import pyhearts as ph
from pyhearts._base.text import quote
from pyhearts.arena.failures import bots_own_frames, describe
from pyhearts.arena.local_bot import LocalBot
from pyhearts.arena.timing import thinking_time

_LONGEST_TEXT = 2_500  # As JSON, two such texts fit in a reply.

_rules: list[ph.Rules] = []


def known_rules() -> ph.Rules:
    """What a view's rules are unpickled as, so that they need be sent only once."""
    return _rules[0]


class _Host:
    def __init__(self) -> None:
        # The bot's own `print` and `input` must not touch the pipes.
        self._requests, self._replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        for stream in (sys.stdout, sys.stderr):
            assert isinstance(stream, io.TextIOWrapper)
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        self._lock = threading.RLock()
        self._id = self._answered = 0
        thinking_time.on_compiling = lambda starts: self._reply(compiling=starts)

    def serve(self) -> None:
        while self._requests.peek():
            self._id, kind, argument = pickle.load(self._requests)
            try:
                thinking_time()  # From here on, it hears of any compiling.
                reply = self._answer(kind, argument)
            except BaseException as error:  # Even `exit()` costs the bot just this move.
                cause, frames = describe(error)
                reply = {"error": f"{cause[:_LONGEST_TEXT]}\n{frames[-_LONGEST_TEXT:]}".strip()}
            with self._lock:
                self._reply(**reply)
                self._answered = self._id

    def _answer(self, kind: str, argument: Any) -> dict[str, Any]:
        if kind == "load":
            random.seed(0)
            entrant, rules, time_limit = pickle.loads(argument)
            threading.Thread(target=self._watch, args=(time_limit,), daemon=True).start()
            _rules.append(rules)
            self._bot = LocalBot(entrant, rules)
            return {"name": entrant.load()}
        if kind == "start":
            random.seed(argument)
            if "numpy" in sys.modules:
                sys.modules["numpy"].random.seed(argument)
            self._bot.start(argument)
            return {"stand_in": self._bot.stand_in}
        move = getattr(self._bot, f"choose_{kind}")(argument)
        return {"move": _as_json(move), "cpu": self._bot.cpu_seconds()}

    def _watch(self, time_limit: float) -> None:
        """Tells where a slow bot has got to, which its author will want if it is then killed."""
        while True:
            request = self._id
            time.sleep(time_limit / 3)
            with self._lock:
                if self._answered < request:
                    frame = sys._current_frames()[threading.main_thread().ident or 0]
                    stack = bots_own_frames(traceback.extract_stack(frame)[1:])
                    self._reply(busy_at=stack[-_LONGEST_TEXT:])

    def _reply(self, **fields: object) -> None:
        with self._lock:
            self._replies.write(json.dumps({"id": self._id, **fields}).encode() + b"\n")
            self._replies.flush()


def _as_json(move: Any) -> str | list[str]:
    if isinstance(move, ph.Card | str):
        return str(move)[:_LONGEST_TEXT]
    if not isinstance(move, Iterable):
        raise ph.HeartsError(f"It chose {quote(move)}, which is not a move.")
    cards = ph.CardSet(move) if isinstance(move, Set) else islice(move, len(ph.Card))
    return [str(ph.Card(card)) for card in cards]


def serve() -> None:
    _Host().serve()
