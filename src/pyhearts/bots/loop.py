"""The game loop: asks each bot for its move, and makes it."""

from collections.abc import Mapping, Sequence
from typing import Any

import pyhearts as ph
from pyhearts._base.text import quote
from pyhearts.bots.protocol import Bot, check_is_bot
from pyhearts.core.arguments import check_kind, whole_number

METHODS = {
    ph.Phase.PASSING: "choose_pass",
    ph.Phase.PLAYING: "choose_card",
    ph.Phase.MOON_CHOICE: "choose_moon",
}


def advance(state: ph.GameState, bots: Mapping[int, Bot] | Sequence[Bot | None]) -> ph.GameState:
    """Let the bots move until only seats without one must act, or the hand is over.

    Args:
        state: The state before.
        bots: A mapping from seats to bots, or a list by seat, with `None` for a person.

    Raises:
        IllegalMoveError: A bot chose a move that the rules refuse.
    """
    check_kind(state, ph.GameState)
    seated = _seated(bots, state.rules)
    while ready := [seat for seat in state.waiting_for if seat in seated]:
        state = act(state, ready[0], seated[ready[0]])
    return state


def play_game(
    bots: Mapping[int, Bot] | Sequence[Bot],
    rules: ph.Rules = ph.Rules(),
    *,
    seed: int | None = None,
) -> ph.GameState:
    """The last state of a whole game among bots.

    Under rules in which totals can fall for ever, set `max_hands`, or it may never return.

    Args:
        bots: A bot for every seat, as a list or a mapping.
        rules: Windows Hearts unless given.
        seed: Fixes the deals. Each bot has its own seed for its choices.
    """
    state = ph.new_game(rules, seed=seed)
    seated = _seated(bots, rules)
    if len(seated) != rules.players:
        raise ph.HeartsError(f"These rules need {rules.players} bots, not {len(seated)}.")
    while (state := advance(state, seated)).phase is ph.Phase.HAND_OVER:
        state = ph.next_hand(state)
    return state


def act(state: ph.GameState, seat: int, bot: Bot) -> ph.GameState:
    """The state after `bot` makes the one move that `seat` owes, for a table that shows each move.

    Raises:
        HeartsError: The seat owes no move, or the bot chose one that the rules refuse.
    """
    view = ph.view(state, seat)
    check_is_bot(bot, "The bot")
    if view.seat not in view.waiting_for:
        raise ph.HeartsError(f"No move is owed by {view.rules.seat_name(seat)}.")
    method = METHODS[view.phase]
    move: Any = getattr(bot, method, lambda _: "add")(view)  # Only `choose_moon` may be missing.
    try:
        if view.phase is ph.Phase.PASSING:
            return ph.apply_pass(state, seat, move)
        return ph.choose_moon(state, move) if view.turn is None else ph.play_card(state, move)
    except ph.HeartsError as error:
        name = view.rules.seat_name(seat)
        error.add_note(f"{type(bot).__name__}.{method} returned {quote(move)} for {name}.")
        raise


def _seated(bots: Mapping[int, Bot] | Sequence[Bot | None], rules: ph.Rules) -> dict[int, Bot]:
    by_seat = bots if isinstance(bots, Mapping) else dict(enumerate(bots))
    seated = {}
    for seat, bot in by_seat.items():
        seat = whole_number(seat, "A bot's seat", 0, rules.players - 1, ph.HeartsError)
        if bot is not None:
            check_is_bot(bot, f"The bot for {rules.seat_name(seat)}")
            seated[seat] = bot
    return seated
