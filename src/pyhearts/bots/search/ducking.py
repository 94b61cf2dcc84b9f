"""The usual playout policy: the card with the least expected cost.

A *big* card is a penalty card that hurts by itself, as the queen does, and a *small* one any other.

The weights here, in `shooting` and in `playout_view` were fitted together, by simultaneous
perturbation over some 15 million hands of Windows self-play. Only their ratios mean anything. Those
for partners were set by hand.
"""

from math import sqrt

from pyhearts.bots.search.playout_view import PlayoutView, Values, rivals
from pyhearts.fast.bits import suit_of
from pyhearts.fast.jit import inlined, set_bits, trailing_zeros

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
# What taking a trick is likely to cost.
_HAVING_THE_LEAD = -3.75
_LEAD_LATE = 5.55
_THROWN_BIG = 4.55
_THROWN_SMALL = 0.42
_CAUGHT = 3.67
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
def danger(card: int, hand: int, out: int, values: Values) -> float:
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
def cost(card: int, seen: PlayoutView, values: Values, opponents: int) -> float:
    """What playing this card is likely to cost, less what keeping it would."""
    suit = suit_of(card)
    index = trailing_zeros(card) & 63
    points: float = values.points[index]
    above, below = rivals(card, seen.out)
    shed = danger(card, seen.hand, seen.out, values)
    if below:
        shed -= _KEEP_HIGH_CARDS * seen.threat * (1 + _KEEP_PENALTIES * (points > 0)) / (1 + above)
    if seen.best and (card < seen.best or not seen.best & suit):
        gift = (_FEEDING if seen.shooter_may_win else _SPOILING) * seen.threat * (points > 0)
        if seen.partner_wins:
            gift = _ON_PARTNER * (-points if seen.partner_shoots else points)
        return gift - shed * (_SHED_BY_FOLLOWING if seen.best & suit else 1.0)

    known_void = set_bits((seen.later_voids >> (index // 13)) & 0x111111)
    void: float = values.void_chance[above + below]
    # A later seat goes over this card only if it must.
    wins = 1.0
    for _ in range(seen.later - known_void):
        wins *= 1 - values.void_chance[below] + void
    discarders = 0.0 if seen.is_protected else known_void + void * (seen.later - known_void)
    # What a partner is taking is ours already, unless the partner needs it for a moon.
    expected = points + (0.0 if seen.partner_wins and not seen.partner_shoots else seen.on_table)
    expected += discarders * _THROWN_SMALL * ((values.small & seen.out & ~suit) != 0)
    big = values.big & seen.out
    if big:
        share = values.points[trailing_zeros(big) & 63] / opponents
        expected += share * _THROWN_BIG * discarders * ((big & ~suit) != 0)
        expected += share * _CAUGHT * seen.later * ((big & suit & (card - 1)) != 0)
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
