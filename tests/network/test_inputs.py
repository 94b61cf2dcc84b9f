"""The compiled inputs, held to those that Python makes from a view."""

import random

import numpy as np
import pytest
from hypothesis import given, settings

import pyhearts as ph
from pyhearts import testing
from pyhearts.fast.games import GAME, write_game
from pyhearts.network.inputs import CARD, OTHER_SEAT, SITUATION, SLOTS_BY_PLAYERS, TABLE
from pyhearts.network.model import input_rows
from pyhearts.network.rollouts import Rollouts
from pyhearts.network.weights import load_network
from pyhearts.search.network_playouts import NetworkPlayouts

ONE_TABLE = np.arange(1)
DECISIONS = testing.states(phases=["passing", "playing"], house_rules=True, positions=True).filter(
    lambda state: state.rules.scoring is None
)


def assert_same_inputs(found, view, picked=()):
    choices, situation, cards = input_rows(view, picked)
    assert found.indexes.tolist() == [card.index for card in choices]
    np.testing.assert_allclose(found.situations, situation, atol=1e-5)
    np.testing.assert_allclose(found.cards, cards, atol=1e-5)


def search_of(view):
    return NetworkPlayouts(view, random.Random(0), load_network(None))


@settings(max_examples=150)
@given(DECISIONS)
def test_the_network_sees_the_same_from_a_view_as_in_training(state):
    """The view holds nothing hidden, so neither does what the policy was trained on."""
    view, records = ph.view(state, state.waiting_for[0]), np.zeros(1, GAME)
    write_game(records[0], state)
    tables, picked = Rollouts([state.rules], ONE_TABLE, records, np.zeros((1, 6), np.int64)), ()
    while len(choices := input_rows(view, picked)[0]) > 1:
        tables.advance(ONE_TABLE, np.array([picked[-1].index]) if picked else None)
        assert_same_inputs(tables.describe(ONE_TABLE), view, picked)
        picked += (choices[len(choices) // 2],)
        if state.phase is ph.Phase.PLAYING or len(picked) == len(state.pass_route):
            break


@pytest.mark.parametrize(
    "rules",
    [ph.Rules(), ph.Rules(players=5, kitty="first_points", pass_cycle=["scatter"])],
    ids=repr,
)
def test_at_a_searchs_own_tables_every_seat_plays_with_its_whole_hand(rules):
    """The others' passes are invented, and the new deal does not match them."""
    rng, state = random.Random(1), ph.new_game(rules, seed=1)
    for seat in range(rules.players):
        state = ph.apply_pass(state, seat, list(state.hands[seat])[: len(state.pass_route)])
    for _ in range(rules.players + 1):
        state = ph.play_card(state, rng.choice(ph.legal_moves(state)))
    search = search_of(own := ph.view(state, state.turn))
    for deal in search.deals(6):
        tables, hands = search.imagine(deal[None]), deal.tolist()
        # The same cards, in a hand with no pass.
        dealt = [
            ph.CardSet.from_mask(hand) | [card for player, card in state.plays if player == seat]
            for seat, hand in enumerate(hands)
        ]
        twin = ph.from_hands(
            dealt, ph.Rules(players=rules.players, kitty=rules.kitty, pass_cycle=[0])
        )
        for _, card in state.plays:
            twin = ph.play_card(twin, card)
        live, is_first = tables.advance(ONE_TABLE), True
        while len(live):
            while len(input_rows(view := ph.view(twin, twin.turn))[0]) == 1:
                twin, is_first = ph.play_card(twin, input_rows(view)[0][0]), False
            found = tables.describe(live)
            if is_first or view.seat != own.seat:
                assert_same_inputs(found, own if is_first else view)
            index = rng.choice(found.indexes.tolist())
            twin, is_first = ph.play_card(twin, ph.Card.from_index(index)), False
            live = tables.advance(live, np.array([index]))


def test_the_inputs_say_who_is_a_partner_and_what_the_jack_of_diamonds_is_worth():
    rules = ph.Rules.preset("omnibus", players=6, teams=3, pass_cycle=[0])
    state = ph.from_position(
        ["JD AD", "2H 3H", "4H 5H", "6H 7H", "8H 9H", "TH JH"],
        rules,
        leader=0,
        taken=["", "", "", "QH KH AH QS 4C 5C", "", ""],
    )
    _, (situation,), cards = input_rows(ph.view(state, 0))
    others = situation[SITUATION.others :].reshape(-1, OTHER_SEAT.size)[list(SLOTS_BY_PLAYERS[6])]
    assert others[:, OTHER_SEAT.is_partner].tolist() == [0, 0, 1, 0, 0]
    # The partner's points are this side's, so they are a moon to make and not a threat.
    assert situation[SITUATION.table + TABLE.own_moon_progress] == pytest.approx(4 / 14)
    assert situation[SITUATION.table + TABLE.threat] == 0
    assert cards[:, CARD.points_if_it_wins] * 13 == pytest.approx([-10, 0])
