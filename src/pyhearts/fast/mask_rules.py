"""The rules on bare masks: the core's only twin, held to it by a differential test."""

import numpy as np
from numpy.typing import NDArray

from pyhearts.fast.bits import top_bit
from pyhearts.fast.compiling import inlined
from pyhearts.fast.instructions import pick, set_bits
from pyhearts.fast.packed_rules import MOON_IS_CHOSEN, MOON_SUBTRACTS, NO_MOON, PackedRules

Masks = NDArray[np.int64]


@inlined
def exchange(rules: PackedRules, hands: Masks, passes: Masks, offset: int) -> None:
    for seat in range(rules.players):
        giver = seat - offset if seat >= offset else seat - offset + rules.players
        hands[seat] = hands[seat] & ~passes[seat] | passes[giver]


@inlined
def seat_with(card: int, hands: Masks, players: int) -> int:
    holder = 0
    for seat in range(1, players):
        holder = pick(hands[seat] & card != 0, seat, holder)
    return holder


@inlined
def opener(rules: PackedRules, hands: Masks, hand_index: int) -> int:
    players: int = rules.players
    if rules.opening_card:
        return seat_with(rules.opening_card, hands, players)
    return hand_index % players


@inlined
def _within(hand: int, allowed: int) -> int:
    return pick(hand & allowed != 0, hand & allowed, hand)


@inlined
def hearts_broken(rules: PackedRules, in_hands: int) -> bool:
    return bool(rules.heart_breakers & ~in_hands)


@inlined
def legal_leads(rules: PackedRules, hand: int, first_trick: bool, in_hands: int) -> int:
    if first_trick:
        hand = _within(_within(hand, rules.may_open), rules.may_start)
    allowed = hand & pick(hearts_broken(rules, in_hands), -1, rules.may_lead_unbroken)
    return pick(allowed & ~rules.need_not_be_led != 0, allowed, hand)


@inlined
def legal_follows(rules: PackedRules, hand: int, first_trick: bool, led: int) -> int:
    hand = _within(hand, led)
    return _within(hand, rules.may_start) if first_trick else hand


@inlined
def winning_card(table: int, led: int) -> int:
    return top_bit(table & led)


@inlined
def points_in(rules: PackedRules, cards: int) -> int:
    points = 0
    for group in range(min(rules.worth_count, 52)):
        points += rules.worths[group] * set_bits(cards & rules.cards_worth[group])
    return points


@inlined
def shoots(rules: PackedRules, taken: int) -> bool:
    return bool((rules.moon != NO_MOON) & (taken & rules.penalty_cards == rules.penalty_cards))


@inlined
def seat_score(rules: PackedRules, taken: int, shooters_cards: int, subtract: bool) -> int:
    """The score for the cards `taken`. `shooters_cards` is what a shooter took, or else 0."""
    points = points_in(rules, taken)
    if not shooters_cards:
        return points + pick(taken == 0, rules.no_tricks_bonus, 0)
    moon_value: int = rules.moon_value
    value = moon_value * (2 if rules.sun and shooters_cards == rules.deck else 1)
    subtract = rules.moon == MOON_SUBTRACTS or (rules.moon == MOON_IS_CHOSEN and subtract)
    if taken == shooters_cards:
        points -= moon_value
        return points - value if subtract else points
    return points if subtract else points + value


@inlined
def new_total(rules: PackedRules, total: int, score: int) -> int:
    return pick(score != 0 and total + score == rules.target, rules.on_target, total + score)


@inlined
def ends_game(rules: PackedRules, totals: Masks, hands_played: int) -> bool:
    least, most, tied = totals[0], totals[0], False
    for seat in range(1, rules.players):
        tied = totals[seat] == least or (tied and totals[seat] > least)
        least, most = min(least, totals[seat]), max(most, totals[seat])
    on_target = most >= rules.target and not (tied and rules.ties_play_on)
    return bool(on_target or hands_played >= rules.max_hands)
