"""Partners, the kitty, the scatter and positions. South is the bot, and North its partner."""

import pytest
from hypothesis import given, settings

import pyhearts as ph
from pyhearts import bots
from pyhearts.bots import HeuristicBot, RandomBot, act
from pyhearts.testing import states
from tests.support.small_games import EAST, NORTH, SOUTH, WEST

pytestmark = pytest.mark.filterwarnings("ignore:.*plays in the place of")

TEAMS = ph.Rules(teams=2, pass_cycle=(0,))


@pytest.fixture(params=["HeuristicBot", "SearchBot", "NeuralBot", "ExpertBot"])
def bot(request):
    return getattr(bots, request.param)(seed=0)


def choice(bot, dealt, plays, rules=TEAMS, **facts):
    view = ph.view_from(SOUTH, dealt, rules, opener=WEST, plays=plays, **facts)
    return str(bot.choose_card(view))


@settings(max_examples=100)
@given(states(house_rules=True, positions=True))
def test_the_plain_bots_make_any_move_that_is_owed(state):
    for seat in state.waiting_for:
        for bot in (RandomBot(seed=0), HeuristicBot()):
            assert act(state, seat, bot) != state


NO_DIAMONDS = "3C 4C 5C 6C 7C 2H 3H 4H 2S 3S 4S 5S QS"
# North takes a heart in the second trick and West one in the third, so there can be no moon.
NO_MOON = "2C AC 8C 7C  AD 2D 2H 3D  4D 5D 3H KD  "


@pytest.mark.parametrize(
    ("to_partner", "to_opponent"), [("6D QD 7D", "6D 7D QD"), ("6S KS 7S", "6S 7S KS")]
)
def test_it_gives_the_queen_to_an_opponent_and_not_to_its_partner(bot, to_partner, to_opponent):
    assert choice(bot, NO_DIAMONDS, NO_MOON + to_partner) not in ("QS", "4H")
    assert choice(bot, NO_DIAMONDS, NO_MOON + to_opponent) == "QS"


def ending(hands, table, taker, rules=TEAMS, west=""):
    """South plays last. West has taken `west`, and `taker` every other penalty card gone."""
    taken = ["", west, "", ""]
    taken[taker] = rules.penalty_cards - " ".join([*hands, table, west])
    return ph.view(ph.from_position(hands, rules, leader=WEST, table=table, taken=taken), SOUTH)


LOW_HEART = ("3H 9C 4C", "5C 6C", "AC KC", "7C 8C")


@pytest.mark.parametrize("rules", [TEAMS, ph.Rules(teams=2, team_moon=False)])
def test_it_gives_a_partner_who_is_shooting_the_last_heart(bot, rules):
    view = ending(LOW_HEART, "3D AD 4D", NORTH, rules)
    assert str(bot.choose_card(view)) == "3H"


def test_it_spares_its_partner_that_heart_once_the_moon_is_stopped(bot):
    view = ending(("3H 9C 4C", "5C 6C", "2S 3S", "AC KC"), "3D AD 4D", NORTH, west="2H")
    assert str(bot.choose_card(view)) != "3H"


LAST_HEARTS = ("AH 2H 4C", "5C 6C", "7C 8C", "9C TC")


def test_it_takes_hearts_to_finish_a_team_moon_and_ducks_them_otherwise(bot):
    assert str(bot.choose_card(ending(LAST_HEARTS, "9H 3H 4H", NORTH))) == "AH"
    stopped = ending(("AH 2H 4C", "5C 6C", "7C 8C", "9H TC"), "TH 3H 4H", NORTH, west="5H")
    assert str(bot.choose_card(stopped)) == "2H"


def test_it_does_not_stop_the_moon_that_its_partner_must_shoot_alone(bot):
    hands, table = ("KH 2H", "5C", "AH", "9C"), "3H QH 4H"
    alone = ph.Rules(teams=2, team_moon=False)
    assert str(bot.choose_card(ending(hands, table, NORTH, alone))) == "2H"
    assert str(bot.choose_card(ending(hands, table, NORTH, ph.Rules()))) == "KH"


def test_it_stops_a_moon_that_two_opponents_share(bot):
    view = ending(("KH 2H", "5C", "6C", "9C"), "3H 4H QH", EAST, west="QS 5H 6H")
    assert str(bot.choose_card(view)) == "KH"


def test_it_stops_a_teams_moon_from_its_first_heart():
    dealt, plays = "3C 4C 5C 2D 3D 4D 2H 3H AH 2S 3S 4S 5S", "2C AC 6C 5C  6D AD 4D 5H  KH"
    assert choice(HeuristicBot(), dealt, plays) == "AH"
    assert choice(HeuristicBot(), dealt, plays, ph.Rules(pass_cycle=(0,))) == "3H"


BARE_QUEEN = "2C 3C 4C 5C AC 9D KD 2H 3H 4H 5H 2S QS"


def passes(bot, rules):
    return bot.choose_pass(ph.view_from(SOUTH, BARE_QUEEN, rules))


def test_it_never_passes_an_unpassable_card(bot):
    assert "QS" in passes(bot, ph.Rules())
    assert not passes(bot, ph.Rules(unpassable="QS KD")) & "QS KD"


def test_to_a_partner_it_passes_a_short_suit_and_not_the_queen():
    passed = passes(HeuristicBot(), ph.Rules(teams=2, pass_cycle=(2,)))
    assert passed >= "9D KD"
    assert "QS" not in passed


def test_in_a_scatter_the_queen_goes_to_the_right_and_a_short_suit_to_the_partner():
    scatter = passes(HeuristicBot(), ph.Rules(teams=2, pass_cycle=("scatter",)))
    assert list(map(str, scatter)) == ["AC", "KD", "QS"]


def test_it_does_not_lead_spades_at_a_partner_to_whom_it_passed_the_queen():
    def lead(rules):
        dealt = "AC 3C 4C 2D 3D 4D 2H 3H 4H 5H 8S 9S QS"
        facts = {"passed": "QS 2H 3H", "received": "6H 7H 8H"}
        return choice(HeuristicBot(), dealt, "2C 5C 6C AC", rules, **facts)

    assert lead(ph.Rules(pass_cycle=(2,))) == "8S"
    assert lead(ph.Rules(teams=2, pass_cycle=(2,)))[1] != "S"


def test_it_ducks_a_first_trick_that_wins_the_kitty():
    dealt = "3C AC 3D 8D KD 2H 6H 9H JH 4S 7S 9S"
    for kitty, card in [("first_trick", "3C"), ("last_trick", "AC")]:
        rules = ph.Rules(kitty=kitty, pass_cycle=(0,))
        assert choice(HeuristicBot(), dealt, "2C 4C 5C", rules) == card


@pytest.mark.parametrize(("kitty", "card"), [("QS 9C TC JC", "AS"), ("QC 9C TC JC", "4S")])
def test_it_counts_a_queen_that_it_has_seen_in_the_kitty(kitty, card):
    rules = ph.Rules(kitty="first_trick", pass_cycle=(0,))
    dealt, plays = "AC 3C 4C 2D 3D 4D 2H 3H 4H 3S 4S AS", "2C 5C 6C AC  2D 5D 6D AD  5S"
    assert choice(HeuristicBot(), dealt, plays, rules, kitty=kitty) == card


def test_it_counts_the_cards_that_went_before_a_position_began(bot):
    # Nobody else has a club left, so 3♣ would keep the lead, and draw the queen.
    hands = ("3C 9D", "QS 2S", "TD 3S", "JD 4S")
    hearts = ph.CardSet(ph.Card).of_suit("H")
    state = ph.from_position(hands, leader=SOUTH, taken=("", "2H", hearts - "2H", ""))
    assert str(bot.choose_card(ph.view(state, SOUTH))) == "9D"
