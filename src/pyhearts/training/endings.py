"""Trains the network for endings: every late card is played out, and learnt from many times.

Late mistakes are rare and large, and one deal says little about a card. So it takes millions of
endings, which are kept as their cards alone, since the network's inputs are fifty times as large.
"""

from collections import deque
from functools import partial
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from pyhearts.core.cards import QUEEN
from pyhearts.core.positions import cards_that_count
from pyhearts.fast.position import Position
from pyhearts.network.model import ENDING_TRICKS, POLICY_LAYERS, Network
from pyhearts.network.rollouts import FORGETS_THE_PASS, Floats, Ints, Rollouts
from pyhearts.training.learner import WIDTHS, pushes_on, widened
from pyhearts.training.self_play import FORGETFUL_SHARE, joined, rewards
from pyhearts.training.torch_network import TorchNetwork, as_fast_tensor, padded

ENDING_WIDTHS = WIDTHS | {"card": 192, "policy": 128}
REPLAYS = 5  # Of earlier rounds, for each new one.
_MOST_ROUNDS_KEPT = 2000  # About 3 GB.
_TEMPERATURE = 0.4
# Of the endings in which nobody can shoot, these shares are kept. Less hangs on them.
_KEPT_WITH_THE_QUEEN, _KEPT_WITHOUT_HER = 0.6, 0.25
_KEPT_IF_ALL_ARE_LEVEL = 0.3
_PAIR_TEMPERATURE = 2.0


class Endings(NamedTuple):
    """The last tricks of some hands."""

    tables: Rollouts  # As each stood before them.
    cards: list[NDArray[np.int8]]  # For each step, the card played at each table that had a choice.
    rewards: NDArray[np.float16]  # For each card that could have been played, in the same order.


class Choices(NamedTuple):
    """A row for each decision, but for `cards` and `rewards`."""

    situations: Tensor
    cards: Tensor
    sizes: Ints  # The number of rows of `cards`.
    rewards: Floats
    weights: Floats


def new_ending_network(network: Network, rng: np.random.Generator) -> Network:
    """A wider copy of the layers that choose a card, which plays the same."""
    weights = widened(network, rng, ENDING_WIDTHS).weights
    return Network({k: w for k, w in weights.items() if k.removesuffix("_bias") in POLICY_LAYERS})


class Replays:
    """The latest rounds. Each is drawn once, in a random order, before any is drawn again."""

    def __init__(self) -> None:
        self._kept: deque[Endings] = deque(maxlen=_MOST_ROUNDS_KEPT)
        self._due: list[Endings] = []

    def add(self, endings: Endings) -> None:
        self._kept.append(endings)

    def draw(self, rng: np.random.Generator) -> Endings:
        if not self._due:
            kept = list(self._kept)
            self._due = [kept[number] for number in rng.permutation(len(kept))]
        return self._due.pop()


def play_endings(network: Network, tables: Rollouts, rng: np.random.Generator) -> Endings:
    """Plays the hand at each table. In its last tricks, each other card is played out as well."""
    player = TorchNetwork(network)
    start = _to_the_endings(player, tables, rng)
    tables, live = _begun(start)
    played = []
    tried = []
    while len(live := _with_a_stake(tables, live)):
        found = tables.describe(live)
        chosen = tables.favourites(live, player, partial(rng.gumbel, 0, _TEMPERATURE))
        is_other = found.indexes != chosen[found.owners]
        deals = live[found.owners]
        others = tables.games[deals[is_other]], found.indexes[is_other]
        tried.append((deals, tables.turns(deals), is_other, *others))
        played.append(chosen.astype(np.int8))
        live = tables.advance(live, chosen)
    deals, seats, is_other, games, cards = joined(tried)
    worths = _played_out(player, tables, tables.advance(np.arange(len(tables.games))))[deals, seats]
    branches = tables.with_games(deals[is_other], games)
    each = np.arange(len(games))
    ends = _played_out(player, branches, branches.advance(each, cards))
    worths[is_other] = ends[each, seats[is_other]]
    return Endings(start, played, worths.astype(np.float16))


def choices_in(endings: Endings, rng: np.random.Generator) -> Choices:
    """The network's inputs, from playing the endings again."""
    tables, live = _begun(endings.tables)
    rows = []
    for cards in endings.cards:
        live = _with_a_stake(tables, live)
        found = tables.describe(live)
        inputs = (as_fast_tensor(each)[: len(each)] for each in (found.situations, found.cards))
        rows.append((*inputs, np.bincount(found.owners)))
        live = tables.advance(live, cards.astype(np.int64))
    situations, card_rows, sizes = joined(rows)
    worths = endings.rewards.astype(np.float32)
    firsts = sizes.cumsum() - sizes
    is_level = np.maximum.reduceat(worths, firsts) == np.minimum.reduceat(worths, firsts)
    # A few of the decisions that made no difference stand for them all, which saves time.
    is_kept = ~is_level | (rng.random(len(sizes)) < _KEPT_IF_ALL_ARE_LEVEL)
    weights = np.where(is_level, 1 / _KEPT_IF_ALL_ARE_LEVEL, 1).astype(np.float32)
    of_kept = np.repeat(is_kept, sizes)
    kept = situations[is_kept], card_rows[of_kept], sizes[is_kept], worths[of_kept]
    return Choices(*kept, weights[is_kept])


def ending_losses(network: TorchNetwork, choices: Choices, rows: Ints) -> dict[str, Tensor]:
    """Each pair of a decision's cards counts, the more so if the policy likes either."""
    sizes = choices.sizes[rows]
    owners = np.repeat(np.arange(len(rows)), sizes)
    firsts = sizes.cumsum() - sizes
    places = np.arange(len(owners)) - firsts[owners]
    card_rows = (choices.sizes.cumsum() - choices.sizes)[rows][owners] + places
    summaries = network.summarise(network.rows(choices.situations, padded(rows)))
    cards = network.rows(choices.cards, padded(card_rows))
    logits = network.logits(summaries, cards, padded(owners))[: len(owners)]

    tempered = logits.detach().numpy() / _PAIR_TEMPERATURE
    chances = np.exp(tempered - np.logaddexp.reduceat(tempered, firsts)[owners])
    later = np.repeat(np.arange(len(owners)), places)
    earlier = later - 1 - (np.arange(len(later)) - np.repeat(places.cumsum() - places, places))
    weights = (chances[later] + chances[earlier]) * choices.weights[rows][owners[later]]
    worths = choices.rewards[card_rows]
    leads = network.rows(logits, later) - network.rows(logits, earlier)
    gains = torch.from_numpy(worths[later] - worths[earlier])
    return {"policy": pushes_on(leads, gains, torch.from_numpy(weights)) / len(rows)}


def _to_the_endings(player: TorchNetwork, tables: Rollouts, rng: np.random.Generator) -> Rollouts:
    """Plays up to the last tricks, and keeps the tables that are worth the time."""
    tables.styles[:] = FORGETS_THE_PASS * (rng.random(tables.styles.shape) < FORGETFUL_SHARE)
    everyone = np.arange(len(tables.games))
    live = tables.advance(everyone)
    noise = partial(rng.gumbel, 0, _TEMPERATURE)
    while len(live := live[tables.tricks_left(live) > ENDING_TRICKS]):
        live = tables.advance(live, tables.favourites(live, player, noise))
    live = tables.advance(everyone)
    piles, _ = tables.piles_and_shooters()
    by_rules = [(rules.penalty_cards.mask, len(rules.team(0))) for rules in tables.rule_sets]
    penalties, team_sizes = np.array(by_rules)[tables.rule_numbers].T
    may_shoot = np.count_nonzero(piles & penalties[:, None], axis=1) <= team_sizes
    has_queen = ~(piles & QUEEN).any(axis=1)
    shares = np.select([may_shoot, has_queen], [1, _KEPT_WITH_THE_QUEEN], _KEPT_WITHOUT_HER)
    kept = live[rng.random(len(live)) < shares[live]]
    return tables.with_games(kept, tables.games[kept])


def _begun(start: Rollouts) -> tuple[Rollouts, Ints]:
    """A copy to play on, and its live tables."""
    everyone = np.arange(len(start.games))
    tables = start.with_games(everyone, start.games.copy())
    return tables, tables.advance(everyone)


def _with_a_stake(tables: Rollouts, live: Ints) -> Ints:
    """Those tables at which a card that counts is still to be taken."""
    counted = np.array([cards_that_count(rules).mask for rules in tables.rule_sets])
    at = Position(*tables.games["position"][live].T)
    left = at.table | at.in_hands | at.kitty
    return live.compress(left & counted[tables.rule_numbers[live]])


def _played_out(player: TorchNetwork, tables: Rollouts, live: Ints) -> Floats:
    """By table and seat, the reward. Where nothing is at stake, any card will do."""
    while len(live):
        cards = tables.first_choices(live)
        counts = np.isin(live, _with_a_stake(tables, live), kind="table")
        cards[counts] = tables.favourites(live[counts], player)
        live = tables.advance(live, cards)
    return rewards(tables)
