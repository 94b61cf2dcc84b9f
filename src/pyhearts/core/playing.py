"""The play of a hand, from the opening lead to its row on the sheet."""

from attrs import evolve

from pyhearts._base.arguments import one_of
from pyhearts.core.cards import Card
from pyhearts.core.drafts import draft_of
from pyhearts.core.errors import Reason
from pyhearts.core.legality import card_refusal
from pyhearts.core.limits import limits, narrow, opener
from pyhearts.core.masks import FULL_DECK, mask_of
from pyhearts.core.refusals import refusal, wrong_phase
from pyhearts.core.rules import check_seat
from pyhearts.core.scoring import MOON_CHOICES, MoonChoice, hand_scores, shooter_of
from pyhearts.core.sheet import SheetRow, add_scores, ends_game, lowest
from pyhearts.core.state import Game, GameState, Phase, Stage, check_state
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
    game = stage.game
    rules = game.rules
    table = state._table + (card,)  # noqa: RUF005 (unpacking takes twice as long)
    broken = False  # Only a lead cares.
    if len(table) == rules.players:
        stage, table = _after_trick(stage, table), ()
        if len(stage.tricks) == rules.hand_size:
            return _end_play(stage)
        broken = rules._heart_breakers & stage.unplayed != rules._heart_breakers

    hand = game.held[(stage.leader + len(table)) % rules.players] & stage.unplayed
    after = _StateDraft()
    after._stage, after._table = stage, table
    after._legal = narrow(hand, limits(rules, table, not stage.tricks, broken))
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
    choice = one_of(choice, "The choice", MOON_CHOICES)
    return _score(state._stage, state._stage.leader, choice)


def begin_play(game: Game) -> GameState:
    """The state at the opening lead."""
    leader = opener(game.rules, game.start.hand_index + len(game.past), game.held)
    legal = narrow(game.held[leader], limits(game.rules, (), first_trick=True, hearts_broken=False))
    return GameState(Stage(game, leader, (), FULL_DECK), (), legal)


def _checked(state: GameState, card: Card | str, seat: int | None) -> Card:
    check_state(state)
    seat = None if seat is None else check_seat(seat, state.rules)
    card = Card(card)
    if error := card_refusal(state, card, seat):
        raise error
    return card


def _after_trick(stage: Stage, table: tuple[Card, ...]) -> Stage:
    trick = take_trick(table, stage.leader, stage.game.rules)
    after = _StageDraft()
    after.game, after.leader = stage.game, trick.winner
    after.tricks = stage.tricks + (trick,)  # noqa: RUF005
    after.unplayed = stage.unplayed ^ mask_of(table)
    after.__class__ = Stage
    return after  # type: ignore[no-any-return]


def _end_play(stage: Stage) -> GameState:
    shooter = shooter_of(stage.tricks, stage.game.rules)
    if shooter is None or stage.game.rules.moon != "choice":
        return _score(stage, shooter, None)
    # The shooter stands as the leader: the seat that acts next.
    game = evolve(stage.game, phase=Phase.MOON_CHOICE)
    return GameState(Stage(game, shooter, stage.tricks, stage.unplayed), (), 0)


def _score(stage: Stage, shooter: int | None, choice: MoonChoice | None) -> GameState:
    game = stage.game
    scores = hand_scores(stage.tricks, game.rules, shooter, choice)
    totals = add_scores(game.totals, scores, game.rules)
    over = ends_game(totals, game.start.hand_index + len(game.past) + 1, game.rules)
    game = evolve(
        game,
        phase=Phase.GAME_OVER if over else Phase.HAND_OVER,
        sheet=game.sheet + (SheetRow(scores, totals, shooter),),  # noqa: RUF005
        totals=totals,
        moon_choice=choice,
        winners=lowest(totals) if over else (),
    )
    return GameState(Stage(game, stage.leader, stage.tricks, stage.unplayed), (), 0)
