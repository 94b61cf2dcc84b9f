"""A rule set as one NumPy record, so that every rule set runs on the same machine code."""

from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np

import pyhearts as ph
from pyhearts.fast.bits import CLUBS, HEARTS, QUEEN

PackedRules: TypeAlias = Any
"""A rule set from `pack`, to hand to the blocks. Its fields may change with any release."""

MAX_PLAYERS = 6
NO_MOON, MOON_ADDS, MOON_SUBTRACTS, MOON_IS_CHOSEN = range(4)
_MOONS = {"none": NO_MOON, "add": MOON_ADDS, "subtract": MOON_SUBTRACTS, "choice": MOON_IS_CHOSEN}
_ANY_CARD = (1 << 52) - 1
_LONGEST_CYCLE = 1000


@lru_cache(maxsize=64)
def pack_rules(rules: ph.Rules) -> PackedRules:
    deck, penalties = rules.deck.mask, rules.penalty_cards.mask
    lowest_club = deck & CLUBS & -(deck & CLUBS)
    # Cards of equal worth are counted together: two counts score a Windows hand.
    worths = sorted({rules.points(card) for card in rules.deck} - {0})
    alike = [ph.CardSet(c for c in rules.deck if rules.points(c) == worth) for worth in worths]
    numbers = {
        "players": rules.players,
        "hand_size": rules.hand_size,
        "pass_count": rules.pass_count,
        "cycle_length": len(rules.pass_offsets),
        "deck": deck,
        "penalty_cards": penalties,
        "opening_card": 0 if rules.opening == "left_of_dealer" else lowest_club,
        "may_open": {"lowest_club": lowest_club, "any_club": CLUBS}.get(rules.opening, _ANY_CARD),
        "may_start": _ANY_CARD if rules.points_on_first_trick else _ANY_CARD ^ penalties,
        "may_lead_unbroken": _ANY_CARD ^ HEARTS if rules.must_break_hearts else _ANY_CARD,
        "need_not_be_led": QUEEN if rules.hearts_instead_of_queen else 0,
        "heart_breakers": deck & (HEARTS | QUEEN if rules.queen_breaks_hearts else HEARTS),
        "worth_count": len(worths),
        "no_tricks_bonus": rules.no_tricks_bonus,
        "moon": _MOONS[rules.moon],
        "moon_value": rules.moon_value,
        "sun": rules.sun,
        "target": rules.target,
        "on_target": rules.target if rules.reset_on_target is None else rules.reset_on_target,
        "ties_play_on": rules.ties == "play_on",
        "max_hands": rules.max_hands or np.iinfo(np.int64).max,
    }
    fields: list[Any] = [(name, np.int64) for name in numbers]
    fields += [("worths", np.int64, 52), ("cards_worth", np.int64, 52)]
    fields += [("pass_offsets", np.int8, _LONGEST_CYCLE)]
    packed = np.zeros(1, np.dtype((np.record, np.dtype(fields, align=True))))
    for name, number in numbers.items():
        packed[name] = number
    packed["worths"][0, : len(worths)] = worths
    packed["cards_worth"][0, : len(worths)] = [cards.mask for cards in alike]
    packed["pass_offsets"][0, : len(rules.pass_offsets)] = rules.pass_offsets
    return packed[0]
