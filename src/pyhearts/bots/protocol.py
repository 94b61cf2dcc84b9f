"""What a bot is, and how one is made from what a caller gives."""

import inspect
from collections.abc import Callable, Iterable
from typing import Any, Protocol, runtime_checkable

from pyhearts import Card, Cards, CardSet, HeartsError, Phase, View, legal_moves
from pyhearts._base.text import quote
from pyhearts.core.passing import is_scatter
from pyhearts.core.views import check_view


@runtime_checkable
class Bot(Protocol):
    """Any object with these two methods. It sees its seat's `View` and nothing else.

    It may also have `choose_moon(view)`, returning `"add"` or `"subtract"`, for rules with
    `moon="choice"`. A bot without it adds. For rules with `exposable` cards it may have
    `choose_exposure(view)`, returning the cards to expose. A bot without it exposes nothing.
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


def as_pass(cards: Iterable[Card], view: View) -> CardSet | tuple[Card, ...]:
    """As our bots return one: a set, unless it is a scatter, whose order counts."""
    return tuple(cards) if is_scatter(view.pass_route) else CardSet(cards)


def check_owes_pass(view: View) -> None:
    _check_owes(view, Phase.PASSING, "pass")


def check_owes_exposure(view: View) -> None:
    _check_owes(view, Phase.EXPOSING, "choice of cards to expose")


def check_owes_moon_choice(view: View) -> None:
    _check_owes(view, Phase.MOON_CHOICE, "choice of moon")


def _check_owes(view: View, phase: Phase, move: str) -> None:
    check_view(view)
    if view.phase is not phase or view.seat not in view.waiting_for:
        raise HeartsError(f"No {move} is owed by {view.rules.seat_name(view.seat)}.")


def build_bot(given: object, seed: int, name: str) -> Bot:
    """A maker gets `seed` if it takes one. A bot is returned as it is."""
    bot: Any = given
    if is_maker(given):
        bot = bot(seed=seed) if takes_a_seed(bot) else bot()
    check_is_bot(bot, name)
    return bot  # type: ignore[no-any-return]


def is_maker(given: object) -> bool:
    return isinstance(given, type) or (callable(given) and not isinstance(given, Bot))


def takes_a_seed(maker: Callable[..., object]) -> bool:
    try:
        return "seed" in inspect.signature(maker).parameters
    except ValueError:  # A class written in C may have no signature.
        return False


def check_is_bot(bot: object, name: str) -> None:
    if isinstance(bot, type):
        raise TypeError(f"{name} is a class: give an instance, {bot.__name__}().")
    if not (hasattr(bot, "choose_pass") and hasattr(bot, "choose_card")):
        raise TypeError(f"{name} needs choose_pass and choose_card, but is {quote(bot)}.")
