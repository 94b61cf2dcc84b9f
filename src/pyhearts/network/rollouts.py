"""Many hands at once on the compiled engine, as the network sees them: for training and search."""

from typing import NamedTuple

import numpy as np
from numba.extending import overload
from numpy.typing import NDArray

import pyhearts as ph
from pyhearts.fast import games, mask_rules, position
from pyhearts.fast.compiling import inlined, kernel
from pyhearts.fast.converting import write_game
from pyhearts.fast.instructions import leading_zeros, set_bits, trailing_zeros
from pyhearts.fast.packed_rules import PackedRules, pack_rules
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

    def __init__(self, rules: ph.Rules, records: games.Games, styles: Ints) -> None:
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
        if (bad := games.step(self.rules, self.games, actions, where, self.rewards)) >= 0:
            raise ph.HeartsError(f"Card {actions[bad]} is illegal at table {bad}.")


def imagined(state: ph.GameState, seat: int, deals: Ints) -> Rollouts:
    """A table for each deal of the state's unplayed cards. Only `seat` remembers the pass."""
    records = np.zeros(len(deals), games.GAME)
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
def info_set_at(rules: PackedRules, game: games.Game, style: int) -> InfoSet:
    at, me = games.position_in(game), game.turn
    passing = game.phase == games.PASSING
    discards = voids = 0
    plays = set_bits(rules.deck & ~at.in_hands)
    for number in range(plays):
        card, suit = game.plays[number], game.plays[number & -PLAYERS] // 13
        if card // 13 != suit:
            discards |= 1 << card
            voids |= 1 << 4 * (position.holder(at, 1 << card) - me & 3) + suit
    knows = passing or not style & FORGETS_THE_PASS
    gone = rules.deck & ~at.in_hands
    return InfoSet(
        position.held(at, me) & ~game.passes[me],
        games.allowed_in(rules, game),
        at.table,
        mask_rules.winning_card(at.table, at.led) if at.table else 0,
        (
            gone & position.held_or_played(at, me),
            gone & position.held_or_played(at, me + 1 & 3),
            gone & position.held_or_played(at, me + 2 & 3),
            gone & position.held_or_played(at, me + 3 & 3),
        ),
        (
            position.taken(rules, at, me),
            position.taken(rules, at, me + 1 & 3),
            position.taken(rules, at, me + 2 & 3),
            position.taken(rules, at, me + 3 & 3),
        ),
        discards,
        voids,
        game.passes[me] if knows else 0,
        game.passes[me - game.pass_offset & 3] if knows and not passing else 0,
        game.pass_offset if knows else 0,
        passing,
        style & BOLD != 0,
    )


@kernel
def _shooters(rules: PackedRules, records: games.Games) -> Ints:
    seats = np.empty(len(records), np.int64)
    for row in range(len(records)):
        seats[row] = position.shooter(rules, games.position_in(records[row]))
    return seats


@kernel
def _redeal(rules: PackedRules, records: games.Games, deals: Ints) -> None:
    for row in range(len(records)):
        at = games.position_in(records[row])
        games.store(records[row], position.redealt(rules, at, deals[row]))


@kernel
def _play_forced(
    rules: PackedRules, records: games.Games, tables: Ints, rewards: Floats, choices: Ints
) -> None:
    hands = np.empty(PLAYERS, np.int64)
    for row in range(len(tables)):
        game: games.Game = records[tables[row]]
        choices[row] = 0
        while game.phase <= games.PLAYING:
            cards = features.choices(info_set_at(rules, game, 0))
            if set_bits(cards) > 1:
                choices[row] = cards
                break
            if games.act(rules, game, trailing_zeros(cards), hands):
                games.settle(rules, game, rewards[tables[row]])


@kernel
def _describe(
    rules: PackedRules, records: games.Games, styles: Ints, choices: Ints, found: Decisions
) -> None:
    card_row = 0
    for row in range(len(found.tables)):
        game: games.Game = records[found.tables[row]]
        info = info_set_at(rules, game, styles[found.tables[row], game.turn])
        features.describe_situation(info, found.situations[row])
        at = games.position_in(game)
        for other in range(PLAYERS - 1):
            hand = found.hidden[row, other] = position.held(at, game.turn + other + 1 & 3)
            features.describe_secrets(hand, at.in_hands, found.secrets[row], 16 * other)
        cards, out = choices[row], features.unseen(info)
        for slot in range(set_bits(cards)):
            index = found.indexes[row, slot] = trailing_zeros(cards)
            features.describe_card(info, out, index, found.cards[card_row])
            found.owners[card_row], found.slots[card_row] = row, slot
            cards &= cards - 1
            card_row += 1
