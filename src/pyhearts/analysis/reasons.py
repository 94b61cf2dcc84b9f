"""One sentence on how two moves differ, from what their playouts measured."""

from typing import NamedTuple

import pyhearts as ph
from pyhearts._base.text import N_
from pyhearts.analysis.causes import Cause, Event, events
from pyhearts.analysis.comparison import Sample, difference, win_gain
from pyhearts.core.moves import Choice
from pyhearts.core.passing import is_scatter
from pyhearts.render import Translator, wording

# An event is given as the reason if it accounts for this share of the cost. Of those that account
# for nearly as much as the best one does, it is the one that teaches most.
_LEAST_SHARE, _NEARLY = 0.4, 0.7

_WIN = N_("After {first} you win the game {one} of the time; after {second}, {other}.")
_WIN_OVER_POINTS = N_(
    "The game's end matters more than points here: after {first} you win the game {one} of the "
    "time; after {second}, {other}."
)
_EVENTS = {
    Cause.STOPPER: N_(
        "{card} is a stopper: after {first} an opponent shoots the moon {one} of the time; after "
        "{second}, {other}."
    ),
    Cause.RIVAL_MOON: N_(
        "After {first} an opponent shoots the moon {one} of the time; after {second}, {other}."
    ),
    Cause.OWN_MOON: N_(
        "After {first} you shoot the moon {one} of the time; after {second}, {other}."
    ),
    Cause.QUEEN_FORCED: N_(
        "After {first} spades force out your Q♠, and you take her, {one} of the time; after "
        "{second}, {other}."
    ),
    Cause.BARE_HIGH_SPADE: N_(
        "After {first} a bare A♠ or K♠ wins you the queen {one} of the time; after {second}, "
        "{other}."
    ),
    Cause.NO_EXIT: N_(
        "After {first} you are left on lead with no exit, and take the rest, {one} of the time; "
        "after {second}, {other}."
    ),
    Cause.VOID: N_(
        "After {first} you are void in {suit} in time to discard on them {one} of the time; after "
        "{second}, {other}."
    ),
    Cause.BIG_CARD: N_("After {first} you take {card} {one} of the time; after {second}, {other}."),
    Cause.THIS_TRICK: N_(
        "After {first} you win this trick with points in it {one} of the time; after {second}, "
        "{other}."
    ),
    Cause.HIGH_CARD: N_(
        "After {first} your {card} wins a later trick with points in it {one} of the time; after "
        "{second}, {other}."
    ),
    Cause.CANNOT_DUCK: N_(
        "After {first} you cannot duck a later lead of {suit}, and take points, {one} of the time; "
        "after {second}, {other}."
    ),
    Cause.OWN_LEAD: N_(
        "After {first} a later lead of your own wins you points {one} of the time; after "
        "{second}, {other}."
    ),
}
_TEAM_EVENTS = _EVENTS | {
    Cause.OWN_MOON: N_(
        "After {first} your team shoots the moon {one} of the time; after {second}, {other}."
    ),
    Cause.BIG_CARD: N_(
        "After {first} your team takes {card} {one} of the time; after {second}, {other}."
    ),
}
_SCORE = N_("After {first} you score {one} on average; after {second}, {other}.")
_AGAINST_THE_MEAN = N_(
    "After {first} your score less the table's mean is {one} on average; after {second}, {other}."
)
_SAME = N_("On every deal tried, {first} did as well as {second}: you score {one} on average.")
_UNCLEAR = N_(
    "The difference is not clear: after {first} you score {one} on average; after {second}, "
    "{other}."
)


class Explanation(NamedTuple):
    cause: Cause
    sentence: str


class _Fact(NamedTuple):
    cause: Cause
    message: str
    one: str  # The figure for the first move.
    other: str
    subject: ph.Card | ph.Suit | None = None


def move_name(choice: Choice, view: ph.View, tr: Translator) -> str:
    """Such as "9♠", or "passing Q♠ K♠ A♠"."""
    if isinstance(choice, ph.Card):
        return choice.symbol
    if not isinstance(choice, tuple):
        return tr("adding the moon") if choice == "add" else tr("subtracting the moon")
    if view.phase is ph.Phase.EXPOSING:
        cards = wording.symbols(choice)
        return tr("exposing {cards}", cards=cards) if choice else tr("exposing nothing")
    if is_scatter(view.pass_route):
        return tr("passing {cards} in that order", cards=wording.symbols(choice))
    return tr("passing {cards}", cards=wording.symbols(choice))


def lone_reason(move: Sample, tr: Translator) -> Explanation:
    """For a move that has no real alternative."""
    name = move_name(move.choice, move.view, tr)
    message = N_("Every move comes to the same as {move}: you score {score} on average.")
    if move.view.phase is ph.Phase.PLAYING and len(ph.legal_moves(move.view)) == 1:
        message = N_("{move} is your only legal card: you score {score} on average.")
    return Explanation(Cause.LEVEL, tr(message, move=name, score=decimal(move.score)))


def reason(first: Sample, second: Sample, tr: Translator) -> Explanation:
    """The fact that best accounts for the gap between the two moves, whichever is the better."""
    cause, message, one, other, subject = _fact(first, second)
    if cause is Cause.HIGH_CARD and subject == first.choice:
        # The sentence must open with the move that keeps the card.
        first, second, one, other = second, first, other, one
    sentence = tr(
        message,
        first=move_name(first.choice, first.view, tr),
        second=move_name(second.choice, second.view, tr),
        one=one,
        other=other,
        card=subject.symbol if isinstance(subject, ph.Card) else "",
        suit=wording.suit_name(subject, tr) if isinstance(subject, ph.Suit) else "",
    )
    return Explanation(cause, sentence)


def _fact(first: Sample, second: Sample) -> _Fact:
    gap = difference(first.losses, second.losses)
    if first.win_chance is not None and second.win_chance is not None:
        chances = percent(first.win_chance), percent(second.win_chance)
        if first.view.phase is ph.Phase.MOON_CHOICE:
            return _Fact(Cause.WIN_CHANCE, _WIN, *chances)
        if gain := win_gain(first, second) - win_gain(second, first):
            if gain * gap.mean >= 0 or not abs(gap).is_clear(1):
                return _Fact(Cause.WIN_CHANCE, _WIN_OVER_POINTS, *chances)
            if not abs(gap).is_clear():
                return _Fact(Cause.WIN_CHANCE, _WIN, *chances)
    scores = decimal(first.score), decimal(second.score)
    against_the_mean = _Fact(
        Cause.SCORE, _AGAINST_THE_MEAN, signed(first.loss), signed(second.loss)
    )
    score_gap = difference(first.scores, second.scores)
    if not abs(gap).is_clear():
        if abs(score_gap).is_clear() and score_gap.mean * (first.loss - second.loss) <= 1e-9:
            return against_the_mean  # The scores alone would point to the wrong move.
        is_same = not (gap.mean or gap.stderr) and scores[0] == scores[1]
        return _Fact(Cause.LEVEL, _SAME if is_same else _UNCLEAR, *scores)
    found = list(events(first, second) if gap.mean > 0 else events(second, first))
    shares = [_share(event, gap.mean) for event in found]
    enough = max(_LEAST_SHARE, _NEARLY * min(max(shares), 1))
    named = [(event, share) for event, share in zip(found, shares, strict=True) if share >= enough]
    if named:
        event, _ = max(named, key=lambda each: (each[0].cause is named[0][0].cause, each[1]))
        message = (_TEAM_EVENTS if first.view.rules.teams else _EVENTS)[event.cause]
        chances = percent(event.worse.mean()), percent(event.better.mean())
        one, other = chances if gap.mean > 0 else chances[::-1]
        return _Fact(event.cause, message, one, other, event.subject)
    if score_gap.mean / gap.mean >= _LEAST_SHARE:
        places = 1 if abs(gap.mean) >= 0.25 else 2
        one, other = (f"{each.score:z.{places}f}" for each in (first, second))
        return _Fact(Cause.SCORE, _SCORE, one, other)
    return against_the_mean


def _share(event: Event, gap: float) -> float:
    """How much of the gap in points the event accounts for, if its chance clearly differs."""
    is_shown = percent(event.worse.mean()) != percent(event.better.mean())
    is_clear = abs(difference(event.worse, event.better)).is_clear()
    return event.points / abs(gap) if is_clear and is_shown else 0.0


def percent(chance: float) -> str:
    """It is 0% or 100% only if it is so on every deal."""
    is_sure = min(chance, 1 - chance) < 1e-9
    return f"{chance if is_sure else min(max(chance, 0.01), 0.99):.0%}"


def decimal(number: float) -> str:
    return f"{number:z.1f}"


def signed(number: float) -> str:
    return f"{number:+z.1f}"
