"""`evaluate`, on endings that can be worked out by hand, and on any position at all."""

import random
import re
from types import SimpleNamespace

import attrs
import numpy as np
import pytest

import pyhearts as ph
from pyhearts import analysis
from pyhearts.analysis.comparison import cost_of
from pyhearts.network.model import untrained_traits
from pyhearts.network.weights import load_network
from pyhearts.search.endings import ExactPlayouts
from tests.support.random_games import game_from_a_position, random_game, with_cards_left

# North is known to hold 2♥ K♥ A♥ Q♠. South will have to lead 5♣, and take the queen with it.
# Ducking with 3♥ gives North this trick. Any other heart takes it, and 3♥ then takes 2♥ as well.
KNOWN_ENDING = ph.view_from(
    0,
    "5C 6C 9C 3D TD KD 3H 8H JH QH 4S 6S TS",
    hand_index=1,
    passed="TD KD QH",
    received="7H TH AS",
    opener=3,
    plays="""2C 9C AC TC 7S 9S 3S AS 6S 5H KS 2S JS QH TS JC 8S 6H 4S 8C 9D 6D 3D 8D 5S QC 6C QD
    9H 7C 8H KC 4H 4C""",
)
SCATTER = ph.Rules(pass_cycle=("scatter",), unpassable="QS")


def last_to_play(hands, table, rules=ph.Rules(), totals=None, south="", east="2H"):
    """South ends the trick. West has taken every penalty card that is not named."""
    west = rules.penalty_cards - " ".join([*hands, table, south, east])
    taken = [south, west, "", east]
    state = ph.from_position(hands, rules, leader=1, table=table, taken=taken, totals=totals)
    return ph.view(state, 0)


def by_choice(view, **options):
    found = analysis.evaluate(view, **{"seed": 1, "playouts": 60} | options)
    return {str(each.choice): each for each in found}


def queen_on_the_table(**options):
    """K♠ takes the queen and 2♠ leaves it to North. No other points are left."""
    return last_to_play(["KS 2S", "3C", "4C", "5C"], "3S QS 4S", **options)


def test_a_short_ending_is_played_by_each_seat_in_its_own_interest():
    found = [(name, e.score, e.cost, e.stderr) for name, e in by_choice(KNOWN_ENDING).items()]
    assert found == [("3H", 15, 0, 0), ("7H", 17, 2, 0), ("TH", 17, 2, 0), ("JH", 17, 2, 0)]


@pytest.mark.parametrize("teams", [None, 2])
def test_taking_the_queen_from_an_opponent_costs_13(teams):
    view = last_to_play(["KS 2S", "3C", "4C", "5C"], "3S 4S QS", ph.Rules(teams=teams), south="3H")
    found = by_choice(view)
    assert (found["2S"].cost, found["KS"].cost, found["KS"].win_chance) == (0, 13, None)
    who = "your team takes" if teams else "you take"
    assert found["KS"].reason == f"After K♠ {who} Q♠ 100% of the time; after 2♠, 0%."


def test_letting_a_moon_through_is_measured_against_the_table():
    found = by_choice(last_to_play(["KS 2S", "3C", "4C", "5C"], "QS 3S 4S", east=""))
    # West has every heart. Taking the queen scores 13 against a mean of 6.5, and ducking scores 26
    # against 19.5: no worse.
    assert [(card, e.score, e.cost) for card, e in found.items()] == [("KS", 13, 0), ("2S", 26, 0)]
    assert found["2S"].reason.endswith("table's mean is +6.5 on average; after K♠, +6.5.")
    found = by_choice(last_to_play(["AH 6C", "3C", "4C", "5C"], "KD 3D 4D", east=""))
    assert found["AH"].reason.startswith("After A♥ an opponent shoots the moon 100% of the time")


def test_the_chance_of_the_moon_is_the_seats_own():
    rest = ph.Rules().penalty_cards - "QS"
    found = by_choice(queen_on_the_table(south=str(rest), east=""))
    assert (found["KS"].moon_chance, found["KS"].score, found["2S"].moon_chance) == (1, 0, 0)
    assert found["2S"].cost == (13 - 6.5) - (0 - 19.5)
    assert found["2S"].reason == "After 2♠ you shoot the moon 0% of the time; after K♠, 100%."


def test_the_end_of_the_game_can_make_the_dearer_move_the_best():
    # The queen would put North out, with East ahead. Taking it keeps the game alive.
    best, other = by_choice(queen_on_the_table(totals=[30, 50, 90, 25])).values()
    assert (str(best.choice), best.score, other.score) == ("KS", 13, 0)
    assert other.win_chance == pytest.approx(0)
    assert best.win_chance > 0.05
    assert re.match("The game's end matters more .* 2♠ you win the game 0% ", other.reason)


def test_a_shared_win_is_a_win():
    # West goes out whatever South does. After 2♠, South and East tie on 25.
    found = by_choice(queen_on_the_table(totals=[25, 99, 50, 24]))
    assert (found["2S"].win_chance, found["KS"].win_chance) == (1, 0)
    tied = by_choice(queen_on_the_table(totals=[25, 99, 50, 24], rules=ph.Rules(ties="play_on")))
    assert 0.4 < tied["2S"].win_chance < 0.5


def test_a_scoring_function_is_obeyed_and_the_stand_in_is_named():
    rules = ph.Rules(scoring=lambda hand: [-score for score in hand.scores])
    taken = ["", rules.penalty_cards - "QS 2H", "", "2H"]
    hands, table = ["KS 2S", "3C", "4C", "5C"], "3S QS 4S"
    taken[0] = rules.deck - rules.penalty_cards - " ".join([*hands, table])
    taken[3] = ph.CardSet([*list(taken[0])[:3], "2H"])
    taken[0] -= taken[3]
    view = ph.view(ph.from_position(hands, rules, leader=1, table=table, taken=taken), 0)
    best, other = by_choice(view).values()
    assert (str(best.choice), best.score, other.cost, best.stand_in) == ("KS", -13, 13, "SearchBot")


def test_the_network_serves_windows_hearts_and_a_seed_fixes_the_result():
    state = with_cards_left(0, 7)
    view = ph.view(state, state.turn)
    assert {each.stand_in for each in by_choice(view).values()} == {None}
    assert by_choice(view) == by_choice(view) != by_choice(view, seed=2)


@pytest.mark.parametrize("rules", [ph.Rules(), SCATTER], ids=["left", "scatter"])
def test_an_included_pass_is_valued_beside_the_best_ones(rules):
    view = ph.view(ph.new_game(rules, seed=1), 0)
    low = tuple(sorted(view.hand - "QS", key=lambda card: card.rank)[:3])[::-1]
    found = analysis.evaluate(view, seed=1, playouts=1, include=[" ".join(map(str, low)), low])
    choices = [each.choice for each in found]
    assert choices.count(low if rules is SCATTER else tuple(sorted(low))) == 1
    assert len(set(choices)) == len(choices) >= 5


@pytest.mark.parametrize("seed", range(12))
def test_every_legal_move_is_valued_best_first_under_any_rules(seed):
    game = random_game(seed, house_rules=True) if seed % 3 else game_from_a_position(seed)
    states = [state for state in game if state.waiting_for]
    for state in [states[0], *random.Random(seed).sample(states, 2)]:
        view = ph.view(state, seat := state.waiting_for[0])
        found = analysis.evaluate(view, seed=seed, playouts=1)
        for each in found:
            ph.apply_move(state, ph.Move(seat, each.choice))
            assert each.stand_in == (
                "SearchBot" if untrained_traits(load_network(None), view) else None
            )
        if state.phase is ph.Phase.PLAYING:
            assert tuple(sorted(each.choice for each in found)) == ph.legal_moves(view)
        costs = [each.cost for each in found]
        assert costs == sorted(costs)
        assert costs[0] == found[0].stderr == 0


@pytest.fixture
def four_equal_cards(monkeypatch):
    """A view whose playouts are all noise, with a standard error of 1 between two moves."""
    rng, play = np.random.default_rng(0), ExactPlayouts.play

    def noise(self, candidates, deals):
        scores = np.zeros((len(candidates), 50, 4))
        scores[..., 0] = rng.normal(0, 5, scores.shape[:2])
        scores[..., 1] = -scores[..., 0]
        return play(self, candidates, deals[:1].repeat(50, axis=0))._replace(
            worths=-scores[..., 0], scores=scores
        )

    monkeypatch.setattr(ExactPlayouts, "play", noise)
    hands = ["2D 5D 8D JD", "3D 6D 9D QD", "4D 7D TD KD", "3C 4C 5C 6C"]
    taken = ["QS", ph.Rules().penalty_cards - "QS", "", ""]
    return ph.view(ph.from_position(hands, leader=0, taken=taken), 0)


def test_the_luck_of_the_winner_is_kept_out_of_the_costs(four_equal_cards):
    found = [analysis.evaluate(four_equal_cards, seed=seed, playouts=1) for seed in range(150)]
    # The best of four such means would be about 1 below the others.
    assert np.mean([each.cost for _, *others in found for each in others]) < 0.45


def test_the_best_move_is_never_shown_with_a_worse_score_than_another(four_equal_cards):
    for seed in range(60):
        best, *others = analysis.evaluate(four_equal_cards, seed=seed, playouts=1)
        for other in others:
            assert best.score <= other.score
            own_figure, bests_figure = map(float, re.findall(r"[-+]?\d+\.\d+", other.reason))
            assert bests_figure <= own_figure


@pytest.mark.parametrize("true_cost", [0.5, 1, 3])
def test_a_cost_is_unbiased_and_within_two_errors_of_the_truth(true_cost):
    rng = np.random.default_rng(1)
    best = SimpleNamespace(losses=np.zeros(100))
    moves = (SimpleNamespace(losses=rng.normal(true_cost, 10, 100)) for _ in range(2000))
    cost, stderr = np.array([cost_of(move, best) for move in moves]).T
    assert cost.mean() == pytest.approx(true_cost, abs=0.15)
    assert np.mean(abs(cost - true_cost) <= 2 * stderr) > 0.93


def test_reasons_come_in_the_language_asked_for():
    english, japanese = (by_choice(queen_on_the_table(), language=x)["KS"] for x in ("en", "ja"))
    assert japanese.reason == "Q♠を取る確率は、K♠なら100%、2♠なら0%です。"
    assert attrs.evolve(japanese, reason=english.reason) == english


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"view": ph.view(with_cards_left(0, 2), (with_cards_left(0, 2).turn + 1) % 4)}, "No move"),
        ({"playouts": 0}, "playouts must be"),
        ({"seed": -1}, "A seed must be"),
        ({"language": "xx"}, "language must be"),
        ({"include": ["9C TC"]}, "3 cards"),
        ({"include": ["9C TC AC"]}, "not in their hand"),
    ],
)
def test_bad_arguments_are_refused_by_name(options, message):
    with pytest.raises(ph.HeartsError, match=message):
        analysis.evaluate(**{"view": ph.view(ph.new_game(seed=1), 0)} | options)


@pytest.mark.parametrize(
    ("options", "message"),
    [({"view": ph.new_game(seed=1)}, "needs a View"), ({"include": "9C TC QC"}, "include must be")],
)
def test_an_argument_of_the_wrong_type_is_a_type_error(options, message):
    with pytest.raises(TypeError, match=message):
        analysis.evaluate(**{"view": ph.view(ph.new_game(seed=1), 0)} | options)
