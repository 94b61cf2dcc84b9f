"""Where the unseen cards may be: counted, weighed and drawn, all exactly."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import product
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

from attrs import fields

from pyhearts._base.text import quote
from pyhearts.core.arguments import SEED_BYTES
from pyhearts.core.cards import QUEEN, SUIT_MASK, Card, CardSet, card_set, mask_of
from pyhearts.core.errors import DealError, HeartsError
from pyhearts.core.game import quit_game
from pyhearts.core.history import Start, read_start
from pyhearts.core.moves import choose_moon, legal_moves
from pyhearts.core.positions import read_position
from pyhearts.core.rules import check_rules, check_seat
from pyhearts.core.scoring import MOON_CHOICES, SheetRow
from pyhearts.core.state import GameState, Phase
from pyhearts.core.views import PublicView, View, check_view
from pyhearts.core.views import view as view_of
from pyhearts.knowledge.clues import Clues, possible_openings
from pyhearts.knowledge.deals import Deals
from pyhearts.knowledge.reconstruction import KnownPasses, reconstruct, redeal

if TYPE_CHECKING:
    from random import Random


def count_deals(view: PublicView) -> int:
    """The number of ways in which the unseen cards can now lie in the other hands and a kitty.

    Raises:
        HeartsError: No game gives this view.
    """
    return sum(deals.count for _, deals in infer(view).cases)


def card_probabilities(view: PublicView) -> dict[Card, tuple[float, ...]]:
    """For each card not yet played, in index order, the chance that each seat holds it.

    Every deal that `count_deals` counts is taken to be equally likely. What is impossible is
    exactly 0.0, and what is certain, such as the view's own hand, exactly 1.0. What a card's
    chances are short of 1 is the chance that it is in the kitty.

    Raises:
        HeartsError: No game gives this view.
    """
    cases = infer(view).cases
    seats = range(view.rules.players)
    found = [(deals.count, deals.chances()) for _, deals in cases]
    cards = sorted(found[0][1], key=attrgetter("index"))
    _, chances = found[0]
    if len(found) == 1:
        return {card: chances[card][: len(seats)] for card in cards}
    total = sum(float(count) for count, _ in found)  # Summed as below, so that 1.0 is exact.
    return {
        card: tuple(sum(n * each[card][seat] for n, each in found) / total for seat in seats)
        for card in cards
    }


def deal_constraints(view: PublicView) -> list[tuple[int, list[int], list[int]]]:
    """The deals that fit a view, as cases that do not overlap.

    Each case has its number of deals and, for each seat and then any kitty, the mask of the cards
    that it may hold and how many it holds.
    """
    return [(deals.count, clues.possible, clues.sizes) for clues, deals in infer(view).cases]


def sample_state(view: PublicView, rng: "Random") -> GameState:
    """A state that gives this view, drawn evenly from the deals that `count_deals` counts.

    Its history starts at this hand, with the earlier rows of the sheet carried in. Its seed and
    the passes that the view's seat did not see are made up.

    Args:
        view: What one seat knows. Further draws from the same view reuse the counting.
        rng: A `random.Random`: the only source of chance.

    Raises:
        HeartsError: No game gives this view.
    """
    import random  # Here, to keep `import pyhearts` quick.

    if not isinstance(rng, random.Random):
        raise TypeError(f"rng must be a random.Random, such as Random(1), not {quote(rng)}.")
    cases, passes, model = infer(view)
    number = rng.randrange(sum([deals.count for _, deals in cases]))
    for clues, deals in cases:  # noqa: B007 (the case that is found is used below)
        if number < deals.count:
            break
        number -= deals.count
    hands = deals.deal(number)
    return redeal(model, passes, clues, hands, rng.getrandbits(8 * SEED_BYTES), rng.sample)


def distinct_cards(view: View) -> CardSet:
    """The legal cards, keeping only the highest of any that are equivalent.

    Two cards are equivalent if they are worth the same and no card still to be taken lies between
    them. The rules may single out the queen, and a user's function any card.
    """
    rules = view.rules
    cards = legal_moves(view)
    kept = legal = mask_of(cards)
    live = view.outstanding.mask | view.hand.mask | mask_of(view.table)
    if rules.scoring is not None or rules.restrict is not None:
        return card_set(legal)
    for card in cards:
        higher = live & SUIT_MASK[card.suit] & -(card._bit << 1)
        next_up = higher & -higher & legal
        same_worth = rules._points[next_up.bit_length() - 1] == rules._points[card.index]
        if next_up and same_worth and not ((next_up | card._bit) & QUEEN):
            kept ^= card._bit
    return card_set(kept)


_VIEWS_KEPT = 8
_read_start = lru_cache(_VIEWS_KEPT)(read_start)  # The same for every view of a hand.


class Case(NamedTuple):
    clues: Clues
    deals: Deals


class Inference(NamedTuple):
    """What follows from a view, with a state that proves that some game gives it.

    Each deal that fits is in just one of the cases. Only a kitty makes more than one.
    """

    cases: list[Case]
    passes: KnownPasses
    model: GameState


def infer(view: PublicView) -> Inference:
    if not isinstance(view, PublicView):
        check_view(view)
    try:
        return _infer(view)
    except HeartsError as error:
        raise DealError(f"No game gives this view. {error}") from None
    except (AttributeError, TypeError) as error:  # `View(...)` takes anything for its fields.
        raise DealError(f"This view has a field of the wrong type: {error}.") from None


@lru_cache(_VIEWS_KEPT)
def _infer(view: PublicView) -> Inference:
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
        model = reconstruct(start, passes, _exposures(view), clues, deals.deal(0))
        for state in _endings(model, view.was_quit):
            if (found := view_of(state, seat)) == view:
                return Inference(cases, passes, state)
            names = (field.name for field in fields(type(found)))
            wrong = next(name for name in names if getattr(found, name) != getattr(view, name))
    raise DealError(f"Its `{wrong}` does not follow from the rest.")


def _passes(view: PublicView) -> KnownPasses:
    rules = view.rules
    route = view.pass_route
    own = view if isinstance(view, View) else None
    passers: Collection[int] = range(rules.players)
    if view.phase is Phase.PASSING:
        passers = [seat for seat in passers if seat not in view.waiting_for]
    elif view.was_quit and not view.tricks and not (any(view.exposed) or (own and own.received)):
        passers = [own.seat] if own and own.passed else []
    if own is None:
        return KnownPasses(rules, route, passers, {})
    return KnownPasses.seen_by(own.seat, rules, route, passers, own.passed_to, own.received_from)


def _exposures(view: PublicView) -> dict[int, int]:
    """The cards of each seat that has chosen. A choice that is still secret is taken as none."""
    if not view.rules.exposable or view.phase is Phase.PASSING:
        return {}
    shown = {seat: cards.mask for seat, cards in enumerate(view.exposed)}
    if view.phase is Phase.EXPOSING:
        return {seat: cards for seat, cards in shown.items() if seat not in view.waiting_for}
    if view.was_quit and not (view.tricks or any(view.exposed)):
        return {}  # The game may have been quit before the passes were exchanged.
    return shown


def _clues(view: PublicView) -> Iterator[Clues]:
    """The clues of each case that some deal fits."""
    rules = view.rules
    gone = view.gone.mask
    plays = tuple(card for _, card in view.plays)
    if len(plays) != (mask_of(plays) & rules.deck.mask & ~gone).bit_count():
        raise DealError("A card is played twice, or is not in the deck.")
    if gone.bit_count() % rules.players or gone & ~rules.deck.mask:
        raise DealError("Its `gone` is not whole tricks of the deck.")
    leader = _first_leader(view)
    openings = (None,) if leader is None else possible_openings(rules, view.hand_index, gone, plays)
    for opening in openings:
        clues = Clues(rules, view.hand_index, gone)
        if view.kitty and rules.kitty:
            clues.see(view.kitty.mask, clues.kitty)
        if isinstance(view, View):
            _see_own_cards(view, clues)
        clues.expose([cards.mask for cards in view.exposed])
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
    if view.received:
        for card, receiver in view.passed_to.items():
            clues.place(card._bit, receiver)


def _first_leader(view: PublicView) -> int | None:
    leader = view.tricks[0].leader if view.tricks else view.leader
    return None if leader is None else check_seat(leader, view.rules)


def _starts(view: PublicView) -> Iterator[Start]:
    """The ways in which this hand may have begun. Only a reset of a total leaves any doubt."""
    rules = view.rules
    sheet = view.sheet
    position = None
    if view.gone or view.pass_route != rules.pass_route(view.hand_index):
        taken = [pile & view.gone for pile in view.taken]
        leader = _first_leader(view)
        if leader is None:  # The game was quit, and no longer shows who led.
            leader = max(range(len(taken)), key=lambda seat: len(taken[seat]), default=0)
        position = read_position(rules, view.hand_index, view.gone.mask, taken, leader)
    if not (view.is_scored and sheet):
        yield _read_start(rules, view.hand_index, view.totals, sheet, view.opener)._replace(
            position=position
        )
        return
    candidates = [sheet[-2].totals] if len(sheet) > 1 else _totals_before(sheet[-1], view)
    for totals in candidates:
        with suppress(DealError):
            start = _read_start(rules, view.hand_index, totals, sheet[:-1], view.opener)
            yield start._replace(position=position)


def _totals_before(row: SheetRow, view: PublicView) -> Iterator[tuple[int, ...]]:
    reset = view.rules.reset_on_target
    target = view.rules.target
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
