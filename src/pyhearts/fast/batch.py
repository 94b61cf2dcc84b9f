"""Many whole games, stepped at once through arrays."""

from collections.abc import Iterable
from copy import deepcopy
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

import pyhearts as ph
from pyhearts import encoding
from pyhearts.core.arguments import check_kind, in_order, seed_or_new, whole_number
from pyhearts.core.history import read_start
from pyhearts.core.rules import check_rules
from pyhearts.fast import games, observing
from pyhearts.fast.bits import Masks
from pyhearts.fast.games import read_game, write_game
from pyhearts.fast.position import Position, held
from pyhearts.fast.rules import pack_rules

MAX_GAMES = 10**7


class Batch:
    """`n` whole games under one rule set. Unlike a `GameState`, it changes in place.

    Actions and observations are those of `pyhearts.encoding`. Seats pass in order, a card at a
    time. Every array that it returns is a copy.

    Args:
        n: The number of games, up to 10 million.
        rules: Windows Hearts unless given.
        seed: Fixes every deal. `None` draws one from the system.

    Raises:
        RulesError: The rules have a `scoring` or a `restrict` function, or open by `"last_queen"`.
    """

    def __init__(self, n: int, rules: ph.Rules = ph.Rules(), *, seed: int | None = None) -> None:
        n = whole_number(n, "n", 1, MAX_GAMES)
        self._packed = pack_rules(rules)  # It may refuse them, so before the memory is taken.
        self._starts = observing.starts_of(encoding.layout(rules))
        self._observation_size = encoding.size(rules)
        self._rules = rules
        self._games = np.zeros(n, games.GAME)
        seeds = np.random.SeedSequence(seed_or_new(seed))
        self._games["key"] = seeds.generate_state(n, np.uint64).view(np.int64)
        self.reset()

    @classmethod
    def from_states(cls, states: Iterable[ph.GameState], *, seed: int | None = None) -> "Batch":
        """A batch that goes on from these states, which share one rule set.

        Later deals come from `seed`, not from the states' own seeds.
        """
        states = in_order(states, "states", MAX_GAMES)
        if not states:
            raise ph.HeartsError("states must hold one GameState or more.")
        for state in states:
            check_kind(state, ph.GameState)
        batch = cls(len(states), states[0].rules, seed=seed)
        for number, state in enumerate(states):
            if state.rules != batch.rules:
                raise ph.RulesError(f"Game {number} has other rules than game 0.")
            write_game(batch._games[number], state)
        return batch

    @classmethod
    def from_deals(
        cls,
        deals: ArrayLike,
        rules: ph.Rules = ph.Rules(),
        *,
        hand_index: ArrayLike = 0,
        seed: int | None = None,
    ) -> "Batch":
        """A batch of new games that start from these deals, before the pass.

        Args:
            deals: Ints of shape `(n, players)`: each seat's hand as a `CardSet.mask`, as `hands`
                gives them. Under rules with a kitty, it is what they leave out.
            rules: Windows Hearts unless given.
            hand_index: The number of the hand, which sets the pass: one for all games, or one each.
            seed: Fixes the later deals. `None` draws one from the system.

        Raises:
            DealError: A row is not a deal under these rules. The message says which, and why.
        """
        masks = _read_deals(deals, rules)
        batch = cls(len(masks), rules, seed=seed)
        indexes = batch._one_or_each(hand_index, "hand_index")
        for index in indexes.min(), indexes.max():
            read_start(rules, int(index), None, ())
        batch._games["dealt"][:, : rules.players] = masks
        batch._games["hand_index"] = indexes
        games.begin_hands(batch._packed, batch._games)
        return batch

    def state(self, game: int) -> ph.GameState:
        """One game as a state, taken up at its current hand, without a half-made pass."""
        return read_game(self._games[whole_number(game, "game", 0, len(self) - 1)], self._rules)

    def __len__(self) -> int:
        return len(self._games)

    def __copy__(self) -> "Batch":
        return deepcopy(self)

    @property
    def rules(self) -> ph.Rules:
        """The rules of every game."""
        return self._rules

    @property
    def turn(self) -> NDArray[np.int64]:
        """The seat that acts next in each game, or -1 where the hand is over."""
        return self._games["turn"].copy()

    @property
    def hands(self) -> NDArray[np.int64]:
        """The cards that each seat holds, as masks of shape `(n, players)`. A secret.

        A pass leaves a hand only when all have passed.
        """
        positions = Position(*self._games["position"].T)
        return np.stack([held(positions, seat) for seat in range(self._rules.players)], axis=1)

    @property
    def totals(self) -> NDArray[np.int64]:
        """The running totals, of shape `(n, players)`."""
        return self._games["totals"][:, : self._rules.players].copy()

    @property
    def hand_over(self) -> NDArray[np.bool_]:
        """Where the hand is scored, whether or not that ended the game."""
        return self._games["phase"] >= games.HAND_OVER

    @property
    def game_over(self) -> NDArray[np.bool_]:
        """Where the game has ended."""
        return self._games["phase"] >= games.GAME_OVER

    def action_mask(self) -> NDArray[np.bool_]:
        """The legal actions of the seat in turn, of shape `(n, encoding.ACTIONS)`."""
        masks = np.empty((len(self), encoding.ACTIONS), np.bool_)
        games.fill_masks(self._packed, self._games, masks)
        return masks

    def observe(
        self, seats: ArrayLike | None = None, *, out: NDArray[np.float32] | None = None
    ) -> NDArray[np.float32]:
        """What a seat of each game knows, of shape `(n, encoding.size(rules))`.

        Args:
            seats: One seat for all games, or one for each. Unless given, it is the seat in turn,
                and seat 0 where the hand is over.
            out: An array to fill, which saves allocating one.
        """
        if seats is None:
            seats = np.maximum(self._games["turn"], 0)
        observers = self._one_or_each(seats, "seats")
        for seat in observers.min(), observers.max():
            whole_number(int(seat), "A seat at this table", 0, self._rules.players - 1)
        shape = len(self), self._observation_size
        if out is None:
            out = np.empty(shape, np.float32)
        check_kind(out, np.ndarray)
        if out.shape != shape or out.dtype != np.float32:
            raise ph.HeartsError(f"out must be a float32 array of shape {shape}.")
        if not out.flags.carray:
            raise ph.HeartsError("out must be writeable, aligned and in C order.")
        observing.observe(self._packed, self._games, observers, self._starts, out)
        return out

    def step(self, actions: ArrayLike, *, where: ArrayLike | None = None) -> NDArray[np.float32]:
        """Take one action in each game, for the seat in turn.

        Args:
            actions: An int for each game.
            where: A bool for each game. Those with `False` stay as they are.

        Returns:
            The rewards, of shape `(n, players)`: minus the scores where a hand was just scored,
            and 0 elsewhere.

        Raises:
            IllegalMoveError: An action is illegal. The error names the game, and no game changes.
        """
        chosen = self._per_game(actions, "actions", np.int64)
        rewards = np.zeros((len(self), self._rules.players), np.float32)
        bad = games.step(self._packed, self._games, chosen, self._where(where), rewards)
        if bad >= 0:
            raise self._refusal(bad, int(chosen[bad]))
        return rewards

    def deal(self, *, where: ArrayLike | None = None) -> None:
        """Deal again where a hand is over: the next hand, or a new game if that one has ended.

        Args:
            where: A bool for each game. Those with `False` stay as they are.
        """
        ready = self.hand_over & self._where(where)
        games.deal(self._packed, self._games, ready, self.game_over)

    def reset(self, *, where: ArrayLike | None = None) -> None:
        """Start new games: all, or those `where` is `True`."""
        anew = self._where(where)
        games.deal(self._packed, self._games, anew, anew)

    def _where(self, where: ArrayLike | None) -> NDArray[np.bool_]:
        if where is None:
            return np.ones(len(self), np.bool_)
        return self._per_game(where, "where", np.bool_)

    def _one_or_each(self, values: ArrayLike, name: str) -> NDArray[np.int64]:
        each = np.full(len(self), values) if np.isscalar(values) else values
        return self._per_game(each, name, np.int64)

    def _per_game(self, values: ArrayLike, name: str, dtype: type[Any]) -> NDArray[Any]:
        """A copy of `values` that compiled code can trust, but for their range."""
        kinds, wanted = ("b", "bool") if dtype is np.bool_ else ("iu", "int")
        needs = f"{name} must hold one {wanted} for each of the {len(self)} games"
        try:
            array = np.asarray(values)
        except ValueError as error:
            raise ph.HeartsError(f"{needs}: {error}") from None
        if array.shape != (len(self),) or array.dtype.kind not in kinds:
            raise ph.HeartsError(f"{needs}, not {array.dtype} of shape {array.shape}.")
        return np.array(array, dtype, order="C")

    def _refusal(self, game: int, action: int) -> ph.HeartsError:
        """Why the engine refused an action, in the core's words."""
        if not 0 <= action < encoding.ACTIONS:
            last = encoding.ACTIONS - 1
            return ph.HeartsError(f"Game {game}: actions are 0 to {last}, not {action}.")
        state = self.state(game)
        place = f"Game {game}, action {action}"
        if not state.waiting_for:
            advice = "The hand is over: call deal(), or use `where`."
            return ph.IllegalMoveError(ph.Reason.WRONG_PHASE, f"{place}: {advice}")
        picked = ph.CardSet.from_mask(self._games["passes"][game, state.waiting_for[0]])
        try:
            encoding.take_action(state, tuple(picked), action)
        except ph.IllegalMoveError as error:
            error.args = error.reason, f"{place}: {error}"
            return error
        raise AssertionError(f"{place} is legal in the core.")


def copy_games(source: Batch, target: Batch, places: ArrayLike, rows: ArrayLike) -> None:
    """Puts the games `rows` of `source`, with their later deals, at these places in `target`."""
    target._games[np.asarray(places)] = source._games[np.asarray(rows)]


def games_in(batch: Batch) -> games.Games:
    """The batch's own records, not a copy."""
    return batch._games


def _read_deals(deals: ArrayLike, rules: ph.Rules) -> Masks:
    """A caller's deals as masks, if every row is a deal under these rules."""
    check_rules(rules)
    needs = f"deals must be ints of shape (n, {rules.players}), a CardSet.mask for each seat"
    try:
        given = np.asarray(deals)
    except ValueError as error:
        raise ph.DealError(f"{needs}: {error}") from None
    if given.shape[1:] != (rules.players,) or given.dtype.kind not in "iu" or not given.size:
        raise ph.DealError(f"{needs}, not {given.dtype} of shape {given.shape}.")
    masks = given.astype(np.int64)
    dealt = np.bitwise_or.reduce(masks, axis=1)
    wrong_size = (np.bitwise_count(masks) != rules.hand_size).any(axis=1)
    dealt_twice = masks.sum(axis=1) != dealt
    not_in_deck = (dealt & ~rules.deck.mask) != 0
    is_wrong = wrong_size | dealt_twice | not_in_deck
    if is_wrong.any():
        row = is_wrong.argmax()
        try:  # The core says what is wrong with it.
            ph.from_hands(map(ph.CardSet.from_mask, given[row].tolist()), rules)
        except ph.HeartsError as error:
            raise ph.DealError(f"Game {row}: {error}") from None
    return masks
