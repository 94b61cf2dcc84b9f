import attrs
import pytest

import pyhearts as ph
from tests.support.small_games import play, refusal, table

HANDS = ("AC 2D", "2H 4D", "2C AD", "3C QS")
PLAY = "2C 3C AC 2H 2D 4D AD QS"  # South takes a heart, and North the queen.


def game(scoring, **options):
    return table(*HANDS, points_on_first_trick=True, scoring=scoring, **options)


def a_point_a_card(result):
    return map(len, result.piles)


def test_the_function_is_given_the_piles_the_usual_scores_and_the_totals_before():
    given = []
    play(game(lambda result: given.append(result) or result.scores, totals=(1, 2, 3, 4)), PLAY)
    piles = tuple(map(ph.CardSet, ["2C 3C AC 2H", "", "2D 4D AD QS", ""]))
    assert given == [ph.HandResult(piles, (1, 0, 13, 0), (1, 2, 3, 4))]


def test_the_sheet_and_the_winners_go_by_the_function():
    state = play(game(a_point_a_card, target=4), PLAY)
    assert (state.sheet[-1].scores, state.winners) == ((4, 0, 4, 0), (1, 3))
    assert ph.next_row([], state.taken, state.rules) == state.sheet[-1]
    assert repr(state.rules).endswith("scoring=a_point_a_card)")


def test_a_sheet_that_the_function_made_can_be_carried_in():
    state = play(game(a_point_a_card), PLAY)
    assert ph.from_hands(HANDS, state.rules, hand_index=1, sheet=state.sheet).totals == (4, 0, 4, 0)


def test_score_hand_hands_on_the_totals():
    state = play(game(lambda result: result.totals), PLAY)
    assert ph.score_hand(state.tricks, state.rules) == (0, 0, 0, 0)
    assert ph.score_hand(state.tricks, state.rules, totals=[1, 2, 3, 4]) == (1, 2, 3, 4)


def test_the_function_sees_the_kitty_in_its_takers_pile():
    rules = attrs.evolve(game(a_point_a_card).rules, players=3, kitty="first_trick")
    state = play(ph.from_hands(["AC 2D", "2C 4D", "3C AD"], rules), "2C 3C AC 2D 4D AD")
    assert state.totals == (5, 0, 3)


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        (lambda _: None, "returned None. Its scores must be given in order"),
        (lambda _: [1, 2], "returned [1, 2]. Its scores must be 4 numbers, one a seat, not 2."),
        (lambda _: [0.5] * 4, "returned [0.5, 0.5, 0.5, 0.5]. Its scores: each must be a whole"),
        (lambda _: [1, 0, 2, 0], "returned [1, 0, 2, 0]. Its scores must be the same for partners"),
        (lambda _: 1 / 0, "raised ZeroDivisionError('division by zero')."),
        (lambda _: (1 // 0 for _ in "1234"), "raised ZeroDivisionError("),
        (lambda _: ph.Card("11H"), "raised CardError("),
    ],
)
def test_a_function_that_fails_is_named_and_the_state_stays(answer, fault):
    def mine(result):
        return answer(result)

    state = play(game(mine, teams=2), PLAY.removesuffix("QS"))
    assert refusal(ph.play_card, state, "QS").startswith(
        f"RulesError: The scoring function mine {fault}"
    )
    assert (ph.legal_moves(state), state.sheet) == ((ph.Card("QS"),), ())


def test_a_scorekeeper_must_give_the_function_every_card():
    rules = game(a_point_a_card).rules
    assert "needs every card, and 2♣" in refusal(ph.next_row, [], ["2H", "", "QS", ""], rules)
    piles = [rules.deck, "", "", ""]
    assert "must be in `trickless`" in refusal(ph.next_row, [], piles, rules, trickless=[1])
    assert "needs the cards" in refusal(ph.next_row_from_points, [], [1, 0, 13, 0], rules)
