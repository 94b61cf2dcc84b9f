"""The value of every move, from what one seat knows."""

import random
import secrets
from collections.abc import Iterable

from attrs import frozen

import pyhearts as ph
from pyhearts.analysis.causes import Cause
from pyhearts.analysis.comparison import Comparison, Sample, cost_of, level_with
from pyhearts.analysis.reasons import lone_reason, reason
from pyhearts.core.arguments import check_seed, check_time_limit, in_order, whole_number
from pyhearts.core.moves import Choice, cards_of
from pyhearts.core.passing import is_scatter
from pyhearts.core.views import check_view
from pyhearts.records.json_values import Json
from pyhearts.records.messages import write_fields
from pyhearts.render import Translator
from pyhearts.search.playouts import Deadline
from pyhearts.search.race import compile_search

_MAX_PLAYOUTS = 10**5
_MOST_INCLUDED = 300  # There are 286 passes of three cards.
_BEST_PASSES = 5
_SEARCHING_SHARE = 0.9  # Of a time limit. The rest is for the reasons.


@frozen(kw_only=True)
class Evaluation:
    """What one move is worth, over the deals that fit what the seat knows.

    Attributes:
        choice: A card, a `MoonChoice`, or the cards to pass or to expose, as a tuple that is
            sorted unless it is a scatter.
        score: The seat's expected score for the whole hand. Where it, or `win_chance`, beat the
            best move's only by chance, it is given as level with that.
        cost: The points that it loses against the best move, with each score measured from the
            table's mean. It is 0 unless the loss is more than `stderr`.
        stderr: The standard error of `cost`.
        moon_chance: The chance that the seat, or its team, shoots the moon.
        win_chance: The chance that it wins the game, alone or in a tie, or `None` if this hand
            cannot end the game.
        reason: One sentence that compares it with the best move, or the best with the next.
        cause: What `reason` names, as a tag for programs.
        stand_in: `"SearchBot"` if that bot's search stood in for the network's, or else `None`.
    """

    choice: ph.Card | ph.MoonChoice | tuple[ph.Card, ...]
    score: float
    cost: float
    stderr: float
    moon_chance: float
    win_chance: float | None
    reason: str
    cause: Cause
    stand_in: str | None

    def to_dict(self) -> dict[str, Json]:
        """The message `"evaluation"`, as values for `json.dumps`."""
        keys = "choice score cost stderr moon_chance win_chance reason cause stand_in"
        return {"type": "evaluation", **write_fields(self, keys)}


def evaluate(
    view: ph.View,
    *,
    seed: int | None = None,
    playouts: int = 3000,
    time_limit: float | None = None,
    include: Iterable[ph.Card | ph.Cards] = (),
    language: str = "en",
) -> tuple[Evaluation, ...]:
    """The value of every move that the seat may make or, of passes, of the best few.

    The best comes first. It is the move that loses the fewest points, unless the hand could end the
    game and another clearly wins it more often.

    Args:
        view: The view of a seat that owes a move.
        seed: Fixes the result. `None` draws one from the system.
        playouts: The budget, up to 100,000. Four times as many halve the errors.
        time_limit: The most seconds that it may take, once it is compiled. If that cuts the search
            short, the errors are wider, and the seed no longer fixes the result.
        include: Up to 300 more passes to value.
        language: The language of each `reason`.

    Raises:
        HeartsError: The seat owes no move.
        IllegalMoveError: The rules refuse a move in `include`.
    """
    check_view(view)
    if view.seat not in view.waiting_for:
        raise ph.HeartsError(f"No move is owed by {view.rules.seat_name(view.seat)}.")
    tr = Translator(language)
    seconds = check_time_limit(time_limit)
    if time_limit is not None:
        compile_search()
    deadline = Deadline.after(_SEARCHING_SHARE * seconds)
    included = _read_moves(include, view)
    comparison = Comparison(view, chosen_seed(seed), check_playouts(playouts), deadline)
    likely = comparison.ranked[:_BEST_PASSES]
    if view.phase is not ph.Phase.PASSING:
        likely = [move.choice for move in ph.available_moves(view)]
    best, samples = comparison.judge([*likely, *included])
    others = [level_with(sample, best) for sample in samples.values() if sample is not best]
    others.sort(key=lambda each: (cost_of(each, best).mean, each.outcomes is not best.outcomes))
    alternatives = [other for other in others if other.outcomes is not best.outcomes]

    def evaluation(move: Sample) -> Evaluation:
        if move.outcomes is not best.outcomes:
            why = reason(move, best, tr)
        elif alternatives:
            why = reason(move, alternatives[0], tr)
        else:
            why = lone_reason(move, tr)
        cost, stderr = cost_of(move, best)
        return Evaluation(
            choice=move.choice,
            score=move.score,
            cost=cost,
            stderr=stderr,
            moon_chance=float(move.own_moons.mean()),
            win_chance=move.win_chance,
            reason=why.sentence,
            cause=why.cause,
            stand_in=comparison.stand_in,
        )

    return tuple(map(evaluation, [best, *others]))


def chosen_seed(seed: int | None) -> int:
    return secrets.randbits(64) if seed is None else check_seed(seed)


def check_playouts(playouts: int) -> int:
    return whole_number(playouts, "playouts", 1, _MAX_PLAYOUTS)


def _read_moves(moves: Iterable[ph.Card | ph.Cards], view: ph.View) -> list[Choice]:
    """The moves as `Move` writes them, if the rules allow them all."""
    if isinstance(moves, set | frozenset):
        moves = sorted(moves, key=str)
    if not (moves := in_order(moves, "include", _MOST_INCLUDED)):
        return []
    state = ph.sample_state(view, random.Random(0))
    choices = []
    for move in moves:
        choice = ph.Move(view.seat, move).choice
        if view.phase in (ph.Phase.PASSING, ph.Phase.EXPOSING) and not isinstance(choice, str):
            cards = cards_of(choice)
            is_ordered = view.phase is ph.Phase.PASSING and is_scatter(view.pass_route)
            choice = cards if is_ordered else tuple(sorted(cards))
        ph.apply_move(state, ph.Move(view.seat, choice))
        choices.append(choice)
    return choices
