"""Enters bots in a league. Each is started once, in a process of its own, and then named."""

import glob
import os
import warnings
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import pyhearts as ph
from pyhearts.arena.engine import SeatedEngine
from pyhearts.arena.entrants import Entrant, GivenBot, read_entrant, with_distinct_names
from pyhearts.arena.hosted_bot import HostedBot
from pyhearts.arena.players import isolated_bot
from pyhearts.arena.workers import pack
from pyhearts.core.arguments import in_order
from pyhearts.render.wording import printable_lines

_MOST_BOTS = 1000
_AT_RANDOM = "RandomBot"  # Who stands in for a bot that cannot be started.


class Trial(NamedTuple):
    """What came of starting a bot once, before any play."""

    class_name: str = ""
    stand_in: str | None = None
    warning: str | None = None
    failure: str | None = None


def admit(
    bots: Iterable[GivenBot], rules: ph.Rules, time_limit: float
) -> tuple[tuple[Entrant, ...], list[Trial]]:
    """The entrants, and how each one's trial went. One that failed it is warned of."""
    entrants = _read_entrants(bots)
    pack((entrants, rules))  # What no process can be sent is refused here, and is no bot's fault.
    trials = _try_each(entrants, rules, time_limit)
    named = [
        entrant.named_for_its_class(trial.class_name) if trial.class_name else entrant
        for entrant, trial in zip(entrants, trials, strict=True)
    ]
    entrants = with_distinct_names(named, lambda entrant: not entrant.name_is_given)
    for entrant, trial in zip(entrants, trials, strict=True):
        if trial.failure:
            cause = trial.failure.partition("\n")[0]
            text = f"{entrant.name} cannot be started, so its moves will be random. {cause}"
            warnings.warn(printable_lines(text), stacklevel=3)
        elif trial.warning:
            warnings.warn(printable_lines(trial.warning), stacklevel=3)
    return entrants, trials


def _read_entrants(bots: Iterable[GivenBot]) -> tuple[Entrant, ...]:
    given = [
        each for bot in in_order(bots, "The list of bots", _MOST_BOTS) for each in _expand(bot)
    ]
    entrants = tuple(map(read_entrant, given[:_MOST_BOTS]))  # A mistyped one is the likelier fault.
    if not 2 <= len(given) <= _MOST_BOTS:
        raise ph.HeartsError(f"A league needs from 2 to {_MOST_BOTS:,} bots, not {len(given):,}.")
    for entrant in entrants:
        if entrant.file and not entrant.file.is_file():
            raise ph.HeartsError(f"There is no file {entrant.file}.")
    return entrants


def _expand(bot: GivenBot) -> Sequence[GivenBot]:
    """The files that fit a pattern, since on Windows the shell leaves that to the program."""
    is_pattern = isinstance(bot, str) and bot.lower().endswith(".py") and "*" in bot
    return (sorted(glob.glob(str(bot), recursive=True)) if is_pattern else []) or [bot]  # noqa: PTH207


def _try_each(entrants: Sequence[Entrant], rules: ph.Rules, time_limit: float) -> list[Trial]:
    def attempt(entrant: Entrant) -> Trial:
        bot, failure = None, None
        try:
            running.append(bot := isolated_bot(entrant, rules, time_limit))
            bot.start(0)
        except ph.HeartsError as error:
            printed = bot.connection.process.printed.decode(errors="replace") if bot else ""
            failure = f"{error}\n{printed}".strip()
        if bot is None:
            return Trial(stand_in=_AT_RANDOM, failure=failure)
        bot.close()
        class_name = bot.class_name if isinstance(bot, HostedBot) else ""
        return Trial(class_name, _AT_RANDOM if failure else bot.stand_in, bot.warning, failure)

    running: list[SeatedEngine | HostedBot] = []
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 4))
    try:
        return list(pool.map(attempt, entrants))
    finally:  # After Ctrl-C, a bot that hangs as it loads is not waited for.
        pool.shutdown(wait=False, cancel_futures=True)
        for bot in running:
            bot.connection.kill()
