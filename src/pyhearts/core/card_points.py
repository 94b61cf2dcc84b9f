"""What each card is worth, as a mapping that is frozen, hashes and pickles."""

from collections.abc import Iterator, Mapping
from typing import Any

from attrs import frozen

from pyhearts._base.arguments import whole_number
from pyhearts._base.quoting import quote
from pyhearts.core.cards import ALL_CARDS, Card
from pyhearts.core.errors import RulesError

MAX_POINTS = 1_000_000


@frozen(eq=False, repr=False)
class CardPoints(Mapping[Card, int]):
    """The cards that are worth something, in index order, with their points."""

    by_index: tuple[int, ...]

    def __getitem__(self, card: Card | str) -> int:
        if isinstance(card, Card | str) and (points := self.by_index[Card(card).index]):
            return points
        raise KeyError(card)

    def __iter__(self) -> Iterator[Card]:
        return (card for card in ALL_CARDS if self.by_index[card.index])

    def __len__(self) -> int:
        return 52 - self.by_index.count(0)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, CardPoints):
            return self.by_index == other.by_index
        return super().__eq__(other)

    def __hash__(self) -> int:
        return hash(self.by_index)

    def __repr__(self) -> str:
        return repr({str(card): points for card, points in self.items()})


def read_card_points(points: Mapping[Any, int]) -> Mapping[Card, int]:
    """A caller's mapping, whose keys are cards or their texts, checked and frozen."""
    if not isinstance(points, Mapping):
        raise RulesError(f"card_points must map cards to points, and {quote(points)} does not.")
    worth: dict[Card, int] = {}
    for name, value in points.items():
        card = Card(name)
        if card in worth:
            raise RulesError(f"card_points names {card.symbol} twice.")
        worth[card] = whole_number(
            value, f"The points for {card.symbol}", -MAX_POINTS, MAX_POINTS, RulesError
        )
    return CardPoints(tuple(worth.get(card, 0) for card in ALL_CARDS))
