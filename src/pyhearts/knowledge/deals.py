"""The deals that give each seat its number of cards out of those that it may hold.

Cards are handed out one at a time, and all that matters on the way is the *room* left in each
hand: one int, with a field of bits for each seat. Cards that the same seats may hold form a group.
The most widely held group comes last, and its ways to fill the room are a multinomial coefficient,
so only the cards about which something is known cost any time.
"""

from collections.abc import Sequence
from math import factorial

from pyhearts.core.cards import Card
from pyhearts.core.masks import cards_in

_WIDTH = 5
_FIELD = (1 << _WIDTH) - 1

_Group = tuple[tuple[int, ...], tuple[Card, ...]]


class Deals:
    """Every such deal, numbered from 0 to `count - 1`. There must be at least one."""

    def __init__(self, possible: Sequence[int], sizes: Sequence[int]) -> None:
        self._players = len(sizes)
        self._certain = [0] * len(sizes)
        groups: list[_Group] = []
        for seats, cards in _groups(possible, sizes):
            if len(seats) == 1:
                self._certain[seats[0]] = cards
            else:
                groups.append((seats, cards_in(cards)))
        self._last = groups.pop() if groups else ((), ())
        self._groups = groups
        self._room = sum(
            size - self._certain[seat].bit_count() << _WIDTH * seat
            for seat, size in enumerate(sizes)
        )
        self._ways_to = self._count_forward()
        self._ways_from = self._count_back()
        self.count = self._ways_from[self._room]

    def _count_forward(self) -> list[dict[int, int]]:
        """Before each card, and before the last group: the ways to be left with each room."""
        layers = [{self._room: 1}]
        for seats, cards in self._groups:
            steps = _steps(seats)
            for _ in cards:
                layer: dict[int, int] = {}
                for room, ways in layers[-1].items():
                    for field, one in steps:
                        if room & field:
                            layer[room - one] = layer.get(room - one, 0) + ways
                layers.append(layer)
        return layers

    def _count_back(self) -> dict[int, int]:
        """The ways to fill each room. Its size tells which card is next, so one table serves."""
        layers = reversed(self._ways_to)
        ways_from = {room: self._ways_to_finish(room) for room in next(layers)}
        for seats, cards in reversed(self._groups):
            steps = _steps(seats)
            for _ in cards:
                for room in next(layers):
                    ways = 0
                    for field, one in steps:
                        if room & field:
                            ways += ways_from[room - one]
                    ways_from[room] = ways
        return ways_from

    def _ways_to_finish(self, room: int) -> int:
        seats, cards = self._last
        left, ways = len(cards), factorial(len(cards))
        for seat in seats:
            size = room >> _WIDTH * seat & _FIELD
            left -= size
            ways //= factorial(size)
        return 0 if left else ways

    def chances(self) -> dict[Card, tuple[float, ...]]:
        """For each card, the share of the deals in which each seat holds it."""
        everyone = range(self._players)
        found: dict[Card, tuple[float, ...]] = {}
        for holder, certain in enumerate(self._certain):
            found |= dict.fromkeys(cards_in(certain), tuple(float(s == holder) for s in everyone))

        # The cards of a group are alike, so the first speaks for all.
        first = 0
        for seats, cards in self._groups:
            deals = [0] * self._players
            for seat, (field, one) in zip(seats, _steps(seats), strict=True):
                for room, ways in self._ways_to[first].items():
                    if room & field:
                        deals[seat] += ways * self._ways_from[room - one]
            found |= dict.fromkeys(cards, tuple(held / self.count for held in deals))
            first += len(cards)

        seats, cards = self._last
        if cards:
            places = [0] * self._players
            for room, ways in self._ways_to[-1].items():
                ways *= self._ways_from[room]
                for seat in seats:
                    places[seat] += ways * (room >> _WIDTH * seat & _FIELD)
            all_places = self.count * len(cards)
            found |= dict.fromkeys(cards, tuple(held / all_places for held in places))
        return found

    def deal(self, number: int) -> list[int]:
        """Each seat's cards in the deal with this number."""
        hands, room = list(self._certain), self._room
        for seats, cards in self._groups:
            for card in cards:
                for seat in seats:
                    if room >> _WIDTH * seat & _FIELD:
                        after = room - (1 << _WIDTH * seat)
                        if number < self._ways_from[after]:
                            break
                        number -= self._ways_from[after]
                hands[seat] |= card._bit
                room = after

        seats, cards = self._last
        sizes = [room >> _WIDTH * seat & _FIELD for seat in range(self._players)]
        ways, left = self._ways_from[room], len(cards)
        for card in cards:
            for seat in seats:
                if number < (share := ways * sizes[seat] // left):
                    break
                number -= share
            hands[seat] |= card._bit
            sizes[seat] -= 1
            ways, left = share, left - 1
        return hands


def _groups(possible: Sequence[int], sizes: Sequence[int]) -> list[tuple[tuple[int, ...], int]]:
    """The cards, split by the seats that may hold them, the most narrowly held first."""
    groups: dict[tuple[int, ...], int] = {(): -1}
    for seat, own in enumerate(possible):
        if sizes[seat]:
            groups = {
                seats: part
                for before, cards in groups.items()
                for seats, part in (((*before, seat), cards & own), (before, cards & ~own))
                if part
            }
    del groups[()]
    return sorted(groups.items(), key=lambda group: (len(group[0]), group[1].bit_count()))


def _steps(seats: tuple[int, ...]) -> list[tuple[int, int]]:
    """For each seat, its field in a room, and what one card takes from that room."""
    return [(_FIELD << _WIDTH * seat, 1 << _WIDTH * seat) for seat in seats]
