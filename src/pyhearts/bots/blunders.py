"""Three blunders that any bot can rule out before it chooses a card, from what the seat knows.

They are to end the game while another side is ahead, to pass up a sure stop to a moon that is
nearly made, and to pass up a sure moon of its own.
"""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

import pyhearts as ph
from pyhearts.bots.counting import winning_seat, yet_to_play
from pyhearts.core.cards import SUIT_MASK
from pyhearts.core.scoring import add_scores, ends_game, lowest, moon_side, possible_shooters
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

    cards: ph.CardSet
    winner: int  # So far.
    contenders: set[int]  # Every seat that may yet take it, `winner` included.


def without_blunders(view: ph.View, cards: Sequence[ph.Card]) -> Sequence[ph.Card]:
    """Those of these legal cards that are not blunders: always at least one, in the order given.

    Under a `scoring` function it rules out nothing, since card points then tell too little.
    """
    if view.rules.scoring is not None:
        return cards
    shooters = possible_shooters(known_piles(view), view.rules)
    # A `restrict` function may forbid the leads that would cash a moon.
    may_cash = view.seat in shooters and view.rules.restrict is None
    if may_cash and (sure_moons := _making_a_moon(view, cards)):
        return sure_moons
    return _stopping_a_moon(view, _keeping_the_game_open(view, cards), shooters)


def sound_cards(view: ph.View, cards: Sequence[ph.Card]) -> Sequence[ph.Card]:
    """The same for the network's bots, which also give a partner no points, but for a moon."""
    cards = without_blunders(view, cards)
    rules = view.rules
    best = view.winning_card
    if not rules.teams or best is None:
        return cards
    winner = winning_seat(view)
    may_be_beaten = yet_to_play(view) and any(c > best for c in view.outstanding.of_suit(best.suit))
    if winner not in rules.team(view.seat) or may_be_beaten:
        return cards
    given = rules.penalty_cards & [c for c in cards if c.suit is not best.suit or c < best]
    if winner not in possible_shooters(known_piles(view), rules):
        return [card for card in cards if card not in given] or cards
    left = rules.penalty_cards & (view.outstanding | view.hand)
    return list(given) if len(given) == 1 and given == left else cards  # It makes the moon.


def _keeping_the_game_open(view: ph.View, cards: Sequence[ph.Card]) -> Sequence[ph.Card]:
    rules = view.rules
    if not _may_end_the_game(view, cards):
        return cards
    tricks = [_trick_after(view, card) for card in cards]
    games = [_game_after(view, trick) for trick in tricks]
    costs = [_points(t.cards, rules) * (t.winner in rules.team(view.seat)) for t in tricks]
    outcomes = list(zip(games, costs, strict=True))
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
    most = max(_points(view.table, rules) + max(map(rules.points, cards)), 0)
    return max(_totals(view, known_piles(view))) + most >= rules.target


def _game_after(view: ph.View, trick: _Trick) -> _Game:
    rules = view.rules
    piles = known_piles(view)
    hands_played = view.hand_index + 1
    is_ours = trick.winner in rules.team(view.seat)
    is_sure = len(trick.contenders) == 1
    if is_ours and trick.winner in possible_shooters(piles, rules):
        return _Game.OPEN  # A moon would turn these points round.
    was_ending = ends_game(_totals(view, piles), hands_played, rules)
    if is_sure or not is_ours:
        piles = tuple(
            pile | trick.cards.mask if seat == trick.winner else pile
            for seat, pile in enumerate(piles)
        )
    totals = _totals(view, piles)
    if not ends_game(totals, hands_played, rules):
        return _Game.OPEN
    behind = totals[view.seat] - min(totals)
    left = (view.outstanding | view.hand | view.table) - ph.CardSet.from_mask(piles[trick.winner])
    swing = sum(abs(rules.points(card)) for card in left) + abs(rules.no_tricks_bonus)
    if behind > swing and (is_sure or was_ending):
        return _Game.LOST
    return _Game.LIKELY_LOST if behind > _SAFE_LEAD * swing and not was_ending else _Game.OPEN


def _making_a_moon(view: ph.View, cards: Sequence[ph.Card]) -> list[ph.Card]:
    """The cards that take this trick, and leave the rest of a moon to be cashed from the top."""
    rules = view.rules
    seat = view.seat
    out = view.outstanding
    hand = view.hand
    # With no points in the other hands, the last tricks may be lost once ours are cashed.
    only_points = view.hearts_broken and not rules.sun and not any(map(rules.points, out))
    must_win = ph.CardSet(filter(rules.points, hand)) if only_points else hand
    if (must_win.mask & _beatable(hand.mask, out.mask)).bit_count() > 1:
        return []
    if not rules.penalty_cards & (out | hand | view.table):
        return []
    if out & rules.penalty_cards and view.kitty_taker not in (None, *moon_side(seat, rules)):
        return []
    if (winners := _winners_after_a_moon(view, seat)) and seat not in winners:
        return []
    return [
        card
        for card in cards
        if _trick_after(view, card).contenders == {seat}
        and not must_win.mask & _beatable((hand - [card]).mask, out.mask)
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


def _stopping_a_moon(
    view: ph.View, cards: Sequence[ph.Card], shooters: tuple[int, ...]
) -> Sequence[ph.Card]:
    rules = view.rules
    if not shooters or shooters[0] in rules.team(view.seat) or view.seat in shooters:
        return cards
    left = rules.penalty_cards & (view.outstanding | view.hand | view.table)
    is_cheap = _points(left, rules) <= _CHEAP_STOP * rules.moon_value
    if not (is_cheap or len(left) <= rules.players):
        return cards
    if view.seat in _winners_after_a_moon(view, shooters[0]):
        return cards
    stops = []
    chances = []
    for card in cards:
        trick = _trick_after(view, card)
        if is_cheap and left & trick.cards and trick.contenders.isdisjoint(shooters):
            stops.append(card)
        if not (left <= trick.cards and trick.contenders.issubset(shooters)):
            chances.append(card)
    return stops or chances or cards


def _winners_after_a_moon(view: ph.View, shooter: int) -> tuple[int, ...]:
    """Empty if the game would go on."""
    rules = view.rules
    scores = tuple(rules.moon_value * (s not in rules.team(shooter)) for s in range(rules.players))
    totals = add_scores(view.totals, scores, rules)
    is_over = rules.moon == "add" and ends_game(totals, view.hand_index + 1, rules)
    return lowest(totals) if is_over else ()


def _trick_after(view: ph.View, card: ph.Card) -> _Trick:
    best = view.winning_card
    winner = winning_seat(view)
    if winner is None or best is None or (card.suit is best.suit and card > best):
        best = card
        winner = view.seat
    contenders = {winner}
    if any(other > best for other in view.outstanding.of_suit(best.suit)):
        voids = view.voids
        contenders.update(seat for seat in yet_to_play(view) if best.suit not in voids[seat])
    return _Trick(ph.CardSet((*view.table, card)), winner, contenders)


def _totals(view: ph.View, piles: tuple[int, ...]) -> tuple[int, ...]:
    """The totals if the hand were scored on these piles, with no moon."""
    rules = view.rules
    scores = tuple(points_in(pile, rules) for pile in by_side(piles, rules))
    return add_scores(view.totals, scores, rules)


def _points(cards: Iterable[ph.Card], rules: ph.Rules) -> int:
    return sum(map(rules.points, cards))
