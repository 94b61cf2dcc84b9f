"""A game's history, told as one seat saw it."""

from collections.abc import Iterator
from itertools import islice

from pyhearts._base.arguments import MAX_NUMBER, whole_number
from pyhearts.core import (
    ALL_CARDS,
    Game,
    GameState,
    HandRecord,
    Phase,
    Rules,
    card_set,
    check_seat,
    check_state,
    exchange,
    opener,
    record_of,
    take_trick,
)
from pyhearts.knowledge.event_kinds import (
    CardPlayed,
    Event,
    GameEnded,
    GameStarted,
    HandDealt,
    HandScored,
    PassChosen,
    PassesExchanged,
    TrickTaken,
)


def events(state: GameState, seat: int | None = None, since: int = 0) -> tuple[Event, ...]:
    """What has happened in a game, oldest first, as `seat` saw it.

    The events of a later state begin with those of an earlier one. So a client that has had `n`
    of them asks for `since=n`, and the hands before that point are not played again.

    Args:
        state: The game.
        seat: Whose events to give. `None` is a spectator, who sees only the cards played.
        since: How many events to leave out at the start.
    """
    check_state(state)
    game = state._stage.game
    seat = None if seat is None else check_seat(seat, game.rules)
    since = whole_number(since, "since", 0, MAX_NUMBER)
    first_hand = skipped = 0
    # Every finished hand has its deal, its cards, its tricks and its score, and some have a pass.
    plain, for_pass = 2 + len(game.rules.deck) + game.rules.hand_size, 1 + (seat is not None)
    for record in game.past:
        length = plain + for_pass if record.passes[0] else plain
        if skipped + length >= since:
            break
        first_hand, skipped = first_hand + 1, skipped + length
    return tuple(islice(_story(state, seat, first_hand), since - skipped, None))


def _story(state: GameState, seat: int | None, first_hand: int) -> Iterator[Event]:
    """The game's events, without those of the hands before `first_hand`."""
    game = state._stage.game
    yield GameStarted(game.rules, game.start.totals, game.start.sheet)
    for number, record in enumerate((*game.past[first_hand:], record_of(state)), first_hand):
        yield from _hand(game, number, record, seat)
    if game.phase is Phase.GAME_OVER:
        yield GameEnded(game.winners, game.was_quit)


def _hand(game: Game, number: int, record: HandRecord, seat: int | None) -> Iterator[Event]:
    rules, hand_index = game.rules, game.start.hand_index + number
    offset, passes = rules.pass_offset(hand_index), record.passes
    # Of the secrets, only these three reach an event.
    dealt, passed, received = (
        (0, 0, 0) if seat is None else (record.dealt[seat], passes[seat], passes[seat - offset])
    )
    yield HandDealt(hand_index, offset, card_set(dealt))
    if passed:
        yield PassChosen(card_set(passed))
    if all(passes):
        yield PassesExchanged(card_set(passed), card_set(received))
    held = exchange(record.dealt, passes, offset)
    yield from _play(rules, opener(rules, hand_index, held), record.plays)
    if (row := len(game.start.sheet) + number) < len(game.sheet):
        yield HandScored(game.sheet[row])


def _play(rules: Rules, leader: int, plays: bytes) -> Iterator[Event]:
    for first in range(0, len(plays), rules.players):
        cards = tuple(ALL_CARDS[index] for index in plays[first : first + rules.players])
        for seat, card in enumerate(cards, leader):
            yield CardPlayed(seat % rules.players, card)
        if len(cards) == rules.players:
            trick = take_trick(cards, leader, rules)
            yield TrickTaken(trick)
            leader = trick.winner
