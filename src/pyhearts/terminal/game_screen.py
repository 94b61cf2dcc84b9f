"""The screen with the table on it: shows a scene, and turns keys and clicks into answers."""

import asyncio
from collections.abc import Awaitable
from typing import Any, ClassVar, TypeVar

from attrs import evolve
from textual import events, work
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.strip import Strip

import pyhearts as ph
from pyhearts.render.internal import wording
from pyhearts.terminal import opponents
from pyhearts.terminal.canvas import Canvas, clipped
from pyhearts.terminal.dialogs import Dialog
from pyhearts.terminal.painting import paint
from pyhearts.terminal.scene import Scene, Wanted
from pyhearts.terminal.thinking import in_background

T = TypeVar("T")

_NAME_IN_A_SENTENCE = 16
_LONG_WAIT = 4
_STILL_THINKING = "Still thinking. A strong bot's first move takes a while to prepare."


class GameScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "move(-1)"),
        Binding("right", "move(1)"),
        Binding("home", "point(0)"),
        Binding("end", "point(-1)"),
        Binding("space", "choose"),
        Binding("enter", "enter"),
        Binding("escape", "stop_recalling"),
        Binding("h,H", "hint"),
        Binding("l,L", "recall"),
        Binding("s,S", "app.sheet"),
        Binding("o,O", "app.options"),
        Binding("g,G", "app.give_up"),
        Binding("question_mark,f1", "app.help"),
        Binding("q,Q", "app.quit"),
    ]
    ALLOW_SELECT = False

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self.scene = scene
        self._canvas: Canvas | None = None
        self._answer: asyncio.Future[tuple[ph.Card, ...]] | None = None
        self._covered = False
        self._watched = asyncio.Event()
        self._watched.set()

    def show(self, **changes: Any) -> None:
        """Change some of the scene. A new prompt takes the place of any notice."""
        if "prompt" in changes and not self.scene.recalling:
            changes.setdefault("notice", "")
        self.scene = evolve(self.scene, **changes)
        if self._covered or self.scene.recalling:
            self._watched.clear()
        else:
            self._watched.set()
        self._canvas = None
        self.refresh()

    async def ask(self, wanted: Wanted) -> tuple[ph.Card, ...]:
        """Wait for the player: for the cards chosen, or for none if only a look is wanted."""
        answer = self._answer = asyncio.Future[tuple[ph.Card, ...]]()
        self.show(wanted=wanted)
        if wanted is Wanted.CARD:
            places = map(self.scene.hand.index, ph.legal_moves(self.scene.view))
            self.show(cursor=min(places, key=lambda place: abs(place - self.scene.cursor)))
        try:
            return await answer
        finally:
            if self._answer is answer:  # Or else a new game has asked something since.
                self.show(wanted=Wanted.NOTHING)

    async def watched(self) -> None:
        """Wait until no dialog and no earlier trick hides the play."""
        await self._watched.wait()

    async def consult(self, dialog: Dialog) -> str:
        """The player's answer to a dialog, which waits its turn behind any that is open."""
        await self.watched()
        return await self.app.push_screen_wait(dialog.unasked())

    async def wait_for_bot(self, thought: Awaitable[T]) -> T:
        timer = self.set_timer(_LONG_WAIT, lambda: self.show(notice=_STILL_THINKING))
        try:
            return await thought
        finally:
            timer.stop()

    def name_of(self, seat: int) -> str:
        return clipped(self.scene.names[seat], _NAME_IN_A_SENTENCE)

    def refuse(self, error: ph.IllegalMoveError) -> None:
        """Show the library's sentence, with this table's names for the seats."""
        seats = range(self.scene.view.rules.players)
        self.show(notice=error.with_names([self.name_of(seat) for seat in seats]))

    @property
    def canvas(self) -> Canvas:
        if self._canvas is None or (self._canvas.width, self._canvas.height) != self.size:
            self._canvas = paint(self.scene, *self.size, colour=not self.app.no_color)
        return self._canvas

    def render_line(self, y: int) -> Strip:
        return Strip(self.canvas.segments(y))

    def on_screen_suspend(self) -> None:
        self._covered = True
        self.show()

    def on_screen_resume(self) -> None:
        self._covered = False
        self.show()

    async def on_click(self, event: events.Click) -> None:
        target = self.canvas.target_at(event.x, event.y)
        if isinstance(target, str):
            await self.run_action(target)
        elif target in self.scene.hand:
            self.show(cursor=self.scene.hand.index(target))
            self.action_choose()
        else:
            self._end_a_look()

    def action_move(self, step: int) -> None:
        if hand := self.scene.hand:
            self.action_point(min(self.scene.cursor, len(hand) - 1) + step)

    def action_point(self, place: int) -> None:
        if hand := self.scene.hand:
            self.show(cursor=place % len(hand), notice="", recalling=False)

    def action_choose(self) -> None:
        """Select, unselect or play the card under the cursor."""
        scene, card = self.scene, self.scene.pointed_at
        if self._end_a_look() or card is None:
            return
        if scene.wanted is Wanted.A_LOOK_AT_THE_PASS:
            self._give()
        elif scene.wanted is Wanted.PASS:
            self._toggle(card)
        elif error := ph.why_illegal(scene.view, card):
            self.refuse(error)
        elif scene.wanted is Wanted.CARD:
            self._give(card)

    def action_press(self) -> None:
        if self.scene.wanted in (Wanted.PASS, Wanted.A_LOOK_AT_THE_PASS):
            self._give(*self.scene.selected)

    def action_enter(self) -> None:
        if self.scene.wanted is Wanted.PASS and self.scene.pass_is_ready:
            self.action_press()
        else:
            self.action_choose()

    def action_recall(self) -> None:
        if self.scene.recalling:
            self.action_stop_recalling()
        elif not self.scene.view.tricks:
            self.show(notice="No trick has been taken in this hand yet.")
        else:
            trick = self.scene.view.tricks[-1]
            led = f"{self.name_of(trick.leader)} led {trick.cards[0].symbol}"
            self.show(
                recalling=True, notice=f"Last trick: {led}, {self.name_of(trick.winner)} won."
            )

    def action_stop_recalling(self) -> None:
        self.show(recalling=False, notice="")

    def action_hint(self) -> None:
        if self.scene.wanted in (Wanted.PASS, Wanted.CARD):
            self.show(recalling=False, notice="Thinking of a hint…")
            self._hint(self.scene.view)
        else:
            self.show(recalling=False, notice="Ask for a hint when it is your move.")

    @work(exclusive=True)
    async def _hint(self, view: ph.View) -> None:
        try:
            cards = await self.wait_for_bot(in_background(lambda: opponents.hint(view)))
        except ModuleNotFoundError as error:
            self.show(notice=str(error))
            return
        if view != self.scene.view:
            return
        self.show(recalling=False)
        if self.scene.wanted is Wanted.PASS:
            self.show(selected=tuple(cards), notice=f"Hint: pass {wording.symbols(cards)}.")
        else:
            [card] = cards
            self.show(cursor=self.scene.hand.index(card), notice=f"Hint: play {card.symbol}.")

    def _toggle(self, card: ph.Card) -> None:
        selected = self.scene.selected
        if card in selected:
            self.show(selected=tuple(other for other in selected if other is not card), notice="")
        elif self.scene.pass_is_ready:
            self.show(notice="The pass is full: put a card back first.")
        else:
            self.show(selected=(*selected, card), notice="")
        if self.scene.pass_is_ready and not self.scene.notice:
            self.show(notice="Press Enter or the button to pass.")

    def _end_a_look(self) -> bool:
        """Put away the trick on show, if there is one. No card is played by the same stroke."""
        if self.scene.recalling:
            self.action_stop_recalling()
        elif self.scene.wanted is Wanted.A_LOOK_AT_THE_TRICK:
            self._give()
        else:
            return False
        return True

    def _give(self, *cards: ph.Card) -> None:
        if self._answer is not None and not self._answer.done():
            self._answer.set_result(cards)
