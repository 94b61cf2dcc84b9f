"""The bots at each strength. They may think for seconds, so ask them in a thread."""

import random
from collections.abc import Callable, Iterable

import pyhearts as ph
from pyhearts import bots
from pyhearts.terminal.thinking import IMPORTING


def _compiled(name: str, seed: int) -> bots.Bot:
    with IMPORTING:
        kind: Callable[..., bots.Bot] = getattr(bots, name)
    return kind(seed=seed)


# From the weakest to the strongest. Each is imported when it is first asked.
STRENGTHS: dict[str, Callable[[int], bots.Bot]] = {
    "easy": lambda seed: bots.RandomBot(seed=seed),
    "medium": lambda seed: bots.HeuristicBot(seed=seed),
    "hard": lambda seed: _compiled("SearchBot", seed),
    "expert": lambda seed: _compiled("ExpertBot", seed),
}


def passes(state: ph.GameState, strength: str, seats: Iterable[int]) -> list[ph.Move]:
    """What each of these seats passes."""
    choices = {
        seat: _bot(strength, state, seat).choose_pass(ph.view(state, seat)) for seat in seats
    }
    return [ph.Move(seat, cards) for seat, cards in choices.items()]


def after_move(state: ph.GameState, strength: str) -> ph.GameState:
    """The state after the seat that must act has played its card, or chosen for its moon."""
    seat = state.waiting_for[0]
    return bots.act(state, seat, _bot(strength, state, seat))


def has_a_stand_in(strength: str, rules: ph.Rules) -> bool:
    """Whether these opponents hand over to weaker ones, who know these rules."""
    return bool(getattr(STRENGTHS[strength](0), "stand_in", lambda _: None)(rules))


def _bot(strength: str, state: ph.GameState, seat: int) -> bots.Bot:
    # A bot for each move, seeded by the moment: a resumed game goes on as it would have.
    moment = f"{state.seed} {state.hand_index} {state.phase} {len(state.tricks)} {seat}"
    return STRENGTHS[strength](random.Random(moment).getrandbits(64))
