import re

import pytest

import pyhearts as ph
from pyhearts import render
from tests.support.pictures import split, tiny
from tests.support.small_games import play

PASSING = tiny(pass_cycle=(1,), unpassable="QS")
MOVES = {
    "wrong_phase": lambda: ph.play_card(split(), "2C"),
    "out_of_turn": lambda: ph.play_card(tiny(), "2H", seat=1),
    "already_passed": lambda: ph.apply_pass(ph.apply_pass(PASSING, 0, "2C"), 0, "5C"),
    "wrong_pass_size": lambda: ph.apply_pass(PASSING, 0, "2C 5C"),
    "not_in_hand": lambda: ph.play_card(tiny(), "QS"),
    "may_not_be_passed": lambda: ph.apply_pass(PASSING, 3, "QS"),
    "wrong_opening_lead": lambda: ph.play_card(tiny(), "5C"),
    "must_follow_suit": lambda: play(
        ph.from_hands(["2C 5C", "3C 3H", "2H 4C", "QS 2D"], tiny().rules), "2C 3H"
    ),
    "points_on_first_trick": lambda: play(tiny(), "2C 2H 3C QS"),
    "hearts_not_broken": lambda: play(
        ph.from_hands(
            ["2C 2H", "3C 3H", "4C 5C", "QS 2D"],
            tiny(opening="left_of_dealer", points_on_first_trick=True).rules,
        ),
        "2H",
    ),
    "nothing_to_undo": lambda: ph.undo(tiny(), 0),
}
CARDS = {
    "empty": lambda: ph.Card(""),
    "several_cards": lambda: ph.Card("2C 3C"),
    "no_suit": lambda: ph.Card("Q"),
    "no_rank": lambda: ph.Card("♠"),
    "unknown_suit": lambda: ph.Card("QX"),
    "unknown_rank": lambda: ph.Card("11H"),
    "not_a_card": lambda: ph.Card("\x1b{0}'"),
    "not_four_suits": lambda: ph.CardSet("Q.J.2"),
    "ambiguous": lambda: ph.CardSet("♣ A K ♦ ♥ 4"),
    "named_twice": lambda: ph.CardSet("QS QS"),
    "too_long": lambda: ph.Card("9" * 10**5),
}


def error_of(attempt):
    with pytest.raises(ph.HeartsError) as caught:
        attempt()
    return caught.value


@pytest.mark.parametrize("reason", [*ph.Reason, *ph.CardReason])
def test_every_reason_is_worded_in_every_language_and_in_english_as_the_error_is(reason):
    error = error_of((MOVES | CARDS)[reason])
    assert error.reason is reason
    assert render.message(error) == str(error)
    if isinstance(error, ph.IllegalMoveError):
        assert render.message(error, names=[*"ABCD"]) == error.with_names([*"ABCD"])
    for language in "ja", "zh":
        assert re.fullmatch(
            "(?!.*[a-z]{3} )[^\x1b]{5,150}。", render.message(error, language=language)
        )


def test_a_refusal_names_the_seat_the_suit_and_the_cards():
    error = error_of(MOVES["must_follow_suit"])
    assert render.message(error, language="zh") == (
        "西家必须跟出相同花色：本圈首牌是梅花，可以出3♣。"
    )
    assert render.message(error, language="ja", names=["", "{千代}\n", "", ""]) == (
        "{千代}はリードと同じスートのクラブを出してください。出せるのは3♣です。"
    )


@pytest.mark.parametrize("players", [3, 5, 6])
def test_only_a_table_of_four_has_points_of_the_compass(players):
    error = error_of(lambda: ph.undo(ph.new_game(ph.Rules(players=players), seed=0), 2))
    assert render.message(error, language="ja") == "席2には取り消せる手がありません。"


@pytest.mark.parametrize("attempt", [lambda: ph.Card(7), lambda: ph.Rules(players=9)])
def test_an_error_for_a_programmer_stays_in_english(attempt):
    assert render.message(error := error_of(attempt), language="ja") == str(error)


def test_too_few_names_are_refused():
    with pytest.raises(ph.HeartsError, match="names must be 4 names"):
        render.message(error_of(MOVES["may_not_be_passed"]), names=["Ann"])
