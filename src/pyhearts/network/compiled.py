"""The network's layers for a search. Most inputs of a layer are 0, and these skip them."""

from functools import lru_cache
from typing import Any

import numpy as np

from pyhearts.fast.jit import LANES, add_rows, threaded_kernel
from pyhearts.network.model import Network

_CACHE_LINE = 64
_BLOCK = 64  # So many rows use a strip in turn, while it is in the processor's nearest cache.


class CompiledNetwork(Network):
    """A copy of a network. It keeps to the caller's thread, where NumPy would take every core."""

    def __init__(self, network: Network) -> None:
        ending = network.ending and CompiledNetwork(network.ending)
        super().__init__(network.weights, network.trained_for, ending)
        self._strips = {name: _in_strips(w) for name, w in network.weights.items() if w.ndim == 2}

    def dense(self, layer: str, inputs: Any) -> Any:
        biases = self.weights[layer + "_bias"]
        outputs = np.empty((len(inputs), len(biases)), np.float32)
        _dense(inputs, self._strips[layer], biases, outputs)
        return outputs

    def relu(self, values: Any) -> Any:
        _relu(values.reshape(-1))
        return values


compiled = lru_cache(maxsize=8)(CompiledNetwork)


def _in_strips(matrix: Any) -> Any:
    """By strip of `LANES` columns, then by row. Each row begins a line of the processor's cache."""
    rows, columns = matrix.shape
    count = -(-columns // LANES)
    padded = np.pad(matrix, ((0, 0), (0, count * LANES - columns)))
    memory = np.empty(padded.nbytes + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    strips = memory[start : start + padded.nbytes].view(np.float32).reshape(count, rows, LANES)
    strips[:] = padded.reshape(rows, count, LANES).swapaxes(0, 1)
    return strips


@threaded_kernel
def _dense(inputs: Any, strips: Any, biases: Any, outputs: Any) -> None:
    numbers = np.empty((_BLOCK, inputs.shape[1]), np.uint32)
    factors = np.empty((_BLOCK, inputs.shape[1]), np.float32)
    counts = np.empty(_BLOCK, np.int64)
    total = np.empty(LANES, np.float32)
    for start in range(0, len(inputs), _BLOCK):
        rows = min(_BLOCK, len(inputs) - start)
        for row in range(rows):
            values = inputs[start + row]
            used = np.uint64(0)  # Unsigned, so that Numba does not test for an index from the end.
            for number in range(len(values)):
                numbers[row, used] = number
                factors[row, used] = value = values[number]
                used += np.uint64(value != 0)
            counts[row] = used
        for strip in range(len(strips)):
            first = np.uint64(strip * LANES)
            for row in range(rows):
                add_rows(total, strips[strip], numbers[row], factors[row], counts[row])
                sums = outputs[start + row]
                for lane in range(np.uint64(min(LANES, len(biases) - strip * LANES))):
                    sums[first + lane] = total[lane] + biases[first + lane]


@threaded_kernel
def _relu(values: Any) -> None:
    for number in range(len(values)):
        values[number] = values[number] if values[number] > 0 else np.float32(0)
