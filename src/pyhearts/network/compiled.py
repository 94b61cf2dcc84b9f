"""What `network` offers to the other packages that needs Numba."""

from pyhearts.network.rollouts import (
    BOLD,
    FORGETS_THE_PASS,
    Decisions,
    Floats,
    Ints,
    Rollouts,
    favourite_actions,
)
from pyhearts.network.search import NetworkSearch, Playouts

__all__ = [
    "BOLD",
    "FORGETS_THE_PASS",
    "Decisions",
    "Floats",
    "Ints",
    "NetworkSearch",
    "Playouts",
    "Rollouts",
    "favourite_actions",
]
