import random

import numpy as np
import pytest
from numba import njit
from numba.core.errors import TypingError
from scipy import stats

import pyhearts as ph
from pyhearts import fast
from pyhearts.fast.jit import _nth_bit_portably

STATE = ph.new_game(ph.Rules(pass_cycle=(0,)), seed=4)


def test_counting_and_finding_cards_in_a_mask():
    mask = ph.CardSet("3C QS 2H").mask
    assert (fast.count(mask), fast.lowest(mask), fast.highest(mask)) == (3, 1, 49)
    assert (fast.count(0), fast.lowest(0), fast.highest(0)) == (0, -1, -1)
    assert fast.random_card(0, 5)[0] == -1


@njit
def draw_many(mask, n):
    counts, rng = np.zeros(52, np.int64), 0
    for _ in range(n):
        card, rng = fast.random_card(mask, rng)
        counts[card] += 1
    return counts


@pytest.mark.parametrize("cards", [ph.CardSet("2C 7D AS"), ph.Rules().deck])
def test_a_random_card_is_uniform_over_the_mask(cards):
    counts = draw_many(cards.mask, 100_000)[[card.index for card in cards]]
    assert counts.sum() == 100_000
    assert stats.chisquare(counts).pvalue > 1e-4


def splitmix_cards(seed, n):
    """SplitMix64 as published, scaled to a card of the whole deck."""
    for step in range(1, n + 1):
        word = (seed + step * 0x9E3779B97F4A7C15) % 2**64
        word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        word = (word ^ word >> 27) * 0x94D049BB133111EB % 2**64
        yield word * 52 >> 64


@njit
def draw_eight(rng):
    cards = np.zeros(8, np.int64)
    for n in range(8):
        cards[n], rng = fast.random_card(2**52 - 1, rng)
    return cards


@pytest.mark.parametrize("seed", [5, -5, 2**63 - 1, 2**63 + 5, 2**64 - 1, 2**127 + 9])
def test_any_seed_draws_the_same_cards_from_python_and_compiled_whether_signed_or_not(seed):
    expected, unsigned = list(splitmix_cards(seed, 8)), np.uint64(seed % 2**64)
    for rng in seed, unsigned:
        assert draw_eight.py_func(rng).tolist() == expected
    for rng in unsigned.astype(np.int64), unsigned:
        assert draw_eight(rng).tolist() == expected
    assert fast.random_card(rng=seed, mask=2**52 - 1)[0] == expected[0]


@pytest.mark.parametrize("bad", [7.9, 7.0, np.float32(7), "7", None])
def test_what_is_not_an_int_is_refused_by_name(bad):
    rules, position = fast.pack(STATE)
    calls = [
        ("mask", fast.count, bad),
        ("mask", fast.lowest, bad),
        ("mask", fast.highest, bad),
        ("mask", fast.random_card, bad, 1),
        ("rng", fast.random_card, 1, bad),
        ("seat", fast.hand_of, position, bad),
        ("seat", fast.taken_by, rules, position, bad),
        ("seat", fast.score, rules, position, bad),
        ("card", fast.play, rules, position, bad),
    ]
    for name, block, *arguments in calls:
        with pytest.raises(ph.HeartsError, match=f"{name} must be a whole number"):
            block(*arguments)


def test_a_float_is_refused_in_compiled_code_too():
    with pytest.raises(TypingError, match="mask must be an int"):
        njit(lambda mask: fast.count(mask))(7.9)


def test_a_card_does_not_wrap_round_to_a_legal_one():
    with pytest.raises(ph.HeartsError, match="card must fit in 64 bits"):
        fast.play(*fast.pack(STATE), 2**64 + ph.Card("2C").index)


@pytest.mark.parametrize("card", [-1, 52, 64, 2**40, 2**63, ph.Card("AS").index])
def test_an_illegal_card_is_refused(card):
    with pytest.raises(ph.HeartsError, match="cannot be played"):
        fast.play(*fast.pack(STATE), card)


def test_only_a_finished_hand_is_scored_and_only_for_its_seats():
    rules, position = fast.pack(STATE)
    with pytest.raises(ph.HeartsError, match="last card"):
        fast.score(rules, position, 0)
    while position.in_hands:
        position = fast.play(rules, position, fast.lowest(fast.legal_mask(rules, position)))
    for seat in -1, 4, 2**40:
        with pytest.raises(ph.HeartsError, match="not at the table"):
            fast.score(rules, position, seat)
        assert fast.hand_of(position, seat) == fast.taken_by(rules, position, seat) == 0


def test_a_packed_view_with_the_true_hands_is_the_packed_state():
    state = STATE
    for _ in range(6):
        state = ph.play_card(state, ph.legal_moves(state)[0])
    rules, position = fast.pack(ph.view(state, 1))
    hands = np.array([hand.mask for hand in state.hands])
    assert fast.hand_of(position, 1) == state.hands[1].mask
    assert fast.with_hands(rules, position, hands) == fast.pack(state)[1]


@pytest.mark.parametrize("seats", [[], [0, 1, 2], [0, 1, 2, 2], [0, 1, 2, 3, 3]])
def test_hands_that_do_not_share_out_the_cards_are_refused(seats):
    hands = np.array([STATE.hands[seat].mask for seat in seats], np.int64)
    with pytest.raises(ph.HeartsError, match="hands must"):
        fast.with_hands(*fast.pack(STATE), hands)


def test_hands_given_as_floats_are_refused():
    with pytest.raises(ph.HeartsError, match="Masks must be ints"):
        fast.with_hands(*fast.pack(STATE), np.array([hand.mask for hand in STATE.hands], float))


@pytest.mark.parametrize("source", [ph.new_game(seed=0), ph.quit_game(STATE)])
def test_only_a_hand_in_play_is_packed(source):
    with pytest.raises(ph.HeartsError, match="Only a hand in play"):
        fast.pack(source)


def test_scribbling_on_packed_rules_harms_no_other_call():
    rules, _ = fast.pack(STATE)
    rules["players"] = 1000
    assert fast.pack(STATE)[0]["players"] == 4


def test_a_processor_without_pdep_finds_the_same_bit_of_any_mask():
    nth_bit = njit(_nth_bit_portably)
    rng = random.Random(0)
    assert nth_bit(0, 0) == 0
    for size in [*range(1, 65)] * 5:
        bits = [-(2**63) if bit == 63 else 1 << bit for bit in sorted(rng.sample(range(64), size))]
        assert [nth_bit(sum(bits), n) for n in range(size)] == bits
