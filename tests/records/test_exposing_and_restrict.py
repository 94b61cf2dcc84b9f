"""Records under exposing, the opening by the last queen, Gong Zhu and `restrict`."""

import json
import random
import re

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pyhearts as ph
from pyhearts import records
from pyhearts.records.rules_text import rules_to_text
from tests.support.random_games import random_game, with_exposing, with_quits, with_restrict
from tests.support.records import SAMPLES, after, played_out
from tests.support.small_games import ONE_SUIT_EACH

GONG_ZHU = ph.Rules.preset("gong_zhu")
SAMPLE = (SAMPLES / "game-3-gong-zhu.json").read_text(encoding="utf-8")


def gong_zhu(result):
    """A user's own, as the manual of 1.1.0 had them write it."""
    return result.scores


def no_queen(context):
    return ph.Restriction(ph.CardSet(ph.Card) - "QS", "Keep the queen.")


@pytest.mark.parametrize("extend", [with_exposing, with_restrict])
@pytest.mark.parametrize("seed", range(12))
def test_games_views_and_events_come_back_as_they_were(seed, extend):
    states = random_game(seed, small=True, house_rules=seed % 3 == 0, extend=extend)
    restrict = states[0].rules.restrict
    seat = [0, 1, None][seed % 3]
    for state in with_quits(states):
        assert records.loads(records.dumps(state), restrict=restrict) == state
        view = ph.view(state, seat)
        assert records.view_from_dict(records.to_dict(view), restrict=restrict) == view
    for event in ph.events(state, seat):
        assert records.event_from_dict(records.to_dict(event), restrict=restrict) == event


@given(st.integers(0, 10**6), st.booleans())
def test_another_seats_secret_choice_leaves_no_trace_in_the_json(seed, exposing):
    rng = random.Random(seed)
    rules = ph.Rules.preset("gong_zhu", pass_cycle=rng.choice([(1,), ("scatter",)]), pass_count=1)
    state = after(ph.new_game(rules, seed=seed), 4 if exposing else 0, seed)
    ways = {seat: list(ph.available_moves(ph.view(state, seat))) for seat in range(4)}
    chooser = rng.choice([seat for seat in ways if len(ways[seat]) > 1])
    twins = [ph.apply_move(state, move) for move in rng.sample(ways.pop(chooser), 2)]
    for seat in rng.sample(list(ways), rng.randrange(3)):
        move = rng.choice(ways[seat])
        twins = [ph.apply_move(twin, move) for twin in twins]

    def sent(state, seat):
        messages = [ph.view(state, seat), *ph.events(state, seat), *state.history]
        if seat is not None:
            messages += [ph.why_illegal(messages[0], card) for card in rules.exposable]
            messages += ph.available_moves(messages[0]) if exposing else []
        return json.dumps([records.to_dict(message) for message in messages])

    for first, second in twins, list(map(ph.quit_game, twins)):
        for seat in (*ways, None):
            assert sent(first, seat) == sent(second, seat)
        assert sent(first, chooser) != sent(second, chooser)


def test_the_sample_loads_and_is_what_is_written():
    state = records.loads(SAMPLE)
    assert state.rules == GONG_ZHU
    # West was given the lead, held the diamonds and took all 16 cards, with two of them exposed:
    # (-200 for the hearts, -200 for the pig and -100 for the sheep) times 4.
    assert state.history[0].tricks[0].leader == 1
    assert state.sheet[0].scores == (0, -2000, 0, 0)
    assert (state.opener, state.waiting_for, state.exposed[2]) == (1, (1, 3), ph.CardSet("AH"))
    assert records.dumps(state, info=records.loads_info(SAMPLE)) == SAMPLE


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            '["AH"],',
            '["KH"],',
            "hand 3 (number 2 in the file), exposed: North exposes K♥. North may",
        ),
        ('["AH"],', "", "exposed: There are 3 choices, for 4 players."),
        ('["TC"],', "null,", "trick 1: No card can be played now: the players are choosing what"),
        ('"exposable": ["TC", "JD", "AH", "QS"]', '"exposable": []', "no card can be exposed."),
        ('"opener": 1', '"opener": 4', "start: A seat at this table"),
        ('"opener": 1', '"opener": 1, "position": {"leader": 1}', "a leader, but no opener"),
        ('"last_queen"', '"lowest_club"', "start: An opener is given only under"),
        ('"pyhearts:gong_zhu"', '"pyhearts:other"', "a function named 'pyhearts:other'"),
    ],
)
def test_a_faulty_game_is_refused_with_its_fault(old, new, message):
    assert SAMPLE.count(old) == 1
    with pytest.raises(ph.RecordError, match=re.escape(message)):
        records.loads(SAMPLE.replace(old, new))


def test_the_new_options_are_written_only_when_they_are_set():
    assert not {"exposable", "restrict"} & records.to_dict(ph.Rules()).keys()
    assert records.to_dict(ph.Rules(restrict=no_queen))["restrict"] == "no_queen"
    assert records.to_dict(GONG_ZHU)["exposable"] == ["TC", "JD", "AH", "QS"]


def test_a_users_own_gong_zhu_is_never_taken_for_ours():
    theirs = ph.from_hands(ONE_SUIT_EACH, ph.Rules(pass_cycle=(0,), scoring=gong_zhu))
    position = records.position_to_text(theirs)
    for text, read in (
        (records.dumps(theirs), records.loads),
        (position, records.position_from_text),
    ):
        assert read(text, scoring=gong_zhu).rules == theirs.rules
        for given_function in None, GONG_ZHU.scoring:
            with pytest.raises(ph.RecordError, match="scored by a function named 'gong_zhu'"):
                read(text, scoring=given_function)
    with pytest.raises(ph.RecordError, match="so leave out scoring=gong_zhu"):
        records.loads(SAMPLE, scoring=gong_zhu)


def test_a_file_of_many_games_may_have_our_function_beside_the_users(tmp_path):
    rule_sets = GONG_ZHU, ph.Rules(scoring=gong_zhu), ph.Rules(restrict=no_queen), GONG_ZHU
    games = [after(ph.new_game(rules, seed=1), 70) for rules in rule_sets]
    records.save_many(games, tmp_path / "games")
    assert list(records.load_many(tmp_path / "games", scoring=gong_zhu, restrict=no_queen)) == games
    with pytest.raises(ph.RecordError, match="game 3, rules: This game is restricted by a func"):
        list(records.load_many(tmp_path / "games", scoring=gong_zhu))


def test_the_record_book_keeps_a_game_of_gong_zhu(tmp_path):
    rules = attrs.evolve(GONG_ZHU, target=10)
    games = (played_out(ph.new_game(rules, seed=seed)) for seed in range(500))
    state = next(game for game in games if 0 in game.winners and game.totals[0] == 0)
    book = records.RecordBook(tmp_path / "book")
    assert book.add(state, 0).game == state


@pytest.mark.parametrize(
    "rules",
    [
        ph.Rules.preset("gong_zhu", exposable=None),
        ph.Rules.preset("gong_zhu", exposable=None, scoring=None, moon="safe"),
        ph.Rules.preset("gong_zhu", exposable=None, scoring=gong_zhu, restrict=no_queen),
        attrs.evolve(GONG_ZHU, exposable=None, must_break_hearts=True, target=100),
    ],
)
def test_a_position_without_exposing_keeps_its_rules_and_its_leader(rules):
    state = ph.from_hands(ONE_SUIT_EACH, rules, hand_index=2, opener=3)
    own = {"scoring": gong_zhu, "restrict": no_queen} if rules.restrict else {}
    position = records.position_from_text(records.position_to_text(state), **own)
    assert (position.rules, position.turn, position.opener) == (rules, 3, 3)
    assert records.loads(records.dumps(position), **own) == position


def test_a_position_with_exposing_is_refused():
    with pytest.raises(ph.RecordError, match="A position cannot have cards to expose"):
        records.position_from_text("A... K... Q... J... gong_zhu taken=west:rest")


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("gong_zhu", GONG_ZHU),
        ("gong_zhu teams=2 exposable=JD,QS", attrs.evolve(GONG_ZHU, teams=2, exposable="QS JD")),
        ("opening=last_queen", ph.Rules(opening="last_queen")),
    ],
)
def test_rules_as_text_both_ways(text, rules):
    assert records.rules_from_text(text) == rules
    assert rules_to_text(rules) == text


def test_a_restrict_function_cannot_be_typed():
    with pytest.raises(ph.RulesError, match="restrict is a Python function"):
        records.rules_from_text("restrict=no_queen")


def test_a_view_under_exposing_must_say_what_is_exposed():
    data = records.to_dict(ph.view(records.loads(SAMPLE), 2))
    del data["exposed"]
    with pytest.raises(ph.RecordError, match="view needs the key 'exposed'"):
        records.view_from_dict(data)
