"""Soak's numbers for a Pathfinder stat block."""

from scathe.dice.notation import DiceSum, parse_dice
from scathe.library.templates import Keys
from scathe.roster.attacks import Attack
from scathe.roster.combatant import Combatant

_TRAINING = 2
"""What Pathfinder adds for being trained. Soak's Defense leaves it out, so Soak's attacks must do so too."""


def for_soak_too(combatant: Combatant) -> Combatant:
    """The combatant with Soak's keys added, and a note on each.

    It is unchanged if it has those keys already, or if it lacks the AC or the level that they come from.
    """
    if {"defense", "armor"} & combatant.model_fields_set or combatant.ac is None or combatant.level is None:
        return combatant
    level, ac, dexterity = combatant.level, combatant.ac, combatant.dexterity
    defense = min(10 + dexterity + level, ac)
    hardiness = max(level, 0) // 2
    armor = ac - defense + hardiness
    notes = [
        f"Soak: Defense {defense} is 10 + Dexterity {dexterity} + level {level}, and at most the AC of {ac}.",
        f"Soak: armor {armor} is the other {ac - defense} of the AC, + {hardiness} (half the level) for Hit Points.",
    ]
    taken_out = f"the +{_TRAINING} for training"
    if "strength" in combatant.model_fields_set:
        taken_out = f"Strength or {taken_out}"
    attacks = []
    for attack in combatant.attack:
        restated = _restated(attack, combatant)
        attacks.append(attack.changed(soak=restated))
        damage = f" for {restated['damage']}" if "damage" in restated else ""
        notes.append(f"Soak: {attack.name} is {restated['bonus']:+}{damage}, without {taken_out}.")
    keys = {
        "defense": defense,
        "armor": armor,
        "attack": tuple(attacks),
        "conversions": (*combatant.conversions, *notes),
    }
    return combatant.model_copy(update=keys)


def _restated(attack: Attack, combatant: Combatant) -> Keys:
    """Dexterity takes Strength's place in the attack. The damage is its dice alone, since Soak adds Strength."""
    keys: Keys = {"bonus": attack.bonus - _TRAINING}
    if "strength" not in combatant.model_fields_set:
        return keys
    is_finesse = "finesse" in attack.traits and combatant.dexterity > combatant.strength
    if not is_finesse and (not attack.is_ranged or "brutal" in attack.traits):
        keys["bonus"] += combatant.dexterity - combatant.strength
    if attack.damage is not None and (groups := parse_dice(attack.damage).groups):
        keys["damage"] = str(DiceSum(groups))
    return keys
