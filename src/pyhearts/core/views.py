"""What a spectator knows, and what one seat knows."""

from functools import cache
from typing import overload

from attrs import frozen

from pyhearts._base.drafts import draft_of
from pyhearts.core.cards import NO_CARDS, Card, CardSet, NumberByCard, card_set, mask_of
from pyhearts.core.passing import offset_of, transfers, transfers_between
from pyhearts.core.rules import Rules, check_seat
from pyhearts.core.scoring import SheetRow
from pyhearts.core.state import GameState, Phase, PublicFacts, check_state
from pyhearts.core.tricks import Trick


class _WeaklyReferable(PublicFacts):
    __slots__ = ("__weakref__",)  # A draft cannot become a class that adds this slot itself.


@frozen(kw_only=True)
class PublicView(_WeaklyReferable):
    """What a spectator knows: safe to show to anyone. `view(state, None)` gives it.

    Its other fields mean what they do in a `GameState`.

    Attributes:
        hand_sizes: How many cards each seat holds.
        kitty: The cards that were dealt face down. Empty until this viewer may see them.
        exposed: The cards that each seat has exposed. Until all have chosen, only the viewer's.
    """

    hand_sizes: tuple[int, ...]
    rules: Rules
    phase: Phase
    hand_index: int
    pass_offset: int
    turn: int | None
    waiting_for: tuple[int, ...]
    leader: int | None
    table: tuple[Card, ...]
    tricks: tuple[Trick, ...]
    hearts_broken: bool
    points: tuple[int, ...]
    sheet: tuple[SheetRow, ...]
    totals: tuple[int, ...]
    winners: tuple[int, ...]
    was_quit: bool
    kitty: CardSet
    gone: CardSet
    is_scored: bool
    taken: tuple[CardSet, ...]
    exposed: tuple[CardSet, ...]
    opener: int | None

    @property
    def pass_route(self) -> tuple[int, ...]:
        """How many seats to the left each card of this hand's pass goes. A position has none."""
        return self.rules.pass_route(self.hand_index) if self.pass_offset else ()

    @property
    def outstanding(self) -> CardSet:
        """The cards still out: those in other hands, and in a kitty that has not been seen."""
        return card_set(self.rules.deck.mask & ~self._seen())

    def _seen(self) -> int:
        seen = self.gone.mask | self.kitty.mask | mask_of(self.table)
        for pile in self.taken:
            seen |= pile.mask
        return seen

    def __hash__(self) -> int:
        # Hashing every field would take half the time of a `sample_state`, which looks its view up.
        plays = [card.index for trick in self.tricks for card in trick.cards]
        return hash((self.hand_index, self.totals, self.waiting_for, self.table, *plays))


@frozen(kw_only=True)
class View(PublicView):
    """What one seat knows: safe to show to its player, and all that a bot gets.

    It has all that a `PublicView` has, and these.

    Attributes:
        seat: Whose view this is.
        hand: The cards that this seat holds. A pass leaves it only when all have passed.
        passed: The cards that this seat chose to pass in this hand.
        received: The cards passed to this seat. Empty until all have passed.
        passed_to: For each card of `passed`, the seat to which it goes.
        received_from: For each card of `received`, the seat that gave it.
    """

    seat: int
    hand: CardSet
    passed: CardSet
    received: CardSet
    passed_to: NumberByCard
    received_from: NumberByCard

    def _seen(self) -> int:
        return super()._seen() | self.hand.mask

    def __hash__(self) -> int:
        return hash((super().__hash__(), self.hand.mask, self.passed.mask, self.received.mask))


@overload
def view(state: GameState, seat: int) -> View: ...
@overload
def view(state: GameState, seat: None) -> PublicView: ...
def view(state: GameState, seat: int | None) -> PublicView:
    """What `seat` knows, or a spectator if it is `None`.

    States that differ only in what the viewer cannot know give equal views.
    """
    check_state(state)
    stage = state._stage
    hand = stage.hand
    rules = hand.rules
    status = stage.status
    table = state.table
    on_table = mask_of(table)
    turn = state.turn
    cards_each = (hand.held[0] & stage.unplayed).bit_count()  # As the trick began.

    if seat is None:
        seen = _PublicDraft()
    else:
        seen = _ViewDraft()
        seen.seat = seat = check_seat(seat, rules)
        seen.hand = card_set(hand.held[seat] & (stage.unplayed ^ on_table))
        if turn is None:
            own = transfers(seat, hand.dealt, hand.passes, hand.route)
        else:
            own = transfers_between(seat, hand.dealt, hand.held)
        seen.passed, seen.received, seen.passed_to, seen.received_from = own
    seen.rules = rules
    seen.hand_index = hand.index
    seen.gone = state.gone if hand.start.position else NO_CARDS
    seen.pass_offset = offset_of(hand.route)
    seen.phase = status.phase
    seen.turn = turn
    seen.waiting_for = state.waiting_for if turn is None else (turn,)
    seen.leader = None if turn is None else stage.leader
    seen.table = table
    seen.tricks = stage.tricks
    seen.taken = stage.taken
    seen.points = stage.points
    seen.hearts_broken = ((stage.played | on_table) & rules._heart_breakers) != 0
    seen.sheet = status.sheet
    seen.totals = status.totals
    seen.is_scored = turn is None and state.is_scored
    seen.winners = status.winners
    seen.was_quit = status.was_quit
    seen.hand_sizes = _hand_sizes(rules.players, cards_each, stage.leader, len(table))
    seen.kitty = _kitty_seen(state, seat) if rules.kitty else NO_CARDS
    seen.opener = hand.opener
    seen.exposed = _exposed_seen(state, seat) if hand.exposures else (NO_CARDS,) * rules.players
    seen.__class__ = PublicView if seat is None else View
    return seen  # type: ignore[no-any-return]


@cache
def _hand_sizes(players: int, cards_each: int, leader: int, on_table: int) -> tuple[int, ...]:
    return tuple(cards_each - ((seat - leader) % players < on_table) for seat in range(players))


def _kitty_seen(state: GameState, seat: int | None) -> CardSet:
    taker = state.kitty_taker
    is_seen = taker is not None and (seat == taker or not any(state._held()))
    return state.kitty if is_seen else NO_CARDS


def _exposed_seen(state: GameState, seat: int | None) -> tuple[CardSet, ...]:
    if None not in state._stage.hand.exposures:
        return state.exposed
    return tuple(cards if each == seat else NO_CARDS for each, cards in enumerate(state.exposed))


_PublicDraft = draft_of(PublicView)
_ViewDraft = draft_of(View)


def known_piles(view: PublicView) -> tuple[int, ...]:
    """A mask of each seat's cards taken, with the kitty if the viewer has seen it."""
    piles = [pile.mask for pile in view.taken]
    if view.kitty and (taker := view.kitty_taker) is not None:
        piles[taker] |= view.kitty.mask
    return tuple(piles)


def exposed_in(position: GameState | PublicView) -> int:
    """A mask of all the exposed cards that it shows."""
    return sum(cards.mask for cards in position.exposed)


def check_view(given: object) -> None:
    if not isinstance(given, View):
        kind = type(given).__name__
        raise TypeError(f"This needs a View, from view(state, seat), not a {kind}.")
