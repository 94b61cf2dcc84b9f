"""`review`: which moves it judges, by what knowledge, and how it grades them."""

import random
from statistics import mean, stdev

import pytest
from attrs import evolve

import pyhearts as ph
from benchmarks import review as benchmark
from pyhearts import analysis, bots
from pyhearts.analysis import Grade
from pyhearts.analysis.comparison import Gap
from pyhearts.analysis.reviews import grade_of
from pyhearts.knowledge.inference import distinct_cards
from tests.support.random_games import queen_at_once, with_cards_left
from tests.support.small_games import play

PENALTIES = ph.Rules().penalty_cards


def review(state, seat=0, **options):
    return analysis.review(state, seat, **{"seed": 1, "playouts": 1} | options)


def ending(cards, rules=ph.Rules(), totals=None, south=""):
    """North's queen is on the table, and South may take it with K♠ or duck with 2♠."""
    east = ph.CardSet("2H") - south
    taken = [south, PENALTIES - "QS" - south - east, "", east]
    hands, table = ["KS 2S", "3C", "4C", "5C"], "3S QS 4S"
    state = ph.from_position(hands, rules, leader=1, table=table, taken=taken, totals=totals)
    return play(state, cards)


@pytest.fixture(scope="module")
def game():
    """Two whole hands, and a third that was quit."""
    state, rng = ph.new_game(ph.Rules(moon="none", target=1000), seed=5), random.Random(0)
    while state.hand_index < 2 or len(state.tricks) < 2:
        seats = state.waiting_for
        bot = bots.RandomBot(seed=rng.getrandbits(32))
        state = bots.act(state, seats[0], bot) if seats else ph.next_hand(state)
    return ph.quit_game(state)


@pytest.fixture(scope="module")
def reviewed(game):
    steps = []
    return review(game, 2, on_progress=lambda *step: steps.append(step)), steps


def test_every_move_with_another_legal_choice_is_judged_from_the_seats_view(game, reviewed):
    choices = [
        (ph.view(state, 2), move.choice)
        for state, move in ph.replay_moves(game)
        if move.seat == 2 and len(ph.legal_moves(state)) != 1
    ]
    found, steps = reviewed
    assert [(each.view, each.played) for each in found.decisions] == choices
    assert found.cost == pytest.approx(sum(each.cost for each in found.decisions))
    assert steps == [(done, len(choices)) for done in range(len(choices) + 1)]


def test_a_move_is_faulted_only_when_its_cost_is_clear_of_its_error(reviewed):
    assert {each.grade for each in reviewed[0].decisions} > {Grade.GOOD}
    for each in reviewed[0].decisions:
        assert each.grade is Grade.GOOD or each.cost > 2 * each.stderr
        assert (each.best == each.played) == (each.cost == 0)


def test_only_a_scored_hand_has_a_result_and_luck(game, reviewed):
    *scored, unfinished = reviewed[0].hands
    assert [hand.result for hand in scored] == [row.scores[2] - 6.5 for row in game.sheet]
    assert (unfinished.hand_index, unfinished.score, unfinished.luck) == (2, None, None)


def test_one_hand_is_reviewed_as_it_is_in_the_whole_game(game, reviewed):
    assert review(game, 2, hand_index=2).hands == reviewed[0].hands[2:]
    with pytest.raises(ph.HeartsError, match="hand_index must be from 0 to 2"):
        review(game, 2, hand_index=3)


def test_twin_games_that_differ_only_in_hidden_cards_get_the_same_verdicts():
    state = with_cards_left(3, 9)
    twin = ph.sample_state(ph.view(state, 0), random.Random(1))
    assert twin.hands != state.hands
    found = review(state)
    assert found == review(twin)
    later = bots.advance(twin, [bots.HeuristicBot()] * 4)
    assert review(later).decisions[: len(found.decisions)] == found.decisions


def notes_of(state, seat):
    """The view that a player rebuilds from their own notes of the game's last hand."""
    first = next(each for each in ph.replay(state) if each.hand_index == state.hand_index)
    seen = ph.view(state, seat)
    return ph.view_from(
        seat,
        first.hands[seat],
        state.rules,
        hand_index=state.hand_index,
        totals=first.totals,
        passed=seen.passed_to,
        received=seen.received_from,
        plays=seen.plays,
        exposed=seen.exposed,
    )


@pytest.mark.parametrize(
    "rules",
    [
        ph.Rules(target=40),
        ph.Rules(kitty="first_trick", teams=2, pass_cycle=("scatter",)),
        ph.Rules.preset("gong_zhu", pass_cycle=(1,), target=5000),
        ph.Rules(restrict=queen_at_once),
    ],
    ids=["windows", "kitty", "gong_zhu", "restrict"],
)
def test_a_seats_own_notes_of_a_hand_get_the_review_of_the_true_game(rules):
    players = [bots.RandomBot(seed=seat) for seat in range(4)]
    state = bots.advance(ph.next_hand(bots.advance(ph.new_game(rules, seed=2), players)), players)
    [true] = review(state, 1, hand_index=1).hands
    found = analysis.review_hand(notes_of(state, 1), seed=1, playouts=1)
    # Only the earlier rows of the sheet are missing.
    without_sheets = [evolve(each, view=evolve(each.view, sheet=())) for each in true.decisions]
    assert found == evolve(true, decisions=tuple(without_sheets))
    assert found.cost > 0
    assert found.luck is not None


def test_a_hand_with_cards_left_is_not_reviewed_alone():
    with pytest.raises(ph.HeartsError, match=r"not finished\. Cards left to play: 8"):
        analysis.review_hand(ph.view(with_cards_left(0, 2), 0))


def test_exposing_a_pig_that_is_sure_to_stay_at_home_costs_what_it_adds():
    # South leads spades and takes every trick. With no sheep in the deck, that scores
    # 2 * (100 - 200), or 2 * (200 - 200) with the pig exposed.
    rules = ph.Rules.preset("gong_zhu", opening="left_of_dealer", removed="JD 2D 3D 4D")
    spades = ph.CardSet(ph.Card).of_suit("S") - "2S"
    rest = list(rules.deck - spades)
    state = ph.from_hands([spades, rest[::3], rest[1::3], rest[2::3]], rules)
    values = analysis.evaluate(ph.view(state, 0), seed=1, playouts=1, include=["QS"])
    assert [(each.choice, each.score) for each in values] == [((), -200), ((ph.Card("QS"),), 0)]
    [decision] = review(ph.expose(state, 0, "QS")).decisions
    assert (decision.best, decision.cost, decision.grade) == ((), 150, "blunder")
    assert (
        decision.reason
        == "After exposing Q♠ you score 0.0 on average; after exposing nothing, -200.0."
    )


def test_neural_bots_luck_is_its_result_less_what_it_could_expect_after_its_first_turn():
    """So it averages 0, whatever its later choices are found to cost."""
    state = bots.advance(ph.new_game(seed=4), [bots.NeuralBot()] * 4)
    later_costs = 0
    for seat in range(4):
        begun = next(ph.apply_move(s, m) for s, m in ph.replay_moves(state) if m.seat == seat)
        [whole], [first_turn] = (review(each, seat, playouts=100).hands for each in (state, begun))
        assert whole.luck == pytest.approx(whole.result - (first_turn.deal + first_turn.cost))
        later_costs += whole.cost - first_turn.cost
    assert later_costs > 0.5


def test_luck_averages_nothing_among_four_neural_bots():
    lucks, costs = [], []
    for seed in range(8):
        state = bots.advance(ph.new_game(seed=seed), [bots.NeuralBot()] * 4)
        hands = [review(state, seat).hands[0] for seat in range(4)]
        lucks.append(mean(hand.luck for hand in hands))
        costs.append(mean(hand.cost for hand in hands))
    # The interval is narrow enough to show costs that came back as good luck.
    assert abs(mean(lucks)) < 2.4 * stdev(lucks) / len(lucks) ** 0.5 < mean(costs)


def test_a_needless_queen_is_a_blunder_and_no_bad_luck():
    [hand] = review(ending("KS 2S 3C 4C 5C")).hands
    [decision] = hand.decisions
    assert (str(decision.best), decision.cost, decision.grade) == ("2S", 13, "blunder")
    assert decision.reason == "After K♠ you take Q♠ 100% of the time; after 2♠, 0%."
    assert (hand.expected_score, hand.deal, hand.cost, hand.luck) == (0, -6.5, 13, 0)


def test_points_that_are_taken_to_keep_the_game_alive_are_no_mistake():
    totals = [30, 50, 90, 25]
    [taking], [ducking] = (review(ending(card, totals=totals)).decisions for card in ("KS", "2S"))
    assert (taking.grade, taking.cost, taking.win_chance_lost) == ("good", 0, 0)
    assert (ducking.grade, ducking.cost, str(ducking.best)) == ("inaccuracy", 0, "KS")
    assert ducking.win_chance_lost > 0.05
    assert "you win the game" in ducking.reason


def test_the_choice_of_a_moon_is_judged_by_the_chance_to_win():
    # Adding puts West out, and leaves East ahead.
    state = ending("KS 2S 3C 4C 5C", ph.Rules(moon="choice"), [60, 90, 50, 20], PENALTIES - "QS")
    decision = review(ph.choose_moon(state, "add")).decisions[-1]
    assert (decision.played, decision.best, decision.cost) == ("add", "subtract", 0)
    assert decision.reason.startswith("After adding the moon you win the game 0% of the time")


def test_the_one_sound_card_is_not_said_to_be_like_the_others(monkeypatch):
    state = with_cards_left(0, 5)
    view, seat = ph.view(state, state.turn), state.turn
    [sound, _, *_] = distinct_cards(view)
    monkeypatch.setattr(
        "pyhearts.analysis.comparison.without_blunders", lambda view, cards: cards[:1]
    )
    decision = review(ph.play_card(state, sound), seat).decisions[-1]
    assert decision.view == view
    assert "No other move" not in decision.reason


def test_a_seat_that_has_not_moved_has_an_empty_review():
    found = analysis.review(ph.new_game(seed=1), 0)
    assert (found.hands, found.decisions, found.cost) == ((), (), 0)


@pytest.mark.parametrize(
    ("cost", "stderr", "grade"),
    [
        (0.4, 0.0, "good"),
        (9.0, 4.6, "good"),
        (0.5, 0.2, "inaccuracy"),
        (9.0, 3.1, "inaccuracy"),
        (2.0, 0.6, "mistake"),
        (5.0, 1.6, "blunder"),
    ],
)
def test_a_grade_needs_both_a_size_and_a_certainty(cost, stderr, grade):
    assert grade_of(Gap(cost, stderr), 0, ph.Rules()) == grade


def test_the_benchmark_runs(capsys):
    benchmark.main(["costs", "--playouts=1", "--deals=2", "--review-every=1"])
    assert "RandomBot less NeuralBot: reviewed cost" in capsys.readouterr().out
