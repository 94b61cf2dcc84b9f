"""A second Hearts, as plain and as slow as can be, written from docs/rules.md.

Cards are strings and hands are lists. It reads the options from a `Rules`, and nothing that the
library works out from them.
"""

RANKS = "23456789TJQKA"
CARDS = [rank + suit for suit in "CDHS" for rank in RANKS]
USUALLY_REMOVED = {3: ["2D"], 4: [], 5: ["2C", "2D"], 6: ["2C", "3C", "2D", "2S"]}
USUAL_CYCLE = {3: [1, -1, 0], 4: [1, -1, 2, 0], 5: [1, -1, 2, -2, 0], 6: [1, -1, 2, -2, 3, 0]}


class Referee:
    def __init__(self, rules, hands, hand_index, totals):
        self.rules, self.seats = rules, range(rules.players)
        removed = USUALLY_REMOVED[rules.players] if rules.removed is None else rules.removed
        self.deck = [card for card in CARDS if card not in [str(each) for each in removed]]
        self.worth = {str(card): points for card, points in rules.card_points.items()}
        self.penalty = [card for card in self.deck if self.worth.get(card, 0) > 0]
        self.hand_index, self.totals = hand_index - 1, list(totals)
        self.part_way = hand_index > 0 or any(totals)
        self.sheet, self.winners, self.reached_target = [], [], False
        self.deal(hands)

    def deal(self, hands):
        self.hand_index += 1
        self.hands = [[str(card) for card in hand] for hand in hands]
        cycle = self.rules.pass_cycle or USUAL_CYCLE[self.rules.players]
        self.offset = cycle[self.hand_index % len(cycle)] % self.rules.players
        self.passes, self.received = {}, {}
        self.tricks, self.table = [], []
        self.phase = "passing"
        if self.offset == 0:
            self.open()

    def pass_fault(self, seat, cards):
        if self.phase != "passing":
            return "wrong_phase"
        if seat in self.passes:
            return "already_passed"
        if len(cards) != self.rules.pass_count:
            return "wrong_pass_size"
        return None if set(cards) <= set(self.hands[seat]) else "not_in_hand"

    def pass_cards(self, seat, cards):
        self.passes[seat] = cards
        if len(self.passes) < self.rules.players:
            return
        for giver, given in self.passes.items():
            receiver = (giver + self.offset) % self.rules.players
            self.received[receiver] = given
            for card in given:
                self.hands[giver].remove(card)
                self.hands[receiver].append(card)
        self.open()

    def open(self):
        self.phase = "playing"
        if self.rules.opening == "left_of_dealer":
            self.leader = self.hand_index % self.rules.players
        else:
            self.leader = next(seat for seat in self.seats if self.deck[0] in self.hands[seat])

    def waiting_for(self):
        if self.phase == "passing":
            return [seat for seat in self.seats if seat not in self.passes]
        if self.phase == "playing":
            return [(self.leader + len(self.table)) % self.rules.players]
        return [self.shooter()] if self.phase == "moon_choice" else []

    def broken(self):
        played = [card for _, cards, _, _ in self.tricks for card in cards] + self.table
        queen = self.rules.queen_breaks_hearts and "QS" in played
        return queen or any(card[1] == "H" for card in played)

    def faults(self):
        """For each of the 52 cards, why the seat in turn may not play it, or `None`."""
        if self.phase != "playing":
            return dict.fromkeys(CARDS, "wrong_phase")
        rules, left = self.rules, self.hands[self.waiting_for()[0]]
        faults = {card: None if card in left else "not_in_hand" for card in CARDS}

        def limit(reason, allows):
            nonlocal left
            if kept := [card for card in left if allows(card)]:
                faults.update({card: reason for card in left if card not in kept})
                left = kept

        if not self.tricks and not self.table and rules.opening == "lowest_club":
            limit("wrong_opening_lead", lambda card: card == self.deck[0])
        if not self.tricks and not self.table and rules.opening == "any_club":
            limit("wrong_opening_lead", lambda card: card[1] == "C")
        if self.table:
            limit("must_follow_suit", lambda card: card[1] == self.table[0][1])
        if not self.tricks and not rules.points_on_first_trick:
            limit("points_on_first_trick", lambda card: card not in self.penalty)
        spared = rules.hearts_instead_of_queen and all(c[1] == "H" or c == "QS" for c in left)
        if not self.table and rules.must_break_hearts and not self.broken() and not spared:
            limit("hearts_not_broken", lambda card: card[1] != "H")
        return faults

    def play(self, card):
        self.hands[self.waiting_for()[0]].remove(card)
        self.table.append(card)
        if len(self.table) < self.rules.players:
            return
        following = [card for card in self.table if card[1] == self.table[0][1]]
        best = max(following, key=lambda card: RANKS.index(card[0]))
        winner = (self.leader + self.table.index(best)) % self.rules.players
        points = sum(self.worth.get(card, 0) for card in self.table)
        self.tricks.append((self.leader, self.table, winner, points))
        self.leader, self.table = winner, []
        if any(self.hands):
            return
        if self.rules.moon == "choice" and self.shooter() is not None:
            self.phase = "moon_choice"
        else:
            self.score(self.rules.moon)

    def taken(self, seat):
        return [card for _, cards, winner, _ in self.tricks if winner == seat for card in cards]

    def points(self):
        return [sum(self.worth.get(card, 0) for card in self.taken(seat)) for seat in self.seats]

    def shooter(self):
        for seat in self.seats:
            if self.rules.moon != "none" and set(self.penalty) <= set(self.taken(seat)):
                return seat
        return None

    def hand_score(self, seat, moon):
        rules, shooter = self.rules, self.shooter()
        if shooter is None:
            return self.points()[seat] if self.taken(seat) else rules.no_tricks_bonus
        value = sum(self.worth[card] for card in self.penalty)
        if rules.sun and len(self.taken(shooter)) == len(self.deck):
            value *= 2
        credit = sum(min(0, self.worth.get(card, 0)) for card in self.taken(seat))
        if moon == "add":
            return credit if seat == shooter else credit + value
        return credit - value if seat == shooter else credit

    def score(self, moon):
        rules, scores = self.rules, [self.hand_score(seat, moon) for seat in self.seats]
        for seat in self.seats:
            self.totals[seat] += scores[seat]
            landed = scores[seat] != 0 and self.totals[seat] == rules.target
            if landed and rules.reset_on_target is not None:
                self.totals[seat] = rules.reset_on_target
        self.sheet.append((tuple(scores), tuple(self.totals), self.shooter()))
        undecided = rules.ties == "play_on" and len(self.lowest()) > 1
        self.reached_target = max(self.totals) >= rules.target and not undecided
        self.phase = "hand_over"
        if self.reached_target or self.hand_index + 1 == rules.max_hands:
            self.phase, self.winners = "game_over", self.lowest()

    def lowest(self):
        return [seat for seat in self.seats if self.totals[seat] == min(self.totals)]

    def quit(self):
        for place, card in enumerate(self.table):
            self.hands[(self.leader + place) % self.rules.players].append(card)
        self.phase, self.table = "game_over", []
        self.winners = self.lowest() if self.sheet or self.part_way else []

    def achievement(self, seat):
        clean = all(scores[seat] == 0 for scores, _, _ in self.sheet)
        if not (self.reached_target and seat in self.winners and clean) or self.part_way:
            return None
        return "perfect" if all(shooter == seat for _, _, shooter in self.sheet) else "victory"
