"""Joins an animal or construct companion to its hero. Foundry exports the two as files that do not name each other."""

import re
from collections.abc import Sequence

from scathe.roster.combatant import Combatant

NO_MASTER = "Waiting for a command (import it with its master, or give it companion_of)"
"""The note on a companion that has not been joined to a hero."""
_FEATS_THAT_GIVE = {
    "animal": re.compile(r"animal companion|beastmaster dedication|faithful steed|steed ally", re.IGNORECASE),
    "construct": re.compile(r"construct (?:companion|innovation)|prototype companion", re.IGNORECASE),
}


def with_companions_joined(combatants: Sequence[Combatant]) -> list[Combatant]:
    """A companion is joined to a hero only if exactly one hero of its level has a feat that gives its kind."""
    masters: dict[tuple[str, int | None], list[str]] = {}
    for hero in combatants:
        if hero.is_hero and "minion" not in hero.traits:
            names = "; ".join(ability.name for ability in hero.abilities)
            for kind, feats in _FEATS_THAT_GIVE.items():
                if feats.search(names):
                    masters.setdefault((kind, hero.level), []).append(hero.name)
    return [
        _joined(combatant, masters) if NO_MASTER in combatant.not_modelled else combatant for combatant in combatants
    ]


def _joined(companion: Combatant, masters: dict[tuple[str, int | None], list[str]]) -> Combatant:
    kind = "construct" if "construct" in companion.traits else "animal"
    names = [companion.companion_of] if companion.companion_of else masters.get((kind, companion.level), [])
    if len(names) != 1:
        return companion
    notes = [note for note in companion.not_modelled if note != NO_MASTER]
    return companion.changed(companion_of=names[0], not_modelled=notes)
