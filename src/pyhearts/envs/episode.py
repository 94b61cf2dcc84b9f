"""One game on the core, moved an action at a time and cut into episodes."""

import numpy as np

import pyhearts as ph
from pyhearts import encoding
from pyhearts.core.arguments import whole_number
from pyhearts.envs.settings import Episode, is_whole_game
from pyhearts.envs.spaces import Flags, Observation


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
        self._rng, self._picked, self.is_cut_short = rng, (), False
        if start is not None:
            self.state = start
        elif self.state.phase is ph.Phase.HAND_OVER and not anew:
            self.state = self._next_hand(self.state)
        else:
            self.state = self._new_game()

    def observe(self, seat: int) -> tuple[Observation, Flags]:
        """A seat's observation, and its legal actions: none unless it is the next to act."""
        view, is_next = ph.view(self.state, seat), self.state.waiting_for[:1] == (seat,)
        picked = self._picked if is_next else ()
        mask = encoding.action_mask(view, picked) & (is_next and not self.is_done)
        return encoding.encode(view, picked), mask

    def act(self, action: object) -> tuple[int, ...]:
        """Take an action for the first seat that owes one, and return each seat's reward."""
        action = whole_number(action, "An action", 0, encoding.ACTIONS - 1, ph.HeartsError)
        if self.is_done:
            raise ph.IllegalMoveError(ph.Reason.WRONG_PHASE, "No episode is on: call reset().")
        state, self._picked = encoding.take_action(self.state, self._picked, action)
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
