"""The bots at each strength. They may think for seconds, so ask them in a thread."""

import random
from collections.abc import Callable, Iterable

import pyhearts as ph
from pyhearts import bots

# From the weakest to the strongest, which gives the hints. Each is imported when it is first asked.
STRENGTHS: dict[str, Callable[[int], bots.Bot]] = {
    "easy": lambda seed: bots.RandomBot(seed=seed),
    "medium": lambda seed: bots.HeuristicBot(seed=seed),
    "hard": lambda seed: bots.SearchBot(seed=seed),
    "expert": lambda seed: bots.ExpertBot(seed=seed),
}


def after_moves(state: ph.GameState, strength: str, seats: Iterable[int]) -> ph.GameState:
    """The state after each of these seats has made the one move that it owes."""
    for seat in seats:
        state = bots.act(state, seat, _bot(strength, state.seed, ph.view(state, seat)))
    return state


def hint(view: ph.View) -> ph.CardSet:
    """The pass or the card that the strongest bot would choose, knowing only this view."""
    bot = _bot(list(STRENGTHS)[-1], None, view)
    passing = view.phase is ph.Phase.PASSING
    return ph.CardSet(bot.choose_pass(view) if passing else [bot.choose_card(view)])


def _bot(strength: str, seed: int | None, view: ph.View) -> bots.Bot:
    # A bot for each move, seeded by the moment: a resumed game goes on as it would have.
    moment = f"{seed} {view.hand_index} {view.phase} {len(view.tricks)} {view.seat}"
    return STRENGTHS[strength](random.Random(moment).getrandbits(64))
