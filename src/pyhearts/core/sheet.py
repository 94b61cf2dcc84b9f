"""The score sheet: running totals, the end of the game, and its winners."""

from operator import add

from attrs import frozen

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
    return max(totals) >= rules.target and (rules.ties == "share" or len(lowest(totals)) == 1)


def ends_game(totals: tuple[int, ...], hands_played: int, rules: Rules) -> bool:
    out_of_hands = rules.max_hands is not None and hands_played >= rules.max_hands
    return out_of_hands or ends_on_target(totals, rules)
