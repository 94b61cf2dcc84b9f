"""The moves of a hand: which are legal, and the state after each."""

from collections.abc import Iterable, Iterator, Set
from itertools import combinations, permutations
from typing import NoReturn, TypeAlias, TypeVar

from attrs import evolve, field, frozen

from pyhearts._base.drafts import draft_of
from pyhearts._base.text import N_, a_kind
from pyhearts.core.arguments import MAX_PLAYERS, check_kind, one_of, whole_number
from pyhearts.core.cards import (
    FULL_DECK,
    NO_CARDS,
    Card,
    Cards,
    CardSet,
    as_card,
    card_set,
    cards_in,
    distinct,
    mask_of,
)
from pyhearts.core.custom_rules import Restriction
from pyhearts.core.errors import HeartsError, Reason
from pyhearts.core.history import first_leader
from pyhearts.core.limits import Limit, limits_in_force, narrow, restrictions, still_waiting
from pyhearts.core.passing import Passes, exchange, is_scatter, read_pass, refuse_mapping
from pyhearts.core.refusals import IllegalMoveError, refusal, wrong_phase
from pyhearts.core.rules import check_seat
from pyhearts.core.scoring import MOON_CHOICES, MoonChoice, ends_game, lowest, score_row, shooter_of
from pyhearts.core.state import GameState, Hand, Phase, Stage, StageDraft, Status, check_state
from pyhearts.core.tricks import points_in_each, take_trick
from pyhearts.core.views import PublicView, View, check_view, exposed_in

T = TypeVar("T")


def legal_moves(position: GameState | View, /) -> tuple[Card, ...]:
    """The cards that the seat in turn may play, in index order.

    Empty when no card is to be played, and for a view whose seat is not in turn.
    """
    if isinstance(position, GameState):
        return cards_in(position._legal)
    check_kind(position, GameState, View)
    if position.turn != position.seat:
        return ()
    return cards_in(narrow(position.hand.mask, limits_of(position)))


def why_illegal(position: GameState | View, /, card: Card | str) -> IllegalMoveError | None:
    """The error that `play_card` would raise for this card, or `None` if it is legal.

    A state asks for the seat in turn, and the sentence may list that seat's cards. A view asks
    for its own seat, so that is the form for a server or a UI.
    """
    check_kind(position, GameState, View)
    seat = position.seat if isinstance(position, View) else None
    return card_refusal(position, as_card(card), seat)


def card_refusal(
    position: GameState | View, card: Card, seat: int | None
) -> IllegalMoveError | None:
    turn = position.turn
    if turn is None:
        return wrong_phase(position, N_("No card can be played now"))
    if seat is not None and seat != turn:
        return refusal(Reason.OUT_OF_TURN, position, seat)
    hand = position.hand.mask if isinstance(position, View) else position._held()[turn]
    if not hand & card._bit:
        return refusal(Reason.NOT_IN_HAND, position, turn)
    in_force = limits_of(position)
    for applied, (reason, _, _) in enumerate(in_force, 1):
        if not narrow(hand, in_force[:applied]) & card._bit:
            why = ""
            if reason is Reason.RESTRICTED:  # A user's own limits are the last in force.
                why = _restrictions_of(position)[applied - 1 - len(in_force)].why
            legal = narrow(hand, in_force)
            return refusal(reason, position, turn, legal=legal, why=why)
    return None


def limits_of(position: GameState | PublicView) -> tuple[Limit, ...]:
    """The limits on the next card."""
    if isinstance(position, GameState):
        return position._limits
    played = played_in(position)
    waiting = waiting_in(position)
    leader = position.leader or 0
    return limits_in_force(
        position.rules, position.hand_index, played, waiting, leader, position.table
    )


def _restrictions_of(position: GameState | PublicView) -> list[Restriction]:
    return restrictions(position.rules, played_in(position), position.leader or 0, position.table)


def waiting_in(position: GameState | PublicView) -> int:
    """The exposed cards in whose suits no trick has been led and finished."""
    if not position.rules.exposable.mask:
        return 0
    waiting = exposed_in(position)
    for trick in position.tricks:
        waiting = still_waiting(waiting, trick.cards)
    return waiting


def played_in(position: GameState | PublicView) -> int:
    """The cards in finished tricks, with any that a position left out."""
    played = position.gone.mask
    for pile in position.taken:
        played |= pile.mask
    return played


def legal_passes(view: View) -> Iterator[CardSet | tuple[Card, ...]]:
    """Every pass open to the view's seat. There are none unless it owes a pass.

    Each is a `CardSet` or, for a scatter, a tuple of cards, which comes in every order.
    """
    check_view(view)
    if view.phase is not Phase.PASSING or view.seat not in view.waiting_for:
        return iter(())
    passable = view.hand - view.rules.unpassable
    size = len(view.pass_route)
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
    return with_passes(hand, with_choice(hand.passes, seat, checked_pass(state, seat, cards)))


def checked_pass(state: GameState, seat: int, cards: Cards) -> tuple[Card, ...]:
    """The cards of a pass, if `seat` may make it. Another seat's pass makes no difference."""
    hand = state._stage.hand
    if is_scatter(hand.route):
        refuse_mapping(cards)
    chosen = read_pass(cards, hand.route)
    mask = mask_of(chosen)
    if state.phase is not Phase.PASSING:
        raise wrong_phase(state, N_("No cards can be passed now"))
    if hand.passes[seat]:
        raise refusal(Reason.ALREADY_PASSED, state, seat)
    if len(chosen) != len(hand.route):
        raise refusal(Reason.WRONG_PASS_SIZE, state, seat)
    if mask & ~hand.dealt[seat]:
        raise refusal(Reason.NOT_IN_HAND, state, seat)
    if unpassable := mask & hand.rules.unpassable.mask:
        raise refusal(Reason.MAY_NOT_BE_PASSED, state, seat, unpassable=unpassable)
    return chosen


def with_passes(hand: Hand, passes: Passes) -> GameState:
    """The state once these passes are chosen. If every seat has chosen, they are exchanged."""
    held = exchange(hand.dealt, passes, hand.route) if all(passes) else hand.dealt
    return await_passes(hand.with_secrets(hand.seed, hand.dealt, passes, held))


def await_passes(hand: Hand) -> GameState:
    """The state in which the passes that are missing are owed, or the next if there are none."""
    if not hand.route or all(hand.passes):
        return await_exposures(hand)
    return _before_play(hand, Phase.PASSING)


def expose(state: GameState, seat: int, cards: Cards) -> GameState:
    """The state after `seat` chooses what to expose, which may be nothing.

    Every seat chooses, in any order and in secret, even one with no card that it could expose. When
    the last has chosen, everybody sees the choices and play begins.

    Raises:
        IllegalMoveError: The rules refuse the choice.
        CardError: A card is unreadable, or is named twice.
    """
    check_state(state)
    hand = state._stage.hand
    seat = check_seat(seat, hand.rules)
    chosen = mask_of(distinct(cards))
    if state.phase is not Phase.EXPOSING:
        raise wrong_phase(state, N_("No cards can be exposed now"))
    if hand.exposures[seat] is not None:
        raise refusal(Reason.ALREADY_EXPOSED, state, seat)
    if chosen & ~hand.held[seat]:
        raise refusal(Reason.NOT_IN_HAND, state, seat)
    if unexposable := chosen & ~hand.rules.exposable.mask:
        raise refusal(Reason.MAY_NOT_BE_EXPOSED, state, seat, unexposable=unexposable)
    return await_exposures(evolve(hand, exposures=with_choice(hand.exposures, seat, chosen)))


def await_exposures(hand: Hand) -> GameState:
    """The state in which some seats have yet to choose. Once all have, play begins."""
    return _before_play(hand, Phase.EXPOSING) if None in hand.exposures else begin_play(hand)


def with_choice(choices: tuple[T, ...], seat: int, choice: T) -> tuple[T, ...]:
    return (*choices[:seat], choice, *choices[seat + 1 :])


def _before_play(hand: Hand, phase: Phase) -> GameState:
    return GameState(_first_stage(hand, phase, leader=0, waiting=0), ())


def _first_stage(hand: Hand, phase: Phase, leader: int, waiting: int) -> Stage:
    rules = hand.rules
    gone = 0
    taken = (NO_CARDS,) * rules.players
    points = (0,) * rules.players
    if position := hand.position:
        gone = position.gone
        taken = tuple(map(card_set, position.taken))
        points = points_in_each(position.taken, rules)
    status = Status(phase, hand.sheet_before, hand.totals_before)
    return Stage(hand, status, leader, (), taken, points, gone, FULL_DECK ^ gone, waiting)


_StateDraft = draft_of(GameState)


def play_card(state: GameState, card: Card | str, *, seat: int | None = None) -> GameState:
    """The state after the seat in turn plays `card`. A full trick is taken, a last one scored.

    Args:
        state: The state before.
        card: The card, or its text.
        seat: Who is playing it. A server gives this, to have the turn checked.

    Raises:
        IllegalMoveError: The rules refuse the card.
    """
    if type(card) is not Card:
        card = as_card(card)
    if not (isinstance(state, GameState) and state._legal & card._bit):
        _refuse_card(state, card, seat)
    if seat is not None and check_seat(seat, state.rules) != state.turn:
        raise refusal(Reason.OUT_OF_TURN, state, seat)

    stage = state._stage
    hand = stage.hand
    rules = hand.rules
    players = rules.players
    table = state._table + (card,)  # noqa: RUF005 (unpacking takes twice as long)
    on_table = len(table)
    if on_table == players:
        stage = _after_trick(stage, table)
        table = ()
        on_table = 0

    leader = stage.leader
    legal = hand.held[(leader + on_table) % players] & stage.unplayed
    if not legal:
        return _end_play(stage, None)
    limits = state._limits
    if on_table < 2 or rules.restrict is not None:  # Ours are the same for all who follow.
        limits = limits_in_force(rules, hand.index, stage.played, stage.waiting, leader, table)
    for _, allowed, binding in limits:  # As `narrow` does, but a call would take a tenth longer.
        if legal & binding:
            legal &= allowed
    after = _StateDraft()
    after._stage = stage
    after._table = table
    after._limits = limits
    after._legal = legal
    after.__class__ = GameState
    return after  # type: ignore[no-any-return]


def play_tricks(state: GameState, plays: tuple[Card, ...]) -> GameState | None:
    """The state after whole tricks from a lead, or `None` if the rules refuse any of their cards.

    It makes none of the states between, and so takes half the time of `play_card`.
    """
    stage = state._stage
    hand = stage.hand
    rules = hand.rules
    players = rules.players
    leader = stage.leader
    played = stage.played
    waiting = stage.waiting
    finished = list(stage.tricks)
    piles = [pile.mask for pile in stage.taken]
    hands = hand.held * 2  # So that the seats after a leader need no modulo.
    for first in range(0, len(plays), players):
        cards = plays[first : first + players]
        unplayed = FULL_DECK ^ played
        on_table = 0
        for place, card in enumerate(cards):
            if place < 2 or rules.restrict is not None:
                limits = limits_in_force(rules, hand.index, played, waiting, leader, cards[:place])
            if not narrow(hands[leader + place] & unplayed, limits) & card._bit:
                return None
            on_table |= card._bit
        finished.append(trick := take_trick(cards, leader, rules))
        leader = trick.winner
        piles[leader] |= on_table
        played |= on_table
        waiting = waiting and still_waiting(waiting, cards)
    taken = tuple(map(card_set, piles))
    points = points_in_each(tuple(piles), rules)
    unplayed = FULL_DECK ^ played
    return _at_lead(
        Stage(hand, stage.status, leader, tuple(finished), taken, points, played, unplayed, waiting)
    )


def choose_moon(state: GameState, choice: MoonChoice, *, seat: int | None = None) -> GameState:
    """Score a moon under `moon="choice"`: `"add"` to the others, or `"subtract"` from the shooter.

    Args:
        state: The state before.
        choice: What the shooter chooses.
        seat: Who is choosing. A server gives this, to have it checked that they are the shooter.

    Raises:
        IllegalMoveError: No moon is waiting for this seat's choice.
    """
    check_state(state)
    seat = None if seat is None else check_seat(seat, state.rules)
    if state.phase is not Phase.MOON_CHOICE:
        raise wrong_phase(state, N_("There is no moon to choose for"))
    if seat is not None and seat not in state.waiting_for:
        raise refusal(Reason.OUT_OF_TURN, state, seat)
    return _end_play(state._stage, one_of(choice, "The choice", MOON_CHOICES))


def begin_play(hand: Hand) -> GameState:
    """The state at the opening lead or, for a position, at the start of its trick."""
    leader = first_leader(hand.rules, hand.index, hand.held, hand.position, hand.opener)
    return _at_lead(_first_stage(hand, Phase.PLAYING, leader, hand.exposed))


def _at_lead(stage: Stage) -> GameState:
    """The state in which the next trick is to be led or, if there is none, the hand is over."""
    hand = stage.hand
    held = hand.held[stage.leader] & stage.unplayed
    if not held:
        return _end_play(stage, None)
    limits = limits_in_force(hand.rules, hand.index, stage.played, stage.waiting, stage.leader, ())
    return GameState(stage, (), limits, narrow(held, limits))


def _refuse_card(state: GameState, card: Card, seat: int | None) -> NoReturn:
    check_state(state)
    seat = None if seat is None else check_seat(seat, state.rules)
    error = card_refusal(state, card, seat)
    assert error is not None
    raise error


def _after_trick(stage: Stage, table: tuple[Card, ...]) -> Stage:
    trick = take_trick(table, stage.leader, stage.hand.rules)
    winner = trick.winner
    cards = 0
    for card in table:
        cards |= card._bit
    taken = [*stage.taken]
    taken[winner] = card_set(taken[winner].mask | cards)
    after = StageDraft()
    after.hand = stage.hand
    after.status = stage.status
    after.leader = winner
    after.tricks = stage.tricks + (trick,)  # noqa: RUF005
    after.taken = tuple(taken)
    after.points = stage.points
    if trick.points:
        points = [*stage.points]
        points[winner] += trick.points
        after.points = tuple(points)
    after.played = stage.played | cards
    after.unplayed = stage.unplayed ^ cards
    after.waiting = stage.waiting and still_waiting(stage.waiting, table)
    after.__class__ = Stage
    return after  # type: ignore[no-any-return]


def _end_play(stage: Stage, choice: MoonChoice | None) -> GameState:
    """The state after the last trick: scored, unless a shooter has yet to choose."""
    hand = stage.hand
    rules = hand.rules
    piles = stage.piles
    shooter = shooter_of(piles, rules)
    if shooter is not None and rules.moon == "choice" and choice is None:
        status = Status(Phase.MOON_CHOICE, hand.sheet_before, hand.totals_before, shooter)
    else:
        row = score_row(piles, rules, hand.totals_before, hand.index, shooter, choice, hand.exposed)
        winners = lowest(row.totals) if ends_game(row.totals, hand.index + 1, rules) else ()
        phase = Phase.GAME_OVER if winners else Phase.HAND_OVER
        status = Status(phase, (*hand.sheet_before, row), row.totals, shooter, choice, winners)
    points = points_in_each(piles, rules) if rules.kitty else stage.points
    return GameState(stage.replace(hand, status, stage.leader, points), ())


Choice: TypeAlias = Card | MoonChoice | tuple[Card, ...]
"""What a `Move` holds."""


def cards_of(choice: Choice) -> tuple[Card, ...]:
    """The card to play, or the cards to pass or to expose."""
    if isinstance(choice, Card):
        return (choice,)
    return choice if isinstance(choice, tuple) else ()


def _read_seat(seat: int) -> int:
    return whole_number(seat, "A move's seat", 0, MAX_PLAYERS - 1, HeartsError)


def _read_choice(choice: Card | Cards) -> Choice:
    if isinstance(choice, Card):
        return choice
    if isinstance(choice, str) and choice in MOON_CHOICES:
        return choice
    refuse_mapping(choice)
    cards = distinct(choice)
    if isinstance(choice, str) and len(cards) == 1:
        return cards[0]
    return tuple(sorted(cards)) if isinstance(choice, Set) else cards


@frozen
class Move:
    """What one seat chooses: `Move(0, "QS")`, `Move(1, "2C 3C 4C")` or `Move(2, "add")`.

    Attributes:
        seat: Who moves.
        choice: A card to play, a `MoonChoice`, or a tuple of cards to pass or to expose. The
            library's own tuples are sorted, unless they are scatters.
    """

    seat: int = field(converter=_read_seat)
    choice: Card | MoonChoice | tuple[Card, ...] = field(converter=_read_choice)


def available_moves(view: View) -> Iterator[Move]:
    """Every move that the view's seat may make now, in any phase. It may owe none.

    So one loop plays any game under any rules. Passes are made as they are asked for, since there
    may be many.
    """
    check_view(view)
    if view.seat not in view.waiting_for:
        return iter(())
    choices: Iterable[Card | Cards] = legal_moves(view)
    if view.phase is Phase.PASSING:
        choices = legal_passes(view)
    elif view.phase is Phase.EXPOSING:
        cards = view.hand & view.rules.exposable
        sizes = range(len(cards) + 1)
        choices = (chosen for size in sizes for chosen in combinations(cards, size))
    elif view.phase is Phase.MOON_CHOICE:
        choices = MOON_CHOICES
    return (Move(view.seat, choice) for choice in choices)


def apply_move(state: GameState, move: Move) -> GameState:
    """The state after a move of any kind. The move is checked, and so is its seat.

    Cards are read by the phase, so a single card is a pass when one card is to be passed, and is
    exposed while seats are exposing. A tuple never plays a card.

    Raises:
        IllegalMoveError: The rules refuse the move.
    """
    check_state(state)
    if not isinstance(move, Move):
        raise HeartsError(f"This needs a Move, not {a_kind(type(move))}.")
    choice = move.choice
    if isinstance(choice, str):
        return choose_moon(state, choice, seat=move.seat)
    if state.phase is Phase.EXPOSING:
        return expose(state, move.seat, cards_of(choice))
    if isinstance(choice, Card):
        if not (state.phase is Phase.PASSING and len(state.pass_route) == 1):
            return play_card(state, choice, seat=move.seat)
        choice = (choice,)
    return apply_pass(state, move.seat, choice)
