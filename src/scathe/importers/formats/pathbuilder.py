"""Pathbuilder 2e's JSON export, old and new."""

import re
from collections import Counter
from functools import partial
from typing import Any

from scathe.errors import ScatheError
from scathe.importers.builder.class_features import Features, is_played
from scathe.importers.builder.defenses import add_resistance, add_shield
from scathe.importers.builder.draft import Draft
from scathe.importers.builder.records import Record
from scathe.importers.json_access import (
    Table,
    keyword,
    keywords,
    listed,
    table,
    tables,
    text,
    texts,
    whole,
    without_note,
)
from scathe.importers.text.damage import part, parts_and_effects
from scathe.importers.text.defenses import adjustments
from scathe.library.arithmetic import (
    ATTRIBUTES,
    RESILIENT_BONUS,
    SAVE_ATTRIBUTES,
    SKILL_ATTRIBUTES,
    modifier_of,
    proficiency,
)
from scathe.library.shields import grade_in, reinforced, shield_named
from scathe.library.spells import Caster, spell_named
from scathe.library.weapons import STRIKING_DICE, Weapon, attack_attribute, rune_damage, weapon_named
from scathe.roster.words import folded

_NAMED_RANKS = ("trained", "expert", "master", "legendary")
_RANGED_NAME = re.compile(r"ranged|bow\b|gun\b|pistol|musket|sling", re.IGNORECASE)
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
    return _Character(build).table()


class _Character:
    def __init__(self, build: Table) -> None:
        self.build, self.level = build, whole(build, "level") or 0
        self.feats = [feat for feat in listed(build, "feats") if isinstance(feat, list) and feat]
        names = [text(feat[0]) for feat in self.feats] + texts(build, "specials")
        self.features = Features.of(names, folded(text(build, "class")), self.level)
        traits = texts(build, "sizeName") + texts(build, "ancestry")
        self.draft = Draft(text(build, "name"), "Pathbuilder character", traits=traits)

    def table(self) -> Table:
        self._add_totals()
        self.features.add_to(self.draft)
        self.features.add_elemental_blasts(self.draft, self._trained("classDC") + self._attribute("con"))
        for weapon in self._weapons():
            with self.draft.listing_if_unreadable(text(weapon, "name")):
                self._add_strike(weapon)
        for resistance in adjustments(", ".join(texts(self.build, "resistances"))):
            add_resistance(self.draft, resistance)
        self._add_shield()
        self._add_feats()
        for caster in tables(self.build, "spellCasters"):
            self._add_spells(caster)
        self._add_focus_spells()
        modifiers = {name: modifier_of(whole(self.build, f"abilities.{name}") or 10) for name in _ATTRIBUTES}
        self.features.add_abilities(self.draft, modifiers, self._rank("medicine"))
        for pet in tables(self.build, "pets"):
            if keyword(pet, "type") != "familiar":
                self.draft.leave_out(f"{text(pet, 'name')} (a companion, whose numbers are not in the export)")
        return self.draft.table()

    def _attribute(self, name: str) -> int:
        score = whole(self.build, f"abilities.{name}")
        if score is None:
            raise ScatheError(f"abilities: the score {name!r} is missing; export the character again")
        return modifier_of(score)

    def _rank(self, name: str) -> int:
        """The export holds twice the rank."""
        return (whole(self.build, f"proficiencies.{name}") or 0) // 2

    def _trained(self, name: str) -> int:
        return proficiency(self._rank(name), self.level)

    def _total(self, name: str, attribute: str, item_bonus: int = 0) -> int | None:
        if whole(self.build, f"proficiencies.{name}") is None:
            return None
        bonuses = {kind: whole(value) or 0 for kind, value in table(self.build, f"mods.{name.title()}").items()}
        return self._trained(name) + self._attribute(attribute) + sum(({"ItemBonus": item_bonus} | bonuses).values())

    def _add_totals(self) -> None:
        build, keys = self.build, self.draft.keys
        worn = [armor for armor in tables(build, "armor") if armor.get("worn")]
        resilient = max((RESILIENT_BONUS.get(folded(text(armor, "res")), 0) for armor in worn), default=0)
        keys |= {
            "level": self.level,
            "ac": whole(build, "acTotal.acTotal"),
            "perception": self._total("perception", "wis"),
        }
        keys |= {name: self._attribute(short) for name, short in ATTRIBUTES.items()}
        keys |= {save: self._total(save, by, resilient) for save, by in SAVE_ATTRIBUTES.items()}
        if keys["perception"] is not None:
            keys["initiative"] = keys["perception"] + 2 * self.features.has("incredible initiative")
        if keys["ac"] and (dexterity := whole(build, "acTotal.acAbilityBonus")) is not None:
            keys["armor_check"] = keys["ac"] - 10 - dexterity
        trained = {skill: attribute for skill, attribute in SKILL_ATTRIBUTES.items() if self._rank(skill)}
        self.draft.add_skills({skill: self._total(skill, attribute) for skill, attribute in trained.items()})
        if speed := whole(build, "attributes.speed"):
            keys["speed"] = speed + (whole(build, "attributes.speedBonus") or 0)
        ancestry, class_ = whole(build, "attributes.ancestryhp"), whole(build, "attributes.classhp")
        if ancestry is not None and class_ is not None:
            once = ancestry + (whole(build, "attributes.bonushp") or 0)
            each = class_ + (whole(build, "attributes.bonushpPerLevel") or 0) + keys["constitution"]
            keys["hp"] = once + self.level * each
            self.draft.conversions.append(f"HP {keys['hp']} is {once} + level {self.level} × {each}.")

    def _weapons(self) -> list[Table]:
        """Everyone has a fist, but it is worth a Strike only to a monk or to someone with nothing else."""
        weapons = tables(self.build, "weapons")
        has_unarmed = any(keyword(weapon, "prof") == "unarmed" for weapon in weapons)
        if weapons and (has_unarmed or not self.features.has("flurry of blows")):
            return weapons
        return [
            *weapons,
            {"name": "Fist", "prof": "unarmed", "die": "d6" if self.features.has("powerful fist") else "d4"},
        ]

    def _weapon(self, entry: Table, name: str) -> Weapon:
        weapon = weapon_named(name) or weapon_named(without_note(name))
        if weapon is None:
            self.draft.leave_out(f"Traits of the {name}")
            is_ranged = _RANGED_NAME.search(name) and "melee" not in name.lower()
            weapon = Weapon(4, "untyped", ("ranged",) if is_ranged else ())
        die = whole(keyword(entry, "die").removeprefix("d"))
        return weapon._replace(die=die or weapon.die, type=text(entry, "damageType") or weapon.type)

    def _weapon_rank(self, name: str, category: str) -> int:
        by_name = table(self.build, "specificProficiencies")
        named = [rank for rank, word in enumerate(_NAMED_RANKS, 1) if keyword(name) in keywords(by_name, word)]
        return max([self._rank(category), *named])

    def _add_strike(self, entry: Table) -> None:
        name, runes = text(entry, "name"), texts(entry, "runes")
        weapon, potency = self._weapon(entry, name), whole(entry, "pot") or 0
        dice = STRIKING_DICE.get(folded(text(entry, "str")), 1)
        bonus, flat = whole(entry, "attack"), whole(entry, "damageBonus")
        if bonus is None or flat is None:
            rank = self._weapon_rank(name, keyword(entry, "prof"))
            strength = self._attribute("str")
            bonus = (
                proficiency(rank, self.level)
                + attack_attribute(weapon.traits, strength, self._attribute("dex"))
                + potency
            )
            flat = weapon.damage_attribute(strength) + self.features.specialization(rank)
            self.draft.conversions.append(f"{name}: the export has no totals, so they come from rank and attributes.")
        parts = [part(f"{dice}d{weapon.die}{flat + self.features.rage(weapon.traits):+}", weapon.type)]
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
        self.draft.add_strike(name, bonus, parts, weapon.traits_with(dice, potency > 0) + material + unarmed)
        self.draft.add_runes(runes)

    def _add_shield(self) -> None:
        if bonus := whole(self.build, "acTotal.shieldBonus"):
            shields = [armor for armor in tables(self.build, "armor") if keyword(armor, "prof") == "shield"]
            names = (text(shield, key) for shield in shields for key in ("name", "display"))
            hardness, hp = next(filter(None, map(shield_named, names)), (None, None))
            runes = [rune for shield in shields for rune in texts(shield, "runes") if "reinforcing" in rune.lower()]
            if hardness and hp and runes:
                hardness, hp = reinforced(hardness, hp, grade_in(runes[0]))
            add_shield(self.draft, bonus, hardness, hp, self.features.has("shield block"))

    def _add_feats(self) -> None:
        specials = texts(self.build, "specials")
        self.draft.keep_text("Feats", ", ".join(text(feat[0]) for feat in self.feats))
        self.draft.keep_text("Features", ", ".join(specials))
        # A feat is a list: its name, the choice made with it, its kind, and more.
        class_feats = [
            text(feat[0]) for feat in self.feats if keywords(feat[2:3]) in (["class feat"], ["archetype feat"])
        ]
        for name in class_feats + [special for special in specials if _FIGHTING_FEATURES.search(special.lower())]:
            if not is_played(name):
                self.draft.leave_out(name)

    def _caster(self, entry: Table, modifier: int) -> Caster:
        attack = proficiency((whole(entry, "proficiency") or 2) // 2, self.level) + modifier
        return Caster(self.level, 10 + attack, attack, modifier)

    def _add_spells(self, entry: Table) -> None:
        caster = self._caster(entry, self._attribute(keyword(entry, "ability") or "cha"))
        slots = dict(enumerate(whole(count) or 0 for count in listed(entry, "perDay")))
        is_prepared = any(texts(row, "list") for row in tables(entry, "prepared"))
        for row in tables(entry, "prepared" if is_prepared else "spells"):
            rank, names = whole(row, "spellLevel") or 0, texts(row, "list")
            # A list longer than the day's slots is a spellbook, from which any may be prepared.
            is_pooled = keyword(entry, "spellcastingType") == "spontaneous" or len(names) > slots.get(rank, 0) > 0
            for name, count in Counter(names).items():
                if rank == 0:
                    self.draft.spellbook.add(name, spell_named(name), caster)
                elif is_pooled and not entry.get("innate"):
                    slot = (f"rank-{rank}", slots.get(rank, 0))
                    self.draft.spellbook.add(name, spell_named(name), caster, rank, slot=slot)
                else:
                    self.draft.spellbook.add(name, spell_named(name), caster, rank, uses=count)

    def _add_focus_spells(self) -> None:
        points = whole(self.build, "focusPoints", "focus.focusPoints") or 1
        for entry in (casting for tradition in tables(self.build, "focus") for casting in tables(tradition)):
            caster = self._caster(entry, whole(entry, "abilityBonus") or 0)
            for name in texts(entry, "focusSpells"):
                self.draft.spellbook.add(name, spell_named(name), caster, slot=("focus", points))
            for name in texts(entry, "focusCantrips"):
                self.draft.spellbook.add(name, spell_named(name), caster)
