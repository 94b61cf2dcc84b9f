"""The options dialog."""

import re
from collections.abc import Iterable, Mapping
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Button, Input, Label, Select, Static

import pyhearts as ph
from pyhearts._base.text import N_
from pyhearts.bots.levels import LEVELS
from pyhearts.core.arguments import check_seed
from pyhearts.records.rules_text import TABLE_SIZES
from pyhearts.render import LANGUAGES, Translator, message
from pyhearts.render.wording import split_names
from pyhearts.terminal.preferences import NAMED_LEVELS, PACES, Preferences

_WORDS = {
    "slow": N_("slow"),
    "normal": N_("normal"),
    "fast": N_("fast"),
    "windows": N_("Windows"),
    "omnibus": N_("Omnibus"),
    "hooligan": N_("Hooligan"),
    "spot": N_("Spot"),
    "black_maria": N_("Black Maria"),
    "gong_zhu": N_("Gong Zhu"),
}
# A choice from this list is typed into the field of house rules, where it can be changed.
_HOUSE_RULES = {
    "": N_("choose a house rule"),
    "teams=2": N_("partners, in two teams"),
    "kitty=first_trick": N_("a kitty, with the first trick"),
    "kitty=first_points": N_("a kitty, with the first points"),
    "kitty=last_trick": N_("a kitty, with the last trick"),
    "pass_cycle=left,right,scatter,hold": N_("a scatter pass in every fourth hand"),
    "pass_cycle=hold": N_("no pass"),
    "unpassable=QS": N_("Q♠ may not be passed"),
    "moon=safe": N_("a moon never loses you the game"),
    "moon=choice": N_("the shooter adds or subtracts"),
    "queen_breaks_hearts=yes": N_("Q♠ breaks hearts"),
    "target=50": N_("a short game, to 50"),
}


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
        tr = chosen.translator()
        sizes = {"": tr("as the rules have it")} | {str(size): str(size) for size in TABLE_SIZES}
        languages = {"": tr("as the system has it")} | {code: _own_name(code) for code in LANGUAGES}
        house_rules = {setting: tr(words) for setting, words in _HOUSE_RULES.items()}
        levels = {str(level): tr("level {level}", level=level) for level in LEVELS}
        for name, level in NAMED_LEVELS.items():
            levels[str(level)] = tr("level {level}: {name}", level=level, name=tr(name))

        def worded(keywords: Iterable[str]) -> dict[str, str]:
            return {keyword: tr(_WORDS[keyword]) for keyword in keywords}

        with Vertical(id="form", classes="paper"):
            yield Static(tr("Options"), classes="title")
            example = tr("yours first, then clockwise: Ann, Bob")
            yield _row(tr("Names"), _field("names", ", ".join(chosen.names), example))
            yield _row(tr("Opponents"), _menu("strength", str(chosen.strength), levels))
            yield _row(tr("Pace"), _menu("pace", chosen.pace, worded(PACES)))
            yield _row(tr("Language"), _menu("language", chosen.language or "", languages))
            yield Static(
                tr("For the next game, or this one if it has not begun"), classes="section"
            )
            yield _row(tr("Rules"), _menu("preset", chosen.preset, worded(ph.Rules.PRESETS)))
            yield _row(tr("Players"), _menu("players", str(chosen.players or ""), sizes))
            example = tr("such as: moon=choice target=50")
            yield _row(tr("House rules"), _field("house-rules", chosen.house_rules, example))
            yield _row(tr("Add one"), _menu("house-rule", "", house_rules))
            yield _row(
                tr("Seed"), _field("seed", "" if seed is None else str(seed), tr("a new one"))
            )
            yield Static(tr("Tab moves on. Enter opens a list."), id="remark")
            with Horizontal(classes="buttons"):
                yield Button(tr("Save"), id="save", compact=True)
                yield Button(tr("Cancel"), id="cancel", compact=True)

    def on_select_changed(self, event: Select.Changed) -> None:
        if event.select.id == "house-rule" and (setting := str(event.value)):
            field, option = self.query_one("#house-rules", Input), setting.partition("=")[0]
            others = re.sub(rf"\b{option}=\S+ *", "", field.value)
            field.value = f"{others.strip()} {setting}".strip()
            self.query_one("#house-rule", Select).value = ""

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
            words = message(error, language=self._choices.preferences.translator().language)
            self.query_one("#remark", Static).add_class("error").update(Text(words))

    def _answer(self, choices: Choices | None) -> None:
        if self.is_active:
            self.dismiss(choices)

    def _read(self) -> Choices:
        typed = {field.id: field.value.strip() for field in self.query(Input)}
        picked = {menu.id: str(menu.value) for menu in self.query(Select)}
        preferences = Preferences(
            preset=picked["preset"],
            players=int(picked["players"]) if picked["players"] else None,
            house_rules=typed["house-rules"],
            names=split_names(typed["names"]),
            strength=picked["strength"],
            pace=picked["pace"],
            language=picked["language"] or None,
        )
        seed = typed["seed"]
        number = int(seed) if seed.isdecimal() else seed
        return Choices(preferences, check_seed(number) if seed else None)


def _own_name(language: str) -> str:
    tr = Translator(language)
    # Translators: the name of your own language, in that language.
    return tr.in_context("the catalogue's own language", "English")


def _row(label: str, control: Widget) -> Horizontal:
    return Horizontal(Label(label), control, classes="row")


def _field(name: str, value: str, placeholder: str) -> Input:
    return Input(value, placeholder, id=name, compact=True, max_length=1000)


def _menu(name: str, value: str, labels: Mapping[str, str]) -> Select[str]:
    options = [(label, each) for each, label in labels.items()]
    return Select(options, value=value, allow_blank=False, id=name, compact=True)
