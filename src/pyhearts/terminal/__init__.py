"""The game in a terminal. These names are what it offers to `cli`; none is a promise to users.

Only `HeartsApp` needs the `ui` extra, so it is imported when it is first asked for.
"""

from typing import TYPE_CHECKING

from pyhearts._base.extras import needs_extra
from pyhearts.terminal.opponents import STRENGTHS
from pyhearts.terminal.preferences import PACES, Preferences, split_names
from pyhearts.terminal.storage import Storage

if TYPE_CHECKING:
    from pyhearts.terminal.app import HeartsApp
else:

    def __getattr__(name: str) -> object:
        if name != "HeartsApp":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        with needs_extra("ui", "The terminal game"):
            from pyhearts.terminal.app import HeartsApp
        return HeartsApp


__all__ = ["PACES", "STRENGTHS", "HeartsApp", "Preferences", "Storage", "split_names"]
