"""A game's history as the JSON values of a saved game."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import pyhearts as ph
from pyhearts.core.positions import began_as_position
from pyhearts.core.state import log_of
from pyhearts.records.rules_json import beyond_format_1, rules_to_dict

FORMAT = "pyhearts-game"
NEWEST_VERSION = 2

# Looking a code up is quicker than `str`, and a table saves after every move.
_CODES = tuple(str(card) for card in ph.Card)


def game_to_dict(state: ph.GameState) -> dict[str, Any]:
    """The game in the oldest format that holds it, so that as many releases as can will read it."""
    first, is_position = next(ph.replay(state)), began_as_position(state)
    rows = [
        {"scores": row.scores, "totals": row.totals, "shooter": row.shooter} for row in first.sheet
    ]
    start: dict[str, Any] = {"hand_index": first.hand_index, "totals": first.totals, "sheet": rows}
    hands = list(_hands(state))
    if is_position:
        taken = [_codes(cards) for cards in first.taken]
        start["position"] = {"leader": first.leader, "table": _codes(first.table), "taken": taken}
        hands[0]["deal"] = [_codes(cards) for cards in first.hands]
    return {
        "format": FORMAT,
        "version": 2 if is_position or any(beyond_format_1(state.rules)) else 1,
        "rules": rules_to_dict(state.rules),
        "seed": None if state.seed is None else str(state.seed),
        "start": start,
        "hands": hands,
        "quit": state.was_quit,
    }


def _hands(state: ph.GameState) -> Iterator[dict[str, Any]]:
    for record in state.history:
        yield _hand(record.deal, record.passes, record.tricks, record.moon_choice)
    if not state.is_scored:
        log = log_of(state)  # Unlike `state.table`, it keeps a trick that quitting broke off.
        deal = map(ph.CardSet.from_mask, log.dealt)
        yield _hand(deal, log.passes if log.route else (), log.rounds(state.rules), None)


def _hand(
    deal: Iterable[ph.CardSet],
    passes: Sequence[Sequence[ph.Card]],
    tricks: Iterable[ph.Trick],
    moon_choice: ph.MoonChoice | None,
) -> dict[str, Any]:
    hand: dict[str, Any] = {"deal": [_codes(cards) for cards in deal]}
    if passes:
        hand["passes"] = [_codes(cards) or None for cards in passes]
    hand["tricks"] = [_codes(trick.cards) for trick in tricks]
    if moon_choice:
        hand["moon_choice"] = moon_choice
    return hand


def _codes(cards: Iterable[ph.Card]) -> list[str]:
    return [_CODES[card.index] for card in cards]
