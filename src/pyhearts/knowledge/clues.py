"""Where each card may lie, as one viewer follows a hand card by card."""

from collections.abc import Sequence

from pyhearts.core.cards import Card, mask_of
from pyhearts.core.errors import Reason
from pyhearts.core.limits import limits_in_force, opening_cards, still_waiting
from pyhearts.core.rules import Rules
from pyhearts.core.tricks import take_trick


class Clues:
    """All that the rules have shown one viewer. Sets of cards are raw masks.

    The holders of cards are the seats and then the kitty, if there is one. A deal fits what the
    viewer has seen exactly when it gives each holder `sizes[holder]` cards of `possible[holder]`.

    Attributes:
        possible: The cards that each holder may have now.
        sizes: How many each has.
        played: The cards that each seat has played.
        plays: Every card played, in order.
    """

    def __init__(self, rules: Rules, hand_index: int, gone: int = 0) -> None:
        self.rules = rules
        self.sizes = [rules.hand_size - gone.bit_count() // rules.players] * rules.players
        self.sizes += [rules.cards_in_kitty] if rules.kitty else []
        self.possible = [rules.deck.mask & ~gone] * len(self.sizes)
        self.played = [0] * rules.players
        self.plays: list[Card] = []
        self._gone = gone  # With the cards of each finished trick.
        self._hand_index = hand_index
        self._waiting = 0
        self._leader = 0
        self._table: tuple[Card, ...] = ()

    @property
    def turn(self) -> int:
        return (self._leader + len(self._table)) % self.rules.players

    @property
    def kitty(self) -> int:
        """The kitty's number among the holders."""
        return self.rules.players

    def place(self, cards: int, holder: int) -> None:
        """Note that nobody but `holder` has any of `cards`."""
        for other in range(len(self.possible)):
            if other != holder:
                self.possible[other] &= ~cards

    def see(self, cards: int, holder: int) -> None:
        """Note that these are all the cards of `holder`."""
        self.place(cards, holder)
        self.possible[holder] &= cards

    def expose(self, exposed: Sequence[int]) -> None:
        """Note the cards that each seat has exposed."""
        for seat, cards in enumerate(exposed):
            self.place(cards, seat)
            self._waiting |= cards

    def lead_from(self, leader: int, opening_card: Card | None) -> None:
        """Note who leads first and, if the rules gave it the lead for a card, which that is."""
        self._leader = leader
        if opening_card is not None:
            self.place(opening_card._bit, leader)
            lower = mask_of(opening_cards(self.rules)) & (opening_card._bit - 1)
            self.place(lower, self.kitty)

    def play(self, card: Card) -> list[Reason]:
        """Note the next card. Returns the limits that it lies outside."""
        rules = self.rules
        seat = self.turn
        bit = card._bit
        outside = []
        choice = rules.deck.mask
        limits = limits_in_force(
            rules, self._hand_index, self._gone, self._waiting, self._leader, self._table
        )
        for reason, allowed, binding in limits:
            if bit & allowed:
                choice &= allowed
            elif choice & binding:
                # The card breaks this limit, so the hand held no card that makes the limit bind.
                # That is known only of the cards that the stronger limits left it to choose from.
                self.possible[seat] &= ~(choice & binding)
                outside.append(reason)

        self.possible = [cards & ~bit for cards in self.possible]
        self.sizes[seat] -= 1
        self.played[seat] |= bit
        self.plays.append(card)
        self._table += (card,)
        if len(self._table) == rules.players:
            self._leader = take_trick(self._table, self._leader, rules).winner
            self._gone |= mask_of(self._table)
            self._waiting = still_waiting(self._waiting, self._table)
            self._table = ()
        return outside

    def can_be_met(self) -> bool:
        return has_a_deal(self.possible, self.sizes)


def has_a_deal(possible: Sequence[int], sizes: Sequence[int]) -> bool:
    """Whether any deal fits: by Hall's theorem, if no group of holders is short of cards."""
    groups = [(0, 0)]
    for own, size in zip(possible, sizes, strict=True):
        groups += [(cards | own, needed + size) for cards, needed in groups]
    return all(cards.bit_count() >= needed for cards, needed in groups)


def possible_openings(
    rules: Rules, hand_index: int, gone: int, plays: tuple[Card, ...]
) -> tuple[Card | None, ...]:
    """Each card that may have given the first leader its lead, or `None` if no card did.

    With a kitty there are several until the lead shows which, since the lowest clubs may be in it.
    """
    cards = () if gone else opening_cards(rules, hand_index)
    if not cards:
        return (None,)
    if not plays:
        return cards
    return plays[:1] if plays[0] in cards else cards[:1]
