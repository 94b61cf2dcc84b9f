"""A player for the tests, who reads the screen and uses only the keys and the mouse."""

import asyncio
import functools
import time
from contextlib import asynccontextmanager

import pyhearts as ph
from pyhearts import records
from pyhearts.cli.command import build_parser
from pyhearts.cli.play import build_app
from pyhearts.terminal.scene import Wanted

PATIENCE = 120
SUITS = [ph.CardSet(card for card in ph.Card if card.suit is suit) for suit in ph.Suit]


def in_a_loop(test):
    @functools.wraps(test)
    def run(*args, **kwargs):
        asyncio.run(test(*args, **kwargs))

    return run


@asynccontextmanager
async def sit_down(*options, size=(80, 24)):
    app = build_app(build_parser().parse_args(["play", *options]))
    async with app.run_test(size=size, notifications=True) as pilot:
        yield Player(app, pilot)


def leave(state, folder, name="left.json", info=None):
    """Leave a game in the data folder, as an earlier sitting would."""
    (folder / "unfinished").mkdir(parents=True, exist_ok=True)
    records.save(state, folder / "unfinished" / name, info=info)


def saved(folder):
    [path] = folder.glob("unfinished/*.json")
    return records.load(path)


def all_clubs(**options):
    """A deal in which South holds every club, and so takes every trick."""
    return ph.from_hands(SUITS, ph.Rules(pass_cycle=(0,), **options), seed=1)


class Player:
    def __init__(self, app, pilot):
        self.app, self.pilot, self.press = app, pilot, pilot.press

    @property
    def scene(self):
        return self.app.table.scene

    def text(self):
        """All that the top screen shows."""
        screen = self.app.screen
        if not screen.size:
            return ""
        # Textual has no public way to read a screen as text.
        return "\n".join(strip.text for strip in screen._compositor.render_strips())

    async def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert self.app.is_running, "The game has ended."
            assert time.monotonic() < deadline, self.text()
            await asyncio.sleep(0.003)

    async def sees(self, words):
        await self.until(lambda: words in self.text())

    async def is_asked(self, wanted):
        await self.until(lambda: self.app.screen is self.app.table and self.scene.wanted is wanted)

    async def click(self, target):
        """Click a card of the hand, or the name of a button or a key on the table."""
        canvas = self.app.table.canvas
        cells = [(x, y) for y in range(canvas.height) for x in range(canvas.width)]
        under = [cell for cell in cells if canvas.target_at(*cell) == target]
        await self.pilot.click(offset=under[len(under) // 2 + 2])

    async def answer(self, label):
        """Click a dialog's button."""
        await self.sees(f" {label} ")
        await self.pilot.pause()
        dialog = self.app.screen
        [button] = [each for each in dialog.query("Button") if each.label.plain == label]
        await self.pilot.click(button)
        await self.until(lambda: dialog not in self.app.screen_stack)

    async def pass_and_receive(self):
        await self.is_asked(Wanted.PASS)
        await self.press(*["space", "right"] * len(self.scene.view.pass_route), "enter")
        await self.is_asked(Wanted.A_LOOK_AT_THE_PASS)
        await self.press("enter")

    async def play_to_a_dialog(self):
        """Make whatever move the cursor offers, until a dialog opens."""
        asks = (Wanted.PASS, Wanted.A_LOOK_AT_THE_PASS, Wanted.EXPOSURE, Wanted.CARD)
        while True:
            await self.until(
                lambda: self.app.screen is not self.app.table or self.scene.wanted in asks
            )
            if self.app.screen is not self.app.table:
                return await self.until(lambda: self.app.screen.focused is not None)
            # The pilot's own key press waits for the process to fall idle, which takes longer.
            before = self.scene
            if before.wanted is not Wanted.PASS or before.pass_is_full:
                self.app.simulate_key("enter")
                await self.until(lambda before=before: self.scene is not before)
            else:
                await self.press("space", "right")
