"""From one hand to the next, the end of a game, and what it earned."""

import pytest

import pyhearts as ph
from tests.support.small_games import (
    EAST,
    NORTH,
    ONE_SUIT_EACH,
    SOUTH,
    WEST,
    play,
    play_out,
    refusal,
    table,
)

# Two tricks, in which West takes Q♠ and North takes 2♥.
HANDS = ("2C 2H", "AC 2D", "3C AD", "QS 3D")


def after_a_hand(totals=None, **options):
    """The state after a hand that scores 0, 13, 1, 0."""
    state = table(*HANDS, totals=totals, points_on_first_trick=True, **options)
    return play(state, "2C AC 3C QS 2D AD 3D 2H")


@pytest.mark.parametrize(
    ("before", "options", "after", "winners"),
    [
        ((50, 86, 98, 60), {}, (50, 99, 99, 60), ()),
        ((50, 87, 0, 60), {}, (50, 100, 1, 60), (NORTH,)),
        ((50, 99, 99, 60), {}, (50, 112, 100, 60), (SOUTH,)),
        ((9, 37, 9, 8), {"target": 50}, (9, 50, 10, 8), (EAST,)),
        ((5, 90, 4, 60), {}, (5, 103, 5, 60), (SOUTH, NORTH)),
        ((5, 90, 4, 60), {"ties": "play_on"}, (5, 103, 5, 60), ()),
        ((5, 90, 9, 10), {"ties": "play_on"}, (5, 103, 10, 10), (SOUTH,)),
        ((5, 120, 5, 60), {"ties": "play_on"}, (5, 133, 6, 60), (SOUTH,)),
        ((5, 87, 9, 60), {"reset_on_target": 50}, (5, 50, 10, 60), ()),
        ((5, 88, 9, 60), {"reset_on_target": 50}, (5, 101, 10, 60), (SOUTH,)),
        ((5, 87, 9, 60), {"reset_on_target": 0}, (5, 0, 10, 60), ()),
        ((60, 99, 99, 70), {"reset_on_target": 50}, (60, 112, 50, 70), (NORTH,)),
        ((100, 5, 5, 9), {"reset_on_target": 50, "ties": "play_on"}, (100, 18, 6, 9), (NORTH,)),
        ((0, 0, 0, 0), {"max_hands": 2}, (0, 13, 1, 0), ()),
        ((0, 0, 0, 1), {"max_hands": 2, "hand_index": 1}, (0, 13, 1, 1), (SOUTH,)),
        ((0, 0, 0, 0), {"max_hands": 1, "ties": "play_on"}, (0, 13, 1, 0), (SOUTH, EAST)),
    ],
)
def test_the_game_ends_on_the_target_and_the_lowest_total_wins(before, options, after, winners):
    state = after_a_hand(before, **options)
    assert state.sheet == (ph.SheetRow((0, 13, 1, 0), after, None),)
    assert (state.totals, state.winners) == (after, winners)
    assert state.phase == ("game_over" if winners else "hand_over")


def test_a_new_game_starts_from_nothing_and_passes_left():
    state = ph.new_game(seed=1)
    assert (state.hand_index, state.pass_offset, state.totals, state.sheet) == (0, 1, (0,) * 4, ())


def test_max_hands_counts_the_hands_played():
    assert play_out(ph.next_hand(after_a_hand(max_hands=2), HANDS)).phase == "game_over"


def test_a_finished_hand_stays_in_view_until_the_next_is_dealt():
    over = after_a_hand()
    assert (len(over.tricks), over.points, over.hearts_broken) == (2, (0, 13, 1, 0), True)
    assert (over.hand_index, over.leader, over.turn, over.waiting_for) == (0, None, None, ())
    fresh = ph.next_hand(over, HANDS)
    assert (fresh.tricks, fresh.points, fresh.hearts_broken) == ((), (0, 0, 0, 0), False)
    assert (fresh.hand_index, fresh.sheet, fresh.totals) == (1, over.sheet, over.totals)


def test_without_a_seed_each_deal_must_be_given():
    assert refusal(ph.next_hand, after_a_hand()) == (
        "DealError: This game has no seed, so give the deal: next_hand(state, hands)."
    )


def test_quitting_leaves_the_hand_unscored_and_the_lowest_totals_win():
    state = play(ph.next_hand(after_a_hand(), HANDS), "2C AC 3C QS 2D")
    ended = ph.quit_game(state)
    assert (ended.phase, ended.totals, ended.winners) == ("game_over", (0, 13, 1, 0), (SOUTH, EAST))
    assert (ended.table, ended.turn, ended.hands[WEST]) == ((), None, ph.CardSet("2D"))
    assert list(ph.replay(ended))[-2:] == [state, ended]
    assert refusal(ph.quit_game, ended) == (
        "IllegalMoveError: There is nothing to quit: the game is over."
    )


@pytest.mark.parametrize(
    ("start", "winners"),
    [({}, ()), ({"totals": (3, 2, 3, 3)}, (WEST,)), ({"hand_index": 1}, (0, 1, 2, 3))],
)
def test_nobody_wins_a_quit_game_unless_a_hand_was_finished_or_carried_in(start, winners):
    assert ph.quit_game(table(*HANDS, **start)).winners == winners


def earned(state):
    return [ph.achievement(state, seat) for seat in range(4)]


def test_four_moons_are_a_perfect_game_of_0_104_104_104():
    state = play_out(ph.from_hands(ONE_SUIT_EACH, ph.Rules(pass_cycle=[0])))
    for _ in range(3):
        assert earned(state) == [None] * 4
        state = play_out(ph.next_hand(state, ONE_SUIT_EACH))
    assert state.totals == (0, 104, 104, 104)
    assert earned(state) == [ph.Achievement.PERFECT, None, None, None]


def test_winning_with_0_in_every_row_is_a_victory_for_each_who_does():
    assert earned(after_a_hand(target=13)) == ["victory", None, None, "victory"]


def test_one_moon_among_clean_hands_is_a_victory_and_no_more():
    state = ph.next_hand(after_a_hand(target=20), ("AC AD", "2C 2D", "3C 2H", "QS 3D"))
    assert earned(play(state, "2C 3C QS AC AD 2D 2H 3D")) == ["victory", None, None, None]


@pytest.mark.parametrize(
    "state",
    [
        ph.quit_game(after_a_hand()),
        ph.quit_game(after_a_hand(target=13, ties="play_on")),
        after_a_hand(max_hands=1),
        after_a_hand(target=13, hand_index=1),
        after_a_hand((0, 87, 0, 0)),
        after_a_hand(target=13, no_tricks_bonus=-5),
    ],
)
def test_a_win_earns_nothing_if_quit_cut_short_taken_up_part_way_or_not_all_zeros(state):
    assert SOUTH in state.winners
    assert earned(state) == [None] * 4


def test_replay_gives_every_state_with_the_passes_in_seat_order():
    first = table("2C", "3C", "4C", "2H", pass_cycle=[1])
    state = ph.apply_pass(ph.apply_pass(first, EAST, "2H"), WEST, "3C")
    assert list(ph.replay(state)) == [first, ph.apply_pass(first, WEST, "3C"), state]
    assert len(list(ph.replay(play_out(state)))) == 1 + 4 + 4
