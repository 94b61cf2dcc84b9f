"""How we compile with Numba: our decorators, and the instructions that it does not offer."""

import gc
import hashlib
import operator
import sys
from collections.abc import Callable
from functools import cache
from importlib import resources
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar, cast

import numpy as np
from llvmlite import binding, ir
from numba import types
from numba.core import cgutils, config
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.compiler_lock import global_compiler_lock
from numba.core.errors import TypingError
from numba.core.registry import CPUDispatcher
from numba.extending import intrinsic, overload, register_jitable

from pyhearts._base.text import quote
from pyhearts.core.errors import HeartsError
from pyhearts.fast.cache import DiskCache

F = TypeVar("F", bound=Callable[..., Any])

_MODULES_WITH_COMPILED_CODE = {__name__}


def inlined(function: F) -> F:
    """For a function that only compiled code calls. It gets no Python wrapper, which saves time."""
    _MODULES_WITH_COMPILED_CODE.add(function.__module__)
    return cast(F, cast(Any, register_jitable)(**_INLINING)(function))


def compile_as(function: Callable[[int], int], substitute: Callable[[int], int]) -> None:
    """Compiled code that calls `function` gets `substitute` in its place."""
    overload(function, jit_options=_INLINING)(lambda word: lambda word: substitute(word))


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
    _MODULES_WITH_COMPILED_CODE.add(function.__module__)
    function.__qualname__ += f"_{fingerprint(function.__module__)}"
    options |= {"nopython": True, "error_model": "numpy", "no_cfunc_wrapper": True}
    dispatcher = kind(function, locals={}, targetoptions=options)
    module = function.__module__.rpartition(".")[2]
    dispatcher._cache = DiskCache(f"{module}.{function.__qualname__}")
    return cast(F, dispatcher)


class _InlinedLibrary(JITCodeLibrary):
    """Leaves inlining, and making machine code, to the kernel that takes the function in."""

    _final_module: Any

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        """Numba asks for the address of the function's environment, so it gets only that."""
        whole = self._final_module
        variables = ir.Module()
        for each in whole.global_variables:
            if each.linkage is binding.Linkage.common:
                variable = ir.GlobalVariable(variables, cgutils.voidptr_t, each.name)
                variable.linkage = "common"
                variable.initializer = cgutils.voidptr_t(None)
        self._final_module = binding.parse_assembly(str(variables))
        super()._finalize_final_module()  # type: ignore[no-untyped-call]
        self._final_module = whole


class _InliningCompiler(Compiler):
    def compile_extra(self, func: Any) -> Any:
        codegen = self.state.targetctx.codegen()
        self.state.library = _InlinedLibrary(codegen, func.__name__)  # type: ignore[no-untyped-call]
        return super().compile_extra(func)  # type: ignore[no-untyped-call]


_INLINING: Any = {"forceinline": True, "error_model": "numpy", "pipeline_class": _InliningCompiler}


class _Kernel(CPUDispatcher):
    """What `@njit` makes, except that `NUMBA_DISABLE_JIT` leaves it compiled.

    People set that to step through their own code. Ours needs the processor's 64-bit arithmetic.
    """

    def compile(self, sig: Any) -> Any:
        with global_compiler_lock:
            settings: Any = config
            disabled = settings.DISABLE_JIT
            collects = gc.isenabled()
            settings.DISABLE_JIT = 0
            gc.disable()  # It would take a tenth of the time.
            try:
                return super().compile(sig)
            finally:
                settings.DISABLE_JIT = disabled
                if collects:
                    gc.enable()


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


@cache
def fingerprint(module: str) -> str:
    """A digest of all that can be compiled into a module's kernels.

    It covers each package whose compiled code the module imports, directly or not, and the numbers
    that are imported along the way.
    """
    reached = [module]
    numbers = set()
    for name in reached:  # It grows as we go.
        for key, value in vars(sys.modules[name]).items():
            if isinstance(value, int | float) and key.isupper() and not key.startswith("_"):
                numbers.add(f"{name}.{key}={value}")
            elif (source := _source_of(value)) and source not in reached:
                reached.append(source)
    packages = {name.rpartition(".")[0] for name in [*reached, __name__]}
    digests = sorted(map(_digest_of_package, packages)) + sorted(numbers)
    return hashlib.sha256(" ".join(digests).encode()).hexdigest()[:8]


def _source_of(value: object) -> str | None:
    name = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", "")
    return name if name in _MODULES_WITH_COMPILED_CODE else None


@cache
def _digest_of_package(package: str) -> str:
    """Its modules are read as the import system has them: in a folder or a zip, or as bytecode."""
    if getattr(sys, "frozen", False):  # They are inside the program.
        program = Path(sys.executable).stat()
        return f"{program.st_size} {program.st_mtime}"
    folder = resources.files(package)
    files = sorted(folder.iterdir(), key=lambda file: file.name)
    modules = (file.read_bytes() for file in files if file.name.endswith((".py", ".pyc")))
    return hashlib.sha256(b"".join(modules)).hexdigest()


# The processor's instructions that Numba does not offer.

_WORD = ir.IntType(64)
# These have the instruction, but run it in microcode, far slower than the loop that it replaces.
_SLOW_AT_DEPOSIT = ("bdver4", "znver1", "znver2")


def _unary(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typed(_typing: Any, word: Any) -> Any:
        return types.int64(types.int64), lambda _, builder, __, words: emit(builder, *words)

    return cast(Callable[[int], int], intrinsic(typed))


set_bits = _unary(lambda builder, word: builder.ctpop(word))
trailing_zeros = _unary(lambda builder, word: builder.cttz(word, ir.IntType(1)(0)))
bit_length = _unary(
    lambda builder, word: builder.sub(_WORD(64), builder.ctlz(word, ir.IntType(1)(0)))
)


def _nth_bit(_typing: Any, mask: Any, n: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, words: Any) -> Any:
        _, processor, features = context.codegen().magic_tuple()
        if "+bmi2" not in features or processor in _SLOW_AT_DEPOSIT:
            return context.compile_internal(builder, _nth_bit_portably, signature, words)
        kind = ir.FunctionType(_WORD, [_WORD, _WORD])
        deposit = builder.module.declare_intrinsic("llvm.x86.bmi.pdep.64", fnty=kind)
        return builder.call(deposit, [builder.shl(_WORD(1), words[1]), words[0]])

    return types.int64(types.int64, types.int64), emit


_EACH_BYTE = np.uint64(0x0101010101010101)
_NTH_BIT_OF_BYTE = np.array(
    [([1 << bit for bit in range(8) if (byte >> bit) & 1] + [0] * 8)[:8] for byte in range(256)],
    np.uint8,
).ravel()


def _nth_bit_portably(mask: Any, n: Any) -> Any:
    """A broadword select. It has no branches, since the processor could predict none of them."""
    word = np.uint64(mask)
    pairs = word - ((word >> 1) & np.uint64(0x5555555555555555))
    low_pairs = np.uint64(0x3333333333333333)
    nibbles = (pairs & low_pairs) + ((pairs >> 2) & low_pairs)
    # Each byte counts the set bits up to its own end.
    counts = ((nibbles + (nibbles >> 4)) & np.uint64(0x0F0F0F0F0F0F0F0F)) * _EACH_BYTE
    # A byte of the difference keeps its 64 if its count is at most n, so that the bit lies later.
    before: Any = (np.uint64(n + 64) * _EACH_BYTE - counts) & (_EACH_BYTE << 6)
    start = (8 * set_bits(before)) & 63
    n_in_byte = (n - np.int64((counts << 8) >> start)) & 7
    return np.int64(_NTH_BIT_OF_BYTE[8 * ((mask >> start) & 255) + n_in_byte]) << start


nth_bit = cast(Callable[[int, int], int], intrinsic(_nth_bit))
"""The mask's set bit that has `n` set bits below it."""


def _pick(_typing: Any, condition: Any, if_true: Any, if_false: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        choice = builder.select(*values)
        choice.set_metadata("unpredictable", builder.module.add_metadata([]))
        return choice

    return types.int64(types.boolean, types.int64, types.int64), emit


pick = cast(Callable[[bool, int, int], int], intrinsic(_pick))
"""`if_true if condition else if_false`, without a branch that no processor could predict."""


def _signed_like(_typing: Any, word: Any, model: Any) -> Any:
    kind = types.uint64 if types.unliteral(model) == types.uint64 else types.int64  # type: ignore[no-untyped-call]
    return kind(types.int64, model), lambda _, __, ___, words: words[0]


signed_like = cast(Callable[[int, int], int], intrinsic(_signed_like))
"""The bits of `word`, as a uint64 if `model` is one. A variable given both kinds is a float."""


LANES = 64
"""So many floats fill half of AVX2's registers."""


def _add_rows(_typing: Any, total: Any, rows: Any, numbers: Any, factors: Any, n: Any) -> Any:
    kinds = total, rows, numbers, factors, n

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        total, rows, numbers, factors = (
            context.make_array(kind)(context, builder, array).data
            for kind, array in zip(kinds[:4], arguments, strict=False)
        )
        vector = ir.VectorType(ir.FloatType(), LANES)
        total, rows = (builder.bitcast(each, vector.as_pointer()) for each in (total, rows))
        running = cgutils.alloca_once_value(builder, vector(None))  # type: ignore[no-untyped-call]
        with cgutils.for_range(builder, arguments[4]) as loop:
            number, factor = (
                builder.load(builder.gep(each, [loop.index])) for each in (numbers, factors)
            )
            row = builder.load(builder.gep(rows, [number]), align=4)
            spread = builder.insert_element(vector(None), factor, ir.IntType(32)(0))
            spread = builder.shuffle_vector(
                spread, spread, ir.VectorType(ir.IntType(32), LANES)(None)
            )
            product = builder.fmul(spread, row, flags=["contract"])
            builder.store(builder.fadd(builder.load(running), product, flags=["contract"]), running)
        builder.store(builder.load(running), total, align=4)

    return types.none(*kinds), emit


add_rows = cast(Callable[..., None], intrinsic(_add_rows))
"""`total[:] = factors[:n] @ rows[numbers[:n]]`, for rows of `LANES` floats, summed in registers."""
