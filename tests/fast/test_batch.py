import copy
import pickle

import attrs
import numpy as np
import pytest
from hypothesis import given
from scipy import stats

import pyhearts as ph
from pyhearts import encoding, fast, testing
from tests.support.small_games import ONE_SUIT_EACH


def first_actions(batch):
    return batch.action_mask().argmax(axis=1)


def stepped(steps, n=3):
    batch = fast.Batch(n, seed=1)
    for _ in range(steps):
        batch.step(first_actions(batch))
    return batch


def test_whole_games_end_on_the_target_with_totals_that_the_rewards_add_up_to():
    batch, summed = fast.Batch(50, seed=0), np.zeros((50, 4))
    while not batch.game_over.all():
        ended = batch.game_over
        summed += batch.step(first_actions(batch), where=~batch.hand_over)
        batch.deal(where=~batch.game_over)
        assert (batch.game_over >= ended).all()
    assert np.array_equal(-summed, batch.totals)
    assert (batch.totals.max(axis=1) >= 100).all()
    batch.deal()
    assert not batch.totals.any()
    assert {batch.state(game).hand_index for game in range(50)} == {0}


def test_reset_starts_only_the_chosen_games_anew():
    batch = stepped(20)
    before = [batch.state(game) for game in range(3)]
    batch.reset(where=[False, True, False])
    assert [batch.state(game) == before[game] for game in range(3)] == [True, False, True]
    assert batch.state(1).phase is ph.Phase.PASSING


def test_the_seed_fixes_each_games_deals_whatever_the_size_of_the_batch():
    assert fast.Batch(2, seed=9).state(1) == fast.Batch(40, seed=9).state(1)
    assert fast.Batch(2, seed=9).state(1).hands != fast.Batch(2, seed=10).state(1).hands
    assert fast.Batch(1).state(0).hands != fast.Batch(1).state(0).hands


@pytest.mark.parametrize("rules", [ph.Rules(), ph.Rules(players=5, kitty="last_trick")])
def test_a_batch_starts_from_an_array_of_deals_and_shows_its_hands(rules):
    deals = [ph.new_game(rules, seed=seed).hands for seed in range(5)]
    masks = [[hand.mask for hand in hands] for hands in deals]
    batch = fast.Batch.from_deals(masks, rules, hand_index=range(5))
    assert batch.hands.tolist() == masks
    for game, hands in enumerate(deals):
        state = batch.state(game)
        assert state == ph.from_hands(hands, rules, hand_index=game, seed=state.seed)
    for _ in range(20):
        batch.step(first_actions(batch))
        assert batch.hands[0].tolist() == [hand.mask for hand in batch.state(0).hands]


C, D, H, S = (hand.mask for hand in ONE_SUIT_EACH)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ([C, D, H, H], "Game 1: .*dealt twice"),
        ([C - 1, D + 1, H, S], "Game 1: .*South 12 cards"),
        ([C, D, H, S << 1], "Game 1: "),
        ([C, D, H, -S], "Game 1: "),
        ([C, D, H], "shape"),
        ([C, D, H, float(S)], "ints"),
    ],
)
def test_a_row_that_is_no_deal_is_refused_with_the_reason(row, message):
    with pytest.raises(ph.DealError, match=message):
        fast.Batch.from_deals([[C, D, H, S], row])


def test_deals_are_fair():
    batch = fast.Batch(20_000, seed=3)
    held = np.stack([batch.observe(seat)[:, encoding.layout()["hand"]] for seat in range(4)])
    assert (held.sum(axis=0) == 1).all()
    low, high = stats.binom.interval(1 - 1e-7, 20_000, 1 / 4)
    assert low <= held.sum(axis=1).min() <= held.sum(axis=1).max() <= high


@given(
    testing.states(
        phases=["passing", "playing", "moon_choice", "hand_over"], house_rules=True, positions=True
    )
)
def test_a_state_comes_back_from_a_batch_but_for_its_earlier_hands(state):
    back = fast.Batch.from_states([state]).state(0)
    assert back.hands == state.hands
    for seat in range(state.rules.players):
        assert attrs.evolve(ph.view(back, seat), sheet=state.sheet) == ph.view(state, seat)


@pytest.mark.parametrize(
    ("steps", "action", "reason"),
    [
        (0, "other", "not_in_hand"),
        (0, encoding.ADD, "wrong_phase"),
        (1, "picked", "not_in_hand"),
        (12, "own", "wrong_opening_lead"),
        (64, 0, "wrong_phase"),
    ],
)
def test_an_illegal_action_names_the_game_and_changes_nothing(steps, action, reason):
    batch = stepped(steps)
    if isinstance(action, str):
        hands, seat = batch.state(2).hands, batch.turn[2]
        cards = {"other": min(hands[1]), "picked": min(hands[0]), "own": max(hands[seat])}
        action = cards[action].index
    before, where = pickle.dumps(batch), [steps < 64, steps < 64, True]
    with pytest.raises(ph.IllegalMoveError, match=f"Game 2, action {action}: ") as refused:
        batch.step([*first_actions(batch)[:2], action], where=where)
    assert refused.value.reason == reason
    assert pickle.dumps(batch) == before


@pytest.mark.parametrize("action", [-1, 54, 64, 2**63 - 1])
def test_an_action_out_of_range_names_the_game(action):
    batch = stepped(0)
    with pytest.raises(ph.HeartsError, match=f"Game 1: actions are 0 to 53, not {action}"):
        batch.step([first_actions(batch)[0], action, 0])


@pytest.mark.parametrize(
    "values", [[0, 1], [[0, 1, 2]], [0.0, 1.0, 2.0], ["a", "b", "c"], [0, [1], 2], [0, 1, 2**70]]
)
@pytest.mark.parametrize(
    ("method", "name"), [("step", "actions"), ("observe", "seats"), ("reset", "where")]
)
def test_arrays_of_the_wrong_shape_or_type_are_refused(method, name, values):
    with pytest.raises(ph.HeartsError, match="for each of the 3 games"):
        getattr(stepped(0), method)(**{name: values})


@pytest.mark.parametrize("seats", [-1, 4, True, [0, 1, 4], np.array([0, 0, 2**64 - 1], np.uint64)])
def test_an_observer_must_be_at_the_table(seats):
    with pytest.raises(ph.HeartsError):
        stepped(0).observe(seats)


def test_out_is_filled_if_it_fits_and_refused_if_not():
    batch, shape = stepped(30), (3, encoding.size())
    out = np.full(shape, 7, np.float32)
    assert batch.observe(out=out) is out
    assert np.array_equal(out, batch.observe())
    out.flags.writeable = False
    for bad in out, np.zeros(shape), np.zeros((2, shape[1]), np.float32), np.asfortranarray(out):
        with pytest.raises(ph.HeartsError, match="out must"):
            batch.observe(out=bad)


def test_a_copy_goes_its_own_way():
    batch = stepped(15)
    for twin in copy.copy(batch), copy.deepcopy(batch), pickle.loads(pickle.dumps(batch)):
        assert twin.state(0) == batch.state(0)
        twin.step(first_actions(twin))
        assert twin.state(0) != batch.state(0)


@pytest.mark.parametrize(
    "make",
    [
        lambda: fast.Batch(0),
        lambda: fast.Batch(1, seed=-1),
        lambda: fast.Batch(1).state(1),
        lambda: fast.Batch.from_deals([]),
        lambda: fast.Batch.from_deals([C, D, H, S]),
        lambda: fast.Batch.from_deals([[C, D, H, S]], hand_index=-1),
        lambda: fast.Batch.from_deals([[C, D, H, S]], ph.Rules(max_hands=1), hand_index=1),
        lambda: fast.Batch.from_states([]),
        lambda: fast.Batch.from_states([ph.new_game(), ph.new_game(ph.Rules(players=3))]),
        lambda: fast.Batch.from_states([ph.quit_game(ph.new_game())]),
    ],
)
def test_bad_arguments_are_refused(make):
    with pytest.raises(ph.HeartsError):
        make()
