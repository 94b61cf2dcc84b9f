import numpy as np
import pytest
from numba import njit
from scipy import stats

import pyhearts as ph
from pyhearts import fast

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


@pytest.mark.parametrize("card", [-1, 52, 64, 2**40, ph.Card("AS").index])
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


@pytest.mark.parametrize("source", [ph.new_game(seed=0), ph.quit_game(STATE), None])
def test_only_a_hand_in_play_is_packed(source):
    with pytest.raises(ph.HeartsError):
        fast.pack(source)


def test_scribbling_on_packed_rules_harms_no_other_call():
    rules, _ = fast.pack(STATE)
    rules["players"] = 1000
    assert fast.pack(STATE)[0]["players"] == 4
