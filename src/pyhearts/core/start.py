"""Where a game is taken up: its hand number, its totals and the sheet rows carried in."""

from collections.abc import Iterable

from attrs import frozen

from pyhearts._base.arguments import MAX_NUMBER, in_order, whole_number
from pyhearts._base.quoting import quote
from pyhearts.core.errors import DealError
from pyhearts.core.rules import Rules
from pyhearts.core.sheet import SheetRow, add_scores, ends_game


@frozen
class Start:
    hand_index: int
    totals: tuple[int, ...]
    sheet: tuple[SheetRow, ...]

    @property
    def is_part_way(self) -> bool:
        return self.hand_index > 0 or any(self.totals)


def read_start(
    rules: Rules, hand_index: int, totals: Iterable[int] | None, sheet: Iterable[SheetRow]
) -> Start:
    """A caller's starting point, if a game could go on from it."""
    hand_index = whole_number(hand_index, "hand_index", 0, MAX_NUMBER, DealError)
    name = f"With a hand_index of {hand_index} (the number of hands before this), the sheet"
    rows = _read_sheet(in_order(sheet, name, hand_index, DealError), rules)
    given = None if totals is None else _per_seat(totals, "totals", rules)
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
        if not _follows(row, checked[-1] if checked else None, rules):
            raise DealError(f"The totals in {where} do not follow from its scores.")
        if ends_game(row.totals, 0, rules):
            raise DealError(f"The game was already over at {where}.")
        checked.append(row)
    return tuple(checked)


def read_row(row: SheetRow, where: str, rules: Rules) -> SheetRow:
    if not isinstance(row, SheetRow):
        raise DealError(f"Expected a SheetRow as {where}, not {quote(row)}.")
    scores = _per_seat(row.scores, f"The scores in {where}", rules)
    totals = _per_seat(row.totals, f"The totals in {where}", rules)
    shooter = row.shooter
    if shooter is not None:
        shooter = whole_number(shooter, f"The shooter in {where}", 0, rules.players - 1, DealError)
    if sum(scores) not in _possible_sums(rules, moon=shooter is not None):
        kind = "without" if shooter is None else "with"
        raise DealError(f"No hand {kind} a moon scores {scores}, as {where} has it.")
    return SheetRow(scores, totals, shooter)


def _follows(row: SheetRow, before: SheetRow | None, rules: Rules) -> bool:
    # The first row may come after hands that the sheet does not hold.
    return before is None or add_scores(before.totals, row.scores, rules) == row.totals


def _possible_sums(rules: Rules, *, moon: bool) -> set[int]:
    """What a row's scores can add up to: enough to catch a mistyped score."""
    in_deck = sum(rules._points[card.index] for card in rules.deck)
    if not moon:
        return {in_deck + rules.no_tricks_bonus * idle for idle in range(rules.players)}
    payers = {"add": [rules.players - 1], "subtract": [-1], "choice": [rules.players - 1, -1]}
    return {
        in_deck - rules.moon_value + rules.moon_value * times * count
        for times in range(1, 2 + rules.sun)
        for count in payers.get(rules.moon, [])
    }


def _per_seat(numbers: Iterable[int], name: str, rules: Rules) -> tuple[int, ...]:
    numbers = in_order(numbers, name, 52, DealError)
    if len(numbers) != rules.players:
        raise DealError(f"{name} must be {rules.players} numbers, one a seat, not {len(numbers)}.")
    return tuple(
        whole_number(number, f"{name}: each", -2 * MAX_NUMBER, 2 * MAX_NUMBER, DealError)
        for number in numbers
    )
