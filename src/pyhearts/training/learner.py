"""Improves the network from its own games, by proximal policy optimisation."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from torch import Tensor

from pyhearts.network import LAYERS, Network, shapes, widths_of
from pyhearts.network.compiled import Ints
from pyhearts.training.optimiser import Optimiser
from pyhearts.training.self_play import Experience
from pyhearts.training.torch_network import TorchNetwork, padded, round_size

WIDTHS = {
    "situation": 256,
    "summary": 192,
    "residual": 192,
    "card": 96,
    "policy": 64,
    "hidden_hands": 96,
    "value": 48,
}

_DECISIONS_A_STEP = 4096
_CLIP = 0.2
_VALUE_WEIGHT, _BELIEF_WEIGHT = 0.5, 1.0
_BELIEF_SHARE = 0.15  # Of the rows. That is plenty, since the beliefs' targets are not noisy.
# These start near 0: every card as likely as another, and no opinion on anything.
_QUIET_LAYERS = ("policy", "value", "belief", "residual_out")


def fresh_network(rng: np.random.Generator, widths: Mapping[str, int]) -> Network:
    weights = {name: np.zeros(shape, np.float32) for name, shape in shapes(widths).items()}
    for name in LAYERS:
        scale, shape = 0.05 if name in _QUIET_LAYERS else 1.2, weights[name].shape
        weights[name][:] = rng.normal(0, scale / max(shape[0], 1) ** 0.5, shape)
    return Network(weights)


def widened(network: Network, rng: np.random.Generator) -> Network:
    """A copy at least as wide as `WIDTHS` that plays the same: no old unit hears a new one yet."""
    widths = {name: max(width, WIDTHS[name]) for name, width in widths_of(network.weights).items()}
    wider = fresh_network(rng, widths)
    for name, old in network.weights.items():
        wider.weights[name][..., : old.shape[-1]] = 0
        wider.weights[name][tuple(map(slice, old.shape))] = old
    return wider


class Learner:
    """Trains `network` in place: its arrays and the tensors here share their memory."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self.optimiser = Optimiser({k: torch.from_numpy(w) for k, w in network.weights.items()})

    def learn(
        self,
        experience: Experience,
        rate: float,
        entropy_coefficient: float,
        rng: np.random.Generator,
    ) -> dict[str, float]:
        """One pass over the experience. Returns the mean of each loss."""
        order = rng.permutation(len(experience.chosen))
        batches = np.array_split(order, max(round(len(order) / _DECISIONS_A_STEP), 1))
        firsts = experience.sizes.cumsum() - experience.sizes
        means: Counter[str] = Counter()
        for rows in batches:
            copy = TorchNetwork(self.network.weights, with_gradients=True)
            losses = _losses(copy, experience, rows, firsts[rows])
            total = losses["policy"] - entropy_coefficient * losses["entropy"]
            total += _VALUE_WEIGHT * losses["value"] + _BELIEF_WEIGHT * losses["belief"]
            torch.autograd.backward(total)
            self.optimiser.step({name: w.grad for name, w in copy.weights.items()}, rate)
            means.update({name: loss.item() / len(batches) for name, loss in losses.items()})
        return dict(means)


def _losses(
    network: TorchNetwork, experience: Experience, rows: Ints, firsts: Ints
) -> dict[str, Tensor]:
    def take(array: Any, numbers: Ints = rows) -> Tensor:
        return torch.as_tensor(array).index_select(0, torch.from_numpy(numbers))

    sizes, weights = experience.sizes[rows], take(experience.weights)
    weights /= weights.sum()
    owners = np.repeat(np.arange(len(rows)), sizes)
    slots = np.arange(len(owners)) - (sizes.cumsum() - sizes)[owners]
    summaries = network.summarise(take(experience.situations, padded(rows)))
    cards = take(experience.cards, padded(firsts[owners] + slots))
    logits = network.logits(summaries, cards, padded(owners))[: len(owners)]
    # A column for each decision: PyTorch is far quicker along a long last axis.
    places = torch.from_numpy(slots * len(rows) + owners)
    columns = torch.full((sizes.max() * len(rows),), -1e4).scatter(0, places, logits)
    log_chances = columns.view(-1, len(rows)).log_softmax(0)
    chosen = log_chances.gather(0, take(experience.chosen)[None])[0]
    ratio, advantages = (chosen - take(experience.log_chances)).exp(), take(experience.advantages)
    gain = torch.minimum(ratio * advantages, ratio.clamp(1 - _CLIP, 1 + _CLIP) * advantages)
    values = network.values(summaries, take(experience.hidden_hands, padded(rows)))
    errors = values[: len(rows)] - take(experience.returns)

    some = min(round_size(int(len(rows) * _BELIEF_SHARE) + 1), len(rows))
    masks = experience.holders[rows[:some], :, None].view(np.uint8)
    holds = torch.from_numpy(np.unpackbits(masks, axis=2, count=52, bitorder="little")).float()
    # A holder with no card at all is out of the running, as a slot that the table lacks is.
    absent = torch.from_numpy(experience.holders[rows[:some], :, None] == 0)
    beliefs = network.beliefs(summaries[:some]).float().masked_fill(absent, -30).log_softmax(1)
    return {
        "policy": -gain @ weights,
        "entropy": -(log_chances.exp() * log_chances).sum(0) @ weights,
        "value": errors.square().sum(1) @ weights,
        "belief": -(beliefs * holds).sum() / holds.sum(),
    }
