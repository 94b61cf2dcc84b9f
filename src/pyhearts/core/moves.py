"""A move of any kind, as a value."""

from collections.abc import Set

from attrs import field, frozen

from pyhearts._base.arguments import check_kind, whole_number
from pyhearts.core.card_set import Cards, distinct
from pyhearts.core.cards import Card
from pyhearts.core.passing import apply_pass, refuse_mapping
from pyhearts.core.playing import choose_moon, play_card
from pyhearts.core.scoring import MOON_CHOICES, MoonChoice
from pyhearts.core.state import GameState


def _read_seat(seat: int) -> int:
    return whole_number(seat, "A move's seat", 0, 5)


def _read_choice(choice: Card | Cards) -> Card | MoonChoice | tuple[Card, ...]:
    if isinstance(choice, Card):
        return choice
    if isinstance(choice, str) and choice in MOON_CHOICES:
        return choice
    refuse_mapping(choice)
    cards = distinct(choice)
    if isinstance(choice, str) and len(cards) == 1:
        return cards[0]
    return tuple(sorted(cards)) if isinstance(choice, Set) else cards


@frozen
class Move:
    """What one seat chooses: `Move(0, "QS")`, `Move(1, "2C 3C 4C")` or `Move(2, "add")`.

    Attributes:
        seat: Who moves.
        choice: A card to play, a `MoonChoice`, or a pass as a tuple of cards. The library's own
            passes are sorted unless they are scatters. Give a pass of one card as a tuple or list.
    """

    seat: int = field(converter=_read_seat)
    choice: Card | MoonChoice | tuple[Card, ...] = field(converter=_read_choice)


def apply_move(state: GameState, move: Move) -> GameState:
    """The state after a move of any kind. The move is checked, and so is its seat.

    Raises:
        IllegalMoveError: The rules refuse the move.
    """
    check_kind(move, Move)
    if isinstance(move.choice, Card):
        return play_card(state, move.choice, seat=move.seat)
    if isinstance(move.choice, tuple):
        return apply_pass(state, move.seat, move.choice)
    return choose_moon(state, move.choice, seat=move.seat)
