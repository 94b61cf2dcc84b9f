"""The moves that are worth a search."""

from collections.abc import Iterable
from itertools import combinations, islice, pairwise
from typing import NamedTuple

import pyhearts as ph
from pyhearts.bots.search.playout_view import values_of
from pyhearts.bots.search.simulation import most_dangerous
from pyhearts.fast.internal import pack_rules

# Passes are drawn from this many more cards than a pass holds, up to this many passes.
_SPARE_CARDS, _MOST_PASSES = 3, 20


class Move(NamedTuple):
    cards: ph.CardSet  # A pass, or the one card to play.
    shoots: bool  # Whether the seat then goes for the moon.


def distinct_cards(view: ph.View) -> list[ph.Card]:
    """The legal cards, keeping only the highest of any that differ in nothing but name."""
    rules, legal = view.rules, ph.legal_moves(view)
    live = list(rules.deck - [card for trick in view.tricks for card in trick.cards])
    # The rules may single out the queen even where she is worth what her neighbours are.
    twins = {
        low
        for low, high in pairwise(live)
        if low.suit is high.suit
        and high in legal
        and rules.points(low) == rules.points(high)
        and ph.Card.QUEEN_OF_SPADES not in (low, high)
    }
    return [card for card in legal if card not in twins]


def plays(view: ph.View, cards: Iterable[ph.Card]) -> list[Move]:
    penalties = view.rules.penalty_cards
    spoilt = any(t.winner != view.seat and penalties & t.cards for t in view.tricks)
    plans = [False] if spoilt or view.rules.moon == "none" else [False, True]
    return [Move(ph.CardSet([card]), shoots) for card in cards for shoots in plans]


def likely_passes(view: ph.View) -> list[Move]:
    """Dangerous cards in several mixes, passes that empty a suit, and a shooter's passes."""
    rules, hand, size = view.rules, view.hand, view.rules.pass_count
    packed = pack_rules(rules), values_of(rules)

    def worst(cards: ph.CardSet, wanted: int) -> ph.CardSet:
        return ph.CardSet.from_mask(most_dangerous(*packed, cards.mask, min(wanted, len(cards))))

    ranked = dict.fromkeys(card for n in range(size + _SPARE_CARDS) for card in worst(hand, n + 1))
    passes = list(map(ph.CardSet, islice(combinations(ranked, size), _MOST_PASSES)))
    for suit in map(hand.of_suit, ph.Suit):
        if len(suit) <= size:
            passes.append(suit | worst(hand - suit, size - len(suit)))
    moves = [Move(cards, False) for cards in dict.fromkeys(passes)]
    if rules.moon != "none":
        for weakest_first in (
            sorted(hand, key=lambda card: card.rank),
            sorted(hand, key=lambda card: card.rank + 2 * len(hand.of_suit(card.suit))),
            sorted(hand, key=lambda card: card.rank - 5 * (card in rules.penalty_cards)),
        ):
            moves.append(Move(ph.CardSet(weakest_first[:size]), True))
    return moves
