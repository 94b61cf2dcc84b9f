"""A bot that tries each move on many deals that fit its view."""

import random
from collections.abc import Sequence
from typing import cast

import pyhearts as ph
from pyhearts._base.extras import needs_extra
from pyhearts.bots.blunders import without_blunders
from pyhearts.bots.heuristic import HeuristicBot, is_unlike_hearts
from pyhearts.bots.protocol import (
    as_pass,
    check_owes_exposure,
    check_owes_moon_choice,
    check_owes_pass,
    playable,
)
from pyhearts.core.arguments import check_time_limit, seed_or_new, whole_number
from pyhearts.core.moves import Choice, cards_of
from pyhearts.knowledge.inference import distinct_cards

with needs_extra("fast", "SearchBot"):
    import pyhearts.fast  # Before any part of it, or two threads could deadlock.
    from pyhearts.search.playouts import Candidate, Deadline
    from pyhearts.search.race import compile_quick_search, playouts_for, race

_MAX_PLAYOUTS = 10**7
# The quick policy was made for Hearts, and playouts that a function scores are few. So under a
# function that is unlike Hearts, HeuristicBot's move starts this many logits ahead.
_HEAD_START = 15.0


class SearchBot:
    """Deals the unseen cards many times, and plays each move out with a quick sensible policy.

    It tries each move both to duck and to shoot the moon, and searches the last four tricks or so
    in full. It plays to put its side ahead on points and, once a hand could end the game, to win.
    It goes by a `scoring` function if the rules have one. It needs the `fast` extra.

    Args:
        seed: Fixes its choices. `None` draws one from the system.
        playouts: Its budget for a move, up to 10 million. Each candidate gets at least one. One
            that is scored by a function or searched in full counts as several.
        time_limit: The most seconds for a move. If it cuts a search short, the seed no longer
            fixes the choice.
    """

    def __init__(
        self, *, seed: int | None = None, playouts: int = 6000, time_limit: float | None = None
    ) -> None:
        self._rng = random.Random(seed_or_new(seed))
        self._playouts = whole_number(playouts, "playouts", 1, _MAX_PLAYOUTS)
        self._time_limit = check_time_limit(time_limit)
        compile_quick_search()

    def choose_pass(self, view: ph.View) -> ph.CardSet | tuple[ph.Card, ...]:
        """The best of some thirty likely passes. A scatter comes as a tuple, in order."""
        check_owes_pass(view)
        suggested = tuple(HeuristicBot().choose_pass(view))
        return as_pass(cards_of(self._best(view, suggested=suggested)), view)

    def choose_exposure(self, view: ph.View) -> ph.CardSet:
        """The cards with which it does best, which may be none."""
        check_owes_exposure(view)
        return ph.CardSet(cards_of(self._best(view)))

    def choose_card(self, view: ph.View) -> ph.Card:
        """The card that does best."""
        cards: Sequence[ph.Card] = playable(view)
        if len(cards) > 1:
            cards = without_blunders(view, tuple(distinct_cards(view)))
        if len(cards) == 1:
            return cards[0]
        suggested = HeuristicBot().choose_card(view) if is_unlike_hearts(view.rules) else None
        return cast(ph.Card, self._best(view, cards, suggested))

    def choose_moon(self, view: ph.View) -> ph.MoonChoice:
        """Whichever leaves the better chance to win. With nothing between them, it adds."""
        check_owes_moon_choice(view)
        return cast(ph.MoonChoice, self._best(view))

    def _best(
        self, view: ph.View, cards: Sequence[ph.Card] = (), suggested: Choice | None = None
    ) -> Choice:
        deadline = Deadline.after(self._time_limit)
        playouts = playouts_for(view, self._rng)
        candidates = playouts.shortlist(cards)
        if suggested is not None and Candidate(suggested) not in candidates:
            candidates.append(Candidate(suggested))
        if is_unlike_hearts(view.rules):
            candidates = [
                each._replace(prior=_HEAD_START) if each.choice == suggested else each
                for each in candidates
            ]
        return race(playouts, candidates, int(self._playouts / playouts.cost), deadline)[0]
