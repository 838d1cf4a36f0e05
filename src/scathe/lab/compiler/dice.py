"""Teaching numba what `Dice` are: a `Stream`, whose methods compile to nothing unless they roll."""

from collections.abc import Callable
from functools import cache
from typing import Any, get_type_hints

from numba import types
from numba.core.typing.templates import AbstractTemplate, infer_getattr, signature
from numba.extending import lower_builtin

from scathe.dice.stream import Stream
from scathe.lab.compiler.layout import slot_of
from scathe.lab.compiler.memory import Fields, RecordType, type_of
from scathe.rules.dice import Dice

_DICE = RecordType(Stream)
_PASSES_ON = {"term": 2, "total": 2, "result": 2, "choose": 3, "note": 0, "note_about": 0}
"""The methods of `Dice` that roll nothing, each with the place of the argument that it gives back."""


@cache
def signature_of(rule: Callable[..., Any]) -> Any:
    """Its annotations as numba's types."""

    def typed(annotation: Any) -> Any:
        special = {Dice: _DICE, type(None): types.none}
        return special[annotation] if annotation in special else type_of(slot_of(annotation))

    hints = {name: typed(annotation) for name, annotation in get_type_hints(rule, include_extras=True).items()}
    return signature(hints.pop("return"), *hints.values())


def _method(name: str) -> Any:
    wanted = signature_of(getattr(Dice, name))

    class Method(AbstractTemplate):
        key = f"Dice.{name}"

        def generic(self, args: Any, _: Any) -> Any:
            return signature(wanted.return_type, *wanted.args, recvr=_DICE)

    if name in _PASSES_ON:
        place = _PASSES_ON[name]
        lower_builtin(Method.key, types.VarArg(types.Any))(
            lambda context, builder, _, args: args[place] if place else context.get_dummy_value()
        )
    return types.BoundFunction(Method, _DICE)


_METHODS = {name: _method(name) for name in (*_PASSES_ON, "roll", "pick", "one_offs")}


@lower_builtin("Dice.one_offs", types.VarArg(types.Any))
def _no_one_offs(context: Any, builder: Any, call: Any, args: Any) -> Any:
    return context.get_constant_null(call.return_type)


@infer_getattr
class _DiceMethods(Fields):
    key = _DICE

    def generic_resolve(self, of: RecordType, name: str) -> Any:
        return _METHODS.get(name) or super().generic_resolve(of, name)
