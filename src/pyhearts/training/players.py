"""Who plays at the tables of self-play, and how they draw their cards."""

import numpy as np
from numpy.typing import NDArray
from torch import Tensor

from pyhearts.fast.rules import MAX_PLAYERS
from pyhearts.network.model import Network
from pyhearts.network.rollouts import Decisions, Floats, Ints, Rollouts
from pyhearts.training.torch_network import TorchNetwork, fast, padded

MOST_TRICKS = 17
_TEMPERATURE = 0.6  # Below 1, since cards that the policy doubts get their trial in a branch.


class Players:
    """The network that learns, and any rival, at a number of deals.

    The luck of the draw is fixed for each deal, trick and card. So two lines of play from one deal
    differ only by what follows from the card at which they part.

    Args:
        network: It draws its cards from its policy.
        deals: How many there are.
        rng: For the draws.
        rival: It plays its favourite cards, in the seats that `rival_seats` marks at each deal.
    """

    def __init__(
        self,
        network: Network,
        deals: int,
        rng: np.random.Generator,
        rival: Network | None = None,
        rival_seats: NDArray[np.bool_] | None = None,
    ) -> None:
        self.network = TorchNetwork(network.weights)
        self._rival = TorchNetwork(rival.weights) if rival else self.network
        no_seats = np.zeros((deals, MAX_PLAYERS), bool)
        self.rival_seats = no_seats if rival_seats is None else rival_seats
        self._luck = _TEMPERATURE * rng.gumbel(size=(deals, MOST_TRICKS + 1, 52)).astype(np.float32)

    def draw(
        self, tables: Rollouts, live: Ints, deals: Ints, found: Decisions, logits: Floats
    ) -> Ints:
        """A row of `found.cards` for each live table, drawn from the softmax of the logits."""
        stages = np.where(tables.is_passing(live), 0, tables.tricks_left(live))
        luck = self._luck[deals[found.owners], stages[found.owners], found.indexes]
        return found.highest(logits + luck)

    def cards(self, tables: Rollouts, live: Ints, deals: Ints) -> Ints:
        """The card of the seat in turn at each live table. `deals` says which deal each is."""
        cards, theirs = np.empty_like(live), self.rival_seats[deals, tables.turns(live)]
        if theirs.any():
            found = tables.describe(live[theirs])
            cards[theirs] = found.indexes[found.highest(rated(self._rival, found)[1])]
        if (own := ~theirs).any():
            found = tables.describe(live[own])
            logits = rated(self.network, found)[1]
            cards[own] = found.indexes[self.draw(tables, live[own], deals[own], found, logits)]
        return cards


def rated(network: TorchNetwork, found: Decisions) -> tuple[Tensor, Floats]:
    """The summaries, and a logit for each card."""
    summaries = network.summarise(fast(found.situations))
    logits = network.logits(summaries, fast(found.cards), padded(found.owners))
    return summaries, logits.numpy()[: len(found.cards)]
