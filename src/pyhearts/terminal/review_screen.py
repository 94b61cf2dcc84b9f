"""The review of a hand: the table as it was at each of the player's mistakes."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual import work
from textual.binding import Binding, BindingType

from pyhearts.terminal.scene import Mistake, Scene
from pyhearts.terminal.table_screen import TableScreen
from pyhearts.terminal.thinking import in_background


class ReviewScreen(TableScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)"),
        Binding("right,space,enter", "step(1)"),
        Binding("escape,r,R", "close"),
        Binding("q,Q", "app.quit"),
    ]

    def __init__(self, table: Scene, find_mistakes: Callable[[], Sequence[Mistake]]) -> None:
        tr = table.tr
        prompt, title = tr("Reviewing the hand…"), tr("Review")
        super().__init__(
            Scene(view=table.view, names=table.names, tr=tr, prompt=prompt, review=title)
        )
        self._find_mistakes = find_mistakes
        self._mistakes: Sequence[Mistake] = ()
        self._shown = 0

    @work
    async def on_mount(self) -> None:
        try:
            self._mistakes = await in_background(self._find_mistakes)
        except ModuleNotFoundError as error:
            self.show(notice=str(error))
        self.show(prompt=self.scene.tr("You made no mistake in that hand."))
        self.action_step(0)

    def action_step(self, step: int) -> None:
        if count := len(self._mistakes):
            self._shown = (self._shown + step) % count
            mistake = self._mistakes[self._shown]
            title = f"{mistake.grade} {self._shown + 1}/{count}"
            self.show(view=mistake.view, prompt=mistake.words, review=title, mistake=mistake)

    def action_close(self) -> None:
        if self.is_active:
            self.dismiss()
