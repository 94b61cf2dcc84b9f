"""The kitty, teams, the safe moon, the scatter and unpassable cards, on tables of a few cards."""

import itertools
import pickle

import attrs
import pytest

import pyhearts as ph
from tests.support.small_games import (
    EAST,
    NORTH,
    SOUTH,
    WEST,
    legal,
    play,
    refusal,
    rules_for,
    table,
)


def with_kitty(face_down, *hands, **options):
    removed = ph.CardSet(ph.Card) - " ".join([face_down, *hands])
    return ph.from_hands(
        hands, ph.Rules(players=len(hands), removed=removed, pass_cycle=(0,), **options)
    )


@pytest.mark.parametrize(
    ("players", "in_kitty", "hand_size"), [(3, 1, 17), (4, 4, 12), (5, 2, 10), (6, 4, 8)]
)
def test_a_kitty_is_what_an_even_deal_leaves_or_else_a_card_a_player(players, in_kitty, hand_size):
    state = ph.new_game(ph.Rules(players=players, kitty="first_trick"), seed=1)
    assert (len(state.rules.deck), state.rules.cards_in_kitty) == (52, in_kitty)
    assert (len(state.kitty), {len(hand) for hand in state.hands}) == (in_kitty, {hand_size})


@pytest.mark.parametrize(
    ("kitty", "taker", "from_trick"),
    [("first_trick", WEST, 1), ("first_points", NORTH, 2), ("last_trick", SOUTH, 3)],
)
def test_only_its_taker_sees_the_kitty_until_the_last_trick(kitty, taker, from_trick):
    state = with_kitty("QS", "2C 2H AS", "4C 2D 4S", "3C 3D 2S", kitty=kitty)
    for trick, cards in enumerate(["2C 4C 3C", "2D 3D 2H"], 1):
        state = play(state, cards)
        seeing = [seat for seat in (0, 1, 2, None) if ph.view(state, seat).kitty]
        assert (seeing, sum(state.points)) == ([taker] * (trick >= from_trick), trick - 1)
    state = play(state, "2S AS 4S")
    assert {ph.view(state, seat).kitty for seat in (0, 1, 2, None)} == {ph.CardSet("QS")}
    assert (state.kitty_taker, state.points[taker]) == (taker, 13 + (taker == NORTH))


def test_a_kitty_without_points_before_it_goes_with_the_last_trick():
    state = play(with_kitty("QS", "2C 2D", "4C 3D", "3C 4D", kitty="first_points"), "2C 4C 3C")
    assert state.kitty_taker is None
    state = play(state, "3D 4D 2D")
    assert (state.kitty_taker, state.sheet[-1]) == (2, ph.SheetRow((13, 13, 0), (13, 13, 0), 2))


def test_a_heart_in_the_kitty_does_not_break_hearts():
    state = play(
        with_kitty("3H", "2C 2D 5D", "4C 2H 3D", "3C 4D 6D", kitty="first_trick"), "2C 4C 3C"
    )
    assert (state.hearts_broken, legal(state), state.taken[1]) == (
        False,
        "3D",
        ph.CardSet("2C 3C 4C"),
    )


def test_the_lowest_club_in_any_hand_opens():
    state = with_kitty("2C 3C", "5C 2H", "4C 6C", "7C 2D", kitty="last_trick")
    assert (state.turn, legal(state)) == (1, "4C")
    assert ph.why_illegal(state, "6C").reason is ph.Reason.WRONG_OPENING_LEAD


# South takes the first trick with a heart in it, and North the second with the queen.
SHARED = ("AC 2D", "2H 4D", "2C AD", "3C QS")
SHARED_PLAY = "2C 3C AC 2H 2D 4D AD QS"


@pytest.mark.parametrize(
    ("options", "scores", "shooter"),
    [
        ({}, (1, 0, 13, 0), None),
        ({"teams": 2}, (0, 14, 0, 14), NORTH),
        ({"teams": 2, "moon": "subtract"}, (-14, 0, -14, 0), NORTH),
        ({"teams": 2, "sun": True}, (0, 28, 0, 28), NORTH),
        ({"teams": 2, "card_points": {"2H": 5, "QS": 5}}, (0, 10, 0, 10), SOUTH),
        ({"teams": 2, "team_moon": False}, (14, 0, 14, 0), None),
        ({"teams": 2, "team_moon": False, "no_tricks_bonus": -5}, (14, -5, 14, -5), None),
        # North takes the only penalty card, but South's trick is no part of that moon.
        (
            {"teams": 2, "team_moon": False, "sun": True, "card_points": {"QS": 9}},
            (0, 9, 0, 9),
            NORTH,
        ),
    ],
)
def test_a_team_is_scored_as_one_player(options, scores, shooter):
    state = play(table(*SHARED, points_on_first_trick=True, **options), SHARED_PLAY)
    assert state.sheet == (ph.SheetRow(scores, scores, shooter),)


def test_both_partners_win_and_earn_a_perfect_and_are_no_tie():
    state = table(*SHARED, points_on_first_trick=True, teams=2, target=14, ties="play_on")
    state = play(state, SHARED_PLAY)
    assert (state.winners, state.points) == ((SOUTH, NORTH), (1, 0, 13, 0))
    assert [ph.achievement(state, seat) for seat in range(4)] == ["perfect", None] * 2


def test_a_seats_team_is_every_seat_with_its_remainder():
    assert ph.Rules(players=6, teams=2).team(3) == (1, 3, 5)
    assert ph.Rules(players=6, teams=3).team(3) == (0, 3)
    assert ph.Rules().team(3) == (3,)


def test_partners_cannot_start_on_different_totals():
    assert refusal(table, *SHARED, teams=2, totals=(1, 0, 2, 0)) == (
        "DealError: totals must be the same for partners, and (1, 0, 2, 0) are not."
    )


@pytest.mark.parametrize(
    ("totals", "options", "scores"),
    [
        ((0, 0, 0), {}, (0, 13, 13)),
        ((10, 90, 0), {}, (0, 13, 13)),  # Adding ends the game, and the shooter wins it.
        ((13, 90, 0), {}, (0, 13, 13)),  # A shared win is a win.
        ((14, 90, 0), {}, (-13, 0, 0)),
        ((14, 87, 0), {"reset_on_target": 50}, (0, 13, 13)),  # The reset keeps the game going.
        ((50, 90, 0), {"ties": "play_on"}, (-13, 0, 0)),
        ((14, 0, 0), {"max_hands": 1}, (-13, 0, 0)),
    ],
)
def test_a_safe_moon_subtracts_only_if_adding_would_lose_the_game(totals, options, scores):
    state = play(table("AC", "2C", "QS", moon="safe", totals=totals, **options), "2C QS AC")
    assert (state.sheet[-1].scores, state.history[0].moon_choice) == (scores, None)


def test_score_hand_takes_a_choice_for_a_safe_moon():
    state = play(table("AC", "2C", "QS", moon="safe"), "2C QS AC")
    assert ph.score_hand(state.tricks, state.rules, moon_choice="subtract") == (-13, 0, 0)
    assert "must choose" in refusal(ph.score_hand, state.tricks, state.rules)


SUITS = ("2C 3C 4C", "2D 3D 4D", "2H 3H 4H", "2S 3S 4S")


def test_a_scatter_sends_the_cards_to_the_left_in_the_order_given():
    state = table(*SUITS, pass_cycle=("scatter",))
    assert (state.pass_route, state.pass_offset) == ((1, 2, 3), 1)
    for seat, cards in enumerate(
        ["4C 2C 3C", ph.CardSet(SUITS[1]), set(SUITS[2].split()), SUITS[3]]
    ):
        state = ph.apply_pass(state, seat, cards)
    view = ph.view(state, SOUTH)
    assert view.hand == view.received == ph.CardSet("4D 3H 2S")
    assert repr(view.passed_to) == repr({"2C": NORTH, "3C": EAST, "4C": WEST})
    assert repr(view.received_from) == repr({"4D": WEST, "3H": NORTH, "2S": EAST})
    assert (view.passed_to["4♣"], ph.Card("5C") in view.passed_to, len(view.passed_to)) == (
        1,
        False,
        3,
    )
    assert pickle.loads(pickle.dumps(view.passed_to)) == dict(view.passed_to)
    with pytest.raises(TypeError):
        view.passed_to["4C"] = 2


def test_a_scatter_is_not_given_as_a_mapping_whose_seats_would_be_ignored():
    state, by_card = table(*SUITS, pass_cycle=("scatter",)), {"2C": EAST, "3C": NORTH, "4C": WEST}
    for error in refusal(ph.apply_pass, state, SOUTH, by_card), refusal(ph.Move, SOUTH, by_card):
        assert "Give a pass as a list of cards, not as a mapping." in error
    assert ph.view(state, SOUTH).passed_to.get("no card") is None


def test_a_changed_copy_of_a_view_has_the_route_of_its_own_rules():
    view = attrs.evolve(ph.view(ph.new_game(seed=7), SOUTH), rules=ph.Rules(pass_count=2))
    assert (view.pass_route, len(list(ph.legal_passes(view)))) == ((1, 1), 78)


def test_a_scatter_is_legal_in_every_order():
    view = ph.view(table(*SUITS, pass_cycle=("scatter",)), SOUTH)
    assert list(ph.legal_passes(view)) == list(itertools.permutations(view.hand))


def test_an_unpassable_card_stays_in_its_hand():
    state = table(*SUITS, pass_cycle=(1,), pass_count=2, unpassable="2C")
    assert list(ph.legal_passes(ph.view(state, SOUTH))) == [ph.CardSet("3C 4C")]
    assert refusal(ph.apply_pass, state, SOUTH, "2C 3C") == (
        "IllegalMoveError: South may not pass 2♣ under these rules."
    )
    assert "not in their hand" in refusal(ph.apply_pass, state, SOUTH, "2C 2D")


def test_a_route_has_a_distance_for_each_card_of_the_pass():
    rules = ph.Rules(players=5, pass_cycle=(-1, "scatter", 0), pass_count=2)
    assert [rules.pass_route(hand) for hand in range(4)] == [(4, 4), (1, 2, 3, 4), (), (4, 4)]
    assert [rules.pass_offset(hand) for hand in range(3)] == [4, 1, 0]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"kitty": "first"}, "kitty must be 'first_trick', 'first_points', 'last_trick' or None"),
        ({"kitty_size": 4}, "kitty_size needs a kitty"),
        ({"kitty": "last_trick", "kitty_size": 3}, "52 cards, less a kitty of 3, cannot be dealt"),
        ({"kitty": "last_trick", "kitty_size": 16}, "A kitty of 16 could hold every club"),
        ({"kitty": "last_trick", "opening": "any_club"}, "does not go with opening='any_club'"),
        ({"teams": 3}, "4 players cannot form 3 teams"),
        ({"teams": 3, "players": 3}, "3 players cannot form 3 teams"),
        ({"team_moon": False}, "team_moon=False needs `teams`"),
        ({"pass_cycle": ("left",)}, "A word in pass_cycle must be 'scatter'"),
        ({"unpassable": ph.Rules().penalty_cards}, "could leave a hand only 0 others"),
        ({"scoring": "gong_zhu"}, "scoring must be a function"),
        ({"scoring": sum, "moon": "safe"}, "moon='safe' does not go with `scoring`"),
    ],
)
def test_house_rules_that_make_no_sense_are_refused_with_the_cause(options, cause):
    with pytest.raises(ph.RulesError) as caught:
        ph.Rules(**options)
    assert cause in str(caught.value)


def test_a_hand_need_only_be_large_enough_for_the_passes_that_are_made():
    hands = ("2C 2H", "3C 3H", "4C 4H", "5C 5H")
    assert rules_for(*hands, pass_count=3).hand_size == 2
    assert refusal(rules_for, *hands, pass_cycle=(0, "scatter")) == (
        "RulesError: A scatter passes 3, but a hand holds only 2."
    )


@pytest.mark.parametrize(("players", "removed"), [(3, "2C"), (4, ""), (5, "2C 2D")])
def test_a_preset_removes_the_cards_that_suit_the_table(players, removed):
    rules = ph.Rules.preset("black_maria", players=players)
    assert (ph.CardSet(ph.Card) - rules.deck, rules.points("KS")) == (ph.CardSet(removed), 10)
