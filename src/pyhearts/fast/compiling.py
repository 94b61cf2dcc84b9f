"""How the engine's functions are compiled, and cached on disk."""

import hashlib
import inspect
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import njit
from numba.extending import register_jitable

F = TypeVar("F", bound=Callable[..., Any])


def inlined(function: F) -> F:
    """For a function that only compiled code calls. It gets no Python wrapper, which saves time."""
    return cast(F, cast(Any, register_jitable)(forceinline=True, error_model="numpy")(function))


def block(function: F) -> F:
    """For a small public function, called from Python or inlined into the caller's `@njit`."""
    return _cached(function, forceinline=True)


def kernel(function: F) -> F:
    """For a loop that Python calls."""
    return _cached(function)


def threaded_kernel(function: F) -> F:
    """The same, letting other threads run. It must share nothing that it writes."""
    return _cached(function, nogil=True)


def _cached(function: F, **options: Any) -> F:
    # Numba's cache watches a function's own file, and would miss a change in one that it calls.
    folders = Path(__file__).parent, Path(inspect.getfile(function)).parent
    function.__qualname__ += f"_{_fingerprint(*folders)}"
    options |= {"error_model": "numpy", "no_cfunc_wrapper": True}
    try:
        return cast(F, njit(cache=True, **options)(function))
    except RuntimeError:  # Neither the install nor the user's cache folder can be written.
        return cast(F, njit(**options)(function))


@cache
def _fingerprint(*folders: Path) -> str:
    files = sorted({file for folder in folders for file in folder.glob("*.py")})
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:8]
