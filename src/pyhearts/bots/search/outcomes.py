"""Where a search begins, and how its moves turn out."""

from typing import NamedTuple

from pyhearts.fast.bits import Masks
from pyhearts.fast.jit import inlined
from pyhearts.fast.position import Position
from pyhearts.fast.rules import PackedRoute, PackedRules
from pyhearts.fast.scoring import PackedPiles, must_subtract, pile_of, seat_score, shooter


class Start(NamedTuple):
    position: Position
    seat: int
    route: PackedRoute  # Of the pass that is owed. Its size is 0 when a card is.
    hand_index: int
    totals: Masks


class Outcomes(NamedTuple):
    """How each move turned out on each deal."""

    scores: Masks  # By move, deal and seat.
    piles: Masks  # Likewise: the cards taken, with the kitty.
    shooters: Masks  # By move and deal: the seat that shot the moon, or -1.


@inlined
def record(
    goal: PackedRules, start: Start, piles: PackedPiles, outcomes: Outcomes, move: int, deal: int
) -> None:
    subtract = must_subtract(goal, piles, start.totals, start.hand_index)
    outcomes.shooters[move, deal] = shooter(goal, piles)
    for seat in range(goal.players):
        outcomes.scores[move, deal, seat] = seat_score(goal, piles, seat, subtract)
        outcomes.piles[move, deal, seat] = pile_of(piles, seat)
