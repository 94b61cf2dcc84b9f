"""A client that has only the JSON of events can rebuild the JSON of the view."""

import json

from hypothesis import given
from hypothesis import strategies as st

import pyhearts as ph
from pyhearts import records
from pyhearts.records.rules_json import rules_from_dict
from pyhearts.testing import states
from tests.support.random_games import with_quits


def in_order(cards):
    return sorted(cards, key=lambda card: ("CDHS".index(card[1]), "23456789TJQKA".index(card[0])))


class Client:
    """It asks the rules only for what they fix before a card is dealt."""

    def __init__(self, seat):
        self.seat = seat

    def game_started(self, rules, totals, sheet):
        self.rules, self.totals, self.sheet = rules, totals, sheet
        self.fixed, self.players = rules_from_dict(rules, {}), rules["players"]
        self.winners, self.was_quit = [], False

    def hand_dealt(self, hand_index, pass_offset, hand, scatter, opener):
        self.hand_index, self.pass_offset, self.hand = hand_index, pass_offset, hand
        plain = [pass_offset] * self.rules["pass_count"] if pass_offset else []
        self.pass_route = list(range(1, self.players)) if scatter else plain
        self.after_the_pass = "exposing" if "exposable" in self.rules else "playing"
        self.phase, self.is_scored = "passing" if pass_offset else self.after_the_pass, False
        self.opener, self.exposed = opener, [[] for _ in range(self.players)]
        self.hand_sizes = [self.fixed.hand_size] * self.players
        self.taken = [[] for _ in range(self.players)]
        self.passed, self.received, self.passed_to, self.received_from = [], [], {}, {}
        self.plays, self.tricks, self.kitty, self.gone = [], [], [], []
        self.leader, self.kitty_taker, self.kitty_counts = None, None, False

    def position_given(self, leader, gone, taken):
        self.leader, self.gone, self.taken = leader, gone, taken
        self.hand_sizes = [size - len(gone) // self.players for size in self.hand_sizes]

    def pass_chosen(self, cards, passed_to):
        receiver = (self.seat + self.pass_offset) % self.players
        self.passed, self.passed_to = cards, passed_to or dict.fromkeys(cards, receiver)

    def passes_exchanged(self, passed, received, received_from):
        giver = ((self.seat or 0) - self.pass_offset) % self.players
        self.received_from = received_from or dict.fromkeys(received, giver)
        self.hand = in_order({*self.hand, *received} - {*passed})
        self.received, self.phase = received, self.after_the_pass

    def exposure_chosen(self, cards):
        self.exposed[self.seat] = cards

    def cards_exposed(self, exposed):
        self.exposed, self.phase = exposed, "playing"

    def card_played(self, seat, card):
        self.leader = self.leader if self.plays else seat
        self.plays.append((seat, card))
        self.hand = [each for each in self.hand if each != card]
        self.hand_sizes[seat] -= 1

    def trick_taken(self, trick):
        self.leader, self.plays = trick["winner"], []
        self.tricks.append(trick)
        self.taken[self.leader] = in_order(self.taken[self.leader] + trick["cards"])
        if not any(self.hand_sizes):
            self.phase = "moon_choice"  # Unless the score comes at once.

    def kitty_taken(self, seat, cards):
        self.kitty_taker, self.kitty = seat, cards

    def kitty_shown(self, cards):
        self.kitty, self.kitty_counts = cards, True

    def hand_scored(self, row):
        self.sheet.append(row)
        self.totals, self.phase, self.is_scored = row["totals"], "hand_over", True

    def game_ended(self, winners, was_quit):
        for seat, card in self.plays:
            self.hand_sizes[seat] += 1
            self.hand = in_order(self.hand + [card] * (seat == self.seat))
        self.winners, self.was_quit, self.phase, self.plays = winners, was_quit, "game_over", []

    def shows(self):
        table, piles = [card for _, card in self.plays], [list(pile) for pile in self.taken]
        played = [*self.gone, *table, *(card for pile in piles for card in pile)]
        if self.kitty_counts:
            piles[self.kitty_taker] += self.kitty
        leader = self.leader if self.phase == "playing" else None
        turn = None if leader is None else (leader + len(table)) % self.players
        queen_broke = self.rules["queen_breaks_hearts"] and "QS" in played
        return vars(self) | {
            "table": table,
            "leader": leader,
            "turn": turn,
            "waiting_for": [] if turn is None else [turn],
            "hearts_broken": queen_broke or any(card[1] == "H" for card in played),
            "points": [sum(map(self.fixed.points, pile)) for pile in piles],
        }


GAMES = states(house_rules=True, positions=True) | states(ph.Rules.preset("gong_zhu"))


@given(GAMES, st.sampled_from([None, 0, 1, 2]))
def test_events_alone_give_all_that_a_view_shows(last, seat):
    for state in with_quits([*ph.replay(last)][-1:-60:-19]):
        client, view = Client(seat), records.to_dict(ph.view(state, seat))
        for event in json.loads(json.dumps([*map(records.to_dict, ph.events(state, seat))])):
            getattr(client, event.pop("type"))(**event)
        shown, untold = client.shows(), {"type", "legal"}
        # No event says who has yet to pass or expose, or who is to open or to choose a moon.
        if state.phase in ("passing", "exposing", "moon_choice"):
            untold |= {"waiting_for"}
        elif state.phase == "playing" and not state.plays and not state.gone:
            untold |= {"waiting_for", "turn", "leader"}
        for key in view.keys() - untold:
            assert shown[key] == view[key], key
