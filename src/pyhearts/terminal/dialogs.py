"""The cards of paper that are laid over the table: questions, the score sheet and the help."""

import time
from collections.abc import Sequence
from typing import ClassVar, Self

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Button, Static

import pyhearts as ph
from pyhearts.render import Translator
from pyhearts.render.internal import wording
from pyhearts.terminal.canvas import clipped
from pyhearts.terminal.scene import YOU
from pyhearts.terminal.sheet import sheet_heading, sheet_rows

GRACE = 0.6
"""Seconds for which a dialog that opens by itself is deaf to the keys that hurried a trick."""

_KEYS = [
    ("← →", "Move along your hand"),
    ("Space, click", "Select, unselect or play a card"),
    ("Enter", "The same, and sends a full pass"),
    ("h", "Ask the strongest bot for a hint"),
    ("l", "Call the last trick back"),
    ("q", "Quit, and resume the game another time"),
]
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")


class Dialog(ModalScreen[str]):
    """Answers with the id of the button pressed. Its text is never read as markup."""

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
        self._words, self._buttons, self._on_escape = title, buttons, on_escape
        self._body = Text(body) if isinstance(body, str) else body
        self._heading, self._footing = heading, footing
        self._listens_from = 0.0

    def unasked(self) -> Self:
        self._listens_from = time.monotonic() + GRACE
        return self

    def compose(self) -> ComposeResult:
        width = max(46, self._heading.split()[0].cell_len + 1) if self._heading else 58
        with Vertical(classes="paper") as paper:
            paper.styles.width = width + 6
            yield Static(Text(self._words), classes="title")
            if self._heading:
                yield Static(self._heading, classes="sheet")
            with VerticalScroll(can_focus=False):
                yield Static(self._body, classes="sheet" if self._heading else "")
            if self._footing:
                yield Static(Text(self._footing), classes="footing")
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
        if answer is not None and self.is_active and time.monotonic() >= self._listens_from:
            self.dismiss(answer)


def scores(view: ph.View, names: Sequence[str]) -> Dialog:
    return _sheet("Score sheet", view, names, {"close": "Close"}, on_escape="close")


def hand_over(view: ph.View, names: Sequence[str]) -> Dialog:
    shooter = view.sheet[-1].shooter
    title = f"Score sheet: {_place(view)}"
    if shooter is not None:
        title = f"☾ {'You' if shooter == YOU else clipped(names[shooter], 20)} shot the moon!"
    return _sheet(title, view, names, {"next": "Next hand"}, on_escape="next")


def game_over(view: ph.View, names: Sequence[str], footing: str, *, given_up: bool) -> Dialog:
    title = wording.status(view, [clipped(name, 16) for name in names], Translator())
    if given_up:
        title = f"Given up. {title}"
    elif view.winners == (YOU,):
        title = f"You win with {wording.point_count(view.totals[YOU], Translator())}!"
    return _sheet(title, view, names, {"new": "New game", "quit": "Quit"}, footing=footing)


def resume(view: ph.View, names: Sequence[str], footing: str) -> Dialog:
    buttons = {"resume": "Resume", "new": "Give it up for a new game"}
    title = f"You have a game in play. {wording.heading(view, Translator())}."
    return _sheet(title, view, names, buttons, footing=footing, on_escape="resume")


def give_up() -> Dialog:
    body = (
        "It ends now, and this hand is not scored. To leave it and come back later, quit instead."
    )
    buttons = {"stay": "Play on", "give-up": "Give up"}
    return Dialog("Give up this game?", body, buttons, on_escape="stay")


def moon(names: Sequence[str], added: Sequence[int], subtracted: Sequence[int]) -> Dialog:
    def totals(numbers: Sequence[int]) -> str:
        return ", ".join(map("{} {}".format, (clipped(name, 12) for name in names), numbers))

    body = f"Adding leaves {totals(added)}.\n\nSubtracting leaves {totals(subtracted)}."
    buttons = {"add": "Add to theirs", "subtract": "Subtract from mine"}
    return Dialog("☾ You shot the moon!", body, buttons)


def trouble(sentences: Sequence[str]) -> Dialog:
    return Dialog("A file cannot be read", "\n\n".join(sentences), {"ok": "OK"}, on_escape="ok")


def how_to_play(rules: ph.Rules) -> Dialog:
    moon = "" if rules.moon == "none" else ", unless you can take them all and shoot the moon"
    body = Text(
        "Follow suit if you can; the highest card of the suit led takes the trick. "
        f"Avoid the cards that score{moon}. The lowest total wins when someone reaches "
        f"{rules.target}.\n\n{_card_points(rules)}\n"
        "A name shows its total, then this hand's points: 26 +13.\n"
    )
    for keys, meaning in _KEYS:
        body.append(f"\n{keys:<14}", "bold").append(meaning)
    return Dialog("How to play", body, {"close": "Close"}, on_escape="close")


def _card_points(rules: ph.Rules) -> str:
    points = {card: rules.points(card) for card in rules.deck if rules.points(card)}
    hearts = rules.deck.of_suit(ph.Suit.HEARTS)
    parts = []
    if len(values := {rules.points(card) for card in hearts}) == 1 and 0 not in values:
        parts.append(f"each heart {values.pop()}")
        points = {card: value for card, value in points.items() if card not in hearts}
    parts += [f"{card.symbol}\N{NO-BREAK SPACE}{value}" for card, value in points.items()]
    return f"Points: {', '.join(parts)}."


def _place(view: ph.View) -> str:
    ahead = sum(total < view.totals[YOU] for total in view.totals)
    tied = view.totals.count(view.totals[YOU]) > 1
    return f"{'tied for ' * tied}{_ORDINALS[ahead]} place"


def _sheet(
    title: str,
    view: ph.View,
    names: Sequence[str],
    buttons: dict[str, str],
    *,
    footing: str = "",
    on_escape: str | None = None,
) -> Dialog:
    heading, rows = sheet_heading(view, names), sheet_rows(view, names)
    return Dialog(title, rows, buttons, heading=heading, footing=footing, on_escape=on_escape)
