"""A rule of play of the user's own."""

import pytest

import pyhearts as ph
from tests.support.random_games import random_game, with_exposing, with_restrict
from tests.support.referee import Referee
from tests.support.small_games import legal, play, refusal, table

HANDS = "AC 2D 3D", "2C 4C 2H", "QS 4D 3H"


def queen_at_the_first_chance(context):
    if context.table and context.table[0].suit is not ph.Suit.SPADES:
        return ph.Restriction("QS", "{The} queen must go at the first chance.")
    return None


def test_a_restriction_narrows_what_the_other_rules_leave_unless_that_leaves_nothing():
    state = table(*HANDS, restrict=queen_at_the_first_chance)
    assert legal(play(state, "2C")) == "4D"  # No points on the first trick.
    state = table(*HANDS, restrict=queen_at_the_first_chance, points_on_first_trick=True)
    assert legal(play(state, "2C")) == "QS"
    error = ph.why_illegal(ph.view(play(state, "2C"), 2), "3H")
    assert (error.reason, error.seat, error.legal) == (ph.Reason.RESTRICTED, 2, (ph.Card("QS"),))
    assert str(error) == error.with_names([*"ABC"]) == "{The} queen must go at the first chance."


def test_several_restrictions_apply_in_turn_and_each_refuses_in_its_own_words():
    def mine(context):
        wishes = {"AS": "Nobody has it.", "QS 3H": "No diamond.", "3H 4D": "No spade."}
        return [None, *map(ph.Restriction, wishes, wishes.values())]

    state = play(table(*HANDS, restrict=mine, points_on_first_trick=True), "2C")
    assert legal(state) == "3H"
    assert [str(ph.why_illegal(state, card)) for card in ("4D", "QS")] == [
        "No diamond.",
        "No spade.",
    ]


def test_the_function_is_told_public_facts_alone():
    seen = []
    play(table(*HANDS, restrict=seen.append), "2C 4D AC 2D 2H")
    two, gone = ph.Card("2C"), ph.CardSet("2C 4D AC")
    assert seen[:2] == [
        ph.PlayContext((), 1, True, ph.CardSet(), False),
        ph.PlayContext((two,), 1, True, ph.CardSet(), False),
    ]
    assert seen[-1] == ph.PlayContext((ph.Card("2D"), ph.Card("2H")), 0, False, gone, True)


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        (lambda: 1 / 0, "raised ZeroDivisionError('division by zero')."),
        (lambda: "QS", "returned 'QS'. It must return a Restriction, None, or a list of those."),
        (lambda: [None, "QS"], "It must return a Restriction, None, or a list of those."),
        (lambda: ph.Restriction("QS"), "missing 1 required positional argument: 'why'\")."),
        (lambda: False, "returned False. It must return a Restriction, None, or a list of those."),
        (lambda: ph.Restriction("QS", ""), "Its `why` must be a sentence."),
    ],
)
def test_a_function_that_fails_is_named_and_the_state_is_as_it_was(answer, fault):
    def mine(context):
        return answer() if context.table else None

    state = table(*HANDS, restrict=mine)
    error = refusal(ph.play_card, state, "2C")
    assert error.startswith("RulesError: The restrict function mine ")
    assert error.endswith(fault)
    assert state == table(*HANDS, restrict=mine)


@pytest.mark.parametrize(
    ("options", "fault"),
    [
        ({"restrict": "QS"}, "restrict must be a function of a PlayContext"),
        ({"hearts_instead_of_queen": True}, "does not go with `hearts_instead_of_queen`"),
        ({"exposable": "QS", "scoring": sum}, "does not go with `exposable`"),
    ],
)
def test_it_must_be_a_function_and_keep_inference_exact(options, fault):
    with pytest.raises(ph.RulesError, match=fault):
        ph.Rules(**{"restrict": queen_at_the_first_chance} | options)


@pytest.mark.parametrize("extend", [with_exposing, with_restrict])
@pytest.mark.parametrize("seed", range(24))
def test_the_referee_agrees_on_every_card_and_score_and_a_card_can_always_be_played(seed, extend):
    first, *_, last = random_game(seed, small=seed >= 4, house_rules=seed % 3, extend=extend)
    referee = Referee(first.rules, first.hands, first.hand_index, first.totals)
    for state, move in ph.replay_moves(last):
        if referee.phase == "hand_over":
            referee.deal(state.hands)
        assert (state.phase, list(state.waiting_for)) == (referee.phase, referee.waiting_for())
        if state.phase is ph.Phase.PLAYING:
            view, faults = ph.view(state, move.seat), referee.faults()
            assert ph.legal_moves(view) == ph.legal_moves(state) != ()
            for card in view.hand:
                error = ph.why_illegal(view, card)
                assert (error and error.reason) == faults[str(card)]
                assert (card in ph.legal_moves(state)) == (error is None)
            referee.play(str(move.choice))
        elif state.phase is ph.Phase.MOON_CHOICE:
            referee.score(move.choice)
        else:
            choose = referee.pass_cards if state.phase is ph.Phase.PASSING else referee.expose
            choose(move.seat, list(map(str, move.choice)))
    assert [(row.scores, row.totals, row.shooter) for row in last.sheet] == referee.sheet != []
