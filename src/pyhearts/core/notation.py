"""Reads cards as people type them, into their two-letter codes."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from pyhearts._base.quoting import quote
from pyhearts.core.errors import CardError

RANK_LETTERS = "23456789TJQKA"
MAX_TEXT = 10_000

_RANK_WORDS = "two three four five six seven eight nine ten jack queen king ace"
_RANKS = {
    **dict(zip(RANK_LETTERS.lower(), RANK_LETTERS, strict=True)),
    **dict(zip(_RANK_WORDS.split(), RANK_LETTERS, strict=True)),
    "10": "T",
    "ジャック": "J",
    "クイーン": "Q",
    "皇后": "Q",
    "キング": "K",
    "エース": "A",
}
_SUITS = {
    name: letter
    for letter, names in {
        "C": "c club clubs ♣ ♧ クラブ 梅花",
        "D": "d diamond diamonds ♦ ♢ ダイヤ 方块 方塊 方片",
        "H": "h heart hearts ♥ ♡ ❤ ハート 红桃 紅桃 红心 紅心",
        "S": "s spade spades ♠ ♤ スペード 黑桃",
    }.items()
    for name in names.split()
}
# Unicode's playing cards. Each row of 16 has a knight, which Hearts does not.
_GLYPHS = {
    chr(0x1F0A1 + 16 * row + column): rank + suit
    for row, suit in enumerate("SHDC")
    for column, rank in enumerate("A23456789TJ-QK")
    if rank != "-"
}
# Text and emoji selectors, the BOM and the zero-width space ride along unseen in pasted text.
_INVISIBLE = dict.fromkeys([0xFE0E, 0xFE0F, 0xFEFF, 0x200B])
_SEPARATORS = " ,;、"
# ASCII, or ignoring case would let a Turkish dotless i stand for an i.
_FLAGS = re.IGNORECASE | re.ASCII


def _any_of(names: Iterable[str]) -> str:
    """A pattern for the names. An English word stands alone, so "aces" is not the ace of spades."""
    return "|".join(
        f"(?<![a-z]){name}(?![a-z])" if len(name) > 1 and name.encode().isalpha() else name
        for name in sorted(names, key=len, reverse=True)
    )


_RANK, _SUIT = _any_of(_RANKS), _any_of(_SUITS)
_CARD_OR_JUNK = (
    f"(?:(?P<rank>{_RANK})(?: of | ?)(?P<suit>{_SUIT})"
    f"|(?P<suit_first>{_SUIT}) ?(?:の ?)?(?P<rank_last>{_RANK})"
    f"|(?P<glyph>[{''.join(_GLYPHS)}]))(?![^{_SEPARATORS}])"
    f"|(?P<junk>[^{_SEPARATORS}]+(?: of [^{_SEPARATORS}]+)?)"
)


def read_cards(text: str) -> Iterator[str]:
    """The code of each card that `text` lists."""
    plain = _plain(text)
    for match in re.finditer(_CARD_OR_JUNK, plain, _FLAGS):
        if junk := match["junk"]:
            named = quote(text) if junk == plain else f"{quote(junk)} in {quote(text)}"
            raise CardError(f"{named} is not a card: {_fault(junk)}.")
        if match["glyph"]:
            yield _GLYPHS[match["glyph"]]
        else:
            rank, suit = match["rank"] or match["rank_last"], match["suit"] or match["suit_first"]
            yield _RANKS[rank.lower()] + _SUITS[suit.lower()]


def read_card(text: str) -> str:
    """The code of the one card that `text` names."""
    codes = list(read_cards(text))
    if len(codes) != 1:
        fault = f"it names {len(codes)} cards" if codes else "it is empty"
        raise CardError(f"{quote(text)} is not a card: {fault}.")
    return codes[0]


def read_suit(text: str) -> str | None:
    """The letter of the suit that `text` names, if it names one."""
    return _SUITS.get(_plain(text).lower())


def read_rank(text: str) -> str | None:
    """The letter of the rank that `text` names, if it names one."""
    return _RANKS.get(_plain(text).lower())


def _plain(text: str) -> str:
    if len(text) > MAX_TEXT:
        raise CardError(f"{quote(text)} is too long for cards: the most is {MAX_TEXT:,} letters.")
    return " ".join(unicodedata.normalize("NFKC", text).translate(_INVISIBLE).split())


def _fault(junk: str) -> str:
    """What is wrong with a word that is not a card."""

    def looks_like(pattern: str) -> bool:
        return re.fullmatch(pattern, junk, _FLAGS) is not None

    if looks_like(_RANK):
        return "it has no suit"
    if looks_like(_SUIT):
        return "it has no rank"
    if looks_like(f"(?:(?:{_RANK})(?:{_SUIT})|(?:{_SUIT})の?(?:{_RANK})){{2}}.*"):
        return "put a space or a comma between cards"
    if looks_like(rf"(?:\d+|.)(?:{_SUIT})|(?:{_SUIT})の?(?:\d+|.)|.+ of (?:{_SUIT})"):
        return "ranks are 2-10, J, Q, K and A"
    if looks_like(f"(?:{_RANK})(?:.| of .+)|.(?:{_RANK})"):
        return "suits are C, D, H and S, or ♣, ♦, ♥ and ♠"
    return "write a rank and a suit, such as QS, 10♥ or 'two of clubs'"
