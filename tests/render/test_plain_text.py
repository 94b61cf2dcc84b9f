import re

import pytest

import pyhearts as ph
from pyhearts import render
from tests.support.pictures import HANDS, moon, random_game, split, tiny
from tests.support.small_games import play


def lines(text):
    return [" ".join(line.split()) for line in text]


def test_a_state_shows_every_hand_and_marks_the_lead():
    assert render.text(play(tiny(), "2C 2H 3C 2D 4C")).splitlines() == [
        "Hand 1, trick 2. East to play. Hearts are broken.",
        "         Total  Points   Table  Hand",
        "South        0       0          ♣ 5",
        "West         0       0          ♥ 3",
        "North        0       1     >4♣",
        "East         0       0          ♠ Q",
        "Last trick: 2♣ 2♥ 3♣ 2♦, led by South, taken by North.",
    ]


def test_names_stay_text_and_the_columns_make_room_for_them():
    state, names = play(tiny(), "2C 2H 3C 2D"), ["Anastasia", "\x1b[2JBo", "千代", ""]
    assert render.text(state, names).splitlines()[:5] == [
        "Hand 1, trick 2. 千代 to lead. Hearts are broken.",
        "            Total  Points   Table  Hand",
        "Anastasia       0       0          ♣ 5",
        "[2JBo           0       0          ♥ 3",
        "千代            0       1          ♣ 4",
    ]
    assert list(render.transcript(state, names))[5:7] == [
        "  Trick Anastasia     [2JBo      千代      East",
        "      1       >2♣        2♥        3♣        2♦   千代 takes it and 1 point",
    ]


def test_a_view_shows_its_own_hand_and_pass_and_counts_the_others():
    state = tiny(pass_cycle=(1,))
    for seat, card in enumerate(["5C", "2H", "3C", "QS"]):
        state = ph.apply_pass(state, seat, card)
    assert lines(render.text(ph.view(state, 1)).splitlines())[2:] == [
        "South 0 0 2 cards",
        "West 0 0 ♣ 5 ♥ 3",
        "North 0 0 2 cards",
        "East 0 0 2 cards",
        "Passed 2♥, received 5♣.",
    ]


@pytest.mark.parametrize(
    ("state", "first_line"),
    [
        (tiny(), "Hand 1, trick 1. South to lead. Hearts are not broken."),
        (
            ph.apply_pass(tiny(pass_cycle=(2,)), 1, "2H"),
            "Hand 1, pass across. South, North and East to pass 1 card.",
        ),
        (split(), "Hand 1. The hand is over."),
        (moon(), "Hand 1. South shot the moon."),
        (moon(moon="choice"), "Hand 1. South shot the moon, and must choose to add or subtract."),
        (moon(target=15), "Game over. South wins with 0 points."),
        (split(target=14), "Game over. West and East share the win with 0 points."),
        (ph.quit_game(tiny()), "Game over. Nobody wins."),
    ],
)
def test_the_first_line_says_what_the_game_waits_for(state, first_line):
    assert render.text(state).splitlines()[0] == first_line


def test_a_transcript_tells_the_deal_the_tricks_the_sheet_and_the_winner():
    assert list(render.transcript(moon(target=15))) == [
        "Hand 1, no pass",
        "  South   ♣ 4 5",
        "  West    ♥ 2 3",
        "  North   ♣ 2 3",
        "  East    ♦ 2  ♠ Q",
        "  Trick   South    West   North    East",
        "      1      4♣      2♥     >2♣      2♦   South takes it and 1 point",
        "      2     >5♣      3♥      3♣      Q♠   South takes it and 14 points",
        "  Score       0      15      15      15   South shoots the moon",
        "",
        "Score sheet",
        "   Hand   South    West   North    East",
        "      1       0      15      15      15   moon: South",
        "",
        "South wins with 0 points.",
        "South earns a Perfect.",
    ]


def test_a_transcript_may_end_in_the_middle_of_a_pass_or_a_trick():
    passing = ph.apply_pass(tiny(pass_cycle=(-1,)), 2, "4C")
    assert "  North passes 4♣ to West." in render.transcript(passing)
    playing = play(tiny(), "2C 2H")
    assert lines(render.transcript(playing))[-3:] == ["1 >2♣ 2♥", "", "North to play."]
    assert lines(render.transcript(ph.quit_game(playing)))[-4:-2] == [
        "1 >2♣ 2♥",
        "The game is quit.",
    ]


def test_a_sheet_that_was_carried_in_keeps_its_hand_numbers():
    row = split().sheet[0]
    rules = tiny(moon="choice").rules
    start = ph.from_hands(HANDS, rules, hand_index=7, sheet=[row])
    deal = ["4C 5C", "2H 3H", "2C 3C", "QS 2D"]
    choosing = play(
        ph.from_hands(deal, rules, hand_index=7, sheet=[row]), "2C 2D 4C 2H 5C 3H 3C QS"
    )
    scored = ph.choose_moon(choosing, "add")
    for state, numbers in [
        (start, ["7"]),
        (ph.quit_game(start), ["7"]),
        (choosing, ["7"]),
        (ph.quit_game(choosing), ["7"]),
        (scored, ["7", "8"]),
        (ph.quit_game(scored), ["7", "8"]),
    ]:
        told = lines(render.transcript(state))
        assert [line.split()[0] for line in told[told.index("Score sheet") + 2 : -2]] == numbers
        assert render.score_sheet_svg(ph.view(state, 0)) == render.score_sheet_svg(state)


def test_a_second_moon_that_is_quit_before_its_choice_takes_no_number_on_the_sheet():
    first = ph.choose_moon(moon(moon="choice"), "add")
    second = play(ph.next_hand(first, next(ph.replay(first)).hands), "2C 2D 4C 2H 5C 3H 3C QS")
    told = lines(render.transcript(ph.quit_game(second)))
    assert told[told.index("Score sheet") + 2 : -2] == ["1 0 15 15 15 moon: South"]


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_a_transcript_plays_every_card_once_in_every_hand(players):
    game = random_game(players, max_hands=3)
    hands = re.split(r"(?m)^Hand \d+", "\n".join(render.transcript(game)))[1:]
    assert len(hands) == 3
    for hand in hands:
        tricks = " ".join(line for line in hand.splitlines() if "takes it" in line)
        assert ph.CardSet(" ".join(re.findall(r"\w+[♣♦♥♠]", tricks))) == game.rules.deck


@pytest.mark.parametrize(
    "draw", [render.text, render.transcript, render.svg, render.score_sheet_svg]
)
def test_what_is_no_position_is_refused_at_once(draw):
    with pytest.raises(TypeError, match="not a str"):
        draw("QS")
