import pytest
from hypothesis import given

import pyhearts as ph
from pyhearts import testing
from tests.support.small_games import ONE_SUIT_EACH, refusal

HEARTS = ph.Rules().deck.of_suit("H")
ALL = HEARTS | "QS"
OMNIBUS = ph.Rules.preset("omnibus")


@pytest.mark.parametrize(
    ("taken", "rules", "keywords", "scores", "shooter"),
    [
        (["QS 2H", HEARTS - "2H", "", "2C"], ph.Rules(), {}, (14, 12, 0, 0), None),
        (["", ALL, "", ""], ph.Rules(), {}, (26, 0, 26, 26), 1),
        (["2C", ALL, "", ""], ph.Rules(sun=True), {}, (26, 0, 26, 26), 1),
        (["JD", ALL, "", ""], OMNIBUS, {}, (16, 0, 26, 26), 1),
        (
            ["", ALL, "", ""],
            ph.Rules(moon="choice"),
            {"moon_choice": "subtract"},
            (0, -26, 0, 0),
            1,
        ),
        (["", ALL, "", ""], ph.Rules(sun=True), {"trickless": [0, 2]}, (26, 0, 26, 26), 1),
        (["", ALL, "", ""], ph.Rules(sun=True), {"trickless": {0, 2, 3}}, (52, 0, 52, 52), 1),
        (["QS", HEARTS, "", ""], ph.Rules(sun=True), {}, (13, 13, 0, 0), None),
        (
            ["QS", HEARTS, "", ""],
            ph.Rules(no_tricks_bonus=-5),
            {"trickless": [3]},
            (13, 13, 0, -5),
            None,
        ),
    ],
)
def test_a_row_is_scored_from_the_cards_taken(taken, rules, keywords, scores, shooter):
    assert ph.next_row([], taken, rules, **keywords) == ph.SheetRow(scores, scores, shooter)


def test_four_moons_win_the_game_and_no_row_follows():
    sheet = []
    for _ in range(4):
        assert ph.winners(sheet) == ()
        sheet.append(ph.next_row(sheet, ["", "", ALL, ""]))
    assert (sheet[-1].totals, ph.winners(sheet)) == ((104, 104, 0, 104), (2,))
    assert refusal(ph.next_row, sheet, ["", "", ALL, ""]) == (
        "HeartsError: The game is over, with totals of (104, 104, 0, 104)."
    )


@given(testing.games())
def test_the_sheet_is_the_one_that_the_game_itself_keeps(last):
    rules, (before, *states) = last.rules, ph.replay(last)
    if before.hand_index or any(before.totals):
        return
    for state in states:
        if len(state.sheet) > len(before.sheet):
            taken = [[] for _ in state.totals]
            for trick in state.tricks:
                taken[trick.winner] += trick.cards
            chose = before.phase is ph.Phase.MOON_CHOICE and ph.choose_moon(before, "add") != state
            row = ph.next_row(
                before.sheet,
                [[card for card in cards if rules.points(card)] for cards in taken],
                rules,
                trickless=[seat for seat, cards in enumerate(taken) if not cards],
                moon_choice="subtract" if chose else "add",
            )
            assert (row, ph.winners(state.sheet, rules)) == (state.sheet[-1], state.winners)
        before = state


@pytest.mark.parametrize(
    ("taken", "rules", "keywords", "message"),
    [
        ([5, 8, 13, 0], ph.Rules(), {}, "5 is not a list of cards."),
        ([ALL, "", ""], ph.Rules(), {}, "taken must have 4 piles, one a seat, not 3."),
        ([ALL, "QS", "", ""], ph.Rules(), {}, "Q♠ is named twice."),
        ([ALL, "", "", ""], OMNIBUS, {}, "Nobody has taken J♦."),
        ([ALL, "2D", ""], ph.Rules(players=3), {}, "The deck under these rules has no 2♦."),
        ([ALL, "", "", ""], ph.Rules(moon="choice"), {}, "give moon_choice="),
        ([ALL, "", "", ""], ph.Rules(sun=True), {}, "These rules need `trickless`"),
        (["QS", HEARTS, "", ""], ph.Rules(no_tricks_bonus=-5), {}, "These rules need `trickless`"),
        ([ALL, "", "", ""], ph.Rules(), {"trickless": 2}, "trickless must list seats"),
        ([ALL, "", "", ""], ph.Rules(), {"trickless": [0]}, "Cards went to South"),
    ],
)
def test_what_no_hand_could_have_left_is_refused(taken, rules, keywords, message):
    with pytest.raises(ph.HeartsError) as caught:
        ph.next_row([], taken, rules, **keywords)
    assert message in str(caught.value)


def test_a_sheet_from_other_rules_is_refused():
    row = ph.next_row([], [ALL, "", "", ""])
    assert "must be 3 numbers" in refusal(ph.winners, [row], ph.Rules(players=3))


def test_a_sheet_that_does_not_add_up_is_refused_with_the_way_to_correct_it():
    rules = ph.Rules(target=30)

    def entered(*hands):
        sheet = []
        for points in hands:
            sheet.append(ph.next_row_from_points(sheet, points, rules))
        return sheet

    sheet = entered([0, 6, 0, 20], [0, 5, 13, 8])
    sheet[0] = ph.next_row_from_points([], [20, 6, 0, 0], rules)
    assert {
        refusal(ph.next_row_from_points, sheet, [0, 13, 0, 13], rules),
        refusal(ph.next_row, sheet, [rules.deck, "", "", ""], rules),
        refusal(ph.winners, sheet, rules),
        refusal(ph.from_hands, ONE_SUIT_EACH, rules, hand_index=2, sheet=sheet),
    } == {
        "DealError: The totals in row 2 of the sheet do not follow from its scores: they should be "
        "(20, 11, 13, 8). To correct a row, drop it and all later rows, and enter each of them "
        "again."
    }
    sheet = entered([20, 6, 0, 0], [0, 5, 13, 8], [0, 13, 0, 13])
    assert (sheet[-1].totals, ph.winners(sheet, rules)) == ((20, 24, 13, 21), ())


@pytest.mark.parametrize("rules", [ph.Rules(target=20), ph.Rules(max_hands=1)])
def test_a_row_after_the_end_of_the_game_names_no_winner(rules):
    first = ph.next_row_from_points([], [20, 6, 0, 0])
    sheet = [first, ph.next_row_from_points([first], [0, 0, 13, 13])]
    assert refusal(ph.winners, sheet, rules) == (
        "DealError: The game was already over at row 1 of the sheet."
    )
