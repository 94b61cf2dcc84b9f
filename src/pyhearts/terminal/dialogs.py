"""The cards of paper that are laid over the table: questions, the sheet, statistics and help."""

import time
from collections.abc import Iterable, Sequence
from typing import ClassVar, Self

from rich.cells import cell_len, set_cell_size
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Button, Static

import pyhearts as ph
from pyhearts._base.text import N_
from pyhearts.render import Translator, describe_rules, wording
from pyhearts.render.cells import clipped, wrapped
from pyhearts.render.plain_text import kitty_line, open_cards
from pyhearts.terminal.canvas import BLUE, RED
from pyhearts.terminal.scene import YOU, Scene
from pyhearts.terminal.statistics import Statistics, sides_ahead
from pyhearts.terminal.storage import Trouble

GRACE = 0.6
"""Seconds for which a dialog that opens by itself is deaf to the keys that hurried a trick."""

_WIDTH = 58
_NARROWEST_SHEET = 46
_WIDEST_SHEET = 64  # What the smallest window leaves for it.
_FADED = "#6b6f78"


class Dialog(ModalScreen[str]):
    """Answers with the id of the button pressed. Its text is never read as markup.

    A button with an id such as `app-rules` runs that action of the app, and the dialog stays open.
    """

    AUTO_FOCUS = "Button"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "app.focus_previous"),
        Binding("right", "app.focus_next"),
        Binding("up", "scroll_by(-1)"),
        Binding("down", "scroll_by(1)"),
        Binding("space", "press"),
        Binding("escape", "escape"),
        Binding("q,Q", "app.quit"),
    ]

    def __init__(
        self,
        title: str,
        body: Text | str,
        buttons: dict[str, str],
        *,
        heading: Text | None = None,
        footing: str = "",
        on_escape: str | None = None,
    ) -> None:
        super().__init__()
        self._words = title
        self._buttons = buttons
        self._on_escape = on_escape
        self._body = body
        self._heading = heading
        self._footing = footing
        self._listens_from = 0.0

    def unasked(self) -> Self:
        self._listens_from = time.monotonic() + GRACE
        return self

    def compose(self) -> ComposeResult:
        width = _WIDTH
        if self._heading:
            buttons = sum(max(cell_len(label) + 4, 14) for label in self._buttons.values())
            width = max(_NARROWEST_SHEET, self._heading.split()[0].cell_len + 1, buttons)
        with Vertical(classes="paper") as paper:
            paper.styles.width = width + 6
            yield Static(_wrapped(self._words, width), classes="title")
            if self._heading:
                yield Static(self._heading, classes="sheet")
            with VerticalScroll(can_focus=False):
                body = _wrapped(self._body, width - 1)  # Less a scroll bar.
                yield Static(body, classes="sheet" if self._heading else "")
            if self._footing:
                yield Static(_wrapped(self._footing, width), classes="footing")
            with Horizontal(classes="buttons"):
                for answer, label in self._buttons.items():
                    yield Button(label, id=answer, compact=True)

    def on_resize(self) -> None:
        self.call_after_refresh(self._fit)

    def _fit(self) -> None:
        """The body scrolls, so that the title and the buttons always show."""
        scroll = self.query_one(VerticalScroll)
        others = (part for part in self.query_one(".paper").children if part is not scroll)
        taken = sum(part.outer_size.height + part.styles.margin.height for part in others)
        scroll.styles.max_height = max(self.size.height - taken - 4, 1)  # Border and bars.
        if self._heading:
            scroll.scroll_end(animate=False)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self._answer(event.button.id)

    def action_press(self) -> None:
        self._answer(self.focused.id if self.focused else None)

    def action_escape(self) -> None:
        self._answer(self._on_escape)

    def action_scroll_by(self, rows: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=rows, animate=False)

    def _answer(self, answer: str | None) -> None:
        # A key that is held down may answer twice.
        if answer is None or not self.is_active or time.monotonic() < self._listens_from:
            return
        if answer.startswith("app-"):
            self.call_next(self.run_action, answer.replace("-", "."))
        else:
            self.dismiss(answer)


def _wrapped(words: Text | str, room: int) -> Text:
    """Textual breaks lines only at spaces, of which Japanese and Chinese have few."""
    if isinstance(words, Text):
        return words
    return Text("\n".join(line for each in words.split("\n") for line in wrapped(each, room)))


_KEYS = {
    "← →": N_("Move along your hand"),
    "Space": N_("Select, unselect or play a card, as a click does"),
    "Enter": N_("The same, and sends a pass or an exposure"),
    "h": N_("Ask for a hint"),
    "u": N_("Take back your last move"),
    "c": N_("Claim the rest, when every trick left is yours"),
    "l": N_("Call the last trick back"),
    "r": N_("Review the last hand that was scored"),
    "s": N_("Show the score sheet"),
    "t": N_("Show your statistics"),
    "o": N_("Change the options"),
    "g": N_("Give up the game"),
    "q": N_("Quit, and resume the game another time"),
}
_PLACES = (
    *(N_("first place"), N_("second place"), N_("third place")),
    *(N_("fourth place"), N_("fifth place"), N_("sixth place")),
)


def scores(scene: Scene) -> Dialog:
    tr = scene.tr
    buttons = {"close": tr("Close"), "app-statistics": tr("Statistics")}
    footing = _lines(*open_cards(scene.view, scene.short_names, tr))
    return _sheet(tr("Score sheet"), scene, buttons, footing=footing, on_escape="close")


def hand_over(scene: Scene) -> Dialog:
    view = scene.view
    tr = scene.tr
    shooters = wording.shooters(view.sheet[-1], view.rules)
    if YOU in shooters:
        title = "☾ " + tr("You shot the moon!")
    elif shooters:
        names = tr.listed(scene.short_names[seat] for seat in shooters)
        title = "☾ " + tr("{names} shot the moon!", names=names)
    else:
        title = tr("Score sheet: {place}", place=_place(view, tr))
    buttons = {"next": tr("Next hand"), "app-review": tr("Review")}
    return _sheet(title, scene, buttons, footing=_hand_notes(scene), on_escape="next")


def game_over(scene: Scene, footing: str) -> Dialog:
    view = scene.view
    tr = scene.tr
    title = wording.status(view, scene.short_names, tr)
    if view.was_quit:
        title = tr.sentences(tr("Given up."), title)
    elif view.winners == view.rules.team(YOU):
        title = tr("You win with {points}!", points=wording.point_count(view.totals[YOU], tr))
    buttons = {
        "new": tr("New game"),
        "app-review": tr("Review"),
        "app-statistics": tr("Statistics"),
        "quit": tr("Quit"),
    }
    return _sheet(title, scene, buttons, footing=_lines(_hand_notes(scene), footing))


def resume(scene: Scene, footing: str) -> Dialog:
    tr = scene.tr
    buttons = {"resume": tr("Resume"), "new": tr("Give it up for a new game")}
    title = tr("You have a game in play. {heading}.", heading=wording.heading(scene.view, tr))
    return _sheet(title, scene, buttons, footing=footing, on_escape="resume")


def give_up(tr: Translator) -> Dialog:
    body = tr(
        "It ends now, and counts as a loss. This hand is not scored. "
        "To leave it and come back later, quit instead."
    )
    buttons = {"stay": tr("Play on"), "give-up": tr("Give up")}
    return Dialog(tr("Give up this game?"), body, buttons, on_escape="stay")


def moon(scene: Scene, added: Sequence[int], subtracted: Sequence[int]) -> Dialog:
    rules = scene.view.rules
    names = scene.short_names
    tr = scene.tr
    body = (
        tr("Adding leaves {totals}.", totals=wording.by_side(added, rules, names, tr)),
        tr("Subtracting leaves {totals}.", totals=wording.by_side(subtracted, rules, names, tr)),
    )
    buttons = {"add": tr("Add to theirs"), "subtract": tr("Subtract from mine")}
    return Dialog("☾ " + tr("You shot the moon!"), "\n\n".join(body), buttons)


def trouble(troubles: Sequence[Trouble], tr: Translator) -> Dialog:
    def outcome(name: str | None) -> str:
        if name is None:
            return tr("The file is left as it is.")
        return tr("The file is kept, renamed to {name}.", name=name)

    body = "\n\n".join(f"{fault}\n{outcome(renamed_to)}" for fault, renamed_to in troubles)
    return Dialog(tr("A file cannot be read"), body, {"ok": tr("OK")}, on_escape="ok")


def how_to_play(tr: Translator) -> Dialog:
    body = _table(((keys, tr(meaning)) for keys, meaning in _KEYS.items()), 8)
    body.append("\n\n" + tr("A name shows its total, then this hand's points: 26 +13."))
    buttons = {"close": tr("Close"), "app-rules": tr("Rules")}
    return Dialog(tr("How to play"), body, buttons, on_escape="close")


def rules_in_force(scene: Scene) -> Dialog:
    tr = scene.tr
    rules = describe_rules(scene.view.rules, scene.short_names, language=tr.language)
    body = Text("\n".join("- " + "\n  ".join(wrapped(rule, _WIDTH - 3)) for rule in rules))
    return Dialog(tr("Rules"), body, {"close": tr("Close")}, on_escape="close")


def statistics(kept: Statistics, tr: Translator) -> Dialog:
    if kept.streak < 0:
        streak = tr.plural("{n} loss", "{n} losses", -kept.streak)
    else:
        streak = tr.plural("{n} win", "{n} wins", kept.streak) if kept.streak else "0"
    places = zip(_PLACES, kept.places, strict=True)
    rows = {
        tr("Games played"): kept.games,
        tr("Games won"): kept.wins,
        tr("Win percentage"): f"{kept.wins / (kept.games or 1):.0%}",
        tr("Longest winning streak"): kept.longest_winning_streak,
        tr("Longest losing streak"): kept.longest_losing_streak,
        tr("Current streak"): streak,
        # Only a larger table has a fifth place or a sixth.
        **{wording.capitalized(tr(name)): n for name, n in places if n or name in _PLACES[:4]},
        tr("Moons shot"): kept.moons,
    }
    buttons = {"close": tr("Close"), "reset": tr("Reset")}
    body = _table(((" " * 11 + label, value) for label, value in rows.items()), 39)
    return Dialog(tr("Statistics"), body, buttons, on_escape="close")


def reset_statistics(tr: Translator) -> Dialog:
    body = tr("Every number goes back to 0. Your record book stays as it is.")
    buttons = {"keep": tr("Cancel"), "reset": tr("Reset")}
    return Dialog(tr("Reset the statistics?"), body, buttons, on_escape="keep")


def _table(rows: Iterable[tuple[str, object]], first_column: int) -> Text:
    return Text("\n").join(
        Text.assemble((set_cell_size(label, first_column), "bold"), str(value))
        for label, value in rows
    )


def _place(view: ph.View, tr: Translator) -> str:
    place = tr(_PLACES[sides_ahead(view)])
    is_tied = view.totals.count(view.totals[YOU]) > len(view.rules.team(YOU))
    return tr("tied for {place}", place=place) if is_tied else place


def _hand_notes(scene: Scene) -> str:
    """What the scores do not show: open cards, the kitty, and why a safe moon was subtracted."""
    view = scene.view
    tr = scene.tr
    if not view.is_scored:
        return ""
    moon = wording.safe_moon_note(view.sheet[-1], view.rules, tr)
    names = scene.short_names
    return _lines(*open_cards(view, names, tr), kitty_line(view, names, tr), moon)


def _lines(*lines: str) -> str:
    return "\n".join(filter(None, lines))


def _sheet(
    title: str,
    scene: Scene,
    buttons: dict[str, str],
    *,
    footing: str = "",
    on_escape: str | None = None,
) -> Dialog:
    heading = _sheet_heading(scene)
    rows = _sheet_rows(scene)
    return Dialog(title, rows, buttons, heading=heading, footing=footing, on_escape=on_escape)


def _sheet_heading(scene: Scene) -> Text:
    view = scene.view
    tr = scene.tr
    margin, column = _widths(scene)
    line = Text(_right(tr("Hand"), margin), _FADED)
    for side in view.rules._sides:
        style = f"bold {RED}" if side[0] in view.winners else "bold #16181d"
        names = (clipped(scene.names[seat], column // len(side) - 1) for seat in side)
        line.append(_right("/".join(names), column), style)
    return Text.assemble(line, " \n", ("─" * (line.cell_len + 1), _FADED))


def _sheet_rows(scene: Scene) -> Text:
    """Running totals as Windows has them, the old ones struck out, and the last hand's scores."""
    view = scene.view
    margin, column = _widths(scene)
    lines = []
    sides = view.rules._sides
    for number, row in wording.numbered_rows(view):
        is_last = row is view.sheet[-1]
        line = Text.assemble((f"{number:>{margin}}", _FADED))
        for side in sides:
            seat = side[0]
            total = str(row.totals[side[0]])
            mark = "★ " * (is_last and seat in view.winners) + "☾ " * (row.shooter in side)
            line.append(_right(mark, column - len(total)), f"bold {BLUE}")
            line.append(total, _total_style(view, seat) if is_last else _FADED)
            if not is_last:  # A line through a minus sign would hide it.
                line.stylize("strike", -len(total.lstrip("-")))
        lines.append(line + Text(" "))
    if not lines:
        return Text(scene.tr("No hand has been scored yet."), _FADED)
    last = (view.sheet[-1].scores[side[0]] for side in sides)
    scores = "".join(_right(f"{score:+}" if score else "·", column) for score in last)
    return Text("\n").join([*lines, Text(f"{' ' * margin}{scores} ", _FADED)])


def _total_style(view: ph.View, seat: int) -> str:
    if seat in view.winners:
        return f"bold {RED}"
    return f"bold {BLUE}" if view.totals[seat] == min(view.totals) else "bold"


def _widths(scene: Scene) -> tuple[int, int]:
    """Of the hands' numbers, and of each other column."""
    margin = max(4, cell_len(scene.tr("Hand")))
    sides = scene.view.rules._sides
    seat = max(10, *(cell_len(name) + 2 for name in scene.names))
    return margin, min(seat * len(sides[0]), (_WIDEST_SHEET - margin) // len(sides))


def _right(text: str, width: int) -> str:
    return " " * (width - cell_len(text)) + text
