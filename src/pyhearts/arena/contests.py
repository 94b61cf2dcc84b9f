"""A match and a league: each gives the runner a schedule and a policy for faults."""

import contextlib
import math
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from pathlib import Path

from attrs import evolve

import pyhearts as ph
from pyhearts import records
from pyhearts.arena.engine import TIME_LIMIT, check_time_limit
from pyhearts.arena.entrants import (
    Entrant,
    GivenBot,
    Imported,
    league_entrants,
    match_entrants,
)
from pyhearts.arena.hands import Job, PlayedDeal, writing_hands
from pyhearts.arena.progress import Fingerprints, Progress
from pyhearts.arena.results import LeagueResult, Result, league_result, match_result, write_logs
from pyhearts.arena.runner import (
    Plan,
    league_schedule,
    match_schedule,
    match_seatings,
    run_schedule,
)
from pyhearts.arena.seats import Competitor, OnFault, admit
from pyhearts.arena.statistics import LeagueTally, MatchTally, Sprt, decision
from pyhearts.arena.workers import Workers, check_workers
from pyhearts.core.arguments import (
    MAX_NUMBER,
    check_kind,
    check_seed,
    seed_or_new,
    whole_number,
)
from pyhearts.core.rules import check_rules
from pyhearts.records.files import FilePath, as_path, reporting
from pyhearts.records.rules_json import rules_to_dict

_MOST_LEAGUE_DEALS = 1_000_000


class Match:
    """Bots against each other on duplicate deals: each deal is played in every distinct seating.

    A bot of yours has a process of its own for each seat, and none of them meets a deal twice.

    Args:
        bots: From two to one a seat, or one a team. Each is a class, a function that returns a
            bot, or text as `pyhearts arena` takes it. Two share the table, two seats each; list a
            bot three times to give it three seats. If all are the same bot, each is counted apart.
        rules: Windows Hearts unless given.
        seed: Fixes the deals and the bots' seeds. `None` draws one from the system.
        whole_games: Whether a deal is a game played to its end, rather than one hand.
        time_limit: The seconds that an engine, or a bot of yours, has for each move.
        sprt: A sequential test between two bots. Play stops as soon as it has its answer.
        in_process: Runs your bots in this process, for a debugger. They then have no time limit,
            and can share what they see. The result says so.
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
        in_process: bool = False,
    ) -> None:
        check_rules(rules)
        seed = seed_or_new(seed)
        time_limit = check_time_limit(time_limit)
        entrants, listed = match_entrants(bots, rules)
        if sprt is not None:
            check_kind(sprt, Sprt)
            if len(entrants) != 2:
                raise ph.HeartsError(f"A sequential test needs two bots, not {len(entrants)}.")
        competitors = admit(entrants, rules, time_limit, OnFault.STOP, in_process)
        self._plan = Plan(competitors, rules, seed, time_limit, OnFault.STOP, whole_games)
        self._fingerprints = Fingerprints(_files_of(competitors), {})
        self._seatings = match_seatings(listed, rules)
        self._entrants = entrants
        self._sprt = sprt
        self._in_process = in_process
        self._tally = MatchTally.empty(len(entrants))

    @property
    def seed(self) -> int:
        """The seed that plays the same match again."""
        return self._plan.seed

    @property
    def deals(self) -> int:
        """How many deals have been played in full."""
        return self._tally.deals

    def play(
        self,
        deals: int,
        *,
        workers: Workers = 1,
        save: FilePath | None = None,
        hands_csv: FilePath | None = None,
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
            BotError: A bot raised an error, played illegally, ran out of time or died.
        """
        first = self.deals + 1
        numbers = range(first, first + whole_number(deals, "deals", 1, MAX_NUMBER))
        workers = _check_workers(workers, self._in_process)
        folder = None if save is None else as_path(save)
        if self._has_its_answer():
            return self.result()
        if folder is not None:
            with reporting(folder, "made"):
                folder.mkdir(parents=True, exist_ok=True)
        plan = evolve(self._plan, keep_games=folder is not None)
        schedule = match_schedule(plan, self._seatings, numbers)
        blocks = run_schedule(plan, schedule, workers, self._fingerprints)
        with writing_hands(hands_csv, plan.names) as write_hands, contextlib.closing(blocks):
            for deal in (deal for block in blocks for deal in block):
                if folder is not None:
                    self._save(deal, folder)
                write_hands(deal)
                self._tally = self._tally.plus(deal)
                if on_deal is not None:
                    on_deal()
                if self._has_its_answer():
                    break
        return self.result()

    def result(self) -> Result:
        """The result of the deals played so far, of which there must be at least one."""
        if not self.deals:
            raise ph.HeartsError("No deal has been played yet.")
        return match_result(
            self._plan,
            self._tally,
            seatings=len(self._seatings),
            sprt=self._sprt,
            is_same=lambda bot, other: self._entrants[bot].is_the_same_bot(self._entrants[other]),
            in_process=self._in_process,
        )

    def _has_its_answer(self) -> bool:
        test = self._sprt
        return test is not None and bool(decision(test, self._tally.log_likelihood_ratio(test)))

    def _save(self, deal: PlayedDeal, folder: Path) -> None:
        for game in deal:
            assert game.state is not None
            letters = "".join("ABCDEF"[bot] for bot in game.seating)
            records.save(game.state, folder / f"{self.seed}-{game.deal:05}-{letters}.json")


class League:
    """Any number of bots on duplicate deals, at tables that change from deal to deal.

    Each bot of yours runs in a process of its own. If it fails to move, a random legal move is
    played and the league goes on. This is not a sandbox: a bot can do all that you can.

    Args:
        bots: Two or more, in any form that `Match` takes, or as patterns such as `"class/*.py"`.
        rules: Windows Hearts unless given.
        deals: How many each bot plays. Each is played once for each seat, or for each team.
        seed: Fixes the deals, the tables and the bots' seeds. `None` draws one from the system.
        time_limit: The seconds that an engine, or a bot of yours, has for each move.
        folder: Where each faulty bot's log is written, and the progress is kept. If the same
            league was stopped there, this one resumes it.
        in_process: As for a `Match`. No progress is then kept.

    Raises:
        HeartsError: Another run is playing the same league in `folder`.

    Warns:
        UserWarning: A bot cannot be started, so all its moves will be random. Or `folder` has
            progress that cannot be used.
    """

    def __init__(
        self,
        bots: Iterable[GivenBot],
        rules: ph.Rules = ph.Rules(),
        *,
        deals: int = 200,
        seed: int | None = None,
        time_limit: float = 2.0,
        folder: FilePath | None = None,
        in_process: bool = False,
    ) -> None:
        check_rules(rules)
        self._target = whole_number(deals, "deals", 1, _MOST_LEAGUE_DEALS)
        seed = None if seed is None else check_seed(seed)
        time_limit = check_time_limit(time_limit)
        self._folder = None if folder is None else as_path(folder)
        self._in_process = in_process
        self._entrants = league_entrants(bots)
        on_fault = OnFault.PLAY_AT_RANDOM
        competitors = admit(self._entrants, rules, time_limit, on_fault, in_process)
        self._fingerprints = Fingerprints(_files_of(competitors), {})
        self._progress = None
        stopped_seed = None
        if self._folder is not None and not in_process:
            self._fingerprints = _all_that_counts(self._entrants, competitors, rules)
            asked = [entrant.name for entrant in self._entrants], self._target, seed, time_limit
            league = asked, rules_to_dict(rules, for_display=True)
            self._progress = Progress(self._folder, league, self._fingerprints)
            stopped_seed = self._progress.stopped_seed()
        self._resumes = stopped_seed is not None
        seed = seed_or_new(stopped_seed if seed is None else seed)
        self._plan = Plan(competitors, rules, seed, time_limit, on_fault)
        self._tally = LeagueTally.empty(len(competitors))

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
        return min(total.deals for total in self._tally.totals)

    def play(
        self,
        *,
        workers: Workers = 1,
        hands_csv: FilePath | None = None,
        on_progress: Callable[[int, int], object] | None = None,
    ) -> LeagueResult:
        """Play what is left of the league, and return its result.

        After Ctrl-C, `result` has the blocks that were finished, and `play` goes on from there.

        Args:
            workers: A number of processes, or a Dask `Client`. It changes nothing but the time.
            hands_csv: A file for the hands, with a row for each seat of each. If the league keeps
                no progress, it gets only those that this call plays.
            on_progress: Called now and then with the number of hands played, and of all hands.

        Raises:
            HeartsError: Another run is playing the same league in its folder.
        """
        workers = _check_workers(workers, self._in_process)
        if self.deals >= self._target:
            return self.result()
        if self._progress is None:
            self._play(workers, hands_csv, on_progress)
        else:
            with self._progress.playing(self.seed):
                # The progress has every hand so far, and `hands_csv` needs them too.
                self._tally = LeagueTally.empty(len(self._entrants))
                self._play(workers, hands_csv, on_progress)
            self._progress.delete()
        return self.result()

    def result(self) -> LeagueResult:
        """The result of the blocks played so far, in which every bot must have had a deal."""
        if not self.deals:
            raise ph.HeartsError("Not every bot has finished a deal yet.")
        files = [entrant.shown_file for entrant in self._entrants]
        return league_result(self._plan, self._tally, files, self._target, self._in_process)

    def _play(
        self,
        workers: Workers,
        hands_csv: FilePath | None,
        on_progress: Callable[[int, int], object] | None,
    ) -> None:
        plan = self._plan
        bots = len(plan.competitors)
        places = len(plan.rules._sides)
        all_hands = places * math.ceil(self._target * bots / min(places, bots))
        hands = places * self._tally.deals

        def on_job(job: Job) -> None:
            nonlocal hands
            hands += len(job)
            if on_progress is not None:
                on_progress(hands, max(hands, all_hands))

        schedule = islice(league_schedule(plan, self._target), self._tally.blocks, None)
        blocks = run_schedule(plan, schedule, workers, self._fingerprints, self._progress, on_job)
        try:
            with writing_hands(hands_csv, plan.names) as write_hands, contextlib.closing(blocks):
                for block in blocks:
                    for deal in block:
                        write_hands(deal)
                    self._tally = self._tally.plus(block)
        finally:
            if self._folder is not None and self._tally.blocks:
                write_logs(self._folder, plan, self._tally)


def _files_of(competitors: Iterable[Competitor]) -> set[str]:
    return {file for competitor in competitors for file in competitor.files}


def _all_that_counts(
    entrants: Sequence[Entrant], competitors: Sequence[Competitor], rules: ph.Rules
) -> Fingerprints:
    """All that must be unchanged for a stopped league to go on, as far as it is known by now."""
    files = _files_of(competitors).union(*(entrant.named_files() for entrant in entrants))
    values: dict[str, object] = {
        "the version of pyhearts": ph.__version__,
        "the scoring function": rules.scoring,
        "the restrict function": rules.restrict,
    }
    for entrant, competitor in zip(entrants, competitors, strict=True):
        # A class from a script or a notebook is in no file.
        maker = repr(entrant.maker) if isinstance(entrant.maker, Imported) else entrant.maker
        values[f"the bot {competitor.name}"] = maker, entrant.options, bool(competitor.failure)
    return Fingerprints(files, values)


def _check_workers(workers: Workers, in_process: bool) -> Workers:
    workers = check_workers(workers)
    if in_process and workers != 1:
        raise ph.HeartsError("Bots that run in this process can have no other workers.")
    return workers
