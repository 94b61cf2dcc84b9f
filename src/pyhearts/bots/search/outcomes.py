"""Where a search begins, and how its moves turn out."""

from typing import NamedTuple

from pyhearts.fast import internal as engine
from pyhearts.fast.internal import Masks, PackedRules, Piles, Position, Route, inlined


class Start(NamedTuple):
    position: Position
    seat: int
    route: Route  # Of the pass that is owed. Its size is 0 when a card is.
    hand_index: int
    totals: Masks


class Outcomes(NamedTuple):
    """How each move turned out on each deal."""

    scores: Masks  # By move, deal and seat.
    piles: Masks  # Likewise: the cards taken, with the kitty.
    shooters: Masks  # By move and deal: the seat that shot the moon, or -1.


@inlined
def record(
    goal: PackedRules, start: Start, piles: Piles, outcomes: Outcomes, move: int, deal: int
) -> None:
    subtract = engine.must_subtract(goal, piles, start.totals, start.hand_index)
    outcomes.shooters[move, deal] = engine.shooter(goal, piles)
    for seat in range(goal.players):
        outcomes.scores[move, deal, seat] = engine.seat_score(goal, piles, seat, subtract)
        outcomes.piles[move, deal, seat] = engine.pile_of(piles, seat)
