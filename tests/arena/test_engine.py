import json
import shlex

import attrs
import pytest

import pyhearts as ph
from pyhearts import records
from pyhearts.arena import BotError, Engine, EngineError, processes
from pyhearts.arena import engine as protocol
from pyhearts.bots import advance, play_game
from tests.arena.cast import ENGINE, SMALL, High, Low, QuickMatch, survivors
from tests.support.small_games import ONE_SUIT_EACH, SOUTH, refusal, table


@pytest.fixture(autouse=True)
def _short_grace(request, monkeypatch):
    if "lingers" in request.node.name or "closes" in request.node.name:
        monkeypatch.setattr(protocol, "_SECONDS_TO_EXIT", 0.05)


def command(fault, folder):
    return "mine=" + shlex.join([*ENGINE, fault, str(folder)])


def requests(folder):
    return [[*map(json.loads, log.read_text().splitlines())] for log in folder.glob("*.log")]


@pytest.mark.parametrize("manner", ["none", "windows", "lingers"])
def test_an_engine_plays_as_the_same_bot_in_python_does_and_is_ended(manner, tmp_path):
    rules = attrs.evolve(SMALL, pass_cycle=(1,))
    engine = QuickMatch([command(manner, tmp_path), High, High, High], rules, seed=1).play(2)
    python = QuickMatch([Low, High, High, High], rules, seed=1).play(2)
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


def test_no_process_meets_a_deal_twice_and_each_plays_a_block_of_them(tmp_path):
    bots = [command("none", tmp_path), Low, Low, Low]
    QuickMatch(bots, SMALL).play(12)
    trial, *logs = sorted(requests(tmp_path), key=len)
    assert [each["type"] for each in trial] == ["start"]
    assert [len(log) // 4 for log in logs] == [2] * 4 + [10] * 4
    for log in logs:
        assert [each["type"] for each in log] == ["start", "card", "card", "card"] * (len(log) // 4)
        assert len({each["view"]["seat"] for each in log if "view" in each}) == 1
    # A seed stands for one seat of one deal.
    assert len({each["seed"] for log in logs for each in log[::4]}) == 12 * 4


def test_the_deals_before_an_engines_failure_count_though_they_share_its_block(tmp_path):
    rules = attrs.evolve(SMALL, pass_cycle=(0, 0, 1))
    match = QuickMatch([command("bad pass", tmp_path), High, High, High], rules, seed=1)
    with pytest.raises(BotError, match="deal 3"):
        match.play(10)
    assert match.deals == 2


def test_in_a_whole_game_each_request_has_the_whole_sheet(tmp_path):
    views = []

    class Spy(Engine):
        def choose_card(self, view):
            views.append(view)
            return super().choose_card(view)

    with Spy([*ENGINE, "none", tmp_path]) as engine:
        for seed in (1, 2):
            play_game([engine, Low(), Low(), High()], attrs.evolve(SMALL, target=90), seed=seed)
    assert max(len(view.sheet) for view in views) > 2
    assert [each["view"] for each in requests(tmp_path)[0][1:]] == [*map(records.to_dict, views)]


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("hangs", "did not answer a card request within 0.5 s"),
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
@pytest.mark.parametrize("can_poll", [True, False], ids=["polling", "as on Windows"])
def test_an_engine_that_fails_is_named_and_leaves_no_process(
    fault, message, can_poll, tmp_path, monkeypatch
):
    monkeypatch.setattr(processes, "_CAN_POLL", can_poll and processes._CAN_POLL)
    limit = 0.5 if fault == "hangs" else 30
    rules = ph.Rules() if fault == "bad pass" else ph.Rules(pass_cycle=(0,))
    match = QuickMatch([command(fault, tmp_path), Low, Low, Low], rules, seed=1, time_limit=limit)
    with pytest.raises(BotError, match=r"^mine failed as") as caught:
        match.play(1)
    assert message in str(caught.value)
    assert caught.value.seat in caught.value.state.waiting_for
    assert survivors(tmp_path) == []


def test_an_engines_time_is_that_of_its_own_process(tmp_path):
    mine, _ = QuickMatch([command("burns", tmp_path), Low, Low, Low], SMALL).play(1).standings
    # The system counts in ticks, so a little of the 10 ms may go missing.
    assert mine.cpu_seconds_per_move > 0.005


def test_an_engine_that_is_dropped_without_closing_is_ended(tmp_path):
    Engine([*ENGINE, "lingers", tmp_path]).choose_card(ph.view(table("2C", "3C", "2H"), 0))
    assert survivors(tmp_path) == []


def test_a_command_that_cannot_run_is_refused(tmp_path):
    with pytest.raises(EngineError, match="cannot be started"):
        Engine([tmp_path / "missing"])
    assert "as a list or a tuple" in refusal(Engine, "node engine.js")
    assert "is empty" in refusal(Engine, [])


@pytest.mark.parametrize("can_poll", [True, False], ids=["polling", "as on Windows"])
def test_an_engine_that_never_reads_cannot_block_a_long_request(can_poll, monkeypatch, tmp_path):
    monkeypatch.setattr(processes, "_CAN_POLL", can_poll and processes._CAN_POLL)
    process = processes.Process.run(
        [ENGINE[0], "-c", "import time; time.sleep(60)"], tmp_path, True
    )
    assert process.ask(b"x" * 1_000_000, 0.2, 100) is None
    process.end(0)
    assert process.exit_code(0) is not None
