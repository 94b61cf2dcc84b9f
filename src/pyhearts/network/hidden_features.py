"""Fills in the row that sketches the other hands. Only compiled code has them to describe."""

from typing import Any

from pyhearts.fast.jit import inlined
from pyhearts.network.counting import count, length, losers
from pyhearts.network.features import (
    ABOVE_QUEEN,
    BELOW_QUEEN,
    QUEEN,
    Row,
    Standing,
    extra_points,
    may_shoot,
    points,
)
from pyhearts.network.information_set import SUIT_MASK, InfoSet, RuleFacts
from pyhearts.network.inputs import HIDDEN, HIDDEN_HAND, SLOTS

_LOW_HEARTS = 0x7 << 26


@inlined
def describe_hidden(
    rules: RuleFacts, info: InfoSet, standing: Standing, holders: Any, bold: int, row: Row
) -> None:
    """`holders` has the cards in each slot and the kitty, and `bold` a bit for each bold seat."""
    in_hands = info.hand | info.unseen & ~holders[SLOTS]
    row[HIDDEN.kitty_points] = points(rules, holders[SLOTS]) / 8
    for seat in range(rules.players):
        hand = holders[rules.slots[seat]] if seat else info.hand
        at, lost = HIDDEN.hands + HIDDEN_HAND.size * rules.slots[seat], 0
        for suit in range(4):
            in_suit = SUIT_MASK << 13 * suit
            longest = count(info.hand & in_suit & ~hand)
            for slot in range(SLOTS):
                longest = max(longest, count(holders[slot] & in_suit & ~hand))
            tricks = losers(hand & in_suit, in_hands & in_suit & ~hand, longest)
            lost += tricks
            if seat:
                row[at + HIDDEN_HAND.losers + suit] = tricks / 2
        run, moon_run = 1 / (1 + lost), may_shoot(rules, standing, seat) / (1 + lost)
        if seat:
            row[at + HIDDEN_HAND.run], row[at + HIDDEN_HAND.moon_run] = run, moon_run
            row[at + HIDDEN_HAND.bold] = bold >> seat & 1
            winning = 0 if info.played[seat] & info.table else info.winning
            _describe_hand(rules, hand, in_hands, winning, row, at)
        else:
            row[HIDDEN.own_run], row[HIDDEN.own_moon_run] = run, moon_run


@inlined
def _describe_hand(
    rules: RuleFacts, hand: int, in_hands: int, winning: int, row: Row, at: int
) -> None:
    """`winning` is the card that is taking the trick, if this seat has still to play to it."""
    for suit in range(4):
        cards = hand >> 13 * suit & SUIT_MASK
        others = (in_hands & ~hand) >> 13 * suit & SUIT_MASK
        if cards:
            lower = count(others & (cards & -cards) - 1)
            row[at + HIDDEN_HAND.length + suit] = 0.5 + count(cards) / 3
            row[at + HIDDEN_HAND.others_below_lowest + suit] = lower / 3
            row[at + HIDDEN_HAND.height + suit] = 1 / (1 + count(others >> length(cards)))
        rest = cards & cards - 1
        if rest:
            lower = count(others & (rest & -rest) - 1)
            row[at + HIDDEN_HAND.others_below_second_lowest + suit] = lower / 4
        best = winning >> 13 * suit & SUIT_MASK
        if best:
            row[at + HIDDEN_HAND.must_overtake] = cards & -cards > best
            row[at + HIDDEN_HAND.can_overtake] = cards > best
            row[at + HIDDEN_HAND.must_discard] = cards == 0
    if in_hands & QUEEN:
        row[at + HIDDEN_HAND.queen] = hand & QUEEN != 0
        row[at + HIDDEN_HAND.above_queen] = count(hand & ABOVE_QUEEN)
        if hand & (QUEEN | ABOVE_QUEEN):
            row[at + HIDDEN_HAND.queen_danger] = 1 / (1 + count(hand & BELOW_QUEEN))
    row[at + HIDDEN_HAND.low_hearts] = count(hand & _LOW_HEARTS) / 2
    row[at + HIDDEN_HAND.extra_points] = extra_points(rules, hand & rules.extra_cards) / 8
    row[at + HIDDEN_HAND.bonus] = extra_points(rules, hand & rules.bonus_cards) / -8
