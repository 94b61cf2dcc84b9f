"""The compiled engine: playouts, batches of games, sampled deals, and blocks for your `@njit`."""

from pyhearts._base.extras import needs_extra

with needs_extra("fast", "pyhearts.fast"):
    from pyhearts.fast.batch import Batch
    from pyhearts.fast.bits import count, highest, lowest, random_card
    from pyhearts.fast.position import (
        Position,
        hand_of,
        legal_mask,
        pack,
        play,
        score,
        taken_by,
        with_hands,
    )
    from pyhearts.fast.random_playouts import playouts
    from pyhearts.fast.rules import PackedRules
    from pyhearts.fast.sampling import sample_deals

__all__ = [
    "Batch",
    "PackedRules",
    "Position",
    "count",
    "hand_of",
    "highest",
    "legal_mask",
    "lowest",
    "pack",
    "play",
    "playouts",
    "random_card",
    "sample_deals",
    "score",
    "taken_by",
    "with_hands",
]
