"""What a client sends is refused with a `HeartsError`, and a program's slip with a `TypeError`."""

import contextlib

import attrs
import numpy as np
import pytest

import pyhearts as ph
from pyhearts.core.arguments import check_time_limit
from tests.support.small_games import ONE_SUIT_EACH, play_out, refusal

PASSING = ph.from_hands(ONE_SUIT_EACH, seed=1)
PLAYING = ph.from_hands(ONE_SUIT_EACH, hand_index=3, seed=1)
OVER = play_out(PLAYING)
CHOOSING = play_out(ph.from_hands(ONE_SUIT_EACH, ph.Rules(moon="choice"), hand_index=3))
RULES = ph.Rules()
TAKEN = [ph.CardSet(ph.Card), "", "", ""]

# Each takes one value that a server may have had from a client, with a good one beside it.
SENT = {
    "Card": (ph.Card, "QS"),
    "Suit": (ph.Suit, "S"),
    "Rank": (ph.Rank, "Q"),
    "from_index": (ph.Card.from_index, 0),
    "CardSet": (ph.CardSet, ["QS"]),
    "preset": (ph.Rules.preset, "spot"),
    "seed": (lambda seed: ph.new_game(seed=seed), 1),
    "deal": (ph.from_hands, ONE_SUIT_EACH),
    "later deal": (lambda hands: ph.next_hand(OVER, hands), ONE_SUIT_EACH),
    "totals": (lambda totals: ph.from_hands(ONE_SUIT_EACH, totals=totals), [1, 2, 3, 4]),
    "viewer": (lambda seat: ph.view(PLAYING, seat), 0),
    "events": (lambda seat: ph.events(PLAYING, seat), 0),
    "undo": (lambda seat: ph.undo(ph.play_card(PLAYING, "2C"), seat), 0),
    "pass": (lambda cards: ph.apply_pass(PASSING, 0, cards), ["2C", "3C", "4C"]),
    "passer": (lambda seat: ph.apply_pass(PASSING, seat, "2C 3C 4C"), 0),
    "card": (lambda card: ph.play_card(PLAYING, card), "2C"),
    "player": (lambda seat: ph.play_card(PLAYING, ph.Card("2C"), seat=seat), 0),
    "why_illegal": (lambda card: ph.why_illegal(PLAYING, card), "2C"),
    "moon": (lambda choice: ph.choose_moon(CHOOSING, choice), "add"),
    "move": (lambda move: ph.apply_move(PLAYING, move), ph.Move(0, "2C")),
    "move's seat": (lambda seat: ph.apply_move(PLAYING, ph.Move(seat, "2C")), 0),
    "move's choice": (lambda choice: ph.apply_move(PLAYING, ph.Move(0, choice)), "2C"),
    "trick": (ph.resolve_trick, "2C 3C 4C 5C"),
    "taken": (lambda taken: ph.next_row([], taken), TAKEN),
    "trickless": (lambda seats: ph.next_row([], TAKEN, trickless=seats), [1]),
    "points": (lambda points: ph.next_row_from_points([], points), [26, 0, 0, 0]),
    "table": (lambda table: ph.from_position(ONE_SUIT_EACH, leader=0, table=table), []),
    "dealt": (lambda dealt: ph.view_from(0, dealt), ONE_SUIT_EACH[0]),
    "passed": (lambda cards: ph.view_from(0, ONE_SUIT_EACH[0], passed=cards), "2C 3C 4C"),
    "plays": (lambda plays: ph.view_from(0, ONE_SUIT_EACH[0], hand_index=3, plays=plays), "2C"),
} | {
    field.name: (lambda value, name=field.name: ph.Rules(**{name: value}), field.default)
    for field in attrs.fields(ph.Rules)
    if field.init
}
JSON_VALUES = [
    *(None, True, -1, 10**400, 1.5, float("nan"), "", "x", "\ud800"),
    *([], [None] * 4, [[None]] * 4, [[0, None]], {}, {"x": None}, [0] * 10**5),
]


@pytest.mark.parametrize("name", SENT)
def test_raw_json_gives_a_result_or_a_hearts_error(name):
    call, good = SENT[name]
    call(good)
    with pytest.raises(ph.HeartsError):
        call([[1.5]])
    for value in JSON_VALUES:
        with contextlib.suppress(ph.HeartsError):
            call(value)


@pytest.mark.parametrize("seat", [-1, 4, True, 1.0, "South"])
def test_a_seat_must_be_at_the_table(seat):
    assert {
        refusal(ph.view, PLAYING, seat),
        refusal(ph.apply_pass, PASSING, seat, "2D 3D 4D"),
        refusal(ph.play_card, PLAYING, ph.Card("2C"), seat=seat),
        refusal(ph.play_card, PLAYING, "2C", seat=seat),
        refusal(ph.resolve_trick, "2C 3C 4C 5C", seat),
        refusal(ph.achievement, OVER, seat),
        refusal(RULES.seat_name, seat),
    } == {f"HeartsError: A seat at this table must be a whole number from 0 to 3, not {seat!r}."}


@pytest.mark.parametrize("seat", range(4))
def test_a_numpy_int_will_do_for_a_seat(seat):
    view = ph.view(PLAYING, np.int64(seat))
    assert (type(view.seat), view.seat) == (int, seat)


def test_the_wrong_kind_of_thing_is_named_without_showing_its_cards():
    assert refusal(ph.play_card, ph.view(PLAYING, 0), "2C") == (
        "TypeError: This needs a GameState, not a View."
    )
    assert refusal(ph.legal_moves, PLAYING.hands) == (
        "TypeError: This needs a GameState or a View, not a tuple."
    )
    assert refusal(ph.legal_passes, PASSING) == (
        "TypeError: This needs a View, from view(state, seat), not a GameState."
    )
    assert refusal(ph.new_game, "omnibus") == ("TypeError: This needs a Rules, not a str.")
    assert refusal(RULES.pass_route, "1").startswith("TypeError: hand_index must be a whole number")


def test_a_time_limit_is_seconds_above_zero_or_none():
    assert (check_time_limit(None), check_time_limit(2)) == (float("inf"), 2.0)
    for seconds in 0, -1, float("nan"):
        with pytest.raises(ph.HeartsError, match="time_limit must be seconds above 0"):
            check_time_limit(seconds)
    assert refusal(check_time_limit, "1").startswith("TypeError: time_limit must be a number")
