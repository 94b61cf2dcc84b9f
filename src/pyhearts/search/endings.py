"""Plays a short ending perfectly: every seat sees all the cards, and does the best for its side.

This is the max^n search. Unlike a minimax solver, it does not take the others to be in league.
"""

import random
from collections.abc import Sequence

import numpy as np

import pyhearts as ph
from pyhearts.core.arguments import MAX_PLAYERS
from pyhearts.core.presets import gong_zhu
from pyhearts.fast.bits import Masks, draw, draw_card, skip
from pyhearts.fast.jit import inlined, set_bits, threaded_kernel, trailing_zeros
from pyhearts.fast.position import Position, after, legal, piles_at, position_of, redealt
from pyhearts.fast.rules import PackedRules, distinct_cards, pack_for_play
from pyhearts.fast.scoring import (
    PackedPiles,
    are_partners,
    moon_cards,
    pile_of,
    possible_shooters,
    side_cards,
    side_score,
)
from pyhearts.network.model import Network
from pyhearts.search.goal import goal_of
from pyhearts.search.playouts import Candidate, Outcomes, Playouts, Plays
from pyhearts.search.policy import Values, values_of
from pyhearts.search.utility import cost_of_scoring, score_piles

_MOST_CARDS = 14  # An ending has this many cards in the hands, and one more for each seat.
_DEEPEST = _MOST_CARDS + MAX_PLAYERS
_WORST = np.iinfo(np.int64).min


def is_ending(view: ph.View) -> bool:
    """Whether the rest of the hand is short enough to search in full, under rules that allow it."""
    rules = view.rules
    # The search knows only the usual limits. Its cut-offs need each card to have a fixed worth.
    if rules.restrict is not None or rules.exposable or rules.scoring is gong_zhu:
        return False
    is_short = sum(view.hand_sizes) <= _MOST_CARDS + rules.players
    return is_short and view.phase is ph.Phase.PLAYING


class ExactPlayouts(Playouts):
    """For a view of which `is_ending` holds."""

    def __init__(self, view: ph.View, rng: random.Random, network: Network | None = None) -> None:
        super().__init__(view, rng, network)
        cost_of_search = max(2 ** (sum(view.hand_sizes) / 2 - 6), 1)  # It doubles with two cards.
        self.cost = cost_of_search + cost_of_scoring(view.rules)
        self._position = position_of(view)

    def play(self, candidates: Sequence[Candidate], deals: Masks) -> Outcomes:
        goal = goal_of(self.view.rules)
        piles = np.empty((len(candidates), *deals.shape), np.int64)
        plays = np.empty((*piles.shape[:2], sum(self.view.hand_sizes)), np.int8)
        _play_perfectly(
            pack_for_play(self.view.rules, self.view.hand_index),
            pack_for_play(goal),
            values_of(goal),
            self._position,
            np.array([1 << each.cards[0].index for each in candidates]),
            deals,
            self._rng.getrandbits(63),
            piles,
            plays,
        )
        scores, shooters = score_piles(self.view, piles)
        return self._outcomes(scores, piles, shooters, plays)


@threaded_kernel
def _play_perfectly(
    rules: PackedRules,
    goal: PackedRules,
    values: Values,
    start: Position,
    cards: Masks,
    deals: Masks,
    key: int,
    piles: Masks,
    plays: Plays,
) -> None:
    """Fills `piles` and `plays`, by card and deal."""
    lines = np.empty((_DEEPEST, _DEEPEST), np.int64)
    for deal in range(len(deals)):
        dealt = redealt(rules, start, deals[deal])
        luck = skip(key, 64 * deal)
        for move in range(len(cards)):
            at = after(rules, dealt, cards[move])
            taken = _best_play(rules, goal, values, at, luck, lines)
            plays[move, deal, 0] = trailing_zeros(cards[move])
            depth = 0
            for place in range(1, plays.shape[2]):
                card = _choices(rules, at)
                if set_bits(card) > 1 or not depth:
                    card = lines[0, depth]
                    depth += 1
                plays[move, deal, place] = trailing_zeros(card)
                at = after(rules, at, card)
            for seat in range(rules.players):
                piles[move, deal, seat] = pile_of(taken, seat)


@inlined
def _best_play(
    rules: PackedRules, goal: PackedRules, values: Values, start: Position, key: int, lines: Masks
) -> PackedPiles:
    """The piles at the end. `key` settles a seat's choice between cards that do equally well.

    `lines[depth, depth:]` is left with the best line's choices from that depth on.
    """
    piles = piles_at(rules, start)
    if not start.in_hands:
        return piles
    # Numba cannot cache a function that calls itself, so the search keeps its own stack.
    positions = [start] * _DEEPEST
    best_piles = [piles] * _DEEPEST
    untried = np.empty(_DEEPEST, np.int64)
    tried = np.empty(_DEEPEST, np.int64)
    best_margins = np.empty(_DEEPEST, np.int64)
    untried[0] = _choices(rules, start)
    best_margins[0] = _WORST
    depth = 0
    while depth or untried[0]:
        if untried[depth]:
            card, _ = draw_card(untried[depth], draw(key, depth))
            untried[depth] ^= card
            tried[depth] = card
            at, cards = _next_choice(rules, positions[depth], card)
            if cards:
                depth += 1
                positions[depth] = at
                untried[depth] = cards
                best_margins[depth] = _WORST
                continue
            piles = piles_at(rules, at)
        else:
            piles = best_piles[depth]
            depth -= 1
        margin = _margin(goal, piles, positions[depth].turn)
        if margin > best_margins[depth]:
            best_margins[depth] = margin
            best_piles[depth] = piles
            lines[depth, depth] = tried[depth]
            for later in range(depth + 1, _DEEPEST):
                lines[depth, later] = lines[depth + 1, later]
            if untried[depth] and _cannot_be_bettered(goal, values, positions[depth], piles):
                untried[depth] = 0
    return best_piles[0]


@inlined
def _next_choice(rules: PackedRules, at: Position, cards: int) -> tuple[Position, int]:
    """After one card and all that is then forced: the position, and its choices if it has any."""
    while set_bits(cards) == 1:
        at = after(rules, at, cards)
        cards = _choices(rules, at) if at.in_hands else 0
    return at, cards


@inlined
def _choices(rules: PackedRules, at: Position) -> int:
    cards = legal(rules, at)
    if not cards & (cards - 1):
        return cards
    return distinct_cards(rules, cards, at.in_hands | at.table)


@inlined
def _margin(goal: PackedRules, piles: PackedPiles, seat: int) -> int:
    """How much more than this seat's side each other side scores, summed."""
    moon = moon_cards(goal, piles)
    margin = 0
    for side in range(goal.sides):
        score = side_score(goal, side_cards(goal, piles, side), moon, False)
        margin += score * (1 - goal.sides if are_partners(goal, side, seat) else 1)
    return margin


@inlined
def _cannot_be_bettered(goal: PackedRules, values: Values, at: Position, end: PackedPiles) -> bool:
    """Whether the side in turn, with no moon to hope for, gets the best of the cards left."""
    now = piles_at(goal, at)
    penalties = goal.penalty_cards
    ours = side_cards(goal, end, at.turn)
    may_shoot = possible_shooters(goal, now) & values.teams[at.turn & 7]
    scoring_cards_left = values.scoring & ~now.cards
    is_best_share = (ours & scoring_cards_left) == (scoring_cards_left & ~penalties)
    return is_best_share and not (may_shoot or goal.no_tricks_bonus or moon_cards(goal, end))
