"""Values are frozen and equal by content, and they and errors survive pickle and copy."""

import copy
import pickle

import attrs
import pytest

import pyhearts as ph
from pyhearts import render
from tests.support.small_games import ONE_SUIT_EACH, play, play_out, rules_for, table

DUPLICATES = [
    copy.copy,
    copy.deepcopy,
    lambda value: pickle.loads(pickle.dumps(value, protocol=2)),
    lambda value: pickle.loads(pickle.dumps(value, protocol=pickle.HIGHEST_PROTOCOL)),
]
FINISHED = play_out(ph.new_game(seed=1))
RECORDS = [
    ph.CardSet("QS 2C"),
    ph.Rules.preset("black_maria"),
    ph.Rules().card_points,
    FINISHED,
    play(ph.from_hands(ONE_SUIT_EACH, hand_index=3), "2C"),
    FINISHED.tricks[0],
    FINISHED.sheet[0],
    ph.view(FINISHED, 0),
]
MEMBERS = [
    ph.Card.QUEEN_OF_SPADES,
    ph.Suit.CLUBS,
    ph.Rank.ACE,
    ph.Phase.PLAYING,
    ph.Reason.OUT_OF_TURN,
    ph.Achievement.PERFECT,
]
ERRORS = [
    ph.HeartsError("Bad."),
    ph.CardError("Bad."),
    ph.RulesError("Bad."),
    ph.DealError("Bad."),
    ph.RecordError("Bad."),
    ph.why_illegal(FINISHED, "QS"),
]


def kind(value):
    return type(value).__name__


@pytest.mark.parametrize("value", RECORDS + MEMBERS, ids=kind)
def test_a_value_equals_its_copy_and_hashes_alike(value):
    for duplicate in DUPLICATES:
        twin = duplicate(value)
        assert (type(twin), twin, hash(twin)) == (type(value), value, hash(value))


@pytest.mark.parametrize("value", RECORDS, ids=kind)
def test_a_value_cannot_be_changed(value):
    for field in attrs.fields(type(value)):
        with pytest.raises(AttributeError):
            setattr(value, field.name, None)


@pytest.mark.parametrize("member", MEMBERS, ids=kind)
def test_the_repr_of_an_enum_member_evaluates_back(member):
    assert eval(repr(member), vars(ph)) is member


@pytest.mark.parametrize("error", ERRORS, ids=kind)
def test_an_error_is_a_value_error_and_keeps_its_sentence_and_reason(error):
    assert isinstance(error, ph.HeartsError)
    assert isinstance(error, ValueError)
    for duplicate in DUPLICATES:
        twin = duplicate(error)
        assert (type(twin), str(twin), vars(twin)) == (type(error), str(error), vars(error))


def test_states_differ_if_anything_in_their_games_does():
    hands = ("2C 2H", "3C 3H", "4C 4H", "5C 5H")
    rules = rules_for(*hands)
    different = [
        table(*hands),
        table(*hands[::-1]),
        table(*hands, target=99),
        table(*hands, hand_index=1),
        table(*hands, totals=(0, 0, 0, 1)),
        ph.from_hands(hands, rules, seed=0),
        play(table(*hands), "2C"),
        ph.quit_game(table(*hands)),
    ]
    assert [different.count(state) for state in different] == [1] * len(different)


def test_a_game_of_10000_hands_compares_hashes_and_pickles_in_step_with_its_length():
    hands = [ph.CardSet(card) for card in ("2C", "3C", "2H")]
    state = ph.from_hands(hands, rules_for("2C", "3C", "2H", target=10**6))
    sizes = {}
    for number in range(1, 10_001):
        state = ph.next_hand(play_out(state), hands)
        if number in (1_000, 10_000):
            sizes[number] = len(saved := pickle.dumps(state))
    twin = pickle.loads(saved)
    assert (len(twin.sheet), twin.totals) == (10_000, (10_000, 0, 10_000))
    assert (twin, hash(twin)) == (state, hash(state))
    assert sizes[10_000] < 12 * sizes[1_000]


@pytest.mark.parametrize("value", [FINISHED, ph.view(FINISHED, 0), ph.CardSet("QS")], ids=kind)
def test_a_notebook_draws_states_views_and_card_sets(value):
    assert value._repr_svg_() == render.svg(value)
