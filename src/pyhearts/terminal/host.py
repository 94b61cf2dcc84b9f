"""Runs a game at the table: asks whoever must move, makes the move, saves it and shows it."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress

import pyhearts as ph
from pyhearts.render import Translator, describe_event, wording
from pyhearts.render.sentences import trick_taken
from pyhearts.render.wording import suit_name
from pyhearts.terminal import dialogs, opponents
from pyhearts.terminal.opponents import in_background
from pyhearts.terminal.preferences import PACES, Pace, Preferences
from pyhearts.terminal.scene import YOU, Glide, Scene, Wanted
from pyhearts.terminal.screens import GameScreen

_ARRIVING = (0.75, 0.5, 0.25)
_LEAVING = (0.2, 0.4, 0.6, 0.8)


class Host:
    """The one keeper of the state. The table gets only the player's view of it."""

    def __init__(
        self,
        state: ph.GameState,
        table: GameScreen,
        preferences: Preferences,
        save: Callable[[ph.GameState], None],
    ) -> None:
        self.state = state
        self.preferences = preferences
        self._table = table
        self._save = save
        self._has_shown_the_pass = False

    async def play(self, state: ph.GameState) -> ph.GameState:
        """Play on from `state`, and return the game's last state."""
        self.state = state
        self._table.reset(scene_of(state, self.preferences))
        steps = {
            ph.Phase.PASSING: self._exchange,
            ph.Phase.PLAYING: self._next_card,
            ph.Phase.MOON_CHOICE: self._choose_moon,
            ph.Phase.HAND_OVER: self._next_hand,
        }
        while self.state.phase in steps:
            await steps[self.state.phase]()
        return self.state

    def move_to(self, state: ph.GameState) -> None:
        self.state = state
        self._save(state)
        self._table.show(view=ph.view(state, YOU))

    @property
    def tr(self) -> Translator:
        return self._table.scene.tr

    @property
    def _pace(self) -> Pace:
        return PACES[self.preferences.pace]

    async def _exchange(self) -> None:
        state = self.state
        strength = self.preferences.strength
        table = self._table
        others = [seat for seat in state.waiting_for if seat != YOU]
        # The bots choose while the player does; passes may be made in any order.
        theirs = in_background(lambda: opponents.passes(state, strength, others))
        self._has_shown_the_pass = False
        try:
            table.show(cursor=0)
            if YOU in state.waiting_for:
                await self._your_pass()
            table.show(selected=(), prompt=self.tr("The others are choosing…"))
            moves = await table.wait_for_bot(theirs)
        finally:
            theirs.cancel()
        for move in moves:
            self.move_to(ph.apply_move(self.state, move))

    async def _your_pass(self) -> None:
        table = self._table
        table.show(prompt=table.scene.pass_prompt)
        while YOU in self.state.waiting_for and self.state.phase is ph.Phase.PASSING:
            try:
                self.move_to(ph.apply_pass(self.state, YOU, await table.ask(Wanted.PASS)))
            except ph.IllegalMoveError as error:
                table.refuse(error)

    async def _next_card(self) -> None:
        before = self.state
        table = self._table
        strength = self.preferences.strength
        view = ph.view(before, YOU)
        [seat] = before.waiting_for
        if view.received and not (view.plays or self._has_shown_the_pass):
            table.show(prompt=_received(table.scene))
            await table.ask(Wanted.A_LOOK_AT_THE_PASS)
        self._has_shown_the_pass = True
        if seat == YOU:
            table.show(prompt=_your_turn(view, self.tr))
            [card] = await table.ask(Wanted.CARD)
            self.move_to(ph.play_card(before, card, seat=YOU))
        else:
            table.show(prompt=self.tr("{name} is thinking…", name=table.scene.short_names[seat]))
            move = in_background(lambda: opponents.after_move(before, strength))
            after, _ = await table.wait_for_bot(
                asyncio.gather(move, asyncio.sleep(self._pace.move))
            )
            await table.watched()
            self.move_to(after)
        trick = None if self.state.table else self.state.tricks[-1]
        table.show(prompt="", finished=trick)
        await self._glide((trick.cards if trick else self.state.table)[-1:], seat, _ARRIVING)
        if trick:
            await self._take(trick, with_kitty=self.state.kitty_taker != before.kitty_taker)

    async def _take(self, trick: ph.Trick, *, with_kitty: bool) -> None:
        table = self._table
        kitty = _kitty_taken(table.scene, trick.winner) if with_kitty else ""
        table.show(prompt=self.tr.sentences(_trick_taken(table.scene, trick), kitty))
        with suppress(TimeoutError):
            async with asyncio.timeout(self._pace.trick * (2 if with_kitty else 1)):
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
        state = self.state
        strength = self.preferences.strength
        if state.waiting_for != (YOU,):
            self.move_to(await in_background(lambda: opponents.after_move(state, strength)))
            return
        added, subtracted = (ph.choose_moon(state, way) for way in ("add", "subtract"))
        dialog = dialogs.moon(self._table.scene, added.totals, subtracted.totals)
        self.move_to(added if await self._table.consult(dialog) == "add" else subtracted)

    async def _next_hand(self) -> None:
        await self._table.consult(dialogs.hand_over(self._table.scene))
        self.move_to(ph.next_hand(self.state))


def scene_of(state: ph.GameState, preferences: Preferences) -> Scene:
    names = preferences.names_at(state.rules.players)
    return Scene(view=ph.view(state, YOU), names=names, tr=preferences.translator())


def played_out(state: ph.GameState) -> ph.GameState:
    """The end of a hand whose rest has been claimed, so that no choice of card matters."""
    while state.phase is ph.Phase.PLAYING:
        state = ph.play_card(state, ph.legal_moves(state)[0])
    return state


def _received(scene: Scene) -> str:
    view = scene.view
    tr = scene.tr
    names = scene.short_names
    if scene.is_scatter:
        words = tr("Received {cards}.", cards=wording.received_cards(view.received_from, names, tr))
    else:
        [giver] = set(view.received_from.values())
        cards = wording.symbols(card for card in scene.hand if card in view.received)
        words = tr("{name} passed you {cards}.", name=names[giver], cards=cards)
    return tr.sentences(words, tr("Press Enter."))


def _your_turn(view: ph.View, tr: Translator) -> str:
    if view.table:
        suit = wording.capitalized(suit_name(view.table[0].suit, tr))
        return tr("Your turn. {suit} were led.", suit=suit)
    if len(view.hand) > 1 and ph.can_claim(view):
        return tr("Your lead. The rest are yours: press c to claim them.")
    return tr("Your lead.")


def _trick_taken(scene: Scene, trick: ph.Trick) -> str:
    tr = scene.tr
    if trick.winner != YOU:
        return trick_taken(trick, scene.view.rules, scene.short_names[trick.winner], tr)
    if points := wording.spoils(trick, scene.view.rules, tr):
        return tr("You take the trick and {points}.", points=points)
    return tr("You take the trick.")


def _kitty_taken(scene: Scene, taker: int) -> str:
    view = scene.view
    tr = scene.tr
    if taker == YOU:
        return tr("You take the kitty: {cards}.", cards=wording.symbols(view.kitty))
    event = ph.KittyTaken(taker, view.kitty)
    return describe_event(event, view.rules, scene.short_names, language=tr.language)
