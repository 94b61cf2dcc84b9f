"""The state of a game.

It has layers, by how often they change, so that a move copies only the smallest: `Hand` and
`Status` a few times a hand, `Stage` once a trick, and `GameState` once a card. Sets of cards inside
are raw masks, but for those that every view shows.
"""

from collections.abc import Hashable, Iterator
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from attrs import field, frozen

from pyhearts._base.drafts import draft_of
from pyhearts.core.arguments import check_kind
from pyhearts.core.cards import NO_CARDS, Card, CardSet, Suit, card_set, mask_of
from pyhearts.core.history import Exposures, GivenPosition, HandLog, HandRecord, Start
from pyhearts.core.limits import Limit
from pyhearts.core.passing import Passes, Route, offset_of
from pyhearts.core.rules import Rules
from pyhearts.core.scoring import MoonChoice, SheetRow
from pyhearts.core.tricks import Piles, Trick, kitty_trick, winning_card, with_kitty


class Phase(StrEnum):
    """What the game is waiting for."""

    PASSING = "passing"
    """Seats choose their passes, in any order: `apply_pass`."""
    EXPOSING = "exposing"
    """Seats choose what to expose, in any order and in secret: `expose`."""
    PLAYING = "playing"
    """The seat in turn plays a card: `play_card`."""
    MOON_CHOICE = "moon_choice"
    """The shooter chooses to add or to subtract: `choose_moon`."""
    HAND_OVER = "hand_over"
    """The hand is scored, and the game goes on: `next_hand`."""
    GAME_OVER = "game_over"
    """The game has ended, or was quit."""

    def __repr__(self) -> str:
        return f"Phase.{self.name}"


class Suits(frozenset[Suit]):
    """A set of suits in their usual order, which a plain set would change in each process."""

    def __iter__(self) -> Iterator[Suit]:
        return (suit for suit in _SUITS if suit in self)

    def __repr__(self) -> str:
        return f"frozenset({{{', '.join(map(repr, self))}}})" if self else "frozenset()"


_SUITS = tuple(Suit)


class PublicFacts:
    __slots__ = ()

    if TYPE_CHECKING:

        @property
        def rules(self) -> Rules: ...
        @property
        def leader(self) -> int | None: ...
        @property
        def table(self) -> tuple[Card, ...]: ...
        @property
        def tricks(self) -> tuple[Trick, ...]: ...

    @property
    def plays(self) -> tuple[tuple[int, Card], ...]:
        """This hand's cards so far, in the order played, each as `(seat, card)`."""
        players = self.rules.players
        rounds = [(trick.leader, trick.cards) for trick in self.tricks]
        rounds.append((self.leader or 0, self.table))
        return tuple(
            [
                (seat % players, card)
                for leader, cards in rounds
                for seat, card in enumerate(cards, leader)
            ]
        )

    @property
    def voids(self) -> tuple[frozenset[Suit], ...]:
        """For each seat, the suits that it has failed to follow in this hand."""
        players = self.rules.players
        plays = self.plays
        voids: list[list[Suit]] = [[] for _ in range(players)]
        for number, (seat, card) in enumerate(plays):
            if card.suit is not (led := plays[number - number % players][1].suit):
                voids[seat].append(led)
        return tuple(map(Suits, voids))

    @property
    def winning_card(self) -> Card | None:
        """The card on the table that is taking the trick so far, or `None` if there is none."""
        return winning_card(self.table, self.rules)

    @property
    def kitty_taker(self) -> int | None:
        """The seat that has won this hand's kitty, or `None` if nobody has."""
        trick = kitty_trick(self.tricks, self.rules)
        return None if trick is None else trick.winner

    def _repr_svg_(self) -> str:
        from pyhearts import render

        return render.svg(self)  # type: ignore[arg-type]


@frozen(weakref_slot=False)
class Hand:
    """The game as it stood when this hand was dealt, and this hand's cards."""

    rules: Rules
    seed: int | None
    start: Start = field(hash=False)  # A hash leaves out what grows with the game.
    past: tuple[HandLog, ...] = field(hash=False)
    index: int
    opener: int | None
    sheet_before: tuple[SheetRow, ...] = field(hash=False)
    totals_before: tuple[int, ...]
    route: Route
    dealt: tuple[int, ...]
    passes: Passes
    held: tuple[int, ...]  # Each seat's cards, played or not. The exchange changes them.
    exposures: Exposures

    @property
    def exposed(self) -> int:
        return sum(filter(None, self.exposures))

    @property
    def position(self) -> GivenPosition | None:
        return None if self.past else self.start.position

    def with_secrets(
        self, seed: int | None, dealt: tuple[int, ...], passes: Passes, held: tuple[int, ...]
    ) -> "Hand":
        """As `evolve` would give it, in a tenth of the time."""
        hand = _HandDraft()
        hand.rules = self.rules
        hand.seed = seed
        hand.start = self.start
        hand.past = self.past
        hand.index = self.index
        hand.opener = self.opener
        hand.sheet_before = self.sheet_before
        hand.totals_before = self.totals_before
        hand.route = self.route
        hand.dealt = dealt
        hand.passes = passes
        hand.held = held
        hand.exposures = self.exposures
        hand.__class__ = Hand
        return hand  # type: ignore[no-any-return]


_HandDraft = draft_of(Hand)


class Status(NamedTuple):
    phase: Phase
    sheet: tuple[SheetRow, ...]
    totals: tuple[int, ...]
    shooter: int | None = None
    moon_choice: MoonChoice | None = None
    winners: tuple[int, ...] = ()
    was_quit: bool = False


@frozen(weakref_slot=False)
class Stage:
    hand: Hand
    status: Status
    leader: int  # Of the next trick or the one in play. It is 0 until the pass is over.
    tricks: tuple[Trick, ...]
    taken: tuple[CardSet, ...]
    points: tuple[int, ...]
    played: int  # The cards in finished tricks, with any that a position left out.
    unplayed: int  # The rest of the 52. Every card that is played needs both.
    waiting: int  # The exposed cards in whose suits no trick has been led and finished.

    @property
    def piles(self) -> Piles:
        """What each seat is scored on, which after the last trick includes the kitty."""
        return with_kitty(tuple([cards.mask for cards in self.taken]), self.tricks, self.hand.rules)

    def replace(self, hand: Hand, status: Status, leader: int, points: tuple[int, ...]) -> "Stage":
        """A stage after the same tricks."""
        stage = StageDraft()
        stage.hand = hand
        stage.status = status
        stage.leader = leader
        stage.tricks = self.tricks
        stage.taken = self.taken
        stage.points = points
        stage.played = self.played
        stage.unplayed = self.unplayed
        stage.waiting = self.waiting
        stage.__class__ = Stage
        return stage  # type: ignore[no-any-return]


StageDraft = draft_of(Stage)


@frozen(repr=False, weakref_slot=False)
class GameState(PublicFacts):
    """A whole game at one moment, secrets included.

    `new_game`, `from_hands` and `from_position` start one. It never changes: each move returns a
    new state. Show a player only its `view`.
    """

    _stage: Stage
    _table: tuple[Card, ...]
    _limits: tuple[Limit, ...] = field(default=(), eq=False)  # On the next card.
    _legal: int = field(default=0, eq=False)  # The cards that they leave.

    @property
    def rules(self) -> Rules:
        """The rules of this game."""
        return self._stage.hand.rules

    @property
    def seed(self) -> int | None:
        """What every deal comes from, or `None` if the deals are given. A secret."""
        return self._stage.hand.seed

    @property
    def phase(self) -> Phase:
        """What the game is waiting for."""
        return self._stage.status.phase

    @property
    def hand_index(self) -> int:
        """The number of this hand, from 0."""
        return self._stage.hand.index

    @property
    def pass_route(self) -> tuple[int, ...]:
        """How many seats to the left each card of this hand's pass goes. A position has none."""
        return self._stage.hand.route

    @property
    def pass_offset(self) -> int:
        """A seat passes its first card to `(seat + pass_offset) % players`; 0 is no pass."""
        return offset_of(self._stage.hand.route)

    @property
    def turn(self) -> int | None:
        """The seat to play a card, or `None` in the other phases."""
        stage = self._stage
        if stage.status.phase is not _PLAYING:
            return None
        return (stage.leader + len(self._table)) % stage.hand.rules.players

    @property
    def waiting_for(self) -> tuple[int, ...]:
        """The seats that owe a move of any kind."""
        if (turn := self.turn) is not None:
            return (turn,)
        phase = self.phase
        shooter = self._stage.status.shooter
        if phase is Phase.PASSING:
            return tuple(seat for seat, cards in enumerate(self._stage.hand.passes) if not cards)
        if phase is Phase.EXPOSING:
            exposures = self._stage.hand.exposures
            return tuple(seat for seat, cards in enumerate(exposures) if cards is None)
        return (shooter,) if phase is Phase.MOON_CHOICE and shooter is not None else ()

    @property
    def hands(self) -> tuple[CardSet, ...]:
        """The cards that each seat holds. A secret."""
        return tuple(map(card_set, self._held()))

    @property
    def exposed(self) -> tuple[CardSet, ...]:
        """The cards that each seat has exposed in this hand. A secret until all have chosen."""
        hand = self._stage.hand
        if not hand.exposures:
            return (NO_CARDS,) * hand.rules.players
        return tuple(card_set(cards or 0) for cards in hand.exposures)

    @property
    def opener(self) -> int | None:
        """Under `opening="last_queen"` after hand 0, the seat that opens this hand; else `None`."""
        return self._stage.hand.opener

    @property
    def kitty(self) -> CardSet:
        """The cards that were dealt face down. A secret."""
        return card_set(self.rules.deck.mask & ~sum(self._stage.hand.dealt) & ~self.gone.mask)

    @property
    def gone(self) -> CardSet:
        """The cards that were already missing, if this hand began as a position."""
        position = self._stage.hand.position
        return card_set(position.gone) if position else NO_CARDS

    @property
    def leader(self) -> int | None:
        """The leader of the trick in play, or `None` if there is none."""
        return self._stage.leader if self._stage.status.phase is _PLAYING else None

    @property
    def table(self) -> tuple[Card, ...]:
        """The cards of the trick in play, in the order played."""
        # A quit game keeps its broken-off trick for `replay` alone.
        return () if self._stage.status.was_quit else self._table

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """This hand's finished tricks. They stay until `next_hand`."""
        return self._stage.tricks

    @property
    def taken(self) -> tuple[CardSet, ...]:
        """The cards in each seat's tricks, with any that a position gave it. Never the kitty."""
        return self._stage.taken

    @property
    def hearts_broken(self) -> bool:
        """Whether a card that breaks hearts has been played in this hand."""
        played = self._stage.played | mask_of(self.table)
        return (played & self.rules._heart_breakers) != 0

    @property
    def points(self) -> tuple[int, ...]:
        """The card points that each seat has taken in this hand, before any moon or bonus.

        A kitty counts only after the last trick, when everyone has seen it.
        """
        return self._stage.points

    @property
    def is_scored(self) -> bool:
        """Whether this hand is on the sheet, as its last row."""
        return len(self._stage.status.sheet) > len(self._stage.hand.sheet_before)

    @property
    def sheet(self) -> tuple[SheetRow, ...]:
        """A row for each finished hand."""
        return self._stage.status.sheet

    @property
    def totals(self) -> tuple[int, ...]:
        """Each seat's total over the finished hands."""
        return self._stage.status.totals

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won. Empty until the game is over."""
        return self._stage.status.winners

    @property
    def was_quit(self) -> bool:
        """Whether `quit_game` ended the game."""
        return self._stage.status.was_quit

    @property
    def history(self) -> tuple[HandRecord, ...]:
        """A record of each hand that this game has scored. Rows that were carried in have none."""
        hand = self._stage.hand
        rows = self.sheet[len(hand.start.sheet) :]
        logs = zip((*hand.past, log_of(self)), rows, strict=False)
        return tuple(log.record(hand.rules, row) for log, row in logs)

    @property
    def key(self) -> Hashable:
        """A small value for a search's table of positions, which holds secrets.

        Within one hand, two states have equal keys exactly when they have the same phase, hands,
        kitty, leader, table, cards taken, secret choices so far, and exposed cards that still wait
        for their suit to be led. The order of play and the seed do not count.
        """
        stage = self._stage
        phase = stage.status.phase
        secrets = {Phase.PASSING: stage.hand.passes, Phase.EXPOSING: stage.hand.exposures}
        held = self._held()
        taken = [cards.mask for cards in stage.taken]
        table = bytes([card.index for card in self.table])
        waiting = (stage.waiting & sum(held)) if phase is _PLAYING else 0
        # The kitty is the cards that are left.
        return phase.value, *held, *taken, self.leader, table, waiting, secrets.get(phase)

    def _held(self) -> list[int]:
        in_hands = self._stage.unplayed & ~mask_of(self.table)
        return [cards & in_hands for cards in self._stage.hand.held]

    def __repr__(self) -> str:
        table = " ".join(map(str, self.table))
        return (
            f"<GameState {self.phase}: hand_index={self.hand_index}, tricks={len(self.tricks)}, "
            f"table={table!r}, waiting_for={self.waiting_for}, totals={self.totals}>"
        )


_PLAYING = Phase.PLAYING  # Looking up an enum's member is slow, and `turn` is read for every card.


def log_of(state: GameState) -> HandLog:
    """The hand in play, as far as it has gone."""
    hand = state._stage.hand
    choice = state._stage.status.moon_choice
    in_tricks = [card.index for trick in state.tricks for card in trick.cards]
    plays = bytes(in_tricks + [card.index for card in state._table])
    return HandLog(
        hand.index,
        hand.position,
        hand.route,
        hand.dealt,
        hand.passes,
        hand.exposures,
        hand.opener,
        plays,
        choice,
    )


def check_state(state: GameState) -> None:
    if type(state) is not GameState:  # Every view and move comes here, and this saves a call.
        check_kind(state, GameState)
