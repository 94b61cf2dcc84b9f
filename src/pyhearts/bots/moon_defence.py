"""Searches the last tricks for a stop to a moon that works however the unseen cards lie."""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

import pyhearts as ph
from pyhearts.bots.counting import HIGHER, Count, possible_holdings
from pyhearts.core.cards import SUIT_MASK, cards_in, mask_of
from pyhearts.core.tricks import take_trick
from pyhearts.knowledge.clues import has_a_deal

# By the number of players. With one trick more, a search may take a second.
_TRICKS_SEARCHED = {3: 5, 4: 4, 5: 2, 6: 2}


def stops_in_the_ending(cards: Sequence[ph.Card], count: Count) -> list[ph.Card]:
    """The cards after which we can force a penalty card away from the shooters.

    It finds none until few tricks are left, and the only limit on a card is to follow suit.
    """
    view = count.view
    is_short = len(view.hand) <= _TRICKS_SEARCHED[view.rules.players]
    if not (is_short and count.penalties and view.hearts_broken and view.rules.restrict is None):
        return []
    defence = _Defence(count)
    now = _Ending(possible_holdings(view), view.hand_sizes, view.seat, view.table)
    return [card for card in cards if defence.is_sure(now.after(card))]


class _Ending(NamedTuple):
    """The rest of a hand, as one seat knows it."""

    holdings: tuple[int, ...]  # A mask of the cards that each seat may hold.
    sizes: tuple[int, ...]
    turn: int
    table: tuple[ph.Card, ...]

    def after(self, card: ph.Card) -> "_Ending":
        holdings = [cards & ~card._bit for cards in self.holdings]
        if self.table and card.suit is not self.table[0].suit:
            holdings[self.turn] &= ~SUIT_MASK[self.table[0].suit]
        sizes = list(self.sizes)
        sizes[self.turn] -= 1
        turn = (self.turn + 1) % len(sizes)
        return _Ending(tuple(holdings), tuple(sizes), turn, (*self.table, card))


class _Defence:
    """An AND-OR search: one of our cards must work against each card that another seat may play.

    That is any card after which some deal still fits, so no deal is ever listed.
    """

    def __init__(self, count: Count) -> None:
        self._seat = count.view.seat
        self._rules = count.rules
        self._shooters = count.shooters
        self._penalties = count.penalties.mask
        self._known: dict[_Ending, bool] = {}

    def is_sure(self, ending: _Ending) -> bool:
        if len(ending.table) == self._rules.players:
            winner = take_trick(ending.table, ending.turn, self._rules).winner
            if winner not in self._shooters and mask_of(ending.table) & self._penalties:
                return True
            ending = _Ending(ending.holdings, ending.sizes, winner, ())
            if not any(ending.sizes) or not any(each & self._penalties for each in ending.holdings):
                return False
        if ending not in self._known:
            lines = map(self.is_sure, self._next(ending))
            self._known[ending] = any(lines) if ending.turn == self._seat else all(lines)
        return self._known[ending]

    def _next(self, ending: _Ending) -> Iterator[_Ending]:
        """The ending after each card that may come next."""
        cards = cards_in(ending.holdings[ending.turn] & ~self._redundant(ending))
        # A moon is likeliest if the shooter plays high and the others low, so that comes first.
        plays_high = ending.turn == self._seat or ending.turn in self._shooters
        for card in reversed(cards) if plays_high else cards:
            after = ending.after(card)
            if has_a_deal(after.holdings, after.sizes):
                yield after

    def _redundant(self, ending: _Ending) -> int:
        """Of a run of cards that are alike, all but the top one, and the bottom if it could matter.

        It matters in a suit that may take the trick, since another seat may hold the rest.
        """
        live = reduce(or_, ending.holdings, mask_of(ending.table))
        kinds = (*ending.holdings, self._penalties)
        below_a_like = above_a_like = 0
        for card in cards_in(ending.holdings[ending.turn]):
            higher = live & HIGHER[card.index]
            next_up = higher & -higher
            pair = card._bit | next_up
            if next_up and all((kind & pair) in (0, pair) for kind in kinds):
                below_a_like |= card._bit
                above_a_like |= next_up
        if ending.turn == self._seat:
            return below_a_like
        discards = ~SUIT_MASK[ending.table[0].suit] if ending.table else 0
        return below_a_like & (above_a_like | discards)
