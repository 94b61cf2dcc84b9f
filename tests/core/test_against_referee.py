"""The library and a plain referee play the same games, and must agree on everything."""

import copy
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import pyhearts as ph
from pyhearts.testing import deals, games, states
from tests.support.referee import CARDS, Referee


def codes(cards):
    return [str(card) for card in cards]


def referee_for(first):
    return Referee(first.rules, first.hands, first.hand_index, first.totals)


def check_agreement(state, referee):
    playing = referee.phase == "playing"
    assert state.phase == referee.phase
    assert (state.hand_index, list(state.pass_route)) == (referee.hand_index, referee.route)
    assert state.pass_offset == [*referee.route, 0][0]
    assert (codes(state.kitty), state.kitty_taker) == (referee.kitty, referee.kitty_taker)
    assert list(state.waiting_for) == referee.waiting_for()
    assert state.turn == (referee.waiting_for()[0] if playing else None)
    assert state.leader == (referee.leader if playing else None)
    assert [set(codes(hand)) for hand in state.hands] == [set(hand) for hand in referee.hands]
    assert codes(state.table) == referee.table
    assert [(t.leader, codes(t.cards), t.winner, t.points) for t in state.tricks] == referee.tricks
    assert state.hearts_broken is referee.broken()
    assert list(state.points) == referee.points()
    assert [(row.scores, row.totals, row.shooter) for row in state.sheet] == referee.sheet
    assert (list(state.totals), list(state.winners)) == (referee.totals, referee.winners)
    assert codes(ph.legal_moves(state)) == [c for c, fault in referee.faults().items() if not fault]
    taken, voids = state.taken, state.voids
    for seat in referee.seats:
        assert ph.achievement(state, seat) == referee.achievement(seat)
        assert set(codes(taken[seat])) == set(referee.taken(seat))
        assert voids[seat] == referee.voids(seat)


def follow(referee, before, after):
    """Has the referee make the move that leads from one state to the next."""
    if after.was_quit:
        referee.quit()
    elif before.phase is ph.Phase.HAND_OVER:
        referee.deal(after.hands)
    elif before.phase is ph.Phase.PASSING:
        seat = before.waiting_for[0]
        passed_to = ph.view(after, seat).passed_to
        in_order = sorted(passed_to, key=lambda card: (passed_to[card] - seat) % len(after.hands))
        referee.pass_cards(seat, codes(in_order))
    elif before.phase is ph.Phase.PLAYING:
        referee.play(str(*before.hands[before.turn] - after.hands[before.turn]))
    else:
        referee.score("add" if after == ph.choose_moon(before, "add") else "subtract")


@given(games() | games(house_rules=True))
def test_the_referee_agrees_with_every_state_of_a_finished_game(last):
    history = ph.replay(last)
    state = next(history)
    referee = referee_for(state)
    for after in history:
        follow(referee, state, after)
        check_agreement(state := after, referee)
    assert referee.phase == "game_over"


def in_phase(phase):
    return precondition(lambda machine: machine.referee.phase == phase)


class Table(RuleBasedStateMachine):
    """Games in which anyone tries anything at any time, and moves are taken back."""

    @initialize(state=states(phases=["playing", "passing"], house_rules=True))
    def sit_down(self, state):
        self.state = next(ph.replay(state))
        self.referee = referee_for(self.state)
        self.kept = []

    def refused(self, reason, move, *arguments, **keywords):
        before = pickle.dumps(self.state)
        with pytest.raises(ph.IllegalMoveError) as caught:
            move(self.state, *arguments, **keywords)
        assert caught.value.reason == reason
        assert pickle.dumps(self.state) == before

    def try_pass(self, seat, cards):
        if fault := self.referee.pass_fault(seat, cards):
            self.refused(fault, ph.apply_pass, seat, cards)
        else:
            self.state = ph.apply_pass(self.state, seat, cards)
            self.referee.pass_cards(seat, cards)

    def try_card(self, seat, card):
        fault = self.referee.faults()[card]
        if fault != "wrong_phase" and seat not in self.referee.waiting_for():
            fault = "out_of_turn"
        error = ph.why_illegal(ph.view(self.state, seat), card)
        assert (error and error.reason) == fault
        if fault:
            self.refused(fault, ph.play_card, card, seat=seat)
        else:
            self.state = ph.play_card(self.state, card, seat=seat)
            self.referee.play(card)

    @precondition(lambda machine: machine.referee.phase in ("passing", "playing"))
    @rule(moves=st.sampled_from([1, 2, 3, 7, 25, 60, 60]), rng=st.randoms(use_true_random=True))
    def make_legal_moves(self, moves, rng):
        referee = self.referee
        for _ in range(moves):
            if referee.phase == "passing":
                seat = rng.choice(referee.waiting_for())
                self.try_pass(seat, rng.sample(referee.hands[seat], len(referee.route)))
            elif referee.phase == "playing":
                allowed = [card for card, fault in referee.faults().items() if not fault]
                self.try_card(referee.waiting_for()[0], rng.choice(allowed))

    @rule(rng=st.randoms(use_true_random=True))
    def try_anything(self, rng):
        referee = self.referee
        for seat in referee.seats:
            source = rng.choice([referee.hands[seat] or CARDS, CARDS])
            size = max(len(referee.route), 1) + rng.choice([0, 0, 1, -1])
            self.try_pass(seat, rng.sample(source, min(size, len(source))))
            self.try_card(seat, rng.choice(source))
        if referee.phase != "moon_choice":
            self.refused("wrong_phase", ph.choose_moon, "add")
        if referee.phase != "hand_over":
            self.refused("wrong_phase", ph.next_hand)
        if referee.phase == "game_over":
            self.refused("wrong_phase", ph.quit_game)

    @in_phase("moon_choice")
    @rule(choice=st.sampled_from(["add", "subtract"]))
    def choose_moon(self, choice):
        self.state = ph.choose_moon(self.state, choice)
        self.referee.score(choice)

    @in_phase("hand_over")
    @rule(data=st.data())
    def deal(self, data):
        hands = data.draw(st.none() | deals(self.state.rules))
        self.state = ph.next_hand(self.state, hands)
        self.referee.deal(hands or self.state.hands)

    @precondition(lambda machine: machine.referee.phase != "game_over")
    @rule()
    def keep_this_state_and_quit_a_copy(self):
        self.kept.append((self.state, copy.deepcopy(self.referee)))
        referee = copy.deepcopy(self.referee)
        referee.quit()
        check_agreement(ph.quit_game(self.state), referee)

    @precondition(lambda machine: machine.kept and machine.referee.phase == "game_over")
    @rule()
    def go_back_to_a_kept_state(self):
        self.state, self.referee = self.kept.pop()

    @invariant()
    def the_two_agree(self):
        check_agreement(self.state, self.referee)

    @invariant()
    def each_seat_sees_its_own_cards(self):
        for seat in self.referee.seats:
            view = ph.view(self.state, seat)
            assert set(codes(view.hand)) == set(self.referee.hands[seat])
            assert set(codes(view.passed)) == set(self.referee.passes.get(seat, ()))
            assert set(codes(view.received)) == set(self.referee.received[seat])
            givers = {str(card): giver for card, giver in view.received_from.items()}
            assert givers == self.referee.received[seat]
            assert codes(view.kitty) == (seen := self.referee.kitty_seen_by(seat))
            held = [card for hand in self.referee.hands for card in hand] + self.referee.kitty
            assert view.outstanding == ph.CardSet(held) - seen - self.referee.hands[seat]
            assert list(view.hand_sizes) == [len(hand) for hand in self.referee.hands]

    @invariant()
    def a_spectator_sees_the_kitty_only_at_the_end(self):
        assert codes(ph.view(self.state, None).kitty) == self.referee.kitty_seen_by(None)


TestTable = Table.TestCase
TestTable.settings = settings(stateful_step_count=40)
