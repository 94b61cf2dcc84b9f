"""A row of the sheet from each seat's points, as a scorekeeper writes them."""

import itertools

import pytest
from hypothesis import assume, given

import pyhearts as ph
from pyhearts.testing import states
from tests.support.small_games import refusal, rules_for

OMNIBUS = ph.Rules.preset("omnibus")


@pytest.mark.parametrize(
    ("rules", "points", "keywords", "scores"),
    [
        (ph.Rules(), (13, 7, 6, 0), {}, (13, 7, 6, 0)),
        (ph.Rules(), (0, 26, 0, 0), {}, (26, 0, 26, 26)),
        (ph.Rules(moon="choice"), (26, 0, 0, 0), {"moon_choice": "subtract"}, (-26, 0, 0, 0)),
        (ph.Rules(moon="safe"), (26, 0, 0, 0), {"totals": (50, 90, 0, 0)}, (-26, 0, 0, 0)),
        (ph.Rules(teams=2), (20, 0, 6, 0), {}, (0, 26, 0, 26)),
        (ph.Rules(no_tricks_bonus=-5), (13, 13, 0, 0), {"trickless": [3]}, (13, 13, 0, -5)),
        (OMNIBUS, (26, -10, 0, 0), {}, (0, 16, 26, 26)),
        (OMNIBUS, (16, 0, 0, 0), {"trickless": [1, 2, 3]}, (-10, 26, 26, 26)),
        (
            ph.Rules.preset("spot", players=6),
            (25, 23, 21, 20, 19, 21),
            {},
            (25, 23, 21, 20, 19, 21),
        ),
    ],
)
def test_points_are_scored_as_their_cards_would_be(rules, points, keywords, scores):
    assert ph.next_row_from_points([], points, rules, **keywords).scores == scores


@pytest.mark.parametrize(
    ("rules", "points", "cause"),
    [
        (ph.Rules(), (7, 7, 6, 6), "No way of sharing the cards gives the points (7, 7, 6, 6)."),
        (ph.Rules(), (27, -1, 0, 0), "No way of sharing the cards"),
        (ph.Rules(), (0, 26, 26, 26), "add up to 78, but a hand has 26"),
        (ph.Rules(), (13, 13), "points must be 4 numbers"),
        (ph.Rules(sun=True), (26, 0, 0, 0), "These rules need `trickless`"),
        *(
            (ph.Rules.preset("omnibus", no_tricks_bonus=-5), points, "need `trickless`")
            for points in [(13, 2, 1, 0), (0, 13, 2, 1)]
        ),
        (ph.Rules.preset("omnibus", teams=2), (5, 0, 11, 0), "do not tell"),
        (OMNIBUS, (16, 0, 0, 0), "do not tell whether there was a moon: give next_row the cards."),
        (ph.Rules.preset("spot"), (128, 1, 0, 0), "No way of sharing the cards"),
    ],
)
def test_points_that_no_hand_has_or_that_leave_a_doubt_are_refused(rules, points, cause):
    assert cause in refusal(ph.next_row_from_points, [], points, rules)


def test_exactly_the_points_that_some_sharing_of_the_cards_gives_are_taken():
    worth = {"2C": 1, "3C": 2, "4C": 4, "5C": 4, "6C": -3}
    rules = rules_for("2C 3C 4C 5C", "6C 7C 8C 9C", "TC JC QC KC", card_points=worth)
    rows = {}
    for takers in itertools.product(range(3), repeat=len(worth)):
        piles = [
            [card for card, taker in zip(worth, takers, strict=True) if taker == seat]
            for seat in range(3)
        ]
        points = tuple(sum(worth[card] for card in pile) for pile in piles)
        rows.setdefault(points, set()).add(ph.next_row([], piles, rules))
    for two in itertools.product(range(-4, 13), repeat=2):
        points = (*two, 8 - sum(two))
        if len(rows.get(points, ())) == 1:
            assert {ph.next_row_from_points([], points, rules)} == rows[points]
        else:
            cause = "do not tell" if points in rows else "No way"
            assert cause in refusal(ph.next_row_from_points, [], points, rules)


@given(states(phases="hand_over", house_rules=True))
def test_the_points_of_any_hand_give_its_row_or_ask_for_the_cards(state):
    rules, record = state.rules, state.history[-1]
    assume(len(rules.card_points) < 20 and rules.max_hands is None)
    totals = next(s.totals for s in ph.replay(state) if s.hand_index == state.hand_index)
    idle = [seat for seat, cards in enumerate(state.taken) if not cards]
    keywords = {"trickless": idle, "moon_choice": record.moon_choice or "add", "totals": totals}
    error = refusal(ph.next_row_from_points, [], state.points, rules, **keywords)
    if error is None:
        assert ph.next_row_from_points([], state.points, rules, **keywords) == record.row
    else:
        assert "do not tell" in error
        assert min(rules.card_points.values()) < 0


def test_starting_totals_carry_through_the_sheet():
    sheet = [ph.next_row_from_points([], (13, 13, 0, 0), totals=(10, 20, 30, 40))]
    row = ph.next_row_from_points(sheet, (0, 0, 13, 13), totals=(10, 20, 30, 40))
    assert (sheet[0].totals, row.totals) == ((23, 33, 30, 40), (23, 33, 43, 53))
    assert "first row does not follow from totals of (0, 0, 0, 1)" in refusal(
        ph.next_row_from_points, sheet, (0, 0, 13, 13), totals=(0, 0, 0, 1)
    )


def test_card_points_that_add_up_in_too_many_ways_ask_for_the_cards_at_once():
    rules = ph.Rules(card_points={card: 1000 + 2 * card.index**2 for card in ph.Card})
    share = rules.moon_value // 4 | 1
    points = (share, share, share, rules.moon_value - 3 * share)
    assert "too many ways" in refusal(ph.next_row_from_points, [], points, rules)
