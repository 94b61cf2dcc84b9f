"""The errors that tell a player why a move is refused.

None names a card from another seat's hand, not even one that the player tried.
"""

from pyhearts._base.quoting import either
from pyhearts.core.errors import IllegalMoveError, Reason
from pyhearts.core.masks import cards_in, symbols
from pyhearts.core.phases import Phase
from pyhearts.core.state import GameState
from pyhearts.core.views import View

_GOING_ON = {
    Phase.PASSING: "cards are still being passed",
    Phase.PLAYING: "the hand is being played",
    Phase.MOON_CHOICE: "the shooter must choose how to score the moon",
    Phase.HAND_OVER: "the hand is over",
    Phase.GAME_OVER: "the game is over",
}
_SENTENCES = {
    Reason.OUT_OF_TURN: "It is {turn}'s turn, not {seat}'s.",
    Reason.ALREADY_PASSED: "{seat} has already passed.",
    Reason.WRONG_PASS_SIZE: "{seat} must pass exactly {pass_size}.",
    Reason.NOT_IN_HAND: "{seat} chose a card that is not in their hand.",
    Reason.MAY_NOT_BE_PASSED: "{seat} may not pass {unpassable} under these rules.",
    Reason.WRONG_OPENING_LEAD: "{seat} must open with {legal}.",
    Reason.MUST_FOLLOW_SUIT: "{seat} must follow suit: {led} were led, and {legal} can be played.",
    Reason.POINTS_ON_FIRST_TRICK: "{seat} cannot play points on the first trick.",
    Reason.HEARTS_NOT_BROKEN: "{seat} cannot lead a heart until hearts are broken.",
    Reason.NOTHING_TO_UNDO: "{seat} has no move that can be taken back.",
}


def wrong_phase(source: GameState | View, refused: str) -> IllegalMoveError:
    error = IllegalMoveError(Reason.WRONG_PHASE, f"{refused}: {_GOING_ON[source.phase]}.")
    error.phase, error.players = source.phase, source.rules.players
    return error


def refusal(
    reason: Reason, source: GameState | View, seat: int, *, legal: int = 0, unpassable: int = 0
) -> IllegalMoveError:
    rules = source.rules
    turn = source.waiting_for[0] if reason is Reason.OUT_OF_TURN else None
    led = source.table[0].suit if reason is Reason.MUST_FOLLOW_SUIT else None
    size = len(source.pass_route) if reason is Reason.WRONG_PASS_SIZE else None
    template = _SENTENCES[reason].format(
        seat=f"{{{seat}}}",
        turn=f"{{{turn}}}",
        pass_size="1 card" if size == 1 else f"{size} cards",
        led=led and led.name.lower(),
        legal=legal and either(symbols(legal).split()),
        unpassable=unpassable and either(symbols(unpassable).split()),
    )
    sentence = template.format(*map(rules.seat_name, range(rules.players)))
    error = IllegalMoveError(reason, sentence[0].upper() + sentence[1:], template)
    error.phase, error.seat, error.turn = source.phase, seat, turn
    error.players, error.suit_led, error.pass_size = rules.players, led, size
    error.legal, error.unpassable = cards_in(legal), cards_in(unpassable)
    return error
