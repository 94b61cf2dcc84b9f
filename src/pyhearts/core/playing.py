"""The play of a hand, from the opening lead to its row on the sheet."""

from pyhearts._base.arguments import one_of
from pyhearts.core.cards import Card
from pyhearts.core.drafts import draft_of
from pyhearts.core.errors import Reason
from pyhearts.core.history import first_leader
from pyhearts.core.legality import card_refusal
from pyhearts.core.limits import limits_in_force, narrow
from pyhearts.core.masks import FULL_DECK
from pyhearts.core.phases import Phase
from pyhearts.core.piles import with_kitty
from pyhearts.core.refusals import refusal, wrong_phase
from pyhearts.core.rules import check_seat
from pyhearts.core.scoring import MOON_CHOICES, MoonChoice, score_row, shooter_of
from pyhearts.core.sheet import ends_game, lowest
from pyhearts.core.state import GameState, Hand, Stage, Status, check_state
from pyhearts.core.tricks import take_trick

_StageDraft, _StateDraft = draft_of(Stage), draft_of(GameState)


def play_card(state: GameState, card: Card | str, *, seat: int | None = None) -> GameState:
    """The state after the seat in turn plays `card`. A full trick is taken, a last one scored.

    Args:
        state: The state before.
        card: The card, or its text.
        seat: Who is playing it. A server gives this, to have the turn checked.

    Raises:
        IllegalMoveError: The rules refuse the card.
    """
    if not (type(state) is GameState and type(card) is Card and state._legal & card._bit):
        card = _checked(state, card, seat)
    elif seat is not None and check_seat(seat, state.rules) != state.turn:
        raise refusal(Reason.OUT_OF_TURN, state, seat)

    stage = state._stage
    rules = stage.hand.rules
    table = state._table + (card,)  # noqa: RUF005 (unpacking takes twice as long)
    broken = False  # Only a lead cares.
    if len(table) == rules.players:
        stage, table = _after_trick(stage, table), ()
        broken = rules._heart_breakers & stage.unplayed != rules._heart_breakers

    held = stage.hand.held[(stage.leader + len(table)) % rules.players] & stage.unplayed
    if not held:
        return _end_play(stage, None)
    after = _StateDraft()
    after._stage, after._table = stage, table
    after._legal = narrow(held, limits_in_force(rules, table, stage.unplayed == FULL_DECK, broken))
    after.__class__ = GameState
    return after  # type: ignore[no-any-return]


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
        raise wrong_phase(state, "There is no moon to choose for")
    if seat is not None and seat not in state.waiting_for:
        raise refusal(Reason.OUT_OF_TURN, state, seat)
    return _end_play(state._stage, one_of(choice, "The choice", MOON_CHOICES))


def begin_play(hand: Hand) -> GameState:
    """The state at the opening lead or, for a position, at the start of its trick."""
    rules, position = hand.rules, hand.position
    gone, taken = (position.gone, position.taken) if position else (0, (0,) * rules.players)
    leader = first_leader(rules, hand.index, hand.held, position)
    in_force = limits_in_force(rules, (), not gone, gone & rules._heart_breakers != 0)
    status = Status(Phase.PLAYING, hand.sheet_before, hand.totals_before)
    stage = Stage(hand, status, leader, (), taken, FULL_DECK ^ gone)
    return GameState(stage, (), narrow(hand.held[leader], in_force))


def _checked(state: GameState, card: Card | str, seat: int | None) -> Card:
    check_state(state)
    seat = None if seat is None else check_seat(seat, state.rules)
    card = Card(card)
    if error := card_refusal(state, card, seat):
        raise error
    return card


def _after_trick(stage: Stage, table: tuple[Card, ...]) -> Stage:
    trick = take_trick(table, stage.leader, stage.hand.rules)
    cards, taken = 0, [*stage.taken]
    for card in table:
        cards |= card._bit
    taken[trick.winner] |= cards
    after = _StageDraft()
    after.hand, after.status, after.leader = stage.hand, stage.status, trick.winner
    after.tricks = stage.tricks + (trick,)  # noqa: RUF005
    after.taken, after.unplayed = tuple(taken), stage.unplayed ^ cards
    after.__class__ = Stage
    return after  # type: ignore[no-any-return]


def _end_play(stage: Stage, choice: MoonChoice | None) -> GameState:
    """The state after the last trick: scored, unless a shooter has yet to choose."""
    hand, rules = stage.hand, stage.hand.rules
    piles = with_kitty(stage.taken, stage.tricks, rules)
    shooter = shooter_of(piles, rules)
    if shooter is not None and rules.moon == "choice" and choice is None:
        status = Status(Phase.MOON_CHOICE, hand.sheet_before, hand.totals_before, shooter)
    else:
        row = score_row(piles, rules, hand.totals_before, hand.index, shooter, choice)
        winners = lowest(row.totals) if ends_game(row.totals, hand.index + 1, rules) else ()
        phase = Phase.GAME_OVER if winners else Phase.HAND_OVER
        status = Status(phase, (*hand.sheet_before, row), row.totals, shooter, choice, winners)
    stage = Stage(hand, status, stage.leader, stage.tricks, stage.taken, stage.unplayed)
    return GameState(stage, (), 0)
