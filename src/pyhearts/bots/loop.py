"""The game loop: asks each bot for its move, and makes it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import pyhearts as ph
from pyhearts._base.text import quote
from pyhearts.bots.protocol import Bot, check_is_bot
from pyhearts.core.arguments import check_kind, one_of, whole_number
from pyhearts.core.cards import distinct
from pyhearts.core.passing import is_scatter, read_pass, refuse_mapping
from pyhearts.core.scoring import MOON_CHOICES
from pyhearts.core.views import check_view


class Question(NamedTuple):
    """What a bot is asked in one phase. Only a method with a default answer may be missing."""

    method: str
    read: Callable[[Any, ph.View], ph.Card | ph.Cards]
    default: object = None


def _read_pass(cards: ph.Cards, view: ph.View) -> ph.Cards:
    if is_scatter(view.pass_route):
        refuse_mapping(cards)
    return read_pass(cards, view.pass_route)


QUESTIONS = {
    ph.Phase.PASSING: Question("choose_pass", _read_pass),
    ph.Phase.EXPOSING: Question(
        "choose_exposure", lambda cards, _: ph.CardSet(distinct(cards)), ()
    ),
    ph.Phase.PLAYING: Question("choose_card", lambda card, _: ph.Card(card)),
    ph.Phase.MOON_CHOICE: Question(
        "choose_moon", lambda way, _: one_of(way, "The choice", MOON_CHOICES), "add"
    ),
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
    move = decide(bot, view)
    try:
        return ph.apply_move(state, move)
    except ph.HeartsError as error:
        error.add_note(_blame(bot, view, move.choice))
        raise


def decide(bot: Bot, view: ph.View) -> ph.Move:
    """The move that a bot makes, in any phase, from the view alone. `apply_move` checks it.

    Raises:
        HeartsError: The view's seat owes no move, or the bot's answer is no move of that kind.
    """
    check_view(view)
    check_is_bot(bot, "The bot")
    if view.seat not in view.waiting_for:
        raise ph.HeartsError(f"No move is owed by {view.rules.seat_name(view.seat)}.")
    question = QUESTIONS[view.phase]
    method = getattr(bot, question.method, None)
    answer = question.default if method is None else method(view)
    try:
        return ph.Move(view.seat, question.read(answer, view))
    except ph.HeartsError as error:
        error.add_note(_blame(bot, view, answer))
        raise


def _blame(bot: Bot, view: ph.View, answer: object) -> str:
    method = f"{type(bot).__name__}.{QUESTIONS[view.phase].method}"
    return f"{method} returned {quote(answer)} for {view.rules.seat_name(view.seat)}."


def _seated(bots: Mapping[int, Bot] | Sequence[Bot | None], rules: ph.Rules) -> dict[int, Bot]:
    by_seat = bots if isinstance(bots, Mapping) else dict(enumerate(bots))
    seated = {}
    for seat, bot in by_seat.items():
        seat = whole_number(seat, "A bot's seat", 0, rules.players - 1, ph.HeartsError)
        if bot is not None:
            check_is_bot(bot, f"The bot for {rules.seat_name(seat)}")
            seated[seat] = bot
    return seated
