"""The pass."""

from collections.abc import Iterator, Mapping, Set
from itertools import combinations, permutations
from typing import Any

from attrs import evolve

from pyhearts.core.card_set import Cards, card_set, distinct
from pyhearts.core.cards import Card
from pyhearts.core.errors import CardError, Reason
from pyhearts.core.masks import FULL_DECK, cards_in, mask_of
from pyhearts.core.phases import Phase
from pyhearts.core.playing import begin_play
from pyhearts.core.refusals import refusal, wrong_phase
from pyhearts.core.routes import Route, exchange, is_scatter
from pyhearts.core.rules import check_seat
from pyhearts.core.state import GameState, Hand, Stage, Status, check_state
from pyhearts.core.views import View, check_view


def legal_passes(view: View) -> Iterator[Any]:
    """Every pass open to the view's seat. There are none unless it owes a pass.

    Each is a `CardSet` or, for a scatter, a tuple of cards, which comes in every order.
    """
    check_view(view)
    if view.phase is not Phase.PASSING or view.seat not in view.waiting_for:
        return iter(())
    passable, size = view.hand - view.rules.unpassable, len(view.pass_route)
    if is_scatter(view.pass_route):
        return permutations(passable, size)
    return (card_set(mask_of(cards)) for cards in combinations(passable, size))


def apply_pass(state: GameState, seat: int, cards: Cards) -> GameState:
    """The state after `seat` chooses its pass. Hands change only when the last seat has chosen.

    Seats pass in any order, and that order leaves no trace. In a scatter, the first card given goes
    one seat to the left, the second two, and so on. A set gives its cards in index order.

    Raises:
        IllegalMoveError: The rules refuse the pass.
        CardError: A card is unreadable, or is named twice.
    """
    check_state(state)
    hand = state._stage.hand
    seat = check_seat(seat, hand.rules)
    if is_scatter(hand.route):
        refuse_mapping(cards)
    chosen = read_pass(cards, hand.route)
    if state.phase is not Phase.PASSING:
        raise wrong_phase(state, "No cards can be passed now")
    if hand.passes[seat]:
        raise refusal(Reason.ALREADY_PASSED, state, seat)
    if len(chosen) != len(hand.route):
        raise refusal(Reason.WRONG_PASS_SIZE, state, seat)
    if mask_of(chosen) & ~hand.dealt[seat]:
        raise refusal(Reason.NOT_IN_HAND, state, seat)
    if unpassable := mask_of(chosen) & hand.rules.unpassable.mask:
        raise refusal(Reason.MAY_NOT_BE_PASSED, state, seat, unpassable=unpassable)
    return await_passes(
        evolve(hand, passes=(*hand.passes[:seat], chosen, *hand.passes[seat + 1 :]))
    )


def refuse_mapping(cards: object) -> None:
    """`passed_to` looks like a way to give a scatter, but its seats would be ignored."""
    if isinstance(cards, Mapping):
        raise CardError(
            "Give a pass as a list of cards, not as a mapping. In a scatter, the first card goes "
            "one seat to the left, the second two, and so on."
        )


def read_pass(cards: Cards, route: Route) -> tuple[Card, ...]:
    """The cards of a pass, which are sorted unless their order counts."""
    chosen = distinct(cards)
    return chosen if is_scatter(route) and not isinstance(cards, Set) else cards_in(mask_of(chosen))


def await_passes(hand: Hand) -> GameState:
    """The state in which the passes that are missing are owed. With none missing, play begins."""
    if not hand.route:
        return begin_play(hand)
    if all(hand.passes):
        return begin_play(evolve(hand, held=exchange(hand.dealt, hand.passes, hand.route)))
    status = Status(Phase.PASSING, hand.sheet_before, hand.totals_before)
    return GameState(Stage(hand, status, 0, (), (0,) * hand.rules.players, FULL_DECK), (), 0)
