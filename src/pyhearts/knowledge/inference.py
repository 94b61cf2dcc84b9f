"""Where the unseen cards may be: counted, weighed and drawn, all exactly."""

from operator import attrgetter
from typing import TYPE_CHECKING

from pyhearts._base.errors import HeartsError
from pyhearts._base.quoting import quote
from pyhearts.core.cards import Card
from pyhearts.core.seeds import SEED_BYTES
from pyhearts.core.state import GameState
from pyhearts.core.views import PublicView
from pyhearts.knowledge.consistency import analyse
from pyhearts.knowledge.reconstruction import redeal

if TYPE_CHECKING:
    from random import Random


def count_deals(view: PublicView) -> int:
    """The number of ways in which the unseen cards can now lie in the other hands and a kitty.

    Raises:
        HeartsError: No game gives this view.
    """
    return sum(deals.count for _, deals in analyse(view).cases)


def card_probabilities(view: PublicView) -> dict[Card, tuple[float, ...]]:
    """For each card not yet played, in index order, the chance that each seat holds it.

    Every deal that `count_deals` counts is taken to be equally likely. What is impossible is
    exactly 0.0, and what is certain, such as the view's own hand, exactly 1.0. What a card's
    chances are short of 1 is the chance that it is in the kitty.

    Raises:
        HeartsError: No game gives this view.
    """
    cases, seats = analyse(view).cases, range(view.rules.players)
    found = [(deals.count, deals.chances()) for _, deals in cases]
    cards, (_, chances) = sorted(found[0][1], key=attrgetter("index")), found[0]
    if len(found) == 1:
        return {card: chances[card][: len(seats)] for card in cards}
    total = sum(float(count) for count, _ in found)  # Summed as below, so that 1.0 is exact.
    return {
        card: tuple(sum(n * each[card][seat] for n, each in found) / total for seat in seats)
        for card in cards
    }


def deal_constraints(view: PublicView) -> list[tuple[int, list[int], list[int]]]:
    """The deals that fit a view, as cases that do not overlap.

    Each case has its number of deals and, for each seat and then any kitty, the mask of the cards
    that it may hold and how many it holds.
    """
    return [(deals.count, clues.possible, clues.sizes) for clues, deals in analyse(view).cases]


def sample_state(view: PublicView, rng: "Random") -> GameState:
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
    cases, passes, model = analyse(view)
    number = rng.randrange(sum(deals.count for _, deals in cases))
    for clues, deals in cases:  # noqa: B007 (the case that is found is used below)
        if number < deals.count:
            break
        number -= deals.count
    hands = deals.deal(number)
    return redeal(model, passes, clues, hands, rng.getrandbits(8 * SEED_BYTES), rng.sample)
