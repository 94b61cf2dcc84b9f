"""A view, worked out once: the deals that fit it, and a state that proves that a game gives it."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from attrs import fields

from pyhearts._base.errors import HeartsError
from pyhearts.core.errors import DealError
from pyhearts.core.flow import quit_game
from pyhearts.core.masks import mask_of
from pyhearts.core.phases import Phase
from pyhearts.core.playing import choose_moon
from pyhearts.core.positions import read_position
from pyhearts.core.rules import check_rules, check_seat
from pyhearts.core.scoring import MOON_CHOICES
from pyhearts.core.sheet import SheetRow
from pyhearts.core.start import Start, read_start
from pyhearts.core.state import GameState
from pyhearts.core.views import PublicView, View, check_view
from pyhearts.core.views import view as view_of
from pyhearts.knowledge.clues import Clues, possible_openings
from pyhearts.knowledge.deals import Deals
from pyhearts.knowledge.reconstruction import KnownPasses, reconstruct

_VIEWS_KEPT = 8
_read_start = lru_cache(_VIEWS_KEPT)(read_start)  # The same for every view of a hand.


class Case(NamedTuple):
    clues: Clues
    deals: Deals


class Analysis(NamedTuple):
    """Each deal that fits is in just one of the cases. Only a kitty makes more than one."""

    cases: list[Case]
    passes: KnownPasses
    model: GameState


def analyse(view: PublicView) -> Analysis:
    if not isinstance(view, PublicView):
        check_view(view)
    try:
        return _analyse(view)
    except HeartsError as error:
        raise DealError(f"No game gives this view. {error}") from None
    except (AttributeError, TypeError) as error:  # `View(...)` takes anything for its fields.
        raise DealError(f"This view has a field of the wrong type: {error}.") from None


@lru_cache(_VIEWS_KEPT)
def _analyse(view: PublicView) -> Analysis:
    check_rules(view.rules)
    seat = check_seat(view.seat, view.rules) if isinstance(view, View) else None
    passes = _passes(view)
    cases = [Case(clues, Deals(clues.possible, clues.sizes)) for clues in _clues(view)]
    if not cases:
        raise DealError("No deal fits its hand, its pass and the cards played.")
    clues, deals = cases[0]
    wrong = "sheet"
    # The rules make the model, so this checks every field.
    for start in _starts(view):
        for state in _endings(reconstruct(start, passes, clues, deals.deal(0)), view.was_quit):
            if (found := view_of(state, seat)) == view:
                return Analysis(cases, passes, state)
            names = (field.name for field in fields(type(found)))
            wrong = next(name for name in names if getattr(found, name) != getattr(view, name))
    raise DealError(f"Its `{wrong}` does not follow from the rest.")


def _passes(view: PublicView) -> KnownPasses:
    rules, route, own = view.rules, view.pass_route, view if isinstance(view, View) else None
    passers: Collection[int] = range(rules.players)
    if view.phase is Phase.PASSING:
        passers = [seat for seat in passers if seat not in view.waiting_for]
    elif view.was_quit and not view.tricks and not (own and own.received):
        passers = [own.seat] if own and own.passed else []
    if own is None:
        return KnownPasses(route, passers, {})
    return KnownPasses.seen_by(own.seat, rules, route, passers, own.passed_to, own.received_from)


def _clues(view: PublicView) -> Iterator[Clues]:
    """The clues of each case that some deal fits."""
    rules, gone, plays = view.rules, view.gone.mask, tuple(card for _, card in view.plays)
    if len(plays) != (mask_of(plays) & rules.deck.mask & ~gone).bit_count():
        raise DealError("A card is played twice, or is not in the deck.")
    if gone.bit_count() % rules.players or gone & ~rules.deck.mask:
        raise DealError("Its `gone` is not whole tricks of the deck.")
    leader = _first_leader(view)
    for opening in (None,) if leader is None else possible_openings(rules, gone, plays):
        clues = Clues(rules, gone)
        if view.kitty and rules.kitty:
            clues.see(view.kitty.mask, clues.kitty)
        if isinstance(view, View):
            _see_own_cards(view, clues)
        clues.lead_from(leader or 0, opening)
        for card in plays:
            if not clues.possible[clues.turn] & card._bit:
                name = rules.seat_name(clues.turn)
                raise DealError(f"It has {name} play a card that it cannot hold.")
            clues.play(card)
        if clues.can_be_met():
            yield clues


def _see_own_cards(view: View, clues: Clues) -> None:
    held = view.hand.mask | mask_of(card for seat, card in view.plays if seat == view.seat)
    if held.bit_count() != (size := clues.sizes[view.seat]) or held & ~view.rules.deck.mask:
        raise DealError(f"Its seat's cards, held and played, are not {size} of the deck.")
    clues.see(held, view.seat)
    for card, receiver in view.passed_to.items() if view.received else ():
        clues.place(card._bit, receiver)


def _first_leader(view: PublicView) -> int | None:
    leader = view.tricks[0].leader if view.tricks else view.leader
    return None if leader is None else check_seat(leader, view.rules)


def _starts(view: PublicView) -> Iterator[Start]:
    """The ways in which this hand may have begun. Only a reset of a total leaves any doubt."""
    rules, sheet, position = view.rules, view.sheet, None
    if view.gone or view.pass_route != rules.pass_route(view.hand_index):
        taken = [pile & view.gone for pile in view.taken]
        leader = _first_leader(view)
        if leader is None:  # The game was quit, and no longer shows who led.
            leader = max(range(len(taken)), key=lambda seat: len(taken[seat]), default=0)
        position = read_position(rules, view.gone.mask, taken, leader)
    if not (view.is_scored and sheet):
        yield _read_start(rules, view.hand_index, view.totals, sheet)._replace(position=position)
        return
    for totals in [sheet[-2].totals] if len(sheet) > 1 else _totals_before(sheet[-1], view):
        with suppress(DealError):
            yield _read_start(rules, view.hand_index, totals, sheet[:-1])._replace(
                position=position
            )


def _totals_before(row: SheetRow, view: PublicView) -> Iterator[tuple[int, ...]]:
    reset, target = view.rules.reset_on_target, view.rules.target
    return product(
        *(
            (total - score, target - score) if total == reset else (total - score,)
            for total, score in zip(row.totals, row.scores, strict=False)
        )
    )


def _endings(state: GameState, was_quit: bool) -> Iterator[GameState]:
    """What the cards' last state may have become, by a choice of moon or by quitting."""
    states = [state]
    if state.phase is Phase.MOON_CHOICE:
        states += [choose_moon(state, choice) for choice in MOON_CHOICES]
    for state in states:
        yield quit_game(state) if was_quit and state.phase is not Phase.GAME_OVER else state
