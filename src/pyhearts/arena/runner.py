"""Plays a schedule under a policy for faults, and yields the table of hands.

A schedule is a series of blocks, and a block is some deals in all their seatings, divided into
jobs. A bot's process lasts for one job, and holds one seat at a time. So if no job has a deal
twice, no process can carry a card from one seat or seating to another.
"""

import contextlib
import hashlib
import math
import random
from collections import defaultdict
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from itertools import chain, combinations, count, permutations, tee
from typing import TypeAlias

from attrs import frozen

import pyhearts as ph
from pyhearts.arena.hands import Job, PlayedDeal, PlayedGame, PlayedHand, Seating
from pyhearts.arena.progress import Fingerprints, Progress
from pyhearts.arena.seats import BotError, Competitor, OnFault, Player
from pyhearts.arena.workers import Workers, spread

Block: TypeAlias = Sequence[Job]

# A league's worker has a process running for each bot of a block, so a large league is divided.
LARGEST_DIVISION = 40

_LONGEST_GAME = 1000
_WHOLE_GAMES_SHRINK = 5  # A block of whole games has this many times fewer deals.


@frozen
class Plan:
    """All that a worker needs to play any job of a match or a league."""

    competitors: tuple[Competitor, ...]
    rules: ph.Rules
    seed: int
    time_limit: float
    on_fault: OnFault
    whole_games: bool = False
    keep_games: bool = False

    @property
    def names(self) -> list[str]:
        return [competitor.name for competitor in self.competitors]

    def derive(self, deal: int, use: str, size: int = 4) -> int:
        """A seed for one use, from which those for the others cannot be worked out."""
        text = f"pyhearts arena:{self.seed}:{deal}:{use}"
        return int.from_bytes(hashlib.sha256(text.encode()).digest()[:size])

    def play(self, job: Job) -> tuple[list[PlayedGame], set[str]]:
        """The job's games, and the files of code that its bots ran."""
        bench: dict[tuple[int, int], Player] = {}  # By the bot, and which of its copies.
        games = []
        with contextlib.ExitStack() as closing:
            for deal, seating in job:
                copies = [(bot, seating[:seat].count(bot)) for seat, bot in enumerate(seating)]
                for bot, copy in set(copies) - bench.keys():
                    player = Player(
                        self.competitors[bot], self.rules, self.time_limit, self.on_fault
                    )
                    bench[bot, copy] = closing.enter_context(contextlib.closing(player))
                games.append(self._play_game(deal, seating, [bench[each] for each in copies]))
        return games, {file for player in bench.values() for file in player.files}

    def _play_game(self, deal: int, seating: Seating, players: Sequence[Player]) -> PlayedGame:
        for seat, player in enumerate(players):
            # The same in every seating, so that the bots' luck cancels as that of the cards does.
            player.sit_down(seat, self.derive(deal, f"seat {seat}"), deal)
        state = self._first_state(deal)
        hands = []
        for _ in range(_LONGEST_GAME):
            while waiting := state.waiting_for:
                state = players[waiting[0]].move(state)
            hands.append(PlayedHand.of(state))
            if not self.whole_games or state.phase is ph.Phase.GAME_OVER:
                conduct = [player.conduct() for player in players]
                kept = state if self.keep_games else None
                return PlayedGame(deal, seating, hands, state.winners, conduct, kept)
            state = ph.next_hand(state)
        raise ph.HeartsError(
            f"A game of deal {deal} is not over after {_LONGEST_GAME:,} hands, which is the most "
            "that the arena plays. Lower the target, or set max_hands."
        )

    def _first_state(self, deal: int) -> ph.GameState:
        rules = self.rules
        state = ph.new_game(rules, seed=self.derive(deal, "cards", size=16))
        if self.whole_games:
            return state
        # Single hands take turns at the places in the pass cycle that a game could reach.
        cycle = len(rules._routes)
        hand_index = (deal - 1) % min(cycle, rules.max_hands or cycle)
        return ph.from_hands(state.hands, rules, hand_index=hand_index)


def run_schedule(
    plan: Plan,
    schedule: Iterable[Block],
    workers: Workers,
    fingerprints: Fingerprints,
    progress: Progress | None = None,
    on_job: Callable[[Job], object] = lambda _: None,
) -> Generator[list[PlayedDeal], None, None]:
    """The deals of each block in turn. A job that `progress` has is not played again.

    Raises:
        BotError: The first in the order of the deals, once the deals before it have been yielded.
        HeartsError: A file of a bot's code is no longer as `fingerprints` has it.
    """

    def kept(job: Job) -> list[PlayedGame] | None:
        return None if progress is None else progress.games_of(job)

    def games_of(job: Job) -> list[PlayedGame]:
        if (games := kept(job)) is None:
            games, files = next(outcomes)
            code = fingerprints.check_files(files)
            if progress is not None:
                progress.add(job, games, code)
        on_job(job)
        return games

    blocks, blocks_ahead = tee(schedule)
    unplayed = (job for block in blocks_ahead for job in block if kept(job) is None)
    with contextlib.closing(spread(plan.play, unplayed, workers)) as outcomes:
        for block in blocks:
            deals = defaultdict[int, list[PlayedGame]](list)
            try:
                for game in chain.from_iterable(map(games_of, block)):
                    deals[game.deal].append(game)
            except BotError as failure:
                # The deals before it in its block have been played in only some seatings.
                earlier = [[game for game in job if game[0] < failure.deal] for job in block]
                if any(earlier):
                    yield from run_schedule(plan, [earlier], workers, fingerprints)
                raise
            yield list(deals.values())


def match_seatings(listed: Sequence[int], rules: ph.Rules) -> list[Seating]:
    """Every distinct seating of these bots.

    The list is repeated round the table as often as it fits, and any seats left over go to each
    choice from it in turn, so that no bot is favoured by its place in the list.
    """
    rounds, spare = divmod(len(rules._sides), len(listed))
    tables = {(*list(listed) * rounds, *extra) for extra in combinations(listed, spare)}
    orders = {order for table in tables for order in permutations(table)}
    return [_rotated(order, 0, rules) for order in sorted(orders)]


def match_schedule(plan: Plan, seatings: Sequence[Seating], deals: range) -> Iterator[Block]:
    """A job for each seating of a run of deals. If no bot has a process, one for each deal."""
    if any(competitor.has_process for competitor in plan.competitors):
        for run in _runs(deals, _WHOLE_GAMES_SHRINK if plan.whole_games else 1):
            yield [[(deal, seating) for deal in run] for seating in seatings]
    else:
        for deal in deals:
            yield [[(deal, seating) for seating in seatings]]


def league_schedule(plan: Plan, deals: int) -> Iterator[Block]:
    """Each deal has a table of its own, and a block has a job for each turn of its tables."""
    places = len(plan.rules._sides)
    seed = plan.derive(0, "tables", size=16)
    first = 1
    for tables in league_tables(len(plan.competitors), places, deals, seed):
        yield [
            [(deal, _rotated(table, turns, plan.rules)) for deal, table in enumerate(tables, first)]
            for turns in range(places)
        ]
        first += len(tables)


def league_tables(bots: int, places: int, deals: int, seed: int) -> Iterator[list[list[int]]]:
    """For each block of a league, the table of each of its deals.

    A place goes to the bot that has had the fewest and, among those, to the one that has met the
    others at the table least often. So every bot gets `deals` deals, or one more to fill a table.
    """
    rng = random.Random(seed)
    played = [0] * bots
    seated = [0] * bots
    met = [[0] * bots for _ in range(bots)]

    def next_table(division: list[int]) -> list[int]:
        table: list[int] = []

        def claim(bot: int) -> tuple[int, int, int]:
            return table.count(bot), seated[bot], sum(met[bot][other] for other in table)

        rng.shuffle(division)
        while len(table) < places:
            table.append(min(division, key=claim))
            seated[table[-1]] += 1
        for bot in set(table):
            played[bot] += 1
            for other in table:
                met[bot][other] += 1
        rng.shuffle(table)
        return table

    divisions = math.ceil(bots / LARGEST_DIVISION)
    for run in _runs(range(1, deals + 1)):
        order = rng.sample(range(bots), bots)
        for first in range(divisions):
            division = order[first::divisions]
            tables = []
            while min(played[bot] for bot in division) < run[-1]:
                tables.append(next_table(division))
            if tables:
                yield tables


def _rotated(table: Sequence[int], turns: int, rules: ph.Rules) -> Seating:
    """The seating in which each side has moved this many seats to the left."""
    return tuple(table[(seat - turns) % len(table)] for seat in range(rules.players))


def _runs(deals: range, shrink: int = 1) -> Iterator[range]:
    """The deals of each block.

    The first are short, so that a result comes soon. Later ones spread the cost of starting
    processes. Where they end depends on the deals' numbers alone.
    """
    first = deals.start
    for end in chain([10, 25], count(50, 50)):
        if run := range(first, min(end // shrink + 1, deals.stop)):
            yield run
            first = run.stop
        if first >= deals.stop:
            return
