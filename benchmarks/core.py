"""The core beside OpenSpiel: a playout's time, the import's time and a state's size.

Run: python -m benchmarks.core
"""

import random
import tracemalloc
from functools import partial

import pyhearts as ph
from benchmarks.timing import import_time, medians, open_spiel_hand, paired_times, timed

DEALS = 20


def playouts(states, choose):
    for state in states:
        while cards := ph.legal_moves(state):
            state = ph.play_card(state, choose(cards))


def open_spiel_playouts(states, choose):
    for state in states:
        while actions := state.legal_actions():
            state = state.child(choose(actions))


def bytes_per_state(states, choose):
    kept = [None] * (52 * len(states))
    tracemalloc.start()
    for number, state in enumerate(states):
        for card in range(52):
            kept[52 * number + card] = state = ph.play_card(state, choose(ph.legal_moves(state)))
    size, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return size / len(kept)


def main():
    choose = random.Random(0).choice
    ours = [ph.new_game(ph.Rules(pass_cycle=(0,)), seed=seed) for seed in range(DEALS)]
    theirs = [open_spiel_hand(state) for state in ours]
    jobs = timed(lambda: playouts(ours, choose)), timed(lambda: open_spiel_playouts(theirs, choose))
    core, peer, ratio = medians(paired_times(*jobs, rounds=600))
    print(f"playout: {core / DEALS * 1e6:.1f} us, OpenSpiel {peer / DEALS * 1e6:.1f} us", end="")
    print(f", ratio {ratio:.2f}")

    imports = partial(import_time, "pyhearts"), partial(import_time, "attrs")
    core, peer, ratio = medians(paired_times(*imports, rounds=20))
    print(f"import: {core * 1e3:.1f} ms, attrs {peer * 1e3:.1f} ms, ratio {ratio:.2f}")
    print(f"a kept state: {bytes_per_state(ours, choose):.0f} bytes")


if __name__ == "__main__":
    main()
