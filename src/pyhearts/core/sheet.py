"""The score sheet: running totals, the end of the game, and its winners."""

from collections.abc import Iterable
from operator import add

from attrs import frozen

from pyhearts._base.arguments import MAX_NUMBER, in_order, whole_number
from pyhearts._base.errors import HeartsError
from pyhearts.core.errors import DealError
from pyhearts.core.rules import Rules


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
