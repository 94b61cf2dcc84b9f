"""Runs a game at the table: asks whoever must move, makes the move, saves it and shows it."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress

import pyhearts as ph
from pyhearts.render import Translator
from pyhearts.render.internal import wording
from pyhearts.terminal import dialogs, opponents
from pyhearts.terminal.game_screen import GameScreen
from pyhearts.terminal.preferences import PACES, Pace, Preferences
from pyhearts.terminal.scene import YOU, Glide, Wanted
from pyhearts.terminal.thinking import in_background

_ARRIVING, _LEAVING = (0.75, 0.5, 0.25), (0.2, 0.4, 0.6, 0.8)


class Host:
    """The one keeper of the state. The table gets only the player's view of it."""

    def __init__(
        self,
        state: ph.GameState,
        table: GameScreen,
        preferences: Preferences,
        save: Callable[[ph.GameState], None],
    ) -> None:
        self.state, self.preferences = state, preferences
        self._table, self._save = table, save

    async def play(self, state: ph.GameState) -> ph.GameState:
        """Play on from `state`, and return the game's last state."""
        self.state = state
        self._table.show(
            view=ph.view(self.state, YOU),
            names=self.preferences.names_at(self.state.rules.players),
            wanted=Wanted.NOTHING,
            prompt="",
            notice="",
            selected=(),
            finished=None,
            recalling=False,
            glide=None,
        )
        steps = {
            ph.Phase.PASSING: self._exchange,
            ph.Phase.PLAYING: self._next_card,
            ph.Phase.MOON_CHOICE: self._choose_moon,
            ph.Phase.HAND_OVER: self._next_hand,
        }
        while self.state.phase in steps:
            await steps[self.state.phase]()
        return self.state

    @property
    def _pace(self) -> Pace:
        return PACES[self.preferences.pace]

    def _move_to(self, state: ph.GameState) -> None:
        self.state = state
        self._save(state)
        self._table.show(view=ph.view(state, YOU))

    async def _exchange(self) -> None:
        others = [seat for seat in self.state.waiting_for if seat != YOU]
        # The bots choose while the player does; passes may be made in any order.
        theirs = self._bots_move(others)
        try:
            self._table.show(cursor=0)
            if YOU in self.state.waiting_for:
                await self._your_pass()
            self._table.show(selected=(), prompt="The others are choosing…")
            chosen = await self._table.wait_for_bot(theirs)
        finally:
            theirs.cancel()
        for seat in others:
            self._move_to(ph.apply_pass(self.state, seat, ph.view(chosen, seat).passed))

    async def _your_pass(self) -> None:
        table, rules = self._table, self.state.rules
        receiver = table.name_of((YOU + self.state.pass_offset) % rules.players)
        prompt = (
            f"Choose {wording.card_count(rules.pass_count, Translator())} to pass to {receiver}."
        )
        table.show(prompt=f"{prompt} Click, or use ← → and Space.")
        while YOU in self.state.waiting_for and self.state.phase is ph.Phase.PASSING:
            try:
                self._move_to(ph.apply_pass(self.state, YOU, await table.ask(Wanted.PASS)))
            except ph.IllegalMoveError as error:
                table.refuse(error)

    async def _next_card(self) -> None:
        before, table = self.state, self._table
        view, [seat] = ph.view(before, YOU), before.waiting_for
        if view.received and not view.tricks and not view.table:
            giver = table.name_of((YOU - view.pass_offset) % view.rules.players)
            cards = wording.symbols(card for card in table.scene.hand if card in view.received)
            table.show(prompt=f"{giver} passed you {cards}. Press Enter.")
            await table.ask(Wanted.A_LOOK_AT_THE_PASS)
        if seat == YOU:
            table.show(prompt=_your_turn(view))
            [card] = await table.ask(Wanted.CARD)
            self._move_to(ph.play_card(before, card, seat=YOU))
        else:
            table.show(prompt=f"{table.name_of(seat)} is thinking…")
            thought = asyncio.gather(self._bots_move([seat]), asyncio.sleep(self._pace.move))
            after, _ = await table.wait_for_bot(thought)
            await table.watched()
            self._move_to(after)
        trick = None if self.state.table else self.state.tricks[-1]
        table.show(prompt="", finished=trick)
        await self._glide((trick.cards if trick else self.state.table)[-1:], seat, _ARRIVING)
        if trick:
            await self._take(trick)

    async def _take(self, trick: ph.Trick) -> None:
        table = self._table
        taker = "You take" if trick.winner == YOU else f"{table.name_of(trick.winner)} takes"
        points = f" and {wording.point_count(trick.points, Translator())}" if trick.points else ""
        table.show(prompt=f"{taker} the trick{points}.")
        with suppress(TimeoutError):
            async with asyncio.timeout(self._pace.trick):
                await table.ask(Wanted.A_LOOK_AT_THE_TRICK)
        await table.watched()
        await self._glide(trick.cards, trick.winner, _LEAVING)
        table.show(prompt="", finished=None)

    async def _glide(self, cards: tuple[ph.Card, ...], seat: int, way: Iterable[float]) -> None:
        if pause := self._pace.glide / len(_ARRIVING):
            for progress in way:
                self._table.show(glide=Glide(cards, seat, progress))
                await asyncio.sleep(pause)
            self._table.show(glide=None)

    async def _choose_moon(self) -> None:
        if self.state.waiting_for != (YOU,):
            self._move_to(await self._bots_move(self.state.waiting_for))
            return
        added, subtracted = (ph.choose_moon(self.state, way) for way in ("add", "subtract"))
        dialog = dialogs.moon(self._table.scene.names, added.totals, subtracted.totals)
        self._move_to(added if await self._table.consult(dialog) == "add" else subtracted)

    async def _next_hand(self) -> None:
        scene = self._table.scene
        await self._table.consult(dialogs.hand_over(scene.view, scene.names))
        self._move_to(ph.next_hand(self.state))

    def _bots_move(self, seats: Iterable[int]) -> asyncio.Future[ph.GameState]:
        state, strength = self.state, self.preferences.strength
        return in_background(lambda: opponents.after_moves(state, strength, seats))


def _your_turn(view: ph.View) -> str:
    if not view.table:
        return "Your lead."
    return f"Your turn. {view.table[0].suit.name.capitalize()} were led."
