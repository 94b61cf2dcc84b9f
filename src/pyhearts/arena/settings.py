"""Reads `key=value` as it is typed on a command line."""

import ast
import re

import pyhearts as ph
from pyhearts._base.quoting import quote

_WORDS = {"true": True, "false": False}


def read_settings(text: str) -> dict[str, object]:
    """Settings such as `playouts=500,name=x`. A value is a Python literal, or else text."""
    settings: dict[str, object] = {}
    for setting in re.split(r",\s*(?=\w+\s*=)", text):
        key, equals, value = map(str.strip, setting.partition("="))
        if not (equals and key.isidentifier()):
            raise ph.HeartsError(f"{quote(setting)} is not a setting: write it as key=value.")
        if key in settings:
            raise ph.HeartsError(f"{key} is set twice in {quote(text)}.")
        try:
            settings[key] = ast.literal_eval(value)
        except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
            settings[key] = _WORDS.get(value, value)
    return settings
