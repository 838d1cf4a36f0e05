"""Pathfinder stat blocks as text: from Archives of Nethys, a PDF, or an Obsidian note."""

import re
from dataclasses import replace
from functools import partial

from scathe.errors import ScatheError
from scathe.importers.abilities import add_abilities
from scathe.importers.builder.adding_defenses import add_hit_points_line, add_listed_shield
from scathe.importers.builder.draft import Draft
from scathe.importers.builder.file_record import Record
from scathe.importers.builder.hazards import make_hazard
from scathe.importers.json_access import Table
from scathe.importers.text.ability_text import AbilityText, Cost, Timing
from scathe.importers.text.damage_lines import parts_and_effects
from scathe.importers.text.defense_lines import split_list
from scathe.importers.text.entries import Entry
from scathe.importers.text.pasted_blocks import Block, blocks_in
from scathe.importers.text.printed_numbers import SIGNED, number_after, signed
from scathe.importers.text.statistics import save_bonuses_in, skills_in, speed_in
from scathe.library.arithmetic import ATTRIBUTES

_STRIKE = re.compile(
    r"(?P<name>(?:\+\d )?[^+]*?) ?"  # +1 longsword
    r"(?P<bonus>[+-] ?\d+)(?: to hit)?"  # +12
    r"(?P<middle>(?:[ ,;/]|[+-]\d+|\([^()]*\)|\[[^\[\]]*\])*)"  # [+7/+2] (magical, versatile P),
    r"(?:Damage|Effect)?:? ?(?P<damage>.*)",  # Damage 1d8+4 slashing
    re.IGNORECASE,
)
_FENCE = re.compile(r"^```(statblock|pf2e-stats)[ \t]*\n(.*?)(?:^```|\Z)", re.DOTALL | re.MULTILINE)
_PROPERTIES = re.compile(r"\s*---[ \t]*\n(.*?)^---", re.DOTALL | re.MULTILINE)
"""The YAML at the top of an Obsidian note."""
_SAVES = {"fortitude": "Fort(?:itude)?", "reflex": "Ref(?:lex)?", "will": "Will"}


def records(content: str) -> list[Record]:
    if content.count("```") % 2:
        raise ScatheError("has a ``` fence that is never closed, so it may be cut off; copy the whole note")
    if (properties := _PROPERTIES.match(content)) and re.search('^statblock: "?true', properties[1], re.MULTILINE):
        return _yaml_records(properties[1], 1)
    if "```statblock" not in content:
        return _text_records(content)
    # Only what stands in fences is read, since the rest of such a note is lore.
    return [
        record
        for number, (dialect, source) in enumerate(_FENCE.findall(content), 1)
        for record in (_yaml_records(source, number) if dialect == "statblock" else _text_records(source))
    ]


def _text_records(content: str) -> list[Record]:
    why = "it may be only part of a stat block (copy it from the name down), or a hazard that cannot be attacked"
    return [Record(block.name or "a fragment", partial(_read, block), why_lacking=why) for block in blocks_in(content)]


def _yaml_records(source: str, number: int) -> list[Record]:
    from scathe.importers.formats.obsidian import as_text

    try:
        return _text_records(as_text(source))
    except ScatheError as refusal:
        return [Record.refused(f"stat block {number}", refusal)]


def _read(block: Block) -> Table:
    block.check()
    draft = Draft(block.name, "stat block", {"level": block.level}, block.traits)
    defenses, later = block.defenses()
    for line in later:
        draft.leave_out(f"{line} (it comes after the stat block's defenses)")
    draft.keys |= {
        "perception": number_after("Perception", block.line("Perception")),
        "ac": number_after("AC", defenses),
        "hp": number_after("(?:HP|Hit Points)", defenses),
        "hardness": number_after("Hardness", defenses),
        "speed": speed_in(block.line("Speed")),
        **{save: number_after(label, defenses) for save, label in _SAVES.items()},
    }
    _add_attributes(draft, block)
    draft.add_skills(skills_in(block.line("Skills")))
    add_hit_points_line(draft, defenses)
    abilities = save_bonuses_in(defenses) + _add_entries(draft, block)
    if block.is_hazard:
        draft.keys["initiative"] = _stealth(block.line("Stealth"))
        abilities = make_hazard(draft, block.line("Routine").removeprefix("Routine").strip()) + abilities
    add_abilities(draft, abilities)
    add_listed_shield(draft, defenses, block.line("Items"))
    if not (draft.attacks or draft.powers or draft.spellbook.powers):
        draft.leave_out("Attacks (none was found, so the text may be cut off)")
    return draft.table()


def _add_entries(draft: Draft, block: Block) -> list[AbilityText]:
    """Add the Strikes and spells, and return the abilities."""
    abilities: list[AbilityText] = []
    passed: set[str] = set()
    for entry in block.entries:
        passed.add(entry.label)
        if entry.label in ("Melee", "Ranged"):
            with draft.listing_if_unreadable(re.split(r"[(+,]", entry.text)[0].strip()[:40] or entry.label):
                _add_strike(draft, entry)
        elif entry.label == "Spells":
            draft.add_spell_list(entry.name, entry.text)
        elif entry.label in ("Description", "Disable", "Reset", "Items", "Speed"):
            draft.keep_text(entry.label, entry.text)
        elif not entry.label:
            abilities.append(_ability(entry, passed, block.is_hazard))
    return abilities


def _ability(entry: Entry, passed: set[str], is_hazard: bool) -> AbilityText:
    """An ability listed above AC is for use outside a fight, and one below Speed is usually an action."""
    ability = AbilityText.parse(entry.name, entry.text, entry.cost)
    has_no_icon = ability.cost.timing is Timing.PASSIVE
    if has_no_icon and ability.trigger:
        return replace(ability, cost=Cost(Timing.REACTION))
    return replace(ability, in_fights=is_hazard or "AC" in passed, may_lack_icon=has_no_icon and "Speed" in passed)


def _stealth(line: str) -> int | None:
    """A simple hazard gives only the DC, which is 10 more than the modifier."""
    dc = number_after("DC", line)
    return number_after("Stealth", line) if dc is None or re.match(r"Stealth \+", line) else dc - 10


def _add_attributes(draft: Draft, block: Block) -> None:
    """The six come in a fixed order, which finds one whose label is mistyped."""
    line = block.line("Str")
    in_order = [signed(number) for number in re.findall(SIGNED, line)]
    for index, (name, short) in enumerate(ATTRIBUTES.items()):
        draft.keys[name] = number_after(rf"{short}[a-z]*", line)
        if draft.keys[name] is None and len(in_order) == 6:
            draft.keys[name] = in_order[index]
            draft.conversions.append(f"{name.title()} is taken from its place in the line, since no label names it.")
        elif draft.keys[name] is None and not block.is_hazard:
            draft.leave_out(f"{name.title()} (none is given, so it is 0)")


def _add_strike(draft: Draft, entry: Entry) -> None:
    strike = _STRIKE.match(re.sub(r"(\([^()]*?),? (?=Damage\b)", r"\1), ", entry.text))
    if strike is None or re.search(r"\dd\d", strike["name"]):
        raise ScatheError("it has no attack bonus")
    brackets = " , ".join(re.findall(r"\(([^()]*)\)", strike["middle"]))
    traits = [item for item in split_list(brackets) if not re.match(r" ?[+\[-]?\d", item)]
    parts, effects = parts_and_effects(strike["damage"])
    draft.add_strike(strike["name"], signed(strike["bonus"]), parts, traits, entry.label == "Ranged")
    draft.add_effects(effects)
