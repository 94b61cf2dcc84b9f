from collections import Counter

import numpy as np
import pytest

pytest.importorskip("torch", reason='Training needs PyTorch: pip install ".[train]"')

import pyhearts as ph
from pyhearts.fast import Position, hand_of
from pyhearts.fast.games import read_game
from pyhearts.knowledge.inference import distinct_cards
from pyhearts.network.weights import load_network
from pyhearts.training import self_play, surprises
from pyhearts.training.tables import Group, dealt

pytestmark = pytest.mark.usefixtures("one_thread")
RULES = [ph.Rules(), ph.Rules(players=5, kitty="first_trick"), ph.Rules(players=3)]


@pytest.fixture
def played(monkeypatch):
    monkeypatch.setattr(self_play, "_FORGETFUL_SHARE", 0)
    rng = np.random.default_rng(0)
    tables = dealt([Group(rules, 24) for rules in RULES], rng, varied=False)
    return tables, self_play.self_play(load_network(None), tables, rng)[0], rng


def test_swaps_reach_each_deal_as_often_as_its_weight_says_and_keep_what_is_known():
    # Three hands of one card each, and the first has another that is fixed.
    weights = np.ones((3, 52))
    weights[0, 0], weights[2, 1] = 3, 0
    hands, fixed = np.tile([1 | 8, 2, 4], (9000, 1)), np.full(9000, 8)
    with np.errstate(divide="ignore"):
        logits = np.tile(np.log(weights), (9000, 1, 1))
    swapped = surprises._swapped(hands, fixed, logits, np.random.default_rng(0))
    expected = {(9, 2, 4): 4500, (10, 1, 4): 1500, (10, 4, 1): 1500, (12, 2, 1): 1500}
    assert Counter(map(tuple, swapped.tolist())) == pytest.approx(expected, abs=150)


def test_every_late_card_is_tried_and_other_deals_fit_the_seats_view(played):
    tables, experience, rng = played
    found = surprises.surprises(load_network(None), tables, experience, rng)
    imagined = surprises.imagine(load_network(None), tables, found, rng)
    assert len(imagined.rule_sets) == len(RULES)
    moved = 0
    for row, game in enumerate(found.games):
        rules = tables.rule_sets[tables.rule_numbers[found.tables[row]]]
        state = read_game(game, rules)
        view = ph.view(state, state.turn)
        cards = found.indexes[found.card_rows(np.array([row]))]
        assert len(view.hand) <= 6
        assert sorted(cards) == [card.index for card in distinct_cards(view)]
        for other in imagined.games[row * surprises.DEALS :][:3]:
            at = Position(*other["position"].tolist())
            hands = [ph.CardSet.from_mask(hand_of(at, seat)) for seat in range(rules.players)]
            moved += tuple(hands) != state.hands
            assert (hands[view.seat], tuple(map(len, hands))) == (view.hand, view.hand_sizes)
            for seat, hand in enumerate(hands):
                assert not any(card.suit in view.voids[seat] for card in hand)
                assert all(view.passed_to[card] == seat for card in hand & view.passed)
    assert moved > 2 * len(found.games)


def test_luck_is_taken_out_of_a_surprise(played):
    tables, experience, rng = played
    found = surprises.surprises(load_network(None), tables, experience, rng)
    assert not found.gains[found.firsts].any()
    assert 0 < np.maximum.reduceat(found.gains, found.firsts).mean() < surprises.SURPRISE
