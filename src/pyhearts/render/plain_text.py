"""A position as plain text."""

from collections.abc import Iterable, Iterator, Sequence

import pyhearts as ph
from pyhearts.core.routes import is_scatter
from pyhearts.render import wording
from pyhearts.render.cells import width
from pyhearts.render.names import names_at
from pyhearts.render.translating import Translator
from pyhearts.render.wording import Position, card_count, symbols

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
    tr, rules = Translator(language), position.rules
    names = names_at(rules.players, names, tr)
    playing = position.phase is ph.Phase.PLAYING
    hearts = wording.sentence(wording.hearts_phrase(position, tr), tr) if playing else ""
    lines = [
        tr.sentences(wording.summary(position, names, tr), hearts),
        *_seats(position, names, tr),
        wording.teams_note(rules, names, tr),
        wording.scoring_note(rules, tr),
        *taken_before_lines(position, names, tr),
        *(_pass(position, names, tr) if isinstance(position, ph.View) else ()),
        kitty_line(position, names, tr),
        _last_trick(position, names, tr),
    ]
    return "\n".join(filter(None, lines))


def _seats(position: Position, names: Sequence[str], tr: Translator) -> Iterator[str]:
    hands, table = wording.known_hands(position), wording.on_table(position)
    headings, held = [tr("Total"), tr("Points"), tr("Table")], tr.in_context("cards held", "Hand")
    yield f"{padded('', names)}{columns(headings, headings)}  {held}"
    for seat, name in enumerate(names):
        card = played(table[seat], seat == position.leader) if seat in table else ""
        if isinstance(position, ph.PublicView) and seat not in hands:
            hand = card_count(position.hand_sizes[seat], tr)
        else:
            hand = by_suit(hands[seat])
        numbers = columns([position.totals[seat], position.points[seat], card], headings)
        yield f"{padded(name, names)}{numbers}  {hand}".rstrip()


def taken_before_lines(position: Position, names: Sequence[str], tr: Translator) -> Iterator[str]:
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
        passed, received = symbols(view.passed), symbols(view.received)
        yield tr("Passed {passed}, received {received}.", passed=passed, received=received)
    elif view.passed:
        yield tr("Passed {cards}.", cards=symbols(view.passed))


def kitty_line(position: Position, names: Sequence[str], tr: Translator) -> str:
    if not position.rules.kitty:
        return ""
    cards = symbols(position.kitty) or card_count(position.rules.cards_in_kitty, tr)
    if (taker := position.kitty_taker) is None:
        return tr("Kitty: {cards}, face down.", cards=cards)
    return tr("Kitty: {cards}, taken by {name}.", cards=cards, name=names[taker])


def _last_trick(position: Position, names: Sequence[str], tr: Translator) -> str:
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
