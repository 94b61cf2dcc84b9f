import _thread
import random
import signal
import threading

import pytest

import pyhearts as ph
from benchmarks.stress.solver import compare
from pyhearts import analysis, records
from pyhearts.analysis import solver, transpositions
from pyhearts.cli.command import main
from tests.support.random_games import with_cards_left
from tests.support.small_games import ONE_SUIT_EACH, play_out, refusal


@pytest.mark.parametrize("seed", range(4))
def test_the_solver_agrees_with_an_exhaustive_search_over_the_core(seed):
    counts = compare(random.Random(seed), endings=25, most_cards=14)
    assert counts["endings"] == 25
    assert counts["with a moon to force"] > 0


# The values are those of 1.1.0's solver, which tells every rank apart.
@pytest.mark.parametrize(
    ("position", "values"),
    [
        pytest.param(
            "Q.J4.97. .A6.K6.6 8.K752.. T.QT93.. leader=west "
            "taken=south:...Q842,west:AK9643.8.J.AKJ5,north:J752...,east:..AQT85432.T973",
            [22, 25, 11, 11, 11],
            id="those that make two cards equals",
        ),
        pytest.param(
            ".J963..5 .QT52.3. 9.A84..4 8.7.A7.A leader=west "
            "taken=south:6...JT6,west:3.K.92.K972,north:AKJ7..KJ85.,east:QT542..QT64.Q83",
            [4, 6, 4, 5, 5],
            id="those that let a seat lose every trick",
        ),
        pytest.param(
            "4.AK4.. .J92.5. 8.853.. Q.QT6.. leader=west "
            "taken=south:K762...,west:T.7.KJ73.QJT543,north:..T862.,east:AJ953..AQ94.AK98762 "
            "spot opening=left_of_dealer hearts_instead_of_queen=yes teams=2",
            [90, 63, 59, 61],
            id="those of small cards that differ in worth",
        ),
    ],
)
def test_the_solver_overlooks_no_ranks_that_matter(position, values):
    assert list(analysis.solve(records.position_from_text(position)).values()) == values


ENDING = "Q..3. 3..4. 4..5. ..6.5"
TAKEN = "taken=west:.KQJT98765432..,north:.A.."


def test_a_queen_that_is_led_now_is_ducked_and_one_that_waits_can_be_thrown_away():
    assert analysis.solve(records.position_from_text(f"{ENDING} {TAKEN}")) == {
        ph.Card("3D"): 0,
        ph.Card("QS"): 13,
    }


def test_the_line_after_a_wrong_card_is_still_played_against_the_seat_that_chose_it():
    state = records.position_from_text(f"{ENDING} {TAKEN}")
    assert " ".join(map(str, analysis.best_line(state, first="Q♠"))) == "QS 3S 4S 5C 3D 4D 5D 6D"
    with pytest.raises(ph.IllegalMoveError):
        analysis.best_line(state, first="3S")


def test_a_seat_with_only_winners_can_force_the_moon_unless_the_rules_have_none():
    state = ph.from_hands(ONE_SUIT_EACH, ph.Rules(pass_cycle=(0,)))
    assert [analysis.can_force_moon(state, seat) for seat in range(4)] == [True] + [False] * 3
    assert analysis.solve(state) == {ph.Card("2C"): 0}
    assert analysis.can_force_moon(play_out(state), 0)
    no_moon = ph.from_hands(ONE_SUIT_EACH, ph.Rules(pass_cycle=(0,), moon="none"))
    assert (analysis.can_force_moon(no_moon, 0), analysis.solve(no_moon)) == (
        False,
        {ph.Card("2C"): 26},
    )


def test_a_search_that_pauses_at_every_few_nodes_finds_the_same_values(monkeypatch):
    state = with_cards_left(1, 6)
    unbroken = analysis.solve(state)
    monkeypatch.setattr(solver, "_NODES_BETWEEN_PAUSES", 7)
    assert analysis.solve(state) == unbroken


def test_a_table_that_is_far_too_small_changes_no_value(monkeypatch):
    states = [with_cards_left(seed, 6) for seed in range(8)]
    values = list(map(analysis.solve, states))
    monkeypatch.setattr(transpositions, "_MOST_ENTRIES", 8)
    assert list(map(analysis.solve, states)) == values


def test_past_its_time_limit_it_raises_rather_than_guesses():
    with pytest.raises(analysis.TimeLimitError, match=r"not solved within 0\.01 s"):
        analysis.solve(with_cards_left(1, 13), time_limit=0.01)


def test_it_hears_ctrl_c(request):
    # A shell's background job inherits an ignored Ctrl-C.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, inherited))
    state = with_cards_left(1, 13)
    analysis.solve(with_cards_left(1, 1))
    timer = threading.Timer(0.05, _thread.interrupt_main)
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        analysis.solve(state, time_limit=30)


@pytest.mark.parametrize(
    ("state", "keywords", "cause"),
    [
        (ph.new_game(seed=1), {}, "Only a hand in play can be solved, and the phase is passing."),
        (ph.view(with_cards_left(1, 1), 0), {}, "This needs a GameState, not a View."),
        (ph.new_game(ph.Rules(pass_cycle=(0,), scoring=sum), seed=1), {}, "a `scoring` function"),
        (with_cards_left(1, 1), {"time_limit": 0}, "time_limit must be seconds above 0, not 0."),
    ],
)
def test_what_cannot_be_solved_is_refused_with_the_cause(state, keywords, cause):
    assert cause in refusal(analysis.solve, state, **keywords)
    assert cause in refusal(analysis.can_force_moon, state, 0, **keywords)


def test_the_command_prints_the_position_the_values_and_a_line(capsys):
    assert main(["solve", ENDING, TAKEN]) == 0
    table, values, line = capsys.readouterr().out.rsplit("\n\n", 2)
    assert "South to lead." in table
    assert values.splitlines()[-1].split() == ["Q♠", "13"]
    assert len(line.splitlines()) == 3
