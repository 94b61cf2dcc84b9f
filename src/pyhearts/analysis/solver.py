"""Exact values with all cards seen: one side against every other seat."""

import pyhearts as ph
from pyhearts.analysis.alpha_beta import new_stack, null_window_search, pack_goal
from pyhearts.analysis.transpositions import UNSETTLED, new_table
from pyhearts.core.arguments import check_kind, check_time_limit
from pyhearts.core.rules import check_seat
from pyhearts.fast.position import position_of
from pyhearts.fast.rules import pack_rules
from pyhearts.search.playouts import Deadline

_NODES_BETWEEN_PAUSES = 500_000  # About 20 ms, after which Ctrl-C and the time limit are heard.
# A first guess. The others can often force the most that there is, which is quick to show.
_ABOVE_ANY_SCORE = 2**40


class TimeLimitError(ph.HeartsError, TimeoutError):
    """The solver did not finish within its time limit. It never guesses."""


def solve(state: ph.GameState, *, time_limit: float | None = None) -> dict[ph.Card, int]:
    """For each legal card, the lowest score for this hand that the seat in turn can make sure of.

    All cards are seen, and every other seat plays against it, but for its partners. A shooter who
    may choose, chooses as suits its side. The values are exact.

    Args:
        state: A hand in play. The time grows about fourfold with each card in a hand.
        time_limit: The most seconds that the search may take. `None` sets no limit.

    Raises:
        TimeLimitError: The time ran out.
        RulesError: The rules have a `scoring` or a `restrict` function.
        HeartsError: No card is to be played.
    """
    solver = _Solver(state, _turn(state), time_limit)
    values = {}
    guess = _ABOVE_ANY_SCORE
    for card in ph.legal_moves(state):
        values[card] = guess = solver.value(ph.play_card(state, card), guess)
    return values


def best_line(
    state: ph.GameState, *, first: ph.Card | str | None = None, time_limit: float | None = None
) -> tuple[ph.Card, ...]:
    """The rest of the hand's cards, in one order that gives the seat in turn its value in `solve`.

    That seat and its partners play their best, and every other seat plays against them.

    Args:
        state: A hand in play.
        first: The card that the line starts with, to show why it is worse. `None` is a best card.
        time_limit: The most seconds that the search may take.

    Raises:
        IllegalMoveError: `first` may not be played.
        HeartsError: As for `solve`.
    """
    seat = _turn(state)
    line = []
    solver = _Solver(state, seat, time_limit)
    if first is not None:
        state = ph.play_card(state, first)
        line = [ph.Card(first)]
    value = solver.value(state, _ABOVE_ANY_SCORE)
    while cards := ph.legal_moves(state):
        is_ours = state.turn in state.rules.team(seat)
        for card in cards:
            after = ph.play_card(state, card)
            if solver.is_at_most(after, value if is_ours else value - 1) == is_ours:
                break
        line.append(card)
        state = after
    return tuple(line)


def can_force_moon(state: ph.GameState, seat: int, *, time_limit: float | None = None) -> bool:
    """Whether `seat` can make sure of the moon, with all cards seen and its partners' help. Exact.

    A moon that partners share counts, where the rules allow it. `time_limit` and the errors are as
    for `solve`, except that a hand that is played out is taken too.
    """
    check_kind(state, ph.GameState)
    if any(state.hands):
        _turn(state)
    seat = check_seat(seat, state.rules)
    return _Solver(state, seat, time_limit, for_moon=True).is_at_most(state, 0)


def _turn(state: ph.GameState) -> int:
    check_kind(state, ph.GameState)
    if state.turn is None:
        raise ph.HeartsError(f"Only a hand in play can be solved, and the phase is {state.phase}.")
    return state.turn


class _Solver:
    """Searches positions of one hand for one seat, sharing what it learns among them."""

    def __init__(
        self, state: ph.GameState, seat: int, time_limit: float | None, *, for_moon: bool = False
    ) -> None:
        self._time_limit = check_time_limit(time_limit)
        rules = pack_rules(state.rules, state.hand_index)
        self._stack = new_stack()
        self.nodes = 0
        self._parts = (
            rules,
            pack_goal(state, seat, for_moon=for_moon),
            new_table(state, rules),
            self._stack,
        )
        # Compiling does not count against the time limit.
        null_window_search(*self._parts, 0, 0, 0, 0)
        self._deadline = Deadline.after(self._time_limit)

    def is_at_most(self, state: ph.GameState, target: int) -> bool:
        self._stack["position"][0] = position_of(state)
        return self._bound(target) <= target

    def value(self, state: ph.GameState, guess: int) -> int:
        """Tries the guess and its neighbours, which are likely, and then halves what is left."""
        self._stack["position"][0] = position_of(state)
        lowest = -UNSETTLED
        highest = UNSETTLED
        target = guess
        tries = 0
        while lowest < highest:
            if (bound := self._bound(target)) <= target:
                highest = bound
                target = bound - 2 ** max(tries - 2, 0)
            else:
                lowest = bound
                target = bound + 2 ** max(tries - 2, 0) - 1
            if not lowest <= target < highest:
                target = (lowest + highest) // 2
            tries += 1
        return lowest

    def _bound(self, target: int) -> int:
        bound = UNSETTLED
        depth = 0
        while bound == UNSETTLED:
            if self._deadline.seconds_left < 0:
                raise TimeLimitError(f"The position was not solved within {self._time_limit:g} s.")
            pause_at = self.nodes + _NODES_BETWEEN_PAUSES
            bound, depth, self.nodes = null_window_search(
                *self._parts, target, depth, self.nodes, pause_at
            )
        return bound
