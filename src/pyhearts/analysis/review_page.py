"""A review as one HTML page, with no script and no other file."""

import re
from collections.abc import Callable, Iterator, Sequence
from html import escape
from importlib import resources
from math import ceil, floor

import pyhearts as ph
from pyhearts import render
from pyhearts.analysis import review_text as words
from pyhearts.analysis.reasons import decimal
from pyhearts.analysis.review_text import verdict
from pyhearts.analysis.reviews import Decision, Grade, HandReview, Review
from pyhearts.render import Translator, wording
from pyhearts.render.markup import html_page

_OPEN = 4  # So many of the costliest choices show their table at once.
_CARD = re.compile(r"(?:10|[2-9JQKA])([♣♦♥♠])")


def review_page(
    review: Review, rules: ph.Rules, names: Sequence[str], tr: render.Translator
) -> str:
    style = resources.files(__package__).joinpath("review_page.css").read_text(encoding="utf-8")
    title = words.title(review, names, tr)
    faults = words.costliest(review.decisions)
    listed = "".join(_fault(each, n < _OPEN, names, tr) for n, each in enumerate(faults))
    links = [("costliest", tr("The costliest choices")), ("hands", tr("Hand by hand"))]
    caption = wording.sentence(tr("Your expected score after each choice, by trick"), tr)
    method = tr(
        "Each choice is judged only by what you knew at the time. The figure after ± is a standard "
        "error. The seed of this review is {seed}.",
        seed=review.seed,
    )
    header = f"""\
{_paragraph(words.tally(review.decisions, tr))}{_paragraph(words.stand_in_note(review.hands, tr))}
{(shares := _shares(review.hands, tr))}{shares and _paragraph(words.shares_note(tr), "faint")}
<nav>{" ".join(f'<a href="#{name}">{escape(label)}</a>' for name, label in links)}</nav>"""
    body = f"""<main>
<h2 id="costliest">{escape(links[0][1])}</h2>
{f"<ol class=wide>{listed}</ol>" if faults else _paragraph(words.nothing_wrong(review, tr))}
<h2 id="hands">{escape(links[1][1])}</h2>
{_paragraph(caption, "faint")}
<ol>{"".join(_hand(hand, rules, tr) for hand in review.hands)}</ol>
</main>
<footer>{_paragraph(method, "faint")}</footer>"""
    return html_page(title, style, tr.language, header=header, body=body)


def _fault(decision: Decision, is_open: bool, names: Sequence[str], tr: render.Translator) -> str:
    """The picture is small on a phone, so what matters most is in the text too."""
    view = decision.view
    summary = escape(tr("The table as it stood"))
    taken = (f"{name} {points}" for name, points in zip(names, view.points, strict=True) if points)
    rows = {
        tr("Your hand"): wording.symbols(view.hand),
        tr("On the table"): wording.symbols(view.table),
        tr("Points taken"): tr.series(taken) if any(view.points) else "",
    }
    cards = "".join(
        f"<dt>{escape(label)}</dt><dd>{_marked(text)}</dd>" for label, text in rows.items() if text
    )
    return (
        f'<li id="{_anchor(decision)}" class="{decision.grade}">'
        f"<h3>{escape(wording.heading(view, tr))}</h3>"
        f"{_paragraph(words.verdict(decision, tr), 'verdict')}{_paragraph(decision.reason)}"
        f'<dl class="cards">{cards}</dl>'
        f"<details{' open' * is_open}><summary>{summary}</summary>"
        f"{render.svg(view, names, language=tr.language)}</details></li>\n"
    )


def _hand(hand: HandReview, rules: ph.Rules, tr: render.Translator) -> str:
    choices = "".join(
        f'<div class="{each.grade}">{_paragraph(wording.heading(each.view, tr), "faint")}'
        f"{_paragraph(words.verdict(each, tr), '' if each.grade is Grade.GOOD else 'verdict')}"
        f"{_paragraph(each.reason)}</div>"
        for each in hand.decisions
    )
    summary = escape(tr("Every choice"))
    details = f"<details><summary>{summary}</summary>{choices}</details>"
    return (
        f"<li><h3>{escape(words.hand_heading(hand, tr))}</h3>"
        f"{chart(hand, rules, lambda each: '#' + _anchor(each), tr)}{_shares([hand], tr)}"
        f"{choices and details}</li>\n"
    )


def _shares(hands: Sequence[HandReview], tr: render.Translator) -> str:
    items = "".join(
        f"<div><dt>{escape(label)}</dt><dd>{points}</dd></div>"
        for label, points in words.shares(hands, tr)
    )
    return items and f'<dl class="shares">{items}</dl>'


def _anchor(decision: Decision) -> str:
    view = decision.view
    return f"hand-{view.hand_index + 1}-{view.phase.name.lower()}-{len(view.plays)}"


def _paragraph(text: str, kind: str = "") -> str:
    opening = f'<p class="{kind}">' if kind else "<p>"
    return text and f"{opening}{_marked(text)}</p>"


def _marked(text: str) -> str:
    """As HTML, with each card in its suit's colour."""

    def card(found: re.Match[str]) -> str:
        return f'<b class="{"red" if found[1] in "♦♥" else "black"}">{found[0]}</b>'

    return _CARD.sub(card, escape(text, quote=False))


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
        labels |= _first_label(hand, tr)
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


def _first_label(hand: HandReview, tr: Translator) -> dict[int, str]:
    phases = [decision.view.phase for decision in hand.decisions]
    if ph.Phase.PASSING in phases:
        return {0: tr.in_context("chart", "Pass")}
    return {0: tr.in_context("chart", "Expose")} if ph.Phase.EXPOSING in phases else {1: "1"}


def _step(view: ph.View, last: int) -> int:
    """The number of the trick. A moon comes after the last, and any other choice before all."""
    if view.phase is ph.Phase.PLAYING:
        return wording.tricks_done(view) + 1
    return last if view.phase is ph.Phase.MOON_CHOICE else 0
