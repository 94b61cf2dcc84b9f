import random

import pyhearts as ph


class Careful:
    """Leads what others can probably beat, and ducks with its highest card."""

    def __init__(self, seed=None, daring=0.0):
        self.rng = random.Random(seed)
        self.daring = daring

    def choose_pass(self, view):
        passable = view.hand - view.rules.unpassable
        return sorted(passable, key=lambda card: -card.rank)[: len(view.pass_route)]

    def choose_card(self, view):
        cards = ph.legal_moves(view)
        if self.rng.random() < self.daring:
            return self.rng.choice(cards)
        best = view.winning_card
        if best is None:
            out = view.outstanding
            return max(cards, key=lambda card: sum(c > card for c in out.of_suit(card.suit)))
        if cards[0].suit != best.suit:
            return max(cards, key=lambda card: (view.rules.points(card), card.rank))
        return max((card for card in cards if card < best), default=cards[0])
