import copy
import pickle
import random

import pytest

import pyhearts as ph
from pyhearts.knowledge import events as events_module
from tests.support.random_games import random_game, states_from, with_quits
from tests.support.small_games import play


class Client:
    """Keeps a table from events alone."""

    def __init__(self, seat):
        self.seat, self.cursor, self.winners = seat, 0, ()

    def apply(self, event):
        self.cursor += 1
        match event:
            case ph.GameStarted(rules, totals, sheet):
                self.rules, self.totals, self.sheet = rules, totals, sheet
            case ph.HandDealt(hand_index, pass_offset, hand):
                self.hand_index, self.pass_offset, self.hand = hand_index, pass_offset, hand
                self.passed = self.received = ph.CardSet()
                self.hand_sizes = [self.rules.hand_size] * self.rules.players
                self.points = [0] * self.rules.players
                self.table, self.players, self.tricks = (), (), ()
            case ph.PassChosen(cards):
                self.passed = cards
            case ph.PassesExchanged(passed, received):
                self.hand, self.received = self.hand - passed | received, received
            case ph.CardPlayed(seat, card):
                self.hand -= [card]
                self.hand_sizes[seat] -= 1
                self.table, self.players = (*self.table, card), (*self.players, seat)
            case ph.TrickTaken(trick):
                self.points[trick.winner] += trick.points
                self.table, self.players, self.tricks = (), (), (*self.tricks, trick)
            case ph.HandScored(row):
                self.totals, self.sheet = row.totals, (*self.sheet, row)
            case ph.GameEnded(winners):
                for seat, card in zip(self.players, self.table, strict=True):
                    self.hand_sizes[seat] += 1
                    self.hand |= [card] if seat == self.seat else []
                self.winners, self.table = winners, ()

    def catch_up(self, state):
        for event in ph.events(state, self.seat, self.cursor):
            self.apply(event)

    def assert_shows(self, view):
        own = ["hand", "passed", "received"]
        public = ["rules", "hand_index", "pass_offset", "table", "tricks", "sheet", "totals"]
        for name in [*own, *public, "winners"]:
            hidden = self.seat is None and name in own
            assert getattr(self, name) == (ph.CardSet() if hidden else getattr(view, name)), name
        assert (tuple(self.points), tuple(self.hand_sizes)) == (view.points, view.hand_sizes)


@pytest.mark.parametrize("seed", range(30))
def test_a_client_that_applies_each_new_event_shows_what_the_view_does(seed):
    states = random_game(seed, small=seed >= 6, hands=4)
    client = Client([None, 0, 1, 2][seed % 4])
    for number, state in enumerate(states):
        client.catch_up(state)
        client.assert_shows(ph.view(state, client.seat or 0))
        if state.phase is not ph.Phase.GAME_OVER and (seed + number) % 7 == 0:
            quitter, ended = copy.deepcopy(client), ph.quit_game(state)
            quitter.catch_up(ended)
            quitter.assert_shows(ph.view(ended, client.seat or 0))


def test_rows_that_were_carried_in_come_with_the_first_event():
    row = ph.SheetRow((20, 6, 0, 0), (20, 6, 0, 0), None)
    state = ph.from_hands(ph.new_game(seed=1).hands, hand_index=3, sheet=[row])
    while cards := ph.legal_moves(state):
        state = ph.play_card(state, cards[0])
    client = Client(1)
    client.catch_up(state)
    client.assert_shows(ph.view(state, 1))
    assert client.sheet[0] == row


@pytest.mark.parametrize("seed", range(12))
def test_the_events_only_ever_grow(seed):
    for seat in (None, seed % 3):
        before = ()
        for state in random_game(seed, small=True, hands=3):
            now, *after_quitting = (ph.events(each, seat) for each in with_quits([state]))
            assert now[: len(before)] == before
            assert all(later[:-1] == now and later[-1].was_quit for later in after_quitting)
            before = now


@pytest.mark.parametrize("seed", range(12))
def test_since_leaves_out_that_many_events(seed):
    state = random_game(seed, small=True, hands=6)[-1]
    for seat in (None, seed % 3):
        every = ph.events(state, seat)
        for since in range(len(every) + 2):
            assert ph.events(state, seat, since) == every[since:]


def test_a_recent_cursor_does_not_take_the_tricks_of_earlier_hands_again(monkeypatch):
    state = ph.new_game(ph.Rules(pass_cycle=(0,), target=1000), seed=1)
    for _ in range(5):
        while cards := ph.legal_moves(state):
            state = ph.play_card(state, cards[0])
        state = ph.next_hand(state)
    cursor = len(ph.events(state))
    monkeypatch.setattr(events_module, "TrickTaken", None)
    assert ph.events(play(state, "2C"), None, cursor) == (ph.CardPlayed(state.turn, ph.Card("2C")),)


def test_a_whole_game_as_one_seat_sees_it():
    hands = ["2C QS", "3C 2H", "4C 3H"]
    removed = ph.CardSet(ph.Card) - " ".join(hands)
    rules = ph.Rules(players=3, removed=removed, pass_count=1, max_hands=1)
    state = ph.from_hands(hands, rules)
    for seat, card in (2, "3H"), (1, "2H"):
        state = ph.apply_pass(state, seat, card)
    assert ph.events(state, 0, 2) == ph.events(state, None, 2) == ()
    state = play(ph.apply_pass(state, 0, "QS"), "2C 3C 4C 2H 3H QS")
    cards = tuple(map(ph.Card, ["2C", "3C", "4C", "2H", "3H", "QS"]))
    assert ph.events(state, 0) == (
        ph.GameStarted(rules, (0, 0, 0), ()),
        ph.HandDealt(0, 1, ph.CardSet("2C QS")),
        ph.PassChosen(ph.CardSet("QS")),
        ph.PassesExchanged(ph.CardSet("QS"), ph.CardSet("3H")),
        *map(ph.CardPlayed, (0, 1, 2), cards[:3]),
        ph.TrickTaken(ph.Trick(0, cards[:3], 2, 0)),
        *map(ph.CardPlayed, (2, 0, 1), cards[3:]),
        ph.TrickTaken(ph.Trick(2, cards[3:], 0, 15)),
        ph.HandScored(ph.SheetRow((0, 15, 15), (0, 15, 15), 0)),
        ph.GameEnded((0,), False),
    )


def test_events_are_frozen_values():
    *_, last = states_from(ph.new_game(ph.Rules(max_hands=1), seed=0), random.Random(0))
    every = ph.events(last, 0)
    assert len({type(event) for event in every}) == 8
    assert pickle.loads(pickle.dumps(every)) == copy.deepcopy(every) == every
    assert set(copy.deepcopy(every)) == set(every)
    assert eval(repr(every), vars(ph)) == every
    assert ph.CardPlayed(0, ph.Card("2C")) != ph.CardPlayed(1, ph.Card("2C"))
    assert ph.TrickTaken(None) != ph.HandScored(None)
    with pytest.raises(AttributeError):
        every[1].hand = ph.CardSet()


@pytest.mark.parametrize(("seat", "since"), [(4, 0), (-1, 0), (True, 0), (0, -1)])
def test_a_seat_or_a_cursor_out_of_range_is_refused(seat, since):
    with pytest.raises(ph.HeartsError):
        ph.events(ph.new_game(seed=1), seat, since)
