"""The screens that show the table: a game in play, and the review of a hand."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, ClassVar, TypeVar

from attrs import evolve
from textual import events, work
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.strip import Strip

import pyhearts as ph
from pyhearts import render
from pyhearts.core.refusals import refusal
from pyhearts.terminal import coach
from pyhearts.terminal.canvas import Canvas
from pyhearts.terminal.dialogs import Dialog
from pyhearts.terminal.opponents import in_background
from pyhearts.terminal.painting import paint
from pyhearts.terminal.scene import YOU, Mistake, Scene, Wanted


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


T = TypeVar("T")

_LONG_WAIT = 4


class GameScreen(TableScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "move(-1)"),
        Binding("right", "move(1)"),
        Binding("home", "point(0)"),
        Binding("end", "point(-1)"),
        Binding("space", "choose"),
        Binding("enter", "enter"),
        Binding("escape", "stop_recalling"),
        Binding("h,H", "hint"),
        Binding("u,U", "app.undo"),
        Binding("c,C", "app.claim"),
        Binding("r,R", "app.review"),
        Binding("t,T", "app.statistics"),
        Binding("l,L", "recall"),
        Binding("s,S", "app.sheet"),
        Binding("o,O", "app.options"),
        Binding("g,G", "app.give_up"),
        Binding("question_mark,f1", "app.help"),
        Binding("q,Q", "app.quit"),
    ]

    def __init__(self, scene: Scene, on_hint: Callable[[], None]) -> None:
        super().__init__(scene)
        self._on_hint = on_hint
        self._answer: asyncio.Future[tuple[ph.Card, ...]] | None = None
        self._covered = False
        self._watched = asyncio.Event()
        self._watched.set()

    def show(self, **changes: Any) -> None:
        """Change some of the scene. A new prompt takes the place of any notice."""
        if "prompt" in changes and not self.scene.recalling:
            changes.setdefault("notice", "")
        super().show(**changes)
        if self._covered or self.scene.recalling:
            self._watched.clear()
        else:
            self._watched.set()

    def reset(self, scene: Scene) -> None:
        """Show another scene, with the cursor where it was."""
        cursor = self.scene.cursor
        self.scene = scene
        self.show(cursor=cursor)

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
        notice = self.scene.tr("Still thinking. The first search takes a while to prepare.")
        timer = self.set_timer(_LONG_WAIT, lambda: self.show(notice=notice))
        try:
            return await thought
        finally:
            timer.stop()

    def refuse(self, error: ph.IllegalMoveError) -> None:
        """Show the library's sentence, with this table's names for the seats."""
        names = self.scene.short_names
        language = self.scene.tr.language
        self.show(notice=render.message(error, language=language, names=names))

    def on_screen_suspend(self) -> None:
        self._covered = True
        self.show()

    def on_screen_resume(self) -> None:
        self._covered = False
        self.show()

    def clicked(self, card: ph.Card | None) -> None:
        if card in self.scene.hand:
            self.show(cursor=self.scene.hand.index(card))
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
        scene = self.scene
        card = self.scene.pointed_at
        if self._end_a_look() or card is None:
            return
        if scene.wanted is Wanted.A_LOOK_AT_THE_PASS:
            self._give()
        elif scene.wanted.is_a_selection:
            self._toggle(card)
        elif error := ph.why_illegal(scene.view, card):
            self.refuse(error)
        elif scene.wanted is Wanted.CARD:
            self._give(card)

    def action_press(self) -> None:
        if self.scene.wanted.is_a_selection or self.scene.wanted is Wanted.A_LOOK_AT_THE_PASS:
            self._give(*filter(None, self.scene.selected))

    def action_enter(self) -> None:
        if self.scene.is_ready_to_send:
            self.action_press()
        else:
            self.action_choose()

    def action_recall(self) -> None:
        view = self.scene.view
        names = self.scene.short_names
        tr = self.scene.tr
        if self.scene.recalling:
            self.action_stop_recalling()
        elif not view.tricks:
            self.show(notice=tr("No trick has been taken in this hand yet."))
        else:
            trick = view.tricks[-1]
            notice = tr(
                "Last trick: {leader} led {card}, {winner} won.",
                leader=names[trick.leader],
                card=trick.cards[0].symbol,
                winner=names[trick.winner],
            )
            self.show(recalling=True, notice=notice)

    def action_stop_recalling(self) -> None:
        self.show(recalling=False, notice="")

    def action_hint(self) -> None:
        if self.scene.wanted.is_a_move:
            self.show(recalling=False, notice=self.scene.tr("Thinking of a hint…"))
            self._hint(self.scene)
        else:
            self.show(recalling=False, notice=self.scene.tr("Ask for a hint when it is your move."))

    @work(exclusive=True)
    async def _hint(self, asked: Scene) -> None:
        try:
            hint = await self.wait_for_bot(in_background(lambda: coach.hint(asked.view, asked.tr)))
        except Exception as error:  # Whatever stops the search must not stop the game.
            self.show(notice=asked.tr("There is no hint: {cause}", cause=error))
            return
        if asked.view != self.scene.view:
            return
        self._on_hint()
        self.show(recalling=False)
        if self.scene.wanted.is_a_selection:
            self._select(hint.cards)
        else:
            self.show(cursor=self.scene.hand.index(hint.cards[0]))
        self.show(notice=hint.words)

    def _toggle(self, card: ph.Card) -> None:
        scene = self.scene
        tr = self.scene.tr
        place = self.scene.next_in_pass
        if card in scene.selected:
            self._select(tuple(None if other is card else other for other in scene.selected))
        elif card not in scene.choosable:
            self.refuse(_not_choosable(card, scene.view))
        elif scene.pass_is_full:
            self.show(notice=tr("The pass is full: put a card back first."))
        else:
            self._select((*scene.selected[:place], card, *scene.selected[place + 1 :]))

    def _select(self, cards: tuple[ph.Card | None, ...]) -> None:
        self.show(selected=cards)
        self.show(prompt=self.scene.selection_prompt)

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


def _not_choosable(card: ph.Card, view: ph.View) -> ph.IllegalMoveError:
    if view.phase is ph.Phase.EXPOSING:
        return refusal(ph.Reason.MAY_NOT_BE_EXPOSED, view, YOU, unexposable=card._bit)
    return refusal(ph.Reason.MAY_NOT_BE_PASSED, view, YOU, unpassable=card._bit)


class ReviewScreen(TableScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)"),
        Binding("right,space,enter", "step(1)"),
        Binding("escape,r,R", "close"),
        Binding("q,Q", "app.quit"),
    ]

    def __init__(self, table: Scene, find_mistakes: Callable[[], Sequence[Mistake]]) -> None:
        tr = table.tr
        prompt = tr("Reviewing the hand…")
        title = tr("Review")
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
        except Exception as error:  # As for a hint.
            self.show(notice=self.scene.tr("There is no review: {cause}", cause=error))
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
