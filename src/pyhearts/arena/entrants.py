"""Turns what a user calls a bot into a way to build it, in any process."""

import functools
import glob
import hashlib
import importlib.util
import inspect
import os
import re
import shlex
import sys
import traceback
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from importlib.machinery import SourceFileLoader
from itertools import permutations
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, TypeAlias

from attrs import evolve, field, frozen

import pyhearts as ph
from pyhearts import bots
from pyhearts._base.text import quote
from pyhearts.arena.processes import find_program
from pyhearts.bots.levels import LEVELS
from pyhearts.bots.protocol import build_bot, is_maker
from pyhearts.core.arguments import in_order
from pyhearts.records.settings import read_settings
from pyhearts.render.wording import printable

GivenBot: TypeAlias = str | os.PathLike[str] | Callable[..., bots.Bot]

_MOST_BOTS = 1000
_LABEL = re.compile(r"([\w-]+)=(.+)", re.DOTALL)
_CLASS = re.compile(r"([^,]+?\.(?i:py)|\w[\w.]*):([^\W\d]\w*)(?:,(.*))?", re.DOTALL)
_FILE = re.compile(r"(.+?\.(?i:py))(?:,(.*))?", re.DOTALL)
_WINDOWS_WORD = re.compile(r"""'([^']*)'(?!\S)|((?:"[^"]*"|\S)+)""")
_BUILT_IN = {
    name.removesuffix("Bot").lower(): name for name in bots.__all__ if re.fullmatch(".+Bot", name)
}
_LEVELS = {f"level{level}": level for level in LEVELS}
_SCRIPTS = (".py", ".js", ".mjs", ".cjs", ".ts", ".rb", ".pl", ".lua", ".jl", ".r", ".sh", ".jar")


@frozen
class EngineCommand:
    """An engine, to be run as a program."""

    words: tuple[str, ...]

    def code_files(self, folder: Path) -> tuple[str, ...]:
        """Its program, and any script that it names."""
        scripts = [str(folder / word) for word in self.words if word.lower().endswith(_SCRIPTS)]
        return (find_program(self.words[0], folder) or self.words[0], *scripts)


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
    maker: EngineCommand | Imported | Callable[..., bots.Bot]
    options: dict[str, Any] = field(factory=dict)
    name_is_given: bool = field(default=False, eq=False)
    folder: Path = field(factory=Path.cwd)

    @property
    def is_engine(self) -> bool:
        return isinstance(self.maker, EngineCommand)

    @property
    def is_ours(self) -> bool:
        """Whether it is a built-in bot. A subclass of one is the user's."""
        maker = self.maker
        if isinstance(maker, Imported):
            return maker.source == bots.__name__
        name = getattr(maker, "__name__", "")
        return name in (*_BUILT_IN.values(), "at_level") and maker is getattr(bots, name)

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

    def named_for_its_class(self, name: str | None) -> "Entrant":
        """A file that was given without its class goes by the name of that class, once known."""
        if name and self.lacks_a_class and not self.name_is_given:
            return self._renamed(name)
        return self

    def is_the_same_bot(self, other: "Entrant") -> bool:
        return (self.maker, self.options) == (other.maker, other.options)

    def named_files(self) -> set[str]:
        """The paths that its command or its options may name. Most of them are no file.

        We cannot see what an engine imports, so the scripts beside one of its scripts count too.
        """
        words = [each for each in self.options.values() if isinstance(each, str | Path)]
        if isinstance(self.maker, EngineCommand):
            words += self.maker.words
        paths = {self.folder / word for word in words}
        for script in [path for path in paths if path.suffix.lower() in _SCRIPTS]:
            paths.update(script.parent.glob(f"*{script.suffix}"))
        return set(map(str, paths))

    @functools.cached_property
    def _maker(self) -> Callable[..., bots.Bot]:
        assert not isinstance(self.maker, EngineCommand)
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
        raise TypeError(
            "The arena builds each bot afresh, so give its class or its name, "
            f"not {quote(bot)}. For options, use functools.partial."
        )
    return Entrant(getattr(bot, "__name__", type(bot).__name__), bot)


def match_entrants(bots: Iterable[GivenBot], rules: ph.Rules) -> tuple[list[Entrant], list[int]]:
    """The distinct entrants, and which of them each given bot is."""
    bots = in_order(bots, "The list of bots", _MOST_BOTS)
    most = len(rules._sides)
    if not 2 <= len(bots) <= most:
        needed = f"from 2 to {most} bots" if most > 2 else "2 bots"
        raise ph.HeartsError(
            f"A match under these rules needs {needed}{', one a team' if rules.teams else ''}"
            f", not {len(bots)}.{' A league takes more.' if len(bots) > most else ''}"
        )
    given = list(map(read_entrant, bots))
    distinct = [entrant for place, entrant in enumerate(given) if entrant not in given[:place]]
    if len(distinct) == 1:
        return given, list(range(len(given)))
    return distinct, list(map(distinct.index, given))


def league_entrants(bots: Iterable[GivenBot]) -> list[Entrant]:
    bots = in_order(bots, "The list of bots", _MOST_BOTS)
    given = [each for bot in bots for each in _expand_pattern(bot)]
    entrants = list(map(read_entrant, given[:_MOST_BOTS]))  # A mistyped one is the likelier fault.
    if not 2 <= len(given) <= _MOST_BOTS:
        raise ph.HeartsError(f"A league needs from 2 to {_MOST_BOTS:,} bots, not {len(given):,}.")
    for entrant in entrants:
        if entrant.file and not entrant.file.is_file():
            raise ph.HeartsError(f"There is no file {entrant.file}.")
    return entrants


def _expand_pattern(bot: GivenBot) -> Sequence[GivenBot]:
    """The files that fit a pattern, since on Windows the shell leaves that to the program."""
    if isinstance(bot, str) and bot.lower().endswith(".py") and "*" in bot:
        return sorted(glob.glob(bot, recursive=True)) or [bot]  # noqa: PTH207
    return [bot]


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
    taken = {each.name for each in entrants}
    uses = Counter[str]()
    named = []
    for each in entrants:
        name = each.name
        shown = printable(name)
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
    if name.lower() in _LEVELS:
        keywords = {"level": _LEVELS[name.lower()], **_read_options(options)}
        maker = Imported(bots.__name__, "at_level")
        return Entrant(name.lower() + comma + options, maker, keywords)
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


def _read_command(text: str) -> EngineCommand:
    here = Path.cwd()
    if find_program(text, here):  # A path alone needs no quotes, whatever is in it.
        return EngineCommand((text,))
    try:
        words = split_for_windows(text) if sys.platform == "win32" else shlex.split(text)
    except ValueError as error:
        raise ph.HeartsError(f"The command {quote(text)} cannot be read: {error}.") from None
    if not (words and find_program(words[0], here)):
        if text and os.path.isdir(_path(text)):  # noqa: PTH112 (as in `_is_file`)
            pattern = quote(f"{Path(text).as_posix()}/*.py")
            raise ph.HeartsError(f"{quote(text)} is a folder. Give a league {pattern}.")
        built_in = f"{', '.join(_BUILT_IN)}, or level{LEVELS[0]} to level{LEVELS[-1]}"
        raise ph.HeartsError(
            f"{quote(text)} is not a bot. Give a built-in one ({built_in}), a file.py "
            "that exists, file.py:Class, module:Class, or the command line of a program."
        )
    return EngineCommand(tuple(words))


def split_for_windows(command: str) -> list[str]:
    """There a backslash, or an apostrophe inside a word, is part of a path."""
    return [quoted or plain.replace('"', "") for quoted, plain in _WINDOWS_WORD.findall(command)]


def _run_file(path: Path) -> ModuleType:
    # The user's process outlives a match, so a file that has been edited must be run again.
    return _run_once(path, hashlib.sha256(bytes(path) + path.read_bytes()).hexdigest()[:16])


@functools.cache
def _run_once(path: Path, digest: str) -> ModuleType:
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # It may import the files beside it.
    loader = _UncachedLoader(f"_bot_{digest}", str(path))
    spec = importlib.util.spec_from_loader(loader.name, loader)
    assert spec is not None
    module = sys.modules[loader.name] = importlib.util.module_from_spec(spec)
    loader.exec_module(module)
    return module


class _UncachedLoader(SourceFileLoader):
    """Python's cache of bytecode misses an edit that keeps a file's size and its second."""

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)
