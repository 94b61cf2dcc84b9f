"""Exposing, the opening by the last queen, and the scores of Gong Zhu."""

import attrs
import pytest

import pyhearts as ph
from tests.support.small_games import ONE_SUIT_EACH, legal, play, play_out, refusal, rules_for

GONG_ZHU = ph.Rules.preset("gong_zhu")
HEARTS = ph.CardSet(ph.Card).of_suit("H")
SIXTEEN = HEARTS | "QS JD TC"


def table(*hands, exposed=None, hand_index=4, **options):
    """Gong Zhu with only these cards. South opens, unless this is the first hand."""
    kept = "scoring", "card_points", "moon", "exposable", "opening", "target"
    preset = {name: getattr(GONG_ZHU, name) for name in kept}
    options = preset | {"points_on_first_trick": True, "must_break_hearts": False} | options
    opener = 0 if hand_index else None
    state = ph.from_hands(hands, rules_for(*hands, **options), hand_index=hand_index, opener=opener)
    for seat, cards in enumerate(exposed or []):
        state = ph.expose(state, seat, cards)
    return state


HANDS = "QS 2S 2C 2D", "3S JD 3D 4D", "4S 5S 3C 2H"


@pytest.mark.parametrize(
    ("pile", "exposed", "score"),
    [
        ("QS KH 6H TC", "QS TC", 1000),
        ("JD QH", "AH JD", -140),
        ("TC 3H", "", 0),
        ("TC", "", -50),
        ("TC", "TC AH", -100),
        (HEARTS | "QS", "", -100),
        (HEARTS | "QS TC", "AH", -600),
        (SIXTEEN, "", -800),
        (SIXTEEN, "QS JD AH TC", -3200),
    ],
)
def test_a_pile_is_scored_alone_and_a_scorekeeper_lists_only_sixteen_cards(pile, exposed, score):
    row = ph.next_row([], [pile, SIXTEEN - pile, "", ""], GONG_ZHU, exposed=exposed)
    assert (row.scores[0], row.scores[2:], row.shooter) == (score, (0, 0), None)


def test_partners_scores_are_added_so_the_doubler_leaves_a_partners_cards_alone():
    taken = ["TC", HEARTS, "QS", "JD"]
    assert ph.next_row([], taken, attrs.evolve(GONG_ZHU, teams=2)).scores == (50, -300, 50, -300)


def test_a_scorekeeper_must_place_every_scoring_card_and_expose_no_other():
    assert refusal(ph.next_row, [], [SIXTEEN - "TC 2H", "", "", ""], GONG_ZHU) == (
        "HeartsError: Nobody has taken 10♣ 2♥."
    )
    for exposed, rules in ("KS", GONG_ZHU), ("KS", ph.Rules()):
        assert refusal(ph.next_row, [], [SIXTEEN, "", "", ""], rules, exposed=exposed) == (
            "HeartsError: K♠ cannot be exposed under these rules."
        )


def test_the_cards_of_a_games_exposures_score_its_tricks_again():
    state = ph.from_hands(ONE_SUIT_EACH, GONG_ZHU)
    for seat, cards in enumerate(["TC", "", "AH", "QS"]):
        state = ph.expose(state, seat, cards)
    state = play_out(state)
    assert state.totals == ((-400 - 200 - 100) * 4, 0, 0, 0)
    assert ph.score_hand(state.tricks, GONG_ZHU, exposed=state.exposed) == state.totals
    assert (
        state.history[0].exposed == state.exposed == tuple(map(ph.CardSet, ["TC", "", "AH", "QS"]))
    )


def test_every_seat_chooses_in_secret_and_in_any_order_even_with_nothing_to_expose():
    start = table(*HANDS)
    assert (start.phase, start.waiting_for, start.turn) == (ph.Phase.EXPOSING, (0, 1, 2), None)
    state = ph.expose(start, 0, "QS")
    assert [str(ph.view(state, seat).exposed[0]) for seat in (0, 1, None)] == ["QS", "", ""]
    assert ph.view(ph.quit_game(state), 1).exposed[0] == set()
    state = ph.expose(ph.expose(state, 1, []), 2, [])
    assert (state.turn, str(ph.view(state, None).exposed[0])) == (0, "QS")
    assert state == ph.expose(ph.expose(ph.expose(start, 2, ""), 1, ""), 0, "QS")


def test_exposing_comes_after_the_pass_and_is_of_the_cards_then_held():
    state = table(*HANDS, pass_cycle=(1,))
    assert refusal(ph.expose, state, 0, "QS") == (
        "IllegalMoveError: No cards can be exposed now: cards are still being passed."
    )
    for seat, card in enumerate(["QS", "3S", "4S"]):
        state = ph.apply_pass(state, seat, card)
    assert [move.choice for move in ph.available_moves(ph.view(state, 1))] == [
        tuple(ph.CardSet(cards)) for cards in ("", "JD", "QS", "JD QS")
    ]
    assert ph.apply_move(state, ph.Move(1, "QS")) == ph.expose(state, 1, "QS")


@pytest.mark.parametrize(
    ("seat", "cards", "sentence"),
    [
        (2, "KS", "Seat 2 has already chosen what to expose."),
        (0, "JD 2C", "Seat 0 chose a card that is not in their hand."),
        (0, "QS 2C", "Seat 0 may not expose 2♣ under these rules."),
    ],
)
def test_the_refusals_come_in_order(seat, cards, sentence):
    state = ph.expose(table(*HANDS), 2, "")
    assert refusal(ph.expose, state, seat, cards) == f"IllegalMoveError: {sentence}"


@pytest.mark.parametrize(
    ("plays", "cards"),
    [
        ("", "2C 2D 2S"),  # Q♠ may not be led.
        ("2D", "3D 4D"),  # Nor J♦ played in following suit.
        ("2C", "3D 4D JD 3S"),  # It may be discarded.
        ("2D 3D 2H", "4D JD 3S"),  # A trick led in its suit frees it.
        ("2S 3S 4S 5S", "QS"),
    ],
)
def test_an_exposed_card_waits_for_a_trick_in_its_suit(plays, cards):
    assert legal(play(table(*HANDS, exposed=["QS", "JD", ""]), plays)) == cards


def test_an_exposed_card_may_be_played_when_it_is_the_only_one_of_its_suit():
    state = table("QS 2C 2D", "JD 3S 3C", "4S 5S 2H", exposed=["QS", "JD", ""])
    assert (legal(state), legal(play(state, "2D"))) == ("2C 2D QS", "JD")
    error = ph.why_illegal(table(*HANDS, exposed=["QS", "", ""]), "QS")
    assert (error.reason, error.legal[-1]) == (ph.Reason.EXPOSED_TOO_EARLY, ph.Card("2S"))


def test_a_choice_can_be_undone_until_all_are_shown_and_is_replayed_in_seat_order():
    start = table(*HANDS)
    assert ph.undo(ph.expose(ph.expose(start, 1, "JD"), 0, ""), 0) == ph.expose(start, 1, "JD")
    state = table(*HANDS, exposed=["QS", "", ""])
    for before in start, state:
        assert "no move that can be taken back" in refusal(ph.undo, before, 0)
    assert ph.undo(play(state, "2C"), 0) == state
    assert [move for _, move in ph.replay_moves(state)] == [
        ph.Move(0, ["QS"]),
        ph.Move(1, ()),
        ph.Move(2, ()),
    ]


def test_the_key_has_the_secret_choices_and_the_cards_that_still_wait():
    start = table(*HANDS)
    assert (
        len({each.key for each in (start, ph.expose(start, 0, ""), ph.expose(start, 0, "QS"))}) == 3
    )
    shown, hidden = (table(*HANDS, exposed=[cards, "", ""]) for cards in ("QS", ""))
    assert play(shown, "2S 3S").key != play(hidden, "2S 3S").key
    assert play(shown, "2S 3S 4S").key == play(hidden, "2S 3S 4S").key


def test_the_lowest_club_opens_the_first_hand_and_whoever_took_the_queen_the_next():
    state = table("3C QS", "2C 2S", "4C AS", hand_index=0, exposable="")
    assert (state.opener, state.turn, legal(state)) == (None, 1, "2C")
    state = ph.next_hand(play(state, "2C 4C 3C AS QS 2S"), ["2C 3C", "4C QS", "2S AS"])
    assert (state.opener, ph.view(state, None).opener, legal(state)) == (2, 2, "2S AS")
    assert ph.events(state)[-1].opener == 2


def test_a_game_that_is_taken_up_later_opens_left_of_the_dealer_unless_it_is_told():
    assert ph.from_hands(ONE_SUIT_EACH, GONG_ZHU, hand_index=6).opener == 2
    assert ph.from_hands(ONE_SUIT_EACH, GONG_ZHU, hand_index=6, opener=3).opener == 3
    for rules, hand_index in (GONG_ZHU, 0), (ph.Rules(), 6):
        assert refusal(ph.from_hands, ONE_SUIT_EACH, rules, hand_index=hand_index, opener=3) == (
            "DealError: An opener is given only under opening='last_queen', after the first hand."
        )


def test_a_position_is_refused_with_exposing_and_must_place_the_queen_for_the_next_opener():
    ending = ["2C", "3C", "4C", "5C"]
    assert "cannot have cards to expose" in refusal(ph.from_position, ending, GONG_ZHU, leader=0)
    rules = ph.Rules(opening="last_queen", card_points={"AH": 1})
    given = {"leader": 1, "hand_index": 1}
    assert "who took Q♠" in refusal(
        ph.from_position, ending, rules, taken=["AH", "", "", ""], **given
    )
    state = ph.from_position(ending, rules, taken=["AH", "", "QS", ""], seed=1, **given)
    assert (state.opener, ph.next_hand(play_out(state)).opener) == (1, 2)


@pytest.mark.parametrize(
    ("options", "fault"),
    [
        ({"scoring": None}, "exposable needs a `scoring` function"),
        ({"exposable": "QS AS"}, "at most one card of a suit"),
        ({"removed": "QS 2S 3S 4S"}, "needs Q♠ in the deck"),
        ({"kitty": "last_trick", "kitty_size": 16}, "could hold every club"),
    ],
)
def test_rules_that_cannot_be_played_are_refused(options, fault):
    with pytest.raises(ph.RulesError, match=fault):
        ph.Rules.preset("gong_zhu", **options)


@pytest.mark.parametrize(
    "change",
    [{"card_points": {"QS": 200}}, {"moon": "add"}, {"sun": True}, {"no_tricks_bonus": -5}],
)
def test_an_option_that_the_scoring_would_ignore_is_refused(change):
    with pytest.raises(ph.RulesError, match=f"would ignore `{next(iter(change))}`"):
        ph.Rules.preset("gong_zhu", **change)
    own = ph.Rules.preset("gong_zhu", scoring=lambda hand: hand.scores, **change)
    assert own.exposable == ph.CardSet("QS JD AH TC")
