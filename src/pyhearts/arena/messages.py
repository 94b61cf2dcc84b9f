"""Rules and views as JSON, for engines, logs and results."""

import json
from typing import Any

from attrs import evolve

import pyhearts as ph
from pyhearts import records
from pyhearts.records.internal import rules_to_dict


def plain_rules(rules: ph.Rules) -> dict[str, Any]:
    """As `records` writes them, but a scoring function with no name is shown as "custom"."""

    def custom(hand: ph.HandResult) -> Any:
        return hand.scores

    is_named = rules.scoring is None or getattr(rules.scoring, "__name__", "").isidentifier()
    return rules_to_dict(rules if is_named else evolve(rules, scoring=custom))


class ViewWriter:
    """Writes views as `records.to_dict` does, but keeps the text of the rules and of the sheet.

    Otherwise the time for a game would grow with the square of its number of hands.
    """

    def __init__(self) -> None:
        self._rules: ph.Rules | None = None
        self._sheet: tuple[ph.SheetRow, ...] = ()
        self._rules_text = self._rows_text = ""

    def write(self, view: ph.View) -> str:
        if view.rules is not self._rules:
            self._rules, self._rules_text = view.rules, json.dumps(plain_rules(view.rules))
        known = len(self._sheet)
        if view.sheet is not self._sheet and view.sheet[:known] != self._sheet:
            known, self._rows_text = 0, ""
        data = records.to_dict(evolve(view, rules=None, sheet=view.sheet[known:]))  # type: ignore[arg-type]
        del data["rules"]
        if rows := data.pop("sheet"):
            self._rows_text += (", " if known else "") + json.dumps(rows)[1:-1]
        self._sheet = view.sheet
        kept = f'"rules": {self._rules_text}, "sheet": [{self._rows_text}]'
        return f"{json.dumps(data)[:-1]}, {kept}}}"
