"""Where the cards of a pass go. A route gives, for each card, how many seats to the left."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from attrs import frozen

from pyhearts.core.cards import Card

Route = tuple[int, ...]
Passes = tuple[tuple[Card, ...], ...]
"""Each seat's pass, in the order of the route. It is empty for a seat that has not chosen."""


@frozen(eq=False, repr=False, weakref_slot=False)
class SeatByCard(Mapping[Card, int]):
    """A seat for each of some cards, as a mapping that is frozen, hashes and pickles."""

    pairs: tuple[tuple[Card, int], ...] = ()

    def __getitem__(self, card: Card | str) -> int:
        return dict(self.pairs)[Card(card) if isinstance(card, str) else card]

    def __iter__(self) -> Iterator[Card]:
        return (card for card, _ in self.pairs)

    def __len__(self) -> int:
        return len(self.pairs)

    def __hash__(self) -> int:
        return hash(self.pairs)

    def __repr__(self) -> str:
        return repr({str(card): seat for card, seat in self.pairs})


def seat_by_card(pairs: Iterable[tuple[Card, int]]) -> Mapping[Card, int]:
    return SeatByCard(tuple(sorted(pairs, key=lambda pair: pair[0].index)))


def is_scatter(route: Route) -> bool:
    return len(set(route)) > 1


def exchange(hands: Sequence[int], passes: Passes, route: Route) -> tuple[int, ...]:
    """The hands once every card of the passes has gone its way."""
    held = list(hands)
    for giver, cards in enumerate(passes):
        for card, distance in zip(cards, route, strict=True):
            held[giver] ^= card._bit
            held[(giver + distance) % len(held)] ^= card._bit
    return tuple(held)


def passed_to(seat: int, passes: Passes, route: Route) -> Mapping[Card, int]:
    receivers = ((seat + distance) % len(passes) for distance in route)
    return seat_by_card(zip(passes[seat], receivers, strict=False))


def received_from(seat: int, passes: Passes, route: Route) -> Mapping[Card, int]:
    """Who gave `seat` which card. Nobody has until all have chosen."""
    givers = ((seat - distance) % len(passes) for distance in (route if all(passes) else ()))
    return seat_by_card((passes[giver][place], giver) for place, giver in enumerate(givers))
