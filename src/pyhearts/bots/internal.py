"""What `bots` offers to the other packages of pyhearts. None of it is a promise to users."""

from importlib import import_module
from typing import TYPE_CHECKING

from pyhearts.bots.blunders import without_blunders
from pyhearts.bots.building import build_bot, is_maker
from pyhearts.bots.loop import METHODS, act
from pyhearts.bots.protocol import Bot, check_owes_moon_choice, check_owes_pass, playable

_NEEDING_NUMBA = {
    "network_of": "pyhearts.bots.neural",
    "NetworkSearch": "pyhearts.network.compiled",
    "Playouts": "pyhearts.network.compiled",
    "Outcomes": "pyhearts.bots.search.outcomes",
    "could_end_the_game": "pyhearts.bots.search.utility",
    "is_ending": "pyhearts.bots.search.endings",
    "likely_passes": "pyhearts.bots.search.moves",
    "sampled_outcomes": "pyhearts.bots.search.playouts",
    "win_chances": "pyhearts.bots.search.utility",
}

if TYPE_CHECKING:
    from pyhearts.bots.neural import network_of
    from pyhearts.bots.search.endings import is_ending
    from pyhearts.bots.search.moves import likely_passes
    from pyhearts.bots.search.outcomes import Outcomes
    from pyhearts.bots.search.playouts import sampled_outcomes
    from pyhearts.bots.search.utility import could_end_the_game, win_chances
    from pyhearts.network.compiled import NetworkSearch, Playouts
else:

    def __getattr__(name: str) -> object:
        if name not in _NEEDING_NUMBA:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_NEEDING_NUMBA[name]), name)


__all__ = [
    "METHODS",
    "Bot",
    "NetworkSearch",
    "Outcomes",
    "Playouts",
    "act",
    "build_bot",
    "check_owes_moon_choice",
    "check_owes_pass",
    "could_end_the_game",
    "is_ending",
    "is_maker",
    "likely_passes",
    "network_of",
    "playable",
    "sampled_outcomes",
    "win_chances",
    "without_blunders",
]
