"""What the three environments share: their options and their spaces."""

from collections.abc import Callable
from typing import Any, Literal

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

import pyhearts as ph
from pyhearts import encoding
from pyhearts._base.arguments import one_of

Episode = Literal["hand", "game"]
RenderMode = Literal["ansi", "human"]
Observation = NDArray[np.float32]

RENDER_MODES = ["ansi", "human"]
# Beyond any total that the rules allow. The checkers frown on an infinite bound.
_FAR = 1e16


def is_whole_game(episode: Episode) -> bool:
    return one_of(episode, "episode", ("hand", "game")) == "game"


def check_render_mode(mode: str | None) -> str | None:
    return one_of(mode, "render_mode", (None, *RENDER_MODES))


def observation_box(rules: ph.Rules) -> spaces.Box:
    low, high = (
        np.zeros(encoding.size(rules), np.float32),
        np.ones(encoding.size(rules), np.float32),
    )
    for unbounded in "points", "totals":
        part = encoding.layout(rules)[unbounded]
        low[part], high[part] = -_FAR, _FAR
    return spaces.Box(low, high)


class LegalActions(spaces.Discrete):
    """The actions, of which `sample()` draws a legal one unless it is told otherwise."""

    def __init__(self, legal: Callable[[], NDArray[np.bool_]]) -> None:
        super().__init__(encoding.ACTIONS)
        self._legal = legal

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        if mask is None and probability is None:
            mask = self._legal().astype(np.int8)
        return super().sample(mask, probability)
