"""House rules and positions, in corners that random games seldom reach."""

from itertools import permutations

import attrs
import numpy as np
import pytest
from numba import njit
from scipy import stats

import pyhearts as ph
from pyhearts import fast
from pyhearts.fast.position import piles_at, position_of
from pyhearts.fast.rules import pack_for_play, pack_route, pack_rules, send
from pyhearts.fast.sampling import weighted_deals
from pyhearts.fast.scoring import are_partners, pile_of
from tests.support.small_games import ONE_SUIT_EACH, play, play_out, rules_for

# Three players, and a kitty of the last two cards.
*HANDS, KITTY = "3C 2H", "4C QS", "9D 3H", "2C 4H"


def kitty_rules(kitty="first_trick", **options):
    return rules_for(*HANDS, KITTY, players=3, kitty=kitty, kitty_size=2, **options)


def finish(batch):
    while not batch.hand_over.all():
        rewards = batch.step(batch.action_mask().argmax(axis=1))
    return (-rewards).tolist()


@pytest.mark.parametrize(
    ("totals", "options", "scores"),
    [
        ([50, 73, 0, 0], {}, [0, 26, 26, 26]),  # The game goes on.
        ([50, 74, 0, 0], {}, [-26, 0, 0, 0]),  # It would end with others lower.
        ([26, 74, 0, 0], {}, [0, 26, 26, 26]),  # A shared win will do.
        ([50, 74, 0, 0], {"ties": "play_on"}, [0, 26, 26, 26]),  # The tie would keep it going.
        ([50, 74, 0, 0], {"reset_on_target": 0}, [0, 26, 26, 26]),
        ([27, 0, 0, 0], {"max_hands": 1}, [-26, 0, 0, 0]),
        ([27, 0, 27, 0], {"max_hands": 1, "teams": 2}, [-26, 0, -26, 0]),
        ([27, 0, 0, 0], {"max_hands": 1, "sun": True}, [0, 52, 52, 52]),
    ],
)
def test_a_safe_moon_subtracts_only_where_adding_would_lose_the_game(totals, options, scores):
    rules = ph.Rules(moon="safe", pass_cycle=(0,), **options)
    state = ph.from_hands(ONE_SUIT_EACH, rules, totals=totals)
    assert fast.playouts(state, 1, seed=0).tolist() == [scores]
    assert finish(fast.Batch.from_states([state])) == [scores]


def deals_that_give(view):
    """Every deal that looks the same to the view's seat, found by trying them all."""
    unseen, found = list(view.rules.deck - view.hand), set()
    for order in permutations(unseen, 4):
        hands = [ph.CardSet(order[:2]), ph.CardSet(order[2:])]
        hands.insert(view.seat, view.hand)
        if ph.view(ph.from_hands(hands, view.rules), view.seat) == view:
            found.add(tuple(hand.mask for hand in hands))
    return sorted(found)


@pytest.mark.parametrize("weighted", [False, True])
def test_deals_are_exact_while_any_of_several_clubs_may_have_won_the_opening_lead(weighted):
    view = ph.view(ph.from_hands(HANDS, kitty_rules()), 2)
    possible, weights = deals_that_give(view), np.random.default_rng(0).uniform(0.3, 1, (52, 4))
    if weighted:
        deals = weighted_deals(view, 30_000, 0, weights)
    else:
        deals, weights = fast.sample_deals(view, 30_000, seed=0), np.ones((52, 4))
        assert np.array_equal(deals[:50], fast.sample_deals(view, 50, seed=0))

    def weight(hands):
        holders = enumerate(map(ph.CardSet.from_mask, [*hands, view.rules.deck.mask - sum(hands)]))
        return np.prod([weights[card.index, holder] for holder, cards in holders for card in cards])

    rows, counts = np.unique(deals, axis=0, return_counts=True)
    assert list(map(tuple, rows.tolist())) == possible
    assert {fast.lowest(hands[0]) for hands in possible} == {0, 1, 2}
    expected = np.array(list(map(weight, possible)))
    assert stats.chisquare(counts, expected / expected.sum() * 30_000).pvalue > 1e-4


def test_only_its_takers_packed_view_shows_the_kitty():
    one, other = (
        play(ph.from_hands([*HANDS[:2], north], kitty_rules()), "3C 4C 9D")
        for north in ("9D 3H", "9D 4H")
    )
    assert one.kitty_taker == 1
    assert fast.pack(ph.view(one, 0))[1] == fast.pack(ph.view(other, 0))[1]
    for state in one, other:
        assert fast.pack(ph.view(state, 1))[1].kitty == state.kitty.mask
        hands = np.array([hand.mask for hand in state.hands])
        assert fast.with_hands(*fast.pack(ph.view(state, 0)), hands) == fast.pack(state)[1]


def test_a_batch_refuses_an_unpassable_card_by_name():
    batch = fast.Batch.from_states([ph.from_hands(ONE_SUIT_EACH, ph.Rules(unpassable="AC"))])
    with pytest.raises(ph.IllegalMoveError, match="South may not pass A♣") as refused:
        batch.step([ph.Card("AC").index])
    assert refused.value.reason is ph.Reason.MAY_NOT_BE_PASSED


@njit
def partners_and_hands(rules, route, hands):
    partners, passed = [], hands.copy()
    for seat in range(rules.players):
        partners.append(are_partners(rules, 4, seat))
        left = hands[seat]
        for place in range(route.size):
            send(rules, route, passed, seat, place, left & -left)
            left &= left - 1
    return partners, passed


@pytest.mark.parametrize("teams", [None, 2, 3])
def test_partners_and_a_whole_pass_go_as_in_the_core(teams):
    hands = [" ".join(map(str, list(ph.Card)[seat:30:6])) for seat in range(6)]
    state = ph.from_hands(hands, rules_for(*hands, teams=teams, pass_cycle=("scatter",)))
    packed = pack_rules(state.rules), pack_route(state.pass_route)
    partners, passed = partners_and_hands(*packed, np.array([hand.mask for hand in state.hands]))
    for seat, hand in enumerate(state.hands):
        state = ph.apply_pass(state, seat, hand)
    assert tuple(np.flatnonzero(partners)) == state.rules.team(4)
    assert passed.tolist() == [hand.mask for hand in state.hands]


def doubled(hand):
    return [2 * score for score in hand.scores]


@pytest.mark.parametrize(
    "call",
    [
        fast.pack,
        lambda state: fast.playouts(state, 1, seed=0),
        lambda state: fast.Batch(1, state.rules),
        lambda state: fast.Batch.from_states([state]),
        lambda state: fast.Batch.from_deals([[hand.mask for hand in state.hands]], state.rules),
    ],
)
def test_whatever_would_score_refuses_a_scoring_function(call):
    with pytest.raises(ph.RulesError, match="cannot call a `scoring` function"):
        call(ph.from_hands(HANDS, kitty_rules(scoring=doubled)))


def test_rules_with_a_scoring_function_can_be_sampled_and_played_to_their_piles():
    results = []
    state = ph.from_hands(HANDS, kitty_rules(scoring=lambda hand: results.append(hand) or [0] * 3))
    usual = ph.from_hands(HANDS, attrs.evolve(state.rules, scoring=None))
    ours, theirs = (fast.sample_deals(ph.view(each, 2), 9, seed=0) for each in (state, usual))
    assert np.array_equal(ours, theirs)
    rules, at = pack_for_play(state.rules), position_of(state)
    for _, card in play_out(state).plays:
        at = fast.play(rules, at, card.index)
    piles = [pile_of(piles_at(rules, at), seat) for seat in range(3)]
    assert piles == [pile.mask for pile in results[0].piles]
    assert not rules.alike.any()
