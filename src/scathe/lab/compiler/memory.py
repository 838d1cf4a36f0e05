"""Teaching numba to use the records and sequences of `layout` as Python does the dataclasses, lists and tuples.

No index is checked. The rules stay within their sequences, as the tests show by playing the same fights in Python.
"""

import operator
from contextlib import nullcontext
from typing import Any, NamedTuple

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.core.typeconv import Conversion
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_getattr, infer_global, signature
from numba.extending import (
    lower_builtin,
    lower_cast,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
)

from scathe.lab.compiler.features import FEATURES, name_of
from scathe.lab.compiler.job import restore
from scathe.lab.compiler.layout import WORD, Kind, Slot, is_frozen, layout_of, slot_of
from scathe.rules.hints import remove_item
from scathe.rules.state import Effect, State

_ASSIGNED_WHOLE = State
"""The one record that a rule replaces with another, lists and all."""
_REPOINTED = (State, Effect)
"""The records whose pointers a rule can change."""
_BYTE, _LONG = ir.IntType(8), ir.IntType(64)
_ADDRESS = _BYTE.as_pointer()


class RecordType(types.Type):
    """The address of a record."""

    def __init__(self, record: type) -> None:
        self.record = record
        super().__init__(record.__name__)


class LabelType(types.Type):
    """Any text at all, of which nothing is kept."""

    def can_convert_from(self, _: Any, other: Any) -> Any:
        return Conversion.safe if types.unliteral(other) == types.unicode_type else None


class SequenceType(types.IterableType):
    def __init__(self, item: Any) -> None:
        self.item = slot_of(item, True)
        super().__init__(f"sequence of {getattr(item, '__name__', item)}")

    @property
    def iterator_type(self) -> Any:
        return CursorType(self)


class CursorType(types.SimpleIteratorType):
    def __init__(self, sequence: SequenceType) -> None:
        self.item = sequence.item
        super().__init__(f"cursor in {sequence.name}", type_of(sequence.item))


register_model(RecordType)(models.OpaqueModel)
register_model(LabelType)(models.OpaqueModel)
lower_cast(types.Any, LabelType)(lambda context, *_: context.get_dummy_value())


@register_model(SequenceType)
class _SequenceModel(models.StructModel):
    def __init__(self, manager: Any, of: Any) -> None:
        super().__init__(manager, of, [("items", types.voidptr), ("length", types.int64)])


@register_model(CursorType)
class _CursorModel(models.StructModel):
    def __init__(self, manager: Any, of: Any) -> None:
        members = [("items", types.voidptr), ("length", types.int64), ("index", types.EphemeralPointer(types.int64))]
        super().__init__(manager, of, members)


def type_of(slot: Slot) -> Any:
    match slot.kind:
        case Kind.NUMBER:
            return {"?": types.boolean, "Q": types.uint64}.get(slot.of, types.int64)
        case Kind.LABEL:
            return LabelType("label")
        case Kind.SEQUENCE:
            return SequenceType(slot.of)
    return RecordType(slot.of)


class _Place(NamedTuple):
    """A field or an item, in the code being built."""

    address: Any
    slot: Slot
    name: str
    fixed: bool = False
    """No rule ever changes it."""


def _described(access: Any, place: _Place) -> Any:
    """Tell LLVM that one field is never another, so that it can keep them in registers."""
    module = access.module
    kind = module.add_metadata([place.name, module.add_metadata(["scathe"]), _LONG(0)])
    access.set_metadata("tbaa", module.add_metadata([kind, kind, _LONG(0)]))
    return access


def _load(context: Any, builder: Any, place: _Place) -> Any:
    def read(of: Any, offset: int = 0) -> Any:
        address = _offset(builder, place.address, _LONG(offset))
        return _described(builder.load(builder.bitcast(address, of.as_pointer())), place)

    match place.slot.kind:
        case Kind.LABEL:
            return context.get_dummy_value()
        case Kind.OWNED:
            return place.address
        case Kind.SHARED:
            return read(_ADDRESS)
        case Kind.SEQUENCE:
            return cgutils.make_anonymous_struct(builder, [read(_ADDRESS), read(_LONG, WORD)])
    number = read(ir.IntType(8 * place.slot.size))
    if place.slot.of != "?":
        return builder.sext(number, _LONG)
    number.set_metadata("range", builder.module.add_metadata([_BYTE(0), _BYTE(2)]))  # Which spares a mask.
    return cgutils.is_true(builder, number)


def _store(context: Any, builder: Any, place: _Place, value: Any, of: Any) -> None:
    slot = place.slot
    value = context.cast(builder, value, of, type_of(slot))
    if slot.kind is Kind.OWNED and slot.of is _ASSIGNED_WHOLE:
        cgutils.raw_memcpy(builder, place.address, value, _LONG(slot.size), 1)
    elif slot.kind is Kind.LABEL:
        return
    elif slot.kind is Kind.SHARED and not place.fixed:
        _described(builder.store(value, builder.bitcast(place.address, _ADDRESS.as_pointer())), place)
    elif slot.kind is Kind.NUMBER and not place.fixed:
        stored = ir.IntType(8 * slot.size)
        number = builder.zext(value, stored) if slot.of == "?" else builder.trunc(value, stored)
        _described(builder.store(number, builder.bitcast(place.address, stored.as_pointer())), place)
    else:
        raise TypeError(f"a compiled rule cannot assign to {place.name}")


def _offset(builder: Any, address: Any, size: Any) -> Any:
    return builder.gep(address, [size], inbounds=True)


def _field(builder: Any, of: RecordType, record: Any, name: str) -> _Place:
    offset, slot = layout_of(of.record).members[name]
    fixed = is_frozen(of.record) or (slot.kind in (Kind.SHARED, Kind.SEQUENCE) and of.record not in _REPOINTED)
    return _Place(_offset(builder, record, _LONG(offset)), slot, name_of(of.record, name), fixed)


def _item(builder: Any, of: Any, sequence: Any, index: Any) -> _Place:
    address = _offset(builder, builder.extract_value(sequence, 0), builder.mul(index, _LONG(of.item.size)))
    return _Place(address, of.item, "item")


@infer_getattr
class Fields(AttributeTemplate):
    key = RecordType

    def generic_resolve(self, of: RecordType, name: str) -> Any:
        member = layout_of(of.record).members.get(name)
        return member and type_of(member[1])


@lower_getattr_generic(RecordType)
def _get_field(context: Any, builder: Any, of: RecordType, record: Any, name: str) -> Any:
    place = _field(builder, of, record, name)
    stored = _load(context, builder, place)
    return _unless_known(builder, place, stored) if place.name in FEATURES else stored


def _feature(builder: Any, name: str) -> tuple[Any, Any]:
    """Whether it is known, and if so its value or length. `backend` defines its constant, which is negative if not."""
    constant = builder.load(builder.module.globals.get(name) or ir.GlobalVariable(builder.module, _LONG, name))
    return builder.icmp_signed(">=", constant, _LONG(0)), constant


def _unless_known(builder: Any, place: _Place, stored: Any) -> Any:
    is_known, known = _feature(builder, place.name)
    if place.slot.kind is Kind.SEQUENCE:
        return builder.select(is_known, builder.insert_value(stored, known, 1), stored)
    return builder.select(is_known, builder.trunc(known, stored.type), stored)


@lower_setattr_generic(RecordType)
def _set_field(context: Any, builder: Any, call: Any, args: Any, name: str) -> None:
    place = _field(builder, call.args[0], args[0], name)
    with builder.if_then(builder.not_(_feature(builder, place.name)[0])) if place.name in FEATURES else nullcontext():
        _store(context, builder, place, args[1], call.args[1])


@infer_global(len)
@infer_global(operator.getitem)
@infer_global(operator.setitem)
class _SequenceOperations(AbstractTemplate):
    def generic(self, args: Any, _: Any) -> Any:
        if not isinstance(args[0], SequenceType):
            return None
        item = type_of(args[0].item)
        return signature((types.int64, item, types.none)[len(args) - 1], *(args[0], types.int64, item)[: len(args)])


@lower_builtin(len, SequenceType)
def _length(context: Any, builder: Any, call: Any, args: Any) -> Any:
    return builder.extract_value(args[0], 1)


@lower_builtin(operator.getitem, SequenceType, types.int64)
def _get_item(context: Any, builder: Any, call: Any, args: Any) -> Any:
    return _load(context, builder, _item(builder, call.args[0], *args))


@lower_builtin(operator.setitem, SequenceType, types.int64, types.Any)
def _set_item(context: Any, builder: Any, call: Any, args: Any) -> Any:
    _store(context, builder, _item(builder, call.args[0], *args[:2]), args[2], call.args[2])
    return context.get_dummy_value()


@lower_builtin("getiter", SequenceType)
def _first(context: Any, builder: Any, call: Any, args: Any) -> Any:
    index = cgutils.alloca_once_value(builder, _LONG(0))
    return cgutils.make_anonymous_struct(builder, [*cgutils.unpack_tuple(builder, args[0], 2), index])


@lower_builtin("iternext", CursorType)
@iternext_impl(RefType.BORROWED)
def _next(context: Any, builder: Any, call: Any, args: Any, result: Any) -> None:
    counter = builder.extract_value(args[0], 2)
    index = builder.load(counter)
    more = builder.icmp_signed("<", index, builder.extract_value(args[0], 1))
    result.set_valid(more)
    with builder.if_then(more):
        result.yield_(_load(context, builder, _item(builder, call.args[0], args[0], index)))
        builder.store(builder.add(index, _LONG(1)), counter)


@infer_global(remove_item)
class _RemoveItem(AbstractTemplate):
    def generic(self, args: Any, _: Any) -> Any:
        return signature(types.none, args[0], types.int64, types.int64)


@lower_builtin(remove_item, SequenceType, types.int64, types.int64)
def _remove_item(context: Any, builder: Any, call: Any, args: Any) -> Any:
    sequence, index, count = args
    following = builder.add(index, _LONG(1))
    to, source = (_item(builder, call.args[0], sequence, position).address for position in (index, following))
    cgutils.raw_memmove(builder, to, source, builder.sub(count, following), call.args[0].item.size)
    return context.get_dummy_value()


@infer_global(restore)
class _Restore(AbstractTemplate):
    def generic(self, args: Any, _: Any) -> Any:
        return signature(types.none, *args)


@lower_builtin(restore, RecordType, RecordType, types.int64)
def _restore(context: Any, builder: Any, call: Any, args: Any) -> Any:
    cgutils.raw_memcpy(builder, *args, 1)
    return context.get_dummy_value()
