"""A rule set as plain JSON values, and the name by which a record knows a `scoring` function."""

from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

import attrs

import pyhearts as ph
from pyhearts._base.text import function_name, quote
from pyhearts.records.json_values import any_list, any_text, anything, object_of, or_null

Scoring: TypeAlias = Callable[[ph.HandResult], Iterable[int]]

OPTIONS = tuple(option.name for option in attrs.fields(ph.Rules) if option.init)

_RULES = object_of(
    required={},
    optional={
        **dict.fromkeys(OPTIONS, anything),
        "removed": or_null(any_list),
        "unpassable": or_null(any_list),
        "scoring": or_null(any_text),
    },
)


def rules_to_dict(rules: ph.Rules, *, for_display: bool = False) -> dict[str, Any]:
    """Every option by its keyword.

    Raises:
        RecordError: The `scoring` function has no name, unless nothing is to read this back.
    """
    name_of = function_name if for_display else scoring_name
    data = {option: getattr(rules, option) for option in OPTIONS}
    data["removed"] = None if rules.removed is None else [str(card) for card in rules.removed]
    data["pass_cycle"] = None if rules.pass_cycle is None else list(rules.pass_cycle)
    data["card_points"] = {str(card): points for card, points in rules.card_points.items()}
    data["unpassable"] = [str(card) for card in rules.unpassable]
    data["scoring"] = None if rules.scoring is None else name_of(rules.scoring)
    return data


def rules_from_dict(data: object, scoring: Scoring | None) -> ph.Rules:
    """The rules that `data` holds. An option that is left out is as in Windows Hearts.

    Raises:
        HeartsError: `data` is not a set of options, its rules cannot be played, or `scoring` is
            not the function that it names.
    """
    options = _RULES(data, "")
    check_scoring(options.pop("scoring", None), scoring)
    return ph.Rules(**options, scoring=scoring)


def scoring_name(scoring: object) -> str:
    """What stands for a `scoring` function in a file. It is only ever compared, never looked up."""
    name = getattr(scoring, "__name__", None)
    if not (isinstance(name, str) and name.isidentifier()):
        raise ph.RecordError(
            f"A scoring function is recorded by its name, and {function_name(scoring)} has none: "
            "define one with def."
        )
    return name


def check_scoring(named: str | None, scoring: Scoring | None) -> None:
    """Refuses any function but the one that a file names."""
    if scoring is not None and not callable(scoring):
        raise TypeError(f"scoring= takes the function itself, not {quote(scoring)}.")
    given = None if scoring is None else scoring_name(scoring)
    if named == given:
        return
    if named is None:
        raise ph.RecordError(f"No scoring function is used here, so leave out scoring={given}.")
    fix = f", not by {given!r}" if given else ": read it from Python, with that as scoring="
    raise ph.RecordError(f"This game is scored by a function named {quote(named)}{fix}.")
