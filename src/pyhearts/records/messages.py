"""Views and events as plain JSON values, to send to a client or to an engine."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias

import attrs

import pyhearts as ph
from pyhearts._base.text import a_kind, quote
from pyhearts.core.arguments import MAX_NUMBER, one_of, whole_number
from pyhearts.core.passing import seat_by_card
from pyhearts.records.rules_json import Scoring, rules_from_dict, rules_to_dict

_Reader: TypeAlias = Callable[[Any, str], Any]
"""Takes a JSON value and its place in the message, and checks its form."""


class Keys(NamedTuple):
    """The keys of one kind of object. They are listed here, so that no class changes a message."""

    required: str
    added: str = ""  # Since 1.0.0, whose messages lack them.

    @property
    def all(self) -> list[str]:
        return [*self.required.split(), *self.added.split()]


_PUBLIC = Keys(
    "hand_sizes rules phase hand_index pass_offset turn waiting_for leader table tricks "
    "hearts_broken points sheet totals winners",
    "was_quit is_scored pass_route taken kitty gone",
)
_VIEWS: dict[str, tuple[type, Keys]] = {
    "view": (
        ph.View,
        Keys(
            f"seat hand passed received {_PUBLIC.required}",
            f"{_PUBLIC.added} passed_to received_from",
        ),
    ),
    "public_view": (ph.PublicView, Keys(" ".join(_PUBLIC.all))),
}
_EVENTS: dict[str, tuple[type, Keys]] = {
    "game_started": (ph.GameStarted, Keys("rules totals sheet")),
    "hand_dealt": (ph.HandDealt, Keys("hand_index pass_offset hand", "scatter")),
    "position_given": (ph.PositionGiven, Keys("leader gone taken")),
    "pass_chosen": (ph.PassChosen, Keys("cards", "passed_to")),
    "passes_exchanged": (ph.PassesExchanged, Keys("passed received", "received_from")),
    "card_played": (ph.CardPlayed, Keys("seat card")),
    "trick_taken": (ph.TrickTaken, Keys("trick")),
    "kitty_taken": (ph.KittyTaken, Keys("seat cards")),
    "kitty_shown": (ph.KittyShown, Keys("cards")),
    "hand_scored": (ph.HandScored, Keys("row")),
    "game_ended": (ph.GameEnded, Keys("winners was_quit")),
}
KEYS: dict[type, Keys] = {
    ph.Trick: Keys("leader cards winner points"),
    ph.SheetRow: Keys("scores totals shooter"),
    **dict((_VIEWS | _EVENTS).values()),
}
_TYPES = {kind: name for name, (kind, _) in (_VIEWS | _EVENTS).items()}
PHASES = ("passing", "playing", "moon_choice", "hand_over", "game_over")
_MOST_SEATS = 6


def to_dict(message: ph.PublicView | ph.Event, /) -> dict[str, Any]:
    """A view or an event as values for `json.dumps`: a `"type"`, then each field by its name.

    Raises:
        RecordError: It is something else, such as a state, which holds every seat's secrets. Or
            its rules have a `scoring` function with no name, such as a lambda.
    """
    if type(message) not in _TYPES:
        raise ph.RecordError(f"This needs a View or an event, not {a_kind(type(message))}.")
    return {"type": _TYPES[type(message)], **_write(message)}


# It returns `Any`, so that a program that expects a `View` still passes its type checker.
def view_from_dict(data: object, *, scoring: Scoring | None = None) -> ph.View | Any:
    """The `View` or the `PublicView` that `to_dict` wrote.

    Args:
        data: The message.
        scoring: The game's `scoring` function, if it has one. The message holds only its name.

    Raises:
        RecordError: `data` is malformed, no game gives such a view, or `scoring` is not the
            function that it names.
    """
    kind, fields = _read_message(data, _VIEWS, "view", scoring)
    if any(trick.winner >= fields["rules"].players for trick in fields["tricks"]):
        raise ph.RecordError("view.tricks has a winner that is not at the table.")
    route, faults = fields.pop("pass_route", None), []
    given = kind(**fields)
    if route not in (None, given.pass_route):
        raise ph.RecordError("view.pass_route does not follow from its rules and its pass_offset.")
    for view in _readings(given, fields):
        try:
            ph.count_deals(view)  # It plays the hand through the rules, and so checks every field.
        except ph.HeartsError as error:
            faults.append(str(error))
        else:
            return view
    raise ph.RecordError(faults[0])


def event_from_dict(data: object, *, scoring: Scoring | None = None) -> ph.Event:
    """The event that `to_dict` wrote. Its form is checked; whether it happened cannot be.

    Args:
        data: The message.
        scoring: The game's `scoring` function, if it has one. Only `GameStarted` names it, but it
            may be given with every event.

    Raises:
        RecordError: `data` is malformed, or `scoring` is not the function that it names.
    """
    kind, fields = _read_message(data, _EVENTS, "event", scoring)
    event: ph.Event = kind(**fields)
    return event


def _readings(view: ph.PublicView, given: dict[str, Any]) -> Iterator[ph.PublicView]:
    """What a view may mean, the likeliest first: 1.0.0 did not say how a game had ended."""
    if view.phase is ph.Phase.GAME_OVER and not {"was_quit", "is_scored"} & given.keys():
        unscored = attrs.evolve(view, was_quit=True, is_scored=False)
        # A moon that was quit before its choice can look like the one before it, scored. But a
        # sheet with a row for each earlier hand, from totals of 0, has none for this one.
        from_zero = all(row.totals == row.scores for row in view.sheet[:1])
        if from_zero and len(view.sheet) == view.hand_index:
            yield unscored
        yield from (view, attrs.evolve(view, was_quit=True), unscored)
    else:
        yield view


def view_without_rules(view: ph.View) -> dict[str, Any]:
    """As `to_dict`, for a writer that keeps the text of the rules from one view to the next."""
    names = (name for name in KEYS[ph.View].all if name != "rules")
    return {"type": _TYPES[ph.View], **{name: _write(getattr(view, name)) for name in names}}


def _write(value: Any) -> Any:
    if isinstance(value, ph.Card | ph.Phase):
        return str(value)
    if value is None or isinstance(value, int):
        return value
    if keys := KEYS.get(type(value)):
        return {name: _write(getattr(value, name)) for name in keys.all}
    if isinstance(value, tuple | ph.CardSet):
        return [_write(item) for item in value]
    if isinstance(value, Mapping):
        return {str(card): seat for card, seat in value.items()}
    return rules_to_dict(value) if isinstance(value, ph.Rules) else value


def _read_message(
    data: object, kinds: dict[str, tuple[type, Keys]], place: str, scoring: Scoring | None
) -> tuple[type, dict[str, Any]]:
    if not isinstance(data, dict):
        raise ph.RecordError(f"The {place} must be an object, not {quote(data)}.")
    kind, _ = kinds[one_of(data.get("type"), f"{place}.type", tuple(kinds), ph.RecordError)]
    readers = _FIELDS | {"rules": _parsed(lambda rules: rules_from_dict(rules, scoring))}
    if kind is ph.PositionGiven:
        readers["leader"] = _seat
    return kind, _read_fields(data, place, KEYS[kind], readers)


def _read_fields(data: Any, place: str, keys: Keys, readers: dict[str, _Reader]) -> dict[str, Any]:
    """Any other key is passed over, since a later release may add some."""
    _check_object(data, place)
    for name in keys.required.split():
        if name not in data:
            raise ph.RecordError(f"{place} needs the key {name!r}.")
    return {name: readers[name](data[name], f"{place}.{name}") for name in keys.all if name in data}


def _check_object(data: Any, place: str) -> None:
    if not isinstance(data, dict):
        raise ph.RecordError(f"{place} must be an object, not {quote(data)}.")


def _trick(data: Any, place: str) -> ph.Trick:
    return ph.Trick(**_read_fields(data, place, KEYS[ph.Trick], _TRICK_FIELDS))


def _row(data: Any, place: str) -> ph.SheetRow:
    return ph.SheetRow(**_read_fields(data, place, KEYS[ph.SheetRow], _FIELDS))


def _list(item: _Reader, least: int = 0, most: int = MAX_NUMBER) -> _Reader:
    def read(data: Any, place: str) -> tuple[Any, ...]:
        if not isinstance(data, list):
            raise ph.RecordError(f"{place} must be a list, not {quote(data)}.")
        if not least <= len(data) <= most:
            raise ph.RecordError(f"{place} must have {least} to {most} items, not {len(data):,}.")
        return tuple(item(each, f"{place}[{number}]") for number, each in enumerate(data))

    return read


def _number(low: int, high: int) -> _Reader:
    return lambda data, place: whole_number(data, place, low, high, ph.RecordError)


def _or_null(reader: _Reader) -> _Reader:
    return lambda data, place: None if data is None else reader(data, place)


def _parsed(parse: Callable[[Any], object]) -> _Reader:
    def read(data: Any, place: str) -> object:
        try:
            return parse(data)
        except ph.HeartsError as error:
            raise ph.RecordError(f"{place}: {error}") from None

    return read


def _distinct_cards(least: int, most: int) -> _Reader:
    def read(data: Any, place: str) -> tuple[ph.Card, ...]:
        cards: tuple[ph.Card, ...] = _list(_card, least, most)(data, place)
        if len(set(cards)) < len(cards):
            raise ph.RecordError(f"{place} names a card twice.")
        return cards

    return read


def _card_set(data: Any, place: str) -> ph.CardSet:
    return ph.CardSet(_distinct_cards(0, len(ph.Card))(data, place))


def _seat_by_card(data: Any, place: str) -> Mapping[ph.Card, int]:
    _check_object(data, place)
    cards = _distinct_cards(0, len(ph.Card))(list(data), place)
    seats = (
        _seat(seat, f"{place}.{card}") for card, seat in zip(cards, data.values(), strict=True)
    )
    return seat_by_card(zip(cards, seats, strict=True))


def _flag(data: Any, place: str) -> bool:
    return one_of(data, place, (True, False), ph.RecordError)


def _phase(data: Any, place: str) -> ph.Phase:
    return ph.Phase(one_of(data, place, PHASES, ph.RecordError))


_card = _parsed(ph.Card)
_seat = _number(0, _MOST_SEATS - 1)
_score = _number(-(2**53), 2**53)
_TRICK_FIELDS = {
    "leader": _seat,
    "cards": _distinct_cards(3, _MOST_SEATS),
    "winner": _seat,
    "points": _score,
}
# A name means the same in a view, a row of the sheet and every event.
_FIELDS: dict[str, _Reader] = {
    **dict.fromkeys(["hand", "passed", "received", "cards", "kitty", "gone"], _card_set),
    **dict.fromkeys(["passed_to", "received_from"], _seat_by_card),
    **dict.fromkeys(["hand_sizes", "points", "scores", "totals"], _list(_score, 3, _MOST_SEATS)),
    **dict.fromkeys(["waiting_for", "winners"], _list(_seat, 0, _MOST_SEATS)),
    **dict.fromkeys(["turn", "leader", "shooter"], _or_null(_seat)),
    **dict.fromkeys(["seat", "pass_offset"], _seat),
    **dict.fromkeys(["hearts_broken", "was_quit", "is_scored", "scatter"], _flag),
    "pass_route": _list(_seat, 0, len(ph.Card)),
    "taken": _list(_card_set, 3, _MOST_SEATS),
    "phase": _phase,
    "hand_index": _number(0, 2 * MAX_NUMBER),
    "card": _card,
    "table": _distinct_cards(0, _MOST_SEATS - 1),
    "trick": _trick,
    "tricks": _list(_trick, 0, len(ph.Card)),
    "row": _row,
    "sheet": _list(_row),
}
