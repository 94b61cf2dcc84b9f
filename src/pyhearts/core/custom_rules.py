"""What a user's `scoring` and `restrict` functions are given, and how they are called."""

from collections.abc import Callable, Sequence
from typing import TypeAlias, TypeVar

from attrs import field, frozen

from pyhearts._base.text import function_name, quote
from pyhearts.core.cards import Card, Cards, CardSet
from pyhearts.core.errors import RulesError

Question = TypeVar("Question")
Answer = TypeVar("Answer")
Checked = TypeVar("Checked")

_LONGEST_ERROR = 300


@frozen
class HandResult:
    """A finished hand, as a `Rules(scoring=...)` function is given it.

    Attributes:
        piles: The cards that each seat took, the kitty included.
        scores: What each seat scores by the other rules.
        totals: Each seat's total before this hand.
        exposed: All the cards that were exposed.
        teams: The rules' number of teams, or `None`. Partners must be given equal scores.
    """

    piles: tuple[CardSet, ...]
    scores: tuple[int, ...]
    totals: tuple[int, ...]
    exposed: CardSet = field(default=CardSet())
    teams: int | None = None


@frozen
class PlayContext:
    """The moment before a card is played, as a `Rules(restrict=...)` function is given it.

    All of it is public. It does not hold the hand of the seat in turn, so that everybody can tell
    what a card reveals.

    Attributes:
        table: The cards of the trick in play, in the order played.
        leader: The seat that leads, or has led, to it.
        first_trick: Whether it is the hand's first trick.
        played: The cards in finished tricks, and any that a position left out.
        hearts_broken: Whether a card that breaks hearts has been played, to this trick or before.
    """

    table: tuple[Card, ...]
    leader: int
    first_trick: bool
    played: CardSet
    hearts_broken: bool


def _read_allowed(cards: Cards) -> CardSet:
    return CardSet(cards)


@frozen
class Restriction:
    """A limit on the next card, which a `Rules(restrict=...)` function returns.

    It does not bind a seat that has none of the allowed cards to play, by the other rules.

    Attributes:
        allowed: The cards that may be played. They may be given in any form.
        why: The sentence with which any other card is refused.
    """

    allowed: CardSet = field(converter=_read_allowed)
    why: str


Restrict: TypeAlias = Callable[[PlayContext], Restriction | Sequence[Restriction | None] | None]


class WrongAnswerError(RulesError):
    """Tells a bad answer from whatever the function itself raises."""


def ask(
    option: str,
    function: Callable[[Question], Answer],
    question: Question,
    check: Callable[[Answer], Checked],
) -> Checked:
    """A user's function's answer, once `check` has raised no `WrongAnswerError` for it."""
    try:
        answer = function(question)
        return check(answer)  # A generator's own code runs only here.
    except WrongAnswerError as error:
        raise _failure(option, function, f"returned {quote(answer)}. {error}") from None
    except Exception as error:
        raise _failure(option, function, f"raised {repr(error)[:_LONGEST_ERROR]}.") from error


def _failure(option: str, function: object, fault: str) -> RulesError:
    return RulesError(f"The {option} function {function_name(function)} {fault}")
