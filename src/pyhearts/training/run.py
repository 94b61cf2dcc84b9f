"""A training run: its schedule, and the folder that lets it stop and go on."""

import codecs
import csv
import time
from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path

import numpy as np

import pyhearts as ph
from pyhearts._base.files import reporting, writing
from pyhearts.core import WINDOWS
from pyhearts.fast.internal import MAX_PLAYERS, pack_rules
from pyhearts.network import POSITIONS, Network, load_network, save_network, traits
from pyhearts.training.checkpoint import Checkpoint, load_checkpoint, save_checkpoint
from pyhearts.training.learner import WIDTHS, Learner, fresh_network, widened
from pyhearts.training.self_play import duel, self_play
from pyhearts.training.tables import Group, mixed_groups

HANDS_A_ROUND = 1024
ROUNDS_A_CHECKPOINT = 50
DUEL_DEALS = 500
FRESH_RATE, WARM_RATE = 4e-3, 1e-3
# Each falls in a straight line over the run: the rate to this share of what it began at.
_LAST_RATE_SHARE, _ENTROPY_COEFFICIENT = 0.0125, (0.015, 0.004)
# One older self a round, out of the pool, plays in this share of the seats.
_POOL_SIZE, _OLDER_SHARE = 8, 0.1


class Run:
    """Trains in a folder that holds its checkpoint, weights and curve.

    Args:
        folder: Where it keeps its files. A checkpoint there is resumed.
        seed: Fixes the run, unless its length is a time.
        start: The network to begin with, if not a fresh one.
        rules: Those of every table. `None` is the checkpoint's, or else a mix of tables.
        rate: The first learning rate. `None` is the checkpoint's, or else the usual one.
    """

    def __init__(
        self,
        folder: Path,
        seed: int,
        start: Network | None = None,
        rules: ph.Rules | None = None,
        rate: float | None = None,
    ) -> None:
        pack_rules(rules or WINDOWS)  # It refuses what the compiled engine cannot score.
        with reporting(folder, "made"):
            folder.mkdir(parents=True, exist_ok=True)
        self._folder, path = folder, folder / "checkpoint.pt"
        self._state = load_checkpoint(path) if path.exists() else _begin(seed, start, rules)
        if rules and rules != self._state.rules:
            raise ph.HeartsError(
                f"{path} is of a run with other rules. To go on with it, leave out the rule "
                "options. For new rules, use a new folder, and --start from its weights."
            )
        self._state.rate = rate or self._state.rate
        self.curve = self._state.curve
        self.played = int(self.curve[-1]["hands"]) if self.curve else 0
        self.has_shipped_rival = traits(self._state.rules or WINDOWS) <= _shipped().trained_for

    def rounds(self, hands: float, seconds: float = np.inf) -> Iterator[float]:
        """Train until either limit, counted over the whole run. Yields the share that is done."""
        before = self.curve[-1] if self.curve else {"seconds": 0, "cpu_seconds": 0}
        began = time.monotonic() - before["seconds"]
        cpu_began, measures = time.process_time() - before["cpu_seconds"], []
        done = max(self.played / hands, before["seconds"] / seconds)
        while done < 1:
            measures.append(self._round(done))
            done = max(self.played / hands, (elapsed := time.monotonic() - began) / seconds)
            if len(measures) == ROUNDS_A_CHECKPOINT or done >= 1:
                point = {name: float(np.mean([m[name] for m in measures])) for name in measures[0]}
                point |= {"margin": self._margin(), "cpu_seconds": time.process_time() - cpu_began}
                self.curve.append({"hands": self.played, **point, "seconds": elapsed})
                self._join_the_pool()
                self._save()
                measures = []
            yield done

    def _round(self, done: float) -> dict[str, float]:
        state, rng, network = self._state, self._state.rng, self._state.learner.network
        hands = HANDS_A_ROUND
        groups = [Group(state.rules, hands)] if state.rules else mixed_groups(hands, rng)
        older = state.pool[rng.integers(len(state.pool))]
        older_seats = rng.random((hands, MAX_PLAYERS)) < _OLDER_SHARE
        experience, moons = self_play(network, groups, rng, older, older_seats)
        rate = state.rate * (1 - done * (1 - _LAST_RATE_SHARE))
        entropy_coefficient = float(np.interp(rate, (0, FRESH_RATE), _ENTROPY_COEFFICIENT[::-1]))
        losses = state.learner.learn(experience, rate, entropy_coefficient, rng)
        network.trained_for = network.trained_for.union(
            *(traits(rules) | (set() if rules.kitty else {POSITIONS}) for rules, _ in groups)
        )
        self.played += hands
        return {**losses, "moons": moons}

    def _margin(self) -> float:
        state = self._state
        rival = _shipped() if self.has_shipped_rival else state.pool[0]
        return float(duel(state.learner.network, rival, state.rules or WINDOWS, DUEL_DEALS).mean())

    def _join_the_pool(self) -> None:
        pool = self._state.pool
        if len(pool) == _POOL_SIZE:
            del pool[self._state.rng.integers(1, _POOL_SIZE)]
        pool.append(deepcopy(self._state.learner.network))

    def _save(self) -> None:
        network, first = self._state.learner.network, self._state.pool[0].weights
        halfway = {name: (weight + first[name]) / 2 for name, weight in network.weights.items()}
        save_network(network, self._folder / "weights.npz")
        save_network(Network(halfway, network.trained_for), self._folder / "halfway.npz")
        with writing(self._folder / "curve.csv") as file:
            table = csv.DictWriter(codecs.getwriter("utf-8")(file), list(self.curve[-1]))
            table.writeheader()
            table.writerows({k: round(v, 4) for k, v in point.items()} for point in self.curve)
        save_checkpoint(self._state, self._folder / "checkpoint.pt")


def _begin(seed: int, start: Network | None, rules: ph.Rules | None) -> Checkpoint:
    rng = np.random.default_rng(seed)
    network = widened(start, rng) if start else fresh_network(rng, WIDTHS)
    rate = WARM_RATE if start else FRESH_RATE
    return Checkpoint(Learner(network), rng, rules, rate, [deepcopy(network)])


def _shipped() -> Network:
    return load_network(None)
