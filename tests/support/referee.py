"""A second Hearts, as plain and as slow as can be, written from the manual.

Cards are strings and hands are lists. It reads the options from a `Rules`, and nothing that the
library works out from them.
"""

import copy

import pyhearts as ph

RANKS = "23456789TJQKA"
CARDS = [rank + suit for suit in "CDHS" for rank in RANKS]
USUALLY_REMOVED = {3: ["2D"], 4: [], 5: ["2C", "2D"], 6: ["2C", "3C", "2D", "2S"]}
USUAL_CYCLE = {3: [1, -1, 0], 4: [1, -1, 2, 0], 5: [1, -1, 2, -2, 0], 6: [1, -1, 2, -2, 3, 0]}


def gong_zhu_score(pile, exposed):
    worth = dict(zip(RANKS, [0, 0, 0, 10, 10, 10, 10, 10, 10, 20, 30, 40, 50], strict=True))
    hearts = [worth[card[0]] for card in pile if card[1] == "H"]
    score = -200 if len(hearts) == 13 else sum(hearts)
    score *= 2 if "AH" in exposed else 1
    has_all_sixteen = len(hearts) == 13 and {"QS", "JD", "TC"} <= set(pile)
    for card, points in ("QS", -100 if has_all_sixteen else 100), ("JD", -100):
        if card in pile:
            score += 2 * points if card in exposed else points
    if "TC" not in pile:
        return score
    if hearts or "QS" in pile or "JD" in pile:
        return score * (4 if "TC" in exposed else 2)
    return -100 if "TC" in exposed else -50


class Referee:
    def __init__(self, rules, hands, hand_index, totals):
        self.rules, self.seats = rules, range(rules.players)
        usual = [] if rules.kitty else USUALLY_REMOVED[rules.players]
        removed = usual if rules.removed is None else rules.removed
        self.deck = [card for card in CARDS if card not in [str(each) for each in removed]]
        self.worth = {str(card): points for card, points in rules.card_points.items()}
        self.penalty = [card for card in self.deck if self.worth.get(card, 0) > 0]
        self.hand_index, self.totals = hand_index - 1, list(totals)
        self.part_way = hand_index > 0 or any(totals)
        self.sheet, self.winners, self.reached_target = [], [], False
        self.last_queen = None
        self.deal(hands)

    def deal(self, hands):
        self.hand_index += 1
        self.hands = [[str(card) for card in hand] for hand in hands]
        cycle = self.rules.pass_cycle or USUAL_CYCLE[self.rules.players]
        direction = cycle[self.hand_index % len(cycle)]
        if direction == "scatter":
            self.route = list(range(1, self.rules.players))
        else:
            self.route = [direction % self.rules.players] * self.rules.pass_count * bool(direction)
        self.kitty = [card for card in self.deck if not any(card in hand for hand in self.hands)]
        self.kitty_taker = None
        self.passes, self.received = {}, {seat: {} for seat in self.seats}
        self.tricks, self.table = [], []
        self.exposed = {}
        self.phase = "passing"
        if not self.route:
            self.after_the_pass()

    def pass_fault(self, seat, cards):
        if self.phase != "passing":
            return "wrong_phase"
        if seat in self.passes:
            return "already_passed"
        if len(cards) != len(self.route):
            return "wrong_pass_size"
        if not set(cards) <= set(self.hands[seat]):
            return "not_in_hand"
        return "may_not_be_passed" if set(cards) & set(map(str, self.rules.unpassable)) else None

    def pass_cards(self, seat, cards):
        self.passes[seat] = cards
        if len(self.passes) < self.rules.players:
            return
        for giver, given in self.passes.items():
            for card, distance in zip(given, self.route, strict=True):
                receiver = (giver + distance) % self.rules.players
                self.received[receiver][card] = giver
                self.hands[giver].remove(card)
                self.hands[receiver].append(card)
        self.after_the_pass()

    def after_the_pass(self):
        self.phase = "exposing"
        if not self.rules.exposable:
            self.open()

    def expose(self, seat, cards):
        self.exposed[seat] = cards
        if len(self.exposed) == self.rules.players:
            self.open()

    def opening(self):
        if self.rules.opening == "last_queen" and self.hand_index == 0:
            return "lowest_club"
        if self.rules.opening == "last_queen" and self.last_queen is None:
            return "left_of_dealer"
        return self.rules.opening

    def open(self):
        self.phase = "playing"
        self.lowest_card = next(card for card in self.deck if card not in self.kitty)
        if self.opening() == "last_queen":
            self.leader = self.last_queen
        elif self.opening() == "left_of_dealer":
            self.leader = self.hand_index % self.rules.players
        else:
            self.leader = next(seat for seat in self.seats if self.lowest_card in self.hands[seat])

    def waiting_for(self):
        if self.phase == "passing":
            return [seat for seat in self.seats if seat not in self.passes]
        if self.phase == "exposing":
            return [seat for seat in self.seats if seat not in self.exposed]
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

        if not self.tricks and not self.table and self.opening() == "lowest_club":
            limit("wrong_opening_lead", lambda card: card == self.lowest_card)
        if not self.tricks and not self.table and rules.opening == "any_club":
            limit("wrong_opening_lead", lambda card: card[1] == "C")
        if self.table:
            limit("must_follow_suit", lambda card: card[1] == self.table[0][1])
        if not self.tricks and not rules.points_on_first_trick:
            limit("points_on_first_trick", lambda card: card not in self.penalty)
        spared = rules.hearts_instead_of_queen and all(c[1] == "H" or c == "QS" for c in left)
        if not self.table and rules.must_break_hearts and not self.broken() and not spared:
            limit("hearts_not_broken", lambda card: card[1] != "H")
        suits_led = {cards[0][1] for _, cards, _, _ in self.tricks}
        for shown in self.exposed.get(self.waiting_for()[0], []):
            is_discard = self.table and self.table[0][1] != shown[1]
            has_another = any(card[1] == shown[1] and card != shown for card in left)
            if shown[1] not in suits_led and has_another and not is_discard:
                limit("exposed_too_early", lambda card, shown=shown: card != shown)
        answer = rules.restrict and rules.restrict(self.context())
        for own in filter(None, answer if isinstance(answer, list) else [answer]):
            limit("restricted", lambda card, own=own: card in own.allowed)
        return faults

    def context(self):
        played = ph.CardSet(card for _, cards, _, _ in self.tricks for card in cards)
        table = tuple(map(ph.Card, self.table))
        return ph.PlayContext(table, self.leader, not self.tricks, played, self.broken())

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
        wins_kitty = {
            "first_trick": True,
            "first_points": any(card in self.penalty for card in self.table) or not any(self.hands),
            "last_trick": not any(self.hands),
        }
        if self.kitty_taker is None and wins_kitty.get(self.rules.kitty):
            self.kitty_taker = winner
        self.leader, self.table = winner, []
        if any(self.hands):
            return
        if self.rules.moon == "choice" and self.shooter() is not None:
            self.phase = "moon_choice"
        else:
            self.score(self.safe_moon() if self.rules.moon == "safe" else self.rules.moon)

    def safe_moon(self):
        trial = copy.deepcopy(self)
        trial.score("add")
        return "subtract" if trial.winners and self.shooter() not in trial.winners else "add"

    def taken(self, seat):
        return [card for _, cards, winner, _ in self.tricks if winner == seat for card in cards]

    def pile(self, *seats):
        kitty = self.kitty if self.kitty_taker in seats and not any(self.hands) else []
        return [card for seat in seats for card in self.taken(seat)] + kitty

    def team(self, seat):
        teams = self.rules.teams or self.rules.players
        return [other for other in self.seats if other % teams == seat % teams]

    def moon_pile(self, seat):
        return self.pile(*self.team(seat)) if self.rules.team_moon else self.pile(seat)

    def points(self):
        return [sum(self.worth.get(card, 0) for card in self.pile(seat)) for seat in self.seats]

    def voids(self, seat):
        rounds = [(leader, cards) for leader, cards, _, _ in self.tricks]
        return {
            cards[0][1]
            for leader, cards in rounds + ([(self.leader, self.table)] if self.table else [])
            for place, card in enumerate(cards)
            if (leader + place) % self.rules.players == seat and card[1] != cards[0][1]
        }

    def kitty_seen_by(self, seat):
        is_shown = self.kitty_taker is not None and not any(self.hands)
        return self.kitty if is_shown or (seat is not None and seat == self.kitty_taker) else []

    def shooter(self):
        def penalty_points(seat):
            return sum(self.worth[card] for card in self.pile(seat) if card in self.penalty)

        seats = [seat for seat in self.seats if set(self.penalty) <= set(self.moon_pile(seat))]
        seats.sort(key=lambda seat: (-penalty_points(seat), seat))
        return seats[0] if seats and self.rules.moon != "none" else None

    def hand_score(self, seat, moon):
        rules, shooter, pile = self.rules, self.shooter(), self.pile(*self.team(seat))
        if rules.scoring is not None:  # The only one that it knows.
            exposed = [card for cards in self.exposed.values() for card in cards]
            return sum(gong_zhu_score(self.pile(member), exposed) for member in self.team(seat))
        if shooter is None:
            return sum(self.worth.get(card, 0) for card in pile) if pile else rules.no_tricks_bonus
        value = sum(self.worth[card] for card in self.penalty)
        if rules.sun and len(self.moon_pile(shooter)) == len(self.deck):
            value *= 2
        credit = sum(min(0, self.worth.get(card, 0)) for card in pile)
        if moon == "add":
            return credit if seat in self.team(shooter) else credit + value
        return credit - value if seat in self.team(shooter) else credit

    def score(self, moon):
        rules, scores = self.rules, [self.hand_score(seat, moon) for seat in self.seats]
        for seat in self.seats:
            self.totals[seat] += scores[seat]
            landed = scores[seat] != 0 and self.totals[seat] == rules.target
            if landed and rules.reset_on_target is not None:
                self.totals[seat] = rules.reset_on_target
        self.last_queen = next((seat for seat in self.seats if "QS" in self.pile(seat)), None)
        self.sheet.append((tuple(scores), tuple(self.totals), self.shooter()))
        undecided = rules.ties == "play_on" and len(self.lowest()) > len(self.team(0))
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
        every_moon = all(shooter in self.team(seat) for _, _, shooter in self.sheet)
        return "perfect" if every_moon else "victory"
