"""Foundry's player characters. The present layout stores no totals, so they are derived; the oldest stores them."""

from scathe.importers.builder.class_features import is_played
from scathe.importers.builder.draft import Draft
from scathe.importers.formats.foundry.actor import Actor, Item
from scathe.importers.formats.foundry.defenses import add_carried_shield, add_defenses
from scathe.importers.formats.foundry.sheet import Sheet
from scathe.importers.formats.foundry.spellcasting import add_spells
from scathe.importers.formats.foundry.strikes import add_strikes
from scathe.importers.json_access import Table, at, keyword, text, whole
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
    add_spells(draft, actor, lambda entry: _spell_numbers(sheet, entry))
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
        if trained := sheet.proficiency(f"skills.{skill}"):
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
    """A feat that is used in a fight, or an action that one grants. Sheets also hold the actions that all can take."""
    is_used = keyword(item.system, "actionType") in ("action", "reaction", "free")
    if item.type == "action":
        is_own = at(item.flags, "grantedBy") or any(feat.name == item.name for feat in actor.of_type("feat"))
    else:
        is_own = keyword(item.system, "category", "featType") != "skill" or item.slug == "battle-medicine"
    return is_used and bool(is_own) and not is_played(item.name)
