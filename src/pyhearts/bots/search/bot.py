"""Shares a budget of playouts among the moves, dropping the worse half round by round."""

import random
from functools import cache
from math import ceil, log2

import numpy as np

import pyhearts as ph
from pyhearts._base.arguments import whole_number
from pyhearts.bots.protocol import check_owes_moon_choice, check_owes_pass, playable
from pyhearts.bots.search.moves import Move, distinct_cards, likely_passes, plays
from pyhearts.bots.search.trial import Trial
from pyhearts.bots.search.utility import worth
from pyhearts.core import check_seed

_MAX_PLAYOUTS = 10**7


class SearchBot:
    """Deals the unseen cards many times, and plays each move out with a quick sensible policy.

    It tries each move both to duck and to shoot the moon. It plays to get ahead of the others on
    points and, once a hand could end the game, to win. It needs the `fast` extra.

    Args:
        seed: Fixes its choices. `None` draws one from the system.
        playouts: Its budget for a move, up to 10 million. Each candidate gets at least one.
    """

    def __init__(self, *, seed: int | None = None, playouts: int = 6000) -> None:
        self._rng = random.Random(None if seed is None else check_seed(seed))
        self._playouts = whole_number(playouts, "playouts", 1, _MAX_PLAYOUTS)
        _compile()

    def choose_pass(self, view: ph.View) -> ph.CardSet:
        """The best of some thirty likely passes."""
        check_owes_pass(view)
        return _best(view, likely_passes(view), self._playouts, self._rng)

    def choose_card(self, view: ph.View) -> ph.Card:
        """The card that does best."""
        cards = playable(view)
        if len(cards) == 1:
            return cards[0]
        return min(_best(view, plays(view, distinct_cards(view)), self._playouts, self._rng))

    def choose_moon(self, view: ph.View) -> ph.MoonChoice:
        """Whichever leaves the better chance to win. With nothing between them, it adds."""
        check_owes_moon_choice(view)
        add = ph.score_hand(view.tricks, view.rules, moon_choice="add")
        subtract = ph.score_hand(view.tricks, view.rules, moon_choice="subtract")
        adding, subtracting = worth(view, np.array([add, subtract]))
        return "subtract" if subtracting > adding + 1e-6 else "add"

    def expected_points(self, view: ph.View) -> dict[ph.Card, float]:
        """For each legal card, the mean score of this seat for the whole hand if it plays that.

        A hint is the card with the fewest. `choose_card` may differ, since it also counts the
        others' points and the state of the game.
        """
        moves = plays(view, playable(view))
        deals = max(self._playouts // len(moves), 1)
        scores, _ = Trial(view, moves, deals, self._rng).play_out(np.arange(len(moves)), deals)
        points: dict[ph.Card, float] = {}
        for move, mean in zip(moves, scores[:, :, view.seat].mean(axis=1).tolist(), strict=True):
            (card,) = move.cards
            points[card] = min(mean, points.get(card, mean))
        return points


def _best(view: ph.View, moves: list[Move], playouts: int, rng: random.Random) -> ph.CardSet:
    rounds = ceil(log2(len(moves)))
    deals = [max(playouts // (rounds * ceil(len(moves) / 2**done)), 1) for done in range(rounds)]
    trial = Trial(view, moves, sum(deals), rng)
    alive, sums = np.arange(len(moves)), np.zeros(len(moves))
    for count in deals:
        sums[alive] += trial.worths(alive, count)
        alive = alive[np.argsort(-sums[alive], kind="stable")[: ceil(len(alive) / 2)]]
    return moves[int(alive[0])].cards


@cache
def _compile() -> None:
    """One tiny search, so that no move has to wait for the compiler."""
    view = ph.view(ph.new_game(ph.Rules(max_hands=1), seed=0), 0)
    _best(view, likely_passes(view)[:2], 1, random.Random(0))
