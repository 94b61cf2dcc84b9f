"""Tells how a bot failed, with the frames of its own code and none of ours."""

import enum
import traceback
from collections.abc import Iterator
from pathlib import Path

import pyhearts as ph
from pyhearts._base.quoting import quote
from pyhearts.arena.players import Player


class BotError(ph.HeartsError):
    """A bot raised an error or played illegally. The match stops: nothing is played in its place.

    Attributes:
        bot: Its name in the match.
        state: The game just before the move. `records.save` keeps it.
        seat: Its seat, so `view(state, seat)` is what it was asked about.
        seed: The seed that it was built with.
        deal: The deal's number, from 1.
    """

    def __init__(
        self, message: str, bot: str, state: ph.GameState, seat: int, seed: int, deal: int
    ) -> None:
        # All go into `args`, from which pickle and copy rebuild an exception.
        super().__init__(message, bot, state, seat, seed, deal)
        self.bot, self.state, self.seat, self.seed, self.deal = bot, state, seat, seed, deal

    def __str__(self) -> str:
        return str(self.args[0])


def blame(
    error: BaseException, player: Player, state: ph.GameState, seat: int, seed: int, deal: int
) -> BotError:
    frames = list(_bots_own_frames(error))
    if isinstance(error, ph.IllegalMoveError) and not frames:
        cause = f"It chose {quote(player.last_move)}. {error}"
    elif isinstance(error, ph.HeartsError) and not frames:
        cause = str(error)
    else:
        cause = "".join(traceback.format_exception_only(error)).strip()
    name = player.entrant.name
    message = f"{name} failed as {state.rules.seat_name(seat)} in deal {deal}. {cause}"
    failure = BotError(message, name, state, seat, seed, deal)
    if frames:
        # As text, since a traceback cannot be sent from a worker.
        failure.add_note("".join(traceback.format_list(frames)).rstrip())
    return failure


def _bots_own_frames(error: BaseException) -> Iterator[traceback.FrameSummary]:
    package = Path(ph.__file__).parent
    # The library's refusals say all in their sentence. Any other error in a built-in bot is a bug.
    ours = (
        [package]
        if isinstance(error, ph.HeartsError)
        else [package / "arena", package / "core", package / "bots/loop.py"]
    )
    ours.append(Path(enum.__file__))  # Reading a card goes through it.
    for frame in traceback.extract_tb(error.__traceback__):
        if not any(map(Path(frame.filename).is_relative_to, ours)):
            yield frame
