"""The options dialog."""

from collections.abc import Iterable
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Button, Input, Label, Select, Static

import pyhearts as ph
from pyhearts.core import check_seed
from pyhearts.records.internal import TABLE_SIZES
from pyhearts.terminal.opponents import STRENGTHS
from pyhearts.terminal.preferences import PACES, Preferences, split_names

_USUAL = "as the rules have it"


class Choices(NamedTuple):
    preferences: Preferences
    seed: int | None


class OptionsForm(ModalScreen[Choices | None]):
    """Answers with what was chosen, or with `None` if it is cancelled."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "cancel")]

    def __init__(self, choices: Choices) -> None:
        super().__init__()
        self._choices = choices

    def compose(self) -> ComposeResult:
        chosen, seed = self._choices
        sizes = [_USUAL, *map(str, TABLE_SIZES)]
        with Vertical(id="form", classes="paper"):
            yield Static("Options", classes="title")
            names = ", ".join(chosen.names)
            yield _row("Names", _field("names", names, "yours first, then clockwise: Ann, Bob"))
            yield _row("Opponents", _menu("strength", chosen.strength, STRENGTHS))
            yield _row("Pace", _menu("pace", chosen.pace, PACES))
            yield Static("For the next game, or this one if it has not begun", classes="section")
            yield _row("Rules", _menu("preset", chosen.preset, ph.Rules.PRESETS))
            yield _row("Players", _menu("players", str(chosen.players or _USUAL), sizes))
            example = "such as: moon=choice target=50"
            yield _row("House rules", _field("house-rules", chosen.house_rules, example))
            yield _row("Seed", _field("seed", "" if seed is None else str(seed), "a new one"))
            yield Static("Tab moves on. Enter opens a list.", id="remark")
            with Horizontal(classes="buttons"):
                yield Button("Save", id="save", compact=True)
                yield Button("Cancel", id="cancel", compact=True)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if event.button.id == "save":
            self._save()
        else:
            self.action_cancel()

    def on_input_submitted(self) -> None:
        self._save()

    def action_cancel(self) -> None:
        self._answer(None)

    def _save(self) -> None:
        try:
            self._answer(self._read())
        except ph.HeartsError as error:
            self.query_one("#remark", Static).add_class("error").update(Text(str(error)))

    def _answer(self, choices: Choices | None) -> None:
        if self.is_active:
            self.dismiss(choices)

    def _read(self) -> Choices:
        typed = {field.id: field.value.strip() for field in self.query(Input)}
        picked = {menu.id: str(menu.value) for menu in self.query(Select)}
        preferences = Preferences(
            preset=picked["preset"],
            players=None if picked["players"] == _USUAL else int(picked["players"]),
            house_rules=typed["house-rules"],
            names=split_names(typed["names"]),
            strength=picked["strength"],
            pace=picked["pace"],
        )
        seed = typed["seed"]
        number = int(seed) if seed.isdecimal() else seed
        return Choices(preferences, check_seed(number) if seed else None)


def _row(label: str, control: Widget) -> Horizontal:
    return Horizontal(Label(label), control, classes="row")


def _field(name: str, value: str, placeholder: str) -> Input:
    return Input(value, placeholder, id=name, compact=True, max_length=1000)


def _menu(name: str, value: str, values: Iterable[str]) -> Select[str]:
    options = [(each.replace("_", " "), each) for each in values]
    return Select(options, value=value, allow_blank=False, id=name, compact=True)
