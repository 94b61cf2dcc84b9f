"""Where a game is taken up: its hand number, its totals, the rows carried in, and a position."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from pyhearts._base.arguments import MAX_NUMBER, in_order, whole_number
from pyhearts._base.quoting import quote
from pyhearts.core.errors import DealError
from pyhearts.core.piles import Piles, unknown_trick
from pyhearts.core.rules import Rules
from pyhearts.core.scoring import MOON_CHOICES, usual_scores
from pyhearts.core.sheet import SheetRow, add_scores, ends_game, read_scores


class GivenPosition(NamedTuple):
    """What `from_position` is told of a hand, beside the cards held and on the table."""

    gone: int
    taken: Piles
    leader: int | None  # `None` on the first trick, where the rules say who leads.
    on_table: int = 0  # How many of the hand's plays were given, rather than made.


class Start(NamedTuple):
    hand_index: int
    totals: tuple[int, ...]
    sheet: tuple[SheetRow, ...] = ()
    position: GivenPosition | None = None

    @property
    def carries_scores(self) -> bool:
        return self.hand_index > 0 or any(self.totals)


def read_start(
    rules: Rules, hand_index: int, totals: Iterable[int] | None, sheet: Iterable[SheetRow]
) -> Start:
    """A caller's starting point, if a game could go on from it."""
    hand_index = whole_number(hand_index, "hand_index", 0, MAX_NUMBER, DealError)
    name = f"With a hand_index of {hand_index} (the number of hands before this), the sheet"
    rows = _read_sheet(in_order(sheet, name, hand_index, DealError), rules)
    given = None if totals is None else read_scores(totals, "totals", rules)
    # The last row's own tuple, as in a game played from its start, so that views pickle alike.
    totals = rows[-1].totals if rows else given or (0,) * rules.players
    if given not in (None, totals):
        raise DealError(f"The totals are {given}, but the sheet ends on {totals}.")
    if ends_game(totals, hand_index, rules):
        raise DealError(
            f"With totals of {totals} after {hand_index} hands, the game is already over."
        )
    return Start(hand_index, totals, rows)


def _read_sheet(rows: tuple[SheetRow, ...], rules: Rules) -> tuple[SheetRow, ...]:
    checked: list[SheetRow] = []
    for number, given in enumerate(rows, 1):
        where = f"row {number} of the sheet"
        row = read_row(given, where, rules)
        # The first row may come after hands that the sheet does not hold.
        if checked and add_scores(checked[-1].totals, row.scores, rules) != row.totals:
            raise DealError(f"The totals in {where} do not follow from its scores.")
        if ends_game(row.totals, 0, rules):
            raise DealError(f"The game was already over at {where}.")
        checked.append(row)
    return tuple(checked)


def read_row(row: SheetRow, where: str, rules: Rules) -> SheetRow:
    if not isinstance(row, SheetRow):
        raise DealError(f"Expected a SheetRow as {where}, not {quote(row)}.")
    scores = read_scores(row.scores, f"The scores in {where}", rules)
    totals = read_scores(row.totals, f"The totals in {where}", rules)
    shooter = row.shooter
    if shooter is not None:
        shooter = whole_number(shooter, f"The shooter in {where}", 0, rules.players - 1, DealError)
    if rules.scoring is None and (sum(scores), shooter is not None) not in _possible_sums(rules):
        kind = "without" if shooter is None else "with"
        raise DealError(f"No hand {kind} a moon scores {scores}, as {where} has it.")
    return SheetRow(scores, totals, shooter)


@lru_cache(maxsize=8)
def _possible_sums(rules: Rules) -> set[tuple[int, bool]]:
    """What a row's scores can add up to, and whether with a moon: enough to catch a slip.

    The sum depends on how many seats took a trick, and not on which cards they took. So seat 0
    takes the whole deck here.
    """
    ways = MOON_CHOICES if rules.moon in ("choice", "safe") else (None,)
    endings = [(None, None), *((0, way) for way in ways if rules.moon != "none")]
    sums = set()
    for takers in range(1, rules.players + 1):
        tokens = (unknown_trick(seat) if seat < takers else 0 for seat in range(1, rules.players))
        piles = (rules.deck.mask, *tokens)
        for shooter, choice in endings:
            sums.add((sum(usual_scores(piles, rules, shooter, choice)), shooter is not None))
    return sums
