"""The game loop: asks each bot for its move, and makes it."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

import pyhearts as ph
from pyhearts.bots.protocol import Bot
from pyhearts.core.arguments import whole_number
from pyhearts.core.errors import quote

Seating: TypeAlias = Mapping[int, Bot] | Sequence[Bot]

_WINDOWS = ph.Rules()


def advance(state: ph.GameState, bots: Seating) -> ph.GameState:
    """Let the bots move until only seats without one must act, or the hand is over.

    Args:
        state: The state before.
        bots: A mapping from seats to bots, or a list with a bot for each seat from 0.

    Raises:
        IllegalMoveError: A bot chose a move that the rules refuse.
    """
    if not isinstance(state, ph.GameState):
        raise ph.HeartsError(f"This needs a GameState, not a {type(state).__name__}.")
    seated = _seated(bots, state.rules)
    while ready := [seat for seat in state.waiting_for if seat in seated]:
        state = act(state, ready[0], seated[ready[0]])
    return state


def play_game(
    bots: Seating, rules: ph.Rules = _WINDOWS, *, seed: int | None = None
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
    if view.phase is ph.Phase.PLAYING:
        return ph.play_card(state, bot.choose_card(view))
    if view.phase is ph.Phase.PASSING:
        return ph.apply_pass(state, seat, bot.choose_pass(view))
    choose = getattr(bot, "choose_moon", None)
    return ph.choose_moon(state, "add" if choose is None else choose(view))


def check_is_bot(bot: object, name: str) -> None:
    if isinstance(bot, type):
        raise ph.HeartsError(f"{name} is a class: give an instance, {bot.__name__}().")
    if not (hasattr(bot, "choose_pass") and hasattr(bot, "choose_card")):
        raise ph.HeartsError(f"{name} needs choose_pass and choose_card, but is {quote(bot)}.")


def _seated(bots: Seating, rules: ph.Rules) -> dict[int, Bot]:
    if not isinstance(bots, Mapping | Sequence):
        raise ph.HeartsError(f"bots must be a list, or map seats to bots, not {quote(bots)}.")
    seated = {}
    for seat, bot in bots.items() if isinstance(bots, Mapping) else enumerate(bots):
        seated[whole_number(seat, "A bot's seat", 0, rules.players - 1)] = bot
        check_is_bot(bot, f"The bot for {rules.seat_name(seat)}")
    return seated
