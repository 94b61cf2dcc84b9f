"""Many single-learner games at once on the compiled engine, in Gymnasium's vector API."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias, cast

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

import pyhearts as ph
from pyhearts import encoding
from pyhearts.bots import NeuralBot
from pyhearts.bots.neural import network_of
from pyhearts.core.arguments import check_seed, in_order, one_of
from pyhearts.core.rules import check_rules
from pyhearts.envs.episodes import (
    LEARNER,
    RENDER_MODES,
    Episode,
    Flags,
    Observation,
    RenderMode,
    add_remedies,
    check_illegal_reward,
    check_render_mode,
    check_start,
    is_whole_game,
    observation_box,
    read_options,
    show,
)
from pyhearts.fast import Batch
from pyhearts.fast.batch import copy_games, games_in
from pyhearts.fast.rules import why_not_compiled
from pyhearts.network.model import POSITIONS, Network, traits
from pyhearts.network.rollouts import favourite_actions

Policy: TypeAlias = Callable[[Observation, Flags], ArrayLike]
Opponents: TypeAlias = Policy | NeuralBot | type[NeuralBot] | None
Info: TypeAlias = dict[str, Any]


def vector_env(
    n: int,
    rules: ph.Rules = ph.Rules(),
    opponents: Opponents = None,
    *,
    episode: Episode = "hand",
    render_mode: RenderMode | None = None,
    illegal_reward: float | None = None,
    autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
) -> "HeartsVectorEnv":
    """A Gymnasium vector environment of `n` games, in each of which the learner has seat 0.

    The legal actions are in `info["action_mask"]` and `env.action_masks()`. `reset` takes one seed
    or a list, and the options `reset_mask` and `state`. For a learner in every seat, use
    `fast.Batch`.

    Args:
        n: The number of games.
        rules: Windows Hearts unless given.
        opponents: A function from rows of observations and action masks to an action for each
            row, such as an earlier copy of the learner. Or `NeuralBot`, the class or a bot, whose
            network then plays all the games at once. Unless given, they play at random.
        episode: One hand, or a whole game. The rewards sum to minus the learner's scores.
        render_mode: `"ansi"` returns the learner's views as text, and `"human"` prints them.
        illegal_reward: If given, an illegal action ends its episode with this reward. Otherwise it
            is an error.
        autoreset_mode: When a finished episode is reset: by the next step, which ignores its
            action (`"NextStep"`), at once (`"SameStep"`), or only by `reset` (`"Disabled"`).
    """
    return HeartsVectorEnv(
        n, rules, opponents, episode, render_mode, illegal_reward, autoreset_mode
    )


class HeartsVectorEnv(VectorEnv[Observation, Any, Any]):
    metadata = {  # noqa: RUF012
        "autoreset_mode": AutoresetMode.NEXT_STEP,
        "render_modes": RENDER_MODES,
    }

    def __init__(
        self,
        num_envs: int,
        rules: ph.Rules = ph.Rules(),
        opponents: Opponents = None,
        episode: Episode = "hand",
        render_mode: str | None = None,
        illegal_reward: float | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ) -> None:
        check_rules(rules)
        encoding.layout(rules)  # No environment can play what that refuses.
        if fault := why_not_compiled(rules):
            raise ph.RulesError(
                f"vector_env runs on the compiled engine, which {fault}. "
                'Use gymnasium.make_vec("pyhearts/Hearts-v0", n, rules=rules) instead.'
            )
        modes = tuple(mode.value for mode in AutoresetMode)
        mode = getattr(autoreset_mode, "value", autoreset_mode)
        self.autoreset_mode = AutoresetMode(one_of(mode, "autoreset_mode", modes))
        self.metadata = self.metadata | {"autoreset_mode": self.autoreset_mode}
        self._illegal_reward = check_illegal_reward(illegal_reward)
        self.render_mode = check_render_mode(render_mode)
        self._opponents = _read_opponents(opponents, rules)
        self._whole_game = is_whole_game(episode)
        self.batch = Batch(num_envs, rules)
        self.num_envs = len(self.batch)
        self.single_observation_space = observation_box(rules)
        self.single_action_space = spaces.Discrete(encoding.ACTIONS)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._forfeited = np.zeros(self.num_envs, np.bool_)
        # Random opponents in a game with its own seed must not depend on the other games.
        self._own_rngs: dict[int, np.random.Generator] = {}

    def action_masks(self) -> Flags:
        """The learner's legal actions in each game."""
        masks = self.batch.action_mask()
        masks[self._forfeited] = False
        return masks

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        mask, states = read_options(options, "reset_mask", "state")
        where = self._read_mask(mask)
        games = np.flatnonzero(where).tolist()
        starts = {} if states is None else self._read_starts(states, games)
        if isinstance(seed, Iterable):
            seeds = [
                None if s is None else check_seed(s) for s in self._for_each_game(seed, "seed")
            ]
            self._start_next_episodes(where)
            for game in games:
                self._seed_game(game, seeds[game])
        elif seed is not None or (mask is None and not self._own_rngs):
            super().reset(seed=None if seed is None else check_seed(seed))
            self._own_rngs = {game: rng for game, rng in self._own_rngs.items() if not where[game]}
            fresh = Batch(self.num_envs, self.batch.rules, seed=_draw_seed(self.np_random))
            copy_games(fresh, self.batch, where, where)
        else:
            self._start_next_episodes(where)
        for game, start in starts.items():
            deals = _draw_seed(self._own_rngs.get(game, self.np_random))
            copy_games(Batch.from_states([start], seed=deals), self.batch, game, 0)
        self._forfeited[where] = False
        self._let_opponents_move()
        return self._observe()

    def step(self, actions: Any) -> tuple[Observation, NDArray[np.float32], Flags, Flags, Info]:
        ended = self._ended()
        if self.autoreset_mode is AutoresetMode.DISABLED and ended.any():
            raise ph.IllegalMoveError(
                ph.Reason.WRONG_PHASE,
                f"Game {ended.argmax()} has ended: call reset(options={{'reset_mask': ...}}).",
            )
        illegal = self._forfeits(actions) & ~ended
        try:
            rewards = self.batch.step(actions, where=~ended & ~illegal)[:, LEARNER]
        except ph.IllegalMoveError as error:
            add_remedies(error)
            raise
        rewards[illegal] = self._illegal_reward or 0
        self._forfeited |= illegal
        self._start_next_episodes(ended)
        rewards += self._let_opponents_move()
        ended = self._ended()
        observations, info = self._observe()
        if illegal.any():
            info |= {"illegal_action": illegal, "_illegal_action": illegal.copy()}
        if self.autoreset_mode is AutoresetMode.SAME_STEP and ended.any():
            final = _as_final(observations, info, ended)
            self._start_next_episodes(ended)
            self._let_opponents_move()
            observations, info = self._observe()
            info |= final
        return observations, rewards, ended, np.zeros(self.num_envs, np.bool_), info

    def render(self) -> tuple[str, ...] | None:
        views = (ph.view(self.batch.state(game), LEARNER) for game in range(self.num_envs))
        frames = tuple(show(view, self.render_mode) for view in views)
        return cast(tuple[str, ...], frames) if self.render_mode == "ansi" else None

    def _ended(self) -> Flags:
        return self.batch.hand_over | self._forfeited

    def _read_mask(self, mask: Any) -> Flags:
        if mask is None:
            return np.ones(self.num_envs, np.bool_)
        flags = self._for_each_game(mask, "reset_mask") if isinstance(mask, Iterable) else [None]
        if not all(isinstance(flag, bool | np.bool_) for flag in flags):
            raise ph.HeartsError(f"reset_mask must hold a bool for each of {self.num_envs} games.")
        return np.array(flags)

    def _read_starts(self, states: Any, games: list[int]) -> dict[int, ph.GameState]:
        each = self._for_each_game(states, "state")
        for game in games:
            check_start(each[game], self.batch.rules, LEARNER)
            if each[game].gone and isinstance(self._opponents, Network):
                _check_trained_for(self._opponents, frozenset([POSITIONS]))
        return {game: each[game] for game in games}

    def _for_each_game(self, values: Any, name: str) -> Sequence[Any]:
        """A list with an item for each game, or one value for all."""
        if not isinstance(values, Iterable):
            return [values] * self.num_envs
        items = in_order(values, name, self.num_envs, ph.HeartsError)
        if len(items) != self.num_envs:
            raise ph.HeartsError(f"{name} has {len(items)} items, for {self.num_envs} games.")
        return items

    def _seed_game(self, game: int, seed: int | None) -> None:
        if seed is not None:
            self._own_rngs[game] = rng = np.random.default_rng(seed)
            copy_games(Batch(1, self.batch.rules, seed=_draw_seed(rng)), self.batch, game, 0)

    def _start_next_episodes(self, where: Flags) -> None:
        """The next hand where one is over, so that the pass rotates, and else a new game."""
        unfinished = where & ~self.batch.hand_over
        if unfinished.any():
            self.batch.reset(where=unfinished)
        self.batch.deal(where=where)
        self._forfeited[where] = False

    def _forfeits(self, actions: Any) -> Flags:
        """Where `illegal_reward` is due. What is no action at all is left for `Batch` to refuse."""
        forfeits = np.zeros(self.num_envs, np.bool_)
        if self._illegal_reward is not None:
            chosen = np.asarray(actions)
            if chosen.shape == forfeits.shape and chosen.dtype.kind in "iu":
                is_chosen = chosen[:, None] == np.arange(encoding.ACTIONS)
                forfeits[:] = (is_chosen & ~self.batch.action_mask()).any(axis=1)
        return forfeits

    def _noise(self, where: Flags) -> NDArray[np.float64]:
        games = np.flatnonzero(where)
        noise = self.np_random.random((len(games), encoding.ACTIONS))
        if not self._own_rngs:
            return noise
        for row, game in enumerate(games.tolist()):
            if game in self._own_rngs:
                self._own_rngs[game].random(out=noise[row])
        return noise

    def _let_opponents_move(self) -> NDArray[np.float32]:
        batch = self.batch
        rewards = np.zeros(self.num_envs, np.float32)
        actions = np.zeros(self.num_envs, np.int64)
        while True:
            if self._whole_game:
                batch.deal(where=~batch.game_over)
            theirs = batch.turn > LEARNER
            if not theirs.any():
                return rewards
            actions[theirs] = self._opponents_actions(theirs)
            rewards += batch.step(actions, where=theirs)[:, LEARNER]

    def _opponents_actions(self, where: Flags) -> NDArray[np.integer]:
        batch = self.batch
        opponents = self._opponents
        if isinstance(opponents, Network):
            return favourite_actions(opponents, batch.rules, games_in(batch), np.flatnonzero(where))
        masks = batch.action_mask()[where]
        if opponents is None:
            return np.asarray((masks * (1 + self._noise(where))).argmax(axis=1))
        chosen = np.asarray(opponents(batch.observe()[where], masks))
        if chosen.shape != masks.shape[:1] or chosen.dtype.kind not in "iu":
            raise ph.HeartsError("opponents must return one int for each row that it is given.")
        return chosen

    def _observe(self) -> tuple[Observation, Info]:
        if self.render_mode == "human":
            self.render()
        masks = self.action_masks().view(np.int8)
        everywhere = np.ones(self.num_envs, np.bool_)
        return self.batch.observe(LEARNER), {"action_mask": masks, "_action_mask": everywhere}


def _read_opponents(given: Opponents, rules: ph.Rules) -> Policy | Network | None:
    given = NeuralBot() if given is NeuralBot else given
    if type(given) is NeuralBot:  # A subclass may play by more than its network.
        network = network_of(given)
        _check_trained_for(network, traits(rules))
        return network
    if given is not None and (isinstance(given, type) or not callable(given)):
        raise TypeError("opponents must be a function of observations and masks, or NeuralBot.")
    return given


def _check_trained_for(network: Network, needed: frozenset[str]) -> None:
    if untrained := needed - network.trained_for:
        raise ph.HeartsError(
            f"NeuralBot's weights were not trained for {min(untrained)}, and no other bot can "
            "stand in for it in a batch."
        )


def _draw_seed(rng: np.random.Generator) -> int:
    return int.from_bytes(rng.bytes(16))


def _as_final(observations: Observation, info: Info, ended: Flags) -> Info:
    """The last step of the episodes that have ended, as `SyncVectorEnv` reports it."""
    last = np.full(len(ended), None, object)
    for game in np.flatnonzero(ended):
        last[game] = observations[game].copy()
    final = {"final_obs": last, "final_info": info | {"_action_mask": ended.copy()}}
    return final | {f"_{name}": ended.copy() for name in final}
