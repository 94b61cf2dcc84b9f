"""The options that the three environments share, when they are made and when they are reset."""

import math
from collections.abc import Mapping
from numbers import Real
from typing import Any, Literal

import pyhearts as ph
from pyhearts._base.text import quote
from pyhearts.core.arguments import check_kind, one_of

Episode = Literal["hand", "game"]
RenderMode = Literal["ansi", "human"]

RENDER_MODES = ["ansi", "human"]
LEARNER = 0


def is_whole_game(episode: Episode) -> bool:
    return one_of(episode, "episode", ("hand", "game")) == "game"


def check_render_mode(mode: str | None) -> str | None:
    return one_of(mode, "render_mode", (None, *RENDER_MODES))


def check_illegal_reward(reward: object) -> float | None:
    if reward is None:
        return None
    if isinstance(reward, Real) and not isinstance(reward, bool) and math.isfinite(reward):
        return float(reward)
    raise ph.HeartsError(f"illegal_reward must be a number, such as -26, not {quote(reward)}.")


def read_options(options: object, *names: str) -> list[Any]:
    """The value of each of these options of `reset`, or `None`. Any other option is refused."""
    given = {} if options is None else options
    if not isinstance(given, Mapping):
        raise ph.HeartsError(f"options must be a dict, not {quote(options)}.")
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
