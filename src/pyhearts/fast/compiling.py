"""How the engine's functions are compiled."""

import operator
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numpy as np
from numba import types
from numba.core import config
from numba.core.compiler_lock import global_compiler_lock
from numba.core.errors import TypingError
from numba.core.registry import CPUDispatcher
from numba.extending import register_jitable

from pyhearts._base.text import quote
from pyhearts.core.errors import HeartsError
from pyhearts.fast.caching import SafeCache, fingerprint, note_source

F = TypeVar("F", bound=Callable[..., Any])


def inlined(function: F) -> F:
    """For a function that only compiled code calls. It gets no Python wrapper, which saves time."""
    note_source(function)
    return cast(F, cast(Any, register_jitable)(forceinline=True, error_model="numpy")(function))


def block(function: F) -> F:
    """For a small public function, called from Python or inlined into the caller's `@njit`.

    An argument annotated `int` must be a whole number of 64 bits. One named `rng` may be longer.
    """
    return _compiled(_Block, function, forceinline=True)


def kernel(function: F) -> F:
    """For a loop that Python calls."""
    return _compiled(_Kernel, function)


def threaded_kernel(function: F) -> F:
    """The same, letting other threads run. It must share nothing that it writes."""
    return _compiled(_Kernel, function, nogil=True)


def _compiled(kind: Any, function: F, **options: Any) -> F:
    note_source(function)
    function.__qualname__ += f"_{fingerprint(function.__module__)}"
    options |= {"nopython": True, "error_model": "numpy", "no_cfunc_wrapper": True}
    dispatcher = kind(function, locals={}, targetoptions=options)
    with suppress(RuntimeError, OSError):  # There is no folder that can be written.
        dispatcher._cache = SafeCache(function)
    return cast(F, dispatcher)


class _Kernel(CPUDispatcher):
    """What `@njit` makes, except that `NUMBA_DISABLE_JIT` leaves it compiled.

    People set that to step through their own code. Ours needs the processor's 64-bit arithmetic.
    """

    def compile(self, sig: Any) -> Any:
        with global_compiler_lock:
            settings: Any = config
            disabled, settings.DISABLE_JIT = settings.DISABLE_JIT, 0
            try:
                return super().compile(sig)
            finally:
                settings.DISABLE_JIT = disabled


class _Block(_Kernel):
    """Checks its ints, where Numba would truncate a float and overflow from 2**63 on."""

    def __init__(self, function: Any, *arguments: Any, **options: Any) -> None:
        super().__init__(function, *arguments, **options)
        self._ints = [
            (place, name)
            for place, name in enumerate(function.__code__.co_varnames)
            if function.__annotations__.get(name) is int
        ]

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        """A call from Python."""
        values = list(arguments)
        for value in (*values, *keywords.values()):
            if isinstance(value, np.ndarray) and value.dtype.kind == "f":
                raise HeartsError(f"Masks must be ints, and this array holds {value.dtype}.")
        for place, name in self._ints:
            if place < len(values):
                values[place] = _as_int64(values[place], name)
            elif name in keywords:
                keywords[name] = _as_int64(keywords[name], name)
        return super().__call__(*values, **keywords)

    def get_call_template(self, args: Any, kws: Any) -> Any:
        """A call from compiled code, which gives the arguments' types."""
        for place, name in self._ints:
            kind = args[place] if place < len(args) else dict(kws).get(name)
            if isinstance(kind, types.Float):
                raise TypingError(
                    f"{name} must be an int, not a {kind}. "
                    "A variable that is given both an int64 and a uint64 becomes a float."
                )
        return super().get_call_template(args, kws)


def _as_int64(value: Any, name: str) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise HeartsError(f"{name} must be a whole number, not {quote(value)}.") from None
    if -(2**63) <= number < 2**63:
        return number
    if name != "rng" and not 0 <= number < 2**64:
        raise HeartsError(f"{name} must fit in 64 bits, and {quote(value)} does not.")
    return (number + 2**63) % 2**64 - 2**63
