import itertools
import random

import pytest

from pyhearts import Card, CardError, CardReason, CardSet, Suit
from pyhearts.core.cards import read


def codes(text):
    return " ".join(map(str, read(text)))


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("♣ A K  ♦  ♥ 4", "AC KC 4H"),
        ("♣ A K ♦ ♥ 4 ♠", "AC KC 4H"),
        ("♣A K ♦ ♥4 ♠5", "AC KC 4H 5S"),
        ("♣AK♦♥4", "AC KC 4H"),
        ("♣ A  ♦  ♥ 4", "AC 4H"),
        ("♣ 2 10  ♠ Q", "2C TC QS"),
        ("♠ A K ♥ — ♦ 4", "AS KS 4D"),
        ("S: A K H: D: 4 C: -", "AS KS 4D"),
        ("Spades: A, K\nHearts:\nDiamonds: 4, 3\nClubs:", "AS KS 4D 3D"),
        ("♠ A, K ♥ ♦ 4 ♣ 5", "AS KS 4D 5C"),
        ("AK♣ 104♥", "AC KC TH 4H"),
        ("A K♣ ♦ 4 3♥", "AC KC 4H 3H"),
        ("♣ AK♦ 4♥ 5♠", "AD KD 4H 5S"),
        ("ace, king and queen of spades and the two of clubs", "AS KS QS 2C"),
        ("黑桃A K 红桃十 九", "AS KS TH 9H"),
        ("♠AK 2C 3D", "AS KS 2C 3D"),
        ("QS ♥ A K", "QS AH KH"),
        ("♠A K ♥4 ♠2", "AS KS 4H 2S"),
        ("ASKSQS", "AS KS QS"),
        ("♣ ♦ ♥ ♠", ""),
        ("[]", ""),
        ("Q98.J2.KJT32.J73", "QS 9S 8S JH 2H KD JD TD 3D 2D JC 7C 3C"),
        ("[a10.-..2]", "AS TS 2C"),
        ("S4.H.D9.CK", "4S 9D KC"),
        ("ck.d10 9.h-.s:4", "KC TD 9D 4S"),
        ("♣K. ♠AQ4", "KC AS QS 4S"),
        ("S.H.D.C", ""),
        ("...", ""),
        ("…", ""),
    ],
)
def test_a_hand_is_read_suit_by_suit_in_the_order_typed(text, cards):
    assert codes(text) == cards


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("♠ Q 2♣", "QS 2C"),
        ("♠ Q 2 ♠", "QS 2S"),
        ("Q♠ ♥ 4 2♦", "QS 4H 2D"),
        ("♠ Q, 2 ♣ ♥ 4", "QS 2C 4H"),
        ("spade queen two of clubs", "QS 2C"),
    ],
)
def test_single_cards_may_be_written_either_way_round_in_one_list(text, cards):
    assert codes(text) == cards


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("♣ A K ♦ ♥ 4", ("A♣ K♦ 4♥", "A♣ K♣ 4♥")),
        ("♣A K ♦ ♥10", ("A♣ K♦ 10♥", "A♣ K♣ 10♥")),
        ("K ♣ ♦ A 2 ♥", ("K♣ A♦ 2♥", "K♣ A♥ 2♥")),
        ("♠ Q ♥", ("Q♠", "Q♥")),
        ("♠ A K 2♣", ("A♠ K♠ 2♣", "A♣ K♣ 2♣")),
    ],
)
def test_ambiguous_text_is_refused_with_both_readings(text, readings):
    with pytest.raises(CardError) as refused:
        CardSet(text)
    error = refused.value
    assert (error.reason, error.text, error.readings) == (CardReason.AMBIGUOUS, text, readings)
    assert str(error) == "{!r} could be {!r} or {!r}: write each card in full.".format(
        text, *readings
    )


@pytest.mark.parametrize(
    ("text", "reason", "part"),
    [
        ("QS 2C H", "no_rank", "H"),
        ("Q♠ 2♣ ♥", "no_rank", "♥"),
        ("♠AK ♥ ♠2", "no_rank", "♥"),
        ("♠AK 2♣ five", "no_suit", "five"),
        ("ASKSQ", "no_suit", "Q"),
        ("[QS, 11H]", "unknown_rank", "11H"),
        ("Q98.J2.KJT32", "not_four_suits", "Q98.J2.KJT32"),
        ("....", "not_four_suits", "...."),
        ("S4.H.D9", "no_rank", "H"),
        ("S4.2.D9.CK", "not_a_card", "S4.2.D9.CK"),
    ],
)
def test_a_slip_is_picked_out_and_not_dropped(text, reason, part):
    with pytest.raises(CardError) as refused:
        CardSet(text)
    assert (refused.value.reason, refused.value.text) == (reason, part)


def hands(count):
    """Each as its suits with their cards, in any order. Small hands have many empty suits."""
    rng = random.Random(0)
    for _ in range(count):
        cards = rng.sample(list(Card), rng.choice([1, 2, 3, 4, 5, 8, 13, 17]))
        yield [(suit, [c for c in cards if c.suit is suit]) for suit in rng.sample(list(Suit), 4)]


def write(hand, suit_first, name, after_suit, between_ranks, between_suits):
    holdings = []
    for suit, cards in hand:
        parts = [name(suit), between_ranks.join(card.rank.symbol for card in cards)]
        holdings.append(after_suit.join(filter(None, parts if suit_first else parts[::-1])))
    return between_suits.join(holdings)


def listed(hand):
    return " ".join(str(card) for _, cards in hand for card in cards)


NAMES = [lambda suit: suit.symbol, lambda suit: suit.value]
SPACINGS = [
    *itertools.product(NAMES, ["", " "], ["", " "], [" ", "  ", ", ", "\n"]),
    *itertools.product(NAMES, [""], [""], [""]),
]


@pytest.mark.parametrize("suit_first", [True, False])
def test_every_hand_without_its_empty_suits_is_read_however_it_is_spaced(suit_first):
    for hand, spacing in zip(hands(700), itertools.cycle(SPACINGS)):
        held = [(suit, cards) for suit, cards in hand if cards]
        assert codes(write(held, suit_first, *spacing)) == listed(hand)


def test_all_four_suits_each_before_its_ranks_are_always_read():
    for hand, spacing in zip(hands(700), itertools.cycle(SPACINGS)):
        assert codes(write(hand, True, *spacing)) == listed(hand)


def test_a_hand_that_shows_only_some_empty_suits_is_read_rightly_or_refused():
    outcomes = set()
    for hand, spacing in zip(hands(700), itertools.cycle(SPACINGS)):
        try:
            assert codes(write(hand[:3], True, *spacing)) == listed(hand[:3])
            outcomes.add("read")
        except CardError as error:
            outcomes.add(error.reason)
    assert outcomes == {"read", "ambiguous", "no_rank"}


def test_a_hand_with_each_suit_after_its_ranks_is_read_if_the_suits_stand_apart():
    apart = [spacing for spacing in SPACINGS if spacing[-1] in ("  ", ", ", "\n")]
    for hand, spacing in zip(hands(700), itertools.cycle(apart)):
        assert codes(write(hand, False, *spacing)) == listed(hand)


def test_every_hand_is_read_in_bridge_notation():
    for hand in hands(200):
        hand.sort(reverse=True)  # Spades, hearts, diamonds, clubs.
        text = ".".join("".join(str(card)[0] for card in cards) for _, cards in hand)
        assert codes(text) == listed(hand)


def test_cards_read_back_as_python_prints_them():
    for hand in hands(100):
        cards = [card for _, held in hand for card in held]
        for form in (str, repr, lambda card: card.symbol, lambda card: card.name):
            assert list(read(" ".join(map(form, cards)))) == cards
        assert list(read(str(cards))) == list(read(str(tuple(map(str, cards))))) == cards
        assert CardSet(str(CardSet(cards))) == CardSet(repr(CardSet(cards))) == set(cards)
