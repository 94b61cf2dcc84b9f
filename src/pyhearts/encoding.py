"""A seat's view as numbers, for learning: the one observation layout, and the actions.

Actions 0 to 51 are the cards by `Card.index`, and the last two are the choices after a moon. A pass
is made one card at a time. Seats are counted from the observer: 0 is itself, 1 is on its left.
"""

from collections.abc import Iterable, Iterator, Set
from functools import lru_cache
from math import ceil, prod
from typing import NamedTuple

import pyhearts as ph
from pyhearts._base.extras import needs_extra
from pyhearts.core.arguments import check_kind
from pyhearts.core.cards import read, symbols
from pyhearts.core.passing import is_scatter
from pyhearts.core.rules import check_rules

with needs_extra("fast", "pyhearts.encoding"):
    import numpy as np
    from numpy.typing import NDArray

__all__ = [
    "ACTIONS",
    "ADD",
    "SUBTRACT",
    "VERSION",
    "Examples",
    "action_mask",
    "encode",
    "examples",
    "layout",
    "size",
]

VERSION = 1
"""The layout's version. Store it beside a trained model."""
ADD = 52
"""The action that adds a moon to the others' scores."""
SUBTRACT = 53
"""The action that subtracts a moon from the shooter's score."""
ACTIONS = 54
"""The number of actions."""

# The layout's own lists, so that it stays as it is if the core gains a phase.
PHASES = "passing", "playing", "moon_choice", "hand_over", "game_over"
_SUITS = ph.Suit.CLUBS, ph.Suit.DIAMONDS, ph.Suit.HEARTS, ph.Suit.SPADES


def layout(rules: ph.Rules = ph.Rules()) -> dict[str, slice]:
    """Where each part of an observation lies.

    It depends on the number of players, and a kitty or a scatter pass adds parts at the end.

    Raises:
        RulesError: The rules have `exposable` cards, which nothing in this module takes.
    """
    check_rules(rules)
    return {name: at for name, (at, _) in _parts(rules).items()}


def size(rules: ph.Rules = ph.Rules()) -> int:
    """The length of an observation."""
    return int(max(at.stop for at in layout(rules).values()))


def encode(view: ph.View, picked: ph.Cards = ()) -> NDArray[np.float32]:
    """The observation of a view.

    Args:
        view: What the seat knows.
        picked: The cards chosen so far, while the seat makes its pass one card at a time. In a
            scatter, their order says where each goes.
    """
    chosen = _picked(view, picked)
    rules = view.rules
    players = view.rules.players
    observation = np.zeros(size(rules), np.float32)
    part = {name: observation[at].reshape(shape) for name, (at, shape) in _parts(rules).items()}

    def near(seat: int) -> int:
        return (seat - view.seat) % players

    def mark(name: str, cards: Iterable[ph.Card], value: float = 1) -> None:
        for card in cards:
            part[name][card.index] = value

    mark("hand", view.hand)
    mark("passed", chosen or view.passed)
    mark("received", view.received)
    mark("table", view.table)
    tricks_gone = len(view.gone) // players
    plays = view.plays
    mark("trick_number", view.gone, tricks_gone / rules.hand_size)
    mark("led", (card for _, card in plays[::players]))
    for number, (seat, card) in enumerate(plays):
        part["played_by"][near(seat), card.index] = 1
        part["trick_number"][card.index] = (tricks_gone + number // players + 1) / rules.hand_size
    for seat, suits in enumerate(view.voids):
        for suit in suits:
            part["showed_out"][near(seat), _SUITS.index(suit)] = 1
        part["points"][near(seat)] = view.points[seat] / rules.moon_value
        part["tricks"][near(seat)] = ceil(len(view.taken[seat]) / players) / rules.hand_size
        part["totals"][near(seat)] = view.totals[seat] / rules.target
    if view.leader is not None:
        part["leader"][near(view.leader)] = 1
    part["pass_offset"][view.pass_offset] = 1
    part["phase"][PHASES.index(view.phase)] = 1
    part["hearts_broken"][0] = view.hearts_broken

    if (taker := view.kitty_taker) is not None:
        mark("kitty", view.kitty)
        part["kitty_taker"][near(taker)] = 1
    if "scatter" in part:
        part["scatter"][0] = is_scatter(view.pass_route)
        for card, distance in zip(chosen, view.pass_route, strict=False):
            part["passed_to"][distance, card.index] = 1
        for name, seats in ("passed_to", view.passed_to), ("received_from", view.received_from):
            for card, seat in seats.items():
                part[name][near(seat), card.index] = 1
    return observation


def action_mask(view: ph.View, picked: ph.Cards = ()) -> NDArray[np.bool_]:
    """Which actions the view's seat may take now: none, unless it owes a move.

    Args:
        view: What the seat knows.
        picked: The cards chosen so far, while the seat makes its pass one card at a time.
    """
    chosen = _picked(view, picked)
    mask = np.zeros(ACTIONS, np.bool_)
    if view.seat in view.waiting_for:
        is_passing = view.phase is ph.Phase.PASSING
        cards = view.hand - view.rules.unpassable - chosen if is_passing else ph.legal_moves(view)
        mask[[card.index for card in cards]] = True
        mask[[ADD, SUBTRACT]] = view.phase is ph.Phase.MOON_CHOICE
    return mask


def take_action(
    state: ph.GameState, picked: tuple[ph.Card, ...], action: int
) -> tuple[ph.GameState, tuple[ph.Card, ...]]:
    """The state after an action of the first seat that owes one, and its half-made pass."""
    if action >= ADD:
        return ph.choose_moon(state, "add" if action == ADD else "subtract"), ()
    card = ph.Card.from_index(action)
    if state.phase is not ph.Phase.PASSING:
        return ph.play_card(state, card), ()
    seat = state.waiting_for[0]
    if card not in state.hands[seat] - picked:
        name = state.rules.seat_name(seat)
        raise ph.IllegalMoveError(
            ph.Reason.NOT_IN_HAND, f"That card is not left for {name} to pass."
        )
    picked = (*picked, card)
    pass_size = len(state.pass_route)
    # Filled up with cards that may go, so that the core refuses a card as soon as it is picked.
    others = state.hands[seat] - state.rules.unpassable - picked
    passed = ph.apply_pass(state, seat, [*picked, *others][:pass_size])
    return (state, picked) if len(picked) < pass_size else (passed, ())


class Examples(NamedTuple):
    """The actions of a game, as arrays with a row for each. `examples` makes them.

    Attributes:
        observations: What the seat that acted knew, of shape `(n, size(rules))`.
        masks: The actions that it could take, of shape `(n, ACTIONS)`.
        actions: The action that it took.
        scores: What each seat went on to score in that hand, of shape `(n, players)`. Seats are
            counted from the one that acted. They are NaN for a hand that has not been scored.
        hands: The cards that each seat held, counted in the same way, of shape `(n, players, 52)`.
        seats: The seat that acted.
        hand_indexes: The number of the hand.
    """

    observations: NDArray[np.float32]
    masks: NDArray[np.bool_]
    actions: NDArray[np.int64]
    scores: NDArray[np.float32]
    hands: NDArray[np.bool_]
    seats: NDArray[np.int64]
    hand_indexes: NDArray[np.int64]


def examples(state: ph.GameState) -> Examples:
    """Every action of a game so far as a training example, in the order of `replay_moves`.

    A pass gives an example for each of its cards, and a forced card gives one too.
    """
    steps = [(before, *step) for before, move in ph.replay_moves(state) for step in _steps(move)]
    n = len(steps)
    players = state.rules.players
    observations = np.empty((n, size(state.rules)), np.float32)
    masks = np.empty((n, ACTIONS), np.bool_)
    held = np.empty((n, players), np.int64)
    actions, seats, hand_indexes = np.empty((3, n), np.int64)
    scores = np.full((n, players), np.nan, np.float32)
    scored = {record.hand_index: record.row for record in state.history}
    for row, (before, seat, picked, action) in enumerate(steps):
        view = ph.view(before, seat)
        observations[row] = encode(view, picked)
        masks[row] = action_mask(view, picked)
        actions[row] = action
        seats[row] = seat
        hand_indexes[row] = before.hand_index
        held[row] = [hand.mask for hand in before.hands]
        if before.hand_index in scored:
            scores[row] = scored[before.hand_index].scores
    from_actor = np.arange(n)[:, None], (seats[:, None] + np.arange(players)) % players
    hands = ((held[from_actor][..., None] >> np.arange(52)) & 1) == 1
    return Examples(observations, masks, actions, scores[from_actor], hands, seats, hand_indexes)


def _steps(move: ph.Move) -> Iterator[tuple[int, tuple[ph.Card, ...], int]]:
    """A move's actions, each as the seat, the cards picked before it, and the action."""
    if isinstance(move.choice, ph.Card):
        yield move.seat, (), move.choice.index
    elif isinstance(move.choice, str):
        yield move.seat, (), ADD if move.choice == "add" else SUBTRACT
    else:
        for place, card in enumerate(move.choice):
            yield move.seat, move.choice[:place], card.index


@lru_cache(maxsize=64)
def _parts(rules: ph.Rules) -> dict[str, tuple[slice, tuple[int, ...]]]:
    """Each part's place and shape. Users' models rely on these, so a new part goes at the end."""
    _check_encodable(rules)
    cards = (52,)
    seats = (rules.players,)
    cards_by_seat = (rules.players, 52)
    shapes: dict[str, tuple[int, ...]] = {
        "hand": cards,
        "passed": cards,
        "received": cards,
        "table": cards,
        "led": cards,
        "trick_number": cards,
        "played_by": cards_by_seat,
        "showed_out": (rules.players, len(_SUITS)),
        "points": seats,
        "tricks": seats,
        "totals": seats,
        "leader": seats,
        "pass_offset": seats,
        "phase": (len(PHASES),),
        "hearts_broken": (1,),
    }
    if rules.kitty:
        shapes |= {"kitty": cards, "kitty_taker": seats}
    if "scatter" in (rules.pass_cycle or ()):
        shapes |= {"scatter": (1,), "passed_to": cards_by_seat, "received_from": cards_by_seat}
    parts = {}
    start = 0
    for name, shape in shapes.items():
        stop = start + prod(shape)
        parts[name] = slice(start, stop), shape
        start = stop
    return parts


def _check_encodable(rules: ph.Rules) -> None:
    if rules.exposable:
        raise ph.RulesError(
            "The encoding has no actions or observations for exposing, so it and the environments "
            "need rules without `exposable` cards."
        )


def _picked(view: ph.View, picked: ph.Cards) -> tuple[ph.Card, ...]:
    check_kind(view, ph.View)
    _check_encodable(view.rules)
    in_order = ph.CardSet(picked) if isinstance(picked, Set) else picked
    cards = tuple(dict.fromkeys(read(in_order)))
    if not cards:
        return ()
    owes_pass = view.phase is ph.Phase.PASSING and view.seat in view.waiting_for
    if not (owes_pass and ph.CardSet(cards) <= view.hand and len(cards) < len(view.pass_route)):
        raise ph.HeartsError("picked must be part of a pass that this seat has yet to finish.")
    if barred := view.rules.unpassable & cards:
        raise ph.HeartsError(f"picked holds {symbols(barred.mask)}, which may not be passed.")
    return cards
