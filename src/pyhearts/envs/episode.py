"""One game on the core, moved an action at a time and cut into episodes."""

import numpy as np
from numpy.typing import NDArray

import pyhearts as ph
from pyhearts import encoding, render
from pyhearts._base.arguments import whole_number
from pyhearts.envs.settings import Episode, Observation, is_whole_game


class Table:
    def __init__(self, rules: ph.Rules, episode: Episode) -> None:
        self.state = ph.quit_game(ph.new_game(rules, seed=0))  # No move before the first reset.
        self._whole_game = is_whole_game(episode)
        self._picked: list[ph.Card] = []

    @property
    def is_done(self) -> bool:
        """Whether the episode has ended."""
        return not self.state.waiting_for

    def begin(self, rng: np.random.Generator, *, anew: bool) -> None:
        """Start an episode: the game's next hand, so that the pass rotates, or else a new game."""
        self._picked = []
        if self.state.phase is ph.Phase.HAND_OVER and not anew:
            self.state = ph.next_hand(self.state)
        else:
            self.state = ph.new_game(self.state.rules, seed=int.from_bytes(rng.bytes(16)))

    def observe(self, seat: int) -> tuple[Observation, NDArray[np.bool_]]:
        """A seat's observation, and its legal actions: none unless it is the next to act."""
        view, is_next = ph.view(self.state, seat), self.state.waiting_for[:1] == (seat,)
        picked = self._picked if is_next else []
        return encoding.encode(view, picked), encoding.action_mask(view, picked) & is_next

    def act(self, action: object) -> tuple[int, ...]:
        """Take an action for the first seat that owes one, and return each seat's reward."""
        action = whole_number(action, "An action", 0, encoding.ACTIONS - 1)
        state = self.state
        if self.is_done:
            raise ph.IllegalMoveError(ph.Reason.WRONG_PHASE, "No episode is on: call reset().")
        if action >= encoding.ADD:
            return self.move_to(
                ph.choose_moon(state, "add" if action == encoding.ADD else "subtract")
            )
        card = ph.Card.from_index(action)
        if state.phase is not ph.Phase.PASSING:
            return self.move_to(ph.play_card(state, card))
        seat, picked = state.waiting_for[0], [*self._picked, card]
        if card not in state.hands[seat] - self._picked:
            name = state.rules.seat_name(seat)
            raise ph.IllegalMoveError(
                ph.Reason.NOT_IN_HAND, f"That card is not left for {name} to pass."
            )
        if len(picked) == state.rules.pass_count:
            state, picked = ph.apply_pass(state, seat, picked), []
        self._picked = picked
        return self.move_to(state)

    def move_to(self, state: ph.GameState) -> tuple[int, ...]:
        """Go on to a later state of this hand, and return each seat's reward."""
        scored = len(state.sheet) > len(self.state.sheet)
        goes_on = self._whole_game and state.phase is ph.Phase.HAND_OVER
        self.state = ph.next_hand(state) if goes_on else state
        return (
            tuple(-score for score in state.sheet[-1].scores)
            if scored
            else (0,) * len(state.totals)
        )


def show(position: ph.GameState | ph.View, mode: str | None) -> str | None:
    """Renders as both ecosystems have it: returned for `ansi`, printed for `human`."""
    if mode == "human":
        print(render.text(position))
    return render.text(position) if mode == "ansi" else None
