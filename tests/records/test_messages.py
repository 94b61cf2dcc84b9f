import copy
import json
import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pyhearts as ph
from pyhearts.records import event_from_dict, load, move_from_dict, to_dict, view_from_dict
from pyhearts.testing import states
from tests.support.random_games import plays_in, random_game, states_from, with_quits
from tests.support.records import NO_PASS, SAMPLES, played_out
from tests.support.small_games import ONE_SUIT_EACH


def over_the_wire(message):
    data = to_dict(message)
    assert json.loads(json.dumps(data)) == data
    return json.loads(json.dumps(data, sort_keys=True))


@pytest.mark.parametrize("seed", range(20))
def test_views_and_events_come_back_from_json_as_they_were(seed):
    states = list(with_quits(random_game(seed, small=seed >= 2)))
    for state in states[seed % 3 :: 3]:
        view = ph.view(state, seed % 3)
        assert view_from_dict(over_the_wire(view)) == view
    for event in ph.events(states[-1], seed % 3) + ph.events(states[-1]):
        assert event_from_dict(over_the_wire(event)) == event


@given(states(house_rules=True, positions=True), st.sampled_from([None, 0, 1, 2]))
def test_house_rules_positions_and_spectators_come_back_from_json(state, seat):
    for each in with_quits([state]):
        view = ph.view(each, seat)
        assert view_from_dict(over_the_wire(view)) == view
    for event in ph.events(each, seat)[-80:]:
        assert event_from_dict(over_the_wire(event)) == event


def sent_to(seat, state):
    return json.dumps([to_dict(each) for each in (ph.view(state, seat), *ph.events(state, seat))])


def test_an_unseen_kitty_leaves_no_trace_in_the_json():
    hands = [hand - [max(hand)] for hand in ONE_SUIT_EACH]  # The aces are in the kitty.
    twin = [*hands[:3], hands[3] - "QS" | "AS"]
    games = [
        ph.from_hands(deal, ph.Rules(kitty="first_trick", pass_cycle=(0,)))
        for deal in (hands, twin)
    ]
    for card in ["2C", "2D", "2H", "2S", "3C"]:
        games = [ph.play_card(game, card) for game in games]
        for seat in (None, 1, 2):
            assert sent_to(seat, games[0]) == sent_to(seat, games[1])
    assert sent_to(0, games[0]) != sent_to(0, games[1])


def test_a_scatter_between_two_other_seats_leaves_no_trace_in_the_json():
    games = [ph.from_hands(ONE_SUIT_EACH, ph.Rules(pass_cycle=("scatter",)))] * 2
    passes = ["3C 4C 5C"] * 2, ["3D 4D 5D", "4D 3D 5D"], ["3H 4H 5H"] * 2, ["3S 4S 5S"] * 2
    for seat, choices in enumerate(passes):
        games = [
            ph.apply_pass(game, seat, cards) for game, cards in zip(games, choices, strict=True)
        ]
        for viewer in (None, 0):
            assert sent_to(viewer, games[0]) == sent_to(viewer, games[1])
    assert sent_to(2, games[0]) != sent_to(2, games[1])


def test_an_event_is_its_type_and_its_fields():
    assert to_dict(ph.TrickTaken(ph.resolve_trick("2C AC QS TC", 3))) == {
        "type": "trick_taken",
        "trick": {"leader": 3, "cards": ["2C", "AC", "QS", "TC"], "winner": 0, "points": 13},
    }


def test_a_view_has_the_cards_that_its_seat_may_play_now():
    state = ph.from_hands(ONE_SUIT_EACH, NO_PASS)
    assert [to_dict(ph.view(state, seat))["legal"] for seat in range(4)] == [["2C"], [], [], []]
    assert "legal" not in to_dict(ph.view(state, None))


@pytest.mark.parametrize("choice", ["QS", "add", [], ["QS"], ["AS", "2C", "TH"]])
def test_a_move_is_its_seat_and_its_choice_in_order(choice):
    data = {"type": "move", "seat": 2, "choice": choice}
    assert to_dict(ph.Move(2, choice)) == data
    assert move_from_dict(data) == move_from_dict(data, seat=2) == ph.Move(2, choice)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"type": "pass"}, "move.type must be 'move'"),
        ({"seat": 1}, "move.seat is 1, but this client has seat 0."),
        ({"seat": "0"}, "move.seat must be a whole number"),
        ({"seat": False}, "move.seat must be a whole number"),
        ({"seat": ...}, "move needs the key 'seat'"),
        ({"choice": ...}, "move needs the key 'choice'"),
        ({"choice": None}, "move.choice must be a card, a list of cards, 'add' or 'subtract'"),
        ({"choice": {"QS": 1}}, "move.choice must be a card"),
        ({"choice": ""}, "move.choice: No card is named"),
        ({"choice": "11H"}, "move.choice: '11H' is not a card"),
        ({"choice": ["QS", 3]}, "move.choice[1]: 3 is not a card"),
        ({"choice": ["QS", "q♠"]}, "move.choice names a card twice"),
        ({"choice": ["QS"] * 10**6}, "move.choice must have 0 to 52 items"),
    ],
)
def test_a_bad_move_is_refused_with_its_key(change, message):
    data = {"type": "move", "seat": 0, "choice": "QS"} | change
    with pytest.raises(ph.RecordError, match=re.escape(message)):
        move_from_dict({key: data[key] for key in data if data[key] is not ...}, seat=0)


def test_a_refusal_is_its_sentence_and_its_facts():
    state = ph.from_position(
        ["AC 2D", "KC 3D", "QC 4D", "JC 5D"], ph.Rules(card_points={"5D": 1}), leader=0
    )
    assert over_the_wire(ph.why_illegal(ph.play_card(state, "AC"), "3D")) == {
        "type": "illegal_move",
        "reason": "must_follow_suit",
        "message": "West must follow suit: clubs were led, and K♣ can be played.",
        "phase": "playing",
        "players": 4,
        "seat": 1,
        "turn": None,
        "suit_led": "C",
        "legal": ["KC"],
        "pass_size": None,
        "unpassable": [],
        "unexposable": [],
    }


def test_a_past_hand_and_rules_are_their_type_and_their_fields():
    state = ph.from_position(["AC", "KC", "QC", "5D"], ph.Rules(card_points={"5D": 1}), leader=0)
    assert over_the_wire(played_out(state).history[0]) == {
        "type": "hand_record",
        "hand_index": 0,
        "deal": [["AC"], ["KC"], ["QC"], ["5D"]],
        "passes": [],
        "exposed": [],
        "tricks": [{"leader": 0, "cards": ["AC", "KC", "QC", "5D"], "winner": 0, "points": 1}],
        "moon_choice": None,
        "row": {"scores": [0, 1, 1, 1], "totals": [0, 1, 1, 1], "shooter": 0},
    }
    assert over_the_wire(state.rules) == {"type": "rules"} | to_dict(ph.view(state, 0))["rules"]


def test_a_state_is_never_written_as_a_message():
    with pytest.raises(TypeError, match="not a GameState"):
        to_dict(ph.new_game(seed=1))


@pytest.fixture(scope="module")
def state():
    states = states_from(ph.new_game(seed=2), random.Random(2))
    return next(state for state in states if state.hand_index == 2 and len(plays_in(state)) == 10)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"type": "card_played"}, "view.type must be 'view'"),
        ({"seat": True}, "view.seat must be a whole number"),
        ({"seat": 5}, "A seat at this table"),
        ({"hand": "2C 3C"}, "view.hand must be a list"),
        ({"hand": ["2C", "1C"]}, "view.hand[1]: '1C' is not a card"),
        ({"hand": ["2C", "2c"]}, "view.hand names a card twice"),
        ({"hand": []}, "are not 13 of the deck"),
        ({"phase": "bidding"}, "view.phase must be 'passing'"),
        ({"rules": {"players": 9}}, "view.rules: players must be"),
        ({"tricks": [{"leader": 0}]}, "view.tricks[0] needs the key 'cards'"),
        (
            {"tricks": [{"leader": 0, "cards": ["2C", "3C", "4C"], "winner": 5, "points": 0}]},
            "a winner that is not",
        ),
        ({"passed_to": []}, "view.passed_to must be an object"),
        ({"passed_to": {"QS": 1, "qs": 1}}, "view.passed_to names a card twice"),
        ({"passed_to": {"QS": "west"}}, "view.passed_to.QS must be a whole number"),
        ({"legal": ["AS"]}, "view.legal does not follow"),
        ({"was_quit": True}, "does not follow"),
        ({"points": [1, 1, 1, 23]}, "`points` does not follow"),
        ({"winners": [0]}, "`winners` does not follow"),
        ({"totals": [1, 2, 3, 4]}, "the sheet ends on"),
    ],
)
def test_a_faulty_view_is_refused_with_its_fault(state, change, message):
    with pytest.raises(ph.RecordError, match=re.escape(message)):
        view_from_dict(to_dict(ph.view(state, 0)) | change)


def test_a_key_from_a_later_release_is_passed_over(state):
    view, event = ph.view(state, 0), ph.events(state, 0)[-1]
    assert view_from_dict(to_dict(view) | {"clock": 30}) == view
    assert event_from_dict(to_dict(event) | {"clock": 30}) == event


def places_in(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield (key,)
        if isinstance(value, dict | list):
            yield from ((key, *rest) for rest in places_in(value))


def damaged(data, junk):
    """Copies of `data`, each with one value replaced by junk or taken out."""
    for *path, last in places_in(data):
        for value in [*junk, ...]:
            holder = changed = copy.deepcopy(data)
            for key in path:
                holder = holder[key]
            if value is ...:
                del holder[last]
            else:
                holder[last] = value
            if json.dumps(changed) != json.dumps(data):
                yield changed


JUNK = [None, True, -1, 3, 10**30, 0.5, "", "AH", [], [[]], {}, {"a": 1}]


def test_a_damaged_view_is_refused_unless_some_game_gives_it(state):
    outcomes = {"refused": 0, "read": 0}
    for data in damaged(to_dict(ph.view(state, 0)), JUNK):
        try:
            view = view_from_dict(data)
        except ph.RecordError:
            outcomes["refused"] += 1
        else:
            *_, replayed = ph.replay(ph.sample_state(view, random.Random(0)))
            assert ph.view(replayed, view.seat) == view
            outcomes["read"] += 1
    assert outcomes["refused"] > 30 * outcomes["read"] > 0


def test_a_damaged_event_is_refused_or_read_as_it_stands(state):
    position = load(SAMPLES / "game-2.json")
    events = ph.events(position, 0) + ph.events(ph.quit_game(state), 0)
    read_count = 0
    for event in {type(event): event for event in events}.values():
        for data in damaged(to_dict(event), JUNK):
            try:
                read = to_dict(event_from_dict(data))
            except ph.RecordError:
                continue
            read_count += 1
            for key in data.keys() - {"rules"}:
                if key in ("hand", "cards", "passed", "received", "gone"):
                    data[key].sort(key=ph.Card)
                for cards in data[key] if key == "taken" else ():
                    cards.sort(key=ph.Card)
                assert json.dumps(read[key]) == json.dumps(data[key])
    assert read_count


@pytest.mark.parametrize("read", [view_from_dict, event_from_dict, move_from_dict])
@pytest.mark.parametrize("data", [None, "{}", [], {}, {"type": ["view"]}, {"type": "dealt"}])
def test_what_is_no_message_is_refused(read, data):
    with pytest.raises(ph.RecordError):
        read(data)


def test_changing_a_message_does_not_change_the_next():
    view = ph.view(ph.new_game(seed=1), 0)
    to_dict(view)["rules"]["card_points"].clear()
    assert to_dict(view)["rules"]["card_points"]["QS"] == 13
