"""The player's results over all their games, as Windows keeps them."""

from attrs import evolve, field, frozen

import pyhearts as ph
from pyhearts.core.arguments import MAX_PLAYERS
from pyhearts.render import wording
from pyhearts.terminal.scene import YOU


def _every_place(counts: tuple[int, ...]) -> tuple[int, ...]:
    return (*counts, *[0] * (MAX_PLAYERS - len(counts)))


@frozen(kw_only=True)
class Statistics:
    games: int = 0
    wins: int = 0
    streak: int = 0  # Of wins, or below 0 of losses.
    longest_winning_streak: int = 0
    longest_losing_streak: int = 0
    places: tuple[int, ...] = field(default=(), converter=_every_place)
    moons: int = 0
    last_game: str = ""  # Its file's name, so that a game is counted once whatever stops us.

    def after(self, game: ph.GameState, name: str) -> "Statistics":
        """These with one more game. One that is given up is a loss, and takes no place."""
        if name == self.last_game:
            return self
        won = YOU in game.winners and not game.was_quit
        streak = max(self.streak, 0) + 1 if won else min(self.streak, 0) - 1
        taken = None if game.was_quit else sides_ahead(game)
        return evolve(
            self,
            games=self.games + 1,
            wins=self.wins + won,
            streak=streak,
            longest_winning_streak=max(self.longest_winning_streak, streak),
            longest_losing_streak=max(self.longest_losing_streak, -streak),
            places=tuple(count + (place == taken) for place, count in enumerate(self.places)),
            moons=self.moons + sum(YOU in wording.shooters(row, game.rules) for row in game.sheet),
            last_game=name,
        )


def sides_ahead(game: ph.GameState | ph.View) -> int:
    """How many players, or teams, have a lower total than the player's."""
    return sum(game.totals[side[0]] < game.totals[YOU] for side in game.rules._sides)
