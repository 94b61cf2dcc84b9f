"""The sheet of a table with real cards, where nobody records the play."""

from collections.abc import Iterable

from pyhearts._base.arguments import MAX_NUMBER, in_order, is_iterable
from pyhearts._base.errors import HeartsError
from pyhearts._base.quoting import quote
from pyhearts.core.card_set import Cards, distinct
from pyhearts.core.masks import mask_of, symbols
from pyhearts.core.piles import Piles, points_in, unknown_trick
from pyhearts.core.point_splits import piles_with
from pyhearts.core.rules import WINDOWS, Rules, check_rules, check_seat
from pyhearts.core.scoring import MoonChoice, read_moon_choice, score_row, shooter_of, usual_scores
from pyhearts.core.sheet import SheetRow, add_scores, ends_game, lowest, read_per_seat, read_scores
from pyhearts.core.start import Start, read_row

_MOST_ROWS = 1_000_000


def next_row(
    sheet: Iterable[SheetRow],
    taken: Iterable[Cards],
    rules: Rules = WINDOWS,
    *,
    trickless: Iterable[int] | None = None,
    moon_choice: MoonChoice | None = None,
    totals: Iterable[int] | None = None,
) -> SheetRow:
    """The row to add to a sheet, from the cards that each seat took. It needs no game.

    Args:
        sheet: A row for each hand so far.
        taken: Each seat's cards, a kitty included. Those that are worth nothing may be left out,
            except under `scoring`.
        rules: Windows Hearts unless given.
        trickless: The seats that took no trick. It is needed only where `no_tricks_bonus` or
            `sun` would make it count.
        moon_choice: What a shooter chooses. It counts only under `moon="choice"`.
        totals: Each seat's total before the sheet's first row; 0 unless given.

    Raises:
        HeartsError: A card with points is missing or is taken twice, a keyword that is needed is
            not given, or the game is over.
    """
    start = _game_going_on(sheet, rules, totals)
    piles, idle = _read_taken(taken, rules), _read_trickless(trickless, rules)
    for seat in idle or ():
        if piles[seat]:
            raise HeartsError(f"Cards went to {rules.seat_name(seat)}, who is given as trickless.")
    if rules.scoring is not None and idle is not None and len(idle) != piles.count(0):
        raise HeartsError("Every card is placed, so a seat without one must be in `trickless`.")
    return _row(start, piles, rules, idle, moon_choice)


def next_row_from_points(
    sheet: Iterable[SheetRow],
    points: Iterable[int],
    rules: Rules = WINDOWS,
    *,
    trickless: Iterable[int] | None = None,
    moon_choice: MoonChoice | None = None,
    totals: Iterable[int] | None = None,
) -> SheetRow:
    """The row to add to a sheet, from each seat's points. The keywords are those of `next_row`.

    Args:
        sheet: A row for each hand so far.
        points: The card points that each seat took, before any moon or bonus. So a moon in
            Windows Hearts is `(26, 0, 0, 0)`.
        rules: Windows Hearts unless given.
        trickless: The seats that took no trick, where that counts.
        moon_choice: What a shooter chooses, where it may.
        totals: Each seat's total before the sheet's first row; 0 unless given.

    Raises:
        HeartsError: No hand has these points, or hands that score differently do. Then only the
            cards can tell, so give them to `next_row`.
    """
    start, idle = _game_going_on(sheet, rules, totals), _read_trickless(trickless, rules)
    points = read_per_seat(points, "points", rules, MAX_NUMBER, HeartsError)
    if rules.scoring is not None:
        raise HeartsError("A `scoring` function needs the cards: give them to next_row.")
    if sum(points) != (in_deck := points_in(rules.deck.mask, rules)):
        raise HeartsError(
            f"The points {points} add up to {sum(points)}, but a hand has {in_deck}. "
            "Give the points in each seat's cards, before any moon or bonus."
        )
    ways = [piles for piles in piles_with(points, rules) if not any(piles[s] for s in idle or ())]
    if not ways:
        but = " and leaves those seats trickless" if idle else ""
        raise HeartsError(f"No way of sharing the cards gives the points {points}{but}.")
    if len(shooters := {shooter_of(piles, rules) for piles in ways}) > 1:
        doubt = "whether there was a moon" if None in shooters else "who shot the moon"
        raise HeartsError(f"The points {points} do not tell {doubt}: give next_row the cards.")
    # They all give one row, but any of them may leave a seat without cards, and need `trickless`.
    (row,) = {_row(start, piles, rules, idle, moon_choice) for piles in ways}
    return row


def winners(sheet: Iterable[SheetRow], rules: Rules = WINDOWS) -> tuple[int, ...]:
    """The seats that have won a game with a row for each of its hands. Empty if it goes on."""
    start = _standing(sheet, rules, None)
    return lowest(start.totals) if ends_game(start.totals, start.hand_index, rules) else ()


def _standing(sheet: Iterable[SheetRow], rules: Rules, totals: Iterable[int] | None) -> Start:
    check_rules(rules)
    rows = in_order(sheet, "The sheet", _MOST_ROWS)
    before = (0,) * rules.players if totals is None else read_scores(totals, "totals", rules)
    if not rows:
        return Start(0, before)
    first = read_row(rows[0], "row 1 of the sheet", rules)
    if totals is not None and add_scores(before, first.scores, rules) != first.totals:
        raise HeartsError(f"The sheet's first row does not follow from totals of {before}.")
    return Start(len(rows), read_row(rows[-1], f"row {len(rows)} of the sheet", rules).totals)


def _game_going_on(sheet: Iterable[SheetRow], rules: Rules, totals: Iterable[int] | None) -> Start:
    start = _standing(sheet, rules, totals)
    if ends_game(start.totals, start.hand_index, rules):
        raise HeartsError(f"The game is over, with totals of {start.totals}.")
    return start


def _row(
    start: Start, piles: Piles, rules: Rules, idle: set[int] | None, choice: MoonChoice | None
) -> SheetRow:
    shooter = shooter_of(piles, rules)
    if sum(piles) != rules.deck.mask or (idle is not None and rules.scoring is None):
        with_tricks = tuple(
            pile if seat in (idle or ()) else pile | unknown_trick(seat)
            for seat, pile in enumerate(piles)
        )
        scores = {usual_scores(each, rules, shooter, None) for each in (piles, with_tricks)}
        if idle is None and len(scores) > 1:
            raise HeartsError("These rules need `trickless`: the seats that took no trick, or ().")
        piles = with_tricks
    choice = read_moon_choice(choice, shooter if rules.moon == "choice" else None, rules)
    return score_row(piles, rules, start.totals, start.hand_index, shooter, choice)


def _read_taken(taken: Iterable[Cards], rules: Rules) -> Piles:
    piles = [distinct(cards) for cards in in_order(taken, "taken", 52)]
    if len(piles) != rules.players:
        raise HeartsError(f"taken must have {rules.players} piles, one a seat, not {len(piles)}.")
    named = mask_of(distinct(card for pile in piles for card in pile))
    if strangers := named & ~rules.deck.mask:
        raise HeartsError(f"The deck under these rules has no {symbols(strangers)}.")
    if missing := mask_of(rules.card_points) & rules.deck.mask & ~named:
        raise HeartsError(f"Nobody has taken {symbols(missing)}.")
    if rules.scoring is not None and (missing := rules.deck.mask & ~named):
        raise HeartsError(
            f"A `scoring` function needs every card, and {symbols(missing)} is in no pile."
        )
    return tuple(map(mask_of, piles))


def _read_trickless(trickless: Iterable[int] | None, rules: Rules) -> set[int] | None:
    if trickless is not None and not is_iterable(trickless):
        raise HeartsError(f"trickless must list seats, not be {quote(trickless)}.")
    return None if trickless is None else {check_seat(seat, rules) for seat in trickless}
