"""One sentence on how two moves differ, from what their playouts measured."""

from collections.abc import Iterator
from typing import NamedTuple

import pyhearts as ph
from pyhearts._base.text import N_
from pyhearts.analysis.comparison import Flags, Sample, difference, win_gain
from pyhearts.core.passing import is_scatter
from pyhearts.render import Translator, wording
from pyhearts.search.playouts import Choice

_BIG_CARD = 5  # A card that is worth this much, for good or ill, is a reason by itself.
_LEAST_SHARE = 0.4  # A fact is given as the reason if it accounts for this share of the cost.

_WIN = N_("After {first} you win the game {one} of the time; after {second}, {other}.")
_WIN_OVER_POINTS = N_(
    "The game's end matters more than points here: after {first} you win the game {one} of the "
    "time; after {second}, {other}."
)
_TAKE = N_("After {first} you take {card} {one} of the time; after {second}, {other}.")
_TEAM_TAKES = N_("After {first} your team takes {card} {one} of the time; after {second}, {other}.")
_MOON = N_("After {first} you shoot the moon {one} of the time; after {second}, {other}.")
_TEAM_MOON = N_(
    "After {first} your team shoots the moon {one} of the time; after {second}, {other}."
)
_RIVAL_MOON = N_(
    "After {first} an opponent shoots the moon {one} of the time; after {second}, {other}."
)
_SCORE = N_("After {first} you score {one} on average; after {second}, {other}.")
_AGAINST_THE_MEAN = N_(
    "After {first} your score less the table's mean is {one} on average; after {second}, {other}."
)
_SAME = N_("On every deal tried, {first} did as well as {second}: you score {one} on average.")
_UNCLEAR = N_(
    "The difference is not clear: after {first} you score {one} on average; after {second}, "
    "{other}."
)


class _Fact(NamedTuple):
    message: str
    one: str  # The figure for the first move.
    other: str
    card: str = ""


class _Event(NamedTuple):
    message: str
    first: Flags
    second: Flags
    points: float  # About what it costs the seat when it happens.
    card: str = ""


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


def lone_reason(move: Sample, tr: Translator) -> str:
    """For a move that has no real alternative."""
    name = move_name(move.choice, move.view, tr)
    score = decimal(move.score)
    return tr(
        "No other move differs from {move}, after which you score {score} on average.",
        move=name,
        score=score,
    )


def reason(first: Sample, second: Sample, tr: Translator) -> str:
    """The fact that best accounts for the gap between the two moves, whichever is the better."""
    message, one, other, card = _fact(first, second)
    names = [move_name(sample.choice, sample.view, tr) for sample in (first, second)]
    return tr(message, first=names[0], second=names[1], one=one, other=other, card=card)


def _fact(first: Sample, second: Sample) -> _Fact:
    gap = difference(first.losses, second.losses)
    if first.win_chance is not None and second.win_chance is not None:
        chances = percent(first.win_chance), percent(second.win_chance)
        if first.view.phase is ph.Phase.MOON_CHOICE:
            return _Fact(_WIN, *chances)
        if gain := win_gain(first, second) - win_gain(second, first):
            if gain * gap.mean >= 0 or not abs(gap).is_clear(1):
                return _Fact(_WIN_OVER_POINTS, *chances)
            if not abs(gap).is_clear():
                return _Fact(_WIN, *chances)
    scores = decimal(first.score), decimal(second.score)
    against_the_mean = _Fact(_AGAINST_THE_MEAN, signed(first.loss), signed(second.loss))
    score_gap = difference(first.scores, second.scores)
    if not abs(gap).is_clear():
        if abs(score_gap).is_clear() and score_gap.mean * (first.loss - second.loss) <= 1e-9:
            return against_the_mean  # The scores alone would point to the wrong move.
        is_same = not (gap.mean or gap.stderr) and scores[0] == scores[1]
        return _Fact(_SAME if is_same else _UNCLEAR, *scores)
    event = max(_events(first, second), key=lambda each: _share(each, gap.mean))
    if _share(event, gap.mean) >= _LEAST_SHARE:
        return _Fact(
            event.message, percent(event.first.mean()), percent(event.second.mean()), event.card
        )
    if score_gap.mean / gap.mean >= _LEAST_SHARE:
        places = 1 if abs(gap.mean) >= 0.25 else 2
        return _Fact(_SCORE, *(f"{each.score:z.{places}f}" for each in (first, second)))
    return against_the_mean


def _events(first: Sample, second: Sample) -> Iterator[_Event]:
    rules = first.view.rules
    yield _Event(
        _TEAM_MOON if rules.teams else _MOON, first.own_moons, second.own_moons, -rules.moon_value
    )
    yield _Event(_RIVAL_MOON, first.rival_moons, second.rival_moons, rules.moon_value / 2)
    for card in rules.deck & rules.card_points:
        if abs(points := rules.points(card)) >= _BIG_CARD:
            message = _TEAM_TAKES if rules.teams else _TAKE
            yield _Event(message, first.takes(card), second.takes(card), points, card.symbol)


def _share(event: _Event, gap: float) -> float:
    """How much of the gap in points the event accounts for, if its chance clearly differs."""
    change = difference(event.first, event.second)
    is_shown = percent(event.first.mean()) != percent(event.second.mean())
    return change.mean * event.points / gap if abs(change).is_clear() and is_shown else 0.0


def percent(chance: float) -> str:
    """It is 0% or 100% only if it is so on every deal."""
    is_sure = min(chance, 1 - chance) < 1e-9
    return f"{chance if is_sure else min(max(chance, 0.01), 0.99):.0%}"


def decimal(number: float) -> str:
    return f"{number:z.1f}"


def signed(number: float) -> str:
    return f"{number:+z.1f}"
