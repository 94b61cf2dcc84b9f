"""Counting cards: what a careful player keeps in mind about the hand so far."""

from functools import cached_property

import pyhearts as ph
from pyhearts.bots.sides import takers_of, yet_to_play


class Count:
    """What one view shows of the cards that are still to come.

    Attributes:
        team: This seat and its partners.
        later: The seats that play to this trick after this one.
        out: The cards in the other hands, and in a kitty that this seat has not seen.
        penalties: The penalty cards still to be taken.
        queens: Those of them that are not hearts: Q♠, under most rules.
        takers: The seats that have taken a penalty card.
        tricks_played: How many tricks are over, those before a position's start included.
    """

    def __init__(self, view: ph.View) -> None:
        self.view = view
        rules = view.rules
        self.team = rules.team(view.seat)
        self.later = yet_to_play(view)
        self.out = view.outstanding
        self.penalties = rules.penalty_cards & (self.out | view.hand | view.table)
        self.queens = self.penalties - self.penalties.of_suit(ph.Suit.HEARTS)
        self.takers = takers_of(view, rules.penalty_cards)
        self.tricks_played = rules.hand_size - len(view.hand)
        self._out_by_suit = {suit: tuple(self.out.of_suit(suit)) for suit in ph.Suit}

    def above(self, card: ph.Card) -> int:
        """How many cards in the other hands beat this one."""
        return sum(other.rank > card.rank for other in self._out_by_suit[card.suit])

    def below(self, card: ph.Card) -> int:
        """How many cards in the other hands lose to this one."""
        return sum(other.rank < card.rank for other in self._out_by_suit[card.suit])

    def height(self, card: ph.Card) -> float:
        """From 0 for the lowest card left in its suit to 1 for the highest."""
        above = self.above(card)
        return 1.0 if not above else 1 - above / len(self._out_by_suit[card.suit])

    def guards(self, card: ph.Card) -> int:
        """How many lower cards of its suit the hand can play before this one must go."""
        return sum(other.rank < card.rank for other in self.view.hand.of_suit(card.suit))

    def catches_a_queen(self, card: ph.Card) -> bool:
        """Whether someone could drop a queen under this card, as Q♠ drops under A♠."""
        return any(q.suit is card.suit and q.rank < card.rank for q in self.queens & self.out)

    def hunts_a_queen(self, card: ph.Card) -> bool:
        """Whether another seat holds a queen of this suit, and this card is safely below it."""
        return any(q.suit is card.suit and q.rank > card.rank for q in self.queens & self.out)

    def partner_has_a_queen(self, suit: ph.Suit) -> bool:
        """Whether we passed a partner a queen of this suit, which has not been played since."""
        passed_to = self.view.passed_to
        return any(passed_to.get(q) in self.team for q in (self.queens & self.out).of_suit(suit))

    def may_discard(self, suit: ph.Suit) -> bool:
        """Whether a seat yet to play has shown out of `suit`, or is likely to have none left."""
        view = self.view
        # It takes about two cards a holder for all to follow, and an unseen kitty holds some too.
        holders = view.rules.players - 1 + self._in_unseen_kitty() / len(view.hand)
        if self.later and len(self._out_by_suit[suit]) < 2 * holders - len(view.table):
            return True
        return any(suit in self._voids[seat] for seat in self.later)

    def kitty_points(self) -> float:
        """The points to expect from a kitty that is sure to go with this trick."""
        view = self.view
        if view.rules.kitty != "first_trick" or self.tricks_played:
            return 0
        return self._in_unseen_kitty() * sum(map(view.rules.points, self.out)) / len(self.out)

    @cached_property
    def winner(self) -> int | None:
        """The seat that is taking the trick so far, or `None` if we lead."""
        view = self.view
        if (best := view.winning_card) is None:
            return None
        return (view.seat - len(view.table) + view.table.index(best)) % view.rules.players

    @cached_property
    def _voids(self) -> tuple[frozenset[ph.Suit], ...]:
        return self.view.voids

    def _in_unseen_kitty(self) -> int:
        return self.view.rules.cards_in_kitty - len(self.view.kitty)
