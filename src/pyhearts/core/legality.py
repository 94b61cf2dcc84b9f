"""Which cards may be played, and why the others may not."""

from pyhearts._base.arguments import check_kind
from pyhearts.core.cards import Card
from pyhearts.core.errors import IllegalMoveError, Reason
from pyhearts.core.limits import Limit, limits_in_force, narrow
from pyhearts.core.masks import cards_in
from pyhearts.core.refusals import refusal, wrong_phase
from pyhearts.core.state import GameState
from pyhearts.core.views import View


def legal_moves(position: GameState | View, /) -> tuple[Card, ...]:
    """The cards that the seat in turn may play, in index order.

    Empty when no card is to be played, and for a view whose seat is not in turn.
    """
    if isinstance(position, GameState):
        return cards_in(position._legal)
    check_kind(position, GameState, View)
    if position.turn != position.seat:
        return ()
    return cards_in(narrow(position.hand.mask, _limits_of(position)))


def why_illegal(position: GameState | View, /, card: Card | str) -> IllegalMoveError | None:
    """The error that `play_card` would raise for this card, or `None` if it is legal.

    A state asks for the seat in turn, and the sentence may list that seat's cards. A view asks
    for its own seat, so that is the form for a server or a UI.
    """
    check_kind(position, GameState, View)
    return card_refusal(position, Card(card), position.seat if isinstance(position, View) else None)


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
    in_force = _limits_of(position)
    for applied, (reason, _, _) in enumerate(in_force, 1):
        if not narrow(hand, in_force[:applied]) & card._bit:
            return refusal(reason, position, turn, legal=narrow(hand, in_force))
    return None


def _limits_of(position: GameState | View) -> tuple[Limit, ...]:
    first_trick = not (position.tricks or position.gone)
    return limits_in_force(position.rules, position.table, first_trick, position.hearts_broken)
