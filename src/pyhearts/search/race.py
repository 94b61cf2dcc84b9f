"""Finds a seat's best move, by racing candidates on the same deals."""

import random
from collections.abc import Sequence
from functools import cache
from math import ceil

import attrs
import numpy as np

import pyhearts as ph
from pyhearts.core.moves import Choice
from pyhearts.network.model import Network
from pyhearts.network.weights import load_network
from pyhearts.search.endings import ExactPlayouts, is_ending
from pyhearts.search.network_playouts import NetworkPlayouts
from pyhearts.search.playouts import Candidate, Deadline, MoonPlayouts, Playouts
from pyhearts.search.quick_playouts import QuickPlayouts

_ROUNDS = 4
# After each round, a candidate drops out if it is this many standard errors behind the best.
_ERRORS_TO_DROP = 1.5
# So does the worse half of the field, as long as this many are left.
_FINALISTS = 5
_FIRST_DEALS = 4  # Against a deadline, a round has at least so many.
# A prior settles what the playouts cannot. One logit counts for this share of their standard
# deviation.
_PRIOR_WEIGHT = 0.014
_ONE_HAND = ph.Rules(max_hands=1)  # A search of it also has the game's end to weigh.


def playouts_for(
    view: ph.View, rng: random.Random, network: Network | None = None, horizon: int | None = None
) -> Playouts:
    """The truest way to play this seat's moves out. `horizon` is for `NetworkPlayouts`."""
    if view.phase is ph.Phase.MOON_CHOICE:
        return MoonPlayouts(view, rng)
    if is_ending(view):
        return ExactPlayouts(view, rng, network)
    if network is None:
        return QuickPlayouts(view, rng)
    return NetworkPlayouts(view, rng, network, horizon)


def race(
    playouts: Playouts,
    candidates: Sequence[Candidate],
    budget: int,
    deadline: Deadline,
    indifference: float = 0,
) -> list[Choice]:
    """The candidates' moves, the best first, from up to `budget` playouts and at least one each.

    A candidate drops out once it is unlikely to beat the best by more than `indifference` points.
    """
    priors = np.array([each.prior for each in candidates])
    merits = np.zeros(len(candidates))
    rounds_run = np.zeros(len(candidates))
    alive = np.arange(len(candidates))
    worths = np.empty((len(alive), 0))
    for rounds_left in range(_ROUNDS, 0, -1):
        if len(alive) == 1 or not playouts.has_time(deadline):
            break
        count = max(budget // (_ROUNDS * len(alive)), 1)
        field = [candidates[int(number)] for number in alive]
        played = playouts.try_out(field, count, deadline.share(1 / rounds_left), _FIRST_DEALS)
        worths = np.hstack([worths, played.worths])
        merits[alive] = worths.mean(axis=1) + _PRIOR_WEIGHT * worths.std() * priors[alive]
        rounds_run[alive] += 1

        order = np.argsort(-merits[alive], kind="stable")
        errors = (worths - worths[order[0]]).std(axis=1) / worths.shape[1] ** 0.5
        stays = merits[alive].max() + indifference - merits[alive] <= _ERRORS_TO_DROP * errors
        stays[order[0]] = True
        stays[order[max(ceil(len(alive) / 2), _FINALISTS) :]] = False
        alive = alive[stays]
        worths = worths[stays]
    ranked = np.lexsort((-merits, -rounds_run))
    return list(dict.fromkeys(candidates[number].choice for number in ranked))


def compile_search() -> None:
    """All that the bots and the values of moves need."""
    compile_network_search()
    compile_quick_search()


@cache
def compile_quick_search() -> None:
    """A tiny search of each kind that needs no network, so that no move waits for the compiler."""
    ending = state = ph.new_game(_ONE_HAND, seed=0)
    while len(ending.tricks) < _ONE_HAND.hand_size - 1:
        view = ph.view(ending, ending.waiting_for[0])
        ending = ph.apply_move(ending, next(ph.available_moves(view)))
    for each in state, ending:
        _try_once(playouts_for(ph.view(each, each.waiting_for[0]), random.Random(0)))


@cache
def compile_network_search() -> None:
    state = ph.new_game(attrs.evolve(_ONE_HAND, pass_cycle=(0,)), seed=0)
    view = ph.view(state, state.waiting_for[0])
    _try_once(NetworkPlayouts(view, random.Random(0), load_network(None)))


def _try_once(playouts: Playouts) -> None:
    playouts.play(playouts.shortlist(ph.legal_moves(playouts.view))[:1], playouts.deals(1))
