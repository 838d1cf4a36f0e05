"""Pathfinder stat blocks as text: from Archives of Nethys, a PDF, or an Obsidian note."""

import re
from functools import partial

from scathe.errors import ScatheError
from scathe.importers.draft import Draft
from scathe.importers.loose import Table
from scathe.importers.prose.damage import parts_and_effects
from scathe.importers.prose.defenses import split_list
from scathe.importers.prose.layout import Block, Entry, blocks_in
from scathe.importers.records import Record

_SIGNED = r"([+-] ?\d+|\d+)"
_STRIKE = re.compile(
    r"(?P<name>(?:\+\d )?[^+]*?) ?(?P<bonus>[+-] ?\d+)(?P<middle>(?:[ ,;/]|[+-]\d+|\([^()]*\)|\[[^\[\]]*\])*)"
    r"(?:Damage|Effect)?:? ?(?P<damage>.*)",
    re.IGNORECASE,
)
_ATTRIBUTES = {"strength": 0, "dexterity": 1, "constitution": 2}
_SAVES = {"fortitude": "Fort(?:itude)?", "reflex": "Ref(?:lex)?", "will": "Will"}


def records(content: str) -> list[Record]:
    if content.count("```") % 2:
        raise ScatheError("has a ``` fence that is never closed, so it may be cut off; copy the whole note")
    if "```statblock" in content:
        from scathe.importers.obsidian import with_statblocks_as_text

        content = with_statblocks_as_text(content)
    why = "it may be only part of a stat block (copy it from the name down), or a hazard that cannot be attacked"
    return [Record(block.name or "a fragment", partial(_read, block), why_lacking=why) for block in blocks_in(content)]


def _read(block: Block) -> Table:
    block.check()
    draft = Draft(block.name, "stat block", {"level": block.level}, list(block.traits))
    defenses = block.line("AC", "HP", "Hardness", "Immunities", "Weaknesses", "Resistances", "Saves")
    draft.keys |= {
        "perception": _number("Perception", block.line("Perception")),
        "ac": _number("AC", defenses),
        "hp": _number("(?:HP|Hit Points)", defenses),
        "hardness": _number("Hardness", defenses),
        "medicine": _number("Medicine", block.line("Skills")),
        **{save: _number(label, defenses) for save, label in _SAVES.items()},
    }
    _add_attributes(draft, block)
    draft.add_hit_points_line(defenses)
    if block.is_hazard:
        draft.keys["initiative"] = _stealth(block.line("Stealth"))
        draft.add_hazard_routine(block.line("Routine").removeprefix("Routine").strip())
    is_past_ac = is_past_speed = False
    for entry in block.entries:
        is_past_ac, is_past_speed = is_past_ac or entry.label == "AC", is_past_speed or entry.label == "Speed"
        if entry.label in ("Melee", "Ranged"):
            _add_strike(draft, entry)
        elif entry.label == "Spells":
            draft.add_spell_list(entry.name, entry.text)
        elif entry.label in ("Description", "Disable", "Routine", "Reset", "Items", "Speed"):
            draft.keep_text(entry.label, entry.text)
        elif not entry.label and block.is_hazard:
            draft.add_hazard_ability(entry.name, entry.text, entry.actions, entry.traits, "Trigger" in entry.text)
        elif not entry.label:
            is_uncosted = is_past_speed and entry.icon is None
            actions = draft.assumed_cost(entry.name, entry.text) if is_uncosted else entry.actions
            draft.add_ability(entry.name, entry.text, actions, entry.traits, is_past_ac)
    if raised := re.search(r"(\d+) (?:with|while|when)[\w ]{0,12}shield", defenses, re.IGNORECASE):
        draft.add_listed_shield(int(raised[1]), block.line("Items"))
    if not (draft.attacks or draft.powers or draft.spellbook.powers):
        draft.leave_out("Attacks (none was found, so the text may be cut off)")
    return draft.table()


def _number(label: str, wording: str) -> int | None:
    found = re.search(rf"\b{label}:? ?{_SIGNED}", wording, re.IGNORECASE)
    return int(found[1].replace(" ", "")) if found else None


def _stealth(line: str) -> int | None:
    dc = _number("DC", line)
    return _number("Stealth", line) if dc is None or re.match(r"Stealth \+", line) else dc - 10


def _add_attributes(draft: Draft, block: Block) -> None:
    """The six come in a fixed order, which finds one whose label is mistyped."""
    line = block.line("Str")
    in_order = [int(each.replace(" ", "")) for each in re.findall(_SIGNED, line)]
    for name, place in _ATTRIBUTES.items():
        draft.keys[name] = _number(rf"{name[:3]}[a-z]*", line)
        if draft.keys[name] is None and len(in_order) == 6:
            draft.keys[name] = in_order[place]
            draft.conversions.append(f"{name.title()} is taken from its place in the line, since no label names it.")
        elif draft.keys[name] is None and not block.is_hazard:
            draft.leave_out(f"{name.title()} (none is given, so it is 0)")


def _add_strike(draft: Draft, entry: Entry) -> None:
    strike = _STRIKE.match(entry.text)
    if strike is None:
        draft.add_strike(entry.text[:30], None, (), ())
        return
    brackets = " , ".join(re.findall(r"\(([^()]*)\)", strike["middle"]))
    traits = [each for each in split_list(brackets) if not re.match(r"[+-]?\d", each)]
    parts, effects = parts_and_effects(strike["damage"])
    draft.add_strike(strike["name"], int(strike["bonus"].replace(" ", "")), parts, traits, entry.label == "Ranged")
    draft.add_effects(effects)
