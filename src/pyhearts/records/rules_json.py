"""A rule set as plain JSON values."""

from typing import Any

import pyhearts as ph
from pyhearts._base.quoting import either, quote

_OPTIONS = (
    "players",
    "removed",
    "pass_cycle",
    "pass_count",
    "opening",
    "points_on_first_trick",
    "must_break_hearts",
    "queen_breaks_hearts",
    "hearts_instead_of_queen",
    "card_points",
    "no_tricks_bonus",
    "moon",
    "sun",
    "target",
    "reset_on_target",
    "ties",
    "max_hands",
)


def rules_to_dict(rules: ph.Rules) -> dict[str, Any]:
    """Every option by its keyword, so that a reader needs to know no default."""
    data = {option: getattr(rules, option) for option in _OPTIONS}
    data["removed"] = None if rules.removed is None else [str(card) for card in rules.removed]
    data["pass_cycle"] = None if rules.pass_cycle is None else list(rules.pass_cycle)
    data["card_points"] = {str(card): points for card, points in rules.card_points.items()}
    return data


def rules_from_dict(data: object) -> ph.Rules:
    """The rules that `data` holds. An option that is left out is as in Windows Hearts.

    Raises:
        RecordError: `data` is not a set of options, or its rules cannot be played.
    """
    if not isinstance(data, dict):
        raise ph.RecordError(f"The rules must be an object of options, not {quote(data)}.")
    for option in data:
        if option not in _OPTIONS:
            raise ph.RecordError(f"{quote(option)} is not a rule option: use {either(_OPTIONS)}.")
    if not isinstance(data.get("removed"), list | None):
        raise ph.RecordError(f"removed must be a list of cards, not {quote(data['removed'])}.")
    try:
        return ph.Rules(**data)
    except ph.HeartsError as error:
        raise ph.RecordError(str(error)) from None
