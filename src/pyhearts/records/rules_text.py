"""Reads the rules as every command takes them: a preset, a number of players and house rules."""

import json
import re
from typing import Any
from unicodedata import normalize

import pyhearts as ph
from pyhearts._base.quoting import quote

TABLE_SIZES = (3, 4, 5, 6)

_WORDS = {"true": True, "yes": True, "false": False, "no": False}
_LONGEST = 1000


def read_rules(preset: str, players: int | None, house_rules: str) -> ph.Rules:
    # A preset's removed cards suit only its own number of players.
    other_table = players not in (None, ph.Rules.preset(preset).players)
    table = {"players": players, "removed": None} if other_table else {}
    return ph.Rules.preset(preset, **table | _read_changes(house_rules))


def as_keyword(typed: Any) -> Any:
    """`Black Maria` or `black-maria` as `black_maria`. What is not text is left to be refused."""
    if not isinstance(typed, str):
        return typed
    return "_".join(normalize("NFKC", typed).lower().replace("-", " ").split())


def _read_changes(text: str) -> dict[str, object]:
    """`moon=choice target=50`, as keywords for `Rules`."""
    if not isinstance(text, str) or len(text) > _LONGEST:
        raise ph.RulesError(f"House rules are text of at most {_LONGEST:,} characters.")
    stray, *pieces = re.split(r"\b([\w-]+)\s*=", text)
    if stray.strip():
        raise ph.RulesError(f"Write house rules as in 'moon=choice target=50', not {quote(text)}.")
    changes: dict[str, object] = {}
    for name, value in zip(pieces[::2], pieces[1::2], strict=True):
        option = as_keyword(name)
        if option in changes:
            raise ph.RulesError(f"The house rules set {quote(option)} twice.")
        changes[option] = _read_value(option, value.strip(" \t\n,;").strip("'\"").lower())
    return changes


def _read_value(option: str, text: str) -> object:
    if text == "none" and option != "moon":  # For `moon`, it is one of the choices.
        return None
    if option == "pass_cycle" and text != "null":
        text = "[" + ",".join(re.findall("[^][(), +]+", text)) + "]"
    try:
        return json.loads(text.replace("'", '"'))
    except (ValueError, RecursionError):
        return _WORDS.get(text, text)
