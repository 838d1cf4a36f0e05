"""Foundry's player characters. The present layout stores no totals, so they are derived; the oldest stores them."""

from scathe.importers.builder.class_features import is_played
from scathe.importers.builder.draft import Draft
from scathe.importers.formats.foundry.actor import Actor, Item
from scathe.importers.formats.foundry.defenses import add_carried_shield, add_defenses
from scathe.importers.formats.foundry.sheet import Sheet
from scathe.importers.formats.foundry.spellcasting import add_spells
from scathe.importers.formats.foundry.strikes import add_strikes
from scathe.importers.json_access import Table, at, keyword, text, whole
from scathe.library.arithmetic import ATTRIBUTES, RESILIENT_BONUS, SAVE_ATTRIBUTES, proficiency
from scathe.roster.words import folded


def read_character(actor: Actor) -> Table:
    sheet = Sheet(actor)
    draft = Draft(actor.name, "Foundry character")
    draft.traits = [trait for item in actor.of_type("ancestry") for trait in item.traits]
    for note in actor.unknown_items():
        draft.leave_out(note)
    if sheet.class_:
        _derive_totals(draft, sheet)
    else:
        draft.keys = actor.stored_totals() | {"initiative": whole(actor.system, "attributes.initiative.totalModifier")}
    if sheet.number("skills.medicine.rank"):
        bonus = sheet.proficiency("skills.medicine") + sheet.attribute("wis") + sheet.bonus(["medicine"])
        draft.keys["medicine"] = bonus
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
    if sheet.actor.of_type("ancestry"):
        _derive_hit_points(draft, sheet)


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
