"""The quick policy of a playout. A seat goes by its own hand and public facts alone.

A *big* card is a penalty card that hurts by itself, as the queen does, and a *small* one any other.

The weights were fitted together by self-play at Windows Hearts, so only their ratios mean anything.
Those for partners and for catching a bonus card were set by hand.
"""

from functools import lru_cache
from math import sqrt
from typing import Any, NamedTuple, TypeAlias

import numpy as np

import pyhearts as ph
from pyhearts.core.rules import WINDOWS
from pyhearts.core.scoring import moon_side
from pyhearts.fast.bits import FRACTION_BITS, NOBODY, SUIT, draw, suit_of, top_bit
from pyhearts.fast.jit import inlined, kernel, set_bits, trailing_zeros
from pyhearts.fast.position import Position, held, holder, in_tricks
from pyhearts.fast.rules import PackedRules, winning_card
from pyhearts.fast.scoring import PackedPiles, possible_shooters

# Points are scaled to a hand of 26, so that the same weights serve every variant.
_BIG_PENALTY = 4.0
# A side that has every penalty card so far is a threat once it has this share of all of them.
# Having the queen counts for a little more.
_HARMLESS_SHARE = 0.12
_QUEEN_SHARE = 0.05
# From this share on, a partner who must shoot alone is helped to.
_HELPED_SHARE = 0.3

Values: TypeAlias = Any
"""What the rules make of the cards and seats. A record, as arrays would be reference-counted."""

_VALUES = np.dtype(
    [
        ("points", np.float64, 64),  # By card index.
        ("scoring", np.int64),  # Every card that is worth something.
        ("big", np.int64),  # The penalty cards that hurt by themselves, as the queen does.
        ("small", np.int64),  # The other penalty cards.
        ("bonus", np.int64),  # The cards that are worth taking.
        ("kitty_points", np.float64),  # What a kitty holds on average.
        ("void_chance", np.float64, 128),  # That an opponent holds none of so many cards.
        ("teams", np.int64, 8),  # For each seat, its side, with a bit for each seat.
        ("moon_sides", np.int64, 8),  # Likewise, the seats that would share its moon.
    ]
)


class MoonProspect(NamedTuple):
    seats: int  # A bit for each seat that can still shoot.
    share: float  # Of the penalty cards, how many those seats have taken.


class PlayoutView(NamedTuple):
    hand: int
    out: int  # The cards in the other hands, and in an unseen kitty.
    best: int  # The card that is taking the trick so far, or 0.
    on_table: float  # Points, with those to expect from a kitty that goes with the trick.
    later: int  # How many seats play after this one.
    later_voids: int  # Bit 4 * seat + suit, for those seats.
    is_protected: bool  # No points can be thrown on this trick.
    threat: float  # From 0 to 1: how near an opponent is to the moon.
    shooter_may_win: bool
    partner_wins: bool  # A partner is taking the trick so far.
    partner_collects: bool  # The partner is sure to take it, and would share our moon.
    team_shoots: bool  # Our team has every penalty card so far, the big ones included.
    partner_shoots: bool  # A partner is well on the way to a moon that it must shoot alone.


@lru_cache(maxsize=64)
def values_of(rules: ph.Rules) -> Values:
    points = np.array([rules.points(card) * (card in rules.deck) for card in ph.Card])
    points = points * (WINDOWS.moon_value / max(rules.moon_value, -points.sum()))
    big = ph.CardSet(card for card in rules.deck if points[card.index] >= _BIG_PENALTY)
    values = np.zeros(1, _VALUES)[0]
    values["points"][:52] = points
    values["scoring"] = ph.CardSet(rules.card_points).mask
    values["big"] = big.mask
    values["small"] = (rules.penalty_cards - big).mask
    values["bonus"] = rules._bonus_cards.mask
    values["kitty_points"] = points.sum() * rules.cards_in_kitty / len(rules.deck)
    holds_a_card = rules.hand_size / (len(rules.deck) - rules.hand_size)
    values["void_chance"] = (1 - holds_a_card) ** np.arange(128)
    for seat in range(rules.players):
        values["teams"][seat] = sum(1 << member for member in rules.team(seat))
        values["moon_sides"][seat] = sum(1 << member for member in moon_side(seat, rules))
    return values


@inlined
def rivals(card: int, out: int) -> tuple[int, int]:
    """How many of the cards `out` are above this one in its suit, and how many below."""
    in_suit = out & suit_of(card)
    return set_bits(in_suit & -card), set_bits(in_suit & (card - 1))


@inlined
def moon_prospect(for_moon: PackedRules, at: Position) -> MoonProspect:
    piles = PackedPiles(in_tricks(for_moon, at), at.taker_1, at.taker_2, at.taker_4)  # No kitty.
    seats = possible_shooters(for_moon, piles)
    taken = piles.cards & for_moon.penalty_cards if seats else 0
    return MoonProspect(seats, set_bits(taken) / set_bits(for_moon.penalty_cards))


@inlined
def playout_view(
    rules: PackedRules, values: Values, at: Position, moon: MoonProspect
) -> PlayoutView:
    players = rules.players
    me = at.turn
    hand = held(at, me)
    later = players - 1 - set_bits(at.table)
    team = values.teams[me & 7]
    out = (at.in_hands & ~hand) | (0 if at.kitty_taker == me else at.kitty)
    best = winning_card(at.table, at.led) if at.table else 0
    winner = 1 << holder(at, best) if best else 0
    wins_kitty = at.kitty_taker == NOBODY and (at.table & rules.wins_kitty) != 0
    on_table = values.kitty_points * wins_kitty
    cards = at.table & values.scoring
    while cards:
        on_table += values.points[trailing_zeros(cards) & 63]
        cards &= cards - 1
    # Doubling a field of bits, one group for each seat, lets a shift turn it round the table.
    voids_from_left = (at.voids | (at.voids << (4 * players))) >> (4 * (me + 1))
    shooters_from_left = (moon.seats | (moon.seats << players)) >> (me + 1)
    later_voids = voids_from_left & ((1 << (4 * later)) - 1)
    later_shooters = shooters_from_left & ((1 << later) - 1)
    queen_has_gone = not (hand | out | at.table) & values.big
    threat = max(moon.share - _HARMLESS_SHARE + _QUEEN_SHARE * queen_has_gone, 0.0)
    return PlayoutView(
        hand,
        out,
        best,
        on_table,
        later,
        later_voids,
        not in_tricks(rules, at) and not rules.may_start & rules.penalty_cards,
        0.0 if moon.seats & team or not moon.seats else threat,
        later_shooters != 0 or (winner & moon.seats) != 0,
        (winner & team) != 0,
        (winner & values.moon_sides[me & 7]) != 0 and not (later and rivals(best, out)[0]),
        rules.team_moon != 0 and moon.seats == team and queen_has_gone,
        moon.share >= _HELPED_SHARE and (moon.seats & team) != 0 and not (moon.seats >> me) & 1,
    )


# The usual plan is to duck, with the card of the least expected cost.

# What a card is likely to cost if it is kept.
_HEIGHT = 1.96
_UNGUARDED_HEIGHT = 1.23
_SHORT_SUIT = 3.98
_NO_LOW_CARD = 0.39
_BIG = 0.28
_UNGUARDED_BIG = 1.35
_ABOVE_BIG = 0.82
_GUARD = -3.77
_UNDER_BIG = -4.92
_SMALL_PENALTY = 0.19
_BONUS_CARD = 0.44
_ABOVE_BONUS = 0.3
# What taking a trick is likely to cost.
_HAVING_THE_LEAD = -3.75
_LEAD_LATE = 5.55
_THROWN_BIG = 4.55
_THROWN_SMALL = 0.42
_CAUGHT = 3.67
_CAUGHT_BONUS = 0.2
_FIRST_POINTS = 11.87
# What a lead does besides.
_HUNTING = -19.99
_SHED_BY_LEADING = 0.72
_SHED_BY_FOLLOWING = 0.71
_LEAD_OWN_DANGER = 4.41
# What changes when another seat nears the moon.
_STOPPING = -28.21
_KEEP_HIGH_CARDS = 31.03
_KEEP_PENALTIES = -0.64
_FEEDING = -0.47
_SPOILING = -2.11
# For each point that goes to a partner's trick.
_ON_PARTNER = 2.0


@inlined
def keeping_cost(card: int, hand: int, out: int, values: Values) -> float:
    suit = suit_of(card)
    points = values.points[trailing_zeros(card) & 63]
    above, below = rivals(card, out)
    unguarded = 1 / (1 + set_bits(hand & suit & (card - 1)))
    if card & values.big:
        return float(points * (_BIG + _UNGUARDED_BIG * unguarded))
    if points < 0:
        return float(_BONUS_CARD * points)
    if not above + below:
        return 0.0
    bonus = values.bonus & out & suit & (card - 1)
    if bonus:
        return float(_ABOVE_BONUS * values.points[trailing_zeros(bonus) & 63])
    own = hand & suit
    height = below / (above + below)
    _, below_lowest = rivals(own & -own, out)
    cost = height * (_HEIGHT + _UNGUARDED_HEIGHT * unguarded + _NO_LOW_CARD * min(below_lowest, 3))
    cost += _SHORT_SUIT / set_bits(own)
    if points:
        cost += _SMALL_PENALTY * points
    big = values.big & suit & (out | hand)
    if big:
        above_big = own & -(big & -big)
        if card & above_big:
            cost += _ABOVE_BIG * sqrt(unguarded) * ((big & out) != 0)
        else:
            cost += _GUARD / sqrt(set_bits(own)) if above_big else _UNDER_BIG
    return float(cost)


@inlined
def ducking_cost(card: int, seen: PlayoutView, values: Values, opponents: int) -> float:
    """What playing this card is likely to cost, less what keeping it would."""
    suit = suit_of(card)
    index = trailing_zeros(card) & 63
    points: float = values.points[index]
    above, below = rivals(card, seen.out)
    shed = keeping_cost(card, seen.hand, seen.out, values)
    if below:
        shed -= _KEEP_HIGH_CARDS * seen.threat * (1 + _KEEP_PENALTIES * (points > 0)) / (1 + above)
    if seen.best and (card < seen.best or not seen.best & suit):
        gift = (_FEEDING if seen.shooter_may_win else _SPOILING) * seen.threat * (points > 0)
        if seen.partner_wins:
            gift = _ON_PARTNER * (-points if seen.partner_shoots else points)
        return gift - shed * (_SHED_BY_FOLLOWING if seen.best & suit else 1.0)

    known_void = set_bits((seen.later_voids >> (index // 13)) & 0x111111)
    void: float = values.void_chance[above + below]
    # A later seat goes over this card only if it must, or if the trick is worth taking.
    stays_under: float = 1 - values.void_chance[below] + void
    if points + seen.on_table < 0:
        stays_under = values.void_chance[above]
    wins = 1.0
    for _ in range(seen.later - known_void):
        wins *= stays_under
    discarders = 0.0 if seen.is_protected else known_void + void * (seen.later - known_void)
    # What a partner is taking is ours already, unless the partner needs it for a moon.
    expected = points + (0.0 if seen.partner_wins and not seen.partner_shoots else seen.on_table)
    expected += discarders * _THROWN_SMALL * ((values.small & seen.out & ~suit) != 0)
    big = values.big & seen.out
    if big:
        share = values.points[trailing_zeros(big) & 63] / opponents
        expected += share * _THROWN_BIG * discarders * ((big & ~suit) != 0)
        expected += share * _CAUGHT * seen.later * ((big & suit & (card - 1)) != 0)
    bonus = values.bonus & seen.out & suit & (card - 1)
    if bonus:
        expected += (
            values.points[trailing_zeros(bonus) & 63] * _CAUGHT_BONUS * seen.later / opponents
        )
    if expected > 0:
        stopping = _STOPPING * (seen.threat * seen.shooter_may_win - seen.partner_shoots)
        expected += (stopping + _FIRST_POINTS) * min(expected, 1)
    expected += _HAVING_THE_LEAD
    if seen.out & (values.big | values.small):
        expected += _LEAD_LATE * 4 / set_bits(seen.hand)
    total: float = wins * expected
    if seen.best:
        return total - _SHED_BY_FOLLOWING * shed
    big_here = values.big & suit & (seen.out | seen.hand)
    if big_here:
        total += _LEAD_OWN_DANGER if seen.hand & suit & -(big_here & -big_here) else _HUNTING
    return total - _SHED_BY_LEADING * shed


# The other plan is to shoot the moon.

# When to go for it: while the hand's weakness is within a tolerance.
_WEAK_PENALTY = 2.12
_LOOSE_PENALTY = 0.01
_TOLERANCE = -0.26
_TOLERANCE_BY_SHARE = 0.21
_TOLERANCE_BY_CARD = 0.41
_TOLERANCE_WITH_BIG = 1.24
# How to play it.
_MOON_LOST = 20.0
_THROW_WEAK = -4.75
_THROW_LOW = -0.49
_SAFE_CARDS = 0.74
_DUCK = 2.38
_DUCK_WEAK = -0.62
_SAVE_HIGH_CARDS = 1.45
_FOLLOW_WEAK = 0.40
_LEAD_WEAK = -1.01
_BEATEN = 2.98
_SHOW_PENALTY = 1.35
_LONG_SUIT = -0.29
_DRAWN_SUIT = 0.42


@inlined
def weak_cards(hand: int, out: int) -> int:
    """The cards that could still be beaten once the higher ones have drawn their suit."""
    found = 0
    for shift in range(0, 52, 13):
        own, theirs = hand & (SUIT << shift), out & (SUIT << shift)
        while own and theirs:
            card = top_bit(own)
            own ^= card
            if theirs > card:
                found |= card
                theirs ^= top_bit(theirs)
            # Each round draws about two of their cards, and they give up the lowest.
            theirs &= theirs - 1
            theirs &= theirs - 1
    return found


@inlined
def moon_is_on(seen: PlayoutView, values: Values, weak: int, share: float) -> bool:
    """Whether a seat that has this share of the penalty cards, and the only ones taken, goes on."""
    penalties = values.big | values.small
    weakness = set_bits(weak) + _WEAK_PENALTY * set_bits(weak & penalties)
    weakness += _LOOSE_PENALTY * set_bits(seen.out & penalties) * ((seen.hand & values.small) == 0)
    tolerance = _TOLERANCE + _TOLERANCE_BY_SHARE * share + _TOLERANCE_BY_CARD * set_bits(seen.hand)
    if share and not (seen.hand | seen.out) & values.big:
        tolerance += _TOLERANCE_WITH_BIG
    return bool(weakness <= tolerance)


@inlined
def shooting_cost(card: int, seen: PlayoutView, values: Values, weak: int) -> float:
    """Win every trick that may hold points, and lose the `weak` cards on the others."""
    suit = suit_of(card)
    above, below = rivals(card, seen.out)
    is_weak = (card & weak) != 0
    is_penalty: bool = (card & (values.big | values.small)) != 0
    if seen.partner_collects:
        # The trick is safe with a partner, so it can have the cards that we might lose.
        return _THROW_WEAK * is_weak * (1 + is_penalty) + _THROW_LOW * above
    if seen.best and not seen.best & suit:
        return _MOON_LOST * is_penalty + _THROW_WEAK * is_weak + _THROW_LOW * above
    is_clean = seen.on_table <= 0 and not is_penalty
    is_safe = is_clean and (seen.is_protected or above + below >= _SAFE_CARDS * seen.later)
    if card < seen.best:
        ducked = (
            _DUCK + _DUCK_WEAK * is_weak if is_safe else _MOON_LOST * (0.3 if is_clean else 1.0)
        )
        return ducked + _MOON_LOST * is_penalty - _SAVE_HIGH_CARDS * above
    if not seen.later:
        return -_SAVE_HIGH_CARDS * above
    if is_weak and is_safe:
        return (_FOLLOW_WEAK if seen.best else _LEAD_WEAK) - _SAVE_HIGH_CARDS * above
    drawing = _LONG_SUIT * set_bits(seen.hand & suit) + _DRAWN_SUIT * (below == 0)
    return _BEATEN * min(above, 3) + _SHOW_PENALTY * is_penalty + drawing


# Real opponents are not this policy, so it must not be too easy to predict.
_NOISE = 0.4


@kernel
def most_dangerous(rules: PackedRules, values: Values, dealt: int, kept: int) -> int:
    """The card that the policy would pass next, from what it has `kept` so far."""
    worst = 0
    most = -np.inf
    left = kept & rules.passable
    while left:
        card = left & -left
        left ^= card
        cost = keeping_cost(card, kept, rules.deck & ~dealt, values)
        if cost > most:
            worst = card
            most = cost
    return worst


@inlined
def choose_card(
    rules: PackedRules,
    for_moon: PackedRules,
    values: Values,
    at: Position,
    legal: int,
    shoots: bool,
    key: int,
) -> int:
    """The card for the seat in turn. With `shoots`, it goes for the moon as long as it can."""
    moon = moon_prospect(for_moon, at)
    seen = playout_view(rules, values, at, moon)
    weak = 0
    if (moon.seats >> at.turn) & 1:
        weak = weak_cards(seen.hand, seen.out)
        shoots = shoots or seen.team_shoots or moon_is_on(seen, values, weak, moon.share)
    else:
        shoots = False

    best = 0
    least = np.inf
    while legal:
        card = legal & -legal
        legal ^= card
        if shoots:
            cost = shooting_cost(card, seen, values, weak)
        else:
            cost = ducking_cost(card, seen, values, rules.players - 1)
        cost += draw(key, trailing_zeros(card)) * (_NOISE / 2.0**FRACTION_BITS)
        if cost < least:
            best = card
            least = cost
    return best
