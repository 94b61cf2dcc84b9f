"""What the compiled engine offers to our own packages. None of it is public, or checks arguments.

A card is a mask of one bit. The packing functions, `weighted_deals`, `write_game` and the kernels
over arrays of games are called from Python, and the rest from compiled code.
"""

from pyhearts.fast.batch import copy_games, games_in
from pyhearts.fast.bits import (
    FRACTION_BITS,
    SUIT,
    Masks,
    draw,
    draw_card,
    key_of,
    skip,
    suit_of,
    top_bit,
)
from pyhearts.fast.compiling import inlined, kernel, threaded_kernel
from pyhearts.fast.converting import write_game
from pyhearts.fast.games import (
    GAME,
    MOON_CHOICE,
    PASSING,
    PLAYING,
    Game,
    Games,
    act,
    allowed_in,
    begin_hands,
    deal,
    position_in,
    received_in,
    route_in,
    settle,
    step,
    store,
)
from pyhearts.fast.instructions import leading_zeros, pick, set_bits, trailing_zeros
from pyhearts.fast.mask_rules import distinct_cards, winning_card
from pyhearts.fast.packed_rules import (
    MAX_PLAYERS,
    NO_MOON,
    PackedRules,
    Route,
    pack_for_play,
    pack_route,
    pack_rules,
)
from pyhearts.fast.packing import position_of
from pyhearts.fast.passing import receiver, send, send_all
from pyhearts.fast.position import (
    Position,
    after,
    gone,
    hearts_broken,
    held,
    held_or_played,
    holder,
    in_tricks,
    legal,
    opening,
    piles_at,
    played,
    redealt,
    taken,
    taker,
    void_suits,
)
from pyhearts.fast.sampling import weighted_deals
from pyhearts.fast.scoring import (
    Piles,
    are_partners,
    cards_for_moon,
    ends_game,
    moon_cards,
    must_subtract,
    new_total,
    pile_of,
    points_in,
    seat_score,
    shooter,
    side_cards,
    side_score,
)
from pyhearts.fast.seat_digits import NOBODY, seat_of

# fmt: off
__all__ = [  # noqa: RUF022 (grouped by job)
    # Compiling, with a cache that follows what a kernel inlines.
    "inlined", "kernel", "threaded_kernel",
    # Masks of cards.
    "Masks", "SUIT", "set_bits", "trailing_zeros", "leading_zeros", "top_bit", "suit_of",
    "pick",
    # Random numbers, and random deals that fit a view.
    "FRACTION_BITS", "key_of", "draw", "skip", "draw_card", "weighted_deals",
    # Packing the core's values.
    "PackedRules", "MAX_PLAYERS", "NO_MOON", "pack_rules", "pack_for_play", "pack_route",
    "position_of",
    # The pass: send its cards between the hands, and then call `opening`.
    "Route", "receiver", "send", "send_all",
    # Moving a position on.
    "Position", "opening", "redealt", "legal", "distinct_cards", "after",
    # Reading a position.
    "NOBODY", "held", "held_or_played", "holder", "played", "gone", "in_tricks", "taken",
    "taker", "void_suits", "hearts_broken", "winning_card",
    # Scoring, from the piles of a position.
    "Piles", "piles_at", "seat_of",
    "pile_of", "are_partners", "side_cards", "cards_for_moon", "points_in",
    "moon_cards", "shooter", "must_subtract", "seat_score", "side_score", "new_total", "ends_game",
    # Whole games, as an array of records.
    "GAME", "Game", "Games", "PASSING", "PLAYING", "MOON_CHOICE", "games_in", "write_game", "deal",
    "step", "allowed_in", "act", "settle", "position_in", "store", "route_in", "received_in",
    "begin_hands",
    "copy_games",
]
# fmt: on
