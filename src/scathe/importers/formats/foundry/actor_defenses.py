"""An actor's immunities, weaknesses, resistances and shield."""

import re

from scathe.importers.builder.adding_defenses import (
    add_immunities,
    add_resistance,
    add_shield,
    add_weakness,
    remove_adjustment,
)
from scathe.importers.builder.draft import Draft
from scathe.importers.formats.foundry.actor import Actor
from scathe.importers.formats.foundry.markup import label_words
from scathe.importers.formats.foundry.rule_elements import RuleElements
from scathe.importers.json_access import Table, at, keyword, keywords, listed, table, tables, text, texts, whole
from scathe.importers.text.defense_lines import Adjustment, adjustment
from scathe.library.shields import reinforced


def add_defenses(draft: Draft, actor: Actor, elements: RuleElements) -> None:
    """Immunities, weaknesses and resistances: those listed, in either layout, and those that rules give."""
    system = actor.system
    add_immunities(draft, [text(immunity, "type") for immunity in tables(system, "attributes.immunities")])
    add_immunities(draft, texts(system, "traits.di") + re.findall(r"[^,;]+", text(system, "traits.di.custom")))
    for _, rule in elements.active("Immunity"):
        if keyword(rule, "mode") == "remove":
            draft.not_immune += keywords(rule, "type")
        else:
            add_immunities(draft, [kind for kind in keywords(rule, "type") if kind != "custom"])
    for add, key, paths in (
        (add_weakness, "Weakness", ("attributes.weaknesses", "traits.dv")),
        (add_resistance, "Resistance", ("attributes.resistances", "traits.dr")),
    ):
        for entry in tables(system, *paths):
            add(draft, _adjustment(text(entry, "type"), whole(entry, "value"), entry))
        for item, rule in elements.active(key):
            for kind in keywords(rule, "type"):
                if keyword(rule, "mode") == "remove":
                    remove_adjustment(draft, paths[0].removeprefix("attributes."), kind)
                    continue
                amount = None if kind == "custom" else elements.number(rule.get("value"), item)
                add(draft, _adjustment(item.name if kind == "custom" else kind, amount, rule))


def _adjustment(kind: str, amount: int | None, entry: Table) -> Adjustment:
    if isinstance(note := at(entry, "exceptions"), str):
        return adjustment(kind, amount, f"except {note.lower().removeprefix('except ')}")
    # A custom exception is a table, with only its label to say what it is.
    exceptions = [
        exception if isinstance(exception, str) else label_words(text(exception, "label")).lower()
        for exception in listed(entry, "exceptions")
    ]
    return Adjustment(kind, amount, tuple(exceptions), tuple(texts(entry, "doubleVs")))


def add_carried_shield(draft: Draft, actor: Actor, can_block: bool) -> None:
    shields = actor.of_type("shield") + [armor for armor in actor.of_type("armor") if armor.armor_category == "shield"]
    if shields:
        system = shields[0].system
        hardness, hp = whole(system, "hardness") or 0, whole(system, "hp.max", "maxHp") or 0
        hardness, hp = reinforced(hardness, hp, whole(system, "runes.reinforcing") or 0)
        add_shield(draft, whole(system, "acBonus", "armor") or 2, hardness, hp, can_block)
    elif bonus := whole(stored := table(actor.system, "attributes.shield"), "ac"):
        add_shield(draft, bonus, whole(stored, "hardness"), whole(stored, "max"), can_block)
