"""What a seat in a playout goes by: its own hand and public facts, never the other hands."""

from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np

import pyhearts as ph
from pyhearts.core.scoring import moon_side
from pyhearts.fast.bits import NOBODY, suit_of
from pyhearts.fast.jit import inlined, set_bits, trailing_zeros
from pyhearts.fast.position import Position, held, holder, in_tricks
from pyhearts.fast.rules import PackedRules, winning_card
from pyhearts.fast.scoring import PackedPiles, possible_shooters

# Points are scaled to a hand of 26, so that the same weights serve every variant.
_USUAL_POINTS = 26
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
    points = points * (_USUAL_POINTS / max(rules.moon_value, -points.sum()))
    big = ph.CardSet(card for card in rules.deck if points[card.index] >= _BIG_PENALTY)
    values = np.zeros(1, _VALUES)[0]
    values["points"][:52] = points
    values["scoring"] = ph.CardSet(rules.card_points).mask
    values["big"] = big.mask
    values["small"] = (rules.penalty_cards - big).mask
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
def moon_prospect(goal: PackedRules, at: Position) -> MoonProspect:
    piles = PackedPiles(in_tricks(goal, at), at.taker_1, at.taker_2, at.taker_4)  # No kitty.
    seats = possible_shooters(goal, piles)
    taken = piles.cards & goal.penalty_cards if seats else 0
    return MoonProspect(seats, set_bits(taken) / set_bits(goal.penalty_cards))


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
    later_voids = ((at.voids | (at.voids << (4 * players))) >> (4 * (me + 1))) & (
        (1 << (4 * later)) - 1
    )
    later_shooters = ((moon.seats | (moon.seats << players)) >> (me + 1)) & ((1 << later) - 1)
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
