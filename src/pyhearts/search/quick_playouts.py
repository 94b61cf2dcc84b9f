"""Playouts in which every seat follows the quick policy. They serve under any rules."""

import random
from collections.abc import Iterable, Sequence
from itertools import combinations, islice, permutations

import numpy as np
from numpy.typing import NDArray

import pyhearts as ph
from pyhearts.core.passing import is_scatter
from pyhearts.core.scoring import possible_shooters
from pyhearts.core.views import known_piles
from pyhearts.fast.bits import NOBODY, Masks, skip
from pyhearts.fast.jit import inlined, threaded_kernel
from pyhearts.fast.position import Position, after, legal, opening, piles_at, position_of, redealt
from pyhearts.fast.rules import (
    MAX_PLAYERS,
    PackedRoute,
    PackedRules,
    pack_for_play,
    pack_route,
    pack_rules,
    send,
)
from pyhearts.fast.scoring import pile_of
from pyhearts.search.goal import goal_of
from pyhearts.search.playouts import Candidate, Choice, Outcomes, Playouts
from pyhearts.search.policy import Values, choose_card, most_dangerous, values_of
from pyhearts.search.utility import cost_of_scoring, score_piles, worth

# Passes are drawn from this many more cards than a pass holds, up to this many passes.
_SPARE_CARDS, _MOST_PASSES = 3, 20
_MOST_ORDERS = 6  # Of the likeliest scatter.
# Real players stop a moon better than the policy does. So a moon that is a whole hand away is
# taken to fail this often, and to leave the shooter with this share of the points.
_MOON_FAILS, _FAILED_MOON_SHARE = 0.3, 0.8


class QuickPlayouts(Playouts):
    def __init__(self, view: ph.View, rng: random.Random) -> None:
        super().__init__(view, rng)
        self.cost = 1 + cost_of_scoring(view.rules)
        self._goal = goal_of(view.rules)
        self._position = position_of(view)

    def shortlist(self, cards: Sequence[ph.Card]) -> list[Candidate]:
        return self._likely_passes() if self.view.phase is ph.Phase.PASSING else self.plans(cards)

    def plans(self, choices: Iterable[Choice]) -> list[Candidate]:
        """To duck and, if the moon is still open, to shoot."""
        may_shoot = self.view.seat in possible_shooters(known_piles(self.view), self._goal)
        plans = (False, True) if may_shoot else (False,)
        return [Candidate(choice, shoots) for choice in choices for shoots in plans]

    def play(self, candidates: Sequence[Candidate], deals: Masks) -> Outcomes:
        view = self.view
        piles = np.empty((len(candidates), *deals.shape), np.int64)
        _play_by_the_policy(
            pack_for_play(view.rules),
            pack_rules(self._goal),
            values_of(self._goal),
            self._position,
            view.seat,
            pack_route(view.pass_route if view.phase is ph.Phase.PASSING else ()),
            view.hand_index,
            np.array([[1 << card.index for card in each.cards] for each in candidates]),
            np.array([each.shoots for each in candidates]),
            deals,
            self._rng.getrandbits(63),
            piles,
        )
        scores, shooters = score_piles(view, piles)
        return self._doubting_our_moons(self._outcomes(scores, piles, shooters))

    def _doubting_our_moons(self, outcomes: Outcomes) -> Outcomes:
        view = self.view
        team = list(view.rules.team(view.seat))
        is_our_moon = (outcomes.shooters[..., None] == team).any(axis=-1)
        if not is_our_moon.any():
            return outcomes
        failed = np.zeros((1, view.rules.players), np.int64)
        failed[0, team] = _FAILED_MOON_SHARE * self._goal.moon_value
        doubt = _MOON_FAILS * len(view.hand) / view.rules.hand_size
        change = doubt * is_our_moon * (worth(view, failed) - outcomes.worths)
        return outcomes._replace(worths=outcomes.worths + change)

    def _likely_passes(self) -> list[Candidate]:
        """Dangerous cards in several mixes, passes that empty a suit, and a shooter's passes."""
        goal = self._goal
        hand = self.view.hand
        size = len(self.view.pass_route)
        ranked = self._by_danger()
        mixes = list(islice(combinations(ranked[: size + _SPARE_CARDS], size), _MOST_PASSES))
        for suit in map(hand.of_suit, ph.Suit):
            if len(suit) <= size and not suit & goal.unpassable:
                emptying = suit | [card for card in ranked if card not in suit][: size - len(suit)]
                mixes.append(tuple(card for card in ranked if card in emptying))
        to_duck = [cards[::-1] for cards in mixes]  # The worst card goes furthest round.
        to_duck += islice(permutations(to_duck[0]), _MOST_ORDERS)
        passes = [(cards, False) for cards in to_duck]
        if goal.moon != "none":
            passable = hand - goal.unpassable
            for weakest_first in (
                sorted(passable, key=lambda card: card.rank),
                sorted(passable, key=lambda card: card.rank + 2 * len(hand.of_suit(card.suit))),
                sorted(passable, key=lambda card: card.rank - 5 * (card in goal.penalty_cards)),
            ):
                passes.append((tuple(weakest_first[:size]), True))
        if not is_scatter(self.view.pass_route):
            passes = [(tuple(sorted(cards)), shoots) for cards, shoots in passes]
        return [Candidate(cards, shoots) for cards, shoots in dict.fromkeys(passes)]

    def _by_danger(self) -> list[ph.Card]:
        """The cards that may be passed, in the order in which the policy would pass them."""
        rules = pack_for_play(self.view.rules)
        dealt = kept = self.view.hand.mask
        ranked = []
        while card := most_dangerous(rules, values_of(self._goal), dealt, kept):
            ranked.append(ph.Card.from_index(card.bit_length() - 1))
            kept ^= card
        return ranked


@threaded_kernel
def _play_by_the_policy(
    rules: PackedRules,
    goal: PackedRules,
    values: Values,
    start: Position,
    me: int,
    route: PackedRoute,
    hand_index: int,
    moves: Masks,
    shoots: NDArray[np.bool_],
    deals: Masks,
    key: int,
    piles: Masks,
) -> None:
    """Fills `piles`. A row of `moves` is a pass in order, or one card if `route` is empty."""
    before_my_pass = np.empty(MAX_PLAYERS, np.int64)
    hands = np.empty(MAX_PLAYERS, np.int64)
    for deal in range(len(deals)):
        if route.size:
            _pass_for_the_others(rules, values, me, route, deals[deal], before_my_pass)
        luck = skip(key, 64 * deal)  # The same for every move, so that it cancels out.
        for move in range(len(moves)):
            if route.size:
                for seat in range(rules.players):
                    hands[seat] = before_my_pass[seat]
                for place in range(route.size):
                    send(rules, route, hands, me, place, moves[move, place])
                at = opening(rules, hands, hand_index)
            else:
                at = after(rules, redealt(rules, start, deals[deal]), moves[move, 0])
            shooter = me if shoots[move] else NOBODY
            while at.in_hands:
                card = legal(rules, at)
                if card & (card - 1):
                    card = choose_card(rules, goal, values, at, card, shooter == at.turn, luck)
                at = after(rules, at, card)
            taken = piles_at(rules, at)
            for seat in range(rules.players):
                piles[move, deal, seat] = pile_of(taken, seat)


@inlined
def _pass_for_the_others(
    rules: PackedRules, values: Values, me: int, route: PackedRoute, dealt: Masks, hands: Masks
) -> None:
    for seat in range(rules.players):
        hands[seat] = dealt[seat]
    for seat in range(rules.players):
        if seat == me:
            continue
        kept = dealt[seat]
        for place in range(route.size - 1, -1, -1):
            card = most_dangerous(rules, values, dealt[seat], kept)
            send(rules, route, hands, seat, place, card)
            kept ^= card
