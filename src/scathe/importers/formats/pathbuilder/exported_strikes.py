"""A Pathbuilder character's Strikes. The export names each weapon but has none of its traits."""

import re

from scathe.importers.builder.draft import Draft
from scathe.importers.formats.pathbuilder.exported_sheet import Sheet
from scathe.importers.json_access import Table, keyword, keywords, table, tables, text, texts, whole, without_note
from scathe.importers.text.damage_lines import part, parts_and_effects
from scathe.library.arithmetic import proficiency
from scathe.library.weapons import STRIKING_DICE, Weapon, attack_attribute, rune_damage, weapon_named
from scathe.roster.words import folded

_NAMED_RANKS = ("trained", "expert", "master", "legendary")
_RANGED_NAME = re.compile(r"ranged|bow\b|gun\b|pistol|musket|sling", re.IGNORECASE)


def add_strikes(draft: Draft, sheet: Sheet) -> None:
    sheet.features.add_elemental_blasts(draft, sheet.proficiency("classDC") + sheet.attribute("con"))
    for weapon in _weapons(sheet):
        with draft.listing_if_unreadable(text(weapon, "name")):
            _add_strike(draft, sheet, weapon)


def _weapons(sheet: Sheet) -> list[Table]:
    """Everyone has a fist, but it is worth a Strike only to a monk or to someone with nothing else."""
    weapons = tables(sheet.build, "weapons")
    has_unarmed = any(keyword(weapon, "prof") == "unarmed" for weapon in weapons)
    if weapons and (has_unarmed or not sheet.features.has("flurry of blows")):
        return weapons
    return [
        *weapons,
        {"name": "Fist", "prof": "unarmed", "die": "d6" if sheet.features.has("powerful fist") else "d4"},
    ]


def _weapon(draft: Draft, sheet: Sheet, entry: Table, name: str) -> Weapon:
    weapon = weapon_named(name) or weapon_named(without_note(name))
    if weapon is None:
        draft.leave_out(f"Traits of the {name}")
        is_ranged = _RANGED_NAME.search(name) and "melee" not in name.lower()
        weapon = Weapon(4, "untyped", ("ranged",) if is_ranged else ())
    die = whole(keyword(entry, "die").removeprefix("d"))
    return weapon._replace(die=die or weapon.die, type=text(entry, "damageType") or weapon.type)


def _weapon_rank(sheet: Sheet, name: str, category: str) -> int:
    by_name = table(sheet.build, "specificProficiencies")
    named = [rank for rank, word in enumerate(_NAMED_RANKS, 1) if keyword(name) in keywords(by_name, word)]
    return max([sheet.rank(category), *named])


def _add_strike(draft: Draft, sheet: Sheet, entry: Table) -> None:
    name, runes = text(entry, "name"), texts(entry, "runes")
    weapon, potency = _weapon(draft, sheet, entry, name), whole(entry, "pot") or 0
    dice = STRIKING_DICE.get(folded(text(entry, "str")), 1)
    bonus, flat = whole(entry, "attack"), whole(entry, "damageBonus")
    if bonus is None or flat is None:
        rank = _weapon_rank(sheet, name, keyword(entry, "prof"))
        strength = sheet.attribute("str")
        bonus = (
            proficiency(rank, sheet.level) + attack_attribute(weapon.traits, strength, sheet.attribute("dex")) + potency
        )
        flat = weapon.damage_attribute(strength) + sheet.features.specialization(rank)
        draft.conversions.append(f"{name}: the export has no totals, so they come from rank and attributes.")
    parts = [part(f"{dice}d{weapon.die}{flat + sheet.features.rage(weapon.traits):+}", weapon.type)]
    if "extraDamage" in entry:
        # Sneak attack and Rage are listed here too, and are counted elsewhere.
        extras = [
            extra for extra in texts(entry, "extraDamage") if not re.search("precision|rage", extra, re.IGNORECASE)
        ]
        parts += parts_and_effects(", ".join(extras))[0]
    else:
        parts += [part(*damage) for damage in rune_damage(runes)]
    material = texts(text(entry, "mat").partition("(")[0])
    unarmed = ["unarmed"] if keyword(entry, "prof") == "unarmed" else []
    draft.add_strike(name, bonus, parts, weapon.traits_with(dice, potency > 0) + material + unarmed)
    draft.add_runes(runes)
