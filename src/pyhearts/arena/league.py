"""A league: any number of bots, each in a process of its own, rated on duplicate deals."""

import contextlib
import hashlib
import math
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from functools import reduce
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

import pyhearts as ph
from pyhearts._base.text import quote
from pyhearts.arena import fault_logs
from pyhearts.arena.admission import admit
from pyhearts.arena.deals import Job, Plan, Played, by_deal
from pyhearts.arena.engine import check_time_limit
from pyhearts.arena.entrants import Entrant, GivenBot
from pyhearts.arena.journal import Journal
from pyhearts.arena.league_results import LeagueResult, LeagueStanding
from pyhearts.arena.ratings import rate
from pyhearts.arena.seatings import league_blocks, rotated, sides
from pyhearts.arena.spreadsheets import writing_hands
from pyhearts.arena.tally import Counts, count
from pyhearts.arena.workers import WorkerDiedError, check_workers, spread
from pyhearts.core.arguments import check_seed, whole_number
from pyhearts.core.rules import check_rules
from pyhearts.records.files import FilePath, as_path

if TYPE_CHECKING:
    from distributed import Client

TIME_LIMIT = 2.0

_MOST_DEALS = 1_000_000


class _Block(NamedTuple):
    """A finished block: each deal's counts by bot, and the entries for the bots' logs."""

    deals: list[dict[int, Counts]]
    log: list[tuple[int, str]]

    @classmethod
    def of(cls, deals: Sequence[Sequence[Played]]) -> "_Block":
        games = (game for deal in deals for game in deal)
        seats = (seat for game in games for seat in zip(game.seating, game.conduct, strict=True))
        log = [(bot, text) for bot, conduct in seats for text in conduct.log]
        return cls(list(map(count, deals)), log)


class League:
    """Any number of bots on duplicate deals, at tables that change from deal to deal.

    Each bot runs in a process of its own. If it fails to move, a random legal move is played and
    the league goes on. This is not a sandbox: a bot can do all that you can.

    Args:
        bots: Two or more, in any form that `Match` takes, or as patterns such as `"class/*.py"`.
        rules: Windows Hearts unless given.
        deals: How many each bot plays. Each is played once for each seat, or for each team.
        seed: Fixes the deals, the tables and the bots' seeds. `None` draws one from the system.
        time_limit: The seconds that a bot has for each move.
        folder: Where each faulty bot's log is written, and the progress is kept. If the same
            league was stopped there, this one resumes it.

    Warns:
        UserWarning: A bot cannot be started, so all its moves will be random.
    """

    def __init__(
        self,
        bots: Iterable[GivenBot],
        rules: ph.Rules = ph.Rules(),
        *,
        deals: int = 200,
        seed: int | None = None,
        time_limit: float = TIME_LIMIT,
        folder: FilePath | None = None,
    ) -> None:
        check_rules(rules)
        self._target = whole_number(deals, "deals", 1, _MOST_DEALS)
        seed, time_limit = None if seed is None else check_seed(seed), check_time_limit(time_limit)
        self._folder = None if folder is None else as_path(folder)
        entrants, self._trials = admit(bots, rules, time_limit)
        unloadable = [bot for bot, trial in enumerate(self._trials) if trial.failure]
        self._journal, self._resumes = None, False
        if self._folder is not None:
            settings = ph.__version__, rules, self._target, seed, time_limit, unloadable
            self._journal = Journal(self._folder / _journal_name(entrants, settings))
            if (begun_with := self._journal.seed()) is not None:
                seed, self._resumes = begun_with, True
        self._plan = Plan(
            entrants=entrants,
            rules=rules,
            seed=random.SystemRandom().getrandbits(64) if seed is None else seed,
            time_limit=time_limit,
            is_league=True,
            unloadable=frozenset(unloadable),
        )
        self._blocks: list[_Block] = []

    @property
    def seed(self) -> int:
        """The seed that plays the same league again."""
        return self._plan.seed

    @property
    def resumes(self) -> bool:
        """Whether this league was found in its folder, stopped part-way."""
        return self._resumes

    @property
    def deals(self) -> int:
        """How many deals every bot has played in full."""
        played = Counter(bot for block in self._blocks for deal in block.deals for bot in deal)
        return min(played[bot] for bot in range(len(self._plan.entrants)))

    def play(
        self,
        *,
        workers: "int | Client" = 1,
        hands_csv: FilePath | None = None,
        on_progress: Callable[[int, int], object] | None = None,
    ) -> LeagueResult:
        """Play what is left of the league, and return its result.

        After Ctrl-C, `result` has the blocks that were finished, and `play` goes on from there.

        Args:
            workers: A number of processes, or a Dask `Client`. It changes nothing but the time.
            hands_csv: A file for the hands, with a row for each seat of each. If the league has
                no folder, it gets only those that this call plays.
            on_progress: Called now and then with the number of hands played, and of all hands.
        """
        if not (on_progress is None or callable(on_progress)):
            raise ph.HeartsError(f"on_progress must be a function, not {quote(on_progress)}.")
        workers, places = check_workers(workers), sides(self._plan.rules)
        names = [entrant.name for entrant in self._plan.entrants]
        if self.deals >= self._target:
            return self.result()
        if self._journal is not None:
            self._blocks = []  # The journal has them all.
            if self._journal.seed() != self.seed:
                self._journal.begin(self.seed)
        done = places * sum(len(block.deals) for block in self._blocks)
        total = places * math.ceil(self._target * len(names) / min(places, len(names)))
        with contextlib.ExitStack() as ending:
            ending.callback(self._write_logs)
            write_hands = ending.enter_context(writing_hands(hands_csv, names))
            jobs = []
            for job in ending.enter_context(contextlib.closing(self._outcomes(workers))):
                jobs.append(job)
                if len(jobs) == places:
                    deals, jobs = list(by_deal(jobs, places)), []
                    for deal in deals:
                        write_hands(deal)
                    self._blocks.append(_Block.of(deals))
                done += len(job)
                if on_progress is not None:
                    on_progress(done, max(done, total))
        if self._journal is not None:
            self._journal.delete()
        return self.result()

    def result(self) -> LeagueResult:
        """The result of the blocks played so far, in which every bot must have had a deal."""
        plan, deals = self._plan, [deal for block in self._blocks for deal in block.deals]
        if not self.deals:
            raise ph.HeartsError("Not every bot has finished a deal yet.")
        points = [{bot: counts.points_a_hand for bot, counts in deal.items()} for deal in deals]
        standings, logs = [], self._logs()
        for bot, rating in enumerate(rate(points, len(plan.entrants))):
            own = [deal[bot] for deal in deals if bot in deal]
            total = reduce(Counts.plus, own)
            standings.append(
                LeagueStanding(
                    name=plan.entrants[bot].name,
                    file=plan.entrants[bot].shown_file,
                    rating=rating,
                    points=total.points_a_hand,
                    deals=len(own),
                    hands=total.hands,
                    moons=total.moons,
                    faults=total.faults,
                    cpu_seconds_per_move=total.cpu_seconds_per_move,
                    stand_in=self._trials[bot].stand_in,
                    log=logs[bot],
                )
            )
        standings.sort(key=lambda standing: -standing.rating.mean)
        return LeagueResult(plan.rules, plan.seed, self.deals, sides(plan.rules), tuple(standings))

    def _jobs(self) -> Iterator[Job]:
        """For each block, a job for each turn of the tables. So no process meets a deal twice."""
        plan, first = self._plan, 1
        places, seed = sides(plan.rules), plan.derive(0, "tables", size=16)
        for tables in league_blocks(len(plan.entrants), places, self._target, seed):
            for turns in range(places):
                yield list(enumerate((rotated(each, turns, plan.rules) for each in tables), first))
            first += len(tables)

    def _outcomes(self, workers: "int | Client") -> Generator[list[Played], None, None]:
        """The jobs after the finished blocks: from the journal if it has them, or else played."""
        done = len(self._blocks) * sides(self._plan.rules)
        for job in self._journal.jobs() if self._journal else ():
            done += 1
            yield job
        outcomes = spread(self._plan.play, islice(self._jobs(), done, None), workers)
        try:
            with contextlib.closing(outcomes):
                for job in outcomes:
                    if self._journal is not None:
                        self._journal.add(job)
                    yield job
        except WorkerDiedError as error:
            raise ph.HeartsError("A worker process died. Memory may have run out.") from error

    def _logs(self) -> list[str]:
        """Each bot's log, which is empty if it has had no fault."""
        faults, entries = Counter[int](), defaultdict[int, list[str]](list)
        for block in self._blocks:
            for deal in block.deals:
                faults.update({bot: counts.faults for bot, counts in deal.items()})
            for bot, text in block.log:
                entries[bot].append(text)
        return [
            fault_logs.whole_log(entrant.name, trial.failure, faults[bot], entries[bot])
            for bot, (entrant, trial) in enumerate(
                zip(self._plan.entrants, self._trials, strict=True)
            )
        ]

    def _write_logs(self) -> None:
        if self._folder is not None and self._blocks:
            names = [entrant.name for entrant in self._plan.entrants]
            fault_logs.write_logs(self._folder, names, self._logs())


def _journal_name(entrants: Sequence[Entrant], settings: object) -> str:
    """A name that changes with all that the result depends on, the bots' files included."""
    described = ascii((settings, [entrant.digest() for entrant in entrants]))
    return f"{hashlib.sha256(described.encode()).hexdigest()[:16]}.progress"
