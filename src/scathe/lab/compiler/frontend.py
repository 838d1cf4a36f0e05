"""Has numba translate the rules to LLVM IR. Each becomes one function, with the types of its annotations."""

from collections.abc import Callable, Iterator, Mapping
from enum import IntEnum
from functools import cache, partial
from inspect import isfunction
from types import FunctionType, ModuleType
from typing import Any, NewType

from llvmlite import binding as llvm
from numba import types
from numba.core import compiler
from numba.core.codegen import CPUCodeLibrary
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.core.typing.templates import infer_global, make_concrete_template
from numba.extending import lower_builtin

from scathe.dice import stream
from scathe.lab.compiler import job, remembering, sorting
from scathe.lab.compiler.dice import signature_of
from scathe.rules import hints
from scathe.rules.effects import modifiers

Rule = Callable[..., Any]

_REPLACEMENTS: Mapping[Rule, Rule] = {hints.sort_first: sorting.sort_first, modifiers.stacked: remembering.stacked}
_BUILT_IN = (hints.remove_item, job.restore)
"""These have no Python to translate. `memory` writes their code."""


class _Unoptimised(CPUCodeLibrary):
    """Collects IR. numba would also optimise and load it, which `backend` does once it knows the rules in force."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        pass


@cache
def translate() -> str:
    """A module in which only `play_many` is public."""
    library = _library()
    entry = _translated(job.play_many).mangled_name
    with global_compiler_lock:
        library.finalize()
    for function in library.get_defined_functions():
        function.linkage = llvm.Linkage.external if function.name == entry else llvm.Linkage.internal
    library.get_function(entry).name = job.play_many.__name__
    return str(library.get_llvm_str())


@cache
def _library() -> Any:
    """Also teaches numba to call the rules. That cannot be undone, so a translation that was interrupted goes on."""
    anything = types.VarArg(types.Any)
    for rule in _reachable(job.play_many, stream.roll, stream.below):
        infer_global(rule, types.Function(make_concrete_template(rule.__name__, rule, [signature_of(rule)])))
        lower_builtin(rule, anything)(partial(_call, rule))
    lower_builtin("Dice.pick", anything)(partial(_call, stream.below))
    lower_builtin("Dice.roll", anything)(  # A stream needs no label, and does not ask who rolls.
        lambda context, builder, typed, args: _call(stream.roll, context, builder, typed, [args[0], *args[3:]])
    )
    return _Unoptimised(cpu_target.target_context.codegen(), "rules")


def _call(rule: Rule, context: Any, builder: Any, _: Any, args: Any) -> Any:
    # A rule raises nothing, so the status that numba returns beside the result is not looked at.
    return context.call_internal_no_propagate(builder, _translated(rule), signature_of(rule), args)[1]


@cache
def _translated(rule: Rule) -> Any:
    """Adds the rule to the library, with all that it calls, and returns numba's description of the function."""
    context, flags, typed = cpu_target.target_context, compiler.Flags(), signature_of(rule)
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = flags.no_rewrites = True
    flags.nrt, flags.error_model = False, "numpy"
    seen = FunctionType(rule.__code__, rule.__globals__ | _globals_of(rule))
    return compiler.compile_extra(
        context.typing_context, context, seen, typed.args, typed.return_type, flags, {}, _library()
    ).fndesc


def _reachable(*rules: Rule) -> set[Rule]:
    found: set[Rule] = set()
    waiting = list(rules)
    while waiting:
        found.add(rule := waiting.pop())
        waiting += [callee for callee in _callees(rule) if callee not in found]
    return found


def _callees(rule: Rule) -> Iterator[Rule]:
    return (value for value in _globals_of(rule).values() if isfunction(value) and value not in _BUILT_IN)


def _globals_of(rule: Rule) -> dict[str, Any]:
    """The globals that it names, as numba is to see them."""
    named = {name: rule.__globals__[name] for name in rule.__code__.co_names if name in rule.__globals__}
    replacements = {old: new for old, new in _REPLACEMENTS.items() if new is not rule}
    return {name: replacements.get(v, v) if isfunction(v) else _as_number(v) for name, v in named.items()}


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
