"""Tries a card that was not played, in the same deal, to see what it would have been worth."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pyhearts.network.rollouts import Floats, Ints, Rollouts
from pyhearts.training.players import Players
from pyhearts.training.rewards import REWARD_WEIGHTS, outcomes
from pyhearts.training.torch_network import fast

# A branch goes on for this many tricks, and the network's value stands for the rest of the hand.
# If that would leave only a few tricks, which hold few choices, it is played to the end.
HORIZON, _FEW_TRICKS = 2, 3
_BRANCHES_AT_ONCE = 2048


class Branches(NamedTuple):
    """A row for each card to try."""

    deals: Ints
    games: NDArray[Any]  # As it stood before the card.
    cards: Ints
    stops: Ints  # It stops at the seat's first choice with so many tricks left, or fewer.


def stops_after(tricks_left: Ints) -> Ints:
    return np.where(tricks_left - HORIZON > _FEW_TRICKS, tricks_left - HORIZON, 0)


def worths(branches: Branches, main_line: Rollouts, picks: Ints, players: Players) -> Floats:
    """The reward that each branch promises to the seat that began it.

    Args:
        branches: The cards to try.
        main_line: The deals.
        picks: By deal and seat, the cards that it picked for its pass there, in order.
        players: Who plays on.
    """
    # In the order of the deals, so that few rule sets meet and small tables have short rows.
    order, found = np.argsort(branches.deals, kind="stable"), np.empty(len(branches.deals), "f4")
    for first in range(0, len(order), _BRANCHES_AT_ONCE):
        rows = order[first : first + _BRANCHES_AT_ONCE]
        some = Branches._make(column[rows] for column in branches)
        found[rows] = _play_on(some, main_line.with_games(some.deals, some.games), picks, players)
    return found


def _play_on(branches: Branches, tables: Rollouts, picks: Ints, players: Players) -> Floats:
    everyone = np.arange(len(branches.deals))
    seats, has_stopped = tables.turns(everyone), np.zeros(len(everyone), bool)
    live = tables.advance(everyone, branches.cards)
    while len(live):
        live = _after_other_passes(tables, live, seats, branches.deals, picks)
        is_own = tables.turns(live) == seats[live]
        has_stopped[live] = is_own & (tables.tricks_left(live) <= branches.stops[live])
        if len(live := live[~has_stopped[live]]):
            live = tables.advance(live, players.cards(tables, live, branches.deals[live]))
    values = outcomes(tables)[everyone, seats]
    if len(stopped := np.flatnonzero(has_stopped)):
        found, network = tables.describe(stopped, policy=False, hidden=True), players.network
        summaries = network.summarise(fast(found.situations))
        values[stopped] = network.values(summaries, fast(found.hidden_hands))[: len(stopped)]
    return values @ REWARD_WEIGHTS


def _after_other_passes(
    tables: Rollouts, live: Ints, seats: Ints, deals: Ints, picks: Ints
) -> Ints:
    """The other seats cannot see this one's pass, so they pass as they did."""
    is_live, passing = np.zeros(len(seats), bool), live
    is_live[live] = True
    while len(passing := passing[tables.is_passing(passing)]):
        if not len(passing := passing[tables.turns(passing) != seats[passing]]):
            break
        turns, is_live[passing] = tables.turns(passing), False
        picked = np.bitwise_count(tables.games["passes"][passing, turns])
        passing = tables.advance(passing, picks[deals[passing], turns, picked])
        is_live[passing] = True
    return np.flatnonzero(is_live)
