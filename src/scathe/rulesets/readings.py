"""How a ruleset read a stat block, wherever its owner might have meant something else."""

from collections.abc import Iterator, Sequence
from itertools import chain

from scathe.roster import phrases
from scathe.roster.attacks import Attack, Harm
from scathe.roster.combatant import Combatant
from scathe.roster.words import folded
from scathe.rules.tags import tags_of
from scathe.rulesets.attacks import attack_of
from scathe.rulesets.defenses import saves_of
from scathe.rulesets.ratings import damage_rank, soak_rating
from scathe.rulesets.ruleset import Ruleset
from scathe.rulesets.tracks import usual_hit_points


def conversions_of(ruleset: Ruleset, who: Combatant, enemies: Sequence[Combatant] = ()) -> Iterator[str]:
    """Each number that was converted or assumed. A missing save is listed only if one of `enemies` calls for it."""
    harms: tuple[Harm, ...] = (*(attack.restated(ruleset.is_pathfinder) for attack in who.attack), *who.power)
    for harm in harms:
        dice = harm.all_dice()
        if isinstance(harm, Attack) and not who.source and not attack_of(ruleset, harm).harms:
            yield f"{harm.name} has no damage, so it does nothing"
        elif ruleset.family == "soak" and dice.groups:
            yield f"{harm.name} {dice} is rating {soak_rating(harm)}"
        elif ruleset.family in ("mm3", "true20") and dice.groups and harm.damage_rank is None:
            yield f"{harm.name} {dice} is damage rank {damage_rank(harm)}"
        elif ruleset.family == "d20-hp" and isinstance(harm.damage, int):
            yield f"{harm.name} deals a flat {harm.damage} points; if that is a Soak rating, write it as dice"
    if ruleset.thresholds and who.hp is None and who.level is not None:
        yield f"hp is not given, so its thresholds come from the usual {usual_hit_points(who)} Hit Points"
    called_for = {power.save for enemy in enemies for power in enemy.power} if ruleset.rolls_damage else set()
    for save, bonus in saves_of(ruleset, who).items():
        if save in called_for and getattr(who, save) is None:
            yield f"{save} is not given, and is taken as {bonus:+}"


def not_modelled_of(ruleset: Ruleset, who: Combatant) -> list[str]:
    """What the stat block lists as not played, and what this ruleset cannot play of the rest."""
    left_out = list(who.not_modelled)
    if ruleset.is_pathfinder:
        for kind, amounts in (("weakness", who.weaknesses), ("resistance", who.resistances)):
            unlisted = [word for word in amounts if not tags_of([word]) and word not in " ".join(left_out).lower()]
            left_out += [f"{kind} to {word}" for word in unlisted]
        return left_out
    unplayed = _needing_pathfinder(who) | ({} if ruleset.rolls_damage else _needing_damage_rolls(who))
    return left_out + [name for name, is_present in unplayed.items() if is_present]


def _meanings(who: Combatant) -> list[phrases.Meaning]:
    """Of all of its phrases, but not of the names of its own abilities that stand among them."""
    names = {folded(power.name) for power in who.power} | {folded(affliction.name) for affliction in who.affliction}
    written = chain(
        who.modifiers,
        *(attack.on_hit + attack.on_critical for attack in who.attack),
        *(power.phrases() for power in who.power),
        *(stage for affliction in who.affliction for stage in affliction.stages),
    )
    return [phrases.parse_phrase(text).meaning for text in written if folded(text) not in names]


def _needing_pathfinder(who: Combatant) -> dict[str, object]:
    """What only Pathfinder's rules play, each with whether the stat block has it."""
    lingers = any(isinstance(meaning, phrases.Damage) and meaning.persistent for meaning in _meanings(who))
    return {
        "persistent damage": lingers or any(harm.persistent for harm in (*who.attack, *who.power)),
        "splash damage": any(attack.splash for attack in who.attack),
        "critical successes and failures": any(power.critical_success or power.critical_failure for power in who.power),
        "incapacitation": any("incapacitation" in power.traits for power in who.power),
        "needing to be commanded": who.companion_of,
    }


def _needing_damage_rolls(who: Combatant) -> dict[str, object]:
    """The same, for what is counted in points of damage."""
    meanings = _meanings(who)
    gives_temporary = any(isinstance(meaning, phrases.Healing) and meaning.temporary for meaning in meanings)
    return {
        "regeneration": who.regeneration,
        "fast healing": who.fast_healing,
        "sneak attack": who.sneak_attack,
        "Pack Attack": who.pack_attack,
        "temporary Hit Points": who.temp_hp or gives_temporary,
        "extra damage on Strikes": any(isinstance(meaning, phrases.ExtraDamage) for meaning in meanings),
        "reducing damage with a reaction": any(power.reduces for power in who.power),
    }
