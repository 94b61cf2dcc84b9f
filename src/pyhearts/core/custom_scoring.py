"""Calls a user's `scoring` function, and checks its answer."""

from collections.abc import Callable, Iterable

from attrs import frozen

from pyhearts._base.quoting import function_name, quote
from pyhearts.core.card_set import CardSet
from pyhearts.core.errors import RulesError
from pyhearts.core.rules import Rules
from pyhearts.core.sheet import read_scores

_MAX_SCORE = 10**9


@frozen
class HandResult:
    """A finished hand, as a `Rules(scoring=...)` function is given it.

    Attributes:
        piles: The cards that each seat took, the kitty included.
        scores: What each seat scores by the other rules.
        totals: Each seat's total before this hand.
    """

    piles: tuple[CardSet, ...]
    scores: tuple[int, ...]
    totals: tuple[int, ...]


def custom_scores(
    scoring: Callable[[HandResult], Iterable[int]], result: HandResult, rules: Rules
) -> tuple[int, ...]:
    try:
        answer = scoring(result)
        return read_scores(answer, "Its scores", rules, _MAX_SCORE, _WrongAnswerError)
    except _WrongAnswerError as error:
        fault = f"returned {quote(answer)}. {error}"
    except Exception as error:
        raise _failure(scoring, f"raised {quote(error)}.") from error
    raise _failure(scoring, fault)


class _WrongAnswerError(RulesError):
    """Tells a bad answer from whatever the function itself raises."""


def _failure(scoring: object, fault: str) -> RulesError:
    return RulesError(f"The scoring function {function_name(scoring)} {fault}")
