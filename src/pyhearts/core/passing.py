"""The pass: the cycle of directions, where each card goes, and the exchange.

A route gives, for each card of a pass, how many seats to the left it goes. So a scatter is a route
like any other, and a hand without a pass has an empty one.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from functools import lru_cache
from typing import Literal

from attrs import frozen

from pyhearts._base.text import phrase
from pyhearts.core.arguments import MAX_PLAYERS, one_of, whole_number
from pyhearts.core.cards import (
    Card,
    Cards,
    CardSet,
    NumberByCard,
    as_card,
    card_set,
    cards_in,
    distinct,
    mask_of,
)
from pyhearts.core.errors import CardError, RulesError

Pass = int | Literal["scatter"]
"""One step of `pass_cycle`."""
Route = tuple[int, ...]
Passes = tuple[tuple[Card, ...], ...]
"""Each seat's pass, in the order of the route. It is empty for a seat that has not chosen."""


@frozen(eq=False, repr=False, weakref_slot=False)
class SeatByCard(NumberByCard):
    """A seat for each of some cards, as a mapping that is frozen, hashes and pickles."""

    masks: tuple[int, ...]  # The cards of each seat at the largest table.

    def __getitem__(self, card: Card | str) -> int:
        try:
            bit = as_card(card)._bit
        except CardError:
            raise KeyError(card) from None
        for seat, cards in enumerate(self.masks):
            if cards & bit:
                return seat
        raise KeyError(card)

    def __iter__(self) -> Iterator[Card]:
        return iter(cards_in(sum(self.masks)))

    def __len__(self) -> int:
        return sum(self.masks).bit_count()

    def __hash__(self) -> int:
        return hash(self.masks)


def seat_by_card(pairs: Iterable[tuple[Card, int]]) -> SeatByCard:
    masks = [0] * MAX_PLAYERS
    for card, seat in pairs:
        masks[seat] |= card._bit
    return SeatByCard(tuple(masks))


def read_step(step: object, players: int) -> object:
    """A step of a caller's `pass_cycle`, if this table can make that pass."""
    if isinstance(step, str):
        return one_of(step, phrase("A word in pass_cycle"), ("scatter",), RulesError)
    name = phrase("With {players} players, an offset in pass_cycle", players=players)
    return whole_number(step, name, 1 - players, players - 1, RulesError)


def usual_cycle(players: int) -> tuple[Pass, ...]:
    """Left, right and so on until every other seat has had a turn, and then no pass."""
    return (*(1, -1, 2, -2, 3)[: players - 1], 0)


def route_of(step: Pass, players: int, pass_count: int) -> Route:
    if step == "scatter":
        return tuple(range(1, players))
    return (step % players,) * pass_count if step else ()


def offset_of(route: Route) -> int:
    return route[0] if route else 0


def is_scatter(route: Route) -> bool:
    return len(route) > 1 and route[0] != route[1]


def direction_of(route: Route, players: int) -> tuple[str, int]:
    """The name of a pass, and how many seats it goes that way, as in `("right", 2)`.

    The number is 1 for "hold", "scatter" and "across", which have no distance to tell.
    """
    if not route:
        return "hold", 1
    if is_scatter(route):
        return "scatter", 1
    left = route[0]
    right = players - left
    if left == right:
        return "across", 1
    return ("left", left) if left < right else ("right", right)


def steps_by_name(players: int) -> dict[str, Pass]:
    """The steps of a cycle that have a name of one word at this table."""
    steps: list[Pass] = [1, -1, 0, "scatter"]
    if players % 2 == 0:
        steps.append(players // 2)
    return {direction_of(route_of(step, players, 1), players)[0]: step for step in steps}


def refuse_mapping(cards: object) -> None:
    """`passed_to` looks like a way to give a scatter, but its seats would be ignored."""
    if isinstance(cards, Mapping):
        raise CardError(
            "Give a pass as a list of cards, not as a mapping. In a scatter, the first card goes "
            "one seat to the left, the second two, and so on."
        )


def read_pass(cards: Cards, route: Route) -> tuple[Card, ...]:
    """The cards of a pass, which are sorted unless their order counts."""
    chosen = distinct(cards)
    return chosen if is_scatter(route) and not isinstance(cards, Set) else cards_in(mask_of(chosen))


def exchange(hands: Sequence[int], passes: Passes, route: Route) -> tuple[int, ...]:
    """The hands once every card of the passes that have been chosen has gone its way."""
    held = list(hands)
    for giver, cards in enumerate(passes):
        for place, card in enumerate(cards):
            held[giver] ^= card._bit
            held[(giver + route[place]) % len(held)] ^= card._bit
    return tuple(held)


Transfers = tuple[CardSet, CardSet, SeatByCard, SeatByCard]
"""One seat's side of a pass: what it passed and received, to whom, and from whom."""


def transfers(seat: int, dealt: tuple[int, ...], passes: Passes, route: Route) -> Transfers:
    """To whom `seat` passes each card and, once all have chosen, who gave it each."""
    if not all(passes):
        passes = tuple(cards if giver == seat else () for giver, cards in enumerate(passes))
    return transfers_between(seat, dealt, exchange(dealt, passes, route))


@lru_cache(maxsize=1024)  # Each of a seat's views of a hand shows the same.
def transfers_between(seat: int, before: tuple[int, ...], after: tuple[int, ...]) -> Transfers:
    """The same, from every hand before and after the exchange."""
    passed = before[seat] & ~after[seat]
    received = after[seat] & ~before[seat]
    no_seats = [0] * (MAX_PLAYERS - len(before))
    passed_to = SeatByCard((*[passed & cards for cards in after], *no_seats))
    received_from = SeatByCard((*[received & cards for cards in before], *no_seats))
    return card_set(passed), card_set(received), passed_to, received_from
