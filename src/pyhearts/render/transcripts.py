"""A whole game as plain text."""

from collections.abc import Iterable, Iterator, Sequence

import pyhearts as ph
from pyhearts.core.state import check_state
from pyhearts.render import wording
from pyhearts.render.cells import width
from pyhearts.render.names import names_at
from pyhearts.render.plain_text import by_suit, columns, padded, played, taken_before_lines
from pyhearts.render.translating import Translator
from pyhearts.render.wording import symbols


def transcript(
    state: ph.GameState, /, names: Iterable[str] | None = None, *, language: str = "en"
) -> Iterator[str]:
    """The lines that tell a game so far: each deal, pass and trick, then the sheet and the winner.

    It shows every hand. A trick has a column for each seat, and `>` marks the card that was led.

    Args:
        state: The game.
        names: The players' names, seat by seat.
        language: One of `LANGUAGES`.
    """
    check_state(state)
    tr = Translator(language)
    return running_transcript(ph.replay(state), names_at(state.rules.players, names, tr), tr)


def running_transcript(
    states: Iterator[ph.GameState], names: Sequence[str], tr: Translator
) -> Iterator[str]:
    """The transcript of a game's states, each line as soon as its state has come."""
    last = next(states)
    rules = last.rules
    if notes := tr.sentences(wording.teams_note(rules, names, tr), wording.scoring_note(rules, tr)):
        yield from (notes, "")
    yield from _deal(last, names, tr)
    for state in states:
        if state.hand_index != last.hand_index:
            yield from ("", *_deal(state, names, tr))
        else:
            yield from (f"  {line}" for line in _move(last, state, names, tr))
        last = state
    yield from (f"  {line}" for line in _unfinished_trick(last, names, tr))
    if last.sheet:
        yield from ("", *_sheet(last, names, tr))
    yield from ("", wording.status(last, names, tr))
    for seat in last.winners:
        if earned := ph.achievement(last, seat):
            kind = wording.achievement_name(earned, tr)
            yield tr("{name} earns a {achievement}.", name=names[seat], achievement=kind)


def _deal(state: ph.GameState, names: Sequence[str], tr: Translator) -> Iterator[str]:
    if state.gone or state.table:
        yield tr("{heading}, from a given position", heading=wording.heading(state, tr))
    else:
        yield wording.deal_heading(state.hand_index, state.pass_route, state.rules, tr)
    holdings = list(zip(names, state.hands, strict=True))
    if state.kitty:
        holdings.append((tr("Kitty"), state.kitty))
    labels = [label for label, _ in holdings]
    yield from (
        f"  {padded(label, labels)}  {by_suit(cards)}".rstrip() for label, cards in holdings
    )
    yield from (f"  {line}" for line in taken_before_lines(state, names, tr))
    if state.table:
        yield "  " + tr("On the table: {cards}.", cards=symbols(state.table))


def _move(
    before: ph.GameState, after: ph.GameState, names: Sequence[str], tr: Translator
) -> Iterator[str]:
    if after.was_quit:
        yield from _unfinished_trick(before, names, tr)
        yield tr("The game is quit.")
    elif before.phase is ph.Phase.PASSING:
        still_choosing = after.waiting_for if after.phase is ph.Phase.PASSING else ()
        [seat] = set(before.waiting_for) - set(still_choosing)
        cards = wording.passed_cards(ph.view(after, seat).passed_to, names, tr)
        yield tr("{name} passes {cards}.", name=names[seat], cards=cards)
    elif before.phase is ph.Phase.MOON_CHOICE:
        name = names[before.waiting_for[0]]
        if after.history[-1].moon_choice == "add":
            yield tr("{name} chooses to add.", name=name)
        else:
            yield tr("{name} chooses to subtract.", name=name)
    elif len(after.tricks) > len(before.tricks):
        yield from _finished_trick(before, after, names, tr)
    if after.is_scored and not before.is_scored:
        yield from _score(after.sheet[-1], after.rules, names, tr)


def _finished_trick(
    before: ph.GameState, after: ph.GameState, names: Sequence[str], tr: Translator
) -> Iterator[str]:
    trick = after.tricks[-1]
    name, points = names[trick.winner], wording.point_count(trick.points, tr)
    if trick.points:
        ending = tr("{name} takes it and {points}", name=name, points=points)
    else:
        ending = tr("{name} takes it", name=name)
    yield from _trick(before, wording.in_trick(trick), ending, names, tr)
    if before.kitty_taker != after.kitty_taker:
        yield tr("{name} takes the kitty: {cards}.", name=name, cards=symbols(after.kitty))


def _unfinished_trick(state: ph.GameState, names: Sequence[str], tr: Translator) -> Iterator[str]:
    if state.table:
        yield from _trick(state, wording.on_table(state), "", names, tr)


def _trick(
    before: ph.GameState,
    cards: dict[int, ph.Card],
    ending: str,
    names: Sequence[str],
    tr: Translator,
) -> Iterator[str]:
    if not before.tricks:
        yield _row(tr("Trick"), names, "", names, tr)
    seats = range(len(names))
    cells = (played(cards[seat], seat == before.leader) if seat in cards else "" for seat in seats)
    yield _row(str(wording.tricks_done(before) + 1), cells, ending, names, tr)


def _score(
    row: ph.SheetRow, rules: ph.Rules, names: Sequence[str], tr: Translator
) -> Iterator[str]:
    moon = ""
    if shooters := [names[seat] for seat in wording.shooters(row, rules)]:
        moon = tr.plural(
            "{names} shoots the moon",
            "{names} shoot the moon",
            len(shooters),
            names=tr.listed(shooters),
        )
    yield _row(tr("Score"), row.scores, moon, names, tr)
    if note := wording.safe_moon_note(row, rules, tr):
        yield note


def _sheet(state: ph.GameState, names: Sequence[str], tr: Translator) -> Iterator[str]:
    rules = state.rules
    sides, headings = wording.sides(rules), wording.side_names(rules, names, tr)
    yield tr("Score sheet")
    yield "  " + _row(tr("Hand"), headings, "", headings, tr)
    for number, row in wording.numbered_rows(state):
        shooters = [names[seat] for seat in wording.shooters(row, rules)]
        moon = tr("moon: {names}", names=tr.listed(shooters)) if shooters else ""
        yield "  " + _row(str(number), (row.totals[side[0]] for side in sides), moon, headings, tr)


def _row(
    label: str, cells: Iterable[object], remark: str, headings: Sequence[str], tr: Translator
) -> str:
    room = max(map(width, (tr("Trick"), tr("Score"), tr("Hand"))))
    return f"{' ' * (room - width(label))}{label}{columns(cells, headings)}   {remark}".rstrip()
