"""The rules' dataclasses laid out in flat memory, as their annotations say.

A record lies within its holder. But a frozen one is stored once and pointed to, as a tuple is, if it is large or if its
holder is mutable. All that must be reset for the next fight comes first in the image, so one short copy does that.
"""

import struct
from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass, is_dataclass
from enum import Enum, auto
from functools import cache
from operator import attrgetter
from threading import Lock
from typing import Any, NamedTuple, get_args, get_origin, get_type_hints

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from scathe.dice.stream import Bits
from scathe.rules.effects.definitions import Conditions
from scathe.rules.hints import Cache, Long, Scratch
from scathe.rules.tags import Tags

WORD = 8
_LARGEST_EMBEDDED = 8 * WORD
_PACKERS_KEPT = 2
_ADDRESS, _SEQUENCE = struct.Struct("q"), struct.Struct("qq")


class Kind(Enum):
    NUMBER = auto()
    LABEL = auto()
    """Text, which compiles to nothing."""
    SHARED = auto()
    OWNED = auto()
    SEQUENCE = auto()
    """An address, then a length."""


class Slot(NamedTuple):
    """How one value is stored."""

    kind: Kind
    size: int
    of: Any = None
    """The `struct` code of a number, the class of a record, or the annotation of a sequence's items."""


def is_frozen(record: Any) -> bool:
    return bool(record.__dataclass_params__.frozen)


@cache
def slot_of(annotation: Any, embedded: bool = False) -> Slot:
    if get_origin(annotation) in (list, tuple):
        return Slot(Kind.SEQUENCE, 2 * WORD, get_args(annotation)[0])
    if annotation is str:
        return Slot(Kind.LABEL, 0)
    if isinstance(annotation, type) and is_dataclass(annotation):
        if is_frozen(annotation) and not embedded:
            return Slot(Kind.SHARED, WORD, annotation)
        return Slot(Kind.OWNED, layout_of(annotation).size, annotation)
    code = {bool: "?", Tags: "q", Conditions: "q", Long: "q", Bits: "Q"}.get(annotation, "i")
    return Slot(Kind.NUMBER, struct.calcsize(code), code)


class Layout(NamedTuple):
    members: dict[str, tuple[int, Slot]]
    """Each field's offset and slot."""
    size: int


@cache
def layout_of(record: type) -> Layout:
    hints = get_type_hints(record, include_extras=True)
    slots = {name: slot_of(annotation, is_frozen(record)) for name, annotation in hints.items()}
    if is_frozen(record):
        slots |= {name: slot_of(hints[name]) for name, slot in slots.items() if slot.size > _LARGEST_EMBEDDED}
    members, offset = {}, 0
    for name in sorted(slots, key=lambda name: -min(slots[name].size, WORD)):  # Widest first, so none needs padding.
        members[name] = (offset, slots[name])
        offset += slots[name].size
    return Layout(members, _whole_words(offset))


def _whole_words(size: int) -> int:
    return -(-size // WORD) * WORD


@dataclass(frozen=True)
class Image:
    """A record and all that it reaches, with addresses counted from its own start."""

    words: NDArray[np.int64]
    pointers: NDArray[np.int64]
    """Which words are addresses."""
    mutable_words: int

    def loaded(self) -> NDArray[np.int64]:
        """A private copy whose addresses are real."""
        memory = self.words.copy()
        memory[self.pointers] += memory.ctypes.data
        return memory


def image_of(record: Any, lasting: Sequence[Any]) -> Image:
    """`lasting` are frozen records that it reaches, and that the next few images are likely to reach too."""
    packer = _packer_holding(tuple(lasting)).copy()
    packer.place([record], slot_of(record.__class__, True), frozen=False)
    mutable, frozen = packer.regions
    words = np.frombuffer(mutable + frozen, dtype=np.int64)
    holder, offset, target = np.frombuffer(packer.pointers, dtype=np.int64).reshape(-1, 3).T
    pointers = (holder * len(mutable) + offset) // WORD
    words[pointers] += target * len(mutable)
    return Image(words, pointers, len(mutable) // WORD)


class _Packing(NamedTuple):
    """How to store one class of record: all of its numbers in one step, and then each other field."""

    numbers: struct.Struct
    numbers_of: Callable[[Any], Sequence[int]]
    others: tuple[tuple[str, int, Slot], ...]


@cache
def _packing_of(record: type) -> _Packing:
    codes, names, others, end = "=", [], [], 0
    for name, (offset, slot) in layout_of(record).members.items():
        if slot.kind is Kind.NUMBER:
            codes, end = f"{codes}{offset - end}x{slot.of}", offset + slot.size
            names.append(name)
        elif slot.kind is not Kind.LABEL:
            others.append((name, offset, slot))
    numbers_of = attrgetter(*names) if len(names) > 1 else lambda value: [getattr(value, name) for name in names]
    return _Packing(struct.Struct(codes), numbers_of, tuple(others))


class _Packer:
    def __init__(self, lasting: tuple[Any, ...] = ()) -> None:
        self.regions = (bytearray(), bytearray())
        self.pointers = array("q")
        """Three numbers for each: the region that holds it, its offset there, and the region that it points into."""
        self._shared: dict[int, int] = {}
        self._lasting = lasting  # It keeps them alive, so that their `id`s are not reused.
        for record in lasting:
            self._shared[id(record)] = self.place([record], slot_of(record.__class__, True), frozen=True)

    def copy(self) -> "_Packer":
        copy = _Packer()
        copy.regions[True][:], copy.pointers, copy._shared = self.regions[True], self.pointers[:], self._shared.copy()
        return copy

    def place(self, items: Any, slot: Slot, frozen: bool) -> int:
        """Store the items one after another, and say where."""
        region = self.regions[frozen]
        start = len(region)
        region += bytes(_whole_words(slot.size * len(items)))
        if isinstance(items, Scratch | Cache):
            return start
        if slot.kind is Kind.NUMBER:
            struct.pack_into(f"{len(items)}{slot.of}", region, start, *items)
        else:
            for nth, item in enumerate(items):
                self._store(item, slot, frozen, start + nth * slot.size)
        return start

    def _store(self, value: Any, slot: Slot, frozen: bool, at: int) -> None:
        """Of a record or a sequence."""
        if slot.kind is not Kind.OWNED:
            self._point_to(value, slot, frozen, at)
            return
        numbers, numbers_of, others = _packing_of(slot.of)
        numbers.pack_into(self.regions[frozen], at, *numbers_of(value))
        for name, offset, member in others:
            if content := getattr(value, name):  # The memory starts as zeros.
                self._store(content, member, frozen, at + offset)

    def _point_to(self, value: Any, slot: Slot, frozen: bool, at: int) -> None:
        shared = type(value) is not list
        items = [value] if slot.kind is Kind.SHARED else value
        start = self._shared.get(id(value)) if shared else None
        if start is None:
            start = self._shared[id(value)] = self.place(items, slot_of(slot.of, True), shared)
        if slot.kind is Kind.SEQUENCE:
            _SEQUENCE.pack_into(self.regions[frozen], at, start, len(items))
        else:
            _ADDRESS.pack_into(self.regions[frozen], at, start)
        self.pointers.extend((frozen, at, shared))


@cached(LRUCache(_PACKERS_KEPT), key=lambda lasting: tuple(map(id, lasting)), lock=Lock())
def _packer_holding(lasting: tuple[Any, ...]) -> _Packer:
    return _Packer(lasting)
