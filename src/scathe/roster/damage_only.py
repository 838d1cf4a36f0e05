"""A stat block cut down to damage and healing, for the tactic `abilities = "damage"`."""

from collections.abc import Iterable

from scathe.roster.combatant import Combatant
from scathe.roster.phrases import Damage, DamageShare, Healing, parse_phrase
from scathe.roster.powers import DEGREES, Power
from scathe.roster.words import folded


def damage_only(combatant: Combatant) -> Combatant:
    """Without reactions, auras, afflictions, or anything that gives a condition or a modifier."""
    own_names = {folded(power.name) for power in combatant.power} | {
        folded(affliction.name) for affliction in combatant.affliction
    }

    def harms_or_heals(phrase: str) -> bool:
        meaning = None if folded(phrase) in own_names else parse_phrase(phrase).meaning
        return isinstance(meaning, DamageShare | Healing) or (isinstance(meaning, Damage) and not meaning.each_turn)

    def kept(phrases: Iterable[str]) -> tuple[str, ...]:
        return tuple(filter(harms_or_heals, phrases))

    def cut_down(power: Power) -> Power:
        lists = {key: kept(phrases) for key in ("effects", *DEGREES) if (phrases := getattr(power, key))}
        return power.model_copy(update=lists)

    riders = {folded(name) for attack in combatant.attack for name in (*attack.on_hit, *attack.on_critical)}
    powers = (cut_down(power) for power in combatant.power if not (power.trigger or folded(power.name) in riders))
    attacks = (
        attack.model_copy(update={"on_hit": kept(attack.on_hit), "on_critical": kept(attack.on_critical)})
        for attack in combatant.attack
    )
    changes = {"attack": tuple(attacks), "power": tuple(filter(_still_does_something, powers))}
    return combatant.model_copy(update=changes | {"affliction": (), "features": (), "reactions": ()})


def _still_does_something(power: Power) -> bool:
    return bool(power.deals_damage or power.heal is not None or power.strikes or any(power.phrases()))
