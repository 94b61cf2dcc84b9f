"""The rules of play on bare masks. Here `unplayed` is the cards in the hands and in the kitty."""

from pyhearts.fast.bits import Masks, top_bit
from pyhearts.fast.compiling import inlined
from pyhearts.fast.instructions import pick, trailing_zeros
from pyhearts.fast.packed_rules import PackedRules


@inlined
def seat_with(card: int, hands: Masks, players: int) -> int:
    holder = 0
    for seat in range(1, players):
        holder = pick(hands[seat] & card != 0, seat, holder)
    return holder


@inlined
def opener(rules: PackedRules, hands: Masks, in_hands: int, hand_index: int) -> int:
    players: int = rules.players
    clubs = in_hands & rules.opening_suit
    return seat_with(clubs & -clubs, hands, players) if clubs else hand_index % players


@inlined
def _within(hand: int, allowed: int) -> int:
    return pick(hand & allowed != 0, hand & allowed, hand)


@inlined
def hearts_broken(rules: PackedRules, unplayed: int) -> bool:
    return bool(rules.heart_breakers & ~unplayed)


@inlined
def legal_leads(rules: PackedRules, hand: int, first_trick: bool, unplayed: int) -> int:
    if first_trick:
        clubs = hand & rules.opening_suit
        hand = _within(hand, clubs & -clubs if rules.opens_with_lowest else clubs)
        hand = _within(hand, rules.may_start)
    allowed = hand & pick(hearts_broken(rules, unplayed), -1, rules.may_lead_unbroken)
    return pick(allowed & ~rules.need_not_be_led != 0, allowed, hand)


@inlined
def legal_follows(rules: PackedRules, hand: int, first_trick: bool, led: int) -> int:
    hand = _within(hand, led)
    return _within(hand, rules.may_start) if first_trick else hand


@inlined
def winning_card(table: int, led: int) -> int:
    return top_bit(table & led)


@inlined
def wins_kitty(rules: PackedRules, trick: int, is_last: bool) -> bool:
    """Whether this trick takes a kitty that nobody has taken yet."""
    return bool((trick & rules.wins_kitty != 0) | is_last)


@inlined
def distinct_cards(rules: PackedRules, cards: int, live: int) -> int:
    """The legal `cards`, keeping only the highest of any that are equivalent.

    `live` is the cards that may yet be in a trick: those in the hands and on the table and, for a
    seat that has not seen it, in the kitty.
    """
    kept = left = cards
    while left:
        card = left & -left
        left ^= card
        higher = live & -(card << 1)
        kept ^= pick(higher & -higher & cards & rules.alike[trailing_zeros(card)] != 0, card, 0)
    return kept
