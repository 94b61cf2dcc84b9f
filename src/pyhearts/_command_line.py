"""What every command shares: its options, its output, its progress bar and its exit codes."""

import argparse
import errno
import io
import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeAlias, TypeVar

import pyhearts as ph
from pyhearts._base.extras import needs_extra
from pyhearts.core.arguments import check_seed, one_of
from pyhearts.records.rules_text import TABLE_SIZES, as_keyword, read_rules
from pyhearts.render import LANGUAGES, Translator
from pyhearts.render.wording import printable_lines

T = TypeVar("T")
Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


_FAILED = 1
_INTERRUPTED = 130
_PIPE_CLOSED = 141
_SECONDS_A_FRAME = 0.1


class Parser(argparse.ArgumentParser):
    """Takes no shortened flag, which the next new flag could make ambiguous."""

    def __init__(self, **options: Any) -> None:
        super().__init__(allow_abbrev=False, **options)


def run_command(parser: argparse.ArgumentParser, argv: Sequence[str] | None) -> int:
    """Calls the function that the parser has as `run`, and returns the exit code."""
    _write_in_utf8()
    arguments = parser.parse_args(argv)
    try:
        with _noticing_a_closed_pipe():
            code: int | None = arguments.run(arguments)
    except BrokenPipeError:
        return _PIPE_CLOSED
    except (ph.HeartsError, OSError, ModuleNotFoundError) as error:
        tell(f"pyhearts: {error}")
        return _FAILED
    except KeyboardInterrupt:
        return _INTERRUPTED
    return code or 0


def add_seed(parser: argparse.ArgumentParser, fixes: str, default: int | None = None) -> None:
    usual = "a new one each time" if default is None else default
    parser.add_argument(
        "--seed", type=_seed, default=default, metavar="N", help=f"fixes {fixes} (default: {usual})"
    )


def add_rules(parser: argparse.ArgumentParser, unless_given: str = "default: windows") -> None:
    parser.add_argument(
        "--rules",
        type=_preset,
        metavar="NAME",
        help=f"one of {', '.join(ph.Rules.PRESETS)} ({unless_given})",
    )
    parser.add_argument("--players", type=int, choices=TABLE_SIZES, help="the size of the table")
    parser.add_argument(
        "--house-rules", metavar="TEXT", help='changes to the rules, as in "moon=choice target=50"'
    )


def add_language(
    parser: argparse.ArgumentParser, default: str | None = "en", unless_given: str = "default: en"
) -> None:
    parser.add_argument(
        "--language",
        type=_language,
        default=default,
        metavar="CODE",
        help=f"one of {', '.join(LANGUAGES)} ({unless_given})",
    )


def has_rules(arguments: argparse.Namespace) -> bool:
    """Whether any of the options of `add_rules` was given."""
    return (arguments.rules, arguments.players, arguments.house_rules) != (None, None, None)


def chosen_rules(arguments: argparse.Namespace) -> ph.Rules:
    rules = read_rules(arguments.rules or "windows", arguments.players, arguments.house_rules or "")
    if arguments.players not in (None, rules.players):
        raise ph.RulesError(
            f"--players is {arguments.players}, but the house rules have {rules.players}: give one."
        )
    return rules


def _option_type(read: Callable[[str], T]) -> Callable[[str], T]:
    """Has argparse show our own sentence for a value that `read` refuses."""

    def checked(text: str) -> T:
        try:
            return read(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return checked


@_option_type
def _seed(text: str) -> int:
    return check_seed(int(text) if text.isdecimal() else text)


@_option_type
def _preset(name: str) -> str:
    return one_of(as_keyword(name), "A preset", ph.Rules.PRESETS)


@_option_type
def _language(tag: str) -> str:
    return Translator(tag).language


def tell(text: str) -> None:
    """Prints to standard error, without anything in a user's text that would steer a terminal."""
    print(printable_lines(text), file=sys.stderr)


@contextmanager
def progress_bar(unit: str, total: int | None = None) -> Iterator[Callable[[int, int], None]]:
    """A function that takes the number done and the total, and shows them on a terminal."""
    with needs_extra("fast", "The progress bar"):
        from rich import progress
        from rich.console import Console

    console = Console(stderr=True)
    # It is drawn between steps, since a thread of its own would be timed as a bot's thinking.
    with progress.Progress(
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        f"{unit}, time left",
        progress.TimeRemainingColumn(),
        console=console,
        auto_refresh=False,
        transient=True,
        speed_estimate_period=600,
        disable=not console.is_terminal,
    ) as bar:
        task = bar.add_task("", total=total)
        drawn = time.monotonic()

        def show(done: int, total: int) -> None:
            nonlocal drawn
            bar.update(task, completed=done, total=total)
            if time.monotonic() > drawn + _SECONDS_A_FRAME:
                bar.refresh()
                drawn = time.monotonic()

        yield show


def _write_in_utf8() -> None:
    """A Windows code page, or a C locale, has no suit signs. The terminal game draws on stderr."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


@contextmanager
def _noticing_a_closed_pipe() -> Iterator[None]:
    """Flushes stdout at the end, and raises `BrokenPipeError` if its reader has gone."""
    try:
        yield
        sys.stdout.flush()
    except OSError as error:
        # Windows says "Invalid argument", as it does for much else.
        if isinstance(error, BrokenPipeError) or (error.errno == errno.EINVAL and _is_closed()):
            # Python flushes once more on exit, and would complain of the same pipe.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise BrokenPipeError(errno.EPIPE, "The output is no longer read") from error
        raise


def _is_closed() -> bool:
    try:
        print(flush=True)
    except OSError:
        return True
    return False
