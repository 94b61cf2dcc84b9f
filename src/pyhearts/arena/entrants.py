"""Turns what a user calls a bot into a way to build it, in any process."""

import functools
import hashlib
import importlib
import inspect
import re
import shlex
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

from attrs import field, frozen

import pyhearts as ph
from pyhearts import bots
from pyhearts._base.quoting import quote
from pyhearts._base.settings import read_settings
from pyhearts.arena.process import find_program
from pyhearts.bots.internal import check_is_bot, is_maker, takes_a_seed

_LABEL = re.compile(r"([\w-]+)=(.+)", re.DOTALL)
_CLASS = re.compile(r"([^,]+?\.py|\w[\w.]*):([^\W\d]\w*)(?:,(.*))?", re.DOTALL)
_WINDOWS_WORD = re.compile(r"""'([^']*)'(?!\S)|((?:"[^"]*"|\S)+)""")
_BUILT_IN = {
    name.removesuffix("Bot").lower(): name for name in bots.__all__ if re.fullmatch(".+Bot", name)
}


@frozen
class Command:
    """An engine, to be run as a program."""

    words: tuple[str, ...]


@frozen
class Imported:
    """A class by its address, so that each worker loads it for itself."""

    source: str | Path
    name: str

    def load(self) -> Callable[..., bots.Bot]:
        try:
            source = self.source
            module = (
                _run_file(source) if isinstance(source, Path) else importlib.import_module(source)
            )
            found = getattr(module, self.name, None)
        except (Exception, SystemExit) as error:
            cause = f"{type(error).__name__}: {error}"
            for frame in traceback.extract_tb(error.__traceback__):
                if frame.name == "<module>":
                    cause += f" ({Path(frame.filename).name}, line {frame.lineno})"
                    break
            raise ph.HeartsError(f"{self.source}:{self.name} cannot be loaded. {cause}") from error
        if not callable(found):
            raise ph.HeartsError(f"{self.source} has no class named {self.name}.")
        return found  # type: ignore[no-any-return]


@frozen
class Entrant:
    """A bot in a match: its name, and what it is built from."""

    name: str
    maker: Command | Imported | Callable[..., bots.Bot]
    options: dict[str, Any] = field(factory=dict)

    def build(self, seed: int) -> bots.Bot:
        """A new Python bot, which is given `seed` if it takes one and has none fixed."""
        make = self._load()
        bot = make(**{"seed": seed, **self.options} if self._takes_a_seed else self.options)
        check_is_bot(bot, "A bot")
        return bot

    def _load(self) -> Callable[..., bots.Bot]:
        assert not isinstance(self.maker, Command)
        return self.maker.load() if isinstance(self.maker, Imported) else self.maker

    @functools.cached_property
    def _takes_a_seed(self) -> bool:
        return takes_a_seed(self._load())

    def check_options(self) -> None:
        """Finds a mistyped option before any play."""
        if self.options and not isinstance(self.maker, Command):
            try:
                inspect.signature(self._load()).bind_partial(**self.options)
            except TypeError as error:
                raise ph.HeartsError(f"{quote(self.name)} cannot be built: {error}.") from None
            except ValueError:  # It has no signature to check.
                pass


def read_entrant(bot: str | Callable[..., bots.Bot]) -> Entrant:
    """The entrant for a class, a function that returns a bot, or text as the command takes it."""
    if isinstance(bot, str):
        labelled = _LABEL.fullmatch(bot.strip())
        entrant = _read_text(labelled[2] if labelled else bot.strip())
        return Entrant(labelled[1], entrant.maker, entrant.options) if labelled else entrant
    if isinstance(bot, functools.partial) and not bot.args:
        shown = "".join(f",{key}={quote(value)}" for key, value in bot.keywords.items())
        return Entrant(read_entrant(bot.func).name + shown, bot.func, bot.keywords)
    if not is_maker(bot):
        raise ph.HeartsError(
            "The arena builds each bot afresh, so give its class or its name, "
            f"not {quote(bot)}. For options, use functools.partial."
        )
    return Entrant(getattr(bot, "__name__", type(bot).__name__), bot)


def _read_text(text: str) -> Entrant:
    name, comma, options = text.partition(",")
    if name.lower() in _BUILT_IN:
        getattr(bots, _BUILT_IN[name.lower()])  # A missing extra says so in its own words.
        maker = Imported(bots.__name__, _BUILT_IN[name.lower()])
        return Entrant(
            name.lower() + comma + options, maker, read_settings(options) if comma else {}
        )
    if not (found := _CLASS.fullmatch(text)):
        return Entrant(text, _read_command(text))
    source, name, options = found.groups()
    maker = Imported(
        Path(source).expanduser().resolve() if source.endswith(".py") else source, name
    )
    maker.load()
    return Entrant(text[found.start(2) :], maker, {} if options is None else read_settings(options))


def _read_command(text: str) -> Command:
    if find_program(text, Path.cwd()):  # A path alone needs no quotes, whatever is in it.
        return Command((text,))
    try:
        words = split_for_windows(text) if sys.platform == "win32" else shlex.split(text)
    except ValueError as error:
        raise ph.HeartsError(f"The command {quote(text)} cannot be read: {error}.") from None
    if not (words and find_program(words[0], Path.cwd())):
        raise ph.HeartsError(
            f"{quote(text)} is not a bot. Give a built-in one ({', '.join(_BUILT_IN)}), "
            "module:Class, file.py:Class, or the command line of a program that can be run."
        )
    return Command(tuple(words))


def split_for_windows(command: str) -> list[str]:
    """There a backslash, or an apostrophe inside a word, is part of a path."""
    return [quoted or plain.replace('"', "") for quoted, plain in _WINDOWS_WORD.findall(command)]


def _run_file(path: Path) -> ModuleType:
    # Workers outlive a match, so a file that has been edited must be run again.
    return _run_once(path, hashlib.sha256(bytes(path) + path.read_bytes()).hexdigest()[:16])


@functools.cache
def _run_once(path: Path, digest: str) -> ModuleType:
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # It may import the files beside it.
    module = sys.modules[f"_bot_{digest}"] = ModuleType(f"_bot_{digest}")
    module.__file__ = str(path)
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    return module
