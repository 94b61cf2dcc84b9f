"""Bots in their seats: where each one runs, and what is done when it fails."""

import contextlib
import enum
import json
import textwrap
import time
import warnings
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from attrs import evolve, frozen

import pyhearts as ph
from pyhearts._base.text import quote
from pyhearts.arena.engine import Agent, EngineAgent, EngineError, view_as_data
from pyhearts.arena.entrants import EngineCommand, Entrant, with_distinct_names
from pyhearts.arena.hands import MOST_FAULTS_LOGGED, Conduct
from pyhearts.arena.host import GuestAgent, HostedAgent, LocalAgent, describe
from pyhearts.arena.processes import Surroundings
from pyhearts.arena.workers import pickled
from pyhearts.bots import RandomBot
from pyhearts.bots.loop import act
from pyhearts.render.wording import printable_lines

MOST_PROCESSES_LOST = 5  # For each bot in each job. It bounds the time that one can waste.


class BotError(ph.HeartsError):
    """A bot raised an error, played illegally or ran out of time. The match stops there.

    Attributes:
        bot: Its name in the match.
        state: The game just before the move. `records.save` keeps it.
        seat: Its seat, so `view(state, seat)` is what it was asked about.
        seed: The seed that it was built with.
        deal: The deal's number, from 1.
    """

    def __init__(
        self, message: str, bot: str, state: ph.GameState, seat: int, seed: int, deal: int
    ) -> None:
        # All go into `args`, from which pickle and copy rebuild an exception.
        super().__init__(message, bot, state, seat, seed, deal)
        self.bot = bot
        self.state = state
        self.seat = seat
        self.seed = seed
        self.deal = deal

    def __str__(self) -> str:
        return str(self.args[0])


class OnFault(enum.Enum):
    """What is done when a bot fails to move."""

    STOP = enum.auto()  # A `BotError` is raised. What the bot prints goes to the terminal.
    PLAY_AT_RANDOM = enum.auto()  # The fault is logged, with what the bot has printed.


@frozen
class Competitor:
    """An entrant that has been started once, before any play, and what came of that.

    Attributes:
        name: What tables call it.
        new_agent: Runs it, in the place where it may run.
        has_process: Whether that is a process of its own.
        class_name: As an `Agent` has it, and so are `stand_in`, `warning` and `files`.
        failure: Why it could not be started, in one line and then in detail.
    """

    name: str
    new_agent: Callable[[], Agent]
    has_process: bool
    class_name: str | None = None
    stand_in: str | None = None
    warning: str | None = None
    files: tuple[str, ...] = ()
    failure: str | None = None


def admit(
    entrants: Sequence[Entrant],
    rules: ph.Rules,
    time_limit: float,
    on_fault: OnFault,
    in_process: bool,
) -> tuple[Competitor, ...]:
    """Tries each bot out, and then names it. A match refuses one that cannot even be loaded."""
    is_match = on_fault is OnFault.STOP
    tried = []
    named = []
    for entrant in entrants:
        competitor = try_out(entrant, rules, time_limit, on_fault, in_process)
        if is_match and competitor.class_name is None and not entrant.is_engine:
            raise ph.HeartsError(competitor.failure)
        tried.append(competitor)
        named.append(entrant.named_for_its_class(competitor.class_name))

    def may_take_files_name(entrant: Entrant) -> bool:
        # In a match, a class that the user named keeps that name, by which they ask for its margin.
        return not entrant.name_is_given and (entrant.lacks_a_class or not is_match)

    admitted = []
    for entrant, competitor in zip(
        with_distinct_names(named, may_take_files_name), tried, strict=True
    ):
        warning = competitor.warning
        if competitor.failure and not is_match:
            cause = competitor.failure.partition("\n")[0]
            warning = f"cannot be started, so its moves will be random. {cause}"
            competitor = evolve(competitor, stand_in="RandomBot")
        if warning:
            warnings.warn(printable_lines(f"{entrant.name} {warning}"), stacklevel=3)
        admitted.append(evolve(competitor, name=entrant.name))
    return tuple(admitted)


def try_out(
    entrant: Entrant, rules: ph.Rules, time_limit: float, on_fault: OnFault, in_process: bool
) -> Competitor:
    """Decides where a bot runs, and starts it there once. It is shown no card."""
    quiet = on_fault is OnFault.PLAY_AT_RANDOM
    new_agent: Callable[..., Agent]
    if isinstance(command := entrant.maker, EngineCommand):
        files = command.code_files(entrant.folder)
        new_agent = partial(EngineAgent, command.words, entrant.folder, time_limit, quiet, files)
    elif entrant.is_ours:
        new_agent = partial(LocalAgent, entrant)
    elif in_process:
        new_agent = partial(GuestAgent, entrant)
    else:
        # Packed once and for all, so that nothing which this process learns later can reach it.
        packed = pickled((entrant, rules))
        search_path = Surroundings.here().search_path
        new_agent = partial(HostedAgent, packed, entrant.folder, time_limit, quiet, search_path)

    agent = Agent()
    failure = None
    try:
        with contextlib.closing(agent := new_agent()):
            agent.start(0, rules)
    except (Exception, SystemExit) as error:
        failure = "\n".join(filter(None, [*describe(error), agent.printed()])).strip()
    if agent.slow_imports:
        new_agent = partial(new_agent, slow_imports=agent.slow_imports)
    return Competitor(
        name=entrant.name,
        new_agent=new_agent,
        has_process=agent.connection is not None or entrant.is_engine,
        class_name=agent.class_name,
        stand_in=agent.stand_in,
        warning=agent.warning,
        files=agent.files,
        failure=failure,
    )


class Player:
    """A competitor at a table. It plays one deal after another, in one seat of each.

    Attributes:
        files: The files of code that its processes have run, once it is closed.
    """

    def __init__(
        self, competitor: Competitor, rules: ph.Rules, time_limit: float, on_fault: OnFault
    ) -> None:
        self.files: set[str] = set()
        self._competitor = competitor
        self._rules = rules
        self._time_limit = time_limit
        self._on_fault = on_fault
        self._agent: Agent | None = None
        self._last_move: object = None
        self._entries_left = MOST_FAULTS_LOGGED
        is_hopeless = competitor.failure and on_fault is OnFault.PLAY_AT_RANDOM
        self._processes_left = 0 if is_hopeless else MOST_PROCESSES_LOST

    def sit_down(self, seat: int, seed: int, deal: int) -> None:
        self._seat = seat
        self._seed = seed
        self._deal = deal
        self._is_started = False
        self._moves = 0
        self._faults = 0
        self._log: list[str] = []
        self._stand_in = RandomBot(seed=seed)
        if self._processes_left and self._agent is None:
            # So a table's processes load side by side. A failure comes again at the first move.
            with contextlib.suppress(EngineError):
                self._agent = self._competitor.new_agent()

    def move(self, state: ph.GameState) -> ph.GameState:
        if self._processes_left:
            try:
                return self._own_move(state)
            except BotError as failure:
                if self._on_fault is OnFault.STOP:
                    raise
                self._recover(failure)
        self._faults += 1
        return act(state, self._seat, self._stand_in)

    def conduct(self) -> Conduct:
        # The time of a process that was lost is lost with it.
        seconds = self._agent.cpu_seconds() if self._agent and self._is_started else 0.0
        return Conduct(self._moves, seconds, self._faults, tuple(self._log))

    def close(self) -> None:
        if (agent := self._agent) is not None:
            self._agent = None
            self.files.update(agent.files)
            agent.close()

    def _choose(self, view: ph.View, /) -> Any:
        self._agent = self._agent or self._competitor.new_agent()
        if not self._is_started:
            self._agent.start(self._seed, self._rules)
            self._is_started = True
        self._last_move = self._agent.choose(view)
        self._moves += 1
        return self._last_move

    # So `act` takes this for the bot.
    choose_pass = choose_exposure = choose_card = choose_moon = _choose

    def _own_move(self, state: ph.GameState) -> ph.GameState:
        name = self._competitor.name
        moves_before = self._moves
        began = time.monotonic()
        try:
            return act(state, self._seat, self)
        except (Exception, SystemExit) as error:
            has_chosen = self._moves > moves_before
            if has_chosen and isinstance(error, ph.RulesError):
                raise  # The move was legal, and a function in the rules failed.
            cause, frames = describe(error)
            if has_chosen and isinstance(error, ph.IllegalMoveError):
                cause = f"It chose {quote(self._last_move)}. {cause}"
            where = f"as {self._rules.seat_name(self._seat)} in deal {self._deal}"
            message = f"{name} failed {where}. {cause}"
            failure = BotError(message, name, state, self._seat, self._seed, self._deal)
            if frames:
                failure.add_note(frames)
            raise failure from None
        except KeyboardInterrupt as stop:
            if (seconds := time.monotonic() - began) > self._time_limit:
                stop.add_note(f"{name} had spent {seconds:.0f} s on a move in deal {self._deal}.")
            raise

    def _recover(self, failure: BotError) -> None:
        agent = self._agent
        if self._entries_left:
            self._entries_left -= 1
            self._log.append(_log_entry(failure, agent.printed() if agent else ""))
        if agent is None or (agent.connection and not agent.connection.is_open):
            self.close()
            self._is_started = False
            self._moves = 0
            self._processes_left -= 1
            if not self._processes_left:
                self._log.append(
                    f"Its process was lost {MOST_PROCESSES_LOST} times, so random moves were "
                    f"played for it from deal {self._deal} to the end of that block's seating."
                )


def _log_entry(failure: BotError, printed: str) -> str:
    """A fault as a log tells it to the bot's author, with all that the bot was given."""
    # In ASCII, so that making the text printable changes nothing in it.
    view = json.dumps(view_as_data(ph.view(failure.state, failure.seat)))
    lines = [str(failure), *getattr(failure, "__notes__", [])]
    lines += [f"Seed: {failure.seed}", f"View: {view}"]
    if printed.strip():
        lines += ["The last that it printed:", textwrap.indent(printed, "  ")]
    return printable_lines("\n".join(lines)).rstrip()
