"""A rule set as plain JSON values, and the names by which a record knows its functions."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, TypeAlias

import attrs

import pyhearts as ph
from pyhearts._base.text import function_name, quote
from pyhearts.core.cards import codes
from pyhearts.core.custom_rules import Restrict
from pyhearts.core.presets import gong_zhu
from pyhearts.records.json_values import any_list, any_text, anything, object_of, or_null

Scoring: TypeAlias = Callable[[ph.HandResult], Iterable[int]]
Functions: TypeAlias = Mapping[str, Scoring | Restrict | None]
"""What a reader was handed, by the options' keywords."""

OPTIONS = tuple(option.name for option in attrs.fields(ph.Rules) if option.init)
FUNCTION_OPTIONS = ("scoring", "restrict")
GONG_ZHU = "pyhearts:gong_zhu"
"""No function of a user's can have this name, though one may well be called `gong_zhu`."""

_RULES = object_of(
    required={},
    optional={
        **dict.fromkeys(OPTIONS, anything),
        **dict.fromkeys(["removed", "unpassable", "exposable"], or_null(any_list)),
        **dict.fromkeys(FUNCTION_OPTIONS, or_null(any_text)),
    },
)


def rules_to_dict(rules: ph.Rules, *, for_display: bool = False) -> dict[str, Any]:
    """Every option by its keyword, but `exposable` and `restrict` only if they are set.

    Raises:
        RecordError: A function has no name, unless nothing is to read this back.
    """
    data = {option: getattr(rules, option) for option in OPTIONS}
    data["removed"] = None if rules.removed is None else codes(rules.removed)
    data["pass_cycle"] = None if rules.pass_cycle is None else list(rules.pass_cycle)
    data["card_points"] = dict(_points_by_code(rules))
    data["unpassable"] = codes(rules.unpassable)
    data["exposable"] = codes(rules.exposable)
    for option in FUNCTION_OPTIONS:
        data[option] = recorded_name(option, data[option], for_display=for_display)
    for option in "exposable", "restrict":
        if not data[option]:
            del data[option]
    return data


@lru_cache(maxsize=64)  # Every view's message has its rules.
def _points_by_code(rules: ph.Rules) -> dict[str, int]:
    return {str(card): points for card, points in rules.card_points.items()}


def rules_from_dict(data: object, functions: Functions) -> ph.Rules:
    """The rules that `data` holds. An option that is left out is as in Windows Hearts.

    Raises:
        HeartsError: `data` is not a set of options, its rules cannot be played, or `functions` are
            not those that it names.
    """
    options = _RULES(data, "")
    for option in FUNCTION_OPTIONS:
        options[option] = named_function(option, options.get(option), functions.get(option))
    return ph.Rules(**options)


def recorded_name(option: str, function: object, *, for_display: bool = False) -> str | None:
    """What stands for a function in a file. It is only ever compared, never looked up."""
    if function is None:
        return None
    if function is gong_zhu:
        return GONG_ZHU
    name = function_name(function)
    if not (name.isidentifier() or for_display):
        raise ph.RecordError(
            f"A {option} function is recorded by its name, and {name} has none: "
            "define one with def."
        )
    return name


def is_users(name: object) -> bool:
    """Whether a record names a function that its reader must be handed."""
    return name not in (None, GONG_ZHU)


def named_function(option: str, named: str | None, given: object) -> Any:
    """The function that a record names. Any other that the reader was given is refused."""
    if given is not None and not callable(given):
        raise TypeError(f"{option}= takes the function itself, not {quote(given)}.")
    if (option, named, given) == ("scoring", GONG_ZHU, None):
        return gong_zhu
    name = recorded_name(option, given)
    if name == named:
        return given
    if not is_users(named) and name:
        used = f"No {option} function" if named is None else "Our own function"
        raise ph.RecordError(f"{used} is used here, so leave out {option}={name}.")
    verb = "scored" if option == "scoring" else "restricted"
    fix = f", not by {name!r}" if name else f": read it from Python, with that as {option}="
    raise ph.RecordError(f"This game is {verb} by a function named {quote(named)}{fix}.")
