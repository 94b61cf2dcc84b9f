"""A training run: its schedule, and the folder that lets it stop and go on."""

import codecs
import csv
import time
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from functools import partial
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
from pyhearts.training.endings import (
    REPLAYS,
    Replays,
    choices_in,
    new_ending_network,
    play_endings,
)
from pyhearts.training.learner import WIDTHS, Map, fresh_network, widened
from pyhearts.training.self_play import self_play
from pyhearts.training.tables import Group, dealt, duel, mixed_groups

HANDS_A_ROUND = 1024
_ENDINGS_FOR_A_HAND = 4  # A round of endings is so many times as large.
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
        for_endings: Whether to train the network for endings of `start`, and nothing else.
    """

    def __init__(
        self,
        folder: Path,
        seed: int,
        start: Network | None = None,
        rules: ph.Rules | None = None,
        rate: float | None = None,
        for_endings: bool = False,
    ) -> None:
        pack_rules(rules or WINDOWS)  # It refuses what the compiled engine cannot play.
        self._folder = folder
        path = folder / "checkpoint.pt"
        if path.exists():
            self._state = load_checkpoint(path)
        else:
            self._state = _begin(seed, start, rules, for_endings)
        if (rules and rules != self._state.rules) or (for_endings and not self._state.for_endings):
            raise ph.HeartsError(
                f"{path} is of a run with other rules or options. To go on with it, leave them "
                "out. For new ones, use a new folder, and --start from its weights."
            )
        with reporting(folder, "made"):
            folder.mkdir(parents=True, exist_ok=True)
        self._replays = Replays()
        self._round_size = _ENDINGS_FOR_A_HAND if self._state.for_endings else 1
        self.network = self._state.network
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
            if len(measures) * self._round_size >= ROUNDS_A_CHECKPOINT or done >= 1:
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
        moons = f", moons {point['moons']:.1%}" if "moons" in point else ""
        return f"{point['hands']:,} hands: margin over {rival} {point['margin']:+.2f}{moons}"

    def _round(self, done: float, threads: int, each: Map) -> dict[str, float]:
        state = self._state
        hands = max(HANDS_A_ROUND // threads, _FEWEST_HANDS_A_THREAD) * self._round_size
        rngs = list(map(np.random.default_rng, state.rng.integers(2**63, size=threads)))
        groups = [
            [Group(state.rules, hands)] if state.rules else mixed_groups(hands, rng) for rng in rngs
        ]
        rate = state.rate * (1 - done * (1 - _LAST_RATE_SHARE))
        train = self._train_endings if state.for_endings else self._train_whole_hands
        self.played += hands * threads
        return train(groups, rngs, rate, each)

    def _train_whole_hands(
        self, groups: list[list[Group]], rngs: list[np.random.Generator], rate: float, each: Map
    ) -> dict[str, float]:
        shares, measures = zip(*each(partial(self_play, self.network), groups, rngs), strict=True)
        for rules, _ in chain(*groups):
            self.network.trained_for |= traits(rules) | (set() if rules.kitty else {POSITIONS})
        return self._state.learner.learn(shares, rate, self._state.rng, each) | _means(measures)

    def _train_endings(
        self, groups: list[list[Group]], rngs: list[np.random.Generator], rate: float, each: Map
    ) -> dict[str, float]:
        """The first network plays them, so that the old rounds stay as true as the new."""
        state = self._state
        tables = each(partial(dealt, varied=True), groups, rngs)
        new = list(each(partial(play_endings, state.first), tables, rngs))
        for endings in new:
            self._replays.add(endings)
        old = ([self._replays.draw(state.rng) for _ in rngs] for _ in range(REPLAYS))
        shares = (list(each(choices_in, endings, rngs)) for endings in (new, *old))
        return _means([state.learner.learn(share, rate, state.rng, each) for share in shares])

    def _margin(self) -> float:
        state = self._state
        rival = load_network(None) if self._has_shipped_rival else state.first
        return float(duel(self.network, rival, state.rules or WINDOWS, DUEL_DEALS).mean())

    def _save(self) -> None:
        save_network(self.network, self._folder / "weights.npz")
        with writing(self._folder / "curve.csv") as file:
            table = csv.DictWriter(codecs.getwriter("utf-8")(file), list(self.curve[-1]))
            table.writeheader()
            table.writerows({k: round(v, 4) for k, v in point.items()} for point in self.curve)
        save_checkpoint(self._state, self._folder / "checkpoint.pt")


def _begin(
    seed: int, start: Network | None, rules: ph.Rules | None, for_endings: bool
) -> Checkpoint:
    rng = np.random.default_rng(seed)
    network = widened(start, rng, WIDTHS) if start else fresh_network(rng, WIDTHS)
    tables = traits(rules) if rules else load_network(None).trained_for
    if start and tables <= start.trained_for:
        network.ending = deepcopy(start.ending)
    first = deepcopy(network)
    if for_endings:
        if not (start and traits(rules or WINDOWS) <= start.trained_for):
            raise ph.HeartsError("--endings needs --start, with weights that serve these rules.")
        network.ending = network.ending or new_ending_network(network, rng)
        network.trained_for = start.trained_for & (tables | {POSITIONS})
    return Checkpoint(network, for_endings, rng, rules, WARM_RATE if start else FRESH_RATE, first)


def _means(measures: Sequence[Mapping[str, float]]) -> dict[str, float]:
    return {name: float(np.mean([each[name] for each in measures])) for name in measures[0]}
