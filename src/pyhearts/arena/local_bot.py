"""A bot in Python, built and timed in this process."""

from typing import Any

import pyhearts as ph
from pyhearts.arena.entrants import Entrant
from pyhearts.arena.timing import thinking_time


class LocalBot:
    """Plays one deal after another, each as a new object."""

    warning = None

    def __init__(self, entrant: Entrant, rules: ph.Rules) -> None:
        self._entrant, self._rules = entrant, rules
        self.stand_in: str | None = None

    def start(self, seed: int) -> None:
        self._bot, self._spent = self._entrant.build(seed), 0.0
        # A bot may have a method that names another bot, which plays in its place.
        name = ask(self._rules) if callable(ask := getattr(self._bot, "stand_in", None)) else None
        self.stand_in = name if isinstance(name, str) else None

    def choose_pass(self, view: ph.View) -> Any:
        return self._timed(self._bot.choose_pass, view)

    def choose_card(self, view: ph.View) -> Any:
        return self._timed(self._bot.choose_card, view)

    def choose_moon(self, view: ph.View) -> Any:
        return self._timed(getattr(self._bot, "choose_moon", lambda _: "add"), view)

    def cpu_seconds(self) -> float:
        """The time of its moves since `start`."""
        return self._spent

    def close(self) -> None:
        pass

    def _timed(self, choose: Any, view: ph.View) -> Any:
        before = thinking_time()
        move = choose(view)
        self._spent += thinking_time() - before
        return move
