"""What the lab's functions accept for an encounter, a day and a seed."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import SupportsIndex

from scathe.encounters import Encounter, load_day, load_encounter
from scathe.errors import ScatheError, quoted

OneEncounter = Encounter | str | Path
"""An encounter, or the name of the file or example that holds it."""
Encounters = OneEncounter | Sequence[OneEncounter]
"""One encounter or a day of them."""

_SHORT_ENOUGH_TO_TYPE = 1_000_000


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
