"""Where the cards of a pass go. A route gives, for each card, how many seats to the left."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress

from attrs import frozen

from pyhearts.core.cards import Card
from pyhearts.core.errors import CardError
from pyhearts.core.masks import cards_in

Route = tuple[int, ...]
Passes = tuple[tuple[Card, ...], ...]
"""Each seat's pass, in the order of the route. It is empty for a seat that has not chosen."""

_MOST_SEATS = 6


@frozen(eq=False, repr=False, weakref_slot=False)
class SeatByCard(Mapping[Card, int]):
    """A seat for each of some cards, as a mapping that is frozen, hashes and pickles."""

    masks: tuple[int, ...]  # The cards of each seat at the largest table.

    def __getitem__(self, card: Card | str) -> int:
        with suppress(CardError):
            for seat, cards in enumerate(self.masks):
                if cards & Card(card)._bit:
                    return seat
        raise KeyError(card)

    def __iter__(self) -> Iterator[Card]:
        return iter(cards_in(sum(self.masks)))

    def __len__(self) -> int:
        return sum(self.masks).bit_count()

    def __hash__(self) -> int:
        return hash(self.masks)

    def __repr__(self) -> str:
        return repr({str(card): seat for card, seat in self.items()})


def seat_by_card(pairs: Iterable[tuple[Card, int]]) -> SeatByCard:
    masks = [0] * _MOST_SEATS
    for card, seat in pairs:
        masks[seat] |= card._bit
    return SeatByCard(tuple(masks))


def is_scatter(route: Route) -> bool:
    return len(set(route)) > 1


def exchange(hands: Sequence[int], passes: Passes, route: Route) -> tuple[int, ...]:
    """The hands once every card of the passes that have been chosen has gone its way."""
    held = list(hands)
    for giver, cards in enumerate(passes):
        for card, distance in zip(cards, route, strict=False):
            held[giver] ^= card._bit
            held[(giver + distance) % len(held)] ^= card._bit
    return tuple(held)


def transfers(seat: int, passes: Passes, route: Route) -> tuple[SeatByCard, SeatByCard]:
    """To whom `seat` passes each card and, once all have chosen, who gave it each."""
    gave, got, players = [0] * _MOST_SEATS, [0] * _MOST_SEATS, len(passes)
    is_exchanged = all(passes)
    for place, card in enumerate(passes[seat]):
        gave[(seat + route[place]) % players] |= card._bit
        if is_exchanged:
            giver = (seat - route[place]) % players
            got[giver] |= passes[giver][place]._bit
    return SeatByCard(tuple(gave)), SeatByCard(tuple(got))
