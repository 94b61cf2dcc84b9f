"""Where the cards of a pass go."""

from typing import Any

import numpy as np

from pyhearts.fast.bits import Masks
from pyhearts.fast.compiling import inlined
from pyhearts.fast.instructions import pick
from pyhearts.fast.packed_rules import PackedRules, Route


@inlined
def read_route(stored: Any) -> Route:
    return Route(np.int64(stored[0]), np.int64(stored[1]), np.int64(stored[2]))  # type: ignore[arg-type]


@inlined
def route_of(rules: PackedRules, hand_index: int) -> Route:
    return read_route(rules.routes[hand_index % rules.cycle_length])


@inlined
def receiver(rules: PackedRules, route: Route, giver: int, place: int) -> int:
    """The seat that gets the card in this place of a pass, counting from 0."""
    seat = giver + route.offset + place * route.stride
    return pick(seat < rules.players, seat, seat - rules.players)


@inlined
def send(rules: PackedRules, route: Route, hands: Masks, giver: int, place: int, card: int) -> None:
    """Move one card of a pass, given as a mask, to its receiver's hand."""
    hands[giver] ^= card
    hands[receiver(rules, route, giver, place) & 7] ^= card  # `& 7` says that it is not negative.


@inlined
def send_all(rules: PackedRules, route: Route, hands: Masks, giver: int, cards: int) -> None:
    """Move a whole pass. A scatter goes in index order, as a `CardSet` does."""
    for place in range(route.size):
        send(rules, route, hands, giver, place, cards & -cards)
        cards &= cards - 1
