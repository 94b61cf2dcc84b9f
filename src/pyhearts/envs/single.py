"""One learner against bots, in Gymnasium's API."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import gymnasium
import numpy as np

import pyhearts as ph
from pyhearts import encoding
from pyhearts.bots import Bot, HeuristicBot
from pyhearts.bots.loop import act
from pyhearts.bots.protocol import build_bot
from pyhearts.core.arguments import check_seed
from pyhearts.envs.episodes import (
    LEARNER,
    RENDER_MODES,
    Episode,
    EpisodicGame,
    Flags,
    Observation,
    RenderMode,
    check_illegal_reward,
    check_render_mode,
    check_start,
    observation_box,
    read_options,
    show,
)

Opponent: TypeAlias = Bot | Callable[..., Bot]


def gym_env(
    rules: ph.Rules = ph.Rules(),
    opponents: Opponent | Sequence[Opponent] | None = None,
    *,
    episode: Episode = "hand",
    render_mode: RenderMode | None = None,
    illegal_reward: float | None = None,
) -> "HeartsEnv":
    """A Gymnasium environment in which the learner has seat 0.

    The legal actions are in `info["action_mask"]`, and `env.action_masks()` gives them to
    sb3-contrib. `env.game` is the `GameState`, and `reset(options={"state": state})` starts from
    one.

    Args:
        rules: Windows Hearts unless given.
        opponents: A bot for each other seat, or one for all; `HeuristicBot` unless given. A class
            is built anew for each episode, and seeded from the environment if it takes `seed`.
        episode: One hand, or a whole game. The rewards sum to minus the learner's scores.
        render_mode: `"ansi"` returns the learner's view as text, and `"human"` prints it.
        illegal_reward: If given, an illegal action ends the episode with this reward. Otherwise it
            is an error.
    """
    return HeartsEnv(rules, opponents, episode, render_mode, illegal_reward)


class HeartsEnv(gymnasium.Env[Observation, int | np.int64]):
    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        rules: ph.Rules = ph.Rules(),
        opponents: Opponent | Sequence[Opponent] | None = None,
        episode: Episode = "hand",
        render_mode: str | None = None,
        illegal_reward: float | None = None,
    ) -> None:
        self.render_mode = check_render_mode(render_mode)
        self._illegal_reward = check_illegal_reward(illegal_reward)
        self._game = EpisodicGame(rules, episode)
        others = rules.players - 1
        if not isinstance(opponents, Sequence):
            opponents = [HeuristicBot if opponents is None else opponents] * others
        if len(opponents) != others:
            raise ph.HeartsError(f"opponents must be one bot, or a list of {others}.")
        self._opponents = tuple(opponents)
        self._bots = [build_bot(each, 0, "An opponent") for each in self._opponents]
        self.observation_space = observation_box(rules)
        self.action_space = gymnasium.spaces.Discrete(encoding.ACTIONS)

    @property
    def game(self) -> ph.GameState:
        """The game as it stands, secrets included."""
        return self._game.state

    def action_masks(self) -> Flags:
        """The learner's legal actions."""
        return self._game.observe(LEARNER)[1]

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        [start] = read_options(options, "state")
        if start is not None:
            check_start(start, self.game.rules, LEARNER)
        super().reset(seed=None if seed is None else check_seed(seed))
        self._game.begin(self.np_random, start, anew=seed is not None)
        self._bots = [
            build_bot(each, int(self.np_random.integers(2**63)), "An opponent")
            for each in self._opponents
        ]
        self._let_opponents_move()
        return self._observe()

    def step(self, action: int | np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        was_over = self._game.is_done
        try:
            reward = self._game.act(action)[LEARNER]
        except ph.IllegalMoveError:
            if self._illegal_reward is None or was_over:
                raise
            self._game.is_cut_short = True
            observation, info = self._observe()
            return observation, self._illegal_reward, True, False, info | {"illegal_action": True}
        reward += self._let_opponents_move()
        observation, info = self._observe()
        return observation, float(reward), self._game.is_done, False, info

    def render(self) -> str | None:
        return show(ph.view(self.game, LEARNER), self.render_mode)

    def _let_opponents_move(self) -> int:
        reward = 0
        while (seats := self.game.waiting_for) and seats[0] != LEARNER:
            after = act(self.game, seats[0], self._bots[seats[0] - 1])
            reward += self._game.move_to(after)[LEARNER]
        return reward

    def _observe(self) -> tuple[Observation, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        observation, mask = self._game.observe(LEARNER)
        return observation, {"action_mask": mask.astype(np.int8)}
