"""What the library raises, and the reasons for which a move is refused."""

from collections.abc import Mapping, Sequence, Set
from contextlib import suppress
from enum import StrEnum
from typing import TYPE_CHECKING

from pyhearts._base.errors import HeartsError as HeartsError
from pyhearts._base.errors import RecordError as RecordError
from pyhearts._base.quoting import quote

if TYPE_CHECKING:
    from pyhearts.core.cards import Card, Suit
    from pyhearts.core.phases import Phase


class Reason(StrEnum):
    """Why a move is illegal. The manual's page of rules says which is given when several apply."""

    WRONG_PHASE = "wrong_phase"
    OUT_OF_TURN = "out_of_turn"
    ALREADY_PASSED = "already_passed"
    WRONG_PASS_SIZE = "wrong_pass_size"
    NOT_IN_HAND = "not_in_hand"
    MAY_NOT_BE_PASSED = "may_not_be_passed"
    WRONG_OPENING_LEAD = "wrong_opening_lead"
    MUST_FOLLOW_SUIT = "must_follow_suit"
    POINTS_ON_FIRST_TRICK = "points_on_first_trick"
    HEARTS_NOT_BROKEN = "hearts_not_broken"
    NOTHING_TO_UNDO = "nothing_to_undo"

    def __repr__(self) -> str:
        return f"Reason.{self.name}"


class CardReason(StrEnum):
    """Why text could not be read as cards. The manual's page on writing cards has examples."""

    EMPTY = "empty"
    SEVERAL_CARDS = "several_cards"
    NO_SUIT = "no_suit"
    NO_RANK = "no_rank"
    UNKNOWN_SUIT = "unknown_suit"
    UNKNOWN_RANK = "unknown_rank"
    NOT_A_CARD = "not_a_card"
    NOT_FOUR_SUITS = "not_four_suits"
    AMBIGUOUS = "ambiguous"
    NAMED_TWICE = "named_twice"
    TOO_LONG = "too_long"

    def __repr__(self) -> str:
        return f"CardReason.{self.name}"


class CardError(HeartsError):
    """Text that names no card, or a card that is named twice.

    Attributes:
        reason: What is wrong. It is `None` for a program's mistake, such as a number for a card.
        text: The part of the text that is at fault, or the symbol of the card that is named twice.
        readings: For ambiguous text, the two lists of cards that it could mean, such as `"A♣ K♦"`.
    """

    def __init__(
        self,
        *args: object,
        reason: CardReason | None = None,
        text: str | None = None,
        readings: tuple[str, ...] = (),
    ) -> None:
        super().__init__(*args)
        self.reason = reason
        self.text = text
        self.readings = readings


class RulesError(HeartsError):
    """A rule set that cannot be played, or a `scoring` function that failed."""


class DealError(HeartsError):
    """A deal, a position or a starting score that no game could have."""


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
    """

    phase: "Phase | None" = None
    players: int | None = None
    seat: int | None = None
    turn: int | None = None
    suit_led: "Suit | None" = None
    legal: "tuple[Card, ...]" = ()
    pass_size: int | None = None
    unpassable: "tuple[Card, ...]" = ()

    def __init__(
        self, reason: "Reason | IllegalMoveError", message: str = "", _template: str | None = None
    ) -> None:
        if isinstance(reason, IllegalMoveError):  # Gymnasium rebuilds a worker's error this way.
            super().__init__(*reason.args)
            vars(self).update(vars(reason))
            return
        # Both go into `args`, from which pickle and copy rebuild an exception.
        super().__init__(reason, message)
        self.reason: Reason = reason
        self._template: str | None = _template

    def with_names(self, names: Sequence[str]) -> str:
        """The sentence with the players' own names, one for each seat, in place of the seats'."""
        if not isinstance(names, str | Set | Mapping):
            with suppress(IndexError, TypeError):
                return str(self) if self._template is None else self._template.format(*names)
        raise HeartsError(f"names must list a name for each seat, not {quote(names)}.")

    def __str__(self) -> str:
        return str(self.args[1])
