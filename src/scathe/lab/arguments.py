"""What the lab's functions accept for an encounter, a day and a seed."""

import secrets
from collections.abc import Sequence
from pathlib import Path

from scathe.encounters import Encounter, load_day, load_encounter
from scathe.errors import ScatheError

Encounters = Encounter | Sequence[Encounter] | str | Path
"""One encounter or a day of them, or the name of the file or example that holds it."""
_SHORT_ENOUGH_TO_TYPE = 1_000_000


def as_encounter(encounter: Encounter | str | Path) -> Encounter:
    return encounter if isinstance(encounter, Encounter) else load_encounter(encounter)


def as_day(encounters: Encounters) -> tuple[Encounter, ...]:
    if isinstance(encounters, str | Path):
        return load_day(encounters)
    if not encounters:
        raise ScatheError("there is no encounter to play; give at least one")
    return (encounters,) if isinstance(encounters, Encounter) else tuple(encounters)


def settled_seed(seed: int | None) -> int:
    return secrets.randbelow(_SHORT_ENOUGH_TO_TYPE) if seed is None else seed
