"""Runs a game at the table: asks whoever must move, makes the move, saves it and shows it."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

import pyhearts as ph
from pyhearts.render import Translator, describe_event, wording
from pyhearts.render.sentences import trick_taken
from pyhearts.render.wording import suit_name
from pyhearts.terminal import dialogs, opponents
from pyhearts.terminal.opponents import in_background
from pyhearts.terminal.preferences import PACES, Pace, Preferences, names_at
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

    async def play(self, state: ph.GameState, names: Sequence[str]) -> ph.GameState:
        """Play on from `state`, and return the game's last state."""
        self.state = state
        self._table.reset(scene_of(state, names, self.preferences.translator()))
        steps = {
            ph.Phase.PASSING: self._pass,
            ph.Phase.EXPOSING: self._expose,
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

    async def _pass(self) -> None:
        self._has_shown_the_pass = False
        await self._choose_in_secret(Wanted.PASS)

    async def _expose(self) -> None:
        table = self._table
        await self._show_the_pass()
        await asyncio.sleep(dialogs.GRACE)  # Or an Enter pressed twice would expose nothing.
        await self._choose_in_secret(Wanted.EXPOSURE)
        scene = table.scene
        table.show(prompt=wording.exposures(scene.view.exposed, scene.short_names, self.tr))
        await self._linger(self._pace.trick)

    async def _choose_in_secret(self, wanted: Wanted) -> None:
        table = self._table
        waiting = self.state.waiting_for
        # The bots choose while the player does, since the order does not matter.
        theirs = self._bots_moves([seat for seat in waiting if seat != YOU])
        try:
            table.show(cursor=0)
            if YOU in waiting:
                await self._your_selection(wanted)
            table.show(selected=(), prompt=self.tr("The others are choosing…"))
            moves = await table.wait_for_bot(theirs)
        finally:
            theirs.cancel()
        for move in moves:
            self._make(move)

    async def _your_selection(self, wanted: Wanted) -> None:
        table = self._table
        table.show(prompt=table.scene.selection_prompt)
        while True:
            try:
                return self._make(ph.Move(YOU, await table.ask(wanted)))
            except ph.IllegalMoveError as error:
                table.refuse(error)

    def _bots_moves(self, seats: Iterable[int]) -> asyncio.Future[list[ph.Move]]:
        state = self.state
        strength = self.preferences.strength
        return in_background(lambda: opponents.moves(state, strength, seats))

    def _make(self, move: ph.Move) -> None:
        self.move_to(ph.apply_move(self.state, move))

    async def _show_the_pass(self) -> None:
        table = self._table
        view = table.scene.view
        if view.received and not (view.plays or self._has_shown_the_pass):
            table.show(prompt=_received(table.scene))
            await table.ask(Wanted.A_LOOK_AT_THE_PASS)
        self._has_shown_the_pass = True

    async def _next_card(self) -> None:
        before = self.state
        table = self._table
        [seat] = before.waiting_for
        await self._show_the_pass()
        if seat == YOU:
            table.show(claim=ph.claim_line(table.scene.view))
            table.show(prompt=_your_turn(table.scene))
            [card] = await table.ask(Wanted.CARD)
            move = ph.Move(YOU, card)
        else:
            table.show(prompt=self.tr("{name} is thinking…", name=table.scene.short_names[seat]))
            thought = asyncio.gather(self._bots_moves([seat]), asyncio.sleep(self._pace.move))
            moves, _ = await table.wait_for_bot(thought)
            [move] = moves
            await table.watched()
        self._make(move)
        trick = None if self.state.table else self.state.tricks[-1]
        table.show(prompt="", finished=trick)
        await self._glide((trick.cards if trick else self.state.table)[-1:], seat, _ARRIVING)
        if trick:
            await self._take(trick, with_kitty=self.state.kitty_taker != before.kitty_taker)

    async def _take(self, trick: ph.Trick, *, with_kitty: bool) -> None:
        table = self._table
        kitty = _kitty_taken(table.scene, trick.winner) if with_kitty else ""
        table.show(prompt=self.tr.sentences(_trick_taken(table.scene, trick), kitty))
        await self._linger(self._pace.trick * (2 if with_kitty else 1))
        await self._glide(trick.cards, trick.winner, _LEAVING)
        table.show(prompt="", finished=None)

    async def _linger(self, seconds: float) -> None:
        """Leave the table as it is for a while, unless the player hurries it."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._table.ask(Wanted.A_LOOK_AT_THE_TRICK)
        await self._table.watched()

    async def _glide(self, cards: tuple[ph.Card, ...], seat: int, way: Iterable[float]) -> None:
        if pause := self._pace.glide / len(_ARRIVING):
            for progress in way:
                self._table.show(glide=Glide(cards, seat, progress))
                await asyncio.sleep(pause)
            self._table.show(glide=None)

    async def _choose_moon(self) -> None:
        state = self.state
        if state.waiting_for != (YOU,):
            [move] = await self._bots_moves(state.waiting_for)
            self._make(move)
            return
        added, subtracted = (ph.choose_moon(state, way) for way in ("add", "subtract"))
        dialog = dialogs.moon(self._table.scene, added.totals, subtracted.totals)
        self.move_to(added if await self._table.consult(dialog) == "add" else subtracted)

    async def _next_hand(self) -> None:
        await self._table.consult(dialogs.hand_over(self._table.scene))
        self.move_to(ph.next_hand(self.state))


def scene_of(state: ph.GameState, names: Sequence[str], tr: Translator) -> Scene:
    return Scene(view=ph.view(state, YOU), names=names_at(state.rules.players, names, tr), tr=tr)


def played_out(state: ph.GameState, claim: Iterable[ph.Card]) -> ph.GameState:
    """The end of a hand whose rest the player has claimed. The others' choices do not matter."""
    for lead in claim:
        state = ph.play_card(state, lead)
        while state.table:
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


def _your_turn(scene: Scene) -> str:
    view = scene.view
    tr = scene.tr
    if view.table:
        suit = wording.capitalized(suit_name(view.table[0].suit, tr))
        return tr("Your turn. {suit} were led.", suit=suit)
    if len(scene.claim) > 1:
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
