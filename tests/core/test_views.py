import pickle
from random import Random

from hypothesis import given
from hypothesis import strategies as st

import pyhearts as ph
from pyhearts.core.views import known_piles
from pyhearts.testing import states
from tests.support.small_games import ONE_SUIT_EACH, SOUTH, WEST, play, table


def test_a_view_counts_the_cards_that_it_cannot_see():
    view = ph.view(play(table("2C 2H", "3C 3H", "4C 4H", "5C 5H"), "2C"), WEST)
    assert (view.hand, view.hand_sizes) == (ph.CardSet("3C 3H"), (1, 2, 2, 2))
    assert not hasattr(view, "hands")
    assert not hasattr(view, "seed")


def test_the_repr_of_a_state_shows_no_secret():
    state = play(ph.from_hands(ONE_SUIT_EACH, hand_index=3, seed=987654321), "2C 2D")
    assert repr(state) == (
        "<GameState playing: hand_index=3, tricks=0, table='2C 2D', waiting_for=(2,), "
        "totals=(0, 0, 0, 0)>"
    )


def test_views_are_equal_through_a_hand_that_differs_only_in_unplayed_cards():
    one = table("2C 2H", "3C 3H", "4C 4H", "5C 5H")
    other = table("2C 2H", "3C 5H", "4C 3H", "5C 4H")
    for card in ("2C", "3C", "4C", "5C"):
        one, other = ph.play_card(one, card), ph.play_card(other, card)
        assert pickle.dumps(ph.view(one, SOUTH)) == pickle.dumps(ph.view(other, SOUTH))
        assert ph.view(one, WEST) != ph.view(other, WEST)


@given(states(phases="passing"), st.integers().map(Random))
def test_other_hands_other_passes_and_the_seed_leave_no_trace_in_a_view(state, rng):
    rules, seat = state.rules, rng.randrange(state.rules.players)

    def world():
        unseen = list(rules.deck - state.hands[seat])
        rng.shuffle(unseen)
        hands = [unseen[other :: rules.players - 1] for other in range(rules.players - 1)]
        hands.insert(seat, list(state.hands[seat]))
        made = ph.from_hands(hands, rules, hand_index=state.hand_index, seed=rng.getrandbits(128))
        for passer in set(range(rules.players)) - set(state.waiting_for):
            made = ph.apply_pass(made, passer, hands[passer][: rules.pass_count])
        return ph.view(made, seat)

    one, other = world(), world()
    assert (one, hash(one), pickle.dumps(one)) == (other, hash(other), pickle.dumps(other))


def test_the_kitty_is_in_the_known_piles_only_of_the_seat_that_took_it():
    hands = [ph.CardSet(hand) for hand in ONE_SUIT_EACH]
    kitty = ph.CardSet(max(hand) for hand in hands)
    rules = ph.Rules(kitty="first_trick", pass_cycle=(0,))
    state = ph.from_hands([hand - kitty for hand in hands], rules)
    for _ in range(4):
        state = ph.play_card(state, ph.legal_moves(state)[0])
    trick = ph.CardSet(state.tricks[0].cards)
    assert known_piles(ph.view(state, SOUTH)) == ((trick | kitty).mask, 0, 0, 0)
    assert known_piles(ph.view(state, WEST)) == (trick.mask, 0, 0, 0)


def test_views_that_differ_in_the_hand_or_in_the_order_of_play_hash_apart():
    start = table("2C 2D 5H", "3C 4C 3D", "5C 6C 4D")
    orders = [play(start, cards) for cards in ("2C 3C 5C 6C 2D 4C", "2C 4C 6C 5C 2D 3C")]
    views = [ph.view(state, seat) for state in orders for seat in (0, 1, None)]
    assert len(set(map(hash, views))) == len(views)
