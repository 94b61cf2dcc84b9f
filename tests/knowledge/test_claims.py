import random
from itertools import permutations

import pytest

import pyhearts as ph
from pyhearts import records
from tests.support.random_games import random_game, with_exposing
from tests.support.small_games import ONE_SUIT_EACH, play, table


def line_of(position):
    state = records.position_from_text(position)
    return " ".join(map(str, ph.claim_line(ph.view(state, state.turn))))


@pytest.mark.parametrize(
    ("position", "line"),
    [
        ("AK2... 43..2. ..543. ..876. taken=west:rest", "AS KS 2S"),
        ("AK2... 43..2. 5..43. ..876. taken=west:rest", ""),  # One seat may hold all three.
        ("A.A.A. 2.2.2. 3.3.3. 4.4.4. taken=west:rest", "AS AD AH"),
        ("K... A... 3... 4... taken=west:rest", ""),
    ],
)
def test_a_claim_may_draw_the_cards_that_would_beat_its_low_ones(position, line):
    assert line_of(position) == line


def test_a_claim_uses_what_the_seat_knows_of_the_other_hands():
    # Two spades are out, and one seat might hold both.
    state = play(table("AC AS 2S", "2C 3S 2H", "3C 4S 3H"), "2C 3C AC")
    assert ph.claim_line(ph.view(state, 0)) == ()
    # Here South has passed 2♥ and 3♠ to West, so each of the others has just one.
    state = table("AC 2H 3S", "2C 3C 4S", "AS 2S 3H", pass_cycle=(1,), pass_count=2)
    for seat, cards in enumerate(["2H 3S", "3C 4S", "AS 2S"]):
        state = ph.apply_pass(state, seat, cards)
    assert ph.claim_line(ph.view(play(state, "2C 3C AC"), 0)) == (ph.Card("AS"), ph.Card("2S"))


def test_a_card_that_must_be_discarded_on_the_first_trick_cannot_beat_a_later_lead():
    # Whoever has K♦ has no club, and nothing else but a heart.
    state = table("2C QD", "KD 2H", "3H 4H")
    assert ph.claim_line(ph.view(state, 0)) == (ph.Card("2C"), ph.Card("QD"))
    state = table("2C QD", "KD 2H", "3H 4H", points_on_first_trick=True)
    assert ph.claim_line(ph.view(state, 0)) == ()


def test_a_whole_hand_can_be_claimed_at_the_opening_lead_and_only_by_the_leader():
    state = ph.from_hands(ONE_SUIT_EACH, hand_index=3)
    assert " ".join(map(str, ph.claim_line(ph.view(state, 0)))) == (
        "2C AC KC QC JC TC 9C 8C 7C 6C 5C 4C 3C"
    )
    assert ph.claim_line(ph.view(state, 1)) == ()
    assert ph.claim_line(ph.view(ph.play_card(state, "2C"), 1)) == ()


def every_layout(view):
    """A state for each way in which the unseen cards can lie."""
    found, rng = {}, random.Random(0)
    while len(found) < ph.count_deals(view):
        state = ph.sample_state(view, rng)
        found[state.hands] = state
    return found.values()


def always_wins(state, seat, line):
    """Whether these leads are legal and take every trick, whatever the others play."""
    if state.table and state.turn != seat:
        plays = ph.legal_moves(state)
        return all(always_wins(ph.play_card(state, card), seat, line) for card in plays)
    if state.tricks and state.tricks[-1].winner != seat:
        return False
    if not line:
        return True
    is_legal = line[0] in ph.legal_moves(state)
    return is_legal and always_wins(ph.play_card(state, line[0]), seat, line[1:])


def check_against_every_layout(view):
    """Returns the line, once every order has been tried on every layout."""
    line, layouts = ph.claim_line(view), every_layout(view)
    claims = {
        order
        for order in permutations(view.hand)
        if all(always_wins(state, view.seat, order) for state in layouts)
    }
    assert line in claims if claims else line == (), view
    return line


def leads(states, most_layouts):
    views = (ph.view(state, state.turn) for state in states if state.turn is not None)
    return [view for view in views if not view.table and ph.count_deals(view) <= most_layouts]


def test_there_is_a_line_exactly_when_some_order_wins_on_every_layout():
    kinds = set()
    for seed in range(60):
        for view in leads(random_game(seed, small=True, house_rules=seed % 2), 100):
            line = check_against_every_layout(view)
            assert line or not ph.can_claim(view)
            kinds.add((bool(line), ph.can_claim(view)))
    assert kinds == {(False, False), (True, False), (True, True)}


def test_a_claim_minds_the_exposed_cards_and_there_is_none_under_restrict():
    lines = set()
    for seed in range(16):
        for view in leads(random_game(seed, small=True, extend=with_exposing), 40):
            lines.add(bool(check_against_every_layout(view)))
    assert lines == {False, True}
    state = ph.from_hands(ONE_SUIT_EACH, ph.Rules(restrict=lambda context: None), hand_index=3)
    assert ph.claim_line(ph.view(state, 0)) == ()
