"""Hands that the network plays against itself, and what each choice turned out to be worth."""

from typing import NamedTuple

import numpy as np

import pyhearts as ph
from pyhearts.fast import internal as engine
from pyhearts.network.information_set import PLAYERS
from pyhearts.network.layers import POINTS_PER_VALUE, Network
from pyhearts.network.rollouts import (
    BOLD,
    FORGETS_THE_PASS,
    Decisions,
    Floats,
    Ints,
    Rollouts,
    by_decision,
    draw_slots,
)

_WINDOWS = ph.Rules()
# Self-play alone seldom finds the moon, and so never learns to stop one. Bold seats are paid extra.
_BOLD_SHARE, _BOLD_BONUS = 0.15, 40.0
_FORGETFUL_SHARE = 0.15
# How much of a choice's worth comes from what really followed, rather than from the next value.
_GAE_LAMBDA = 0.6


class Experience(NamedTuple):
    decisions: Decisions
    chosen: Ints  # Slots.
    log_chances: Floats
    advantages: Floats
    returns: Floats
    moons: float  # The share of hands in which a seat that is not bold shot one.


def self_play(network: Network, hands: int, rng: np.random.Generator) -> Experience:
    bold = rng.random((hands, PLAYERS)) < _BOLD_SHARE
    forgetful = rng.random((hands, PLAYERS)) < _FORGETFUL_SHARE
    tables = _dealt(rng.integers(2**63, size=hands), BOLD * bold + FORGETS_THE_PASS * forgetful)
    steps, live = [], np.arange(hands)
    while len(live := (found := tables.decisions(live)).tables):
        summaries = network.summarise(found.situations)
        slots, chances = draw_slots(by_decision(found, network, summaries), rng)
        steps.append((found, slots, np.log(chances), network.values(summaries, found.secrets)))
        tables.choose(found, slots)

    scores = -tables.rewards
    others = (scores.sum(axis=1, keepdims=True) - scores) / (PLAYERS - 1)
    shot = tables.shooters()[:, None] == np.arange(PLAYERS)
    ahead = (others - scores + _BOLD_BONUS * (shot & bold)) / POINTS_PER_VALUE
    returns = []
    for found, _, _, values in reversed(steps):
        returns.append(later := ahead[found.tables, found.seats])
        ahead[found.tables, found.seats] = _GAE_LAMBDA * later + (1 - _GAE_LAMBDA) * values

    decisions, chosen, chance_logs, predicted = zip(*steps, strict=True)
    targets = np.concatenate(returns[::-1], dtype=np.float32)
    return Experience(
        _joined(decisions),
        np.concatenate(chosen),
        np.concatenate(chance_logs),
        targets - np.concatenate(predicted),
        targets,
        float((shot & ~bold).sum() / hands),
    )


def duel(network: Network, rival: Network, deals: int) -> float:
    """How many points a hand `network` gains on `rival`, two seats against two, on fixed deals."""
    margins = []
    for seating in (0, 1), (2, 3), (0, 2), (1, 3):
        tables = _dealt(np.arange(deals) << 32, np.zeros((deals, PLAYERS), np.int64))
        ours, live = np.isin(range(PLAYERS), seating), np.arange(deals)
        while len(live := (found := tables.decisions(live)).tables):
            own, rivals = (
                by_decision(found, each, each.summarise(found.situations)).argmax(axis=1)
                for each in (network, rival)
            )
            tables.choose(found, np.where(ours[found.seats], own, rivals))
        margins.append(tables.rewards[:, ours].mean() - tables.rewards[:, ~ours].mean())
    return float(np.mean(margins))


def _dealt(keys: Ints, styles: Ints) -> Rollouts:
    records, hands = np.zeros(len(keys), engine.GAME), len(keys)
    records["key"], records["hand_index"] = keys, np.arange(hands) % PLAYERS
    tables = Rollouts(_WINDOWS, records, styles)
    engine.deal(tables.rules, records, np.ones(hands, np.bool_), np.zeros(hands, np.bool_))
    return tables


def _joined(steps: tuple[Decisions, ...]) -> Decisions:
    firsts = np.cumsum([0, *(len(found.tables) for found in steps[:-1])])
    moved = [step._replace(owners=step.owners + at) for step, at in zip(steps, firsts, strict=True)]
    return Decisions(*map(np.concatenate, zip(*moved, strict=True)))
