from collections.abc import Set
from operator import and_, eq, ge, gt, le, lt, ne, or_, sub, xor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyhearts import Card, CardSet, Suit
from tests.support.small_games import refusal

HAND = CardSet("QS 2c, 10♥ 3C")
FEW = st.frozensets(st.sampled_from([Card(code) for code in ("2C", "AC", "2D", "AS")]))
OPERATORS = [and_, or_, xor, sub, le, lt, ge, gt, eq, ne]


def test_a_set_is_iterated_and_shown_in_index_order():
    assert isinstance(HAND, Set)
    assert [str(card) for card in HAND] == ["2C", "3C", "TH", "QS"]
    assert list(reversed(HAND)) == list(HAND)[::-1]
    assert (len(HAND), str(HAND), repr(HAND)) == (4, "2C 3C TH QS", "CardSet('2C 3C TH QS')")


def test_a_set_is_made_from_cards_in_any_form():
    assert CardSet(["3C", Card("2C"), "q♠", "TH"]) == CardSet(iter(HAND)) == CardSet(HAND) == HAND
    assert CardSet(Card("QS")) == CardSet(["QS", "QS"]) == CardSet("QS")
    assert len(CardSet()) == len(CardSet("")) == 0


def test_bit_i_of_the_mask_is_the_card_with_index_i():
    assert HAND.mask == 2**0 + 2**1 + 2**34 + 2**49
    assert CardSet.from_mask(HAND.mask) == HAND
    assert (CardSet.from_mask(0), CardSet.from_mask(2**52 - 1)) == (CardSet(), CardSet(Card))


def test_of_suit_takes_a_suit_or_its_text():
    assert [str(HAND.of_suit(suit)) for suit in Suit] == ["2C 3C", "", "TH", "QS"]
    assert HAND.of_suit("♣") == CardSet("2C 3C")


def test_membership_takes_a_card_or_its_text():
    found = [card in HAND for card in (Card("2C"), "q♠", Card("KS"), "KS", 0, None)]
    assert found == [True, True, False, False, False, False]


@given(FEW, FEW)
def test_it_behaves_as_a_frozenset_does(one, other):
    ours, theirs = CardSet(one), CardSet(other)
    for apply in OPERATORS:
        assert apply(ours, theirs) == apply(ours, other) == apply(one, theirs) == apply(one, other)
    assert ours.isdisjoint(theirs) == one.isdisjoint(other)
    assert hash(ours) == hash(one)


def test_operators_take_text_and_give_card_sets():
    results = [HAND - "QS 2C", HAND & ["QS", "KS"], HAND | Card("AS"), "QS KS" - HAND]
    assert [str(cards) for cards in results] == ["3C TH", "QS", "2C 3C TH QS AS", "KS"]
    assert HAND > "QS"


def test_a_set_cannot_be_changed():
    with pytest.raises(AttributeError):
        HAND.mask = 0


@pytest.mark.parametrize(
    ("call", "value", "message"),
    [
        (CardSet, "QS 2C q♠", "Q♠ in 'QS 2C q♠' is named twice."),
        (CardSet, 7, "7 is not a list of cards."),
        (CardSet, [7], "7 is not a card: give a Card, or text such as 'QS'."),
        (CardSet.from_mask, -1, f"A mask must be a whole number from 0 to {2**52 - 1:,}, not -1."),
        (HAND.of_suit, "X", "'X' is not a suit: suits are C, D, H and S."),
        (HAND.__contains__, "Q", "'Q' is not a card: it has no suit."),
    ],
)
def test_bad_cards_are_a_card_error(call, value, message):
    assert refusal(call, value) == f"CardError: {message}"
