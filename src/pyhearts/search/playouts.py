"""Playing moves out over deals: what every way of doing so takes, and what it gives."""

import math
import random
import time
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

import pyhearts as ph
from pyhearts.core.moves import Choice, cards_of
from pyhearts.core.scoring import MOON_CHOICES, score_row
from pyhearts.core.views import exposed_in, known_piles
from pyhearts.fast.bits import Masks
from pyhearts.fast.sampling import EVEN, weighted_deals
from pyhearts.network.model import Network, belief_logits
from pyhearts.search.utility import Doubles, worth

Plays: TypeAlias = NDArray[np.int8]

# Opponents are not the network, so its beliefs are raised to this power, which flattens them.
_BELIEF_EXPONENT = 0.8
_LEAST_BELIEF_LOGIT = -8  # Below that of the likeliest holder: no holder is ruled out.
_DEALS_AT_ONCE = 1024  # Getting ready to deal takes as long as so many deals.
# Against a deadline, a batch is planned to take this share of the time that is left, and has at
# most this many times the deals of the batch that was timed.
_BATCH_SHARE, _BATCH_GROWTH = 0.7, 8


class Deadline(NamedTuple):
    """A moment of `time.perf_counter`."""

    moment: float = math.inf

    @classmethod
    def after(cls, seconds: float) -> "Deadline":
        return cls(time.perf_counter() + seconds)

    @property
    def seconds_left(self) -> float:
        return self.moment - time.perf_counter()

    def share(self, share: float) -> "Deadline":
        """The deadline for a step that may take this share of the time that is left."""
        return Deadline.after(share * self.seconds_left)


class Candidate(NamedTuple):
    """A move to try."""

    choice: Choice
    shoots: bool = False  # Whether the quick policy then goes for the moon.
    prior: float = 0.0  # How much the network likes it, as a logit.

    @property
    def cards(self) -> tuple[ph.Card, ...]:
        return cards_of(self.choice)


class Outcomes(NamedTuple):
    """How each candidate turned out on each deal. Every array is by candidate, then by deal.

    Attributes:
        worths: What it is worth to the seat's side. Of a playout that stopped before the hand's
            end, this is an estimate, and the other arrays mean nothing.
        scores: Each seat's score for the hand.
        piles: Each seat's cards taken, with any kitty, as a mask.
        shooters: The seat that shot the moon, or -1.
        hands: The seat's own cards as a mask: those that it holds now, or else after the pass.
        plays: The index of each card that is now in a hand, in the order played.
    """

    worths: Doubles
    scores: Masks
    piles: Masks
    shooters: Masks
    hands: Masks
    plays: Plays


class Playouts(ABC):
    """Tries the moves of a seat that owes one, on deals that fit its view.

    Args:
        view: All that the search knows.
        rng: Fixes the deals and the play.
        network: If given, the deals that it believes likely come more often.
    """

    cost = 1.0
    """About how long one playout takes, where one by the quick policy takes 1."""

    def __init__(self, view: ph.View, rng: random.Random, network: Network | None = None) -> None:
        self.view = view
        self._rng = rng
        self._quickest_batch = 0.0  # In seconds, once there has been one.
        self._spare_deals = np.empty((0, view.rules.players), np.int64)
        self._beliefs = EVEN if network is None else _belief_weights(view, network)

    def deals(self, count: int) -> Masks:
        """Fresh deals of the unplayed cards: a mask for each seat."""
        if len(self._spare_deals) < count:
            key = self._rng.getrandbits(63)
            size = count + _DEALS_AT_ONCE
            self._spare_deals = weighted_deals(self.view, size, key, self._beliefs)
        deals, self._spare_deals = np.split(self._spare_deals, [count])
        return deals

    def shortlist(self, cards: Sequence[ph.Card]) -> list[Candidate]:
        """The moves that are worth a race. If a card is owed, they are among these."""
        return self.plans(cards or (move.choice for move in ph.available_moves(self.view)))

    def plans(self, choices: Iterable[Choice]) -> list[Candidate]:
        """Each choice in turn, with each way in which the seat could then play on."""
        return [Candidate(choice) for choice in choices]

    @abstractmethod
    def play(self, candidates: Sequence[Candidate], deals: Masks) -> Outcomes:
        """Makes each move on each deal, and plays on."""

    def try_out(
        self, candidates: Sequence[Candidate], most: int, deadline: Deadline, fewest: int
    ) -> Outcomes:
        """Plays the moves on `most` fresh deals, or on fewer if the deadline comes first."""
        size = most if deadline == Deadline() else min(fewest, most)
        parts = []
        while size > 0:
            began = time.perf_counter()
            parts.append(self.play(candidates, self.deals(size)))
            most -= size
            seconds = time.perf_counter() - began
            self._quickest_batch = min(self._quickest_batch or seconds, seconds)
            growth = _BATCH_SHARE * deadline.seconds_left / seconds
            # A smaller batch may take almost as long, so it stops when this one would not fit.
            size = min(most, int(size * min(growth, _BATCH_GROWTH))) if growth > _BATCH_SHARE else 0
        return Outcomes._make(np.concatenate(arrays, axis=1) for arrays in zip(*parts, strict=True))

    def has_time(self, deadline: Deadline) -> bool:
        """Whether `try_out` could keep to the deadline, or has yet to be called."""
        return not self._quickest_batch or self._quickest_batch < deadline.seconds_left

    def _outcomes(
        self, scores: Masks, piles: Masks, shooters: Masks, plays: Plays, hands: Masks | None = None
    ) -> Outcomes:
        """`hands` is needed only if the move was a pass."""
        hands = np.full(shooters.shape, self.view.hand.mask) if hands is None else hands
        return Outcomes(worth(self.view, scores), scores, piles, shooters, hands, plays)


class MoonPlayouts(Playouts):
    """For the choice of how to score a moon. No card is left, so every deal ends alike."""

    cost = 1000.0  # So that a budget is not spent on repeating one result.

    def play(self, candidates: Sequence[Candidate], deals: Masks) -> Outcomes:
        view = self.view
        piles = known_piles(view)
        row_after = partial(score_row, piles, view.rules, view.totals, view.hand_index, view.seat)
        rows: dict[Choice, tuple[int, ...]] = {
            moon: row_after(moon, exposed_in(view)).scores for moon in MOON_CHOICES
        }
        scores = np.array([[rows[each.choice]] * len(deals) for each in candidates])
        shooters = np.full(scores.shape[:2], view.seat)
        no_plays = np.empty((*shooters.shape, 0), np.int8)
        return self._outcomes(scores, np.full(scores.shape, piles), shooters, no_plays)


def _belief_weights(view: ph.View, network: Network) -> Doubles:
    """By card, how likely the network thinks each seat is to hold it, and then the kitty."""
    has_room = np.array([*view.hand_sizes, view.rules.cards_in_kitty - len(view.kitty)]) > 0
    has_room[view.seat] = False
    logits = belief_logits(network, view)
    logits = np.where(has_room, logits, -1e9)
    logits = (logits - logits.max(axis=1, keepdims=True)).clip(_LEAST_BELIEF_LOGIT)
    return np.asarray(np.exp(_BELIEF_EXPONENT * logits))
