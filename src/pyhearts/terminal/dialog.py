"""A card of paper that is laid over the table."""

import time
from typing import ClassVar, Self

from rich.cells import cell_len
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Button, Static

from pyhearts.render.cells import wrapped

GRACE = 0.6
"""Seconds for which a dialog that opens by itself is deaf to the keys that hurried a trick."""

ROOM, _ROOM_OF_A_SHEET = 58, 46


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
        self._words, self._buttons, self._on_escape = title, buttons, on_escape
        self._body = body
        self._heading, self._footing = heading, footing
        self._listens_from = 0.0

    def unasked(self) -> Self:
        self._listens_from = time.monotonic() + GRACE
        return self

    def compose(self) -> ComposeResult:
        width = ROOM
        if self._heading:
            buttons = sum(max(cell_len(label) + 4, 14) for label in self._buttons.values())
            width = max(_ROOM_OF_A_SHEET, self._heading.split()[0].cell_len + 1, buttons)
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
