"""The things that happen in a game, and its history as one seat saw them."""

from collections.abc import Iterator, Mapping
from itertools import islice

from attrs import astuple, fields, frozen

from pyhearts.core.arguments import MAX_NUMBER, whole_number
from pyhearts.core.cards import Card, CardSet
from pyhearts.core.history import HandLog, first_leader
from pyhearts.core.passing import is_scatter, offset_of, seat_by_card, transfers
from pyhearts.core.rules import Rules, check_seat
from pyhearts.core.scoring import SheetRow
from pyhearts.core.state import GameState, Phase, check_state, log_of
from pyhearts.core.tricks import Trick, kitty_trick

_NO_SEATS = seat_by_card(())


# These methods are written once, since attrs would compile them for each kind at every import.
@frozen(eq=False, repr=False)
class Event:
    """Something that happened, as one seat saw it: the parent of the kinds that `events` gives."""

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Event) or type(other) is not type(self):
            return NotImplemented
        return astuple(self, recurse=False) == astuple(other, recurse=False)

    def __hash__(self) -> int:
        return hash(astuple(self, recurse=False))

    def __repr__(self) -> str:
        values = (
            f"{field.name}={value!r}"
            for field in fields(type(self))
            if (value := getattr(self, field.name)) != field.default
        )
        return f"{type(self).__name__}({', '.join(values)})"


@frozen(eq=False, repr=False)
class GameStarted(Event):
    """The first event of every game.

    Attributes:
        rules: The rules of the game.
        totals: Each seat's total: 0 unless the game was taken up part-way.
        sheet: The rows that were carried in.
    """

    rules: Rules
    totals: tuple[int, ...]
    sheet: tuple[SheetRow, ...]


@frozen(eq=False, repr=False)
class HandDealt(Event):
    """A hand begins.

    Attributes:
        hand_index: Its number, from 0.
        pass_offset: How many seats to the left its pass goes; 0 is no pass.
        hand: The cards dealt to this seat. Empty for a spectator.
        scatter: Whether the pass sends one card to each other seat. Its offset is then 1.
        opener: Under `opening="last_queen"` after hand 0, the seat that will open.
    """

    hand_index: int
    pass_offset: int
    hand: CardSet
    scatter: bool = False
    opener: int | None = None


@frozen(eq=False, repr=False)
class PositionGiven(Event):
    """The hand that was just dealt is a position, which starts at the lead to a trick.

    The cards on its table follow as `CardPlayed`, so the dealt hand still has this seat's.

    Attributes:
        leader: The seat that leads.
        gone: The cards that are missing.
        taken: Those of them that are known to be in each seat's tricks.
    """

    leader: int
    gone: CardSet
    taken: tuple[CardSet, ...]


@frozen(eq=False, repr=False)
class PassChosen(Event):
    """This seat has chosen its pass, which stays in its hand for now. No other seat is told.

    Attributes:
        cards: The cards chosen.
        passed_to: In a scatter, the seat to which each card goes. Empty for any other pass,
            whose cards all go `pass_offset` seats to the left.
    """

    cards: CardSet
    passed_to: Mapping[Card, int] = _NO_SEATS


@frozen(eq=False, repr=False)
class PassesExchanged(Event):
    """Every seat has chosen, and the cards change hands.

    Attributes:
        passed: The cards that leave this seat's hand. Empty for a spectator.
        received: The cards that join it. Empty for a spectator.
        received_from: In a scatter, the seat that gave each card. Empty for any other pass.
    """

    passed: CardSet
    received: CardSet
    received_from: Mapping[Card, int] = _NO_SEATS


@frozen(eq=False, repr=False)
class ExposureChosen(Event):
    """This seat has chosen what to expose. No other seat is told.

    Attributes:
        cards: The cards chosen, of which there may be none.
    """

    cards: CardSet


@frozen(eq=False, repr=False)
class CardsExposed(Event):
    """Every seat has chosen, and everybody sees the choices.

    Attributes:
        exposed: The cards that each seat exposes. They stay in its hand.
    """

    exposed: tuple[CardSet, ...]


@frozen(eq=False, repr=False)
class CardPlayed(Event):
    """A card is played to the trick.

    Attributes:
        seat: Who played it.
        card: The card.
    """

    seat: int
    card: Card


@frozen(eq=False, repr=False)
class TrickTaken(Event):
    """The cards on the table go to their winner.

    Attributes:
        trick: The finished trick.
    """

    trick: Trick


@frozen(eq=False, repr=False)
class KittyTaken(Event):
    """The kitty goes to the winner of the trick that was just taken.

    Attributes:
        seat: Who takes it.
        cards: Its cards, for that seat. Empty for every other.
    """

    seat: int
    cards: CardSet


@frozen(eq=False, repr=False)
class KittyShown(Event):
    """After the last trick everyone sees the kitty, and its points count for its taker.

    Attributes:
        cards: Its cards.
    """

    cards: CardSet


@frozen(eq=False, repr=False)
class HandScored(Event):
    """A hand is entered on the sheet, after the shooter's choice if the rules give one.

    Attributes:
        row: The hand's scores, the new totals and the shooter.
    """

    row: SheetRow


@frozen(eq=False, repr=False)
class GameEnded(Event):
    """The last event of a game. The cards of an unfinished trick go back to their hands.

    Attributes:
        winners: The seats that won.
        was_quit: Whether `quit_game` ended it.
    """

    winners: tuple[int, ...]
    was_quit: bool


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
        first_hand += 1
        skipped += length
    return tuple(islice(_game(state, seat, first_hand), since - skipped, None))


def _length(log: HandLog, rules: Rules, seat: int | None) -> int:
    """The number of a finished hand's events."""
    deal_and_score = 2 + (log.position is not None)
    for_pass = 1 + (seat is not None) if log.route else 0
    for_exposing = 1 + (seat is not None) if log.exposures else 0
    for_play = len(log.plays) + len(log.plays) // rules.players + (2 if rules.kitty else 0)
    return deal_and_score + for_pass + for_exposing + for_play


def _game(state: GameState, seat: int | None, first_hand: int) -> Iterator[Event]:
    """The game's events, without those of the hands before `first_hand`."""
    rules = state.rules
    start = state._stage.hand.start
    past = state._stage.hand.past
    yield GameStarted(rules, start.totals, start.sheet)
    for row, log in enumerate((*past[first_hand:], log_of(state)), len(start.sheet) + first_hand):
        yield from _deal(rules, log, seat)
        yield from _exposing(log, seat)
        yield from _play(rules, log, seat)
        yield from map(HandScored, state.sheet[row : row + 1])
    if state.phase is Phase.GAME_OVER:
        yield GameEnded(state.winners, state.was_quit)


def _deal(rules: Rules, log: HandLog, seat: int | None) -> Iterator[Event]:
    # Of the secrets, only these, the kitty and the seat's own exposure reach an event.
    dealt = CardSet()
    passed = received = CardSet()
    gave = got = seat_by_card(())
    if seat is not None:
        dealt = CardSet.from_mask(log.dealt[seat])
        passed, received, gave, got = transfers(seat, log.dealt, log.passes, log.route)
    scatter = is_scatter(log.route)
    yield HandDealt(log.hand_index, offset_of(log.route), dealt, scatter, log.opener)
    if position := log.position:
        leader = first_leader(rules, log.hand_index, log.dealt, position, log.opener)
        taken = tuple(map(CardSet.from_mask, position.taken))
        yield PositionGiven(leader, CardSet.from_mask(position.gone), taken)
    if passed:
        yield PassChosen(passed, gave) if scatter else PassChosen(passed)
    if all(log.passes):
        yield (
            PassesExchanged(passed, received, got) if scatter else PassesExchanged(passed, received)
        )


def _exposing(log: HandLog, seat: int | None) -> Iterator[Event]:
    if not log.exposures:
        return
    if seat is not None and (own := log.exposures[seat]) is not None:
        yield ExposureChosen(CardSet.from_mask(own))
    if None not in log.exposures:
        yield CardsExposed(tuple(CardSet.from_mask(cards or 0) for cards in log.exposures))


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
