"""Suits, ranks, the 52 cards, and sets of them.

Inside the library a set of cards is often a mask: an int in which bit `i` is the card of index `i`.
"""

from collections.abc import Container, Iterable, Iterator, Mapping, Set
from enum import Enum, IntEnum, StrEnum
from functools import total_ordering
from typing import TYPE_CHECKING, Any, Self, TypeAlias, TypeVar, overload

from attrs import frozen

from pyhearts._base.drafts import draft_of
from pyhearts._base.text import quote
from pyhearts.core.arguments import in_order, whole_number
from pyhearts.core.errors import CardError, CardReason, card_error
from pyhearts.core.notation import (
    RANK_LETTERS,
    USUAL_SPELLINGS,
    read_card,
    read_cards,
    read_rank,
    read_suit,
)

T = TypeVar("T")


class Suit(StrEnum):
    """A suit. `Suit("♠")` and `Suit("spades")` parse."""

    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    @property
    def symbol(self) -> str:
        """The suit's sign, such as `"♠"`."""
        return "♣♦♥♠"["CDHS".index(self)]

    def __repr__(self) -> str:
        return f"Suit.{self.name}"

    @classmethod
    def _missing_(cls, value: object) -> "Suit":
        if isinstance(value, str) and (letter := read_suit(value)):
            return cls(letter)
        raise _unknown(value, "suit: suits are C, D, H and S", CardReason.UNKNOWN_SUIT)


class Rank(IntEnum):
    """A rank, from 2 to 14: aces are high. `Rank("Q")` parses."""

    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14

    if TYPE_CHECKING:

        def __new__(cls, value: int | str) -> Self: ...

    @property
    def symbol(self) -> str:
        """The rank as a card's corner shows it, such as `"10"` or `"Q"`."""
        return RANK_LETTERS[self - 2].replace("T", "10")

    def __repr__(self) -> str:
        return f"Rank.{self.name}"

    @classmethod
    def _missing_(cls, value: object) -> "Rank":
        if isinstance(value, str) and (letter := read_rank(value)):
            return cls(RANK_LETTERS.index(letter) + 2)
        raise _unknown(value, "rank: ranks are 2-10, J, Q, K and A", CardReason.UNKNOWN_RANK)


@total_ordering
class Card(Enum):
    """One of the 52 cards, such as `Card.QUEEN_OF_SPADES`. `Card("q♠")` parses.

    Its value and its `str` are a two-letter code, such as `"QS"` or `"TH"`. Cards sort by index.

    Attributes:
        suit: The card's suit.
        rank: The card's rank.
        index: 0 to 51: clubs, diamonds, hearts, spades, each from the 2 to the ace.
        symbol: The card as people write it, such as `"Q♠"` or `"10♥"`.
    """

    TWO_OF_CLUBS = "2C"
    THREE_OF_CLUBS = "3C"
    FOUR_OF_CLUBS = "4C"
    FIVE_OF_CLUBS = "5C"
    SIX_OF_CLUBS = "6C"
    SEVEN_OF_CLUBS = "7C"
    EIGHT_OF_CLUBS = "8C"
    NINE_OF_CLUBS = "9C"
    TEN_OF_CLUBS = "TC"
    JACK_OF_CLUBS = "JC"
    QUEEN_OF_CLUBS = "QC"
    KING_OF_CLUBS = "KC"
    ACE_OF_CLUBS = "AC"

    TWO_OF_DIAMONDS = "2D"
    THREE_OF_DIAMONDS = "3D"
    FOUR_OF_DIAMONDS = "4D"
    FIVE_OF_DIAMONDS = "5D"
    SIX_OF_DIAMONDS = "6D"
    SEVEN_OF_DIAMONDS = "7D"
    EIGHT_OF_DIAMONDS = "8D"
    NINE_OF_DIAMONDS = "9D"
    TEN_OF_DIAMONDS = "TD"
    JACK_OF_DIAMONDS = "JD"
    QUEEN_OF_DIAMONDS = "QD"
    KING_OF_DIAMONDS = "KD"
    ACE_OF_DIAMONDS = "AD"

    TWO_OF_HEARTS = "2H"
    THREE_OF_HEARTS = "3H"
    FOUR_OF_HEARTS = "4H"
    FIVE_OF_HEARTS = "5H"
    SIX_OF_HEARTS = "6H"
    SEVEN_OF_HEARTS = "7H"
    EIGHT_OF_HEARTS = "8H"
    NINE_OF_HEARTS = "9H"
    TEN_OF_HEARTS = "TH"
    JACK_OF_HEARTS = "JH"
    QUEEN_OF_HEARTS = "QH"
    KING_OF_HEARTS = "KH"
    ACE_OF_HEARTS = "AH"

    TWO_OF_SPADES = "2S"
    THREE_OF_SPADES = "3S"
    FOUR_OF_SPADES = "4S"
    FIVE_OF_SPADES = "5S"
    SIX_OF_SPADES = "6S"
    SEVEN_OF_SPADES = "7S"
    EIGHT_OF_SPADES = "8S"
    NINE_OF_SPADES = "9S"
    TEN_OF_SPADES = "TS"
    JACK_OF_SPADES = "JS"
    QUEEN_OF_SPADES = "QS"
    KING_OF_SPADES = "KS"
    ACE_OF_SPADES = "AS"

    def __init__(self, code: "Card | str") -> None:
        # Plain attributes, since a property would cost a call on every card played.
        rank = Rank(RANK_LETTERS.index(self.value[0]) + 2)
        suit = Suit(self.value[1])
        self.suit: Suit = suit
        self.rank: Rank = rank
        self.index: int = 13 * "CDHS".index(suit) + rank - 2
        self.symbol: str = rank.symbol + suit.symbol
        self._bit: int = 1 << self.index

    @classmethod
    def of(cls, rank: Rank | int | str, suit: Suit | str) -> "Card":
        """The card of this rank and suit."""
        return cls(Rank(rank).symbol + Suit(suit))

    @classmethod
    def from_index(cls, index: int) -> "Card":
        """The card with this `index`."""
        return ALL_CARDS[whole_number(index, "A card's index", 0, 51, CardError)]

    @classmethod
    def _missing_(cls, value: object) -> "Card":
        if not isinstance(value, str):
            raise CardError(f"{quote(value)} is not a card: give a Card, or text such as 'QS'.")
        return cls(read_card(value))

    def __setattr__(self, name: str, value: object) -> None:
        if hasattr(self, "_bit") and not name.startswith("_"):
            raise AttributeError("A card cannot be changed.")
        super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        raise AttributeError("A card cannot be changed.")

    def __lt__(self, other: "Card") -> bool:
        return self.index < other.index if isinstance(other, Card) else NotImplemented

    def __hash__(self) -> int:
        # An enum hashes its name, which would order a set of cards anew in each process.
        return self.index

    def __str__(self) -> str:
        return str(self._value_)

    def __repr__(self) -> str:
        return f"Card({self._value_!r})"


ALL_CARDS = tuple(Card)
_BY_TEXT = {
    text: Card(code)
    for spelling, code in USUAL_SPELLINGS.items()
    for text in (spelling, spelling.lower(), spelling.capitalize())
}


def as_card(card: Card | str) -> Card:
    """`Card(card)`, without the time that calling an enum takes."""
    if type(card) is str:
        found = _BY_TEXT.get(card)
        return Card(card) if found is None else found
    return card if type(card) is Card else Card(card)


def as_cards(cards: list[Any]) -> tuple[Card, ...]:
    """`as_card` of each, and quickest for the texts that files and messages hold."""
    try:
        return tuple([_BY_TEXT[card] for card in cards])
    except (KeyError, TypeError):
        return tuple(map(as_card, cards))


def codes(cards: Iterable[Card]) -> list[str]:
    """The `str` of each card, without a call for each."""
    return [card._value_ for card in cards]


def _unknown(value: object, what: str, reason: CardReason) -> CardError:
    message = f"{quote(value)} is not a {what}."
    if isinstance(value, str):
        return CardError(message, reason=reason, text=value)
    return CardError(message)


FULL_DECK = (1 << 52) - 1
SUIT_MASK = {suit: 0x1FFF << (13 * place) for place, suit in enumerate(Suit)}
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
    except KeyError:
        for suit in SUIT_MASK.values():
            _remember(mask & suit)
    return cards_in(mask)


def _remember(holding: int) -> tuple[Card, ...]:
    if holding not in _holdings:
        top = holding.bit_length() - 1
        _holdings[holding] = (*_remember(holding ^ (1 << top)), ALL_CARDS[top])
    return _holdings[holding]


def symbols(mask: int) -> str:
    """The cards of a mask, for a message."""
    return " ".join(card.symbol for card in cards_in(mask))


Cards: TypeAlias = Iterable[Card | str] | str
"""An iterable of cards or their texts, or one string that lists them."""


class _TakesText(Container[Any]):
    """Tells a type checker that `"QS" in cards` makes sense, as it would not for a plain set."""

    __slots__ = ()


class NumberByCard(_TakesText, Mapping[Card, int]):
    """Tells a type checker that a mapping from cards may be asked for `"QS"` too."""

    __slots__ = ()

    if TYPE_CHECKING:

        def __getitem__(self, card: Card | str, /) -> int: ...
        @overload
        def get(self, card: Card | str, /) -> int | None: ...
        @overload
        def get(self, card: Card | str, /, default: int | T) -> int | T: ...
        def get(self, card: Card | str, /, default: object = None) -> object: ...

    def __repr__(self) -> str:
        return repr({str(card): number for card, number in self.items()})


@frozen(init=False, eq=False, repr=False, weakref_slot=False)
class CardSet(_TakesText, Set[Card]):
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
            card = as_card(card)
        return isinstance(card, Card) and (self.mask & card._bit) != 0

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

    __rand__ = __and__
    __ror__ = __or__
    __rxor__ = __xor__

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
        return " ".join(codes(self))

    def __repr__(self) -> str:
        return f"CardSet({str(self)!r})"

    def _repr_svg_(self) -> str:
        from pyhearts import render

        return render.svg(self)


def card_set(mask: int) -> CardSet:
    """The set for a mask that the core made, and so needs no check."""
    cards = _CardSetDraft()
    cards.mask = mask
    cards.__class__ = CardSet
    return cards  # type: ignore[no-any-return]


_CardSetDraft = draft_of(CardSet)
NO_CARDS = card_set(0)


def read(cards: Cards) -> Iterator[Card]:
    """Each card that an argument holds, repeats included."""
    if type(cards) is list:  # Far quicker to tell than an `Iterable`.
        return map(as_card, cards)
    if isinstance(cards, str):
        return map(as_card, read_cards(cards))
    if isinstance(cards, Card):
        return iter((cards,))
    if not isinstance(cards, Iterable):
        raise CardError(f"{quote(cards)} is not a list of cards.")
    return map(as_card, cards)


def distinct(cards: Cards) -> tuple[Card, ...]:
    """The cards of an argument in which none may come twice."""
    found = []
    seen = 0
    for card in read(cards):
        if seen & card._bit:
            within = cards if isinstance(cards, str) else None
            raise card_error(CardReason.NAMED_TWICE, card.symbol, within=within)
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
