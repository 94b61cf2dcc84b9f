"""What the three environments share: their options, their spaces, and a game cut into episodes."""

import math
from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

import pyhearts as ph
from pyhearts import encoding, render
from pyhearts.core.arguments import check_kind, one_of, whole_number

Episode = Literal["hand", "game"]
RenderMode = Literal["ansi", "human"]
Observation: TypeAlias = NDArray[np.float32]
Flags: TypeAlias = NDArray[np.bool_]

RENDER_MODES = ["ansi", "human"]
LEARNER = 0
# Beyond any points or totals that the rules allow. A trainer saves the bounds with a model, and
# refuses an environment that has others, so they are the same for all rules and releases.
_FAR = 1e16


def is_whole_game(episode: Episode) -> bool:
    return one_of(episode, "episode", ("hand", "game")) == "game"


def check_render_mode(mode: str | None) -> str | None:
    return one_of(mode, "render_mode", (None, *RENDER_MODES))


def check_illegal_reward(reward: float | None) -> float | None:
    if reward is not None and not math.isfinite(reward):
        raise ph.HeartsError(f"illegal_reward must be a finite number, such as -30, not {reward}.")
    return None if reward is None else float(reward)


def read_options(options: Mapping[str, Any] | None, *names: str) -> list[Any]:
    """The value of each of these options of `reset`, or `None`. Any other option is refused."""
    given = {} if options is None else options
    check_kind(given, Mapping)
    for name in given:
        one_of(name, "An option of reset", names)
    return [given.get(name) for name in names]


def check_start(state: ph.GameState, rules: ph.Rules, learner: int | None = None) -> None:
    """Refuses a state from which no episode can start."""
    check_kind(state, ph.GameState)
    if state.rules != rules:
        raise ph.RulesError("That state has other rules than the environment.")
    if not state.waiting_for:
        raise ph.HeartsError("An episode cannot start from that state: its hand is over.")
    if learner is not None and not state.hands[learner] and learner not in state.waiting_for:
        raise ph.HeartsError(
            "An episode cannot start from that state: the learner has no move left."
        )


def observation_box(rules: ph.Rules, copies: int = 1) -> "spaces.Box[np.float32]":
    """The space of one observation, or of several laid end to end."""
    layout = encoding.layout(rules)
    low = np.zeros(encoding.size(rules), np.float32)
    high = np.ones_like(low)
    for unbounded in layout["points"], layout["totals"]:
        low[unbounded] = -_FAR
        high[unbounded] = _FAR
    return spaces.Box(np.tile(low, copies), np.tile(high, copies))


def show(position: ph.GameState | ph.View, mode: str | None) -> str | None:
    """Renders as both ecosystems have it: returned for `ansi`, printed for `human`."""
    if mode == "human":
        print(render.text(position))
    return render.text(position) if mode == "ansi" else None


def add_remedies(error: ph.IllegalMoveError) -> None:
    """Tells a learner's author both ways to be rid of an illegal action's error."""
    remedies = (
        "Choose from the action mask, as action_space.sample(mask) does, "
        "or give the environment an illegal_reward."
    )
    error.args = error.reason, f"{error} {remedies}"


class EpisodicGame:
    """The game behind an environment.

    Attributes:
        is_cut_short: Whether the episode has been ended before its time.
    """

    def __init__(self, rules: ph.Rules, episode: Episode) -> None:
        self.state = ph.quit_game(ph.new_game(rules, seed=0))  # No move before the first reset.
        self.is_cut_short = False
        self._whole_game = is_whole_game(episode)
        self._picked: tuple[ph.Card, ...] = ()
        self._rng = np.random.default_rng()

    @property
    def is_done(self) -> bool:
        """Whether the episode has ended."""
        return self.is_cut_short or not self.state.waiting_for

    def begin(self, rng: np.random.Generator, start: ph.GameState | None, *, anew: bool) -> None:
        """Start an episode at `start`, or at the game's next hand, or else in a new game."""
        self._rng = rng
        self._picked = ()
        self.is_cut_short = False
        if start is not None:
            self.state = start
        elif self.state.phase is ph.Phase.HAND_OVER and not anew:
            self.state = self._next_hand(self.state)
        else:
            self.state = self._new_game()

    def observe(self, seat: int) -> tuple[Observation, Flags]:
        """A seat's observation, and its legal actions: none unless it is the next to act."""
        view = ph.view(self.state, seat)
        is_next = self.state.waiting_for[:1] == (seat,)
        picked = self._picked if is_next else ()
        mask = encoding.action_mask(view, picked) & (is_next and not self.is_done)
        return encoding.encode(view, picked), mask

    def act(self, action: object) -> tuple[int, ...]:
        """Take an action for the first seat that owes one, and return each seat's reward."""
        action = whole_number(action, "An action", 0, encoding.ACTIONS - 1, ph.HeartsError)
        if self.is_done:
            raise ph.IllegalMoveError(ph.Reason.WRONG_PHASE, "No episode is on: call reset().")
        try:
            state, self._picked = encoding.take_action(self.state, self._picked, action)
        except ph.IllegalMoveError as error:
            add_remedies(error)
            raise
        return self.move_to(state)

    def move_to(self, state: ph.GameState) -> tuple[int, ...]:
        """Go on to a later state of this hand, and return each seat's reward."""
        goes_on = self._whole_game and state.phase is ph.Phase.HAND_OVER
        self.state = self._next_hand(state) if goes_on else state
        if state.is_scored:
            return tuple(-score for score in state.sheet[-1].scores)
        return (0,) * state.rules.players

    def _new_game(self) -> ph.GameState:
        return ph.new_game(self.state.rules, seed=int.from_bytes(self._rng.bytes(16)))

    def _next_hand(self, state: ph.GameState) -> ph.GameState:
        return ph.next_hand(state, self._new_game().hands if state.seed is None else None)
