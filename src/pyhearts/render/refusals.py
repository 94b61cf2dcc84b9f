"""Tells a player why a move or a card was refused, from the error's fields."""

from collections.abc import Iterable

import pyhearts as ph
from pyhearts._base.arguments import check_kind
from pyhearts._base.quoting import quote
from pyhearts.render.names import names_at, suit_name
from pyhearts.render.translating import N_, Translator

_NOT_NOW = {
    ph.Phase.PASSING: N_("That cannot be done now: cards are still being passed."),
    ph.Phase.PLAYING: N_("That cannot be done now: the hand is being played."),
    ph.Phase.MOON_CHOICE: N_(
        "That cannot be done now: the shooter must choose how to score the moon."
    ),
    ph.Phase.HAND_OVER: N_("That cannot be done now: the hand is over."),
    ph.Phase.GAME_OVER: N_("That cannot be done now: the game is over."),
}
_MOVES = {
    ph.Reason.OUT_OF_TURN: N_("It is {turn}'s turn, not {seat}'s."),
    ph.Reason.ALREADY_PASSED: N_("{seat} has already passed."),
    ph.Reason.WRONG_PASS_SIZE: N_("{seat} must pass exactly {pass_size}."),
    ph.Reason.NOT_IN_HAND: N_("{seat} chose a card that is not in their hand."),
    ph.Reason.MAY_NOT_BE_PASSED: N_("{seat} may not pass {cards} under these rules."),
    ph.Reason.WRONG_OPENING_LEAD: N_("{seat} must open with {cards}."),
    ph.Reason.MUST_FOLLOW_SUIT: N_(
        "{seat} must follow suit: {suit} were led, and {cards} can be played."
    ),
    ph.Reason.POINTS_ON_FIRST_TRICK: N_("{seat} cannot play points on the first trick."),
    ph.Reason.HEARTS_NOT_BROKEN: N_("{seat} cannot lead a heart until hearts are broken."),
    ph.Reason.NOTHING_TO_UNDO: N_("{seat} has no move that can be taken back."),
}
_CARDS = {
    ph.CardReason.EMPTY: N_("No card is named."),
    ph.CardReason.SEVERAL_CARDS: N_("{text} is several cards: name just one."),
    ph.CardReason.NO_SUIT: N_("{text} is not a card: it has no suit."),
    ph.CardReason.NO_RANK: N_("{text} is not a card: it has no rank."),
    ph.CardReason.UNKNOWN_SUIT: N_("{text} has no suit that exists: suits are ♣, ♦, ♥ and ♠."),
    ph.CardReason.UNKNOWN_RANK: N_(
        "{text} has no rank that exists: ranks are 2-10, J, Q, K and A."
    ),
    ph.CardReason.NOT_A_CARD: N_("{text} is not a card: write a rank and a suit, such as Q♠."),
    ph.CardReason.NOT_FOUR_SUITS: N_(
        "{text} does not have four suits: write spades.hearts.diamonds.clubs, as in Q98.J2..J73."
    ),
    ph.CardReason.AMBIGUOUS: N_("{text} could be {readings}: write each card in full."),
    ph.CardReason.NAMED_TWICE: N_("{text} is named twice."),
    ph.CardReason.TOO_LONG: N_("{text} is too long to be a list of cards."),
}


def message(
    error: ph.HeartsError, names: Iterable[str] | None = None, *, language: str = "en"
) -> str:
    """The sentence that tells a player why a move or a card was refused.

    Args:
        error: An `IllegalMoveError` or a `CardError`. Any other error of ours, and a `CardError`
            without a reason, is meant for a programmer and stays in English.
        names: The players' names, seat by seat.
        language: The language of the sentence. In English it is the error's own.
    """
    tr = Translator(language)
    check_kind(error, ph.HeartsError)
    if isinstance(error, ph.IllegalMoveError) and error.seat is not None:
        return _refused_move(error, error.seat, names, tr)
    if tr.language == "en":
        return str(error)
    if isinstance(error, ph.IllegalMoveError) and error.phase is not None:
        return tr(_NOT_NOW[error.phase])
    if isinstance(error, ph.CardError) and error.reason is not None:
        readings = tr.either(_quoted(each, tr) for each in error.readings or [""])
        return tr(_CARDS[error.reason], text=_quoted(error.text or "", tr), readings=readings)
    return str(error)


def _refused_move(
    error: ph.IllegalMoveError, seat: int, names: Iterable[str] | None, tr: Translator
) -> str:
    if names is None and tr.language == "en":
        return str(error)
    called = names_at(error.players or 0, names, tr)
    cards = error.unpassable or error.legal
    return tr(
        _MOVES[error.reason],
        seat=called[seat],
        turn=called[error.turn or 0],
        pass_size=tr.plural("{n} card", "{n} cards", error.pass_size or 0),
        suit=error.suit_led and suit_name(error.suit_led, tr),
        cards=cards and tr.either(card.symbol for card in cards),
    )


def _quoted(text: str, tr: Translator) -> str:
    escaped = quote(text)[1:].removesuffix(repr(text)[0])  # Without Python's quotation marks.
    return tr("“{text}”", text=escaped)
