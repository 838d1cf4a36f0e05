"""What a stat block lets the narration assume of a combatant's body. In doubt it assumes less."""

from scathe.roster.combatant import Combatant
from scathe.roster.words import word
from scathe.table.narration.phrasebook import Body, kind_of_weapon

_BLOODLESS = {
    *("construct", "golem", "statue", "hazard", "elemental", "ooze", "slime", "jelly", "pudding", "swarm"),
    *("plant", "fungus", "undead", "skeleton", "skeletal", "zombie", "incorporeal", "ghost", "wraith"),
}
_BEASTS = {"animal", "awakened-animal", "beast", "dragon", "aberration", "vermin"}
_PEOPLE = {"humanoid", "giant"}
_HELD_WEAPONS = {"point", "edge", "weight", "missile"}


def body_of(combatant: Combatant) -> Body:
    traits = set(combatant.traits)
    if traits & _BLOODLESS or "bleed" in combatant.immunities:
        return Body.ANY
    if traits & _BEASTS:
        return Body.FLESH
    if traits & _PEOPLE or combatant.is_hero or combatant.class_:
        return Body.PERSON
    # A stat block that was typed in seldom has traits, so its name and its attacks have to tell.
    if _BLOODLESS.intersection(word(combatant.name).split("-")):
        return Body.ANY
    kinds = {kind_of_weapon(each.name) for each in combatant.attack}
    if kinds & {"teeth", "body"}:
        return Body.FLESH
    return Body.PERSON if kinds & _HELD_WEAPONS else Body.ANY
