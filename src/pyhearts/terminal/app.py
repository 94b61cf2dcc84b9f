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
from pyhearts._base.text import N_
from pyhearts.render import Translator, wording
from pyhearts.terminal import coach, dialogs, opponents
from pyhearts.terminal.host import Host, played_out, scene_of
from pyhearts.terminal.opponents import exit_if_a_bot_is_thinking, in_background
from pyhearts.terminal.options_form import Choices, OptionsForm
from pyhearts.terminal.scene import YOU, Wanted
from pyhearts.terminal.screens import GameScreen, ReviewScreen
from pyhearts.terminal.statistics import Statistics
from pyhearts.terminal.storage import Storage

_LATER = N_("Your rules and seed wait for a new game.")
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
        self, storage: Storage, book: records.RecordBook, choices: Choices, *, renames: bool
    ) -> None:
        """A saved game keeps its own names, unless `renames`."""
        # Without `ansi_color`, Textual answers NO_COLOR with shades of grey.
        super().__init__(ansi_color="NO_COLOR" in os.environ)
        preferences, seed = choices
        self._storage = storage
        self._book = book
        self._seed = seed
        self._saving_works = True
        self._checked: set[tuple[int, ph.Rules]] = set()
        self._saved = storage.load_game()
        state = self._saved or ph.new_game(preferences.rules(), seed=seed)
        storage.load_statistics()  # So that a damaged file is reported with the others.
        if renames or not any(storage.names):
            storage.names = preferences.names
        scene = scene_of(state, storage.names, preferences.translator())
        self.table = GameScreen(scene, self._mark_as_assisted)
        self.host = Host(state, self.table, preferences, self._save)

    @property
    def tr(self) -> Translator:
        return self.table.scene.tr

    def run_in_terminal(self) -> int:
        """Play until the player quits, and return the exit code."""
        # Textual believes these over the terminal, and would then ignore a resize.
        for stale in "COLUMNS", "LINES":
            os.environ.pop(stale, None)
        if missing := self.run():
            raise missing
        exit_if_a_bot_is_thinking(self.return_code or 0)
        return self.return_code or 0

    async def on_mount(self) -> None:
        self.register_theme(_PAPER)
        self.theme = _PAPER.name
        await self.push_screen(self.table)
        with self._warning():
            self._storage.save_preferences(self.host.preferences)
        if self._saved:
            self._save(self._saved)  # It may have been renamed.
        self._open()
        self.call_after_refresh(self._warm_up)

    def on_unmount(self) -> None:
        self._storage.close()

    # What fails here fails again, and is reported, if a move or a hint needs it.
    @work(group="warm-up", exit_on_error=False)
    async def _warm_up(self) -> None:
        await in_background(coach.warm_up)

    @work(group="warm-up", exit_on_error=False)
    async def _tell_of_a_stand_in(self, rules: ph.Rules) -> None:
        strength = self.host.preferences.strength
        if (strength, rules) not in self._checked:
            self._checked.add((strength, rules))
            if await in_background(lambda: opponents.has_a_stand_in(strength, rules)):
                words = self.tr(
                    "Level {level} was not trained for these rules, so it plays less well.",
                    level=strength,
                )
                self.notify(words, timeout=15, markup=False)

    @work(group="dialogs")
    async def _open(self) -> None:
        if self._storage.troubles:
            await self.push_screen_wait(dialogs.trouble(self._storage.troubles, self.tr))
        state = self.host.state
        if self._saved and state.phase is not ph.Phase.GAME_OVER and not await self._resumes():
            self._put_away(ph.quit_game(state))
            state = self._deal()
        self._play(state)

    async def _resumes(self) -> bool:
        footing = "" if self._is_as_chosen() else self.tr(_LATER)
        return await self.push_screen_wait(dialogs.resume(self.table.scene, footing)) != "new"

    def _is_as_chosen(self) -> bool:
        state = self.host.state
        return state.rules == self.host.preferences.rules() and self._seed in (None, state.seed)

    @work(exclusive=True, group="play")
    async def _play(self, state: ph.GameState) -> None:
        while True:
            self._tell_of_a_stand_in(state.rules)
            try:
                state = await self.host.play(state, self._storage.names)
            except ModuleNotFoundError as error:
                return self.exit(error)
            closing = dialogs.game_over(self.table.scene, self._close(state))
            if await self.table.consult(closing) == "quit":
                return self.exit()
            if state.seed == self._seed:
                self._seed = None
            state = self._deal()

    def _deal(self) -> ph.GameState:
        self._storage.begin_game()
        self._storage.names = self.host.preferences.names
        return ph.new_game(self.host.preferences.rules(), seed=self._seed)

    def _close(self, state: ph.GameState) -> str:
        """Enter what a game earned, put it away, and say what there is to say of it."""
        tr = self.tr
        names = self.table.scene.names
        try:
            entry = self._book.add(state, YOU, names=names, assisted=self._storage.assisted)
        except ph.RecordError as error:
            # The game stays among the unfinished ones, so the next start enters it.
            return "\n".join([tr("Kept, but not in the record book yet."), str(error)])
        self._put_away(state)
        if entry is None:
            return ""
        kind = wording.achievement_name(entry.achievement, tr)
        earned = tr(
            "A {achievement}! It is number {n} in your record book.",
            achievement=kind,
            n=entry.number,
        )
        marked = tr("It is marked as played with an undo or a hint.")
        return f"{earned}\n{marked}" if entry.assisted else earned

    def _put_away(self, state: ph.GameState) -> None:
        with self._warning():
            self._storage.count(state)
        with self._warning():
            self._storage.put_away(state)

    def _mark_as_assisted(self) -> None:
        self._storage.assisted = True
        self._save(self.host.state)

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
        title = self.tr("Not saved")
        self.notify(str(error), title=title, severity="error", timeout=15, markup=False)

    def action_undo(self) -> None:
        try:
            state = ph.undo(self.host.state, YOU)
        except ph.IllegalMoveError as error:
            self.table.refuse(error)
        else:
            self._mark_as_assisted()
            self._go_on_from(state)

    def action_claim(self) -> None:
        scene = self.table.scene
        if scene.wanted is Wanted.CARD and scene.claim:
            self._go_on_from(played_out(self.host.state, scene.claim))
        else:
            self.table.show(
                notice=self.tr("You can claim on your lead, if you are sure of every trick.")
            )

    def _go_on_from(self, state: ph.GameState) -> None:
        self.host.move_to(state)
        self._play(state)

    def action_review(self) -> None:
        state = self.host.state
        scene = self.table.scene
        if state.history:
            self.push_screen(ReviewScreen(scene, lambda: coach.mistakes(state, scene.tr)))
        else:
            self.table.show(notice=self.tr("No hand has been scored yet."))

    def action_sheet(self) -> None:
        self.push_screen(dialogs.scores(self.table.scene))

    def action_help(self) -> None:
        self.push_screen(dialogs.how_to_play(self.tr))

    def action_rules(self) -> None:
        self.push_screen(dialogs.rules_in_force(self.table.scene))

    @work(group="dialogs")
    async def action_statistics(self) -> None:
        with self._warning():
            shown = dialogs.statistics(self._storage.load_statistics(), self.tr)
            if await self.push_screen_wait(shown) != "reset":
                return
            if await self.push_screen_wait(dialogs.reset_statistics(self.tr)) == "reset":
                self._storage.save_statistics(Statistics())

    def action_give_up(self) -> None:
        def give_up(answer: str | None) -> None:
            if answer == "give-up" and self.host.state.phase is not ph.Phase.GAME_OVER:
                self._play(ph.quit_game(self.host.state))

        self.push_screen(dialogs.give_up(self.tr), give_up)

    def action_options(self) -> None:
        self.push_screen(OptionsForm(Choices(self.host.preferences, self._seed)), self._adopt)

    def _adopt(self, choices: Choices | None) -> None:
        if choices is None:
            return
        if choices.preferences.names != self.host.preferences.names:
            self._storage.names = choices.preferences.names
        self.host.preferences, self._seed = choices
        with self._warning():
            self._storage.save_preferences(choices.preferences)
        state = self.host.state
        before = self.table.scene
        after = scene_of(state, self._storage.names, choices.preferences.translator())
        if not (self._is_as_chosen() or _has_begun(state)):
            with self._warning():
                self._storage.discard_game()
            self._play(self._deal())
            return
        self._tell_of_a_stand_in(state.rules)
        if (before.names, before.tr) != (after.names, after.tr):
            self._go_on_from(state)  # Asks again, in the new words.
        if not self._is_as_chosen():
            self.notify(after.tr(_LATER), markup=False)


def _has_begun(state: ph.GameState) -> bool:
    return bool(state.sheet) or any(move.seat == YOU for _, move in ph.replay_moves(state))
