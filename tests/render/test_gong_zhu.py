"""Exposing, the opening by the last queen, Gong Zhu's scoring, and a user's rule of play."""

import pytest

import pyhearts as ph
from pyhearts import render
from tests.render.games import cards_drawn, labels
from tests.support.pictures import tiny
from tests.support.small_games import play

HANDS = ["AS TC 2C", "QS 3C 2H", "JD 2S AC", "AH 3S 2D"]
RULES = ph.Rules.preset("gong_zhu", removed=ph.CardSet(ph.Card) - " ".join(HANDS), pass_count=1)
DEALT = ph.from_hands(HANDS, RULES, hand_index=1, opener=0)


def exposing(*choices):
    state = DEALT
    for seat, cards in enumerate(choices):
        state = ph.expose(state, seat, cards)
    return state


# South takes the exposed pig, and North takes A♥.
TWO_TRICKS = play(exposing("TC", "QS", "", ""), "AS QS 2S 3S 2C 3C AC AH")


def all_shown(view):
    plates = [render.describe_seat(view, seat) for seat in range(4)]
    return render.text(view), render.svg(view), plates


@pytest.mark.parametrize("viewer", [0, 2, 3, None])
def test_nothing_betrays_another_seats_choice_until_all_have_chosen(viewer):
    bold, shy = exposing("TC", "QS", "JD"), exposing("TC", "", "JD")
    assert all_shown(ph.view(bold, viewer)) == all_shown(ph.view(shy, viewer))
    bold, shy = ph.expose(bold, 3, ""), ph.expose(shy, 3, "")
    for one, other in zip(*(all_shown(ph.view(each, viewer)) for each in (bold, shy)), strict=True):
        assert one != other


def test_while_seats_choose_a_view_has_its_own_choice_and_who_will_lead():
    view = ph.view(exposing("TC", "QS"), 1)
    lines = render.text(view).splitlines()
    assert lines[0] == "Hand 2, exposing. North and East to choose what to expose. South will lead."
    assert lines[-1] == "West exposes Q♠."
    assert {"Choosing what to expose", "South will lead."} <= set(labels(render.svg(view)))
    assert cards_drawn(render.svg(view))[ph.Card("QS")] == 2


def test_a_seat_shows_what_it_exposed_and_took_and_what_that_would_score():
    view = ph.view(TWO_TRICKS, None)
    assert [render.describe_seat(view, seat) for seat in range(4)] == [
        ("200 points", "exposed 10♣", "took Q♠"),
        ("0 points", "exposed Q♠"),
        ("50 points", "took A♥"),
        ("0 points",),
    ]
    lines = [" ".join(line.split()) for line in render.text(view).splitlines()]
    assert lines[2] == "South 0 200 1 card"
    assert lines[6:10] == [
        "Hands are scored as in Gong Zhu.",
        "South exposes 10♣. West exposes Q♠.",
        "Taken by South: Q♠.",
        "Taken by North: A♥.",
    ]
    assert {"Taken", "taken 200, total 0"} <= set(labels(render.svg(view)))


def test_a_transcript_and_the_events_tell_the_choices_and_name_the_scoring_cards():
    state = play(TWO_TRICKS, "JD 2D TC 2H")
    told = [" ".join(line.split()) for line in render.transcript(state)]
    assert told[7:10] == ["South will lead.", "South exposes 10♣.", "West exposes Q♠."]
    assert told[10:12] == ["North exposes nothing.", "East exposes nothing."]
    assert told[15:17] == ["3 10♣ 2♥ >J♦ 2♦ North takes it and 10♣ J♦ 2♥", "Score 200 0 -200 0"]
    south, east = (
        [render.describe_event(event, RULES) for event in ph.events(state, seat)] for seat in (0, 3)
    )
    assert south[1:4] == [
        "Hand 2, no pass. South will lead.",
        "Chose to expose 10♣.",
        "South exposes 10♣. West exposes Q♠.",
    ]
    assert (east[2], east[8]) == ("Chose to expose nothing.", "South takes the trick and Q♠.")
    nobody = ph.events(exposing("", "", "", ""))[-1]
    assert render.describe_event(nobody, RULES) == "Nobody exposes a card."


def test_the_rules_of_gong_zhu_give_its_scoring_and_no_function():
    said = " ".join(render.describe_rules(ph.Rules.preset("gong_zhu")))
    for words in "holds 10♣, J♦, A♥ or Q♠ may expose", "last took Q♠", "the pig, scores 100":
        assert words in said
    assert not any(words in said for words in ("gong_zhu", "Points:", "moon"))
    chinese = "".join(render.describe_rules(ph.Rules.preset("gong_zhu"), language="zh"))
    assert all(word in chinese for word in ("亮牌", "猪", "羊", "变压器"))


@pytest.mark.parametrize("language", render.LANGUAGES)
def test_a_users_rule_is_named_and_its_sentence_stays_text(language):
    def no_small_hearts(context):
        return ph.Restriction("3H", "Keep {0} <b>2♥</b>\x1b[2J\u202e\nfor later." + "!" * 200)

    state = play(tiny(restrict=no_small_hearts), "2C")
    assert "no_small_hearts" in " ".join(render.describe_rules(state.rules, language=language))
    sentence = render.message(ph.why_illegal(state, "2H"), language=language)
    assert sentence == "Keep {0} <b>2♥</b>[2J for later." + "!" * 200
