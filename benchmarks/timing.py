"""What the benchmarks share: a fair timer, and the same deal in OpenSpiel."""

import time

import pyspiel


def best_times(*jobs, rounds):
    """Each job's quickest run in seconds. They take turns, so a slow spell falls on all alike."""
    best = [float("inf")] * len(jobs)
    for _ in range(rounds):
        for number, job in enumerate(jobs):
            start = time.perf_counter()
            job()
            best[number] = min(best[number], time.perf_counter() - start)
    return best


def open_spiel_action(card):
    return 4 * (card.index % 13) + card.index // 13


def open_spiel_hand(state):
    """A freshly dealt Windows hand, as an OpenSpiel state."""
    theirs = pyspiel.load_game("hearts", {"qs_breaks_hearts": False}).new_initial_state()
    theirs.apply_action(state.pass_offset)
    for round_of_cards in zip(*state.hands, strict=True):
        for card in round_of_cards:
            theirs.apply_action(open_spiel_action(card))
    return theirs
