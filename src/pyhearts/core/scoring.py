"""What a hand scores: card points, the moon, the sun and the bonus for no tricks."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Literal, TypeAlias

from pyhearts._base.arguments import in_order, one_of
from pyhearts._base.quoting import quote
from pyhearts.core.card_set import distinct
from pyhearts.core.errors import HeartsError
from pyhearts.core.masks import mask_of
from pyhearts.core.rules import WINDOWS, Rules, check_rules
from pyhearts.core.tricks import Trick, resolve_trick

MoonChoice: TypeAlias = Literal["add", "subtract"]
"""What a shooter may choose under `moon="choice"`."""
MOON_CHOICES: tuple[MoonChoice, ...] = ("add", "subtract")


def score_hand(
    tricks: Iterable[Trick], rules: Rules = WINDOWS, *, moon_choice: MoonChoice | None = None
) -> tuple[int, ...]:
    """Each seat's score for a whole hand's tricks, in the order played. It needs no game.

    It checks that the tricks hold the deck and that each winner led the next. Whether each card
    was legal when it was played is for `play_card` to say.

    Args:
        tricks: Every trick of the hand.
        rules: The rules under which they were resolved.
        moon_choice: What a shooter chooses. It counts only under `moon="choice"`.

    Raises:
        HeartsError: The tricks are not a whole hand, or a moon needs a choice and has none.
    """
    check_rules(rules)
    return checked_scores(_whole_hand(tricks, rules), rules, moon_choice)


def checked_scores(
    tricks: tuple[Trick, ...], rules: Rules, moon_choice: MoonChoice | None
) -> tuple[int, ...]:
    if moon_choice is not None:
        moon_choice = one_of(moon_choice, "moon_choice", MOON_CHOICES)
    shooter = shooter_of(tricks, rules)
    if shooter is not None and rules.moon == "choice" and moon_choice is None:
        raise HeartsError(
            f"The moon was shot by {rules.seat_name(shooter)}, who must choose: "
            "give moon_choice='add' or 'subtract'."
        )
    return hand_scores(tricks, rules, shooter, moon_choice)


def points_taken(tricks: tuple[Trick, ...], rules: Rules) -> list[int]:
    points = [0] * rules.players
    for trick in tricks:
        points[trick.winner] += trick.points
    return points


def shooter_of(tricks: tuple[Trick, ...], rules: Rules) -> int | None:
    """The seat that took every penalty card of a finished hand, if the rules have a moon."""
    if rules.moon == "none":
        return None
    shooter = None
    for trick in reversed(tricks):  # Points fall late, so two takers show up soonest this way.
        if trick.winner != shooter and mask_of(trick.cards) & rules.penalty_cards.mask:
            if shooter is not None:
                return None
            shooter = trick.winner
    return shooter


def hand_scores(
    tricks: tuple[Trick, ...], rules: Rules, shooter: int | None, choice: MoonChoice | None
) -> tuple[int, ...]:
    points = points_taken(tricks, rules)
    if shooter is None:
        if rules.no_tricks_bonus:
            for seat in set(range(rules.players)) - {trick.winner for trick in tricks}:
                points[seat] += rules.no_tricks_bonus
        return tuple(points)

    is_sun = rules.sun and all(trick.winner == shooter for trick in tricks)
    value = rules.moon_value * (2 if is_sun else 1)
    points[shooter] -= rules.moon_value
    if (choice if rules.moon == "choice" else rules.moon) == "subtract":
        points[shooter] -= value
        return tuple(points)
    return tuple(own if seat == shooter else own + value for seat, own in enumerate(points))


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
