"""A screen that shows a scene, and runs the action that a click on it means."""

from typing import Any

from attrs import evolve
from textual import events
from textual.screen import Screen
from textual.strip import Strip

import pyhearts as ph
from pyhearts.terminal.canvas import Canvas
from pyhearts.terminal.painting import paint
from pyhearts.terminal.scene import Scene


class TableScreen(Screen[None]):
    ALLOW_SELECT = False

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self.scene = scene
        self._canvas: Canvas | None = None

    def show(self, **changes: Any) -> None:
        """Change some of the scene."""
        self.scene = evolve(self.scene, **changes)
        self._canvas = None
        self.refresh()

    @property
    def canvas(self) -> Canvas:
        if self._canvas is None or (self._canvas.width, self._canvas.height) != self.size:
            self._canvas = paint(self.scene, *self.size, colour=not self.app.no_color)
        return self._canvas

    def render_line(self, y: int) -> Strip:
        return Strip(self.canvas.segments(y))

    async def on_click(self, event: events.Click) -> None:
        target = self.canvas.target_at(event.x, event.y)
        if isinstance(target, str):
            await self.run_action(target)
        else:
            self.clicked(target)

    def clicked(self, card: ph.Card | None) -> None:
        """Answer a click on a card of the hand, or on the felt."""
