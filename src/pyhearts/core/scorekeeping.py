"""Scores without a game: from a hand's tricks, from the cards taken, or from points alone."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

from pyhearts._base.text import quote
from pyhearts.core.arguments import MAX_NUMBER, in_order
from pyhearts.core.cards import Card, Cards, CardSet, distinct, mask_of, read, symbols
from pyhearts.core.errors import HeartsError
from pyhearts.core.history import Start, read_sheet
from pyhearts.core.rules import WINDOWS, Rules, check_rules, check_seat
from pyhearts.core.scoring import (
    MoonChoice,
    SheetRow,
    add_scores,
    ends_game,
    hand_scores,
    lowest,
    read_moon_choice,
    read_per_seat,
    read_scores,
    score_row,
    scoring_cards,
    shooter_of,
    usual_scores,
)
from pyhearts.core.tricks import (
    Piles,
    Trick,
    piles_of,
    points_in,
    resolve_trick,
    unknown_trick,
    with_kitty,
)


def score_hand(
    tricks: Iterable[Trick],
    rules: Rules = WINDOWS,
    *,
    moon_choice: MoonChoice | None = None,
    totals: Iterable[int] | None = None,
    exposed: Cards | Iterable[CardSet] = (),
) -> tuple[int, ...]:
    """Each seat's score for a whole hand's tricks, in the order played. It needs no game.

    It checks that the tricks hold the deck, but for a kitty, and that each winner led the next.
    Whether each card was legal when it was played is for `play_card` to say.

    Args:
        tricks: Every trick of the hand.
        rules: The rules under which they were resolved.
        moon_choice: How a moon is scored under `moon="choice"` or `moon="safe"`.
        totals: Each seat's total before the hand, for a `scoring` function. 0 unless given.
        exposed: All the cards that were exposed, or each seat's as in `state.exposed`.

    Raises:
        HeartsError: The tricks are not a whole hand, or a moon needs a choice and has none.
    """
    check_rules(rules)
    tricks = _whole_hand(tricks, rules)
    before = (0,) * rules.players if totals is None else read_scores(totals, "totals", rules)
    piles = with_kitty(piles_of(tricks, rules), tricks, rules)
    shooter = shooter_of(piles, rules)
    chooser = shooter if rules.moon in ("choice", "safe") else None
    choice = read_moon_choice(moon_choice, chooser, rules)
    return hand_scores(piles, rules, shooter, choice, before, _read_exposed(exposed, rules))


def _whole_hand(tricks: Iterable[Trick], rules: Rules) -> tuple[Trick, ...]:
    tricks = in_order(tricks, "A hand's tricks", 52)
    if len(tricks) != rules.hand_size:
        hint = " For each seat's cards, use next_row." if len(tricks) == rules.players else ""
        raise HeartsError(f"A hand has {rules.hand_size} tricks, not {len(tricks)}.{hint}")
    checked: list[Trick] = []
    for number, trick in enumerate(tricks, 1):
        if not isinstance(trick, Trick):
            raise TypeError(f"Trick {number} is {quote(trick)}: make it with resolve_trick.")
        true = resolve_trick(trick.cards, trick.leader, rules)
        if (trick.winner, trick.points) != (true.winner, true.points):
            raise HeartsError(
                f"Trick {number} was not resolved under these rules, by which "
                f"{rules.seat_name(true.winner)} takes it with {true.points} points."
            )
        checked.append(true)
    distinct(card for trick in checked for card in trick.cards)
    for number, (before, trick) in enumerate(pairwise(checked), 2):
        if trick.leader != before.winner:
            raise HeartsError(
                f"Trick {number} is led by {rules.seat_name(trick.leader)}, "
                f"but {rules.seat_name(before.winner)} took the one before."
            )
    return tuple(checked)


_MOST_ROWS = 1_000_000


def next_row(
    sheet: Iterable[SheetRow],
    taken: Iterable[Cards],
    rules: Rules = WINDOWS,
    *,
    trickless: Iterable[int] | None = None,
    moon_choice: MoonChoice | None = None,
    totals: Iterable[int] | None = None,
    exposed: Cards | Iterable[CardSet] = (),
) -> SheetRow:
    """The row to add to a sheet, from the cards that each seat took. It needs no game.

    Args:
        sheet: A row for each hand so far.
        taken: Each seat's cards, a kitty included. Those that are worth nothing may be left out,
            except under a `scoring` function of your own. Gong Zhu needs its 16 scoring cards.
        rules: Windows Hearts unless given.
        trickless: The seats that took no trick. It is needed only where `no_tricks_bonus` or
            `sun` would make it count.
        moon_choice: What a shooter chooses. It counts only under `moon="choice"`.
        totals: Each seat's total before the sheet's first row; 0 unless given.
        exposed: All the cards that were exposed, or each seat's as in `state.exposed`.

    Raises:
        HeartsError: A card with points is missing or is taken twice, a keyword that is needed is
            not given, the sheet does not add up, or the game is over.
    """
    start = _game_going_on(sheet, rules, totals)
    piles = _read_taken(taken, rules)
    idle = _read_trickless(trickless, rules)
    for seat in idle or ():
        if piles[seat]:
            raise HeartsError(f"Cards went to {rules.seat_name(seat)}, who is given as trickless.")
    needs_every_card = rules.scoring is not None and scoring_cards(rules) == rules.deck
    if needs_every_card and idle is not None and len(idle) != piles.count(0):
        raise HeartsError("Every card is placed, so a seat without one must be in `trickless`.")
    return _row(start, piles, rules, idle, moon_choice, _read_exposed(exposed, rules))


def next_row_from_points(
    sheet: Iterable[SheetRow],
    points: Iterable[int],
    rules: Rules = WINDOWS,
    *,
    trickless: Iterable[int] | None = None,
    moon_choice: MoonChoice | None = None,
    totals: Iterable[int] | None = None,
) -> SheetRow:
    """The row to add to a sheet, from each seat's points. The keywords are as in `next_row`.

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
    start = _game_going_on(sheet, rules, totals)
    idle = _read_trickless(trickless, rules)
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
    (row,) = {_row(start, piles, rules, idle, moon_choice, 0) for piles in ways}
    return row


def winners(sheet: Iterable[SheetRow], rules: Rules = WINDOWS) -> tuple[int, ...]:
    """The seats that have won a game with a row for each of its hands. Empty if it goes on.

    Raises:
        HeartsError: The sheet does not add up.
    """
    start = _standing(sheet, rules, None)
    return lowest(start.totals) if ends_game(start.totals, start.hand_index, rules) else ()


def _standing(sheet: Iterable[SheetRow], rules: Rules, totals: Iterable[int] | None) -> Start:
    check_rules(rules)
    rows = read_sheet(in_order(sheet, "The sheet", _MOST_ROWS), rules, 0)
    before = (0,) * rules.players if totals is None else read_scores(totals, "totals", rules)
    if not rows:
        return Start(0, before)
    if totals is not None and add_scores(before, rows[0].scores, rules) != rows[0].totals:
        raise HeartsError(f"The sheet's first row does not follow from totals of {before}.")
    return Start(len(rows), rows[-1].totals)


def _game_going_on(sheet: Iterable[SheetRow], rules: Rules, totals: Iterable[int] | None) -> Start:
    start = _standing(sheet, rules, totals)
    if ends_game(start.totals, start.hand_index, rules):
        raise HeartsError(f"The game is over, with totals of {start.totals}.")
    return start


def _row(
    start: Start,
    piles: Piles,
    rules: Rules,
    idle: set[int] | None,
    choice: MoonChoice | None,
    exposed: int,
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
    return score_row(piles, rules, start.totals, start.hand_index, shooter, choice, exposed)


def _read_taken(taken: Iterable[Cards], rules: Rules) -> Piles:
    piles = [distinct(cards) for cards in in_order(taken, "taken", 52, HeartsError)]
    if len(piles) != rules.players:
        raise HeartsError(f"taken must have {rules.players} piles, one a seat, not {len(piles)}.")
    named = mask_of(distinct(card for pile in piles for card in pile))
    if strangers := named & ~rules.deck.mask:
        raise HeartsError(f"The deck under these rules has no {symbols(strangers)}.")
    needed = scoring_cards(rules)
    if missing := needed.mask & ~named:
        if rules.scoring is not None and needed == rules.deck:
            raise HeartsError(
                f"A `scoring` function needs every card, and {symbols(missing)} is in no pile."
            )
        raise HeartsError(f"Nobody has taken {symbols(missing)}.")
    return tuple(map(mask_of, piles))


def _read_exposed(exposed: Cards | Iterable[CardSet], rules: Rules) -> int:
    is_one_part = isinstance(exposed, str) or not isinstance(exposed, Iterable)
    parts: Iterable[Any] = [exposed] if is_one_part else exposed
    cards = mask_of(distinct(card for part in parts for card in read(part)))
    if barred := cards & ~(rules.exposable & rules.deck).mask:
        raise HeartsError(f"{symbols(barred)} cannot be exposed under these rules.")
    return cards


def _read_trickless(trickless: Iterable[int] | None, rules: Rules) -> set[int] | None:
    if trickless is not None and not isinstance(trickless, Iterable):
        raise HeartsError(f"trickless must list seats, not be {quote(trickless)}.")
    return None if trickless is None else {check_seat(seat, rules) for seat in trickless}


# It is a subset-sum problem, so made-up card points could take for ever. No preset comes near this.
_MOST_STEPS = 40_000

Points = tuple[int, ...]


def piles_with(points: Points, rules: Rules) -> Iterator[Piles]:
    """Piles with these points: one for each way in which the seats can share the penalty points."""
    cards = sorted(rules.deck & rules.card_points, key=rules.points, reverse=True)
    penalties = [card for card in cards if rules.points(card) > 0]
    search = _Search(rules)
    splits = {points: (0,) * rules.players}
    for bonus in cards[len(penalties) :]:
        splits = dict(way for split in splits.items() for way in search.give(bonus, *split))
    for left, piles in splits.items():
        if found := search.share(penalties, left, piles):
            yield found


class _Search:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._steps = 0
        self._dead_ends: set[tuple[int, ...]] = set()

    def give(self, card: Card, left: Points, piles: Piles) -> Iterator[tuple[Points, Piles]]:
        """For each seat, the points left to account for and the piles if it took `card`."""
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise HeartsError("These card points add up in too many ways: give next_row the cards.")
        for seat in range(len(left)):
            rest = list(left)
            more = list(piles)
            rest[seat] -= self._rules.points(card)
            more[seat] |= card._bit
            yield tuple(rest), tuple(more)

    def share(self, cards: list[Card], left: Points, piles: Piles) -> Piles | None:
        if min(left) < 0 or (problem := (len(cards), *sorted(left))) in self._dead_ends:
            return None
        if not cards:
            return None if any(left) else piles
        for rest, more in self.give(cards[0], left, piles):
            if found := self.share(cards[1:], rest, more):
                return found
        self._dead_ends.add(problem)
        return None
