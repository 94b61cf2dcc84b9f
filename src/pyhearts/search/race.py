"""Finds a seat's best move, by racing candidates on the same deals."""

import random
from collections.abc import Sequence
from math import ceil

import numpy as np

import pyhearts as ph
from pyhearts.network.model import Network
from pyhearts.search.endings import ExactPlayouts, is_ending
from pyhearts.search.network_playouts import NetworkPlayouts
from pyhearts.search.playouts import Candidate, Choice, MoonPlayouts, Playouts
from pyhearts.search.quick_playouts import QuickPlayouts

_ROUNDS = 4
# After each round, a candidate drops out if it is this many standard errors behind the best.
_ERRORS_TO_DROP = 1.5
# So does the worse half of the field, as long as this many are left.
_FINALISTS = 5
# A prior settles what the playouts cannot. One logit counts for this share of their standard
# deviation.
_PRIOR_WEIGHT = 0.014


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


def race(playouts: Playouts, candidates: Sequence[Candidate], budget: int) -> list[Choice]:
    """The candidates' moves, the best first, from up to `budget` playouts and at least one each."""
    priors = np.array([each.prior for each in candidates])
    merits = np.zeros(len(candidates))
    rounds_run = np.zeros(len(candidates))
    alive = np.arange(len(candidates))
    worths = np.empty((len(alive), 0))
    deals = playouts.deals(budget // 2 + _ROUNDS)  # Enough for two to run in every round.
    for _ in range(_ROUNDS):
        if len(alive) == 1:
            break
        count = max(budget // (_ROUNDS * len(alive)), 1)
        played = playouts.play([candidates[int(number)] for number in alive], deals[:count])
        deals = deals[count:]
        worths = np.hstack([worths, played.worths])
        merits[alive] = worths.mean(axis=1) + _PRIOR_WEIGHT * worths.std() * priors[alive]
        rounds_run[alive] += 1

        order = np.argsort(-merits[alive], kind="stable")
        errors = (worths - worths[order[0]]).std(axis=1) / worths.shape[1] ** 0.5
        stays = merits[alive].max() - merits[alive] <= _ERRORS_TO_DROP * errors
        stays[order[max(ceil(len(alive) / 2), _FINALISTS) :]] = False
        alive = alive[stays]
        worths = worths[stays]
    ranked = np.lexsort((-merits, -rounds_run))
    return list(dict.fromkeys(candidates[number].choice for number in ranked))
