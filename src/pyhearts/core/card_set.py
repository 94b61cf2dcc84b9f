"""An immutable set of cards, and the reading of any argument that holds cards."""

from collections.abc import Iterable, Iterator, Set
from typing import Any, TypeAlias

from attrs import frozen

from pyhearts._base.arguments import in_order, is_iterable, whole_number
from pyhearts._base.quoting import quote
from pyhearts.core.cards import Card, Suit
from pyhearts.core.errors import CardError, CardReason
from pyhearts.core.masks import FULL_DECK, SUIT_MASK, cards_in, mask_of
from pyhearts.core.notation import read_cards

Cards: TypeAlias = Iterable[Card | str] | str
"""An iterable of cards or their texts, or one string that lists them."""


@frozen(init=False, eq=False, repr=False, weakref_slot=False)
class CardSet(Set[Card]):
    """An immutable set of cards, iterated in index order: `CardSet("QS 2c, 10♥")`.

    The operators of a set work, and take cards in any form: `hand - "QS"`, `"QS" in hand`.

    Attributes:
        mask: The set as an int, in which bit `card.index` stands for `card`.

    Raises:
        CardError: The text holds something that is not a card, or names a card twice.
    """

    mask: int

    def __init__(self, cards: Cards = ()) -> None:
        object.__setattr__(self, "mask", _mask(cards))

    @classmethod
    def from_mask(cls, mask: int) -> "CardSet":
        """The set with this `mask`."""
        return card_set(whole_number(mask, "A mask", 0, FULL_DECK, CardError))

    def of_suit(self, suit: Suit | str) -> "CardSet":
        """The cards of one suit."""
        return card_set(self.mask & SUIT_MASK[suit if type(suit) is Suit else Suit(suit)])

    def __contains__(self, card: object) -> bool:
        if isinstance(card, str):
            card = Card(card)
        return isinstance(card, Card) and self.mask & card._bit != 0

    def __iter__(self) -> Iterator[Card]:
        return iter(cards_in(self.mask))

    def __reversed__(self) -> Iterator[Card]:
        return reversed(cards_in(self.mask))

    def __len__(self) -> int:
        return self.mask.bit_count()

    def __and__(self, other: Iterable[Any]) -> "CardSet":
        return card_set(self.mask & _mask(other))

    def __or__(self, other: Iterable[Any]) -> "CardSet":
        return card_set(self.mask | _mask(other))

    def __xor__(self, other: Iterable[Any]) -> "CardSet":
        return card_set(self.mask ^ _mask(other))

    def __sub__(self, other: Iterable[Any]) -> "CardSet":
        return card_set(self.mask & ~_mask(other))

    def __rsub__(self, other: Iterable[Any]) -> "CardSet":
        return card_set(_mask(other) & ~self.mask)

    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__

    def isdisjoint(self, other: Iterable[Any]) -> bool:
        """Whether the two have no card in common."""
        return not self & other

    def __le__(self, other: Iterable[Any]) -> bool:
        return not self - other

    def __lt__(self, other: Iterable[Any]) -> bool:
        cards = CardSet(other)
        return self <= cards and self != cards

    def __ge__(self, other: Iterable[Any]) -> bool:
        return CardSet(other) <= self

    def __gt__(self, other: Iterable[Any]) -> bool:
        return CardSet(other) < self

    def __eq__(self, other: object) -> bool:
        if isinstance(other, CardSet):
            return self.mask == other.mask
        return frozenset(self) == other

    def __hash__(self) -> int:
        # It equals a frozenset of the same cards, so it must hash as one.
        return hash(frozenset(self))

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def __repr__(self) -> str:
        return f"CardSet({str(self)!r})"

    def _repr_svg_(self) -> str:
        from pyhearts import render

        return render.svg(self)


def card_set(mask: int) -> CardSet:
    """The set for a mask that the core made, and so needs no check."""
    cards = _new(CardSet)
    _set_mask(cards, mask)
    return cards


# Every view makes several sets, and these save looking the two steps up for each.
_new, _set_mask = object.__new__, vars(CardSet)["mask"].__set__


def read(cards: Cards) -> Iterator[Card]:
    """Each card that an argument holds, repeats included."""
    if isinstance(cards, str):
        return map(Card, read_cards(cards))
    if isinstance(cards, Card):
        return iter((cards,))
    if not is_iterable(cards):
        raise CardError(f"{quote(cards)} is not a list of cards.")
    return (card if type(card) is Card else Card(card) for card in cards)


def distinct(cards: Cards) -> tuple[Card, ...]:
    """The cards of an argument in which none may come twice."""
    found, seen = [], 0
    for card in read(cards):
        if seen & card._bit:
            where = f" in {quote(cards)}" if isinstance(cards, str) else ""
            message = f"{card.symbol} is named twice{where}."
            raise CardError(message, reason=CardReason.NAMED_TWICE, text=card.symbol)
        seen |= card._bit
        found.append(card)
    return tuple(found)


def distinct_in_order(cards: Cards, name: str) -> tuple[Card, ...]:
    """The same, where the order matters and a set will not do."""
    return distinct(cards if isinstance(cards, str) else in_order(cards, name, 52, CardError))


def _mask(cards: Cards) -> int:
    if isinstance(cards, CardSet):
        return cards.mask
    return mask_of(distinct(cards) if isinstance(cards, str) else read(cards))
