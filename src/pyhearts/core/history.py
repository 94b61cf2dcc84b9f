"""The hands of a game: as a state keeps them, and as a user reads them."""

from collections.abc import Iterator
from typing import NamedTuple

from attrs import frozen

from pyhearts.core.card_set import CardSet, card_set
from pyhearts.core.cards import ALL_CARDS, Card
from pyhearts.core.limits import opener
from pyhearts.core.masks import mask_of
from pyhearts.core.routes import Passes, Route, exchange
from pyhearts.core.rules import Rules
from pyhearts.core.scoring import MoonChoice
from pyhearts.core.sheet import SheetRow
from pyhearts.core.start import GivenPosition
from pyhearts.core.tricks import Trick, take_trick


@frozen
class HandRecord:
    """A hand that has been scored. It holds no seed, so it is safe to show.

    Attributes:
        hand_index: The number of the hand, from 0.
        deal: Each seat's cards before the pass. For a position, they are the starting hands.
        passes: Each seat's pass, sorted unless it is a scatter. Empty for a hand without one.
        tricks: The tricks, in the order played.
        moon_choice: What the shooter chose, or `None` if nobody chose.
        row: The hand's row on the sheet.
    """

    hand_index: int
    deal: tuple[CardSet, ...]
    passes: tuple[tuple[Card, ...], ...]
    tricks: tuple[Trick, ...]
    moon_choice: MoonChoice | None
    row: SheetRow


class HandLog(NamedTuple):
    """All that was dealt and chosen in one hand, in few bytes: enough to play it again."""

    hand_index: int
    position: GivenPosition | None
    route: Route
    dealt: tuple[int, ...]  # For a position, with the cards that were on the table.
    passes: Passes
    plays: bytes
    moon_choice: MoonChoice | None

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(ALL_CARDS[index] for index in self.plays)

    def rounds(self, rules: Rules) -> Iterator[Trick]:
        """Its tricks, of which the last may be short."""
        if not (cards := self.cards):
            return
        held = exchange(self.dealt, self.passes, self.route)
        leader = first_leader(rules, self.hand_index, held, self.position)
        for first in range(0, len(cards), rules.players):
            yield (trick := take_trick(cards[first : first + rules.players], leader, rules))
            leader = trick.winner

    def record(self, rules: Rules, row: SheetRow) -> HandRecord:
        on_table = mask_of(self.cards[: self.position.on_table]) if self.position else 0
        deal = tuple(card_set(cards & ~on_table) for cards in self.dealt)
        passes, tricks = self.passes if self.route else (), tuple(self.rounds(rules))
        return HandRecord(self.hand_index, deal, passes, tricks, self.moon_choice, row)


def first_leader(
    rules: Rules, hand_index: int, held: tuple[int, ...], position: GivenPosition | None
) -> int:
    if position is None or position.leader is None:
        return opener(rules, hand_index, held)
    return position.leader
