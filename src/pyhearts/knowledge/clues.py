"""Where each card may lie, as one seat follows a hand card by card."""

from pyhearts.core import Card, Reason, Rules, limits, opening_card, take_trick


class Clues:
    """All that the rules have shown one seat. Sets of cards are raw masks.

    A deal fits what that seat has seen exactly when it gives each seat `sizes[seat]` cards out of
    `possible[seat]`.

    Attributes:
        possible: The cards that each seat may hold now.
        sizes: How many each seat holds.
        played: The cards that each seat has played.
        plays: Every card played, in order.
    """

    def __init__(self, rules: Rules, seat: int, hand: int) -> None:
        self.rules = rules
        self.possible = [rules.deck.mask & ~hand] * rules.players
        self.possible[seat] = hand
        self.sizes = [rules.hand_size] * rules.players
        self.played = [0] * rules.players
        self.plays: list[Card] = []
        self._gone = 0
        self._leader = 0
        self._table: tuple[Card, ...] = ()

    @property
    def turn(self) -> int:
        return (self._leader + len(self._table)) % self.rules.players

    def place(self, cards: int, holder: int) -> None:
        """Note that nobody but `holder` has any of `cards`."""
        for seat in range(self.rules.players):
            if seat != holder:
                self.possible[seat] &= ~cards

    def open(self, opener: int) -> None:
        """Note who leads to the first trick."""
        self._leader = opener
        self.place(opening_card(self.rules), opener)

    def play(self, card: Card) -> list[Reason]:
        """Note the next card. Returns the limits that it lies outside."""
        rules, seat, bit = self.rules, self.turn, card._bit
        first_trick = len(self.plays) < rules.players
        broken = self._gone & rules._heart_breakers != 0
        outside, choice = [], rules.deck.mask
        for reason, allowed, binding in limits(rules, self._table, first_trick, broken):
            if bit & allowed:
                choice &= allowed
            else:
                # The limit did not bind, so what the stronger ones left held nothing within it.
                self.possible[seat] &= ~(choice & binding)
                outside.append(reason)

        self.possible = [cards & ~bit for cards in self.possible]
        self.sizes[seat] -= 1
        self.played[seat] |= bit
        self.plays.append(card)
        self._gone |= bit
        self._table += (card,)
        if len(self._table) == rules.players:
            self._leader, self._table = take_trick(self._table, self._leader, rules).winner, ()
        return outside

    def can_be_met(self) -> bool:
        """Whether any deal fits: by Hall's theorem, if no group of seats is short of cards."""
        groups = [(0, 0)]
        for own, size in zip(self.possible, self.sizes, strict=True):
            groups += [(cards | own, needed + size) for cards, needed in groups]
        return all(cards.bit_count() >= needed for cards, needed in groups)
