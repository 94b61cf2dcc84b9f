"""Which cards may be played, and why the others may not."""

from pyhearts.core.cards import Card
from pyhearts.core.errors import HeartsError, IllegalMoveError, Reason
from pyhearts.core.limits import Limit, limits, narrow
from pyhearts.core.masks import cards_in
from pyhearts.core.refusals import refusal, wrong_phase
from pyhearts.core.state import GameState
from pyhearts.core.views import View


def legal_moves(position: GameState | View, /) -> tuple[Card, ...]:
    """The cards that the seat in turn may play, in index order.

    Empty when no card is to be played, and for a view whose seat is not in turn.
    """
    if type(position) is GameState:
        return cards_in(position._legal)
    view = _check_view(position)
    return cards_in(narrow(view.hand.mask, _limits_in(view))) if view.turn == view.seat else ()


def why_illegal(position: GameState | View, /, card: Card | str) -> IllegalMoveError | None:
    """The error that `play_card` would raise for this card, or `None` if it is legal.

    A state asks for the seat in turn, and the sentence may list that seat's cards. A view asks
    for its own seat, so that is the form for a server or a UI.
    """
    seat = None if isinstance(position, GameState) else _check_view(position).seat
    return card_refusal(position, Card(card), seat)


def card_refusal(
    position: GameState | View, card: Card, seat: int | None
) -> IllegalMoveError | None:
    turn = position.turn
    if turn is None:
        return wrong_phase(position, "No card can be played now")
    if seat is not None and seat != turn:
        return refusal(Reason.OUT_OF_TURN, position, seat)
    hand = position.hand.mask if isinstance(position, View) else position._held()[turn]
    if not hand & card._bit:
        return refusal(Reason.NOT_IN_HAND, position, turn)
    in_force = _limits_in(position)
    for applied, (reason, _, _) in enumerate(in_force, 1):
        if not narrow(hand, in_force[:applied]) & card._bit:
            return refusal(reason, position, turn, narrow(hand, in_force))
    return None


def _limits_in(position: GameState | View) -> tuple[Limit, ...]:
    return limits(position.rules, position.table, not position.tricks, position.hearts_broken)


def _check_view(position: object) -> View:
    if not isinstance(position, View):
        raise HeartsError(f"This needs a GameState or a View, not a {type(position).__name__}.")
    return position
