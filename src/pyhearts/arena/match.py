"""A match: who plays, and the deals played so far."""

import contextlib
import os
import random
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from attrs import evolve

import pyhearts as ph
from pyhearts import records
from pyhearts._base.arguments import MAX_NUMBER, in_order, one_of, whole_number
from pyhearts._base.files import as_path, reporting
from pyhearts._base.quoting import quote
from pyhearts.arena.deals import Plan, Played
from pyhearts.arena.engine import TIME_LIMIT, check_time_limit
from pyhearts.arena.entrants import Entrant, read_entrant
from pyhearts.arena.results import Result, Tally
from pyhearts.arena.seatings import distinct_seatings
from pyhearts.arena.workers import on_cluster, on_cores
from pyhearts.bots import Bot
from pyhearts.core import check_seed

if TYPE_CHECKING:
    from distributed import Client

_MOST_WORKERS = 1024


class Match:
    """Bots against each other on duplicate deals: each deal is played in every distinct seating.

    Args:
        bots: From two to one a seat. Each is a class, a function that returns a bot, or text as
            `pyhearts arena` takes it. Two share the table, two seats each; list a bot three times
            to give it three seats. If all are the same bot, each is counted apart.
        rules: Windows Hearts unless given.
        seed: Fixes the deals and the bots' seeds. `None` draws one from the system.
        whole_games: Whether a deal is a game played to its end, rather than one hand.
        time_limit: The seconds that an engine has for each reply.
    """

    def __init__(
        self,
        bots: Iterable[str | Callable[..., Bot]],
        rules: ph.Rules = ph.Rules(),
        *,
        seed: int | None = None,
        whole_games: bool = False,
        time_limit: float = TIME_LIMIT,
    ) -> None:
        if not isinstance(rules, ph.Rules):
            raise ph.RulesError(f"rules must be a Rules, not {quote(rules)}.")
        given = in_order(bots, "The list of bots", 100)
        if not 2 <= len(given) <= rules.players:
            raise ph.HeartsError(
                f"A match under these rules needs from 2 to {rules.players} bots, not {len(given)}."
            )
        entrants, listed = _tell_apart([read_entrant(bot) for bot in given])
        for entrant in entrants:
            entrant.check_options()
        self._plan = Plan(
            entrants=entrants,
            seatings=distinct_seatings(listed, rules.players),
            rules=rules,
            seed=random.SystemRandom().getrandbits(48) if seed is None else check_seed(seed),
            whole_games=one_of(whole_games, "whole_games", (True, False)),
            time_limit=check_time_limit(time_limit),
        )
        self._tally = Tally.empty(len(entrants))

    @property
    def seed(self) -> int:
        """The seed that plays the same match again."""
        return self._plan.seed

    @property
    def deals(self) -> int:
        """How many deals have been played in full."""
        return self._tally.moments.count

    def play(
        self,
        deals: int,
        *,
        workers: "int | Client" = 1,
        save: str | os.PathLike[str] | None = None,
        on_deal: Callable[[], object] | None = None,
    ) -> Result:
        """Play this many more deals, and return the result of all so far.

        After Ctrl-C or an error, `result` has the deals that were finished, and `play` goes on
        from there.

        Args:
            deals: How many.
            workers: A number of processes, or a Dask `Client`. It changes nothing but the time.
            save: A folder for the games, one file for each seating of each deal.
            on_deal: Called after each deal, as a progress bar needs.

        Raises:
            BotError: A bot raised an error, played illegally or, as an engine, failed.
        """
        first = self.deals + 1
        numbers = range(first, first + whole_number(deals, "deals", 1, MAX_NUMBER))
        if not (on_deal is None or callable(on_deal)):
            raise ph.HeartsError(f"on_deal must be a function, not {quote(on_deal)}.")
        folder = None if save is None else as_path(save)
        play = evolve(self._plan, keep_games=folder is not None).play
        if hasattr(workers, "submit") and not isinstance(workers, int):
            outcomes = on_cluster(play, numbers, workers)
        else:
            outcomes = on_cores(play, numbers, whole_number(workers, "workers", 1, _MOST_WORKERS))
        if folder is not None:
            with reporting(folder, "made"):
                folder.mkdir(parents=True, exist_ok=True)
        with contextlib.closing(outcomes):
            for outcome in outcomes:
                if isinstance(outcome, ph.HeartsError):
                    raise outcome
                if folder is not None:
                    self._save(outcome, folder)
                self._tally = self._tally.plus(outcome.counts)
                if on_deal is not None:
                    on_deal()
        return self.result()

    def result(self) -> Result:
        """The result of the deals played so far, of which there must be at least one."""
        plan, tally = self._plan, self._tally
        if not self.deals:
            raise ph.HeartsError("No deal has been played yet.")
        names = [entrant.name for entrant in plan.entrants]
        return Result(
            rules=plan.rules,
            seed=plan.seed,
            whole_games=plan.whole_games,
            deals=tally.moments.count,
            seatings=len(plan.seatings),
            standings=tally.standings(names, plan.whole_games),
            margins=tally.margins(names),
        )

    def _save(self, played: Played, folder: Path) -> None:
        for seating, game in zip(self._plan.seatings, played.games, strict=True):
            letters = "".join("ABCDEF"[bot] for bot in seating)
            records.save(game, folder / f"{self.seed}-{self.deals + 1:05}-{letters}.json")


def _tell_apart(given: Sequence[Entrant]) -> tuple[tuple[Entrant, ...], list[int]]:
    """The distinct entrants, each with a name of its own, and which of them each given one is."""
    distinct = [entrant for place, entrant in enumerate(given) if entrant not in given[:place]]
    listed = [distinct.index(entrant) for entrant in given]
    if len(distinct) == 1:
        distinct, listed = list(given), list(range(len(given)))
    uses: Counter[str] = Counter()
    named = []
    for entrant in distinct:
        uses[entrant.name] += 1
        number = uses[entrant.name]
        named.append(evolve(entrant, name=f"{entrant.name} #{number}") if number > 1 else entrant)
    return tuple(named), listed
