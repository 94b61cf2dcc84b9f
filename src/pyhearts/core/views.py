"""What one seat knows."""

from attrs import frozen

from pyhearts.core.card_set import CardSet, card_set
from pyhearts.core.cards import Card
from pyhearts.core.errors import HeartsError
from pyhearts.core.rules import Rules, check_seat
from pyhearts.core.sheet import SheetRow
from pyhearts.core.state import GameState, Phase, check_state
from pyhearts.core.tricks import Trick, winning_card


@frozen(kw_only=True)
class View:
    """What one seat knows: safe to show to its player, and all that a bot gets.

    The fields from `rules` on mean what they do in a `GameState`.

    Attributes:
        seat: Whose view this is.
        hand: The cards that this seat holds. A pass leaves it only when all have passed.
        passed: The cards that this seat chose to pass in this hand.
        received: The cards passed to this seat. Empty until all have passed.
        hand_sizes: How many cards each seat holds.
    """

    seat: int
    hand: CardSet
    passed: CardSet
    received: CardSet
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

    @property
    def winning_card(self) -> Card | None:
        """The card on the table that is taking the trick so far, or `None` if there is none."""
        return winning_card(self.table, self.rules)

    def _repr_svg_(self) -> str:
        from pyhearts import render

        return render.svg(self)


def view(state: GameState, seat: int) -> View:
    """What `seat` knows. States that differ only in what it cannot know give equal views."""
    check_state(state)
    game = state._stage.game
    seat = check_seat(seat, game.rules)
    held = state._held()
    giver = (seat - game.pass_offset) % game.rules.players
    return View(
        seat=seat,
        hand=card_set(held[seat]),
        passed=card_set(game.passes[seat]),
        received=card_set(game.passes[giver] if all(game.passes) else 0),
        hand_sizes=tuple(map(int.bit_count, held)),
        rules=game.rules,
        phase=game.phase,
        hand_index=state.hand_index,
        pass_offset=game.pass_offset,
        turn=state.turn,
        waiting_for=state.waiting_for,
        leader=state.leader,
        table=state.table,
        tricks=state.tricks,
        hearts_broken=state.hearts_broken,
        points=state.points,
        sheet=game.sheet,
        totals=game.totals,
        winners=game.winners,
    )


def check_view(given: View) -> None:
    if not isinstance(given, View):
        kind = type(given).__name__
        raise HeartsError(f"This needs a View, from view(state, seat), not a {kind}.")
