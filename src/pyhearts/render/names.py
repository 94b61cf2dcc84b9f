"""The names of cards and seats, and players' own names made safe to print."""

import unicodedata
from collections.abc import Iterable

import pyhearts as ph
from pyhearts._base.arguments import in_order
from pyhearts._base.quoting import quote
from pyhearts.core.rules import check_rules
from pyhearts.render.translating import N_, Translator

_LONGEST_NAME = 100
# Embeddings, overrides and isolates would turn round the text that follows a name.
_STEERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}

_COMPASS = (N_("South"), N_("West"), N_("North"), N_("East"))
_SUITS = dict(zip(ph.Suit, [N_("clubs"), N_("diamonds"), N_("hearts"), N_("spades")], strict=True))
_RANKS = dict(
    zip(
        ph.Rank,
        [
            *(N_("two"), N_("three"), N_("four"), N_("five"), N_("six"), N_("seven"), N_("eight")),
            *(N_("nine"), N_("ten"), N_("jack"), N_("queen"), N_("king"), N_("ace")),
        ],
        strict=True,
    )
)


def card_name(card: ph.Card | str, *, language: str = "en") -> str:
    """A card in words, such as "queen of spades". `Card` reads the name back."""
    tr, card = Translator(language), ph.Card(card)
    return tr("{rank} of {suit}", rank=tr(_RANKS[card.rank]), suit=suit_name(card.suit, tr))


def suit_name(suit: ph.Suit, tr: Translator) -> str:
    return tr(_SUITS[suit])


def seat_names(
    rules: ph.Rules, names: Iterable[str] | None = None, *, language: str = "en"
) -> tuple[str, ...]:
    """What to call each seat: South, West, North and East, or else "Seat 0", "Seat 1" and so on.

    Args:
        rules: They give the size of the table.
        names: The players' own names, which come back on one line and without control characters.
            A blank one gives way to the seat's.
        language: The language of the seats' names.
    """
    check_rules(rules)
    return names_at(rules.players, names, Translator(language))


def names_at(players: int, names: Iterable[str] | None, tr: Translator) -> tuple[str, ...]:
    given = ("",) * players if names is None else in_order(names, "names", 52)
    if len(given) != players:
        raise ph.HeartsError(f"names must be {players} names, one a seat, not {len(given)}.")
    for name in given:
        if not isinstance(name, str):
            raise ph.HeartsError(f"A name must be text, not {quote(name)}.")
    return tuple(
        printable(name)
        or (tr(_COMPASS[seat]) if players == len(_COMPASS) else tr("Seat {seat}", seat=seat))
        for seat, name in enumerate(given)
    )


def printable(name: str) -> str:
    """`name` on one line, without what would steer a terminal or break an XML file."""
    line = " ".join(unicodedata.normalize("NFC", printable_lines(name)).split())
    return line if len(line) <= _LONGEST_NAME else line[: _LONGEST_NAME - 1] + "…"


def printable_lines(text: str) -> str:
    """The same for text of any length, which keeps its lines and their indents."""
    kept = (char for char in text if not _steers(char))
    return "".join(" " if char.isspace() and char != "\n" else char for char in kept)


def _steers(char: str) -> bool:
    control = unicodedata.category(char) in ("Cc", "Cs") and not char.isspace()
    return control or char in "\ufffe\uffff" or unicodedata.bidirectional(char) in _STEERING
