"""A view, worked out once: the deals that fit it, and a state that proves that a game gives it."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from attrs import fields

from pyhearts.core import (
    MOON_CHOICES,
    DealError,
    GameState,
    HeartsError,
    Phase,
    SheetRow,
    Start,
    View,
    check_rules,
    check_seat,
    check_view,
    choose_moon,
    mask_of,
    quit_game,
    read_start,
)
from pyhearts.core import view as view_of
from pyhearts.knowledge.clues import Clues
from pyhearts.knowledge.deals import Deals
from pyhearts.knowledge.reconstruction import Passes, reenact

_VIEWS_KEPT = 8
_FIELDS = [field.name for field in fields(View)]
_read_start = lru_cache(_VIEWS_KEPT)(read_start)  # The same for every view of a hand.


class Analysis(NamedTuple):
    clues: Clues
    passes: Passes
    deals: Deals
    model: GameState


def analyse(view: View) -> Analysis:
    check_view(view)
    try:
        return _analyse(view)
    except HeartsError as error:
        raise DealError(f"No game gives this view. {error}") from None
    except (AttributeError, TypeError) as error:  # `View(...)` takes anything for its fields.
        raise DealError(f"This view has a field of the wrong type: {error}.") from None


@lru_cache(_VIEWS_KEPT)
def _analyse(view: View) -> Analysis:
    check_rules(view.rules)
    check_seat(view.seat, view.rules)
    passes = _passes(view)
    clues = _clues(view, passes)
    if not clues.can_be_met():
        raise DealError("No deal fits its hand, its pass and the cards played.")
    deals = Deals(clues.possible, clues.sizes)
    return Analysis(clues, passes, deals, _model(view, passes, clues, deals.deal(0)))


def _passes(view: View) -> Passes:
    players, offset = view.rules.players, view.rules.pass_offset(view.hand_index)
    if view.received:
        return Passes.exchanged(players, offset, view.seat, view.passed.mask, view.received.mask)
    chosen: list[int | None] = [
        None if view.phase is Phase.PASSING and seat not in view.waiting_for else 0
        for seat in range(players)
    ]
    chosen[view.seat] = view.passed.mask
    return Passes(offset, tuple(chosen))


def _clues(view: View, passes: Passes) -> Clues:
    rules = view.rules
    rounds = [(trick.leader, trick.cards) for trick in view.tricks]
    if view.leader is not None:
        rounds.append((view.leader, view.table))
    plays = [card for _, cards in rounds for card in cards]
    if len(plays) != (mask_of(plays) & rules.deck.mask).bit_count():
        raise DealError("A card is played twice, or is not in the deck.")
    held = view.hand.mask
    for leader, cards in rounds:
        place = (view.seat - check_seat(leader, rules)) % rules.players
        held |= mask_of(cards[place : place + 1])
    if held.bit_count() != rules.hand_size or held & ~rules.deck.mask:
        raise DealError(
            f"Its seat's cards, held and played, are not {rules.hand_size} of the deck."
        )

    clues = Clues(rules, view.seat, held)
    if view.received:
        clues.place(view.passed.mask, (view.seat + passes.offset) % rules.players)
    if rounds:
        clues.open(rounds[0][0])
    for card in plays:
        if not clues.possible[clues.turn] & card._bit:
            raise DealError(
                f"It has {rules.seat_name(clues.turn)} play a card that it cannot hold."
            )
        clues.play(card)
    return clues


def _model(view: View, passes: Passes, clues: Clues, hands: list[int]) -> GameState:
    """A state that gives the view. The rules make it, so this checks every field."""
    wrong = "sheet"
    for start in _starts(view):
        for state in _endings(reenact(start, passes, clues, hands), view.phase):
            found = view_of(state, view.seat)
            if found == view:
                return state
            wrong = next(name for name in _FIELDS if getattr(found, name) != getattr(view, name))
    raise DealError(f"Its `{wrong}` does not follow from the rest.")


def _starts(view: View) -> Iterator[Start]:
    """The scores from which this hand may have begun. Only a finished hand leaves any doubt."""
    rules, sheet = view.rules, view.sheet
    played_out = len(view.tricks) == rules.hand_size and view.phase is not Phase.MOON_CHOICE
    if not (played_out and sheet):
        yield _read_start(rules, view.hand_index, view.totals, sheet)
        return
    for totals in [sheet[-2].totals] if len(sheet) > 1 else _totals_before(sheet[-1], view):
        with suppress(DealError):
            yield _read_start(rules, view.hand_index, totals, sheet[:-1])
    with suppress(DealError):  # A game that was quit at the moon's choice has no row for it.
        yield _read_start(rules, view.hand_index, view.totals, sheet)


def _totals_before(row: SheetRow, view: View) -> Iterator[tuple[int, ...]]:
    reset, target = view.rules.reset_on_target, view.rules.target
    return product(
        *(
            (total - score, target - score) if total == reset else (total - score,)
            for total, score in zip(row.totals, row.scores, strict=False)
        )
    )


def _endings(state: GameState, phase: Phase) -> Iterator[GameState]:
    """What the cards' last state may have become, by a choice of moon or by quitting."""
    states = [state]
    if state.phase is Phase.MOON_CHOICE:
        states += [choose_moon(state, choice) for choice in MOON_CHOICES]
    for state in states:
        was_quit = phase is Phase.GAME_OVER and state.phase is not Phase.GAME_OVER
        yield quit_game(state) if was_quit else state
