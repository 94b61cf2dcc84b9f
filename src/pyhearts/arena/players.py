"""An entrant in one seat: its bot is started, asked for moves, and blamed for what goes wrong."""

import random
import time
from typing import Any, NamedTuple

import pyhearts as ph
from pyhearts.arena.engine import SeatedEngine
from pyhearts.arena.entrants import Entrant
from pyhearts.arena.failures import BotError, blame
from pyhearts.arena.fault_logs import MOST_FAULTS_LOGGED, log_entry
from pyhearts.arena.hosted_bot import HostedBot
from pyhearts.arena.local_bot import LocalBot
from pyhearts.bots.loop import act
from pyhearts.core.scoring import MOON_CHOICES

MOST_PROCESSES_LOST = 5  # For each bot in each job. It bounds the time that one can waste.


class Conduct(NamedTuple):
    """How a seat's bot went about one game, apart from its score."""

    moves: int
    cpu_seconds: float
    stand_in: str | None
    warning: str | None
    faults: int = 0
    log: tuple[str, ...] = ()


class Player:
    """A match's player, whose first failure is a `BotError`. It plays one deal after another."""

    def __init__(self, entrant: Entrant, rules: ph.Rules, time_limit: float) -> None:
        self._entrant, self._rules, self._time_limit = entrant, rules, time_limit
        self._bot: LocalBot | SeatedEngine | HostedBot | None = None
        self._last_move: object = None

    def sit_down(self, state: ph.GameState, seat: int, seed: int, deal: int) -> None:
        """Begin a game with a new bot. The time that this takes is not counted."""
        self._seat, self._seed, self._deal, self._moves = seat, seed, deal, 0
        self._start(state)

    def move(self, state: ph.GameState) -> ph.GameState:
        began, moves_before = time.monotonic(), self._moves
        try:
            return act(state, self._seat, self)
        except (Exception, SystemExit) as error:
            if isinstance(error, ph.RulesError) and self._moves > moves_before:
                raise  # The move was legal, and the scoring function failed.
            raise self._blame(error, state) from None
        except KeyboardInterrupt as stop:
            if (seconds := time.monotonic() - began) > self._time_limit:
                name = self._entrant.name
                stop.add_note(f"{name} had spent {seconds:.0f} s on a move in deal {self._deal}.")
            raise

    def conduct(self) -> Conduct:
        assert self._bot is not None
        return Conduct(self._moves, self._bot.cpu_seconds(), self._bot.stand_in, self._bot.warning)

    def close(self) -> None:
        if self._bot is not None:
            self._bot.close()

    def choose_pass(self, view: ph.View) -> Any:
        return self._ask("choose_pass", view)

    def choose_card(self, view: ph.View) -> Any:
        return self._ask("choose_card", view)

    def choose_moon(self, view: ph.View) -> Any:
        return self._ask("choose_moon", view)

    def _ask(self, method: str, view: ph.View) -> Any:
        self._last_move = getattr(self._bot, method)(view)
        self._moves += 1
        return self._last_move

    def _start(self, state: ph.GameState) -> None:
        try:
            self._bot = self._bot or self._new_bot()
            self._bot.start(self._seed)
        except (Exception, SystemExit) as error:
            raise self._blame(error, state) from None

    def _new_bot(self) -> LocalBot | SeatedEngine | HostedBot:
        if self._entrant.is_engine:
            return SeatedEngine(self._entrant, self._rules, self._time_limit, quiet=False)
        return LocalBot(self._entrant, self._rules)

    def _blame(self, error: BaseException, state: ph.GameState) -> BotError:
        name = self._entrant.name
        return blame(error, self._last_move, name, state, self._seat, self._seed, self._deal)


class LeaguePlayer(Player):
    """A league's player. It has a process of its own, and a random move replaces one that fails."""

    _bot: SeatedEngine | HostedBot | None

    def __init__(
        self, entrant: Entrant, rules: ph.Rules, time_limit: float, can_load: bool
    ) -> None:
        super().__init__(entrant, rules, time_limit)
        self._processes_left = MOST_PROCESSES_LOST if can_load else 0
        self._entries_left = MOST_FAULTS_LOGGED

    def sit_down(self, state: ph.GameState, seat: int, seed: int, deal: int) -> None:
        self._seat, self._seed, self._deal, self._moves = seat, seed, deal, 0
        self._is_started, self._faults, self._log = False, 0, list[str]()
        self._rng = random.Random(seed)

    def move(self, state: ph.GameState) -> ph.GameState:
        if self._processes_left:
            try:
                if not self._is_started:
                    self._start(state)
                    self._is_started = True
                return super().move(state)
            except BotError as failure:
                self._recover(failure)
        self._faults += 1
        return ph.apply_move(state, ph.Move(self._seat, self._random_choice(state)))

    def conduct(self) -> Conduct:
        # The time of a process that was lost is lost with it.
        known = super().conduct() if self._is_started else Conduct(0, 0.0, None, None)
        return known._replace(faults=self._faults, log=tuple(self._log))

    def _new_bot(self) -> SeatedEngine | HostedBot:
        return isolated_bot(self._entrant, self._rules, self._time_limit)

    def _recover(self, failure: BotError) -> None:
        bot = self._bot
        if self._entries_left:
            self._entries_left -= 1
            self._log.append(log_entry(failure, bot.connection.process.printed if bot else b""))
        if bot is None or not bot.connection.is_open:
            self._bot, self._is_started, self._moves = None, False, 0
            self._processes_left -= 1
            if not self._processes_left:
                self._log.append(
                    f"Its process was lost {MOST_PROCESSES_LOST} times, so random moves were "
                    f"played for it from deal {self._deal} to the end of that block's seating."
                )

    def _random_choice(self, state: ph.GameState) -> Any:
        if state.phase is ph.Phase.PASSING:
            passable = state.hands[self._seat] - state.rules.unpassable
            return tuple(self._rng.sample(list(passable), len(state.pass_route)))
        return self._rng.choice(ph.legal_moves(state) or MOON_CHOICES)


def isolated_bot(entrant: Entrant, rules: ph.Rules, time_limit: float) -> SeatedEngine | HostedBot:
    """The entrant in a process of its own, whose output is held back."""
    if entrant.is_engine:
        return SeatedEngine(entrant, rules, time_limit, quiet=True)
    return HostedBot(entrant, rules, time_limit)
