"""What `bots` offers to the other packages of pyhearts. None of it is a promise to users."""

from importlib import import_module
from typing import TYPE_CHECKING

from pyhearts.bots.blunders import without_blunders
from pyhearts.bots.building import build_bot, check_is_bot, is_maker, takes_a_seed
from pyhearts.bots.loop import METHODS, act
from pyhearts.bots.protocol import Bot, check_owes_moon_choice, check_owes_pass, playable

_NEEDING_NUMBA = {
    "NetworkSearch": "pyhearts.network.compiled",
    "Playouts": "pyhearts.network.compiled",
}

if TYPE_CHECKING:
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
    "Playouts",
    "act",
    "build_bot",
    "check_is_bot",
    "check_owes_moon_choice",
    "check_owes_pass",
    "is_maker",
    "playable",
    "takes_a_seed",
    "without_blunders",
]
