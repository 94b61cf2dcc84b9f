"""The state of a game.

It has three layers, by how often they change, so that a move copies only the smallest: `Game` a few
times a hand, `Stage` once a trick, and `GameState` once a card. Sets of cards inside are raw masks.
"""

from enum import StrEnum

from attrs import field, frozen

from pyhearts._base.arguments import check_kind
from pyhearts.core.card_set import CardSet, card_set
from pyhearts.core.cards import Card
from pyhearts.core.masks import mask_of
from pyhearts.core.rules import Rules
from pyhearts.core.scoring import MoonChoice, points_taken
from pyhearts.core.sheet import SheetRow
from pyhearts.core.start import Start
from pyhearts.core.tricks import Trick, winning_card


class Phase(StrEnum):
    """What the game is waiting for."""

    PASSING = "passing"
    """Seats choose their passes, in any order: `apply_pass`."""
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


@frozen(weakref_slot=False)
class HandRecord:
    """All that was dealt and chosen in one hand: enough to play it again."""

    dealt: tuple[int, ...]
    passes: tuple[int, ...]
    plays: bytes
    moon_choice: MoonChoice | None


@frozen(cache_hash=True, weakref_slot=False)
class Game:
    rules: Rules
    seed: int | None
    start: Start
    past: tuple[HandRecord, ...]
    sheet: tuple[SheetRow, ...]
    totals: tuple[int, ...]
    phase: Phase
    pass_offset: int
    dealt: tuple[int, ...]
    passes: tuple[int, ...]  # 0 for a seat that has not passed.
    held: tuple[int, ...]  # As dealt until the exchange, then as play begins.
    moon_choice: MoonChoice | None = None
    winners: tuple[int, ...] = ()
    was_quit: bool = False


@frozen(weakref_slot=False)
class Stage:
    game: Game
    leader: int
    tricks: tuple[Trick, ...]
    unplayed: int  # The cards that are in no finished trick.


@frozen(repr=False, weakref_slot=False)
class GameState:
    """A whole game at one moment, secrets included. `new_game` and `from_hands` start one.

    It never changes: each move returns a new state. Show a player only its `view`.
    """

    _stage: Stage
    _table: tuple[Card, ...]
    _legal: int = field(eq=False)  # 0 unless a card is to be played.

    @property
    def rules(self) -> Rules:
        """The rules of this game."""
        return self._stage.game.rules

    @property
    def seed(self) -> int | None:
        """What every deal comes from, or `None` if the deals are given. A secret."""
        return self._stage.game.seed

    @property
    def phase(self) -> Phase:
        """What the game is waiting for."""
        return self._stage.game.phase

    @property
    def hand_index(self) -> int:
        """The number of this hand, from 0."""
        game = self._stage.game
        return game.start.hand_index + len(game.past)

    @property
    def pass_offset(self) -> int:
        """A seat passes to `(seat + pass_offset) % players`; 0 is a hand without a pass."""
        return self._stage.game.pass_offset

    @property
    def turn(self) -> int | None:
        """The seat to play a card, or `None` in the other phases."""
        if not self._legal:
            return None
        return (self._stage.leader + len(self._table)) % self._stage.game.rules.players

    @property
    def waiting_for(self) -> tuple[int, ...]:
        """The seats that owe a pass, a card or a choice."""
        if (turn := self.turn) is not None:
            return (turn,)
        game = self._stage.game
        if game.phase is Phase.PASSING:
            return tuple(seat for seat, cards in enumerate(game.passes) if not cards)
        return (self._stage.leader,) if game.phase is Phase.MOON_CHOICE else ()

    @property
    def hands(self) -> tuple[CardSet, ...]:
        """The cards that each seat holds. A secret."""
        return tuple(map(card_set, self._held()))

    @property
    def leader(self) -> int | None:
        """The leader of the trick in play, or `None` if there is none."""
        return self._stage.leader if self._legal else None

    @property
    def table(self) -> tuple[Card, ...]:
        """The cards of the trick in play, in the order played."""
        # A quit game keeps its broken-off trick for `replay` alone.
        return self._table if self._legal else ()

    @property
    def winning_card(self) -> Card | None:
        """The card on the table that is taking the trick so far, or `None` if there is none."""
        return winning_card(self.table, self.rules)

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """This hand's finished tricks. They stay until `next_hand`."""
        return self._stage.tricks

    @property
    def hearts_broken(self) -> bool:
        """Whether a card that breaks hearts has been played in this hand."""
        played = ~self._stage.unplayed | mask_of(self.table)
        return played & self._stage.game.rules._heart_breakers != 0

    @property
    def points(self) -> tuple[int, ...]:
        """The card points that each seat has taken in this hand, before any moon or bonus."""
        return tuple(points_taken(self._stage.tricks, self._stage.game.rules))

    @property
    def sheet(self) -> tuple[SheetRow, ...]:
        """A row for each finished hand."""
        return self._stage.game.sheet

    @property
    def totals(self) -> tuple[int, ...]:
        """Each seat's total over the finished hands."""
        return self._stage.game.totals

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won. Empty until the game is over."""
        return self._stage.game.winners

    def _held(self) -> list[int]:
        in_hands = self._stage.unplayed & ~mask_of(self.table)
        return [cards & in_hands for cards in self._stage.game.held]

    def _repr_svg_(self) -> str:
        from pyhearts import render

        return render.svg(self)

    def __repr__(self) -> str:
        table = " ".join(map(str, self.table))
        return (
            f"<GameState {self.phase}: hand_index={self.hand_index}, tricks={len(self.tricks)}, "
            f"table={table!r}, waiting_for={self.waiting_for}, totals={self.totals}>"
        )


def check_state(state: GameState) -> None:
    check_kind(state, GameState)
