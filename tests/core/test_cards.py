import pytest

from pyhearts import Card, CardError, Rank, Suit
from tests.support.small_games import refusal


def test_cards_are_numbered_by_suit_and_then_from_the_two_to_the_ace():
    codes = [rank + suit for suit in "CDHS" for rank in "23456789TJQKA"]
    for index, code in enumerate(codes):
        card = Card.from_index(index)
        assert (card.index, card.value, str(card), f"{card}") == (index, code, code, code)
        assert (card.suit.value, card.rank.value) == (code[1], index % 13 + 2)
        assert card.name == f"{card.rank.name}_OF_{card.suit.name}"
    assert [str(card) for card in Card] == codes
    assert sorted(map(Card, sorted(codes))) == list(Card)


def test_a_card_is_not_a_number_or_a_string():
    assert Card.TWO_OF_CLUBS not in (0, "2C")
    with pytest.raises(TypeError):
        _ = Card.TWO_OF_CLUBS < 1


def test_cards_compare_by_index_and_ranks_with_aces_high():
    assert Card("AC") < Card("2D") <= Card("2D") < Card("3D")
    assert not Card("2D") < Card("2D")
    assert Rank.ACE > Rank.KING > Rank.TEN > Rank.TWO


def test_symbols_are_as_people_write_them():
    assert [Card(code).symbol for code in ("2C", "AD", "TH", "QS")] == ["2♣", "A♦", "10♥", "Q♠"]


@pytest.mark.parametrize("text", ["Card('TH')", "Suit.SPADES", "Rank.QUEEN"])
def test_reprs_evaluate_back(text):
    assert repr(eval(text)) == text


def test_a_card_cannot_be_changed():
    with pytest.raises(AttributeError, match="cannot be changed"):
        Card.TWO_OF_CLUBS.rank = Rank.ACE
    with pytest.raises(AttributeError, match="cannot be changed"):
        del Card.TWO_OF_CLUBS.rank


def test_suits_and_ranks_parse():
    assert {Suit(text) for text in ("S", "s", "♠", " Spades ", "スペード", "黑桃")} == {Suit.SPADES}
    assert {Rank(text) for text in (12, "Q", "q", "Queen", "Ｑ", "皇后")} == {Rank.QUEEN}
    assert [Rank(text) for text in ("2", "10", "T", "ace")] == [2, 10, 10, 14]


@pytest.mark.parametrize(
    ("call", "value", "message"),
    [
        (Suit, "X", "'X' is not a suit: suits are C, D, H and S."),
        (Suit, 0, "0 is not a suit: suits are C, D, H and S."),
        (Rank, "11", "'11' is not a rank: ranks are 2-10, J, Q, K and A."),
        (Rank, 1, "1 is not a rank: ranks are 2-10, J, Q, K and A."),
        (Card, 7, "7 is not a card: give a Card, or text such as 'QS'."),
        (Card, ["QS"], "['QS'] is not a card: give a Card, or text such as 'QS'."),
        (Card.from_index, 52, "A card's index must be a whole number from 0 to 51, not 52."),
        (Card.from_index, -1, "A card's index must be a whole number from 0 to 51, not -1."),
        (Card.from_index, True, "A card's index must be a whole number from 0 to 51, not True."),
        (Card.from_index, 1.0, "A card's index must be a whole number from 0 to 51, not 1.0."),
    ],
)
def test_anything_else_is_a_card_error(call, value, message):
    assert refusal(call, value) == f"CardError: {message}"


@pytest.mark.parametrize("kind", [Card, Rank, Suit])
@pytest.mark.parametrize("value", [None, 1.5, 99, ["QS"], {"S": 2}])
def test_any_other_json_value_is_a_card_error_too(kind, value):
    with pytest.raises(CardError, match=f"is not a {kind.__name__.lower()}") as refused:
        kind(value)
    assert refused.value.reason is None


def test_a_card_is_made_of_its_rank_and_suit():
    assert Card.of(Rank.QUEEN, Suit.SPADES) is Card.of("q", "♠") is Card.QUEEN_OF_SPADES
    assert Card.of(10, "H") is Card.TEN_OF_HEARTS
    with pytest.raises(CardError, match="is not a rank"):
        Card.of(Suit.SPADES, Rank.QUEEN)
