"""The phases of a game."""

from enum import StrEnum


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
