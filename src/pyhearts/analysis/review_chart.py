"""The chart of a hand's expected score, move by move."""

from collections.abc import Callable, Iterator
from html import escape
from math import ceil, floor

import pyhearts as ph
from pyhearts.analysis.reasons import decimal
from pyhearts.analysis.review_text import verdict
from pyhearts.analysis.reviews import Decision, Grade, HandReview
from pyhearts.render import Translator, wording

_WIDTH, _HEIGHT = 360, 150
_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 340, 12, 124
# So that a grade is not told by its colour alone, the marks of chess go with it.
_MARKS = {Grade.INACCURACY: "?!", Grade.MISTAKE: "?", Grade.BLUNDER: "??"}


def chart(
    hand: HandReview, rules: ph.Rules, link: Callable[[Decision], str], tr: Translator
) -> str:
    """SVG, for a page that styles its classes. A choice that was not good leads to its `link`."""
    last = rules.hand_size + 1
    points = [(_step(decision.view, last), decision.score) for decision in hand.decisions]
    ending = [] if hand.score is None else [(last, float(hand.score))]
    scores = [0, rules.moon_value / 2, *(score for _, score in points + ending)]
    unit = ceil(rules.moon_value / 2)
    unit *= ceil((max(scores) - min(scores)) / (4 * unit))
    levels = range(floor(min(scores) / unit) * unit, ceil(max(scores) / unit) * unit + 1, unit)

    def x(step: float) -> str:
        return decimal(_LEFT + (_RIGHT - _LEFT) * step / last)

    def y(score: float) -> str:
        return decimal(_BOTTOM - (_BOTTOM - _TOP) * (score - levels[0]) / (levels[-1] - levels[0]))

    def parts() -> Iterator[str]:
        for level in levels:
            yield f'<path class="grid" d="M{_LEFT - 10} {y(level)}H{_RIGHT + 10}"/>'
            yield f'<text x="{_LEFT - 14}" y="{y(level)}" dy="4" text-anchor="end">{level}</text>'
        labels = {step: str(step) for step in range(2, last - 1)}
        labels |= {0: tr.in_context("chart", "Pass")} if points and not points[0][0] else {1: "1"}
        for step, label in (labels | {last: tr.in_context("chart", "End")}).items():
            yield f'<text x="{x(step)}" y="{_HEIGHT - 6}">{escape(label)}</text>'
        line = " ".join(f"{x(step)},{y(score)}" for step, score in points + ending)
        yield f'<polyline points="{line}"/>'
        for step, score in ending:
            yield f'<circle class="end" cx="{x(step)}" cy="{y(score)}" r="4"/>'
        for decision, (step, score) in zip(hand.decisions, points, strict=True):
            tip = f"<title>{escape(verdict(decision, tr))}</title>"
            dot = f'<circle class="{decision.grade}" cx="{x(step)}" cy="{y(score)}"'
            if mark := _MARKS.get(decision.grade):
                sign = f'<text class="mark" x="{x(step)}" y="{y(score)}" dy="4">{mark}</text>'
                yield f'<a href="{link(decision)}">{tip}{dot} r="9"/>{sign}</a>'
            else:
                yield f'{dot} r="3">{tip}</circle>'

    description = escape(tr("Your expected score after each choice, by trick"))
    return (
        f'<svg class="chart" viewBox="0 0 {_WIDTH} {_HEIGHT}" role="group" '
        f'aria-label="{description}">{"".join(parts())}</svg>'
    )


def _step(view: ph.View, last: int) -> int:
    """The number of the trick. The pass comes before the first, and a moon after the last."""
    if view.phase is ph.Phase.PLAYING:
        return wording.tricks_done(view) + 1
    return 0 if view.phase is ph.Phase.PASSING else last
