"""Says why a card that a player reports cannot have been played."""

from collections.abc import Iterable

from pyhearts.core.cards import Card
from pyhearts.core.errors import Reason
from pyhearts.knowledge.clues import Clues

_SHOWS = {
    Reason.WRONG_OPENING_LEAD: "no card with which the rules open",
    Reason.MUST_FOLLOW_SUIT: "none of the suit led",
    Reason.POINTS_ON_FIRST_TRICK: "nothing but points to play on the first trick",
    Reason.HEARTS_NOT_BROKEN: "nothing but hearts to lead before they are broken",
}


def nothing_fits(shown: list[Reason]) -> str:
    if not shown:
        return "The other seats could not then hold the cards that are left."
    hand = " and ".join(_SHOWS[reason] for reason in dict.fromkeys(shown))
    return f"That shows a hand with {hand}, and no deal allows one."


def not_held(steps: Iterable[Clues], player: int, card: Card) -> str:
    """Why `player` cannot hold `card`: the step at which that became known."""
    clues = next(clues for clues in steps if not clues.possible[player] & card._bit)
    rules = clues.rules
    if clues.plays:
        trick = (len(clues.plays) - 1) // rules.players + 1
        return f"Their {clues.plays[-1].symbol} in trick {trick} showed that they do not hold it."
    holders = [seat for seat, cards in enumerate(clues.possible) if cards & card._bit]
    if not holders:
        return (
            "It is gone." if card in rules.deck else "The deck under these rules does not have it."
        )
    if holders == [clues.kitty]:
        return "It is in the kitty."
    return f"It is in the hand of {rules.seat_name(holders[0])}."
