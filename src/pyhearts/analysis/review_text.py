"""A review in words, for the command, the page and the terminal game."""

from collections.abc import Iterable, Iterator, Sequence

from pyhearts._base.text import N_
from pyhearts.analysis.reasons import decimal, move_name, signed
from pyhearts.analysis.reviews import Decision, Grade, HandReview, Review
from pyhearts.render import Translator, wording
from pyhearts.render.cells import wrapped

_WIDTH = 78

_GRADES = {
    Grade.GOOD: N_("Good"),
    Grade.INACCURACY: N_("Inaccuracy"),
    Grade.MISTAKE: N_("Mistake"),
    Grade.BLUNDER: N_("Blunder"),
}


def grade_name(grade: Grade, tr: Translator) -> str:
    return tr(_GRADES[grade])


def costliest(decisions: Iterable[Decision]) -> list[Decision]:
    """Those that are not good, the worst first."""
    faults = [decision for decision in decisions if decision.grade is not Grade.GOOD]
    return sorted(faults, key=lambda each: (-each.cost, -each.win_chance_lost))


def title(review: Review, names: Sequence[str], tr: Translator) -> str:
    return tr("Review for {name}", name=names[review.seat])


def hand_heading(hand: HandReview, tr: Translator) -> str:
    number = hand.hand_index + 1
    expected = decimal(hand.expected_score)
    if hand.score is None:
        return tr("Hand {hand}: expected {expected}, not finished", hand=number, expected=expected)
    message = N_("Hand {hand}: expected {expected}, scored {score}")
    return tr(message, hand=number, expected=expected, score=hand.score)


def tally(decisions: Sequence[Decision], tr: Translator) -> str:
    """How many choices there were, and how many of each grade."""
    counts = {str(grade): sum(each.grade is grade for each in decisions) for grade in Grade}
    return tr(
        "Choices: {n}. Good: {good}. Inaccuracies: {inaccuracy}. Mistakes: {mistake}. "
        "Blunders: {blunder}.",
        n=len(decisions),
        **counts,
    )


def verdict(decision: Decision, tr: Translator) -> str:
    """The grade and the move and, unless it was good, its cost and the best move."""
    view = decision.view
    fields = {
        "grade": grade_name(decision.grade, tr),
        "played": move_name(decision.played, view, tr),
        "cost": decimal(decision.cost),
        "error": decimal(decision.stderr),
    }
    if decision.grade is Grade.GOOD:
        return tr("{grade}: {played}.", **fields)
    if decision.cost:
        loss = tr("{grade}: {played} cost {cost} ± {error} points.", **fields)
    else:
        loss = tr("{grade}: {played} cost no points, but lowered the chance to win.", **fields)
    best = move_name(decision.best, view, tr)
    return tr.sentences(loss, tr("The best move was {best}.", best=best))


def shares(hands: Sequence[HandReview], tr: Translator) -> list[tuple[str, str]]:
    """The deal, the choices, luck and their sum, over the hands that were scored, if any were."""
    scored = [hand for hand in hands if hand.result is not None]
    if not scored:
        return []
    return [
        (tr("The deal"), signed(sum(hand.deal for hand in scored))),
        (tr("Your choices"), signed(sum(hand.cost for hand in scored))),
        (tr("Luck"), signed(sum(hand.luck or 0 for hand in scored))),
        (tr("Result"), signed(sum(hand.result or 0 for hand in scored))),
    ]


def luck_and_skill(hands: Sequence[HandReview], tr: Translator) -> str:
    """Such as "The deal -0.8 | Your choices +1.1 | ...", or nothing if no hand was scored."""
    parts = [f"{label} {points}" for label, points in shares(hands, tr)]
    return " | ".join(parts)


def shares_note(tr: Translator) -> str:
    return tr("These are points above the table's mean score, so lower is better.")


def stand_in_note(hands: Iterable[HandReview], tr: Translator) -> str:
    """Nothing if the network served every hand."""
    if not (bot := next(filter(None, (hand.stand_in for hand in hands)), None)):
        return ""
    return tr(
        "The network was not trained for this table, so {bot}'s search stands in, and the figures "
        "are rougher.",
        bot=bot,
    )


def nothing_wrong(review: Review, tr: Translator) -> str:
    if not review.decisions:
        return tr("This seat has made no choice yet.")
    return tr("No choice was clearly worse than the best.")


def review_lines(review: Review, names: Sequence[str], tr: Translator) -> Iterator[str]:
    """The whole review as text: a summary, then each hand with the choices that were not good."""
    yield title(review, names, tr)
    yield from _paragraphs(0, stand_in_note(review.hands, tr))
    yield from _paragraphs(0, tally(review.decisions, tr) if review.decisions else "")
    if summary := luck_and_skill(review.hands, tr):
        yield from _paragraphs(0, summary, shares_note(tr))
    if not costliest(review.decisions):
        yield nothing_wrong(review, tr)
    for hand in review.hands:
        yield ""
        yield hand_heading(hand, tr)
        yield from _paragraphs(2, luck_and_skill([hand], tr) if len(review.hands) > 1 else "")
        for decision in hand.decisions:
            if decision.grade is not Grade.GOOD:
                yield from _paragraphs(2, wording.heading(decision.view, tr))
                yield from _paragraphs(4, verdict(decision, tr), decision.reason)


def _paragraphs(indent: int, *paragraphs: str) -> Iterator[str]:
    for paragraph in filter(None, paragraphs):
        for line in wrapped(paragraph, _WIDTH - indent):
            yield " " * indent + line
