"""Finds the kernel for a day, which is the machine code that plays it, and compiles it if it is not on disk."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from threading import Lock
from typing import Any

import numpy as np

from scathe.encounters import load_encounter
from scathe.lab.compiler import backend, profiling
from scathe.lab.compiler.backend import Kernel
from scathe.lab.compiler.cache import cached
from scathe.lab.compiler.features import features_of
from scathe.lab.compiler.player import Player, image_of_day
from scathe.lab.simulation.samples import sample_days
from scathe.lab.simulation.setup import deploy
from scathe.rules.battle.battle_state import Day

_SAMPLE_FIGHTS = 200

_kernels: dict[str, Kernel] = {}
_listeners: list[Callable[[], object]] = []
_finding = Lock()


def kernel_for(day: Day) -> Kernel:
    features = features_of(day)
    name = hashlib.sha256(json.dumps(features).encode()).hexdigest()[:16]

    def compiled() -> bytes:
        for listener in _listeners:
            listener()
        profiled = _profiled()
        return backend.optimised(profiling.guided(profiled["ir"], profiled["rates"][_kind_of(day)]), features)

    with _finding:
        if name not in _kernels:
            _kernels[name] = Kernel(cached(name, compiled))
        return _kernels[name]


def load_kernel() -> None:
    """Have ready the kernel that most fights at a table need, which is for Pathfinder's rules with abilities."""
    kernel_for(deploy([load_encounter("crypt")]))


@contextmanager
def announcing_compiles(listener: Callable[[], object]) -> Iterator[None]:
    """`listener` is called whenever a kernel is not on disk, so that there will be a wait."""
    _listeners.append(listener)
    try:
        yield
    finally:
        _listeners.remove(listener)


def _kind_of(day: Day) -> str:
    """Days of one kind spend their time in much the same places."""
    rules = day.battles[0].fight.rules
    if rules.abilities:
        return "abilities"
    return "wounds" if rules.effects else "Pathfinder's Strikes" if rules.pathfinder else "other Strikes"


@cache
def _profiled() -> Any:
    """The IR from which every kernel is made, and how often each kind of sample fight reaches each place in it."""
    return json.loads(cached("profile", _translate_and_profile))


def _translate_and_profile() -> bytes:
    from scathe.lab.compiler.frontend import translate  # Only this step waits for numba.

    ir = backend.tidied(translate())
    kernel = Kernel(backend.unoptimised(profiling.instrumented(ir)))
    counts = np.frombuffer(kernel.numbers(profiling.COUNTS, profiling.count_of_counts(ir)), dtype=np.int64)
    rates = defaultdict(list)
    for day in sample_days():
        counts[:] = 0
        outcomes = Player(kernel, image_of_day(day)).play(0, 1, _SAMPLE_FIGHTS)
        rates[_kind_of(day)].append(counts / (outcomes["attacks"] + outcomes["other_checks"]).sum())
    return json.dumps({"ir": ir, "rates": {kind: np.mean(rates[kind], axis=0).tolist() for kind in rates}}).encode()
