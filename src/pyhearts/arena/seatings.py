"""Who sits where, and on which deals: the schedules of a match and of a league."""

import math
import random
from collections.abc import Iterator, Sequence
from itertools import chain, combinations, count, permutations
from typing import TypeAlias

import pyhearts as ph

Seating: TypeAlias = tuple[int, ...]
"""The bot in each seat."""

# A league's worker has a process running for each bot of a block, so a large league is divided.
LARGEST_DIVISION = 40


def sides(rules: ph.Rules) -> int:
    """How many places a table has for bots, since one bot has all the seats of a team."""
    return rules.teams or rules.players


def distinct_seatings(listed: list[int], rules: ph.Rules) -> tuple[Seating, ...]:
    """Every seating of a match.

    The list is repeated round the table as often as it fits, and any seats left over go to each
    choice from it in turn, so that no bot is favoured by its place in the list.
    """
    rounds, spare = divmod(sides(rules), len(listed))
    tables = {(*listed * rounds, *extra) for extra in combinations(listed, spare)}
    orders = {order for table in tables for order in permutations(table)}
    return tuple(rotated(order, 0, rules) for order in sorted(orders))


def rotated(table: Sequence[int], turns: int, rules: ph.Rules) -> Seating:
    """The seating in which each side has moved this many seats to the left."""
    return tuple(table[(seat - turns) % len(table)] for seat in range(rules.players))


def blocks(deals: range, shrink: int = 1) -> Iterator[range]:
    """The deals in runs, each of which a process plays in one seating before it is ended.

    The first are short, so that a result comes soon. Later ones spread the cost of starting
    processes. Where they end depends on the deals' numbers alone.
    """
    first = deals.start
    for end in chain([10, 25], count(50, 50)):
        if block := range(first, min(end // shrink + 1, deals.stop)):
            yield block
            first = block.stop
        if first >= deals.stop:
            return


def league_blocks(bots: int, places: int, deals: int, seed: int) -> Iterator[list[list[int]]]:
    """For each block of a league, the table of each of its deals.

    A place goes to the bot that has had the fewest and, among those, to the one that has met the
    others at the table least often. So every bot gets `deals` deals, or one more to fill a table.
    """
    rng = random.Random(seed)
    played, seated = [0] * bots, [0] * bots
    met = [[0] * bots for _ in range(bots)]

    def next_table(division: list[int]) -> list[int]:
        table: list[int] = []
        rng.shuffle(division)
        while len(table) < places:
            needs = [(table.count(b), seated[b], sum(met[b][o] for o in table)) for b in division]
            table.append(division[needs.index(min(needs))])
            seated[table[-1]] += 1
        for bot in set(table):
            played[bot] += 1
            for other in table:
                met[bot][other] += 1
        rng.shuffle(table)
        return table

    divisions = math.ceil(bots / LARGEST_DIVISION)
    for block in blocks(range(1, deals + 1)):
        order = rng.sample(range(bots), bots)
        for division in (order[first::divisions] for first in range(divisions)):
            tables = []
            while min(played[bot] for bot in division) < block[-1]:
                tables.append(next_table(division))
            if tables:
                yield tables
