"""Turns what a user calls a bot into a way to build it, in any process."""

import contextlib
import functools
import hashlib
import importlib
import inspect
import os
import re
import shlex
import sys
import traceback
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import permutations
from pathlib import Path
from types import ModuleType
from typing import Any, TypeAlias

from attrs import evolve, field, frozen

import pyhearts as ph
from pyhearts import bots
from pyhearts._base.text import quote
from pyhearts.arena.process import find_program
from pyhearts.bots.protocol import build_bot, is_maker
from pyhearts.records.settings import read_settings
from pyhearts.render.wording import printable

GivenBot: TypeAlias = str | os.PathLike[str] | Callable[..., bots.Bot]

_LABEL = re.compile(r"([\w-]+)=(.+)", re.DOTALL)
_CLASS = re.compile(r"([^,]+?\.(?i:py)|\w[\w.]*):([^\W\d]\w*)(?:,(.*))?", re.DOTALL)
_FILE = re.compile(r"(.+?\.(?i:py))(?:,(.*))?", re.DOTALL)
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
    """A class by its address, so that each worker loads it for itself.

    Without a `name`, it is the one bot class in the file.
    """

    source: str | Path
    name: str | None = None

    def load(self) -> Callable[..., bots.Bot]:
        source = self.source
        try:
            module = (
                _run_file(source) if isinstance(source, Path) else importlib.import_module(source)
            )
            found = getattr(module, self.name, None) if self.name else None
        except (Exception, SystemExit) as error:
            cause = f"{type(error).__name__}: {error}"
            for frame in traceback.extract_tb(error.__traceback__):
                if frame.name == "<module>":
                    cause += f" ({Path(frame.filename).name}, line {frame.lineno})"
                    break
            address = f"{source}:{self.name}" if self.name else source
            raise ph.HeartsError(f"{address} cannot be loaded. {cause}") from error
        if self.name is None:
            return self._only_bot_in(module)
        if not callable(found):
            raise ph.HeartsError(f"{source} has no class named {self.name}.")
        return found  # type: ignore[no-any-return]

    def _only_bot_in(self, module: ModuleType) -> type[bots.Bot]:
        own = {
            kind
            for kind in vars(module).values()
            if isinstance(kind, type) and kind.__module__ == module.__name__
        }
        bases = {base for kind in own for base in kind.__mro__[1:]}
        found = [kind for kind in own - bases if issubclass(kind, bots.Bot)]
        if not found:
            lacks = sorted(
                f" {kind.__name__} has no {missing}."
                for kind in own - bases
                for present, missing in permutations(("choose_pass", "choose_card"))
                if hasattr(kind, present)
            )
            wanted = "class with choose_pass and choose_card"
            raise ph.HeartsError(f"{self.source} has no {wanted}.{''.join(lacks)}")
        if len(found) > 1:
            names = ", ".join(sorted(kind.__name__ for kind in found))
            raise ph.HeartsError(f"{self.source} has the bots {names}: name one, as file.py:Class.")
        return found[0]


@frozen
class Entrant:
    """A bot in a match or a league.

    Attributes:
        name: What tables call it.
        maker: What it is built from.
        options: The maker's keywords.
        name_is_given: Whether the user chose the name.
        folder: Where the user was, and so where a process of its own starts.
    """

    name: str
    maker: Command | Imported | Callable[..., bots.Bot]
    options: dict[str, Any] = field(factory=dict)
    name_is_given: bool = field(default=False, eq=False)
    folder: Path = field(factory=Path.cwd)

    @property
    def is_engine(self) -> bool:
        return isinstance(self.maker, Command)

    @property
    def file(self) -> Path | None:
        source = self.maker.source if isinstance(self.maker, Imported) else None
        return source if isinstance(source, Path) else None

    @property
    def shown_file(self) -> str | None:
        """Its file as the user would type it: from their folder, if it lies within that."""
        if self.file and self.file.is_relative_to(self.folder):
            return self.file.relative_to(self.folder).as_posix()
        return self.file.as_posix() if self.file else None

    @property
    def lacks_a_class(self) -> bool:
        return isinstance(self.maker, Imported) and self.maker.name is None

    def build(self, seed: int) -> bots.Bot:
        """A new Python bot, which is given `seed` if it takes one and has none fixed."""
        make = functools.partial(self._maker, **self.options) if self.options else self._maker
        return build_bot(make, self.options.get("seed", seed), "A bot")

    def load(self) -> str:
        """Runs a Python bot's file, finds any mistyped option, and gives the name of its class."""
        maker = self._maker
        try:
            if self.options:
                inspect.signature(maker).bind_partial(**self.options)
        except TypeError as error:
            raise ph.HeartsError(f"{quote(self.name)} cannot be built: {error}.") from None
        except ValueError:  # It has no signature to check.
            pass
        return getattr(maker, "__name__", "")

    def named_for_its_class(self, name: str) -> "Entrant":
        """A file that was given without its class goes by the name of that class, once known."""
        return self._renamed(name) if self.lacks_a_class and not self.name_is_given else self

    def digest(self) -> str:
        """Changes when its file, its command or its options do."""
        maker, files = self.maker, [self.file]
        if isinstance(maker, Command):
            files = [self.folder / word for word in maker.words]
        elif not isinstance(maker, Imported):
            with contextlib.suppress(TypeError, OSError):
                files = [Path(inspect.getfile(maker))]
        shown = maker if isinstance(maker, Command | Imported) else ""
        digest = hashlib.sha256(ascii((self.name, shown, self.options)).encode())
        for path in filter(None, files):
            with contextlib.suppress(OSError, ValueError):  # Most words of a command are no file.
                if path.is_file():
                    with path.open("rb") as file:
                        digest.update(hashlib.file_digest(file, "sha256").digest())
        return digest.hexdigest()

    @functools.cached_property
    def _maker(self) -> Callable[..., bots.Bot]:
        assert not isinstance(self.maker, Command)
        return self.maker.load() if isinstance(self.maker, Imported) else self.maker

    def _renamed(self, name: str) -> "Entrant":
        """With a new name in front of the options that the old one shows."""
        _, comma, options = self.name.partition(",") if self.options else ("", "", "")
        return evolve(self, name=name + comma + options)


def read_entrant(bot: GivenBot) -> Entrant:
    """The entrant for a class, a function that returns a bot, or text as the command takes it.

    No file of the user's is run.
    """
    if isinstance(bot, str | os.PathLike):
        text = os.fspath(bot).strip()
        if re.search("[\0\ud800-\udc7f\udd00-\udfff]", text):  # The system raises on these.
            raise ph.HeartsError(f"{quote(text)} is not a bot: no file has such characters.")
        if (labelled := _LABEL.fullmatch(text)) and not _is_file(text):
            return evolve(_read_text(labelled[2]), name=labelled[1], name_is_given=True)
        return _read_text(text)
    if isinstance(bot, functools.partial) and not bot.args:
        shown = "".join(f",{key}={quote(value)}" for key, value in bot.keywords.items())
        return Entrant(read_entrant(bot.func).name + shown, bot.func, bot.keywords)
    if not is_maker(bot):
        raise ph.HeartsError(
            "The arena builds each bot afresh, so give its class or its name, "
            f"not {quote(bot)}. For options, use functools.partial."
        )
    return Entrant(getattr(bot, "__name__", type(bot).__name__), bot)


def with_distinct_names(
    entrants: Sequence[Entrant], may_take_files_name: Callable[[Entrant], bool]
) -> tuple[Entrant, ...]:
    """Bots that share a name take their files' names, then their folders' too, then numbers."""
    for parts in (1, 2):
        files = {each.name: set[Path | None]() for each in entrants}
        for each in entrants:
            files[each.name].add(each.file)
        entrants = [
            each._renamed("/".join(each.file.with_suffix("").parts[-parts:]))
            if each.file and len(files[each.name]) > 1 and may_take_files_name(each)
            else each
            for each in entrants
        ]
    taken, uses = {each.name for each in entrants}, Counter[str]()
    named = []
    for each in entrants:
        name, shown = each.name, printable(each.name)
        uses[shown] += 1
        while uses[shown] > 1 and (name := f"{each.name} #{uses[shown]}") in taken:
            uses[shown] += 1
        named.append(evolve(each, name=name))
    return tuple(named)


def _read_text(text: str) -> Entrant:
    name, comma, options = text.partition(",")
    if name.lower() in _BUILT_IN:
        getattr(bots, _BUILT_IN[name.lower()])  # A missing extra says so in its own words.
        maker = Imported(bots.__name__, _BUILT_IN[name.lower()])
        return Entrant(name.lower() + comma + options, maker, _read_options(comma and options))
    if found := _CLASS.fullmatch(text):
        source, name, options = found.groups()
        maker = Imported(_path(source) if source.lower().endswith(".py") else source, name)
        return Entrant(text[found.start(2) :], maker, _read_options(options))
    if (found := _FILE.fullmatch(text)) and _is_file(found[1]) and not _is_script(text):
        name = Path(found[1]).stem + text[found.end(1) :]
        return Entrant(name, Imported(_path(found[1])), _read_options(found[2]))
    return Entrant(text, _read_command(text))


def _read_options(text: str | None) -> dict[str, Any]:
    return read_settings(text) if text else {}


def _path(text: str) -> Path:
    return Path(os.path.realpath(os.path.expanduser(text)))  # noqa: PTH111 (it never raises)


def _is_file(text: str) -> bool:
    return os.path.isfile(_path(text))  # noqa: PTH113 (`is_file` raises on a name that is too long)


def _is_script(text: str) -> bool:
    """Whether the system can run the file itself, which makes it an engine."""
    if sys.platform == "win32" or not (program := find_program(text, Path.cwd())):
        return False
    with Path(program).open("rb") as file:
        return file.read(2) == b"#!"


def _read_command(text: str) -> Command:
    here = Path.cwd()
    if find_program(text, here):  # A path alone needs no quotes, whatever is in it.
        return Command((text,))
    try:
        words = split_for_windows(text) if sys.platform == "win32" else shlex.split(text)
    except ValueError as error:
        raise ph.HeartsError(f"The command {quote(text)} cannot be read: {error}.") from None
    if not (words and find_program(words[0], here)):
        if text and os.path.isdir(_path(text)):  # noqa: PTH112 (as in `_is_file`)
            pattern = quote(f"{Path(text).as_posix()}/*.py")
            raise ph.HeartsError(f"{quote(text)} is a folder. Give a league {pattern}.")
        raise ph.HeartsError(
            f"{quote(text)} is not a bot. Give a built-in one ({', '.join(_BUILT_IN)}), a file.py "
            "that exists, file.py:Class, module:Class, or the command line of a program."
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
