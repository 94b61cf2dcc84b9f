"""Compiled code on disk. Numba's own cache ignores a folder to which it cannot write."""

import hashlib
import pickle
import platform
import secrets
import sys
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, ClassVar

import numba
from numba.core import config
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps
from numba.misc.appdirs import AppDirs

_IS_X86 = platform.machine().lower() in ("x86_64", "amd64")
PORTABLE_PROCESSOR = "x86-64-v3" if _IS_X86 else "generic"
"""Code for this runs on any processor of the same family that has `_PORTABLE_NEEDS`."""
_PORTABLE_NEEDS = {"+avx2", "+bmi2", "+f16c", "+fma", "+lzcnt", "+movbe"} if _IS_X86 else set()
_BESIDE_THE_PACKAGE = Path(__file__).with_name("__pycache__")


def folders() -> list[Path]:
    """All are read, and the first that can be is written."""
    settings: Any = config
    if settings.CACHE_DIR:
        return [Path(settings.CACHE_DIR, "pyhearts")]
    apps: Any = AppDirs
    users = Path(apps(appname="numba", appauthor=False).user_cache_dir, "pyhearts")
    # A frozen program may be unpacked anew at each start.
    return [users] if getattr(sys, "frozen", False) else [_BESIDE_THE_PACKAGE, users]


class DiskCache(NullCache):
    """A file for each signature and processor. One that is damaged only means compiling again.

    Args:
        name: The function's, with the fingerprint of its code.

    Attributes:
        takes_portable: Whether code for `PORTABLE_PROCESSOR` will do, if there is no other.
        used: The folder of each entry that this process has read or written.
        failures: For each entry that could not be written, the reason.
    """

    takes_portable = True
    used: ClassVar[set[Path]] = set()
    failures: ClassVar[list[OSError]] = []

    def __init__(self, name: str) -> None:
        self._name = name

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        target_context.refresh()
        for target in self._targets(target_context.codegen()):
            for folder in folders():
                with suppress(OSError):
                    data = (folder / self._file_name(sig, target)).read_bytes()
                    if data[:4] == _checksum(data[4:]):  # Damaged machine code would crash.
                        self.used.add(folder)
                        result: Any = CompileResult
                        return result._rebuild(target_context, *pickle.loads(data[4:]))
        return None

    def save_overload(self, sig: Any, cres: Any) -> None:
        name = self._file_name(sig, cres.codegen.magic_tuple())
        code = dumps(cres._reduce())  # type: ignore[no-untyped-call]
        for folder in folders():
            try:
                _write(folder / name, _checksum(code) + code)
            except OSError as error:
                failure = error
            else:
                self.used.add(folder)
                return
        self.failures.append(failure)

    def _targets(self, codegen: Any) -> Iterator[tuple[str, str, str]]:
        system, processor, features = codegen.magic_tuple()
        yield system, processor, features
        if self.takes_portable and _PORTABLE_NEEDS.issubset(features.split(",")):
            yield system, PORTABLE_PROCESSOR, ""

    def _file_name(self, sig: Any, target: tuple[str, str, str]) -> str:
        key = repr((str(sig), target, numba.__version__, sys.implementation.cache_tag))
        return f"{self._name}.{hashlib.sha256(key.encode()).hexdigest()[:16]}.nbc"


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4)


def _write(path: Path, data: bytes) -> None:
    """Other processes see the whole file or none, and other users may read it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(f".{secrets.token_hex(8)}")
    try:
        partial.write_bytes(data)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
