"""Counting cards: what a careful player keeps in mind about the hand so far."""

import pyhearts as ph


class Count:
    """What one view shows of the cards that are still to come.

    Attributes:
        out: The cards in the other hands.
        queens: The penalty cards still to be taken that are not hearts: Q♠, under most rules.
        takers: The seats that have taken a penalty card.
        penalties_left: The points of the penalty cards still to be taken.
    """

    def __init__(self, view: ph.View) -> None:
        self.view = view
        rules = view.rules
        to_come = rules.deck - [card for trick in view.tricks for card in trick.cards]
        self.out = to_come - view.hand - view.table
        self.queens = to_come & rules.penalty_cards - rules.deck.of_suit(ph.Suit.HEARTS)
        self.takers = {trick.winner for trick in view.tricks if rules.penalty_cards & trick.cards}
        self.penalties_left = sum(map(rules.points, to_come & rules.penalty_cards))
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

    def yet_to_play(self) -> list[int]:
        """The seats that follow this one in the trick."""
        view, players = self.view, self.view.rules.players
        return [(view.seat + step) % players for step in range(1, players - len(view.table))]

    def may_discard(self, suit: ph.Suit) -> bool:
        """Whether a seat yet to play has shown out of `suit`, or is likely to have none left."""
        later, players = self.yet_to_play(), self.view.rules.players
        if later and len(self._out_by_suit[suit]) < 2 * (players - 1) - len(self.view.table):
            return True
        return any(
            trick.cards[(seat - trick.leader) % players].suit is not suit
            for trick in self.view.tricks
            if trick.cards[0].suit is suit
            for seat in later
        )

    def seat_of(self, card: ph.Card) -> int:
        """Who played a card that is on the table."""
        view = self.view
        return (view.seat - len(view.table) + view.table.index(card)) % view.rules.players
