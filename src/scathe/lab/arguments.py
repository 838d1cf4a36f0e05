"""Checks the arguments of the lab's functions. It does not import the simulator, so bad ones are refused quickly."""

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

_RANDOM_SEEDS = 1_000_000  # Few enough digits to type in again.
_MAX_COUNTS = {"fights": 10**10, "threads": 256}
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
    return tuple(encounter for given in encounters for encounter in as_day(given))


def seed_or_random(seed: int | None) -> int:
    """The given seed, or a random one if there is none."""
    if seed is None:
        return secrets.randbelow(_RANDOM_SEEDS)
    if not isinstance(seed, SupportsIndex):
        raise ScatheError(f"seed: {quoted(seed)} is not a whole number; give one such as 1")
    return int(seed)  # A numpy integer would overflow when the seed is mixed.


def as_count(name: str, count: float) -> int:
    """Checks a number of `fights` or `threads`. A whole float such as `1e6` is accepted."""
    if not (isinstance(count, SupportsFloat) and 0 < count <= _MAX_COUNTS[name] and count == int(count)):
        raise ScatheError(f"{name}: {quoted(count)} is not valid; use a whole number from 1 to {_MAX_COUNTS[name]:,}")
    return int(count)


def measure_for_kind(kind: str, day: Sequence[Encounter]) -> str | None:
    """The measure that marks a kind of fight, or `None` for a typical one."""
    if folded(kind) not in _KINDS_OF_FIGHT:
        raise unknown("kind of fight", kind, _KINDS_OF_FIGHT)
    if (measure := _KINDS_OF_FIGHT[folded(kind)]) and PARTY not in day[0].sides:
        raise ScatheError(f'a {folded(kind)} needs a party, and nobody has side = "party"; ask for a typical fight')
    return measure
