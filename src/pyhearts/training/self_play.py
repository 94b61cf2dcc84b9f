"""Hands that the network plays against itself, and what its other cards would have been worth.

A branch tries a card that was not played, in the same deal.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from pyhearts.network.information_set import rule_facts
from pyhearts.network.model import MARGIN, POINTS_PER_VALUE, WIN_CHANCE, Network
from pyhearts.network.rollouts import BOLD, FORGETS_THE_PASS, Decisions, Floats, Ints, Rollouts
from pyhearts.search.utility import win_chances
from pyhearts.training.tables import Group, dealt
from pyhearts.training.torch_network import TorchNetwork, as_fast_tensor, padded

# Self-play alone seldom finds the moon, and so never learns to stop one. Bold seats are paid extra.
BOLD_SHARE = 0.04
FORGETFUL_SHARE = 0.1
# How much of a value's target comes from what really followed, rather than from the next value.
TD_LAMBDA = 0.7
# A card is tried with the square root of its chance beside the favourite's, and at least this.
_LEAST_TRIED = 0.06
_PASSES_TRIED = 0.2  # A pass has many more cards to try, and less hangs on each.
KEPT_FOR_THE_VALUE = 0.2  # Of the decisions where no other card is tried.

_MOST_TRICKS = 17
_TEMPERATURE = 0.6  # Below 1, since cards that the policy doubts get their trial in a branch.

# A branch goes on for this many tricks, and the network's value stands for the rest of the hand.
# If that would leave only a few tricks, which hold few choices, it is played to the end.
_HORIZON = 2
_FEW_TRICKS = 3
_BRANCHES_AT_ONCE = 2048

WIN_CHANCE_SCALE = 4.0
# A reward weighs the two columns of a value. Early in a game, the chance of winning follows the
# margin, at about 0.4 of its size, so that together they are worth the margin.
REWARD_WEIGHTS = np.array([0.6, 1.0], np.float32)
_BOLD_BONUS = 40.0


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


class Branches(NamedTuple):
    """A row for each card to try."""

    deals: Ints
    games: NDArray[Any]  # As it stood before the card.
    cards: Ints
    stops: Ints  # It stops at the seat's first choice with so many tricks left, or fewer.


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


class Players:
    """The network in every seat, at a number of deals. It draws its cards from its policy.

    The luck of the draw is fixed for each deal, trick and card. So two lines of play from one deal
    differ only by what follows from the card at which they part.
    """

    def __init__(self, network: Network, deals: int, rng: np.random.Generator) -> None:
        self.network = TorchNetwork(Network(network.weights))  # Without any for endings.
        self._luck = _TEMPERATURE * rng.gumbel(size=(deals, _MOST_TRICKS + 1, 52)).astype(
            np.float32
        )

    def draw(
        self, tables: Rollouts, live: Ints, deals: Ints, found: Decisions, logits: Floats
    ) -> Ints:
        """A row of `found.cards` for each live table, drawn from the softmax of the logits."""
        stages = np.where(tables.is_passing(live), 0, tables.tricks_left(live))
        luck = self._luck[deals[found.owners], stages[found.owners], found.indexes]
        return found.highest(logits + luck)

    def cards(self, tables: Rollouts, live: Ints, deals: Ints) -> Ints:
        """The card of the seat in turn at each live table. `deals` says which deal each is."""
        found = tables.describe(live)
        logits = self.network.rate(found.situations, found.cards, found.owners)
        return found.indexes[self.draw(tables, live, deals, found, logits)]


def self_play(
    network: Network, groups: Sequence[Group], rng: np.random.Generator
) -> tuple[Experience, dict[str, float]]:
    """Plays a hand at each table. Some measures of the play come second."""
    tables = dealt(groups, rng, varied=True)
    players = Players(network, len(tables.games), rng)
    bold = rng.random(tables.styles.shape) < BOLD_SHARE
    forgetful = rng.random(bold.shape) < FORGETFUL_SHARE
    tables.styles[:] = BOLD * bold + FORGETS_THE_PASS * forgetful
    steps = []
    picks = np.zeros((*bold.shape, _MOST_TRICKS), np.int64)
    live = tables.advance(np.arange(len(bold)))
    while len(live):
        cards, step = _choose(players, tables, live, rng)
        steps.append(step)
        is_pass = tables.is_passing(live)
        passing = live[is_pass]
        picks[passing, *_next_picks(tables, passing)] = cards[is_pass]
        live = tables.advance(live, cards)

    measures = {
        "entropy": float(np.concatenate([step.entropies for step in steps]).mean()),
        "moons": float((_shot_the_moon(tables) & ~bold).sum() / len(bold)),
    }
    return _experience(steps, tables, picks, players), measures


def _choose(
    players: Players, tables: Rollouts, live: Ints, rng: np.random.Generator
) -> tuple[Ints, _Step]:
    found = tables.describe(live, hidden=True)
    network = players.network
    summaries = network.summarise(as_fast_tensor(found.situations))
    logits = network.logits(summaries, as_fast_tensor(found.cards), padded(found.owners))
    logits = logits.numpy()[: len(found.cards)]
    chosen = players.draw(tables, live, live, found, logits)
    values = network.values(summaries, as_fast_tensor(found.hidden_hands)).numpy()[: len(live)]
    log_chances = logits - np.logaddexp.reduceat(logits, found.firsts)[found.owners]
    entropies = -np.add.reduceat(np.exp(log_chances) * log_chances, found.firsts)

    tried = _cards_to_try(found, logits, chosen, tables.is_passing(live), rng)
    owners = found.owners[tried]
    sizes = 1 + np.bincount(owners, minlength=len(live))
    kept = np.flatnonzero((sizes > 1) | (rng.random(len(live)) < KEPT_FOR_THE_VALUE))
    card_rows = np.concatenate([chosen[kept], tried])
    card_rows = card_rows[np.argsort(found.owners[card_rows], kind="stable")]
    inputs = found.situations[kept], found.hidden_hands[kept], found.cards[card_rows]
    rows = (
        *(as_fast_tensor(each)[: len(each)] for each in inputs),
        found.holders[kept],
        sizes[kept],
    )
    tricks_left = tables.tricks_left(live)
    deals = live[owners]
    stops = _stops_after(tricks_left[owners])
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
    chances = np.exp(behind / 2).clip(_LEAST_TRIED)
    chances[is_pass[found.owners]] *= _PASSES_TRIED
    chances[chosen] = 0
    return np.flatnonzero(rng.random(len(chances)) < chances)


def _experience(
    steps: Sequence[_Step], tables: Rollouts, picks: Ints, players: Players
) -> Experience:
    """Works back from the hand's end for the returns, and then plays the branches."""
    ahead = _outcomes(tables)
    columns = []
    # By deal, seat and stop, what the cards that were played promised, judged as a branch is.
    promised = np.repeat((ahead @ REWARD_WEIGHTS)[..., None], _MOST_TRICKS + 1, axis=2)
    for deals, seats, tricks_left, values, _, kept, rows, _ in reversed(steps):
        returns = ahead[deals, seats]
        ahead[deals, seats] = TD_LAMBDA * returns + (1 - TD_LAMBDA) * values
        stops_here = tricks_left[:, None] <= np.arange(_MOST_TRICKS + 1)
        worth = (values @ REWARD_WEIGHTS)[:, None]
        promised[deals, seats] = np.where(stops_here, worth, promised[deals, seats])
        columns.append((*rows, deals[kept], seats[kept], returns[kept]))
    experience = Experience._make([*joined(columns), None])
    branches = Branches._make(joined([step.branches for step in reversed(steps)]))
    played = promised[branches.deals, branches.games["turn"], branches.stops]
    gains = np.zeros(len(experience.cards), "f4")
    was_tried = np.ones(len(experience.cards), bool)
    was_tried[experience.sizes.cumsum() - experience.sizes] = False
    gains[was_tried] = worths(branches, tables, picks, players) - played
    return experience._replace(gains=gains)


def joined(rows: Sequence[Sequence[Any]]) -> list[Any]:
    return [
        torch.cat(parts) if isinstance(parts[0], Tensor) else np.concatenate(parts)
        for parts in zip(*rows, strict=True)
    ]


def _stops_after(tricks_left: Ints) -> Ints:
    return np.where(tricks_left - _HORIZON > _FEW_TRICKS, tricks_left - _HORIZON, 0)


def worths(branches: Branches, main_line: Rollouts, picks: Ints, players: Players) -> Floats:
    """The reward that each branch promises to the seat that began it.

    Args:
        branches: The cards to try.
        main_line: The deals.
        picks: By deal and seat, the cards that it picked for its pass there, in order.
        players: Who plays on.
    """
    # In the order of the deals, so that few rule sets meet and small tables have short rows.
    order = np.argsort(branches.deals, kind="stable")
    found = np.empty(len(branches.deals), "f4")
    for first in range(0, len(order), _BRANCHES_AT_ONCE):
        rows = order[first : first + _BRANCHES_AT_ONCE]
        some = Branches._make(column[rows] for column in branches)
        found[rows] = _play_on(some, main_line.with_games(some.deals, some.games), picks, players)
    return found


def _play_on(branches: Branches, tables: Rollouts, picks: Ints, players: Players) -> Floats:
    everyone = np.arange(len(branches.deals))
    seats = tables.turns(everyone)
    has_stopped = np.zeros(len(everyone), bool)
    live = tables.advance(everyone, branches.cards)
    while True:
        is_own = tables.turns(live) == seats[live]
        has_stopped[live] = is_own & (tables.tricks_left(live) <= branches.stops[live])
        live = live[~has_stopped[live]]
        if not len(live):
            break
        # The other seats cannot see this one's pass, so they pass as they did.
        repeats = tables.is_passing(live) & (tables.turns(live) != seats[live])
        deals = branches.deals[live]
        cards = np.empty_like(live)
        cards[repeats] = picks[deals[repeats], *_next_picks(tables, live[repeats])]
        if not repeats.all():
            cards[~repeats] = players.cards(tables, live[~repeats], deals[~repeats])
        live = tables.advance(live, cards)
    values = _outcomes(tables)[everyone, seats]
    stopped = np.flatnonzero(has_stopped)
    if len(stopped):
        found = tables.describe(stopped, policy=False, hidden=True)
        summaries = players.network.summarise(as_fast_tensor(found.situations))
        estimates = players.network.values(summaries, as_fast_tensor(found.hidden_hands))
        values[stopped] = estimates[: len(stopped)]
    return values @ REWARD_WEIGHTS


def _next_picks(tables: Rollouts, passing: Ints) -> tuple[Ints, Ints]:
    """At each of these tables, the seat that is passing, and how many cards it has picked."""
    seats = tables.turns(passing)
    return seats, np.bitwise_count(tables.games["passes"][passing, seats])


def _outcomes(tables: Rollouts) -> Floats:
    """By table and seat, the two columns of a value. They mean nothing until the hand is over."""
    values = np.zeros((*tables.styles.shape, 2), np.float32)
    all_scores = tables.scores
    for number, rules in enumerate(tables.rule_sets):
        rows = np.flatnonzero(tables.rule_numbers == number)
        players = rules.players
        games = tables.games[rows]
        scores = all_scores[rows, :players]
        sides = len(rules._sides)
        margins = (scores[:, :sides].sum(axis=1, keepdims=True) - scores) / (sides - 1) - scores
        before = win_chances(rules, games["totals_before"][:, :players], games["hand_index"])
        after = win_chances(rules, games["totals"][:, :players], games["hand_index"] + 1)
        values[rows, :players, MARGIN] = margins * rule_facts(rules).scale / POINTS_PER_VALUE
        values[rows, :players, WIN_CHANCE] = WIN_CHANCE_SCALE * (after - before)
    is_bold = (tables.styles & BOLD) != 0
    values[..., MARGIN] += _BOLD_BONUS / POINTS_PER_VALUE * (_shot_the_moon(tables) & is_bold)
    return values


def rewards(tables: Rollouts) -> Floats:
    """By table and seat, once the hand is over."""
    return _outcomes(tables) @ REWARD_WEIGHTS


def _shot_the_moon(tables: Rollouts) -> NDArray[np.bool_]:
    """By table and seat."""
    _, shooters = tables.piles_and_shooters()
    shot: NDArray[np.bool_] = shooters[:, None] == np.arange(tables.styles.shape[1])
    return shot
