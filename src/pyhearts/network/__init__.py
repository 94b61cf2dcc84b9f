"""Our network: its inputs, its layers and its weights. None of it is a promise to users.

The names here need NumPy alone. Those that need Numba are in `pyhearts.network.compiled`.
"""

from pyhearts.network.information_set import rule_facts
from pyhearts.network.layers import (
    LAYERS,
    MARGIN,
    POINTS_PER_VALUE,
    WIN_CHANCE,
    Network,
    shapes,
)
from pyhearts.network.rating import Rating, belief_logits, rate, untrained_traits
from pyhearts.network.traits import POSITIONS, traits
from pyhearts.network.weights import (
    FORMAT_1_LAYERS,
    from_format_1,
    load_network,
    read_weights,
    save_network,
    widths_of,
)

__all__ = [
    "FORMAT_1_LAYERS",
    "LAYERS",
    "MARGIN",
    "POINTS_PER_VALUE",
    "POSITIONS",
    "WIN_CHANCE",
    "Network",
    "Rating",
    "belief_logits",
    "from_format_1",
    "load_network",
    "rate",
    "read_weights",
    "rule_facts",
    "save_network",
    "shapes",
    "traits",
    "untrained_traits",
    "widths_of",
]
