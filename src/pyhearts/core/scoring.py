"""What a hand scores: card points, the moon, the sun and the bonus for no tricks.

All of it follows from each seat's pile of cards. A seat that took no trick has an empty pile.
"""

from typing import Literal, TypeAlias

from pyhearts._base.arguments import one_of
from pyhearts._base.errors import HeartsError
from pyhearts.core.card_set import card_set
from pyhearts.core.custom_scoring import HandResult, custom_scores
from pyhearts.core.piles import Piles, by_side, points_in
from pyhearts.core.rules import Rules
from pyhearts.core.sheet import SheetRow, add_scores, ends_game, lowest

MoonChoice: TypeAlias = Literal["add", "subtract"]
"""What a shooter may choose under `moon="choice"`."""
MOON_CHOICES: tuple[MoonChoice, ...] = ("add", "subtract")


def shooter_of(piles: Piles, rules: Rules) -> int | None:
    """The seat that shot the moon: of partners who shared it, the one with more of its points."""
    penalties = rules.penalty_cards.mask
    if rules.moon != "none":
        for seat, pile in enumerate(_for_the_moon(piles, rules)):
            if pile & penalties == penalties:
                return max(rules.team(seat), key=lambda s: points_in(piles[s] & penalties, rules))
    return None


def usual_scores(
    piles: Piles, rules: Rules, shooter: int | None, choice: MoonChoice | None
) -> tuple[int, ...]:
    """The scores by every rule but `scoring`. A team is scored as one player."""
    sides = by_side(piles, rules)
    if shooter is None:
        return tuple([points_in(pile, rules) if pile else rules.no_tricks_bonus for pile in sides])
    is_sun = rules.sun and _for_the_moon(piles, rules)[shooter] == sum(piles)
    value = rules.moon_value * (2 if is_sun else 1)
    for_shooter, for_others = (-value, 0) if "subtract" in (choice, rules.moon) else (0, value)
    return tuple(
        points_in(pile & ~rules.penalty_cards.mask, rules)
        + (for_shooter if seat in rules.team(shooter) else for_others)
        for seat, pile in enumerate(sides)
    )


def hand_scores(
    piles: Piles,
    rules: Rules,
    shooter: int | None,
    choice: MoonChoice | None,
    totals: tuple[int, ...],
) -> tuple[int, ...]:
    scores = usual_scores(piles, rules, shooter, choice)
    if rules.scoring is None:
        return scores
    result = HandResult(tuple(map(card_set, piles)), scores, totals)
    return custom_scores(rules.scoring, result, rules)


def score_row(
    piles: Piles,
    rules: Rules,
    totals: tuple[int, ...],
    hand_index: int,
    shooter: int | None,
    choice: MoonChoice | None,
) -> SheetRow:
    """The hand's row of the sheet. `choice` is the shooter's, where the rules give one."""
    scores = hand_scores(piles, rules, shooter, choice, totals)
    after = add_scores(totals, scores, rules)
    is_safe_moon = shooter is not None and rules.moon == "safe"
    if is_safe_moon and ends_game(after, hand_index + 1, rules) and shooter not in lowest(after):
        scores = hand_scores(piles, rules, shooter, "subtract", totals)
        after = add_scores(totals, scores, rules)
    return SheetRow(scores, after, shooter)


def read_moon_choice(choice: object, chooser: int | None, rules: Rules) -> MoonChoice | None:
    """A caller's `moon_choice`, which counts only if there is a seat that must choose."""
    checked = None if choice is None else one_of(choice, "moon_choice", MOON_CHOICES)
    if chooser is not None and checked is None:
        raise HeartsError(
            f"The moon was shot by {rules.seat_name(chooser)}, who must choose: "
            "give moon_choice='add' or 'subtract'."
        )
    return None if chooser is None else checked


def _for_the_moon(piles: Piles, rules: Rules) -> Piles:
    return by_side(piles, rules) if rules.team_moon else piles
