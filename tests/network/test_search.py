import numpy as np
import pytest

import pyhearts as ph
from pyhearts.bots import NeuralBot, advance
from pyhearts.network.model import Network
from pyhearts.network.search import NetworkSearch
from pyhearts.network.weights import load_network

DEALT = "4C 5C 7C 2D 3D 9D TD 2H 4H 8H 3S 9S AS"
QUEEN = ph.Card("QS")
QUEEN_IS_LED = ph.view_from(0, DEALT, hand_index=3, opener=1, plays="2C AC 3C 7C QS 4S")


def test_each_playout_has_the_scores_that_its_piles_make():
    search = NetworkSearch(QUEEN_IS_LED, 0)
    played = search.play_out([ph.Card("3S"), ph.Card("AS")], search.deals(40))
    assert played.finished.all()
    assert (played.piles.sum(axis=2) == ph.Rules().deck.mask).all()
    assert (played.piles[:, :, 0] >> QUEEN.index & 1).mean(axis=1).tolist() == [0, 1]
    for move, deal in np.ndindex(2, 40):
        piles = map(ph.CardSet.from_mask, played.piles[move, deal].tolist())
        points = [sum(map(ph.Rules().points, pile)) for pile in piles]
        scores = [26 - n for n in points] if 26 in points else points
        assert played.scores[move, deal].tolist() == scores
        assert played.shooters[move, deal] == (points.index(26) if 26 in points else -1)
        assert played.margins[move, deal] == pytest.approx(np.mean(scores[1:]) - scores[0])


def test_the_value_at_the_horizon_is_close_to_what_whole_playouts_give():
    search = NetworkSearch(QUEEN_IS_LED, 0)
    moves, deals = [ph.Card("3S"), ph.Card("AS")], search.deals(300)
    short, whole = search.play_out(moves, deals, horizon=2), search.play_out(moves, deals)
    assert not short.finished.any()
    assert short.margins.mean(axis=1) == pytest.approx(whole.margins.mean(axis=1), abs=2)


def test_a_pass_is_played_out_as_bots_would_play_that_deal(monkeypatch):
    view = ph.view(ph.new_game(seed=2), 2)
    search = NetworkSearch(view, 0)
    passes, deals = search.likely_passes(3), search.deals(4)
    assert len(set(passes)) == 3
    assert NeuralBot().choose_pass(view) in map(ph.CardSet, passes)
    played, bot = search.play_out(passes, deals), NeuralBot()
    monkeypatch.setattr("pyhearts.bots.neural.sound_cards", lambda view, cards: cards)
    for move, deal in np.ndindex(3, 4):
        state = ph.from_hands(map(ph.CardSet.from_mask, deals[deal].tolist()))
        state = advance(ph.apply_pass(state, 2, passes[move]), [bot] * 4)
        assert played.scores[move, deal].tolist() == list(state.totals)


def test_its_deals_give_the_queen_to_the_seat_that_has_not_been_hunting_her():
    # West has led low spades twice, which the holder of the queen would seldom do.
    plays = "2C KC 3C 7C 8C 6C 5C AC JS 2S 4S 3S TS 5S 6S"
    view = ph.view_from(0, DEALT, hand_index=3, opener=1, plays=plays)
    holds = NetworkSearch(view, 0).deals(2000) >> QUEEN.index & 1
    assert np.mean(holds[:, 1]) < ph.card_probabilities(view)[QUEEN][1] / 2


def test_a_network_does_not_search_where_it_was_not_trained():
    assert NetworkSearch.serves(QUEEN_IS_LED)
    assert not NetworkSearch.serves(ph.view(ph.new_game(ph.Rules(pass_count=9), seed=0), 0))
    with pytest.raises(ph.HeartsError, match="not trained for"):
        NetworkSearch(QUEEN_IS_LED, 0, Network(load_network(None).weights))
