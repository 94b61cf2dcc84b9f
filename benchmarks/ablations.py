"""What the shipped network loses at Windows Hearts when some of its inputs are taken away.

Run: python -m benchmarks.ablations

It shows how far the network has come to rely on them. One that had trained without them would lose
less. Each figure has its 95% interval.
"""

import argparse
from copy import deepcopy

import numpy as np

import pyhearts as ph
from benchmarks.network_games import favourites_of, games_won, interval
from pyhearts.network.inputs import CARD, OTHER_SEAT, SITUATION, SUIT, TABLE
from pyhearts.network.weights import load_network
from pyhearts.training.tables import Group, dealt, duel

# For each group, the names of its inputs in each block.
GROUPS = {
    "the order of play": {
        SUIT: "times_led",
        OTHER_SEAT: "leads high_leads overtakes rank_in_last_trick rank_on_table",
    },
    "losers and exits": {
        TABLE: "stuck sure_run likely_run moon_run",
        SUIT: "likely_losers exit",
        CARD: "stuck_after sure_run_after likely_run_after moon_run_after chance_to_take "
        "takes_and_is_stuck takes_and_runs_moon makes_moon discards_to_come risks_queen",
    },
}
# The layer that reads each block, and where each copy of the block starts at a table of four.
PLACES = {
    TABLE: ("situation", [SITUATION.table]),
    SUIT: ("situation", [SITUATION.suits + SUIT.size * suit for suit in range(4)]),
    OTHER_SEAT: ("situation", [SITUATION.others + OTHER_SEAT.size * slot for slot in range(3)]),
    CARD: ("card", [0]),
}


def usual_inputs(network, seed):
    """For each layer that takes inputs, their means over the choices of 500 hands."""
    tables = dealt([Group(ph.Rules(), 500)], np.random.default_rng(seed), varied=False)
    live, situations, cards = tables.advance(np.arange(500)), [], []
    while len(live):
        found = tables.describe(live)
        situations.append(found.situations)
        cards.append(found.cards)
        live = tables.advance(live, tables.favourites(live, network))
    return {"situation": np.vstack(situations).mean(axis=0), "card": np.vstack(cards).mean(axis=0)}


def offsets(block, name):
    start = getattr(block, name)
    starts = [at for key, at in vars(block).items() if not key.startswith("_")]
    return range(start, min(at for at in starts if at > start))


def without(network, group, usual):
    """A copy to which the inputs of the group always have their usual values."""
    network = deepcopy(network)
    for block, names in group.items():
        layer, starts = PLACES[block]
        rows = [start + at for start in starts for n in names.split() for at in offsets(block, n)]
        for weights in (each.weights for each in (network, network.ending) if each):
            weights[f"{layer}_bias"] += usual[layer][rows] @ weights[layer][rows]
            weights[layer][rows] = 0
    return network


def blind_to_totals(player):
    def choose(games, where):
        level = games.copy()
        level["totals"] = 0
        return player(level, where)

    return choose


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--weights", help="instead of the shipped ones")
    parser.add_argument("--deals", type=int, default=10_000)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=2110)
    options = parser.parse_args(argv)
    network = load_network(options.weights)
    usual = usual_inputs(network, options.seed + 1)
    for name, group in GROUPS.items():
        rival = without(network, group, usual)
        gains = duel(network, rival, ph.Rules(), options.deals, options.seed)
        print(f"{name}: worth {interval(gains, '.2f')} a hand", flush=True)
    player = favourites_of(network)
    won = games_won(player, blind_to_totals(player), options.games, options.seed)
    print(f"the totals: one seat with them wins {interval(won, '.1%')} among three without")


if __name__ == "__main__":
    main()
