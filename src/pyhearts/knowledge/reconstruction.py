"""A whole state, made from what one viewer knows and a guess at the rest."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from attrs import evolve

from pyhearts.core.cards import Card, CardSet, cards_in, mask_of
from pyhearts.core.errors import DealError
from pyhearts.core.game import first_hand, read_piles
from pyhearts.core.history import Start
from pyhearts.core.limits import narrow
from pyhearts.core.moves import apply_pass, await_passes, expose, play_card
from pyhearts.core.passing import Passes, exchange, read_pass
from pyhearts.core.rules import Rules
from pyhearts.core.state import GameState
from pyhearts.knowledge.clues import Clues

Pick: TypeAlias = Callable[[Sequence[Card], int], Sequence[Card]]


class KnownPasses(NamedTuple):
    """What a viewer knows of the pass.

    Attributes:
        route: How far each card of a pass goes.
        passers: The seats that have passed.
        seen: For a giver and a place in the route, the card, where the viewer saw it.
    """

    route: tuple[int, ...]
    passers: Collection[int]
    seen: Mapping[tuple[int, int], Card]

    @classmethod
    def seen_by(
        cls,
        seat: int,
        rules: Rules,
        route: tuple[int, ...],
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
        return cls(route, passers, seen)

    def before(
        self, held: Sequence[int], rules: Rules, pick: Pick
    ) -> tuple[tuple[int, ...], Passes]:
        """A deal and its passes that leave these hands. `pick` makes up each unseen card."""
        seats = range(rules.players)
        places = range(len(self.route))
        exchanged = len(self.passers) == rules.players
        chosen = dict(self.seen)
        unseen: list[list[tuple[int, int]]] = [[] for _ in seats]
        for giver in self.passers:
            for place, distance in enumerate(self.route):
                if (giver, place) not in chosen:
                    unseen[(giver + distance * exchanged) % rules.players].append((giver, place))
        spare = ~(mask_of(chosen.values()) | rules.unpassable.mask)
        for cards, gaps in zip(held, unseen, strict=True):
            if gaps:
                chosen |= zip(gaps, pick(cards_in(cards & spare), len(gaps)), strict=True)
        passes = tuple(
            read_pass([chosen[seat, place] for place in places if seat in self.passers], self.route)
            for seat in seats
        )
        # Exchanging the same cards again takes them back.
        return exchange(held, passes, self.route) if exchanged else tuple(held), passes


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
    dealt, chosen = passes.before(_held(clues, hands), rules, lambda cards, size: cards[:size])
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
    rules = clues.rules
    held = _held(clues, hands)
    stage = model._stage
    dealt, chosen = passes.before(held, rules, pick)
    hand = evolve(stage.hand, seed=seed, dealt=dealt, passes=chosen, held=held)
    leader = stage.leader
    if model.was_quit and not model.tricks:  # A game quit so early does not show who opened.
        leader = await_passes(hand)._stage.leader
    turn = model.turn
    legal = 0 if turn is None else narrow(hands[turn], model._limits)
    return GameState(evolve(stage, hand=hand, leader=leader), model.table, model._limits, legal)


def _held(clues: Clues, hands: Sequence[int]) -> tuple[int, ...]:
    """Each seat's cards as play began. The kitty, which `hands` may end with, is the rest."""
    return tuple(now | played for now, played in zip(hands, clues.played, strict=False))
