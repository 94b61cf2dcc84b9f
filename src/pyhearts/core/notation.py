"""Reads cards and whole hands as people type them, into two-letter codes.

The work is to find which suit each rank goes with. The patterns here match the tokens of
`card_words.tokenize`. A holding is one suit with its ranks, such as `"s A K"` or `"Qs"`, and a
reading is the whole text cut into holdings.
"""

import re
from collections.abc import Iterator
from itertools import groupby

from pyhearts._base.quoting import quote
from pyhearts.core.card_words import MAX_TEXT, RANK_LETTERS, bridge_hand, not_a_card, tokenize
from pyhearts.core.errors import CardError, CardReason

_SIGNS = str.maketrans({"C": "♣", "D": "♦", "H": "♥", "S": "♠", "T": "10"})
# The commonest spellings, which need no parsing.
_USUAL = {
    spelling: code
    for code in (rank + suit for rank in RANK_LETTERS for suit in "CDHS")
    for spelling in (code, code.replace("T", "10"), code.translate(_SIGNS))
}

_GAPS = ";\n,\t "  # From the widest to the narrowest.
_GAP, _SPACE, _SUIT, _RANK = f"[{_GAPS}]", "[\n\t ]?", "[cdhs]", f"[{RANK_LETTERS}]"
_RANKS = f"(?:{_RANK}(?:{_GAP}?{_RANK})*|-)"
_CARD = f"{_RANK}{_SPACE}{_SUIT}|{_SUIT}{_SPACE}{_RANK}"
_SUIT_FIRST, _SUIT_LAST = f"{_SUIT}{_SPACE}{_RANKS}", f"{_RANKS}{_SPACE}{_SUIT}"


def read_cards(text: str) -> list[str]:
    """The code of each card that `text` lists, in the order typed."""
    if len(text) <= MAX_TEXT:
        words = text.upper().replace(",", " ").split()
        if all(word in _USUAL for word in words):
            return [_USUAL[word] for word in words]
    if (suits := bridge_hand(text)) is not None and (len(suits) > 2 or all(suits)):
        if len(suits) != 4:
            raise CardError(
                f"{quote(text)} has {len(suits)} suits, but a hand with dots needs four: "
                "spades.hearts.diamonds.clubs, as in Q98.J2..J73.",
                reason=CardReason.NOT_FOUR_SUITS,
                text=text,
            )
        return [rank + suit for ranks, suit in zip(suits, "SHDC", strict=True) for rank in ranks]
    tokens, spellings = tokenize(text)
    if not tokens.strip(_GAPS):
        return []
    readings = _readings(tokens.strip(_GAPS))
    if not readings:
        raise _unreadable(tokens, spellings, text)
    meanings = list(dict.fromkeys(" ".join(_codes(reading)) for reading in readings))
    if len(meanings) > 1:
        one, other = (meaning.translate(_SIGNS) for meaning in meanings[:2])
        raise CardError(
            f"{quote(text)} could be {quote(one)} or {quote(other)}: write each card in full.",
            reason=CardReason.AMBIGUOUS,
            text=text,
            readings=(one, other),
        )
    _check_empty_suits(readings[0], tokens, spellings, text)
    return meanings[0].split()


def read_card(text: str) -> str:
    """The code of the one card that `text` names."""
    codes = read_cards(text)
    if len(codes) != 1:
        fault = f"it names {len(codes)} cards" if codes else "it is empty"
        reason = CardReason.SEVERAL_CARDS if codes else CardReason.EMPTY
        raise CardError(f"{quote(text)} is not a card: {fault}.", reason=reason, text=text)
    return codes[0]


def _readings(tokens: str) -> list[list[str]]:
    """Each reading that the writer may have meant."""
    for count in range(1, len(_GAPS) + 1):
        parts = re.split(f"[{_GAPS[:count]}]", tokens)
        if all(re.fullmatch(f"{_SUIT_FIRST}|{_SUIT_LAST}|{_SUIT}", part) for part in parts):
            return [parts]  # The spacing sets each suit apart.

    suits, words = re.findall(_SUIT, tokens), re.split(_GAP, tokens)
    # Only a hand shows an empty suit, and a hand shows each suit once.
    empty = f"|{_SUIT}" if len(suits) == len(set(suits)) else ""
    suit_first, suit_last = _cut(tokens, _SUIT_FIRST + empty), _cut(tokens, _SUIT_LAST + empty)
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
        for first, last in zip(run, run, strict=True) if whole else [(run[0], run[-1])]:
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
        raise not_a_card(spellings[tokens.index(empty)], text, CardReason.NO_RANK)


def _unreadable(tokens: str, spellings: list[str], text: str) -> CardError:
    """The error that names the first rank or suit that is left over."""
    if "-" not in tokens:
        start, piece = next((at, piece) for at, piece, holdings in _pieces(tokens) if not holdings)
        if rest := re.sub(f"^(?:(?:{_CARD}){_GAP}?)+", "", piece):
            reason = CardReason.NO_SUIT if rest[0] in RANK_LETTERS else CardReason.NO_RANK
            return not_a_card(spellings[start + len(piece) - len(rest)], text, reason)
    return not_a_card(text.strip(), text, CardReason.NOT_A_CARD)
