"""The error that tells a player why a move is refused, and its one wording.

No sentence names a card from another seat's hand, not even one that the player tried. `render`
translates these same sentences.
"""

from collections.abc import Sequence

from pyhearts._base.text import N_, either
from pyhearts.core.arguments import in_order
from pyhearts.core.cards import Card, Suit, cards_in
from pyhearts.core.errors import HeartsError, Reason
from pyhearts.core.state import GameState, Phase
from pyhearts.core.views import View

WRONG_PHASE_SENTENCES = {
    Phase.PASSING: N_("{refused}: cards are still being passed."),
    Phase.EXPOSING: N_("{refused}: the players are choosing what to expose."),
    Phase.PLAYING: N_("{refused}: the hand is being played."),
    Phase.MOON_CHOICE: N_("{refused}: the shooter must choose how to score the moon."),
    Phase.HAND_OVER: N_("{refused}: the hand is over."),
    Phase.GAME_OVER: N_("{refused}: the game is over."),
}
MOVE_SENTENCES = {
    Reason.OUT_OF_TURN: N_("It is {turn}'s turn, not {seat}'s."),
    Reason.ALREADY_PASSED: N_("{seat} has already passed."),
    Reason.ALREADY_EXPOSED: N_("{seat} has already chosen what to expose."),
    Reason.WRONG_PASS_SIZE: N_("{seat} must pass exactly {pass_size}."),
    Reason.NOT_IN_HAND: N_("{seat} chose a card that is not in their hand."),
    Reason.MAY_NOT_BE_PASSED: N_("{seat} may not pass {cards} under these rules."),
    Reason.MAY_NOT_BE_EXPOSED: N_("{seat} may not expose {cards} under these rules."),
    Reason.WRONG_OPENING_LEAD: N_("{seat} must open with {cards}."),
    Reason.MUST_FOLLOW_SUIT: N_(
        "{seat} must follow suit: {suit} were led, and {cards} can be played."
    ),
    Reason.POINTS_ON_FIRST_TRICK: N_("{seat} cannot play points on the first trick."),
    Reason.HEARTS_NOT_BROKEN: N_("{seat} cannot lead a heart until hearts are broken."),
    Reason.EXPOSED_TOO_EARLY: N_(
        "{seat} must keep an exposed card until a trick led in its suit has been finished."
    ),
    Reason.NOTHING_TO_UNDO: N_("{seat} has no move that can be taken back."),
}


class IllegalMoveError(HeartsError):
    """A move that the rules refuse. Its text is a sentence to show the player.

    Its attributes hold the facts of that sentence, so that an app can word its own. None of them
    shows a card from another seat's hand.

    Attributes:
        reason: Which rule refused the move.
        phase: The phase in which the move was tried.
        players: The size of the table, on which the seats' names depend.
        seat: The seat whose move was refused. `None` for `wrong_phase`.
        turn: The seat that must act instead, for `out_of_turn`.
        suit_led: The suit to follow, for `must_follow_suit`.
        legal: The cards that the seat may play instead, where it holds the card that it tried.
        pass_size: The number of cards to pass, for `wrong_pass_size`.
        unpassable: The chosen cards that must stay, for `may_not_be_passed`.
        unexposable: The chosen cards that must stay hidden, for `may_not_be_exposed`.
    """

    phase: Phase | None = None
    players: int | None = None
    seat: int | None = None
    turn: int | None = None
    suit_led: Suit | None = None
    legal: tuple[Card, ...] = ()
    pass_size: int | None = None
    unpassable: tuple[Card, ...] = ()
    unexposable: tuple[Card, ...] = ()
    _refused: str = ""  # What cannot be done, for `wrong_phase`.

    def __init__(self, reason: "Reason | IllegalMoveError", message: str = "") -> None:
        if isinstance(reason, IllegalMoveError):  # Gymnasium rebuilds a worker's error this way.
            super().__init__(*reason.args)
            vars(self).update(vars(reason))
            return
        # Both go into `args`, from which pickle and copy rebuild an exception.
        super().__init__(reason, message)
        self.reason: Reason = reason

    def with_names(self, names: Sequence[str]) -> str:
        """The sentence with the players' own names, one for each seat, in place of the seats'."""
        names = in_order(names, "names", 52)
        if self.seat is None or self.reason is Reason.RESTRICTED:
            return str(self)
        if len(names) != self.players:
            raise HeartsError(f"names must be {self.players} names, one a seat, not {len(names)}.")
        cards = [card.symbol for card in self.unpassable or self.unexposable or self.legal]
        return MOVE_SENTENCES[self.reason].format(
            seat=names[self.seat],
            turn=names[self.turn or 0],
            pass_size="1 card" if self.pass_size == 1 else f"{self.pass_size} cards",
            suit=self.suit_led and self.suit_led.name.lower(),
            cards=cards and either(cards),
        )

    def __str__(self) -> str:
        return str(self.args[1])


def wrong_phase(source: GameState | View, refused: str) -> IllegalMoveError:
    """`refused` says what cannot be done. Mark it with `N_`, so that it is translated."""
    sentence = WRONG_PHASE_SENTENCES[source.phase].format(refused=refused)
    error = IllegalMoveError(Reason.WRONG_PHASE, sentence)
    error.phase = source.phase
    error.players = source.rules.players
    error._refused = refused
    return error


def refusal(
    reason: Reason,
    source: GameState | View,
    seat: int,
    *,
    legal: int = 0,
    unpassable: int = 0,
    unexposable: int = 0,
    why: str = "",
) -> IllegalMoveError:
    """`why` is the whole sentence for `restricted`, which a user's function words."""
    rules = source.rules
    error = IllegalMoveError(reason, why)
    error.phase = source.phase
    error.players = rules.players
    error.seat = seat
    error.turn = source.waiting_for[0] if reason is Reason.OUT_OF_TURN else None
    error.suit_led = source.table[0].suit if reason is Reason.MUST_FOLLOW_SUIT else None
    error.pass_size = len(source.pass_route) if reason is Reason.WRONG_PASS_SIZE else None
    error.legal = cards_in(legal)
    error.unpassable = cards_in(unpassable)
    error.unexposable = cards_in(unexposable)
    if not why:
        sentence = error.with_names([rules.seat_name(each) for each in range(rules.players)])
        error.args = (reason, sentence[0].upper() + sentence[1:])
    return error
