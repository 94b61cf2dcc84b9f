"""The network's layers on PyTorch, in bfloat16 where the processor has instructions for it."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from torch import Tensor

from pyhearts.network.model import Network
from pyhearts.network.rollouts import Ints

_CAPABILITIES: Mapping[str, Any] = getattr(torch.cpu, "get_capabilities", dict)()
FAST_TYPE = torch.bfloat16 if _CAPABILITIES.get("avx512_bf16") else torch.float32
"""bfloat16 doubles the speed of a product of matrices. Where it is emulated, it is far slower."""

_EXACT_LAYERS = ("policy", "value")  # Their outputs are compared, and need every digit.


class TorchNetwork(Network):
    """A working copy of a network. It takes rows of `FAST_TYPE`."""

    rows_at_once = 1024

    def __init__(self, network: Network, *, with_gradients: bool = False) -> None:
        copies = {}
        for name, weight in network.weights.items():
            kind = torch.float32 if name.removesuffix("_bias") in _EXACT_LAYERS else FAST_TYPE
            copies[name] = (
                torch.as_tensor(weight).to(kind, copy=True).requires_grad_(with_gradients)
            )
        super().__init__(copies, ending=network.ending and TorchNetwork(network.ending))

    def rate(self, situations: Any, cards: Any, owners: Any) -> Any:
        logits = super().rate(as_fast_tensor(situations), as_fast_tensor(cards), padded(owners))
        return logits.numpy()[: len(cards)]

    def dense(self, layer: str, inputs: Any) -> Any:
        weights = self.weights[layer]
        width = inputs.shape[1]
        weights = weights if width == weights.shape[0] else weights[:width]
        return torch.addmm(self.weights[layer + "_bias"], inputs.to(weights.dtype), weights)

    def relu(self, values: Any) -> Any:
        return values.relu_()

    def rows(self, matrix: Any, numbers: Any) -> Any:
        return matrix.index_select(0, torch.as_tensor(numbers))


def round_size(rows: int) -> int:
    """At least this many rows, out of few sizes: PyTorch compiles anew for each size of product."""
    if FAST_TYPE is torch.float32:  # Those products are compiled beforehand.
        return rows
    step = max((1 << rows.bit_length()) >> 4, 16)
    return -(-rows // step) * step


def as_fast_tensor(rows: Any) -> Tensor:
    """The rows in `FAST_TYPE`, with rows of zeros added up to a `round_size`."""
    if FAST_TYPE is torch.float32:
        return torch.from_numpy(rows)
    tensor = torch.empty((round_size(len(rows)), rows.shape[1]), dtype=FAST_TYPE)
    tensor[: len(rows)] = torch.from_numpy(rows)
    tensor[len(rows) :] = 0
    return tensor


def padded(numbers: Ints) -> Ints:
    """Row numbers, with the first ones again up to a `round_size`."""
    return np.resize(numbers, round_size(len(numbers)))
