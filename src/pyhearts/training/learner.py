"""Improves the network from its own games, by proximal policy optimisation."""

from collections import Counter
from typing import Any

import numpy as np
import torch
from torch import Tensor

from pyhearts.network.layers import LAYERS, Network, shapes
from pyhearts.network.rollouts import MOST_CHOICES, Ints
from pyhearts.training.optimiser import Optimiser
from pyhearts.training.self_play import Experience

_DECISIONS_A_STEP = 2048
_CLIP = 0.2
_VALUE_WEIGHT, _BELIEF_WEIGHT = 0.5, 1.0


class _TorchNetwork(Network):
    def dense(self, layer: str, inputs: Any) -> Any:
        return torch.addmm(self.weights[layer + "_bias"], inputs, self.weights[layer])

    def relu(self, values: Any) -> Any:
        return values.relu_()

    def rows(self, matrix: Any, numbers: Any) -> Any:
        return matrix.index_select(0, numbers)


def fresh_network(rng: np.random.Generator) -> Network:
    weights = {name: np.zeros(shape, np.float32) for name, shape in shapes().items()}
    for name, (inputs, outputs) in LAYERS.items():
        # Outputs start near 0: every card as likely as another, and no opinion on anything.
        scale = 0.05 if name in ("preference", "value", "belief") else 1.2
        weights[name][:] = rng.normal(0, scale / inputs**0.5, (inputs, outputs))
    return Network(weights)


class Learner:
    """Trains `network` in place: its arrays and the tensors here share their memory."""

    def __init__(self, network: Network) -> None:
        tensors = {name: torch.from_numpy(array) for name, array in network.weights.items()}
        self._network = _TorchNetwork({name: t.requires_grad_() for name, t in tensors.items()})
        self._optimiser = Optimiser(tensors)

    def state(self) -> dict[str, Any]:
        """All that `restore` needs to go on exactly from here."""
        return {"weights": dict(self._network.weights), "optimiser": self._optimiser.state()}

    def restore(self, state: dict[str, Any]) -> None:
        for name, weight in self._network.weights.items():
            weight.detach().copy_(state["weights"][name].detach())
        self._optimiser.restore(state["optimiser"])

    def learn(
        self,
        experience: Experience,
        rate: float,
        entropy_coefficient: float,
        rng: np.random.Generator,
    ) -> dict[str, float]:
        """One pass over the experience. Returns the mean of each loss."""
        order = rng.permutation(len(experience.chosen))
        batches = np.array_split(order, max(len(order) // _DECISIONS_A_STEP, 1))
        sizes = np.bincount(experience.decisions.owners)
        firsts = sizes.cumsum() - sizes
        means: Counter[str] = Counter()
        for rows in batches:
            losses = self._losses(experience, rows, firsts[rows], sizes[rows])
            total = losses["policy"] - entropy_coefficient * losses["entropy"]
            total += _VALUE_WEIGHT * losses["value"] + _BELIEF_WEIGHT * losses["belief"]
            self._optimiser.step(total, rate)
            means.update({name: loss.item() / len(batches) for name, loss in losses.items()})
        return dict(means)

    def _losses(
        self, experience: Experience, rows: Ints, firsts: Ints, sizes: Ints
    ) -> dict[str, Tensor]:
        found, network = experience.decisions, self._network

        def take(array: Any, numbers: Ints = rows) -> Tensor:
            return torch.from_numpy(array.take(numbers, axis=0))

        owners = np.repeat(np.arange(len(rows)), sizes)
        slots = np.arange(len(owners)) - (sizes.cumsum() - sizes)[owners]
        cards = take(found.cards, firsts[owners] + slots)
        summaries = network.summarise(take(found.situations))
        logits = network.preferences(summaries, cards, torch.from_numpy(owners))
        # A column for each decision: PyTorch is far quicker along a long last axis.
        places = torch.from_numpy(slots * len(rows) + owners)
        padded = torch.full((MOST_CHOICES * len(rows),), -1e4).scatter(0, places, logits)
        log_chances = padded.view(MOST_CHOICES, -1).log_softmax(0)
        chosen = log_chances.gather(0, take(experience.chosen)[None])[0]
        ratio = (chosen - take(experience.log_chances)).exp()
        advantages = take(experience.advantages)
        gain = torch.minimum(ratio * advantages, ratio.clamp(1 - _CLIP, 1 + _CLIP) * advantages)
        errors = network.values(summaries, take(found.secrets)) - take(experience.returns)

        # A quarter of the rows is plenty for the beliefs, whose targets are not noisy.
        some = len(rows) // 4
        masks = found.hidden[rows[:some], :, None].view(np.uint8)
        holds = torch.from_numpy(np.unpackbits(masks, axis=2, count=52, bitorder="little")).float()
        surprise = -(network.beliefs(summaries[:some]).log_softmax(1) * holds).sum() / holds.sum()
        return {
            "policy": -gain.mean(),
            "entropy": -(log_chances.exp() * log_chances).sum(0).mean(),
            "value": errors.square().mean(),
            "belief": surprise,
        }
