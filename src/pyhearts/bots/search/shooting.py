"""The playout policy of a seat that goes for the moon."""

from pyhearts.bots.search.playout_view import PlayoutView, Values, rivals
from pyhearts.fast.bits import SUIT, suit_of, top_bit
from pyhearts.fast.jit import inlined, set_bits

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
def losers(hand: int, out: int) -> int:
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
def is_on(seen: PlayoutView, values: Values, weak: int, share: float) -> bool:
    """Whether a seat that has this share of the penalty cards, and the only ones taken, goes on."""
    penalties = values.big | values.small
    weakness = set_bits(weak) + _WEAK_PENALTY * set_bits(weak & penalties)
    weakness += _LOOSE_PENALTY * set_bits(seen.out & penalties) * ((seen.hand & values.small) == 0)
    tolerance = _TOLERANCE + _TOLERANCE_BY_SHARE * share + _TOLERANCE_BY_CARD * set_bits(seen.hand)
    if share and not (seen.hand | seen.out) & values.big:
        tolerance += _TOLERANCE_WITH_BIG
    return bool(weakness <= tolerance)


@inlined
def cost(card: int, seen: PlayoutView, values: Values, weak: int) -> float:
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
