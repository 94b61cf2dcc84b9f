import json
import shlex

import attrs
import pytest

import pyhearts as ph
from pyhearts import records
from pyhearts.arena import BotError, Engine, EngineError, Match
from pyhearts.bots import advance
from tests.arena.cast import ENGINE, SMALL, High, Low, survivors
from tests.support.small_games import ONE_SUIT_EACH, SOUTH, refusal, table


def command(fault, folder):
    return "mine=" + shlex.join([*ENGINE, fault, str(folder)])


def requests(folder):
    return [[*map(json.loads, log.read_text().splitlines())] for log in folder.glob("*.log")]


@pytest.mark.parametrize("manner", ["none", "windows", "lingers"])
def test_an_engine_plays_as_the_same_bot_in_python_does_and_is_ended(manner, tmp_path):
    rules = attrs.evolve(SMALL, pass_cycle=(1,))
    engine = Match([command(manner, tmp_path), High, High, High], rules, seed=1).play(2)
    python = Match([Low, High, High, High], rules, seed=1).play(2)
    assert engine.margin("mine", "High") == python.margin("Low", "High")
    assert survivors(tmp_path) == []


def test_an_engine_is_sent_its_view_and_the_legal_moves_and_nothing_else(tmp_path):
    state = table("2C 5C", "3C 2H", "4C 3H", pass_cycle=(1,), moon="none")
    with Engine([*ENGINE, "none", tmp_path], seed=2**32 + 7, time_limit=30) as engine:
        passed = advance(state, {0: engine})
        playing = advance(ph.apply_pass(passed, 1, "2H"), {2: Low()})
        playing = advance(playing, {1: Low(), 2: Low()})
        engine.choose_card(ph.view(playing, 0))
    first, last = (records.to_dict(ph.view(each, 0)) for each in (state, playing))
    assert requests(tmp_path) == [
        [
            {"id": 1, "type": "start", "protocol": 1, "seed": 7, "time_limit": 30},
            {"id": 2, "type": "pass", "legal": ["2C", "5C"], "count": 1, "view": first},
            {"id": 3, "type": "card", "legal": ["4C", "5C"], "view": last},
        ]
    ]
    assert refusal(engine.choose_card, ph.view(playing, 0)).endswith("has been closed.")


def test_an_engine_chooses_what_its_moon_does(tmp_path):
    state = ph.from_hands(ONE_SUIT_EACH, ph.Rules(moon="choice", pass_cycle=(0,)))
    with Engine([*ENGINE, "none", tmp_path]) as engine:
        assert advance(state, [engine, Low(), Low(), Low()]).totals[SOUTH] == -26


def test_a_process_holds_one_seat_at_a_time_and_is_told_of_each_new_seating(tmp_path):
    Match([command("none", tmp_path), Low], SMALL).play(1)
    logs = requests(tmp_path)
    assert len(logs) == 2
    for log in logs:
        assert [each["type"] for each in log] == ["start", "card", "card", "card"] * 6
        assert all(len({r["view"]["seat"] for r in log[n : n + 3]}) == 1 for n in range(1, 24, 4))


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("hangs", "did not answer a card request within 1 s"),
        ("dies", "exited with code 3 before it answered a card request"),
        ("closes", "closed its output"),
        ("rubbish", r"printed 'thinking\x1b[2J�', which is not a JSON object"),
        ("array", "printed '[]', which is not a JSON object"),
        ("nested", "which is not a JSON object"),
        ("endless", "a line of more than 65,536 bytes"),
        ("twice", """printed '{"id": 1}', where a reply with "id": 2 was due"""),
        ("no move", 'replied without a "move"'),
        ("number", "but its move was 7"),
        ("bad pass", "must pass a list of cards"),
        ("no card", "'ZZ' is not a card"),
        ("illegal", "It chose 'QS'. "),
    ],
)
def test_an_engine_that_fails_is_named_and_leaves_no_process(fault, message, tmp_path):
    match = Match([Low, Low, Low, command(fault, tmp_path)], seed=1, time_limit=1)
    with pytest.raises(BotError, match=r"^mine failed as") as caught:
        match.play(1)
    assert message in str(caught.value)
    assert caught.value.seat in caught.value.state.waiting_for
    assert survivors(tmp_path) == []


def test_an_engines_time_is_that_of_its_own_process(tmp_path):
    mine, _ = Match([command("burns", tmp_path), Low, Low, Low], SMALL).play(1).standings
    # The system counts in ticks, so a little of the 10 ms may go missing.
    assert mine.cpu_seconds_per_move > 0.005


def test_an_engine_that_is_dropped_without_closing_is_ended(tmp_path):
    Engine([*ENGINE, "lingers", tmp_path])
    assert survivors(tmp_path) == []


def test_a_command_that_cannot_run_is_refused(tmp_path):
    with pytest.raises(EngineError, match="cannot be started"):
        Engine([tmp_path / "missing"])
    assert "as a list or a tuple" in refusal(Engine, "node engine.js")
    assert "is empty" in refusal(Engine, [])
