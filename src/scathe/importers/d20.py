"""Stat blocks of the d20 SRD, one creature to a column, converted for Soak."""

import re
from collections.abc import Iterator
from functools import partial

from scathe.dice.notation import DiceSum, parse_dice
from scathe.errors import ScatheError
from scathe.importers.draft import Draft
from scathe.importers.loose import Table
from scathe.importers.prose.damage import DICE, Part, parts_and_effects
from scathe.importers.prose.defenses import Adjustment, alternatives, split_list
from scathe.importers.records import Record
from scathe.library.areas import Area
from scathe.library.armory import penalty_of
from scathe.library.weapons import weapon_named

_ROW = re.compile(r" *([A-Za-z][A-Za-z/ ]{1,24}?) *(?:: *\t?|\t)(.*)")
_SIZE = re.compile(
    r"(?:Fine|Diminutive|Tiny|Small|Medium|Large|Huge|Gargantuan|Colossal)(?:-size)? (?:Aberration|Animal|Construct"
    r"|Dragon|Elemental|Fey|Giant|Humanoid|Magical|Monstrous|Ooze|Outsider|Plant|Undead|Vermin)",
    re.IGNORECASE,
)
_ATTACK = re.compile(
    r"(?P<name>(?:\+\d )?[A-Za-z][^+;,]{0,60}?) ?(?P<bonus>[+-]\d+)(?:/[+-]\d+)*\*? ?"
    r"(?P<reach>melee|ranged)?(?P<touch> touch)?,? ?\((?P<damage>[^()]*)\)"
)
_WORN = re.compile(r"armor|shield|natural|mail|plate|leather|hide|shirt|padded|buckler|bracers|barding", re.IGNORECASE)
_HARMLESS = re.compile(
    r"vision|scent|sense|sight|empathy|telepathy|turn resistance|traits$|^—$|^-$|^none$", re.IGNORECASE
)
_NATURAL_TYPES = {"claw": "slashing", "talon": "slashing", "bite": "piercing", "gore": "piercing", "sting": "piercing"}
_LONGEST_CELL = 2_000
Column = dict[str, str]


def records(content: str) -> list[Record]:
    lines = re.sub(r"[‐‑‒–−]", "-", content.replace("\xa0", " ")).splitlines()
    lines = [line.rstrip() for line in lines if line.strip()]
    starts = [place for place, line in enumerate(lines) if line.lower().lstrip().startswith("hit dice")] or [0]
    why = "it may be only part of a stat block (copy the whole table)"
    return [
        Record(column["name"], partial(_read, column), ("defense", "hp"), why)
        for start, end in zip(starts, [*starts[1:], len(lines)], strict=True)
        for column in _columns(lines[max(start - 3, 0) : start], lines[start:end])
    ]


def _columns(above: list[str], lines: list[str]) -> Iterator[Column]:
    rows: dict[str, list[str]] = {}
    for row in filter(None, map(_ROW.match, lines)):
        rows.setdefault(row[1].lower(), row[2].split("\t"))
    headings = [
        line.removeprefix("Size/Type:").strip().split("\t") for line in above if ":" not in line or "Size/Type:" in line
    ]
    rows["type"] = headings.pop() if headings and _SIZE.match(headings[-1][0]) else []
    names = headings[-1] if headings else []
    width = len(rows.get("hit dice", [""]))
    for place in range(width):
        column = {label: cells[place].strip()[:_LONGEST_CELL] for label, cells in rows.items() if place < len(cells)}
        name = names[place].strip() if len(names) == width else f"{names[0]} {place + 1}" if names else ""
        yield column | {"name": name, "bane": _bane(lines)}


def _bane(lines: list[str]) -> str:
    """What stops regeneration is in the text under the table, if that was copied too."""
    found = (re.search(r"([A-Za-z ,]{1,60}) deals? normal damage", line[:_LONGEST_CELL]) for line in lines)
    return next((each[1] for each in found if each), "")


def _read(column: Column) -> Table:
    draft = Draft(column["name"], "d20 stat block", traits=re.findall(r"\w+", column.get("type", "")))
    abilities = column.get("abilities", "")
    if not re.search(r"Str .*Dex .*Con ", abilities, re.IGNORECASE):
        raise ScatheError("has no 'Abilities' row with Str, Dex and Con, which Soak needs; copy the whole table")
    for name in ("strength", "dexterity", "constitution"):
        score = _number(rf"{name[:3]} (\d+)", abilities)
        draft.keys[name] = 0 if score is None else (score - 10) // 2
    for save, label in {"fortitude": "Fort", "reflex": "Ref", "will": "Will"}.items():
        draft.keys[save] = _number(rf"{label} ([+-]?\d+)", column.get("saves", ""))
    draft.keys |= {
        "level": _level(column.get("challenge rating", "")),
        "hp": _number(r"(\d+) hp", column.get("hit dice", "").replace(",", "")),
        "initiative": _number(r"^([+-]?\d+)", column.get("initiative", "")),
    }
    _add_defense(draft, column.get("armor class") or column.get("ac", ""))
    _add_attacks(draft, column)
    for label in ("special attacks", "special qualities"):
        for each in split_list(column.get(label, "")):
            _add_special(draft, each, column["bane"])
    for label in ("speed", "full attack", "special attacks", "special qualities", "feats"):
        if column.get(label, "—") not in "—-":
            draft.keep_text(label.title(), column[label])
    return draft.table()


def _number(pattern: str, wording: str) -> int | None:
    found = re.search(pattern, wording, re.IGNORECASE)
    return int(found[1]) if found else None


def _level(challenge: str) -> int | None:
    """Challenge Rating 1/2 is level 0, and any less is level -1."""
    if fraction := re.match(r"1/(\d+)|[½⅓¼⅙⅛]", challenge):
        return 0 if fraction[0] in ("1/2", "½") else -1
    return _number(r"^(\d+)", challenge)


def _add_defense(draft: Draft, wording: str) -> None:
    if not (stated := re.match(r"(\d+)(?: ?\(([^()]*)\))?", wording)):
        return
    ac, armor, penalty, pieces = int(stated[1]), 0, 0, []
    for piece in split_list(stated[2] or ""):
        if _WORN.search(piece) and (bonus := _number(r"([+-]\d+)", piece)) is not None:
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


def _add_attacks(draft: Draft, column: Column) -> None:
    single, full = column.get("attack") or column.get("attacks", ""), column.get("full attack", "")
    seen = set()
    for found in (*_ATTACK.finditer(single), *_ATTACK.finditer(full)):
        name = re.sub(r"^(?:or|and) (?:\d+ )?", "", found["name"].strip())
        if (key := name.lower().removesuffix("s")) not in seen:
            seen.add(key)
            _add_attack(draft, name, found, "weapon finesse" in column.get("feats", "").lower())
    if swarm := re.match(rf"Swarm \(({DICE})(?: plus ([^()]*))?", single):
        keys = {"name": "Swarm", "damage": swarm[1], "type": "piercing", "actions": 1, "recharge": 0}
        draft.powers.append(keys | Area("emanation", 5).reach())
        draft.leave_out(swarm[2] or "")
    elif not seen and single not in "—-":
        draft.leave_out(single)
    if re.search(r"^\d+ | and |\d/\+\d", full):
        draft.leave_out("Full attack")


def _add_attack(draft: Draft, name: str, found: re.Match[str], has_finesse: bool) -> None:
    strength, dexterity = draft.keys["strength"], draft.keys["dexterity"]
    printed, is_ranged = int(found["bonus"]), found["reach"] == "ranged"
    wording = found["damage"].replace("×", "x")
    traits = [f"threat-{low}" for low in re.findall(r"/(1\d)-20", wording)]
    traits += [f"critical-x{times}" for times in re.findall(r"/x([3-9])", wording)]
    traits += ["mechanical"] if "crossbow" in name.lower() else []
    bonus = printed if is_ranged or (has_finesse and dexterity > strength) else printed - strength + dexterity
    parts, effects = parts_and_effects(re.sub(r"/(?:\d+-20|x\d)|\*", "", wording))
    whole = parts[0].dice if parts and re.match(DICE, wording) else None
    if whole:
        enhancement = _number(r"\+(\d) ", name) or 0
        share = 0 if "mechanical" in traits else _strength_in(whole.flat - enhancement, strength)
        dice = DiceSum(whole.groups, whole.flat - share) if whole.groups else parse_dice("1d2")
        parts[0] = Part(dice, _damage_type(name) if parts[0].type == "untyped" else parts[0].type)
    draft.add_strike(name, bonus, parts, traits, is_ranged)
    draft.add_effects(effects + ["touch attacks"] * bool(found["touch"]))
    attack = draft.attacks[-1]
    attack["pathfinder"] = {
        "bonus": printed + max(draft.keys["level"] or 0, 0),
        "damage": str(whole) if whole else None,
    }
    change = f" for {whole} becomes {bonus:+} for {attack.get('damage')}" if whole else f" becomes {bonus:+}"
    draft.conversions.append(f"Soak: {attack['name']} {printed:+}{change}, without Strength.")


def _strength_in(flat: int, strength: int) -> int:
    """How much of a damage bonus is Strength: one and a half times it in two hands, half for a secondary attack."""
    if strength <= 0:
        return strength if flat < 0 else 0
    return next((share for share in (strength * 3 // 2, strength, strength // 2) if share <= flat), 0)


def _damage_type(name: str) -> str:
    """The SRD's stat blocks leave the type to the weapon's name."""
    terms = re.findall(r"[a-z]+", name.lower())
    for tail in ("".join(terms[start:]) for start in range(len(terms))):
        if weapon := weapon_named(tail):
            return weapon.type
    return next((kind for word, kind in _NATURAL_TYPES.items() if word in name.lower()), "bludgeoning")


def _add_special(draft: Draft, wording: str, bane: str) -> None:
    lowered = wording.lower()
    if amount := _number(r"^regeneration (\d+)", lowered):
        draft.add_healing(f"regeneration {amount} (deactivated by {bane or 'acid or fire'})")
        if not bane:
            draft.conversions.append("The table does not say what stops its regeneration; acid and fire are assumed.")
    elif lowered.startswith("fast healing"):
        draft.add_healing(lowered)
    elif sneak := re.match(r"sneak attack \+?(\d+d\d+)", lowered):
        draft.keys["sneak_attack"] = sneak[1]
    elif not _add_protection(draft, lowered) and not _HARMLESS.search(lowered):
        draft.leave_out(wording)


def _add_protection(draft: Draft, wording: str) -> bool:
    """Whether `wording` was damage reduction, an immunity or a resistance."""
    if reduction := re.match(r"(?:damage reduction|dr) (\d+)/(.*)", wording):
        exceptions = tuple(each for each in alternatives(reduction[2]) if each not in "—-")
        draft.keys["damage_reduction"] = int(reduction[1])
        draft.add_resistance(Adjustment("physical", int(reduction[1]), exceptions))
        if exceptions:
            draft.leave_out(f"Under Soak, what passes damage reduction ({reduction[2]})")
    elif wording in ("undead traits", "construct traits"):
        draft.add_immunities(("critical-hits", "precision", "nonlethal", "poison", "mental"))
    elif immunity := re.match(r"immun\w+ to (.*)", wording):
        draft.add_immunities(alternatives(immunity[1]))
    elif resisted := re.findall(r"(acid|cold|electricity|fire|sonic)(?: resistance)? (\d+)", wording):
        for kind, points in resisted:
            draft.add_resistance(Adjustment(kind, int(points)))
    else:
        return False
    return True
