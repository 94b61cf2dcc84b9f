"""The scores of a hand that is given as its tricks, without a game."""

from collections.abc import Iterable
from itertools import pairwise

from pyhearts._base.arguments import in_order
from pyhearts._base.errors import HeartsError
from pyhearts._base.quoting import quote
from pyhearts.core.card_set import distinct
from pyhearts.core.piles import piles_of, with_kitty
from pyhearts.core.rules import WINDOWS, Rules, check_rules
from pyhearts.core.scoring import MoonChoice, hand_scores, read_moon_choice, shooter_of
from pyhearts.core.sheet import read_scores
from pyhearts.core.tricks import Trick, resolve_trick


def score_hand(
    tricks: Iterable[Trick],
    rules: Rules = WINDOWS,
    *,
    moon_choice: MoonChoice | None = None,
    totals: Iterable[int] | None = None,
) -> tuple[int, ...]:
    """Each seat's score for a whole hand's tricks, in the order played. It needs no game.

    It checks that the tricks hold the deck, but for a kitty, and that each winner led the next.
    Whether each card was legal when it was played is for `play_card` to say.

    Args:
        tricks: Every trick of the hand.
        rules: The rules under which they were resolved.
        moon_choice: How a moon is scored under `moon="choice"` or `moon="safe"`.
        totals: Each seat's total before the hand, for a `scoring` function. 0 unless given.

    Raises:
        HeartsError: The tricks are not a whole hand, or a moon needs a choice and has none.
    """
    check_rules(rules)
    tricks = _whole_hand(tricks, rules)
    before = (0,) * rules.players if totals is None else read_scores(totals, "totals", rules)
    piles = with_kitty(piles_of(tricks, rules), tricks, rules)
    shooter = shooter_of(piles, rules)
    chooser = shooter if rules.moon in ("choice", "safe") else None
    return hand_scores(piles, rules, shooter, read_moon_choice(moon_choice, chooser, rules), before)


def _whole_hand(tricks: Iterable[Trick], rules: Rules) -> tuple[Trick, ...]:
    tricks = in_order(tricks, "A hand's tricks", 52)
    if len(tricks) != rules.hand_size:
        hint = " For each seat's cards, use next_row." if len(tricks) == rules.players else ""
        raise HeartsError(f"A hand has {rules.hand_size} tricks, not {len(tricks)}.{hint}")
    checked: list[Trick] = []
    for number, trick in enumerate(tricks, 1):
        if not isinstance(trick, Trick):
            raise HeartsError(f"Trick {number} is {quote(trick)}: make it with resolve_trick.")
        true = resolve_trick(trick.cards, trick.leader, rules)
        if (trick.winner, trick.points) != (true.winner, true.points):
            raise HeartsError(
                f"Trick {number} was not resolved under these rules, by which "
                f"{rules.seat_name(true.winner)} takes it with {true.points} points."
            )
        checked.append(true)
    distinct(card for trick in checked for card in trick.cards)
    for number, (before, trick) in enumerate(pairwise(checked), 2):
        if trick.leader != before.winner:
            raise HeartsError(
                f"Trick {number} is led by {rules.seat_name(trick.leader)}, "
                f"but {rules.seat_name(before.winner)} took the one before."
            )
    return tuple(checked)
