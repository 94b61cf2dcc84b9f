"""The rules on who opens and on which cards may be played, each stated once.

The legal cards, the reason for a refusal and what a play reveals about a hand all come from here.
"""

from collections.abc import Sequence
from typing import TypeAlias

from pyhearts.core.cards import (
    ALL_CARDS,
    CLUBS,
    FULL_DECK,
    HEARTS,
    QUEEN,
    SUIT_MASK,
    Card,
    card_set,
    cards_in,
    mask_of,
)
from pyhearts.core.custom_rules import PlayContext, Restriction, WrongAnswerError, ask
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
_FOLLOW = tuple(_only(Reason.MUST_FOLLOW_SUIT, SUIT_MASK[lead.suit]) for lead in ALL_CARDS)
_NO_HEARTS = _only(Reason.HEARTS_NOT_BROKEN, _OTHER_SUITS)
_NO_HEARTS_BUT_TO_SPARE_THE_QUEEN = (
    (Reason.HEARTS_NOT_BROKEN, _OTHER_SUITS, _OTHER_SUITS ^ QUEEN),
)


def opens_by_last_queen(rules: Rules, hand_index: int) -> bool:
    return rules.opening == "last_queen" and hand_index > 0


def opening_cards(rules: Rules, hand_index: int = 0) -> tuple[Card, ...]:
    """The first of these that is in any hand opens. There are none if no card decides that."""
    if rules.opening == "left_of_dealer" or opens_by_last_queen(rules, hand_index):
        return ()
    return cards_in(rules.deck.mask & CLUBS)[: rules.cards_in_kitty + 1]


def opener(rules: Rules, hand_index: int, held: Sequence[int]) -> int:
    """The seat that leads to the first trick, unless somebody took Q♠ for `"last_queen"`."""
    for card in opening_cards(rules, hand_index):
        for seat, cards in enumerate(held):
            if cards & card._bit:
                return seat
    return hand_index % rules.players


def still_waiting(waiting: int, trick: Sequence[Card]) -> int:
    """The exposed cards that wait for a trick led in their suit, once this one is finished."""
    return waiting & ~SUIT_MASK[trick[0].suit]


def limits_in_force(
    rules: Rules, hand_index: int, played: int, waiting: int, leader: int, table: tuple[Card, ...]
) -> tuple[Limit, ...]:
    """Each limit on the next card, strongest first. They depend on nothing hidden.

    Args:
        rules: The rules.
        hand_index: The number of the hand.
        played: The cards in finished tricks, with any that a position left out.
        waiting: The exposed cards in whose suits no trick has been led and finished.
        leader: The seat that leads, or has led, to the trick in play.
        table: The cards of that trick.
    """
    found: tuple[Limit, ...] = _FOLLOW[table[0].index] if table else ()
    if not played:
        if not table:
            found = _opening_lead(rules, hand_index)
        if not rules.points_on_first_trick:
            found += _only(Reason.POINTS_ON_FIRST_TRICK, ~rules.penalty_cards.mask)
    if not table and rules.must_break_hearts and not (played & rules._heart_breakers):
        found += _NO_HEARTS_BUT_TO_SPARE_THE_QUEEN if rules.hearts_instead_of_queen else _NO_HEARTS
    if waiting:
        # An exposed card may be discarded, and played when it is the only choice in its suit.
        held_back = (waiting & SUIT_MASK[table[0].suit]) if table else waiting
        for card in cards_in(held_back):
            found += ((Reason.EXPOSED_TOO_EARLY, ~card._bit, SUIT_MASK[card.suit] ^ card._bit),)
    if rules.restrict is not None:
        for own in restrictions(rules, played, leader, table):
            found += _only(Reason.RESTRICTED, own.allowed.mask)
    return found


def _opening_lead(rules: Rules, hand_index: int) -> tuple[Limit, ...]:
    if rules.opening == "any_club":
        return _only(Reason.WRONG_OPENING_LEAD, CLUBS)
    found: tuple[Limit, ...] = ()
    for card in opening_cards(rules, hand_index):
        found += _only(Reason.WRONG_OPENING_LEAD, card._bit)
    return found


def restrictions(
    rules: Rules, played: int, leader: int, table: tuple[Card, ...]
) -> list[Restriction]:
    """What the rules' `restrict` function says of the next card, strongest first."""
    assert rules.restrict is not None
    broken = ((played | mask_of(table)) & rules._heart_breakers) != 0
    context = PlayContext(table, leader, not played, card_set(played), broken)
    return ask("restrict", rules.restrict, context, _read_restrictions)


def _read_restrictions(answer: object) -> list[Restriction]:
    found = []
    for each in answer if isinstance(answer, list | tuple) else [answer]:
        if each is None:
            continue
        if not isinstance(each, Restriction):
            raise WrongAnswerError("It must return a Restriction, None, or a list of those.")
        if not (isinstance(each.why, str) and each.why):
            raise WrongAnswerError("Its `why` must be a sentence.")
        found.append(each)
    return found


def narrow(hand: int, in_force: tuple[Limit, ...]) -> int:
    """The cards of `hand` that the limits leave."""
    for _, allowed, binding in in_force:
        if hand & binding:
            hand &= allowed
    return hand
