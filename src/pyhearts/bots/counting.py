"""Counting cards: what one view shows of the trick in play, and of the cards still to come."""

from functools import lru_cache

import attrs

import pyhearts as ph
from pyhearts.core.cards import HEARTS, SUIT_MASK, card_set, mask_of
from pyhearts.core.presets import DOUBLER, gong_zhu, gong_zhu_score
from pyhearts.core.scoring import possible_shooters
from pyhearts.core.views import exposed_in, known_piles
from pyhearts.search.goal import goal_of, moon_rules

# By a card's index, a mask of the cards of its suit that it beats, and of those that beat it.
LOWER = tuple(SUIT_MASK[card.suit] & (card._bit - 1) for card in ph.Card)
HIGHER = tuple(SUIT_MASK[card.suit] & -(card._bit << 1) for card in ph.Card)

_HEARTS_TO_STOP = 8  # At Gong Zhu, stopping a seat that has fewer costs more than it saves.


class Count:
    """What one view shows of the cards that are still to come.

    Attributes:
        rules: The rules, with card points in place of any `scoring` function.
        best: The card that is taking the trick so far, or `None` if we lead.
        winner: The seat that played it.
        team: This seat and its partners.
        later: The seats that play to this trick after this one.
        out: The cards in the other hands, and in a kitty that this seat has not seen.
        penalties: The penalty cards still to be taken.
        queens: Those of them that are not hearts: Q♠, under most rules.
        penalties_taken: How many penalty cards have been taken.
        shooters: The seats that can still shoot the moon.
        tricks_played: How many tricks are over, those before a position's start included.
    """

    def __init__(self, view: ph.View) -> None:
        self.view = view
        self.best = view.winning_card
        self.winner = winning_seat(view, self.best)
        if view.rules.scoring is gong_zhu:
            self.rules = rules = _gong_zhu_goal(view, self.winner)
            self.shooters = _heart_collectors(view)
        else:
            exposed = exposed_in(view) if view.rules.exposable else 0
            self.rules = rules = goal_of(view.rules, exposed)
            self.shooters = possible_shooters(known_piles(view), rules)
        self.team = rules.team(view.seat)
        players = rules.players
        self.later = [(view.seat + step) % players for step in range(1, players - len(view.table))]
        self.out = view.outstanding
        self.tricks_played = rules.hand_size - len(view.hand)

        # The questions below are asked for every card of every move, so they work on masks.
        self._hand = view.hand.mask
        self._out = self.out.mask
        penalties = rules.penalty_cards.mask & (self._out | self._hand | mask_of(view.table))
        queens = penalties & ~HEARTS
        self._our_queens = queens & self._hand
        self._their_queens = queens & self._out
        self._their_bonuses = rules._bonus_cards.mask & self._out
        self.penalties = card_set(penalties)
        self.queens = card_set(queens)
        self.penalties_taken = (rules.penalty_cards.mask & ~penalties).bit_count()

    def held_in(self, suit: ph.Suit) -> int:
        """How many cards of this suit we hold."""
        return (self._hand & SUIT_MASK[suit]).bit_count()

    def out_in(self, suit: ph.Suit) -> int:
        """How many cards of this suit are out."""
        return (self._out & SUIT_MASK[suit]).bit_count()

    def above(self, card: ph.Card) -> int:
        """How many cards in the other hands beat this one."""
        return (self._out & HIGHER[card.index]).bit_count()

    def below(self, card: ph.Card) -> int:
        """How many cards in the other hands lose to this one."""
        return (self._out & LOWER[card.index]).bit_count()

    def height(self, card: ph.Card) -> float:
        """From 0 for the lowest card left in its suit to 1 for the highest."""
        above = self.above(card)
        return 1 - above / self.out_in(card.suit) if above else 1.0

    def guards(self, card: ph.Card) -> int:
        """How many lower cards of its suit the hand can play before this one must go."""
        return (self._hand & LOWER[card.index]).bit_count()

    def guards_a_queen(self, card: ph.Card) -> bool:
        """Whether we hold a higher queen of this card's suit."""
        return (self._our_queens & HIGHER[card.index]) != 0

    def catches_a_queen(self, card: ph.Card) -> bool:
        """Whether someone could drop a queen under this card, as Q♠ drops under A♠."""
        return (self._their_queens & LOWER[card.index]) != 0

    def queens_under(self, card: ph.Card) -> ph.CardSet:
        """The queens that this card could catch."""
        return card_set(self._their_queens & LOWER[card.index])

    def may_yet_fall(self, cards: ph.CardSet) -> bool:
        """Whether a seat yet to play to this trick may hold any of these cards."""
        holdings = possible_holdings(self.view)
        return any(holdings[seat] & cards.mask for seat in self.later)

    def catches_a_bonus(self, card: ph.Card) -> bool:
        """Whether this card could take a bonus card that another seat holds."""
        return (self._their_bonuses & LOWER[card.index]) != 0

    def hunts_a_queen(self, card: ph.Card) -> bool:
        """Whether another seat holds a queen of this suit, and this card is safely below it."""
        return (self._their_queens & HIGHER[card.index]) != 0

    def may_take_a_queen(self, suit: ph.Suit) -> bool:
        """Whether we hold a queen of this suit, or a card that could catch one."""
        held = self._hand & SUIT_MASK[suit]
        highest = held.bit_length() - 1
        return bool(held and (held & self._our_queens or self._their_queens & LOWER[highest]))

    def partner_has_a_queen(self, suit: ph.Suit) -> bool:
        """Whether we passed a partner a queen of this suit, which has not been played since."""
        passed = self._their_queens & SUIT_MASK[suit] & self.view.passed.mask
        return bool(passed) and any(self.view.passed_to[q] in self.team for q in card_set(passed))

    def may_follow(self, suit: ph.Suit) -> list[int]:
        """The seats yet to play that have not shown out of this suit."""
        seats = self.later
        for trick in self.view.tricks:
            cards = trick.cards
            if cards[0].suit is suit:
                seats = [s for s in seats if cards[(s - trick.leader) % len(cards)].suit is suit]
        return seats

    def may_discard(self, suit: ph.Suit) -> bool:
        """Whether a seat yet to play has shown out of `suit`, or is likely to have none left."""
        if not self.later:
            return False
        view = self.view
        # It takes about two cards a holder for all to follow, and an unseen kitty holds some too.
        holders = view.rules.players - 1 + self._in_unseen_kitty() / len(view.hand)
        is_short = self.out_in(suit) < 2 * holders - len(view.table)
        return is_short or self.may_follow(suit) != self.later

    def kitty_points(self) -> float:
        """The points to expect from a kitty that is sure to go with this trick."""
        view = self.view
        if view.rules.kitty != "first_trick" or self.tricks_played:
            return 0
        return self._in_unseen_kitty() * sum(map(self.rules.points, self.out)) / len(self.out)

    def _in_unseen_kitty(self) -> int:
        return self.view.rules.cards_in_kitty - len(self.view.kitty)


def winning_seat(view: ph.View, best: ph.Card | None) -> int | None:
    """The seat that played the `best` card of the trick to which the view's own is to play."""
    if best is None:
        return None
    return (view.seat - len(view.table) + view.table.index(best)) % view.rules.players


def possible_holdings(view: ph.View) -> tuple[int, ...]:
    """For each seat, a mask of the cards that it may hold, by its voids and by our pass.

    Inference knows a little more, but takes as long as twenty moves.
    """
    out = view.outstanding.mask
    holdings = [out & ~view.passed.mask] * view.rules.players
    for card, receiver in view.passed_to.items():
        holdings[receiver] |= card._bit & out
    for seat, voids in enumerate(view.voids):
        holdings[seat] &= ~sum(SUIT_MASK[suit] for suit in voids)
    holdings[view.seat] = view.hand.mask
    return tuple(holdings)


def _heart_collectors(view: ph.View) -> tuple[int, ...]:
    """The seats that can still take every heart: ours, or another that is well on its way."""
    seats = possible_shooters(known_piles(view), moon_rules(view.rules))
    is_near = sum(len(pile.of_suit(ph.Suit.HEARTS)) for pile in view.taken) >= _HEARTS_TO_STOP
    return tuple(seat for seat in seats if is_near or seat == view.seat)


def _gong_zhu_goal(view: ph.View, winner: int | None) -> ph.Rules:
    """Card points for this turn. 10♣ is a bonus card if it would double a gain, such as the sheep.

    The pile that it would join is our own or, if we are about to discard, the `winner`'s.
    """
    pile = view.taken[view.seat]
    if winner is not None and not view.hand.of_suit(view.table[0].suit):
        pile = view.taken[winner] | view.table
    exposed = exposed_in(view)
    goal = goal_of(view.rules, exposed)
    score = gong_zhu_score(pile - [DOUBLER], card_set(exposed))
    return _with_doubler(goal, score) if score < 0 else goal


@lru_cache(maxsize=256)
def _with_doubler(goal: ph.Rules, points: int) -> ph.Rules:
    return attrs.evolve(goal, card_points={**goal.card_points, DOUBLER: points})
