"""A match: who plays, and the deals played so far."""

import contextlib
import os
import random
import warnings
from collections.abc import Callable, Generator, Iterable, Sequence
from itertools import permutations
from pathlib import Path
from typing import TYPE_CHECKING

from attrs import evolve

import pyhearts as ph
from pyhearts import records
from pyhearts._base.text import quote
from pyhearts.arena import sequential
from pyhearts.arena.deals import Job, Plan, Played, by_deal
from pyhearts.arena.engine import TIME_LIMIT, check_time_limit
from pyhearts.arena.entrants import Entrant, GivenBot, read_entrant, with_distinct_names
from pyhearts.arena.estimates import Estimate
from pyhearts.arena.failures import BotError
from pyhearts.arena.results import Result, Standing
from pyhearts.arena.seatings import blocks, distinct_seatings, sides
from pyhearts.arena.sequential import Sprt
from pyhearts.arena.spreadsheets import writing_hands
from pyhearts.arena.tally import Tally, count
from pyhearts.arena.workers import WorkerDiedError, check_workers, spread
from pyhearts.core.arguments import (
    MAX_NUMBER,
    check_kind,
    check_seed,
    in_order,
    one_of,
    whole_number,
)
from pyhearts.core.rules import check_rules
from pyhearts.records.files import as_path, reporting

if TYPE_CHECKING:
    from distributed import Client

_WHOLE_GAMES_SHRINK = 5  # A block of whole games has this many times fewer deals.


class Match:
    """Bots against each other on duplicate deals: each deal is played in every distinct seating.

    Args:
        bots: From two to one a seat, or one a team. Each is a class, a function that returns a
            bot, or text as `pyhearts arena` takes it. Two share the table, two seats each; list a
            bot three times to give it three seats. If all are the same bot, each is counted apart.
        rules: Windows Hearts unless given.
        seed: Fixes the deals and the bots' seeds. `None` draws one from the system.
        whole_games: Whether a deal is a game played to its end, rather than one hand.
        time_limit: The seconds that an engine has for each reply.
        sprt: A sequential test between two bots. Play stops as soon as it has its answer.
    """

    def __init__(
        self,
        bots: Iterable[GivenBot],
        rules: ph.Rules = ph.Rules(),
        *,
        seed: int | None = None,
        whole_games: bool = False,
        time_limit: float = TIME_LIMIT,
        sprt: Sprt | None = None,
    ) -> None:
        check_rules(rules)
        given, most = in_order(bots, "The list of bots", 1000), sides(rules)
        if not 2 <= len(given) <= most:
            needed = f"from 2 to {most} bots" if most > 2 else "2 bots"
            raise ph.HeartsError(
                f"A match under these rules needs {needed}{', one a team' if rules.teams else ''}"
                f", not {len(given)}.{' A league takes more.' if len(given) > most else ''}"
            )
        entrants, listed = _tell_apart([_loaded(read_entrant(bot)) for bot in given])
        if sprt is not None:
            check_kind(sprt, Sprt)
            if len(entrants) != 2:
                raise ph.HeartsError(f"A sequential test needs two bots, not {len(entrants)}.")
        self._plan = Plan(
            entrants=entrants,
            rules=rules,
            seed=random.SystemRandom().getrandbits(48) if seed is None else check_seed(seed),
            time_limit=check_time_limit(time_limit),
            whole_games=one_of(whole_games, "whole_games", (True, False)),
        )
        self._seatings, self._sprt = distinct_seatings(listed, rules), sprt
        self._tally = Tally.empty(len(entrants))
        self._stand_ins: dict[int, str | None] = {}
        self._warnings: set[str | None] = {None}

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
        hands_csv: str | os.PathLike[str] | None = None,
        on_deal: Callable[[], object] | None = None,
    ) -> Result:
        """Play this many more deals, and return the result of all so far.

        After Ctrl-C or an error, `result` has the deals that were finished, and `play` goes on
        from there.

        Args:
            deals: How many, unless a sequential test has its answer sooner.
            workers: A number of processes, or a Dask `Client`. It changes nothing but the time.
            save: A folder for the games, one file for each seating of each deal.
            hands_csv: A file for these deals' hands, with a row for each seat of each.
            on_deal: Called after each deal, as a progress bar needs.

        Raises:
            BotError: A bot raised an error, played illegally or, as an engine, failed.
        """
        first = self.deals + 1
        numbers = range(first, first + whole_number(deals, "deals", 1, MAX_NUMBER))
        if not (on_deal is None or callable(on_deal)):
            raise ph.HeartsError(f"on_deal must be a function, not {quote(on_deal)}.")
        workers, folder = check_workers(workers), None if save is None else as_path(save)
        if self._has_its_answer():
            return self.result()
        if folder is not None:
            with reporting(folder, "made"):
                folder.mkdir(parents=True, exist_ok=True)
        played = self._play(evolve(self._plan, keep_games=folder is not None), numbers, workers)
        names = [entrant.name for entrant in self._plan.entrants]
        with writing_hands(hands_csv, names) as write_hands, contextlib.closing(played):
            for deal in played:
                if folder is not None:
                    self._save(deal, folder)
                write_hands(deal)
                self._count(deal)
                if on_deal is not None:
                    on_deal()
                if self._has_its_answer():
                    break
        return self.result()

    def result(self) -> Result:
        """The result of the deals played so far, of which there must be at least one."""
        plan, tally = self._plan, self._tally
        if not self.deals:
            raise ph.HeartsError("No deal has been played yet.")
        names = [entrant.name for entrant in plan.entrants]
        standings = (
            Standing(
                name=names[bot],
                hands=total.hands,
                points=tally.points(bot),
                won=tally.won(bot) if plan.whole_games else None,
                moons=total.moons,
                cpu_seconds_per_move=total.cpu_seconds_per_move,
                stand_in=self._stand_ins[bot],
            )
            for bot, total in enumerate(tally.totals)
        )
        pairs = permutations(range(len(names)), 2)
        return Result(
            rules=plan.rules,
            seed=plan.seed,
            whole_games=plan.whole_games,
            deals=self.deals,
            seatings=len(self._seatings),
            standings=tuple(standings),
            margins=tuple(
                (names[bot], names[over], self._margin(bot, over)) for bot, over in pairs
            ),
            sprt=self._sprt,
            llr=self._llr(),
        )

    def _play(
        self, plan: Plan, numbers: range, workers: "int | Client"
    ) -> Generator[list[Played], None, None]:
        seatings = self._seatings
        jobs: Iterable[Job] = ([(deal, seating) for seating in seatings] for deal in numbers)
        if any(entrant.is_engine for entrant in plan.entrants):
            # An engine that met a deal again could remember the cards, so it gets one seating.
            runs = blocks(numbers, _WHOLE_GAMES_SHRINK if plan.whole_games else 1)
            jobs = ([(deal, seating) for deal in run] for run in runs for seating in seatings)
        try:
            with contextlib.closing(spread(plan.play, jobs, workers)) as outcomes:
                yield from by_deal(outcomes, len(seatings))
        except BotError as failure:
            # Any deals before it in its block have been played in only some seatings.
            if earlier := range(self.deals + 1, failure.deal):
                yield from self._play(plan, earlier, workers)
            raise
        except WorkerDiedError as error:
            raise ph.HeartsError(
                f"A worker process died in deal {self.deals + 1} or soon after: "
                "a bot crashed it, or memory ran out."
            ) from error

    def _count(self, deal: Sequence[Played]) -> None:
        for game in deal:
            for bot, conduct in zip(game.seating, game.conduct, strict=True):
                self._stand_ins[bot] = conduct.stand_in
                if conduct.warning not in self._warnings:
                    self._warnings.add(conduct.warning)
                    warnings.warn(str(conduct.warning), stacklevel=3)
        self._tally = self._tally.plus(list(count(deal).values()))

    def _margin(self, bot: int, over: int) -> Estimate:
        first, second = self._plan.entrants[bot], self._plan.entrants[over]
        # Two different bots may yet differ on the next deal, but a bot and itself will not.
        is_same = (first.maker, first.options) == (second.maker, second.options)
        if is_same and self._tally.never_differed(bot, over) and self.deals > 1:
            return Estimate(0.0, 0.0, 0.0)
        return self._tally.margin(bot, over)

    def _llr(self) -> float:
        if self._sprt is None or not self.deals:
            return 0.0
        margin, variance = self._tally.margin_and_variance(0, 1)
        shape = self._tally.margin_shapes[0, 1]
        return sequential.log_likelihood_ratio(self._sprt, shape, margin, variance)

    def _has_its_answer(self) -> bool:
        return self._sprt is not None and sequential.accepted(self._sprt, self._llr()) is not None

    def _save(self, deal: Sequence[Played], folder: Path) -> None:
        for game in deal:
            assert game.state is not None
            letters = "".join("ABCDEF"[bot] for bot in game.seating)
            records.save(game.state, folder / f"{self.seed}-{game.deal:05}-{letters}.json")


def _loaded(entrant: Entrant) -> Entrant:
    return entrant if entrant.is_engine else entrant.named_for_its_class(entrant.load())


def _tell_apart(given: Sequence[Entrant]) -> tuple[tuple[Entrant, ...], list[int]]:
    """The distinct entrants, each with a name of its own, and which of them each given one is."""
    distinct = [entrant for place, entrant in enumerate(given) if entrant not in given[:place]]
    listed = [distinct.index(entrant) for entrant in given]
    if len(distinct) == 1:
        distinct, listed = list(given), list(range(len(given)))
    # A class that the user named keeps that name, which is how callers ask for its margin.
    return with_distinct_names(distinct, lambda e: e.lacks_a_class and not e.name_is_given), listed
