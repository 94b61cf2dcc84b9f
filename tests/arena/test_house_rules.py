"""The house rules, in a match, in a league and over the engine protocol."""

import csv
import shlex
import threading
import warnings

import attrs
import pytest

import pyhearts as ph
from pyhearts import records
from pyhearts.arena import BotError, Engine, League, Match
from pyhearts.bots import advance
from tests.arena.cast import ENGINE, PAIRS, SMALL, High, Low, QuickMatch
from tests.arena.test_engine import command, requests
from tests.support.small_games import refusal


def doubled(hand):
    return [2 * score for score in hand.scores]


def never_the_nine(context):
    return ph.Restriction(SMALL.deck - "9C", "Keep 9♣ to the last.")


HOUSE_RULES = {
    "the kitty": {"kitty": "first_points", "removed": SMALL.removed - "TC JC QC KC"},
    "teams": {"teams": 2},
    "the safe moon": {"moon": "safe"},
    "the scatter pass": {"pass_cycle": ("scatter",)},
    "unpassable cards": {"unpassable": "2C", "pass_cycle": (1,)},
    "the scoring function": {"scoring": doubled},
    "the opening by the last queen": {"opening": "last_queen"},
    "the restrict function": {"restrict": never_the_nine},
}
GONG_ZHU = ph.Rules.preset("gong_zhu")


def rows(path):
    return list(csv.DictReader(path.read_text().splitlines()))


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_an_engine_for_protocol_1_plays_each_house_rule_after_one_warning(name, tmp_path):
    rules = attrs.evolve(SMALL, **HOUSE_RULES[name])
    others = [High] if rules.teams else [High] * 3
    with pytest.warns(UserWarning, match=f"^mine does not say .* may misjudge {name}") as heard:
        engine = QuickMatch([command("none", tmp_path), *others], rules, seed=1).play(4)
    python = QuickMatch([Low, *others], rules, seed=1).play(4)
    assert (engine.standings[0].points, len(heard)) == (python.standings[0].points, 1)
    assert {log[0]["protocol"] for log in requests(tmp_path)} == {2}


class Exposer(Low):
    def choose_exposure(self, view):
        return view.hand & view.rules.exposable


@pytest.mark.parametrize(
    ("entrant", "exposes"), [(Exposer, True), (Low, False), ("modern", True), ("none", False)]
)
def test_a_bot_or_an_engine_exposes_what_it_chooses_or_else_nothing(entrant, exposes, tmp_path):
    entrant = command(entrant, tmp_path) if isinstance(entrant, str) else entrant
    rules = attrs.evolve(GONG_ZHU, teams=2)
    with warnings.catch_warnings(action="ignore"):
        Match([entrant, "random"], rules, seed=1).play(1, save=tmp_path)
    games = {path.stem[-4:]: records.load(path) for path in tmp_path.glob("1-*.json")}
    assert sorted(games) == ["ABAB", "BABA"]
    for seating, game in games.items():
        for seat in rules.team(seating.index("A")):
            held = ph.CardSet(card for who, card in game.plays if who == seat)
            assert game.exposed[seat] == (held & rules.exposable if exposes else ph.CardSet())


def test_in_a_league_a_card_that_restrict_forbids_is_a_fault_and_a_legal_one_stands_in():
    class Heedless(Low):
        def choose_card(self, view):
            return "9C" if "9C" in view.hand else super().choose_card(view)

    rules = attrs.evolve(PAIRS, restrict=never_the_nine)
    league = League([Heedless, Low], rules, deals=8, seed=1).play()
    assert {each.name: each.faults > 0 for each in league.standings} == {
        "Heedless": True,
        "Low": False,
    }


def test_an_engine_on_its_own_is_started_once_when_the_rules_are_known(tmp_path):
    state = ph.new_game(attrs.evolve(SMALL, pass_cycle=("scatter",)), seed=1)
    with warnings.catch_warnings(action="error"), Engine([*ENGINE, "modern", tmp_path]) as engine:
        passed_to = ph.view(advance(state, {0: engine}), 0).passed_to
    assert [each.get("protocol") for each in requests(tmp_path)[0]] == [2, None]
    assert [passed_to[card] for card in state.hands[0]] == [1, 2, 3]


def test_an_engine_that_goes_on_to_house_rules_is_warned_of_once_and_not_started_again(tmp_path):
    plain = ph.new_game(attrs.evolve(SMALL, pass_cycle=(1,)), seed=1)
    scatter = ph.new_game(attrs.evolve(SMALL, pass_cycle=("scatter",)), seed=1)
    with (
        Engine([*ENGINE, "none", tmp_path]) as engine,
        warnings.catch_warnings(record=True) as heard,
    ):
        warnings.simplefilter("always")
        for state in (plain, scatter, scatter):
            advance(state, {0: engine})
    assert ["misjudge the scatter pass" in str(each.message) for each in heard] == [True]
    assert [each.get("protocol") for each in requests(tmp_path)[0]] == [1, None, None, None]


@pytest.mark.parametrize(("players", "teams", "seatings"), [(4, 2, 2), (6, 2, 2), (6, 3, 6)])
def test_under_teams_a_bots_seats_are_a_team(players, teams, seatings, tmp_path):
    rules = ph.Rules(players=players, teams=teams)
    result = QuickMatch([Low, High], rules, seed=1).play(1, hands_csv=tmp_path / "hands.csv")
    teams_seen = {
        (row["seating"], int(row["seat"]) % teams, row["bot"], row["score"])
        for row in rows(tmp_path / "hands.csv")
    }
    assert (result.seatings, len(teams_seen)) == (seatings, seatings * teams)
    assert "one a team, not 4" in refusal(Match, [Low, High, High, High], rules)


def test_the_queen_in_a_kitty_is_its_takers(tmp_path):
    rules = attrs.evolve(SMALL, kitty="last_trick", kitty_size=4, moon="none")
    QuickMatch([Low, High], rules, seed=1).play(8, hands_csv=tmp_path / "hands.csv")
    for row in rows(tmp_path / "hands.csv"):
        assert int(row["queen"]) == (int(row["score"]) >= 13)


def test_a_league_plays_teams_a_scatter_and_a_scoring_function_as_a_match_does(tmp_path):
    changes = {"teams": 2, "pass_cycle": ("scatter",), "scoring": lambda hand: doubled(hand)}
    rules = attrs.evolve(SMALL, **changes)

    class Reverser(Low):
        def choose_pass(self, view):
            return super().choose_pass(view)[::-1]

    bots = [Reverser, command("modern", tmp_path)]
    league = League(bots, rules, deals=8, seed=1).play(hands_csv=tmp_path / "hands.csv")
    margin = QuickMatch(bots, rules, seed=1).play(8).margin("Reverser", "mine")
    ratings = {each.name: each.rating for each in league.standings}
    assert ratings["Reverser"].mean == pytest.approx(margin.mean / 2) != 0
    assert [each.faults for each in league.standings] == [0, 0]
    assert league.to_dict()["rules"]["scoring"].endswith("<lambda>")
    assert {row["pass_direction"] for row in rows(tmp_path / "hands.csv")} == {"scatter"}


def test_a_scoring_function_that_fails_is_no_bots_fault(tmp_path):
    rules = attrs.evolve(SMALL, scoring=lambda hand: 1 / 0)
    engine = shlex.join([*ENGINE, "modern", str(tmp_path)])
    for play in (lambda: QuickMatch([Low, High], rules).play(1), League([engine] * 2, rules).play):
        with pytest.raises(ph.RulesError, match="ZeroDivisionError") as caught:
            play()
        assert not isinstance(caught.value, BotError)


def test_a_scoring_function_that_cannot_reach_another_process_is_refused():
    lock = threading.Lock()
    rules = attrs.evolve(SMALL, scoring=lambda hand: lock and hand.scores)
    assert "cannot be sent" in refusal(Match(["random"] * 2, rules).play, 1, workers=2)
    assert "or give in_process=True" in refusal(Match, [Low, High], rules)
    assert "cannot be sent" in refusal(League, [Low, High], rules)
