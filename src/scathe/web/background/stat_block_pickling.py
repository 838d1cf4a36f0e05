"""Pickles each stat block once, however many forecasts it is sent to a worker for.

Pickling forty large ones holds up the server for longer than drawing a page does, and they never change.
"""

import pickle
import threading
from collections.abc import Callable
from functools import lru_cache

from cachetools import LRUCache, cached

from scathe.roster.combatant import Combatant
from scathe.rules.stats import Stats

_MAX_KEPT = 2_048


@cached(LRUCache(_MAX_KEPT), key=id, lock=threading.Lock())
def _pickled(stat_block: object) -> tuple[bytes, object]:
    """The stat block is kept with its bytes, so that no other object can be given its id."""
    return pickle.dumps(stat_block), stat_block


@lru_cache(maxsize=_MAX_KEPT)
def _unpickled(pickled: bytes) -> object:
    return pickle.loads(pickled)


def _reduce(stat_block: object) -> tuple[Callable[[bytes], object], tuple[bytes]]:
    pickled, _ = _pickled(stat_block)
    return _unpickled, (pickled,)


REDUCERS = {Combatant: _reduce, Stats: _reduce}
