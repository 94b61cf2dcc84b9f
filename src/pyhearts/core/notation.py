"""Reads cards and whole hands as people type them, into two-letter codes.

The text is first split into tokens, one character each, and the work is then to find which suit
each rank goes with. A holding is one suit with its ranks, such as `"s A K"` or `"Qs"`, and a
reading is the whole text cut into holdings.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from pyhearts._base.text import cleaned
from pyhearts.core.errors import CardError, CardReason, card_error

RANK_LETTERS = "23456789TJQKA"
MAX_TEXT = 10_000

_RANK_WORDS = "two three four five six seven eight nine ten jack queen king ace"
_RANK_NAMES = {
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
_SUIT_NAMES = {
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
    **dict.fromkeys(map(ord, "\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"), "\n"),
    **dict.fromkeys(map(ord, "\t\x1f\u1680"), "  "),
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


_ANY_RANK = _any_of(_RANK_NAMES)
_ANY_SUIT = _any_of(_SUIT_NAMES)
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
    r"|(?!jack[a-z]|(?<=[a-z])jack|十[二三四])"
    rf"(?P<rank>{_ANY_RANK})(?:[\s_-]+of[\s_-]+(?={_ANY_SUIT}))?"
    rf"|(?P<suit>{_ANY_SUIT})(?:\s*[の:]\s*(?={_ANY_RANK})| ?:)?"
    "|(?P<dash>-+)|."
)


def read_suit(text: str) -> str | None:
    """The letter of the suit that `text` names, if it names one."""
    return _SUIT_NAMES.get(_plain(text).lower())


def read_rank(text: str) -> str | None:
    """The letter of the rank that `text` names, if it names one."""
    return _RANK_NAMES.get(_plain(text).lower())


def _plain(text: str) -> str:
    """`text` without what makes no difference to its cards, such as full-width letters."""
    if len(text) > MAX_TEXT:
        raise card_error(CardReason.TOO_LONG, text)
    return cleaned(text).translate(_PLAIN).strip()


def _tokenize(text: str) -> tuple[str, list[str]]:
    r"""One character for each token of `text`, and how each token was spelt.

    A rank is its capital letter, a suit its small letter, and a dash `-`. A gap is one of
    `";\n,\t "`, from the widest to the narrowest. "of", の and a colon leave no gap. So
    "the queen of spades, ♥ 10" gives `" Qs,h T"`.
    """
    tokens = []
    spellings = []
    for match in re.finditer(_TOKEN, _plain(text), _FLAGS):
        if match["gap"]:
            tokens.append(_gap(match["gap"].lower()))
        elif match["rank"]:
            tokens.append(_RANK_NAMES[match["rank"].lower()])
        elif match["suit"]:
            tokens.append(_SUIT_NAMES[match["suit"].lower()].lower())
        elif match["dash"]:
            tokens.append("-")
        else:
            word = _word_at(match.start(), match.string)
            raise _not_a_card(word, text, _fault(word))
        spellings.append(match[match.lastgroup or 0])
    return "".join(tokens), spellings


def _bridge_hand(text: str) -> list[str] | None:
    """The ranks between the dots of a hand such as `Q98.J2.KJT32.J73`, if `text` is like one."""
    hand = _plain(text).strip(f" \n{_BRACKETS}").upper().replace("10", "T")
    if "." not in hand:
        return None
    suits = ["" if suit.strip() == "-" else "".join(suit.split()) for suit in hand.split(".")]
    return suits if set("".join(suits)) <= set(RANK_LETTERS) else None


def _without_dots(text: str) -> str:
    """A hand whose suits are named between its dots, as in `S4.H.D9.CK`, with gaps for them."""
    parts = _plain(text).strip(f" \n{_BRACKETS}").split(".")
    holding = rf"{_ANY_SUIT}[\s:]*(?:(?:{_ANY_RANK}\s*)*|-)"
    if len(parts) > 1 and all(re.fullmatch(holding, part.strip(), _FLAGS) for part in parts):
        return ";".join(parts)
    return text


def _not_a_card(part: str, text: str, reason: CardReason) -> CardError:
    """The error for the part of `text` that is no card."""
    return card_error(reason, part, within=None if part == _plain(text) else text)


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
    if re.fullmatch(
        rf"{number}{_ANY_SUIT}|{_ANY_SUIT}の?{number}|.+\sof\s+{_ANY_SUIT}", word, _FLAGS
    ):
        return CardReason.UNKNOWN_RANK
    if re.fullmatch(rf"{_ANY_RANK}(?:.|\s+of\s.+)|.{_ANY_RANK}", word, _FLAGS):
        return CardReason.UNKNOWN_SUIT
    return CardReason.NOT_A_CARD


_SIGNS = str.maketrans({"C": "♣", "D": "♦", "H": "♥", "S": "♠", "T": "10"})
# The commonest spellings, which need no parsing.
USUAL_SPELLINGS = {
    spelling: code
    for code in (rank + suit for rank in RANK_LETTERS for suit in "CDHS")
    for spelling in (code, code.replace("T", "10"), code.translate(_SIGNS))
}

# Patterns for the tokens that `_tokenize` gives.
_GAPS = ";\n,\t "  # From the widest to the narrowest.
_GAP = f"[{_GAPS}]"
_SPACE = "[\n\t ]?"
_SUIT = "[cdhs]"
_RANK = f"[{RANK_LETTERS}]"
_RANKS = f"(?:{_RANK}(?:{_GAP}?{_RANK})*|-)"
_CARD = f"{_RANK}{_SPACE}{_SUIT}|{_SUIT}{_SPACE}{_RANK}"
_SUIT_FIRST = f"{_SUIT}{_SPACE}{_RANKS}"
_SUIT_LAST = f"{_RANKS}{_SPACE}{_SUIT}"


def read_cards(text: str) -> list[str]:
    """The code of each card that `text` lists, in the order typed."""
    if len(text) <= MAX_TEXT:
        words = text.upper().replace(",", " ").split()
        if all(word in USUAL_SPELLINGS for word in words):
            return [USUAL_SPELLINGS[word] for word in words]
    if (suits := _bridge_hand(text)) is not None and (len(suits) > 2 or all(suits)):
        if len(suits) != 4:
            raise card_error(CardReason.NOT_FOUR_SUITS, text)
        return [rank + suit for ranks, suit in zip(suits, "SHDC", strict=True) for rank in ranks]
    tokens, spellings = _tokenize(_without_dots(text))
    if not tokens.strip(_GAPS):
        return []
    readings = _readings(tokens.strip(_GAPS))
    if not readings:
        raise _unreadable(tokens, spellings, text)
    meanings = list(dict.fromkeys(" ".join(_codes(reading)) for reading in readings))
    if len(meanings) > 1:
        one, other = (meaning.translate(_SIGNS) for meaning in meanings[:2])
        raise card_error(CardReason.AMBIGUOUS, text, readings=(one, other))
    _check_empty_suits(readings[0], tokens, spellings, text)
    return meanings[0].split()


def read_card(text: str) -> str:
    """The code of the one card that `text` names."""
    codes = read_cards(text)
    if len(codes) != 1:
        raise card_error(CardReason.SEVERAL_CARDS if codes else CardReason.EMPTY, text)
    return codes[0]


def _readings(tokens: str) -> list[list[str]]:
    """Each reading that the writer may have meant."""
    for count in range(1, len(_GAPS) + 1):
        parts = re.split(f"[{_GAPS[:count]}]", tokens)
        if all(re.fullmatch(f"{_SUIT_FIRST}|{_SUIT_LAST}|{_SUIT}", part) for part in parts):
            return [parts]  # The spacing sets each suit apart.

    suits = re.findall(_SUIT, tokens)
    words = re.split(_GAP, tokens)
    # Only a hand shows an empty suit, and a hand shows each suit once.
    empty = f"|{_SUIT}" if len(suits) == len(set(suits)) else ""
    suit_first = _cut(tokens, _SUIT_FIRST + empty)
    suit_last = _cut(tokens, _SUIT_LAST + empty)
    # A word such as K♦ stays in one piece, unless the writer puts no space between suits.
    if not re.search(f"{_SUIT}{_RANK}*{_SUIT}", tokens):
        if any(re.fullmatch(_SUIT_LAST, word) for word in words):
            suit_first = []
        if any(re.fullmatch(_SUIT_FIRST, word) for word in words):
            suit_last = []
    if suit_first and sorted(suits) == list("cdhs"):
        return [suit_first]

    pieces = [holdings for _, _, holdings in _pieces(tokens)]
    mixed = [holding for holdings in pieces for holding in holdings] if all(pieces) else []
    rivals = [reading for reading in (suit_first, suit_last) if reading]
    if mixed and len(_codes(mixed)) == len(mixed):
        # A list of single cards is not in doubt across a comma, or before a word such as K♦.
        across = f"[,;]|{_RANK}{_GAP}{_RANK}{_SUIT}"
        rivals = [rival for rival in rivals if not any(re.search(across, part) for part in rival)]
    return [mixed, *rivals] if mixed else rivals


def _pieces(tokens: str) -> Iterator[tuple[int, str, list[str]]]:
    """Each word that has both ranks and suits, and each stretch between such words, read alone.

    A piece is its position, its tokens, and its holdings, of which it has none if it is unreadable.
    """
    words = re.finditer(f"[^{_GAPS}]+{_GAP}?", tokens)
    for whole, group in groupby(words, lambda word: re.search(_CARD, word[0]) is not None):
        run = list(group)
        spans = [(word, word) for word in run] if whole else [(run[0], run[-1])]
        for first, last in spans:
            piece = tokens[first.start() : last.end()]
            cards = [] if whole else _cut(piece, _CARD)
            yield first.start(), piece, cards or _cut(piece, _SUIT_FIRST) or _cut(piece, _SUIT_LAST)


def _cut(tokens: str, holding: str) -> list[str]:
    """The holdings of this form, if they make up all of `tokens`."""
    return re.findall(holding, tokens) if re.fullmatch(f"(?:(?:{holding}){_GAP}?)+", tokens) else []


def _codes(reading: list[str]) -> list[str]:
    return [
        rank + suit.upper()
        for holding in reading
        for suit in re.findall(_SUIT, holding)
        for rank in re.findall(_RANK, holding)
    ]


def _check_empty_suits(reading: list[str], tokens: str, spellings: list[str], text: str) -> None:
    """A suit alone is an empty suit in a hand, but in a list such as "QS 2C H" it is a slip."""
    empty = next((holding for holding in reading if len(holding) == 1), None)
    if empty is None:
        return
    suits = re.findall(_SUIT, tokens)
    sizes = [len(_codes([holding])) for holding in reading]
    suit_by_suit = max(sizes) > 1 or (any(sizes) and all(each[0] in suits for each in reading))
    # In letters it takes all four suits, or a word such as "cats" would be a hand.
    in_letters = spellings[tokens.index(empty)].lower() == empty
    if len(suits) > len(set(suits)) or (len(suits) < 4 and (in_letters or not suit_by_suit)):
        raise _not_a_card(spellings[tokens.index(empty)], text, CardReason.NO_RANK)


def _unreadable(tokens: str, spellings: list[str], text: str) -> CardError:
    """The error that names the first rank or suit that is left over."""
    if "-" not in tokens:
        start, piece = next((at, piece) for at, piece, holdings in _pieces(tokens) if not holdings)
        if rest := re.sub(f"^(?:(?:{_CARD}){_GAP}?)+", "", piece):
            reason = CardReason.NO_SUIT if rest[0] in RANK_LETTERS else CardReason.NO_RANK
            return _not_a_card(spellings[start + len(piece) - len(rest)], text, reason)
    return _not_a_card(text.strip(), text, CardReason.NOT_A_CARD)
