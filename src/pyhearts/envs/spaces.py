"""The observation space, and action spaces whose `sample()` draws legal actions."""

import inspect
import weakref
from collections.abc import Callable
from copy import deepcopy
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AsyncVectorEnv, SyncVectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

import pyhearts as ph
from pyhearts import encoding

Observation: TypeAlias = NDArray[np.float32]
Flags: TypeAlias = NDArray[np.bool_]

# Beyond any total that the rules allow. The checkers frown on an infinite bound.
_FAR = 1e16


def observation_box(rules: ph.Rules, copies: int = 1) -> spaces.Box:
    """The space of one observation, or of several laid end to end."""
    low = np.zeros(encoding.size(rules), np.float32)
    high = np.ones_like(low)
    for unbounded in "points", "totals":
        part = encoding.layout(rules)[unbounded]
        low[part], high[part] = -_FAR, _FAR
    return spaces.Box(np.tile(low, copies), np.tile(high, copies))


def any_legal(masks: Flags, noise: NDArray[np.float64]) -> NDArray[np.int64]:
    """A uniform choice from each row of masks, given uniform noise of the same shape."""
    return np.asarray((masks * (1 + noise)).argmax(axis=1))


class LegalActions(spaces.Discrete):
    """The actions, of which `sample()` draws a legal one unless it is told otherwise.

    It is pickled as a plain `Discrete`, since trainers save it with a model, and `legal` would drag
    along the environment and its opponents. A copied environment makes its own anew.

    Attributes:
        last_drawn: The very object that `sample()` last returned.
    """

    def __init__(self, legal: Callable[[], Flags], rng: np.random.Generator | None = None) -> None:
        super().__init__(encoding.ACTIONS, seed=rng)
        self._legal = legal
        self.last_drawn: object = None

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        if mask is None and probability is None:
            mask = self._legal().astype(np.int8)
        self.last_drawn = super().sample(mask, probability)
        return self.last_drawn

    def __reduce__(self) -> Any:
        return spaces.Discrete, (encoding.ACTIONS, self._np_random)


class LegalRows(spaces.MultiDiscrete):
    """The same for a vector environment: an action for each game."""

    def __init__(
        self, n: int, legal: Callable[[], Flags], rng: np.random.Generator | None = None
    ) -> None:
        super().__init__(np.full(n, encoding.ACTIONS), seed=rng)
        self._legal = legal

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        if mask is None and probability is None:
            masks = self._legal()
            return any_legal(masks, self.np_random.random(masks.shape))
        return super().sample(mask, probability)

    def __reduce__(self) -> Any:
        return spaces.MultiDiscrete, (self.nvec, self.dtype, self._np_random)


@batch_space.register(LegalActions)
def _batch_legal_actions(space: LegalActions, n: int = 1) -> spaces.MultiDiscrete:
    """Lets Gymnasium's own vector environments draw a legal action for each of their games.

    They batch the first game's space, and say nothing of the other games, which may be in other
    processes. So this looks for the vector environment among its callers. A `vector_entry_point`
    would not serve: `make_vec` then refuses `wrappers`, and passes it by when given a mode.
    """
    rng, frame = deepcopy(space.np_random), inspect.currentframe()
    while frame := frame and frame.f_back:
        caller = frame.f_locals.get("self")
        is_vector = isinstance(caller, SyncVectorEnv | AsyncVectorEnv)
        if is_vector and getattr(caller, "single_action_space", None) is space:
            games = weakref.proxy(caller)
            return LegalRows(n, lambda: np.array(games.call("action_masks")), rng)  # noqa: B023
    return spaces.MultiDiscrete(np.full(n, encoding.ACTIONS), seed=rng)
