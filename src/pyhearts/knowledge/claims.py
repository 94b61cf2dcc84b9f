"""Whether a seat on lead can say "the rest are mine"."""

from collections.abc import Iterator, Sequence
from functools import cache

from pyhearts.core.cards import HEARTS, SUIT_MASK, Card, cards_in, mask_of
from pyhearts.core.limits import limits_in_force, narrow, still_waiting
from pyhearts.core.moves import played_in, waiting_in
from pyhearts.core.views import View, check_view
from pyhearts.knowledge.clues import has_a_deal
from pyhearts.knowledge.inference import infer

Line = tuple[Card, ...]
"""A seat's leads, in order."""


def can_claim(view: View) -> bool:
    """Whether the seat takes every remaining trick, in whatever order it plays its cards.

    It does when it is on lead, and each of its cards beats every outstanding card of that suit.
    `claim_line` also finds the claims that need an order.
    """
    check_view(view)
    if view.turn != view.seat or view.table:
        return False
    out = view.outstanding.mask
    return all((out & SUIT_MASK[card.suit]) < card._bit for card in view.hand)


def claim_line(view: View) -> tuple[Card, ...]:
    """For a seat on lead, its cards in an order that takes every remaining trick, or else `()`.

    The order works wherever the unseen cards may lie, by all that inference knows, and however the
    others play. So A♠ K♠ 2♠ is a claim when only two other spades are out. There is none under
    `restrict`, whose answers may depend on cards that are not yet played.

    Raises:
        HeartsError: No game gives this view.
    """
    check_view(view)
    if view.turn != view.seat or view.table or view.rules.restrict is not None:
        return ()
    return _Claim(view).completed(())


class _Claim:
    """A search for a line that no single opponent can beat, since one is enough to spoil it."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._played = played_in(view)
        self._waiting = waiting_in(view)
        self._cases = infer(view).cases

    def completed(self, line: Line) -> Line:
        """A claim that begins with these leads, which nobody can beat, or else `()`."""
        left = self._view.hand.mask & ~mask_of(line)
        if not left:
            return line
        for card in self._leads_to_try(left, line):
            longer = (*line, card)
            if not self._last_can_be_beaten(longer) and (whole := self.completed(longer)):
                return whole
        return ()

    def _legal(self, hand: int, line: Line, table: tuple[Card, ...]) -> int:
        """The cards of `hand` that may be played to the trick after these leads."""
        view = self._view
        played = self._played | mask_of(line)
        waiting = self._waiting_after(line)
        return narrow(
            hand, limits_in_force(view.rules, view.hand_index, played, waiting, view.seat, table)
        )

    def _waiting_after(self, line: Line) -> int:
        waiting = self._waiting
        for lead in line:
            waiting = still_waiting(waiting, [lead])
        return waiting

    def _leads_to_try(self, left: int, line: Line) -> Sequence[Card]:
        legal = self._legal(left, line, ())
        # The first trick limits the others too, and so does the first in an exposed card's suit.
        # The sooner that one comes, the less its holder can discard beforehand.
        if not (self._played or line):
            return cards_in(legal)[::-1]
        waiting = self._waiting_after(line)
        if first_rounds := legal & sum(suit for suit in SUIT_MASK.values() if suit & waiting):
            return cards_in(first_rounds)[::-1]
        # Otherwise a suit is best led from the top, and the order of the suits matters only in
        # that hearts can always be led last.
        return cards_in((legal & ~HEARTS) or legal)[-1:]

    def _last_can_be_beaten(self, line: Line) -> bool:
        return any(
            self._can_win_a_trick(hand, line)
            for clues, _ in self._cases
            for seat in range(self._view.rules.players)
            if seat != self._view.seat
            for hand in _threats(clues.possible, clues.sizes, seat, line)
        )

    def _can_win_a_trick(self, hand: int, line: Line) -> bool:
        def worth_keeping(card: Card) -> tuple[bool, int]:
            return card.suit is line[-1].suit, card.index

        @cache
        def can_win(cards: int, trick: int) -> bool:
            lead = line[trick]
            legal = self._legal(cards, line[:trick], (lead,))
            if (legal & SUIT_MASK[lead.suit]) > lead._bit:
                return True
            plays = sorted(cards_in(legal), key=worth_keeping) if trick + 1 < len(line) else []
            return any(can_win(cards ^ card._bit, trick + 1) for card in plays)

        return can_win(hand, 0)


def _threats(possible: Sequence[int], sizes: Sequence[int], seat: int, line: Line) -> Iterator[int]:
    """Each hand of `seat` with a card above the last lead, and enough of that suit to keep it.

    Nearly always the first of them beats the line, so they are made only as they are asked for.
    """
    suit = SUIT_MASK[line[-1].suit]
    holding = possible[seat] & suit
    rounds = (mask_of(line) & suit).bit_count()
    if holding < line[-1]._bit or holding.bit_count() < rounds or not has_a_deal(possible, sizes):
        return
    elsewhere = 0
    for holder, cards in enumerate(possible):
        if holder != seat:
            elsewhere |= cards
    in_doubt = possible[seat] & elsewhere
    if not in_doubt:
        yield possible[seat]
        return
    card = cards_in((in_doubt & suit) or in_doubt)[-1]._bit
    held = [cards if holder == seat else cards & ~card for holder, cards in enumerate(possible)]
    lacked = [cards & ~card if holder == seat else cards for holder, cards in enumerate(possible)]
    yield from _threats(held, sizes, seat, line)
    yield from _threats(lacked, sizes, seat, line)
