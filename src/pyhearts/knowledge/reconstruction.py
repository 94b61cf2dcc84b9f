"""A whole state, made from what one viewer knows and a guess at the rest."""

from collections.abc import Callable, Collection, Mapping, Sequence
from operator import attrgetter, or_, xor
from typing import Any, TypeAlias

from pyhearts.core.cards import Card, CardSet, cards_in, mask_of
from pyhearts.core.errors import DealError
from pyhearts.core.game import first_hand, read_piles
from pyhearts.core.history import Start
from pyhearts.core.limits import narrow
from pyhearts.core.moves import apply_pass, await_passes, expose, play_card
from pyhearts.core.passing import Passes, Route, is_scatter
from pyhearts.core.rules import Rules
from pyhearts.core.state import GameState
from pyhearts.knowledge.clues import Clues

Pick: TypeAlias = Callable[[Sequence[Card], int], Sequence[Card]]

_BY_INDEX = attrgetter("index")


class KnownPasses:
    """What a viewer knows of the pass.

    Args:
        rules: The rules.
        route: How far each card of a pass goes.
        passers: The seats that have passed.
        seen: For a giver and a place in the route, the card, where the viewer saw it.
    """

    def __init__(
        self,
        rules: Rules,
        route: Route,
        passers: Collection[int],
        seen: Mapping[tuple[int, int], Card],
    ) -> None:
        seats = range(rules.players)
        is_exchanged = len(passers) == rules.players
        self._is_scatter = is_scatter(route)
        self._spare = ~(mask_of(seen.values()) | rules.unpassable.mask)
        self._moved = [0] * rules.players  # The seen cards that have left or joined each hand.
        # Each pass has a gap for each unseen card. The gaps are listed by who now holds the cards.
        self._passes: list[list[Any]] = [[] for _ in seats]
        self._gaps: list[list[tuple[int, int]]] = [[] for _ in seats]
        for giver in passers:
            for place, distance in enumerate(route):
                holder = (giver + distance) % rules.players if is_exchanged else giver
                card = seen.get((giver, place))
                self._passes[giver].append(card)
                if card is None:
                    self._gaps[holder].append((giver, place))
                else:
                    self._moved[giver] ^= card._bit
                    self._moved[holder] ^= card._bit

    @classmethod
    def seen_by(
        cls,
        seat: int,
        rules: Rules,
        route: Route,
        passers: Collection[int],
        passed_to: Mapping[Card, int],
        received_from: Mapping[Card, int],
    ) -> "KnownPasses":
        seen: dict[tuple[int, int], Card] = {}
        for name, others, direction, is_due in (
            ("passed", passed_to, 1, seat in passers),
            ("received", received_from, -1, len(passers) == rules.players),
        ):
            due = [(seat + direction * distance) % rules.players for distance in route if is_due]
            if sorted(others.values()) != sorted(due):
                raise DealError(f"The cards `{name}`, or their seats, do not fit this hand's pass.")
            for place, card in enumerate(sorted(others, key=lambda card: due.index(others[card]))):
                seen[seat if direction == 1 else due[place], place] = card
        return cls(rules, route, passers, seen)

    def before(self, held: tuple[int, ...], pick: Pick) -> tuple[tuple[int, ...], Passes]:
        """A deal and its passes that leave these hands. `pick` makes up each unseen card."""
        dealt = list(map(xor, held, self._moved))
        passes = list(map(list.copy, self._passes))
        for holder, gaps in enumerate(self._gaps):
            if not gaps:
                continue
            cards = pick(cards_in(held[holder] & self._spare), len(gaps))
            for number, (giver, place) in enumerate(gaps):
                passes[giver][place] = card = cards[number]
                dealt[holder] ^= card._bit
                dealt[giver] ^= card._bit
        if not self._is_scatter:
            for chosen in passes:
                chosen.sort(key=_BY_INDEX)
        return tuple(dealt), tuple(map(tuple, passes))


def reconstruct(
    start: Start,
    passes: KnownPasses,
    exposures: Mapping[int, int],
    clues: Clues,
    hands: Sequence[int],
) -> GameState:
    """The hand played through the rules, so that the seats are left with `hands`.

    `exposures` has the cards of each seat that has chosen what to expose.
    """
    rules = clues.rules
    dealt, chosen = passes.before(_held(clues, hands), lambda cards, size: cards[:size])
    dealt = read_piles(map(CardSet.from_mask, dealt), rules, "The deal")
    state = first_hand(rules, None, start, dealt)
    for seat, cards in enumerate(chosen):
        if cards:
            state = apply_pass(state, seat, cards)
    for seat, exposed in exposures.items():
        state = expose(state, seat, cards_in(exposed))
    for card in clues.plays:
        state = play_card(state, card)
    return state


def redeal(
    model: GameState, passes: KnownPasses, clues: Clues, hands: Sequence[int], seed: int, pick: Pick
) -> GameState:
    """`model` with other secrets. The plays stand for any hands that fit, so none is made again."""
    held = _held(clues, hands)
    stage = model._stage
    dealt, chosen = passes.before(held, pick)
    hand = stage.hand.with_secrets(seed, dealt, chosen, held)
    leader = stage.leader
    if model.was_quit and not model.tricks:  # A game quit so early does not show who opened.
        leader = await_passes(hand)._stage.leader
    turn = model.turn
    legal = 0 if turn is None else narrow(hands[turn], model._limits)
    stage = stage.replace(hand, stage.status, leader, stage.points)
    return GameState(stage, model.table, model._limits, legal)


def _held(clues: Clues, hands: Sequence[int]) -> tuple[int, ...]:
    """Each seat's cards as play began. The kitty, which `hands` may end with, is the rest."""
    return tuple(map(or_, hands, clues.played))
