import hashlib

import numpy as np
import pytest

import pyhearts as ph
from pyhearts import encoding
from tests.support.small_games import ONE_SUIT_EACH, play, play_out, rules_for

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


@pytest.mark.parametrize(
    ("options", "released_digest"),
    [
        ({}, "8708725277eabe93"),
        ({"players": 3, "moon": "choice"}, "e756b42b9401c8ad"),
        ({"players": 5, "pass_count": 2}, "9c198891634bd084"),
        ({"players": 6, "opening": "left_of_dealer"}, "cc57437fb17bf0c8"),
        ({"players": 5, "kitty": "first_points"}, "2e534b42c77f14e6"),
        ({"teams": 2, "moon": "safe", "pass_cycle": ("scatter",)}, "db8cf24698563353"),
    ],
)
def test_every_observation_of_a_game_is_that_of_1_1_0_to_the_byte(options, released_digest):
    state, digest = ph.new_game(ph.Rules(max_hands=2, **options), seed=1), hashlib.sha256()
    while True:
        for view in (ph.view(state, seat) for seat in range(state.rules.players)):
            owes_pass = view.phase == "passing" and view.seat in view.waiting_for
            picked = list(view.hand)[:owes_pass]
            digest.update(encoding.encode(view, picked))
            digest.update(encoding.action_mask(view, picked))
        if state.phase == "game_over":
            break
        state = last_move(state)
    assert digest.hexdigest()[:16] == released_digest


def last_move(state):
    if state.phase == "passing":
        seat = state.waiting_for[-1]
        return ph.apply_pass(state, seat, list(state.hands[seat])[-state.rules.pass_count :])
    if state.phase == "playing":
        return ph.play_card(state, ph.legal_moves(state)[-1])
    return ph.choose_moon(state, "add") if state.waiting_for else ph.next_hand(state)


def test_only_a_kitty_and_a_scatter_add_parts_and_those_go_at_the_end():
    assert encoding.layout(ph.Rules(teams=2, moon="safe", unpassable="QS")) == encoding.layout()
    assert encoding.layout(ph.Rules(kitty="last_trick", pass_cycle=(1, "scatter"))) == {
        **encoding.layout(),
        "kitty": slice(562, 614),
        "kitty_taker": slice(614, 618),
        "scatter": slice(618, 619),
        "passed_to": slice(619, 827),
        "received_from": slice(827, 1035),
    }


def parts_of(view, picked=()):
    """Each part's numbers that are not 0, by their place in it."""
    observation = encoding.encode(view, picked)
    return {
        name: {
            int(at): pytest.approx(observation[part][at]) for at in observation[part].nonzero()[0]
        }
        for name, part in encoding.layout(view.rules).items()
    }


def ones(cards, seat=0, value=1):
    return {52 * seat + card.index: value for card in ph.CardSet(cards)}


def test_an_observation_worked_out_by_hand():
    state = ph.from_hands(HANDS, hand_index=3, totals=(10, 20, 30, 40))
    for card in ["2C", "AC", "AD", "2S", "2D", "AH", "QS", "2H", "3D"]:
        state = ph.play_card(state, card)
    # From North: East is 1, South 2 and West 3.
    assert parts_of(ph.view(state, 2)) == {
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
    with pytest.raises(TypeError, match="View"):
        encoding.encode(ph.new_game())


def test_a_positions_missing_cards_have_a_trick_number_and_no_player():
    hands, taken = (
        ["3C", "4C 5C", "6C 7C", "8C 9C"],
        ["", "QS", "", ph.CardSet.from_mask(8191 << 26)],
    )
    state = ph.from_position(hands, leader=0, table="TC", taken=taken)
    parts = parts_of(ph.view(state, 1))
    assert parts["trick_number"] == ones(state.gone, value=11 / 13) | ones("TC", value=12 / 13)
    assert (parts["played_by"], parts["led"]) == (ones("TC", 3), ones("TC"))
    assert (parts["points"], parts["tricks"]) == ({0: 0.5, 2: 0.5}, {0: 1 / 13, 2: 4 / 13})
    assert parts["pass_offset"] == parts["hearts_broken"] == {0: 1}


def test_the_kitty_shows_to_its_taker_and_after_the_last_trick_to_all():
    hands = ["2C 2H", "4C 5D", "3C 9D"]
    rules = rules_for(*hands, "QS", players=3, kitty="first_trick")
    state = play(ph.from_hands(hands, rules), "2C 4C 3C")
    south, west, end = map(
        parts_of, [ph.view(state, 0), ph.view(state, 1), ph.view(play_out(state), 0)]
    )
    assert (south["kitty"], south["kitty_taker"], south["points"]) == ({}, {1: 1}, {})
    assert (west["kitty"], west["kitty_taker"], west["points"]) == (ones("QS"), {0: 1}, {})
    assert (end["kitty"], end["points"]) == (ones("QS"), {1: 13 / 14, 2: 1 / 14})


def test_a_scatter_goes_in_the_order_picked():
    state = ph.from_hands(ONE_SUIT_EACH, ph.Rules(pass_cycle=("scatter",), pass_count=1))
    picking = parts_of(ph.view(state, 3), "AS 2S")
    assert (picking["scatter"], picking["passed_to"]) == ({0: 1}, ones("AS", 1) | ones("2S", 2))
    for seat, cards in enumerate(["4C 3C 2C", "2D 3D 4D", "2H 3H 4H", "AS 2S QS"]):
        state = ph.apply_pass(state, seat, cards)
    passed = parts_of(ph.view(state, 3))
    assert passed["passed_to"] == ones("AS", 1) | ones("2S", 2) | ones("QS", 3)
    assert passed["received_from"] == ones("2C", 1) | ones("3D", 2) | ones("2H", 3)


def test_an_unpassable_card_is_no_action():
    view = ph.view(ph.from_hands(HANDS, ph.Rules(unpassable="QS KS AS")), 3)
    assert np.flatnonzero(encoding.action_mask(view)).tolist() == list(range(39, 49))
    with pytest.raises(ph.HeartsError, match="Q♠, which may not be passed"):
        encoding.encode(view, "QS")


def test_a_game_gives_an_example_for_each_action():
    hands = ["2C 2H", "3C AH", "AC KH"]
    rules = rules_for(*hands, pass_cycle=("scatter",), moon="choice")
    state = ph.from_hands(hands, rules, hand_index=5)
    for seat, cards in enumerate(["2H 2C", "3C AH", "AC KH"]):
        state = ph.apply_pass(state, seat, cards)
    before = play(state, "2C AC KH")  # Seat 0 now holds A♥, seat 1 2♥, and seat 2 3♣.
    state = ph.next_hand(ph.choose_moon(play(before, "AH 2H 3C"), "subtract"), hands)
    found = encoding.examples(ph.apply_pass(state, 1, "AH 3C"))

    def indexes(cards):
        return [ph.Card(card).index for card in cards.split()]

    moves = indexes("2H 2C 3C AH AC KH  2C AC KH  AH 2H 3C")
    assert found.actions.tolist() == [*moves, encoding.SUBTRACT, *indexes("AH 3C")]
    assert found.seats.tolist() == [0, 0, 1, 1, 2, 2, 2, 0, 1, 0, 1, 2, 0, 1, 1]
    assert found.hand_indexes.tolist() == [5] * 13 + [6] * 2
    assert found.masks.sum(axis=1).tolist() == [2, 1, 2, 1, 2, 1, 1, 1, 2, 1, 1, 1, 2, 2, 1]
    assert found.masks[np.arange(15), found.actions].all()
    assert found.scores[9:12].tolist() == [[-3, 0, 0], [0, 0, -3], [0, -3, 0]]
    assert np.isnan(found.scores).any(axis=1).tolist() == [False] * 13 + [True] * 2
    assert [np.flatnonzero(hand).tolist() for hand in found.hands[10]] == [[26], [1], []]
    assert np.array_equal(found.observations[9], encoding.encode(ph.view(before, 0)))
    assert np.array_equal(found.observations[14], encoding.encode(ph.view(state, 1), "AH"))


def test_a_game_without_a_move_gives_empty_arrays_and_a_view_is_refused():
    shapes = [array.shape for array in encoding.examples(ph.new_game())]
    assert shapes == [(0, 562), (0, 54), (0,), (0, 4), (0, 4, 52), (0,), (0,)]
    with pytest.raises(TypeError, match="GameState"):
        encoding.examples(ph.view(ph.new_game(), 0))
