"""A training run: its schedule, and the folder that lets it stop and go on."""

import codecs
import csv
import time
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from itertools import chain
from pathlib import Path

import numpy as np

import pyhearts as ph
from pyhearts.core.rules import WINDOWS
from pyhearts.fast.rules import pack_rules
from pyhearts.network.model import POSITIONS, Network, traits
from pyhearts.network.weights import load_network, save_network
from pyhearts.records.files import reporting, writing
from pyhearts.training.checkpoint import Checkpoint, load_checkpoint, save_checkpoint
from pyhearts.training.learner import WIDTHS, Learner, Map, fresh_network, widened
from pyhearts.training.self_play import Experience, self_play
from pyhearts.training.tables import Group, duel, mixed_groups

HANDS_A_ROUND = 1024
_FEWEST_HANDS_A_THREAD = 16
ROUNDS_A_CHECKPOINT = 50
DUEL_DEALS = 500
FRESH_RATE = 4e-3
WARM_RATE = 1e-3
_LAST_RATE_SHARE = 0.0125  # The rate falls in a straight line, to this share of what it began at.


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
        pack_rules(rules or WINDOWS)  # It refuses what the compiled engine cannot play.
        with reporting(folder, "made"):
            folder.mkdir(parents=True, exist_ok=True)
        self._folder = folder
        path = folder / "checkpoint.pt"
        self._state = load_checkpoint(path) if path.exists() else _begin(seed, start, rules)
        if rules and rules != self._state.rules:
            raise ph.HeartsError(
                f"{path} is of a run with other rules. To go on with it, leave out the rule "
                "options. For new rules, use a new folder, and --start from its weights."
            )
        self._state.rate = rate or self._state.rate
        self.curve = self._state.curve
        self.played = int(self.curve[-1]["hands"]) if self.curve else 0
        self._has_shipped_rival = (
            traits(self._state.rules or WINDOWS) <= load_network(None).trained_for
        )

    def rounds(self, hands: float, seconds: float = np.inf, threads: int = 1) -> Iterator[float]:
        """Train until either limit, counted over the whole run. Yields the share that is done."""
        before = self.curve[-1] if self.curve else {"seconds": 0, "cpu_seconds": 0}
        began = time.monotonic() - before["seconds"]
        cpu_began = time.process_time() - before["cpu_seconds"]
        measures = []
        done = max(self.played / hands, before["seconds"] / seconds)
        while done < 1:
            with ThreadPoolExecutor(threads) as pool:
                measures.append(self._round(done, threads, pool.map))
            elapsed = time.monotonic() - began
            done = max(self.played / hands, elapsed / seconds)
            if len(measures) == ROUNDS_A_CHECKPOINT or done >= 1:
                point = _means(measures)
                point |= {"margin": self._margin(), "cpu_seconds": time.process_time() - cpu_began}
                self.curve.append({"hands": self.played, **point, "seconds": elapsed})
                self._save()
                measures = []
            yield done

    def last_point(self) -> str:
        """The curve's last point, as a line to print."""
        point = self.curve[-1]
        rival = "the shipped weights" if self._has_shipped_rival else "its first weights"
        return (
            f"{point['hands']:,} hands: margin over {rival} {point['margin']:+.2f}, "
            f"moons {point['moons']:.1%}"
        )

    def _round(self, done: float, threads: int, each: Map) -> dict[str, float]:
        state = self._state
        network = self._state.learner.network
        hands = max(HANDS_A_ROUND // threads, _FEWEST_HANDS_A_THREAD)

        def play(seed: int) -> tuple[list[Group], Experience, dict[str, float]]:
            rng = np.random.default_rng(seed)
            groups = [Group(state.rules, hands)] if state.rules else mixed_groups(hands, rng)
            return groups, *self_play(network, groups, rng)

        seeds = state.rng.integers(2**63, size=threads)
        groups, shares, measures = zip(*each(play, seeds), strict=True)
        rate = state.rate * (1 - done * (1 - _LAST_RATE_SHARE))
        losses = state.learner.learn(shares, rate, state.rng, each)
        for rules, _ in chain(*groups):
            network.trained_for |= traits(rules) | (set() if rules.kitty else {POSITIONS})
        self.played += hands * threads
        return losses | _means(measures)

    def _margin(self) -> float:
        state = self._state
        rival = load_network(None) if self._has_shipped_rival else state.first
        return float(duel(state.learner.network, rival, state.rules or WINDOWS, DUEL_DEALS).mean())

    def _save(self) -> None:
        save_network(self._state.learner.network, self._folder / "weights.npz")
        with writing(self._folder / "curve.csv") as file:
            table = csv.DictWriter(codecs.getwriter("utf-8")(file), list(self.curve[-1]))
            table.writeheader()
            table.writerows({k: round(v, 4) for k, v in point.items()} for point in self.curve)
        save_checkpoint(self._state, self._folder / "checkpoint.pt")


def _begin(seed: int, start: Network | None, rules: ph.Rules | None) -> Checkpoint:
    rng = np.random.default_rng(seed)
    network = widened(start, rng) if start else fresh_network(rng, WIDTHS)
    rate = WARM_RATE if start else FRESH_RATE
    return Checkpoint(Learner(network), rng, rules, rate, deepcopy(network))


def _means(measures: Sequence[Mapping[str, float]]) -> dict[str, float]:
    return {name: float(np.mean([each[name] for each in measures])) for name in measures[0]}
