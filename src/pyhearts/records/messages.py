"""Views and events as plain JSON values, to send to a client or to an engine."""

import re
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

import attrs

import pyhearts as ph
from pyhearts._base.arguments import MAX_NUMBER, one_of, whole_number
from pyhearts._base.quoting import quote
from pyhearts.records.rules_json import rules_from_dict, rules_to_dict

T = TypeVar("T")
_Reader: TypeAlias = Callable[[Any, str], Any]
"""Takes a JSON value and its place in the message, and checks its form."""

_EVENTS: dict[str, type[ph.Event]] = {
    re.sub("(?<=.)(?=[A-Z])", "_", kind.__name__).lower(): kind
    for kind in (
        ph.GameStarted,
        ph.HandDealt,
        ph.PassChosen,
        ph.PassesExchanged,
        ph.CardPlayed,
        ph.TrickTaken,
        ph.HandScored,
        ph.GameEnded,
    )
}
_TYPES: dict[type, str] = {ph.View: "view"} | {kind: name for name, kind in _EVENTS.items()}
_MOST_SEATS = 6


def to_dict(message: ph.View | ph.Event, /) -> dict[str, Any]:
    """A view or an event as values for `json.dumps`: a `"type"`, then each field by its name.

    Raises:
        RecordError: It is something else, such as a state, which holds every seat's secrets.
    """
    if type(message) not in _TYPES:
        raise ph.RecordError(f"This needs a View or an event, not a {type(message).__name__}.")
    return {"type": _TYPES[type(message)], **_write(message)}


def view_from_dict(data: object) -> ph.View:
    """The view that `to_dict` wrote.

    Raises:
        RecordError: `data` is malformed, or no game gives such a view.
    """
    view = _read_message(data, {"view": ph.View}, "view")
    try:
        ph.count_deals(view)  # It plays the hand through the rules, and so checks every field.
    except ph.HeartsError as error:
        raise ph.RecordError(str(error)) from None
    return view


def event_from_dict(data: object) -> ph.Event:
    """The event that `to_dict` wrote. Its form is checked; whether it happened cannot be.

    Raises:
        RecordError: `data` is malformed.
    """
    return _read_message(data, _EVENTS, "event")


def _names(kind: type) -> tuple[str, ...]:
    """The fields of format 1: those without a default."""
    return tuple(field.name for field in attrs.fields(kind) if field.default is attrs.NOTHING)


def _write(value: Any) -> Any:
    if isinstance(value, ph.Card | ph.Phase):
        return str(value)
    if isinstance(value, tuple | ph.CardSet):
        return [_write(item) for item in value]
    if isinstance(value, ph.Rules):
        return rules_to_dict(value)
    if value is None or isinstance(value, int) or not attrs.has(type(value)):
        return value
    return {
        name: _write(item)
        for name, item in attrs.asdict(value, recurse=False).items()
        if name in _names(type(value))
    }


def _read_message(data: object, kinds: dict[str, type[T]], place: str) -> T:
    if not isinstance(data, dict):
        raise ph.RecordError(f"The {place} must be an object, not {quote(data)}.")
    fields = dict(data)
    name = one_of(fields.pop("type", None), f"{place}.type", tuple(kinds), ph.RecordError)
    message: T = _object(kinds[name])(fields, place)
    return message


def _object(kind: type) -> _Reader:
    names = _names(kind)

    def read(data: Any, place: str) -> Any:
        if not isinstance(data, dict):
            raise ph.RecordError(f"{place} must be an object, not {quote(data)}.")
        for name in names:  # Any other key is passed over, since a later release may add some.
            if name not in data:
                raise ph.RecordError(f"{place} needs the key {name!r}.")
        readers = _TRICK_FIELDS if kind is ph.Trick else _FIELDS
        return kind(**{name: readers[name](data[name], f"{place}.{name}") for name in names})

    return read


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


def _flag(data: Any, place: str) -> bool:
    return one_of(data, place, (True, False), ph.RecordError)


def _phase(data: Any, place: str) -> ph.Phase:
    return ph.Phase(one_of(data, place, tuple(map(str, ph.Phase)), ph.RecordError))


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
    **dict.fromkeys(["hand", "passed", "received", "cards"], _card_set),
    **dict.fromkeys(["hand_sizes", "points", "scores", "totals"], _list(_score, 3, _MOST_SEATS)),
    **dict.fromkeys(["waiting_for", "winners"], _list(_seat, 0, _MOST_SEATS)),
    **dict.fromkeys(["turn", "leader", "shooter"], _or_null(_seat)),
    **dict.fromkeys(["seat", "pass_offset"], _seat),
    **dict.fromkeys(["hearts_broken", "was_quit"], _flag),
    "rules": _parsed(rules_from_dict),
    "phase": _phase,
    "hand_index": _number(0, 2 * MAX_NUMBER),
    "card": _card,
    "table": _distinct_cards(0, _MOST_SEATS - 1),
    "trick": _object(ph.Trick),
    "tricks": _list(_object(ph.Trick), 0, len(ph.Card)),
    "row": _object(ph.SheetRow),
    "sheet": _list(_object(ph.SheetRow)),
}
