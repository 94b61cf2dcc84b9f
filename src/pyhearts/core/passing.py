"""The pass."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from attrs import evolve

from pyhearts.core.card_set import Cards, CardSet, card_set, distinct
from pyhearts.core.errors import Reason
from pyhearts.core.masks import FULL_DECK, mask_of
from pyhearts.core.playing import begin_play
from pyhearts.core.refusals import refusal, wrong_phase
from pyhearts.core.rules import check_seat
from pyhearts.core.state import Game, GameState, Phase, Stage, check_state
from pyhearts.core.views import View, check_view


def legal_passes(view: View) -> Iterator[CardSet]:
    """Every pass open to the view's seat. There are none unless it owes a pass."""
    check_view(view)
    if view.phase is not Phase.PASSING or view.seat not in view.waiting_for:
        return iter(())
    return (card_set(mask_of(cards)) for cards in combinations(view.hand, view.rules.pass_count))


def apply_pass(state: GameState, seat: int, cards: Cards) -> GameState:
    """The state after `seat` chooses its pass. Hands change only when the last seat has chosen.

    Seats pass in any order, and the order leaves no trace.

    Raises:
        IllegalMoveError: The rules refuse the pass.
        CardError: A card is unreadable, or is named twice.
    """
    check_state(state)
    game = state._stage.game
    seat = check_seat(seat, game.rules)
    chosen = mask_of(distinct(cards))
    if game.phase is not Phase.PASSING:
        raise wrong_phase(state, "No cards can be passed now")
    if game.passes[seat]:
        raise refusal(Reason.ALREADY_PASSED, state, seat)
    if chosen.bit_count() != game.rules.pass_count:
        raise refusal(Reason.WRONG_PASS_SIZE, state, seat)
    if chosen & ~game.dealt[seat]:
        raise refusal(Reason.NOT_IN_HAND, state, seat)

    passes = (*game.passes[:seat], chosen, *game.passes[seat + 1 :])
    if not all(passes):
        return await_passes(evolve(game, passes=passes))
    held = exchange(game.dealt, passes, game.pass_offset)
    return begin_play(evolve(game, passes=passes, held=held, phase=Phase.PLAYING))


def exchange(hands: Sequence[int], passes: Sequence[int], offset: int) -> tuple[int, ...]:
    """The hands once each pass has gone `offset` seats to the left."""
    return tuple(hand & ~passes[seat] | passes[seat - offset] for seat, hand in enumerate(hands))


def await_passes(game: Game) -> GameState:
    return GameState(Stage(game, 0, (), FULL_DECK), (), 0)
