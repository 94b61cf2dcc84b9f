import random
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import pyhearts as ph
from pyhearts import fast, testing
from pyhearts.fast.sampling import weighted_deals


@given(testing.states(house_rules=True, positions=True), st.data())
def test_cards_lie_as_often_as_inference_says(state, data):
    n = 3000
    view = ph.view(state, data.draw(st.integers(0, state.rules.players - 1)))
    deals = fast.sample_deals(view, n, seed=0)
    assert (np.bitwise_count(deals) == view.hand_sizes).all()
    dealt, unplayed = np.bitwise_or.reduce(deals, axis=1), (view.outstanding | view.hand).mask
    assert (dealt == deals.sum(axis=1)).all()
    assert not (dealt & ~unplayed).any()
    chances = ph.card_probabilities(view)
    seen = np.array([(deals >> card.index & 1).sum(axis=0) for card in chances])
    low, high = stats.binom.interval(1 - 1e-9, n, np.array(list(chances.values())))
    assert ((low <= seen) & (seen <= high)).all()


def fits(state, seat, hands):
    """Whether the core would have allowed every play, had the cards left lain in these hands."""
    plays = [(s % 4, card) for t in state.tricks for s, card in enumerate(t.cards, t.leader)]
    deal = [hand | [card for s, card in plays if s == own] for own, hand in enumerate(hands)]
    other = ph.from_hands(deal, state.rules)
    try:
        for player, card in plays:
            other = ph.play_card(other, card, seat=player)
    except ph.IllegalMoveError:
        return False
    return ph.view(other, seat) == ph.view(state, seat)


@pytest.mark.parametrize("seed", range(4))
def test_every_deal_that_fits_is_equally_likely_and_no_other_comes(seed):
    state, rng = ph.new_game(ph.Rules(pass_cycle=(0,)), seed=seed), random.Random(seed)
    while len(state.tricks) < 11:
        state = ph.play_card(state, rng.choice(ph.legal_moves(state)))
    unseen = [card for hand in state.hands[1:] for card in hand]
    candidates = {
        (state.hands[0], *(ph.CardSet(order[at : at + 2]) for at in (0, 2, 4)))
        for order in permutations(unseen)
    }
    possible = {tuple(hand.mask for hand in hands) for hands in candidates if fits(state, 0, hands)}
    deals = fast.sample_deals(ph.view(state, 0), 20_000, seed=seed)
    rows, counts = np.unique(deals, axis=0, return_counts=True)
    assert set(map(tuple, rows.tolist())) == possible
    assert len(possible) == 1 or stats.chisquare(counts).pvalue > 1e-4


def test_the_seed_fixes_the_deals():
    view = ph.view(ph.new_game(seed=1), 2)
    deals = fast.sample_deals(view, 100, seed=7)
    assert np.array_equal(deals[:33], fast.sample_deals(view, 33, seed=7))
    assert not np.array_equal(deals, fast.sample_deals(view, 100, seed=8))
    assert len(np.unique(deals, axis=0)) == 100


def test_a_state_is_not_a_view():
    with pytest.raises(TypeError, match="View"):
        fast.sample_deals(ph.new_game(), 1, seed=0)


def test_a_weighted_deal_is_as_likely_as_the_product_of_its_weights():
    state = ph.new_game(
        ph.Rules(players=3, removed=ph.Rules().deck - "2C 3C 4C 2H 3H 4H", pass_count=1), seed=1
    )
    weights = np.random.default_rng(0).uniform(0.2, 1, (52, 6))
    deals = weighted_deals(ph.view(state, 0), 30_000, 0, weights)
    rows, counts = np.unique(deals, axis=0, return_counts=True)
    products = np.array(
        [
            np.prod(
                [weights[c.index, seat] for seat in (1, 2) for c in ph.CardSet.from_mask(row[seat])]
            )
            for row in rows
        ]
    )
    assert len(rows) == 6
    assert stats.chisquare(counts, products / products.sum() * 30_000).pvalue > 1e-4
