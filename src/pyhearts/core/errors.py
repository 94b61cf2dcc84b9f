"""What the library raises, and the reasons for which a move or a card is refused."""

from enum import StrEnum

from pyhearts._base.text import N_, either, quote


class HeartsError(ValueError):
    """Bad input of any kind, and the parent of the library's other errors."""


class Reason(StrEnum):
    """Why a move is illegal. The manual's page of rules says which is given when several apply."""

    WRONG_PHASE = "wrong_phase"
    OUT_OF_TURN = "out_of_turn"
    ALREADY_PASSED = "already_passed"
    ALREADY_EXPOSED = "already_exposed"
    WRONG_PASS_SIZE = "wrong_pass_size"
    NOT_IN_HAND = "not_in_hand"
    MAY_NOT_BE_PASSED = "may_not_be_passed"
    MAY_NOT_BE_EXPOSED = "may_not_be_exposed"
    WRONG_OPENING_LEAD = "wrong_opening_lead"
    MUST_FOLLOW_SUIT = "must_follow_suit"
    POINTS_ON_FIRST_TRICK = "points_on_first_trick"
    HEARTS_NOT_BROKEN = "hearts_not_broken"
    EXPOSED_TOO_EARLY = "exposed_too_early"
    RESTRICTED = "restricted"
    NOTHING_TO_UNDO = "nothing_to_undo"

    def __repr__(self) -> str:
        return f"Reason.{self.name}"


class CardReason(StrEnum):
    """Why text could not be read as cards. The manual's page on cards has examples."""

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
    """A rule set that cannot be played, or a `scoring` or `restrict` function that failed."""


class DealError(HeartsError):
    """A deal, a position or a starting score that no game could have."""


class RecordError(HeartsError):
    """A saved game or a record that cannot be read or written."""


CARD_SENTENCES = {
    CardReason.EMPTY: N_("No card is named."),
    CardReason.SEVERAL_CARDS: N_("{text} is several cards: name just one."),
    CardReason.NO_SUIT: N_("{text} is not a card: it has no suit."),
    CardReason.NO_RANK: N_("{text} is not a card: it has no rank."),
    CardReason.UNKNOWN_SUIT: N_("{text} is not a card: suits are C, D, H and S, or ♣, ♦, ♥ and ♠."),
    CardReason.UNKNOWN_RANK: N_("{text} is not a card: ranks are 2-10, J, Q, K and A."),
    CardReason.NOT_A_CARD: N_(
        "{text} is not a card: write a rank and a suit, such as QS, 10♥ or 'two of clubs'."
    ),
    CardReason.NOT_FOUR_SUITS: N_(
        "{text} does not have four suits: write spades.hearts.diamonds.clubs, as in Q98.J2..J73."
    ),
    CardReason.AMBIGUOUS: N_("{text} could be {readings}: write each card in full."),
    CardReason.NAMED_TWICE: N_("{text} is named twice."),
    CardReason.TOO_LONG: N_("{text} is too long for cards: the most is 10,000 letters."),
}


def card_error(
    reason: CardReason, text: str, *, within: str | None = None, readings: tuple[str, ...] = ()
) -> CardError:
    """The error for `text`, which may be one part of a longer text."""
    named = text if reason is CardReason.NAMED_TWICE else quote(text)  # Ours, or the user's.
    if within is not None:
        named += f" in {quote(within)}"
    sentence = CARD_SENTENCES[reason].format(
        text=named, readings=readings and either(map(quote, readings))
    )
    return CardError(sentence, reason=reason, text=text, readings=readings)
