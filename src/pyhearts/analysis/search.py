"""Ranks a seat's moves and plays them out, by whichever search serves the position."""

import random
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

import pyhearts as ph
from pyhearts.analysis.samples import Choice, Floats, Sample, leader
from pyhearts.bots.blunders import without_blunders
from pyhearts.bots.search.endings import is_ending
from pyhearts.bots.search.moves import likely_passes
from pyhearts.bots.search.outcomes import Outcomes
from pyhearts.bots.search.playouts import sampled_outcomes
from pyhearts.core.scoring import MOON_CHOICES, add_scores, score_row
from pyhearts.knowledge.inference import distinct_cards
from pyhearts.network.search import NetworkSearch
from pyhearts.search.utility import could_end_the_game, win_chances

Ints = NDArray[np.int64]
Cards = ph.Card | tuple[ph.Card, ...]

_STAND_IN = "SearchBot"
_FEWEST_DEALS = 16  # Fewer give no idea of the error.
_MOST_CARDS, _MOST_PASSES = 5, 8  # Of the network's favourites, so many may be chosen as the best.
# To rank moves, a playout stops at the seat's second further choice and takes the network's value.
_HORIZON = 2
# So many of these take about as long as one playout by the network to the hand's end.
_SHORT_PLAYOUTS, _STAND_IN_PLAYOUTS, _SCORING_FUNCTION_PLAYOUTS = 3, 20, 2
# The policy is a prior. One logit counts for this many standard deviations of a single playout.
_PRIOR_WEIGHT = 1.7


class Search:
    """For a seat that owes a move. Each call draws fresh deals.

    They depend on the seed and the view alone, so nothing hidden from the seat can sway a result.

    Attributes:
        stand_in: The bot whose search is used, if the network was not trained for this table.
    """

    def __init__(self, view: ph.View, seed: int) -> None:
        self._view = view
        self._rng = random.Random(f"{seed} {view.hand_index} {view.seat} {view.hand.mask}")
        self.stand_in = None if NetworkSearch.serves(view) else _STAND_IN

    def representative(self, choice: Choice) -> Choice:
        """The highest of the cards that are equivalent to this one. A pass stands for itself."""
        if not isinstance(choice, ph.Card):
            return choice
        return next(card for card in distinct_cards(self._view) if card.index >= choice.index)

    def ranked(self, playouts: int) -> list[Choice]:
        """Every distinct card, or the likely passes, with the one that seems best first."""
        ranked = self._ranked_candidates(playouts)
        return ranked + [card for card in distinct_cards(self._view) if card not in ranked]

    def measure(self, choices: Sequence[Choice], playouts: int) -> list[Sample]:
        """Plays each move to the hand's end on the same deals."""
        view = self._view
        scores, piles, shooters = self._outcomes(choices, playouts)
        team = list(view.rules.team(view.seat))
        own = scores[..., view.seat].astype(np.float64)
        own_moons = np.isin(shooters, team)
        columns = (
            own,
            own - scores.mean(axis=-1),
            piles[..., team].sum(axis=-1),
            own_moons,
            (shooters >= 0) & ~own_moons,
            _win_chances(view, scores),
        )
        return [Sample(*row) for row in zip(choices, *columns, strict=True)]

    @cached_property
    def _network(self) -> NetworkSearch:
        return NetworkSearch(self._view, self._rng.getrandbits(64))

    def _ranked_candidates(self, playouts: int) -> list[Choice]:
        view = self._view
        choices, logits = self._candidates()
        if len(choices) == 1:
            return choices
        if logits is None or could_end_the_game(view):
            samples = self.measure(choices, playouts)
            first = leader(samples)
            samples.sort(key=lambda sample: (sample is not first, sample.losses.mean()))
            return [sample.choice for sample in samples]
        count = _deals_each(_SHORT_PLAYOUTS * playouts, choices)
        deals = self._network.deals(count)
        margins = self._network.play_out(_as_cards(choices), deals, _HORIZON).margins
        merits = margins.mean(axis=1) + _PRIOR_WEIGHT * margins.std() / count * logits
        return [choices[number] for number in np.argsort(-merits, kind="stable")]

    def _candidates(self) -> tuple[list[Choice], Floats | None]:
        """With the network's logits, where it does the playing."""
        view = self._view
        if view.phase is ph.Phase.MOON_CHOICE:
            return list(MOON_CHOICES), None
        if view.phase is ph.Phase.PASSING:
            if self.stand_in:
                return list(dict.fromkeys(each.cards for each in likely_passes(view))), None
            passes: list[Choice] = list(self._network.likely_passes(_MOST_PASSES))
            return passes, -np.log(np.arange(1, len(passes) + 1))
        cards = list(distinct_cards(view))
        if self.stand_in or is_ending(view):
            return list(cards), None
        rating = self._network.rating.among(without_blunders(view, cards))
        liked = np.argsort(-rating.logits)[:_MOST_CARDS]
        return [rating.cards[number] for number in liked], rating.logits[liked]

    def _outcomes(self, choices: Sequence[Choice], playouts: int) -> Outcomes:
        view = self._view
        if view.phase is ph.Phase.MOON_CHOICE:
            return _moon_outcomes(view, choices)
        moves = _as_cards(choices)
        count = _deals_each(playouts, choices)
        if self.stand_in:
            if not is_ending(view):
                count *= _SCORING_FUNCTION_PLAYOUTS if view.rules.scoring else _STAND_IN_PLAYOUTS
            return sampled_outcomes(view, moves, count, self._rng)
        deals = self._network.deals(count)
        if is_ending(view):
            return sampled_outcomes(view, moves, deals, self._rng)
        played = self._network.play_out(moves, deals)
        return Outcomes(played.scores, played.piles, played.shooters)


def _deals_each(playouts: int, choices: Sequence[Choice]) -> int:
    return max(playouts // len(choices), _FEWEST_DEALS)


def _as_cards(choices: Sequence[Choice]) -> list[Cards]:
    return [choice for choice in choices if isinstance(choice, ph.Card | tuple)]


def _moon_outcomes(view: ph.View, choices: Sequence[Choice]) -> Outcomes:
    """Nothing is hidden any more, so there is one deal."""
    piles = tuple(
        pile.mask | (view.kitty.mask * (seat == view.kitty_taker))
        for seat, pile in enumerate(view.taken)
    )
    hand = piles, view.rules, view.totals, view.hand_index, view.seat
    scores = {choice: score_row(*hand, choice).scores for choice in MOON_CHOICES}
    rows = [([scores[choice]], [piles], [view.seat]) for choice in choices]  # type: ignore[index]
    return Outcomes(*map(np.array, zip(*rows, strict=True)))


def _win_chances(view: ph.View, scores: Ints) -> Sequence[Floats | None]:
    """By move and deal, if the hand could end the game or the choice is of how to score a moon."""
    rules = view.rules
    rows = scores.reshape(-1, view.rules.players)
    # A `scoring` function may give more than its card points foretell.
    reaches_target = (rows + view.totals).max() >= rules.target
    if not (reaches_target or view.phase is ph.Phase.MOON_CHOICE or could_end_the_game(view)):
        return [None] * len(scores)
    rows, numbers = np.unique(rows, axis=0, return_inverse=True)
    totals = np.array([add_scores(view.totals, tuple(row), rules) for row in rows.tolist()])
    chances = win_chances(rules, totals, np.full(len(totals), view.hand_index + 1))
    return list(chances[numbers.reshape(scores.shape[:2]), view.seat])
