"""What one seat knows, and what the rules say, as the masks and numbers that `features` reads.

Compiled code gives `features` NumPy records with the same fields as these tuples.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import pyhearts as ph
from pyhearts.core.cards import mask_of
from pyhearts.core.passing import is_scatter
from pyhearts.core.rules import WINDOWS
from pyhearts.core.scoring import possible_shooters
from pyhearts.core.views import known_piles
from pyhearts.knowledge.inference import distinct_cards
from pyhearts.network.inputs import RULES, SLOTS_BY_PLAYERS

SUIT_MASK = 0x1FFF
NOBODY = -1
_SUIT_NUMBERS = {suit: number for number, suit in enumerate(ph.Suit)}


class RuleFacts(NamedTuple):
    players: int
    hand_size: int
    sides: int  # The teams, or the players if there are none.
    penalty_cards: int
    bonus_cards: int
    extra_cards: int  # The other cards whose points differ from those of Windows Hearts.
    has_kitty: bool
    target: int
    max_hands: int  # 0 for no limit.
    scale: float  # Turns points into those of a hand of 26.
    slots: Sequence[int]  # By seat, counted from the viewer.
    extra_points: Sequence[float]  # By card index.
    inputs: Sequence[float]  # The `RULES` block.


class InfoSet(NamedTuple):
    """Seats are counted from this one: 0 is itself, and 1 is on its left."""

    hand: int  # Less the cards already picked for the pass.
    choices: int  # The legal cards, with one for each run of equivalent cards.
    unseen: int  # Cards in other hands or an unseen kitty, or on their way to another hand.
    table: int
    winning: int  # The card that is taking the trick so far, or 0.
    last_trick: int
    leads: int
    overtakes: int  # The cards that beat the best card so far of their trick.
    discards: int
    voids: int  # Bit 4 * seat + suit: that seat has failed to follow that suit.
    shooters: int  # A bit for each seat that can still shoot the moon.
    may_lead_hearts: bool
    kitty_taker: int
    received: int
    passed: int
    pass_seat: int  # Who gets the pass, or the next card of a scatter. 0 to hold.
    picks_left: int  # Cards still to pick for the pass. 0 in play.
    scatter: bool
    past_is_unknown: bool  # The hand began as a position.
    bold: bool  # Plays as if a moon were worth far more than it is.
    hand_index: int
    played: Sequence[int]
    taken: Sequence[int]  # With the kitty, for the viewer itself.
    passed_to: Sequence[int]
    totals: Sequence[int]


@lru_cache(maxsize=256)
def rule_facts(rules: ph.Rules) -> RuleFacts:
    scale = WINDOWS.moon_value / rules.moon_value
    extra = [scale * rules.points(card) - WINDOWS.points(card) for card in ph.Card]
    bonus_cards = rules._bonus_cards.mask
    return RuleFacts(
        players=rules.players,
        hand_size=rules.hand_size,
        sides=len(rules._sides),
        penalty_cards=rules.penalty_cards.mask,
        bonus_cards=bonus_cards,
        extra_cards=mask_of(card for card in rules.deck if extra[card.index]) & ~bonus_cards,
        has_kitty=rules.kitty is not None,
        target=rules.target,
        max_hands=rules.max_hands or 0,
        scale=scale,
        slots=(NOBODY, *SLOTS_BY_PLAYERS[rules.players], *[NOBODY] * (6 - rules.players)),
        extra_points=tuple(extra),
        inputs=_rule_inputs(rules, scale),
    )


def _rule_inputs(rules: ph.Rules, scale: float) -> tuple[float, ...]:
    row = [0.0] * RULES.size
    for at, value, values in (
        (RULES.kitty, rules.kitty, ("first_trick", "first_points", "last_trick")),
        (RULES.moon, rules.moon, ("subtract", "choice", "none", "safe")),
        (RULES.opening, rules.opening, ("any_club", "left_of_dealer")),
    ):
        row[at : at + len(values)] = [value == each for each in values]
    row[RULES.players + rules.players - 3] = rules.players != WINDOWS.players
    row[RULES.teams] = len(rules.team(0)) - 1
    row[RULES.moon_without_partners] = bool(rules.teams) and not rules.team_moon
    row[RULES.kitty_size] = rules.cards_in_kitty / 4
    row[RULES.sun] = rules.sun
    row[RULES.no_tricks_bonus] = scale * rules.no_tricks_bonus / 5
    row[RULES.points_on_first_trick] = rules.points_on_first_trick
    row[RULES.hearts_need_no_breaking] = not rules.must_break_hearts
    row[RULES.queen_breaks_hearts] = rules.queen_breaks_hearts
    row[RULES.hearts_instead_of_queen] = rules.hearts_instead_of_queen
    return tuple(map(float, row))


def order_of_play(indexes: Sequence[int], players: int) -> tuple[int, int, int, int, int, int]:
    """The fields from `table` to `discards`, given the cards as played. It is compiled too."""
    table = winning = last_trick = leads = overtakes = discards = led = place = 0
    for index in indexes:
        card = 1 << index
        table |= card
        if not place:
            leads |= card
            winning = card
            led = SUIT_MASK << (index // 13 * 13)
        elif not card & led:
            discards |= card
        elif card > winning:
            overtakes |= card
            winning = card
        place += 1
        if place == players:
            last_trick = table
            table = 0
            winning = 0
            place = 0
    return table, winning, last_trick, leads, overtakes, discards


def info_set_of(view: ph.View, picked: Sequence[ph.Card] = ()) -> InfoSet:
    """While passing, `picked` is the cards chosen so far, in order."""
    rules = view.rules
    me = view.seat
    route = view.pass_route
    plays = view.plays
    players = rules.players
    passing = view.phase is ph.Phase.PASSING
    played = [0] * players
    passed_to = [0] * players
    voids = 0
    for seat, card in plays:
        played[seat - me] |= 1 << card.index
    for card, seat in view.passed_to.items():
        passed_to[seat - me] |= 1 << card.index
    for card, offset in zip(picked, route, strict=False):
        passed_to[offset] |= 1 << card.index
    for seat, suits in enumerate(view.voids):
        for suit in suits:
            voids |= 1 << (4 * ((seat - me) % players) + _SUIT_NUMBERS[suit])
    piles = known_piles(view)
    leaving = mask_of(picked)
    scatter = is_scatter(route)
    hand = view.hand.mask & ~leaving
    kitty_taker = view.kitty_taker
    return InfoSet(
        hand,
        hand & ~rules.unpassable.mask if passing else distinct_cards(view).mask,
        view.outstanding.mask | leaving,
        *order_of_play([card.index for _, card in plays], players),
        voids=voids,
        shooters=sum(1 << ((seat - me) % players) for seat in possible_shooters(piles, rules)),
        may_lead_hearts=view.hearts_broken or not rules.must_break_hearts,
        kitty_taker=NOBODY if kitty_taker is None else (kitty_taker - me) % players,
        received=view.received.mask,
        passed=view.passed.mask | leaving,
        pass_seat=route[len(picked)] if route else 0,
        picks_left=len(route) - len(picked) if passing else 0,
        scatter=scatter,
        past_is_unknown=bool(view.gone),
        bold=False,
        hand_index=view.hand_index,
        played=played,
        taken=piles[me:] + piles[:me],
        passed_to=passed_to,
        totals=view.totals[me:] + view.totals[:me],
    )
