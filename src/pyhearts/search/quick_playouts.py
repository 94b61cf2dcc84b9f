"""Playouts in which every seat follows the quick policy. They serve under any rules."""

import random
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from itertools import combinations, islice, permutations
from typing import Any

import numpy as np

import pyhearts as ph
from pyhearts.core.arguments import MAX_PLAYERS
from pyhearts.core.cards import cards_in, mask_of
from pyhearts.core.limits import Limit, limits_in_force, narrow
from pyhearts.core.moves import Choice, waiting_in
from pyhearts.core.passing import is_scatter
from pyhearts.core.scoring import possible_shooters
from pyhearts.core.views import exposed_in, known_piles
from pyhearts.fast.bits import NOBODY, Masks, skip
from pyhearts.fast.games import Game, Games, position_in, store
from pyhearts.fast.jit import inlined, set_bits, threaded_kernel, trailing_zeros
from pyhearts.fast.position import Position, after, legal, opening, piles_at, position_of, redealt
from pyhearts.fast.rules import (
    PackedRoute,
    PackedRules,
    default_opener,
    pack_for_play,
    pack_route,
    send,
    within,
    without_waiting,
)
from pyhearts.fast.scoring import pile_of
from pyhearts.search.goal import goal_of, moon_rules
from pyhearts.search.playouts import Candidate, Outcomes, Playouts
from pyhearts.search.policy import Values, choose_card, most_dangerous, values_of
from pyhearts.search.utility import cost_of_scoring, score_piles, worth

# Passes are drawn from this many more cards than a pass holds, up to this many passes.
_SPARE_CARDS, _MOST_PASSES = 3, 20
_MOST_ORDERS = 6  # Of the likeliest scatter.
# Real players stop a moon better than the policy does. So a moon that is a whole hand away is
# taken to fail this often, and to leave the shooter with this share of the points.
_MOON_FAILS, _FAILED_MOON_SHARE = 0.3, 0.8
# For each card. Real players make use of knowing where it is, and the policy does not.
_PRIOR_OF_EXPOSING = -4.0
# Calling a `restrict` function for each card makes a playout about a hundred times as slow. It
# counts for less than that, so that a move takes longer and still has playouts enough.
_COST_OF_RESTRICT = 10
_WHOLE_HAND = 52

_PLAYOUT = np.dtype(
    [
        ("position", np.int64, len(Position._fields)),
        ("waiting", np.int64),  # The exposed cards whose suits have not had a trick.
        ("allowed", np.int64),  # The cards that may be played next, or 0 for any legal one.
        ("shooter", np.int64),  # The seat that goes for the moon as long as it can, or NOBODY.
        ("luck", np.int64),  # The key of the policy's noise.
        ("hand", np.int64),  # The searching seat's, before its card or after the pass.
        ("piles", np.int64, MAX_PLAYERS),
        ("plays", np.int8, _WHOLE_HAND),  # By the number of cards that are left after each.
    ],
    align=True,
)


class QuickPlayouts(Playouts):
    """In a playout, no seat exposes a card but as the view shows, or as the move does."""

    def __init__(self, view: ph.View, rng: random.Random) -> None:
        super().__init__(view, rng)
        self.cost = 1 + cost_of_scoring(view.rules)
        if view.rules.restrict is not None:
            self.cost += _COST_OF_RESTRICT
        self._rules = pack_for_play(view.rules, view.hand_index)
        self._goal = goal_of(view.rules, exposed_in(view))
        self._position = position_of(view)

    def shortlist(self, cards: Sequence[ph.Card]) -> list[Candidate]:
        if self.view.phase is ph.Phase.PASSING:
            return self._likely_passes()
        plans = super().shortlist(cards)
        if self.view.phase is ph.Phase.EXPOSING:
            return [each._replace(prior=_PRIOR_OF_EXPOSING * len(each.cards)) for each in plans]
        return plans

    def plans(self, choices: Iterable[Choice]) -> list[Candidate]:
        """To duck and, if the moon is still open, to shoot."""
        view = self.view
        shooters = possible_shooters(known_piles(view), moon_rules(view.rules, exposed_in(view)))
        plans = (False, True) if view.seat in shooters else (False,)
        return [Candidate(choice, shoots) for choice in choices for shoots in plans]

    def play(self, candidates: Sequence[Candidate], deals: Masks) -> Outcomes:
        view = self.view
        key = self._rng.getrandbits(63)
        if view.phase is ph.Phase.EXPOSING:  # Each choice gives the cards other values.
            each = [
                self._play([one], deals, key, mask_of(one.cards), mask_of(one.cards))
                for one in candidates
            ]
            outcomes = Outcomes._make(map(np.concatenate, zip(*each, strict=True)))
            # If any choice may end the game, the chance to win counts for them all.
            outcomes = outcomes._replace(worths=worth(view, outcomes.scores))
        else:
            outcomes = self._play(candidates, deals, key, exposed_in(view), waiting_in(view))
        return self._doubting_our_moons(outcomes)

    def _play(
        self, candidates: Sequence[Candidate], deals: Masks, key: int, exposed: int, waiting: int
    ) -> Outcomes:
        view = self.view
        # A deal's playouts are alike, so the processor predicts them better one after another.
        games = np.zeros((len(deals), len(candidates)), _PLAYOUT)
        games["waiting"] = waiting
        games["shooter"] = [view.seat if each.shoots else NOBODY for each in candidates]
        goal = goal_of(view.rules, exposed)
        _make_moves(
            self._rules,
            values_of(goal),
            self._position,
            view.seat,
            view.phase is ph.Phase.PLAYING,
            pack_route(view.pass_route if view.phase is ph.Phase.PASSING else ()),
            default_opener(view),
            np.array([[1 << card.index for card in each.cards] for each in candidates], np.int64),
            deals,
            key,
            games,
        )
        for_moon = pack_for_play(moon_rules(view.rules, exposed))
        play_on = partial(_play_on, self._rules, for_moon, values_of(goal))
        if view.rules.restrict is None:
            play_on(games.ravel(), _WHOLE_HAND)
        else:
            is_card = view.phase is ph.Phase.PLAYING
            tables = [view.table + each.cards if is_card else () for each in candidates]
            _play_restricted(view, games.ravel(), tables * len(deals), play_on)
        piles = np.ascontiguousarray(games.T["piles"][..., : view.rules.players])
        scores, shooters = score_piles(view, piles, exposed)
        plays = games.T["plays"][..., sum(view.hand_sizes) - 1 :: -1]
        return self._outcomes(scores, piles, shooters, plays, games.T["hand"])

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
        dealt = kept = self.view.hand.mask
        ranked = []
        while card := most_dangerous(self._rules, values_of(self._goal), dealt, kept):
            ranked.append(ph.Card.from_index(card.bit_length() - 1))
            kept ^= card
        return ranked


def _play_restricted(
    view: ph.View,
    games: Games,
    tables: list[tuple[ph.Card, ...]],
    play_on: Callable[[Games, int], None],
) -> None:
    """Plays a card at a time in every game, and asks the `restrict` function before each.

    `tables` has each game's latest trick in the order played, which a position does not keep.
    """
    rules = view.rules

    def positions() -> Any:
        """A `Position` whose fields are arrays, with an item for each game."""
        return Position(*games["position"].T.copy())

    @cache
    def limits(played: int, leader: int, table: tuple[ph.Card, ...]) -> tuple[Limit, ...]:
        return limits_in_force(rules, view.hand_index, played, 0, leader, table)

    play_on(games, 0)  # Notes the legal cards.
    for _ in range(int(positions().in_hands[0]).bit_count()):
        tables = [() if len(table) == rules.players else table for table in tables]
        at = positions()
        played = rules.deck.mask & ~(at.in_hands | at.table | at.kitty)
        leaders = (at.turn - len(tables[0])) % rules.players
        in_force = map(limits, played.tolist(), leaders.tolist(), tables)
        games["allowed"] = list(map(narrow, games["allowed"].tolist(), in_force))
        play_on(games, 1)
        cards = map(cards_in, (at.in_hands ^ positions().in_hands).tolist())
        tables = [table + card for table, card in zip(tables, cards, strict=True)]
    play_on(games, 0)  # For the piles, if the move was the hand's last card.


@threaded_kernel
def _make_moves(
    rules: PackedRules,
    values: Values,
    start: Position,
    me: int,
    is_in_play: bool,
    route: PackedRoute,
    opener: int,
    moves: Masks,
    deals: Masks,
    key: int,
    games: Games,
) -> None:
    """Starts `games`, by deal and move. A row of `moves` is one card, or any pass in order."""
    before_my_pass = np.empty(MAX_PLAYERS, np.int64)
    hands = np.empty(MAX_PLAYERS, np.int64)
    for deal in range(len(deals)):
        if not is_in_play:
            _pass_for_the_others(rules, values, me, route, deals[deal], before_my_pass)
        for move in range(len(moves)):
            game = games[deal, move]
            game.luck = skip(key, 64 * deal)  # The same for every move, so that it cancels out.
            if is_in_play:
                _end_any_wait(rules, game, start)
                at = after(rules, redealt(rules, start, deals[deal]), moves[move, 0])
                game.hand = deals[deal, me]
                game.plays[set_bits(at.in_hands)] = trailing_zeros(moves[move, 0])
            else:
                for seat in range(rules.players):
                    hands[seat] = before_my_pass[seat]
                for place in range(route.size):
                    send(rules, route, hands, me, place, moves[move, place])
                at = opening(rules, hands, opener)
                game.hand = hands[me]
            store(game, at)


@threaded_kernel
def _play_on(
    rules: PackedRules, for_moon: PackedRules, values: Values, games: Games, most_cards: int
) -> None:
    for number in range(len(games)):
        game = games[number]
        at = position_in(game)
        has_more_limits = game.waiting or game.allowed
        for _ in range(min(set_bits(at.in_hands), most_cards)):
            card = legal(rules, at)
            if has_more_limits:
                card = within(without_waiting(card, game.waiting, at.led), game.allowed)
            if card & (card - 1):
                shoots = game.shooter == at.turn
                card = choose_card(rules, for_moon, values, at, card, shoots, game.luck)
            if has_more_limits:
                _end_any_wait(rules, game, at)
            at = after(rules, at, card)
            game.plays[set_bits(at.in_hands)] = trailing_zeros(card)
        store(game, at)
        game.allowed = legal(rules, at)
        taken = piles_at(rules, at)
        for seat in range(rules.players):
            game.piles[seat] = pile_of(taken, seat)


@inlined
def _end_any_wait(rules: PackedRules, game: Game, at: Position) -> None:
    """If the next card finishes the trick, an exposed card of its suit need wait no longer."""
    if set_bits(at.table) + 1 == rules.players:
        game.waiting &= ~at.led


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
