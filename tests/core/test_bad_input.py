"""Whatever a caller hands in, what comes back is a result or a `HeartsError`."""

import contextlib

import attrs
import numpy as np
import pytest

import pyhearts as ph
from tests.support.small_games import ONE_SUIT_EACH, play_out, refusal

PASSING = ph.from_hands(ONE_SUIT_EACH, seed=1)
PLAYING = ph.from_hands(ONE_SUIT_EACH, hand_index=3, seed=1)
OVER = play_out(PLAYING)
CHOOSING = play_out(ph.from_hands(ONE_SUIT_EACH, ph.Rules(moon="choice"), hand_index=3))
RULES = ph.Rules()
OPTIONS = {field.name: field.default for field in attrs.fields(ph.Rules) if field.init}
START = {"rules": RULES, "hand_index": 4, "totals": None, "seed": 1, "sheet": OVER.sheet}

# Each is a good call, whose arguments are then spoiled one at a time.
CALLS = [
    (ph.Card, ["QS"], {}),
    (ph.Suit, ["S"], {}),
    (ph.Rank, ["Q"], {}),
    (ph.Card.from_index, [0], {}),
    (ph.CardSet, ["QS"], {}),
    (ph.CardSet.from_mask, [1], {}),
    (ph.CardSet().of_suit, ["S"], {}),
    (ph.Rules, [], OPTIONS),
    (ph.Rules.preset, ["spot"], {}),
    (RULES.points, ["QS"], {}),
    (RULES.pass_offset, [0], {}),
    (RULES.seat_name, [0], {}),
    (ph.new_game, [RULES], {"seed": 1}),
    (ph.from_hands, [ONE_SUIT_EACH], START),
    (ph.view, [PLAYING, 0], {}),
    (ph.legal_moves, [PLAYING], {}),
    (ph.legal_passes, [ph.view(PASSING, 0)], {}),
    (ph.apply_pass, [PASSING, 0, "2C 3C 4C"], {}),
    (ph.play_card, [PLAYING, ph.Card("2C")], {"seat": 0}),
    (ph.why_illegal, [PLAYING], {"card": "2C"}),
    (ph.resolve_trick, ["2C 3C 4C 5C", 0, RULES], {}),
    (ph.score_hand, [OVER.tricks, RULES], {"moon_choice": "add"}),
    (ph.choose_moon, [CHOOSING, "add"], {}),
    (ph.next_hand, [OVER, ONE_SUIT_EACH], {}),
    (ph.quit_game, [PLAYING], {}),
    (ph.achievement, [OVER, 0], {}),
    (ph.replay, [OVER], {}),
]
ODDITIES = [
    *(None, True, -1, 10**400, 1.5, float("nan"), "", "x", "\ud800", b"QS", ph.Rules, ph.Card),
    *([], [None] * 4, [[None]] * 4, {}, {None: None}, {1, 2}, range(10**6)),
    *(np.array(1.5), np.array([1]), np.array(["2C"])),
    *(ph.Card("AS"), RULES, PLAYING, ph.view(PLAYING, 1)),
    *([ph.Trick(None, None, None, None)] * 13, [ph.SheetRow(None, None, None)]),
]


@pytest.mark.parametrize(
    ("call", "arguments", "keywords"), CALLS, ids=[c[0].__name__ for c in CALLS]
)
def test_no_argument_raises_anything_but_a_hearts_error(call, arguments, keywords):
    call(*arguments, **keywords)
    for place in [*range(len(arguments)), *keywords]:

        def spoiled(oddity, place=place):
            given = [oddity if number == place else good for number, good in enumerate(arguments)]
            named = {name: oddity if name == place else good for name, good in keywords.items()}
            return call(*given, **named)

        assert refusal(spoiled, object()), f"Anything passes as argument {place}."
        for oddity in ODDITIES:
            with contextlib.suppress(ph.HeartsError):
                spoiled(oddity)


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
        "HeartsError: This needs a GameState, not a View."
    )
    assert refusal(ph.legal_moves, PLAYING.hands) == (
        "HeartsError: This needs a GameState or a View, not a tuple."
    )
    assert refusal(ph.legal_passes, PASSING) == (
        "HeartsError: This needs a View, from view(state, seat), not a GameState."
    )
    assert refusal(ph.new_game, "omnibus") == (
        "RulesError: rules must be a Rules, such as Rules.preset('omnibus'), not 'omnibus'."
    )


def test_a_value_too_big_to_show_is_described():
    assert refusal(ph.view, PLAYING, 10**5000).endswith("not a huge int.")
