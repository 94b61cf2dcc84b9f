"""Every bot under exposing, the last queen, Gong Zhu and `restrict`."""

import random
from functools import partial
from statistics import fmean, stdev

import attrs
import pytest

import pyhearts as ph
from benchmarks import gong_zhu as benchmark
from pyhearts import bots
from pyhearts.bots.blunders import without_blunders
from pyhearts.testing import check_bot
from tests.support.random_games import (
    queen_at_once,
    random_rules,
    with_exposing,
    with_house_rules,
    with_restrict,
)

pytestmark = pytest.mark.filterwarnings("ignore:.*plays in the place of")

GONG_ZHU = ph.Rules.preset("gong_zhu")


def doubled_when_exposed(result):
    return [score * 2 ** len(result.exposed) for score in result.scores]


def mixed(seed, extend):
    rng = random.Random(seed)
    return extend(with_house_rules(random_rules(rng), rng), rng)


NEW_RULES = [
    GONG_ZHU,
    ph.Rules(opening="last_queen"),
    ph.Rules(restrict=queen_at_once),
    ph.Rules(exposable="QS AH", scoring=doubled_when_exposed, moon="choice"),
    attrs.evolve(GONG_ZHU, exposable=(), restrict=queen_at_once),
]
MIXED = [mixed(seed, extend) for seed in range(6) for extend in (with_exposing, with_restrict)]


@pytest.mark.parametrize(
    ("bot", "rule_sets", "hands"),
    [
        (bots.RandomBot, NEW_RULES + MIXED, 4),
        (bots.HeuristicBot, NEW_RULES + MIXED, 12),
        (partial(bots.SearchBot, playouts=20), NEW_RULES + MIXED, 2),
        (partial(bots.ExpertBot, playouts=4), NEW_RULES, 2),
        (bots.NeuralBot, NEW_RULES[:2], 2),
        (partial(bots.at_level, 1), NEW_RULES + MIXED, 6),
        (partial(bots.at_level, 3), NEW_RULES + MIXED, 3),
        (partial(bots.at_level, 6), NEW_RULES, 1),
    ],
    ids=["random", "heuristic", "search", "expert", "neural", "level1", "level3", "level6"],
)
def test_it_plays_legally(bot, rule_sets, hands):
    for rules in rule_sets:
        check_bot(bot, rules, hands=hands)


def test_search_stands_in_for_the_network_under_these_rules_alone():
    neural = bots.NeuralBot()
    assert [neural.stand_in(rules) for rules in NEW_RULES] == ["SearchBot"] * len(NEW_RULES)
    assert neural.stand_in(ph.Rules()) is None


def test_no_moon_is_sure_if_a_function_may_forbid_its_leads():
    def sound_cards(rules):
        taken = [rules.penalty_cards - "AH 2H", "", "", ""]
        hands = ["AC 3C AH", "2H 2D", "3D 4D", "5D 6D"]
        state = ph.from_position(hands, rules, leader=1, table="JC QC KC", taken=taken)
        return ph.CardSet(without_blunders(ph.view(state, 0), ph.legal_moves(state)))

    assert sound_cards(ph.Rules()) == ph.CardSet("AC")
    assert sound_cards(ph.Rules(restrict=queen_at_once)) == ph.CardSet("AC 3C")


@pytest.fixture(params=[bots.HeuristicBot, bots.SearchBot])
def bot(request):
    return request.param(seed=0)


@pytest.mark.parametrize(
    ("dealt", "exposed"),
    [
        ("3C 4C 6C 8C 3H 5H 7H 2S 3S 5S 7S 9S QS", "QS"),
        ("3C 5C 7C 4D 9D JD QD KD AD 3H 5H 2S 4S", "JD"),
        ("2C TC KC 4D 7D 9D JD 3H 8H AH 8S QS KS", ""),
    ],
)
def test_at_gong_zhu_it_exposes_with_the_hand_for_it(bot, dealt, exposed):
    assert bot.choose_exposure(ph.view_from(0, dealt, GONG_ZHU)) == ph.CardSet(exposed)


def choice(bot, dealt, plays, opener=1, exposed=None):
    facts = {"hand_index": 1, "opener": opener, "plays": plays, "exposed": exposed}
    return str(bot.choose_card(ph.view_from(0, dealt, GONG_ZHU, **facts)))


def test_it_hunts_a_pig_that_is_exposed(bot):
    dealt = "8C JC KC 8D 9D TD 8H 9H QH 4S 7S 9S JS"
    assert choice(bot, dealt, "", opener=0, exposed=["", "QS", "", ""])[1] == "S"


@pytest.mark.parametrize(("table", "card"), [("4D JD 6D", "AD"), ("4D 8D 6D", "3D")])
def test_it_keeps_a_high_diamond_for_the_sheep_and_takes_it(bot, table, card):
    assert choice(bot, "3C 5C 8C 9C 3D AD 2H 4H 6H 9H 2S 4S 7S", table) == card


def test_the_rules_of_thumb_lead_the_sheep_once_it_is_the_highest():
    dealt = "3C 5C 8C 9C 3D JD AD 2H 4H 6H 2S 4S 7S"
    assert choice(bots.HeuristicBot(), dealt, "QD KD 4D AD") == "JD"


@pytest.mark.parametrize(
    ("first_trick", "is_given"), [("AS QS 4S 2S", True), ("AD JD 4D 2D", False)]
)
def test_it_gives_the_doubler_to_the_seat_with_the_pig_and_not_with_the_sheep(
    bot, first_trick, is_given
):
    dealt = "2C 3C 9C TC KC 2D 3D 5D 7D 2S 3S 5S 7S"
    assert (choice(bot, dealt, f"{first_trick} 4H 3H 2H") == "TC") == is_given


def test_the_rules_of_thumb_take_a_heart_from_a_seat_that_is_about_to_have_them_all():
    dealt = "2C 3C 4C 5C 2D 3D 4D 2H 3H 5H KH 2S 3S"
    assert choice(bots.HeuristicBot(), dealt, "QH 4H 6H 2H  JH 7H 8H 3H  TH 9H 9C") == "KH"


def test_at_gong_zhu_the_rules_of_thumb_clearly_beat_chance():
    deals = [ph.new_game(GONG_ZHU, seed=seed) for seed in range(60)]
    leads = [benchmark.match(bots.HeuristicBot, bots.RandomBot, dealt, 0) for dealt in deals]
    assert fmean(leads) > 2 * stdev(leads) / len(leads) ** 0.5


def test_the_benchmark_of_exposing_runs(capsys):
    benchmark.main(["exposing", "heuristic", "heuristic", "--deals=8"])
    assert "points a hand" in capsys.readouterr().out
