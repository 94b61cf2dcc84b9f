"""The tables at which the network trains, and a quick match at them between two networks."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

import pyhearts as ph
from pyhearts.core.arguments import MAX_PLAYERS
from pyhearts.core.rules import WINDOWS
from pyhearts.fast.games import GAME, Game, Games, deal, write_game
from pyhearts.fast.rules import pack_rules
from pyhearts.network.model import Network
from pyhearts.network.rollouts import Floats, Ints, Rollouts

# The default mix: this share of a round is Windows Hearts, and the rest is split among variants.
_WINDOWS_SHARE = 0.5
_HANDS_A_VARIANT = 32
_PRESETS = {"windows": 0.56, "omnibus": 0.11, "hooligan": 0.08, "spot": 0.12, "black_maria": 0.13}
_CHANGES: dict[str, tuple[float, Sequence[Any]]] = {
    "players": (0.55, (3, 5, 6)),
    "teams": (0.35, (2, 2, 3)),
    "team_moon": (0.2, (False,)),
    "kitty": (0.2, ("first_trick", "first_points", "last_trick")),
    "pass_cycle": (0.15, (("scatter",),)),
    "pass_count": (0.08, (1, 2, 4)),
    "unpassable": (0.04, ("QS", "QS KS AS")),
    "opening": (0.12, ("lowest_club", "any_club", "left_of_dealer")),
    "points_on_first_trick": (0.12, (True,)),
    "must_break_hearts": (0.1, (False,)),
    "queen_breaks_hearts": (0.15, (True,)),
    "hearts_instead_of_queen": (0.1, (True,)),
    "no_tricks_bonus": (0.1, (-5, -5, -10)),
    "moon": (0.2, ("subtract", "choice", "none", "safe")),
    "sun": (0.08, (True,)),
    "max_hands": (0.08, (1, 4, 8)),
}
"""For each option, the chance that a variant changes it, and the values that it may then take."""

_POSITIONS_SHARE = 0.03
_LEVEL_SHARE = 0.35  # Of hands, those that start with every total at 0.
_LUCK = 0.7  # A hand's points fall among the sides by a Dirichlet law, with this parameter.


class Group(NamedTuple):
    """Some tables with the same rules."""

    rules: ph.Rules
    size: int


def mixed_groups(hands: int, rng: np.random.Generator) -> list[Group]:
    varied = int(hands * (1 - _WINDOWS_SHARE))
    sizes = [min(varied - at, _HANDS_A_VARIANT) for at in range(0, varied, _HANDS_A_VARIANT)]
    others = [Group(_variant(rng), size) for size in sizes]
    return [Group(WINDOWS, hands - varied), *sorted(others, key=lambda group: group.rules.players)]


def dealt(groups: Sequence[Group], rng: np.random.Generator, *, varied: bool) -> Rollouts:
    """A hand at each table. If `varied`, most are from within a game, and a few from positions."""
    parts = [_dealt(rules, size, rng, varied) for rules, size in groups]
    rule_sets, sizes = zip(*groups, strict=True)
    numbers = np.repeat(np.arange(len(groups)), sizes)
    styles = np.zeros((len(numbers), MAX_PLAYERS), np.int64)
    return Rollouts(rule_sets, numbers, np.concatenate(parts), styles)


def _variant(rng: np.random.Generator) -> ph.Rules:
    preset = str(rng.choice(list(_PRESETS), p=list(_PRESETS.values())))
    changes = {
        option: values[int(rng.integers(len(values)))]
        for option, (chance, values) in _CHANGES.items()
        if rng.random() < chance
    }
    for optional in (), ("team_moon", "teams"), ("team_moon", "teams", "opening", "unpassable"):
        with suppress(ph.RulesError):
            kept = {option: value for option, value in changes.items() if option not in optional}
            return ph.Rules.preset(preset, **kept)
    return _variant(rng)


def _dealt(rules: ph.Rules, size: int, rng: np.random.Generator, varied: bool) -> Games:
    records = np.zeros(size, GAME)
    hand_indexes = np.arange(size) % len(rules._routes)
    if varied:
        hand_indexes, records["totals"][:, : rules.players] = _games_so_far(rules, size, rng)
    records["key"] = rng.integers(2**63, size=size)
    records["hand_index"] = hand_indexes - 1
    deal(pack_rules(rules), records, np.ones(size, bool), np.zeros(size, bool))
    if varied and not rules.kitty:
        for row in np.flatnonzero(rng.random(size) < _POSITIONS_SHARE):
            write_game(records[row], _position(rules, records[row], rng))
    return records


def _games_so_far(rules: ph.Rules, size: int, rng: np.random.Generator) -> tuple[Ints, Ints]:
    """The number of hands played, and totals such as they might have left, short of the target."""
    sides = len(rules._sides)
    points = max(sum(map(rules.points, rules.deck)), rules.moon_value / 2)
    longest = min(rules.max_hands or np.inf, np.ceil(sides * rules.target / points))
    hands = rng.integers(max(int(longest), 1), size=size)
    shares = rng.gamma(_LUCK * np.maximum(hands, 1)[:, None], size=(size, sides)) + 1e-9
    totals = (shares / shares.sum(axis=1, keepdims=True) * points * hands[:, None]).astype(np.int64)
    # A game that would be over is taken back to just before its end.
    last = rules.target - 1 - rng.integers(rules.moon_value, size=size)
    totals -= np.where(totals.max(axis=1) >= rules.target, totals.max(axis=1) - last, 0)[:, None]
    totals[rng.random(size) < _LEVEL_SHARE] = 0
    return hands, np.tile(totals, rules.players // sides)


def _position(rules: ph.Rules, record: Game, rng: np.random.Generator) -> ph.GameState:
    """The record's deal after some random tricks, with all but their outcome forgotten."""
    hands = [ph.CardSet.from_mask(mask) for mask in record["dealt"][: rules.players].tolist()]
    game = {"hand_index": record["hand_index"], "totals": record["totals"][: rules.players]}
    state = ph.from_hands(hands, rules, **game)
    while state.phase is ph.Phase.PASSING:
        seat = state.waiting_for[0]
        state = ph.apply_pass(state, seat, next(iter(ph.legal_passes(ph.view(state, seat)))))
    for _ in range(rng.integers(max(rules.hand_size - 1, 1) * rules.players)):
        legal = ph.legal_moves(state)
        state = ph.play_card(state, legal[rng.integers(len(legal))])
    leader = state.leader or 0
    table = state.table
    taken = state.taken
    return ph.from_position(state.hands, rules, leader=leader, table=table, taken=taken, **game)


def duel(network: Network, rival: Network, rules: ph.Rules, deals: int, seed: int = 0) -> Floats:
    """For each duplicate deal, the points a hand that `network` gains on `rival`.

    It has half of the sides, rounded down, and each deal is played in every rotation of the seats.
    """
    sides = len(rules._sides)
    margins = []
    for rotation in range(sides):
        tables = dealt([Group(rules, deals)], np.random.default_rng(seed), varied=False)
        ours = (np.arange(rules.players) - rotation) % sides < sides // 2
        live = tables.advance(np.arange(deals))
        while len(live):
            cards = np.empty_like(live)
            own = ours[tables.turns(live)]
            for player, rows in (network, own), (rival, ~own):
                cards[rows] = tables.favourites(live[rows], player)
            live = tables.advance(live, cards)
        scores = tables.scores[:, : rules.players]
        margins.append(scores[:, ~ours].mean(axis=1) - scores[:, ours].mean(axis=1))
    return np.asarray(np.mean(margins, axis=0), np.float32)
