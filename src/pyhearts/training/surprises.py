"""Late choices at which another card did far better, judged again on many deals.

One deal cannot tell a mistake from bad luck. A mistake that shows on many is worth replaying.
"""

import numpy as np
from numpy.typing import NDArray

from pyhearts.fast.games import PLAYING
from pyhearts.fast.position import Position
from pyhearts.fast.rules import pack_rules
from pyhearts.network.inputs import SLOTS, SLOTS_BY_PLAYERS
from pyhearts.network.model import Network
from pyhearts.network.rollouts import BOLD, FORGETS_THE_PASS, Floats, Ints, Rollouts
from pyhearts.search.network_playouts import redeal
from pyhearts.training.self_play import LATE_TRICKS, Branches, Experience, Players, worths
from pyhearts.training.torch_network import TorchNetwork, padded

SURPRISE = 0.9  # As a reward, which makes it about nine points.
DEALS = 16
_SWAPS = 100  # Enough for the few cards that are left to forget where they lay.
_BITS = 1 << np.arange(52)


def surprises(
    network: Network, tables: Rollouts, experience: Experience, rng: np.random.Generator
) -> Experience:
    """Those decisions of self-play at these tables, with their mean gains over other deals."""
    found = experience.only(_surprising(tables, experience))
    if not len(found.sizes):
        return found
    imagined = imagine(network, tables, found, rng)
    owners = np.repeat(np.arange(len(found.sizes)), found.sizes)
    deals = (DEALS * owners[:, None] + np.arange(DEALS)).ravel()
    branches = Branches(deals, imagined.games[deals], found.indexes.repeat(DEALS), 0 * deals)
    no_picks = np.zeros((*imagined.styles.shape, 0), np.int64)
    players = Players(network, len(imagined.games), rng)
    means = worths(branches, imagined, no_picks, players).reshape(-1, DEALS).mean(axis=1)
    return found._replace(gains=means - means[found.firsts[owners]])


def _surprising(tables: Rollouts, experience: Experience) -> Ints:
    """The tables with a bold seat are left out, since other deals would not suit its play."""
    stood = tables.with_games(experience.tables, experience.games)
    is_late = stood.tricks_left(np.arange(len(stood.games))) <= LATE_TRICKS
    is_usual = (stood.games["phase"] == PLAYING) & ~(stood.styles & BOLD).any(axis=1)
    best_gains = np.maximum.reduceat(experience.gains, experience.firsts)
    return np.flatnonzero(is_late & is_usual & (best_gains > SURPRISE))


def imagine(
    network: Network, tables: Rollouts, found: Experience, rng: np.random.Generator
) -> Rollouts:
    """`DEALS` tables for each decision, as the network believes that the unseen cards may lie."""
    copy = TorchNetwork(network.weights)
    count = len(found.sizes)
    summaries = copy.summarise(found.situations[padded(np.arange(count))])
    logits = copy.beliefs(summaries).float().numpy()[:count, :SLOTS].repeat(DEALS, axis=0)
    imagined = tables.with_games(found.tables.repeat(DEALS), found.games.repeat(DEALS))
    holders = found.holders[:, :SLOTS].repeat(DEALS, axis=0)
    for number, rules in enumerate(imagined.rule_sets):
        rows = np.flatnonzero(imagined.rule_numbers == number)
        games = imagined.games[rows]
        at = Position(*games["position"].T.copy())
        each = np.arange(len(rows))
        me = games["turn"]
        others = (me[:, None] + np.arange(1, rules.players)) % rules.players
        slots = list(SLOTS_BY_PLAYERS[rules.players])
        voids = np.asarray(at.voids)[:, None, None]
        is_void = ((voids >> (4 * others[..., None] + np.arange(52) // 13)) & 1) == 1
        own_style = imagined.styles[rows, me]
        passed = np.where(own_style & FORGETS_THE_PASS, 0, games["passes"][each, me])
        beliefs = np.where(is_void, -np.inf, logits[rows][:, slots])
        hands = np.empty((len(rows), rules.players), np.int64)
        hands[each[:, None], others] = theirs = _swapped(
            holders[rows][:, slots], passed, beliefs, rng
        )
        hands[each, me] = at.in_hands & ~theirs.sum(axis=1)
        redeal(pack_rules(rules), games, hands)
        imagined.games[rows] = games
        imagined.styles[rows] = FORGETS_THE_PASS  # Their passes would not fit their new hands.
        imagined.styles[rows, me] = own_style
    return imagined


def _swapped(hands: Ints, fixed: Ints, logits: Floats, rng: np.random.Generator) -> Ints:
    """Each row of hands, after swaps of two cards by Metropolis's rule. The `fixed` ones stay."""
    holds: NDArray[np.bool_] = (hands[..., None] & _BITS) != 0
    holder = holds.argmax(axis=1)
    is_held = np.asarray(holds.any(axis=1))
    is_free = is_held & ((fixed[:, None] & _BITS) == 0)
    free_first = np.argsort(~is_free, axis=1, kind="stable")
    counts = is_free.sum(axis=1)
    rows = np.flatnonzero(counts)
    for _ in range(_SWAPS):
        one, other = free_first[rows, rng.integers(counts[rows], size=(2, len(rows)))]
        first, second = holder[rows, one], holder[rows, other]
        gain = logits[rows, second, one] + logits[rows, first, other]
        gain -= logits[rows, first, one] + logits[rows, second, other]
        swaps = gain > -rng.exponential(size=len(rows))
        holder[rows, one] = np.where(swaps, second, first)
        holder[rows, other] = np.where(swaps, first, second)
    seats = np.arange(hands.shape[1])[:, None]
    swapped: Ints = ((holder[:, None] == seats) & is_held[:, None]) @ _BITS
    return swapped
