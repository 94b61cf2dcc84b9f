import random

import numpy as np
import pytest

import pyhearts as ph
from pyhearts.bots import NeuralBot, advance
from pyhearts.network.weights import load_network
from pyhearts.search.network_playouts import NetworkPlayouts

DEALT = "4C 5C 7C 2D 3D 9D TD 2H 4H 8H 3S 9S AS"
QUEEN = ph.Card("QS")
QUEEN_IS_LED = ph.view_from(0, DEALT, hand_index=3, opener=1, plays="2C AC 3C 7C QS 4S")
ACE_OR_THREE = [ph.Card("3S"), ph.Card("AS")]


def playouts_of(view, horizon=None):
    return NetworkPlayouts(view, random.Random(0), load_network(None), horizon)


def test_each_playout_has_the_scores_that_its_piles_make():
    search = playouts_of(QUEEN_IS_LED)
    played = search.play(search.plans(ACE_OR_THREE), search.deals(40))
    assert (played.piles.sum(axis=2) == ph.Rules().deck.mask).all()
    assert (played.piles[:, :, 0] >> QUEEN.index & 1).mean(axis=1).tolist() == [0, 1]
    for move, deal in np.ndindex(2, 40):
        piles = map(ph.CardSet.from_mask, played.piles[move, deal].tolist())
        points = [sum(map(ph.Rules().points, pile)) for pile in piles]
        scores = [26 - n for n in points] if 26 in points else points
        assert played.scores[move, deal].tolist() == scores
        assert played.shooters[move, deal] == (points.index(26) if 26 in points else -1)
        assert played.worths[move, deal] == pytest.approx(np.mean(scores[1:]) - scores[0])


def test_the_value_at_the_horizon_is_close_to_what_whole_playouts_give():
    search = playouts_of(QUEEN_IS_LED)
    moves, deals = search.plans(ACE_OR_THREE), search.deals(300)
    short, whole = playouts_of(QUEEN_IS_LED, 2).play(moves, deals), search.play(moves, deals)
    assert (short.piles.sum(axis=2) != ph.Rules().deck.mask).all()
    assert short.worths.mean(axis=1) == pytest.approx(whole.worths.mean(axis=1), abs=2)


def test_a_pass_is_played_out_as_bots_would_play_that_deal(monkeypatch):
    view = ph.view(ph.new_game(seed=2), 2)
    search = playouts_of(view)
    likeliest, deals = search.shortlist(())[:3], search.deals(4)
    passes = [each.choice for each in likeliest]
    assert len(set(passes)) == 3
    assert NeuralBot().choose_pass(view) in map(ph.CardSet, passes)
    played, bot = search.play(likeliest, deals), NeuralBot()
    monkeypatch.setattr("pyhearts.bots.neural.sound_cards", lambda view, cards: cards)
    for move, deal in np.ndindex(3, 4):
        state = ph.from_hands(map(ph.CardSet.from_mask, deals[deal].tolist()))
        state = advance(ph.apply_pass(state, 2, passes[move]), [bot] * 4)
        assert played.scores[move, deal].tolist() == list(state.totals)


def test_its_deals_give_the_queen_to_the_seat_that_has_not_been_hunting_her():
    # West has led low spades twice, which the holder of the queen would seldom do.
    plays = "2C KC 3C 7C 8C 6C 5C AC JS 2S 4S 3S TS 5S 6S"
    view = ph.view_from(0, DEALT, hand_index=3, opener=1, plays=plays)
    holds = playouts_of(view).deals(2000) >> QUEEN.index & 1
    assert np.mean(holds[:, 1]) < ph.card_probabilities(view)[QUEEN][1] / 2
