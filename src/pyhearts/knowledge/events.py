"""A game's history, told as one seat saw it."""

from collections.abc import Iterator
from itertools import islice

from pyhearts._base.arguments import MAX_NUMBER, whole_number
from pyhearts.core.card_set import CardSet
from pyhearts.core.history import HandLog, first_leader
from pyhearts.core.phases import Phase
from pyhearts.core.piles import kitty_trick
from pyhearts.core.routes import is_scatter, seat_by_card, transfers
from pyhearts.core.rules import Rules, check_seat, offset_of
from pyhearts.core.state import GameState, check_state, log_of
from pyhearts.knowledge.event_kinds import (
    CardPlayed,
    Event,
    GameEnded,
    GameStarted,
    HandDealt,
    HandScored,
    KittyShown,
    KittyTaken,
    PassChosen,
    PassesExchanged,
    PositionGiven,
    TrickTaken,
)


def events(state: GameState, seat: int | None = None, since: int = 0) -> tuple[Event, ...]:
    """What has happened in a game, oldest first, as `seat` saw it.

    The events of a later state begin with those of an earlier one. So a client that has had `n`
    of them asks for `since=n`, and the hands before that point are not played again. Only
    `undo` goes back, and takes events away.

    Args:
        state: The game.
        seat: Whose events to give. `None` is a spectator, who sees only the cards played.
        since: How many events to leave out at the start.
    """
    check_state(state)
    seat = None if seat is None else check_seat(seat, state.rules)
    since = whole_number(since, "since", 0, MAX_NUMBER)
    first_hand = skipped = 0
    for log in state._stage.hand.past:
        if skipped + (length := _length(log, state.rules, seat)) >= since:
            break
        first_hand, skipped = first_hand + 1, skipped + length
    return tuple(islice(_game(state, seat, first_hand), since - skipped, None))


def _length(log: HandLog, rules: Rules, seat: int | None) -> int:
    """The number of a finished hand's events."""
    deal_and_score = 2 + (log.position is not None)
    for_pass = 1 + (seat is not None) if log.route else 0
    for_play = len(log.plays) + len(log.plays) // rules.players + (2 if rules.kitty else 0)
    return deal_and_score + for_pass + for_play


def _game(state: GameState, seat: int | None, first_hand: int) -> Iterator[Event]:
    """The game's events, without those of the hands before `first_hand`."""
    rules, start, past = state.rules, state._stage.hand.start, state._stage.hand.past
    yield GameStarted(rules, start.totals, start.sheet)
    for row, log in enumerate((*past[first_hand:], log_of(state)), len(start.sheet) + first_hand):
        yield from _deal(rules, log, seat)
        yield from _play(rules, log, seat)
        yield from map(HandScored, state.sheet[row : row + 1])
    if state.phase is Phase.GAME_OVER:
        yield GameEnded(state.winners, state.was_quit)


def _deal(rules: Rules, log: HandLog, seat: int | None) -> Iterator[Event]:
    # Of the secrets, only these three and the kitty reach an event.
    dealt, gave, got = CardSet(), seat_by_card(()), seat_by_card(())
    if seat is not None:
        dealt = CardSet.from_mask(log.dealt[seat])
        gave, got = transfers(seat, log.passes, log.route)
    scatter, passed, received = is_scatter(log.route), CardSet(gave), CardSet(got)
    yield HandDealt(log.hand_index, offset_of(log.route), dealt, scatter)
    if position := log.position:
        leader = first_leader(rules, log.hand_index, log.dealt, position)
        taken = tuple(map(CardSet.from_mask, position.taken))
        yield PositionGiven(leader, CardSet.from_mask(position.gone), taken)
    if passed:
        yield PassChosen(passed, gave) if scatter else PassChosen(passed)
    if all(log.passes):
        yield (
            PassesExchanged(passed, received, got) if scatter else PassesExchanged(passed, received)
        )


def _play(rules: Rules, log: HandLog, seat: int | None) -> Iterator[Event]:
    rounds = list(log.rounds(rules))
    tricks = rounds[: len(log.plays) // rules.players]
    with_kitty = kitty_trick(tricks, rules)
    kitty = CardSet.from_mask(rules.deck.mask & ~sum(log.dealt))
    for trick in rounds:
        for player, card in enumerate(trick.cards, trick.leader):
            yield CardPlayed(player % rules.players, card)
        if len(trick.cards) == rules.players:
            yield TrickTaken(trick)
        if trick is with_kitty:
            yield KittyTaken(trick.winner, kitty if seat == trick.winner else CardSet())
    if with_kitty and len(tricks) == rules.hand_size:
        yield KittyShown(kitty)
