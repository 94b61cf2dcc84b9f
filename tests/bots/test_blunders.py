"""Blunders that a club player would not make, and like moves that are no blunders."""

import random

import pytest
from hypothesis import given, settings

import pyhearts as ph
from pyhearts import bots
from pyhearts.bots.blunders import without_blunders
from pyhearts.testing import states
from tests.support.small_games import EAST, NORTH, SOUTH, WEST


@pytest.fixture(params=["HeuristicBot", "SearchBot", "NeuralBot", "ExpertBot"])
def bot(request):
    return getattr(bots, request.param)(seed=0)


def allowed(view):
    return " ".join(map(str, without_blunders(view, ph.legal_moves(view))))


def ending(hands, leader, table, taker, rules=ph.Rules(), totals=None, east=""):
    """East has taken `east`, and `taker` every other penalty card that is gone."""
    taken = ["", "", "", east]
    taken[taker] = rules.penalty_cards - " ".join([*hands, table, east])
    state = ph.from_position(
        hands, rules, leader=leader, table=table, taken=taken, totals=totals, hand_index=3
    )
    return ph.view(state, SOUTH)


@settings(max_examples=100)
@given(states(house_rules=True, positions=True))
def test_some_legal_card_is_always_left(state):
    if cards := ph.legal_moves(state):
        assert set() < set(without_blunders(ph.view(state, state.turn), cards)) <= set(cards)


TENTH_TRICK = """2C AC QC 8C  AD KD 7D 6D  8D QD 5D 3D  JD KH QS AH  TD TH 7H JH  9D 9H AS 5H
    4D 8H KC 2H  2D 6H TS JS  JC 6C 7C TC  5C 4H 4C"""
TWELFTH_TRICK = """2C TC 9S KC  AD KD 8D JD  5C AC 8C QH  QD TH 3D QS  QC 9H 9D 4C  JC 7H 6S 7C
    TD AH 5D TS  9C 5H 5S 3C  7D AS 4D 7S  6D KS 2S KH  6C JS 8H 3H  4S"""
SURE_STOPS = {
    "overtaking a trick with a heart": (
        ph.view_from(
            EAST,
            "3C 9C TC AC 8D AD 2H 5H JH AH 7S 9S JS",
            hand_index=3,
            opener=2,
            plays=TENTH_TRICK,
        ),
        "9C",
    ),
    "overtaking with the top heart before the others play": (
        ending(("AH 2H 2D", "4H 3D 4D", "5H 5D 6D", "QH AD"), EAST, "KH", EAST),
        "AH",
    ),
    "throwing a heart on another seat's trick": (
        ending(("2H KS AS", "AH KH", "3D 4D", "5D 6D"), WEST, "3C 9C 4C", WEST),
        "2H",
    ),
    "leading the top heart": (
        ending(("AH 2D 3C", "KH AD AC", "3H 4D 4C", "5D 5C 6C"), SOUTH, "", WEST),
        "AH",
    ),
    "taking the queen when she is the last penalty card": (
        ending(("AS 2S", "2D", "3D", "4D"), WEST, "KS QS 3S", WEST),
        "AS",
    ),
    "taking a trick on which the others, who have shown out, must throw hearts": (
        ph.view_from(
            SOUTH,
            "8C 8D TD QD KD 5H 7H 9H TH AH 3S 8S JS",
            hand_index=1,
            passed="TD QD KD",
            received="AS KS TC",
            opener=3,
            plays=TWELFTH_TRICK,
        ),
        "8S",
    ),
    "taking a trick when too few other cards are out for all to throw one": (
        ending(("9D 2D", "3H 4H", "5H 6H", "AC"), EAST, "8D", EAST),
        "9D",
    ),
    "taking the lead, to cash the top heart": (
        ending(("AD 2D AH", "KH AC", "3H 4C", "5C 6C"), WEST, "KD 3D 4D", WEST),
        "AD",
    ),
    "keeping the card that takes the last trick, whose suit is the only one left": (
        ending(("AH 2S", "KH", "3H", "4H"), WEST, "AC 3C 4C", WEST),
        "2S",
    ),
}


@pytest.mark.parametrize("stop", SURE_STOPS)
def test_a_moon_that_is_nearly_made_is_stopped_by(stop, bot):
    view, card = SURE_STOPS[stop]
    assert allowed(view) == str(bot.choose_card(view)) == card


def every_deal(view):
    rng, deals = random.Random(0), {}
    while len(deals) < ph.count_deals(view):
        state = ph.sample_state(view, rng)
        deals[state.hands] = state
    return list(deals.values())


def south_can_stop_west(deals):
    """With one plan for all these deals, which South can tell apart only by the cards played."""
    if any(points for seat, points in enumerate(deals[0].points) if seat != WEST):
        return True
    if deals[0].turn is None:
        return False
    by_card = {}
    for state in deals:
        for card in ph.legal_moves(state):
            by_card.setdefault(card, []).append(state)
    lines = (
        south_can_stop_west([ph.play_card(state, card) for state in fitting])
        for card, fitting in by_card.items()
    )
    return any(lines) if deals[0].turn == SOUTH else all(lines)


def near_moon(rng, tricks_left):
    """South's turn after random play, which shows voids. West has all but a few hearts."""
    rules = ph.Rules()
    while True:
        hearts = rng.sample(tuple(rules.deck.of_suit("H")), rng.randint(2, 6))
        cards = hearts + rng.sample(
            tuple(rules.deck - rules.penalty_cards - "2C"), 16 - len(hearts)
        )
        rng.shuffle(cards)
        hands = [cards[first::4] for first in range(4)]
        taken = ["", rules.penalty_cards - cards, "", ""]
        state = ph.from_position(hands, leader=WEST, taken=taken)
        while state.turn != SOUTH or len(state.hands[SOUTH]) > tricks_left:
            state = ph.play_card(state, rng.choice(ph.legal_moves(state)))
        view = ph.view(state, SOUTH)
        if sum(view.points) == view.points[WEST] < 26 and ph.count_deals(view) <= 60:
            return view


@pytest.mark.parametrize("tricks_left", [2, 3])
def test_no_card_is_left_that_gives_up_a_stop_which_works_on_every_deal(tricks_left):
    rng, with_a_choice = random.Random(0), 0
    for _ in range(100):
        view = near_moon(rng, tricks_left)
        deals, legal = every_deal(view), ph.legal_moves(view)
        stops = {c for c in legal if south_can_stop_west([ph.play_card(d, c) for d in deals])}
        kept = set(without_blunders(view, legal))
        if stops:
            with_a_choice += len(stops) < len(legal)
            assert kept <= stops
        elif len(view.table) < 3 and len(view.outstanding.of_suit("H")) > 3:
            assert kept == set(legal)  # No stop is sure, and this trick cannot end the matter.
    assert with_a_choice >= 5


def test_a_moon_need_not_be_stopped_once_it_is_spoilt_or_if_it_wins_us_the_game():
    position = ("AH 2H", "3D", "4D", "5D"), WEST, "KH 3H 4H", WEST
    assert allowed(ending(*position)) == "AH"
    assert allowed(ending(*position, east="5H")) == "2H AH"
    assert allowed(ending(*position, ph.Rules(moon="none"))) == "2H AH"
    assert allowed(ending(*position, totals=(10, 60, 80, 50))) == "2H AH"


SURE_MOONS = {
    "overtaking with the last hearts": (
        ending(("AH 2H 4C", "5C 6C", "7C 8C", "9C TC"), WEST, "9H 3H 4H", SOUTH),
        "AH",
    ),
    "cashing the last heart before a loser": (
        ending(("2H 4C", "5C 6C", "7C 8C", "9C TC"), SOUTH, "", SOUTH),
        "2H",
    ),
    "taking a trick with no points, for the lead": (
        ending(("AD 2D AH", "KH 3C", "4C 5C", "6C 7C"), WEST, "9D 3D 4D", SOUTH),
        "AD",
    ),
    "drawing the queen with a long suit": (
        ending(("AS KS 3S 2S", "QS 3C 4C", "5C 6C 7C", "8C 9C TC"), WEST, "9S 4S 5S", SOUTH),
        "KS AS",
    ),
}


@pytest.mark.parametrize("moon", SURE_MOONS)
def test_a_sure_moon_is_made_by(moon, bot):
    view, cards = SURE_MOONS[moon]
    assert allowed(view) == cards
    assert bot.choose_card(view) in ph.CardSet(cards)


def test_a_moon_need_not_be_made_if_it_is_spoilt_or_in_doubt_or_loses_us_the_game():
    position = ("AH 2H 4C", "5C 6C", "7C 8C", "9C TC"), WEST, "9H 3H 4H", SOUTH
    assert allowed(ending(*position, east="5H")) == "2H AH"
    assert allowed(ending(("AH 2H 4C", "5H 6C", *position[0][2:]), *position[1:])) == "2H AH"
    assert allowed(ending(*position, ph.Rules(moon="none"))) == "2H AH"
    assert allowed(ending(*position, totals=(50, 10, 80, 40))) == "2H AH"
    assert allowed(ending(*position, totals=(30, 10, 80, 40))) == "AH"


def south_can_force_a_moon(state):
    if state.turn is None:
        return state.rules.penalty_cards <= state.taken[SOUTH]
    if any(pile & state.rules.penalty_cards for pile in state.taken[1:]):
        return False
    lines = (south_can_force_a_moon(ph.play_card(state, card)) for card in ph.legal_moves(state))
    return any(lines) if state.turn == SOUTH else all(lines)


@pytest.mark.parametrize("preset", ["windows", "omnibus", "hooligan"])
def test_a_moon_that_is_called_sure_is_made_against_any_defence(preset):
    rules, rng, narrowed = ph.Rules.preset(preset), random.Random(0), 0
    for _ in range(200):
        # South gets the highest cards but for its last, or sure moons would be too rare.
        cards = sorted(rng.sample(tuple(rules.deck - "2C"), 16), key=lambda card: -card.rank)
        cards[3:] = rng.sample(cards[3:], 13)
        hands = [cards[first : first + 4] for first in range(0, 16, 4)]
        taken = [ph.CardSet(filter(rules.points, rules.deck)) - cards, "", "", ""]
        state = ph.from_position(hands, rules, leader=rng.randrange(4), taken=taken)
        while state.turn != SOUTH:
            state = ph.play_card(state, rng.choice(ph.legal_moves(state)))
        kept = without_blunders(ph.view(state, SOUTH), legal := ph.legal_moves(state))
        if len(kept) < len(legal):
            narrowed += 1
            assert all(south_can_force_a_moon(ph.play_card(state, card)) for card in kept)
    assert narrowed >= 10


def second_trick(totals, plays="4D 9D 7D", rules=ph.Rules()):
    dealt, plays = "2C QS 3S 5S 7S 8S 4H 8H JH 3C 6C 9C TC", f"2C AC KC QC {plays}"
    return ph.view_from(SOUTH, dealt, rules, hand_index=3, totals=totals, plays=plays)


@pytest.mark.parametrize("plays", ["4D 9D 7D", "2S KS 4S"])
def test_the_queen_does_not_end_the_game_while_another_seat_is_ahead(bot, plays):
    behind = second_trick((30, 55, 90, 25), plays)
    assert "QS" not in allowed(behind)
    assert str(bot.choose_card(behind)) != "QS"
    assert str(bot.choose_card(second_trick((10, 55, 90, 25), plays))) == "QS"


def test_the_queen_may_go_on_the_leader_or_on_a_seat_that_survives_her():
    assert "QS" in allowed(second_trick((30, 55, 25, 90)))
    assert "QS" in allowed(second_trick((30, 55, 86, 25)))
    assert "QS" in allowed(second_trick((30, 55, 87, 25), rules=ph.Rules(reset_on_target=50)))


def test_a_last_heart_does_not_end_the_game_while_another_seat_is_ahead(bot):
    hands = ("AH 3C", "3S", "4S", "5S")
    view = ending(hands, WEST, "3D 9D 4D", WEST, totals=(40, 50, 99, 20), east="2H")
    assert allowed(view) == str(bot.choose_card(view)) == "3C"


def test_it_takes_points_rather_than_lose_the_game_for_certain(bot):
    position = ("AH 2H", "3D", "4D", "5D"), WEST, "3H KH 4H", WEST
    view = ending(*position, totals=(40, 50, 97, 20), east="5H")
    assert allowed(view) == str(bot.choose_card(view)) == "AH"
    assert str(bot.choose_card(ending(*position, totals=(20, 50, 97, 40), east="5H"))) == "2H"


def test_a_partners_points_count_toward_the_end_of_the_game():
    rules, position = ph.Rules(teams=2), (("QS 3C", "3S", "4S", "5S"), WEST, "3D 9D 4D", NORTH)
    assert allowed(ending(*position, rules, totals=(80, 60, 80, 60), east="2H")) == "3C"
