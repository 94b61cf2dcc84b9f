import pytest

import pyhearts as ph
from pyhearts.core.passing import direction_of, seat_by_card, steps_by_name
from tests.support.small_games import EAST, NORTH, ONE_SUIT_EACH, SOUTH, WEST, refusal, table

LOW_THREE = ("2C 3C 4C", "2D 3D 4D", "2H 3H 4H", "2S 3S 4S")


def after_passes(seats, hand_index=0):
    state = ph.from_hands(ONE_SUIT_EACH, hand_index=hand_index)
    for seat in seats:
        state = ph.apply_pass(state, seat, LOW_THREE[seat])
    return state


@pytest.mark.parametrize(("hand_index", "receiver"), [(0, WEST), (1, EAST), (2, NORTH), (4, WEST)])
def test_passes_go_left_right_and_across_and_the_two_of_clubs_takes_the_lead_along(
    hand_index, receiver
):
    state = after_passes(range(4), hand_index)
    assert state.hands[receiver] == ONE_SUIT_EACH[receiver] - LOW_THREE[receiver] | "2C 3C 4C"
    assert (
        ph.view(state, receiver).received == ph.view(state, SOUTH).passed == ph.CardSet("2C 3C 4C")
    )
    assert (state.phase, state.turn) == (ph.Phase.PLAYING, receiver)


def test_the_fourth_hand_has_no_pass():
    state = after_passes([], hand_index=3)
    assert (state.phase, state.pass_offset, state.turn) == (ph.Phase.PLAYING, 0, SOUTH)


def test_nobody_sees_what_they_receive_until_all_have_chosen():
    state = after_passes([EAST, SOUTH, NORTH])
    assert (state.hands, state.waiting_for, state.turn) == (ONE_SUIT_EACH, (WEST,), None)
    assert not any(ph.view(state, seat).received for seat in range(4))


def test_only_a_seat_that_owes_a_pass_has_legal_passes():
    state = after_passes([SOUTH])
    assert [len(list(ph.legal_passes(ph.view(state, seat)))) for seat in (SOUTH, WEST)] == [0, 286]
    assert list(ph.legal_passes(ph.view(after_passes(range(4)), WEST))) == []


@pytest.mark.parametrize(
    ("seat", "cards", "reason", "sentence"),
    [
        (SOUTH, "AS", "already_passed", "South has already passed."),
        (WEST, "", "wrong_pass_size", "West must pass exactly 3 cards."),
        (WEST, "AS KS", "wrong_pass_size", "West must pass exactly 3 cards."),
        (WEST, "2D 3D 4D 5D", "wrong_pass_size", "West must pass exactly 3 cards."),
        (WEST, "2D 3D 2C", "not_in_hand", "West chose a card that is not in their hand."),
    ],
)
def test_a_bad_pass_gets_the_first_reason_that_applies(seat, cards, reason, sentence):
    with pytest.raises(ph.IllegalMoveError) as caught:
        ph.apply_pass(after_passes([SOUTH]), seat, cards)
    assert (caught.value.reason, str(caught.value)) == (reason, sentence)


def test_a_card_cannot_be_named_twice_in_a_pass():
    assert refusal(ph.apply_pass, after_passes([]), SOUTH, ["2C", "3C", "4C", "2♣"]) == (
        "CardError: 2♣ is named twice."
    )


def test_a_pass_of_one_takes_a_bare_card():
    state = table("2C 2H", "3C 3H", "4C 4H", "5C 5H", pass_cycle=[1])
    assert ph.apply_pass(state, SOUTH, ph.Card("2H")) == ph.apply_pass(state, SOUTH, {"2H"})
    assert refusal(ph.apply_pass, state, SOUTH, "2C 2H") == (
        "IllegalMoveError: South must pass exactly 1 card."
    )


@pytest.mark.parametrize(
    ("route", "players", "direction"),
    [
        ((), 4, ("hold", 1)),
        ((1, 2, 3), 4, ("scatter", 1)),
        ((1, 1, 1), 4, ("left", 1)),
        ((2, 2, 2), 4, ("across", 1)),
        ((3, 3, 3), 4, ("right", 1)),
        ((2, 2), 5, ("left", 2)),
        ((3, 3), 5, ("right", 2)),
        ((3,), 6, ("across", 1)),
    ],
)
def test_a_pass_is_named_by_the_shorter_way_round(route, players, direction):
    assert direction_of(route, players) == direction


def test_only_an_even_table_can_pass_across():
    everywhere = {"left": 1, "right": -1, "hold": 0, "scatter": "scatter"}
    assert steps_by_name(5) == everywhere
    assert steps_by_name(6) == everywhere | {"across": 3}


def test_seats_by_card_are_the_pairs_that_they_were_made_from():
    pairs = {ph.Card("QS"): WEST, ph.Card("2C"): EAST, ph.Card("AH"): WEST}
    assert dict(seat_by_card(pairs.items())) == pairs
