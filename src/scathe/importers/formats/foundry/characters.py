"""Foundry's player characters. The present layout stores no totals, so they are derived; the oldest stores them."""

import re

from scathe.importers.builder.class_features import is_played
from scathe.importers.builder.draft import Draft, is_listed
from scathe.importers.companions import NO_MASTER
from scathe.importers.formats.foundry.actor import Actor, Item
from scathe.importers.formats.foundry.actor_defenses import add_carried_shield, add_defenses
from scathe.importers.formats.foundry.character_strikes import add_strikes
from scathe.importers.formats.foundry.derived_sheet import Sheet
from scathe.importers.formats.foundry.spellcasting import add_spells
from scathe.importers.json_access import Table, at, keyword, keywords, text, whole
from scathe.library.arithmetic import (
    ATTRIBUTES,
    RESILIENT_BONUS,
    SAVE_ATTRIBUTES,
    SKILL_ATTRIBUTES,
    modifier_of,
    proficiency,
)
from scathe.roster.words import folded

_LOWEST_ARMOR_SCORE = 10
_ROLLS_IN_A_FIGHT = re.compile(r"attack|damage|healing|saving-throw|fortitude|reflex|will|\bac\b")
_CIRCUMSTANCES = re.compile(r"'(?:target:|origin:|action:|self:(?:effect|condition):|[a-z-]+'(?!:))")
"""In a predicate, the terms that a character sheet cannot settle: the target, an effect, or a box to tick."""


def read_character(actor: Actor) -> Table:
    sheet = Sheet(actor)
    draft = Draft(actor.name, "Foundry character")
    draft.traits = [trait for item in actor.of_type("ancestry") for trait in (*item.size, *item.traits)]
    for note in actor.unknown_items():
        draft.leave_out(note)
    if sheet.class_:
        _derive_totals(draft, sheet)
    else:
        draft.keys = actor.stored_totals() | {"initiative": whole(actor.system, "attributes.initiative.totalModifier")}
        draft.add_skills(actor.stored_skills())
    draft.keys["hero_points"] = whole(actor.system, "resources.heroPoints", "attributes.heroPoints.rank")
    sheet.features.add_to(draft)
    add_defenses(draft, actor, sheet.elements)
    add_carried_shield(draft, actor, sheet.features.has("shield block"))
    add_strikes(draft, sheet)
    for item in {item.name: item for item in actor.of_type("feat", "action")}.values():
        draft.keep_text(item.name, item.description)
        if _could_change_a_fight(item, actor):
            draft.leave_out(item.name)
    if any(keyword(rule, "key") == "criticalspecialization" for item in actor.items for rule in item.rules):
        draft.leave_out("Critical specialization")
    add_spells(draft, actor, lambda entry: _spell_numbers(sheet, entry))
    sheet.features.add_abilities(draft, sheet.attributes, sheet.number("skills.medicine.rank"))
    if sheet.features.class_.endswith("companion"):
        draft.traits += [sheet.features.class_.removesuffix("-companion"), "minion"]
        draft.leave_out(NO_MASTER)
    return draft.table()


def _derive_totals(draft: Draft, sheet: Sheet) -> None:
    armor = sheet.armor.system if sheet.armor else {}
    resilient = whole(armor, "runes.resilient") or RESILIENT_BONUS.get(folded(text(armor, "resiliencyRune")), 0)
    perception = sheet.proficiency("perception") + sheet.attribute("wis") + sheet.bonus(["perception"])
    draft.keys |= {
        "level": sheet.actor.level,
        "perception": perception,
        "initiative": perception + sheet.bonus(["initiative"]),
        **{key: sheet.attribute(short) for key, short in ATTRIBUTES.items()},
    }
    for save, by in SAVE_ATTRIBUTES.items():
        bonus = sheet.bonus([save, "saving-throw"], resilient)
        draft.keys[save] = sheet.proficiency(f"saves.{save}") + sheet.attribute(by) + bonus
    _derive_armor_class(draft, sheet, armor)
    _derive_skills(draft, sheet, armor)
    if ancestries := sheet.actor.of_type("ancestry"):
        _derive_hit_points(draft, sheet)
        _derive_speed(draft, sheet, ancestries[0], armor)


def _is_strong_enough(sheet: Sheet, armor: Table) -> bool:
    """Whether the wearer meets the armor's Strength, which older layouts give as a score."""
    needed = whole(armor, "strength") or 0
    return sheet.attribute("str") >= (modifier_of(needed) if needed >= _LOWEST_ARMOR_SCORE else needed)


def _derive_skills(draft: Draft, sheet: Sheet, armor: Table) -> None:
    penalty = 0 if _is_strong_enough(sheet, armor) else abs(whole(armor, "checkPenalty", "check") or 0)
    skills = {}
    for skill, attribute in SKILL_ATTRIBUTES.items():
        trained = sheet.proficiency(f"skills.{skill}")
        if is_listed(skill, bool(trained), sheet.attribute(attribute)):
            total = trained + sheet.attribute(attribute) + sheet.bonus([skill, "skill-check"])
            skills[skill] = total - penalty if attribute in ("str", "dex") else total
    draft.add_skills(skills)


def _derive_speed(draft: Draft, sheet: Sheet, ancestry: Item, armor: Table) -> None:
    penalty = 0 if sheet.features.has("unburdened iron") else abs(whole(armor, "speedPenalty", "speed") or 0)
    if _is_strong_enough(sheet, armor):
        penalty = max(penalty - 5, 0)
    given = [
        sheet.elements.number(rule.get("value"), item)
        for item, rule in sheet.elements.active("BaseSpeed", selectors={"land", "land-speed"})
    ]
    if base := max(feet or 0 for feet in (whole(ancestry.system, "speed"), *given)):
        draft.keys["speed"] = base + sheet.bonus(["land-speed", "speed", "all-speeds"]) - penalty


def _derive_hit_points(draft: Draft, sheet: Sheet) -> None:
    ancestry, class_ = sheet.number("attributes.ancestryhp"), sheet.number("attributes.classhp")
    constitution, other = sheet.attribute("con"), sheet.bonus(["hp"]) + sheet.level * sheet.bonus(["hp-per-level"])
    draft.keys["hp"] = hp = ancestry + sheet.level * (class_ + constitution) + other
    draft.conversions.append(
        f"HP {hp} is ancestry {ancestry} + level {sheet.level} × (class {class_} + Constitution {constitution})"
        f" + feats {other}."
    )


def _derive_armor_class(draft: Draft, sheet: Sheet, armor: Table) -> None:
    caps = [whole(rule, "value") for _, rule in sheet.elements.active("DexterityModifierCap")]
    caps.append(whole(armor, "dexCap", "dex"))
    dexterity = min([sheet.attribute("dex"), *(cap for cap in caps if cap is not None)])
    trained = sheet.proficiency(f"proficiencies.defenses.{sheet.armor_category}")
    worn = (whole(armor, "acBonus", "armor") or 0) + (whole(armor, "runes.potency", "potencyRune") or 0)
    gear = sheet.bonus(["ac"], worn)
    ac = 10 + dexterity + trained + gear
    draft.keys |= {"ac": ac, "armor_check": trained + gear}
    draft.conversions.append(f"AC {ac} is 10 + Dexterity {dexterity} + proficiency {trained} + armor {gear}.")


def _spell_numbers(sheet: Sheet, entry: Item) -> tuple[int, int]:
    rank = max(whole(entry.system, "proficiency") or 0, sheet.number("proficiencies.spellcasting.rank"), 1)
    attack = proficiency(rank, sheet.level) + sheet.attribute(keyword(entry.system, "ability") or "cha")
    return 10 + attack, attack


def _could_change_a_fight(item: Item, actor: Actor) -> bool:
    """Whether it is the character's own, matters in a fight and is not played."""
    if is_played(item.name) or any(spell.name == item.name for spell in actor.of_type("spell")):
        return False
    is_used = keyword(item.system, "actionType") in ("action", "reaction", "free")
    if item.type == "action":  # Sheets also hold the actions that anyone can take.
        is_own = at(item.flags, "grantedBy") or any(feat.name == item.name for feat in actor.of_type("feat"))
        return is_used and bool(is_own)
    category = keyword(item.system, "category", "featType")
    if category == "skill":
        return False
    return is_used or (category == "class" and not item.rules) or any(map(_is_an_unplayed_rule, item.rules))


def _is_an_unplayed_rule(rule: Table) -> bool:
    """A rule that changes a roll in a fight, but only in some circumstances or for some results."""
    key, selectors = keyword(rule, "key"), " ".join(keywords(rule, "selector"))
    if not _ROLLS_IN_A_FIGHT.search(selectors):
        return False
    depends = _CIRCUMSTANCES.search(str(rule.get("predicate", ""))) or rule.get("critical")
    return key in ("adjustdegreeofsuccess", "note", "ephemeraleffect", "damagealteration") or bool(depends)
