"""Many hands at once on the compiled engine, as the network sees them: for training and search."""

from typing import NamedTuple

import numpy as np
from numba.extending import overload
from numpy.typing import NDArray

import pyhearts as ph
from pyhearts.fast import internal as engine
from pyhearts.fast.internal import (
    PackedRules,
    inlined,
    kernel,
    leading_zeros,
    pack_rules,
    set_bits,
    trailing_zeros,
    write_game,
)
from pyhearts.network import features
from pyhearts.network.features import CARD_SIZE, SECRETS_SIZE, SITUATION_SIZE
from pyhearts.network.information_set import PLAYERS, InfoSet
from pyhearts.network.layers import Network

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]

MOST_CHOICES = 13
# How a seat plays. A search cannot know the others' passes, so the network learns to do without.
BOLD, FORGETS_THE_PASS = 1, 2

overload(features.count, jit_options={"forceinline": True})(
    lambda mask: lambda mask: set_bits(mask)
)
overload(features.length, jit_options={"forceinline": True})(
    lambda mask: lambda mask: 64 - leading_zeros(mask)
)
for _function in (
    features.unseen,
    features.choices,
    features.describe_situation,
    features.describe_suit,
    features.describe_opponent,
    features.describe_card,
    features.describe_secrets,
):
    inlined(_function)


class Decisions(NamedTuple):
    """A row for each table where a seat has a real choice, and one for each of its cards."""

    tables: Ints
    seats: Ints
    situations: Floats
    secrets: Floats
    hidden: Ints  # The other three hands.
    cards: Floats
    owners: Ints  # Each card's decision.
    slots: Ints  # Each card's place among those of its decision.
    indexes: Ints  # By decision and slot, the card's index.


class Rollouts:
    """Steps an array of games from one real choice to the next.

    Attributes:
        games: The engine's records.
        styles: How each seat of each table plays.
        rewards: Minus each seat's score, where the hand is over.
    """

    def __init__(self, rules: ph.Rules, records: engine.Games, styles: Ints) -> None:
        self.rules, self.games, self.styles = pack_rules(rules), records, styles
        self.rewards = np.zeros((len(records), PLAYERS), np.float32)

    def decisions(self, tables: Ints) -> Decisions:
        """Play the forced cards at these tables, and describe what is then to be decided."""
        choices = np.empty(len(tables), np.int64)
        _play_forced(self.rules, self.games, tables, self.rewards, choices)
        tables, choices = tables[choices != 0], choices[choices != 0]
        n, cards = len(tables), int(np.bitwise_count(choices).sum())
        found = Decisions(
            tables=tables,
            seats=self.games["turn"][tables],
            situations=np.zeros((n, SITUATION_SIZE), np.float32),
            secrets=np.zeros((n, SECRETS_SIZE), np.float32),
            hidden=np.empty((n, PLAYERS - 1), np.int64),
            cards=np.zeros((cards, CARD_SIZE), np.float32),
            owners=np.empty(cards, np.int64),
            slots=np.empty(cards, np.int64),
            indexes=np.zeros((n, MOST_CHOICES), np.int64),
        )
        _describe(self.rules, self.games, self.styles, choices, found)
        return found

    def shooters(self) -> Ints:
        """The seat that shot the moon at each finished table, or -1."""
        return _shooters(self.rules, self.games)

    def choose(self, found: Decisions, slots: Ints) -> None:
        """Play or pass the card in one slot of each decision."""
        self.play(found.tables, found.indexes[np.arange(len(slots)), slots])

    def play(self, tables: Ints, cards: Ints) -> None:
        actions, where = np.zeros(len(self.games), np.int64), np.zeros(len(self.games), np.bool_)
        actions[tables], where[tables] = cards, True
        if (bad := engine.step(self.rules, self.games, actions, where, self.rewards)) >= 0:
            raise ph.HeartsError(f"Card {actions[bad]} is illegal at table {bad}.")


def imagined(state: ph.GameState, seat: int, deals: Ints) -> Rollouts:
    """A table for each deal of the state's unplayed cards. Only `seat` remembers the pass."""
    records = np.zeros(len(deals), engine.GAME)
    write_game(records[0], state)
    styles = np.full((len(deals), PLAYERS), FORGETS_THE_PASS, np.int64)
    styles[:, seat] = 0
    tables = Rollouts(state.rules, records, styles)
    records[1:] = records[0]
    _redeal(tables.rules, records, deals)
    return tables


def by_decision(found: Decisions, network: Network, summaries: Floats) -> Floats:
    """The cards' logits as a row for each decision, padded with what is never chosen."""
    padded = np.full(found.indexes.shape, -np.inf, np.float32)
    padded[found.owners, found.slots] = network.preferences(summaries, found.cards, found.owners)
    return padded


def draw_slots(logits: Floats, rng: np.random.Generator) -> tuple[Ints, Floats]:
    """A slot drawn from each row of logits, and the chance that it had."""
    weights = np.exp(logits - logits.max(axis=1, keepdims=True))
    running = weights.cumsum(axis=1)
    slots = (running < (1 - rng.random((len(logits), 1))) * running[:, -1:]).sum(axis=1)
    return slots, weights[np.arange(len(slots)), slots] / running[:, -1]


@inlined
def info_set_at(rules: PackedRules, game: engine.Game, style: int) -> InfoSet:
    at, me = engine.position_in(game), game.turn
    passing = game.phase == engine.PASSING
    discards = voids = 0
    plays = set_bits(rules.deck & ~at.in_hands)
    for number in range(plays):
        card, suit = game.plays[number], game.plays[number & -PLAYERS] // 13
        if card // 13 != suit:
            discards |= 1 << card
            voids |= 1 << 4 * (engine.holder(at, 1 << card) - me & 3) + suit
    knows = passing or not style & FORGETS_THE_PASS
    gone = rules.deck & ~at.in_hands
    return InfoSet(
        engine.held(at, me) & ~game.passes[me],
        engine.allowed_in(rules, game),
        at.table,
        engine.winning_card(at.table, at.led) if at.table else 0,
        (
            gone & engine.held_or_played(at, me),
            gone & engine.held_or_played(at, me + 1 & 3),
            gone & engine.held_or_played(at, me + 2 & 3),
            gone & engine.held_or_played(at, me + 3 & 3),
        ),
        (
            engine.taken(rules, at, me),
            engine.taken(rules, at, me + 1 & 3),
            engine.taken(rules, at, me + 2 & 3),
            engine.taken(rules, at, me + 3 & 3),
        ),
        discards,
        voids,
        game.passes[me] if knows else 0,
        engine.received_in(game, me) if knows else 0,
        engine.route_in(game).offset if knows else 0,
        passing,
        style & BOLD != 0,
    )


@kernel
def _shooters(rules: PackedRules, records: engine.Games) -> Ints:
    seats = np.empty(len(records), np.int64)
    for row in range(len(records)):
        seats[row] = engine.shooter(rules, engine.piles_at(rules, engine.position_in(records[row])))
    return seats


@kernel
def _redeal(rules: PackedRules, records: engine.Games, deals: Ints) -> None:
    for row in range(len(records)):
        at = engine.position_in(records[row])
        engine.store(records[row], engine.redealt(rules, at, deals[row]))


@kernel
def _play_forced(
    rules: PackedRules, records: engine.Games, tables: Ints, rewards: Floats, choices: Ints
) -> None:
    for row in range(len(tables)):
        game: engine.Game = records[tables[row]]
        choices[row] = 0
        while game.phase <= engine.PLAYING:
            cards = features.choices(info_set_at(rules, game, 0))
            if set_bits(cards) > 1:
                choices[row] = cards
                break
            if engine.act(rules, game, trailing_zeros(cards)):
                engine.settle(rules, game, rewards[tables[row]])


@kernel
def _describe(
    rules: PackedRules, records: engine.Games, styles: Ints, choices: Ints, found: Decisions
) -> None:
    card_row = 0
    for row in range(len(found.tables)):
        game: engine.Game = records[found.tables[row]]
        info = info_set_at(rules, game, styles[found.tables[row], game.turn])
        features.describe_situation(info, found.situations[row])
        at = engine.position_in(game)
        for other in range(PLAYERS - 1):
            hand = found.hidden[row, other] = engine.held(at, game.turn + other + 1 & 3)
            features.describe_secrets(hand, at.in_hands, found.secrets[row], 16 * other)
        cards, out = choices[row], features.unseen(info)
        for slot in range(set_bits(cards)):
            index = found.indexes[row, slot] = trailing_zeros(cards)
            features.describe_card(info, out, index, found.cards[card_row])
            found.owners[card_row], found.slots[card_row] = row, slot
            cards &= cards - 1
            card_row += 1
