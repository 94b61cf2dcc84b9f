"""What a game remembers: where it was taken up, and each hand that it has played."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from attrs import frozen

from pyhearts._base.text import quote
from pyhearts.core import limits
from pyhearts.core.arguments import MAX_NUMBER, in_order, whole_number
from pyhearts.core.cards import ALL_CARDS, Card, CardSet, card_set, mask_of
from pyhearts.core.errors import DealError
from pyhearts.core.passing import Passes, Route, exchange
from pyhearts.core.rules import Rules, check_seat
from pyhearts.core.scoring import (
    MOON_CHOICES,
    MoonChoice,
    SheetRow,
    add_scores,
    ends_game,
    read_scores,
    usual_scores,
)
from pyhearts.core.tricks import Piles, Trick, take_trick, unknown_trick

Exposures = tuple[int | None, ...]
"""What each seat exposes, or `None` until it has chosen. Empty under rules without exposing."""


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
    opener: int | None = None  # Only under "last_queen", after hand 0.

    @property
    def carries_scores(self) -> bool:
        return self.hand_index > 0 or any(self.totals)


def read_start(
    rules: Rules,
    hand_index: int,
    totals: Iterable[int] | None,
    sheet: Iterable[SheetRow],
    opener: int | None = None,
) -> Start:
    """A caller's starting point, if a game could go on from it."""
    hand_index = whole_number(hand_index, "hand_index", 0, MAX_NUMBER, DealError)
    name = f"With a hand_index of {hand_index} (the number of hands before this), the sheet"
    rows = in_order(sheet, name, hand_index, DealError)
    rows = read_sheet(rows, rules, hand_index - len(rows))
    given = None if totals is None else read_scores(totals, "totals", rules)
    # The last row's own tuple, as in a game played from its start, so that views pickle alike.
    totals = rows[-1].totals if rows else given or (0,) * rules.players
    if given not in (None, totals):
        raise DealError(f"The totals are {given}, but the sheet ends on {totals}.")
    if ends_game(totals, hand_index, rules):
        raise DealError(
            f"With totals of {totals} after {hand_index} hands, the game is already over."
        )
    return Start(hand_index, totals, rows, None, _read_opener(opener, rules, hand_index))


def _read_opener(opener: int | None, rules: Rules, hand_index: int) -> int | None:
    if limits.opens_by_last_queen(rules, hand_index):
        return limits.opener(rules, hand_index, ()) if opener is None else check_seat(opener, rules)
    if opener is not None:
        raise DealError("An opener is given only under opening='last_queen', after the first hand.")
    return None


def read_sheet(rows: Iterable[SheetRow], rules: Rules, hands_before: int) -> tuple[SheetRow, ...]:
    """A caller's rows, if they add up and the game did not end before the last of them."""
    checked: list[SheetRow] = []
    for number, given in enumerate(rows, 1):
        where = f"row {number} of the sheet"
        row = _read_row(given, where, rules)
        # The first row may come after hands that the sheet does not hold.
        if checked:
            totals = checked[-1].totals
            if ends_game(totals, hands_before + len(checked), rules):
                raise DealError(f"The game was already over at row {len(checked)} of the sheet.")
            if (after := add_scores(totals, row.scores, rules)) != row.totals:
                raise DealError(
                    f"The totals in {where} do not follow from its scores: they should be {after}. "
                    "To correct a row, drop it and all later rows, and enter each of them again."
                )
        checked.append(row)
    return tuple(checked)


def _read_row(row: SheetRow, where: str, rules: Rules) -> SheetRow:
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


@frozen
class HandRecord:
    """A hand that has been scored. It holds no seed, so it is safe to show.

    Attributes:
        hand_index: The number of the hand, from 0.
        deal: Each seat's cards before the pass. For a position, they are the starting hands.
        passes: Each seat's pass, sorted unless it is a scatter. Empty for a hand without one.
        tricks: The tricks, in the order played.
        moon_choice: What the shooter chose, or `None` if nobody chose.
        row: The hand's row on the sheet.
        exposed: The cards that each seat exposed. Empty under rules without exposing.
    """

    hand_index: int
    deal: tuple[CardSet, ...]
    passes: tuple[tuple[Card, ...], ...]
    tricks: tuple[Trick, ...]
    moon_choice: MoonChoice | None
    row: SheetRow
    exposed: tuple[CardSet, ...] = ()


class HandLog(NamedTuple):
    """All that was dealt and chosen in one hand, in few bytes: enough to play it again."""

    hand_index: int
    position: GivenPosition | None
    route: Route
    dealt: tuple[int, ...]  # For a position, with the cards that were on the table.
    passes: Passes
    exposures: Exposures
    opener: int | None
    plays: bytes
    moon_choice: MoonChoice | None

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple([ALL_CARDS[index] for index in self.plays])

    def rounds(self, rules: Rules) -> Iterator[Trick]:
        """Its tricks, of which the last may be short."""
        if not (cards := self.cards):
            return
        held = exchange(self.dealt, self.passes, self.route)
        leader = first_leader(rules, self.hand_index, held, self.position, self.opener)
        for first in range(0, len(cards), rules.players):
            yield (trick := take_trick(cards[first : first + rules.players], leader, rules))
            leader = trick.winner

    def record(self, rules: Rules, row: SheetRow) -> HandRecord:
        on_table = mask_of(self.cards[: self.position.on_table]) if self.position else 0
        deal = tuple(card_set(cards & ~on_table) for cards in self.dealt)
        passes = self.passes if self.route else ()
        tricks = tuple(self.rounds(rules))
        exposed = tuple(card_set(cards or 0) for cards in self.exposures)
        return HandRecord(self.hand_index, deal, passes, tricks, self.moon_choice, row, exposed)


def first_leader(
    rules: Rules,
    hand_index: int,
    held: tuple[int, ...],
    position: GivenPosition | None,
    opener: int | None,
) -> int:
    if position is not None and position.leader is not None:
        return position.leader
    return limits.opener(rules, hand_index, held) if opener is None else opener
