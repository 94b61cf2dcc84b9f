"""The sentences that tell a player why a move is refused.

None names a card from another seat's hand, not even one that the player tried.
"""

from pyhearts._base.quoting import either
from pyhearts.core.errors import IllegalMoveError, Reason
from pyhearts.core.masks import cards_in
from pyhearts.core.state import GameState, Phase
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
    Reason.WRONG_OPENING_LEAD: "{seat} must open with {legal}.",
    Reason.MUST_FOLLOW_SUIT: "{seat} must follow suit: {led} were led, and {legal} can be played.",
    Reason.POINTS_ON_FIRST_TRICK: "{seat} cannot play points on the first trick.",
    Reason.HEARTS_NOT_BROKEN: "{seat} cannot lead a heart until hearts are broken.",
}


def wrong_phase(position: GameState | View, refused: str) -> IllegalMoveError:
    return IllegalMoveError(Reason.WRONG_PHASE, f"{refused}: {_GOING_ON[position.phase]}.")


def refusal(
    reason: Reason, position: GameState | View, seat: int, legal: int = 0
) -> IllegalMoveError:
    rules, turn, table = position.rules, position.waiting_for[0], position.table
    template = _SENTENCES[reason].format(
        seat=f"{{{seat}}}",
        turn=f"{{{turn}}}",
        pass_size="1 card" if rules.pass_count == 1 else f"{rules.pass_count} cards",
        led=table[0].suit.name.lower() if table else None,
        legal=either(card.symbol for card in cards_in(legal)) if legal else None,
    )
    sentence = template.format(*map(rules.seat_name, range(rules.players)))
    return IllegalMoveError(reason, sentence[0].upper() + sentence[1:], template)
