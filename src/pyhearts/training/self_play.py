"""Hands that the network plays against itself, and what its other cards would have been worth."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from pyhearts.network.model import Network
from pyhearts.network.rollouts import BOLD, FORGETS_THE_PASS, Decisions, Floats, Ints, Rollouts
from pyhearts.training.branches import Branches, stops_after, worths
from pyhearts.training.players import MOST_TRICKS, Players, rated
from pyhearts.training.rewards import REWARD_WEIGHTS, outcomes
from pyhearts.training.tables import Group, dealt
from pyhearts.training.torch_network import fast

# Self-play alone seldom finds the moon, and so never learns to stop one. Bold seats are paid extra.
BOLD_SHARE = 0.04
_FORGETFUL_SHARE = 0.1
# How much of a value's target comes from what really followed, rather than from the next value.
TD_LAMBDA = 0.7
# A card is tried with the square root of its chance beside the favourite's, and at least this.
LEAST_TRIED = 0.06
_PASSES_TRIED = 0.2  # A pass has many more cards to try, and less hangs on each.
KEPT_FOR_THE_VALUE = 0.2  # Of the decisions where no other card is tried.


class Experience(NamedTuple):
    """A row for each decision that is kept, but for `cards` and `gains`."""

    situations: Tensor
    hidden_hands: Tensor
    cards: Tensor  # For each decision, the card that was played and then any that were tried.
    holders: Ints
    sizes: Ints  # The number of rows of `cards`.
    tables: Ints
    seats: Ints
    returns: Floats
    gains: Floats  # For each row of `cards`, its reward less that of the card that was played.


class _Step(NamedTuple):
    """A choice at each of some tables."""

    tables: Ints
    seats: Ints
    tricks_left: Ints
    values: Floats
    entropies: Floats
    kept: Ints
    rows: tuple[Any, ...]  # The first fields of `Experience`.
    branches: Branches


def self_play(
    network: Network,
    groups: Sequence[Group],
    rng: np.random.Generator,
    rival: Network | None = None,
    rival_seats: NDArray[np.bool_] | None = None,
) -> tuple[Experience, dict[str, float]]:
    """Plays a hand at each table. Some measures of the play come second.

    Args:
        network: It draws its cards from its policy, and learns.
        groups: The tables.
        rng: For the deals and the draws.
        rival: It plays its favourite cards, in the seats that `rival_seats` marks at each table.
    """
    tables = dealt(groups, rng, varied=True)
    players = Players(network, len(tables.games), rng, rival, rival_seats)
    bold = (rng.random(tables.styles.shape) < BOLD_SHARE) & ~players.rival_seats
    forgetful = (rng.random(bold.shape) < _FORGETFUL_SHARE) & ~players.rival_seats
    tables.styles[:] = BOLD * bold + FORGETS_THE_PASS * forgetful
    steps, picks = [], np.zeros((*bold.shape, MOST_TRICKS), np.int64)
    live = tables.advance(np.arange(len(bold)))
    while len(live):
        cards, theirs = np.empty_like(live), players.rival_seats[live, tables.turns(live)]
        cards[theirs] = players.cards(tables, live[theirs], live[theirs])
        if not theirs.all():
            cards[~theirs], step = _choose(players, tables, live[~theirs], rng)
            steps.append(step)
        is_pass = tables.is_passing(live)
        passers = live[is_pass], tables.turns(live[is_pass])
        picks[*passers, np.bitwise_count(tables.games["passes"][passers])] = cards[is_pass]
        live = tables.advance(live, cards)

    shot = tables.piles_and_shooters()[1][:, None] == np.arange(bold.shape[1])
    measures = {
        "entropy": float(np.concatenate([step.entropies for step in steps]).mean()),
        "moons": float((shot & ~bold).sum() / len(bold)),
    }
    return _experience(steps, tables, picks, players), measures


def _choose(
    players: Players, tables: Rollouts, live: Ints, rng: np.random.Generator
) -> tuple[Ints, _Step]:
    found, network = tables.describe(live, hidden=True), players.network
    summaries, logits = rated(network, found)
    chosen = players.draw(tables, live, live, found, logits)
    values = network.values(summaries, fast(found.hidden_hands)).numpy()[: len(live)]
    log_chances = logits - np.logaddexp.reduceat(logits, found.firsts)[found.owners]
    entropies = -np.add.reduceat(np.exp(log_chances) * log_chances, found.firsts)

    tried = _cards_to_try(found, logits, chosen, tables.is_passing(live), rng)
    sizes = 1 + np.bincount(owners := found.owners[tried], minlength=len(live))
    kept = np.flatnonzero((sizes > 1) | (rng.random(len(live)) < KEPT_FOR_THE_VALUE))
    card_rows = np.concatenate([chosen[kept], tried])
    card_rows = card_rows[np.argsort(found.owners[card_rows], kind="stable")]
    inputs = found.situations[kept], found.hidden_hands[kept], found.cards[card_rows]
    rows = (*(fast(each)[: len(each)] for each in inputs), found.holders[kept], sizes[kept])
    tricks_left, deals = tables.tricks_left(live), live[owners]
    stops = stops_after(tricks_left[owners])
    branches = Branches(deals, tables.games[deals], found.indexes[tried], stops)
    step = _Step(live, tables.turns(live), tricks_left, values, entropies, kept, rows, branches)
    return found.indexes[chosen], step


def _cards_to_try(
    found: Decisions,
    logits: Floats,
    chosen: Ints,
    is_pass: NDArray[np.bool_],
    rng: np.random.Generator,
) -> Ints:
    behind = logits - np.maximum.reduceat(logits, found.firsts)[found.owners]
    chances = np.exp(behind / 2).clip(LEAST_TRIED)
    chances[is_pass[found.owners]] *= _PASSES_TRIED
    chances[chosen] = 0
    return np.flatnonzero(rng.random(len(chances)) < chances)


def _experience(
    steps: Sequence[_Step], tables: Rollouts, picks: Ints, players: Players
) -> Experience:
    """Works back from the hand's end for the returns, and then plays the branches."""
    ahead, columns = outcomes(tables), []
    # By deal, seat and stop, what the cards that were played promised, judged as a branch is.
    promised = np.repeat((ahead @ REWARD_WEIGHTS)[..., None], MOST_TRICKS + 1, axis=2)
    for deals, seats, tricks_left, values, _, kept, rows, _ in reversed(steps):
        returns = ahead[deals, seats]
        ahead[deals, seats] = TD_LAMBDA * returns + (1 - TD_LAMBDA) * values
        stops_here = tricks_left[:, None] <= np.arange(MOST_TRICKS + 1)
        worth = (values @ REWARD_WEIGHTS)[:, None]
        promised[deals, seats] = np.where(stops_here, worth, promised[deals, seats])
        columns.append((*rows, deals[kept], seats[kept], returns[kept]))
    experience = Experience._make([*_joined(columns), None])
    branches = Branches._make(_joined([step.branches for step in reversed(steps)]))
    played = promised[branches.deals, branches.games["turn"], branches.stops]
    gains, was_tried = np.zeros(len(experience.cards), "f4"), np.ones(len(experience.cards), bool)
    was_tried[experience.sizes.cumsum() - experience.sizes] = False
    gains[was_tried] = worths(branches, tables, picks, players) - played
    return experience._replace(gains=gains)


def _joined(rows: Sequence[Sequence[Any]]) -> list[Any]:
    return [
        torch.cat(parts) if isinstance(parts[0], Tensor) else np.concatenate(parts)
        for parts in zip(*rows, strict=True)
    ]
