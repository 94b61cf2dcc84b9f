"""Numba's cache on disk, made safe: a cache that is of no use only means compiling again."""

import hashlib
import pickle
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from numba.core.caching import FunctionCache
from numba.core.serialize import dumps

_MODULES_WITH_COMPILED_CODE = {"pyhearts.fast.instructions"}


def note_source(function: Callable[..., Any]) -> None:
    """Makes this function's folder part of the key of every kernel that can reach it."""
    _MODULES_WITH_COMPILED_CODE.add(function.__module__)


@cache
def fingerprint(module: str) -> str:
    """A digest of all that can be compiled into a module's kernels.

    Numba watches only a function's own file. This covers each folder whose compiled code the module
    imports, directly or not, and the numbers that are imported along the way.
    """
    reached, numbers = [module], set()
    for name in reached:
        for key, value in vars(sys.modules[name]).items():
            if isinstance(value, int) and key.isupper() and not key.startswith("_"):
                numbers.add(f"{name}.{key}={value}")
            elif (source := _source_of(value)) and source not in reached:
                reached.append(source)
    folders = {Path(sys.modules[name].__file__ or "").parent for name in [*reached, __name__]}
    digests = sorted(map(_digest_of_folder, folders)) + sorted(numbers)
    return hashlib.sha256(" ".join(digests).encode()).hexdigest()[:8]


def _source_of(value: object) -> str | None:
    name = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", "")
    return name if name in _MODULES_WITH_COMPILED_CODE else None


@cache
def _digest_of_folder(folder: Path) -> str:
    sources = (file.read_bytes() for file in sorted(folder.glob("*.py")))
    return hashlib.sha256(b"".join(sources)).hexdigest()


class SafeCache(FunctionCache):
    """Treats a damaged entry as a missing one, and a failure to write as no cache."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)  # type: ignore[no-untyped-call]
        self._cache_file: Any = _CheckedFiles(self._cache_file)

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(Exception):  # A full disk, or a damaged index that cannot be replaced.
            super().save_overload(sig, data)  # type: ignore[no-untyped-call]


class _CheckedFiles:
    """Keeps a checksum and the key with each entry, since wrong machine code would crash.

    Numba writes its index first, so after a failed write that may point at another entry's file.
    """

    def __init__(self, files: Any) -> None:
        self._files, self.flush = files, files.flush

    def save(self, key: Any, code: Any) -> None:
        entry = dumps((key, code))  # type: ignore[no-untyped-call]
        self._files.save(key, (zlib.crc32(entry), entry))

    def load(self, key: Any) -> Any:
        try:
            if (found := self._files.load(key)) and zlib.crc32(found[1]) == found[0]:
                saved_key, code = pickle.loads(found[1])
                return code if saved_key == key else None
        except Exception:  # Reading a damaged pickle can raise anything.
            with suppress(OSError):
                self.flush()
        return None
