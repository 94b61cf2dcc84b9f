"""Sets of cards as raw ints, in which bit `i` is the card with index `i`."""

from collections.abc import Iterable

from pyhearts.core.cards import ALL_CARDS, Card, Suit

FULL_DECK = (1 << 52) - 1
SUIT_MASK = {suit: 0x1FFF << 13 * position for position, suit in enumerate(Suit)}
CLUBS, DIAMONDS, HEARTS, SPADES = SUIT_MASK.values()
QUEEN = Card.QUEEN_OF_SPADES._bit


def mask_of(cards: Iterable[Card]) -> int:
    mask = 0
    for card in cards:
        mask |= card._bit
    return mask


# A memo of the cards in each mask within one suit, so of 4 x 8,192 at most.
_holdings: dict[int, tuple[Card, ...]] = {0: ()}


def cards_in(mask: int) -> tuple[Card, ...]:
    """The cards of a mask, in index order."""
    try:
        return _holdings.get(mask) or (
            _holdings[mask & CLUBS]
            + _holdings[mask & DIAMONDS]
            + _holdings[mask & HEARTS]
            + _holdings[mask & SPADES]
        )
    except KeyError as unseen:
        holding = unseen.args[0]
    top = holding.bit_length() - 1
    _holdings[holding] = (*cards_in(holding ^ 1 << top), ALL_CARDS[top])
    return cards_in(mask)


def symbols(mask: int) -> str:
    """The cards of a mask, for a message."""
    return " ".join(card.symbol for card in cards_in(mask))
