"""What a bot is."""

from typing import Protocol, runtime_checkable

from pyhearts import Card, Cards, HeartsError, Phase, View, legal_moves
from pyhearts.core.views import check_view


@runtime_checkable
class Bot(Protocol):
    """Any object with these two methods. It sees its seat's `View` and nothing else.

    It may also have `choose_moon(view)`, returning `"add"` or `"subtract"`, for rules with
    `moon="choice"`. A bot without it adds.
    """

    def choose_pass(self, view: View, /) -> Cards:
        """`len(view.pass_route)` cards out of `view.hand`, none of them in `rules.unpassable`.

        In a scatter their order counts: the first goes one seat to the left, the second two, and
        so on.
        """
        ...

    def choose_card(self, view: View, /) -> Card | str:
        """One of `legal_moves(view)`."""
        ...


def playable(view: View) -> tuple[Card, ...]:
    """The legal cards, for a bot that has been asked for one."""
    check_view(view)
    if cards := legal_moves(view):
        return cards
    raise HeartsError(f"It is not the turn of {view.rules.seat_name(view.seat)} to play a card.")


def check_owes_pass(view: View) -> None:
    _check_owes(view, Phase.PASSING, "pass")


def check_owes_moon_choice(view: View) -> None:
    _check_owes(view, Phase.MOON_CHOICE, "choice of moon")


def _check_owes(view: View, phase: Phase, move: str) -> None:
    check_view(view)
    if view.phase is not phase or view.seat not in view.waiting_for:
        raise HeartsError(f"No {move} is owed by {view.rules.seat_name(view.seat)}.")
