"""Lists the conversions and omissions that a ruleset made in reading a stat block."""

from collections.abc import Iterator, Sequence
from itertools import chain

from scathe.roster import phrases
from scathe.roster.attacks import Attack, Harm
from scathe.roster.combatant import Combatant
from scathe.roster.words import folded
from scathe.rules.tags import tags_of
from scathe.rulesets.attack_builder import attack_of
from scathe.rulesets.defenses import saves_of
from scathe.rulesets.ratings import damage_rank, soak_rating
from scathe.rulesets.ruleset import Ruleset
from scathe.rulesets.tracks import usual_hit_points


def conversions_of(ruleset: Ruleset, combatant: Combatant, enemies: Sequence[Combatant] = ()) -> Iterator[str]:
    """Each number that was converted or assumed. A missing save is listed only if one of `enemies` calls for it."""
    harms: tuple[Harm, ...] = (
        *(attack.restated(ruleset.is_pathfinder) for attack in combatant.attack),
        *combatant.power,
    )
    for harm in harms:
        dice = harm.all_dice()
        if isinstance(harm, Attack) and not combatant.source and not attack_of(ruleset, harm).harms:
            yield f"{harm.name} has no damage, so it does nothing"
        elif ruleset.family == "soak" and dice.groups:
            yield f"{harm.name} {dice} is rating {soak_rating(harm)}"
        elif ruleset.family in ("mm3", "true20") and dice.groups and harm.damage_rank is None:
            yield f"{harm.name} {dice} is damage rank {damage_rank(harm)}"
        elif ruleset.family == "d20-hp" and isinstance(harm.damage, int):
            yield f"{harm.name} deals a flat {harm.damage} points; if that is a Soak rating, write it as dice"
    if ruleset.thresholds and combatant.hp is None and combatant.level is not None:
        yield f"hp is not given, so its thresholds come from the usual {usual_hit_points(combatant)} Hit Points"
    called_for = {power.save for enemy in enemies for power in enemy.power} if ruleset.rolls_damage else set()
    for save, bonus in saves_of(ruleset, combatant).items():
        if save in called_for and getattr(combatant, save) is None:
            yield f"{save} is not given, and is taken as {bonus:+}"


def not_modelled_of(ruleset: Ruleset, combatant: Combatant) -> list[str]:
    """What the stat block lists as not modelled, followed by its features that this ruleset cannot play."""
    left_out = list(combatant.not_modelled)
    if ruleset.is_pathfinder:
        for kind, amounts in (("weakness", combatant.weaknesses), ("resistance", combatant.resistances)):
            unlisted = [word for word in amounts if not tags_of([word]) and word not in " ".join(left_out).lower()]
            left_out += [f"{kind} to {word}" for word in unlisted]
        return left_out
    unplayed = _needing_pathfinder(combatant) | ({} if ruleset.rolls_damage else _needing_damage_rolls(combatant))
    return left_out + [name for name, is_present in unplayed.items() if is_present]


def _meanings(combatant: Combatant) -> list[phrases.Meaning]:
    """The meaning of every phrase in the stat block, skipping entries that only name one of its own abilities."""
    names = {folded(power.name) for power in combatant.power} | {
        folded(affliction.name) for affliction in combatant.affliction
    }
    written = chain(
        combatant.modifiers,
        *(attack.on_hit + attack.on_critical for attack in combatant.attack),
        *(power.phrases() for power in combatant.power),
        *(stage for affliction in combatant.affliction for stage in affliction.stages),
    )
    return [phrases.parse_phrase(text).meaning for text in written if folded(text) not in names]


def _needing_pathfinder(combatant: Combatant) -> dict[str, object]:
    """The features that only Pathfinder's rules play, each with whether the stat block has it."""
    lingers = any(isinstance(meaning, phrases.Damage) and meaning.persistent for meaning in _meanings(combatant))
    return {
        "persistent damage": lingers or any(harm.persistent for harm in (*combatant.attack, *combatant.power)),
        "splash damage": any(attack.splash for attack in combatant.attack),
        "critical successes and failures": any(
            power.critical_success or power.critical_failure for power in combatant.power
        ),
        "incapacitation": any("incapacitation" in power.traits for power in combatant.power),
        "needing to be commanded": combatant.companion_of,
    }


def _needing_damage_rolls(combatant: Combatant) -> dict[str, object]:
    """The features that need rolled damage, each with whether the stat block has it."""
    meanings = _meanings(combatant)
    gives_temporary = any(isinstance(meaning, phrases.Healing) and meaning.temporary for meaning in meanings)
    return {
        "regeneration": combatant.regeneration,
        "fast healing": combatant.fast_healing,
        "sneak attack": combatant.sneak_attack,
        "Pack Attack": combatant.pack_attack,
        "temporary Hit Points": combatant.temp_hp or gives_temporary,
        "extra damage on Strikes": any(isinstance(meaning, phrases.ExtraDamage) for meaning in meanings),
        "reducing damage with a reaction": any(power.reduces for power in combatant.power),
    }
