"""What the lab's functions accept. It needs no simulator, so a command can refuse before that is compiled."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import SupportsFloat, SupportsIndex

from scathe.encounters import Encounter, load_day, load_encounter
from scathe.errors import ScatheError, quoted, unknown
from scathe.roster.combatant import PARTY
from scathe.roster.words import folded

OneEncounter = Encounter | str | Path
"""An encounter, or the name of the file or example that holds it."""
Encounters = OneEncounter | Sequence[OneEncounter]
"""One encounter or a day of them."""

_SHORT_ENOUGH_TO_TYPE = 1_000_000
_MOST = {"fights": 10**10, "threads": 256}
_KINDS_OF_FIGHT = {"typical": None, "wipe": "wipe", "death": "any_hero_dies"}


def as_encounter(encounter: OneEncounter) -> Encounter:
    if isinstance(encounter, str | Path):
        return load_encounter(encounter)
    if not isinstance(encounter, Encounter):
        raise ScatheError(f"{quoted(encounter)} is not an encounter; name a file, or make one with read_encounter")
    return encounter


def as_day(encounters: Encounters) -> tuple[Encounter, ...]:
    if isinstance(encounters, str | Path):
        return load_day(encounters)
    if not encounters:
        raise ScatheError("there is no encounter to play; give at least one")
    if isinstance(encounters, Encounter | Mapping) or not isinstance(encounters, Iterable):
        return (as_encounter(encounters),)
    return tuple(each for given in encounters for each in as_day(given))


def settled_seed(seed: int | None) -> int:
    if seed is None:
        return secrets.randbelow(_SHORT_ENOUGH_TO_TYPE)
    if not isinstance(seed, SupportsIndex):
        raise ScatheError(f"seed: {quoted(seed)} will not do; give a whole number")
    return int(seed)  # numpy's own would overflow.


def as_count(name: str, count: float) -> int:
    """Of `fights` or of `threads`. `1e6` will do."""
    if not (isinstance(count, SupportsFloat) and 0 < count <= _MOST[name] and count == int(count)):
        raise ScatheError(f"{name}: {quoted(count)} will not do; use a whole number from 1 to {_MOST[name]:,}")
    return int(count)


def mark_of(kind: str, day: Sequence[Encounter]) -> str | None:
    """The measure that marks a kind of fight, or `None` for a typical one."""
    if folded(kind) not in _KINDS_OF_FIGHT:
        raise unknown("kind of fight", kind, _KINDS_OF_FIGHT)
    if (measure := _KINDS_OF_FIGHT[folded(kind)]) and PARTY not in day[0].sides:
        raise ScatheError(f'a {folded(kind)} befalls the party, and nobody has side = "party"; ask for a typical fight')
    return measure
