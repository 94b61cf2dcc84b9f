"""A position for each piece of advice. South is the bot, and knows only its own cards."""

import subprocess
import sys
from statistics import mean, stdev

import pytest

import pyhearts as ph
from pyhearts.bots import Bot, HeuristicBot, RandomBot, advance
from pyhearts.testing import check_bot
from tests.support.small_games import NORTH, ONE_SUIT_EACH, SOUTH, WEST, play, play_out, refusal

WINDOWS, NO_PASS = ph.Rules(), ph.Rules(pass_cycle=(0,))


def choice(dealt, opener, tricks, rules=NO_PASS):
    plays = " ".join(tricks)
    view = ph.view_from(SOUTH, dealt, rules, opener=opener, plays=plays)
    return str(HeuristicBot().choose_card(view))


def passes(dealt, rules=WINDOWS):
    return HeuristicBot().choose_pass(ph.view_from(SOUTH, dealt, rules))


def test_it_is_a_bot_that_plays_legally_under_every_option():
    assert isinstance(HeuristicBot(), Bot)
    check_bot(HeuristicBot, house_rules=True)


MIDDLING = "5C 9C AC 3D 8D KD 2H 6H 9H JH 4S 7S 9S"


def test_a_trick_that_must_be_taken_is_taken_with_a_high_card():
    assert choice(MIDDLING, WEST, ["2C 3C 4C"]) == "AC"


def test_a_forced_trick_with_points_is_taken_high_too():
    assert choice(MIDDLING, WEST, ["2C 3C 4C AC", "3D QD 2D 4D", "6D 3H 5D"]) == "KD"


def test_it_leads_low_afterwards():
    assert choice(MIDDLING, WEST, ["2C 3C 4C AC"]) in ("5C", "3D", "4S")


def test_it_stays_out_of_a_trick_with_points_with_its_highest_loser():
    assert choice(MIDDLING, WEST, ["2C KC 4C 5C", "TD 3H"]) == "8D"


def test_it_does_not_take_a_trick_that_a_void_seat_may_poison():
    # West showed out of diamonds, and plays after South.
    tricks = ["2C KC 4C 5C", "TD AD 8D 5S", "4D"]
    assert choice(MIDDLING, WEST, tricks) == "3D"


def test_it_passes_high_cards():
    assert passes("2C 3C 4C AC 2D 3D KD AD 2H 3H 4H 2S 3S") == ph.CardSet("AC KD AD")


def test_it_passes_a_poorly_guarded_queen_with_the_spades_above_her():
    assert passes("2C 3C 4C AC 2D 3D AD 2H 3H 2S QS KS AS") == ph.CardSet("QS KS AS")


def test_it_keeps_a_well_guarded_queen_and_her_guards():
    assert passes("2C 3C KC 2D QD KD 2H 2S 3S 5S 8S JS QS") == ph.CardSet("KC QD KD")


def test_it_keeps_the_ace_of_hearts_out_of_its_pass():
    assert passes("2C 3C 4C JC 2D 3D TD 2H KH AH 2S 3S 4S") == ph.CardSet("JC TD KH")


NO_DIAMONDS = "3C 4C 5C 6C 7C 2H 3H KH AH 2S 3S 4S 5S"


def test_it_keeps_the_ace_of_hearts_while_anyone_could_shoot():
    tricks = ["2C AC 8C 7C", "5D 6D"]
    assert choice(NO_DIAMONDS, WEST, tricks) == "KH"
    # North takes the K♥ and East the 3♥, so there can be no moon.
    tricks = ["2C AC 8C 7C", "9D 6D KH 2D", "8D AD 3H 3D", "QD"]
    assert choice(NO_DIAMONDS, WEST, tricks) == "AH"


def test_it_drops_the_queen_at_the_first_chance():
    dealt = "3C 4C 5C 6C 7C 2H 3H KH AH 2S 3S 4S QS"
    assert choice(dealt, WEST, ["2C AC 8C 7C", "5D 6D"]) == "QS"
    assert choice(dealt, WEST, ["2C AC 8C 7C", "5S KS"]) == "QS"


def test_it_does_not_take_a_trick_with_its_own_queen():
    dealt = "3C 4C 5C 6C 7C 2H 3H 4H 5H 2D 9S JS QS"
    assert choice(dealt, WEST, ["2C 8C AC 7C", "2S"]) in ("9S", "JS")
    assert choice(dealt, WEST, ["2C 8C 9C 7C", "3D 2D AD 4D", "2S 3S 4S"]) == "JS"


def test_it_counts_the_queen_and_plays_the_ace_of_spades_only_once_she_has_gone():
    dealt = "3C 4C 5C 6C 3D 4D 5D 2H 3H 4H 3S 4S AS"
    assert choice(dealt, WEST, ["2C 8C AC 6C", "7S 4S 2S 8S", "9D AD 5D 2D", "6S"]) == "3S"
    assert choice(dealt, WEST, ["2C 8C AC 6C", "6D 5D 2D AD", "9D KD 4D QS", "6S"]) == "AS"


def test_it_unloads_a_bare_ace_of_spades_when_the_seat_to_come_has_shown_out():
    view = ph.view_from(
        SOUTH,
        "2C 7C 8C 2D 5D JD 5H 8H 9H KH 3S 8S QS",
        hand_index=1,
        passed="2C 8C QS",
        received="AS AD 9D",
        opener=3,
        plays="2C 7C 6C AC 4D 6D 9D AH 8S QH 7S 5S 5H 3H KS 4H 9H 7H KD 2H 2D QC QD TD 6S 4S",
    )
    assert str(HeuristicBot().choose_card(view)) == "AS"


@pytest.mark.parametrize(("hand_index", "card"), [(0, "3S"), (1, "KS")])
def test_it_unloads_the_king_once_the_seat_that_it_passed_the_queen_has_played(hand_index, card):
    # The queen went left to West, who is yet to play, or right to East, who has led.
    dealt = "3C 4C 5C 6C 3D 4D 5D 2H KH AH 3S QS KS"
    facts = {"passed": "QS KH AH", "received": "7C 6D 3H", "opener": WEST}
    view = ph.view_from(SOUTH, dealt, hand_index=hand_index, plays="2C 8C AC 6C 7S", **facts)
    assert str(HeuristicBot().choose_card(view)) == card


@pytest.mark.parametrize(("spades", "card"), [("3S AS 2H 3H 4H", "AS"), ("2S 3S 4S 5S AS", "5S")])
def test_last_to_play_it_takes_a_heart_to_unload_an_ace_of_spades_that_lacks_guards(spades, card):
    dealt = f"3C 4C 5C 6C 3D 4D 5D 6D {spades}"
    assert choice(dealt, NORTH, ["2C 8C 6C AC", "7S 9H 8S"]) == card


def test_it_leads_spades_to_flush_out_the_queen_unless_they_guard_a_high_one():
    assert choice("AC 3C 4C 2D 3D 4D 2H 3H 4H 5H 6H 8S 9S", WEST, ["2C 5C 6C AC"]) == "8S"
    assert choice("AC 3C 4C 2D 3D 4D 2H 3H 4H 5H 6H 2S KS", WEST, ["2C 5C 6C AC"])[1] in "CD"


def test_it_counts_cards_and_does_not_lead_a_low_one_that_nobody_can_beat():
    dealt = "3C 4C KC QC AC 9D TD JD 2H 3H 4H 5H 6H"
    tricks = ["2C 5C 6C AC", "KC 7C 8C 9C", "QC TC JC 2S"]
    assert choice(dealt, WEST, tricks) == "9D"


STRONG = "AC KC QC 2D 3D AH KH QH JH 2H AS KS QS"


def test_with_the_hand_for_a_moon_it_passes_its_low_cards():
    assert passes(STRONG) == ph.CardSet("2D 3D 2H")
    assert "QS" in passes(STRONG, ph.Rules(moon="none"))


def test_with_the_hand_for_a_moon_it_takes_a_trick_with_points():
    dealt = "3C AC KC AD KD QD AH KH QH JH AS KS QS"
    assert choice(dealt, WEST, ["2C 4C 5C 3C", "5D"]) == "AD"
    duckable = "AC KC QC JC TC 9C 8C 3C AH KH AS KS QS"
    tricks = ["2C 4C 5C 3C", "7C"]
    assert choice(duckable, WEST, tricks) == "AC"


def test_it_shoots_the_moon_against_bots_that_watch_for_one():
    hands = [
        "AC KC QC AD KD AH KH QH JH TH AS KS QS",
        "2C 3C 4C 2D 3D 4D 5D 2H 3H 4H 2S 3S 4S",
        "5C 6C 7C 6D 7D 8D 9D 5H 6H 7H 5S 6S 7S",
        "8C 9C TC JC TD JD QD 8H 9H 8S 9S TS JS",
    ]
    assert advance(ph.from_hands(hands, NO_PASS), [HeuristicBot()] * 4).totals == (0, 26, 26, 26)


STOPPER = "3C 4C 5C 2D 3D 4D 2H 3H 4H AH 2S 3S 4S"


def test_it_takes_points_to_stop_a_shooter_and_ducks_the_same_trick_otherwise():
    opening = ["2C 6C 7C 5C"]
    # East has the queen and all five hearts played so far.
    shooting = [*opening, "AS 4S QS 7H", "QH 4H 5H 6H", "KH"]
    assert choice(STOPPER, WEST, shooting) == "AH"
    # The queen went to West instead.
    split = [*opening, "QS 4S AS 7H", "5H 6H QH 4H", "KH"]
    assert choice(STOPPER, WEST, split) == "3H"


def test_it_keeps_its_high_cards_while_a_shooter_runs():
    dealt = "3C 4C 5C 6C KC 2H 3H 4H KH 2S 3S 4S 5S"
    tricks = ["2C 7C AC 6C", "AS 5S QS 7H", "AH 4H 5H 6H", "AD"]
    assert choice(dealt, WEST, tricks) in ("3C", "2S")


def test_it_keeps_and_takes_a_card_that_is_worth_less_than_nothing():
    omnibus = ph.Rules.preset("omnibus", pass_cycle=(0,))
    assert choice(MIDDLING, WEST, ["2C KC 4C 5C", "2D 4D 3D QD", "JD 3H 5D"], omnibus) == "KD"
    assert "JD" not in passes("2C 3C 4C 5C 6C JD 2H 3H 4H 5H 2S 3S 4S", ph.Rules.preset("omnibus"))


@pytest.mark.parametrize(
    ("totals", "expected"),
    [((0, 0, 0, 0), "add"), ((40, 80, 30, 30), "add"), ((60, 80, 30, 30), "subtract")],
)
def test_it_adds_a_moon_unless_that_would_lose_the_game(totals, expected):
    rules = ph.Rules(moon="choice", pass_cycle=(0,))
    state = play_out(ph.from_hands(ONE_SUIT_EACH, rules, hand_index=5, totals=totals))
    assert HeuristicBot().choose_moon(ph.view(state, SOUTH)) == expected


def test_a_bad_seed_and_a_view_out_of_turn_are_refused():
    assert refusal(HeuristicBot, seed=-1).startswith("DealError: A seed must be")
    view = ph.view(play(ph.from_hands(ONE_SUIT_EACH, NO_PASS), "2C"), SOUTH)
    assert refusal(HeuristicBot().choose_card, view) == (
        "HeartsError: It is not the turn of South to play a card."
    )


def inverted(result):
    return [-score for score in result.scores]


def cost_of(cards, points):
    return lambda result: [points * len(pile & cards) for pile in result.piles]


EVERY_CARD = ph.CardSet(ph.Card)


@pytest.mark.parametrize(
    ("scoring", "taking"),
    [
        (inverted, True),
        (lambda result: result.scores, False),
        (cost_of(EVERY_CARD, 1), False),
        (cost_of(EVERY_CARD, -1), True),
        (cost_of("TD", 5), False),
        (cost_of("TD", -5), True),
    ],
)
def test_it_takes_or_ducks_a_trick_by_what_a_scoring_function_makes_of_it(scoring, taking):
    rules = ph.Rules(pass_cycle=(0,), scoring=scoring)
    card = choice(MIDDLING, WEST, ["2C KC 4C 5C", "2D 4D 3D QD", "TD 3H 5D"], rules)
    assert card == ("KD" if taking else "8D")


def test_it_keeps_its_high_cards_and_the_queen_when_points_are_good():
    dealt = "2C 3C 4C AC 2D 3D AD 2H 3H 2S QS KS AS"
    assert not passes(dealt, ph.Rules(scoring=inverted)) & "AC AD QS KS AS"


@pytest.mark.parametrize(
    "scoring",
    [
        inverted,
        cost_of(EVERY_CARD, -1),
        cost_of(EVERY_CARD.of_suit("D"), 1),
        cost_of("KC KD KH KS", 5),
    ],
)
def test_it_beats_random_play_under_a_scoring_function(scoring):
    rules, bot, leads = ph.Rules(scoring=scoring), HeuristicBot(), []
    for seed in range(30):
        start, other = ph.new_game(rules, seed=seed), RandomBot(seed=seed)
        first, second = (advance(start, pair * 2).totals for pair in ([bot, other], [other, bot]))
        leads.append(sum(first[1::2] + second[::2]) - sum(first[::2] + second[1::2]))
    assert mean(leads) > 2 * stdev(leads) / len(leads) ** 0.5


def test_it_subtracts_a_moon_if_a_scoring_function_makes_that_gain_more():
    def double_bonuses(result):
        return [2 * score if score < 0 else score for score in result.scores]

    rules = ph.Rules(moon="choice", pass_cycle=(0,), scoring=double_bonuses)
    state = play_out(ph.from_hands(ONE_SUIT_EACH, rules))
    assert HeuristicBot().choose_moon(ph.view(state, SOUTH)) == "subtract"


def test_it_goes_by_a_scoring_function_with_attrs_alone():
    code = """
import sys
sys.modules["numpy"] = None
import pyhearts as ph
from pyhearts.bots import HeuristicBot, play_game
rules = ph.Rules(scoring=lambda hand: [-score for score in hand.scores], max_hands=1)
print(play_game([HeuristicBot()] * 4, rules, seed=1).phase)
"""
    output = subprocess.check_output([sys.executable, "-W", "error", "-c", code], text=True)
    assert output == "game_over\n"
