"""Teaching numba to call the rules.

Each rule is compiled once, for the types in its annotations, into the module of the kernel that calls it. Left to
itself numba would optimise every rule separately, along with all that it calls, which takes several times as long.
"""

from collections.abc import Callable, Collection
from functools import partial
from inspect import isfunction
from typing import Any

from llvmlite.binding import Linkage
from llvmlite.ir import CallInstr, FunctionType
from numba import types
from numba.core import cgutils, compiler
from numba.core.typing.templates import infer_global, make_concrete_template
from numba.extending import lower_builtin

from scathe.dice import stream
from scathe.lab.compiler.dice import signature_of
from scathe.rules.hints import rarely, usually

Rule = Callable[..., Any]


def reachable_from(*roots: Rule, short_of: Collection[str] = ()) -> set[Rule]:
    """The functions that `roots` call, however indirectly, without going into those named in `short_of`."""
    found, waiting = set(), list(roots)
    while waiting:
        found.add(rule := waiting.pop())
        names = (name for name in rule.__code__.co_names if name not in short_of)
        waiting += set(filter(isfunction, map(rule.__globals__.get, names))) - found
    return found


def teach(entry: Rule, seldom_reached: Collection[str], kept_apart: Collection[str]) -> None:
    """Let a kernel call `entry`, inlining all that it reaches short of the rules named in `seldom_reached`.

    Those named in `kept_apart` have all that they reach inlined into them, but stay functions of their own.
    """
    hot = reachable_from(entry, stream.roll, short_of=seldom_reached)
    inlined = {rule for rule in hot if rule is not entry and rule.__name__ not in kept_apart}
    compiled: dict[Rule, Any] = {}

    def call(rule: Rule, context: Any, builder: Any, args: Any) -> Any:
        typed, library = signature_of(rule), context.active_code_library
        if rule not in compiled:
            flags = compiler.Flags()
            flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = flags.no_rewrites = True
            flags.nrt, flags.error_model, flags.forceinline = False, "numpy", rule in inlined
            compiled[rule] = compiler.compile_extra(
                context.typing_context, context, rule, typed.args, typed.return_type, flags, {}, library=library
            ).fndesc
        if rule is entry:  # All that it calls is in the module by now, and nothing outside will call any of that.
            for other in compiled.keys() - {entry}:
                library.get_function(compiled[other].mangled_name).linkage = Linkage.internal
        written = builder.block.instructions
        result = context.call_internal(builder, compiled[rule], typed, args)
        if rule.__name__ in kept_apart:  # The call is marked, since llvmlite 0.45 cannot mark a compiled function.
            next(each for each in reversed(written) if isinstance(each, CallInstr)).attributes.add("noinline")
        return result

    for rule in reachable_from(entry, stream.roll):
        infer_global(rule, types.Function(make_concrete_template(rule.__name__, rule, [signature_of(rule)])))
        if rule in (rarely, usually):
            continue
        lower_builtin(rule, types.VarArg(types.Any))(
            lambda context, builder, _, args, rule=rule: call(rule, context, builder, args)
        )
    lower_builtin("Dice.roll", types.VarArg(types.Any))(
        lambda context, builder, _, args: call(stream.roll, context, builder, [args[0], *args[3:]])
    )
    lower_builtin("Dice.pick", types.VarArg(types.Any))(
        lambda context, builder, _, args: call(stream.below, context, builder, args)
    )


def _expect(expected: Any, context: Any, builder: Any, _: Any, args: Any) -> Any:
    bit = cgutils.bool_t
    expect = builder.module.declare_intrinsic("llvm.expect", [bit], FunctionType(bit, [bit, bit]))
    return builder.call(expect, [cgutils.is_true(builder, args[0]), expected])


lower_builtin(rarely, types.int64)(partial(_expect, cgutils.false_bit))
lower_builtin(usually, types.int64)(partial(_expect, cgutils.true_bit))
