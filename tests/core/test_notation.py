import contextlib
import pickle
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyhearts import Card, CardError, CardReason, CardSet, resolve_trick
from tests.support.small_games import refusal

SPELLINGS = {
    "QS": [
        *("QS", "qs", "Qs", "SQ", "sq", "Q♠", "♠Q", "q ♠", "Q♤", "🂭", " QS\n", "ＱＳ", "ｑｓ"),
        *("Q♠\ufe0f", "♠\ufe0eQ", "\ufeffQS", "Q\u200bS", "Q\u00a0S"),
        *("queen of spades", "Queen  Of  Spades", "QUEEN OF SPADES", "Q of S", "spade queen"),
        *("QUEEN_OF_SPADES", "Card.QUEEN_OF_SPADES", "the queen of spades", "queen-of-spades"),
        *("[QS]", "(Q♠)", "'QS'", "Card('QS')", ">Q♠", "「スペードのQ」", "S:Q"),
        *(
            "スペードのＱ",
            "スペードQ",
            "スペード の クイーン",
            "ｽﾍﾟｰﾄﾞのｸｲｰﾝ",
            "黑桃皇后",
            "黑桃\u3000Q",
        ),
    ],
    "TH": ["TH", "th", "10h", "H10", "10♥", "♡10", "10❤\ufe0f", "ten of hearts", "ハートの１０"],
    "2C": ["2c", "C2", "２Ｃ", "2♣", "2♧", "two of clubs", "2 club", "クラブの２", "梅花 2"],
    "AH": ["ah", "HA", "红桃 A", "红心A", "紅桃A", "紅心A", "ハートのエース", "heart ace"],
    "KD": ["K♦", "K♢", "方块K", "方片 K", "方塊K", "ダイヤのキング", "king diamond"],
    "3C": ["草花3", "草花三", "梅花 三", "クローバーの3", "クラブの三"],
    "TD": ["ダイアの10", "方块十"],
    "JD": ["jack of diamonds", "ダイヤのジャック"],
}


@pytest.mark.parametrize("code", SPELLINGS)
def test_a_card_is_read_as_people_type_it(code):
    assert {text: str(Card(text)) for text in SPELLINGS[code]} == dict.fromkeys(
        SPELLINGS[code], code
    )


def test_every_card_is_read_from_its_name_its_symbol_and_its_unicode_picture():
    for card in Card:
        name = card.name.replace("_", " ")
        picture = unicodedata.lookup(f"PLAYING CARD {name}")
        assert Card(name) is Card(card.symbol) is Card(picture) is Card(card) is card


@pytest.mark.parametrize(
    "text",
    [
        "QS 2C TH AD",
        "qs,2c,10h,ad",
        " Q♠;  2♣ ,10♥\t\nA♦, ",
        "S Q C 2 H 10 D A",
        "Q S 2 C 10 H A D",
        "queen of spades two of clubs, ten of hearts; ace of diamonds",
        "🂭 🃒 🂺 🃁",
        "ＱＳ，２Ｃ；１０Ｈ\u3000ＡＤ",
        "スペードのＱ、クラブの２､ハートの１０、ダイヤのエース",
        "QS2CTHAD",
        "♠Q♣2♥10♦A",
        "🂭🃒🂺🃁",
        "黑桃皇后草花二红桃十方块A",
        "['QS', '2C', 'TH', 'AD']",
        "{Q♠ 2♣} {10♥ A♦}",
        "QS/2C|TH・AD",
        "the queen of spades, the two of clubs, the ten of hearts and the ace of diamonds",
        "♠Q 2♣ 10♥ A♦",
        "♠ Q 2♣ ♥ 10 ♦ A",
        "♠ Q, 2 ♣, ♥ 10, ♦ A",
        "黑桃皇后，梅花 2 红桃 10；方块 A",
    ],
)
def test_a_list_keeps_its_order_however_its_cards_are_separated(text):
    assert [str(card) for card in resolve_trick(text).cards] == ["QS", "2C", "TH", "AD"]


RANKS = "ranks are 2-10, J, Q, K and A"
SUITS = "suits are C, D, H and S, or ♣, ♦, ♥ and ♠"
ADVICE = "write a rank and a suit, such as QS, 10♥ or 'two of clubs'"


@pytest.mark.parametrize(
    ("text", "reason", "fault"),
    [
        ("q", "no_suit", "it has no suit"),
        ("10", "no_suit", "it has no suit"),
        ("♠", "no_rank", "it has no rank"),
        ("Spades", "no_rank", "it has no rank"),
        ("11H", "unknown_rank", RANKS),
        ("1S", "unknown_rank", RANKS),
        ("XS", "unknown_rank", RANKS),
        ("H11", "unknown_rank", RANKS),
        ("ハートの１１", "unknown_rank", RANKS),
        ("红桃十二", "unknown_rank", RANKS),
        ("knight of spades", "unknown_rank", RANKS),
        ("QX", "unknown_suit", SUITS),
        ("X10", "unknown_suit", SUITS),
        ("queen of stars", "unknown_suit", SUITS),
        ("joker", "not_a_card", ADVICE),
        ("♥2-5", "not_a_card", ADVICE),
        ("QSHA", "not_a_card", ADVICE),
        ("\N{PLAYING CARD KNIGHT OF SPADES}", "not_a_card", ADVICE),
        ("\x1b[31mQS", "not_a_card", ADVICE),
    ],
)
def test_anything_else_is_quoted_with_what_is_wrong(text, reason, fault):
    with pytest.raises(CardError) as refused:
        Card(text)
    assert str(refused.value) == f"{refused.value.text!r} is not a card: {fault}."
    assert refused.value.reason is CardReason(reason)
    assert refused.value.text in (text, unicodedata.normalize("NFKC", text))


@pytest.mark.parametrize(
    ("text", "reason"),
    [("", "empty"), (" , ", "empty"), ("QS 2C", "several_cards"), ("♠Q♣2♥A", "several_cards")],
)
def test_a_card_is_just_one(text, reason):
    with pytest.raises(CardError) as refused:
        Card(text)
    assert (refused.value.reason, refused.value.text) == (reason, text)


@pytest.mark.parametrize(
    "text",
    [
        *("aces", "twos", "tend", "heartsa", "kıng of clubs", "Q,S", "jacks", "sjack", "cats"),
        *("the", "and", "card", "♠ of Q", "Qの♠", "2♥-5♥", "-", "QS.", "3♣ >2♣", "♠Axx"),
    ],
)
def test_near_misses_are_not_guessed_at(text):
    with pytest.raises(CardError):
        CardSet(text)


def test_an_error_keeps_its_facts_through_pickle():
    with pytest.raises(CardError) as refused:
        CardSet("QS 2C q♠")
    copy = pickle.loads(pickle.dumps(refused.value))
    assert str(copy) == "Q♠ in 'QS 2C q♠' is named twice."
    assert (repr(copy.reason), copy.text, copy.readings) == ("CardReason.NAMED_TWICE", "Q♠", ())
    assert (CardError("Bad.").reason, CardError("Bad.").text) == (None, None)


def test_a_bad_card_in_a_list_is_picked_out():
    assert refusal(CardSet, "QS 11H") == f"CardError: '11H' in 'QS 11H' is not a card: {RANKS}."


def test_text_may_be_10000_letters_long_and_no_longer():
    assert Card("QS".ljust(10_000)) is Card.QUEEN_OF_SPADES
    assert refusal(Card, "x" * 10_001) == (
        f"CardError: '{'x' * 79}... is too long for cards: the most is 10,000 letters."
    )


@given(st.lists(st.sampled_from(["Q", "10", "ace", "s", "♥", "梅花", " ", ",", "の", " of ", "🂭"])))
def test_any_jumble_of_the_words_gives_cards_or_a_card_error(words):
    with contextlib.suppress(CardError):
        assert CardSet("".join(words)) <= "QS TS AS QH TH AH QC TC AC"
