"""Three blunders that any bot can rule out before it chooses a card, from what the seat knows.

They are to end the game while another side is ahead, to pass up a sure stop to a moon that is
nearly made, and to pass up a sure moon of its own.
"""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

import pyhearts as ph
from pyhearts.bots.counting import Count
from pyhearts.bots.moon_defence import stops_in_the_ending
from pyhearts.core.cards import SUIT_MASK, cards_in, mask_of
from pyhearts.core.scoring import add_scores, ends_game, lowest, moon_side
from pyhearts.core.tricks import by_side, points_in
from pyhearts.core.views import known_piles

# A stop is cheap once no more than this share of the penalty points is left to take.
_CHEAP_STOP = 0.25
# A lead of more than this share of the points left in a hand is seldom caught in that hand.
_SAFE_LEAD = 0.25


class _Game(IntEnum):
    OPEN = 0
    LIKELY_LOST = 1
    LOST = 2


class _Trick(NamedTuple):
    """The trick in play, once a card has been added to it."""

    scoring_cards: int  # A mask of those of its cards that have points.
    points: int
    winner: int  # So far.
    contenders: frozenset[int]  # Every seat that may yet take it, `winner` included.


def without_blunders(view: ph.View, cards: Sequence[ph.Card]) -> Sequence[ph.Card]:
    """Those of these legal cards that are not blunders: always at least one, in the order given.

    Under a `scoring` function it rules out nothing, since card points then tell too little.
    """
    return rule_out_blunders(cards, Count(view))


def rule_out_blunders(cards: Sequence[ph.Card], count: Count) -> Sequence[ph.Card]:
    """The same, for a bot that has counted the cards."""
    view = count.view
    if view.rules.scoring is not None:
        return cards
    # A `restrict` function may forbid the leads that would cash a moon.
    may_cash = view.seat in count.shooters and view.rules.restrict is None
    if may_cash and (sure_moons := _making_a_moon(cards, count)):
        return sure_moons
    return _stopping_a_moon(_keeping_the_game_open(cards, count), count)


def sound_cards(view: ph.View, cards: Sequence[ph.Card]) -> Sequence[ph.Card]:
    """The same for the network's bots, which also give a partner no points, but for a moon."""
    count = Count(view)
    cards = rule_out_blunders(cards, count)
    best = count.best
    if best is None or count.winner not in count.team or (count.later and count.above(best)):
        return cards
    given = count.penalties & [c for c in cards if c.suit is not best.suit or c < best]
    if count.winner not in count.shooters:
        return [card for card in cards if card not in given] or cards
    left = count.penalties - view.table
    return list(given) if len(given) == 1 and given == left else cards  # It makes the moon.


def _keeping_the_game_open(cards: Sequence[ph.Card], count: Count) -> Sequence[ph.Card]:
    if not _may_end_the_game(count.view, cards):
        return cards
    tricks = [_trick_after(card, count) for card in cards]
    games = {trick: _game_after(trick, count) for trick in set(tricks)}
    outcomes = [(games[trick], trick.points * (trick.winner in count.team)) for trick in tricks]
    # Only a sure loss is worth taking points to avoid.
    return [
        card
        for card, (game, cost) in zip(cards, outcomes, strict=True)
        if not any(other < game and (game is _Game.LOST or n <= cost) for other, n in outcomes)
    ]


def _may_end_the_game(view: ph.View, cards: Sequence[ph.Card]) -> bool:
    """A quick test, which spares most tricks the full one."""
    rules = view.rules
    if view.hand_index + 1 == rules.max_hands:
        return True
    if max(view.totals) + rules.moon_value < rules.target:
        return False
    most = max(sum(map(rules.points, view.table)) + max(map(rules.points, cards)), 0)
    return max(_totals(view, known_piles(view))) + most >= rules.target


def _game_after(trick: _Trick, count: Count) -> _Game:
    view = count.view
    rules = view.rules
    piles = known_piles(view)
    hands_played = view.hand_index + 1
    is_ours = trick.winner in count.team
    is_sure = len(trick.contenders) == 1
    if is_ours and trick.winner in count.shooters:
        return _Game.OPEN  # A moon would turn these points round.
    was_ending = ends_game(_totals(view, piles), hands_played, rules)
    if is_sure or not is_ours:
        piles = tuple(
            pile | trick.scoring_cards if seat == trick.winner else pile
            for seat, pile in enumerate(piles)
        )
    totals = _totals(view, piles)
    if not ends_game(totals, hands_played, rules):
        return _Game.OPEN
    behind = totals[view.seat] - min(totals)
    left = (count.out | view.hand | view.table).mask & _scoring_cards(rules) & ~piles[trick.winner]
    swing = sum(abs(rules.points(card)) for card in cards_in(left)) + abs(rules.no_tricks_bonus)
    if behind > swing and (is_sure or was_ending):
        return _Game.LOST
    return _Game.LIKELY_LOST if behind > _SAFE_LEAD * swing and not was_ending else _Game.OPEN


def _making_a_moon(cards: Sequence[ph.Card], count: Count) -> list[ph.Card]:
    """The cards that take this trick, and leave the rest of a moon to be cashed from the top."""
    view = count.view
    rules = view.rules
    seat = view.seat
    out = count.out.mask
    hand = view.hand.mask
    # With no points in the other hands, the last tricks may be lost once ours are cashed.
    only_points = view.hearts_broken and not rules.sun and not out & _scoring_cards(rules)
    must_win = (hand & _scoring_cards(rules)) if only_points else hand
    if not count.penalties or (must_win & _beatable(hand, out)).bit_count() > 1:
        return []
    if count.out & count.penalties and view.kitty_taker not in (None, *moon_side(seat, rules)):
        return []
    if (winners := _winners_after_a_moon(view, seat)) and seat not in winners:
        return []
    return [
        card
        for card in cards
        if _trick_after(card, count).contenders == {seat}
        and not must_win & _beatable(hand ^ card._bit, out)
    ]


def _beatable(hand: int, out: int) -> int:
    """A mask of the cards that may lose when each suit is led from the top, however they lie."""
    losers = 0
    for suit in SUIT_MASK.values():
        ours, theirs = hand & suit, out & suit
        lower = ours % (1 << theirs.bit_length())
        if (ours - lower).bit_count() < theirs.bit_count():
            losers |= lower
    return losers


def _stopping_a_moon(cards: Sequence[ph.Card], count: Count) -> Sequence[ph.Card]:
    view = count.view
    rules = view.rules
    shooters = count.shooters
    if not shooters or shooters[0] in count.team or view.seat in shooters:
        return cards
    left = count.penalties.mask
    is_cheap = points_in(left, rules) <= _CHEAP_STOP * rules.moon_value
    if not (is_cheap or left.bit_count() <= rules.players):
        return cards
    if view.seat in _winners_after_a_moon(view, shooters[0]):
        return cards
    stops = []
    chances = []
    for card in cards:
        trick = _trick_after(card, count)
        if is_cheap and left & trick.scoring_cards and trick.contenders.isdisjoint(shooters):
            stops.append(card)
        if left & ~trick.scoring_cards or not trick.contenders.issubset(shooters):
            chances.append(card)
    if is_cheap and not stops:
        stops = stops_in_the_ending(cards, count)
    return stops or chances or cards


def _winners_after_a_moon(view: ph.View, shooter: int) -> tuple[int, ...]:
    """Empty if the game would go on."""
    rules = view.rules
    scores = tuple(rules.moon_value * (s not in rules.team(shooter)) for s in range(rules.players))
    totals = add_scores(view.totals, scores, rules)
    is_over = rules.moon == "add" and ends_game(totals, view.hand_index + 1, rules)
    return lowest(totals) if is_over else ()


def _trick_after(card: ph.Card, count: Count) -> _Trick:
    view = count.view
    best = count.best
    winner = count.winner
    if winner is None or best is None or (card.suit is best.suit and card > best):
        best = card
        winner = view.seat
    contenders = frozenset([winner, *(count.may_follow(best.suit) if count.above(best) else ())])
    cards = mask_of((*view.table, card)) & _scoring_cards(view.rules)
    return _Trick(cards, points_in(cards, view.rules), winner, contenders)


def _scoring_cards(rules: ph.Rules) -> int:
    return rules.penalty_cards.mask | rules._bonus_cards.mask


def _totals(view: ph.View, piles: tuple[int, ...]) -> tuple[int, ...]:
    """The totals if the hand were scored on these piles, with no moon."""
    rules = view.rules
    scores = tuple(points_in(pile, rules) for pile in by_side(piles, rules))
    return add_scores(view.totals, scores, rules)
