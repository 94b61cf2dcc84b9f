"""Muon for the hidden layers, and Adam for the rest.

PyTorch's own Muon works in bfloat16, which most processors only emulate.
"""

from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor

_MOMENTUM = 0.9
# The polynomial that Muon's authors give for making a matrix nearly orthogonal in five steps.
_A, _B, _C = 3.4445, -4.7750, 2.0315


class Optimiser:
    def __init__(self, weights: Mapping[str, Tensor]) -> None:
        self._hidden = [w for w in weights.values() if w.dim() == 2 and min(w.shape) > 1]
        self._momenta = [torch.zeros_like(weight) for weight in self._hidden]
        rest = [w for w in weights.values() if w.dim() == 1 or min(w.shape) == 1]
        self._adam = torch.optim.Adam(rest, fused=True)

    def state(self) -> dict[str, Any]:
        return {"momenta": self._momenta, "adam": self._adam.state_dict()}

    def restore(self, state: dict[str, Any]) -> None:
        self._momenta = state["momenta"]
        self._adam.load_state_dict(state["adam"])

    def step(self, loss: Tensor, rate: float) -> None:
        torch.autograd.backward(loss)
        self._adam.param_groups[0]["lr"] = rate
        self._adam.step()
        self._adam.zero_grad()
        with torch.no_grad():
            for weight, momentum in zip(self._hidden, self._momenta, strict=True):
                assert weight.grad is not None
                momentum.lerp_(weight.grad, 1 - _MOMENTUM)
                # Scaled to the size of Adam's steps, so that one rate serves both.
                size = rate * 0.2 * max(weight.shape) ** 0.5
                weight.mul_(1 - 0.02 * rate).sub_(_orthogonal(momentum), alpha=size)
                weight.grad = None


def _orthogonal(matrix: Tensor) -> Tensor:
    tall = matrix.shape[0] > matrix.shape[1]
    x = (matrix.T if tall else matrix) / (torch.linalg.norm(matrix) + 1e-12)
    for _ in range(5):
        gram = x @ x.T
        x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=_B, alpha=_C), x, beta=_A)
    return x.T if tall else x  # type: ignore[no-any-return]
