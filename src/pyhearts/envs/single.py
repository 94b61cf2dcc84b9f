"""One learner against bots, in Gymnasium's API."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import gymnasium
import numpy as np
from numpy.typing import NDArray

import pyhearts as ph
from pyhearts.bots import Bot, HeuristicBot
from pyhearts.bots.internal import act, build_bot
from pyhearts.core import check_seed
from pyhearts.envs import settings
from pyhearts.envs.episode import Table, show
from pyhearts.envs.settings import Episode, Observation, RenderMode

Opponent: TypeAlias = Bot | Callable[..., Bot]

_LEARNER = 0


def gym_env(
    rules: ph.Rules = ph.Rules(),
    opponents: Opponent | Sequence[Opponent] | None = None,
    *,
    episode: Episode = "hand",
    render_mode: RenderMode | None = None,
) -> "HeartsEnv":
    """A Gymnasium environment in which the learner has seat 0.

    The legal actions are in `info["action_mask"]`, and `env.action_masks()` gives them to
    sb3-contrib. `env.game` is the `GameState`.

    Args:
        rules: Windows Hearts unless given.
        opponents: A bot for each other seat, or one for all; `HeuristicBot` unless given. A class
            is built anew for each episode, and seeded from the environment if it takes `seed`.
        episode: One hand, or a whole game. The rewards sum to minus the learner's scores.
        render_mode: `"ansi"` returns the learner's view as text, and `"human"` prints it.
    """
    return HeartsEnv(rules, opponents, episode, render_mode)


class HeartsEnv(gymnasium.Env[Any, Any]):
    metadata = {"render_modes": settings.RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        rules: ph.Rules = ph.Rules(),
        opponents: Opponent | Sequence[Opponent] | None = None,
        episode: Episode = "hand",
        render_mode: str | None = None,
    ) -> None:
        self.render_mode = settings.check_render_mode(render_mode)
        self._table = Table(rules, episode)
        others = rules.players - 1
        if not isinstance(opponents, Sequence):
            opponents = [HeuristicBot if opponents is None else opponents] * others
        if isinstance(opponents, str) or len(opponents) != others:
            raise ph.HeartsError(f"opponents must be one bot, or a list of {others}.")
        self._opponents = tuple(opponents)
        self._bots = [build_bot(each, 0, "An opponent") for each in self._opponents]
        self.observation_space = settings.observation_box(rules)
        self.action_space = settings.LegalActions(self.action_masks)

    @property
    def game(self) -> ph.GameState:
        """The game as it stands, secrets included."""
        return self._table.state

    def action_masks(self) -> NDArray[np.bool_]:
        """The learner's legal actions."""
        return self._table.observe(_LEARNER)[1]

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=None if seed is None else check_seed(seed))
        self._table.begin(self.np_random, anew=seed is not None)
        self._bots = [
            build_bot(each, int(self.np_random.integers(2**63)), "An opponent")
            for each in self._opponents
        ]
        self._let_opponents_move()
        return self._observe()

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        reward = self._table.act(action)[_LEARNER] + self._let_opponents_move()
        observation, info = self._observe()
        return observation, float(reward), self._table.is_done, False, info

    def render(self) -> Any:
        return show(ph.view(self.game, _LEARNER), self.render_mode)

    def _let_opponents_move(self) -> int:
        reward = 0
        while (seats := self.game.waiting_for) and seats[0] != _LEARNER:
            after = act(self.game, seats[0], self._bots[seats[0] - 1])
            reward += self._table.move_to(after)[_LEARNER]
        return reward

    def _observe(self) -> tuple[Observation, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        observation, mask = self._table.observe(_LEARNER)
        return observation, {"action_mask": mask.astype(np.int8)}
