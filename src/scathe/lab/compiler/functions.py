"""Teaching numba to call the rules.

Each rule is compiled once, for the types in its annotations, into the module of the kernel that calls it. Left to
itself numba would optimise every rule separately, along with all that it calls, which takes several times as long.
"""

from collections.abc import Callable, Collection, Iterator, Mapping
from enum import IntEnum
from functools import cache, partial
from inspect import isfunction
from types import FunctionType, ModuleType
from typing import Any, NewType

from llvmlite import ir
from llvmlite.binding import Linkage
from numba import types
from numba.core import cgutils, compiler
from numba.core.typing.templates import infer_global, make_concrete_template
from numba.extending import lower_builtin

from scathe.dice import stream
from scathe.lab.compiler.dice import signature_of
from scathe.rules.hints import OUT_OF_LINE, rarely, remove_item, usually

Rule = Callable[..., Any]


class Program:
    """The rules that `entry` reaches. Where one calls a key of `replacements`, its value is compiled instead."""

    def __init__(self, entry: Rule, replacements: Mapping[Rule, Rule], kept_apart: Collection[Rule]) -> None:
        """Those in `kept_apart` have all that they reach inlined into them, but stay functions of their own."""
        self._entry, self._replacements, self._kept_apart = entry, replacements, kept_apart
        self._inlined = self._reachable(short_of=OUT_OF_LINE) - {entry, *kept_apart}
        self._compiled: dict[Rule, Any] = {}

    def _globals_of(self, rule: Rule) -> dict[str, Any]:
        """The globals that it names, as the compiler is to see them."""
        named = {name: rule.__globals__[name] for name in rule.__code__.co_names if name in rule.__globals__}
        return {name: self._replacements.get(v, v) if isfunction(v) else _as_number(v) for name, v in named.items()}

    def _callees(self, rule: Rule) -> Iterator[Rule]:
        values = (*self._globals_of(rule).values(), *(cell.cell_contents for cell in rule.__closure__ or ()))
        return (value for value in values if isfunction(value) and value is not remove_item)

    def _reachable(self, short_of: Collection[Rule] = ()) -> set[Rule]:
        found: set[Rule] = set()
        waiting: list[Rule] = [self._entry, stream.roll, stream.below]
        while waiting:
            found.add(rule := waiting.pop())
            waiting += [callee for callee in self._callees(rule) if callee not in found and callee not in short_of]
        return found

    def teach(self) -> None:
        """Let a kernel call the entry."""
        anything = types.VarArg(types.Any)
        for rule in self._reachable():
            infer_global(rule, types.Function(make_concrete_template(rule.__name__, rule, [signature_of(rule)])))
            if rule not in (rarely, usually):
                lower_builtin(rule, anything)(partial(self._call, rule))
        lower_builtin("Dice.pick", anything)(partial(self._call, stream.below))
        lower_builtin("Dice.roll", anything)(
            lambda context, builder, call, args: self._call(stream.roll, context, builder, call, [args[0], *args[3:]])
        )

    def _call(self, rule: Rule, context: Any, builder: Any, _: Any, args: Any) -> Any:
        library = context.active_code_library
        if rule not in self._compiled:
            self._compiled[rule] = self._compile(rule, context)
        if rule is self._entry:  # All that it calls is in the module by now, and nothing outside will call any of that.
            for other in self._compiled.keys() - {rule}:
                library.get_function(self._compiled[other].mangled_name).linkage = Linkage.internal
        written = builder.block.instructions
        # A rule raises nothing, so the status that numba returns beside the result is not looked at.
        _, result = context.call_internal_no_propagate(builder, self._compiled[rule], signature_of(rule), args)
        if rule in self._kept_apart:  # The call is marked, since llvmlite 0.45 cannot mark a compiled function.
            next(each for each in reversed(written) if isinstance(each, ir.CallInstr)).attributes.add("noinline")
        return result

    def _compile(self, rule: Rule, context: Any) -> Any:
        flags, typed = compiler.Flags(), signature_of(rule)
        flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = flags.no_rewrites = True
        flags.nrt, flags.error_model, flags.forceinline = False, "numpy", rule in self._inlined
        seen = FunctionType(rule.__code__, rule.__globals__ | self._globals_of(rule), closure=rule.__closure__)
        return compiler.compile_extra(
            context.typing_context, context, seen, typed.args, typed.return_type, flags, {}, context.active_code_library
        ).fndesc


def _as_number(value: object) -> object:
    """numba gives each enum a type of its own, which does not mix with plain numbers. The rules mix them freely."""
    if isinstance(value, NewType):
        return int
    return _members_of(value) if isinstance(value, type) and issubclass(value, IntEnum) else value


@cache
def _members_of(enum: type[IntEnum]) -> ModuleType:
    members = ModuleType(enum.__name__)
    vars(members).update({name: int(member) for name, member in enum.__members__.items()})
    return members


def _expect(expected: Any, context: Any, builder: Any, _: Any, args: Any) -> Any:
    bit = cgutils.bool_t
    expect = builder.module.declare_intrinsic("llvm.expect", [bit], ir.FunctionType(bit, [bit, bit]))
    return builder.call(expect, [cgutils.is_true(builder, args[0]), expected])


lower_builtin(rarely, types.int64)(partial(_expect, cgutils.false_bit))
lower_builtin(usually, types.int64)(partial(_expect, cgutils.true_bit))
