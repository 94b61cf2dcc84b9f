"""Views as JSON text, for engines and for logs."""

import json

from attrs import evolve

import pyhearts as ph
from pyhearts.records.messages import view_without_rules
from pyhearts.records.rules_json import rules_to_dict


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
            self._rules = view.rules
            self._rules_text = json.dumps(rules_to_dict(view.rules, for_display=True))
        known = len(self._sheet)
        if view.sheet is not self._sheet and view.sheet[:known] != self._sheet:
            known, self._rows_text = 0, ""
        data = view_without_rules(evolve(view, sheet=view.sheet[known:]))
        if rows := data.pop("sheet"):
            self._rows_text += (", " if known else "") + json.dumps(rows)[1:-1]
        self._sheet = view.sheet
        kept = f'"rules": {self._rules_text}, "sheet": [{self._rows_text}]'
        return f"{json.dumps(data)[:-1]}, {kept}}}"
