"""A league's ratings, by least squares, so that they allow for whom each bot has met."""

import math
from collections.abc import Mapping, Sequence
from functools import reduce

from pyhearts.arena.estimates import Estimate, Shape


def rate(deals: Sequence[Mapping[int, float]], bots: int) -> list[Estimate]:
    """The points a hand that each bot saves against the average bot.

    Each deal has the points a hand of each bot at its table. The model is that a bot's lead over
    its table is its rating less the table's mean rating. The variance is the sandwich estimate,
    with each deal as one cluster.
    """
    import numpy as np  # It is slow to load, and a bot's process does not need it.

    tables = np.array([list(deal) for deal in deals])
    points = np.array([list(deal.values()) for deal in deals])
    leads, size = points.mean(axis=1, keepdims=True) - points, tables.shape[1]
    normal = np.zeros((bots, bots))
    np.add.at(normal, (tables[:, :, None], tables[:, None, :]), np.eye(size) - 1 / size)
    inverse = np.linalg.pinv(normal, rtol=1e-9, hermitian=True)
    ratings = inverse @ np.bincount(tables.ravel(), leads.ravel(), bots)
    residuals = leads - ratings[tables] + ratings[tables].mean(axis=1, keepdims=True)

    observed = len(deals) * (size - 1)
    # Bots can be compared only if a chain of meetings joins them all.
    is_joined = np.linalg.matrix_rank(normal, rtol=1e-9, hermitian=True) == bots - 1
    scale = observed / (observed - bots + 1) if is_joined and observed >= bots else math.inf
    estimates = []
    for bot in range(bots):
        influence = (inverse[bot][tables] * residuals).sum(axis=1)
        # Rounded, so that bots that are exactly level come out so.
        rating, squares = (
            round(float(each), 12) + 0.0 for each in (ratings[bot], influence @ influence)
        )
        shape = reduce(Shape.plus, leads[tables == bot].tolist(), Shape())
        estimates.append(shape.estimate(rating, squares and squares * scale))
    return estimates
