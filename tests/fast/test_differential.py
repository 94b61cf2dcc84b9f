"""The compiled engine is the core's twin: the same legal sets, winners and scores, card by card."""

import random

import numpy as np
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from numba import njit

import pyhearts as ph
from pyhearts import encoding, fast, testing
from pyhearts.core.scoring import possible_shooters
from pyhearts.fast import scoring
from pyhearts.fast.position import piles_at, void_suits
from pyhearts.fast.rules import distinct_cards as distinct_masks
from pyhearts.knowledge.inference import distinct_cards

rngs = st.integers(0, 2**32).map(random.Random)


def greedy_or_random(rng):
    """Seats that always play high, among others that play low, shoot many moons."""
    greedy = rng.randrange(3)
    if rng.random() < 0.5:
        return lambda _, options: rng.choice(options)
    return lambda seat, options: (max if seat == greedy else min)(options, key=lambda a: a % 13)


@njit
def compiled_distinct_cards(rules, cards, live):
    return distinct_masks(rules, cards, live)


def assert_same_position(rules, position, state):
    assert fast.legal_mask(rules, position) == ph.CardSet(ph.legal_moves(state)).mask
    assert position.table == ph.CardSet(state.table).mask
    assert state.turn in (position.turn, None)
    assert position.kitty == state.kitty.mask
    if state.turn is not None:
        live = position.in_hands | position.table
        live |= 0 if position.kitty_taker == state.turn else position.kitty
        distinct = compiled_distinct_cards(rules, fast.legal_mask(rules, position), live)
        assert distinct == distinct_cards(ph.view(state, state.turn)).mask
    seats = zip(state.hands, state.taken, state.voids, strict=True)
    for seat, (hand, taken, voids) in enumerate(seats):
        assert fast.hand_of(position, seat) == hand.mask
        assert fast.taken_by(rules, position, seat) == taken.mask
        suits = void_suits(position, seat)
        assert {suit for bit, suit in enumerate(ph.Suit) if suits >> bit & 1} == voids


@settings(max_examples=2 * settings().max_examples)
@given(testing.states(phases="playing", house_rules=True, positions=True), rngs)
def test_the_blocks_follow_the_core_card_by_card(state, rng):
    rules, position = fast.pack(state)
    choose = greedy_or_random(rng)
    while state.phase is ph.Phase.PLAYING:
        assert_same_position(rules, position, state)
        assert position == fast.pack(state)[1]
        card = choose(state.turn, [card.index for card in ph.legal_moves(state)])
        state = ph.play_card(state, ph.Card.from_index(card))
        position = fast.play(rules, position, card)
    assert_same_position(rules, position, state)
    for choice in "add", "subtract":
        seats = range(state.rules.players)
        scores = tuple(fast.score(rules, position, seat, choice == "subtract") for seat in seats)
        if not state.gone:
            assert scores == ph.score_hand(state.tricks, state.rules, moon_choice=choice)
        elif state.rules.moon != "safe":
            scored = ph.choose_moon(state, choice) if state.waiting_for else state
            assert scores == scored.sheet[-1].scores


def assert_same_game(batch, state, picked):
    turn = state.waiting_for[0] if state.waiting_for else -1
    assert batch.turn.tolist() == [turn]
    assert batch.totals.tolist() == [list(state.totals)]
    assert batch.hand_over[0] == (turn == -1)
    assert batch.game_over[0] == (state.phase is ph.Phase.GAME_OVER)
    mover = ph.view(state, max(turn, 0))
    assert np.array_equal(batch.action_mask()[0], encoding.action_mask(mover, picked))
    assert np.array_equal(batch.observe()[0], encoding.encode(mover, picked))
    other = (turn + 1 + len(state.tricks) % (state.rules.players - 1)) % state.rules.players
    assert np.array_equal(batch.observe(other)[0], encoding.encode(ph.view(state, other)))


def take(state, picked, action):
    seat = state.waiting_for[0]
    if state.phase is ph.Phase.MOON_CHOICE:
        return ph.choose_moon(state, "add" if action == encoding.ADD else "subtract"), []
    cards = [*picked, ph.Card.from_index(action)]
    if state.phase is ph.Phase.PLAYING:
        return ph.play_card(state, *cards), []
    if len(cards) < len(state.pass_route):
        return state, cards
    return ph.apply_pass(state, seat, cards), []


@settings(max_examples=2 * settings().max_examples)
@given(
    testing.states(phases=["passing", "playing", "moon_choice"], house_rules=True, positions=True),
    rngs,
)
def test_a_batch_follows_the_core_through_this_hand_and_the_next(state, rng):
    batch, picked, choose = fast.Batch.from_states([state], seed=0), [], greedy_or_random(rng)
    for _ in range(2):
        while state.waiting_for:
            assert_same_game(batch, state, picked)
            action = choose(state.waiting_for[0], np.flatnonzero(batch.action_mask()[0]).tolist())
            rewards = batch.step([action])
            state, picked = take(state, picked, action)
            scores = [0] * state.rules.players if state.waiting_for else state.sheet[-1].scores
            assert np.array_equal(-rewards[0], np.float32(scores))
        assert_same_game(batch, state, picked)
        assert batch.state(0).sheet == state.sheet[-1:]
        if state.phase is ph.Phase.GAME_OVER:
            break
        batch.deal()
        state = ph.next_hand(state, batch.state(0).hands)
        assert batch.state(0).hand_index == state.hand_index


@given(testing.games(house_rules=True))
def test_a_batch_ends_hands_and_games_as_the_core_does(last):
    """Whole games from the strategies hold the moons, suns, ties and resets that chance misses."""
    for before, move in ph.replay_moves(last):
        if not (after := ph.apply_move(before, move)).is_scored:
            continue
        choices = {"add": encoding.ADD, "subtract": encoding.SUBTRACT}
        action = choices.get(move.choice) or move.choice.index
        batch = fast.Batch.from_states([before, after])
        rewards = batch.step([action, 0], where=[True, False])
        assert np.array_equal(-rewards[0], np.float32(after.sheet[-1].scores))
        assert batch.totals[0].tolist() == list(after.totals)
        assert batch.game_over.tolist() == [after.phase is ph.Phase.GAME_OVER] * 2
        assert batch.state(0).sheet == batch.state(1).sheet == after.sheet[-1:]


@njit
def shooters_at(rules, position):
    return scoring.possible_shooters(rules, piles_at(rules, position))


@settings(max_examples=300)
@given(testing.states(phases="playing", house_rules=True, positions=True))
def test_the_same_seats_can_still_shoot_the_moon_as_in_the_core(state):
    assume(state.rules.scoring is None)
    piles = tuple(
        pile.mask | (state.kitty.mask if seat == state.kitty_taker else 0)
        for seat, pile in enumerate(state.taken)
    )
    seats = possible_shooters(piles, state.rules)
    assert shooters_at(*fast.pack(state)) == sum(1 << seat for seat in seats)
