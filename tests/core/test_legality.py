"""Which card may be played. Hands are South's, West's, North's and East's, in that order."""

import pickle

import pytest

import pyhearts as ph
from tests.support.small_games import EAST, NORTH, SOUTH, WEST, legal, play, refusal, table


def why(position, card):
    error = ph.why_illegal(position, card)
    return error.reason, str(error)


def test_the_holder_of_the_two_of_clubs_leads_it_and_play_goes_clockwise():
    state = table("3C 2H", "4C 3H", "2C AC", "5C 4H")
    assert (state.turn, legal(state)) == (NORTH, "2C")
    assert why(state, "AC") == ("wrong_opening_lead", "North must open with 2♣.")
    assert [play(state, cards).turn for cards in ("2C", "2C 5C", "2C 5C 3C")] == [EAST, SOUTH, WEST]


def test_without_the_two_the_lowest_club_in_the_deck_opens():
    state = table("9C 2H", "4C 8C", "5C 2D")
    assert (state.turn, legal(state)) == (1, "4C")
    assert why(state, "8C") == ("wrong_opening_lead", "Seat 1 must open with 4♣.")


def test_under_any_club_the_same_seat_opens_with_a_club_of_its_choice():
    state = table("3C 2H 3H", "2C AC 2D", "4C 4H 5H", "5C 6H 7H", opening="any_club")
    assert (state.turn, legal(state)) == (WEST, "2C AC")
    assert why(state, "2D") == ("wrong_opening_lead", "West must open with 2♣ or A♣.")


def test_under_left_of_dealer_the_lead_moves_round_and_any_card_without_points_opens():
    hands = ("2C 2D 2H", "3C 3D QS", "4C 4D 4H", "5C 5D 5H")
    states = [table(*hands, opening="left_of_dealer", hand_index=index) for index in range(6)]
    assert [state.turn for state in states] == [SOUTH, WEST, NORTH, EAST, SOUTH, WEST]
    assert legal(states[1]) == "3C 3D"


def test_the_lead_moves_round_within_a_game_too():
    state = play(table("2C", "3C", "4C", "2H", opening="left_of_dealer"), "2C 3C 4C 2H")
    assert ph.next_hand(state, ("2C", "3C", "4C", "2H")).turn == WEST


def test_a_free_opening_lead_may_be_the_queen_if_points_are_allowed_but_not_a_heart():
    hands = ("2D 2H QS", "3C 3D 3H", "4C 4D 4H", "5C 5D 5H")
    assert legal(table(*hands, opening="left_of_dealer", points_on_first_trick=True)) == "2D QS"


def test_a_player_follows_suit_if_they_can():
    state = play(table("2C 2D 3D", "4C JC 2H", "5C 4D 5D", "6C 6D 7D"), "2C")
    assert legal(state) == "4C JC"
    assert why(state, "2H") == (
        "must_follow_suit",
        "West must follow suit: clubs were led, and 4♣ or J♣ can be played.",
    )


def test_no_heart_and_no_queen_goes_on_the_first_trick():
    hands = ("2C 3C 4C", "2H QS KS", "5C 6C 7C", "8C 9C TC")
    state = play(table(*hands), "2C")
    assert legal(state) == "KS"
    sentence = "West cannot play points on the first trick."
    assert why(state, "2H") == why(state, "QS") == ("points_on_first_trick", sentence)
    assert legal(play(state, "KS 5C 8C 9C 3C")) == "2H QS"
    assert legal(play(table(*hands, points_on_first_trick=True), "2C")) == "2H QS KS"


def test_a_hand_of_nothing_but_points_may_play_any_on_the_first_trick_and_so_break_hearts():
    state = play(table("2C 3C", "2H QS", "4C 5C", "AC 3H"), "2C")
    assert legal(state) == "2H QS"
    assert play(state, "2H").hearts_broken


def test_the_first_trick_bans_the_penalty_cards_of_these_rules_and_no_others():
    points = {"7C": 7, "JD": -10}
    state = play(table("2C 3C", "7C 8C", "JD 2H", "4C 5C", card_points=points), "2C")
    assert (legal(state), why(state, "7C")[0]) == ("8C", "points_on_first_trick")
    assert legal(play(state, "8C")) == "JD 2H"


def test_following_suit_comes_before_the_ban_on_points():
    state = play(table("2C 3C", "7C 2D", "8C 9C", "4C 5C", card_points={"7C": 7}), "2C")
    assert legal(state) == "7C"


def east_leads(cards, **options):
    """East has taken a first trick without points, and is left with three cards."""
    hands = ("2C 2D 3D 4D", "3C 5D 6D 7D", "4C 8D 9D TD", f"AC {cards}")
    return play(table(*hands, **options), "2C 3C 4C AC")


def test_a_heart_may_not_be_led_until_hearts_are_broken_but_the_queen_may():
    state = east_leads("AD 2H QS")
    assert legal(state) == "AD QS"
    sentence = "East cannot lead a heart until hearts are broken."
    assert why(state, "2H") == ("hearts_not_broken", sentence)


def test_a_discarded_heart_breaks_hearts():
    state = play(table("2C 2D 2S", "3C 3H 3S", "4C 4D 4S", "AC AD 2H"), "2C 3C 4C AC AD 2D")
    assert (state.hearts_broken, play(state, "3H").hearts_broken) == (False, True)


def test_once_hearts_are_broken_a_state_and_a_view_both_let_one_be_led():
    state = play(table("2C 2D 2S", "3H 4H 5H", "4C 4D 4S", "AC AD 2H"), "2C 3H 4C AC")
    view = ph.view(state, EAST)
    assert legal(state) == legal(view) == "AD 2H"
    assert ph.why_illegal(state, "2H") is ph.why_illegal(view, "2H") is None


def test_a_leader_with_nothing_but_hearts_leads_one_and_breaks_them():
    state = east_leads("2H 3H 4H")
    assert (legal(state), state.hearts_broken) == ("2H 3H 4H", False)
    assert play(state, "2H").hearts_broken


def test_queen_must_be_led_when_the_rest_of_the_hand_is_unbroken_hearts():
    assert legal(east_leads("2H 3H QS")) == "QS"


def test_hearts_instead_of_queen_frees_that_hand_and_no_other():
    assert legal(east_leads("2H 3H QS", hearts_instead_of_queen=True)) == "2H 3H QS"
    assert legal(east_leads("2H 2S QS", hearts_instead_of_queen=True)) == "2S QS"


@pytest.mark.parametrize(("breaks", "cards"), [(False, "AD"), (True, "AD 2H")])
def test_the_queen_breaks_hearts_only_if_the_rules_say_so(breaks, cards):
    state = play(east_leads("AD 2H QS", queen_breaks_hearts=breaks), "QS 2D 5D 8D")
    assert (state.hearts_broken, legal(state)) == (breaks, cards)


def test_without_must_break_hearts_they_are_led_freely_and_still_tracked():
    state = east_leads("AD 2H QS", must_break_hearts=False)
    assert (legal(state), state.hearts_broken) == ("AD 2H QS", False)
    assert play(state, "2H").hearts_broken


def test_the_turn_is_checked_before_the_hand_and_neither_names_a_card():
    state = table("2C 2H", "3C 3H", "4C 4H", "5C 5H")
    early = ("out_of_turn", "It is South's turn, not West's.")
    assert why(ph.view(state, WEST), "2C") == why(ph.view(state, WEST), "AS") == early
    assert why(state, "3C") == ("not_in_hand", "South chose a card that is not in their hand.")
    for card in (ph.Card("2C"), "2C", "3C"):
        assert refusal(ph.play_card, state, card, seat=WEST) == f"IllegalMoveError: {early[1]}"
    assert ph.play_card(state, ph.Card("2C"), seat=SOUTH) == ph.play_card(state, "2♣", seat=SOUTH)


def test_a_card_cannot_be_played_twice():
    assert why(east_leads("AD 2H QS"), "AC")[0] == "not_in_hand"


def test_a_move_in_the_wrong_phase_is_told_what_is_going_on():
    hands = ("2C", "3C", "4C", "2H")
    moon = play(table(*hands, moon="choice"), "2C 3C 4C 2H")
    for state, going_on in [
        (ph.new_game(seed=1), "cards are still being passed"),
        (moon, "the shooter must choose how to score the moon"),
        (ph.choose_moon(moon, "add"), "the hand is over"),
        (ph.quit_game(table(*hands)), "the game is over"),
    ]:
        assert legal(state) == ""
        assert why(state, "2C") == ("wrong_phase", f"No card can be played now: {going_on}.")
    for call, arguments, refused in [
        (ph.apply_pass, (0, "2C"), "No cards can be passed now"),
        (ph.choose_moon, ("add",), "There is no moon to choose for"),
        (ph.next_hand, (), "The next hand cannot be dealt"),
    ]:
        assert refusal(call, table(*hands), *arguments) == (
            f"IllegalMoveError: {refused}: the hand is being played."
        )


def test_a_refusal_can_use_the_players_names_which_stay_text():
    state, names = table("2C 2H", "3C 3H", "4C 4H"), ["{1}", "bob", "Cy"]
    error = pickle.loads(pickle.dumps(ph.why_illegal(ph.view(state, 1), "3C")))
    assert str(error) == "It is seat 0's turn, not seat 1's."
    assert error.with_names(names) == "It is {1}'s turn, not bob's."
    assert refusal(error.with_names, names[:1]).startswith("HeartsError: names must be 3 names")
    for bad in [None, "Ann, Bob, Cy", set(names), dict(enumerate(names))]:
        assert refusal(error.with_names, bad).startswith("TypeError: names must")
    nameless = ph.why_illegal(ph.quit_game(state), "2C")
    assert nameless.with_names(names) == "No card can be played now: the game is over."
