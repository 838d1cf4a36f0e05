"""Pf2eTools' bestiary files."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

from scathe.importers.abilities import add_abilities
from scathe.importers.builder.adding_defenses import (
    add_hit_points_line,
    add_immunities,
    add_listed_shield,
    add_resistance,
    add_weakness,
)
from scathe.importers.builder.draft import Draft
from scathe.importers.builder.file_record import Record
from scathe.importers.formats.pf2etools.copies import Bestiary
from scathe.importers.json_access import Table, at, keyword, listed, table, tables, text, texts, whole
from scathe.importers.text.ability_text import AbilityText, Cost, Timing
from scathe.importers.text.damage_lines import parts_and_effects
from scathe.importers.text.defense_lines import Adjustment, adjustment, adjustments
from scathe.importers.text.printed_numbers import ordinal
from scathe.importers.text.statistics import save_bonuses_in, speed_in
from scathe.library.arithmetic import ATTRIBUTES, SKILL_ATTRIBUTES
from scathe.roster import words

_TAG = re.compile(r"\{@(\w+) ([^{}]*)\}")
"""`{@damage 1d8+7}`, or `{@condition name|source|what is shown}`."""
_DEEPEST = 12
_AFFLICTION_LABELS = {"onset": "Onset", "maxDuration": "Maximum Duration"}
_TIMES = {"": "once", "1": "once", "2": "twice", "3": "three times"}
_LABELS = ("frequency", "trigger", "requirements", "requirement")


def records(data: Table) -> list[Record]:
    creatures = tables(data, "creature") if isinstance(data.get("creature"), list) else [data]
    bestiary = Bestiary(creatures)
    return [Record(text(creature, "name"), partial(_read, creature, bestiary)) for creature in creatures]


def _read(written: Table, bestiary: Bestiary) -> Table:
    creature, unmade_changes = bestiary.resolved(written)
    defenses = table(creature, "defenses") or creature
    body = next(iter(tables(defenses, "hp")), {})
    draft = Draft(text(creature, "name"), "Pf2eTools creature", traits=texts(creature, "traits"))
    for note in unmade_changes:
        draft.leave_out(note)
    draft.keys = {
        "level": whole(creature, "level"),
        "perception": whole(creature, "perception.std", "perception.default"),
        "ac": whole(defenses, "ac.std", "ac.default"),
        "hp": whole(body, "hp"),
        "hardness": whole(defenses, "hardness.std", "hardness"),
        "speed": _speed(table(creature, "speed")),
    }
    skills = {keyword(skill): entry for skill, entry in table(creature, "skills").items()}
    draft.add_skills({skill: whole(skills, f"{skill}.std", f"{skill}.default", skill) for skill in SKILL_ATTRIBUTES})
    for name, short in ATTRIBUTES.items():
        draft.keys[name] = whole(creature, f"abilityMods.{short}", f"abilityMods.{short.title()}")
    for save, short in {"fortitude": "fort", "reflex": "ref", "will": "will"}.items():
        draft.keys[save] = whole(defenses, f"savingThrows.{short}.std", f"savingThrows.{short.title()}.default")
    add_hit_points_line(draft, _plain(texts(body, "abilities")))
    add_immunities(draft, map(_plain, texts(defenses, "immunities")))
    for add, key in (add_weakness, "weaknesses"), (add_resistance, "resistances"):
        for entry in listed(defenses, key):
            for found in _adjustments(entry):
                add(draft, found)
    _add_offense(draft, creature)
    other_acs = "; ".join(f"{text(ac)} {when}" for when, ac in table(defenses, "ac").items())
    add_listed_shield(draft, other_acs, _plain(texts(creature, "items")))
    return draft.table()


def _speed(speeds: Table) -> int | None:
    others = ", ".join(f"{kind} {text(feet)}" for kind, feet in speeds.items())
    return speed_in(f"{text(speeds, 'walk')}, {others}")


def _adjustments(entry: Any) -> list[Adjustment]:
    if amount := whole(entry, "amount"):
        return [adjustment(_plain(text(entry, "name")), amount, _plain(text(entry, "note")))]
    return adjustments(_plain(text(entry, "name") or text(entry)))


def _add_offense(draft: Draft, creature: Table) -> None:
    for attack in tables(creature, "attacks"):
        name, is_ranged = _plain(text(attack, "name")), keyword(attack, "range") == "ranged"
        with draft.listing_if_unreadable(name):
            parts, effects = parts_and_effects(_plain(text(attack, "damage")))
            draft.add_strike(name, whole(attack, "attack"), parts, texts(attack, "traits"), is_ranged)
            draft.add_effects(effects + [_plain(effect) for effect in texts(attack, "effects")])
    abilities = [
        _ability(entry, section)
        for section in ("top", "mid", "bot")
        for entry in tables(creature, f"abilities.{section}", f"abilities{section.title()}")
    ]
    beside_saves = _plain(texts(creature, "defenses.savingThrows.abilities", "savingThrows.abilities"))
    add_abilities(draft, save_bonuses_in(beside_saves.replace("\n", "; ")) + abilities)
    for casting in tables(creature, "spellcasting"):
        title = text(casting, "name") or f"{keyword(casting, 'tradition')} {keyword(casting, 'type')}".title()
        draft.add_spell_list(f"{title} Spells", _spell_list(casting))


def _ability(entry: Table, section: str) -> AbilityText:
    name, wording, traits = _plain(text(entry, "name")), _plain(entry), texts(entry, "traits")
    if name.lower() == "rend" and not wording:  # The Strike that it follows is filed as a trait.
        wording, traits = ", ".join(traits), []
    return replace(
        AbilityText.parse(name, wording, _cost(table(entry, "activity")), map(_plain, traits)),
        glossary=words.word(text(entry, "generic.name") or name) if entry.get("generic") else "",
        in_fights=section != "top",
        may_lack_icon=section == "bot" and "activity" not in entry,
    )


def _cost(activity: Table) -> Cost:
    match keyword(activity, "unit"):
        case "action":
            return Cost.of_actions(whole(activity, "number") or 1)
        case "varies":
            counts = [int(count) for count in re.findall("[1-3]", text(activity, "entry"))] or [1, 3]
            return Cost.of_actions(min(counts), max(counts))
        case "reaction" | "free" as timing:
            return Cost(Timing(timing))
    return Cost()


def _spell_list(casting: Table) -> str:
    """The spells as a printed stat block lists them."""
    numbers = {"DC {}": "DC", "attack {:+}": "attack", "{} Focus Points": "fp"}
    pieces = [form.format(number) for form, key in numbers.items() if (number := whole(casting, key))]
    for rank, row in sorted(table(casting, "entry").items(), key=lambda row: -(whole(row[0]) or 0)):
        if rank.isdecimal():
            head = f"Cantrips ({whole(row, 'level') or 1})" if rank == "0" else ordinal(int(rank))
            slots = f" ({whole(row, 'slots')} slots)" if whole(row, "slots") else ""
            pieces.append(f"{head}{slots} {', '.join(map(_spell, tables(row, 'spells')))}")
    return "; ".join(pieces)


def _spell(spell: Table) -> str:
    times = whole(spell, "amount")
    note = text(spell, "amount") if times is None else f"×{times}"
    return f"{text(spell, 'name')} ({note})" if note else text(spell, "name")


def _plain(entry: Any, depth: int = 0) -> str:
    """Tagged text, or any nest of entries, as sentences."""
    if depth > _DEEPEST:
        return ""
    if isinstance(entry, list):
        return "\n".join(filter(None, (_plain(inner, depth + 1) for inner in entry)))
    if isinstance(entry, dict):
        is_one_of_several = depth > 0 and text(entry, "type") == "ability"
        return _plain([_heading(entry) if is_one_of_several else "", *_lines(entry)], depth + 1)
    untagged = _TAG.sub(_untagged, text(entry))
    return _plain(untagged, depth + 1) if _TAG.search(untagged) else untagged


def _heading(entry: Table) -> str:
    return f"{text(entry, 'name')} ({', '.join(texts(entry, 'traits'))})".removesuffix(" ()")


def _lines(entry: Table) -> list[Any]:
    if frequency := table(entry, "frequency"):
        entry = entry | {"frequency": text(frequency, "special") or _how_often(frequency)}
    lines: list[Any] = [f"{label.title()} {text(entry, label)}" for label in _LABELS if text(entry, label)]
    body = at(entry, "entries", "items")
    if isinstance(body, dict):
        lines += [f"{degree} {_plain(wording, _DEEPEST - 2)}" for degree, wording in body.items()]
    else:
        lines.append(body)
    if text(entry, "savingThrow"):
        lines += [text(entry, "note"), f"Saving Throw DC {text(entry, 'DC')} {text(entry, 'savingThrow')}"]
    lines += [f"{label} {text(entry, key)}" for key, label in _AFFLICTION_LABELS.items() if text(entry, key)]
    return lines + [
        f"Stage {text(stage, 'stage')} {text(stage, 'entry')} ({text(stage, 'duration')})".removesuffix(" ()")
        for stage in tables(entry, "stages")
    ]


def _how_often(frequency: Table) -> str:
    count = text(frequency, "number", "freq")
    times = _TIMES.get(count, f"{count} times" if count.isdigit() else count)
    return " ".join(filter(None, [times, "per", text(frequency, "interval"), text(frequency, "unit")]))


def _untagged(tag: re.Match[str]) -> str:
    name, _, shown = f"{tag[2]}||".split("|")[:3]
    match tag[1]:
        case "dc" | "flatDC":
            return f"DC {name}"
        case "quickref" | "runeItem":
            return name
        case "as":
            return f"[{name.lower()}]"
    return shown or name
