import json
import random
import shutil
import subprocess
from importlib import resources

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pyhearts as ph
from pyhearts import records
from pyhearts.records.rules_json import OPTIONS
from pyhearts.testing import states
from tests.support.records import SAMPLES, after, holds, move, played_out
from tests.support.small_games import ONE_SUIT_EACH

SAMPLE = SAMPLES / "game-1.json"
SCHEMA = json.loads(resources.files(records).joinpath("saved-game.schema.json").read_bytes())
VALIDATOR = jsonschema.Draft202012Validator(SCHEMA)

EVERY_OPTION = ph.Rules(
    players=5,
    removed="2H 3S",
    pass_cycle=(2, 0, -1),
    pass_count=2,
    opening="any_club",
    points_on_first_trick=True,
    must_break_hearts=False,
    queen_breaks_hearts=True,
    hearts_instead_of_queen=True,
    card_points={"QS": 13, "JD": -10},
    no_tricks_bonus=-5,
    moon="choice",
    sun=True,
    target=40,
    reset_on_target=20,
    ties="play_on",
    max_hands=3,
)
RULES = [*map(ph.Rules.preset, ph.Rules.PRESETS), ph.Rules(players=6, target=20), EVERY_OPTION]
HOUSE_RULES = ph.Rules(
    kitty="first_points",
    kitty_size=8,
    teams=2,
    team_moon=False,
    unpassable="QS",
    moon="safe",
    pass_cycle=(1, "scatter"),
)
SEEDS = st.integers(0, 2**128 - 1)


@given(st.sampled_from(RULES), SEEDS, st.integers(0, 250), st.booleans())
def test_any_game_loads_as_it_was_saved(rules, seed, moves, quit):
    state = after(ph.new_game(rules, seed=seed), moves, seed)
    if quit and state.phase is not ph.Phase.GAME_OVER:
        state = ph.quit_game(state)
    assert records.loads(records.dumps(state)) == state


@given(states(house_rules=True, positions=True), st.booleans())
def test_house_rules_and_positions_load_as_they_were_saved(state, quit):
    if quit and state.phase is not ph.Phase.GAME_OVER:
        state = ph.quit_game(state)
    sampled = ph.sample_state(ph.view(state, 1), random.Random(0))
    for saved in (state, sampled):
        assert records.loads(records.dumps(saved)) == saved


def test_every_moment_of_a_game_loads_as_it_was_saved_quit_or_not():
    rng, state, phases = random.Random(1), ph.new_game(EVERY_OPTION, seed=1), set()
    while state.phase is not ph.Phase.GAME_OVER:
        phases.add(state.phase)
        for saved in (state, ph.quit_game(state)):
            assert records.loads(records.dumps(saved)) == saved
        state = move(state, rng)
    assert records.loads(records.dumps(state)) == state
    assert phases == set(ph.Phase) - {ph.Phase.EXPOSING, ph.Phase.GAME_OVER}


@pytest.mark.parametrize(
    ("choice", "totals"), [("add", (0, 26, 26, 26)), ("subtract", (-26, 0, 0, 0))]
)
def test_the_shooters_choice_is_saved(choice, totals):
    moon = played_out(ph.from_hands(ONE_SUIT_EACH, ph.Rules(pass_cycle=(0,), moon="choice")))
    text = records.dumps(ph.choose_moon(moon, choice))
    assert json.loads(text)["hands"][0]["moon_choice"] == choice
    assert records.loads(text).totals == totals


@pytest.mark.parametrize(
    "start",
    [
        {},
        {"hand_index": 10**15, "totals": (-(10**15), 5, 99, 0), "seed": 0},
        {"hand_index": 7, "sheet": [ph.SheetRow((0, 26, 26, 26), (3, 30, 40, 50), 0)]},
    ],
)
def test_a_game_taken_up_part_way_keeps_its_start(start):
    state = played_out(ph.from_hands(ONE_SUIT_EACH, **start))
    text = records.dumps(state)
    assert records.loads(text) == state
    VALIDATOR.validate(json.loads(text))


@pytest.mark.parametrize("moves", [0, 2, 30, 56, 59, 140])
def test_a_sampled_state_saves_like_any_other(moves):
    view = ph.view(after(ph.new_game(seed=3), moves), 1)
    state = ph.sample_state(view, random.Random(0))
    assert records.loads(records.dumps(state)) == state


def test_a_file_of_format_1_still_loads():
    state = records.load(SAMPLE)
    assert state.rules == ph.Rules.preset("omnibus", moon="choice")
    assert (state.seed, state.hand_index, state.turn) == (2**128 - 1, 4, 1)
    assert [row.totals for row in state.sheet] == [(5, 20, 10, 13), (-31, 20, 10, 13)]
    assert state.table == (ph.Card("2C"),)
    assert holds(json.loads(records.dumps(state)) | {"version": 1}, json.loads(SAMPLE.read_bytes()))


def test_a_file_of_format_2_still_loads():
    state = records.load(SAMPLES / "game-2.json")
    assert state.rules == ph.Rules(pass_cycle=("scatter",), moon="safe", teams=2, unpassable="QS")
    assert next(ph.replay(state)).table == (ph.Card("4C"),)
    # West's 12 hearts and East's one, against South's queen.
    assert state.sheet == (ph.SheetRow((13, 13, 13, 13), (23, 33, 23, 33), None),)
    assert ph.view(state, 0).passed_to == {ph.Card("AC"): 1, ph.Card("2C"): 2, ph.Card("7C"): 3}
    text = (SAMPLES / "game-2.json").read_text(encoding="utf-8")
    assert holds(json.loads(records.dumps(state)) | {"version": 2}, json.loads(text))
    VALIDATOR.validate(json.loads(text))


def test_a_file_of_format_3_loads_and_is_what_is_written():
    text = (SAMPLES / "game-3.json").read_text(encoding="utf-8")
    state = records.loads(text)
    # West shoots the moon and subtracts it, and the second hand has not been played.
    assert state.sheet == (ph.SheetRow((0, -26, 0, 0), (10, -6, 30, 40), 1),)
    assert (state.hand_index, state.waiting_for) == (1, (0, 1, 2, 3))
    assert records.dumps(state) == text
    VALIDATOR.validate(json.loads(text))


def test_only_the_format_the_version_and_a_deal_are_needed():
    deal = [[str(card) for card in hand] for hand in ONE_SUIT_EACH]
    data = {"$schema": "x.json", "format": "pyhearts-game", "version": 3, "hands": [{"deal": deal}]}
    VALIDATOR.validate(data)
    assert records.loads(json.dumps(data)) == ph.from_hands(ONE_SUIT_EACH)
    assert records.loads(json.dumps({**data, "seed": 7})) == ph.from_hands(ONE_SUIT_EACH, seed=7)


@pytest.mark.parametrize("rules", [*RULES, HOUSE_RULES], ids=range(len(RULES) + 1))
def test_what_is_written_fits_the_schema(rules):
    for moves in (1, 90):
        VALIDATOR.validate(json.loads(records.dumps(after(ph.new_game(rules, seed=5), moves))))


def test_info_an_opener_and_exposures_fit_the_schema():
    VALIDATOR.validate(json.loads((SAMPLES / "game-3-gong-zhu.json").read_bytes()))


def test_the_schema_is_valid_and_knows_every_rule_option():
    VALIDATOR.check_schema(SCHEMA)
    written = json.loads(records.dumps(ph.new_game(seed=1)))
    assert list(SCHEMA["$defs"]["rules"]["properties"]) == list(OPTIONS)
    assert not VALIDATOR.is_valid({**written, "hands": [{"tricks": []}]})


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_the_file_survives_a_trip_through_javascript():
    start = {"hand_index": 10**15, "totals": (-2 * 10**15, 0, 0, 0), "seed": 2**128 - 1}
    state = after(ph.from_hands(ONE_SUIT_EACH, **start), 9)
    script = "console.log(JSON.stringify(JSON.parse(fs.readFileSync(0, 'utf8'))))"
    text = subprocess.check_output(["node", "-e", script], input=records.dumps(state).encode())
    assert records.loads(text) == state


SPELLINGS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "notepad's utf-16": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-le"),
    "big-endian utf-16": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "other card names": lambda text: (
        text.replace('"QS"', '"q♠"').replace('"TH"', '"ハートの１０"').encode()
    ),
    "keys in another order": lambda text: json.dumps(json.loads(text), sort_keys=True).encode(),
    "every number a float": lambda text: json.dumps(json.loads(text, parse_int=float)).encode(),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_other_spellings_load_the_same(spelling, tmp_path):
    state = after(ph.new_game(seed=2**100), 70)
    (tmp_path / "game.json").write_bytes(SPELLINGS[spelling](records.dumps(state)))
    assert records.load(tmp_path / "game.json") == state


def test_text_that_still_has_its_bom_loads():
    state = ph.new_game(seed=1)
    assert records.loads("\ufeff" + records.dumps(state)) == state


def test_the_longest_game_that_loads_is_the_longest_that_saves(tmp_path):
    rules = ph.Rules(target=10**6, pass_cycle=(0,))
    sheet = [ph.SheetRow((26, 0, 0, 0), (26 * n, 0, 0, 0), None) for n in range(1, 10_000)]
    longest = played_out(ph.from_hands(ONE_SUIT_EACH, rules, hand_index=9_999, sheet=sheet))
    path = tmp_path / "game.json"
    records.save(longest, path)
    with pytest.raises(ph.RecordError, match="at most 10,000 hands, not 10,001"):
        records.save(ph.next_hand(longest, ONE_SUIT_EACH), path)
    assert records.load(path) == longest


@pytest.mark.parametrize("call", [records.dumps, records.loads, records.load])
@pytest.mark.parametrize("value", [None, 3, ph.view(ph.new_game(seed=1), 0)], ids=type)
def test_an_argument_of_the_wrong_type_is_a_type_error(call, value):
    with pytest.raises(TypeError):
        call(value)
