"""Muon for the hidden layers, and Adam for the biases and the last layers.

PyTorch's own Muon always works in bfloat16, which many processors only emulate.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import torch
from torch import Tensor

from pyhearts.training.torch_network import FAST_TYPE

Map = Callable[..., Iterator[Any]]
"""`map`, or that of a pool of threads."""

_MOMENTUM, _SQUARES_MOMENTUM = 0.9, 0.999
_WEIGHT_DECAY = 0.02
# The polynomial that Muon's authors give for making a matrix nearly orthogonal in five steps.
_A, _B, _C = 3.4445, -4.7750, 2.0315


class Optimiser:
    """Moves the weights in place.

    Attributes:
        momenta: The running mean of each weight's gradient.
        squares: That of its square, for the weights that Adam moves.
        steps: How many it has taken.
    """

    def __init__(self, weights: Mapping[str, Tensor]) -> None:
        self._weights, self.steps = weights, 0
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
        weight, momentum = self._weights[name], self.momenta[name].lerp_(gradient, 1 - _MOMENTUM)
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
