"""A whole state, made from what one seat knows and a guess at the rest."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from attrs import evolve

from pyhearts.core import (
    Card,
    GameState,
    Phase,
    Start,
    apply_pass,
    begin_play,
    card_set,
    cards_in,
    first_hand,
    limits,
    mask_of,
    narrow,
    play_card,
    read_deal,
)
from pyhearts.knowledge.clues import Clues

Pick: TypeAlias = Callable[[Sequence[Card], int], Sequence[Card]]


class Passes(NamedTuple):
    """What a seat knows of the pass: for each seat 0 if it has not passed, `None` if unseen."""

    offset: int
    chosen: tuple[int | None, ...]

    @classmethod
    def exchanged(cls, players: int, offset: int, seat: int, passed: int, got: int) -> "Passes":
        seen = {seat: passed, (seat - offset) % players: got}
        return cls(offset, tuple(map(seen.get, range(players))))

    def undo(
        self, held: Sequence[int], size: int, pick: Pick
    ) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """A deal and its passes that leave these hands. `pick` makes up each unseen pass."""
        moved = 0 if 0 in self.chosen else self.offset
        passes = tuple(
            mask_of(pick(cards_in(held[(seat + moved) % len(held)]), size))
            if cards is None
            else cards
            for seat, cards in enumerate(self.chosen)
        )
        dealt = tuple(
            cards & ~passes[seat - moved] | passes[seat] for seat, cards in enumerate(held)
        )
        return dealt, passes


def reenact(start: Start, passes: Passes, clues: Clues, hands: Sequence[int]) -> GameState:
    """The hand played through the rules, so that the seats are left with `hands`."""
    rules = clues.rules
    held = [now | played for now, played in zip(hands, clues.played, strict=True)]
    dealt, chosen = passes.undo(held, rules.pass_count, lambda cards, size: cards[:size])
    state = first_hand(rules, None, start, read_deal(map(card_set, dealt), rules))
    for seat, cards in enumerate(chosen):
        if cards:
            state = apply_pass(state, seat, cards_in(cards))
    for card in clues.plays:
        state = play_card(state, card)
    return state


def redeal(
    model: GameState, passes: Passes, clues: Clues, hands: Sequence[int], seed: int, pick: Pick
) -> GameState:
    """`model` with other secrets. The plays stand for any hands that fit, so none is made again."""
    rules = clues.rules
    held = tuple(now | played for now, played in zip(hands, clues.played, strict=True))
    dealt, chosen = passes.undo(held, rules.pass_count, pick)
    stage = model._stage
    game = evolve(stage.game, seed=seed, dealt=dealt, passes=chosen, held=held)
    if game.phase is Phase.GAME_OVER and not stage.tricks and (all(chosen) or not passes.offset):
        stage = begin_play(game)._stage  # A game quit so early does not show who opened.
    legal = 0
    if (turn := model.turn) is not None:
        in_force = limits(rules, model.table, not stage.tricks, model.hearts_broken)
        legal = narrow(hands[turn], in_force)
    return GameState(evolve(stage, game=game), model.table, legal)
