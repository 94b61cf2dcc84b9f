"""What the player has chosen: the rules, the names, the opponents, the pace and the language."""

import ctypes
import locale
import os
import sys
from collections.abc import Iterable
from typing import NamedTuple

from attrs import field, frozen

import pyhearts as ph
from pyhearts._base.text import N_
from pyhearts.bots.levels import LEVELS
from pyhearts.core.arguments import in_order, one_of
from pyhearts.core.rules import SEAT_NAMES
from pyhearts.records.rules_text import as_keyword, read_rules
from pyhearts.render import Translator
from pyhearts.render.translation import find_language
from pyhearts.render.wording import printable


class Pace(NamedTuple):
    """In seconds: the least that a bot takes, how long a trick stays, and a card's flight."""

    move: float
    trick: float
    glide: float


PACES = {
    "slow": Pace(0.9, 2.6, 0.2),
    "normal": Pace(0.35, 1.5, 0.14),
    "fast": Pace(0.1, 0.8, 0.09),
}

NAMED_LEVELS = {N_("easy"): 1, N_("medium"): 5, N_("hard"): 7, N_("expert"): 8}
STRENGTHS = {str(level): level for level in LEVELS} | NAMED_LEVELS

_SOUTH, _WEST, _NORTH, _EAST = SEAT_NAMES
_NORTHWEST = N_("Northwest")
_NORTHEAST = N_("Northeast")
_COMPASS = {
    3: (_SOUTH, _WEST, _EAST),
    4: SEAT_NAMES,
    5: (_SOUTH, _WEST, _NORTHWEST, _NORTHEAST, _EAST),
    6: (_SOUTH, N_("Southwest"), _NORTHWEST, _NORTH, _NORTHEAST, N_("Southeast")),
}
_LANGUAGE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")  # In gettext's order.


def _read_language(tag: str | None) -> str | None:
    return None if tag is None else Translator(tag).language


def _read_strength(strength: int | str) -> int:
    return STRENGTHS[one_of(as_keyword(str(strength)), "strength", tuple(STRENGTHS))]


def _read_names(names: Iterable[str]) -> tuple[str, ...]:
    given = in_order(names, "The list of names", max(_COMPASS))
    return tuple(map(printable, given))


@frozen(kw_only=True)
class Preferences:
    """Raises a `HeartsError` for a choice that cannot be played."""

    preset: str = field(default="windows", converter=as_keyword)
    players: int | None = None
    house_rules: str = ""
    names: tuple[str, ...] = field(default=(), converter=_read_names)
    strength: int = field(default=5, converter=_read_strength)  # The opponents' level.
    pace: str = field(default="normal", converter=as_keyword)
    language: str | None = field(default=None, converter=_read_language)  # Or the system's.

    def __attrs_post_init__(self) -> None:
        one_of(self.pace, "pace", tuple(PACES))
        self.rules()

    def rules(self) -> ph.Rules:
        """The rules of the next game."""
        return read_rules(self.preset, self.players, self.house_rules)

    def translator(self) -> Translator:
        return Translator(self.language or system_language())


def names_at(players: int, names: Iterable[str], tr: Translator) -> tuple[str, ...]:
    """A name for each seat: the one given, or else a point of the compass."""
    given = dict(enumerate(map(printable, names)))
    return tuple(given.get(seat) or tr(name) for seat, name in enumerate(_COMPASS[players]))


def system_language() -> str:
    """The first of the system's languages that we have, or else English."""
    tags = next(filter(None, map(os.environ.get, _LANGUAGE_VARIABLES)), "")
    if not tags and sys.platform == "win32":
        tags = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return next(filter(None, map(find_language, tags.split(":"))), "en")
