"""Bots, and the loop that lets them play."""

from importlib import import_module
from typing import TYPE_CHECKING

from pyhearts.bots.heuristic import HeuristicBot
from pyhearts.bots.levels import at_level
from pyhearts.bots.loop import act, advance, decide, play_game
from pyhearts.bots.protocol import Bot
from pyhearts.bots.random_bot import RandomBot

_NEEDING_AN_EXTRA = {"SearchBot": "search_bot", "NeuralBot": "neural", "ExpertBot": "expert"}

if TYPE_CHECKING:
    from pyhearts.bots.expert import ExpertBot
    from pyhearts.bots.neural import NeuralBot
    from pyhearts.bots.search_bot import SearchBot
else:

    def __getattr__(name: str) -> object:
        if name not in _NEEDING_AN_EXTRA:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_NEEDING_AN_EXTRA[name]}"), name)


__all__ = [
    "Bot",
    "ExpertBot",
    "HeuristicBot",
    "NeuralBot",
    "RandomBot",
    "SearchBot",
    "act",
    "advance",
    "at_level",
    "decide",
    "play_game",
]
