"""Stat blocks of the d20 SRD, one creature to a column, converted for Soak."""

import re
from functools import partial

from scathe.errors import ScatheError
from scathe.importers.builder.adding_defenses import add_healing, add_immunities, add_resistance
from scathe.importers.builder.draft import Draft
from scathe.importers.builder.file_record import Record
from scathe.importers.formats.d20.attack_lines import add_attacks
from scathe.importers.formats.d20.columns import Column, columns_in, is_blank
from scathe.importers.json_access import Table
from scathe.importers.text.defense_lines import Adjustment, alternatives, split_list
from scathe.importers.text.printed_numbers import number_in
from scathe.importers.text.statistics import speed_in
from scathe.library.arithmetic import ATTRIBUTES, modifier_of
from scathe.library.armory import penalty_of

_SKILL = re.compile(r"(?:^|,)([A-Za-z ]{3,30}) ([+-]\d+)")
_WORN = re.compile(r"armor|shield|natural|mail|plate|leather|hide|shirt|padded|buckler|bracers|barding", re.IGNORECASE)
"""The pieces of an AC that become `armor`."""
_NO_PART_IN_A_FIGHT = re.compile(
    r"vision|scent|sense|sight|empathy|telepathy|turn resistance|traits$|^—$|^-$|^none$", re.IGNORECASE
)
"""Special qualities that are not worth listing as not played."""


def records(content: str) -> list[Record]:
    why = "it may be only part of a stat block (copy the whole table)"
    return [Record(column["name"], partial(_read, column), ("defense", "hp"), why) for column in columns_in(content)]


def _read(column: Column) -> Table:
    draft = Draft(column["name"], "d20 stat block", traits=re.findall(r"\w+", column.get("type", "")))
    if len(re.findall(r"\d hp", column.get("hit dice", ""), re.IGNORECASE)) > 1:
        raise ScatheError("has several creatures with no tabs between their columns; copy the table from its page")
    abilities = column.get("abilities", "")
    if not re.search(r"Str .*Dex .*Con ", abilities, re.IGNORECASE):
        raise ScatheError("has no 'Abilities' row with Str, Dex and Con, which Soak needs; copy the whole table")
    for name, short in ATTRIBUTES.items():
        score = number_in(rf"{short} (\d+)", abilities)
        draft.keys[name] = 0 if score is None else modifier_of(score)
    for save, label in {"fortitude": "Fort", "reflex": "Ref", "will": "Will"}.items():
        draft.keys[save] = number_in(rf"{label} ([+-]?\d+)", column.get("saves", ""))
    draft.keys |= {
        "level": _level(column.get("challenge rating", "")),
        "hp": number_in(r"(\d+) hp", column.get("hit dice", "").replace(",", "")),
        "speed": speed_in(column.get("speed", "")),
        "initiative": number_in(r"^([+-]?\d+)", column.get("initiative", "")),
    }
    draft.add_skills({name.strip(): int(bonus) for name, bonus in _SKILL.findall(column.get("skills", ""))})
    _add_defense(draft, column.get("armor class") or column.get("ac", ""))
    add_attacks(draft, column)
    for label in ("special attacks", "special qualities"):
        for special in split_list(column.get(label, "")):
            _add_special(draft, special, column["regeneration stopped by"])
    for label in ("speed", "full attack", "special attacks", "special qualities", "feats"):
        if not is_blank(column.get(label, "")):
            draft.keep_text(label.title(), column[label])
    return draft.table()


def _level(challenge: str) -> int | None:
    """Challenge Rating 1/2 is level 0, and any less is level -1."""
    if fraction := re.match(r"1/(\d+)|[½⅓¼⅙⅛]", challenge):
        return 0 if fraction[0] in ("1/2", "½") else -1
    return number_in(r"^(\d+)", challenge)


def _add_defense(draft: Draft, wording: str) -> None:
    """`wording` reads like `16 (-1 size, +4 natural, +3 hide armor), touch 9`."""
    if not (stated := re.match(r"(\d+)(?: ?\(([^()]*)\))?", wording)):
        return
    ac, armor, penalty, pieces = int(stated[1]), 0, 0, []
    for piece in split_list(stated[2] or ""):
        if _WORN.search(piece) and (bonus := number_in(r"([+-]\d+)", piece)) is not None:
            armor, penalty = armor + bonus, penalty + penalty_of(piece, bonus)
            pieces.append(piece)
    draft.keys |= {"defense": ac - armor, "armor": armor, "armor_penalty": penalty}
    left = f"less {' and '.join(pieces)}, which become armor {armor}" if pieces else "with no armor in it"
    worn = f" What is worn takes {penalty} off Defense." if penalty else ""
    draft.conversions.append(f"Soak: Defense {ac - armor} is AC {ac} {left}.{worn}")
    if (level := draft.keys["level"]) is not None:
        draft.keys["ac"] = ac + max(level, 0)
        draft.conversions.append(
            f"Pathfinder: the Challenge Rating gives level {level}; {max(level, 0)} is added to AC and attacks."
        )


def _add_special(draft: Draft, wording: str, stopped_by: str) -> None:
    lowered = wording.lower()
    if amount := number_in(r"^regeneration (\d+)", lowered):
        add_healing(draft, f"regeneration {amount} (deactivated by {stopped_by or 'acid or fire'})")
        if not stopped_by:
            draft.leave_out("What stops its regeneration (the table does not say, so acid and fire are assumed)")
    elif lowered.startswith("fast healing"):
        add_healing(draft, lowered)
    elif sneak := re.match(r"sneak attack \+?(\d+d\d+)", lowered):
        draft.keys["sneak_attack"] = sneak[1]
    elif not _add_protection(draft, lowered) and not _NO_PART_IN_A_FIGHT.search(lowered):
        draft.leave_out(wording)


def _add_protection(draft: Draft, wording: str) -> bool:
    """Add the damage reduction, immunity or resistance that `wording` states, and say whether it stated one."""
    if reduction := re.match(r"(?:damage reduction|dr) (\d+)/(.*)", wording):
        exceptions = tuple(bypass for bypass in alternatives(reduction[2]) if not is_blank(bypass))
        draft.keys["damage_reduction"] = int(reduction[1])
        add_resistance(draft, Adjustment("physical", int(reduction[1]), exceptions))
        if exceptions:
            draft.leave_out(f"Under Soak, what passes damage reduction ({reduction[2]})")
    elif wording in ("undead traits", "construct traits"):
        add_immunities(draft, ("critical-hits", "precision", "nonlethal", "poison", "mental"))
    elif immunity := re.match(r"immun\w+ to (.*)", wording):
        add_immunities(draft, alternatives(immunity[1]))
    elif resisted := re.findall(r"(acid|cold|electricity|fire|sonic)(?: resistance)? (\d+)", wording):
        for kind, points in resisted:
            add_resistance(draft, Adjustment(kind, int(points)))
    else:
        return False
    return True
