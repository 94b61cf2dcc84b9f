import pytest
from hypothesis import assume, given, settings

import pyhearts as ph
from pyhearts.core.positions import began_as_position
from pyhearts.testing import states
from tests.support.small_games import ONE_SUIT_EACH, legal, play, refusal

HEARTS = ph.Rules().deck.of_suit("H")
ENDING = {
    "hands": ["AD 2H", "3D", "4D", "5D 6S"],
    "leader": 1,
    "table": "2S QS",
    "taken": [HEARTS - "2H", "", "", ""],
}


@settings(max_examples=100)
@given(states(phases=["hand_over", "game_over"], house_rules=True))
def test_a_game_cut_at_any_card_goes_on_the_same_from_its_position_alone(last):
    assume(last.is_scored and not last.rules.kitty)
    rules = last.rules
    steps = [step for step in ph.replay_moves(last) if step[0].hand_index == last.hand_index]
    needed = rules.deck if rules.sun or rules.no_tricks_bonus else rules.card_points
    for cut, (start, _) in enumerate(steps):
        if start.turn is None or cut % 5 != len(last.sheet) % 5:
            continue
        state = ph.from_position(
            start.hands,
            rules,
            leader=start.leader,
            table=start.table,
            taken=[pile & needed for pile in start.taken],
            hand_index=start.hand_index,
            totals=start.totals,
        )
        for before, move in steps[cut:]:
            for fact in "hands", "waiting_for", "table", "points", "hearts_broken":
                assert getattr(state, fact) == getattr(before, fact)
            assert ph.legal_moves(state) == ph.legal_moves(before)
            state = ph.apply_move(state, move)
        assert state.sheet == last.sheet[-1:]
        assert state.winners == last.winners or last.was_quit


def test_a_position_has_no_past_but_what_it_was_given():
    state = ph.from_position(**ENDING)
    view = ph.view(state, 3)
    assert (view.tricks, view.pass_route, view.passed, view.received) == ((), (), set(), set())
    assert (view.turn, view.hearts_broken, view.points, legal(state)) == (
        3,
        True,
        (12, 0, 0, 0),
        "6S",
    )
    assert view.plays == ((1, ph.Card("2S")), (2, ph.Card("QS")))
    assert (len(view.gone), view.outstanding) == (44, ph.CardSet("AD 2H 3D 4D"))
    assert (began_as_position(state), began_as_position(ph.new_game(seed=1))) == (True, False)


def test_the_cards_on_a_positions_table_are_no_moves():
    state = ph.from_position(**ENDING)
    assert (list(ph.replay(state)), list(ph.replay_moves(state))) == ([state], [])
    assert "no move that can be taken back" in refusal(ph.undo, state, 2)
    assert ph.undo(play(state, "6S"), 3) == state


def test_the_moon_counts_what_was_given_and_the_next_hand_is_an_ordinary_one():
    state = ph.from_position(
        ["AS AH", "2D 3D", "4D 5D", "QS 6D"], leader=0, seed=1, taken=[HEARTS - "AH", "", "", ""]
    )
    end = play(state, "AS 2D 4D QS AH 3D 5D 6D")
    assert end.sheet == (ph.SheetRow((0, 26, 26, 26), (0, 26, 26, 26), 0),)
    following = ph.next_hand(end)
    assert (following.gone, following.pass_offset, list(ph.replay(following))[-2]) == (
        set(),
        3,
        end,
    )


def test_a_positions_record_has_the_starting_hands_and_no_passes():
    (record,) = play(ph.from_position(**ENDING), "6S 2H 4D 5D AD 3D").history
    assert (record.deal, record.passes) == (tuple(map(ph.CardSet, ENDING["hands"])), ())
    assert [trick.winner for trick in record.tricks] == [2, 0]


def test_a_game_from_a_position_earns_no_victory():
    state = ph.from_position(
        **ENDING | {"taken": ["", "", HEARTS - "2H", ""]}, rules=ph.Rules(target=26)
    )
    end = play(state, "6S 2H 4D 5D AD 3D")
    assert (end.winners, ph.achievement(end, 2)) == ((2,), None)


def test_with_no_card_missing_it_is_the_first_trick():
    assert legal(ph.from_position(ONE_SUIT_EACH, leader=0)) == "2C"
    assert "South leads to it, not West" in refusal(ph.from_position, ONE_SUIT_EACH, leader=1)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"hands": ["AD", "3D", "4D"]}, "hands must list cards for 4 seats, not 3."),
        ({"hands": ["AD 2H", "3D", "4D", "5D"]}, "do not fit (South 2, West 1, North 1, East 1)"),
        ({"hands": [""] * 4, "table": ""}, "every hand is empty"),
        ({"hands": ["AD 2H", "3D", "4D", "5D QS"]}, "The position is wrong (dealt twice: Q♠)."),
        ({"hands": ["2C 2H", "3D", "4D", "5D 6S"]}, "so 2♣ must be gone"),
        ({"table": "2S QS 7S 8S"}, "The table holds at most 3 cards"),
        (
            {
                "hands": ["AD 2H", "3D", "4S", "5D 6S"],
                "table": "2S 4D",
                "taken": [HEARTS - "2H" | "QS", "", "", ""],
            },
            "4♦ cannot be on the table. North must follow suit",
        ),
        ({"taken": None}, "Say in `taken` who took 3♥ 4♥"),
        ({"taken": [HEARTS, "", "", ""]}, "2♥ cannot be both taken and still in play."),
        ({"taken": [HEARTS - "2H", "3H", "", ""]}, "`taken` is wrong (dealt twice: 3♥)."),
        ({"rules": ph.Rules(sun=True)}, "since every card counts under these rules"),
        ({"rules": ph.Rules(kitty="last_trick")}, "A position cannot have a kitty"),
        ({"totals": (100, 0, 0, 0)}, "the game is already over"),
    ],
)
def test_a_position_that_no_game_reaches_is_refused_with_the_cause(changes, cause):
    with pytest.raises(ph.DealError) as caught:
        ph.from_position(**ENDING | changes)
    assert cause in str(caught.value)


@pytest.mark.parametrize(
    ("taken", "cause"),
    [
        (["2H", "2S", "", ""], "`taken` needs 2 tricks, but the missing cards make 1."),
        (["2H", "", "", ""], "The leader took the last trick, but `taken` leaves none for West."),
    ],
)
def test_the_cards_taken_must_fit_into_the_tricks_that_are_gone(taken, cause):
    hands = [list(hand)[1:] for hand in ONE_SUIT_EACH]
    assert refusal(ph.from_position, hands, leader=1, taken=taken) == f"DealError: {cause}"
