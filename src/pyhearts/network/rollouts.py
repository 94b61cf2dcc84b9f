"""Many hands at once on the compiled engine, as the network sees them: for training and search."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import pyhearts as ph
from pyhearts.core.arguments import MAX_PLAYERS
from pyhearts.core.cards import HEARTS
from pyhearts.encoding import ADD, SUBTRACT
from pyhearts.fast import position
from pyhearts.fast.games import (
    MOON_CHOICE,
    PASSING,
    Game,
    act,
    allowed_in,
    position_in,
    received_in,
    route_in,
    settle,
)
from pyhearts.fast.jit import (
    bit_length,
    compile_as,
    inlined,
    kernel,
    set_bits,
    threaded_kernel,
    trailing_zeros,
)
from pyhearts.fast.rules import PackedRules, distinct_cards, pack_rules
from pyhearts.fast.scoring import PackedPiles, pile_of, possible_shooters, shooter
from pyhearts.network import features
from pyhearts.network.information_set import NOBODY, InfoSet, RuleFacts, order_of_play, rule_facts
from pyhearts.network.inputs import CARD, RULES, SLOTS, row_widths
from pyhearts.network.model import ENDING_TRICKS, HOLDERS, Network

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Records = NDArray[Any]

# How a seat plays. A search cannot know the others' passes, so the network learns to do without.
BOLD, FORGETS_THE_PASS = 1, 2
NO_CARD = -1
_IN_HANDS = position.Position._fields.index("in_hands")

compile_as(features.count, set_bits)
compile_as(features.length, bit_length)
for _function in (order_of_play, *features.COMPILED):
    inlined(_function)


def _record_type(fields: Any, **lengths: int) -> np.dtype[Any]:
    """A record with the fields of a named tuple. Sequences are by seat, unless given a length."""
    kinds = {int: "i8", bool: "i8", float: "f8", Sequence[int]: "i8", Sequence[float]: "f8"}
    return np.dtype(
        [
            (
                name,
                kinds[kind],
                () if kind in (int, bool, float) else lengths.get(name, MAX_PLAYERS),
            )
            for name, kind in fields.__annotations__.items()
        ]
    )


_INFO_SET = _record_type(InfoSet)
_RULE_FACTS = _record_type(RuleFacts, extra_points=52, inputs=RULES.size)


class Decisions(NamedTuple):
    """A row for each table where a seat has a choice, and one for each card that it may choose."""

    situations: Floats
    hidden_hands: Floats  # Like `holders`, it has no rows unless they are asked for.
    holders: Ints  # The unseen cards that are in each of the `HOLDERS`.
    firsts: Ints  # Each decision's first card row.
    cards: Floats
    owners: Ints  # Each card row's decision.
    indexes: Ints  # Each card row's card.

    def highest(self, logits: Floats) -> Ints:
        """Each decision's card row with the highest logit."""
        rows = np.flatnonzero(logits == np.maximum.reduceat(logits, self.firsts)[self.owners])
        chosen = np.empty_like(self.firsts)
        chosen[self.owners[rows]] = rows
        return chosen


class Rollouts:
    """Steps an array of games, under any mix of rules, from one real choice to the next.

    Attributes:
        rule_sets: The rules in use.
        rule_numbers: Which of them each table plays by.
        games: The engine's records.
        styles: By table and seat, how it plays.
        scores: By table and seat, the score of a hand that is over.
    """

    def __init__(
        self, rule_sets: Sequence[ph.Rules], rule_numbers: Ints, records: Records, styles: Ints
    ) -> None:
        self.games = records
        self.styles = styles
        self.rule_sets = rule_sets
        self.rule_numbers = rule_numbers
        self._rules = np.concatenate([_packed(rules)[0] for rules in rule_sets])
        self._facts = np.concatenate([_packed(rules)[1] for rules in rule_sets])
        self._widths = row_widths(max((r.players for r in rule_sets), key=row_widths))
        self._rewards = np.zeros((len(records), MAX_PLAYERS), np.float32)
        self._choices = np.zeros(len(records), np.int64)

    @property
    def scores(self) -> Ints:
        return (-self._rewards).astype(np.int64)

    def turns(self, tables: Ints) -> Ints:
        return self.games["turn"][tables]

    def is_passing(self, tables: Ints) -> NDArray[np.bool_]:
        is_passing: NDArray[np.bool_] = self.games["phase"][tables] == PASSING
        return is_passing

    def tricks_left(self, tables: Ints) -> Ints:
        """With the one in play."""
        cards = np.bitwise_count(self.games["position"][tables, _IN_HANDS]).astype(np.int64)
        tricks: Ints = -(-cards // self._facts["players"][self.rule_numbers[tables]])
        return tricks

    def with_games(self, tables: Ints, records: Records) -> "Rollouts":
        """New tables for these records, each with the rules and styles of one of this one's."""
        used, numbers = np.unique(self.rule_numbers[tables], return_inverse=True)
        return Rollouts([self.rule_sets[n] for n in used], numbers, records, self.styles[tables])

    def advance(self, tables: Ints, cards: Ints | None = None) -> Ints:
        """Play or pass a card at each table, then all that are forced. Returns the live ones."""
        cards = np.full(len(tables), NO_CARD) if cards is None else cards
        state = self._rules, self.rule_numbers, self.games, self._choices
        if (bad := _advance(*state, tables, cards, True, self._rewards)) >= 0:
            raise ph.HeartsError(f"Card {cards[bad]} is illegal at table {tables[bad]}.")
        return tables.compress(self._choices[tables] != 0)

    def favourites(
        self, tables: Ints, network: Network, noise: Callable[[int], Any] | None = None
    ) -> Ints:
        """The index of the card that the network likes best at each table, after any `noise`."""
        cards = np.empty_like(tables)
        is_late = self.tricks_left(tables) <= ENDING_TRICKS
        for net, is_its in (network, ~is_late), (network.ending or network, is_late):
            rows = np.flatnonzero(is_its)
            for first in range(0, len(rows), net.rows_at_once):
                part = rows[first : first + net.rows_at_once]
                found = self.describe(tables[part])
                logits = net.rate(found.situations, found.cards, found.owners)
                if noise is not None:
                    logits += noise(len(logits))
                cards[part] = found.indexes[found.highest(logits)]
        return cards

    def first_choices(self, tables: Ints) -> Ints:
        """The lowest action that is open at each table."""
        choices = self._choices[tables]
        return np.bitwise_count((choices & -choices) - 1).astype(np.int64)

    def favourite_actions(self, tables: Ints, network: Network) -> Ints:
        """The next action at each table, forced or not, as `Batch.step` takes it. None is made."""
        state = self._rules, self.rule_numbers, self.games, self._choices
        _advance(*state, tables, np.full(len(tables), NO_CARD), False, self._rewards)
        actions = self.first_choices(tables)
        if (is_open := np.bitwise_count(self._choices[tables]) > 1).any():
            actions[is_open] = self.favourites(tables[is_open], network)
        return actions

    def describe(self, tables: Ints, *, policy: bool = True, hidden: bool = False) -> Decisions:
        """The network's inputs at these tables: for its policy, for its value, or for both."""
        n = len(tables)
        choices = self._choices[tables] if policy else np.zeros(n, np.int64)
        cards = int(np.bitwise_count(choices).sum())
        found = Decisions(
            situations=np.zeros((n, self._widths[0]), np.float32),
            hidden_hands=np.zeros((n * hidden, self._widths[1]), np.float32),
            holders=np.zeros((n * hidden, HOLDERS), np.int64),
            firsts=np.empty(n, np.int64),
            cards=np.zeros((cards, CARD.size), np.float32),
            owners=np.empty(cards, np.int64),
            indexes=np.empty(cards, np.int64),
        )
        rules = self._rules, self._facts, self.rule_numbers
        _describe(*rules, self.games, self.styles, tables, choices, np.zeros(1, _INFO_SET), found)
        return found

    def piles_and_shooters(self) -> tuple[Ints, Ints]:
        """By table, each seat's pile so far, any kitty included, and the shooter or -1."""
        piles = np.zeros(self.styles.shape, np.int64)
        shooters = np.empty_like(self._choices)
        _outcomes(self._rules, self.rule_numbers, self.games, piles, shooters)
        return piles, shooters


def favourite_actions(network: Network, rules: ph.Rules, records: Records, where: Ints) -> Ints:
    """What the network does next in these games, for a caller that steps them itself."""
    styles = np.zeros((len(records), MAX_PLAYERS), np.int64)
    tables = Rollouts([rules], np.zeros(len(records), np.int64), records, styles)
    return tables.favourite_actions(where, network)


@lru_cache(maxsize=256)
def _packed(rules: ph.Rules) -> tuple[Records, Records]:
    return np.array([pack_rules(rules)]), np.array([tuple(rule_facts(rules))], _RULE_FACTS)


@inlined
def _choices(rules: PackedRules, game: Game) -> int:
    if game.phase == MOON_CHOICE:
        return 1 << _moon_choice(rules, game)
    legal = allowed_in(rules, game)
    at = position_in(game)
    if game.phase == PASSING:
        return legal
    unseen_kitty = 0 if at.kitty_taker == at.turn else at.kitty
    return distinct_cards(rules, legal, at.in_hands | at.table | unseen_kitty)


@inlined
def _moon_choice(rules: PackedRules, game: Game) -> int:
    """Add, unless that leaves a rival ahead. Either way the shooter gains as many points."""
    for seat in range(rules.players):
        if game.totals[seat] + rules.moon_value < game.totals[game.turn]:
            return SUBTRACT
    return ADD


@threaded_kernel
def _advance(
    rule_sets: Records,
    rule_numbers: Ints,
    records: Records,
    choices: Ints,
    tables: Ints,
    cards: Ints,
    plays_forced: bool,
    rewards: Floats,
) -> int:
    """Returns -1, or the first row of `cards` that is illegal."""
    for row in range(len(tables)):
        table = tables[row]
        action = cards[row]
        rules = rule_sets[rule_numbers[table]]
        game = records[table]
        if action != NO_CARD and not (allowed_in(rules, game) >> action) & 1:
            return row
        choices[table] = 0
        while game.phase <= MOON_CHOICE:
            if action == NO_CARD:
                distinct = _choices(rules, game)
                if set_bits(distinct) > 1 or not plays_forced:
                    choices[table] = distinct
                    break
                action = trailing_zeros(distinct)
            if act(rules, game, action):
                settle(rules, game, rewards[table])
            action = NO_CARD
    return -1


@inlined
def _piles_seen(rules: PackedRules, at: position.Position, kitty: int) -> PackedPiles:
    """What has been taken, with only this much of the kitty."""
    piles = position.piles_at(rules, at)
    return PackedPiles(position.in_tricks(rules, at) | kitty, piles.ones, piles.twos, piles.fours)


@inlined
def _fill_info_set(rules: PackedRules, game: Game, style: int, info: Any) -> None:
    """The compiled twin of `info_set_of`, for the seat in turn."""
    at = position_in(game)
    me = game.turn
    players = rules.players
    passing = game.phase == PASSING
    route = route_in(game)
    knows_pass = route.size and (passing or not style & FORGETS_THE_PASS)
    played = position.played(rules, at)
    own_kitty = at.kitty if at.kitty_taker == me else 0
    info.passed = game.passes[me] if knows_pass else 0
    info.received = received_in(game, me) if knows_pass else 0
    picked = info.passed if passing else 0
    info.picks_left = route.size - set_bits(picked) if passing else 0
    info.pass_seat = route.offset + route.stride * set_bits(picked) if knows_pass else 0
    info.scatter = route.stride != 0 if knows_pass else 0
    info.hand = position.held(at, me) & ~picked
    info.unseen = (at.in_hands | at.kitty) & ~(info.hand | own_kitty)
    order = order_of_play(game.plays[: set_bits(played)], players)
    info.table, info.winning, info.last_trick, info.leads, info.overtakes, info.discards = order
    needs_no_breaking = (rules.may_lead_unbroken & HEARTS) != 0
    info.may_lead_hearts = needs_no_breaking or position.hearts_broken(rules, at)
    info.past_is_unknown = position.gone(at) != 0
    info.bold = (style & BOLD) != 0
    info.hand_index = game.hand_index
    shooters = possible_shooters(rules, _piles_seen(rules, at, own_kitty))
    info.voids = 0
    info.shooters = 0
    info.kitty_taker = NOBODY
    for other in range(players):
        seat = me + other - (players if me + other >= players else 0)
        info.voids |= position.void_suits(at, seat) << (4 * other)
        info.shooters |= ((shooters >> seat) & 1) << other
        info.played[other] = played & position.held_or_played(at, seat)
        info.taken[other] = position.taken(rules, at, seat)
        info.passed_to[other] = info.passed & game.exchanged[seat]
        info.totals[other] = game.totals[seat]
        if seat == at.kitty_taker:
            info.kitty_taker = other
    info.taken[0] |= own_kitty


@threaded_kernel
def _describe(
    rule_sets: Records,
    fact_sets: Records,
    rule_numbers: Ints,
    records: Records,
    styles: Ints,
    tables: Ints,
    choices: Ints,
    scratch: Records,
    found: Decisions,
) -> None:
    card_row = 0
    info = scratch[0]
    for row in range(len(tables)):
        table = tables[row]
        game = records[table]
        facts = fact_sets[rule_numbers[table]]
        _fill_info_set(rule_sets[rule_numbers[table]], game, styles[table, game.turn], info)
        overview = features.overview_of(facts, info)
        features.describe_situation(facts, info, overview, found.situations[row])
        cards = choices[row]
        found.firsts[row] = card_row
        while cards:
            index = found.indexes[card_row] = trailing_zeros(cards)
            features.describe_card(facts, info, overview, index, found.cards[card_row])
            found.owners[card_row] = row
            cards &= cards - 1
            card_row += 1
        if len(found.holders):
            at = position_in(game)
            holders = found.holders[row]
            bold = 0
            for other in range(1, facts.players):
                seat = (game.turn + other) % facts.players
                holders[facts.slots[other]] = position.held(at, seat)
                bold |= ((styles[table, seat] & BOLD) != 0) << other
            holders[SLOTS] = info.unseen & ~at.in_hands
            features.describe_hidden(facts, info, holders, bold, found.hidden_hands[row])


@kernel
def _outcomes(
    rule_sets: Records, rule_numbers: Ints, records: Records, piles: Ints, shooters: Ints
) -> None:
    for table in range(len(records)):
        rules = rule_sets[rule_numbers[table]]
        at = position_in(records[table])
        taken = position.piles_at(rules, at)
        shooters[table] = shooter(rules, taken)
        for seat in range(rules.players):
            piles[table, seat] = pile_of(taken, seat)
