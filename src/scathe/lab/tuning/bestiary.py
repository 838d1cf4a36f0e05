"""The creatures that encounters are drawn from: half to fit thresholds on, and half to judge them by."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from scathe import library
from scathe.errors import ScatheError
from scathe.importers import import_paths
from scathe.roster.combatant import Combatant


class Bestiary(NamedTuple):
    fitted: list[Combatant]
    held_out: list[Combatant]


def bestiary(paths: Sequence[Path] = ()) -> Bestiary:
    """The creatures in `paths`, or else the built-in ones, in two halves.

    They are dealt out in turn, by level and then by name. Versions of one creature, which differ only after a comma in
    the name, stay together.
    """
    built_in = (library.creature(role, level) for role in library.roles() for level in library.CREATURE_LEVELS)
    imported = import_paths(paths)
    families = defaultdict(list)
    for creature in imported.combatants if paths else built_in:
        if creature.level is not None and creature.ac and creature.hp and creature.attack and not creature.is_hero:
            families[creature.level, re.split("[,)]", creature.name)[0]].append(creature)
    if len(families) < 2:
        found = "".join(f"\n  {refusal}" for refusal in imported.refusals[:3])
        raise ScatheError(f"--creatures: there are no two Pathfinder creatures here; name a bestiary's folder{found}")
    dealt = [families[key] for key in sorted(families)]
    return Bestiary(*([member for family in dealt[first::2] for member in family] for first in (0, 1)))
