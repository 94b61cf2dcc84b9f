"""No part may silently ignore an option: it tells each change apart, or refuses it by name."""

import json
from functools import partial

import attrs
import pytest

import pyhearts as ph
from pyhearts import analysis, encoding, envs, fast, records, render
from pyhearts.arena.open_spiel import parameters
from pyhearts.records.rules_text import rules_to_text
from pyhearts.training.run import Run
from tests.support.messages import VALIDATOR, messages_from
from tests.support.random_games import queen_at_once

GONG_ZHU = ph.Rules.preset("gong_zhu")


def doubled(result):
    return [2 * score for score in result.scores]


CHANGES = {
    "players": [3, 6],
    "removed": ["2C 2D 2H 2S"],
    "pass_cycle": [(0,), (1,), (1, -1), ("scatter",)],
    "pass_count": [2],
    "opening": ["any_club", "left_of_dealer", "last_queen"],
    "points_on_first_trick": [True],
    "must_break_hearts": [False],
    "queen_breaks_hearts": [True],
    "hearts_instead_of_queen": [True],
    "card_points": [{"QS": 13}],
    "no_tricks_bonus": [-5],
    "moon": ["subtract", "choice", "none", "safe"],
    "sun": [True],
    "target": [50],
    "reset_on_target": [0],
    "ties": ["play_on"],
    "max_hands": [4],
    "kitty": ["first_trick", "first_points", "last_trick"],
    "kitty_size": [8],
    "teams": [2],
    "team_moon": [False],
    "unpassable": ["QS"],
    "scoring": [doubled],
    "exposable": ["QS JD"],
    "restrict": [queen_at_once],
}


NEEDS = {
    "kitty_size": {"kitty": "last_trick"},
    "team_moon": {"teams": 2},
    "exposable": {"scoring": doubled},
}
RULE_SETS = [
    ph.Rules(),
    GONG_ZHU,
    ph.Rules.preset("gong_zhu", exposable=None),
    ph.Rules.preset("gong_zhu", exposable=None, scoring=None),
    *(
        ph.Rules(**{name: value} | NEEDS.get(name, {}))
        for name in CHANGES
        for value in CHANGES[name]
    ),
]


def in_play(rules, hand_index=0):
    state = ph.from_hands(ph.new_game(rules, seed=1).hands, rules, hand_index=hand_index, seed=1)
    while state.turn is None:
        seat = state.waiting_for[0]
        state = ph.apply_move(state, list(ph.available_moves(ph.view(state, seat)))[-1])
    return state


def test_every_option_has_a_change_here():
    assert CHANGES.keys() == {option.name for option in attrs.fields(ph.Rules) if option.init}


@pytest.mark.parametrize("rules", RULE_SETS, ids=repr)
def test_saved_games_messages_and_positions_keep_it_or_refuse_it(rules):
    state = in_play(rules)
    function = {"scoring": rules.scoring, "restrict": rules.restrict}
    assert records.loads(records.dumps(state), **function) == state
    for message, read in (
        (ph.view(state, 0), records.view_from_dict),
        (ph.events(state)[0], records.event_from_dict),
    ):
        assert read(json.loads(json.dumps(records.to_dict(message))), **function) == message
    if rules.kitty or rules.exposable:
        with pytest.raises(ph.HeartsError, match="kitty" if rules.kitty else "cards to expose"):
            records.position_to_text(state)
    else:
        assert (
            records.position_from_text(records.position_to_text(state), **function).rules == rules
        )


@pytest.mark.parametrize("rules", RULE_SETS, ids=repr)
def test_its_messages_fit_the_schema(rules):
    for message in messages_from(ph.new_game(rules, seed=1)):
        VALIDATOR.validate(message)


@pytest.mark.parametrize("language", render.LANGUAGES)
def test_it_changes_what_is_said_of_the_rules(language):
    assert len({render.describe_rules(rules, language=language) for rules in RULE_SETS}) == len(
        RULE_SETS
    )


def test_it_changes_the_typed_rules():
    assert len(set(map(rules_to_text, RULE_SETS))) == len(RULE_SETS)


def function_in(rules):
    return next((f"`{name}`" for name in ("scoring", "restrict") if getattr(rules, name)), None)


def fields_of(record):
    """Without the padding between them, which holds whatever was in that memory."""
    return tuple(record[name].tobytes() for name in record.dtype.names)


def test_it_reaches_the_compiled_engine_or_is_refused():
    packable = [rules for rules in RULE_SETS if not function_in(rules)]
    games = [in_play(rules, hand_index=int(rules.opening == "last_queen")) for rules in packable]
    packed = {game.rules: fields_of(fast.pack(game)[0]) for game in games}
    # After the first hand, this differs only in who opens, which is in the position.
    assert packed.pop(ph.Rules(opening="last_queen")) == packed[ph.Rules(opening="left_of_dealer")]
    assert len(set(packed.values())) == len(packed)


@pytest.mark.parametrize("rules", list(filter(function_in, RULE_SETS)), ids=repr)
def test_what_plays_a_hand_in_compiled_code_refuses_a_function(rules):
    for call in fast.pack, partial(fast.playouts, n=1, seed=0), analysis.solve:
        with pytest.raises(ph.RulesError, match=f"cannot call a {function_in(rules)} function"):
            call(in_play(rules))


@pytest.mark.parametrize(
    "rules", [*filter(function_in, RULE_SETS), ph.Rules(opening="last_queen")], ids=repr
)
def test_what_plays_whole_games_in_compiled_code_refuses_the_last_queen_too(rules, tmp_path):
    for call in (
        partial(fast.Batch, 1),
        partial(envs.vector_env, 1),
        partial(Run, tmp_path, 0, None),
    ):
        with pytest.raises(ph.RulesError, match=f"{function_in(rules) or 'last_queen'}|exposing"):
            call(rules)


def test_the_encoding_and_the_environments_refuse_exposing():
    dealt = ph.new_game(GONG_ZHU, seed=1)
    for call, given in [
        (encoding.layout, GONG_ZHU),
        (encoding.encode, ph.view(dealt, 0)),
        (encoding.action_mask, ph.view(dealt, 0)),
        (encoding.examples, in_play(GONG_ZHU)),
        (lambda rules: envs.aec_env(rules=rules), GONG_ZHU),
        (lambda rules: envs.gym_env(rules=rules), GONG_ZHU),
    ]:
        with pytest.raises(ph.RulesError, match="no actions or observations for exposing"):
            call(given)


def test_it_reaches_open_spiel_or_is_refused_unless_it_acts_only_between_hands():
    between_hands = ("pass_cycle", "target", "reset_on_target", "ties", "max_hands")
    windows = parameters(ph.view(in_play(ph.Rules()), 0))
    for rules in RULE_SETS[1:]:
        try:
            is_ignored = parameters(ph.view(in_play(rules), 0)) == windows
        except ph.RulesError:
            continue
        assert not is_ignored or repr(rules).removeprefix("Rules(").startswith(between_hands), rules


@pytest.mark.parametrize("option", ["scoring", "restrict"])
def test_the_record_book_refuses_a_game_that_it_could_not_read_back(option, tmp_path):
    state = in_play(ph.Rules(**{option: CHANGES[option][0]}))
    with pytest.raises(ph.RecordError, match=f"cannot keep a game under a `{option}` function"):
        records.RecordBook(tmp_path / "book").add(state, 0)
