"""Tells how a bot failed, with the frames of its own code and none of ours."""

import enum
import traceback
from collections.abc import Iterable
from pathlib import Path

import pyhearts as ph
from pyhearts._base.text import quote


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


def describe(error: BaseException, move: object = None) -> tuple[str, str]:
    """What went wrong, and the bot's part of the traceback: as text, which a worker can send."""
    is_refusal = isinstance(error, ph.HeartsError)
    frames = bots_own_frames(traceback.extract_tb(error.__traceback__), is_refusal)
    if frames or not is_refusal:
        cause = "".join(traceback.format_exception_only(error)).strip()
    elif isinstance(error, ph.IllegalMoveError):
        cause = f"It chose {quote(move)}. {error}"
    else:
        cause = str(error)
    return cause, frames


def blame(
    error: BaseException,
    move: object,
    bot: str,
    state: ph.GameState,
    seat: int,
    seed: int,
    deal: int,
) -> BotError:
    cause, frames = describe(error, move)
    message = f"{bot} failed as {state.rules.seat_name(seat)} in deal {deal}. {cause}"
    failure = BotError(message, bot, state, seat, seed, deal)
    if frames:
        failure.add_note(frames)
    return failure


def bots_own_frames(frames: Iterable[traceback.FrameSummary], is_refusal: bool = False) -> str:
    """These frames as a traceback has them, less those of the arena and the rules."""
    package = Path(ph.__file__).parent
    # The library's refusals say all in their sentence. Any other error in a built-in bot is a bug.
    parts = [""] if is_refusal else ["arena", "core", "bots/loop.py", "bots/building.py"]
    ours = [*map(package.joinpath, parts), Path(enum.__file__)]  # Reading a card goes through it.
    own = [
        frame
        for frame in frames
        if not frame.filename.startswith("<attrs ")
        and not any(map(Path(frame.filename).is_relative_to, ours))
    ]
    return "".join(traceback.format_list(own)).rstrip()
