"""A Foundry spell item as a spell: from the library's tables if it is there, and otherwise from the item's numbers."""

import re
from dataclasses import replace
from typing import NamedTuple

from scathe.dice.notation import DiceSum
from scathe.importers.formats.foundry.actor import SAVES, Item
from scathe.importers.json_access import Table, at, keyword, keywords, table, text, whole
from scathe.importers.text.damage_lines import part, parts_and_effects
from scathe.importers.text.printed_numbers import number_in
from scathe.library.areas import SHAPES
from scathe.library.damage_keys import damage_keys
from scathe.library.spells import Spell, is_never_played, spell_named
from scathe.roster.words import qualities_among

_DOES_MORE = re.compile(r"conditionitems|spell-effects|(?:Success|Failure)</strong>|persistent")
"""Matches the description of a spell that has conditions, effects or outcomes of its own."""


class _Roll(NamedTuple):
    dice: DiceSum
    step: DiceSum
    """What each step of heightening adds."""
    type: str
    """A damage type, or `healing`."""
    is_persistent: bool
    adds_modifier: bool

    @property
    def terms(self) -> str:
        return f"{self.dice} + {self.step} a step{' + modifier' if self.adds_modifier else ''}"


def spell_of(name: str, item: Item) -> Spell | None:
    """The spell, or `None` if it cannot be played."""
    system = item.system
    if not system.get("damage"):
        return spell_named(name)
    is_old_layout = "damageType" in system or "value" in table(system, "damage")
    rolls = _rolls(system, is_old_layout)
    if known := spell_named(name):
        # The old layout leaves out some of a spell's numbers, so the table knows better.
        return known if is_old_layout else _with_own_damage(known, rolls, system)
    return None if is_never_played(name) else _unlisted_spell(name, item, rolls)


def _with_own_damage(known: Spell, rolls: list[_Roll], system: Table) -> Spell:
    """A GM can edit a spell's dice and older books have other dice, so the item's own come before the table's."""
    own = [roll for roll in rolls if roll.type == known.template.get("type") and not roll.is_persistent]
    scales_evenly = "interval" in table(system, "heightening")
    if len(own) != 1 or len(known.forms) > 1 or not scales_evenly or _ranks_a_step(system) != known.every:
        return known
    return replace(known, template=known.template | {"damage": f"{{{own[0].terms}}}"})


def _unlisted_spell(name: str, item: Item, rolls: list[_Roll]) -> Spell | None:
    system = item.system
    actions = number_in(r"^([1-3])(?: actions?)?$", keyword(system, "time"))
    heals = all(roll.type == "healing" for roll in rolls)
    save = keyword(system, "defense.save.statistic", "save")
    has_save = save in SAVES and not heals
    is_attack = "attack" in item.traits or keyword(system, "spellType") == "attack"
    if not (rolls and actions and (heals or has_save or is_attack)):
        return None
    template = _dice_keys(rolls, heals) | {"actions": actions, "traits": qualities_among(item.traits)}
    template["touch"] = keyword(system, "range") == "touch"
    shape, feet = keyword(system, "area.type", "area.areaType"), whole(system, "area")
    if shape in SHAPES and feet:
        template["area"] = [shape, feet]
    if not heals:
        template |= {"save": save} if has_save else {"attack": True}
    not_played = None
    if has_save and is_attack:
        not_played = "its attack roll; only its save is played"
    elif has_save and not at(system, "defense.save.basic", "save.basic"):
        not_played = "beyond its damage; its save is played as a basic one"
    elif _DOES_MORE.search(text(system, "description")) or text(system, "duration"):
        not_played = f"beyond its {'healing' if heals else 'damage'}"
    return Spell(name, whole(system, "level") or 1, template, every=_ranks_a_step(system), not_played=not_played)


def _dice_keys(rolls: list[_Roll], heals: bool) -> Table:
    def total(kind: str, is_persistent: bool) -> str:
        terms = [roll.terms for roll in rolls if (roll.type, roll.is_persistent) == (kind, is_persistent)]
        return f"{{{' + '.join(terms)}}}"

    if heals:
        return {"heal": total("healing", rolls[0].is_persistent)}
    harmful = [roll for roll in rolls if roll.type != "healing"]
    direct = {roll.type: total(roll.type, False) for roll in harmful if not roll.is_persistent}
    return damage_keys(direct, {roll.type: total(roll.type, True) for roll in harmful if roll.is_persistent})


def _ranks_a_step(system: Table) -> int:
    ranks = whole(system, "heightening.interval") or whole(text(system, "scaling.mode").removeprefix("level"))
    return max(ranks or 1, 1)


def _rolls(system: Table, is_old_layout: bool) -> list[_Roll]:
    entries, steps = table(system, "damage"), table(system, "heightening.damage")
    if is_old_layout and isinstance(entries.get("value"), dict):
        entries = entries["value"]
    elif is_old_layout:
        entries, steps = {"0": entries | {"type": text(system, "damageType")}}, {"0": text(system, "scaling.formula")}
    rolls = []
    for key, entry in entries.items():
        if dice := _dice(text(entry, "formula", "value")):
            typed = part(str(dice), keyword(entry, "type"), keyword(entry, "category"))
            heals = keywords(entry, "kinds") == ["healing"] or keyword(system, "spellType") == "heal"
            step = _dice(text(steps.get(key))) or DiceSum()
            kind = "healing" if heals else typed.type
            rolls.append(_Roll(dice, step, kind, typed.persistent, bool(at(entry, "applyMod"))))
    return rolls


def _dice(formula: str) -> DiceSum | None:
    parts, _ = parts_and_effects(formula)
    return parts[0].dice if parts and parts[0].dice.mean else None
