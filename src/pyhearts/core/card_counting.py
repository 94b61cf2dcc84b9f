"""What a seat can tell from the cards that are still out."""

from pyhearts.core.card_set import CardSet, card_set
from pyhearts.core.legality import legal_moves
from pyhearts.core.masks import QUEEN, SUIT_MASK, mask_of
from pyhearts.core.views import View, check_view


def can_claim(view: View) -> bool:
    """Whether the seat can say "the rest are mine". A table may then play the rest by itself.

    It can when it is on lead, and each of its cards beats every outstanding card of that suit.
    """
    check_view(view)
    if view.turn != view.seat or view.table:
        return False
    out = view.outstanding.mask
    return all(out & SUIT_MASK[card.suit] < card._bit for card in view.hand)


def distinct_cards(view: View) -> CardSet:
    """The legal cards, keeping only the highest of any that are equivalent.

    Two cards are equivalent if they are worth the same and no card still to be taken lies between
    them. The rules may single out the queen, and a `scoring` function any card.
    """
    rules, cards = view.rules, legal_moves(view)
    kept = legal = mask_of(cards)
    live = view.outstanding.mask | view.hand.mask | mask_of(view.table)
    for card in cards if rules.scoring is None else ():
        higher = live & SUIT_MASK[card.suit] & -(card._bit << 1)
        next_up = higher & -higher & legal
        same_worth = rules._points[next_up.bit_length() - 1] == rules._points[card.index]
        if next_up and same_worth and not (next_up | card._bit) & QUEEN:
            kept ^= card._bit
    return card_set(kept)
