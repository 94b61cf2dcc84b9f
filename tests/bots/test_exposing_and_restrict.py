"""Every bot under exposing, the last queen, Gong Zhu and `restrict`."""

import random
from functools import partial

import attrs
import pytest

import pyhearts as ph
from pyhearts import bots
from pyhearts.bots.blunders import without_blunders
from pyhearts.testing import check_bot
from tests.support.random_games import random_rules, with_exposing, with_house_rules, with_restrict

pytestmark = pytest.mark.filterwarnings("ignore:.*plays in the place of")

GONG_ZHU = ph.Rules.preset("gong_zhu")


def queen_at_once(context):
    return ph.Restriction("QS", "Discard the queen.") if context.table else None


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
    ],
    ids=["random", "heuristic", "search", "expert", "neural"],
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
