from itertools import product

import pytest

import pyhearts as ph
from pyhearts.network.features import CHANCE_TO_TAKE, losers
from pyhearts.network.inputs import CARD
from pyhearts.network.model import input_rows


@pytest.mark.parametrize(("holders", "later"), [(1, 1), (2, 1), (3, 0), (3, 2), (3, 3), (5, 4)])
def test_the_chance_to_take_a_trick_is_the_share_of_deals_where_all_can_duck(holders, later):
    for above, below in product(range(3), range(4)):
        takes = [
            all(seat in deal[above:] or seat not in deal[:above] for seat in range(later))
            for deal in product(range(holders), repeat=above + below)
        ]
        share = sum(takes) / len(takes)
        assert CHANCE_TO_TAKE[holders, later, above, below] == pytest.approx(share, abs=1e-9)


@pytest.mark.parametrize(
    ("mine", "theirs", "longest", "lost"),
    [
        ("AC KC 2C", "QC JC", 2, 0),
        ("AC 3C 2C", "QC JC", 2, 1),
        ("AC 3C 2C", "QC JC", 1, 0),
        ("KC QC JC", "AC 4C 3C 2C", 4, 1),
        ("3C 2C", "AC KC QC", 3, 2),
        ("3C 2C", "", 0, 0),
    ],
)
def test_losers_are_the_tricks_lost_by_leading_from_the_top(mine, theirs, longest, lost):
    assert losers(ph.CardSet(mine).mask, ph.CardSet(theirs).mask, longest) == lost


def test_the_inputs_say_which_card_leaves_the_seat_stuck_with_the_lead():
    rules = ph.Rules(card_points={"QS": 13})
    state = ph.from_position(["2D AC", "5D 4C", "6D QS", "7D 3C"], rules, leader=0)
    choices, _, cards = input_rows(ph.view(state, 0))
    assert [str(card) for card in choices] == ["AC", "2D"]
    assert cards[:, CARD.chance_to_take] == pytest.approx([1, 0], abs=1e-6)
    assert cards[:, CARD.stuck_after] == pytest.approx([0, 1], abs=1e-6)
