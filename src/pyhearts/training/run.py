"""A training run: its schedule, and the folder that lets it stop and go on."""

import codecs
import csv
import io
import time
from collections.abc import Iterator
from pathlib import Path
from pickle import UnpicklingError
from typing import Any

import numpy as np
import torch

import pyhearts as ph
from pyhearts._base.files import reporting, write_file, writing
from pyhearts.network.layers import FORMAT, Network
from pyhearts.training.learner import Learner, fresh_network
from pyhearts.training.self_play import duel, self_play

HANDS_A_ROUND = 512
_ROUNDS_A_CHECKPOINT = 100
_DUEL_DEALS = 500
# Each falls in a straight line, from the first hand to the last.
_RATE, _ENTROPY_COEFFICIENT = (4e-3, 5e-5), (0.015, 0.004)
_CHECKPOINT_FORMAT = 1


class Run:
    """Trains up to a number of hands, in a folder that holds its checkpoint, weights and curve.

    Args:
        folder: Where it keeps its files. A checkpoint there is resumed.
        hands: The length of the whole run.
        seed: Fixes the run.
        start: The network to begin with, if not a fresh one.
        yardstick: What its progress is measured against.
    """

    def __init__(
        self, folder: Path, hands: int, seed: int, start: Network | None, yardstick: Network
    ) -> None:
        self._folder, self._hands, self._yardstick = folder, hands, yardstick
        self._rng = np.random.default_rng(seed)
        self._network = start or fresh_network(self._rng)
        self._learner = Learner(self._network)
        self.curve: list[dict[str, float]] = []
        self.played = 0
        with reporting(folder, "made"):
            folder.mkdir(parents=True, exist_ok=True)
        if (checkpoint := folder / "checkpoint.pt").exists():
            self._resume(checkpoint)

    def rounds(self) -> Iterator[int]:
        """Train, and yield the number of hands played after each round."""
        seconds_before = self.curve[-1]["cpu_seconds"] if self.curve else 0
        began, measures = time.process_time(), []
        while self.played < self._hands:
            rate, entropy_coefficient = (
                float(np.interp(self.played, (0, self._hands), ends))
                for ends in (_RATE, _ENTROPY_COEFFICIENT)
            )
            experience = self_play(self._network, HANDS_A_ROUND, self._rng)
            losses = self._learner.learn(experience, rate, entropy_coefficient, self._rng)
            measures.append({**losses, "moons": experience.moons})
            self.played += HANDS_A_ROUND
            if len(measures) == _ROUNDS_A_CHECKPOINT or self.played >= self._hands:
                point = {name: float(np.mean([m[name] for m in measures])) for name in measures[0]}
                point["margin"] = duel(self._network, self._yardstick, _DUEL_DEALS)
                point["cpu_seconds"] = seconds_before + time.process_time() - began
                self.curve.append({"hands": self.played, **point})
                self._save()
                measures = []
            yield self.played

    def _save(self) -> None:
        state = {
            "format": _CHECKPOINT_FORMAT,
            "learner": self._learner.state(),
            "rng": self._rng.bit_generator.state,
            "curve": self.curve,
        }
        halves: dict[str, Any] = {k: w.astype(np.float16) for k, w in self._network.weights.items()}
        with writing(self._folder / "weights.npz") as file:
            np.savez_compressed(file, format=FORMAT, **halves)
        with writing(self._folder / "curve.csv") as file:
            table = csv.DictWriter(codecs.getwriter("utf-8")(file), list(self.curve[0]))
            table.writeheader()
            table.writerows({k: round(v, 4) for k, v in point.items()} for point in self.curve)
        # Through memory, since PyTorch turns a full disk into an error that does not say so.
        torch.save(state, checkpoint := io.BytesIO())
        write_file(self._folder / "checkpoint.pt", checkpoint.getvalue())

    def _resume(self, checkpoint: Path) -> None:
        try:
            state = torch.load(checkpoint, weights_only=True)
            if state["format"] != _CHECKPOINT_FORMAT:
                raise ValueError("it is from another version of pyhearts")
            self._learner.restore(state["learner"])
            self._rng.bit_generator.state, self.curve = state["rng"], state["curve"]
        except (EOFError, KeyError, RuntimeError, TypeError, UnpicklingError, ValueError) as error:
            reason = str(error).partition("\n")[0]
            raise ph.RecordError(f"{checkpoint} cannot be resumed: {reason}") from None
        self.played = int(self.curve[-1]["hands"])
