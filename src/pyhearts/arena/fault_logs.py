"""The logs in which a league tells each bot's author of its faults."""

import re
import textwrap
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import pyhearts as ph
from pyhearts import records
from pyhearts.arena.failures import BotError
from pyhearts.arena.messages import ViewWriter
from pyhearts.arena.report import counted
from pyhearts.records.files import reporting, write_file
from pyhearts.render.wording import printable, printable_lines

MOST_FAULTS_LOGGED = 5  # For each bot in each job.


def log_entry(failure: BotError, printed: bytes) -> str:
    """A fault as a league's log tells it to the bot's author."""
    lines = [str(failure), *getattr(failure, "__notes__", []), f"Seed: {failure.seed}"]
    lines.append(_where(failure.state, failure.seat))
    if printed.strip():
        lines += [
            "The last that it printed:",
            textwrap.indent(printed.decode(errors="replace"), "  "),
        ]
    return printable_lines("\n".join(lines)).rstrip()


def _where(state: ph.GameState, seat: int) -> str:
    try:
        return f"Position: {records.position_to_text(state)}"
    except ph.RecordError:  # A pass has none, nor has a hand with a kitty.
        return f"View: {ViewWriter().write(ph.view(state, seat))}"


def whole_log(name: str, failure_to_start: str | None, faults: int, entries: Sequence[str]) -> str:
    if failure_to_start:
        heading = f"{printable(name)} cannot be started, so all its moves were random."
        return printable_lines(f"{heading}\n{failure_to_start}\n")
    heading = (
        f"{printable(name)} had {counted(faults, 'fault')}. Here are the first "
        f"{MOST_FAULTS_LOGGED} from each seating of each block of deals."
    )
    return "\n\n".join([heading, *entries]) + "\n" if faults else ""


def write_logs(folder: Path, names: Sequence[str], logs: Sequence[str]) -> None:
    uses = Counter[str]()
    for name, log in zip(names, logs, strict=True):
        stem = re.sub(r"[^\w-]+", "_", name)[:50]
        uses[key := stem.casefold()] += 1  # Some systems ignore the case of a file's name.
        path = folder / (
            f"{stem}-faults.log" if uses[key] == 1 else f"{stem}-faults.{uses[key]}.log"
        )
        if log:
            write_file(path, log.encode())
        else:  # A log from an earlier league would blame a bot that has been mended.
            with reporting(path, "deleted"):
                path.unlink(missing_ok=True)
