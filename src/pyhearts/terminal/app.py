"""An evening at the table: resuming, one game after another, and what each one earned."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar

from textual import work
from textual.app import App
from textual.binding import Binding, BindingType
from textual.theme import Theme

import pyhearts as ph
from pyhearts import records
from pyhearts.terminal import dialogs
from pyhearts.terminal.game_screen import GameScreen
from pyhearts.terminal.host import Host
from pyhearts.terminal.options_form import Choices, OptionsForm
from pyhearts.terminal.preferences import Preferences
from pyhearts.terminal.scene import YOU, Scene
from pyhearts.terminal.storage import Storage

_LATER = "Your rules and seed wait for a new game."
_PAPER = Theme(
    name="paper",
    primary="#15632d",
    foreground="#16181d",
    background="#fffdf6",
    surface="#ece7d6",
    panel="#ece7d6",
    error="#cc1428",
    dark=False,
)


class HeartsApp(App[ModuleNotFoundError]):
    """Exits with the error, if an opponent needs a package that is not installed."""

    TITLE = "Hearts"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(
        self, storage: Storage, book: records.RecordBook, preferences: Preferences, seed: int | None
    ) -> None:
        # Without `ansi_color`, Textual answers NO_COLOR with shades of grey.
        super().__init__(ansi_color="NO_COLOR" in os.environ)
        self._storage, self._book = storage, book
        self._seed, self._saving_works = seed, True
        self._saved = storage.load_game()
        state = self._saved or ph.new_game(preferences.rules(), seed=seed)
        names = preferences.names_at(state.rules.players)
        self.table = GameScreen(Scene(view=ph.view(state, YOU), names=names))
        self.host = Host(state, self.table, preferences, self._save)

    async def on_mount(self) -> None:
        self.register_theme(_PAPER)
        self.theme = _PAPER.name
        await self.push_screen(self.table)
        with self._warning():
            self._storage.save_preferences(self.host.preferences)
        self._open()

    @work(group="dialogs")
    async def _open(self) -> None:
        if self._storage.troubles:
            await self.push_screen_wait(dialogs.trouble(self._storage.troubles))
        state = self.host.state
        if self._saved and state.phase is not ph.Phase.GAME_OVER and not await self._resumes():
            with self._warning():
                self._storage.put_away(ph.quit_game(state))
            state = self._deal()
        self._play(state)

    async def _resumes(self) -> bool:
        scene = self.table.scene
        footing = "" if self._is_as_chosen() else _LATER
        return (
            await self.push_screen_wait(dialogs.resume(scene.view, scene.names, footing)) != "new"
        )

    def _is_as_chosen(self) -> bool:
        state = self.host.state
        return state.rules == self.host.preferences.rules() and self._seed in (None, state.seed)

    @work(exclusive=True, group="play")
    async def _play(self, state: ph.GameState, *, given_up: bool = False) -> None:
        while True:
            try:
                state = await self.host.play(state)
            except ModuleNotFoundError as error:
                return self.exit(error)
            scene = self.table.scene
            closing = dialogs.game_over(
                scene.view, scene.names, self._close(state), given_up=given_up
            )
            if await self.table.consult(closing) == "quit":
                return self.exit()
            if state.seed == self._seed:
                self._seed = None
            state, given_up = self._deal(), False

    def _deal(self) -> ph.GameState:
        self._storage.begin_game()
        return ph.new_game(self.host.preferences.rules(), seed=self._seed)

    def _close(self, state: ph.GameState) -> str:
        """Enter what a game earned, put it away, and say what there is to say of it."""
        try:
            entry = self._book.add(state, YOU, names=self.table.scene.names)
        except ph.RecordError as error:
            # The game stays among the unfinished ones, so the next start enters it.
            return f"Kept, but not in the record book yet.\n{error}"
        with self._warning():
            self._storage.put_away(state)
        if entry is None:
            return ""
        return (
            f"A {entry.achievement.capitalize()}! It is number {entry.number} in your record book."
        )

    def _save(self, state: ph.GameState) -> None:
        try:
            self._storage.save_game(state)
        except ph.RecordError as error:
            if self._saving_works:
                self._warn(error)
            self._saving_works = False
        else:
            self._saving_works = True

    @contextmanager
    def _warning(self) -> Iterator[None]:
        try:
            yield
        except ph.RecordError as error:
            self._warn(error)

    def _warn(self, error: ph.RecordError) -> None:
        self.notify(str(error), title="Not saved", severity="error", timeout=15, markup=False)

    def action_sheet(self) -> None:
        self.push_screen(dialogs.scores(self.table.scene.view, self.table.scene.names))

    def action_help(self) -> None:
        self.push_screen(dialogs.how_to_play(self.table.scene.view.rules))

    def action_give_up(self) -> None:
        def give_up(answer: str | None) -> None:
            if answer == "give-up" and self.host.state.phase is not ph.Phase.GAME_OVER:
                self._play(ph.quit_game(self.host.state), given_up=True)

        self.push_screen(dialogs.give_up(), give_up)

    def action_options(self) -> None:
        self.push_screen(OptionsForm(Choices(self.host.preferences, self._seed)), self._adopt)

    def _adopt(self, choices: Choices | None) -> None:
        if choices is None:
            return
        self.host.preferences, self._seed = choices
        with self._warning():
            self._storage.save_preferences(choices.preferences)
        state = self.host.state
        self.table.show(names=choices.preferences.names_at(state.rules.players))
        if self._is_as_chosen():
            return
        if state == ph.new_game(state.rules, seed=state.seed):
            self._play(self._deal())
        else:
            self.table.show(notice=_LATER)
