"""The words and signs in which people write ranks and suits, and text split into them."""

import re
import unicodedata
from collections.abc import Iterable

from pyhearts._base.quoting import quote
from pyhearts.core.errors import CardError, CardReason

RANK_LETTERS = "23456789TJQKA"
MAX_TEXT = 10_000

_RANK_WORDS = "two three four five six seven eight nine ten jack queen king ace"
_RANKS = {
    **dict(zip(RANK_LETTERS.lower(), RANK_LETTERS, strict=True)),
    **dict(zip(_RANK_WORDS.split(), RANK_LETTERS, strict=True)),
    **dict(zip("二三四五六七八九十", RANK_LETTERS, strict=False)),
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
        "C": "c club clubs ♣ ♧ クラブ クローバー 梅花 草花",
        "D": "d diamond diamonds ♦ ♢ ダイヤ ダイア 方块 方塊 方片",
        "H": "h heart hearts ♥ ♡ ❤ ハート 红桃 紅桃 红心 紅心",
        "S": "s spade spades ♠ ♤ スペード 黑桃",
    }.items()
    for name in names.split()
}
_PLAIN = {
    # Text and emoji selectors, the BOM and the zero-width space ride along unseen in pasted text.
    **dict.fromkeys([0xFE0E, 0xFE0F, 0xFEFF, 0x200B]),
    **dict.fromkeys(map(ord, "\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"), "\n"),
    **dict.fromkeys(map(ord, "\t\x1f\u1680"), "  "),
    **dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-"),
    # Unicode's playing cards. Each row of 16 has a knight, which Hearts does not.
    **{
        0x1F0A1 + 16 * row + column: f" {rank}{suit} "
        for row, suit in enumerate("♠♥♦♣")
        for column, rank in enumerate("A23456789TJ-QK")
        if rank != "-"
    },
}
# ASCII, or ignoring case would let a Turkish dotless i stand for an i.
_FLAGS = re.IGNORECASE | re.ASCII


def _any_of(names: Iterable[str]) -> str:
    """A pattern for the names. An English word stands alone, so "aces" is not the ace of spades."""
    ordered = sorted(names, key=len, reverse=True)
    words = [name for name in ordered if len(name) > 1 and name.encode().isalpha()]
    others = [name for name in ordered if name not in words]
    return f"(?:(?<![a-z])(?:{'|'.join(words)})(?![a-z])|{'|'.join(others)})"


_RANK, _SUIT = _any_of(_RANKS), _any_of(_SUITS)
_BRACKETS = "()[]{}「」『』【】'\"‘’“”"
_SEPARATORS = re.escape(f" \n,、・;/|{_BRACKETS}")
_CONJUNCTIONS = ("and", "or", "と", "または", "和", "或")
_FILLER = (
    rf"{_any_of(['the', *_CONJUNCTIONS])}(?=\s*[^\s,;])"
    r"|\bcard(?:set)?(?=\()|\bcard\.(?=\w)|^>"  # As we print a card's repr, and mark a lead.
)
_TOKEN = (
    f"(?P<gap>(?:[{_SEPARATORS}]|{_FILLER})+)"
    # "jacks" is not J, A, clubs, K, spades, and 十二, which is twelve, is not a ten and a two.
    rf"|(?!jack[a-z]|(?<=[a-z])jack|十[二三四])(?P<rank>{_RANK})(?:[\s_-]+of[\s_-]+(?={_SUIT}))?"
    rf"|(?P<suit>{_SUIT})(?:\s*[の:]\s*(?={_RANK})| ?:)?"
    "|(?P<dash>-+)|."
)

_ADVICE = {
    CardReason.NO_SUIT: "it has no suit",
    CardReason.NO_RANK: "it has no rank",
    CardReason.UNKNOWN_RANK: "ranks are 2-10, J, Q, K and A",
    CardReason.UNKNOWN_SUIT: "suits are C, D, H and S, or ♣, ♦, ♥ and ♠",
    CardReason.NOT_A_CARD: "write a rank and a suit, such as QS, 10♥ or 'two of clubs'",
}


def read_suit(text: str) -> str | None:
    """The letter of the suit that `text` names, if it names one."""
    return _SUITS.get(plain(text).lower())


def read_rank(text: str) -> str | None:
    """The letter of the rank that `text` names, if it names one."""
    return _RANKS.get(plain(text).lower())


def plain(text: str) -> str:
    """`text` without what makes no difference to its cards, such as full-width letters."""
    if len(text) > MAX_TEXT:
        raise CardError(
            f"{quote(text)} is too long for cards: the most is {MAX_TEXT:,} letters.",
            reason=CardReason.TOO_LONG,
            text=text,
        )
    return unicodedata.normalize("NFKC", text).translate(_PLAIN).strip()


def tokenize(text: str) -> tuple[str, list[str]]:
    r"""One character for each token of `text`, and how each token was spelt.

    A rank is its capital letter, a suit its small letter, and a dash `-`. A gap is one of
    `";\n,\t "`, from the widest to the narrowest. "of", の and a colon leave no gap. So
    "the queen of spades, ♥ 10" gives `" Qs,h T"`.
    """
    tokens, spellings = [], []
    for match in re.finditer(_TOKEN, plain(text), _FLAGS):
        if match["gap"]:
            tokens.append(_gap(match["gap"].lower()))
        elif match["rank"]:
            tokens.append(_RANKS[match["rank"].lower()])
        elif match["suit"]:
            tokens.append(_SUITS[match["suit"].lower()].lower())
        elif match["dash"]:
            tokens.append("-")
        else:
            word = _word_at(match.start(), match.string)
            raise not_a_card(word, text, _fault(word))
        spellings.append(match[match.lastgroup or 0])
    return "".join(tokens), spellings


def bridge_hand(text: str) -> list[str] | None:
    """The ranks between the dots of a hand such as `Q98.J2.KJT32.J73`, if `text` is like one."""
    hand = plain(text).strip(f" \n{_BRACKETS}").upper().replace("10", "T")
    if "." not in hand:
        return None
    suits = ["" if suit.strip() == "-" else "".join(suit.split()) for suit in hand.split(".")]
    return suits if set("".join(suits)) <= set(RANK_LETTERS) else None


def not_a_card(part: str, text: str, reason: CardReason) -> CardError:
    """The error for the part of `text` that is no card."""
    named = quote(text) if part == plain(text) else f"{quote(part)} in {quote(text)}"
    return CardError(f"{named} is not a card: {_ADVICE[reason]}.", reason=reason, text=part)


def _gap(spelling: str) -> str:
    comma = any(mark in spelling for mark in (*",、・", *_CONJUNCTIONS))
    if any(mark in spelling for mark in ";/|") or (comma and "\n" in spelling):
        return ";"
    return "," if comma else "\n" if "\n" in spelling else "\t" if len(spelling) > 1 else " "


def _word_at(position: int, text: str) -> str:
    """The word that holds this position. "Queen of stars" counts as one."""
    word = r"[^\s,、;]+"
    words = re.finditer(rf"{word}(?:\s+of\s+{word})?", text, _FLAGS)
    whole = next(match[0] for match in words if match.end() > position)
    return whole.strip(_BRACKETS)


def _fault(word: str) -> CardReason:
    """What is wrong with a word that is not a card."""
    number = r"(?:[\d一二三四五六七八九十]+|.)"
    if re.fullmatch(rf"{number}{_SUIT}|{_SUIT}の?{number}|.+\sof\s+{_SUIT}", word, _FLAGS):
        return CardReason.UNKNOWN_RANK
    if re.fullmatch(rf"{_RANK}(?:.|\s+of\s.+)|.{_RANK}", word, _FLAGS):
        return CardReason.UNKNOWN_SUIT
    return CardReason.NOT_A_CARD
