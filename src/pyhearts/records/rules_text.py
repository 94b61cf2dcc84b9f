"""Rules as one line of text, both ways: `omnibus target=50 pass_cycle=left,hold`."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import attrs

import pyhearts as ph
from pyhearts._base.text import N_, cleaned, phrase, quote
from pyhearts.core.arguments import MAX_PLAYERS, MIN_PLAYERS, check_kind
from pyhearts.core.passing import Pass, steps_by_name
from pyhearts.core.presets import gong_zhu
from pyhearts.records.rules_json import FUNCTION_OPTIONS, GONG_ZHU, recorded_name
from pyhearts.records.settings import NUMBER, read_number, split_settings

TABLE_SIZES = tuple(range(MIN_PLAYERS, MAX_PLAYERS + 1))
ANY_PRESET = "|".join(name.replace("_", "[-_ ]") for name in ph.Rules.PRESETS)
"""A pattern for the name of a preset, in lower case."""

_LONGEST = 10_000  # Room for the longest pass cycle, with points for every card.
_DEFAULTS = {option.name: option.default for option in attrs.fields(ph.Rules) if option.init}
_YES = ("yes", "y", "true", "on", "1")
_NO = ("no", "n", "false", "off", "0")
_NONE = ("none", "null", "no", "false", "off")
_QUOTES = "'\"‘’“”"


def read_rules(preset: str, players: int | None, house_rules: str) -> ph.Rules:
    """The rules as every command takes them: a preset, a number of players and house rules."""
    typed = split_settings(
        _plain(house_rules),
        commas_only=False,
        advice=phrase("Write house rules as in 'moon=choice target=50'"),
        as_key=as_keyword,
        error=ph.RulesError,
    )
    changes: dict[str, Any] = {} if players is None else {"players": players}
    changes |= {option: _read_value(option, text) for option, text in typed.items()}
    if words := changes.get("pass_cycle"):  # How far "across" is depends on the table.
        table = ph.Rules(players=changes.get("players", ph.Rules.preset(preset).players))
        changes["pass_cycle"] = [_read_pass(word, table.players) for word in words]
    return ph.Rules.preset(preset, **changes)


def rules_from_text(text: str) -> ph.Rules:
    """The rules in a line of house rules, which may start with the name of a preset.

    The line is written as for `--house-rules`: `"omnibus players=5 moon=choice"`. An empty one is
    Windows Hearts.

    Raises:
        RulesError: The line cannot be read, or its rules cannot be played.
        CardError: A card in it cannot be read.
    """
    text = _plain(text)
    if preset := re.match(rf"\s*({ANY_PRESET})(?:[\s,;]+|$)", text):
        return read_rules(as_keyword(preset[1]), None, text[preset.end() :])
    return read_rules("windows", None, text)


def rules_to_text(rules: ph.Rules) -> str:
    """The shortest line that `rules_from_text` reads as these rules: `""` for Windows Hearts.

    It has spaces only between its settings. A user's function shows as its name, which cannot be
    read back without the function.
    """
    check_kind(rules, ph.Rules)
    return _shortest_text(rules)


@lru_cache(maxsize=64)  # It makes every preset's rules, and each position's text needs it.
def _shortest_text(rules: ph.Rules) -> str:
    return min((_changes_from(preset, rules) for preset in ph.Rules.PRESETS), key=len)


def as_keyword(typed: str) -> str:
    """`Black Maria` or `black-maria` as `black_maria`."""
    return "_".join(cleaned(typed).lower().replace("-", " ").split())


def _refusal(message: str, **fields: object) -> ph.RulesError:
    return ph.RulesError(phrase(message, **fields))


def _plain(text: str) -> str:
    check_kind(text, str)
    if len(text) > _LONGEST:
        raise _refusal(N_("House rules are text of at most {most:,} characters."), most=_LONGEST)
    return cleaned(text).replace("、", ",").lower()


def _read_value(option: str, typed: str) -> object:
    """An option's value. Text that is none of its values is left for `Rules` to refuse."""
    text = typed.strip(" \t\r\n,;").strip(_QUOTES).strip()
    if option == "scoring" and text == GONG_ZHU:
        return gong_zhu
    if option in FUNCTION_OPTIONS and text not in _NONE:
        raise _refusal(
            N_(
                "{name} is a Python function, so it cannot be typed: give it to Rules in a program."
            ),
            name=option,
        )
    if isinstance(_DEFAULTS.get(option), bool):
        if text not in (*_YES, *_NO):
            raise _refusal(
                N_("{name} must be yes or no, not {value}."), name=option, value=quote(text)
            )
        return text in _YES
    if option == "pass_cycle" and text not in ("none", "null"):
        return re.findall(rf"[^][()\s,;/+{_QUOTES}]+", re.sub("no[-_ ]pass", "hold", text))
    if text in _NONE:
        return "none" if option == "moon" else None
    if option == "card_points":
        return _read_points(text)
    if option in ("removed", "unpassable", "exposable"):
        return text
    if (number := read_number(text)) is not None:
        return number
    return as_keyword(text) if text[:1].isalpha() else text


def _read_pass(word: str, players: int) -> Pass:
    if word in (*_NONE, "keep"):
        return 0
    passes = steps_by_name(players)
    if (step := passes.get(word, read_number(word))) is None:
        raise _refusal(
            N_("With {players} players, a pass is {options}, not {value}."),
            players=players,
            options=[*passes, phrase("a number of seats to the left")],
            value=quote(word),
        )
    return step


def _read_points(text: str) -> dict[ph.Card, int]:
    """`hearts:1, QS:13`, or JSON. A card's own points come before those of its suit."""
    text = re.sub(r"\\u([0-9a-f]{4})", lambda escape: chr(int(escape[1], 16)), text)
    *pieces, rest = re.split(rf"[:=]\s*({NUMBER})(?![^\s,;}}])", text)
    if rest.strip(" \t\r\n,;{}"):
        raise _refusal(
            N_("Write card_points as in 'hearts:1, QS:13', not {value}."), value=quote(text)
        )
    of_suits: dict[ph.Card, int] = {}
    of_cards: dict[ph.Card, int] = {}
    for piece, number in zip(pieces[::2], pieces[1::2], strict=True):
        name = piece.strip(f" \t\r\n,;{{{_QUOTES}")
        try:
            cards = list(ph.CardSet(ph.Card).of_suit(name))
            points = of_suits
        except ph.CardError:
            cards = [ph.Card(name)]
            points = of_cards
        if cards[0] in points:
            raise _refusal(N_("card_points names {card} twice."), card=quote(name))
        points |= dict.fromkeys(cards, read_number(number) or 0)
    return of_suits | of_cards


def _changes_from(preset: str, rules: ph.Rules) -> str:
    start = ph.Rules.preset(preset, players=rules.players)
    words = [] if preset == "windows" else [preset]
    if rules.players != ph.Rules.preset(preset).players:
        words.append(f"players={rules.players}")
    for option in _DEFAULTS:
        if (value := getattr(rules, option)) != getattr(start, option):
            words.append(f"{option}={_write_value(option, value, rules.players)}")
    return " ".join(words)


def _write_value(option: str, value: object, players: int) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, ph.CardSet):
        return ",".join(map(str, value)) or "[]"
    if isinstance(value, Mapping):
        return _write_points(dict(value))
    if isinstance(value, tuple):
        words = {step: word for word, step in steps_by_name(players).items()}
        return ",".join(words.get(step, str(step)) for step in value)
    if callable(value):
        return str(recorded_name(option, value, for_display=True))
    return str(value).lower()


def _write_points(points: dict[ph.Card, int]) -> str:
    words = []
    for suit in ph.Suit:
        worth = {card: points.get(card, 0) for card in ph.CardSet(ph.Card).of_suit(suit)}
        usual = max([0, *worth.values()], key=list(worth.values()).count)
        if usual:
            words.append(f"{suit.name.lower()}:{usual}")
        words += [f"{card}:{value}" for card, value in worth.items() if value != usual]
    return ",".join(words)
