"""The rules on who opens and on which cards may be played, each stated once.

The legal cards, the reason for a refusal and what a play reveals about a hand all come from here.
"""

from collections.abc import Sequence
from typing import TypeAlias

from pyhearts.core.cards import CLUBS, FULL_DECK, HEARTS, QUEEN, SUIT_MASK, Card, cards_in
from pyhearts.core.errors import Reason
from pyhearts.core.rules import Rules

Limit: TypeAlias = tuple[Reason, int, int]
"""A reason, the cards that the limit allows, and the cards that make it bind.

A hand that holds any card of the third set may play only cards of the second.
"""


def _only(reason: Reason, allowed: int) -> tuple[Limit]:
    """The usual kind of limit, which binds every hand that can obey it."""
    return ((reason, allowed, allowed),)


_OTHER_SUITS = FULL_DECK ^ HEARTS
_FOLLOW = {suit: _only(Reason.MUST_FOLLOW_SUIT, cards) for suit, cards in SUIT_MASK.items()}
_NO_HEARTS = _only(Reason.HEARTS_NOT_BROKEN, _OTHER_SUITS)
_NO_HEARTS_BUT_TO_SPARE_THE_QUEEN = (
    (Reason.HEARTS_NOT_BROKEN, _OTHER_SUITS, _OTHER_SUITS ^ QUEEN),
)


def opening_cards(rules: Rules) -> tuple[Card, ...]:
    """The first of these that is in any hand opens. There are none if the dealer's left does."""
    if rules.opening == "left_of_dealer":
        return ()
    return cards_in(rules.deck.mask & CLUBS)[: rules.cards_in_kitty + 1]


def opener(rules: Rules, hand_index: int, held: Sequence[int]) -> int:
    """The seat that leads to the first trick."""
    for card in opening_cards(rules):
        for seat, cards in enumerate(held):
            if cards & card._bit:
                return seat
    return hand_index % rules.players


def limits_in_force(rules: Rules, table: tuple[Card, ...], played: int) -> tuple[Limit, ...]:
    """Each limit on the next card, strongest first. They depend on nothing hidden.

    `played` is the cards in finished tricks, with any that a position left out.
    """
    first_trick = not played
    found: tuple[Limit, ...] = ()
    if table:
        found = _FOLLOW[table[0].suit]
    elif first_trick and rules.opening == "lowest_club":
        for card in opening_cards(rules):
            found += _only(Reason.WRONG_OPENING_LEAD, card._bit)
    elif first_trick and rules.opening == "any_club":
        found = _only(Reason.WRONG_OPENING_LEAD, CLUBS)
    if first_trick and not rules.points_on_first_trick:
        found += _only(Reason.POINTS_ON_FIRST_TRICK, ~rules.penalty_cards.mask)
    if not table and rules.must_break_hearts and not (played & rules._heart_breakers):
        found += _NO_HEARTS_BUT_TO_SPARE_THE_QUEEN if rules.hearts_instead_of_queen else _NO_HEARTS
    return found


def narrow(hand: int, in_force: tuple[Limit, ...]) -> int:
    """The cards of `hand` that the limits leave."""
    for _, allowed, binding in in_force:
        if hand & binding:
            hand &= allowed
    return hand
