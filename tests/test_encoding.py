import numpy as np
import pytest

import pyhearts as ph
from pyhearts import encoding

HANDS = [
    "2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC 2H",
    "AC 2D 3D 4D 5D 6D 7D 8D 9D TD JD QD KD",
    "AD 3H 4H 5H 6H 7H 8H 9H TH JH QH KH AH",
    "2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS AS",
]


def test_the_layout_of_version_1_never_moves():
    assert (encoding.VERSION, encoding.ACTIONS, encoding.ADD, encoding.SUBTRACT) == (1, 54, 52, 53)
    assert {name: (at.start, at.stop) for name, at in encoding.layout().items()} == {
        "hand": (0, 52),
        "passed": (52, 104),
        "received": (104, 156),
        "table": (156, 208),
        "led": (208, 260),
        "trick_number": (260, 312),
        "played_by": (312, 520),
        "showed_out": (520, 536),
        "points": (536, 540),
        "tricks": (540, 544),
        "totals": (544, 548),
        "leader": (548, 552),
        "pass_offset": (552, 556),
        "phase": (556, 561),
        "hearts_broken": (561, 562),
    }
    assert [encoding.size(ph.Rules(players=n)) for n in (3, 4, 5, 6)] == [501, 562, 623, 684]


def test_an_observation_worked_out_by_hand():
    state = ph.from_hands(HANDS, hand_index=3, totals=(10, 20, 30, 40))
    for card in ["2C", "AC", "AD", "2S", "2D", "AH", "QS", "2H", "3D"]:
        state = ph.play_card(state, card)
    observation = encoding.encode(ph.view(state, 2))
    found = {
        name: {
            int(at): pytest.approx(observation[part][at]) for at in observation[part].nonzero()[0]
        }
        for name, part in encoding.layout().items()
    }

    def ones(cards, seat=0, value=1):
        return {52 * seat + card.index: value for card in ph.CardSet(cards)}

    # From North: East is 1, South 2 and West 3.
    assert found == {
        "hand": ones("3H 4H 5H 6H 7H 8H 9H TH JH QH KH"),
        "passed": {},
        "received": {},
        "table": ones("3D"),
        "led": ones("2C 2D 3D"),
        "trick_number": ones("2C AC AD 2S", value=1 / 13)
        | ones("2D AH QS 2H", value=2 / 13)
        | ones("3D", value=3 / 13),
        "played_by": ones("AD AH") | ones("2S QS", 1) | ones("2C 2H", 2) | ones("AC 2D 3D", 3),
        "showed_out": {0: 1, 1: 1, 4: 1, 5: 1, 9: 1},
        "points": {3: 15 / 26},
        "tricks": {3: 2 / 13},
        "totals": {0: 0.3, 1: 0.4, 2: 0.1, 3: 0.2},
        "leader": {3: 1},
        "pass_offset": {0: 1},
        "phase": {1: 1},
        "hearts_broken": {0: 1},
    }


def test_a_pass_is_picked_a_card_at_a_time():
    view = ph.view(ph.from_hands(HANDS), 3)
    assert np.flatnonzero(encoding.action_mask(view, "2S AS")).tolist() == list(range(40, 51))
    passed = encoding.encode(view, "2S AS")[encoding.layout()["passed"]]
    assert np.flatnonzero(passed).tolist() == [39, 51]


def test_a_seat_that_owes_no_move_has_no_action():
    state = ph.apply_pass(ph.from_hands(HANDS), 3, "2S 3S 4S")
    assert not encoding.action_mask(ph.view(state, 3)).any()
    assert not encoding.action_mask(ph.view(ph.from_hands(HANDS, hand_index=3), 1)).any()


@pytest.mark.parametrize("picked", ["2C", "2S 3S 4S"])
@pytest.mark.parametrize("function", [encoding.encode, encoding.action_mask])
def test_picked_must_be_part_of_a_pass(function, picked):
    with pytest.raises(ph.HeartsError, match="picked"):
        function(ph.view(ph.from_hands(HANDS), 3), picked)


def test_a_state_with_its_secrets_is_not_encoded():
    with pytest.raises(ph.HeartsError, match="View"):
        encoding.encode(ph.new_game())
