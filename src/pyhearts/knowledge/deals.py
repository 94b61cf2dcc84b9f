"""The deals that give each seat its number of cards out of those that it may hold.

Seats that may hold the same cards share a *pool*, and cards that may go to the same pools form a
*group*. Cards are handed out one at a time, and all that matters on the way is the *room* left in
each pool: one int, with a field of bits for each. The last group, and the parting of a pool among
its seats, are multinomial coefficients, so only cards about which something is known cost time.
"""

from collections.abc import Sequence
from math import factorial, prod

from pyhearts.core.cards import Card, cards_in, mask_of

_WIDTH = 6
_FIELD = (1 << _WIDTH) - 1
_MOST_POOLS = 7  # Six seats and a kitty.
_ONES = [1 << (_WIDTH * pool) for pool in range(_MOST_POOLS)]
_FIELDS = [_FIELD * one for one in _ONES]


class Deals:
    """Every such deal, numbered from 0 to `count - 1`. There must be at least one."""

    def __init__(self, possible: Sequence[int], sizes: Sequence[int]) -> None:
        once = in_doubt = 0
        for cards in possible:
            in_doubt |= once & cards
            once |= cards
        self._certain = [cards & ~in_doubt for cards in possible]
        self._sizes = [size - self._certain[seat].bit_count() for seat, size in enumerate(sizes)]
        seats_by_cards: dict[int, list[int]] = {}
        for seat, cards in enumerate(possible):
            if self._sizes[seat]:
                seats_by_cards.setdefault(cards & in_doubt, []).append(seat)
        self._pools = list(seats_by_cards.values())
        self._shares = [[self._sizes[seat] for seat in seats] for seats in self._pools]
        self._room = sum(sum(share) << (_WIDTH * pool) for pool, share in enumerate(self._shares))
        *self._groups, self._last = _groups(list(seats_by_cards)) or [((), ())]
        self._last_cards = mask_of(self._last[1])
        self._ways_to = self._count_forward()
        self._ways_from = self._count_back()
        self._ways_to_share = list(map(_ways_to_part, self._shares))
        self.count = self._ways_from[self._room] * prod(self._ways_to_share)

    def _count_forward(self) -> list[dict[int, int]]:
        """Before each card, and before the last group: the ways to be left with each room."""
        layers = [{self._room: 1}]
        for pools, cards in self._groups:
            steps = _steps(pools)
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
        for pools, cards in reversed(self._groups):
            steps = _steps(pools)
            for _ in cards:
                for room in next(layers):
                    ways = 0
                    for field, one in steps:
                        if room & field:
                            ways += ways_from[room - one]
                    ways_from[room] = ways
        return ways_from

    def _left_for_last(self, room: int) -> list[int]:
        return [(room >> (_WIDTH * pool)) & _FIELD for pool in self._last[0]]

    def _ways_to_finish(self, room: int) -> int:
        sizes = self._left_for_last(room)
        return _ways_to_part(sizes) if sum(sizes) == len(self._last[1]) else 0

    def chances(self) -> dict[Card, tuple[float, ...]]:
        """For each card, the share of the deals in which each seat holds it."""
        found: dict[Card, tuple[float, ...]] = {}
        for holder, certain in enumerate(self._certain):
            alone = tuple(float(seat == holder) for seat in range(len(self._sizes)))
            found |= dict.fromkeys(cards_in(certain), alone)

        first = 0  # The cards of a group are alike, so its first speaks for all.
        for pools, cards in self._groups:
            layer = self._ways_to[first].items()
            weights = [
                sum(ways * self._ways_from[room - one] for room, ways in layer if room & field)
                for field, one in _steps(pools)
            ]
            found |= dict.fromkeys(cards, self._by_seat(pools, weights))
            first += len(cards)

        pools, cards = self._last
        weights = [0] * len(pools)
        for room, ways in self._ways_to[-1].items():
            for place, size in enumerate(self._left_for_last(room)):
                weights[place] += ways * self._ways_from[room] * size
        return found | dict.fromkeys(cards, self._by_seat(pools, weights))

    def _by_seat(self, pools: tuple[int, ...], weights: list[int]) -> tuple[float, ...]:
        """Each seat's chance of a card that goes to these pools in these proportions."""
        chances = [0.0] * len(self._sizes)
        for pool, weight in zip(pools, weights, strict=True):
            whole = sum(weights) * sum(self._shares[pool])
            for seat in self._pools[pool]:
                chances[seat] = weight * self._sizes[seat] / whole
        return tuple(chances)

    def deal(self, number: int) -> list[int]:
        """Each seat's cards in the deal with this number."""
        ways_from = self._ways_from
        room = self._room
        for_seats, number = divmod(number, ways_from[room])
        held = [0] * len(self._pools)
        for pools, cards in self._groups:
            for card in cards:
                for pool in pools:
                    if room & _FIELDS[pool]:
                        after = room - _ONES[pool]
                        if number < ways_from[after]:
                            break
                        number -= ways_from[after]
                held[pool] |= card._bit
                room = after
        pools, cards = self._last
        if len(pools) == 1:
            held[pools[0]] |= self._last_cards
        else:
            parts = _part(cards, self._left_for_last(room), ways_from[room], number)
            for place, pool in enumerate(pools):
                held[pool] |= parts[place]

        hands = list(self._certain)
        for pool, seats in enumerate(self._pools):
            if len(seats) == 1:
                hands[seats[0]] |= held[pool]
                continue
            ways = self._ways_to_share[pool]
            for_seats, number = divmod(for_seats, ways)
            parts = _part(cards_in(held[pool]), self._shares[pool], ways, number)
            for place, seat in enumerate(seats):
                hands[seat] |= parts[place]
        return hands


def _groups(possible: list[int]) -> list[tuple[tuple[int, ...], tuple[Card, ...]]]:
    """The cards, split by the pools that may hold them, the most narrowly held first."""
    groups: dict[tuple[int, ...], int] = {(): -1}
    for pool, own in enumerate(possible):
        groups = {
            pools: part
            for before, cards in groups.items()
            for pools, part in (((*before, pool), cards & own), (before, cards & ~own))
            if part
        }
    found = [(pools, cards_in(cards)) for pools, cards in groups.items() if pools]
    return sorted(found, key=lambda group: (len(group[0]), len(group[1])))


def _steps(pools: tuple[int, ...]) -> list[tuple[int, int]]:
    """For each pool, its field in a room, and what one card takes from that room."""
    return [(_FIELDS[pool], _ONES[pool]) for pool in pools]


def _ways_to_part(sizes: list[int]) -> int:
    return factorial(sum(sizes)) // prod(map(factorial, sizes))


def _part(cards: tuple[Card, ...], sizes: list[int], ways: int, number: int) -> list[int]:
    """Of the `ways` to part the cards into sets of these sizes, the one with this number."""
    if len(sizes) in (2, 3):
        return _part_in_three(cards, sizes[0], sizes[1], ways, number)
    parts = [0] * len(sizes)
    sizes = list(sizes)
    left = len(cards)
    for card in cards:
        place = 0
        while number >= (share := ways * sizes[place] // left):
            number -= share
            place += 1
        parts[place] |= card._bit
        sizes[place] -= 1
        ways = share
        left -= 1
    return parts


def _part_in_three(
    cards: tuple[Card, ...], first_size: int, second_size: int, ways: int, number: int
) -> list[int]:
    """The same in half the time, for the three other hands at a table of four."""
    first = second = third = 0
    left = len(cards)
    for card in cards:
        if number < (to_first := ways * first_size // left):
            first |= card._bit
            first_size -= 1
            ways = to_first
        elif number < (to_either := ways * (first_size + second_size) // left):
            second |= card._bit
            second_size -= 1
            number -= to_first
            ways = to_either - to_first
        else:
            third |= card._bit
            number -= to_either
            ways -= to_either
        left -= 1
    return [first, second, third]
