"""The baseline: any legal move."""

import random

import pyhearts as ph
from pyhearts.bots.protocol import as_pass, check_owes_exposure, check_owes_pass, playable
from pyhearts.core.arguments import seed_or_new


class RandomBot:
    """Chooses uniformly among the legal moves.

    Args:
        seed: Fixes its choices. `None` draws one from the system.
    """

    def __init__(self, *, seed: int | None = None) -> None:
        self._rng = random.Random(seed_or_new(seed))

    def choose_pass(self, view: ph.View) -> ph.CardSet | tuple[ph.Card, ...]:
        """Any cards that may be passed, in any order for a scatter."""
        check_owes_pass(view)
        cards = self._rng.sample(list(view.hand - view.rules.unpassable), len(view.pass_route))
        return as_pass(cards, view)

    def choose_exposure(self, view: ph.View) -> ph.CardSet:
        """Each card that may be exposed, half of the time."""
        check_owes_exposure(view)
        cards = view.hand & view.rules.exposable
        return ph.CardSet(card for card in cards if self._rng.getrandbits(1))

    def choose_card(self, view: ph.View) -> ph.Card:
        """Any legal card."""
        return self._rng.choice(playable(view))
