"""A rule set as one NumPy record, and the rules of the pass and of play on bare masks.

Since the rules are data, every rule set runs on the same machine code. Here `unplayed` is the cards
in the hands and in the kitty.
"""

from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias, cast

import numpy as np

import pyhearts as ph
from pyhearts.core.cards import CLUBS, FULL_DECK, HEARTS, QUEEN
from pyhearts.core.limits import opening_cards
from pyhearts.core.presets import gong_zhu
from pyhearts.core.rules import LONGEST_CYCLE, check_rules
from pyhearts.fast.bits import Masks, suit_of, top_bit
from pyhearts.fast.jit import fingerprint, inlined, pick, trailing_zeros

PackedRules: TypeAlias = np.record
"""A rule set from `pack`, to hand to the blocks. Its fields may change with any release."""

_MOONS = "none", "add", "subtract", "choice", "safe"
NO_MOON, MOON_ADDS, MOON_SUBTRACTS, MOON_IS_CHOSEN, MOON_IS_SAFE = range(len(_MOONS))


class PackedRoute(NamedTuple):
    """A pass of `size` cards: the first goes `offset` seats left, and each next `stride` more."""

    size: int
    offset: int
    stride: int


def pack_route(route: tuple[int, ...]) -> PackedRoute:
    offset = route[0] if route else 0
    stride = route[1] - route[0] if len(route) > 1 else 0
    return PackedRoute(len(route), offset, stride)


def pack_rules(rules: ph.Rules, hand_index: int | None = None) -> PackedRules:
    """The rules, for code that goes by them alone: in whole games, or in this one hand."""
    check_rules(rules)
    if fault := why_not_compiled(rules, hand_index):
        raise ph.RulesError(
            f"The compiled engine {fault}. Play these rules with apply_move or bots.play_game, "
            "and value their moves with analysis.evaluate."
        )
    return pack_for_play(rules, hand_index or 0)


def why_not_compiled(rules: ph.Rules, hand_index: int | None = None) -> str | None:
    if rules.scoring is gong_zhu:
        return "cannot call a `scoring` function, which Gong Zhu has"
    if rules.scoring is not None:  # Exposing needs one.
        return "cannot call a `scoring` function"
    if rules.restrict is not None:
        return "cannot call a `restrict` function"
    if rules.opening == "last_queen" and hand_index is None:
        return "cannot carry opening='last_queen' from one hand to the next"
    return None


def pack_for_play(rules: ph.Rules, hand_index: int = 0) -> PackedRules:
    """One hand's rules, but for `scoring`, `restrict` and exposing, which the caller must apply."""
    return _packed(rules, opens_with_a_club=bool(opening_cards(rules, hand_index)))


def default_opener(source: ph.GameState | ph.View) -> int:
    """The seat that opens this hand if no club decides that."""
    return source.hand_index % source.rules.players if source.opener is None else source.opener


@lru_cache(maxsize=64)
def _packed(rules: ph.Rules, opens_with_a_club: bool) -> PackedRules:
    deck = rules.deck.mask
    penalties = rules.penalty_cards.mask
    # Cards of equal worth are counted together: two counts score a Windows hand.
    worths = sorted({rules.points(card) for card in rules.deck} - {0})
    cards_worth = dict.fromkeys([0, *worths], 0)
    for card in rules.deck:
        cards_worth[rules.points(card)] |= 1 << card.index
    team_size = len(rules._sides[0])
    numbers = {
        "players": rules.players,
        "hand_size": rules.hand_size,
        "sides": len(rules._sides),
        "team_size": team_size,
        "team_moon": team_size > 1 and rules.team_moon,
        "passable": deck & ~rules.unpassable.mask,
        "cycle_length": len(rules._routes),
        "deck": deck,
        "penalty_cards": penalties,
        "opening_suit": CLUBS if opens_with_a_club else 0,
        "opens_with_lowest": rules.opening != "any_club",
        "may_start": FULL_DECK if rules.points_on_first_trick else FULL_DECK ^ penalties,
        "may_lead_unbroken": FULL_DECK ^ HEARTS if rules.must_break_hearts else FULL_DECK,
        "need_not_be_led": QUEEN if rules.hearts_instead_of_queen else 0,
        "heart_breakers": deck & (HEARTS | QUEEN if rules.queen_breaks_hearts else HEARTS),
        "wins_kitty": {"first_trick": deck, "first_points": penalties}.get(rules.kitty or "", 0),
        "worth_count": len(worths),
        "is_gong_zhu": rules.scoring is gong_zhu,
        "no_tricks_bonus": rules.no_tricks_bonus,
        "moon": _MOONS.index(rules.moon),
        "moon_value": rules.moon_value,
        "sun": rules.sun,
        "target": rules.target,
        "on_target": rules.target if rules.reset_on_target is None else rules.reset_on_target,
        "ties_play_on": rules.ties == "play_on",
        "max_hands": rules.max_hands or np.iinfo(np.int64).max,
    }
    fields: list[Any] = [(name, np.int64) for name in numbers]
    fields += [("worths", np.int64, 52), ("cards_worth", np.int64, 52), ("alike", np.int64, 52)]
    fields += [("routes", np.int8, (LONGEST_CYCLE, len(PackedRoute._fields)))]
    # A user's own cached function inlines our blocks. A change in them changes this record's type,
    # so that Numba compiles that function again.
    fields += [(f"code_{fingerprint(__name__)}", np.int8)]
    packed = np.zeros(1, np.dtype((np.record, np.dtype(fields, align=True))))
    for name, number in numbers.items():
        packed[name] = number
    packed["worths"][0, : len(worths)] = worths
    packed["cards_worth"][0, : len(worths)] = [cards_worth[worth] for worth in worths]
    packed["routes"][0, : len(rules._routes)] = list(map(pack_route, rules._routes))
    # The rules may single out the queen, and a `scoring` function any card.
    if rules.scoring is None:
        for card in rules.deck - [ph.Card.QUEEN_OF_SPADES]:
            same_suit = rules.deck.of_suit(card.suit).mask & ~QUEEN
            packed["alike"][0, card.index] = cards_worth[rules.points(card)] & same_suit
    return cast(PackedRules, packed[0])


@inlined
def read_route(stored: Any) -> PackedRoute:
    return PackedRoute(np.int64(stored[0]), np.int64(stored[1]), np.int64(stored[2]))  # type: ignore[arg-type]


@inlined
def route_of(rules: PackedRules, hand_index: int) -> PackedRoute:
    return read_route(rules.routes[hand_index % rules.cycle_length])


@inlined
def receiver(rules: PackedRules, route: PackedRoute, giver: int, place: int) -> int:
    """The seat that gets the card in this place of a pass, counting from 0."""
    seat = giver + route.offset + place * route.stride
    return pick(seat < rules.players, seat, seat - rules.players)


@inlined
def send(
    rules: PackedRules, route: PackedRoute, hands: Masks, giver: int, place: int, card: int
) -> None:
    """Move one card of a pass, given as a mask, to its receiver's hand."""
    hands[giver] ^= card
    hands[receiver(rules, route, giver, place) & 7] ^= card  # `& 7` says that it is not negative.


@inlined
def seat_with(card: int, hands: Masks, players: int) -> int:
    holder = 0
    for seat in range(1, players):
        holder = pick((hands[seat] & card) != 0, seat, holder)
    return holder


@inlined
def opener(rules: PackedRules, hands: Masks, in_hands: int, otherwise: int) -> int:
    """The holder of the lowest club if that decides, and else `otherwise`, round the table."""
    players: int = rules.players
    clubs = in_hands & rules.opening_suit
    return seat_with(clubs & -clubs, hands, players) if clubs else otherwise % players


@inlined
def within(cards: int, allowed: int) -> int:
    """A limit binds only a hand that can obey it."""
    return pick((cards & allowed) != 0, cards & allowed, cards)


@inlined
def breaker_played(rules: PackedRules, unplayed: int) -> bool:
    """Whether a card that breaks hearts has been played."""
    return bool(rules.heart_breakers & ~unplayed)


@inlined
def legal_leads(rules: PackedRules, hand: int, first_trick: bool, unplayed: int) -> int:
    if first_trick:
        clubs = hand & rules.opening_suit
        hand = within(hand, clubs & -clubs if rules.opens_with_lowest else clubs)
        hand = within(hand, rules.may_start)
    allowed = hand & pick(breaker_played(rules, unplayed), -1, rules.may_lead_unbroken)
    return pick((allowed & ~rules.need_not_be_led) != 0, allowed, hand)


@inlined
def legal_follows(rules: PackedRules, hand: int, first_trick: bool, led: int) -> int:
    hand = within(hand, led)
    return within(hand, rules.may_start) if first_trick else hand


@inlined
def without_waiting(cards: int, waiting: int, led: int) -> int:
    """Of cards that are otherwise legal, those left once the exposed ones that wait are kept."""
    held_back = cards & waiting & (led or FULL_DECK)
    while held_back:
        card = held_back & -held_back
        held_back ^= card
        if (cards & suit_of(card)) != card:
            cards ^= card
    return cards


@inlined
def winning_card(table: int, led: int) -> int:
    return top_bit(table & led)


@inlined
def wins_kitty(rules: PackedRules, trick: int, is_last: bool) -> bool:
    """Whether this trick takes a kitty that nobody has taken yet."""
    return bool(((trick & rules.wins_kitty) != 0) | is_last)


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
        next_higher = higher & -higher
        kept ^= pick((next_higher & cards & rules.alike[trailing_zeros(card)]) != 0, card, 0)
    return kept
