"""A game taken up part-way: its hand number, its totals and its sheet."""

import pytest

import pyhearts as ph
from pyhearts import SheetRow
from tests.support.small_games import ONE_SUIT_EACH, refusal

FIRST = SheetRow((13, 10, 3, 0), (13, 10, 3, 0), None)
SECOND = SheetRow((26, 26, 26, 0), (39, 36, 29, 0), 3)
NO_HANDS = "With a hand_index of 0 (the number of hands before this)"


def start(rules=None, **keywords):
    return ph.from_hands(ONE_SUIT_EACH, rules or ph.Rules(), **keywords)


def test_a_game_starts_at_hand_0_with_no_scores_and_no_seed():
    state = start()
    assert (state.hand_index, state.totals, state.sheet, state.seed) == (0, (0,) * 4, (), None)


def test_totals_are_carried_in_as_given_or_from_the_sheet():
    assert start(totals=[-5, 0, 99, 1]).totals == (-5, 0, 99, 1)
    state = start(hand_index=2, sheet=[FIRST, SECOND])
    assert (state.sheet, state.totals) == ((FIRST, SECOND), (39, 36, 29, 0))
    assert state == start(hand_index=2, sheet=iter([FIRST, SECOND]), totals=[39, 36, 29, 0])


def test_a_sheet_may_hold_only_the_last_hands_and_is_frozen_on_the_way_in():
    assert start(hand_index=2, sheet=[SheetRow([26, 26, 26, 0], [39, 36, 29, 0], 3)]).sheet == (
        SECOND,
    )


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"hand_index": -1}, "hand_index must be a whole number from 0 to 1,000,000,000,000,000,"),
        ({"totals": (1, 2, 3)}, "totals must be 4 numbers, one a seat, not 3."),
        ({"totals": (1, 2, 3, "4")}, "totals: each must be a whole number"),
        ({"totals": {0: 1, 1: 2, 2: 3, 3: 4}}, "totals must be given in order"),
        ({"totals": (0, 0, 100, 0)}, "With totals of (0, 0, 100, 0) after 0 hands, the game is"),
        ({"hand_index": 4, "rules": ph.Rules(max_hands=4)}, "With totals of (0, 0, 0, 0) after 4"),
        (
            {"sheet": [FIRST]},
            f"{NO_HANDS}, the sheet can have at most 0 items.",
        ),
        (
            {"sheet": {FIRST}},
            f"{NO_HANDS}, the sheet must be given in order",
        ),
        (
            {"hand_index": 1, "sheet": [FIRST], "totals": (0, 0, 0, 0)},
            "The totals are (0, 0, 0, 0), but the sheet ends on (13, 10, 3, 0).",
        ),
    ],
)
def test_a_start_that_no_game_goes_on_from_is_refused(keywords, message):
    assert refusal(start, **keywords).startswith(f"DealError: {message}")


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ((0, 0, 0, 26), "Expected a SheetRow as row 2 of the sheet, not (0, 0, 0, 26)."),
        (FIRST, "The totals in row 2 of the sheet do not follow from its scores"),
        (SheetRow((26,), FIRST.totals, None), "The scores in row 2 of the sheet must be 4 numbers"),
        (SheetRow(FIRST.scores, (), None), "The totals in row 2 of the sheet must be 4 numbers"),
        (
            SheetRow(SECOND.scores, SECOND.totals, 4),
            "The shooter in row 2 of the sheet must be a whole number from 0 to 3, not 4.",
        ),
        (
            SheetRow(SECOND.scores, SECOND.totals, None),
            "No hand without a moon scores (26, 26, 26, 0), as row 2 of the sheet has it.",
        ),
        (
            SheetRow(FIRST.scores, (26, 20, 6, 0), 0),
            "No hand with a moon scores (13, 10, 3, 0), as row 2 of the sheet has it.",
        ),
    ],
)
def test_a_row_that_no_hand_could_have_written_is_refused(row, message):
    assert refusal(start, hand_index=2, sheet=[FIRST, row]).startswith(f"DealError: {message}")


def test_a_sheet_may_run_up_to_the_last_of_max_hands():
    assert start(ph.Rules(max_hands=3), hand_index=2, sheet=[FIRST, SECOND]).hand_index == 2


def test_a_sheet_cannot_go_on_past_the_end_of_its_game():
    assert refusal(start, ph.Rules(target=13), hand_index=2, sheet=[FIRST, SECOND]) == (
        "DealError: The game was already over at row 1 of the sheet."
    )


ADDED, SUBTRACTED = (0, 26, 26, 26), (-26, 0, 0, 0)


@pytest.mark.parametrize(
    ("options", "scores", "shooter", "is_possible"),
    [
        ({"moon": "add"}, ADDED, 0, True),
        ({"moon": "add"}, SUBTRACTED, 0, False),
        ({"moon": "subtract"}, ADDED, 0, False),
        ({"moon": "subtract"}, SUBTRACTED, 0, True),
        ({"moon": "choice"}, ADDED, 0, True),
        ({"moon": "choice"}, SUBTRACTED, 0, True),
        ({"moon": "none"}, ADDED, 0, False),
        ({"sun": False}, (0, 52, 52, 52), 0, False),
        ({"sun": True}, (0, 52, 52, 52), 0, True),
        ({"sun": True}, (0, 0, 0, 0), 0, False),
        ({"card_points": {"QS": 26, "JD": -10}}, (0, 16, 26, 26), 0, True),
        ({"no_tricks_bonus": -5}, (13, 13, -5, -5), None, True),
        ({"no_tricks_bonus": -5}, (21, -5, -5, -5), None, False),
    ],
)
def test_a_rows_scores_must_add_up_under_the_rules(options, scores, shooter, is_possible):
    row = SheetRow(scores, scores, shooter)
    assert (refusal(start, ph.Rules(**options), hand_index=1, sheet=[row]) is None) == is_possible
