"""Suits, ranks and the 52 cards."""

from enum import Enum, IntEnum, StrEnum
from functools import total_ordering
from typing import TYPE_CHECKING, Self, cast

from pyhearts._base.arguments import whole_number
from pyhearts._base.quoting import quote
from pyhearts.core.card_words import RANK_LETTERS, read_rank, read_suit
from pyhearts.core.errors import CardError, CardReason
from pyhearts.core.notation import read_card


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
        rank, suit = Rank(RANK_LETTERS.index(self.value[0]) + 2), Suit(self.value[1])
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


def _unknown(value: object, what: str, reason: CardReason) -> CardError:
    message = f"{quote(value)} is not a {what}."
    if isinstance(value, str):
        return CardError(message, reason=reason, text=value)
    return CardError(message)


def _look_up(cls: type[Enum], value: object) -> Enum:
    """`Enum`'s lookup, which by itself fails on a value that it cannot compare or print."""
    try:
        return Enum.__new__(cls, value)
    except CardError:
        raise
    except (ValueError, RecursionError):  # A NumPy array, a huge int, or deep nesting.
        pass
    return cast("Enum", cls._missing_(value))


for _kind in (Suit, Rank, Card):
    _kind.__new__ = _look_up  # type: ignore[assignment, method-assign]
