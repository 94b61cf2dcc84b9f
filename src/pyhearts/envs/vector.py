"""Many single-learner games at once on the compiled engine, in Gymnasium's vector API."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

import pyhearts as ph
from pyhearts import encoding
from pyhearts.core import check_seed
from pyhearts.envs import settings
from pyhearts.envs.episode import show
from pyhearts.envs.settings import Episode, Observation, RenderMode
from pyhearts.fast import Batch

Flags: TypeAlias = NDArray[np.bool_]
Policy: TypeAlias = Callable[[Observation, Flags], ArrayLike]

_LEARNER = 0


def vector_env(
    n: int,
    rules: ph.Rules = ph.Rules(),
    opponents: Policy | None = None,
    *,
    episode: Episode = "hand",
    render_mode: RenderMode | None = None,
) -> "HeartsVectorEnv":
    """A Gymnasium vector environment of `n` games, in each of which the learner has seat 0.

    The legal actions are in `info["action_mask"]` and `env.action_masks()`. A finished episode is
    reset by the next step, which ignores its action. For a learner in every seat, use `fast.Batch`.

    Args:
        n: The number of games.
        rules: Windows Hearts unless given.
        opponents: A function from rows of observations and action masks to an action for each
            row, such as an earlier copy of the learner. Unless given, they play at random.
        episode: One hand, or a whole game. The rewards sum to minus the learner's scores.
        render_mode: `"ansi"` returns the learner's views as text, and `"human"` prints them.
    """
    return HeartsVectorEnv(n, rules, opponents, episode, render_mode)


class _LegalRows(spaces.MultiDiscrete):
    """An action for each game, of which `sample()` draws legal ones unless it is told otherwise."""

    def __init__(self, n: int, legal: Callable[[], Flags]) -> None:
        super().__init__(np.full(n, encoding.ACTIONS))
        self._legal = legal

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        if mask is None and probability is None:
            return _any_of(self._legal(), self.np_random)
        return super().sample(mask, probability)


class HeartsVectorEnv(VectorEnv[Observation, Any, Any]):
    metadata = {  # noqa: RUF012
        "autoreset_mode": AutoresetMode.NEXT_STEP,
        "render_modes": settings.RENDER_MODES,
    }

    def __init__(
        self,
        num_envs: int,
        rules: ph.Rules = ph.Rules(),
        opponents: Policy | None = None,
        episode: Episode = "hand",
        render_mode: str | None = None,
    ) -> None:
        if opponents is not None and (isinstance(opponents, type) or not callable(opponents)):
            raise ph.HeartsError("opponents must be a function of observations and masks.")
        self.render_mode = settings.check_render_mode(render_mode)
        self._opponents, self._whole_game = opponents, settings.is_whole_game(episode)
        self.batch = Batch(num_envs, rules)
        self.num_envs = len(self.batch)
        self.single_observation_space = settings.observation_box(rules)
        self.single_action_space = spaces.Discrete(encoding.ACTIONS)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = _LegalRows(self.num_envs, self.action_masks)

    def action_masks(self) -> Flags:
        """The learner's legal actions in each game."""
        return self.batch.action_mask()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=None if seed is None else check_seed(seed))
        deals = int.from_bytes(self.np_random.bytes(16))
        self.batch = Batch(self.num_envs, self.batch.rules, seed=deals)
        self._let_opponents_move()
        return self._observe()

    def step(self, actions: Any) -> tuple[Observation, NDArray[np.float32], Flags, Flags, Any]:
        ended = self.batch.hand_over
        rewards = self.batch.step(actions, where=~ended)[:, _LEARNER]
        self.batch.deal(where=ended)
        rewards += self._let_opponents_move()
        observations, info = self._observe()
        return observations, rewards, self.batch.hand_over, np.zeros(self.num_envs, np.bool_), info

    def render(self) -> Any:
        views = (ph.view(self.batch.state(game), _LEARNER) for game in range(self.num_envs))
        frames = tuple(show(view, self.render_mode) for view in views)
        return frames if self.render_mode == "ansi" else None

    def _let_opponents_move(self) -> NDArray[np.float32]:
        batch, rewards = self.batch, np.zeros(self.num_envs, np.float32)
        actions = np.zeros(self.num_envs, np.int64)
        while True:
            if self._whole_game:
                batch.deal(where=~batch.game_over)
            if not (theirs := batch.turn > _LEARNER).any():
                return rewards
            masks = batch.action_mask()[theirs]
            if self._opponents is None:
                chosen = _any_of(masks, self.np_random)
            else:
                chosen = np.asarray(self._opponents(batch.observe()[theirs], masks))
            if chosen.shape != masks.shape[:1] or chosen.dtype.kind not in "iu":
                raise ph.HeartsError("opponents must return one int for each row that it is given.")
            actions[theirs] = chosen
            rewards += batch.step(actions, where=theirs)[:, _LEARNER]

    def _observe(self) -> tuple[Observation, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        masks, everywhere = self.action_masks().view(np.int8), np.ones(self.num_envs, np.bool_)
        return self.batch.observe(_LEARNER), {"action_mask": masks, "_action_mask": everywhere}


def _any_of(masks: Flags, rng: np.random.Generator) -> NDArray[np.int64]:
    return np.asarray((masks * (1 + rng.random(masks.shape))).argmax(axis=1))
