"""Every seat is an agent, in PettingZoo's turn-based API."""

from functools import partial
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

import pyhearts as ph
from pyhearts import encoding
from pyhearts._base.arguments import one_of
from pyhearts.core import check_seed
from pyhearts.envs import settings
from pyhearts.envs.episode import Table, show
from pyhearts.envs.settings import Episode, RenderMode


def aec_env(
    rules: ph.Rules = ph.Rules(),
    *,
    episode: Episode = "hand",
    render_mode: RenderMode | None = None,
) -> "HeartsAECEnv":
    """A PettingZoo AEC environment, whose agents are `player_0`, `player_1` and so on, by seat.

    An observation is a dict of `observation` and `action_mask`. `env.game` is the `GameState`.

    Args:
        rules: Windows Hearts unless given.
        episode: One hand, or a whole game. A seat's rewards sum to minus its scores.
        render_mode: `"ansi"` returns the table as text, all hands open, and `"human"` prints it.
    """
    return HeartsAECEnv(rules, episode, render_mode)


class HeartsAECEnv(AECEnv):  # type: ignore[misc]
    def __init__(self, rules: ph.Rules, episode: Episode, render_mode: str | None) -> None:
        super().__init__()
        self.metadata = {"name": "hearts_v0", "render_modes": settings.RENDER_MODES}
        self.render_mode = settings.check_render_mode(render_mode)
        self._table, self._rng = Table(rules, episode), np.random.default_rng()
        self.possible_agents = [f"player_{seat}" for seat in range(rules.players)]
        self.observation_spaces, self.action_spaces = {}, {}
        for agent in self.possible_agents:
            mask = spaces.Box(0, 1, (encoding.ACTIONS,), np.int8)
            seen = spaces.Dict(observation=settings.observation_box(rules), action_mask=mask)
            self.observation_spaces[agent] = seen
            self.action_spaces[agent] = settings.LegalActions(partial(self._legal, agent))

    @property
    def game(self) -> ph.GameState:
        """The game as it stands, secrets included."""
        return self._table.state

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> settings.LegalActions:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng = np.random.default_rng(check_seed(seed))
        self._table.begin(self._rng, anew=seed is not None)
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self.game.waiting_for[0]]

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        seat = self.possible_agents.index(one_of(agent, "agent", tuple(self.possible_agents)))
        observation, mask = self._table.observe(seat)
        return {"observation": observation, "action_mask": mask.astype(np.int8)}

    def step(self, action: int | None) -> None:
        if self._table.is_done and getattr(self, "agents", None):
            self._was_dead_step(action)
            return
        rewards = self._table.act(action)
        self.rewards = dict(zip(self.agents, rewards, strict=True))
        self._cumulative_rewards[self.agent_selection] = 0
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(self.agents, self._table.is_done)
        self.agent_selection = self.agents[min(self.game.waiting_for, default=0)]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        return show(self.game, self.render_mode)

    def close(self) -> None:
        pass

    def _legal(self, agent: str) -> NDArray[np.bool_]:
        return self.observe(agent)["action_mask"].astype(np.bool_)
