import pyhearts as ph


class Ducker:
    def choose_pass(self, view):
        passable = view.hand - view.rules.unpassable
        return sorted(passable, key=lambda card: -card.rank)[: len(view.pass_route)]

    def choose_card(self, view):
        cards = sorted(ph.legal_moves(view), key=lambda card: card.rank)
        if view.table and cards[0].suit != view.table[0].suit:
            return max(cards, key=lambda card: (view.rules.points(card), card.rank))
        return cards[0]
