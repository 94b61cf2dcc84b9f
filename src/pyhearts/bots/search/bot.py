"""Shares a budget of playouts among the moves by sequential halving: each round drops half."""

import random
from collections.abc import Sequence
from functools import cache
from math import ceil, log2

import numpy as np

import pyhearts as ph
from pyhearts.bots.blunders import without_blunders
from pyhearts.bots.protocol import check_owes_moon_choice, check_owes_pass, playable
from pyhearts.bots.search.endings import is_ending
from pyhearts.bots.search.moves import Candidate, likely_passes, with_each_plan
from pyhearts.bots.search.playouts import Playouts, playout_cost, sampled_outcomes
from pyhearts.core.arguments import check_seed, whole_number
from pyhearts.core.passing import is_scatter
from pyhearts.core.scoring import MOON_CHOICES, score_row
from pyhearts.core.views import known_piles
from pyhearts.knowledge.inference import distinct_cards
from pyhearts.search.utility import worth

_MAX_PLAYOUTS = 10**7


class SearchBot:
    """Deals the unseen cards many times, and plays each move out with a quick sensible policy.

    It tries each move both to duck and to shoot the moon. It plays to put its side ahead on points
    and, once a hand could end the game, to win. It goes by a `scoring` function if the rules have
    one. It needs the `fast` extra.

    Args:
        seed: Fixes its choices. `None` draws one from the system.
        playouts: Its budget for a move, up to 10 million. Each candidate gets at least one. One
            that is scored by a function counts as nine.
    """

    def __init__(self, *, seed: int | None = None, playouts: int = 6000) -> None:
        self._rng = random.Random(None if seed is None else check_seed(seed))
        self._playouts = whole_number(playouts, "playouts", 1, _MAX_PLAYOUTS)
        _compile()

    def choose_pass(self, view: ph.View) -> ph.CardSet | tuple[ph.Card, ...]:
        """The best of some thirty likely passes. A scatter comes as a tuple, in order."""
        check_owes_pass(view)
        cards = _best(view, likely_passes(view), self._playouts, self._rng)
        return cards if is_scatter(view.pass_route) else ph.CardSet(cards)

    def choose_card(self, view: ph.View) -> ph.Card:
        """The card that does best."""
        cards: Sequence[ph.Card] = playable(view)
        if len(cards) > 1:
            cards = without_blunders(view, tuple(distinct_cards(view)))
        if len(cards) == 1:
            return cards[0]
        return _best(view, with_each_plan(view, zip(cards)), self._playouts, self._rng)[0]

    def choose_moon(self, view: ph.View) -> ph.MoonChoice:
        """Whichever leaves the better chance to win. With nothing between them, it adds."""
        check_owes_moon_choice(view)
        piles = known_piles(view)
        hand = piles, view.rules, view.totals, view.hand_index, view.seat
        rows = [score_row(*hand, choice).scores for choice in MOON_CHOICES]
        adding, subtracting = worth(view, np.array(rows))
        return "subtract" if subtracting > adding + 1e-6 else "add"

    def expected_points(self, view: ph.View) -> dict[ph.Card, float]:
        """For each legal card, the mean score of this seat for the whole hand if it plays that.

        The last four tricks or so are searched in full on each deal. Before that these are rough
        figures, from a quick policy. For a hint or a review, use `pyhearts.analysis.evaluate`.
        `choose_card` may differ, since it also counts the others' points and the totals.
        """
        cards = playable(view)
        deals = max(int(self._playouts / (len(cards) * playout_cost(view, is_ending(view)))), 1)
        scores = sampled_outcomes(view, cards, deals, self._rng).scores[..., view.seat]
        return dict(zip(cards, scores.mean(axis=1).tolist(), strict=True))


def _best(
    view: ph.View, candidates: list[Candidate], budget: int, rng: random.Random
) -> tuple[ph.Card, ...]:
    rounds = ceil(log2(len(candidates)))
    budget = int(budget / playout_cost(view))
    deals = [max(budget // (rounds * ceil(len(candidates) / 2**n)), 1) for n in range(rounds)]
    playouts = Playouts(view, candidates, sum(deals), rng)
    alive = np.arange(len(candidates))
    sums = np.zeros(len(candidates))
    for count in deals:
        sums[alive] += playouts.utilities(alive, count)
        alive = alive[np.argsort(-sums[alive], kind="stable")[: ceil(len(alive) / 2)]]
    return candidates[int(alive[0])].cards


@cache
def _compile() -> None:
    """One tiny search, so that no move has to wait for the compiler."""
    view = ph.view(ph.new_game(ph.Rules(max_hands=1), seed=0), 0)
    _best(view, likely_passes(view)[:2], 1, random.Random(0))
