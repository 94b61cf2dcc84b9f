"""Every seat is an agent, in PettingZoo's turn-based API."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

import pyhearts as ph
from pyhearts import encoding
from pyhearts.core.arguments import check_seed, one_of
from pyhearts.envs.episodes import (
    RENDER_MODES,
    Episode,
    EpisodicGame,
    Observation,
    RenderMode,
    check_illegal_reward,
    check_render_mode,
    check_start,
    observation_box,
    read_options,
    show,
)


def aec_env(
    rules: ph.Rules = ph.Rules(),
    *,
    episode: Episode = "hand",
    render_mode: RenderMode | None = None,
    illegal_reward: float | None = None,
) -> "HeartsAECEnv":
    """A PettingZoo AEC environment, whose agents are `player_0`, `player_1` and so on, by seat.

    An observation is a dict of `observation` and `action_mask`. `env.game` is the `GameState`,
    and `reset(options={"state": state})` starts from one.

    Args:
        rules: Windows Hearts unless given.
        episode: One hand, or a whole game. A seat's rewards sum to minus its scores.
        render_mode: `"ansi"` returns the table as text, all hands open, and `"human"` prints it.
        illegal_reward: If given, an illegal action ends the episode with this reward for its seat,
            and 0 for the others. Otherwise it is an error.
    """
    return HeartsAECEnv(rules, episode, render_mode, illegal_reward)


class HeartsAECEnv(AECEnv):  # type: ignore[misc]
    def __init__(
        self,
        rules: ph.Rules,
        episode: Episode,
        render_mode: str | None,
        illegal_reward: float | None,
    ) -> None:
        super().__init__()
        self.metadata = {"name": "hearts_v0", "render_modes": RENDER_MODES}
        self.render_mode = check_render_mode(render_mode)
        self._illegal_reward = check_illegal_reward(illegal_reward)
        self._game = EpisodicGame(rules, episode)
        self._rng = np.random.default_rng()
        self.possible_agents = [f"player_{seat}" for seat in range(rules.players)]
        self.agents: list[str] = []
        self.state_space = observation_box(rules, copies=rules.players)
        self.observation_spaces = {}
        self.action_spaces = {}
        for agent in self.possible_agents:
            mask = spaces.Box(0, 1, (encoding.ACTIONS,), np.int8)
            seen = spaces.Dict(observation=observation_box(rules), action_mask=mask)
            self.observation_spaces[agent] = seen
            self.action_spaces[agent] = spaces.Discrete(encoding.ACTIONS)

    @property
    def game(self) -> ph.GameState:
        """The game as it stands, secrets included."""
        return self._game.state

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if options:  # PettingZoo's `api_test` requires an option called "options" to be taken.
            options = {name: value for name, value in options.items() if name != "options"}
        [start] = read_options(options, "state")
        if start is not None:
            check_start(start, self.game.rules)
        if seed is not None:
            self._rng = np.random.default_rng(check_seed(seed))
        self._game.begin(self._rng, start, anew=seed is not None)
        self.agents = self.possible_agents.copy()
        self.rewards: dict[str, float] = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self.game.waiting_for[0]]
        self._skip_agent_selection = None

    def observe(self, agent: str) -> dict[str, NDArray[np.float32 | np.int8]]:
        seat = self.possible_agents.index(one_of(agent, "agent", tuple(self.possible_agents)))
        observation, mask = self._game.observe(seat)
        return {"observation": observation, "action_mask": mask.astype(np.int8)}

    def state(self) -> Observation:
        """Every seat's observation, end to end: all that is hidden, for a central critic."""
        seats = range(len(self.possible_agents))
        return np.concatenate([self._game.observe(seat)[0] for seat in seats])

    def step(self, action: int | np.int64 | None) -> None:
        agent = self.agent_selection if self.agents else None
        if agent and (self.terminations[agent] or self.truncations[agent]):
            # A wrapper may have stopped this seat alone, but the game cannot go on without it.
            self._game.is_cut_short = True
            self.truncations |= {each: True for each in self.agents if not self.terminations[each]}
            self._was_dead_step(action)
            return
        try:
            self.rewards = dict(zip(self.agents, self._game.act(action), strict=True))
        except ph.IllegalMoveError:
            if agent is None or self._illegal_reward is None:
                raise
            self._game.is_cut_short = True
            self.rewards = dict.fromkeys(self.agents, 0) | {agent: self._illegal_reward}
            self.infos[agent] = {"illegal_action": True}
        self._cumulative_rewards[self.agent_selection] = 0
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(self.agents, self._game.is_done)
        self.agent_selection = self.agents[min(self.game.waiting_for, default=0)]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        return show(self.game, self.render_mode)

    def close(self) -> None:
        pass
