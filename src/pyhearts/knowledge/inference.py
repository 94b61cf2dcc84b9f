"""Where the unseen cards may be: counted, weighed and drawn, all exactly."""

from typing import TYPE_CHECKING

from pyhearts._base.quoting import quote
from pyhearts.core import ALL_CARDS, SEED_BYTES, Card, GameState, HeartsError, View
from pyhearts.knowledge.consistency import analyse
from pyhearts.knowledge.reconstruction import redeal

if TYPE_CHECKING:
    from random import Random


def count_deals(view: View) -> int:
    """The number of ways in which the unseen cards can now lie in the other hands.

    Raises:
        HeartsError: No game gives this view.
    """
    return analyse(view).deals.count


def card_probabilities(view: View) -> dict[Card, tuple[float, ...]]:
    """For each card not yet played, in index order, the chance that each seat holds it.

    Every deal that `count_deals` counts is taken to be equally likely. What is impossible is
    exactly 0.0, and what is certain, such as the view's own hand, exactly 1.0.

    Raises:
        HeartsError: No game gives this view.
    """
    chances = analyse(view).deals.chances()
    return {card: chances[card] for card in ALL_CARDS if card in chances}


def sample_state(view: View, rng: "Random") -> GameState:
    """A state that gives this view, drawn evenly from the deals that `count_deals` counts.

    Its history starts at this hand, with the earlier rows of the sheet carried in. Its seed and
    the passes that the view's seat did not see are made up.

    Args:
        view: What one seat knows. Further draws from the same view reuse the counting.
        rng: A `random.Random`: the only source of chance.

    Raises:
        HeartsError: No game gives this view.
    """
    from random import Random  # Here, to keep `import pyhearts` quick.

    if not isinstance(rng, Random):
        raise HeartsError(f"rng must be a random.Random, such as Random(1), not {quote(rng)}.")
    clues, passes, deals, model = analyse(view)
    hands = deals.deal(rng.randrange(deals.count))
    return redeal(model, passes, clues, hands, rng.getrandbits(8 * SEED_BYTES), rng.sample)
