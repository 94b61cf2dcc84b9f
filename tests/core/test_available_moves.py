"""One loop of moves for every phase, and a key for a search's table."""

import random
from itertools import permutations

import pytest

import pyhearts as ph
from tests.support.random_games import random_game, with_exposing, with_quits, with_restrict
from tests.support.small_games import play, refusal, table


def every_choice(state):
    """All that anybody might try: each card alone or in a tuple, and passes of every size."""
    deck = list(state.rules.deck)
    yield from ("add", "subtract", (), *deck, *((card,) for card in deck))
    for hand in state.hands:
        for size in range(2, len(hand) + 1):
            yield from permutations(hand, size)


def check_available_moves(state):
    for seat in range(state.rules.players):
        listed = list(ph.available_moves(ph.view(state, seat)))
        after = [ph.apply_move(state, move) for move in listed]
        assert {move.seat for move in listed} == ({seat} & set(state.waiting_for))
        assert len(set(after)) == len(after)  # No move is listed twice, in two spellings.
        taken = set()
        for choice in every_choice(state):
            try:
                taken.add(ph.apply_move(state, ph.Move(seat, choice)))
            except ph.IllegalMoveError:
                continue
        assert taken == set(after)


@pytest.mark.parametrize("extend", [None, with_exposing, with_restrict])
@pytest.mark.parametrize("seed", range(8))
def test_up_to_order_and_spelling_a_move_is_available_exactly_when_it_is_taken(seed, extend):
    states = random_game(seed, small=True, hands=1, house_rules=seed % 2, extend=extend)
    for state in with_quits(states):
        check_available_moves(state)


def test_a_shooter_who_must_choose_has_both_choices():
    state = play(table("2C AH", "2D 2H", "3D 3H", moon="choice"), "2C 2D 3D AH 2H 3H")
    assert list(ph.available_moves(ph.view(state, 0))) == [
        ph.Move(0, "add"),
        ph.Move(0, "subtract"),
    ]
    check_available_moves(state)


def test_one_card_is_a_pass_when_one_is_to_be_passed_and_a_tuple_never_plays():
    state = table("2C QS", "3C 2H", "4C 3H", pass_cycle=(1,))
    assert ph.apply_move(state, ph.Move(0, "QS")) == ph.apply_pass(state, 0, ["QS"])
    assert refusal(ph.apply_move, table("2C QS", "3C 2H", "4C 3H"), ph.Move(0, ["2C"])) == (
        "IllegalMoveError: No cards can be passed now: the hand is being played."
    )


def facts(state):
    is_passing = state.phase is ph.Phase.PASSING
    seats = range(state.rules.players)
    passes = tuple(ph.view(state, seat).passed_to for seat in seats) if is_passing else ()
    return state.phase, state.hands, state.kitty, state.leader, state.table, state.taken, passes


@pytest.mark.parametrize("seed", range(12))
def test_keys_are_equal_exactly_when_the_positions_are(seed):
    rng, first = random.Random(seed), random_game(seed, small=True, house_rules=seed % 2)[0]
    pairs = set()
    for _ in range(60):
        state = first
        while state.waiting_for:
            view = ph.view(state, rng.choice(state.waiting_for))
            state = ph.apply_move(state, rng.choice(list(ph.available_moves(view))))
            pairs |= {(each.key, facts(each)) for each in with_quits([state])}
    assert len(pairs) == len({key for key, _ in pairs}) == len({known for _, known in pairs})


def test_neither_the_order_of_the_tricks_nor_the_seed_is_in_the_key():
    state = play(table("AC AD AS 2H", "2C 2D 2S 3H", "3C 3D 3S 4H"), "2C 3C AC")
    one, other = play(state, "AD 2D 3D AS 2S 3S"), play(state, "AS 2S 3S AD 2D 3D")
    assert (one == other, one.key == other.key) == (False, True)
    view, rng = ph.view(one, 0), random.Random(1)
    assert len({ph.sample_state(view, rng).key for _ in range(100)}) == ph.count_deals(view) == 2
