"""Hands that the network plays against itself, and what each choice turned out to be worth."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

import pyhearts as ph
from pyhearts.bots.internal import win_chances
from pyhearts.network import MARGIN, POINTS_PER_VALUE, WIN_CHANCE, Network, rule_facts
from pyhearts.network.compiled import BOLD, FORGETS_THE_PASS, Decisions, Floats, Ints, Rollouts
from pyhearts.training.tables import Group, dealt
from pyhearts.training.torch_network import TorchNetwork, fast, padded

# Self-play alone seldom finds the moon, and so never learns to stop one. Bold seats are paid extra.
BOLD_SHARE, _BOLD_BONUS = 0.08, 40.0
_FORGETFUL_SHARE = 0.1
# How much of a choice's worth comes from what really followed, rather than from the next value.
GAE_LAMBDA = 0.6
# A reward weighs the two columns of a value. Early in a game, the chance of winning follows the
# margin, at about 0.4 of its size, so that together they are worth the margin.
WIN_CHANCE_SCALE = 4.0
_REWARD_WEIGHTS = np.array([0.6, 1.0], np.float32)
# A choice that the policy was sure of teaches little. It is kept with this chance at least, and
# surely once the other cards had this much of the policy between them.
LEAST_KEPT, _DOUBT_TO_KEEP = 0.25, 0.3


class Experience(NamedTuple):
    """A row for each decision that is kept, but for `cards`, which has one for each choice."""

    situations: Tensor
    hidden_hands: Tensor
    cards: Tensor
    holders: Ints
    sizes: Ints  # The number of rows of `cards`.
    chosen: Ints  # Which of those.
    log_chances: Floats
    weights: Floats  # How many decisions like it this one stands for.
    tables: Ints
    seats: Ints
    returns: Floats
    advantages: Floats


class _Step(NamedTuple):
    tables: Ints
    seats: Ints
    values: Floats
    kept: Ints
    rows: tuple[Tensor | NDArray[np.generic], ...]  # The first fields of `Experience`.


def self_play(
    network: Network,
    groups: Sequence[Group],
    rng: np.random.Generator,
    rival: Network | None = None,
    rival_seats: NDArray[np.bool_] | None = None,
) -> tuple[Experience, float]:
    """Plays a hand at each table. The share with a moon by a seat that is not bold comes second.

    Args:
        network: It draws its cards from its policy, and learns.
        groups: The tables.
        rng: For the deals and the draws.
        rival: It plays its favourite cards, in the seats that `rival_seats` marks at each table.
    """
    tables = dealt(groups, rng, varied=True)
    bold = rng.random(tables.styles.shape) < BOLD_SHARE
    if rival_seats is not None:
        bold &= ~rival_seats
    tables.styles[:] = BOLD * bold + FORGETS_THE_PASS * (rng.random(bold.shape) < _FORGETFUL_SHARE)
    learner, other = TorchNetwork(network.weights), TorchNetwork((rival or network).weights)
    steps, live = [], tables.advance(np.arange(len(bold)))
    while len(live):
        cards, theirs = np.empty_like(live), np.zeros(len(live), bool)
        if rival_seats is not None:
            theirs = rival_seats[live, tables.turns(live)]
            if theirs.any():
                found = tables.describe(live[theirs])
                cards[theirs] = found.indexes[found.highest(_logits(other, found))]
        if not theirs.all():
            cards[~theirs], step = _choose(learner, tables, live[~theirs], rng)
            steps.append(step)
        live = tables.advance(live, cards)

    shot = tables.piles_and_shooters()[1][:, None] == np.arange(bold.shape[1])
    rewards = _rewards(tables, groups)
    rewards[..., MARGIN] += _BOLD_BONUS / POINTS_PER_VALUE * (shot & bold)
    return _experience(steps, rewards), float((shot & ~bold).sum() / len(bold))


def duel(network: Network, rival: Network, rules: ph.Rules, deals: int, seed: int = 0) -> Floats:
    """For each duplicate deal, the points a hand that `network` gains on `rival`.

    It has half of the sides, rounded down, and each deal is played in every rotation of the seats.
    """
    sides, margins = rules.teams or rules.players, []
    for rotation in range(sides):
        tables = dealt([Group(rules, deals)], np.random.default_rng(seed), varied=False)
        ours = (np.arange(rules.players) - rotation) % sides < sides // 2
        live = tables.advance(np.arange(deals))
        while len(live):
            cards, own = np.empty_like(live), ours[tables.turns(live)]
            for player, rows in (network, own), (rival, ~own):
                if rows.any():
                    cards[rows] = tables.describe(live[rows]).favourites(player)
            live = tables.advance(live, cards)
        scores = tables.scores[:, : rules.players]
        margins.append(scores[:, ~ours].mean(axis=1) - scores[:, ours].mean(axis=1))
    return np.asarray(np.mean(margins, axis=0), np.float32)


def _logits(network: TorchNetwork, found: Decisions) -> Floats:
    summaries = network.summarise(fast(found.situations))
    logits = network.logits(summaries, fast(found.cards), padded(found.owners))
    return np.asarray(logits[: len(found.cards)])


def _choose(
    network: TorchNetwork, tables: Rollouts, live: Ints, rng: np.random.Generator
) -> tuple[Ints, _Step]:
    found = tables.describe(live, hidden=True)
    situations, hidden_hands, cards = map(fast, (found.situations, found.hidden_hands, found.cards))
    summaries = network.summarise(situations)
    logits = network.logits(summaries, cards, padded(found.owners)).numpy()[: len(found.cards)]
    chosen = found.highest(logits + rng.gumbel(size=len(logits)))  # A draw from the softmax.
    log_chances = logits[chosen] - np.logaddexp.reduceat(logits, found.firsts)

    keep = ((1 - np.exp(log_chances)) / _DOUBT_TO_KEEP).clip(LEAST_KEPT, 1)
    is_kept = rng.random(len(live)) < keep
    kept = np.flatnonzero(is_kept)
    rows = (
        network.rows(situations, kept),
        network.rows(hidden_hands, kept),
        network.rows(cards, np.flatnonzero(is_kept[found.owners])),
        found.holders[kept],
        np.bincount(found.owners)[kept],
        (chosen - found.firsts)[kept],
        log_chances[kept],
        1 / keep[kept],
    )
    values = network.values(summaries, hidden_hands).numpy()[: len(live)]
    return found.indexes[chosen], _Step(live, tables.turns(live), values, kept, rows)


def _rewards(tables: Rollouts, groups: Sequence[Group]) -> Floats:
    """By table and seat, the two columns of a value, as the hand turned out."""
    rewards, first = np.zeros((*tables.styles.shape, 2), np.float32), 0
    for rules, size in groups:
        rows, players, sides = (
            slice(first, first + size),
            rules.players,
            rules.teams or rules.players,
        )
        games, scores = tables.games[rows], tables.scores[rows, :players]
        margins = (scores[:, :sides].sum(axis=1, keepdims=True) - scores) / (sides - 1) - scores
        before = win_chances(rules, games["totals_before"][:, :players], games["hand_index"])
        after = win_chances(rules, games["totals"][:, :players], games["hand_index"] + 1)
        rewards[rows, :players, MARGIN] = margins * rule_facts(rules).scale / POINTS_PER_VALUE
        rewards[rows, :players, WIN_CHANCE] = WIN_CHANCE_SCALE * (after - before)
        first += size
    return rewards


def _experience(steps: Sequence[_Step], ahead: Floats) -> Experience:
    """Works back from the rewards, by generalised advantage estimation."""
    columns = []
    for tables, seats, values, kept, rows in reversed(steps):
        returns = ahead[tables, seats]
        ahead[tables, seats] = GAE_LAMBDA * returns + (1 - GAE_LAMBDA) * values
        advantages = (returns - values) @ _REWARD_WEIGHTS
        columns.append((*rows, tables[kept], seats[kept], returns[kept], advantages[kept]))
    return Experience._make(
        torch.cat(parts) if isinstance(parts[0], Tensor) else np.concatenate(parts)
        for parts in zip(*columns, strict=True)
    )
