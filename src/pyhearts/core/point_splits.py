"""The piles of cards that could lie behind each seat's points."""

from collections.abc import Iterator

from pyhearts._base.errors import HeartsError
from pyhearts.core.cards import Card
from pyhearts.core.piles import Piles
from pyhearts.core.rules import Rules

# It is a subset-sum problem, so made-up card points could take for ever. No preset comes near this.
_MOST_STEPS = 40_000

Points = tuple[int, ...]


def piles_with(points: Points, rules: Rules) -> Iterator[Piles]:
    """Piles with these points: one for each way in which the seats can share the penalty points."""
    cards = sorted(rules.deck & rules.card_points, key=rules.points, reverse=True)
    penalties = [card for card in cards if rules.points(card) > 0]
    search = _Search(rules)
    splits = {points: (0,) * rules.players}
    for bonus in cards[len(penalties) :]:
        splits = dict(way for split in splits.items() for way in search.give(bonus, *split))
    for left, piles in splits.items():
        if found := search.share(penalties, left, piles):
            yield found


class _Search:
    def __init__(self, rules: Rules) -> None:
        self._rules, self._steps = rules, 0
        self._dead_ends: set[tuple[int, ...]] = set()

    def give(self, card: Card, left: Points, piles: Piles) -> Iterator[tuple[Points, Piles]]:
        """For each seat, the points left to account for and the piles if it took `card`."""
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise HeartsError("These card points add up in too many ways: give next_row the cards.")
        for seat in range(len(left)):
            rest, more = list(left), list(piles)
            rest[seat] -= self._rules.points(card)
            more[seat] |= card._bit
            yield tuple(rest), tuple(more)

    def share(self, cards: list[Card], left: Points, piles: Piles) -> Piles | None:
        if min(left) < 0 or (problem := (len(cards), *sorted(left))) in self._dead_ends:
            return None
        if not cards:
            return None if any(left) else piles
        for rest, more in self.give(cards[0], left, piles):
            if found := self.share(cards[1:], rest, more):
                return found
        self._dead_ends.add(problem)
        return None
