"""Ranks a seat's moves, measures them on fresh deals, and says what can be concluded from that."""

import random
from collections.abc import Collection, Iterable, Sequence
from functools import partial
from typing import NamedTuple

import attrs
import numpy as np
from numpy.typing import NDArray

import pyhearts as ph
from pyhearts.bots.blunders import without_blunders
from pyhearts.core.moves import Choice
from pyhearts.fast.bits import Masks
from pyhearts.knowledge.inference import distinct_cards
from pyhearts.network.model import untrained_traits
from pyhearts.network.weights import load_network
from pyhearts.search.endings import is_ending
from pyhearts.search.network_playouts import NetworkPlayouts
from pyhearts.search.playouts import Deadline, Outcomes
from pyhearts.search.race import playouts_for, race
from pyhearts.search.utility import Doubles, chances_to_win

Flags = NDArray[np.bool_]

# One playout in so many goes to choosing the best move. The others measure it on fresh deals.
_RANKING_SHARE = 3
_FIRST_MEASURE_SHARE = 0.65  # Of the time that is left, in case the moves must be measured again.
# To rank moves, a playout stops at the seat's second further choice and takes the network's value.
_HORIZON = 2
_FEWEST_DEALS = 16  # Fewer give no idea of the error.
# A smaller gain in the chance to win is within the error of the model that gives such chances.
_LEAST_WIN_GAIN = 0.02


@attrs.frozen(eq=False)
class Sample:
    """One move's outcomes, as its seat counts them. Each array has an item for each deal.

    Samples that are compared share their deals, and equivalent cards share their outcomes.

    Attributes:
        wins: The chance to win the game, if this hand could end it.
        score: The seat's expected score.
        loss: That less the table's expected mean.
        win_chance: Its expected chance to win.
    """

    choice: Choice
    view: ph.View
    outcomes: Outcomes
    wins: Doubles | None
    score: float
    loss: float
    win_chance: float | None

    @property
    def scores(self) -> Masks:
        return self.outcomes.scores[:, self.view.seat]

    @property
    def losses(self) -> Doubles:
        """The seat's score less the table's mean."""
        return np.asarray(self.scores - self.outcomes.scores.mean(axis=1))

    @property
    def own_moons(self) -> Flags:
        return np.isin(self.outcomes.shooters, self.view.rules.team(self.view.seat))

    @property
    def rival_moons(self) -> Flags:
        return (self.outcomes.shooters >= 0) & ~self.own_moons

    def takes(self, card: ph.Card) -> Flags:
        """Whether the seat's side takes this card."""
        piles = self.outcomes.piles[:, self.view.rules.team(self.view.seat)]
        return np.asarray((piles & (1 << card.index)).any(axis=1))


class Comparison:
    """Compares the moves of a seat that owes one.

    Its deals depend on the seed and the view alone, so nothing hidden can sway a result.

    Args:
        view: What the seat knows.
        seed: Fixes the result.
        playouts: The budget, counted in playouts by the network to the hand's end.
        deadline: When `judge` must be done.

    Attributes:
        ranked: Every distinct card, or the likely passes, with the one that seems best first.
        stand_in: The bot whose search is used, if the network was not trained for this table.
    """

    def __init__(self, view: ph.View, seed: int, playouts: int, deadline: Deadline) -> None:
        rng = random.Random(f"{seed} {view.hand_index} {view.seat} {view.hand.mask}")
        network = None if untrained_traits(load_network(None), view) else load_network(None)
        self.stand_in = None if network else "SearchBot"
        self._view = view
        self._deadline = deadline
        self._cards = list(distinct_cards(view))
        self._playouts = playouts_for(view, rng, network)
        time = playouts * NetworkPlayouts.cost
        self._time_to_measure = time - time / _RANKING_SHARE

        ranking = playouts_for(view, rng, network, _HORIZON)
        is_filtered = len(self._cards) > 1 and not is_ending(view)
        shortlist = ranking.shortlist(
            without_blunders(view, self._cards) if is_filtered else self._cards
        )
        budget = max(int(time / _RANKING_SHARE / ranking.cost), _FEWEST_DEALS * len(shortlist))
        ranked = race(ranking, shortlist, budget, deadline.share(1 / _RANKING_SHARE))
        self.ranked = list(dict.fromkeys([*ranked, *self._cards]))

    def representative(self, choice: Choice) -> Choice:
        """The highest of the cards that are equivalent to this one. A pass stands for itself."""
        if not isinstance(choice, ph.Card):
            return choice
        return next(card for card in self._cards if card.index >= choice.index)

    def judge(self, choices: Iterable[Choice]) -> tuple[Sample, dict[Choice, Sample]]:
        """The best move, the highest of any that are equivalent, and a sample for each move.

        The best of several noisy estimates looks better than it is. So the best move is chosen on
        other deals than those that measure it.
        """
        choices = list(dict.fromkeys([self.ranked[0], *choices]))
        samples = self.measure(choices, self._deadline.share(_FIRST_MEASURE_SHARE))
        best = _best_unless_beaten(samples[self.ranked[0]], samples.values())
        if best.choice != self.ranked[0] and self._playouts.has_time(self._deadline):
            samples = self.measure(choices, self._deadline)
            best = _best_unless_beaten(samples[best.choice], samples.values())
        return samples.get(self.representative(best.choice), best), samples

    def measure(self, choices: Sequence[Choice], deadline: Deadline) -> dict[Choice, Sample]:
        """Plays each move to the hand's end on the same fresh deals, by its best plan."""
        view = self._view
        playouts = self._playouts
        distinct = list(dict.fromkeys(map(self.representative, choices)))
        count = max(int(self._time_to_measure / playouts.cost / len(distinct)), _FEWEST_DEALS)
        played = playouts.try_out(playouts.plans(distinct), count, deadline, _FEWEST_DEALS)
        chances = chances_to_win(view, played.scores)
        plans = played.worths.mean(axis=1).reshape(len(distinct), -1)
        samples = {}
        for number, choice in enumerate(distinct):
            row = number * plans.shape[1] + plans[number].argmax()
            outcomes = Outcomes._make(array[row] for array in played)
            wins = None if chances is None else chances[row]
            score = float(outcomes.scores[:, view.seat].mean())
            loss = score - float(outcomes.scores.mean())
            win_chance = None if wins is None else float(wins.mean())
            samples[choice] = Sample(choice, view, outcomes, wins, score, loss, win_chance)
        return {
            choice: attrs.evolve(samples[self.representative(choice)], choice=choice)
            for choice in choices
        }


class Gap(NamedTuple):
    """How much more one move gives than another, on average."""

    mean: float
    stderr: float

    def __abs__(self) -> "Gap":
        return Gap(abs(self.mean), self.stderr)

    def is_clear(self, errors: float = 2) -> bool:
        """Whether it is above zero by more than so many standard errors."""
        return self.mean > errors * self.stderr + 1e-9


def difference(first: Doubles | Masks | Flags, second: Doubles | Masks | Flags) -> Gap:
    """The mean of `first - second`. Taking it deal by deal cancels much of the luck."""
    gaps = np.subtract(first, second, dtype=np.float64)
    stderr = gaps.std(ddof=1) / len(gaps) ** 0.5 if np.ptp(gaps) else 0
    return Gap(float(gaps.mean()), float(stderr))


def cost_of(move: Sample, best: Sample) -> Gap:
    """The points that `move` loses, which are none unless they exceed their standard error.

    Cutting off only what is below zero would charge a move that is as good as the best 0.4
    standard errors on average. This charges it 0.24, and is within 0.1 for a move that is worse.
    """
    cost = difference(move.losses, best.losses)
    return cost if cost.is_clear(1) else Gap(0.0, cost.stderr)


def win_gain(move: Sample, other: Sample) -> float:
    """How much more often `move` wins the game than `other`, or 0 unless it clearly does."""
    if move.wins is None or other.wins is None:
        return 0.0
    gain = difference(move.wins, other.wins)
    return gain.mean if gain.is_clear() and gain.mean >= _LEAST_WIN_GAIN else 0.0


def level_with(move: Sample, best: Sample) -> Sample:
    """The move's sample, with the best's figure in place of any that is better only by chance.

    Other deals have already ranked the move no higher, so an unclear lead on these is noise.
    """
    if move.score < best.score and not difference(best.scores, move.scores).is_clear():
        move = attrs.evolve(move, score=best.score)
    if move.loss < best.loss and not difference(best.losses, move.losses).is_clear():
        move = attrs.evolve(move, loss=best.loss)
    if move.wins is not None and best.wins is not None:
        gain = difference(move.wins, best.wins)
        if move.wins.mean() > best.wins.mean() and not gain.is_clear():
            move = attrs.evolve(move, win_chance=best.win_chance)
    return move


def _is_clearly_better(move: Sample, other: Sample) -> bool:
    """By the chance to win where that clearly differs, then by cost, then by the seat's score."""
    if win_gain(other, move):
        return False
    if win_gain(move, other) or difference(other.losses, move.losses).is_clear():
        return True
    return not cost_of(move, other).mean and difference(other.scores, move.scores).is_clear()


def _best_unless_beaten(best: Sample, samples: Collection[Sample]) -> Sample:
    """While any clearly beat it: the cheapest of them, unless another clearly wins more often."""
    for _ in samples:  # Moves may beat each other in a circle.
        challengers = [sample for sample in samples if _is_clearly_better(sample, best)]
        if not challengers:
            break
        cheapest = min(challengers, key=lambda sample: sample.loss)
        best = max([cheapest, *challengers], key=partial(win_gain, other=cheapest))
    return best
