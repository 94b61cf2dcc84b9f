"""JSON: read strictly, checked for its shape, and laid out for a person to edit."""

import json
from collections import Counter
from typing import Any

import pyhearts as ph
from pyhearts._base.text import quote

LARGEST_EXACT = 2**53 - 1
"""JavaScript rounds the whole numbers above this one."""

_LONGEST_NUMBER = 50


def parse_json(text: str | bytes) -> object:
    """The value of a JSON text. Bytes may be UTF-8, UTF-16 or UTF-32."""
    try:
        return json.loads(
            text.removeprefix("\ufeff") if isinstance(text, str) else text,
            object_pairs_hook=_object,
            parse_int=_number,
            parse_float=_number,
        )
    except json.JSONDecodeError as error:
        raise ph.RecordError(_syntax_fault(error)) from None
    except UnicodeDecodeError:
        raise ph.RecordError("This is not Unicode text: save it as UTF-8.") from None
    except RecursionError:
        raise ph.RecordError("Its brackets are nested too deeply for a saved game.") from None


def lay_out(value: object, indent: str = "") -> str:
    """JSON with a line for each deal, pass, trick and rule."""
    inner = indent + "  "
    # The outer object and its own objects get a line for each key, however simple.
    if isinstance(value, dict) and (len(indent) <= 2 or _holds_more(value.values())):
        lines = [f'{inner}"{key}": {lay_out(item, inner)}' for key, item in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and _holds_more(value):
        return "[\n" + ",\n".join(inner + lay_out(item, inner) for item in value) + f"\n{indent}]"
    return json.dumps(value)


def _holds_more(items: Any) -> bool:
    return not {list, dict}.isdisjoint(map(type, items))


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    data = dict(pairs)
    if len(data) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise ph.RecordError(f"The key {quote(key)} comes twice in one object.")
    return data


def _number(text: str) -> int | float:
    if len(text) > _LONGEST_NUMBER:
        raise ph.RecordError(f"The number {text[:20]}... is too long.")
    if text.lstrip("-").isdecimal():
        return int(text)
    # JSON has one kind of number, so some languages write 100 as 100.0.
    number = float(text)
    return int(number) if number.is_integer() and abs(number) <= LARGEST_EXACT else number


def _syntax_fault(error: json.JSONDecodeError) -> str:
    if not error.doc.strip():
        return "It is empty."
    fault = error.msg.removesuffix(" at").removesuffix(" starting")
    if not error.doc[error.pos :].strip():
        fault = "it is cut short"
    where = f"line {error.lineno}, column {error.colno}"
    return f"This is not JSON, at {where}: {fault[0].lower()}{fault[1:]}."
