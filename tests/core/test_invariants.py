"""What docs/testing.md promises, over every rule option."""

import copy
import itertools
import math
import os
import pickle
import subprocess
import sys

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pyhearts as ph
from pyhearts.bots import RandomBot, play_game
from pyhearts.testing import games, rule_sets, states
from tests.support.small_games import play_out

WINDOWS = ph.Rules()
ANY_STATE = states() | states(house_rules=True, positions=True)
HIDDEN = ("seat", "hand", "passed", "received", "passed_to", "received_from", "hand_sizes")
PUBLIC = [field.name for field in attrs.fields(ph.View) if field.name not in HIDDEN]


def facts(state):
    return [getattr(state, name) for name in (*PUBLIC, "hands", "seed")]


@given(games(WINDOWS))
def test_a_windows_hand_has_26_points_and_scores_26_or_on_a_moon_78(last):
    for state in ph.replay(last):
        if len(state.tricks) == 13:
            row = state.sheet[-1]
            assert sum(state.points) == 26
            if 26 in state.points:
                assert state.points[row.shooter] == 26
                assert (row.scores[row.shooter], sum(row.scores)) == (0, 78)
            else:
                assert (row.scores, row.shooter) == (state.points, None)


@given(games(WINDOWS))
def test_a_windows_game_ends_within_16_hands_as_soon_as_someone_has_100(last):
    assert len(last.sheet) <= 16
    assert [max(row.totals) >= 100 for row in last.sheet] == [False] * (len(last.sheet) - 1) + [
        True
    ]
    assert {last.totals[seat] for seat in last.winners} == {min(last.totals)}


@given(ANY_STATE)
def test_every_card_is_in_exactly_one_place(last):
    for state in ph.replay(last):
        tricks = (trick.cards for trick in state.tricks)
        places = [*state.hands, state.table, *tricks, state.kitty, state.gone]
        assert sorted(itertools.chain(*places)) == list(state.rules.deck)


@given(states(phases="playing", house_rules=True, positions=True))
def test_the_seat_in_turn_always_has_a_move(state):
    while state.phase is ph.Phase.PLAYING:
        cards = ph.legal_moves(state)
        assert cards
        assert list(cards) == sorted(state.hands[state.turn] & cards)
        state = ph.play_card(state, cards[-1])
    assert not any(state.hands)


@given(ANY_STATE)
def test_legal_moves_why_illegal_and_play_card_agree_on_all_52_cards(state):
    views = [ph.view(state, seat) for seat in range(state.rules.players)]
    for view in views:
        assert ph.legal_moves(view) == (ph.legal_moves(state) if view.seat == state.turn else ())
    for card in ph.Card:
        error = ph.why_illegal(state, card)
        assert (error is None) == (card in ph.legal_moves(state))
        assert str(ph.why_illegal(views[state.turn or 0], card)) == str(error)
        if error is None:
            assert card not in ph.play_card(state, card).hands[state.turn]
            continue
        with pytest.raises(ph.IllegalMoveError) as caught:
            ph.play_card(state, card)
        assert (caught.value.reason, str(caught.value)) == (error.reason, str(error))


@given(states(phases=["playing", "passing"]))
def test_no_move_whether_made_or_refused_touches_the_old_state(state):
    before, twin = facts(state), copy.deepcopy(state)
    with pytest.raises(ph.IllegalMoveError):
        ph.apply_pass(state, 0, [])
    with pytest.raises(ph.IllegalMoveError):
        ph.play_card(state, min(ph.CardSet(ph.Card) - ph.legal_moves(state)))
    assert play_out(state) != state != ph.quit_game(state)
    assert (facts(state), state) == (before, twin)


@given(states(phases="passing"), st.randoms(use_true_random=True))
def test_passes_commute(state, rng):
    count = state.rules.pass_count
    passes = [(seat, rng.sample(list(state.hands[seat]), count)) for seat in state.waiting_for]
    passes = passes[: rng.randint(1, len(passes))]
    one = other = state
    for seat, cards in passes:
        one = ph.apply_pass(one, seat, cards)
    for seat, cards in rng.sample(passes, len(passes)):
        other = ph.apply_pass(other, seat, cards[::-1])
    assert (one, hash(one), facts(one)) == (other, hash(other), facts(other))


@given(states(phases="passing"))
def test_legal_passes_lists_each_pass_once(state):
    seat, rules = state.waiting_for[0], state.rules
    passes = list(ph.legal_passes(ph.view(state, seat)))
    assert len(passes) == len(set(passes)) == math.comb(rules.hand_size, rules.pass_count)
    assert all(len(cards) == rules.pass_count and cards <= state.hands[seat] for cards in passes)


@given(ANY_STATE)
def test_replay_ends_on_an_equal_state_that_hashes_alike_and_never_repeats_itself(state):
    history = list(ph.replay(state))
    assert (history[-1], hash(history[-1])) == (state, hash(state))
    assert facts(history[-1]) == facts(state)
    assert len(set(history)) == len(history)


@given(ANY_STATE)
def test_states_and_views_survive_pickle_and_copy(state):
    view = ph.view(state, 0)
    for duplicate in (copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))):
        twin = duplicate(state)
        assert (twin, hash(twin), facts(twin)) == (state, hash(state), facts(state))
        assert ph.legal_moves(twin) == ph.legal_moves(state)
        assert (duplicate(view), hash(duplicate(view))) == (view, hash(view))


@given(ANY_STATE)
def test_a_view_holds_the_states_public_fields(state):
    for seat in range(state.rules.players):
        view = ph.view(state, seat)
        assert (view.seat, view.hand) == (seat, state.hands[seat])
        assert all(
            getattr(view, name) == getattr(state, name) for name in PUBLIC if name != "kitty"
        )


@given(
    states(phases=["playing", "moon_choice"], house_rules=True),
    st.sampled_from(["add", "subtract"]),
)
def test_resolve_trick_and_score_hand_agree_with_the_game(state, choice):
    rules, state = state.rules, play_out(state)
    if state.phase is ph.Phase.MOON_CHOICE:
        state = ph.choose_moon(state, choice)
    tricks = tuple(ph.resolve_trick(trick.cards, trick.leader, rules) for trick in state.tricks)
    assert tricks == state.tricks
    ways = ("add", "subtract") if rules.moon == "safe" else (choice,)
    assert state.sheet[-1].scores in [ph.score_hand(tricks, rules, moon_choice=way) for way in ways]


@given(games(house_rules=True))
def test_points_are_conserved_with_the_kitty_and_partners_totals_stay_equal(last):
    rules = last.rules
    for state in ph.replay(last):
        counted = [card for trick in state.tricks for card in trick.cards]
        assert sum(state.points) == sum(
            map(rules.points, counted if any(state.hands) else rules.deck)
        )
        for seat in range(rules.players):
            assert {state.totals[partner] for partner in rules.team(seat)} == {state.totals[seat]}


@given(states(phases="moon_choice", house_rules=True))
def test_a_safe_moon_never_loses_its_shooter_the_game_when_subtracting_would_not(state):
    (shooter,), steps = state.waiting_for, list(ph.replay_moves(state))
    first, *_ = steps = [step for step in steps if step[0].hand_index == state.hand_index]
    rules = attrs.evolve(state.rules, moon="safe")
    safe = ph.from_hands(first[0].hands, rules, hand_index=state.hand_index, totals=state.totals)
    for _, move in steps:
        safe = ph.apply_move(safe, move)
    added, subtracted = (ph.choose_moon(state, way) for way in ("add", "subtract"))
    loses = [bool(end.winners) and shooter not in end.winners for end in (safe, added, subtracted)]
    assert loses[0] == (loses[1] and loses[2])
    assert safe.sheet[-1] == (subtracted if loses[1] else added).sheet[-1]


@given(states(phases="hand_over", house_rules=True))
def test_a_game_taken_up_from_its_sheet_goes_on_as_it_would_have(state):
    dealt = ph.next_hand(state)
    taken_up = ph.from_hands(
        dealt.hands, dealt.rules, hand_index=dealt.hand_index, seed=dealt.seed, sheet=dealt.sheet
    )
    assert pickle.dumps(ph.view(taken_up, 0)) == pickle.dumps(ph.view(dealt, 0))
    assert facts(play_out(taken_up)) == facts(play_out(dealt))


@given(rule_sets(house_rules=True))
def test_the_repr_of_rules_evaluates_back(rules):
    twin = eval(repr(rules), vars(ph))
    assert (twin, hash(twin)) == (rules, hash(rules))


def test_the_same_seed_and_moves_give_the_same_game_in_another_process():
    ours = play_game([RandomBot(seed=seat) for seat in range(4)], seed=7)
    hash(ours)  # A cached hash must not travel to a process in which strings hash otherwise.
    program = """
import pickle, sys
from pyhearts.bots import RandomBot, play_game
game = play_game([RandomBot(seed=seat) for seat in range(4)], seed=7)
print(len({game, pickle.load(sys.stdin.buffer)}), list(set(game.tricks[0].cards)))
"""
    printed = subprocess.check_output(
        [sys.executable, "-c", program],
        input=pickle.dumps(ours),
        env={**os.environ, "PYTHONHASHSEED": "12345"},
    )
    assert printed.decode().strip() == f"1 {list(set(ours.tricks[0].cards))}"
