"""The sheet of a table with real cards, where nobody records the play."""

from collections.abc import Iterable

from pyhearts._base.arguments import in_order, is_iterable
from pyhearts._base.quoting import quote
from pyhearts.core.card_set import Cards, distinct
from pyhearts.core.errors import HeartsError
from pyhearts.core.masks import mask_of, symbols
from pyhearts.core.rules import WINDOWS, Rules, check_rules, check_seat
from pyhearts.core.scoring import MoonChoice, checked_scores, shooter_of
from pyhearts.core.sheet import SheetRow, add_scores, ends_game, lowest
from pyhearts.core.start import read_row
from pyhearts.core.tricks import Trick

_MOST_ROWS = 1_000_000


def next_row(
    sheet: Iterable[SheetRow],
    taken: Iterable[Cards],
    rules: Rules = WINDOWS,
    *,
    trickless: Iterable[int] | None = None,
    moon_choice: MoonChoice | None = None,
) -> SheetRow:
    """The row to add to a sheet, from the cards that each seat took. It needs no game.

    Args:
        sheet: A row for each hand so far.
        taken: Each seat's cards. Those that are worth nothing may be left out.
        rules: Windows Hearts unless given.
        trickless: The seats that took no trick. It is needed only where `no_tricks_bonus` or
            `sun` would make it count.
        moon_choice: What a shooter chooses. It counts only under `moon="choice"`.

    Raises:
        HeartsError: A card with points is missing or is taken twice, a keyword that is needed is
            not given, or the game is over.
    """
    totals, is_over = _standing(sheet, rules)
    if is_over:
        raise HeartsError(f"The game is over, with totals of {totals}.")
    piles = _piles(taken, rules)
    shooter = shooter_of(piles, rules)
    empty = sum(not pile.cards for pile in piles)
    may_be_sun = rules.sun and empty == rules.players - 1
    if trickless is None and (rules.no_tricks_bonus and empty if shooter is None else may_be_sun):
        raise HeartsError("These rules need `trickless`: the seats that took no trick, or ().")
    won = _without(piles, () if trickless is None else trickless, rules)
    scores = checked_scores(won, rules, moon_choice)
    return SheetRow(scores, add_scores(totals, scores, rules), shooter)


def winners(sheet: Iterable[SheetRow], rules: Rules = WINDOWS) -> tuple[int, ...]:
    """The seats that have won a game with a row for each of its hands. Empty if it goes on."""
    totals, is_over = _standing(sheet, rules)
    return lowest(totals) if is_over else ()


def _standing(sheet: Iterable[SheetRow], rules: Rules) -> tuple[tuple[int, ...], bool]:
    check_rules(rules)
    rows = in_order(sheet, "The sheet", _MOST_ROWS)
    if not rows:
        return (0,) * rules.players, False
    totals = read_row(rows[-1], f"row {len(rows)} of the sheet", rules).totals
    return totals, ends_game(totals, len(rows), rules)


def _piles(taken: Iterable[Cards], rules: Rules) -> tuple[Trick, ...]:
    """Each seat's cards as one trick, which scores as its tricks together would."""
    piles = [distinct(cards) for cards in in_order(taken, "taken", 52)]
    if len(piles) != rules.players:
        raise HeartsError(f"taken must have {rules.players} piles, one a seat, not {len(piles)}.")
    named = mask_of(distinct(card for pile in piles for card in pile))
    if strangers := named & ~rules.deck.mask:
        raise HeartsError(f"The deck under these rules has no {symbols(strangers)}.")
    if missing := mask_of(rules.card_points) & rules.deck.mask & ~named:
        raise HeartsError(f"Nobody has taken {symbols(missing)}.")
    return tuple(
        Trick(seat, pile, seat, sum(map(rules.points, pile))) for seat, pile in enumerate(piles)
    )


def _without(piles: tuple[Trick, ...], trickless: Iterable[int], rules: Rules) -> tuple[Trick, ...]:
    if not is_iterable(trickless):
        raise HeartsError(f"trickless must list seats, not be {quote(trickless)}.")
    seats = {check_seat(seat, rules) for seat in trickless}
    for seat in seats:
        if piles[seat].cards:
            raise HeartsError(f"Cards went to {rules.seat_name(seat)}, who is given as trickless.")
    return tuple(pile for pile in piles if pile.winner not in seats)
