"""The checkpoint: all that a run needs to go on exactly from where it was."""

import io
from collections.abc import Mapping
from pathlib import Path
from pickle import UnpicklingError
from typing import Any

import attrs
import numpy as np
import torch

import pyhearts as ph
from pyhearts.core.rules import WINDOWS
from pyhearts.network.model import Network, traits
from pyhearts.network.weights import FORMAT_1_LAYERS, arrays_of, from_format_1, network_from
from pyhearts.records.files import write_file
from pyhearts.records.rules_text import rules_from_text, rules_to_text
from pyhearts.training.endings import ending_losses
from pyhearts.training.learner import Learner

FORMAT = 3
_FORMAT_1_RATE = 4e-3


@attrs.define
class Checkpoint:
    """A run as it stands.

    Attributes:
        network: It records the tables at which it has played.
        for_endings: Whether the run trains its network for endings, and nothing else.
        rng: The source of all the run's chance.
        rules: Those of every table, or `None` for the mix.
        rate: The learning rate at the start of the run.
        first: The network that it began with.
        curve: A point for each checkpoint so far.
    """

    network: Network
    for_endings: bool
    rng: np.random.Generator
    rules: ph.Rules | None
    rate: float
    first: Network
    curve: list[dict[str, float]] = attrs.Factory(list)
    learner: Learner = attrs.field(init=False)

    def __attrs_post_init__(self) -> None:
        if self.for_endings and self.network.ending:
            self.learner = Learner(self.network.ending, ending_losses)
        else:
            self.learner = Learner(self.network)


def save_checkpoint(run: Checkpoint, path: Path) -> None:
    network = run.network
    optimiser = run.learner.optimiser
    state = {
        "format": FORMAT,
        "weights": _tensors(arrays_of(network)),
        "for_endings": run.for_endings,
        "trained_for": sorted(network.trained_for),
        "momenta": optimiser.momenta,
        "squares": optimiser.squares,
        "steps": optimiser.steps,
        "rng": run.rng.bit_generator.state,
        "rules": run.rules and rules_to_text(run.rules),
        "rate": run.rate,
        "first": _tensors(arrays_of(run.first)),
        "curve": run.curve,
    }
    # Through memory, since PyTorch turns a full disk into an error that does not say so.
    data = io.BytesIO()
    torch.save(state, data)
    write_file(path, data.getvalue())


def load_checkpoint(path: Path) -> Checkpoint:
    try:
        state = torch.load(path, weights_only=True)
        if state["format"] not in (1, 2, FORMAT):
            raise ValueError("a later release wrote it, so upgrade pyhearts")
        return _read(_from_format_1(state) if state["format"] == 1 else state)
    except (EOFError, LookupError, RuntimeError, TypeError, UnpicklingError, ValueError) as error:
        reason = str(error).partition("\n")[0]
        raise ph.RecordError(f"{path} cannot be resumed: {reason}") from None


def _read(state: Mapping[str, Any]) -> Checkpoint:
    run = Checkpoint(
        network=network_from(_arrays(state["weights"]), state["trained_for"]),
        for_endings=state.get("for_endings", False),  # Format 2 had no such runs.
        rng=np.random.default_rng(0),
        rules=None if state["rules"] is None else rules_from_text(state["rules"]),
        rate=state["rate"],
        first=network_from(_arrays(state["first"])),
        curve=state["curve"],
    )
    for part in "momenta", "squares":
        for name, tensor in getattr(run.learner.optimiser, part).items():
            tensor.copy_(state[part][name])
    run.learner.optimiser.steps = state["steps"]
    run.rng.bit_generator.state = state["rng"]
    return run


def _from_format_1(state: Mapping[str, Any]) -> dict[str, Any]:
    """It trained on Windows Hearts. Its optimiser kept lists, in the order of its weights."""
    weights = _arrays(state["learner"]["weights"])
    optimiser = state["learner"]["optimiser"]
    names = [*FORMAT_1_LAYERS, *(f"{name}_bias" for name in FORMAT_1_LAYERS)]
    by_muon = [name for name in names if weights[name].ndim == 2 and weights[name].shape[1] > 1]
    by_adam = [name for name in names if name not in by_muon]
    adam = {name: optimiser["adam"]["state"][number] for number, name in enumerate(by_adam)}
    momenta = dict(zip(by_muon, optimiser["momenta"], strict=True))

    def upgraded(parts: Mapping[str, Any], adam_part: str) -> dict[str, torch.Tensor]:
        by_name = {**parts, **{name: each[adam_part] for name, each in adam.items()}}
        return _tensors(from_format_1(_arrays(by_name)))

    new_weights = _tensors(from_format_1(weights))
    return {
        "weights": new_weights,
        "trained_for": traits(WINDOWS),
        "momenta": upgraded(momenta, "exp_avg"),
        "squares": upgraded(momenta, "exp_avg_sq"),  # Muon's layers are not read.
        "steps": int(adam["value"]["step"]),
        "rng": state["rng"],
        "rules": "",
        "rate": _FORMAT_1_RATE,
        "first": new_weights,
        "curve": [point | {"seconds": point["cpu_seconds"]} for point in state["curve"]],
    }


def _tensors(arrays: Mapping[str, Any]) -> dict[str, torch.Tensor]:
    return {name: torch.from_numpy(array) for name, array in arrays.items()}


def _arrays(tensors: Mapping[str, Any]) -> dict[str, Any]:
    return {name: tensor.detach().numpy().copy() for name, tensor in tensors.items()}
