"""The processor's bit instructions, which Numba does not offer."""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

_WORD = ir.IntType(64)
# These have the instruction, but run it in microcode, far slower than the loop that it replaces.
_SLOW_AT_DEPOSIT = ("bdver4", "znver1", "znver2")


def _unary(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typed(_typing: Any, word: Any) -> Any:
        return types.int64(types.int64), lambda _, builder, __, words: emit(builder, *words)

    return cast(Callable[[int], int], intrinsic(typed))


set_bits = _unary(lambda builder, word: builder.ctpop(word))
trailing_zeros = _unary(lambda builder, word: builder.cttz(word, ir.IntType(1)(0)))
leading_zeros = _unary(lambda builder, word: builder.ctlz(word, ir.IntType(1)(0)))


def _nth_bit(_typing: Any, mask: Any, n: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, words: Any) -> Any:
        _, processor, features = context.codegen().magic_tuple()
        if "+bmi2" not in features or processor in _SLOW_AT_DEPOSIT:
            return context.compile_internal(builder, _nth_bit_portably, signature, words)
        kind = ir.FunctionType(_WORD, [_WORD, _WORD])
        deposit = builder.module.declare_intrinsic("llvm.x86.bmi.pdep.64", fnty=kind)
        return builder.call(deposit, [builder.shl(_WORD(1), words[1]), words[0]])

    return types.int64(types.int64, types.int64), emit


def _nth_bit_portably(mask: int, n: int) -> int:
    """A binary search without branches, since the processor could predict none of them."""
    start = 0
    for width in (32, 16, 8, 4, 2, 1):
        below = set_bits(mask & (1 << start + width) - 1)
        start += width * (below <= n)
    return mask & 1 << start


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
