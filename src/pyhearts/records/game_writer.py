"""A game's history as the JSON values of a saved game."""

from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter
from typing import Any

import pyhearts as ph
from pyhearts.records.rules_json import rules_to_dict

FORMAT = "pyhearts-game"
VERSION = 1

# Looking a code up is quicker than `str`, and a table saves after every move.
_CODES = tuple(str(card) for card in ph.Card)


def game_to_dict(state: ph.GameState) -> dict[str, Any]:
    data: dict[str, Any] = {
        "format": FORMAT,
        "version": VERSION,
        "rules": rules_to_dict(state.rules),
        "seed": None if state.seed is None else str(state.seed),
        "start": _start(next(ph.replay(state))),
        "hands": [],
        "quit": False,
    }
    for _, same_hand in groupby(ph.replay(state), attrgetter("hand_index")):
        states = list(same_hand)
        if _ends_by_quitting(states):
            data["quit"] = True
            states.pop()  # The state before it still shows the trick that was broken off.
        data["hands"].append(_hand(states))
    return data


def _start(first: ph.GameState) -> dict[str, Any]:
    rows = [
        {"scores": row.scores, "totals": row.totals, "shooter": row.shooter} for row in first.sheet
    ]
    return {"hand_index": first.hand_index, "totals": first.totals, "sheet": rows}


def _ends_by_quitting(states: list[ph.GameState]) -> bool:
    return states[-1].phase is ph.Phase.GAME_OVER and states[-1] == ph.quit_game(states[-2])


def _hand(states: list[ph.GameState]) -> dict[str, Any]:
    first, last = states[0], states[-1]
    hand: dict[str, Any] = {"deal": [_codes(cards) for cards in first.hands]}
    if last.pass_offset:
        seats = range(last.rules.players)
        hand["passes"] = [_codes(ph.view(last, seat).passed) or None for seat in seats]
    tricks = [*(trick.cards for trick in last.tricks), last.table]
    hand["tricks"] = [_codes(cards) for cards in tricks if cards]
    if len(states) > 1 and states[-2].phase is ph.Phase.MOON_CHOICE:
        hand["moon_choice"] = "add" if ph.choose_moon(states[-2], "add") == last else "subtract"
    return hand


def _codes(cards: Iterable[ph.Card]) -> list[str]:
    return [_CODES[card.index] for card in cards]
