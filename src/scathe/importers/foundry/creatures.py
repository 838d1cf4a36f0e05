"""Foundry's creatures and hazards, whose files hold their totals."""

import re

from scathe.importers.draft import Draft
from scathe.importers.foundry.actor import SAVES, Actor, Item
from scathe.importers.foundry.elements import Elements, add_defenses
from scathe.importers.foundry.markup import plain_text
from scathe.importers.foundry.spellcasting import add_spells
from scathe.importers.loose import Table, at, table, tables, text, texts, whole
from scathe.importers.prose.damage import Part, part, parts_and_effects

ATTRIBUTES = {"strength": "str", "dexterity": "dex", "constitution": "con"}


def stored_totals(actor: Actor) -> Table:
    system = actor.system
    return {
        "level": actor.level,
        "perception": whole(system, "perception.mod", "attributes.perception"),
        "ac": whole(system, "attributes.ac"),
        "hp": whole(system, "attributes.hp.max") or None,
        **{key: whole(system, f"abilities.{short}.mod") for key, short in ATTRIBUTES.items()},
        **{save: whole(system, f"saves.{save}") for save in SAVES},
        "hardness": whole(system, "attributes.hardness") or None,
    }


def read_creature(actor: Actor) -> Table:
    draft, elements = _begin(actor, "Foundry creature")
    draft.keys["medicine"] = whole(actor.system, "skills.medicine.base")
    draft.keys["adjust"] = text(actor.system, "attributes.adjustment") or None
    _add_healing(draft, actor, elements)
    if not draft.attacks:
        _add_improvised_strikes(draft, actor, elements)
    for item in actor.of_type("action"):
        in_fights = text(item.system, "category", "actionCategory") != "interaction"
        draft.add_ability(item.name, description(item), _actions(item), item.traits, in_fights)
    add_shield(draft, actor, draft.has_ability("shield block"))
    add_spells(draft, actor, lambda entry: (whole(entry.system, "spelldc.dc"), whole(entry.system, "spelldc.value")))
    return draft.table()


def read_hazard(actor: Actor) -> Table:
    draft, _ = _begin(actor, "Foundry hazard")
    # A hazard's sheet holds 0 for a number that it lacks, and a default AC where it cannot be hurt.
    draft.keys |= {key: draft.keys[key] or None for key in ("ac", *SAVES)}
    if at(actor.system, "attributes.hasHealth") is False:
        draft.keys |= {"ac": None, "hp": None}
    draft.keys["initiative"] = whole(actor.system, "attributes.stealth")
    details = {
        key: plain_text(text(actor.system, f"details.{key}")) for key in ("description", "disable", "routine", "reset")
    }
    for name, wording in details.items():
        if wording:
            draft.keep_text(name, wording)
    draft.add_hazard_routine(details["routine"])
    for item in actor.of_type("action"):
        is_reaction = text(item.system, "actionType") in ("reaction", "free")
        draft.add_hazard_ability(item.name, description(item), _actions(item), item.traits, is_reaction)
    return draft.table()


def description(item: Item) -> str:
    return plain_text(text(item.system, "description"))


def add_shield(draft: Draft, actor: Actor, can_block: bool) -> None:
    shields = actor.of_type("shield") + [each for each in actor.of_type("armor") if _is_old_shield(each)]
    if shields:
        system = shields[0].system
        hardness, hp = whole(system, "hardness") or 0, whole(system, "hp.max", "maxHp") or 0
        more_hardness, more_hp = _REINFORCING.get(whole(system, "runes.reinforcing") or 0, (0, 0))
        draft.add_shield(whole(system, "acBonus", "armor") or 2, hardness + more_hardness, hp + more_hp, can_block)
    elif bonus := whole(stored := table(actor.system, "attributes.shield"), "ac"):
        draft.add_shield(bonus, whole(stored, "hardness"), whole(stored, "max"), can_block)


_REINFORCING = {1: (3, 44), 2: (3, 52), 3: (3, 64), 4: (5, 80), 5: (5, 84), 6: (7, 108)}


def _is_old_shield(armor: Item) -> bool:
    return text(armor.system, "category", "armorType") == "shield"


def _begin(actor: Actor, source: str) -> tuple[Draft, Elements]:
    draft = Draft(actor.name, source, stored_totals(actor), actor.traits)
    elements = Elements(actor)
    elements.switch_on_options()
    add_defenses(draft, actor, elements)
    for item in actor.of_type("melee"):
        _add_strike(draft, item)
    return draft, elements


def _actions(item: Item) -> int | None:
    return (whole(item.system, "actions") or 1) if text(item.system, "actionType") == "action" else None


def _add_strike(draft: Draft, item: Item) -> None:
    # A creature's thrown Strike is listed apart from its melee Strike with the same weapon.
    ranged = (
        bool(whole(item.system, "range.increment", "range.max"))
        or text(item.system, "weaponType") == "ranged"
        or any(trait.startswith("thrown") for trait in item.traits)
    )
    parts, effects = [], [each.replace("-", " ") for each in texts(item.system, "attackEffects")]
    for roll in tables(item.system, "damageRolls"):
        kind = text(roll, "damageType").lower()
        persistent = "persistent" in (kind[:10], roll.get("category"))
        dice, others = parts_and_effects(text(roll, "damage"))
        parts += [part(str(each.dice), kind.removeprefix("persistent") or each.type, persistent) for each in dice]
        effects += others
    draft.add_strike(item.name, whole(item.system, "bonus"), parts, item.traits, ranged)
    draft.add_effects(effects)


def _weapon_damage(damage: Table, bonus: int = 0) -> Part:
    flat = bonus + (whole(damage, "modifier") or 0)
    return part(f"{whole(damage, 'dice') or 1}{text(damage, 'die')}{flat:+}", text(damage, "damageType"))


def rule_strike_name(item: Item, rule: Table) -> str:
    """A rule's label is often the key of a translation, such as `PF2E.Weapon.Base.claw`."""
    label = text(rule, "label", "slug").rpartition(".")[2]
    return re.sub(r"(?<=[a-z])(?=[A-Z])|-", " ", label) or item.name


def _add_improvised_strikes(draft: Draft, actor: Actor, elements: Elements) -> None:
    """Strikes for a creature that lists none: those that its rules give, or else its weapons."""
    for item, rule in elements.active("Strike"):
        name, bonus = rule_strike_name(item, rule), whole(rule, "attackModifier")
        draft.add_strike(
            name, bonus, [_weapon_damage(table(rule, "damage.base"))], texts(rule, "traits"), bool(rule.get("range"))
        )
    if draft.attacks or actor.level is None:
        return
    strength, dexterity = draft.keys["strength"] or 0, draft.keys["dexterity"] or 0
    for weapon in actor.of_type("weapon"):
        ranged = bool(whole(weapon.system, "range"))
        attribute = dexterity if ranged else max(strength, dexterity) if "finesse" in weapon.traits else strength
        damage = _weapon_damage(table(weapon.system, "damage"), 0 if ranged else strength)
        draft.add_strike(weapon.name, actor.level + 2 + attribute, [damage], weapon.traits, ranged)
        draft.conversions.append(f"{weapon.name}: the file has no Strike with it, so its wielder counts as trained.")


def _add_healing(draft: Draft, actor: Actor, elements: Elements) -> None:
    details = text(actor.system, "attributes.hp.details")
    draft.add_healing(details)
    if re.search(r"(?:fast healing|regeneration) \d", details, re.IGNORECASE):
        return
    for item, rule in elements.active("FastHealing"):
        if not (amount := elements.number(rule.get("value"), item)) or rule.get("details"):
            draft.leave_out(item.name)
        elif banes := texts(rule, "deactivatedBy"):
            draft.keys["regeneration"] = {"amount": amount, "stopped_by": banes}
        else:
            draft.keys["fast_healing"] = amount
