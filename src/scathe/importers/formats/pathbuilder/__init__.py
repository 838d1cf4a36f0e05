"""Pathbuilder 2e's JSON export, old and new."""

import re
from functools import partial
from typing import Any

from scathe.errors import ScatheError
from scathe.importers.builder.adding_defenses import add_resistance, add_shield
from scathe.importers.builder.class_features import is_played
from scathe.importers.builder.draft import Draft, is_listed
from scathe.importers.builder.file_record import Record
from scathe.importers.formats.pathbuilder.exported_sheet import Sheet
from scathe.importers.formats.pathbuilder.exported_spells import add_spells
from scathe.importers.formats.pathbuilder.exported_strikes import add_strikes
from scathe.importers.json_access import Table, keyword, keywords, table, tables, text, texts, whole
from scathe.importers.text.defense_lines import adjustments
from scathe.library.arithmetic import ATTRIBUTES, RESILIENT_BONUS, SAVE_ATTRIBUTES, SKILL_ATTRIBUTES, modifier_of
from scathe.library.shields import grade_in, reinforced, shield_named
from scathe.roster.words import folded

_FIGHTING_FEATURES = re.compile(
    r"reaction|bravery|evasion|juggernaut|resolve|deny advantage|surprise attack|debilitat|overdrive|explode|taunt"
    r"|tactics|exploit vulnerability|arcane cascade|unleash psyche|eidolon|ikon|curse|mutagen|alchemy|junction"
)
"""The export has only the names of class features. These are words of those that matter in a fight."""
_ATTRIBUTES = ("str", "dex", "con", "int", "wis", "cha")


def record(data: Table) -> Record:
    build = _without_spaces_in_keys(data.get("build", data))
    why = "the export may be damaged; make it again with Export JSON"
    return Record(text(build, "name"), partial(_read, build), why_lacking=why)


def _without_spaces_in_keys(value: Any, depth: int = 4) -> Any:
    """An export copied from a wrapped page has stray spaces in its keys."""
    if depth and isinstance(value, dict):
        return {"".join(key.split()): _without_spaces_in_keys(inner, depth - 1) for key, inner in value.items()}
    return (
        [_without_spaces_in_keys(inner, depth - 1) for inner in value] if depth and isinstance(value, list) else value
    )


def _read(build: Any) -> Table:
    readers = {"name": text, "level": whole, "abilities": table, "proficiencies": table}
    lacking = [key for key, read in readers.items() if not read(build, key)]
    if lacking:
        raise ScatheError(f"the Pathbuilder export has no {lacking[0]!r}; make it again with Export JSON")
    return _read_character(Sheet(build))


def _read_character(sheet: Sheet) -> Table:
    traits = texts(sheet.build, "sizeName") + texts(sheet.build, "ancestry")
    draft = Draft(text(sheet.build, "name"), "Pathbuilder character", traits=traits)
    _add_totals(draft, sheet)
    sheet.features.add_to(draft)
    add_strikes(draft, sheet)
    for resistance in adjustments(", ".join(texts(sheet.build, "resistances"))):
        add_resistance(draft, resistance)
    _add_shield(draft, sheet)
    _add_feats(draft, sheet)
    add_spells(draft, sheet)
    modifiers = {name: modifier_of(whole(sheet.build, f"abilities.{name}") or 10) for name in _ATTRIBUTES}
    sheet.features.add_abilities(draft, modifiers, sheet.rank("medicine"))
    for pet in tables(sheet.build, "pets"):
        if keyword(pet, "type") != "familiar":
            draft.leave_out(f"{text(pet, 'name')} (a companion, whose numbers are not in the export)")
    return draft.table()


def _add_totals(draft: Draft, sheet: Sheet) -> None:
    build, keys = sheet.build, draft.keys
    worn = [armor for armor in tables(build, "armor") if armor.get("worn")]
    resilient = max((RESILIENT_BONUS.get(folded(text(armor, "res")), 0) for armor in worn), default=0)
    keys |= {
        "level": sheet.level,
        "ac": whole(build, "acTotal.acTotal"),
        "perception": sheet.total("perception", "wis"),
    }
    keys |= {name: sheet.attribute(short) for name, short in ATTRIBUTES.items()}
    keys |= {save: sheet.total(save, by, resilient) for save, by in SAVE_ATTRIBUTES.items()}
    if keys["perception"] is not None:
        keys["initiative"] = keys["perception"] + 2 * sheet.features.has("incredible initiative")
    if keys["ac"] and (dexterity := whole(build, "acTotal.acAbilityBonus")) is not None:
        keys["armor_check"] = keys["ac"] - 10 - dexterity
    totals = {skill: sheet.total(skill, attribute) for skill, attribute in SKILL_ATTRIBUTES.items()}
    draft.add_skills(
        {skill: total for skill, total in totals.items() if is_listed(skill, bool(sheet.rank(skill)), total)}
    )
    if speed := whole(build, "attributes.speed"):
        keys["speed"] = speed + (whole(build, "attributes.speedBonus") or 0)
    ancestry, class_ = whole(build, "attributes.ancestryhp"), whole(build, "attributes.classhp")
    if ancestry is not None and class_ is not None:
        once = ancestry + (whole(build, "attributes.bonushp") or 0)
        each = class_ + (whole(build, "attributes.bonushpPerLevel") or 0) + keys["constitution"]
        keys["hp"] = once + sheet.level * each
        draft.conversions.append(f"HP {keys['hp']} is {once} + level {sheet.level} × {each}.")


def _add_shield(draft: Draft, sheet: Sheet) -> None:
    if bonus := whole(sheet.build, "acTotal.shieldBonus"):
        shields = [armor for armor in tables(sheet.build, "armor") if keyword(armor, "prof") == "shield"]
        names = (text(shield, key) for shield in shields for key in ("name", "display"))
        hardness, hp = next(filter(None, map(shield_named, names)), (None, None))
        runes = [rune for shield in shields for rune in texts(shield, "runes") if "reinforcing" in rune.lower()]
        if hardness and hp and runes:
            hardness, hp = reinforced(hardness, hp, grade_in(runes[0]))
        add_shield(draft, bonus, hardness, hp, sheet.features.has("shield block"))


def _add_feats(draft: Draft, sheet: Sheet) -> None:
    specials = texts(sheet.build, "specials")
    draft.keep_text("Feats", ", ".join(text(feat[0]) for feat in sheet.feats))
    draft.keep_text("Features", ", ".join(specials))
    # A feat is a list: its name, the choice made with it, its kind, and more.
    class_feats = [text(feat[0]) for feat in sheet.feats if keywords(feat[2:3]) in (["class feat"], ["archetype feat"])]
    for name in class_feats + [special for special in specials if _FIGHTING_FEATURES.search(special.lower())]:
        if not is_played(name):
            draft.leave_out(name)
