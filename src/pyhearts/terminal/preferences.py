"""What the player has chosen: the rules, the names, the opponents and the pace."""

import re
from typing import Any, NamedTuple

from attrs import field, frozen

import pyhearts as ph
from pyhearts._base.arguments import in_order, one_of
from pyhearts._base.quoting import quote
from pyhearts.records.internal import as_keyword, read_rules
from pyhearts.render.internal import printable
from pyhearts.terminal.opponents import STRENGTHS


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

_COMPASS = {
    3: ("South", "West", "East"),
    4: ("South", "West", "North", "East"),
    5: ("South", "West", "Northwest", "Northeast", "East"),
    6: ("South", "Southwest", "Northwest", "North", "Northeast", "Southeast"),
}


def _read_names(names: Any) -> tuple[str, ...]:
    given = in_order(names, "The list of names", max(_COMPASS))
    if not all(isinstance(name, str) for name in given):
        raise ph.HeartsError(f"Names must be text, not {quote(names)}.")
    return tuple(map(printable, given))


@frozen(kw_only=True)
class Preferences:
    """Raises a `HeartsError` for a choice that cannot be played."""

    preset: str = field(default="windows", converter=as_keyword)
    players: int | None = None
    house_rules: str = ""
    names: tuple[str, ...] = field(default=(), converter=_read_names)
    strength: str = field(default="medium", converter=as_keyword)
    pace: str = field(default="normal", converter=as_keyword)

    def __attrs_post_init__(self) -> None:
        one_of(self.strength, "strength", tuple(STRENGTHS))
        one_of(self.pace, "pace", tuple(PACES))
        self.rules()

    def rules(self) -> ph.Rules:
        """The rules of the next game."""
        return read_rules(self.preset, self.players, self.house_rules)

    def names_at(self, players: int) -> tuple[str, ...]:
        """A name for each seat: the one given, or else a point of the compass."""
        given = dict(enumerate(self.names))
        return tuple(given.get(seat) or name for seat, name in enumerate(_COMPASS[players]))


def split_names(text: str) -> tuple[str, ...]:
    return _read_names(re.split("[,，、]", text)) if text.strip() else ()
