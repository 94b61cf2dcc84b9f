"""Hands of three tricks, in which 2♥, 3♥ and Q♠ make a moon worth 15."""

import attrs
import pytest

import pyhearts as ph
from pyhearts.core.scoring import moon_side, possible_shooters
from tests.support.small_games import (
    ONE_SUIT_EACH,
    SOUTH,
    WEST,
    play,
    play_out,
    refusal,
    rules_for,
    table,
)

# Each line is a hand's tricks, in the order played. South leads to the first.
SPLIT = ("2C 3C 2H 4C", "2S QS 3H AS", "2D JD 3D 4D")  # East takes 2♥ and J♦, North 3♥ and Q♠.
MOON = ("2C AC 3C 4C", "AS QS 3H 2H", "2D JD 3D 4D")  # West takes the points, and North J♦.
SUN = ("2C AC 3C 4C", "AS QS 3H 2H", "JD 2D 3D 4D")  # West takes every trick.
WITH_JACK = {"2H": 1, "3H": 1, "QS": 13, "JD": -10}


def tricks_of(hand, rules):
    tricks, leader = [], SOUTH
    for cards in hand:
        tricks.append(ph.resolve_trick(cards, leader, rules))
        leader = tricks[-1].winner
    return tricks


def score(hand, choice=None, **options):
    rules = rules_for(*hand, players=4, **options)
    return ph.score_hand(tricks_of(hand, rules), rules, moon_choice=choice)


@pytest.mark.parametrize(
    ("hand", "options", "scores"),
    [
        (SPLIT, {}, (0, 0, 14, 1)),
        (SPLIT, {"card_points": WITH_JACK}, (0, 0, 14, -9)),
        (SPLIT, {"no_tricks_bonus": -5}, (-5, -5, 14, 1)),
        (SPLIT, {"moon": "choice"}, (0, 0, 14, 1)),
        (MOON, {}, (15, 0, 15, 15)),
        (MOON, {"moon": "subtract"}, (0, -15, 0, 0)),
        (MOON, {"moon": "none"}, (0, 15, 0, 0)),
        (MOON, {"moon": "choice", "choice": "add"}, (15, 0, 15, 15)),
        (MOON, {"moon": "choice", "choice": "subtract"}, (0, -15, 0, 0)),
        (MOON, {"moon": "add", "choice": "subtract"}, (15, 0, 15, 15)),
        (MOON, {"card_points": WITH_JACK}, (15, 0, 5, 15)),
        (MOON, {"card_points": WITH_JACK, "moon": "subtract"}, (0, -15, -10, 0)),
        (MOON, {"card_points": {"QS": 13, "JD": 7}}, (0, 13, 7, 0)),
        (MOON, {"no_tricks_bonus": -5}, (15, 0, 15, 15)),
        (MOON, {"no_tricks_bonus": -5, "moon": "none"}, (-5, 15, 0, -5)),
        (MOON, {"sun": True}, (15, 0, 15, 15)),
        (SUN, {}, (15, 0, 15, 15)),
        (SUN, {"sun": True}, (30, 0, 30, 30)),
        (SUN, {"sun": True, "moon": "subtract"}, (0, -30, 0, 0)),
        (SUN, {"sun": True, "moon": "none"}, (0, 15, 0, 0)),
        (SUN, {"sun": True, "card_points": WITH_JACK}, (30, -10, 30, 30)),
    ],
)
def test_a_hand_scores_its_cards_unless_one_player_took_every_penalty_card(hand, options, scores):
    assert score(hand, **options) == scores


def test_a_penalty_card_spoils_a_moon_even_in_a_trick_worth_nothing():
    assert score(MOON, card_points={"QS": 13, "JD": -10, "2D": 10}) == (0, 13, 0, 0)


@pytest.mark.parametrize(("preset", "value"), [("windows", 26), ("hooligan", 33), ("spot", 129)])
def test_a_moon_is_worth_all_the_penalty_cards(preset, value):
    state = play_out(ph.from_hands(ONE_SUIT_EACH, ph.Rules.preset(preset), hand_index=3))
    assert state.points == (value, 0, 0, 0)
    assert state.sheet == (ph.SheetRow((0, value, value, value), (0, value, value, value), SOUTH),)


def test_under_choice_the_game_waits_for_the_shooter_even_if_another_took_the_last_trick():
    state = table("2C 2H 2D", "AC AS 3D", "3C QS AD", "4C 3H 4D", moon="choice")
    state = play(state, "2C AC 3C 4C AS QS 3H 2H 3D AD 4D 2D")
    assert (state.phase, state.waiting_for, state.turn, state.sheet) == (
        "moon_choice",
        (WEST,),
        None,
        (),
    )
    assert ph.choose_moon(state, "add").totals == (15, 0, 15, 15)
    assert ph.choose_moon(state, "subtract").totals == (0, -15, 0, 0)
    assert refusal(ph.choose_moon, state, "none") == (
        "HeartsError: The choice must be 'add' or 'subtract', not 'none'."
    )


@pytest.mark.parametrize("choice", ["add", "subtract"])
def test_replay_makes_the_shooters_choice_again(choice):
    waiting = play(table("2C", "3C", "4C", "2H", moon="choice"), "2C 3C 4C 2H")
    chosen = ph.choose_moon(waiting, choice)
    assert list(ph.replay(chosen))[-2:] == [waiting, chosen]


def test_a_moon_that_needs_a_choice_must_have_one():
    assert refusal(score, MOON, moon="choice") == (
        "HeartsError: The moon was shot by West, who must choose: "
        "give moon_choice='add' or 'subtract'."
    )
    assert refusal(score, MOON, "both") == (
        "HeartsError: moon_choice must be 'add' or 'subtract', not 'both'."
    )


def test_only_a_whole_and_possible_hand_is_scored():
    rules = rules_for(*MOON, players=4)
    first, second, third = tricks_of(MOON, rules)
    for tricks, message in [
        ([], "A hand has 3 tricks, not 0."),
        ([first, second], "A hand has 3 tricks, not 2."),
        (
            [first, second, third, third],
            "A hand has 3 tricks, not 4. For each seat's cards, use next_row.",
        ),
        ([first, second, second], "A♠ is named twice."),
        ([first, third, second], "Trick 3 is led by West, but North took the one before."),
        ([first, "AS", third], "Trick 2 is 'AS': make it with resolve_trick."),
        (
            [first, attrs.evolve(second, points=0), third],
            "Trick 2 was not resolved under these rules, by which West takes it with 15 points.",
        ),
        (
            [attrs.evolve(first, winner=SOUTH), second, third],
            "Trick 1 was not resolved under these rules, by which West takes it with 0 points.",
        ),
        (None, "A hand's tricks must be given in order, as a list or a tuple, not as None."),
    ]:
        assert refusal(ph.score_hand, tricks, rules).partition(": ")[2] == message


def test_only_the_shooter_chooses():
    state = play_out(ph.from_hands(ONE_SUIT_EACH, ph.Rules(moon="choice"), hand_index=3))
    assert ph.choose_moon(state, "add", seat=0).totals == (0, 26, 26, 26)
    assert refusal(ph.choose_moon, state, "add", seat=2) == (
        "IllegalMoveError: It is South's turn, not North's."
    )
    assert refusal(ph.choose_moon, state, "add", seat=False).startswith("HeartsError: A seat")


@pytest.mark.parametrize(
    ("piles", "options", "seats"),
    [
        (["2C AD", "KS", "", ""], {}, (0, 1, 2, 3)),
        (["2C AD", "2H QS", "", ""], {}, (1,)),
        (["", "2H", "", "QS"], {}, ()),
        (["", "", "", ""], {"moon": "none"}, ()),
        (["JD", "2H", "", ""], {"card_points": {"2H": 1, "JD": -10}}, (1,)),
        (["", "2H", "", "QS"], {"teams": 2}, (1, 3)),
        (["3H", "2H", "", ""], {"teams": 2}, ()),
        (["", "2H", "", ""], {"teams": 2, "team_moon": False}, (1,)),
        (["", "2H", "", "QS"], {"teams": 2, "team_moon": False}, ()),
    ],
)
def test_a_seat_can_still_shoot_while_every_penalty_card_taken_counts_for_it(piles, options, seats):
    masks = tuple(ph.CardSet(pile).mask for pile in piles)
    assert possible_shooters(masks, ph.Rules(**options)) == seats


def test_partners_share_a_moon_unless_the_rules_say_that_they_do_not():
    assert moon_side(1, ph.Rules(teams=2)) == (1, 3)
    assert moon_side(1, ph.Rules(teams=2, team_moon=False)) == (1,)
