"""Improves the network from its own games, and from the cards that it tried beside them."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor

from pyhearts.network.model import LAYERS, Network, shapes
from pyhearts.network.rollouts import Ints
from pyhearts.network.weights import widths_of
from pyhearts.training.self_play import Experience
from pyhearts.training.torch_network import FAST_TYPE, TorchNetwork, padded, round_size

Map = Callable[..., Iterator[Any]]
"""`map`, or that of a pool of threads."""

Losses = Callable[[TorchNetwork, Any, Ints], dict[str, Tensor]]

WIDTHS = {
    "situation": 256,
    "summary": 192,
    "residual": 192,
    "card": 96,
    "policy": 64,
    "hidden_hands": 128,
    "value": 64,
}

_DECISIONS_A_STEP = 4096
_REWARD_PER_LOGIT = 0.01
_LOSS_WEIGHTS = {"policy": 1.0, "value": 2.0, "belief": 2.0}
_BELIEF_SHARE = 0.15  # Of the rows. That is plenty, since the beliefs' targets are not noisy.
# These start near 0: every card as likely as another, and no opinion on anything.
_QUIET_LAYERS = ("policy", "value", "belief", "residual_out")

_MOMENTUM = 0.9
_SQUARES_MOMENTUM = 0.999
_WEIGHT_DECAY = 0.02
# The polynomial that Muon's authors give for making a matrix nearly orthogonal in five steps.
_A, _B, _C = 3.4445, -4.7750, 2.0315


def fresh_network(rng: np.random.Generator, widths: Mapping[str, int]) -> Network:
    weights = {name: np.zeros(shape, np.float32) for name, shape in shapes(widths).items()}
    for name in LAYERS:
        scale = 0.05 if name in _QUIET_LAYERS else 1.2
        shape = weights[name].shape
        weights[name][:] = rng.normal(0, scale / max(shape[0], 1) ** 0.5, shape)
    return Network(weights)


def widened(network: Network, rng: np.random.Generator, least: Mapping[str, int]) -> Network:
    """A copy at least as wide as `least` that plays the same: no old unit hears a new one yet."""
    widths = {name: max(width, least[name]) for name, width in widths_of(network.weights).items()}
    wider = fresh_network(rng, widths)
    for name, old in network.weights.items():
        wider.weights[name][..., : old.shape[-1]] = 0
        wider.weights[name][tuple(map(slice, old.shape))] = old
    return wider


class Learner:
    """Trains `network` in place: its arrays and the tensors here share their memory.

    Args:
        network: What it trains.
        losses: Gives them for some rows of a share. Unless given, a share is an `Experience`.
    """

    def __init__(self, network: Network, losses: Losses | None = None) -> None:
        self.network = network
        self._losses = losses or _losses
        self.optimiser = Optimiser({k: torch.from_numpy(w) for k, w in network.weights.items()})

    def learn(
        self, shares: Sequence[Any], rate: float, rng: np.random.Generator, each: Map = map
    ) -> dict[str, float]:
        """One pass, with a part of every thread's share at a step. Returns the mean losses."""
        sizes = [len(share.sizes) for share in shares]
        steps = min(max(round(sum(sizes) / _DECISIONS_A_STEP), 1), *sizes)
        batches = [np.array_split(rng.permutation(size), steps) for size in sizes]
        means: Counter[str] = Counter()
        for rows in zip(*batches, strict=True):
            gradients, losses = zip(*each(self._gradients, shares, rows), strict=True)
            mean = {
                name: torch.stack([g[name] for g in gradients]).mean(0) for name in gradients[0]
            }
            self.optimiser.step(mean, rate, each)
            for part in losses:
                means.update({name: loss / (steps * len(shares)) for name, loss in part.items()})
        return dict(means)

    def _gradients(self, share: Any, rows: Ints) -> tuple[dict[str, Any], dict[str, float]]:
        copy = TorchNetwork(Network(self.network.weights), with_gradients=True)
        losses = self._losses(copy, share, rows)
        torch.autograd.backward([_LOSS_WEIGHTS[name] * loss for name, loss in losses.items()])
        gradients = {name: weight.grad.float() for name, weight in copy.weights.items()}
        return gradients, {name: loss.item() for name, loss in losses.items()}


def pushes_on(leads: Tensor, gains: Tensor, weights: Tensor | float = 1.0) -> Tensor:
    """The policy's loss, for pairs of cards: by how much one's logit leads, and its reward.

    It has the gradient of a push on each lead, and the size of a squared error, for the curve.
    """
    lead = leads.detach()
    # It grows faster than the lead, so that a blunder's logit stays within reach of a close call's.
    expected = _REWARD_PER_LOGIT * lead * (1 + lead.abs() / 4)
    surprises = gains - expected
    # How bad a plainly bad card is matters less.
    pushes = weights * surprises / (1 + lead.abs() / 8)
    return pushes @ (surprises + lead - leads)


def _losses(network: TorchNetwork, experience: Experience, rows: Ints) -> dict[str, Tensor]:
    def take(array: Any, numbers: Ints = rows) -> Tensor:
        return torch.as_tensor(array).index_select(0, torch.from_numpy(numbers))

    sizes = experience.sizes[rows]
    firsts = experience.sizes.cumsum() - experience.sizes
    owners = np.repeat(np.arange(len(rows)), sizes)
    played = (sizes.cumsum() - sizes)[owners]
    card_rows = firsts[rows][owners] + np.arange(len(owners)) - played
    summaries = network.summarise(take(experience.situations, padded(rows)))
    cards = take(experience.cards, padded(card_rows))
    logits = network.logits(summaries, cards, padded(owners))[: len(owners)]
    leads = logits - take(logits, played)
    values = network.values(summaries, take(experience.hidden_hands, padded(rows)))
    errors = values[: len(rows)] - take(experience.returns)

    some = min(round_size(int(len(rows) * _BELIEF_SHARE) + 1), len(rows))
    masks = experience.holders[rows[:some], :, None].view(np.uint8)
    holds = torch.from_numpy(np.unpackbits(masks, axis=2, count=52, bitorder="little")).float()
    # A holder with no card at all is out of the running, as a slot that the table lacks is.
    absent = torch.from_numpy(experience.holders[rows[:some], :, None] == 0)
    beliefs = network.beliefs(summaries[:some]).float().masked_fill(absent, -30).log_softmax(1)
    return {
        "policy": pushes_on(leads, take(experience.gains, card_rows)) / len(rows),
        "value": errors.square().sum(1).mean(),
        "belief": -(beliefs * holds).sum() / holds.sum(),
    }


class Optimiser:
    """Moves the weights in place: Muon for the hidden layers, and Adam for the rest.

    PyTorch's own Muon always works in bfloat16, which many processors only emulate.

    Attributes:
        momenta: The running mean of each weight's gradient.
        squares: That of its square, for the weights that Adam moves.
        steps: How many it has taken.
    """

    def __init__(self, weights: Mapping[str, Tensor]) -> None:
        self._weights = weights
        self.steps = 0
        self.momenta = {name: torch.zeros_like(weight) for name, weight in weights.items()}
        self.squares = {
            name: torch.zeros_like(weight)
            for name, weight in weights.items()
            if weight.dim() == 1 or name in ("policy", "value")
        }

    def step(self, gradients: Mapping[str, Tensor], rate: float, each: Map = map) -> None:
        self.steps += 1
        list(each(lambda name: self._move(name, gradients[name], rate), self._weights))

    def _move(self, name: str, gradient: Tensor, rate: float) -> None:
        weight = self._weights[name]
        momentum = self.momenta[name].lerp_(gradient, 1 - _MOMENTUM)
        if name in self.squares:
            unbiased = (1 - _SQUARES_MOMENTUM**self.steps) ** 0.5 / (1 - _MOMENTUM**self.steps)
            squares = self.squares[name].lerp_(gradient.square(), 1 - _SQUARES_MOMENTUM)
            weight.addcdiv_(momentum, squares.sqrt() + 1e-8, value=-rate * unbiased)
        elif weight.numel():
            # Scaled to the size of Adam's steps, so that one rate serves both.
            size = rate * 0.2 * max(weight.shape) ** 0.5
            weight.mul_(1 - _WEIGHT_DECAY * rate).sub_(_orthogonal(momentum), alpha=size)


def _orthogonal(matrix: Tensor) -> Tensor:
    tall = matrix.shape[0] > matrix.shape[1]
    x = (matrix / (torch.linalg.norm(matrix) + 1e-12)).to(FAST_TYPE)
    x = x.T.contiguous() if tall else x
    for _ in range(5):
        gram = x @ x.T
        x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=_B, alpha=_C), x, beta=_A)
    return x.T if tall else x  # type: ignore[no-any-return]
