import random
import tracemalloc
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import pyhearts as ph
from pyhearts import fast, testing
from tests.support.small_games import rules_for

NO_PASS = ph.Rules(pass_cycle=(0,))


def next_states(state):
    if state.phase is ph.Phase.PLAYING:
        return [ph.play_card(state, card) for card in ph.legal_moves(state)]
    if state.phase is ph.Phase.MOON_CHOICE:
        return [ph.choose_moon(state, choice) for choice in ("add", "subtract")]
    seat = state.waiting_for[0]
    return [ph.apply_pass(state, seat, cards) for cards in ph.legal_passes(ph.view(state, seat))]


def exact_chances(state, chance=1.0):
    if not state.waiting_for:
        return Counter({state.sheet[-1].scores: chance})
    options = next_states(state)
    return sum((exact_chances(after, chance / len(options)) for after in options), Counter())


def assert_matches_enumeration(state, n=40_000):
    exact = exact_chances(state)
    rows, counts = np.unique(fast.playouts(state, n, seed=1), axis=0, return_counts=True)
    seen = dict(zip(map(tuple, rows.tolist()), counts, strict=True))
    assert seen.keys() <= exact.keys()
    for scores, chance in exact.items():
        low, high = stats.binom.interval(1 - 1e-8, n, min(chance, 1.0))
        assert low <= seen.get(scores, 0) <= high, scores


@given(
    testing.states(phases=["playing", "moon_choice"], house_rules=True, positions=True),
    st.integers(0, 9),
    st.integers(0, 99),
)
def test_endgames_come_out_as_exact_enumeration_says(state, cards_left, seed):
    rng = random.Random(seed)
    while sum(map(len, state.hands)) > max(cards_left, 1):
        state = rng.choice(next_states(state))
    assert_matches_enumeration(state, 10_000)


@pytest.mark.parametrize("opening", ["lowest_club", "any_club", "left_of_dealer"])
@pytest.mark.parametrize("passed", [[], [1], [0, 2]])
def test_passes_and_first_tricks_come_out_as_exact_enumeration_says(opening, passed):
    hands = ["2C QS", "9C 3H", "AC KH"] if passed else ["2C 9C", "QS 3H", "AC KS"]
    rules = ph.Rules(
        players=3,
        removed=ph.Rules().deck - " ".join(hands),
        pass_count=1,
        opening=opening,
        moon="choice",
        no_tricks_bonus=-5,
    )
    state = ph.from_hands(hands, rules, hand_index=1)
    for seat in passed:
        state = ph.apply_pass(state, seat, [max(state.hands[seat])])
    assert_matches_enumeration(state)


def test_a_pass_of_several_cards_is_uniform():
    hands = ["2C 5H QS", "9C 3H AS", "AC KH 4S"]
    rules = ph.Rules(players=3, removed=ph.Rules().deck - " ".join(hands), pass_count=2)
    assert_matches_enumeration(ph.from_hands(hands, rules))


@pytest.mark.parametrize("kitty", ["first_trick", "first_points", "last_trick"])
def test_a_kitty_and_a_scatter_come_out_as_exact_enumeration_says(kitty):
    hands = ["3C 5H QS", "9C 4C AS", "AC KC 4S"]
    options = {"kitty": kitty, "pass_cycle": ("scatter",), "unpassable": "QS"}
    state = ph.from_hands(hands, rules_for(*hands, "2C KH", players=3, **options))
    assert_matches_enumeration(ph.apply_pass(state, 2, "4S AC"))


@pytest.mark.parametrize("team_moon", [True, False])
@pytest.mark.parametrize("teams", [2, 3])
def test_teams_come_out_as_exact_enumeration_says(teams, team_moon):
    hands = ["2C KD", "9C 3H", "AC 2D", "KC 5C", "QS AD", "4D 6D"]
    options = {"teams": teams, "team_moon": team_moon, "sun": True, "no_tricks_bonus": -5}
    rules = rules_for(*hands, points_on_first_trick=True, opening="any_club", **options)
    assert_matches_enumeration(ph.from_hands(hands, rules))


def test_three_tricks_of_windows_come_out_as_exact_enumeration_says():
    rng, outcomes = random.Random(5), 0
    for seed in range(8):
        state = ph.new_game(NO_PASS, seed=seed)
        while len(state.tricks) < 10:
            state = rng.choice(next_states(state))
        outcomes += len(exact_chances(state))
        assert_matches_enumeration(state)
    assert outcomes > 24


def test_every_windows_playout_shares_out_26_points_or_78():
    assert set(fast.playouts(ph.new_game(seed=1), 50_000, seed=0).sum(axis=1)) == {26, 78}


def test_the_seed_alone_fixes_the_result():
    state = ph.new_game(seed=2)
    alone = fast.playouts(state, 140_001, seed=2**128 - 1)
    assert np.array_equal(alone, fast.playouts(state, 140_001, seed=2**128 - 1, threads=3))
    assert np.array_equal(alone[:77], fast.playouts(state, 77, seed=2**128 - 1))
    assert not np.array_equal(alone[:77], fast.playouts(state, 77, seed=2**64 - 1))
    assert not np.array_equal(alone[:77], alone[2**16 : 2**16 + 77])


def test_a_scored_hand_gives_its_score_and_a_quit_one_has_none():
    state = ph.new_game(NO_PASS, seed=3)
    with pytest.raises(ph.HeartsError, match="quit"):
        fast.playouts(ph.quit_game(state), 1, seed=0)
    while state.waiting_for:
        state = next_states(state)[0]
    for scored in state, ph.quit_game(state):
        assert fast.playouts(scored, 2, seed=0).tolist() == [list(state.sheet[0].scores)] * 2


def test_memory_is_flat_but_for_the_result():
    state = ph.new_game(seed=1)
    fast.playouts(state, 1, seed=0)
    tracemalloc.start()
    result = fast.playouts(state, 300_000, seed=0)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak - result.nbytes < 100_000


def test_no_playouts_is_an_empty_array():
    assert fast.playouts(ph.new_game(), 0, seed=0).shape == (0, 4)


@pytest.mark.parametrize(
    "change",
    [
        {"n": -1},
        {"n": 10**10},
        {"seed": -1},
        {"seed": None},
        {"threads": 0},
    ],
)
def test_bad_arguments_are_refused(change):
    with pytest.raises(ph.HeartsError):
        fast.playouts(**{"state": ph.new_game(seed=0), "n": 1, "seed": 0, **change})


def test_a_view_is_refused_for_a_state():
    with pytest.raises(TypeError, match="needs a GameState, not a View"):
        fast.playouts(ph.view(ph.new_game(seed=0), 0), 1, seed=0)
