"""Describes a table by its traits, so that weights can record where they were trained."""

from functools import lru_cache

import attrs

import pyhearts as ph
from pyhearts.core.rules import WINDOWS

POSITIONS = "hands that start from a position"

# The network is told how near the game's end is, whichever of these brings it.
_BETWEEN_HANDS = {"target", "reset_on_target", "ties", "max_hands"}
_DESCRIBED_TOGETHER = {"players", "removed", "kitty_size", "pass_cycle", "pass_count"}


@lru_cache(maxsize=256)
def traits(rules: ph.Rules) -> frozenset[str]:
    """A network may play under rules whose every trait it has met in training."""
    players, missing = rules.players, _names(WINDOWS.deck - rules.deck)
    found = {f"players={players} removed={missing} kitty_size={rules.cards_in_kitty}"}
    for hand_index in range(len(rules._routes)):
        route = ",".join(map(str, rules.pass_route(hand_index)))
        found.add(f"players={players} pass_route={route or None}")
    values = {
        option.name: getattr(rules, option.name)
        for option in attrs.fields(ph.Rules)
        if option.init and option.name not in _BETWEEN_HANDS | _DESCRIBED_TOGETHER
    }
    scoring_cards = rules.deck & rules.card_points
    values["card_points"] = ",".join(f"{card}:{rules.points(card)}" for card in scoring_cards)
    values["teams"] = rules.teams and f"{rules.teams} players={players}"
    values["unpassable"] = _names(rules.unpassable)
    values["scoring"] = rules.scoring and "custom"
    return frozenset(found | {f"{name}={value}" for name, value in values.items()})


def _names(cards: ph.CardSet) -> str | None:
    return ",".join(map(str, cards)) or None
