"""A rule set as plain JSON values.

Each format lists its own options, so that a new option of `Rules` changes no released format.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeAlias

import pyhearts as ph
from pyhearts._base.text import either, function_name, quote

Scoring: TypeAlias = Callable[[ph.HandResult], Iterable[int]]

FORMAT_1_OPTIONS = (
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
# Each has the value that format 1 implies.
_ADDED_IN_FORMAT_2 = {
    "kitty": None,
    "kitty_size": None,
    "teams": None,
    "team_moon": True,
    "unpassable": ph.CardSet(),
    "scoring": None,
}
OPTIONS = (*FORMAT_1_OPTIONS, *_ADDED_IN_FORMAT_2)


def beyond_format_1(rules: ph.Rules) -> Iterator[str]:
    """Each thing in these rules that pyhearts 1.0.0 would refuse."""
    yield from (name for name, off in _ADDED_IN_FORMAT_2.items() if getattr(rules, name) != off)
    if rules.moon not in ("add", "subtract", "choice", "none"):
        yield f"moon={rules.moon!r}"
    yield from (repr(step) for step in rules.pass_cycle or () if isinstance(step, str))
    if rules.pass_count > rules.hand_size:
        yield "A pass_count above the size of a hand"


def rules_to_dict(rules: ph.Rules, *, for_display: bool = False) -> dict[str, Any]:
    """Every option by its keyword: those of format 1 alone, if 1.0.0 can then read them.

    Raises:
        RecordError: The `scoring` function has no name, unless nothing is to read this back.
    """
    options = OPTIONS if any(beyond_format_1(rules)) else FORMAT_1_OPTIONS
    data = {option: getattr(rules, option) for option in options}
    data["removed"] = None if rules.removed is None else [str(card) for card in rules.removed]
    data["pass_cycle"] = None if rules.pass_cycle is None else list(rules.pass_cycle)
    data["card_points"] = {str(card): points for card, points in rules.card_points.items()}
    if options is OPTIONS:
        data["unpassable"] = [str(card) for card in rules.unpassable]
        name_of = function_name if for_display else scoring_name
        data["scoring"] = None if rules.scoring is None else name_of(rules.scoring)
    return data


def rules_from_dict(data: object, scoring: Scoring | None, *, format_1: bool = False) -> ph.Rules:
    """The rules that `data` holds. An option that is left out is as in Windows Hearts.

    Raises:
        RecordError: `data` is not a set of options, its rules cannot be played, or `scoring` is
            not the function that it names.
    """
    if not isinstance(data, dict):
        raise ph.RecordError(f"The rules must be an object of options, not {quote(data)}.")
    for option, value in data.items():
        if option not in OPTIONS:
            raise ph.RecordError(f"{quote(option)} is not a rule option: use {either(OPTIONS)}.")
        if format_1 and option not in FORMAT_1_OPTIONS:
            raise needs_format_2(f"{quote(option)} is not a rule option of format 1. It")
        if option in ("removed", "unpassable") and not isinstance(value, list | None):
            raise ph.RecordError(f"{option} must be a list of cards, not {quote(value)}.")
    check_scoring(data.get("scoring"), scoring)
    options: dict[str, Any] = data | {"scoring": scoring}
    try:
        rules = ph.Rules(**options)
    except ph.HeartsError as error:
        raise ph.RecordError(str(error)) from None
    if format_1 and (new := next(beyond_format_1(rules), None)):
        raise needs_format_2(f"{new} is not in format 1. It")
    return rules


def needs_format_2(subject: str) -> ph.RecordError:
    return ph.RecordError(f'{subject} needs "version": 2.')


def scoring_name(scoring: object) -> str:
    """What stands for a `scoring` function in a file. It is only ever compared, never looked up."""
    name = getattr(scoring, "__name__", None)
    if not (isinstance(name, str) and name.isidentifier()):
        raise ph.RecordError(
            f"A scoring function is recorded by its name, and {function_name(scoring)} has none: "
            "define one with def."
        )
    return name


def check_scoring(named: object, scoring: Scoring | None) -> None:
    """Refuses any function but the one that a file names."""
    if not isinstance(named, str | None):
        raise ph.RecordError(f"scoring must be the name of a function, not {quote(named)}.")
    if scoring is not None and not callable(scoring):
        raise ph.RecordError(f"scoring= takes the function itself, not {quote(scoring)}.")
    given = None if scoring is None else scoring_name(scoring)
    if named == given:
        return
    if named is None:
        raise ph.RecordError(f"No scoring function is used here, so leave out scoring={given}.")
    fix = f", not by {given!r}" if given else ": read it from Python, with that as scoring="
    raise ph.RecordError(f"This game is scored by a function named {quote(named)}{fix}.")
