"""What each of a seat's choices cost, and what was luck."""

import random
from collections.abc import Callable
from enum import StrEnum
from itertools import groupby, islice
from statistics import fmean
from typing import NamedTuple

from attrs import field, frozen

import pyhearts as ph
from pyhearts.analysis.causes import Cause
from pyhearts.analysis.comparison import Comparison, Gap, cost_of, level_with, win_gain
from pyhearts.analysis.evaluation import check_playouts, chosen_seed
from pyhearts.analysis.reasons import lone_reason, reason
from pyhearts.bots.loop import decide
from pyhearts.bots.neural import NeuralBot
from pyhearts.core.arguments import MAX_NUMBER, whole_number
from pyhearts.core.moves import Choice
from pyhearts.core.rules import WINDOWS, check_seat
from pyhearts.core.state import check_state
from pyhearts.core.views import check_view
from pyhearts.records.json_values import Json
from pyhearts.records.messages import to_dict, write_fields
from pyhearts.render import Translator
from pyhearts.search.playouts import Deadline

PLAYOUTS = 600


class Grade(StrEnum):
    """How bad a choice was. The limits are for a hand of 26 points, and grow with its points."""

    GOOD = "good"
    """It cost less than half a point, or no more than two standard errors."""
    INACCURACY = "inaccuracy"
    """It cost more than that, or clearly lowered the chance to win the game."""
    MISTAKE = "mistake"
    """It cost at least 2 points, and more than three standard errors."""
    BLUNDER = "blunder"
    """It cost at least 5 points, and more than three standard errors."""


# The least cost of each grade, and by how many standard errors it must be above zero.
_LIMITS = {Grade.BLUNDER: (5, 3), Grade.MISTAKE: (2, 3), Grade.INACCURACY: (0.5, 2)}


@frozen(kw_only=True)
class Decision:
    """One choice, judged by what the seat knew when it chose.

    Attributes:
        view: What the seat knew.
        played: What it chose, in the form of `Move.choice`.
        best: The best move found. It is `played` unless that lost points or chances to win.
        cost: The points that `played` lost against `best`, as in `Evaluation`.
        stderr: The standard error of `cost`.
        grade: How bad that is.
        reason: One sentence that compares `played` with `best`, or else with the next best move.
        cause: What `reason` names, as a tag for programs.
        score: The seat's expected score for the hand, after `played`.
        win_chance_lost: How much less often `played` wins the game than `best`. It is 0 unless the
            hand could end the game and the difference is clear.
    """

    view: ph.View = field(repr=False)
    played: ph.Card | ph.MoonChoice | tuple[ph.Card, ...]
    best: ph.Card | ph.MoonChoice | tuple[ph.Card, ...]
    cost: float
    stderr: float
    grade: Grade
    reason: str
    cause: Cause
    score: float
    win_chance_lost: float


@frozen(kw_only=True)
class HandReview:
    """One hand, with luck told from skill: `deal + cost + luck == result`.

    Those four are in points above the table's mean score, so lower is better.

    Attributes:
        hand_index: The number of the hand, from 0.
        decisions: The seat's choices in it.
        expected_score: The score that the seat could expect at its first turn, with the best move.
        deal: What the deal was worth, with the best move at every turn.
        score: What the seat scored, or `None` if the hand was not scored.
        result: `score` less the table's mean, or `None`.
        stand_in: `"SearchBot"` if that bot's search stood in for the network's, or else `None`.
    """

    hand_index: int
    decisions: tuple[Decision, ...] = field(repr=False)
    expected_score: float
    deal: float
    score: int | None
    result: float | None
    stand_in: str | None

    @property
    def cost(self) -> float:
        """What the choices cost."""
        return sum((decision.cost for decision in self.decisions), 0.0)

    @property
    def luck(self) -> float | None:
        """What was left to the hidden cards and the others' play, if the hand was scored."""
        return None if self.result is None else self.result - self.deal - self.cost


@frozen(kw_only=True)
class Review:
    """One seat's play in a game.

    Attributes:
        seat: Whose play it is.
        seed: The seed that gives this review again.
        hands: The hands in which the seat moved.
    """

    seat: int
    seed: int
    hands: tuple[HandReview, ...]

    @property
    def decisions(self) -> tuple[Decision, ...]:
        """Every move for which the seat had more than one legal choice, in order."""
        return tuple(decision for hand in self.hands for decision in hand.decisions)

    @property
    def cost(self) -> float:
        """What all of them cost."""
        return sum((decision.cost for decision in self.decisions), 0.0)

    def to_dict(self) -> dict[str, Json]:
        """The message `"review"`, as values for `json.dumps`. Each decision has its whole view."""
        return {
            "type": "review",
            "seat": self.seat,
            "seed": str(self.seed),  # JavaScript would round it as a number.
            "cost": self.cost,
            "hands": [_hand_to_dict(hand) for hand in self.hands],
        }


def _hand_to_dict(hand: HandReview) -> dict[str, Json]:
    fields = write_fields(hand, "hand_index expected_score deal cost luck result score stand_in")
    return {**fields, "decisions": [_decision_to_dict(each) for each in hand.decisions]}


def _decision_to_dict(decision: Decision) -> dict[str, Json]:
    keys = "played best cost stderr grade reason cause score win_chance_lost"
    return {**write_fields(decision, keys), "view": to_dict(decision.view)}


def review(
    state: ph.GameState,
    seat: int,
    *,
    seed: int | None = None,
    playouts: int = PLAYOUTS,
    hand_index: int | None = None,
    language: str = "en",
    on_progress: Callable[[int, int], object] | None = None,
) -> Review:
    """Judge every choice that a seat has made in a game, finished or not, without hindsight.

    Args:
        state: The game.
        seat: Whose choices to judge.
        seed: Fixes the result. `None` draws one from the system.
        playouts: The budget for each choice, up to 100,000. Four times as many halve the errors.
        hand_index: Review only the hand with this number, from 0.
        language: The language of each `reason`.
        on_progress: Called with the number of moves done and their total, at first and after each.

    Raises:
        HeartsError: The game has no such hand.
    """
    check_state(state)
    seat = check_seat(seat, state.rules)
    seed = chosen_seed(seed)
    playouts = check_playouts(playouts)
    tr = Translator(language)
    turns = _turns(state, seat, hand_index)
    rows = {record.hand_index: record.row for record in state.history}
    report = on_progress or (lambda done, total: None)
    done = 0
    total = sum(map(len, turns))
    report(done, total)
    hands = []
    for hand in turns:
        judged = []
        for view, played in hand:
            judged.append(_judge(view, played, Comparison(view, seed, playouts, Deadline()), tr))
            done += 1
            report(done, total)
        hands.append(_hand_review(judged, rows.get(view.hand_index)))
    return Review(seat=seat, seed=seed, hands=tuple(hands))


def review_hand(
    view: ph.View, *, seed: int | None = None, playouts: int = PLAYOUTS, language: str = "en"
) -> HandReview:
    """Judge a seat's choices in one finished hand, from its own view, as `view_from` gives it.

    The verdicts and the luck are those that `review` gives for the true game with the same seed.

    Args:
        view: What the seat knows after the hand's last card.
        seed: Fixes the result. `None` draws one from the system.
        playouts: The budget for each choice, up to 100,000.
        language: The language of each `reason`.

    Raises:
        HeartsError: Some cards have yet to be played.
    """
    check_view(view)
    if left := sum(view.hand_sizes):
        raise ph.HeartsError(f"The hand is not finished. Cards left to play: {left}.")
    # Every card has been seen. Only the others' passes are made up, and the seat never saw those.
    state = ph.sample_state(view, random.Random(0))
    hands = review(state, view.seat, seed=seed, playouts=playouts, language=language).hands
    return hands[0]


class _Judged(NamedTuple):
    decision: Decision
    expected_score: float  # After the best move.
    usual_loss: float  # The points above the table's mean to expect after the playouts' own move.
    gain: float  # How many fewer to expect after the best move.
    stand_in: str | None


def _hand_review(judged: list[_Judged], row: ph.SheetRow | None) -> HandReview:
    first = judged[0]
    view = first.decision.view
    # The playouts make their usual moves, but costs are counted from the best ones. What those
    # would gain belongs to the deal. Left out, it would show as good luck for every player.
    deal = first.usual_loss - sum(each.gain for each in judged)
    return HandReview(
        hand_index=view.hand_index,
        decisions=tuple(each.decision for each in judged if _has_a_choice(each.decision.view)),
        expected_score=first.expected_score,
        deal=deal,
        score=row.scores[view.seat] if row else None,
        result=row.scores[view.seat] - fmean(row.scores) if row else None,
        stand_in=first.stand_in,
    )


def _turns(
    state: ph.GameState, seat: int, hand_index: int | None
) -> list[list[tuple[ph.View, Choice]]]:
    """By hand, the seat's real choices, and its first move in any case, which values the deal."""
    if hand_index is not None:
        hand_index = whole_number(hand_index, "hand_index", 0, MAX_NUMBER)
        if not (first := next(ph.replay(state)).hand_index) <= hand_index <= state.hand_index:
            message = f"hand_index must be from {first} to {state.hand_index} in this game"
            raise ph.HeartsError(f"{message}, not {hand_index}.")
    moves = (
        (ph.view(before, seat), move.choice)
        for before, move in ph.replay_moves(state)
        if move.seat == seat and hand_index in (None, before.hand_index)
    )
    return [
        [move for number, move in enumerate(hand) if not number or _has_a_choice(move[0])]
        for _, hand in groupby(moves, lambda move: move[0].hand_index)
    ]


def _has_a_choice(view: ph.View) -> bool:
    return len(list(islice(ph.available_moves(view), 2))) > 1


def _judge(view: ph.View, played: Choice, comparison: Comparison, tr: Translator) -> _Judged:
    same = comparison.representative(played)
    usual = _usual_move(view, comparison)
    by_interest = [comparison.ranked[0], usual, *comparison.ranked]
    alternative = next((choice for choice in by_interest if choice != same), same)
    best, samples = comparison.judge([played, usual, alternative])
    move = samples[played]
    other = samples[alternative] if best.outcomes is move.outcomes else best
    cost = cost_of(move, move if win_gain(move, best) else best)
    lost = win_gain(best, move)
    gain = samples[usual].loss - (move.loss - cost.mean)
    if cost.mean or lost:
        move = level_with(move, best)
    else:
        best = move
        other = level_with(other, best)
    why = lone_reason(move, tr) if alternative == same else reason(move, other, tr)
    decision = Decision(
        view=view,
        played=played,
        best=best.choice,
        cost=cost.mean,
        stderr=cost.stderr,
        grade=grade_of(cost, lost, view.rules),
        reason=why.sentence,
        cause=why.cause,
        score=move.score,
        win_chance_lost=lost,
    )
    return _Judged(decision, best.score, samples[usual].loss, gain, comparison.stand_in)


def _usual_move(view: ph.View, comparison: Comparison) -> Choice:
    """The move that an earlier playout would have made here: the network's, or its stand-in's."""
    if comparison.stand_in or view.phase is ph.Phase.MOON_CHOICE:
        return comparison.ranked[0]
    return decide(NeuralBot(), view).choice


def grade_of(cost: Gap, win_chance_lost: float, rules: ph.Rules) -> Grade:
    scale = rules.moon_value / WINDOWS.moon_value
    for grade, (points, errors) in _LIMITS.items():
        if cost.mean >= points * scale and cost.is_clear(errors):
            return grade
    return Grade.INACCURACY if win_chance_lost else Grade.GOOD
