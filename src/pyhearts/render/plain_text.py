"""A position, or a whole game, as plain text."""

from collections.abc import Iterable, Iterator, Sequence

import pyhearts as ph
from pyhearts.core.passing import is_scatter
from pyhearts.core.state import check_state
from pyhearts.render import wording
from pyhearts.render.cells import width
from pyhearts.render.translation import Translator
from pyhearts.render.wording import StateOrView, card_count, names_at, symbols

_LEAST_LABEL, _LEAST_COLUMN = 6, 7


def text(
    position: ph.GameState | ph.PublicView,
    /,
    names: Iterable[str] | None = None,
    *,
    language: str = "en",
) -> str:
    """A position in a few lines: every hand for a state, and for a view only what it knows.

    Args:
        position: A state, a seat's view or a spectator's.
        names: The players' names, seat by seat.
        language: One of `LANGUAGES`.
    """
    wording.check_position(position)
    tr = Translator(language)
    rules = position.rules
    names = names_at(rules.players, names, tr)
    hearts = wording.hearts_phrase(position, tr)
    remark = wording.sentence(hearts, tr) if hearts else wording.opener_note(position, names, tr)
    lines = [
        tr.sentences(wording.summary(position, names, tr), remark),
        *_seats(position, names, tr),
        wording.teams_note(rules, names, tr),
        wording.scoring_note(rules, tr),
        *_taken_before(position, names, tr),
        *open_cards(position, names, tr),
        *(_pass(position, names, tr) if isinstance(position, ph.View) else ()),
        kitty_line(position, names, tr),
        _last_trick(position, names, tr),
    ]
    return "\n".join(filter(None, lines))


def _seats(position: StateOrView, names: Sequence[str], tr: Translator) -> Iterator[str]:
    hands = wording.known_hands(position)
    table = wording.on_table(position)
    headings = [tr("Total"), tr("Points"), tr("Table")]
    held = tr.in_context("cards held", "Hand")
    yield f"{padded('', names)}{columns(headings, headings)}  {held}"
    for seat, name in enumerate(names):
        card = played(table[seat], seat == position.leader) if seat in table else ""
        if isinstance(position, ph.PublicView) and seat not in hands:
            hand = card_count(position.hand_sizes[seat], tr)
        else:
            hand = by_suit(hands[seat])
        points = wording.points_taken(position, seat)
        numbers = columns([position.totals[seat], points, card], headings)
        yield f"{padded(name, names)}{numbers}  {hand}".rstrip()


def open_cards(position: StateOrView, names: Sequence[str], tr: Translator) -> Iterator[str]:
    """Who has exposed what, and who has taken which of Gong Zhu's scoring cards."""
    if any(position.exposed):
        yield wording.exposures(position.exposed, names, tr)
    for seat, name in enumerate(names):
        if cards := wording.gong_zhu_pile(position, seat):
            yield tr("Taken by {name}: {cards}.", name=name, cards=symbols(cards))


def _taken_before(position: StateOrView, names: Sequence[str], tr: Translator) -> Iterator[str]:
    for seat, cards in wording.taken_before(position).items():
        yield tr("Taken before by {name}: {cards}.", name=names[seat], cards=symbols(cards))


def _pass(view: ph.View, names: Sequence[str], tr: Translator) -> Iterator[str]:
    if view.passed and is_scatter(view.pass_route):
        yield tr("Passed {cards}.", cards=wording.passed_cards(view.passed_to, names, tr))
        if view.received:
            yield tr(
                "Received {cards}.", cards=wording.received_cards(view.received_from, names, tr)
            )
    elif view.received:
        passed = symbols(view.passed)
        received = symbols(view.received)
        yield tr("Passed {passed}, received {received}.", passed=passed, received=received)
    elif view.passed:
        yield tr("Passed {cards}.", cards=symbols(view.passed))


def kitty_line(position: StateOrView, names: Sequence[str], tr: Translator) -> str:
    if not position.rules.kitty:
        return ""
    cards = symbols(position.kitty) or card_count(position.rules.cards_in_kitty, tr)
    if (taker := position.kitty_taker) is None:
        return tr("Kitty: {cards}, face down.", cards=cards)
    return tr("Kitty: {cards}, taken by {name}.", cards=cards, name=names[taker])


def _last_trick(position: StateOrView, names: Sequence[str], tr: Translator) -> str:
    if not position.tricks:
        return ""
    last = position.tricks[-1]
    return tr(
        "Last trick: {cards}, led by {leader}, taken by {winner}.",
        cards=symbols(last.cards),
        leader=names[last.leader],
        winner=names[last.winner],
    )


def played(card: ph.Card, led: bool) -> str:
    return f">{card.symbol}" if led else card.symbol


def by_suit(hand: ph.CardSet) -> str:
    suits = ((suit, hand.of_suit(suit)) for suit in ph.Suit)
    return "  ".join(
        " ".join([suit.symbol, *(card.rank.symbol for card in cards)])
        for suit, cards in suits
        if cards
    )


def padded(label: str, labels: Sequence[str]) -> str:
    """The label, made as wide as the widest of them."""
    return label + " " * (max(_LEAST_LABEL, *map(width, labels)) - width(label))


def columns(cells: Iterable[object], headings: Sequence[str]) -> str:
    """The cells, set to the right of columns that are as wide as the widest heading."""
    room = max(_LEAST_COLUMN, *map(width, headings))
    return "".join(f" {' ' * (room - width(cell))}{cell}" for cell in map(str, cells))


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
    yield from (f"  {line}" for line in _taken_before(state, names, tr))
    if opening := wording.opener_note(state, names, tr):
        yield f"  {opening}"
    if state.table:
        yield "  " + tr("On the table: {cards}.", cards=symbols(state.table))


def _move(
    before: ph.GameState, after: ph.GameState, names: Sequence[str], tr: Translator
) -> Iterator[str]:
    if after.was_quit:
        yield from _unfinished_trick(before, names, tr)
        yield tr("The game is quit.")
    elif before.phase is ph.Phase.PASSING:
        seat = _chooser(before, after)
        cards = wording.passed_cards(ph.view(after, seat).passed_to, names, tr)
        yield tr("{name} passes {cards}.", name=names[seat], cards=cards)
    elif before.phase is ph.Phase.EXPOSING:
        seat = _chooser(before, after)
        yield wording.exposure(names[seat], after.exposed[seat], tr)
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


def _chooser(before: ph.GameState, after: ph.GameState) -> int:
    """The seat that has just made its secret choice."""
    still_choosing = after.waiting_for if after.phase is before.phase else ()
    [seat] = set(before.waiting_for) - set(still_choosing)
    return seat


def _finished_trick(
    before: ph.GameState, after: ph.GameState, names: Sequence[str], tr: Translator
) -> Iterator[str]:
    trick = after.tricks[-1]
    name = names[trick.winner]
    if points := wording.spoils(trick, after.rules, tr):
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
    sides = rules._sides
    headings = wording.side_names(rules, names, tr)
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
