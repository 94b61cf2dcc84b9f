"""What a player says that they hold and have been shown, before any card is played."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from pyhearts.core.card_set import Cards
from pyhearts.core.cards import Card
from pyhearts.core.errors import DealError
from pyhearts.core.masks import mask_of, symbols
from pyhearts.core.passing import read_pass
from pyhearts.core.routes import is_scatter
from pyhearts.core.rules import Rules, check_seat
from pyhearts.knowledge.clues import Clues

Lead = tuple[int, Card | None]
"""The seat that leads first and, if the rules gave it the lead for a card, that card."""


class Account(NamedTuple):
    rules: Rules
    seat: int
    dealt: int
    passed_to: Mapping[Card, int]
    received_from: Mapping[Card, int]
    kitty: int
    gone: int

    def clues(self, lead: Lead, plays: tuple[Card, ...] = ()) -> Clues:
        clues = Clues(self.rules, self.gone)
        exchanged = mask_of((*self.passed_to, *self.received_from)) if self.received_from else 0
        clues.see(self.dealt ^ exchanged, self.seat)
        if self.kitty:
            clues.see(self.kitty, clues.kitty)
        for card, receiver in self.passed_to.items() if exchanged else ():
            clues.place(card._bit, receiver)
        clues.lead_from(*lead)
        for card in plays:
            clues.play(card)
        return clues

    def check(self) -> None:
        rules, dealt, kitty, gone = self.rules, self.dealt, self.kitty, self.gone
        passed, received = mask_of(self.passed_to), mask_of(self.received_from)
        if strangers := (dealt | passed | received | kitty | gone) & ~rules.deck.mask:
            raise DealError(f"The deck under these rules has no {symbols(strangers)}.")
        tricks_gone, odd_cards = divmod(gone.bit_count(), rules.players)
        if odd_cards or tricks_gone == rules.hand_size:
            raise DealError("`gone` must be the cards of whole tricks, and leave some to play.")
        if dealt.bit_count() != (size := rules.hand_size - tricks_gone):
            raise DealError(f"A seat is dealt {size} cards, not {dealt.bit_count()}.")
        if kitty and kitty.bit_count() != rules.cards_in_kitty:
            raise DealError(f"The kitty has {rules.cards_in_kitty} cards, not {kitty.bit_count()}.")
        if received and not passed:
            raise DealError("Nobody receives cards before choosing their own pass: give `passed`.")
        faults = {
            "passed without being dealt": passed & ~dealt,
            "passed under these rules": (passed | received) & rules.unpassable.mask,
            "both dealt and received": received & dealt,
            "both held and in the kitty": kitty & (dealt | received),
            "both held and gone": gone & dealt,
        }
        for fault, cards in faults.items():
            if cards:
                raise DealError(f"{symbols(cards)} cannot be {fault}.")


def read_transfers(
    seat: int, rules: Rules, route: tuple[int, ...], passed: Cards, received: Cards
) -> Iterator[dict[Card, int]]:
    """The cards passed, each with its receiver, and then those received, each with its giver."""
    for name, given, direction in ("passed", passed, 1), ("received", received, -1):
        cards = read_pass(given, route)
        if cards and not route:
            raise DealError("This hand has no pass: check `hand_index`, which counts from 0.")
        if cards and len(cards) != len(route):
            raise DealError(f"The size of a pass is {len(route)}, but `{name}` has {len(cards)}.")
        if isinstance(given, Mapping):
            yield {Card(card): check_seat(other, rules) for card, other in given.items()}
        elif cards and name == "received" and is_scatter(route):
            raise DealError("For a scatter, say who gave each card: received={'QS': 1, ...}.")
        else:
            others = ((seat + direction * distance) % rules.players for distance in route)
            yield dict(zip(cards, others, strict=False))
