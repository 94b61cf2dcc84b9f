"""A game played again from what its state remembers, and a move taken back."""

from collections.abc import Iterator

from attrs import evolve

from pyhearts.core.errors import Reason
from pyhearts.core.flow import first_hand, later_hand, quit_game
from pyhearts.core.history import HandLog
from pyhearts.core.moves import Move, apply_move
from pyhearts.core.passing import await_passes
from pyhearts.core.phases import Phase
from pyhearts.core.playing import play_card
from pyhearts.core.refusals import refusal
from pyhearts.core.rules import check_seat
from pyhearts.core.state import GameState, check_state, log_of

Step = tuple[GameState, Move | None]
"""A state and the move that was made from it, which is `None` for the last state of a hand."""


def replay(state: GameState) -> Iterator[GameState]:
    """Every state of the game, from its first to this one, with the passes in seat order."""
    check_state(state)
    return _states(state)


def replay_moves(state: GameState) -> Iterator[tuple[GameState, Move]]:
    """Every move of the game with the state before it, and the passes in seat order."""
    check_state(state)
    return ((before, move) for before, move in _game_steps(state) if move)


def undo(state: GameState, seat: int) -> GameState:
    """The state before this seat's last move in this hand, with all that followed taken back.

    Other seats' passes stand. The players have seen the cards that are taken back, so it is for
    the host to allow.

    Raises:
        IllegalMoveError: The seat has made no move, its pass has been exchanged, or the hand is
            played out or quit.
    """
    check_state(state)
    hand = state._stage.hand
    seat = check_seat(seat, hand.rules)
    if state.phase is Phase.PASSING and hand.passes[seat]:
        return await_passes(
            evolve(hand, passes=(*hand.passes[:seat], (), *hand.passes[seat + 1 :]))
        )
    if state.phase is Phase.PLAYING:
        for before, move in reversed(list(hand_steps(state))):
            if move and before.turn == seat:
                return before
    raise refusal(Reason.NOTHING_TO_UNDO, state, seat)


def hand_steps(state: GameState) -> Iterator[Step]:
    """The steps of this hand alone, as it stood before any quit."""
    hand = state._stage.hand
    first = await_passes(evolve(hand, passes=((),) * hand.rules.players, held=hand.dealt))
    return _steps(first, log_of(state))


def _states(last: GameState) -> Iterator[GameState]:
    for state, _ in _game_steps(last):
        yield state
    if last.was_quit:
        yield quit_game(state)


def _game_steps(last: GameState) -> Iterator[Step]:
    hand, state = last._stage.hand, None
    for log in (*hand.past, log_of(last)):
        if state is None:
            first = first_hand(hand.rules, hand.seed, hand.start, log.dealt)
        else:
            first = later_hand(state, log.dealt)
        for state, move in _steps(first, log):
            yield state, move


def _steps(state: GameState, log: HandLog) -> Iterator[Step]:
    cards, given = log.cards, log.position.on_table if log.position else 0
    for card in cards[:given]:
        state = play_card(state, card)
    for seat, passed in enumerate(log.passes):
        if passed:
            yield state, (move := Move(seat, passed))
            state = apply_move(state, move)
    for choice in (*cards[given:], *filter(None, [log.moon_choice])):
        yield state, (move := Move(state.waiting_for[0], choice))
        state = apply_move(state, move)
    yield state, None
