"""JSON: read strictly, checked for its shape, and laid out for a person to edit."""

import json
import math
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias, cast

import pyhearts as ph
from pyhearts._base.text import either, quote
from pyhearts.core.arguments import MAX_NUMBER, one_of, whole_number

LARGEST_EXACT = 2**53 - 1
"""JavaScript rounds the whole numbers above this one."""

_LONGEST_NUMBER = 50

Json: TypeAlias = "bool | int | float | str | list[Json] | dict[str, Json] | None"
"""What `json.dumps` takes and `json.loads` gives."""

Check: TypeAlias = Callable[[Any, str], Any]
"""Takes a JSON value and its place, such as `view.hand[2]`, and gives what the value stands for.

A value of another shape is a `RecordError` that names the place. The whole of a file has no place.
"""


def parse_json(text: str | bytes, *, keep_floats: bool = False) -> object:
    """The value of a JSON text. Bytes may be UTF-8, UTF-16 or UTF-32.

    Some languages write 100 as 100.0, so that is an int, unless `keep_floats` is given.
    """
    try:
        return json.loads(
            text.removeprefix("\ufeff") if isinstance(text, str) else text,
            object_pairs_hook=_without_repeats,
            parse_int=_parse_number,
            parse_float=float if keep_floats else _parse_number,
        )
    except json.JSONDecodeError as error:
        raise ph.RecordError(_syntax_fault(error)) from None
    except UnicodeDecodeError:
        raise ph.RecordError("This is not Unicode text: save it as UTF-8.") from None
    except RecursionError:
        raise ph.RecordError("Its brackets are nested too deeply.") from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    data = dict(pairs)
    if len(data) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise ph.RecordError(f"The key {quote(key)} comes twice in one object.")
    return data


def _parse_number(text: str) -> int | float:
    if len(text) > _LONGEST_NUMBER:
        raise ph.RecordError(f"The number {text[:20]}... is too long.")
    if text.lstrip("-").isdecimal():
        return int(text)
    number = float(text)
    return int(number) if number.is_integer() and abs(number) <= LARGEST_EXACT else number


def _syntax_fault(error: json.JSONDecodeError) -> str:
    if not error.doc.strip():
        return "It is empty."
    fault = error.msg.removesuffix(" at").removesuffix(" starting")
    before = error.doc[: error.pos].rstrip()
    after = error.doc[error.pos :].strip()
    if not after:
        fault = "it is cut short"
    elif before.endswith(",") and after.startswith(("]", "}")):
        fault = "take out the trailing comma before this bracket"
    where = f"line {error.lineno}, column {error.colno}"
    return f"This is not JSON, at {where}: {fault[0].lower()}{fault[1:]}."


def object_of(
    required: Mapping[str, Check], optional: Mapping[str, Check], *, others_pass: bool = False
) -> Check:
    """Gives a dict. A key that is not listed is refused, or with `others_pass` is left out."""
    checks = {**required, **optional}

    def check(value: Any, place: str) -> dict[str, Any]:
        any_object(value, place)
        subject = place or "It"
        unknown = [key for key in value if key not in checks]
        if unknown and not others_pass:
            raise ph.RecordError(
                f"{subject} has the unknown key {quote(unknown[0])}: use {either(checks)}."
            )
        for key in required:
            if key not in value:
                raise ph.RecordError(f"{subject} needs the key {key!r}.")
        prefix = f"{place}." if place else ""
        return {key: checks[key](value[key], prefix + key) for key in checks if key in value}

    return check


def list_of(item: Check, least: int = 0, most: int = MAX_NUMBER) -> Check:
    """Gives a tuple."""

    def check(value: Any, place: str) -> tuple[Any, ...]:
        any_list(value, place)
        if not least <= len(value) <= most:
            size = least if least == most else f"{least} to {most}"
            raise ph.RecordError(f"{place} must have {size} items, not {len(value):,}.")
        return tuple([item(each, f"{place}[{index}]") for index, each in enumerate(value)])

    return check


def or_null(check: Check) -> Check:
    return lambda value, place: None if value is None else check(value, place)


def number_in(low: int, high: int) -> Check:
    return lambda value, place: whole_number(value, place, low, high, ph.RecordError)


def choice_of(*options: object) -> Check:
    return lambda value, place: one_of(value, place, options, ph.RecordError)


def _of_type(kind: type, name: str) -> Check:
    def check(value: Any, place: str) -> Any:
        if not isinstance(value, kind):
            raise ph.RecordError(f"{place or 'It'} must be {name}, not {quote(value)}.")
        return value

    return check


any_object = _of_type(dict, "an object")
any_list = _of_type(list, "a list")
any_text = _of_type(str, "text")
any_flag = _of_type(bool, "true or false")


def anything(value: Any, place: str) -> Any:
    """For a value that its user checks, as `Rules` does each option."""
    return value


def any_json(value: object, place: str, depth: int) -> Json:
    """A caller's value, if JSON can hold it as it is, in at most `depth` lists and objects."""
    if isinstance(value, Mapping | list | tuple) and depth == 0:
        raise ph.RecordError(f"{quote(place)} is nested too deeply.")
    if isinstance(value, Mapping):
        return {
            any_text(key, f"A key of {quote(place)}"): any_json(item, f"{place}.{key}", depth - 1)
            for key, item in value.items()
        }
    if isinstance(value, list | tuple):
        return [any_json(item, f"{place}[{at}]", depth - 1) for at, item in enumerate(value)]
    if isinstance(value, int) and abs(value) >= 10 ** (_LONGEST_NUMBER - 1):
        raise ph.RecordError(f"{quote(place)} is too long a number: write it as text.")
    is_number = isinstance(value, float) and math.isfinite(value)
    if value is None or isinstance(value, int | str) or is_number:
        return cast(Json, value)
    raise ph.RecordError(f"{quote(place)} is {quote(value)}, which JSON cannot hold.")


def lay_out(value: object, indent: str = "") -> str:
    """JSON with a line for each deal, pass, trick and rule."""
    inner = indent + "  "
    # The outer object and its own objects get a line for each key, however simple.
    if isinstance(value, dict) and (len(indent) <= 2 or _holds_more(value.values())):
        lines = [f"{inner}{json.dumps(key)}: {lay_out(item, inner)}" for key, item in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and _holds_more(value):
        return "[\n" + ",\n".join(inner + lay_out(item, inner) for item in value) + f"\n{indent}]"
    return json.dumps(value)


def _holds_more(items: Any) -> bool:
    return not {list, dict}.isdisjoint(map(type, items))
