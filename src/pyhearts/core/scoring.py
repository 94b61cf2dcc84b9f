"""What a hand scores, and the sheet that adds the scores up and ends the game.

The card points, the moon, the sun and the bonus for no tricks all follow from each seat's pile of
cards. A seat that took no trick has an empty pile.
"""

from collections.abc import Iterable
from operator import add
from typing import Literal, TypeAlias

from attrs import frozen

from pyhearts.core.arguments import MAX_NUMBER, in_order, one_of, whole_number
from pyhearts.core.cards import FULL_DECK, CardSet, card_set
from pyhearts.core.custom_rules import HandResult, WrongAnswerError, ask
from pyhearts.core.errors import DealError, HeartsError
from pyhearts.core.presets import GONG_ZHU_CARDS, gong_zhu
from pyhearts.core.rules import Rules
from pyhearts.core.tricks import Piles, by_side, points_in


@frozen(weakref_slot=False)
class SheetRow:
    """A finished hand on the score sheet.

    Attributes:
        scores: What each seat scored in this hand.
        totals: Each seat's total after it.
        shooter: The seat that shot the moon, or `None`.
    """

    scores: tuple[int, ...]
    totals: tuple[int, ...]
    shooter: int | None


def add_scores(totals: tuple[int, ...], scores: tuple[int, ...], rules: Rules) -> tuple[int, ...]:
    added = tuple(map(add, totals, scores))
    if (reset := rules.reset_on_target) is None:
        return added
    return tuple(
        reset if score and total == rules.target else total
        for total, score in zip(added, scores, strict=True)
    )


def lowest(totals: tuple[int, ...]) -> tuple[int, ...]:
    least = min(totals)
    return tuple(seat for seat, total in enumerate(totals) if total == least)


def ends_on_target(totals: tuple[int, ...], rules: Rules) -> bool:
    if max(totals) < rules.target:
        return False
    return rules.ties == "share" or lowest(totals) in rules._sides


def ends_game(totals: tuple[int, ...], hands_played: int, rules: Rules) -> bool:
    out_of_hands = rules.max_hands is not None and hands_played >= rules.max_hands
    return out_of_hands or ends_on_target(totals, rules)


def read_scores(
    numbers: Iterable[int],
    name: str,
    rules: Rules,
    limit: int = 2 * MAX_NUMBER,
    error: type[HeartsError] = DealError,
) -> tuple[int, ...]:
    """A caller's scores or totals: a number for each seat, and the same for partners."""
    scores = read_per_seat(numbers, name, rules, limit, error)
    if rules.teams and any(len({scores[seat] for seat in team}) > 1 for team in rules._sides):
        raise error(f"{name} must be the same for partners, and {scores} are not.")
    return scores


def read_per_seat(
    numbers: Iterable[int], name: str, rules: Rules, limit: int, error: type[HeartsError]
) -> tuple[int, ...]:
    numbers = in_order(numbers, name, 52, error)
    if len(numbers) != rules.players:
        raise error(f"{name} must be {rules.players} numbers, one a seat, not {len(numbers)}.")
    return tuple(whole_number(each, f"{name}: each", -limit, limit, error) for each in numbers)


_MAX_SCORE = 10**9


MoonChoice: TypeAlias = Literal["add", "subtract"]
"""What a shooter may choose under `moon="choice"`."""
MOON_CHOICES: tuple[MoonChoice, ...] = ("add", "subtract")


def moon_side(seat: int, rules: Rules) -> tuple[int, ...]:
    """The seats whose cards count toward a moon by `seat`."""
    return rules.team(seat) if rules.team_moon else (seat,)


def possible_shooters(piles: Piles, rules: Rules) -> tuple[int, ...]:
    """The seats that can still shoot the moon, since every penalty card so far counts for them."""
    if rules.moon == "none":
        return ()
    taken = sum(piles) & rules.penalty_cards.mask
    counting = _for_the_moon(piles, rules)
    return tuple(seat for seat, pile in enumerate(counting) if (pile & taken) == taken)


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
    exposed: int,
) -> tuple[int, ...]:
    scores = usual_scores(piles, rules, shooter, choice)
    if rules.scoring is None:
        return scores
    taken = tuple(card_set(pile & FULL_DECK) for pile in piles)  # Without any `unknown_trick`.
    return ask(
        "scoring",
        rules.scoring,
        HandResult(taken, scores, totals, card_set(exposed), rules.teams),
        lambda answer: read_scores(answer, "Its scores", rules, _MAX_SCORE, WrongAnswerError),
    )


def scoring_cards(rules: Rules) -> CardSet:
    """The cards that can change a score. Under a user's `scoring` function, any card can."""
    if rules.scoring is None:
        return rules.deck & rules.card_points
    return rules.deck & GONG_ZHU_CARDS if rules.scoring is gong_zhu else rules.deck


def score_row(
    piles: Piles,
    rules: Rules,
    totals: tuple[int, ...],
    hand_index: int,
    shooter: int | None,
    choice: MoonChoice | None,
    exposed: int = 0,
) -> SheetRow:
    """The hand's row of the sheet. `choice` is the shooter's, where the rules give one."""
    scores = hand_scores(piles, rules, shooter, choice, totals, exposed)
    after = add_scores(totals, scores, rules)
    is_safe_moon = shooter is not None and rules.moon == "safe"
    if is_safe_moon and ends_game(after, hand_index + 1, rules) and shooter not in lowest(after):
        scores = hand_scores(piles, rules, shooter, "subtract", totals, exposed)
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
